//! The job behind `tiltgraph edit`.

use crate::batch::{Choice, Context, Rejected, choose, no_boards};
use crate::collection::{Collection, FileLevel, LevelFile, Rejection};
use crate::error::{Error, ErrorKind, Result};
use crate::output::{Output, Stream};
use crate::page::{self, MAX_LEVELS, PageFile};
use crate::report::guard;
use crate::wording::plain_path;

/// It has its pieces, so that the editor has numbers to show from the start.
const BLANK: &str = "########/#R....B#/#......#/#......#/#......#/#......#/#.O....#/########";

/// Writes the editor as one offline page. With [`Choice::Only`] it opens all the `boards`, and with
/// another choice just that board; with no `boards`, a blank one. The unfinished and damaged boards of one file
/// open too. If all are rejected, nothing is written.
///
/// # Errors
/// If the input has no board or more than 2,000, `choice` picks none, or the output cannot be written.
pub fn edit(
    mut boards: Option<Collection>,
    choice: &Choice,
    output: &Output,
    context: &Context,
) -> Result<Rejected, Error> {
    let mut stream = Stream::open(output, guard(), boards.as_mut(), context.observer)?;
    let mut rejected = Rejected::default();
    let file = match (&mut boards, choice) {
        (None, _) => new_file(&[FileLevel { grid: BLANK.into(), ..FileLevel::default() }])?,
        (Some(boards), Choice::Only) => whole(boards, context, &mut rejected)?,
        (Some(boards), _) => match choose(boards, choice, context, &mut rejected)? {
            Ok(entry) => new_file(&[FileLevel::of(&entry)])?,
            Err(rejection) => {
                rejected.add(&rejection, context);
                return Ok(rejected);
            }
        },
    };
    if file.levels.is_empty() {
        return if rejected.count > 0 { Ok(rejected) } else { Err(no_boards()) };
    }
    let path = stream.file();
    stream.write(|out| out.write_all(&page::editor(file)))?;
    stream.finish()?;
    let note = path.map(|path| format!("Open {} in a browser.", plain_path(path)));
    note.inspect(|note| context.observer.note(note));
    Ok(rejected)
}

/// One file as it is, or else the boards of all as a new one.
fn whole(boards: &mut Collection, context: &Context, rejected: &mut Rejected) -> Result<PageFile> {
    let first = if boards.is_one_file() { boards.first_input()? } else { None };
    let Some(first) = first else {
        let entries =
            boards.filter_map(|read| read.inspect_err(|it| rejected.add(it, context)).ok());
        return new_file(&Vec::from_iter(
            entries.take(MAX_LEVELS + 1).map(|it| FileLevel::of(&it)),
        ));
    };
    let file = PageFile::of(&first.file).map_err(|cause| refusal(&first.source, &cause))?;
    for unread in first.file.unread().filter(|unread| unread.origin.is_none()) {
        let rejection = Rejection::new(0, &unread.cause);
        let source = first.source.as_str().into();
        let line = Some(unread.line);
        rejected.add(&Rejection { number: None, source, line, ..rejection }, context);
    }
    Ok(file)
}

fn new_file(levels: &[FileLevel]) -> Result<PageFile> {
    let file = LevelFile::of(levels).and_then(|file| PageFile::of(&file));
    file.map_err(|cause| refusal("the input", &cause))
}

fn refusal(place: &str, cause: &str) -> Error {
    Error::new(ErrorKind::Choice, format!("{place} {cause}"))
}
