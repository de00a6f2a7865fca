//! From board to graph to measures, in memory that is used again.

use std::fmt;

use super::{Analysis, Analyst, Extras};
use crate::graph::{
    DEFAULT_MAX_STATES, Explorer, HIGHEST_MAX_STATES, Sought, StateGraph, TooManyStates,
};
use crate::puzzle::{Board, Grade, Tilt};

/// Analyzes one board after another in the same memory, which on small boards is several times
/// faster than [`StateGraph::new`] for each.
///
/// ```
/// use tiltgraph::Analyzer;
///
/// let mut analyzer = Analyzer::new();
/// for (grid, moves) in [("R.#B/..O#", Some(2)), ("BR.O", None)] {
///     assert_eq!(analyzer.analyze(&grid.parse()?)?.analysis.moves, moves);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analyzer {
    explorer: Explorer,
    analyst: Analyst,
    max_states: usize,
}

/// What an [`Analyzer`] has found, until it takes the next board.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Analyzed<'a> {
    /// The whole state graph.
    pub graph: &'a StateGraph,
    /// Its measures.
    pub analysis: &'a Analysis,
}

impl Analyzer {
    /// An analyzer for boards of up to 10 million states.
    pub fn new() -> Self {
        Self::with_max_states(DEFAULT_MAX_STATES)
    }

    /// An analyzer under another limit, of a billion at most.
    pub fn with_max_states(max_states: usize) -> Self {
        let max_states = max_states.min(HIGHEST_MAX_STATES);
        Self { explorer: Explorer::default(), analyst: Analyst::default(), max_states }
    }

    /// Builds the whole graph of `board` and measures it.
    ///
    /// # Errors
    /// If the graph is past the limit, or the memory runs out.
    pub fn analyze(&mut self, board: &Board) -> Result<Analyzed<'_>, TooManyStates> {
        let may_hold = |states: usize| states <= self.max_states;
        let graph = self.explorer.explore(board, &may_hold)?;
        Ok(Analyzed { graph, analysis: self.analyst.analyze(graph, Extras::COLUMNS, &may_hold) })
    }

    /// The alphabetically first optimal solution, if there is one. It searches no further.
    ///
    /// # Errors
    /// If the states up to there are past the limit, or the memory runs out.
    pub fn solve(&mut self, board: &Board) -> Result<Option<Vec<Tilt>>, TooManyStates> {
        let may_hold = |states: usize| states <= self.max_states;
        Ok(self.explorer.solve(board, Sought::first(usize::MAX), &may_hold)?.solution())
    }

    /// Every optimal solution, in alphabetical order. There can be billions.
    ///
    /// # Errors
    /// As for [`Analyzer::solve`].
    pub fn solutions(
        &mut self,
        board: &Board,
    ) -> Result<impl Iterator<Item = Vec<Tilt>> + use<'_>, TooManyStates> {
        let max_states = self.max_states;
        let sought = Sought { within: usize::MAX, is_every_one: true };
        Ok(self.explorer.solve(board, sought, &|states| states <= max_states)?.solutions())
    }

    /// How `tilts` end on `board`, beside the best there is.
    ///
    /// # Errors
    /// As for [`Analyzer::solve`].
    pub fn grade(&mut self, board: &Board, tilts: &[Tilt]) -> Result<Grade, TooManyStates> {
        Ok(Grade::new(board, tilts, self.solve(board)?.map(|best| best.len())))
    }
}

impl Default for Analyzer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Analyzer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyzer").field("max_states", &self.max_states).finish_non_exhaustive()
    }
}
