//! The job behind `tiltgraph edit`.

use crate::batch::{Choice, Context, Rejected, choose};
use crate::collection::{Collection, Entry};
use crate::error::Error;
use crate::output::{Output, Stream};
use crate::page;
use crate::report::guard;
use crate::wording::plain_path;

/// It has its pieces, so that the editor has numbers to show from the start.
const BLANK: &str = "########/#R....B#/#......#/#......#/#......#/#......#/#.O....#/########";

/// Writes the editor as one offline page, open on the board that `choice` picks, or on a blank one
/// if there are no `boards`. If that board is rejected, nothing is written.
///
/// # Errors
/// If `choice` does not pick exactly one board, or the output cannot be written.
pub fn edit(
    mut boards: Option<Collection>,
    choice: &Choice,
    output: &Output,
    context: &Context,
) -> Result<Rejected, Error> {
    let mut stream = Stream::open(output, guard(), boards.as_mut(), context.observer)?;
    let mut rejected = Rejected::default();
    let chosen = match &mut boards {
        Some(boards) => choose(boards, choice, context, &mut rejected)?,
        None => Ok(Entry::new(1, BLANK.parse().expect("the blank board is legal"))),
    };
    match chosen {
        Ok(entry) => {
            let file = stream.file();
            stream.write(|out| out.write_all(&page::editor(&entry)))?;
            stream.finish()?;
            let note = file.map(|file| format!("Open {} in a browser.", plain_path(file)));
            note.inspect(|note| context.observer.note(note));
        }
        Err(rejection) => rejected.add(&rejection, context),
    }
    Ok(rejected)
}
