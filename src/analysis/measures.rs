//! Everything that is counted over a whole graph.

use super::Obstacle;
use super::challenge::{Challenge, OptimalWalk};
use super::without_blue::WithoutBlue;
use crate::graph::{DEFAULT_MAX_STATES, MayHold, StateGraph, StateId};
use crate::puzzle::Tilt;

/// The states at one depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "arrow", derive(serde::Deserialize))]
#[non_exhaustive]
pub struct DepthCounts {
    /// All of them.
    pub states: u64,
    /// Those in which the game is won.
    pub escape_states: u64,
    /// Those from which no escape can be reached.
    pub unsolvable_states: u64,
    /// The same if the board is solvable, and otherwise none: the real traps.
    pub stranded_states: u64,
}

/// The exact measures of a board, under the names of the columns of `boards.csv`.
///
/// ```
/// use tiltgraph::{Analysis, StateGraph, Tilt};
///
/// let analysis = Analysis::of(&StateGraph::new(&"R.#B/..O#".parse()?)?);
/// assert_eq!(analysis.moves, Some(2));
/// assert_eq!(analysis.solution, [Tilt::Down, Tilt::Right]);
/// assert_eq!(analysis.challenge.map(|challenge| challenge.detours), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The fewest tilts that win, or `None` if the board is unsolvable.
    pub moves: Option<usize>,
    /// The alphabetically first optimal solution; empty if there is none.
    pub solution: Vec<Tilt>,
    /// How many tilt sequences of that length win, up to 2^63 - 1.
    pub optimal_solutions: u64,
    /// Reachable states, escape states included.
    pub states: u64,
    /// Tilts from one state to another.
    pub edges: u64,
    /// Tilts, over all states, that lose.
    pub losing_tilts: u64,
    /// States in which the game is won.
    pub escape_states: u64,
    /// States from which no escape can be reached.
    pub unsolvable_states: u64,
    /// The smallest depth of an unsolvable state, if there is one.
    pub moves_to_strand: Option<usize>,
    /// The states at each depth, from 0 to the largest.
    pub depths: Vec<DepthCounts>,
    /// The number of states at each distance, from 0 to the largest; empty if none has one.
    pub distances: Vec<u64>,
    /// What makes the solution hard to find, if there is a solution.
    pub challenge: Option<Challenge>,
    /// `moves` of the board with its blue marbles taken off; `None` if that is unsolvable or has
    /// too many states, and with targets.
    pub moves_without_blue: Option<usize>,
    /// Whether that differs from `moves`; `None` if the board is unsolvable, has targets, or has too
    /// many states without blue to tell.
    pub blue_matters: Option<bool>,
    /// Whether `moves_without_blue` is `None` only because its search had too many states.
    pub(crate) gave_up_without_blue: bool,
    /// Why it is unsolvable, as [`Obstacle::of`] gives it.
    pub obstacle: Option<Obstacle>,
}

impl Analysis {
    /// Measures a graph.
    pub fn of(graph: &StateGraph) -> Self {
        let mut analyst = Analyst::default();
        let limit = DEFAULT_MAX_STATES.max(graph.state_count());
        analyst.analyze(graph, Extras::COLUMNS, &|states| states <= limit);
        analyst.analysis
    }
}

/// What takes work of its own, and only some callers read. A measure that is left out is `None`.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    /// `moves_without_blue` and `blue_matters`.
    pub without_blue: bool,
    pub obstacle: bool,
    /// The graph's count of shortest paths to each escape state.
    pub shortest_paths: bool,
}

impl Extras {
    /// What the columns of `boards.csv` need.
    pub const COLUMNS: Self = Self { without_blue: true, obstacle: true, shortest_paths: false };
}

/// Measures one graph after another in the same memory.
pub(crate) struct Analyst {
    analysis: Analysis,
    walk: OptimalWalk,
    without_blue: WithoutBlue,
}

impl Default for Analyst {
    fn default() -> Self {
        let analysis = Analysis {
            moves: None,
            solution: Vec::new(),
            optimal_solutions: 0,
            states: 0,
            edges: 0,
            losing_tilts: 0,
            escape_states: 0,
            unsolvable_states: 0,
            moves_to_strand: None,
            depths: Vec::new(),
            distances: Vec::new(),
            challenge: None,
            moves_without_blue: None,
            blue_matters: None,
            gave_up_without_blue: false,
            obstacle: None,
        };
        Self { analysis, walk: OptimalWalk::default(), without_blue: WithoutBlue::default() }
    }
}

impl Analyst {
    /// A further search that one of the `extras` takes `may_hold` so many states.
    pub fn analyze(&mut self, graph: &StateGraph, extras: Extras, may_hold: MayHold) -> &Analysis {
        self.count_states(graph);
        let analysis = &mut self.analysis;
        analysis.moves = graph.distance(StateId::START);
        // Blue is an ordinary colour where there are targets.
        let asks_without_blue = extras.without_blue && !graph.board().has_targets();
        let without_blue =
            asks_without_blue.then(|| self.without_blue.moves(graph, may_hold).ok()).flatten();
        analysis.gave_up_without_blue = asks_without_blue && without_blue.is_none();
        analysis.moves_without_blue = without_blue.flatten();
        analysis.blue_matters =
            analysis.moves.zip(without_blue).map(|(with, without)| without != Some(with));
        analysis.obstacle =
            extras.obstacle.then(|| Obstacle::find(graph, &mut self.without_blue.lone)).flatten();
        analysis.states = graph.state_count() as u64;
        analysis.edges = graph.edges().len() as u64;
        analysis.losing_tilts = graph.losing_tilt_count();
        analysis.escape_states = graph.escapes().len() as u64;
        analysis.unsolvable_states = analysis.depths.iter().map(|at| at.unsolvable_states).sum();
        analysis.moves_to_strand = analysis.depths.iter().position(|at| at.unsolvable_states > 0);
        analysis.optimal_solutions = 0;
        analysis.challenge = None;
        analysis.solution.clear();
        if let Some(moves) = analysis.moves {
            graph.write_path(graph.escapes()[0], &mut analysis.solution);
            let search_states = analysis.depths[..moves].iter().map(|at| at.states).sum();
            let (challenge, solutions) = self.walk.measure(graph, moves, search_states);
            analysis.optimal_solutions = solutions;
            analysis.challenge = Some(challenge);
        }
        analysis
    }

    fn count_states(&mut self, graph: &StateGraph) {
        let Analysis { depths, distances, .. } = &mut self.analysis;
        // Unsolvable states are counted in a slot in front, which saves a branch a state.
        let slot = |id: StateId| graph.distance(id).map_or(0, |distance| distance + 1);
        distances.clear();
        distances.resize(graph.distance_bound + 2, 0);
        depths.clear();
        let is_solvable = u64::from(graph.distance(StateId::START).is_some());
        for layer in graph.layers() {
            let (unsolvable, escapes) = (distances[0], distances[1]);
            let states = layer.len() as u64;
            layer.for_each(|id| distances[slot(id)] += 1);
            depths.push(DepthCounts {
                states,
                escape_states: distances[1] - escapes,
                unsolvable_states: distances[0] - unsolvable,
                stranded_states: is_solvable * (distances[0] - unsolvable),
            });
        }
        distances.remove(0);
        distances
            .truncate(distances.iter().rposition(|&states| states > 0).map_or(0, |last| last + 1));
    }
}
