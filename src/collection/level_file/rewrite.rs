//! The file with the levels that are wanted in it.

use std::collections::VecDeque;

use super::change::{Change, Measures, RECORDS, Writer};
use super::order::{Fate, Piece};
use super::picture::Picture;
use super::records::{List, Record};
use super::{FileLevel, LevelFile, Patch, Slot};
use crate::puzzle::Board;
use crate::wording::{self, excerpt};

pub(crate) struct Rewritten {
    pub bytes: Vec<u8>,
    pub dropped: usize,
    pub added: usize,
}

impl LevelFile {
    /// The file with just the `wanted` levels, in that order. Those that cannot be opened stay where
    /// they are, and so does any other that `stays`. An error is said of the file.
    pub fn rewritten(
        &self,
        wanted: &[FileLevel],
        stays: &dyn Fn(usize) -> bool,
        measures: Measures,
    ) -> Result<Rewritten, String> {
        let lists = self.lists();
        let mut writer = Writer::new(self, lists.as_deref(), measures);
        let mut is_kept = vec![false; self.slots.len()];
        let mut changes = Vec::new();
        let mut neighbour = wanted.iter().find_map(|level| level.origin).unwrap_or(0);
        for (place, level) in wanted.iter().enumerate() {
            let origin =
                level.origin.filter(|&it| self.slots.get(it).is_some_and(|it| it.grid.is_some()));
            neighbour = origin.unwrap_or(neighbour);
            let own_slot = origin.filter(|&slot| !std::mem::replace(&mut is_kept[slot], true));
            let change = writer.change(level, own_slot, neighbour);
            changes.push(change.map_err(|cause| format!("{}: {cause}", label(level, place)))?);
        }
        let stays =
            |slot: usize| !is_kept[slot] && (self.slots[slot].grid.is_none() || stays(slot));
        let movable = Vec::from_iter((0..self.slots.len()).filter(|&slot| !stays(slot)));
        let added = changes.iter().filter(|change| change.is_new).count();
        let dropped = movable.len() + added - changes.len();
        let is_in_order = added == 0 && changes.iter().map(|change| change.slot).eq(movable);
        let (patches, order) = match is_in_order {
            true => writer.in_their_places(changes)?,
            false => writer.rearranged(changes, &stays, &is_kept)?,
        };
        let patches = patches.into_iter().chain(writer.scribe.header()).collect();
        let bytes = self.encoded.with_text(&self.patched(0..self.text.len(), patches))?;
        let reopened =
            (bytes != self.bytes()).then(|| Self::open(&self.name, bytes.clone(), &self.dialect));
        self.check(reopened.transpose()?.as_ref().unwrap_or(self), &order, wanted)?;
        Ok(Rewritten { bytes, dropped, added })
    }

    /// Sorts these `levels` by the list that each is in, if the file has several, as for a game's worlds.
    /// A new one goes with the level before it. Returns whether that changed their order.
    pub fn keep_in_their_lists(&self, levels: &mut Vec<FileLevel>) -> bool {
        let Some(lists) = self.lists().filter(|lists| lists.len() > 1) else { return false };
        let homes = homes(&lists, levels.iter().map(|level| level.origin));
        let mut sorted = Vec::from_iter(homes.iter().zip(levels.drain(..)));
        sorted.sort_by_key(|(home, _)| **home);
        levels.extend(sorted.into_iter().map(|(_, level)| level));
        !homes.is_sorted()
    }

    /// Fails unless the `new` file has what was meant, in this `order`. A change may make a board run
    /// into its neighbour, or leave it with nothing that says where it ends.
    fn check(&self, new: &Self, order: &Order, wanted: &[FileLevel]) -> Result<(), String> {
        let mut found = new.slots.iter();
        for &(slot, place) in order {
            let old = &self.slots[slot];
            let found = found.next();
            let is_right = found.is_some_and(|found| match place.map(|place| &wanted[place]) {
                Some(level) => found.shows(level, old),
                None => found.grid == old.grid && found.fault.is_some() == old.fault.is_some(),
            });
            if !is_right {
                let label = place.map_or(format!("line {}", old.line), |it| label(&wanted[it], it));
                let fault = found
                    .and_then(|found| found.fault.as_ref())
                    .or(new.halt.as_ref().map(|it| &it.cause));
                let why = fault.map_or(String::new(), |fault| format!(" ({fault})"));
                return Err(format!("{label} would not be read back as it is meant{why}"));
            }
        }
        match found.next().is_some() || new.halt.is_some() != self.halt.is_some() {
            true => Err("it would not be read back as it is meant".into()),
            false => Ok(()),
        }
    }
}

