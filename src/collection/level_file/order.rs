//! A list of records in another order, with some dropped and some added.
//!
//! The list's places stay where they are, with the gaps between them, and the records move through them.
//! A place whose level is dropped closes up. A new level gets a place after the one that it follows.

use std::collections::VecDeque;

use super::records::{List, Record};
use super::{LevelFile, Patch};
use crate::collection::formats::Format;
use crate::collection::level::Closure;

/// A record as it is to be written.
pub struct Piece<'a> {
    /// Its own record, or for a new level its model's.
    pub record: &'a Record,
    pub is_new: bool,
    pub patches: Vec<Patch>,
    /// Its place among the wanted levels, unless it only stays.
    pub wanted: Option<usize>,
}

/// What a list has at the place of one of its records.
pub enum Fate<'a> {
    Stays(Piece<'a>),
    /// The next of the levels that are wanted.
    Filled,
    Dropped,
}

/// The new text of a list, and its pieces in their order.
pub struct Arranged {
    pub patch: Patch,
    /// For each level, the place of its own or its model's slot, and its place among the wanted.
    pub levels: Vec<(usize, Option<usize>)>,
}

impl LevelFile {
    /// The `list` with these `fates` for its records, and the `wanted` pieces in its places.
    pub(super) fn arranged(
        &self,
        list: &List,
        fates: Vec<Fate>,
        mut wanted: VecDeque<Piece>,
    ) -> Arranged {
        let usual_gap = self.usual_gap(list);
        let mut placed = Vec::<(Vec<u8>, Piece)>::new();
        let mut gap = self.gap_before(list, 0).to_vec();
        for (place, fate) in fates.into_iter().enumerate() {
            let is_last = place + 1 == list.records.len();
            let next_gap = self.gap_before(list, place + 1);
            let mut pieces = match fate {
                Fate::Stays(piece) => vec![piece],
                Fate::Filled => next_with_new_ones(&mut wanted),
                Fate::Dropped => Vec::new(),
            };
            if is_last {
                pieces.extend(wanted.drain(..));
            }
            if pieces.is_empty() {
                gap = closed_up(&gap, next_gap, list, placed.is_empty(), is_last);
                continue;
            }
            let gaps = [std::mem::replace(&mut gap, next_gap.to_vec())].into_iter();
            placed.extend(gaps.chain(std::iter::repeat(usual_gap.clone())).zip(pieces));
        }
        let levels =
            placed.iter().filter_map(|(_, it)| Some((it.record.slot?, it.wanted))).collect();
        let bytes = self.joined(list, placed, &gap);
        Arranged { patch: Patch { span: list.span.clone(), bytes }, levels }
    }

    /// Each piece after its gap, and then the `tail`.
    fn joined(&self, list: &List, placed: Vec<(Vec<u8>, Piece)>, tail: &[u8]) -> Vec<u8> {
        let line_break = self.encoded.line_break().as_bytes();
        let ends_in_comma = list.records.last().is_some_and(|last| last.comma.is_some());
        let count = placed.len();
        let mut bytes = Vec::new();
        let mut is_in_comment = false;
        for (place, (gap, piece)) in placed.into_iter().enumerate() {
            let due = if place > 0 && !list.has_commas && self.needs_empty_line(&piece) {
                2
            } else {
                usize::from(is_in_comment)
            };
            bytes.extend(line_break.repeat(due.saturating_sub(line_breaks(&gap))));
            bytes.extend(gap);
            is_in_comment = piece.record.ends_line && !piece.is_new;
            let has_comma = list.has_commas && (place + 1 < count || ends_in_comma);
            bytes.extend(self.spelled_record(piece, has_comma));
        }
        if is_in_comment && line_breaks(tail) == 0 {
            bytes.extend(line_break);
        }
        [&bytes, tail].concat()
    }

    fn spelled_record(&self, piece: Piece, has_comma: bool) -> Vec<u8> {
        let Piece { record, is_new, mut patches, .. } = piece;
        let end = record.body.end;
        match (record.comma.filter(|_| !is_new), has_comma) {
            (None, true) => patches.push(self.patch(end..end, ",")),
            (Some(comma), false) => patches.push(self.patch(comma..comma + 1, "")),
            _ => {}
        }
        self.patched(if is_new { &record.body } else { &record.span }.clone(), patches)
    }

    /// Whether only that would tell its first row from the last of the board above.
    fn needs_empty_line(&self, Piece { record, is_new, .. }: &Piece) -> bool {
        let closure = record.slot.map(|slot| self.slots[slot].level.closure);
        let starts_with_row = *is_new || record.span.start == record.body.start;
        starts_with_row && matches!(closure, Some(Closure::Paragraph | Closure::Wall))
    }

    /// What stands before the record at `place`, or after the last.
    fn gap_before(&self, list: &List, place: usize) -> &[u8] {
        let start =
            place.checked_sub(1).map_or(list.span.start, |above| list.records[above].span.end);
        let end = list.records.get(place).map_or(list.span.end, |record| record.span.start);
        &self.encoded.decoded()[start..end]
    }

    /// The first gap between two records that has no comment, or one that suits the format.
    fn usual_gap(&self, list: &List) -> Vec<u8> {
        let mut gaps = (1..list.records.len()).map(|place| self.gap_before(list, place));
        let is_space = |gap: &&[u8]| gap.iter().all(|byte| is_space(*byte, list));
        let line_break = self.encoded.line_break().as_bytes();
        let indent =
            Some(self.gap_before(list, 0)).filter(|it| is_space(it) && line_breaks(it) > 0);
        match gaps.find(is_space) {
            Some(gap) => gap.into(),
            None if list.has_commas => indent.unwrap_or(b" ").into(),
            None => line_break.repeat(if matches!(self.format, Format::Text) { 2 } else { 1 }),
        }
    }
}

/// The next of the file's own levels, with the new ones before and after it.
fn next_with_new_ones<'a>(wanted: &mut VecDeque<Piece<'a>>) -> Vec<Piece<'a>> {
    let mut old_ones = wanted.iter().enumerate().filter(|(_, piece)| !piece.is_new);
    let count = old_ones.nth(1).map_or(wanted.len(), |(place, _)| place);
    wanted.drain(..count).collect()
}

/// The gaps `above` and `below` a dropped record as one. Of the two spaces that meet, the wider stays,
/// but at an end of the list the one there.
fn closed_up(above: &[u8], below: &[u8], list: &List, is_first: bool, is_last: bool) -> Vec<u8> {
    let upper = above.iter().rev().take_while(|byte| is_space(**byte, list)).count();
    let lower = below.iter().take_while(|byte| is_space(**byte, list)).count();
    if !is_last && (is_first || upper >= lower) {
        [above, &below[lower..]].concat()
    } else {
        [&above[..above.len() - upper], below].concat()
    }
}

/// Outside JSON, a space may be floor and a tab a separator.
fn is_space(byte: u8, list: &List) -> bool {
    b"\r\n".contains(&byte) || list.has_commas && byte.is_ascii_whitespace()
}

fn line_breaks(gap: &[u8]) -> usize {
    let count = |end: u8| gap.iter().filter(|&&byte| byte == end).count();
    count(b'\n').max(count(b'\r'))
}
