//! From a file's or a pipe's bytes to lines of text.

pub mod decode;
pub mod guess;
pub mod lines;
pub mod pipe;
pub mod start;
