//! The file with the levels that are wanted in it.

use std::collections::VecDeque;

use super::fields::{Scribe, Values};
use super::grid::{Drawing, Drawn};
use super::order::{Fate, Piece};
use super::pen::Pen;
use super::picture::Picture;
use super::records::{List, Record};
use super::{FileLevel, LevelFile, Patch, Slot};
use crate::collection::OwnValue;
use crate::collection::formats::Format;
use crate::collection::level::Role;
use crate::puzzle::Board;
use crate::wording::{self, excerpt};

const RECORDS: &str = "a file of records: a text pack with only boards and comments, a table, a JSON list or JSON Lines";

/// Gives the title and the value of each of our measures of a grid, for a record that we wrote.
pub(crate) type Measures<'a> = &'a mut dyn FnMut(&str) -> Vec<(&'static str, OwnValue)>;

pub(crate) struct Rewritten {
    pub bytes: Vec<u8>,
    pub dropped: usize,
    pub added: usize,
}

/// What becomes of one wanted level.
struct Change {
    /// The place of its slot, or if it `is_new` of its model.
    slot: usize,
    is_new: bool,
    patches: Vec<Patch>,
    values: Values,
}

/// What is known of the file as a whole while its levels are changed.
struct Writer<'a> {
    file: &'a LevelFile,
    lists: Option<&'a [List]>,
    pen: Pen<'a>,
    scribe: Scribe<'a>,
    /// The places of the levels that a new one may be modelled on: those of one layer, and those of two.
    models: [Vec<usize>; 2],
    measures: Measures<'a>,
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
            let (old, found) = (&self.slots[slot], found.next());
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
    fn is_drawn_as(&self, wanted: &FileLevel) -> bool {
        self.grid.as_ref() == Some(&wanted.grid) && !(self.is_damaged && wanted.is_redrawn)
    }

    /// Whether it has been read as the `wanted` level, which was made of the `old` one.
    fn shows(&self, wanted: &FileLevel, old: &Self) -> bool {
        let is_untouched = old.is_drawn_as(wanted);
        let may_have_fault =
            is_untouched && old.fault.is_some() || wanted.grid.parse::<Board>().is_err();
        let has_grid = self.grid.as_ref().is_some_and(|grid| {
            *grid == wanted.grid || Picture::parse(grid) == Picture::parse(&wanted.grid)
        });
        let new_name = wording::name(&wanted.name).filter(|name| *name != old.name);
        has_grid
            && (self.fault.is_none() || may_have_fault)
            && new_name.is_none_or(|name| name == self.name)
    }
}

/// For each level of the new file: the place of its slot or its model, and its place among the wanted.
type Order = Vec<(usize, Option<usize>)>;

impl<'a> Writer<'a> {
    fn new(file: &'a LevelFile, lists: Option<&'a [List]>, measures: Measures<'a>) -> Self {
        // An item with more than its level, such as an id beside it, would be copied with all of that.
        let records = lists.into_iter().flatten().flat_map(|list| &list.records);
        let is_bare = |record: &&Record| {
            let level = record.slot.map(|slot| &file.slots[slot].level.span);
            level.is_some_and(|it| !file.text[record.body.start..it.start].contains(['{', '[']))
        };
        let sizes = records.filter(is_bare).filter_map(|record| {
            let slot = &file.slots[record.slot?];
            let rows = slot.rows().filter(|_| !slot.is_damaged)?;
            Some((record.slot?, rows.even_size()?, rows.second.is_some()))
        });
        let mut sizes = Vec::from_iter(sizes);
        // One row or column does not show what stands between two.
        if sizes.iter().any(|(_, size, _)| size.rows.min(size.cols) > 1) {
            sizes.retain(|(_, size, _)| size.rows.min(size.cols) > 1);
        }
        let models = [false, true].map(|has_two| {
            sizes.iter().filter(|(.., is_of_two)| *is_of_two == has_two).map(|it| it.0).collect()
        });
        Self { file, lists, pen: Pen::of(file), scribe: Scribe::of(file), models, measures }
    }

    /// The level nearest above its `neighbour` that has as many layers as the `picture`, if any has.
    fn model_for(&self, picture: &Picture, neighbour: usize) -> Result<usize, String> {
        let alike = usize::from(picture.has_tiles());
        let models =
            [&self.models[alike], &self.models[1 - alike]].into_iter().find(|it| !it.is_empty());
        let models = models.ok_or("the file has no level that a new one could be modelled on")?;
        Ok(models[models.partition_point(|&model| model <= neighbour).saturating_sub(1)])
    }

