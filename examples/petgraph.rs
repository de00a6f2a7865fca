//! Hands a state graph to petgraph, to find the states that every win must pass through.
//!
//! `cargo run --example petgraph`

use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};
use tiltgraph::{Board, StateGraph, StateId};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board: Board = ".#R./B.../O#..".parse()?;
    let states = StateGraph::new(&board)?;

    let node = |id: StateId| NodeIndex::new(id.index());
    let mut graph = DiGraph::<(), ()>::new();
    for _ in states.states() {
        graph.add_node(());
    }
    graph.extend_with_edges(states.edges().map(|edge| (node(edge.from), node(edge.to))));
    let won = graph.add_node(());
    graph.extend_with_edges(states.escapes().iter().map(|&escape| (node(escape), won)));

    let dominators = simple_fast(&graph, node(StateId::START));
    let unavoidable: Vec<_> = dominators.strict_dominators(won).ok_or("unsolvable")?.collect();
    for id in unavoidable.iter().rev().filter_map(|node| states.id(node.index())) {
        println!("depth {}: {:?}", states.depth(id), states.state(id));
    }
    Ok(())
}
