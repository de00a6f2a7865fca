//! The job behind `tiltgraph edit`.

use crate::batch::{Choice, Context, Rejected, choose, no_boards};
use crate::collection::{Collection, Entry, LevelFile, MAX_LEVELS, Rejection, too_many_levels};
use crate::error::{Error, ErrorKind};
use crate::output::{Output, Stream};
use crate::page;
use crate::report::guard;
use crate::wording::plain_path;

/// It has its pieces, so that the editor has numbers to show from the start.
const BLANK: &str = "########/#R....B#/#......#/#......#/#......#/#......#/#.O....#/########";

/// Writes the editor as one offline page. With [`Choice::Only`] it opens all the `boards`, and with
/// another choice just that board; with no `boards`, a blank one. The unfinished boards of one file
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
        (None, _) => {
            LevelFile::of(&[Entry::new(1, BLANK.parse().expect("the blank board is legal"))])
        }
        (Some(boards), Choice::Only) => whole(boards, context, &mut rejected)?,
        (Some(boards), _) => {
            let chosen = choose(boards, choice, context, &mut rejected)?;
            LevelFile::of(chosen.inspect_err(|it| rejected.add(it, context)).ok().as_slice())
        }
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

/// One file in its own form, or else the boards of all as a new one.
fn whole(
    boards: &mut Collection,
    context: &Context,
    rejected: &mut Rejected,
) -> Result<LevelFile, Error> {
    let Some((place, file)) = boards.take_level_file() else {
        let entries =
            boards.filter_map(|read| read.inspect_err(|it| rejected.add(it, context)).ok());
        let entries = Vec::from_iter(entries.take(MAX_LEVELS + 1));
        if entries.len() > MAX_LEVELS {
            return Err(Error::new(ErrorKind::Choice, format!("the input {}", too_many_levels())));
        }
        return Ok(LevelFile::of(&entries));
    };
    let file = file.map_err(|cause| Error::new(ErrorKind::Choice, format!("{place} {cause}")))?;
    for unread in &file.unread {
        let rejection = Rejection::new(0, &unread.cause);
        let (source, line) = (place.as_str().into(), Some(unread.line));
        rejected.add(&Rejection { number: None, source, line, ..rejection }, context);
    }
    Ok(file)
}
