//! What it takes for one level to become the one that is wanted, or to be the model of a new one.

use super::fields::{Scribe, Values};
use super::grid::{Drawing, Drawn};
use super::pen::Pen;
use super::picture::Picture;
use super::records::{List, Record};
use super::{FileLevel, LevelFile, Patch, Slot};
use crate::collection::OwnValue;
use crate::collection::formats::Format;
use crate::collection::level::Role;
use crate::puzzle::Size;
use crate::wording;

pub const RECORDS: &str = "a file of records: a text pack with only boards and comments, a table, a JSON list or JSON Lines";

/// Gives the title and the value of each of our measures of a grid, for a record that we wrote.
pub type Measures<'a> = &'a mut dyn FnMut(&str) -> Vec<(&'static str, OwnValue)>;

/// What becomes of one wanted level.
pub struct Change {
    /// The place of its slot, or if it `is_new` of its model.
    pub slot: usize,
    pub is_new: bool,
    patches: Vec<Patch>,
    values: Values,
}

/// What is known of the file as a whole while its levels are changed.
pub struct Writer<'a> {
    pub file: &'a LevelFile,
    pub lists: Option<&'a [List]>,
    pen: Pen<'a>,
    pub scribe: Scribe<'a>,
    /// The places of the levels that a new one may be modelled on, by the number of their last layer.
    models: [Vec<usize>; 3],
    measures: Measures<'a>,
}

impl Slot {
    pub fn is_drawn_as(&self, wanted: &FileLevel) -> bool {
        self.grid.as_ref() == Some(&wanted.grid) && !(self.is_damaged && wanted.is_redrawn)
    }
}

impl<'a> Writer<'a> {
    pub fn new(file: &'a LevelFile, lists: Option<&'a [List]>, measures: Measures<'a>) -> Self {
        let models = models_among(file, lists.unwrap_or_default());
        Self { file, lists, pen: Pen::of(file), scribe: Scribe::of(file), models, measures }
    }

    /// The level nearest above its `neighbour` that has as many layers as the `picture`, if any has.
    fn model_for(&self, picture: &Picture, neighbour: usize) -> Result<usize, String> {
        let kinds = (0..).zip(&self.models).filter(|(_, models)| !models.is_empty());
        let nearest = kinds.min_by_key(|(last, _)| picture.last_layer().abs_diff(*last));
        let models = nearest.map(|(_, models)| models);
        let models = models.ok_or("the file has no level that a new one could be modelled on")?;
        Ok(models[models.partition_point(|&model| model <= neighbour).saturating_sub(1)])
    }

    /// What it takes for the level at `own_slot`, or for a new one beside `neighbour`, to be the `wanted`.
    pub fn change(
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
            for (layer, value) in drawn.values {
                let (role, title) = layer
                    .checked_sub(1)
                    .map_or((Role::Grid, "grid"), |it| Role::LAYERS[it].clone());
                match slot.level.fields.iter().position(|field| field.role == role) {
                    Some(field) => change.values.set.extend([(field, value)]),
                    None => change.values.added.push((title.into(), value)),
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
        let has_lines = self.lists.is_some_and(|lists| lists.iter().all(|list| !list.has_commas));
        if !is_new && name == slot.name {
            Ok(None)
        } else if has_lines && matches!(self.file.format, Format::Text)
            || !is_new && slot.level.name.is_some()
        {
            Ok(Some(self.scribe.name_line(slot, &name, is_new)))
        } else if is_new {
            // A list of bare grids has no place for names.
            Ok(None)
        } else {
            Err("the file has no place for its name".into())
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
            values: vec![(0, self.scribe.spelled_text(&grid, old, None))],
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

    pub fn patches(
        &self,
        Change { slot, is_new, mut patches, values }: Change,
    ) -> Result<Vec<Patch>, String> {
        patches.extend(self.scribe.patches(&self.file.slots[slot], values, is_new)?);
        Ok(patches)
    }

    /// A level that only stays still gets a cell in each column that its table gains.
    pub fn patches_to_stay(&self, slot: usize) -> Result<Vec<Patch>, String> {
        self.scribe.patches(&self.file.slots[slot], Values::default(), false)
    }
}

/// The levels that are sound and show their style, by the number of their last layer.
fn models_among(file: &LevelFile, lists: &[List]) -> [Vec<usize>; 3] {
    let size_of = |record: &Record| -> Option<(usize, Size)> {
        let slot = &file.slots[record.slot?];
        // An item with more than its level, such as an id beside it, would be copied with all of that.
        let is_wrapped = file.text[record.body.start..slot.level.span.start].contains('{');
        let rows = slot.rows().filter(|_| !slot.is_damaged && !is_wrapped)?;
        Some((record.slot?, rows.even_size()?))
    };
    let sizes = Vec::from_iter(lists.iter().flat_map(|list| &list.records).filter_map(size_of));
    // One row or column does not show what stands between two.
    let shows_gaps = |size: &Size| size.rows.min(size.cols) > 1;
    let has_choice = sizes.iter().any(|(_, size)| shows_gaps(size));
    let models =
        sizes.iter().filter(|(_, size)| shows_gaps(size) || !has_choice).map(|(place, _)| *place);
    let last_layer = |place: usize| Some(file.slots[place].rows()?.layers().last()?.0);
    std::array::from_fn(|last| models.clone().filter(|&it| last_layer(it) == Some(last)).collect())
}
