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
pub fn crossings(layers: &[Vec<usize>], neighbours: &[Neighbours]) -> usize {
    let (mut ranks, mut count) = (vec![(0, 0); neighbours.len()], 0);
    for (depth, layer) in layers.iter().enumerate() {
        layer.iter().enumerate().for_each(|(rank, &node)| ranks[node] = (depth, rank));
    }
    for (depth, layer) in layers.iter().enumerate() {
        // The lower ends of the links so far, in order.
        let mut ends: Vec<usize> = Vec::new();
        for &node in layer {
            let own = || {
                neighbours[node]
                    .below
                    .iter()
                    .map(|&(lower, _)| ranks[lower])
                    .filter(|end| end.0 == depth + 1)
            };
            count += own()
                .map(|(_, end)| ends.len() - ends.partition_point(|&other| other <= end))
                .sum::<usize>();
            own()
                .for_each(|(_, end)| ends.insert(ends.partition_point(|&other| other <= end), end));
        }
    }
    count
}
