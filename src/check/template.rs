//! A solver's command in which `{}` stands for a file.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::CheckOptions;
use crate::error::{Error, Result};

const SHELLS: [&str; 7] = ["sh", "bash", "dash", "ash", "zsh", "ksh", "fish"];

pub struct Template<'a>(&'a CheckOptions);

impl<'a> Template<'a> {
    pub fn new(options: &'a CheckOptions) -> Result<Self> {
        let words = Vec::from_iter([&options.program].into_iter().chain(&options.arguments));
        if !words.iter().any(|word| has_blank(word)) {
            return Err(Error::options(
                "with ‹each›, the command needs {} where the file goes, as in `python3 {}`",
            ));
        }
        if shell_script(&words).is_some_and(|script| has_blank(script)) {
            return Err(Error::options(
                "a shell would run a file's name as code where {} is in its script: \
                 pass it as an argument, as in `sh -c 'python3 \"$1\"' sh {}`",
            ));
        }
        Ok(Self(options))
    }

    /// Whether each file is itself what is started, rather than one interpreter for all.
    pub fn starts_the_file(&self) -> bool {
        has_blank(&self.0.program)
    }

    pub fn filled(&self, file: &Path) -> CheckOptions {
        // Behind `./`, no relative path is taken for an option or looked for on the PATH.
        let file = Path::new(".").join(file);
        let fill = |word: &OsString| match word.to_str() {
            Some(word) => Vec::from_iter(word.split("{}").map(OsStr::new)).join(file.as_os_str()),
            None => word.clone(),
        };
        let arguments = self.0.arguments.iter().map(fill).collect();
        CheckOptions { program: fill(&self.0.program), arguments, ..self.0.clone() }
    }
}

fn has_blank(word: &OsStr) -> bool {
    word.to_str().is_some_and(|word| word.contains("{}"))
}

/// The `SCRIPT` of a command such as `nice bash -ec SCRIPT`.
fn shell_script<'a>(words: &[&'a OsString]) -> Option<&'a OsString> {
    let is_shell = |word: &OsStr| {
        Path::new(word).file_stem().is_some_and(|name| SHELLS.iter().any(|shell| name == *shell))
    };
    let is_option = |word: &OsStr| word.as_encoded_bytes().starts_with(b"-");
    let has_c = |word: &OsStr| match word.as_encoded_bytes() {
        [b'-', b'-', ..] => false,
        letters => is_option(word) && letters.contains(&b'c'),
    };
    let from_shell = words.iter().copied().skip_while(|word| !is_shell(word));
    from_shell.skip_while(|word| !has_c(word)).find(|word| !is_option(word))
}
