//! One exact wrong solver, with one flaw or a few, and its search.

use rustc_hash::FxHashSet;

use super::flaw::{Flaw, Key, Misreading, OnWin, Scope, Slip};
use super::roll::{Marbles, Roll, Tilted};
use crate::judge::Judge;
use crate::puzzle::{PlainBoard, Size, Tilt};

#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// Of two that do the same job, such as two limits, the first counts.
    pub flaws: Vec<(Flaw, Scope)>,
    /// The order in which it tries the tilts.
    pub order: [Tilt; 4],
    pub judge: Judge,
}

/// A state in the queue, with the place there of the one before it and the tilt between them.
struct Queued {
    marbles: Marbles,
    depth: usize,
    arrival: Option<(usize, Tilt)>,
}

impl Variant {
    fn find<T>(&self, wanted: impl Fn(Flaw) -> Option<T>) -> Option<T> {
        self.flaws.iter().find_map(|&(flaw, _)| wanted(flaw))
    }

    /// Whether it crashes on `board`, or works on garbage.
    pub fn misreads(&self, board: PlainBoard) -> bool {
        self.flaws.iter().any(|(flaw, _)| matches!(flaw, Flaw::Misreads(how) if how.strikes(board)))
    }

    /// Whether its tilts may not work under the true rules, or not be as many as it says.
    pub fn bends_rules(&self) -> bool {
        self.flaws.iter().any(|(flaw, _)| matches!(flaw, Flaw::Roll(_) | Flaw::Counts { .. }))
    }

    /// The problem that it answers.
    pub fn answers_for(&self) -> Judge {
        self.find(|flaw| if let Flaw::AnswersFor(other) = flaw { Some(other) } else { None })
            .unwrap_or(self.judge)
    }

    /// The number that it prints for the `way` that it has found.
    pub fn number(&self, way: Option<&[Tilt]>) -> i64 {
        let right = self.answers_for().number(way);
        let printed = self.find(|flaw| match flaw {
            Flaw::Counts { extra, .. } if way.is_some() => Some(right + extra),
            Flaw::Impossible(number) if way.is_none() => Some(number),
            _ => None,
        });
        printed.unwrap_or(right)
    }

    /// The way that it finds on a board with a border, if it reads that rightly.
    pub fn solve(&self, board: PlainBoard) -> Option<Vec<Tilt>> {
        let (start, rolls) = (Marbles { red: board.red(), blue: board.blue() }, self.rolls(board));
        let usual = self.judge.move_limit();
        let limit = self.find(|flaw| match flaw {
            Flaw::Limit(limit) => Some(limit),
            Flaw::Counts { extra, shifts_limit: true } => {
                Some(usual.saturating_add_signed(-extra as isize))
            }
            _ => None,
        });
        let limit = limit.unwrap_or(usual);
        let search = self.find(|flaw| match flaw {
            Flaw::DepthFirst { marks_deepest, on_win } => {
                Some(self.depth_first(&rolls, start, limit, marks_deepest, on_win))
            }
            // With no limit it would never end.
            Flaw::FirstFound { counts_still_tilts } if limit < usize::MAX => {
                Some(self.first_found(&rolls, start, limit, counts_still_tilts))
            }
            _ => None,
        });
        search.unwrap_or_else(|| self.breadth_first(&rolls, start, limit))
    }

