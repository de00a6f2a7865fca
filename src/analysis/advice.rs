//! The most useful edits of a board, for `tweak` and the editor alike.

use serde::Serialize;

use super::Analysis;
use crate::best::Best;
use crate::puzzle::{Board, Edit};

const SUGGESTED: usize = 3;
const REPAIRS_SUGGESTED: usize = 10;

/// The measures that an edit is judged by, under the names of their columns.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Effect {
    pub moves: Option<usize>,
    pub optimal_solutions: u64,
    pub unsolvable_states: u64,
    pub moves_without_blue: Option<usize>,
    pub difficulty: Option<f64>,
}

impl Effect {
    pub fn of(analysis: &Analysis) -> Self {
        Self {
            moves: analysis.moves,
            optimal_solutions: analysis.optimal_solutions,
            unsolvable_states: analysis.unsolvable_states,
            moves_without_blue: analysis.moves_without_blue,
            difficulty: analysis.challenge.map(|challenge| challenge.difficulty()),
        }
    }

    fn blue_matters(&self) -> bool {
        self.moves_without_blue != self.moves
    }
}

#[derive(Clone, Copy)]
enum Goal {
    Repair,
    Longer,
    Shorter,
    NeverStrands,
    OneSolution,
    BlueMatters,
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
            Self::BlueMatters => !before.blue_matters(),
        }
    }

    /// If the edit meets it, how well: less is better.
    fn rank(self, before: &Effect, edit: Edit, after: &Effect) -> Option<(bool, usize)> {
        let (old, new) = (before.moves.unwrap_or(0), after.moves?);
        let (longest, nearest) = ((false, usize::MAX - new), (new < old, new.abs_diff(old)));
        match self {
            Self::Repair => Some(longest),
            Self::Longer => (new > old).then_some(longest),
            // Moving a piece nearly always gives a solution of one tilt, which helps nobody.
            Self::Shorter => (new < old).then_some((edit.from.is_some(), new)),
            Self::NeverStrands => (after.unsolvable_states == 0).then_some(nearest),
            Self::OneSolution => (after.optimal_solutions == 1).then_some(nearest),
            Self::BlueMatters => after.blue_matters().then_some(nearest),
        }
    }
}

/// The edits that meet one goal.
pub(crate) struct Suggestion {
    goal: Goal,
    /// How many there are.
    pub count: u64,
    best: Best<((bool, usize), u64), (Edit, Effect)>,
}

impl Suggestion {
    pub fn title(&self) -> &'static str {
        self.goal.title()
    }

    /// Best first.
    pub fn best(&self) -> impl Iterator<Item = &(Edit, Effect)> {
        self.best.iter().map(|(_, edit)| edit)
    }
}

pub(crate) struct Advice {
    pub before: Effect,
    /// One for each goal that the board has yet to meet.
    pub suggestions: Vec<Suggestion>,
}

impl Advice {
    pub fn new(board: &Board, before: Effect) -> Self {
        let has_blue = !board.start().blues().is_empty();
        let is_open =
            |goal: &Goal| goal.is_open(&before) && (has_blue || !matches!(goal, Goal::BlueMatters));
        let suggestion = |goal: Goal| {
            let room = if matches!(goal, Goal::Repair) { REPAIRS_SUGGESTED } else { SUGGESTED };
            Suggestion { goal, count: 0, best: Best::new(room) }
        };
        Self {
            before,
            suggestions: Goal::ALL.into_iter().filter(is_open).map(suggestion).collect(),
        }
    }

    /// Of equally good edits, the one that is offered first wins.
    pub fn offer(&mut self, edit: Edit, after: Effect) {
        for Suggestion { goal, count, best } in &mut self.suggestions {
            if let Some(rank) = goal.rank(&self.before, edit, &after) {
                best.offer((rank, *count), || (edit, after));
                *count += 1;
            }
        }
    }
}
