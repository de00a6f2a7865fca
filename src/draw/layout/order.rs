//! The order within each layer: each node goes to the centre of its neighbours, down and up in turn.

use super::{Neighbours, centre};

const SWEEPS: usize = 16;

/// Leaves the layers in the order with the fewest crossings that came up.
pub fn untangle(layers: &mut Vec<Vec<usize>>, neighbours: &[Neighbours]) {
    let mut places = vec![0.0; neighbours.len()];
    layers.iter().for_each(|layer| number(layer, &mut places));
    let mut best = (crossings(layers, neighbours), layers.clone());
    for sweep in 0..SWEEPS {
        let goes_down = sweep % 2 == 1;
        for step in 0..layers.len() {
            let depth = if goes_down { step } else { layers.len() - 1 - step };
            let key = |node: usize| {
                let side =
                    if goes_down { &neighbours[node].above } else { &neighbours[node].below };
                centre(side, &places).map_or(places[node], |(place, _)| place)
            };
            let mut keyed: Vec<_> = layers[depth].iter().map(|&node| (key(node), node)).collect();
            keyed.sort_by(|one, other| one.0.total_cmp(&other.0));
            layers[depth] = keyed.into_iter().map(|(_, node)| node).collect();
            number(&layers[depth], &mut places);
        }
        let count = crossings(layers, neighbours);
        if count < best.0 {
            best = (count, layers.clone());
        }
    }
    *layers = best.1;
}

/// From 0 to 1 in every layer, so that a wide one and a narrow one can be compared.
fn number(layer: &[usize], places: &mut [f64]) {
    for (rank, &node) in layer.iter().enumerate() {
        places[node] = (rank as f64 + 0.5) / layer.len() as f64;
    }
}

/// The pairs of links between neighbouring layers that cross.
fn crossings(layers: &[Vec<usize>], neighbours: &[Neighbours]) -> usize {
    let mut ranks = vec![(0, 0); neighbours.len()];
    let mut count = 0;
    for (depth, layer) in layers.iter().enumerate() {
        layer.iter().enumerate().for_each(|(rank, &node)| ranks[node] = (depth, rank));
    }
    for (depth, layer) in layers.iter().enumerate() {
        let mut ends = Ends(vec![0; layers.get(depth + 1).map_or(0, Vec::len)]);
        for &node in layer {
            let lower = neighbours[node].below.iter().map(|&(lower, _)| ranks[lower]);
            let own = lower.filter(|&(layer, _)| layer == depth + 1).map(|(_, rank)| rank);
            count += own.clone().map(|rank| ends.past(rank)).sum::<usize>();
            own.for_each(|rank| ends.add(rank));
        }
    }
    count
}

/// How many links so far end at each rank, as a Fenwick tree that counts from the far side.
struct Ends(Vec<usize>);

impl Ends {
    fn add(&mut self, rank: usize) {
        let mut place = self.0.len() - rank;
        while place <= self.0.len() {
            self.0[place - 1] += 1;
            place += place & place.wrapping_neg();
        }
    }

    fn past(&self, rank: usize) -> usize {
        let places = std::iter::successors(Some(self.0.len() - rank - 1), |&place| {
            Some(place & place.wrapping_sub(1))
        });
        places.take_while(|&place| place > 0).map(|place| self.0[place - 1]).sum()
    }
}

#[test]
fn a_tangled_tree_comes_out_with_no_crossing() {
    let mut neighbours = vec![Neighbours::default(); 8];
    for (upper, lower) in [(0, 1), (0, 2), (0, 3), (1, 7), (2, 5), (3, 4), (1, 6)] {
        neighbours[upper].below.push((lower, 1.0));
        neighbours[lower].above.push((upper, 1.0));
    }
    let mut layers = vec![vec![0], vec![1, 2, 3], vec![4, 5, 6, 7]];
    assert_eq!(crossings(&layers, &neighbours), 5);
    untangle(&mut layers, &neighbours);
    assert_eq!(crossings(&layers, &neighbours), 0);
}