    /// Its way to make each tilt, in the order of [`Tilt::ALL`].
    fn rolls<'a>(&self, board: PlainBoard<'a>) -> [Roll<'a>; 4] {
        let slip = |flaw: Flaw| match flaw {
            Flaw::Roll(slip) => Some(slip),
            Flaw::Misreads(Misreading::Cut { of_cols }) => {
                Some(Slip::WrongBound { rows: !of_cols, cols: of_cols, margin: 0 })
            }
            _ => None,
        };
        Tilt::ALL.map(|tilt| Roll {
            board,
            tilt,
            slips: self.flaws_in(tilt).filter_map(slip).collect(),
        })
    }

    fn flaws_in(&self, tilt: Tilt) -> impl Iterator<Item = Flaw> {
        self.flaws.iter().filter(move |(_, scope)| scope.has(tilt)).map(|&(flaw, _)| flaw)
    }

    fn visited(&self, start: Marbles, size: Size) -> Visited {
        let remembers = self.find(|flaw| match flaw {
            Flaw::Remembers { key, marks_start } => Some((key, marks_start)),
            _ => None,
        });
        let (key, marks_start) = remembers.unwrap_or((Key::Whole, true));
        let mut visited = Visited {
            key,
            size,
            keys: FxHashSet::with_capacity_and_hasher(64, Default::default()),
        };
        if marks_start {
            visited.insert(start);
        }
        visited
    }

    fn breadth_first(&self, rolls: &[Roll; 4], start: Marbles, limit: usize) -> Option<Vec<Tilt>> {
        let mut visited = self.visited(start, rolls[0].board.size());
        let late_limit = self.find(|flaw| matches!(flaw, Flaw::LateLimit { .. }).then_some(flaw));
        let mut queue = vec![Queued { marbles: start, depth: 0, arrival: None }];
        for place in 0.. {
            let Queued { marbles, depth, .. } = *queue.get(place)?;
            let is_first_of_layer = place == 0 || queue[place - 1].depth < depth;
            for tilt in self.order {
                let is_allowed = match late_limit {
                    _ if depth < limit => true,
                    Some(Flaw::LateLimit { is_from_first: true }) => {
                        depth == limit && is_first_of_layer
                    }
                    Some(Flaw::LateLimit { is_from_first: false }) => queue.last()?.depth == limit,
                    _ => false,
                };
                if !is_allowed {
                    return None;
                }
                let gives_up =
                    self.flaws_in(tilt).find(|flaw| matches!(flaw, Flaw::GivesUp { .. }));
                match (rolls[tilt as usize].from(marbles), gives_up) {
                    (Tilted::Won, _) => return Some(path(&queue, (place, tilt))),
                    (Tilted::To(marbles), _) if visited.insert(marbles) => {
                        queue.push(Queued {
                            marbles,
                            depth: depth + 1,
                            arrival: Some((place, tilt)),
                        });
                    }
                    (
                        Tilted::Lost { has_red_dropped },
                        Some(Flaw::GivesUp { is_final, needs_both }),
                    ) if has_red_dropped || !needs_both => {
                        if is_final {
                            return None;
                        }
                        break;
                    }
                    _ => {}
                }
            }
        }
        None
    }

    fn depth_first(
        &self,
        rolls: &[Roll; 4],
        start: Marbles,
        mut limit: usize,
        marks_deepest: bool,
        on_win: OnWin,
    ) -> Option<Vec<Tilt>> {
        let (mut visited, mut best) =
            (self.visited(start, rolls[0].board.size()), None::<Vec<Tilt>>);
        // Each state on the way, with the number of tilts that have been tried from it.
        let mut stack = vec![(start, 0)];
        while let Some((marbles, tried)) = stack.pop() {
            let Some(&tilt) = self.order.get(tried) else { continue };
            stack.push((marbles, tried + 1));
            match rolls[tilt as usize].from(marbles) {
                Tilted::Won => {
                    if best.as_ref().is_none_or(|best| stack.len() < best.len()) {
                        best =
                            Some(stack.iter().map(|&(_, tried)| self.order[tried - 1]).collect());
                    }
                    match on_win {
                        OnWin::GoesOn => {}
                        OnWin::StepsBack => stack.truncate(stack.len() - 1),
                        OnWin::LowersLimit => limit = limit.min(stack.len() - 1),
                        OnWin::Stops => break,
                    }
                }
                Tilted::To(after) => {
                    let goes_deeper = stack.len() < limit;
                    let is_new = (goes_deeper || marks_deepest) && visited.insert(after);
                    if is_new && goes_deeper {
                        stack.push((after, 0));
                    }
                }
                _ => {}
            }
        }
        best
    }

    fn first_found(
        &self,
        rolls: &[Roll; 4],
        start: Marbles,
        limit: usize,
        counts_still_tilts: bool,
    ) -> Option<Vec<Tilt>> {
        // A state that comes again at the same depth has failed before. To pass it over changes no answer.
        let (mut stack, mut tried_at) = (vec![(start, 0)], FxHashSet::default());
        while let Some((marbles, tried)) = stack.pop() {
            let Some(&tilt) = self.order.get(tried) else { continue };
            stack.push((marbles, tried + 1));
            match rolls[tilt as usize].from(marbles) {
                Tilted::Won => {
                    return Some(stack.iter().map(|&(_, tried)| self.order[tried - 1]).collect());
                }
                Tilted::To(after)
                    if (counts_still_tilts || after != marbles)
                        && stack.len() < limit
                        && tried_at.insert((after.red, after.blue, stack.len())) =>
                {
                    stack.push((after, 0));
                }
                _ => {}
            }
        }
        None
    }
}

fn path(queue: &[Queued], last: (usize, Tilt)) -> Vec<Tilt> {
    let back = std::iter::successors(Some(last), |&(place, _)| queue[place].arrival);
    let mut tilts: Vec<_> = back.map(|(_, tilt)| tilt).collect();
    tilts.reverse();
    tilts
}

struct Visited {
    key: Key,
    size: Size,
    keys: FxHashSet<usize>,
}

impl Visited {
    /// Marks the state if the solver takes it for a new one, and tells whether it does.
    fn insert(&mut self, Marbles { red, blue }: Marbles) -> bool {
        let keys = self.key.of(red, blue, self.size);
        let [one, other] = keys.map(|key| self.keys.contains(&key));
        let is_old =
            if self.key == (Key::Apart { is_either: true }) { one || other } else { one && other };
        if !is_old {
            self.keys.extend(keys);
        }
        !is_old
    }
}
