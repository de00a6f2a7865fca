//! One exact wrong solver, and its search.

use rustc_hash::FxHashSet;

use super::flaw::{Flaw, Key, Misreading, OnWin, Slip};
use super::roll::{Marbles, Roll, Tilted};
use crate::judge::Judge;
use crate::puzzle::{PlainBoard, Size, Tilt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant {
    pub flaw: Flaw,
    /// The one direction that has the flaw, if not all do.
    pub only: Option<Tilt>,
    /// The order in which it tries the tilts.
    pub order: [Tilt; 4],
}

/// What a solver makes of a board.
pub enum Reply {
    Wins(Vec<Tilt>),
    FindsNoWay,
    /// A crash, or garbage.
    Anything,
}

impl Reply {
    /// Garbage seldom wins, so it counts as finding no way.
    pub fn solution(&self) -> Option<&[Tilt]> {
        if let Self::Wins(tilts) = self { Some(tilts) } else { None }
    }
}

/// A state in the queue, with the place there of the one before it and the tilt between them.
struct Queued {
    marbles: Marbles,
    depth: usize,
    arrival: Option<(usize, Tilt)>,
}

impl Variant {
    /// `board` has a border.
    pub fn reply(&self, board: PlainBoard, judge: Judge) -> Reply {
        let start = Marbles { red: board.red(), blue: board.blue() };
        let limit = if let Flaw::Limit(limit) = self.flaw { limit } else { judge.move_limit() };
        let found = match self.flaw {
            Flaw::Misreads(misreading) if misreading.strikes(board) => return Reply::Anything,
            Flaw::DepthFirst { marks_deepest, on_win } => {
                self.depth_first(board, start, limit, marks_deepest, on_win)
            }
            _ => self.breadth_first(board, start, limit),
        };
        found.map_or(Reply::FindsNoWay, Reply::Wins)
    }

    fn flaw_in(&self, tilt: Tilt) -> Option<Flaw> {
        self.only.is_none_or(|only| only == tilt).then_some(self.flaw)
    }

    fn tilt(&self, board: PlainBoard, marbles: Marbles, tilt: Tilt) -> Tilted {
        let slip = match self.flaw_in(tilt) {
            Some(Flaw::Roll(slip)) => Some(slip),
            Some(Flaw::Misreads(Misreading::Cut { of_cols })) => {
                Some(Slip::WrongBound { rows: !of_cols, cols: of_cols, margin: 0 })
            }
            _ => None,
        };
        Roll { board, tilt, slip }.from(marbles)
    }

    fn breadth_first(&self, board: PlainBoard, start: Marbles, limit: usize) -> Option<Vec<Tilt>> {
        let (key, marks_start) = match self.flaw {
            Flaw::Remembers { key, marks_start } => (key, marks_start),
            _ => (Key::Whole, true),
        };
        let mut visited = Visited::new(key, board.size());
        if marks_start {
            visited.insert(start);
        }
        let mut queue = vec![Queued { marbles: start, depth: 0, arrival: None }];
        for place in 0.. {
            let Queued { marbles, depth, .. } = *queue.get(place)?;
            let is_first_of_layer = place == 0 || queue[place - 1].depth < depth;
            for tilt in self.order {
                let is_allowed = match self.flaw {
                    _ if depth < limit => true,
                    Flaw::LateLimit { is_from_first: true } => depth == limit && is_first_of_layer,
                    Flaw::LateLimit { is_from_first: false } => queue.last()?.depth == limit,
                    _ => false,
                };
                if !is_allowed {
                    return None;
                }
                match (self.tilt(board, marbles, tilt), self.flaw_in(tilt)) {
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
        board: PlainBoard,
        start: Marbles,
        mut limit: usize,
        marks_deepest: bool,
        on_win: OnWin,
    ) -> Option<Vec<Tilt>> {
        let (mut visited, mut best) = (Visited::new(Key::Whole, board.size()), None::<Vec<Tilt>>);
        visited.insert(start);
        // Each state on the way, with the number of tilts that have been tried from it.
        let mut stack = vec![(start, 0)];
        while let Some((marbles, tried)) = stack.pop() {
            let Some(&tilt) = self.order.get(tried) else { continue };
            stack.push((marbles, tried + 1));
            match self.tilt(board, marbles, tilt) {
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
    keys: FxHashSet<[usize; 4]>,
}

impl Visited {
    fn new(key: Key, size: Size) -> Self {
        Self { key, size, keys: FxHashSet::default() }
    }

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
