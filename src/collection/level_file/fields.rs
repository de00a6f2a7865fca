//! The patches for all of a level but its cells: its name, its own values, and our measures of it.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{FileLevel, LevelFile, Patch, Slot, line_end};
use crate::collection::OwnValue;
use crate::collection::cells::line_start;
use crate::collection::formats::Format;
use crate::collection::formats::table::Layout;
use crate::collection::level::{Field, Role};
use crate::collection::own::is_same_name;
use crate::collection::titles::{GIVEN, WIDTHS, is_computed};
use crate::puzzle::Size;
use crate::wording::{excerpt, unguarded};

/// What becomes of one record.
#[derive(Default)]
pub struct Values {
    /// By the place of the field, as the file spells them.
    pub set: BTreeMap<usize, String>,
    /// The title and the spelled value of each field that it lacks.
    pub added: Vec<(String, String)>,
    /// The places of the fields that a new level does not take over from its model.
    pub cleared: BTreeSet<usize>,
}

/// Spells values as one file does.
pub struct Scribe<'a> {
    file: &'a LevelFile,
    /// The first field in the file of each own column, by its title and by its label.
    examples: FxHashMap<&'a str, &'a Field>,
    /// The place of a column, with each character that starts one of its values unguarded.
    bare_starts: Vec<(usize, char)>,
    /// The columns that a table gains.
    new_columns: Vec<String>,
}

impl<'a> Scribe<'a> {
    pub fn of(file: &'a LevelFile) -> Self {
        let mut scribe = Self {
            file,
            examples: FxHashMap::default(),
            bare_starts: Vec::new(),
            new_columns: Vec::new(),
        };
        for (place, field) in
            file.slots.iter().flat_map(|slot| slot.level.fields.iter().enumerate())
        {
            for title in [field.own_title(), field.label()].into_iter().flatten() {
                scribe.examples.entry(title).or_insert(field);
            }
            let start =
                file.text[field.value.clone()].trim_start_matches([' ', '"']).chars().next();
            if let Some(start @ ('=' | '+' | '-' | '@')) = start
                && !scribe.bare_starts.contains(&(place, start))
            {
                scribe.bare_starts.push((place, start));
            }
        }
        scribe
    }

    /// Puts `value` in the field at `place` of `slot`.
    pub fn set(&self, values: &mut Values, slot: &Slot, place: usize, value: &OwnValue) {
        values.set.insert(place, self.spelled(value, slot.level.fields.get(place), Some(place)));
    }

    /// What changes in the record of `slot` for it to have the name and the own values that are `wanted`.
    /// For a level that `is_new`, it is only the model.
    pub fn changes(&self, slot: &Slot, wanted: &FileLevel, is_new: bool) -> Result<Values, String> {
        let fields = &slot.level.fields;
        let mut values = Values::default();
        if wanted.name != slot.name {
            let name = OwnValue::from_text(&wanted.name);
            match fields.iter().position(|field| field.role == Role::Name) {
                Some(place) => values
                    .set
                    .extend([(place, self.spelled_text(&name, fields.get(place), Some(place)))]),
                None => values.added.push(("name".into(), self.spelled_text(&name, None, None))),
            }
        }
        let places = places_of(fields);
        let mut is_wanted = vec![false; fields.len()];
        for (title, json) in &wanted.own {
            let value = OwnValue::from_json(json).map_err(|error| error.to_string())?;
            let Some(&place) = places.get(title).or_else(|| places.get(&title.to_lowercase()))
            else {
                let example = self.examples.get(&**title).copied();
                let title =
                    example.map_or_else(|| title_among(fields, title), |field| &field.title);
                if !value.text().is_empty() || is_new && self.layout().is_none() {
                    values.added.push((title.into(), self.spelled(&value, example, None)));
                }
                continue;
            };
            is_wanted[place] = true;
            if slot.level.value_of(&fields[place]).is_none_or(|old| old.text() != value.text()) {
                self.set(&mut values, slot, place, &value);
            }
        }
        let is_left =
            |&place: &usize| is_new && !is_wanted[place] && fields[place].own_title().is_some();
        values.cleared = (0..fields.len()).filter(is_left).collect();
        Ok(values)
    }

    /// Has a `width` or a `height` follow the grid from its `old` size to the `new`, if it told that size.
    pub fn resize(&self, values: &mut Values, slot: &Slot, old: Option<Size>, new: Size) {
        for (place, field) in slot.level.fields.iter().enumerate() {
            let side: fn(Size) -> usize = match &*field.title.to_lowercase() {
                title if WIDTHS.contains(&title) => |size| size.cols,
                "height" | "rows" => |size| size.rows,
                _ => continue,
            };
            let value = slot.level.value_of(field).map(|value| value.text().trim().parse());
            let told_size = value.is_some_and(|it| old.is_none_or(|old| it == Ok(side(old))));
            if told_size && !values.set.contains_key(&place) {
                self.set(values, slot, place, &OwnValue::from_text(&side(new).to_string()));
            }
        }
    }

