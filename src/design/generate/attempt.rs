//! One attempt: a sample of random boards and, if none of them will do, annealing.
//!
//! Annealing shrinks a board's *gap*: how far it is from what is asked, with [`TILT`] for each tilt.

use rustc_hash::FxHashSet;

use super::GenerateOptions;
use super::draft::Draft;
use super::layouts::{LayoutSearch, Longest};
use super::progress::Progress;
use crate::analysis::{Analyst, Extras};
use crate::collection::Entry;
use crate::design::condition::TILT;
use crate::design::constraints::Filter;
use crate::design::excluded::Excluded;
use crate::dice::Dice;
use crate::graph::Explorer;
use crate::pack::Item;
use crate::puzzle::Fingerprint;
use crate::tables::Record;

/// Longer than any solution, and small enough to multiply by [`TILT`].
const ENDLESS: usize = 1 << 30;
const SAMPLE_BOARDS: u64 = 1024;
/// Work is counted in states searched, which unlike time is the same on every machine.
const SAMPLE_WORK: u64 = 500_000;
const ANNEALING_WORK: u64 = 60_000_000;
/// What a board costs before its first state.
const BOARD_WORK: u64 = 30;
/// How many cells of a board take as long to set up as one state takes to search.
const CELLS_PER_WORK: u64 = 10;
/// A smaller search is over so soon that it does not look at the clock.
const QUICK_STATES: usize = 10_000;
/// Under `--each`, how many boards an attempt makes, each from a random layout of its own.
const BOARDS_PER_ATTEMPT: usize = 32;
/// On a long layout, searching every hole costs as much as dozens of steps with one. So with more
/// inner cells than this, or in a search for the longest, the hole is free only now and then.
const CHEAP_CELLS: usize = 36;
const FREE_HOLE_EVERY: u64 = 64;

/// One thread's searches, kept from attempt to attempt.
#[derive(Default)]
pub(super) struct Buffers {
    explorer: Explorer,
    analyst: Analyst,
    layouts: LayoutSearch,
}

impl Buffers {
    /// Gives the finds their analysis, as many as could be wanted. It drops those that are excluded,
    /// or too large to tell.
    pub fn measure(
        &mut self,
        findings: &mut Findings,
        options: &GenerateOptions,
        excluded: &Excluded,
        max_states: usize,
        is_cancelled: &dyn Fn() -> bool,
    ) {
        let mut wanted = FxHashSet::default();
        findings.finds.retain_mut(|Find { item, fingerprint, .. }| {
            let has_enough = !options.longest && wanted.len() as u64 == options.count;
            if is_cancelled() || has_enough {
                return false;
            }
            let may_hold = |states: usize| states <= max_states;
            let graph = self.explorer.explore(&item.entry.board, &may_hold);
            if graph.is_ok_and(|graph| excluded.holds(graph)) {
                return false;
            }
            item.analysis = graph.ok().map(|graph| {
                Box::new(self.analyst.analyze(graph, Extras::COLUMNS, &may_hold).clone())
            });
            if item.analysis.is_none() {
                findings.met_huge = true;
                findings.work += max_states as u64;
            }
            item.analysis.is_some() && wanted.insert(*fingerprint)
        });
    }
}

pub(super) struct Find {
    pub item: Item,
    pub fingerprint: Fingerprint,
    /// 0 if it was not needed.
    pub moves: usize,
}

/// The boards that an attempt found, and what it took to find them.
#[derive(Default)]
pub(super) struct Findings {
    pub finds: Vec<Find>,
    pub layouts: u64,
    pub work: u64,
    pub longest_seen: usize,
    /// Whether a board was passed over for having too many states.
    pub met_huge: bool,
}

pub(super) struct Attempt<'a> {
    options: &'a GenerateOptions,
    filter: Filter,
    extras: Extras,
    /// The most layouts that it may try.
    allowance: u64,
    /// A board with more states is passed over.
    max_states: usize,
    dice: Dice,
    buffers: &'a mut Buffers,
    must_stop: &'a dyn Fn() -> bool,
    progress: &'a Progress<'a>,
    findings: Findings,
    /// The finds from the attempt's earlier drafts.
    earlier_finds: usize,
}

