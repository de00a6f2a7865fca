//! Where `generate`, `select` and `tweak` put their boards: a collection, or a folder of judge tests.

use std::path::PathBuf;

use anyhow::Result;
use tiltgraph::{Error, Judge, Pack, PackFormat, Packed};

use super::console::Console;
use super::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The file format; a FILE that ends in .gz is compressed [default: by the extension of FILE, else text]
    #[arg(long, conflicts_with = "split", value_parser = values::one_of(PackFormat::ALL.iter().map(|&format| (format, format.name()))))]
    format: Option<PackFormat>,

    /// Write judge tests to this folder instead: 1.in, 2.in, …
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    split: Option<PathBuf>,

    /// Write what this Baekjoon problem expects too: 1.out, 2.out, …
    #[arg(long, value_name = "ID", requires = "split", value_parser = values::judge())]
    judge: Option<Judge>,

    /// Overwrite files that are in the way
    #[arg(long)]
    force: bool,
}

impl Destination {
    /// Whether any of its options asks for a pack.
    pub fn is_given(&self) -> bool {
        self.output.is_some() || self.format.is_some() || self.split.is_some()
    }

    /// Runs a job that fills the pack, and says if it fell short.
    pub fn fill(
        self,
        console: &Console,
        job: impl FnOnce(Pack) -> Result<Packed, Error>,
    ) -> Result<()> {
        let format = match (self.format, &self.output) {
            (None, Some(file)) => PackFormat::try_of_file(file)?,
            (format, _) => format.unwrap_or_default(),
        };
        let packed = match self.split {
            Some(folder) => job(Pack::Tests(&values::folder(Some(folder), self.force), self.judge)),
            None => job(Pack::File(&values::file(self.output, self.force), format)),
        }?;
        console.close();
        packed.shortfall.inspect(|shortfall| console.error(shortfall));
        Ok(())
    }
}
