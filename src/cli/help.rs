//! The first page of help: a board, and the commands by who uses them.

use clap::Subcommand;
use clap::builder::{StyledStr, Styles};

use super::Command;

const BOARD: &str = "\
A board is rows of symbols, in a file or piped in. Each tilt rolls every marble until it is stopped.
  #####    R  a red marble, which must drop        #  a wall
  #R.B#    B  a blue marble, which must not        .  floor
  #.#.#    O  the hole
  #O..#    Other games add targets, pits, sticky cells, coins and thin walls,
  #####    and --symbols reads them in your own symbols.";

pub const EXAMPLES: &str = "\
Examples:
  tiltgraph analyze levels.txt --open     write a report, and show it
  echo 'R.#B/..O#' | tiltgraph solve      print a board's shortest solution

Exit status:
  0  every board was handled
  1  boards were rejected or failed a check, or fewer were found than asked for, or none matched
  2  the run could not be done";

const GROUPS: [(&str, &[&str]); 4] = [
    ("To study boards", &["analyze", "solve", "graph", "census"]),
    ("To design levels", &["lint", "tweak", "edit", "generate", "select"]),
    ("To test solver programs, for students and problem setters", &["check", "audit"]),
    ("For your shell", &["completions", "man"]),
];

/// clap has one heading for all commands.
pub fn template() -> StyledStr {
    let commands = Command::augment_subcommands(clap::Command::new("tiltgraph"));
    let styles = Styles::default();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut text = format!("{{about}}\n\n{BOARD}\n\n{{usage-heading}} {{usage}}\n");
    for (heading, names) in GROUPS {
        text += &format!("\n{header}{heading}:{header:#}\n");
        for name in names {
            let about = commands.find_subcommand(name).and_then(clap::Command::get_about);
            let about = about.cloned().unwrap_or_default();
            text += &format!("  {literal}{name:<12}{literal:#} {about}\n");
        }
    }
    format!("{text}\n{header}Options:{header:#}\n{{options}}{{after-help}}").into()
}
