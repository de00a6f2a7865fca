//! The searches of a wrong solver: breadth first, or depth first with or without a visited set.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::flaw::{Flaw, Key, Marks, Misreading, OnLoss, OnWin, Per, Prunes, Slip, When};
use super::roll::{Marbles, Roll, Tilted};
use super::variant::Variant;
use super::visited::Visited;
use crate::judge::Judge;
use crate::puzzle::{PlainBoard, Tilt};

impl Variant {
    /// The way that it finds on a board with a border, if it reads that rightly.
    pub fn solve(&self, board: PlainBoard) -> Option<Vec<Tilt>> {
        match Search::new(self, board).run(self.limit()) {
            Ending::Won { tilts, .. } => Some(tilts),
            Ending::OutOfStates | Ending::OutOfTilts => None,
        }
    }

    /// The number that it prints for such a board.
    pub fn prints(&self, board: PlainBoard) -> i64 {
        let search = Search::new(self, board);
        let limit = self.limit();
        let Ending::Won { tilts, count } = search.run(limit) else {
            let is_out_of_states =
                |more| matches!(search.run(limit.saturating_add(more)), Ending::OutOfStates);
            let holds = |when| match when {
                When::Always => true,
                When::OutOfStates { more_tilts } => is_out_of_states(more_tilts),
                When::OutOfTilts { more_tilts } => !is_out_of_states(more_tilts),
            };
            let own = self.find(|flaw| match flaw {
                Flaw::Impossible { number, when } if holds(when) => Some(number),
                _ => None,
            });
            return own.unwrap_or(self.answers_for().number(None));
        };
        let extra = self.find(|flaw| match flaw {
            Flaw::Counts { extra, .. } => Some(extra),
            _ => None,
        });
        let number = match self.answers_for() {
            Judge::YesOrNo => Judge::YesOrNo.number(Some(&tilts)),
            _ => count as i64,
        };
        number + extra.unwrap_or(0)
    }
}

enum Ending {
    Won {
        tilts: Vec<Tilt>,
        /// How many tilts it takes those for.
        count: usize,
    },
    OutOfStates,
    /// It came to the limit, or gave up. The depth-first searches always end so.
    OutOfTilts,
}

/// One solver on one board.
struct Search<'a> {
    variant: &'a Variant,
    board: PlainBoard<'a>,
    start: Marbles,
    /// Its way to make each tilt, in the order of [`Tilt::ALL`].
    rolls: [Roll<'a>; 4],
}

/// A state that the breadth-first search has found.
#[derive(Clone, Copy)]
struct Found {
    /// `None` for a lost game at which the search will give up.
    marbles: Option<Marbles>,
    count: usize,
    /// The place of the state before it, and the tilt between them.
    arrival: Option<(usize, Tilt)>,
}

/// The states on a depth-first way, each with the number of tilts that have been tried from it.
type Way = Vec<(Marbles, usize)>;

impl<'a> Search<'a> {
    fn new(variant: &'a Variant, board: PlainBoard<'a>) -> Self {
        let slip = |flaw: Flaw| match flaw {
            Flaw::Roll(slip) => Some(slip),
            Flaw::Misreads(Misreading::Cut { of_cols }) => {
                Some(Slip::WrongBound { rows: !of_cols, cols: of_cols, margin: 0 })
            }
            _ => None,
        };
        let roll =
            |tilt| Roll { board, tilt, slips: variant.flaws_in(tilt).filter_map(slip).collect() };
        let start = Marbles { red: board.red(), blue: board.blue() };
        Self { variant, board, start, rolls: Tilt::ALL.map(roll) }
    }

    fn run(&self, limit: usize) -> Ending {
        let depth_first = self.variant.find(|flaw| match flaw {
            Flaw::DepthFirst { marks_deepest, on_win } => {
                Some(self.depth_first(limit, marks_deepest, on_win))
            }
            // With no limit it would never end.
            Flaw::FirstFound if limit < usize::MAX => Some(self.first_found(limit)),
            _ => None,
        });
        match depth_first {
            Some(Some(tilts)) => Ending::Won { count: tilts.len(), tilts },
            Some(None) => Ending::OutOfTilts,
            None => self.breadth_first(limit),
        }
    }

