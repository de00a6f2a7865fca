//! The loop over a collection, with what is said before and after it.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use super::boards::{Finished, each_board};
use super::{Choice, Context, Flow, Rejected, Task, choose};
use crate::collection::{Collection, Entry, Step};
use crate::error::{Error, ErrorKind, Result};
use crate::wording::counted;

/// How many of the files that were passed over the note names.
const SKIPPED_NAMED: usize = 3;
/// Reading runs ahead of the work, so the bytes of a smaller input say nothing of the time left.
const MIN_BYTES_FOR_PROGRESS: u64 = 1 << 20;

/// Runs `task` on each board, or on the one that `choice` picks. It says what was passed over, and
/// fails if that was everything.
pub(crate) fn each_board_of<T: Task>(
    collection: &mut Collection,
    choice: Option<&Choice>,
    context: &Context,
    task: &T,
    consume: impl FnMut(&mut T::Chunk) -> Result<Flow>,
) -> Result<Finished<T::PerThread>> {
    if let Some(choice) = choice {
        let mut rejected = Rejected::default();
        let mut chosen = Some(Step::Read(choose(collection, choice, context, &mut rejected)?));
        let finished = each_board(|_| chosen.take(), context, task, |done| done, consume)?;
        rejected.append(finished.rejected);
        return Ok(Finished { rejected, ..finished });
    }
    let size = |path: &Path| Some(path.metadata().ok().filter(|file| file.is_file())?.len());
    let bytes: Option<u64> = collection.files().map(size).sum();
    let bytes = bytes.filter(|&bytes| bytes > MIN_BYTES_FOR_PROGRESS && !collection.has_stream());
    let (boards, bytes_read) = (collection.boards_in_memory(), collection.bytes_read());
    context.observer.start(boards.or(bytes));
    let progress = |done| if boards.is_some() { done } else { bytes_read.load(Relaxed) };
    let finished =
        each_board(|workers| collection.step(Some(workers)), context, task, progress, consume)?;
    collection.notes().iter().for_each(|note| context.observer.note(note));
    // What the reader has passed over while it ran ahead means nothing.
    if finished.is_cut_short {
        return Ok(finished);
    }
    collection.check_own_columns()?;
    note_skipped(collection, context);
    if collection.found_nothing() { Err(no_boards()) } else { Ok(finished) }
}

fn note_skipped(collection: &Collection, context: &Context) {
    let skipped = collection.skipped();
    if !skipped.is_empty() {
        let mut note = format!("Passed over {}:", counted(skipped.len() as u64, "file"));
        note.extend(
            skipped
                .iter()
                .take(SKIPPED_NAMED)
                .map(|file| format!("\n  {} {}", file.source, file.reason)),
        );
        if skipped.len() > SKIPPED_NAMED {
            note += "\n  and more, which analyze lists in skipped.csv";
        }
        context.observer.note(&note);
    }
}

pub(crate) fn no_boards() -> Error {
    Error::new(ErrorKind::NoBoards, "found nothing like a board in the input")
}

/// [`each_board_of`] for the boards that an option gives: in `files`, which has been opened on any
/// number of paths, and then `in_memory`.
pub(crate) fn each_given_board<T: Task>(
    files: Collection,
    in_memory: Vec<Entry>,
    context: &Context,
    task: &T,
    mut consume: impl FnMut(&mut T::Chunk),
) -> Result<Rejected> {
    // An empty collection is left out, or it would be refused for having no board.
    let files = (files.paths() > 0).then_some(files);
    let in_memory =
        (!in_memory.is_empty()).then(|| Collection::from_entries(in_memory.into_iter().map(Ok)));
    let mut rejected = Rejected::default();
    for mut boards in files.into_iter().chain(in_memory) {
        let finished = each_board_of(&mut boards, None, context, task, |chunk| {
            consume(chunk);
            Ok(Flow::GoOn)
        })?;
        rejected.append(finished.rejected);
    }
    Ok(rejected)
}
