//! Reads a file, finds its format, and cuts it into stretches where that format allows.

use std::io::{self, Read};
use std::sync::Arc;

use super::decode::mend_line_breaks;
use super::pipe::is_pause;
use super::stretch::Stretch;
use crate::collection::dialect::Dialect;
use crate::collection::files::why_no_collection;
use crate::collection::formats::{Detected, Format, Place, detect, text_of};
use crate::collection::{Bytes, MAX_BYTES_WITHOUT_BOARD};

/// About as many small boards in text as a job of search takes.
const STRETCH_BYTES: usize = 44 << 10;

pub enum Cut {
    Stretch(Stretch),
    /// A pipe has nothing more for now.
    Pause,
    /// The file is nothing to read boards from, for this reason.
    Refusal(String),
    /// Reading cannot go on, for this cause.
    Fault(String),
    End,
}

pub struct Cutter {
    /// `None` once it has ended.
    text: Option<Bytes>,
    /// What has been read and is not yet cut off, and where that stands.
    rest: Vec<u8>,
    place: Place,
    /// How long that is to grow before a cut is looked for.
    wanted: usize,
    format: Option<Arc<Format>>,
    dialect: Arc<Dialect>,
    extension: String,
    /// Whether it was found in a folder, where pictures and exports are passed over.
    is_listed: bool,
    /// What comes after the stretch that has just been given.
    due: Option<Cut>,
    pub is_other_json: bool,
}

impl Cutter {
    pub fn new(text: Bytes, dialect: &Dialect, extension: &str, is_listed: bool) -> Self {
        Self {
            text: Some(text),
            rest: Vec::new(),
            place: Place::default(),
            wanted: STRETCH_BYTES,
            format: None,
            dialect: Arc::new(dialect.clone()),
            extension: extension.into(),
            is_listed,
            due: None,
            is_other_json: false,
        }
    }

    pub fn next(&mut self) -> Cut {
        while self.due.is_none() && self.text.is_some() {
            match self.read_more() {
                Ok(()) => {}
                Err(cause) if is_pause(&cause) => self.due = Some(Cut::Pause),
                Err(cause) => {
                    self.text = None;
                    self.due = Some(Cut::Fault(cause.to_string()));
                }
            }
            if let Err(reason) = self.find_format() {
                self.text = None;
                return Cut::Refusal(reason);
            }
            let stretch = self.cut();
            if stretch.is_some() || self.due.is_none() {
                // Where no cut is found, it reads as much again, so that looking for one is linear.
                let known = self.rest.len();
                self.wanted = (known + known.max(STRETCH_BYTES)).min(MAX_BYTES_WITHOUT_BOARD + 1);
            }
            if let Some(stretch) = stretch {
                return Cut::Stretch(stretch);
            }
        }
        self.due.take().unwrap_or(Cut::End)
    }

    /// Whether it is a table with a column for names.
    pub fn has_names(&self) -> bool {
        matches!(self.format.as_deref(), Some(Format::Table(layout)) if layout.name.is_some())
    }

    /// What has come in since the last cut, once the format is known.
    pub fn rest(&self) -> Option<Stretch> {
        self.stretch_of(self.rest.clone(), Place { has_text_after: true, ..self.place.clone() })
    }

    fn read_more(&mut self) -> io::Result<()> {
        let known = self.rest.len();
        if known > MAX_BYTES_WITHOUT_BOARD {
            return Err(io::Error::other(too_long_without_board()));
        }
        let wanted = self.wanted - known;
        self.rest.reserve(wanted);
        let Some(text) = &mut self.text else { return Ok(()) };
        let read = text.take(wanted as u64).read_to_end(&mut self.rest);
        let unsettled = self.rest[..known].iter().rev().take_while(|&&byte| byte == b'\r').count();
        mend_line_breaks(&mut self.rest[known - unsettled..]);
        if read? < wanted {
            self.text = None;
        }
        Ok(())
    }

    fn find_format(&mut self) -> Result<(), String> {
        if self.format.is_some() {
            return Ok(());
        }
        if let Some(reason) = why_no_collection(&self.rest).filter(|_| self.is_listed) {
            return Err(reason.into());
        }
        let format =
            match detect(&text_of(&self.rest), self.text.is_none(), &self.extension, &self.dialect)
            {
                Detected::Format(format) => format,
                Detected::OtherJson => {
                    self.is_other_json = true;
                    Format::Text
                }
                Detected::Lacking(reason) => return Err(reason),
                Detected::Unknown => return Ok(()),
            };
        self.format = Some(Arc::new(format));
        Ok(())
    }

    fn cut(&mut self) -> Option<Stretch> {
        let format = self.format.as_ref()?;
        // What stands near a board in text bears on it, so no pause may decide where that is cut.
        if self.due.is_some() && matches!(**format, Format::Text) {
            return None;
        }
        let is_last = self.text.is_none() && self.due.is_none();
        let (end, next) = if is_last {
            (self.rest.len(), Place::default())
        } else {
            format.last_end(&self.rest, &self.place, &self.dialect)?
        };
        let rest = self.rest.split_off(end);
        let bytes = std::mem::replace(&mut self.rest, rest);
        let place = std::mem::replace(&mut self.place, next);
        self.stretch_of(bytes, Place { has_text_after: !is_last, ..place })
    }

    fn stretch_of(&self, bytes: Vec<u8>, place: Place) -> Option<Stretch> {
        Some(Stretch { bytes, place, format: self.format.clone()?, dialect: self.dialect.clone() })
    }
}

pub fn too_long_without_board() -> String {
    format!("{} MiB of text without a board is the limit", MAX_BYTES_WITHOUT_BOARD >> 20)
}
