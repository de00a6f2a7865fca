//! The command line. It is a client of the library, and can do nothing that any other cannot.

#![forbid(unsafe_code)]

mod cli;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os()).into()
}
