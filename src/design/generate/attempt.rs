//! One attempt: a sample of random boards and, if none of them will do, annealing.

use rustc_hash::FxHashSet;

use super::GenerateOptions;
use super::draft::Draft;
use super::layouts::{self, LayoutSearch};
use super::watch::Watch;
use crate::analysis::{Analyst, Record};
use crate::collection::Entry;
use crate::design::constraints::TILT;
use crate::design::excluded::Excluded;
use crate::dice::Dice;
use crate::graph::{Explorer, Extras};
use crate::pack::Item;
use crate::puzzle::Fingerprint;

const SAMPLE_BOARDS: u64 = 1024;
/// Work is counted in states searched, which unlike time is the same on every machine.
const SAMPLE_WORK: u64 = 500_000;
const ANNEALING_WORK: u64 = 60_000_000;
/// What a board costs before its first state.
const BOARD_WORK: u64 = 30;
/// A board with more states is passed over.
pub const MAX_STATES: usize = 2_000_000;
/// Longer than any solution.
const ENDLESS: usize = 1 << 30;
/// Under `--each`, how many boards an attempt makes, each from a random layout of its own.
const HANDFUL: usize = 32;
/// On a long layout, searching every hole costs as much as dozens of steps with one. So with more
/// inner cells than this, or in a search for the longest, the hole is free only now and then.
const CHEAP_CELLS: usize = 36;
const FREE_HOLE_EVERY: u64 = 64;

/// One thread's searches, kept from attempt to attempt.
#[derive(Default)]
pub(super) struct Tools {
    explorer: Explorer,
    analyst: Analyst,
    layouts: LayoutSearch,
}

