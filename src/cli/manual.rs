//! `tiltgraph completions` and `tiltgraph man`.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;

use super::Cli;
use super::console::Console;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tiltgraph completions bash > ~/.local/share/bash-completion/completions/tiltgraph"
)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self, console: &Console) -> Result<()> {
        // Through memory, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "tiltgraph", &mut script);
        console.results(&script)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tiltgraph man > ~/.local/share/man/man1/tiltgraph.1")]
pub struct Man;

impl Man {
    /// One page, with a section for each command.
    pub fn run(&self, console: &Console) -> Result<()> {
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        let page = clap_mangen::Man::new(program.clone());
        let out = &mut Vec::new();
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        for command in [&program].into_iter().chain(program.get_subcommands()) {
            let help = command.clone().term_width(76).render_long_help().to_string();
            let title = if command.has_subcommands() { "description" } else { command.get_name() };
            writeln!(out, ".SH {}\n.nf", title.to_uppercase())?;
            for line in help.lines() {
                writeln!(
                    out,
                    "\\&{}",
                    line.replace('\\', "\\e").replace('-', "\\-").replace('…', "...")
                )?;
            }
            writeln!(out, ".fi")?;
        }
        console.results(out)
    }
}
