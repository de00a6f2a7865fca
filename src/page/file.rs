//! A level file as the editor holds it, and stores it in the browser. A new field needs a default.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::engine::reworded;
use crate::collection::{Dialect, FileLevel, LevelFile, Unread};
use crate::wording::counted;

/// The page analyzes each level for its list, and keeps them all in the browser's storage.
pub const MAX_LEVELS: usize = 2000;

#[derive(Serialize)]
pub struct PageFile {
    /// Without its folder, since pages get shared.
    name: String,
    source: Source,
    pub levels: Vec<FileLevel>,
    unread: Vec<Unread>,
}

/// The file itself, and how it is read. The page hands it back with the levels that it wants.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Source {
    base64: String,
    encoding: Option<String>,
    symbols: String,
    grid_field: Option<String>,
}

impl PageFile {
    /// An error is said of the file.
    pub fn of(file: &LevelFile) -> Result<Self, String> {
        let levels = Vec::from_iter(file.levels().take(MAX_LEVELS + 1));
        let unread = file.unread().map(|it| Unread { cause: reworded(&it.cause), ..it });
        let unread = Vec::from_iter(unread.take(MAX_LEVELS + 1));
        if levels.len().max(unread.len()) > MAX_LEVELS {
            let most = counted(MAX_LEVELS as u64, "board");
            return Err(format!(
                "has more than {most}, which is the editor's limit: split it, or pick one"
            ));
        }
        let dialect = file.dialect();
        let source = Source {
            base64: BASE64_STANDARD.encode(file.bytes()),
            encoding: dialect.encoding.map(|encoding| encoding.name().into()),
            symbols: dialect.symbols.list().into(),
            grid_field: dialect.grid_field.clone(),
        };
        Ok(Self { name: file.name().into(), source, levels, unread })
    }
}

impl Source {
    pub fn open(&self, name: &str) -> Result<LevelFile, String> {
        let bytes = BASE64_STANDARD.decode(&self.base64).map_err(|cause| cause.to_string())?;
        let dialect =
            Dialect::of(self.encoding.as_deref(), &self.symbols, self.grid_field.clone())?;
        LevelFile::open(name, bytes, &dialect).map_err(|cause| format!("the file {cause}"))
    }
}