impl<'a> Attempt<'a> {
    pub fn new(
        options: &'a GenerateOptions,
        number: u64,
        allowance: u64,
        max_states: usize,
        buffers: &'a mut Buffers,
        must_stop: &'a dyn Fn() -> bool,
        progress: &'a Progress<'a>,
    ) -> Self {
        let dice = Dice::new(options.seed, number);
        let filter = options.constraints.filter();
        Self {
            options,
            extras: filter.extras(),
            filter,
            allowance,
            max_states,
            dice,
            buffers,
            must_stop,
            progress,
            findings: Findings::default(),
            earlier_finds: 0,
        }
    }

    pub fn run(mut self) -> Findings {
        if self.options.each && self.options.can_search_layouts() {
            while self.findings.finds.len() < BOARDS_PER_ATTEMPT
                && self.findings.layouts < SAMPLE_BOARDS
                && self.may_go_on()
            {
                self.earlier_finds = self.findings.finds.len();
                self.improve_a_draft();
            }
            return self.findings;
        }
        while !self.options.longest
            && self.findings.layouts < SAMPLE_BOARDS
            && self.findings.work < SAMPLE_WORK
            && self.may_go_on()
        {
            self.findings.layouts += 1;
            let draft = Draft::random(self.options, &mut self.dice);
            self.judge_board(&draft);
        }
        if !self.is_satisfied() {
            self.improve_a_draft();
        }
        self.findings
    }

    fn improve_a_draft(&mut self) {
        let lengths = self.filter.lengths();
        let mut draft = Draft::random(self.options, &mut self.dice);
        if self.options.can_search_layouts() {
            let most = lengths.as_ref().map_or(ENDLESS, |range| ENDLESS.min(*range.end()));
            if self.options.longest {
                self.anneal(&mut draft, |attempt, draft| attempt.judge_layout(draft, most));
            } else if let Some(range) = lengths {
                self.lengthen_layout(&mut draft, most.min(*range.start()), most);
            }
        }
        // The layout is long enough, or cannot be searched whole. What remains is a matter of the board.
        if !self.is_satisfied() {
            self.anneal(&mut draft, |attempt, draft| attempt.judge_board(draft));
        }
    }

    /// Anneals up to `least` tilts and then, for a while, to some length beyond, or every board
    /// would have the least length that is allowed.
    fn lengthen_layout(&mut self, draft: &mut Draft, least: usize, most: usize) {
        self.anneal(draft, |attempt, draft| attempt.judge_layout(draft, least));
        // Asked for 20 tilts or more, it aims at 20 to 30, and tries up to four times the layouts.
        let most_added = (most - least).min(5 + least / 4);
        let further = least + self.dice.below(1 + most_added);
        if self.is_satisfied() && further > least {
            self.allowance = self.allowance.min(4 * self.findings.layouts);
            self.anneal(draft, |attempt, draft| attempt.judge_layout(draft, further));
            // The two boards are close kin, so only the later one is kept.
            self.findings.finds.drain(self.earlier_finds..self.findings.finds.len() - 1);
        }
    }

    fn is_satisfied(&self) -> bool {
        !self.options.longest && self.findings.finds.len() > self.earlier_finds
    }

    fn may_go_on(&self) -> bool {
        // A search for the longest that was given an effort or a time may use all of it.
        let has_own_limit = self.options.longest && !self.options.gives_up();
        let is_spent = !has_own_limit && self.findings.work >= ANNEALING_WORK;
        self.findings.layouts < self.allowance && !is_spent && !(self.must_stop)()
    }

