//! From a file's or a pipe's bytes to stretches of text that can be parsed apart.

pub mod cutter;
pub mod decode;
pub mod early;
pub mod pipe;
pub mod stretch;
