//! Every test that goes through the public library or the real binary. One program links faster.

mod analyze;
mod audit;
mod census;
mod check;
mod design;
mod export;
mod faults;
mod formats;
mod forms;
mod guesses;
mod helpers;
mod hosts;
mod input;
mod library;
mod manual;
mod naive;
mod outputs;
mod own;
mod packs;
mod pauses;
mod reader;
mod rules;
mod solve;
mod stored;
mod tiles;
mod tweak;
