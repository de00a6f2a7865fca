//! JSON in NetworkX's node-link form, written an element at a time.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::view::{Value, View};
use crate::collection::EXPORT_MARK;

#[derive(Serialize)]
struct NodeLink<'a> {
    directed: bool,
    multigraph: bool,
    graph: Object,
    #[serde(serialize_with = "nodes")]
    nodes: &'a View<'a>,
    #[serde(serialize_with = "edges")]
    edges: &'a View<'a>,
}

/// Members in the order given.
struct Object(Vec<(&'static str, Value)>);

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

pub fn write(out: &mut dyn Write, view: &View) -> io::Result<()> {
    let mark = [("comment", Value::Text(EXPORT_MARK.into()))];
    let graph = Object(mark.into_iter().chain(view.graph_attributes()).collect());
    let whole = NodeLink { directed: true, multigraph: false, graph, nodes: view, edges: view };
    serde_json::to_writer(&mut *out, &whole)?;
    writeln!(out)
}

fn nodes<S: Serializer>(view: &View, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(view.nodes().map(|node| {
        let id = [("id", Value::Number(node.id.index()))];
        Object(id.into_iter().chain(view.attributes(&node)).collect())
    }))
}

fn edges<S: Serializer>(view: &View, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(view.links().map(|link| {
        let (from, to) = (Value::Number(link.from.index()), Value::Number(link.to.index()));
        Object(vec![("source", from), ("target", to), ("tilt", Value::Text(link.tilts))])
    }))
}
