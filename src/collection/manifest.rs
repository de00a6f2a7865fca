//! `manifest.json`, which tells a folder's reports from a user's own files.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    program: String,
    version: String,
    /// The options that shape the results.
    options: serde_json::Value,
    pub files: Vec<String>,
}

impl Manifest {
    pub const FILE: &str = "manifest.json";
    const PROGRAM: &str = "tiltgraph";

    pub fn new(options: serde_json::Value, files: Vec<String>) -> Self {
        let (program, version) = (Self::PROGRAM.into(), env!("CARGO_PKG_VERSION").into());
        Self { program, version, options, files }
    }

    /// The manifest of `folder`, if it has one that this program wrote.
    pub fn of(folder: &Path) -> Option<Self> {
        let path = Some(folder.join(Self::FILE)).filter(|path| path.is_file())?;
        let text = BufReader::new(File::open(path).ok()?.take(1 << 20));
        let manifest: Self = serde_json::from_reader(text).ok()?;
        (manifest.program == Self::PROGRAM).then_some(manifest)
    }

    /// Whether a file of that name in the folder belongs to the run, as the manifest itself does.
    pub fn covers(&self, name: &str) -> bool {
        name == Self::FILE || self.files.iter().any(|file| file == name)
    }
}
