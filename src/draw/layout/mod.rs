//! Where the nodes of a view go: a layer for each depth, few crossings, and the solution near straight.
//!
//! It uses nothing but sums, products and quotients, so every machine gets the same picture.

mod order;
mod spread;

use super::view::{Link, Node, View};

/// How hard a link pulls its two ends into line: the solution most, so that it runs straight, and
/// a link back to an earlier layer least.
const SOLUTION_PULL: f64 = 40.0;
const FORWARD_PULL: f64 = 1.0;
const BACKWARD_PULL: f64 = 0.2;

pub struct Layout {
    pub nodes: Vec<PlacedNode>,
    pub links: Vec<PlacedLink>,
    /// Every `x` is from 0 to this. Neighbours in a layer are at least 1 apart.
    pub width: f64,
    /// The depth of each layer. One that has no node has no layer.
    pub depths: Vec<usize>,
}

pub struct PlacedNode {
    pub node: Node,
    pub layer: usize,
    pub x: f64,
}

/// `from` and `to` are places in the list of nodes.
pub struct PlacedLink {
    pub link: Link,
    pub from: usize,
    pub to: usize,
}

/// A node's links to the layers above and below, each with how hard it pulls.
#[derive(Clone, Default)]
struct Neighbours {
    above: Vec<(usize, f64)>,
    below: Vec<(usize, f64)>,
}

impl Layout {
    pub fn of(view: &View) -> Self {
        let mut depths = Vec::new();
        let placed = |node: Node| {
            let depth = view.graph.depth(node.id);
            depths.extend(Some(depth).filter(|depth| depths.last() != Some(depth)));
            PlacedNode { layer: depths.len() - 1, x: 0.0, node }
        };
        let mut nodes: Vec<_> = view.nodes().map(placed).collect();
        let place = |id| nodes.partition_point(|placed| placed.node.id < id);
        let links: Vec<_> = view
            .links()
            .map(|link| PlacedLink { from: place(link.from), to: place(link.to), link })
            .collect();

        let mut layers = vec![Vec::new(); depths.len()];
        nodes.iter().enumerate().for_each(|(place, node)| layers[node.layer].push(place));
        let mut neighbours = vec![Neighbours::default(); nodes.len()];
        for &PlacedLink { from, to, ref link } in &links {
            let (upper, lower, pull) = match nodes[to].layer.cmp(&nodes[from].layer) {
                std::cmp::Ordering::Greater => (
                    from,
                    to,
                    if link.solution_tilt.is_some() { SOLUTION_PULL } else { FORWARD_PULL },
                ),
                std::cmp::Ordering::Less => (to, from, BACKWARD_PULL),
                std::cmp::Ordering::Equal => continue,
            };
            neighbours[upper].below.push((lower, pull));
            neighbours[lower].above.push((upper, pull));
        }
        order::untangle(&mut layers, &neighbours);
        let xs = spread::spread(&layers, &neighbours);
        nodes.iter_mut().zip(&xs).for_each(|(node, &x)| node.x = x);
        Self { nodes, links, depths, width: xs.into_iter().fold(0.0, f64::max) }
    }
}

/// The mean of the neighbours' places by their pull, and that pull in all; `None` if there is none.
fn centre<'a>(
    neighbours: impl IntoIterator<Item = &'a (usize, f64)>,
    places: &[f64],
) -> Option<(f64, f64)> {
    let add =
        |(sum, total), &(node, pull): &(usize, f64)| (sum + pull * places[node], total + pull);
    let (sum, total) = neighbours.into_iter().fold((0.0, 0.0), add);
    (total > 0.0).then(|| (sum / total, total))
}