impl Tools {
    /// Gives the finds their analysis, as many as could be wanted. It drops those that are excluded,
    /// or too large to tell.
    pub fn measure(
        &mut self,
        harvest: &mut Harvest,
        options: &GenerateOptions,
        excluded: &Excluded,
        is_cancelled: &dyn Fn() -> bool,
    ) {
        let mut wanted = FxHashSet::default();
        harvest.finds.retain_mut(|Find { item, fingerprint, .. }| {
            if is_cancelled() || !options.longest && wanted.len() as u64 == options.count {
                return false;
            }
            let graph = self
                .explorer
                .explore(&item.entry.board, Extras::COLUMNS, &|states| states <= MAX_STATES);
            if graph.is_ok_and(|graph| excluded.holds(graph)) {
                return false;
            }
            item.analysis = graph.ok().map(|graph| Box::new(self.analyst.analyze(graph).clone()));
            if item.analysis.is_none() {
                (harvest.met_huge, harvest.work) = (true, harvest.work + MAX_STATES as u64);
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

#[derive(Default)]
pub(super) struct Harvest {
    pub finds: Vec<Find>,
    pub layouts: u64,
    pub work: u64,
    pub longest_seen: usize,
    pub met_huge: bool,
}

pub(super) struct Attempt<'a> {
    options: &'a GenerateOptions,
    allowance: u64,
    dice: Dice,
    tools: &'a mut Tools,
    must_stop: &'a dyn Fn() -> bool,
    watch: &'a Watch<'a>,
    harvest: Harvest,
    /// The finds from the attempt's earlier drafts.
    earlier_finds: usize,
}

impl<'a> Attempt<'a> {
    pub fn new(
        options: &'a GenerateOptions,
        number: u64,
        allowance: u64,
        tools: &'a mut Tools,
        must_stop: &'a dyn Fn() -> bool,
        watch: &'a Watch<'a>,
    ) -> Self {
        let dice = Dice::new(options.seed, number);
        Self {
            options,
            allowance,
            dice,
            tools,
            must_stop,
            watch,
            harvest: Harvest::default(),
            earlier_finds: 0,
        }
    }

    pub fn run(mut self) -> Harvest {
        if self.options.each && self.can_search_layouts() {
            while self.harvest.finds.len() < HANDFUL
                && self.harvest.layouts < SAMPLE_BOARDS
                && self.may_go_on()
            {
                self.earlier_finds = self.harvest.finds.len();
                self.improve_a_draft();
            }
            return self.harvest;
        }
        while !self.options.longest
            && self.harvest.layouts < SAMPLE_BOARDS
            && self.harvest.work < SAMPLE_WORK
            && self.may_go_on()
        {
            self.harvest.layouts += 1;
            let draft = Draft::random(self.options, &mut self.dice);
            self.judge_board(&draft);
        }
        if !self.is_satisfied() {
            self.improve_a_draft();
        }
        self.harvest
    }

    fn can_search_layouts(&self) -> bool {
        (self.options.reds, self.options.blues) == (1, 1)
            && self.options.size.area() <= layouts::MAX_AREA
    }

    fn improve_a_draft(&mut self) {
        let GenerateOptions { longest, constraints, .. } = self.options;
        let mut draft = Draft::random(self.options, &mut self.dice);
        if self.can_search_layouts() {
            let most = constraints.lengths().map_or(ENDLESS, |range| ENDLESS.min(*range.end()));
            if *longest {
                self.anneal(&mut draft, |attempt, draft| attempt.judge_layout(draft, most));
            } else if let Some(range) = constraints.lengths() {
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
        let further = least + self.dice.below(1 + (most - least).min(5 + least / 4));
        if self.is_satisfied() && further > least {
            self.allowance = self.allowance.min(4 * self.harvest.layouts);
            self.anneal(draft, |attempt, draft| attempt.judge_layout(draft, further));
            // The two boards are close kin, so only the later one is kept.
            self.harvest.finds.drain(self.earlier_finds..self.harvest.finds.len() - 1);
        }
    }

    fn is_satisfied(&self) -> bool {
        !self.options.longest && self.harvest.finds.len() > self.earlier_finds
    }

    fn may_go_on(&self) -> bool {
        let is_spent = self.harvest.work >= ANNEALING_WORK
            && (self.options.gives_up() || !self.options.longest);
        self.harvest.layouts < self.allowance && !is_spent && !(self.must_stop)()
    }

    /// Changes `draft` step by step until `judge` finds no gap. A step for the worse is taken
    /// now and then, or the search would stay on the first hill it climbs.
    fn anneal(&mut self, draft: &mut Draft, judge: impl Fn(&mut Self, &mut Draft) -> u64) {
        let mut gap = u64::MAX;
        while gap > 0 && self.may_go_on() {
            self.harvest.layouts += 1;
            let mut changed = draft.clone();
            changed.change(&mut self.dice, self.options.walls.is_none());
            let after = judge(self, &mut changed);
            // Changes to a long solution cost more tilts, so the tolerance grows with it.
            let half_life = (TILT / 2).max(self.harvest.longest_seen as u64 * TILT / 64);
            if after <= gap.saturating_add(self.dice.tolerance(half_life)) {
                (gap, *draft) = (after, changed);
            }
        }
    }

    /// How far the layout's longest start falls short of `wanted`. A start that may do is tried.
    fn judge_layout(&mut self, draft: &mut Draft, wanted: usize) -> u64 {
        let is_cheap = self.options.each || draft.size.inner().area() <= CHEAP_CELLS;
        let is_free =
            is_cheap && !self.options.longest || self.harvest.layouts % FREE_HOLE_EVERY == 1;
        let (longest, work) = self.tools.layouts.longest(draft, is_free);
        self.harvest.work += BOARD_WORK + work as u64;
        self.harvest.longest_seen = self.harvest.longest_seen.max(longest);

        let length = longest.min(wanted);
        let is_record = self.options.longest
            && self.harvest.finds.last().is_none_or(|best| length > best.moves);
        let may_do = is_record || length == wanted;
        if length > 0
            && (may_do || is_free && self.options.longest)
            && let Some(placed) = self.tools.layouts.place(draft, length, &mut self.dice)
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
        let Self { options, tools: Tools { explorer, analyst, .. }, harvest, must_stop, .. } = self;
        let entry = Entry::new(0, draft.board());
        let board = &entry.board;
        harvest.work += BOARD_WORK + board.size().area() as u64 / 10;
        let (mut gap, mut moves) = (0, 0);
        if options.longest || !options.constraints.is_empty() {
            let may_hold =
                |states: usize| states <= MAX_STATES && (states < 10_000 || !must_stop());
            let moves_without_blue = options.constraints.on("moves_without_blue").next().is_some();
            let graph =
                explorer.explore(board, Extras { moves_without_blue, ..Extras::NONE }, &may_hold);
            let analysis = graph.ok().map(|graph| analyst.analyze(graph));
            harvest.work += analysis.map_or(MAX_STATES as u64, |analysis| analysis.states)
                * board.start().marbles().len().div_ceil(2) as u64;
            harvest.met_huge |= analysis.is_none() && !must_stop();
            let Some(analysis) = analysis else { return u64::MAX };
            (gap, moves) = (
                options.constraints.gap(&Record::new(&entry, analysis, Record::DEFAULT_MOVE_LIMIT)),
                analysis.solution.len(),
            );
            harvest.longest_seen = harvest.longest_seen.max(moves);
        }
        let is_wanted =
            !options.longest || moves > harvest.finds.last().map_or(0, |best| best.moves);
        if gap == 0 && is_wanted {
            harvest.finds.push(Find {
                fingerprint: board.fingerprint(),
                item: Item { entry, analysis: None },
                moves,
            });
            if options.longest {
                self.watch.found_length(moves);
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