    /// Makes `tilt` after the `last` one, which the first lacks.
    fn tilt(&self, marbles: Marbles, tilt: Tilt, last: Option<Tilt>) -> Tilted {
        let tilted = self.rolls[tilt as usize].from(marbles);
        let is_still = matches!(tilted, Tilted::To(after) if after == marbles);
        let is_skipped = self.variant.prunes.skips(tilt, last, is_still)
            || last.is_none() && self.variant.flaws_in(tilt).any(|it| it == Flaw::SkipsAtStart);
        if is_skipped { Tilted::Skipped } else { tilted }
    }

    fn visited(&self) -> Visited {
        let remembers = self.variant.find(|flaw| match flaw {
            Flaw::Remembers { key, marks } => Some((key, marks)),
            _ => None,
        });
        let (key, marks) = remembers.unwrap_or((Key::Whole, Marks::Start));
        Visited::new(key, marks, self.start, self.board.size())
    }

    /// The first of its flaws that is `wanted`.
    fn flaw(&self, wanted: impl Fn(Flaw) -> bool) -> Option<Flaw> {
        self.variant.find(|flaw| wanted(flaw).then_some(flaw))
    }

    fn breadth_first(&self, limit: usize) -> Ending {
        let stack = self.flaw(|flaw| matches!(flaw, Flaw::Stack { .. }));
        let runs_on = self.flaw(|flaw| matches!(flaw, Flaw::CountRunsOn(_)));
        let piles_up = self.flaw(|flaw| flaw == Flaw::TiltsPileUp).is_some();
        // What it prunes depends on the last tilt, so a state may be worth a visit after each.
        let minds_last_tilt = self.variant.prunes != Prunes::Nothing
            && self.flaw(|flaw| matches!(flaw, Flaw::Remembers { .. })).is_none();
        let mut visited = self.visited();
        let mut visited_after = FxHashSet::default();
        let mut found = vec![Found { marbles: Some(self.start), count: 0, arrival: None }];
        let mut queue = VecDeque::from([0]);
        let mut ending = Ending::OutOfStates;
        while let Some(place) = if stack.is_some() { queue.pop_back() } else { queue.pop_front() } {
            let Some(mut marbles) = found[place].marbles else { return Ending::OutOfTilts };
            let is_count_of_states = runs_on == Some(Flaw::CountRunsOn(Per::State));
            let before = if is_count_of_states { place } else { found[place].count };
            let last = found[place].arrival.map(|(_, tilt)| tilt);
            for (tried, tilt) in self.variant.order.into_iter().enumerate() {
                if before >= limit && !self.goes_past(limit, &found, place) {
                    ending = Ending::OutOfTilts;
                    if stack == Some(Flaw::Stack { ends_at_limit: false }) {
                        break;
                    }
                    return ending;
                }
                let is_count_of_directions = runs_on == Some(Flaw::CountRunsOn(Per::Direction));
                let count = before + 1 + if is_count_of_directions { tried } else { 0 };
                let mut enqueue = |marbles| {
                    queue.push_back(found.len());
                    found.push(Found { marbles, count, arrival: Some((place, tilt)) });
                };
                match self.tilt(marbles, tilt, last) {
                    Tilted::Won(after) if visited.lets_win(after) => {
                        return Ending::Won { tilts: path(&found, (place, tilt)), count };
                    }
                    Tilted::To(after) => {
                        let is_new = match minds_last_tilt {
                            true => visited_after.insert((after.red, after.blue, tilt as u8)),
                            false => visited.insert(after),
                        };
                        if is_new {
                            enqueue(Some(after));
                        }
                        marbles = if piles_up { after } else { marbles };
                    }
                    Tilted::Lost { has_red_dropped } => match self.on_loss(tilt, has_red_dropped) {
                        Some(OnLoss::Ends) => return Ending::OutOfTilts,
                        Some(OnLoss::EndsWhenTaken) => enqueue(None),
                        Some(OnLoss::SkipsOtherTilts) => break,
                        // Blue is in the hole for the other tilts too.
                        None if piles_up => break,
                        None => {}
                    },
                    Tilted::Won(_) | Tilted::Skipped => {}
                }
            }
        }
        ending
    }

