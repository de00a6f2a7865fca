//! The reference: the rules taken literally, one cell at a time, sharing nothing with the product.

use std::collections::{BTreeMap, BTreeSet};

pub type Place = (i32, i32);
/// Reds and blues.
pub type Marbles = (BTreeSet<Place>, BTreeSet<Place>);

pub struct Naive {
    floor: BTreeSet<Place>,
    pub hole: Place,
    /// In order of discovery, each with its path.
    pub states: Vec<(Marbles, String)>,
    pub edges: Vec<(usize, char, usize)>,
    /// The state that each losing tilt is made from.
    pub losing: Vec<usize>,
    pub distances: Vec<Option<usize>>,
}

impl Naive {
    pub fn new(rows: &[String]) -> Self {
        let find = |symbols: &str| -> BTreeSet<Place> {
            let cells = (0..)
                .zip(rows)
                .flat_map(|(r, row)| (0..).zip(row.chars()).map(move |(c, cell)| ((r, c), cell)));
            cells.filter(|&(_, cell)| symbols.contains(cell)).map(|(place, _)| place).collect()
        };
        let mut naive = Self {
            floor: find(".ORB"),
            hole: *find("O").first().unwrap(),
            states: vec![((find("R"), find("B")), String::new())],
            edges: Vec::new(),
            losing: Vec::new(),
            distances: Vec::new(),
        };
        naive.explore();
        naive.distances =
            naive.states.iter().map(|((reds, _), _)| reds.is_empty().then_some(0)).collect();
        for distance in 0.. {
            let leads_there = |&&(from, _, to): &&(usize, char, usize)| {
                naive.distances[to] == Some(distance) && naive.distances[from].is_none()
            };
            let found: Vec<usize> =
                naive.edges.iter().filter(leads_there).map(|edge| edge.0).collect();
            if found.is_empty() {
                break;
            }
            found.into_iter().for_each(|state| naive.distances[state] = Some(distance + 1));
        }
        naive
    }

    fn explore(&mut self) {
        let mut numbers = BTreeMap::from([(self.states[0].0.clone(), 0)]);
        let mut from = 0;
        while let Some((state, path)) = self.states.get(from).cloned() {
            for tilt in "DLRU".chars().filter(|_| !state.0.is_empty()) {
                match self.tilt(&state, tilt) {
                    None => self.losing.push(from),
                    Some(after) if after == state => {}
                    Some(after) => {
                        let to = *numbers.entry(after.clone()).or_insert(self.states.len());
                        if to == self.states.len() {
                            self.states.push((after, format!("{path}{tilt}")));
                        }
                        self.edges.push((from, tilt, to));
                    }
                }
            }
            from += 1;
        }
    }

    /// `None` if a blue marble drops.
    pub fn tilt(&self, state: &Marbles, tilt: char) -> Option<Marbles> {
        let (down, right) = [(1, 0), (0, -1), (0, 1), (-1, 0)]["DLRU".find(tilt).unwrap()];
        let ahead = |&(row, col): &Place| (row + down, col + right);
        let (mut reds, mut blues) = state.clone();
        loop {
            let is_free = |place: Place| {
                self.floor.contains(&place) && !reds.contains(&place) && !blues.contains(&place)
            };
            let Some(&marble) = reds.iter().chain(&blues).find(|marble| is_free(ahead(marble)))
            else {
                return Some((reds, blues));
            };
            let is_blue = blues.remove(&marble);
            reds.remove(&marble);
            match (is_blue, ahead(&marble) == self.hole) {
                (true, true) => return None,
                (true, false) => blues.insert(ahead(&marble)),
                (false, true) => continue,
                (false, false) => reds.insert(ahead(&marble)),
            };
        }
    }

    /// Every optimal solution from `state`, as the states that it passes, `state` first.
    pub fn solutions(&self, state: usize) -> Vec<Vec<usize>> {
        let Some(left) = self.distances[state] else { return Vec::new() };
        if left == 0 {
            return vec![vec![state]];
        }
        let closer = self
            .edges
            .iter()
            .filter(|edge| edge.0 == state && self.distances[edge.2] == Some(left - 1));
        closer
            .flat_map(|edge| self.solutions(edge.2))
            .map(|rest| [vec![state], rest].concat())
            .collect()
    }
}
