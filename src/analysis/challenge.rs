//! The measures that are taken along a board's optimal solutions.

use super::rating::{self, Tier};
use crate::graph::{StateGraph, StateId};
use crate::puzzle::Tilt;

/// What stands between a player and an optimal solution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Challenge {
    /// States with a depth below the solution's length: what a patient solver looks through.
    pub search_states: u64,
    /// -log2 of the chance that a player who picks evenly among a state's edges plays optimally.
    pub luck_bits: f64,
    /// The fewest tilts, over the optimal solutions, that take the reds further from the holes,
    /// or the marbles further from the targets and coins.
    pub detours: u64,
    /// Tilts that lose or enter an unsolvable state, over the states on an optimal solution.
    pub solution_traps: u64,
    /// The fewest tilts, over the optimal solutions, after which one marble rests against another.
    pub stoppers: u64,
    /// The difficulty in hundredths.
    pub(crate) score: u32,
}

impl Challenge {
    /// A score to two decimals, from `luck_bits` and `search_states`. Unlike the exact measures,
    /// its formula may be recalibrated in a later release.
    pub fn difficulty(&self) -> f64 {
        f64::from(self.score) / 100.0
    }

    /// The tier of [`Challenge::difficulty`].
    pub fn tier(&self) -> Tier {
        Tier::ALL[Tier::ALL[1..].iter().filter(|tier| tier.floor() <= self.score).count()]
    }

    /// `luck_bits` in thousandths, as the reports round it.
    pub(crate) fn luck_millibits(&self) -> u64 {
        rating::millibits(self.luck_bits)
    }
}

/// How optimal play reaches a state.
#[derive(Clone, Copy)]
struct Visit {
    state: StateId,
    paths: u64,
    /// Kept as a logarithm, because the chance itself underflows after a thousand tilts.
    luck_bits: f64,
    detours: u64,
    stoppers: u64,
    steps_to_go: usize,
}

impl Visit {
    /// With the `tilt` that led to its state counted, if that is a detour or makes a stopper.
    fn measured(self, graph: &StateGraph, tilt: Tilt) -> Self {
        let marbles = graph.state(self.state);
        let steps_to_go = graph.board().steps_to_go(&marbles);
        Self {
            detours: self.detours + u64::from(steps_to_go > self.steps_to_go),
            stoppers: self.stoppers + u64::from(graph.board().leans(&marbles, tilt)),
            steps_to_go,
            ..self
        }
    }

    fn merge(&mut self, other: &Self) {
        self.paths = (self.paths + other.paths).min(i64::MAX as u64);
        // Two ways to one state add their chances: 1 bit and 1 bit make 0 bits.
        let apart = (self.luck_bits - other.luck_bits).abs();
        self.luck_bits = self.luck_bits.min(other.luck_bits) - (1.0 + (-apart).exp2()).log2();
        self.detours = self.detours.min(other.detours);
        self.stoppers = self.stoppers.min(other.stoppers);
    }
}

/// Walks the states on optimal solutions, one depth at a time.
#[derive(Default)]
pub(super) struct OptimalWalk {
    layer: Vec<Visit>,
    next: Vec<Visit>,
}

impl OptimalWalk {
    /// The measures, and the number of optimal solutions.
    pub fn measure(
        &mut self,
        graph: &StateGraph,
        moves: usize,
        search_states: u64,
    ) -> (Challenge, u64) {
        /// log2 of the number of edges that leave a state.
        const BITS_TO_CHOOSE: [f64; 5] = [0.0, 0.0, 1.0, 1.584_962_500_721_156, 2.0];
        let mut solution_traps = 0;
        self.layer.clear();
        self.layer.push(Visit {
            state: StateId::START,
            paths: 1,
            luck_bits: 0.0,
            detours: 0,
            stoppers: 0,
            steps_to_go: graph.board().steps_to_go(&graph.board().start()),
        });
        for left in (0..moves).rev() {
            self.next.clear();
            for visit in &self.layer {
                let first = self.next.len();
                let mut choices = 0;
                solution_traps += graph.losing_tilts(visit.state).count() as u64;
                for edge in graph.edges_from(visit.state) {
                    let distance = graph.distance(edge.to);
                    choices += 1;
                    solution_traps += u64::from(distance.is_none());
                    if distance == Some(left) {
                        let step = Visit { state: edge.to, ..*visit };
                        self.next.push(step.measured(graph, edge.tilt));
                    }
                }
                for step in &mut self.next[first..] {
                    step.luck_bits += BITS_TO_CHOOSE[choices];
                }
            }
            self.next.sort_unstable_by_key(|visit| visit.state);
            // All escape states count as one end.
            self.next.dedup_by(|later, kept| {
                let same = left == 0 || later.state == kept.state;
                if same {
                    kept.merge(later);
                }
                same
            });
            std::mem::swap(&mut self.layer, &mut self.next);
        }
        let Visit { paths, luck_bits, detours, stoppers, .. } = self.layer[0];
        let luck_bits = luck_bits.max(0.0);
        let score = rating::score(luck_bits, search_states);
        (Challenge { search_states, luck_bits, detours, solution_traps, stoppers, score }, paths)
    }
}
