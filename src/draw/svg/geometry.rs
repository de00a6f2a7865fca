//! From the layout to points on the page.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::draw::layout::{Layout, PlacedLink, PlacedNode};
use crate::draw::style::Detail;

/// A graph of dots is squeezed to about this size, which a page still shows.
const PAGE: Point = Point { x: 1000.0, y: 1300.0 };

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    fn swapped_if(self, is_swapped: bool) -> Self {
        if is_swapped { point(self.y, self.x) } else { self }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.x, self.y)
    }
}

/// A quadratic curve.
pub struct Curve {
    pub from: Point,
    pub control: Point,
    pub to: Point,
}

impl Curve {
    pub fn at(&self, share: f64) -> Point {
        let rest = 1.0 - share;
        self.from * (rest * rest) + self.control * (2.0 * rest * share) + self.to * (share * share)
    }
}

pub struct Geometry {
    /// Whether depth runs to the right instead of down. A narrow graph that fits the page does.
    pub is_sideways: bool,
    /// The size of a node.
    pub node: Point,
    /// From node to node: in `x` within a layer, and in `y` from layer to layer.
    pub pitch: Point,
    /// The size of the whole.
    pub size: Point,
}

impl Geometry {
    /// `node` is the size that a node needs, and `beside` the room for its losing tilts.
    pub fn new(layout: &Layout, detail: Detail, node: Point, beside: f64) -> Self {
        let count = point(layout.width + 1.0, layout.depths.len() as f64);
        let (is_sideways, node, pitch) = if detail == Detail::Dot {
            let across = (PAGE.x / count.x).min(26.0);
            let is_sideways = count.y > 2.0 * count.x && count.y * 9.0 <= PAGE.x;
            let along = (if is_sideways { PAGE.x } else { PAGE.y } / count.y).clamp(9.0, 34.0);
            let side = (0.55 * across.min(along)).clamp(2.0, node.x);
            (is_sideways, point(side, side), point(across, along))
        } else {
            let is_sideways = count.y > count.x && count.y * (node.x + 52.0) <= PAGE.x;
            let turned = node.swapped_if(is_sideways);
            (
                is_sideways,
                node,
                turned + point(30.0 + beside, if is_sideways { 52.0 } else { 46.0 }),
            )
        };
        Self {
            is_sideways,
            node,
            pitch,
            size: point(count.x * pitch.x, count.y * pitch.y).swapped_if(is_sideways),
        }
    }

    /// The point that far across a layer and that far along the depths.
    pub fn turned(&self, across: f64, along: f64) -> Point {
        point(across, along).swapped_if(self.is_sideways)
    }

    pub fn centre(&self, node: &PlacedNode) -> Point {
        self.turned((node.x + 0.5) * self.pitch.x, (node.layer as f64 + 0.5) * self.pitch.y)
    }

    /// A link to the next layer is straight. Any other bows to its left, to clear the nodes on its
    /// way and the link that it returns by.
    pub fn curve(&self, layout: &Layout, link: &PlacedLink) -> Curve {
        let (source, target) = (&layout.nodes[link.from], &layout.nodes[link.to]);
        let (from, to) = (self.centre(source), self.centre(target));
        let span = to - from;
        let pitch = self.pitch;
        let bow = match target.layer as isize - source.layer as isize {
            1 => 0.0,
            0 => pitch.y * if (source.x - target.x).abs() < 1.5 { 0.3 } else { 0.95 },
            -1 => 0.3 * pitch.x.min(pitch.y),
            _ => 1.1 * pitch.x.max((0.08 * span.length()).min(60.0)),
        };
        let control = from + span * 0.5 + point(span.y, -span.x) * (bow / span.length());
        Curve { from: self.on_outline(from, control), control, to: self.on_outline(to, control) }
    }

    /// Where the line from a node's centre towards `other` leaves the node.
    pub fn on_outline(&self, centre: Point, other: Point) -> Point {
        let away = other - centre;
        let half = self.node * 0.5 + point(1.0, 1.0);
        centre + away * (half.x / away.x.abs()).min(half.y / away.y.abs()).min(0.9)
    }
}
