//! The top of a picture: the starting board, the title, and a legend of what is shown.

use quick_xml::escape::escape;

use super::Stroke;
use super::board::{tile_key, with_marbles};
use super::geometry::{Point, point};
use super::shapes::{self, text, text_width};
use crate::draw::style::{self, Detail, LOSING, MUTED};
use crate::draw::view::View;

const TITLE_SIZE: f64 = 18.0;
const LINE: f64 = 21.0;
/// The room for a key's mark, and the gap after its words.
const MARK: f64 = 28.0;
const GAP: f64 = 14.0;

pub struct Heading {
    pub markup: String,
    pub size: Point,
}

impl Heading {
    /// It takes more than `width` only if it must.
    pub fn new(view: &View, title: &str, keys: &[(String, String)], width: f64) -> Self {
        let board = &view.entry.board;
        let longest = board.rows().max(board.cols()) as f64;
        let cell = (if longest > 12.0 { 180.0 } else { 110.0 } / longest).min(16.0);
        let left = cell * board.cols() as f64 + 18.0;
        let subtitle = style::subtitle(view);
        let room = (width - left)
            .max(text_width(&subtitle, 13.0))
            .max(text_width(title, TITLE_SIZE * 1.1).min(640.0))
            .max(keys.iter().map(|(_, words)| key_width(words)).fold(300.0, f64::max));

        let mut markup = with_marbles(board, &board.start(), point(0.0, 0.0), cell);
        let mut at = point(left, 0.0);
        for line in wrapped(title, room) {
            at.y += LINE;
            markup += &text(
                at - point(0.0, 6.0),
                &format!(" font-size=\"{TITLE_SIZE}\" font-weight=\"bold\""),
                &escape(line),
            );
        }
        markup +=
            &text(at + point(0.0, 14.0), &format!(" font-size=\"13\" fill=\"{MUTED}\""), &subtitle);
        at.y += 2.0 * LINE - 4.0;
        for (mark, words) in keys {
            let key_width = key_width(words);
            if at.x + key_width > left + room {
                at = point(left, at.y + LINE);
            }
            markup += &format!(
                "<g transform=\"translate({})\">{mark}</g>",
                at + point(MARK / 2.0 - 3.0, 0.0)
            );
            markup += &text(at + point(MARK, 4.0), " font-size=\"12\"", words);
            at.x += key_width + GAP;
        }
        Self { markup, size: point(left + room, (at.y + 10.0).max(cell * board.rows() as f64)) }
    }
}

fn key_width(words: &str) -> f64 {
    MARK + text_width(words, 11.5)
}

/// The marks of the legend, each with its words.
pub fn keys(
    view: &View,
    detail: Detail,
    strokes: &[Stroke],
    has_losses: bool,
) -> Vec<(String, String)> {
    let board = &view.entry.board;
    let size = if detail == Detail::Dot { point(9.0, 9.0) } else { point(20.0, 13.0) };
    let nodes = style::standings(view).into_iter().map(|standing| {
        (shapes::outline(standing, false, detail, size), standing.name(board).into())
    });
    let edges = strokes.iter().map(|stroke| {
        (format!("<path d=\"M-11 0H11\" {}/>", stroke.paint(1.0)), stroke.name().into())
    });
    let losses =
        has_losses.then(|| (shapes::cross(point(0.0, 0.0), 4.0, LOSING), style::loss(board)));
    let tiles =
        style::legend_tiles(board).into_iter().map(|tile| (tile_key(tile), tile.label().into()));
    nodes.chain(edges).chain(losses).chain(tiles).collect()
}

/// The lines of a title, broken at spaces where it has them.
fn wrapped(mut title: &str, room: f64) -> Vec<&str> {
    let mut lines = Vec::new();
    while let Some((end, _)) =
        title.char_indices().find(|&(end, _)| text_width(&title[..end], TITLE_SIZE * 1.1) > room)
    {
        let (line, rest) = title.split_at(title[..end].rfind(' ').map_or(end, |space| space + 1));
        lines.push(line);
        title = rest;
    }
    lines.push(title);
    lines
}
