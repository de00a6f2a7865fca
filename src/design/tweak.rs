//! The jobs behind `tiltgraph tweak`.

use super::edit_map::EditMap;
use super::select::Selection;
use super::{Packed, SelectOptions};
use crate::analysis::{Analyzer, Effect, Extras};
use crate::batch::{
    Choice, ChunkWriter, Context, Flow, Rejected, Searcher, Task, choose, each_board_of,
    too_many_states,
};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::{Error, Result};
use crate::output::{Guard, Output, Stream};
use crate::pack::Pack;
use crate::puzzle::Edit;
use crate::wording::excerpt;

/// Does what [`select`](crate::select) does, among the one-cell edits of the board that
/// `options.choice` picks: a floor cell becomes wall, a wall becomes floor, or the hole or a marble
/// moves to a floor cell. A border that is all wall is left alone. Each edit is added to the name.
///
/// With [`Pack::Same`], the edits take their board's place in its file. [`Pack::InPlace`] takes just one.
/// One edit keeps the board's name.
///
/// # Errors
/// If the options do not pick exactly one board, or as for `select`.
pub fn tweak(
    mut boards: Collection,
    options: &SelectOptions,
    pack: Pack,
    context: &Context,
) -> Result<Packed, Error> {
    let mut job = Selection::start(&mut boards, options, pack, context)?;
    let choice = options.choice.clone().unwrap_or_default();
    let edits = match choose(&mut boards, &choice, context, &mut job.rejected)? {
        Ok(entry) => {
            job.picker.pack.expect_edits_of(&entry)?;
            let edits = chosen_edits(&entry, options.edit.as_deref())?;
            after_edits(entry, edits)
        }
        Err(rejection) => {
            job.rejected.add(&rejection, context);
            Collection::from_entries([])
        }
    };
    job.run(edits, None)
}

/// Analyzes every edit that [`tweak`] knows, and writes for people what each toggle of a cell would
/// do, which edits are the most useful, and why the board is unsolvable if it is.
///
/// # Errors
/// If `choice` does not pick exactly one board, or the output cannot be written.
pub fn advise(
    mut boards: Collection,
    choice: &Choice,
    output: &Output,
    context: &Context,
) -> Result<Rejected, Error> {
    let mut stream =
        Stream::open(output, Guard::against_all(), Some(&mut boards), context.observer)?;
    let mut rejected = Rejected::default();
    let chosen = choose(&mut boards, choice, context, &mut rejected)?;
    match chosen.and_then(|entry| Ok((blank_map(&entry, context)?, entry))) {
        Ok((mut map, entry)) => {
            let edits = entry.board.edits();
            let finished =
                each_board_of(&mut after_edits(entry, edits), None, context, &Measure, |edits| {
                    edits.drain(..).for_each(|(edit, after)| map.add(edit, after));
                    Ok(Flow::GoOn)
                })?;
            rejected.append(finished.rejected);
            stream.write(|out| write!(out, "{map}"))?;
            stream.finish()?;
        }
        Err(rejection) => rejected.add(&rejection, context),
    }
    Ok(rejected)
}

/// All its edits, or the one that is `spelled` so.
fn chosen_edits(entry: &Entry, spelled: Option<&str>) -> Result<Vec<Edit>> {
    let mut edits = entry.board.edits();
    let Some(spelled) = spelled else { return Ok(edits) };
    edits.retain(|edit| edit.to_string().eq_ignore_ascii_case(spelled.trim()));
    if edits.is_empty() {
        let forms = "`wall at r2c3` needs bare floor, `floor at r2c3` a wall inside any border, and `red r1c1 to r2c3` a piece and a free cell";
        let spelled = excerpt(spelled);
        return Err(Error::options(format!(
            "the board has no edit {spelled}: counting from 0, {forms}"
        )));
    }
    Ok(edits)
}

fn after_edits(entry: Entry, edits: Vec<Edit>) -> Collection {
    Collection::from_entries(edits.into_iter().map(move |edit| Ok(entry.edited(edit))))
}

fn blank_map(entry: &Entry, context: &Context) -> Result<EditMap, Rejection> {
    let mut analyzer = Analyzer::with_max_states(context.max_states);
    let found = analyzer.analyze(&entry.board);
    let found = found.map_err(|cause| too_many_states(entry, cause, context.max_states))?;
    Ok(EditMap::new(entry, found.analysis))
}

struct Measure;

impl Task for Measure {
    type PerThread = ();
    type Chunk = Vec<(Edit, Effect)>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut ChunkWriter<Self::Chunk>,
    ) -> Result<(), Rejection> {
        let after =
            searcher.analyze(entry, Extras { obstacle: false, ..Extras::COLUMNS }, |found| {
                Effect::of(found.analysis)
            })?;
        out.extend(entry.edit.map(|edit| (edit, after)));
        Ok(())
    }
}
