//! The most useful edits of a board, for `tweak` and the editor alike.

use serde::Serialize;

use super::{Analysis, Analyzer};
use crate::best::Best;
use crate::graph::TooManyStates;
use crate::puzzle::{Board, Edit};

const SUGGESTED: usize = 3;
const REPAIRS_SUGGESTED: usize = 10;

/// The measures that an edit is judged by, under the names of their columns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The fewest tilts that win, if any do.
    pub moves: Option<usize>,
    /// How many ways there are to win in that many.
    pub optimal_solutions: u64,
    /// The states from which no escape can be reached.
    pub unsolvable_states: u64,
    /// `moves` with the blue marbles taken off.
    pub moves_without_blue: Option<usize>,
    /// The score of a solvable board.
    pub difficulty: Option<f64>,
    #[serde(skip)]
    blue_matters: Option<bool>,
    pub(crate) gave_up_without_blue: bool,
}

impl Effect {
    pub(crate) fn of(analysis: &Analysis) -> Self {
        Self {
            moves: analysis.moves,
            optimal_solutions: analysis.optimal_solutions,
            unsolvable_states: analysis.unsolvable_states,
            moves_without_blue: analysis.moves_without_blue,
            difficulty: analysis.challenge.map(|challenge| challenge.difficulty()),
            blue_matters: analysis.blue_matters,
            gave_up_without_blue: analysis.gave_up_without_blue,
        }
    }
}

/// What a designer may want of an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// An unsolvable board becomes solvable.
    Repair,
    /// The solution takes more tilts.
    Longer,
    /// The solution takes fewer tilts.
    Shorter,
    /// No unsolvable state is left.
    NeverStrands,
    /// One optimal solution is left.
    OneSolution,
    /// The blue marbles come to change the length of the solution.
    BlueMatters,
}

/// How well an edit meets a goal. The least is the best, field by field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    has_drawback: bool,
    /// Tilts between the new length and the one that is wanted.
    miss: usize,
}

impl Goal {
    const ALL: [Self; 6] = [
        Self::Repair,
        Self::Longer,
        Self::Shorter,
        Self::NeverStrands,
        Self::OneSolution,
        Self::BlueMatters,
    ];

    fn title(self) -> &'static str {
        match self {
            Self::Repair => "Solvable",
            Self::Longer => "Longer",
            Self::Shorter => "Shorter",
            Self::NeverStrands => "No longer strands",
            Self::OneSolution => "A single solution",
            Self::BlueMatters => "Blue now matters",
        }
    }

    /// Whether a board with these measures has yet to meet it.
    fn is_open(self, before: &Effect) -> bool {
        match self {
            Self::Repair => before.moves.is_none(),
            _ if before.moves.is_none() => false,
            Self::Longer => true,
            Self::Shorter => before.moves > Some(1),
            Self::NeverStrands => before.unsolvable_states > 0,
            Self::OneSolution => before.optimal_solutions > 1,
            Self::BlueMatters => before.blue_matters == Some(false),
        }
    }

    /// `None` if the edit does not meet it.
    fn rank(self, before: &Effect, edit: Edit, after: &Effect) -> Option<Rank> {
        let old = before.moves.unwrap_or(0);
        let new = after.moves?;
        let longest = Rank { has_drawback: false, miss: usize::MAX - new };
        // Moving a piece nearly always gives a solution of one tilt, which helps nobody.
        let shortest = Rank { has_drawback: edit.from.is_some(), miss: new };
        let as_long_as_before = Rank { has_drawback: new < old, miss: new.abs_diff(old) };
        match self {
            Self::Repair => Some(longest),
            Self::Longer => (new > old).then_some(longest),
            Self::Shorter => (new < old).then_some(shortest),
            Self::NeverStrands => (after.unsolvable_states == 0).then_some(as_long_as_before),
            Self::OneSolution => (after.optimal_solutions == 1).then_some(as_long_as_before),
            Self::BlueMatters => (after.blue_matters == Some(true)).then_some(as_long_as_before),
        }
    }
}

/// The edits that meet one goal.
#[derive(Clone, Debug)]
pub struct Suggestion {
    /// The goal.
    pub goal: Goal,
    /// How many edits meet it.
    pub count: u64,
    /// By rank, and then in the order offered.
    best: Best<(Rank, u64), (Edit, Effect)>,
}

impl Suggestion {
    pub(crate) fn title(&self) -> &'static str {
        self.goal.title()
    }

    /// The best few of them, best first, each with the measures after it.
    pub fn best(&self) -> impl Iterator<Item = &(Edit, Effect)> {
        self.best.iter().map(|(_, edit)| edit)
    }
}

/// The most useful edits of a board, from [`Analyzer::advise`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The measures of the board as it is.
    pub before: Effect,
    /// One for each goal that the board has yet to meet.
    pub suggestions: Vec<Suggestion>,
    /// How many edits were left out because they have too many states.
    pub too_large: u64,
}

impl Analyzer {
    /// Analyzes each of the board's [`edits`](Board::edits), and picks the most useful.
    ///
    /// # Errors
    /// If the graph of `board` itself is past the limit, or the memory runs out.
    pub fn advise(&mut self, board: &Board) -> Result<Advice, TooManyStates> {
        let mut advice = Advice::new(board, Effect::of(self.analyze(board)?.analysis));
        for edit in board.edits() {
            match self.analyze(&board.edited(edit)) {
                Ok(found) => advice.offer(edit, Effect::of(found.analysis)),
                Err(_) => advice.too_large += 1,
            }
        }
        Ok(advice)
    }
}

impl Advice {
    pub(crate) fn new(board: &Board, before: Effect) -> Self {
        // With targets, blue is an ordinary colour.
        let has_blue = !board.start().blues().is_empty() && !board.has_targets();
        let is_open =
            |goal: &Goal| goal.is_open(&before) && (has_blue || !matches!(goal, Goal::BlueMatters));
        let suggestion = |goal: Goal| {
            let room = if matches!(goal, Goal::Repair) { REPAIRS_SUGGESTED } else { SUGGESTED };
            Suggestion { goal, count: 0, best: Best::new(room) }
        };
        Self {
            before,
            too_large: 0,
            suggestions: Goal::ALL.into_iter().filter(is_open).map(suggestion).collect(),
        }
    }

    /// Of equally good edits, the one that is offered first wins.
    pub(crate) fn offer(&mut self, edit: Edit, after: Effect) {
        for Suggestion { goal, count, best } in &mut self.suggestions {
            if let Some(rank) = goal.rank(&self.before, edit, &after) {
                best.offer((rank, *count), || (edit, after));
                *count += 1;
            }
        }
    }
}