    /// Changes `draft` step by step until `judge` finds no gap. A step for the worse is taken
    /// now and then, or the search would stay on the first hill it climbs.
    fn anneal(&mut self, draft: &mut Draft, judge: impl Fn(&mut Self, &mut Draft) -> u64) {
        let mut gap = u64::MAX;
        while gap > 0 && self.may_go_on() {
            self.findings.layouts += 1;
            let mut changed = draft.clone();
            changed.change(&mut self.dice, self.options.wall_count().is_none());
            let after = judge(self, &mut changed);
            // Changes to a long solution cost more tilts, so the tolerance grows with it: the
            // chance of a step halves for every half tilt that it loses, or every two once solutions reach 128.
            let half_life = (TILT / 2).max(self.findings.longest_seen as u64 * TILT / 64);
            if after <= gap.saturating_add(self.dice.tolerance(half_life)) {
                gap = after;
                *draft = changed;
            }
        }
    }

    /// How far the layout's longest start falls short of `wanted`. A start that may do is tried.
    fn judge_layout(&mut self, draft: &mut Draft, wanted: usize) -> u64 {
        let is_cheap = self.options.each || draft.size.inner().area() <= CHEAP_CELLS;
        let is_always_free = is_cheap && !self.options.longest;
        let is_free = is_always_free || self.findings.layouts % FREE_HOLE_EVERY == 1;
        let Longest { moves: longest, work } = self.buffers.layouts.longest(draft, is_free);
        self.findings.work += BOARD_WORK + work as u64;
        self.findings.longest_seen = self.findings.longest_seen.max(longest);

        let length = longest.min(wanted);
        let is_record = self.options.longest
            && self.findings.finds.last().is_none_or(|best| length > best.moves);
        let may_do = is_record || length == wanted;
        // The steps that follow keep the hole where it is, so it goes to the best place that was found.
        let moves_hole = is_free && self.options.longest;
        if length > 0
            && (may_do || moves_hole)
            && let Some(placed) = self.buffers.layouts.place(draft, length, &mut self.dice)
        {
            if may_do {
                self.judge_board(&placed);
            }
            *draft = placed;
        }
        TILT * (wanted - length) as u64
    }

    /// How far the board is from what is wanted. If it will do, it is kept.
    fn judge_board(&mut self, draft: &Draft) -> u64 {
        let Self {
            options,
            filter,
            extras,
            buffers: Buffers { explorer, analyst, .. },
            findings,
            must_stop,
            ..
        } = self;
        findings.work += BOARD_WORK + draft.size.area() as u64 / CELLS_PER_WORK;
        let board = draft.board();
        let board =
            if options.has_border { board } else { board.and_then(|it| it.without_border()) };
        let Some(board) = board else { return u64::MAX };
        let entry = Entry::new(0, board);
        let max_states = self.max_states;
        let board = &entry.board;
        let mut gap = 0;
        let mut moves = 0;
        if options.longest || !filter.is_empty() {
            let may_hold =
                |states: usize| states <= max_states && (states < QUICK_STATES || !must_stop());
            let graph = explorer.explore(board, &may_hold);
            let analysis = graph.ok().map(|graph| analyst.analyze(graph, *extras, &may_hold));
            // A state of four marbles takes twice as long as one of two.
            let pairs = board.start().marbles().len().div_ceil(2) as u64;
            findings.work += pairs * analysis.map_or(max_states as u64, |analysis| analysis.states);
            findings.met_huge |= analysis.is_none() && !must_stop();
            let Some(analysis) = analysis else { return u64::MAX };
            gap = filter.gap(&Record::new(&entry, analysis, Record::DEFAULT_MOVE_LIMIT));
            moves = analysis.solution.len();
            findings.longest_seen = findings.longest_seen.max(moves);
        }
        let is_wanted =
            !options.longest || moves > findings.finds.last().map_or(0, |best| best.moves);
        if gap == 0 && is_wanted {
            findings.finds.push(Find {
                fingerprint: board.fingerprint(),
                item: Item { entry, analysis: None },
                moves,
            });
            if options.longest {
                self.progress.found_length(moves);
            }
        }
        // No length is enough for the longest board, and a missed constraint outweighs a few tilts.
        if options.longest {
            gap.saturating_mul(2).saturating_add(TILT * (ENDLESS - moves) as u64)
        } else {
            gap
        }
    }
}