    /// What it takes for the level at `own_slot`, or for a new one beside `neighbour`, to be the `wanted`.
    fn change(
        &mut self,
        wanted: &FileLevel,
        own_slot: Option<usize>,
        neighbour: usize,
    ) -> Result<Change, String> {
        let is_new = own_slot.is_none();
        let is_drawn = own_slot.is_none_or(|it| !self.file.slots[it].is_drawn_as(wanted));
        let picture =
            is_drawn.then(|| Picture::parse(&wanted.grid).ok_or("it has no grid")).transpose()?;
        let place = match (own_slot, &picture) {
            (None, Some(picture)) if self.lists.is_some() => self.model_for(picture, neighbour)?,
            (own_slot, _) => own_slot.ok_or(format!("to add a level takes {RECORDS}"))?,
        };
        let slot = &self.file.slots[place];
        let mut change =
            Change { slot: place, is_new, patches: Vec::new(), values: Values::default() };
        if !slot.level.fields.is_empty() {
            change.values = self.scribe.changes(slot, wanted, is_new)?;
        } else {
            change.patches.extend(self.name_in_text(slot, wanted, is_new)?);
        }
        if let Some(picture) = &picture {
            let drawn = self.drawn(place, picture, is_new)?;
            change.patches.extend(drawn.patches);
            for (role, value) in drawn.values {
                match slot.level.fields.iter().position(|field| field.role == role) {
                    Some(field) => change.values.set.extend([(field, value)]),
                    None => change.values.added.push(("tiles".into(), value)),
                }
            }
            let old_size = slot.rows().and_then(Picture::of).map(|old| old.size);
            if is_new || old_size != Some(picture.size) {
                self.scribe.resize(&mut change.values, slot, old_size, picture.size);
            }
            self.renew(&mut change, &wanted.grid);
        }
        self.scribe.make_room(&change.values)?;
        Ok(change)
    }

    fn name_in_text(
        &self,
        slot: &Slot,
        wanted: &FileLevel,
        is_new: bool,
    ) -> Result<Option<Patch>, String> {
        let name = wording::name(&wanted.name).unwrap_or_default();
        let is_pack = self.lists.is_some() && matches!(self.file.format, Format::Text);
        match is_new || name != slot.name {
            true if is_pack || slot.level.name.is_some() && self.lists.is_none() => {
                Ok(Some(self.scribe.name_line(slot, &name, is_new)))
            }
            true => Err(format!("to name a level takes {RECORDS}")),
            false => Ok(None),
        }
    }

    /// The `picture` over the level at `place`, or in a new one that has it as its model.
    fn drawn(&self, place: usize, picture: &Picture, is_new: bool) -> Result<Drawn, String> {
        let drawing =
            |place: usize| Drawing::new(self.file, &self.pen, &self.file.slots[place], picture);
        match drawing(place) {
            Some(drawing) if is_new => drawing.row_by_row(false),
            Some(drawing) if drawing.fits() => drawing.cell_by_cell(),
            Some(drawing)
                if self.lists.is_some() || !self.file.slots[place].level.fields.is_empty() =>
            {
                drawing.row_by_row(true)
            }
            Some(_) => Err(format!("to change its size or add a layer takes {RECORDS}")),
            None => match self.model_for(picture, place).ok().and_then(drawing) {
                Some(drawing) => drawing.afresh(),
                None => self.in_one_string(place, picture),
            },
        }
    }

    /// For a file in which no level is drawn yet, and shows how.
    fn in_one_string(&self, place: usize, picture: &Picture) -> Result<Drawn, String> {
        let grid = OwnValue::from_text(&self.pen.in_one_string(picture)?);
        let old = self.file.slots[place].field(&Role::Grid);
        Ok(Drawn {
            patches: Vec::new(),
            values: vec![(Role::Grid, self.scribe.spelled_text(&grid, old, None))],
        })
    }

    /// Computes afresh the columns that we wrote. A new level takes none of its model's.
    fn renew(&mut self, change: &mut Change, grid: &str) {
        let slot = &self.file.slots[change.slot];
        if slot.field(&Role::Ours).is_none() {
            return;
        }
        let measures = (self.measures)(grid);
        let empty = OwnValue::spelled("null");
        for (place, field) in
            slot.level.fields.iter().enumerate().filter(|(_, it)| it.role == Role::Ours)
        {
            let measure =
                measures.iter().find(|(title, _)| title.eq_ignore_ascii_case(&field.title));
            if let Some(value) = measure.map(|(_, value)| value).or(change.is_new.then_some(&empty))
            {
                self.scribe.set(&mut change.values, slot, place, value);
            }
        }
    }

    fn patches(
        &self,
        Change { slot, is_new, mut patches, values }: Change,
    ) -> Result<Vec<Patch>, String> {
        patches.extend(self.scribe.patches(&self.file.slots[slot], values, is_new)?);
        Ok(patches)
    }

    /// A level that only stays still gets a cell in each column that its table gains.
    fn patches_to_stay(&self, slot: usize) -> Result<Vec<Patch>, String> {
        self.scribe.patches(&self.file.slots[slot], Values::default(), false)
    }

    /// For `changes` that move nothing, which any text allows.
    fn in_their_places(&self, changes: Vec<Change>) -> Result<(Vec<Patch>, Order), String> {
        let mut changes = changes.into_iter().enumerate().peekable();
        let (mut patches, mut order) = (Vec::new(), Vec::new());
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
            let (record, is_new) = (records[change.slot], change.is_new);
            queues[home].push_back(Piece {
                record,
                is_new,
                patches: self.patches(change)?,
                wanted: Some(wanted),
            });
        }
        let (mut patches, mut order) = (Vec::new(), Vec::new());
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
