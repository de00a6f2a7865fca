//! The first input of a collection as a whole file, to be edited.

use std::io::Cursor;
use std::path::PathBuf;

use super::{Collection, Input, open_file};
use crate::collection::{LevelFile, is_workbook};
use crate::error::{Error, ErrorKind, Result};
use crate::wording::{plain_path, unreadable};

pub(crate) struct FirstInput {
    pub file: LevelFile,
    /// What its boards have as their source.
    pub source: String,
    /// Unless it is a stream or a pipe.
    pub path: Option<PathBuf>,
}

impl Collection {
    /// Reads the first input whole, unless that is a folder. Its boards still come in their turn.
    pub(crate) fn first_input(&mut self) -> Result<Option<FirstInput>> {
        let Some(first) = self.inputs.as_mut_slice().get_mut(1) else { return Ok(None) };
        let path = if let Input::Named(path) = &first { Some(path.as_path()) } else { None };
        if let Some(path) = path.filter(|path| is_workbook(path)) {
            return Err(Error::options(format!(
                "{} is a workbook, which is read but never written: write the boards to a .csv, and paste them in",
                plain_path(path)
            )));
        }
        let dialect = self.settings.ways.dialect(path);
        let (source, name, bytes) = match first {
            Input::Stream(label, bytes) => {
                let bytes = std::mem::replace(bytes, Box::new(std::io::empty()));
                (label.to_string(), String::new(), Ok(bytes))
            }
            Input::Named(path) => {
                let name = path.file_name().map(|name| plain_path(name.as_ref()));
                (plain_path(path), name.unwrap_or_default(), open_file(path))
            }
            Input::Group(_) | Input::Listed(_) => return Ok(None),
        };
        let file = bytes.map_err(unreadable).and_then(|it| LevelFile::read(&name, it, &dialect));
        let file =
            file.map_err(|cause| Error::new(ErrorKind::Choice, format!("{source} {cause}")))?;
        let path = match first {
            Input::Named(path) if path.is_file() => Some(path.clone()),
            // It cannot be read twice.
            _ => {
                *first = Input::Stream(
                    source.as_str().into(),
                    Box::new(Cursor::new(file.bytes().to_vec())),
                );
                None
            }
        };
        Ok(Some(FirstInput { file, source, path }))
    }
}
