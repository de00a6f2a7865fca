//! GraphML.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::style;
use super::view::{Value, View};
use crate::collection::EXPORT_MARK;

const KEYS: [(&str, &str, &str); 11] = [
    ("name", "graph", "string"),
    ("grid", "graph", "string"),
    ("red", "node", "string"),
    ("blue", "node", "string"),
    ("depth", "node", "int"),
    ("distance", "node", "int"),
    ("states", "node", "int"),
    ("coins", "node", "string"),
    ("tilt", "edge", "string"),
    ("label", "node", "string"),
    ("edge_label", "edge", "string"),
];

pub fn write(out: &mut dyn Write, view: &View) -> io::Result<()> {
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- {EXPORT_MARK} -->")?;
    writeln!(out, "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">")?;
    for (key, owner, kind) in KEYS {
        // Gephi shows the attribute named `label`, of nodes and of edges.
        let name = key.trim_start_matches("edge_");
        writeln!(
            out,
            "  <key id=\"{key}\" for=\"{owner}\" attr.name=\"{name}\" attr.type=\"{kind}\"/>"
        )?;
    }
    writeln!(out, "  <graph edgedefault=\"directed\">\n    {}", data(view.graph_attributes()))?;
    for node in view.nodes() {
        writeln!(
            out,
            "    <node id=\"{}\">{}</node>",
            node.id.index(),
            data(
                view.attributes(&node)
                    .chain([("label", Value::Text(style::contents(view, &node).join(", ")))])
            )
        )?;
    }
    for link in view.links() {
        let (from, to) = (link.from.index(), link.to.index());
        let tilt = data(["tilt", "edge_label"].map(|key| (key, Value::Text(link.tilts.clone()))));
        writeln!(out, "    <edge source=\"{from}\" target=\"{to}\">{tilt}</edge>")?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}

fn data(attributes: impl IntoIterator<Item = (&'static str, Value)>) -> String {
    let element = |(key, value): (_, Value)| {
        format!("<data key=\"{key}\">{}</data>", escape(value.to_string()))
    };
    attributes.into_iter().map(element).collect()
}
