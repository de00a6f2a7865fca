//! Where `generate` and `select` put their boards: a collection, or a folder of judge tests.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::console::{Console, counted};
use super::judge::Judge;
use super::values;
use crate::collection::{Collection, plain_path, write_board, write_judge_input};
use crate::graph::{DEFAULT_MAX_STATES, Explorer};
use crate::puzzle::Board;
use crate::report::{WholeFile, present_in, refuse_inputs, write_whole};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write judge tests to this folder instead: 1.in, 2.in, …
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    split: Option<PathBuf>,

    /// Write what this Baekjoon problem expects too: 1.out, 2.out, …
    #[arg(long, value_name = "ID", requires = "split")]
    pub judge: Option<Judge>,

    /// Overwrite files that are in the way
    #[arg(long)]
    force: bool,
}

pub struct Sink<'a> {
    console: &'a Console,
    target: Target<'a>,
    boards: u64,
}

enum Target<'a> {
    Stdout,
    File(&'a Path, WholeFile),
    Tests { folder: &'a Path, judge: Option<Judge>, explorer: Box<Explorer>, earlier: Vec<PathBuf> },
}

impl Destination {
    /// Checks the destination before any work is done.
    pub fn open<'a>(
        &'a self,
        inputs: Option<&Collection>,
        console: &'a Console,
    ) -> Result<Sink<'a>> {
        let claim = |paths: &[PathBuf]| -> Result<()> {
            inputs.map_or(Ok(()), |inputs| refuse_inputs(paths, inputs))?;
            match paths.iter().filter(|path| path.is_file()).min() {
                Some(path) if !self.force => bail!(
                    "{} exists: choose another place, or overwrite it with --force",
                    plain_path(path)
                ),
                _ => Ok(()),
            }
        };
        let target = if let Some(folder) = &self.split {
            let earlier: Vec<_> =
                present_in(folder)?.map(|file| file.path()).filter(|path| is_test(path)).collect();
            claim(&earlier)?;
            Target::Tests { folder, judge: self.judge, explorer: Box::default(), earlier }
        } else if let Some(path) = values::file(self.output.as_deref()) {
            claim(&[path.to_owned()])?;
            Target::File(path, WholeFile::create(path)?)
        } else {
            Target::Stdout
        };
        Ok(Sink { console, target, boards: 0 })
    }
}

fn is_test(path: &Path) -> bool {
    test_number(path).is_some()
        && path.extension().is_some_and(|extension| extension == "in" || extension == "out")
}

fn test_number(path: &Path) -> Option<u64> {
    path.file_stem()?.to_str()?.parse().ok()
}

impl Sink<'_> {
    pub fn put<'b>(
        &mut self,
        boards: impl IntoIterator<Item = (Option<&'b str>, &'b Board)>,
    ) -> Result<()> {
        let mut text = Vec::new();
        for (name, board) in boards {
            self.boards += 1;
            let Target::Tests { folder, judge, explorer, .. } = &mut self.target else {
                write_board(&mut text, name, board);
                continue;
            };
            let (mut input, mut answer) = (Vec::new(), Vec::new());
            let answer_path = folder.join(format!("{}.out", self.boards));
            write_judge_input(&mut input, board);
            if let Some(judge) = judge {
                let is_solved = explorer
                    .explore(board, judge.reach(), |states| states <= DEFAULT_MAX_STATES)
                    .is_ok();
                ensure!(
                    is_solved,
                    "test {} has more than {DEFAULT_MAX_STATES} states before its first escape",
                    self.boards
                );
                judge.answer(&mut answer, explorer);
                write_whole(&answer_path, |out| out.write_all(&answer))?;
            } else if answer_path.is_file() {
                // It answers the input that is being replaced.
                fs::remove_file(&answer_path)
                    .with_context(|| format!("cannot remove {}", plain_path(&answer_path)))?;
            }
            write_whole(&folder.join(format!("{}.in", self.boards)), |out| out.write_all(&input))?;
        }
        match &mut self.target {
            Target::Stdout => self.console.print(|out| out.write_all(&text)),
            Target::File(_, file) => file.write(|out| out.write_all(&text)),
            Target::Tests { .. } => Ok(()),
        }
    }

    /// The unfinished file, if there is one.
    pub fn draft(&self) -> Option<PathBuf> {
        match &self.target {
            Target::File(_, file) => file.draft(),
            _ => None,
        }
    }

    /// How many boards it has been given.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    pub fn finish(self) -> Result<()> {
        let Self { console, target, boards } = self;
        console.end_progress();
        match target {
            // With nothing to write, a file that is there stays.
            Target::Stdout => {}
            Target::File(..) if boards == 0 => {}
            Target::File(path, file) => {
                file.finish()?;
                console.note(format_args!(
                    "Wrote {} to {}.",
                    counted(boards, "board"),
                    plain_path(path)
                ));
            }
            Target::Tests { folder, earlier, .. } => {
                console.note(format_args!(
                    "Wrote {} to {}.",
                    counted(boards, "test"),
                    plain_path(folder)
                ));
                let is_stale = |path: &&PathBuf| test_number(path) > Some(boards);
                if let Some(example) = earlier.iter().filter(is_stale).min() {
                    let stale =
                        counted(earlier.iter().filter(is_stale).count() as u64, "older test file");
                    console.note(format_args!(
                        "Left there: {stale}, such as {}.",
                        plain_path(example)
                    ));
                }
            }
        }
        Ok(())
    }
}
