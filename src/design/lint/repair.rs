//! The smallest edit after which a level passes every rule.

use rustc_hash::FxHashSet;

use super::Repair;
use super::rules::Rules;
use crate::analysis::Analyzer;
use crate::batch::Context;
use crate::collection::Entry;
use crate::puzzle::{Edit, Fingerprint};

/// The cells and states that the search may go through for one level: about half a second.
const MAX_WORK: usize = 3_000_000;

/// A wall or a thin wall that comes or goes is the smallest, and then a piece that moves, by how far.
fn size_of(edit: &Edit) -> usize {
    edit.from.map_or(0, |from| from.manhattan(edit.cell))
}

/// `board` is the level's number in its file. The edit repeats none of the boards that are `taken`,
/// and joins them, so that all the repairs together pass too.
pub(super) fn smallest(
    entry: &Entry,
    board: u64,
    rules: &Rules,
    taken: &mut FxHashSet<Fingerprint>,
    context: &Context,
) -> Repair {
    let mut edits = entry.board.edits();
    edits.sort_by_key(size_of);
    let max_states = context.max_states.min(MAX_WORK);
    let mut analyzer = Analyzer::with_max_states(max_states);
    let mut passing: Vec<(Edit, Option<usize>, Fingerprint)> = Vec::new();
    let (mut tried, mut work) = (0, 0);
    for &edit in &edits {
        let has_smaller =
            passing.first().is_some_and(|(first, ..)| size_of(first) < size_of(&edit));
        if has_smaller || work > MAX_WORK || context.observer.must_stop() {
            break;
        }
        let edited = Entry { board: entry.board.edited(edit), ..entry.clone() };
        let Ok(found) = analyzer.analyze(&edited.board) else {
            work += max_states;
            continue;
        };
        tried += 1;
        work += found.graph.state_count() + edited.board.size().area();
        let fingerprint = edited.board.fingerprint();
        if rules.first_broken(&edited, found).is_none() && !taken.contains(&fingerprint) {
            passing.push((edit, found.analysis.moves, fingerprint));
        }
    }
    // Nearest to the length that the level had. One that had none gets the least that a rule
    // allows, or with no such rule the most, since a win in one tilt helps nobody.
    let before = analyzer.solve(&entry.board).ok().flatten().map(|solution| solution.len());
    let aim = before.unwrap_or(if rules.filter.asks_for("moves") { 0 } else { usize::MAX });
    let best = passing.into_iter().min_by_key(|(_, moves, _)| moves.unwrap_or(0).abs_diff(aim));
    let Some((edit, moves, fingerprint)) = best else {
        return Repair::NotFound { tried, edits: edits.len() as u64 };
    };
    taken.insert(fingerprint);
    Repair::Found { edit, moves, board }
}
