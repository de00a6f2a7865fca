//! JSON in NetworkX's node-link form, written an element at a time.

use std::io::{self, Write};

use super::view::{Value, View};
use crate::collection::EXPORT_MARK;

pub fn write(out: &mut dyn Write, view: &View) -> io::Result<()> {
    let mark = [("comment", Value::Text(EXPORT_MARK.into()))];
    let graph = object(mark.into_iter().chain(view.graph_attributes()));
    write!(out, "{{\"directed\": true, \"multigraph\": false, \"graph\": {graph}")?;
    let nodes = view.nodes().map(|node| {
        object([("id", Value::Number(node.id.index()))].into_iter().chain(view.attributes(&node)))
    });
    write_list(out, "nodes", nodes)?;
    let edges = view.links().map(|link| {
        let (from, to) = (Value::Number(link.from.index()), Value::Number(link.to.index()));
        object([("source", from), ("target", to), ("tilt", Value::Text(link.tilts))])
    });
    write_list(out, "edges", edges)?;
    writeln!(out, "}}")
}

fn write_list(
    out: &mut dyn Write,
    key: &str,
    items: impl Iterator<Item = String>,
) -> io::Result<()> {
    write!(out, ",\n\"{key}\": [")?;
    for (place, item) in items.enumerate() {
        write!(out, "{}\n  {item}", if place == 0 { "" } else { "," })?;
    }
    write!(out, "\n]")
}

fn object(attributes: impl IntoIterator<Item = (&'static str, Value)>) -> String {
    let member = |(key, value)| match value {
        Value::Text(text) => format!("\"{key}\": {}", serde_json::Value::String(text)),
        Value::Number(number) => format!("\"{key}\": {number}"),
    };
    format!("{{{}}}", attributes.into_iter().map(member).collect::<Vec<_>>().join(", "))
}
