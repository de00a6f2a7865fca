//! `manifest.json`, which tells a folder's reports from a user's own files.

use std::collections::BTreeMap;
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
    /// The bytes of each, by which an edit shows. Releases up to 0.3 wrote none.
    #[serde(default)]
    sizes: BTreeMap<String, u64>,
}

impl Manifest {
    pub const FILE: &str = "manifest.json";
    const PROGRAM: &str = "tiltgraph";

    pub fn new(options: serde_json::Value, files: Vec<(String, u64)>) -> Self {
        let program = Self::PROGRAM.into();
        let version = env!("CARGO_PKG_VERSION").into();
        let sizes = files.iter().cloned().collect();
        let files = files.into_iter().map(|(name, _)| name).collect();
        Self { program, version, options, files, sizes }
    }

    /// The manifest of `folder`, if it has one that this program wrote.
    pub fn of(folder: &Path) -> Option<Self> {
        let path = Some(folder.join(Self::FILE)).filter(|path| path.is_file())?;
        let text = BufReader::new(File::open(path).ok()?.take(1 << 20));
        let manifest: Self = serde_json::from_reader(text).ok()?;
        (manifest.program == Self::PROGRAM).then_some(manifest)
    }

    /// Whether the file of that name, which now has so many `bytes`, is known to have been edited.
    pub fn shows_edit(&self, name: &str, bytes: u64) -> bool {
        self.sizes.get(name).is_some_and(|&written| written != bytes)
    }

    /// Whether a file of that name in the folder belongs to the run, as the manifest itself does.
    pub fn covers(&self, name: &str) -> bool {
        name == Self::FILE || self.files.iter().any(|file| file == name)
    }
}