    /// Notes the columns that a table lacks for these `values`. Call it for all, before any patch is made.
    pub fn make_room(&mut self, values: &Values) -> Result<(), String> {
        let Some(layout) = self.layout() else { return Ok(()) };
        for (title, _) in &values.added {
            if layout.is_markdown() {
                return Err(format!("the table has no column {}: add one", excerpt(title)));
            } else if !self.new_columns.contains(title) {
                self.new_columns.push(title.clone());
            }
        }
        Ok(())
    }

    /// The titles of the columns that a table gains.
    pub fn header(&self) -> Option<Patch> {
        let layout = self.layout()?;
        let titles = self.new_columns.iter().map(|title| {
            let title = self.spelled_text(&OwnValue::from_text(title), None, None);
            format!("{}{title}", char::from(layout.separator))
        });
        Some(self.file.patch(layout.header.end..layout.header.end, &String::from_iter(titles)))
    }

    /// Those for the record of `slot`, or for a new one that has it as its model.
    pub fn patches(&self, slot: &Slot, values: Values, is_new: bool) -> Result<Vec<Patch>, String> {
        match self.layout() {
            _ if slot.level.fields.is_empty() => Ok(Vec::new()),
            Some(layout) => Ok(self.in_row(&slot.level.fields, values, layout)),
            None => self.in_object(slot, values, is_new),
        }
    }

