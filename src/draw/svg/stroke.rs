//! How edges are painted.

use crate::draw::style::{BACK_EDGE, EDGE, SOLUTION};

/// The kinds of edge, in the order that they are painted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stroke {
    Back,
    Onward,
    Solution,
}

impl Stroke {
    pub const ALL: [Self; 3] = [Self::Back, Self::Onward, Self::Solution];

    pub fn name(self) -> &'static str {
        ["tilt that leads no deeper", "tilt", "solution"][self as usize]
    }

    fn colour(self) -> &'static str {
        [BACK_EDGE, EDGE, SOLUTION][self as usize]
    }

    /// Its attributes at a `scale` of up to 1. Arrowheads too small to see are left out.
    pub fn paint(self, scale: f64) -> String {
        let (width, scale) = match self {
            Self::Solution => (2.4, scale.max(0.7)),
            _ => (1.0, scale),
        };
        let dashes =
            if self == Self::Back && scale > 0.4 { " stroke-dasharray=\"4 2.5\"" } else { "" };
        let head = if scale > 0.4 {
            format!(" marker-end=\"url(#arrow{})\"", self as usize)
        } else {
            String::new()
        };
        let opacity =
            (2.0 * scale).min(1.0) * if self == Self::Back && scale <= 0.4 { 0.35 } else { 1.0 };
        format!(
            "fill=\"none\" stroke=\"{}\" stroke-width=\"{:.2}\" stroke-opacity=\"{opacity:.2}\"{dashes}{head}",
            self.colour(),
            width * scale.max(0.4)
        )
    }

    pub fn arrowhead(self) -> String {
        let (size, tip) = if self == Self::Solution { (4.2, 8) } else { (7.5, 9) };
        format!(
            "<marker id=\"arrow{}\" viewBox=\"0 0 10 10\" refX=\"{tip}\" refY=\"5\" markerWidth=\"{size}\" markerHeight=\"{size}\" \
             orient=\"auto\"><path d=\"M0 1L10 5L0 9z\" fill=\"{}\"/></marker>",
            self as usize,
            self.colour()
        )
    }
}
