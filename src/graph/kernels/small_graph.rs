//! The whole forward search for one or two marbles on a board of up to 16x16.
//!
//! Such a graph has about six states at each depth. `forward` runs several loops a depth, and would
//! spend much of its time on mispredicting where they end. This search pays no heed to depths, and
//! works them out afterwards. It takes states in the same order, so it numbers them the same.

use std::hint::select_unpredictable;

use super::Pair;
use crate::graph::StateId;
use crate::graph::forward::{TILTS_IN, add_edges};
use crate::graph::reached::Reached;
use crate::graph::tilting::{Packed, Tilting};
use crate::puzzle::Size;

/// The tables have room for this many. Indices are taken modulo their lengths, which changes none
/// and spares the bounds checks.
const STATES: usize = 2048;
const MOVES: usize = 4 * STATES;
/// How many states are expanded side by side. With more, too many places would stay empty.
const STRIDE: usize = 4;
const UNSEEN: u16 = u16::MAX;

/// The rows and columns of a pair as four hexadecimal digits: r1c2 and r3c4 give `0x3142`.
#[inline(always)]
fn key(pair: Pair) -> usize {
    usize::from((pair.bits() | pair.bits() >> 12) as u16)
}

/// Memory for the search. As in `forward`, a move's *origin* is its state times four, plus its tilt.
pub struct SmallGraphSearch {
    /// By [`key`]. All are [`UNSEEN`] between searches.
    numbers: Box<[u16; 1 << 16]>,
    // By state:
    pairs: [Pair; STATES],
    after: [[Pair; 4]; STATES],
    arrivals: [u32; STATES],
    losing: [u8; STATES],
    // By move:
    origins: [u32; MOVES + 4],
    targets: [u32; MOVES],
    // Picked from among the states:
    escapes: [StateId; STATES],
    layer_ends: [u32; STATES],
}

impl SmallGraphSearch {
    pub fn accepts(size: Size) -> bool {
        size.rows <= 16 && size.cols <= 16
    }

    pub fn new() -> Box<Self> {
        Box::new(Self {
            numbers: vec![UNSEEN; 1 << 16].try_into().expect("it has that length"),
            pairs: [Pair::BLANK; STATES],
            after: [[Pair::BLANK; 4]; STATES],
            arrivals: [0; STATES],
            losing: [0; STATES],
            origins: [0; MOVES + 4],
            targets: [0; MOVES],
            escapes: [StateId::START; STATES],
            layer_ends: [0; STATES],
        })
    }

    /// Fills `reached` and `pairs`, unless the graph turns out too large. It tells whether it did.
    pub(in crate::graph) fn run(
        &mut self,
        start: Pair,
        rule: &impl Tilting<Pair>,
        reached: &mut Reached,
        pairs: &mut Vec<Pair>,
    ) -> bool {
        self.pairs[0] = start;
        self.arrivals[0] = 0;
        self.numbers[key(start)] = 0;
        let mut expanded = 0;
        let mut found = 1;
        let mut moves = 0;
        while expanded < found && found + 4 * STRIDE < STATES {
            let stride = STRIDE.min(found - expanded);
            let earlier_moves = moves;
            for place in 0..STRIDE {
                moves += self.expand(rule, expanded + place, place < stride, moves);
            }
            expanded += stride;
            for at in earlier_moves..moves {
                found += usize::from(self.number(at, found));
            }
        }
        self.pairs[..found].iter().for_each(|&pair| self.numbers[key(pair)] = UNSEEN);
        if expanded == found {
            pairs.extend_from_slice(&self.pairs[..found]);
            self.record_states(rule, found, reached);
            add_edges(&mut reached.graph, &self.origins[..moves], &self.targets[..moves]);
        }
        expanded == found
    }

    /// Lists the moves of `state` after the `listed` ones, and returns their count. For an empty
    /// place in the stride it does the same work on the start, and counts none.
    #[inline(always)]
    fn expand(
        &mut self,
        rule: &impl Tilting<Pair>,
        state: usize,
        is_found: bool,
        listed: usize,
    ) -> usize {
        let state = state % STATES;
        let next = rule.successors(&self.pairs[select_unpredictable(is_found, state, 0)]);
        self.after[state] = next.after;
        self.losing[state] = next.losing;
        let (tilts, count) = TILTS_IN[usize::from(next.moves % 16) * usize::from(is_found)];
        let origins = tilts.map(|tilt| 4 * state as u32 + tilt);
        self.origins[listed % MOVES..][..4].copy_from_slice(&origins);
        count
    }

    /// Finds the state that the move `at` leads to, and tells whether it is new. It is written down
    /// as the `next` either way, and overwritten if it was not.
    #[inline(always)]
    fn number(&mut self, at: usize, next: usize) -> bool {
        let origin = self.origins[at % MOVES];
        let pair = self.after.as_flattened()[origin as usize % MOVES];
        let known = usize::from(self.numbers[key(pair)]);
        let number = known.min(next);
        self.numbers[key(pair)] = number as u16;
        self.targets[at % MOVES] = number as u32;
        self.pairs[next % STATES] = pair;
        self.arrivals[next % STATES] = origin;
        known > next
    }

    fn record_states(&mut self, rule: &impl Tilting<Pair>, found: usize, reached: &mut Reached) {
        let mut escapes = 0;
        let mut layers = 0;
        let mut layer_start = 0;
        // The start is no escape.
        for state in 1..found {
            self.escapes[escapes % STATES] = StateId(state as u32);
            escapes += usize::from(rule.is_escape(&self.pairs[state % STATES]));
            // A layer ends before the first state that was found from within it.
            let is_deeper = self.arrivals[state % STATES] / 4 >= layer_start;
            self.layer_ends[layers % STATES] = state as u32;
            layers += usize::from(is_deeper);
            layer_start = select_unpredictable(is_deeper, state as u32, layer_start);
        }
        self.layer_ends[layers] = found as u32;
        reached.layer_ends.extend_from_slice(&self.layer_ends[..=layers]);
        reached.escapes.extend_from_slice(&self.escapes[..escapes]);
        reached.arrivals.extend_from_slice(&self.arrivals[..found]);
        reached.losing.extend_from_slice(&self.losing[..found]);
        for _ in 0..found {
            reached.graph.add_node(());
        }
    }
}