impl Slot {
    /// Whether it has been read as the `wanted` level, which was made of the `old` one.
    fn shows(&self, wanted: &FileLevel, old: &Self) -> bool {
        let is_untouched = old.is_drawn_as(wanted);
        let may_have_fault =
            is_untouched && old.fault.is_some() || wanted.grid.parse::<Board>().is_err();
        let has_grid = self.grid.as_ref().is_some_and(|grid| {
            *grid == wanted.grid || Picture::parse(grid) == Picture::parse(&wanted.grid)
        });
        // A list of bare grids has no place for a name.
        let new_name = wording::name(&wanted.name)
            .filter(|name| *name != old.name && self.level.name.is_some());
        has_grid
            && (self.fault.is_none() || may_have_fault)
            && new_name.is_none_or(|name| name == self.name)
    }
}

/// For each level of the new file: the place of its slot or its model, and its place among the wanted.
type Order = Vec<(usize, Option<usize>)>;

impl Writer<'_> {
    /// For `changes` that move nothing, which any text allows.
    fn in_their_places(&self, changes: Vec<Change>) -> Result<(Vec<Patch>, Order), String> {
        let mut changes = changes.into_iter().enumerate().peekable();
        let mut patches = Vec::new();
        let mut order = Vec::new();
        for slot in 0..self.file.slots.len() {
            let change = changes.next_if(|(_, change)| change.slot == slot);
            order.push((slot, change.as_ref().map(|(wanted, _)| *wanted)));
            patches.extend(match change {
                Some((_, change)) => self.patches(change)?,
                None => self.patches_to_stay(slot)?,
            });
        }
        Ok((patches, order))
    }

    fn rearranged(
        &self,
        changes: Vec<Change>,
        stays: &dyn Fn(usize) -> bool,
        is_kept: &[bool],
    ) -> Result<(Vec<Patch>, Order), String> {
        let lists = self.lists.ok_or(format!("to drop or reorder levels takes {RECORDS}"))?;
        let homes = homes(lists, changes.iter().map(|it| (!it.is_new).then_some(it.slot)));
        if !homes.is_sorted() {
            return Err("it has several lists of levels, and none can move to another".into());
        }
        let records = lists.iter().flat_map(|list| &list.records).filter(|it| it.slot.is_some());
        let records = Vec::from_iter(records);
        let mut queues = Vec::from_iter(lists.iter().map(|_| VecDeque::new()));
        for (wanted, (change, home)) in changes.into_iter().zip(homes).enumerate() {
            let record = records[change.slot];
            let is_new = change.is_new;
            queues[home].push_back(Piece {
                record,
                is_new,
                patches: self.patches(change)?,
                wanted: Some(wanted),
            });
        }
        let mut patches = Vec::new();
        let mut order = Vec::new();
        for (list, queue) in lists.iter().zip(queues) {
            let fates = list.records.iter().map(|record| self.fate_of(record, stays, is_kept));
            let arranged = self.file.arranged(list, fates.collect::<Result<_, _>>()?, queue);
            patches.push(arranged.patch);
            order.extend(arranged.levels);
        }
        Ok((patches, order))
    }

    fn fate_of<'r>(
        &self,
        record: &'r Record,
        stays: &dyn Fn(usize) -> bool,
        is_kept: &[bool],
    ) -> Result<Fate<'r>, String> {
        let patches = match record.slot {
            Some(slot) if is_kept[slot] => return Ok(Fate::Filled),
            Some(slot) if !stays(slot) => return Ok(Fate::Dropped),
            Some(slot) => self.patches_to_stay(slot)?,
            None => Vec::new(),
        };
        Ok(Fate::Stays(Piece { record, is_new: false, patches, wanted: None }))
    }
}

/// The place of the list that each level goes in, given the `slots` of those that are not new.
fn homes(lists: &[List], slots: impl Iterator<Item = Option<usize>> + Clone) -> Vec<usize> {
    let list_of = lists.iter().enumerate().flat_map(|(place, list)| {
        list.records.iter().filter_map(move |record| record.slot.map(|_| place))
    });
    let list_of = Vec::from_iter(list_of);
    let mut home = slots.clone().flatten().next().map_or(0, |slot| list_of[slot]);
    let homes = slots.map(|slot| {
        home = slot.map_or(home, |slot| list_of[slot]);
        home
    });
    homes.collect()
}

fn label(level: &FileLevel, place: usize) -> String {
    if level.name.is_empty() { format!("level {}", place + 1) } else { excerpt(&level.name) }
}