    fn layout(&self) -> Option<&'a Layout> {
        if let Format::Table(layout) = &self.file.format { Some(layout) } else { None }
    }

    fn in_row(&self, fields: &[Field], mut values: Values, layout: &Layout) -> Vec<Patch> {
        for place in values.cleared {
            values.set.entry(place).or_default();
        }
        // The cells that a short row lacks have no separator before them.
        let present =
            1 + fields.windows(2).filter(|two| two[0].value.end < two[1].value.start).count();
        let mut missing = values.set.split_off(&present);
        missing.retain(|_, value| !value.is_empty());
        for (title, value) in values.added {
            let place = self.new_columns.iter().position(|new| *new == title);
            missing.extend(place.map(|place| (fields.len() + place, value)));
        }
        let width = match self.new_columns.len() {
            0 => missing.last_key_value().map_or(0, |(last, _)| last + 1),
            gained => fields.len() + gained,
        };
        let separator = char::from(layout.separator);
        let tail = (present..width)
            .map(|at| format!("{separator}{}", missing.remove(&at).unwrap_or_default()));
        let end = fields[present - 1].value.end;
        let set =
            values.set.iter().map(|(&at, value)| self.file.patch(fields[at].value.clone(), value));
        set.chain([self.file.patch(end..end, &String::from_iter(tail))]).collect()
    }

    fn in_object(&self, slot: &Slot, values: Values, is_new: bool) -> Result<Vec<Patch>, String> {
        let (fields, text) = (&slot.level.fields, &self.file.text);
        let is_kept =
            |place: &usize| !values.cleared.contains(place) || values.set.contains_key(place);
        let kept = Vec::from_iter((0..fields.len()).filter(is_kept).map(|place| &fields[place]));
        let set =
            values.set.iter().map(|(&at, value)| self.file.patch(fields[at].value.clone(), value));
        let mut patches = Vec::from_iter(set);
        let last = &fields[fields.len() - 1];
        let colon = if text[..last.value.start].ends_with(' ') { ": " } else { ":" };
        let space =
            Some(space_before(text, last.start)).filter(|it| !it.is_empty()).unwrap_or(&colon[1..]);
        for (title, value) in &values.added {
            if kept.iter().any(|field| is_same_name(&field.title, title)) {
                return Err(format!("its {} is in use for something else", excerpt(title)));
            }
            // Our own records have their layers beside the grid.
            let is_layer = Role::LAYERS.iter().any(|(_, key)| key == title);
            let last_layer = slot.field(&Role::Tiles).or(slot.field(&Role::Grid));
            let after = last_layer.filter(|_| is_layer).or(kept.last().copied());
            let end = after.map_or(last.value.end, |field| field.value.end);
            let key = serde_json::Value::from(&**title);
            patches.push(self.file.patch(end..end, &format!(",{space}{key}{colon}{value}")));
        }
        if is_new {
            patches.extend(self.just_members(slot, &kept));
        }
        Ok(patches)
    }

    /// Leaves of an object only the members that are `kept`, and none of its comments.
    fn just_members(&self, slot: &Slot, kept: &[&Field]) -> Vec<Patch> {
        let (span, text) = (&slot.level.span, &self.file.text);
        let mut patches = Vec::new();
        let mut end = span.start + 1;
        for field in kept {
            let gap = match patches.is_empty() {
                true => space_before(text, slot.level.fields[0].start).into(),
                false => format!(",{}", space_before(text, field.start)),
            };
            patches.push(self.file.patch(end..field.start, &gap));
            end = field.value.end;
        }
        patches.push(self.file.patch(end..span.end - 1, space_before(text, span.end - 1)));
        patches
    }

    /// `value` in the place of an `old` one, in the `column` with that place. Text takes the type of
    /// the old value if it can, since a table and a form have only text.
    fn spelled(&self, value: &OwnValue, old: Option<&Field>, column: Option<usize>) -> String {
        let was_text =
            old.is_none_or(|old| self.file.text[old.value.clone()].starts_with(['"', '\'']));
        if was_text || self.layout().is_some() {
            return self.spelled_text(value, old, column);
        }
        let typed =
            OwnValue::from_json(if value.text().is_empty() { "null" } else { value.text() });
        typed.ok().filter(|typed| typed.text() == value.text()).as_ref().unwrap_or(value).to_json()
    }

    /// The same for a value that keeps its type.
    pub fn spelled_text(
        &self,
        value: &OwnValue,
        old: Option<&Field>,
        column: Option<usize>,
    ) -> String {
        let Some(layout) = self.layout() else { return value.to_json() };
        // A guard would change the value for the user's game, so a column that does without gets none.
        let start = value.text().chars().next().unwrap_or_default();
        let needs_no_guard = column
            .is_some_and(|column| self.bare_starts.contains(&(column, start)))
            || start == '\'' && unguarded(value.text()) == value.text();
        let text = if needs_no_guard { value.text().into() } else { value.guarded() };
        let old = old.map_or("", |old| &self.file.text[old.value.clone()]);
        if layout.is_markdown() {
            return format!(" {} ", value.text().replace('|', "&#124;").replace('\n', "<br>"));
        } else if old.starts_with('"') || text.contains([layout.separator.into(), '"', '\n', '\r'])
        {
            return format!("\"{}\"", self.file.escaped(&text));
        }
        let pad = |is_padded: bool| if is_padded && layout.is_padded { " " } else { "" };
        [pad(old.starts_with(' ')), &text, pad(old.ends_with(' '))].concat()
    }

    /// Gives a level in text another `name`. A new level has only what stands below its model's header.
    pub fn name_line(&self, slot: &Slot, name: &str, is_new: bool) -> Patch {
        let level = &slot.level;
        let text = &self.file.text;
        let spelled = self.file.escaped(name);
        match level.name.as_ref().filter(|old| !is_new || old.span.start > level.span.start) {
            Some(old) if name.is_empty() && matches!(self.file.format, Format::Text) => {
                let end = line_end(text, old.span.end);
                let next = text[end..].find('\n').map_or(end, |at| end + at + 1);
                self.file.patch(line_start(text, old.span.start)..next, "")
            }
            Some(old) => self.file.patch(old.span.clone(), &format!(" {spelled}")),
            None => {
                let start = line_start(text, level.span.start);
                let line = if name.is_empty() { String::new() } else { format!("; {spelled}\n") };
                self.file.patch(start..start, &line)
            }
        }
    }
}

/// The place of each own field, by its title and by its label, as they are and in lower case.
fn places_of(fields: &[Field]) -> FxHashMap<String, usize> {
    let titles = fields.iter().enumerate().flat_map(|(place, field)| {
        // Work from release 0.3 has our measures among its own columns.
        let measure = (field.role == Role::Ours).then_some(&*field.title);
        [field.own_title(), field.label(), measure].into_iter().flatten().map(move |it| (it, place))
    });
    let lower = titles.clone().map(|(title, place)| (title.to_lowercase(), place));
    lower.chain(titles.map(|(title, place)| (title.into(), place))).collect()
}

/// A column's own title, if it gave way to one of ours that these `fields` do not have.
fn title_among<'a>(fields: &[Field], title: &'a str) -> &'a str {
    let is_free = |own: &&str| {
        is_computed(own)
            && !is_same_name(own, "name")
            && !fields.iter().any(|it| is_same_name(&it.title, own))
    };
    title.strip_suffix(GIVEN).filter(is_free).unwrap_or(title)
}

fn space_before(text: &str, place: usize) -> &str {
    let space = &text[text[..place].trim_end().len()..place];
    // An empty line may have set a comment apart.
    space.rfind('\n').map_or(space, |line| &space[line..])
}
