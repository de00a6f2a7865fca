//! How far across each node lies: as near to its neighbours as the order of its layer allows.

use super::{Neighbours, centre};

const SWEEPS: usize = 40;

/// The `x` of each node, from 0, with neighbours in a layer at least 1 apart.
pub fn spread(layers: &[Vec<usize>], neighbours: &[Neighbours]) -> Vec<f64> {
    let widest = layers.iter().map(Vec::len).max().unwrap_or(1) as f64;
    // A little more than it needs lets a narrow graph straighten out.
    let width = widest + (widest / 2.0).min(4.0);
    let mut xs = vec![0.0; neighbours.len()];
    for layer in layers {
        (0..).zip(layer).for_each(|(rank, &node)| {
            xs[node] = f64::from(rank) + (width - layer.len() as f64) / 2.0
        });
    }
    for sweep in 0..SWEEPS {
        for step in 0..layers.len() {
            let layer = &layers[if sweep % 2 == 0 { step } else { layers.len() - 1 - step }];
            let wish = |&node: &usize| {
                let Neighbours { above, below } = &neighbours[node];
                centre(above.iter().chain(below), &xs).unwrap_or((xs[node], 1.0))
            };
            let wishes: Vec<_> = layer.iter().map(wish).collect();
            let room = width - layer.len() as f64;
            for (rank, (&node, shift)) in layer.iter().zip(shifts(&wishes)).enumerate() {
                xs[node] = rank as f64 + shift.clamp(0.0, room);
            }
        }
    }
    let least = xs.iter().copied().fold(f64::MAX, f64::min);
    xs.iter().map(|x| x - least).collect()
}

/// How far each node moves from its rank, to come nearest to its wish without passing another.
/// Nodes that would collide move as one block: isotonic regression by pooling adjacent violators.
fn shifts(wishes: &[(f64, f64)]) -> impl Iterator<Item = f64> {
    struct Block {
        shift: f64,
        pull: f64,
        nodes: usize,
    }
    let mut blocks: Vec<Block> = Vec::new();
    for (rank, &(x, pull)) in wishes.iter().enumerate() {
        let mut block = Block { shift: x - rank as f64, pull, nodes: 1 };
        while let Some(last) = blocks.pop_if(|last| last.shift > block.shift) {
            let pull = last.pull + block.pull;
            let shift = (last.shift * last.pull + block.shift * block.pull) / pull;
            block = Block { shift, pull, nodes: last.nodes + block.nodes };
        }
        blocks.push(block);
    }
    blocks.into_iter().flat_map(|block| std::iter::repeat_n(block.shift, block.nodes))
}
