//! Where `generate`, `select` and `tweak` put their boards: a collection, or a folder of judge tests.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::TypedValueParser;
use tiltgraph::{Error, Judge, Pack, PackFormat, Packed};

use super::console::Console;
use super::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The file format, where `same` is the first input with just the changes; a FILE that ends in .gz is compressed [default: by the extension of FILE, else text]
    #[arg(long, conflicts_with = "split", value_parser = formats())]
    format: Option<Format>,

    /// Write judge tests to this folder instead: 1.in, 2.in, …
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    split: Option<PathBuf>,

    /// Write what this Baekjoon problem expects too: 1.out, 2.out, …
    #[arg(long, value_name = "ID", requires = "split", value_parser = values::judge())]
    judge: Option<Judge>,

    /// Change the first input itself, and keep every other byte of it
    #[arg(long, conflicts_with_all = ["output", "split"])]
    in_place: bool,

    /// Overwrite files that are in the way
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy)]
enum Format {
    Ours(PackFormat),
    Same,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let ours = PackFormat::ALL.iter().map(|&format| (Format::Ours(format), format.name()));
    values::one_of(ours.chain([(Format::Same, "same")]))
}

impl Destination {
    /// Whether any of its options asks for a pack.
    pub fn is_given(&self) -> bool {
        self.in_place || self.output.is_some() || self.format.is_some() || self.split.is_some()
    }

    /// Runs a job that fills the pack, and says if it fell short.
    pub fn fill(
        self,
        console: &Console,
        job: impl FnOnce(Pack) -> Result<Packed, Error>,
    ) -> Result<()> {
        if self.in_place && matches!(self.format, Some(Format::Ours(_))) {
            bail!(
                "--in-place keeps the file's own format: drop --format, or write to another file with -o"
            );
        }
        let format = match (self.format, &self.output) {
            (None, Some(file)) => Format::Ours(PackFormat::try_of_file(file)?),
            (format, _) => format.unwrap_or(Format::Ours(PackFormat::default())),
        };
        let file = values::file(self.output, self.force);
        let packed = match (self.split, format) {
            _ if self.in_place => job(Pack::InPlace),
            (Some(folder), _) => {
                job(Pack::Tests(&values::folder(Some(folder), self.force), self.judge))
            }
            (None, Format::Ours(format)) => job(Pack::File(&file, format)),
            (None, Format::Same) => job(Pack::Same(&file)),
        }?;
        console.close();
        packed.shortfall.inspect(|shortfall| console.error(shortfall));
        Ok(())
    }
}
