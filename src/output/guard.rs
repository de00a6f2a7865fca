//! The rule for overwriting: an earlier run's file may go, any other only by force, an input never.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::collection::Collection;
use crate::error::{Error, ErrorKind, Result};
use crate::wording::plain_path;

/// What a job knows of the files that it is about to replace.
pub(crate) struct Guard {
    /// Whether an earlier run of the job wrote this file.
    is_ours: Box<dyn Fn(&Path) -> bool + Sync>,
    /// What is said of a file that is not.
    objection: String,
}

impl Guard {
    pub fn new(objection: &str, is_ours: impl Fn(&Path) -> bool + Sync + 'static) -> Self {
        Self { is_ours: Box::new(is_ours), objection: objection.into() }
    }

    /// For a job whose files cannot be told from the user's own.
    pub fn against_all() -> Self {
        Self::new("exists", |_| false)
    }

    /// Fails unless whatever is at `path`, behind any links, may be replaced.
    pub(super) fn check(&self, path: &Path, force: bool) -> Result<()> {
        let complaint = match path.metadata() {
            Ok(found) if found.is_dir() => "is a folder: move it, or choose another place".into(),
            Ok(_) if !force && !(self.is_ours)(path) => {
                format!("{}: choose another place, or overwrite it with ‹force›", self.objection)
            }
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(Error::cannot_write(path, &cause));
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::InTheWay, format!("{} {complaint}", plain_path(path))))
    }
}

/// Fails if any of the files about to be replaced is one of the `inputs`.
pub(crate) fn spare_inputs(replaced: &[PathBuf], inputs: &Collection) -> Result<()> {
    let mut files = replaced.iter().filter(|path| path.is_file()).peekable();
    if files.peek().is_none() {
        return Ok(());
    }
    // By path, since there may be more inputs than can be open at once.
    let named: HashSet<PathBuf> =
        inputs.files().filter_map(|path| path.canonicalize().ok()).collect();
    let stdin = Handle::stdin().ok().filter(|_| inputs.has_stream());
    let is_input = |path: &&PathBuf| {
        path.canonicalize().is_ok_and(|real| named.contains(&real))
            || stdin.is_some() && Handle::from_path(path).ok() == stdin
    };
    files.find(is_input).map_or(Ok(()), |path| Err(is_an_input(&plain_path(path))))
}

/// Fails if what is written to the open file `output` would be read again, without end.
///
/// An empty file in a folder of inputs is just passed over: the shell has made it for this run.
pub(super) fn spare_inputs_from(output: &Handle, inputs: &mut Collection) -> Result<()> {
    let Some(file) = output.as_file().metadata().ok().filter(|file| file.is_file()) else {
        return Ok(());
    };
    if inputs.has_stream() && Handle::stdin().is_ok_and(|stdin| stdin == *output) {
        return Err(is_an_input("the file that is written to"));
    }
    let is_output = |path: &&Path| {
        path.is_file() && Handle::from_path(path).is_ok_and(|input| input == *output)
    };
    let twins: Vec<PathBuf> = inputs.files().filter(is_output).map(Path::to_owned).collect();
    match twins.iter().find(|path| file.len() > 0 || !inputs.pass_over_output(path)) {
        Some(path) => Err(is_an_input(&plain_path(path))),
        None => Ok(()),
    }
}

fn is_an_input(file: &str) -> Error {
    let message =
        format!("{file} is an input of this run as well as its output: write somewhere else");
    Error::new(ErrorKind::OutputIsInput, message)
}