    /// Whether a limit that is checked late lets it tilt from the state at that `place`.
    fn goes_past(&self, limit: usize, found: &[Found], place: usize) -> bool {
        match self.flaw(|flaw| matches!(flaw, Flaw::LateLimit { .. })) {
            Some(Flaw::LateLimit { is_from_first: true }) => {
                found[place].count == limit && found[place - 1].count < limit
            }
            Some(_) => found.last().is_some_and(|last| last.count == limit),
            None => false,
        }
    }

    fn on_loss(&self, tilt: Tilt, has_red_dropped: bool) -> Option<OnLoss> {
        self.variant.flaws_in(tilt).find_map(|flaw| match flaw {
            Flaw::GivesUp { on_loss, needs_both } if has_red_dropped || !needs_both => {
                Some(on_loss)
            }
            _ => None,
        })
    }

    fn tilts_of(&self, way: &Way) -> Vec<Tilt> {
        way.iter().map(|&(_, tried)| self.variant.order[tried - 1]).collect()
    }

    /// Makes the next tilt that is left to try from the end of the `way`.
    fn step(&self, way: &mut Way) -> Option<(Tilt, Tilted)> {
        loop {
            let (marbles, tried) = way.pop()?;
            let Some(&tilt) = self.variant.order.get(tried) else { continue };
            let last = way.last().map(|&(_, tried)| self.variant.order[tried - 1]);
            let tilted = self.tilt(marbles, tilt, last);
            let on_loss = match tilted {
                Tilted::Lost { has_red_dropped } => self.on_loss(tilt, has_red_dropped),
                _ => None,
            };
            // In a recursion, to give up is to return, which ends just this state.
            if on_loss.is_none() {
                way.push((marbles, tried + 1));
                return Some((tilt, tilted));
            }
        }
    }

    fn depth_first(
        &self,
        mut limit: usize,
        marks_deepest: bool,
        on_win: OnWin,
    ) -> Option<Vec<Tilt>> {
        let mut visited = self.visited();
        let mut best = None::<Vec<Tilt>>;
        let mut way = vec![(self.start, 0)];
        while let Some((_, tilted)) = self.step(&mut way) {
            match tilted {
                Tilted::Won(_) => {
                    if best.as_ref().is_none_or(|best| way.len() < best.len()) {
                        best = Some(self.tilts_of(&way));
                    }
                    match on_win {
                        OnWin::GoesOn => {}
                        OnWin::StepsBack => way.truncate(way.len() - 1),
                        OnWin::LowersLimit => limit = limit.min(way.len() - 1),
                        OnWin::Stops => break,
                    }
                }
                Tilted::To(after) => {
                    let goes_deeper = way.len() < limit;
                    let is_new = (goes_deeper || marks_deepest) && visited.insert(after);
                    if is_new && goes_deeper {
                        way.push((after, 0));
                    }
                }
                _ => {}
            }
        }
        best
    }

    fn first_found(&self, limit: usize) -> Option<Vec<Tilt>> {
        // A state that comes again at the same depth has failed before. To pass it over changes no answer.
        let mut way = vec![(self.start, 0)];
        let mut tried_at = FxHashSet::default();
        while let Some((tilt, tilted)) = self.step(&mut way) {
            match tilted {
                Tilted::Won(_) => return Some(self.tilts_of(&way)),
                Tilted::To(after)
                    if way.len() < limit
                        && tried_at.insert((after.red, after.blue, tilt as u8, way.len())) =>
                {
                    way.push((after, 0));
                }
                _ => {}
            }
        }
        None
    }
}

fn path(found: &[Found], last: (usize, Tilt)) -> Vec<Tilt> {
    let back = std::iter::successors(Some(last), |&(place, _)| found[place].arrival);
    let mut tilts: Vec<_> = back.map(|(_, tilt)| tilt).collect();
    tilts.reverse();
    tilts
}
