//! The levels in CSV and TSV: any table with a `grid` column.

pub mod records;

use std::sync::Arc;

use self::records::{OPEN_QUOTE, Record, Records};
use crate::collection::OwnValue;
use crate::collection::cells::signs::{Sign, scan, verbatim};
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::value::Rows;
use crate::collection::cells::{Content, Row, Span};
use crate::collection::dialect::{Dialect, bare, is_title};
use crate::collection::level::{Closure, Field, Flaw, Grid, Level, Name, Own, Role, Sink};
use crate::collection::titles::Titles;
use crate::wording::{excerpt, unguarded};

/// Where a table's header row is, and what it says.
pub struct Layout {
    pub header: Span,
    pub separator: u8,
    pub titles: Vec<Arc<str>>,
    roles: Vec<Role>,
    pub grid: usize,
    pub name: Option<usize>,
    number: Option<usize>,
    /// Those of [`Role::LAYERS`].
    layers: [Option<usize>; 2],
    width: Option<usize>,
    second_grid: Option<usize>,
    /// Whether its cells are padded, as in `a, b` or `| a | b |`.
    pub is_padded: bool,
    /// Whether its rows end in a separator that the header lacks, as the first one does.
    pub has_trailing_separators: bool,
}

impl Layout {
    /// `None` unless one of the titles in `header` is the grid's.
    pub fn of(header: &Record, separator: u8, dialect: &Dialect) -> Option<Self> {
        let bare_titles = Vec::from_iter(header.values().map(|title| unguarded(bare(title))));
        let titles = Titles::new(bare_titles.clone());
        let grid = titles.find(dialect.field())?;
        let name = titles.find("name");
        let layers =
            Role::LAYERS.map(|(_, title)| titles.find_shaping(title).filter(|&it| it != grid));
        let mut read = vec![(Some(grid), Role::Grid), (name, Role::Name)];
        read.extend(layers.into_iter().zip(Role::LAYERS.map(|(role, _)| role)));
        Some(Self {
            header: header.span(),
            separator,
            titles: bare_titles.into_iter().map(Arc::from).collect(),
            roles: titles.roles(&read),
            grid,
            name,
            number: titles.find("board"),
            layers,
            width: titles.widths().find(|&place| place != grid),
            second_grid: (grid + 1..header.len())
                .find(|&it| is_title(header.get(it), dialect.field())),
            is_padded: header.values().any(|title| title != title.trim()),
            has_trailing_separators: false,
        })
    }

    /// Such a column is mostly empty, as at the edges of Markdown. It counts only where it has a value.
    pub fn has_untitled_column(&self) -> bool {
        self.titles.iter().any(|title| title.is_empty())
    }

    /// As Markdown has it, with a `|` before each row. That knows no quotes.
    pub fn is_markdown(&self) -> bool {
        self.separator == b'|' && self.titles[0].is_empty()
    }

    /// Gives `sink` a level for each row of `text` from `start` on, up to any other table.
    pub fn parse(
        &self,
        text: &str,
        start: usize,
        dialect: &Dialect,
        sink: Sink,
    ) -> Result<(), Flaw> {
        // Copies, because threads that count references to the same text slow one another down.
        let own = self.roles.iter().enumerate().filter_map(|(place, role)| match role {
            Role::Own(title) => Some((place, Arc::from(&**title))),
            _ => None,
        });
        let own = Vec::from_iter(own);
        let mut records = Records::new(text, start, self.separator);
        while let Some(record) = records.next() {
            let is_header = is_title(record.get(self.grid), dialect.field());
            if is_header && !self.has_titles_of(&record) {
                let cause = "a table with other columns starts here: give it a file of its own";
                return Err(Flaw::new(record.span().start, cause));
            } else if is_header || is_filler(&record) {
                continue;
            }
            let fault = self.fault_of(&record, &dialect.symbols);
            let has_fields = dialect.is_for_editing && fault.is_none();
            let grid = match fault {
                Some(cause) => Grid::Flawed(Flaw::new(record.span().start, cause)),
                None => self.grid_of(&record, dialect),
            };
            let own = own.iter().filter(|(place, _)| {
                !self.titles[*place].is_empty() || !record.get(*place).trim().is_empty()
            });
            sink(Level {
                name: self.name.map(|place| name_in(&record, place)),
                own: own.map(|(place, title)| self.own_in(&record, *place, title)).collect(),
                listed_as: self.number.and_then(|place| record.get(place).trim().parse().ok()),
                fields: if has_fields { self.fields_of(&record) } else { Vec::new() },
                ..Level::new(record.span(), Closure::Record, grid)
            });
        }
        Ok(())
    }

    /// As the header has where it recurs, in files that were joined.
    fn has_titles_of(&self, record: &Record) -> bool {
        let title = |place: usize| self.titles.get(place).map_or("", |title| title);
        (0..record.len().max(self.titles.len()))
            .all(|it| is_title(unguarded(record.get(it)), title(it)))
    }

    fn fields_of(&self, record: &Record) -> Vec<Field> {
        let columns = self.titles.iter().zip(&self.roles).enumerate();
        let fields = columns.map(|(place, (title, role))| {
            let value = record.span_of(place);
            Field { title: title.clone(), role: role.clone(), start: value.start, value }
        });
        fields.collect()
    }

    fn own_in(&self, record: &Record, place: usize, title: &Arc<str>) -> Own {
        let cell = if self.is_padded { record.get(place).trim() } else { record.get(place) };
        let value = OwnValue::from_cell(&unguarded(cell).replace("\r\n", "\n"));
        Own { title: title.clone(), value, span: record.span_of(place) }
    }

    /// Why the cells of `record` may not be in the columns where they seem to be.
    fn fault_of(&self, record: &Record, symbols: &Symbols) -> Option<String> {
        let next = record.get(self.grid + 1);
        let is_next_shaping =
            self.layers.into_iter().chain([self.width]).any(|it| it == Some(self.grid + 1));
        if record.has_open_quote() {
            Some(OPEN_QUOTE.into())
        } else if self.has_too_many_cells(record) {
            let separator = char::from(self.separator);
            Some(format!(
                "this row has more cells than the header: put quotes round a cell with {separator:?} in it"
            ))
        } else if self
            .second_grid
            .is_some_and(|it| ![record.get(self.grid), ""].contains(&record.get(it)))
        {
            Some("this row has boards in two columns of one title: rename one".into())
        } else if !is_next_shaping && is_next_row(record.get(self.grid), next, symbols) {
            let remedy = "join the rows with /, or end a board of one row with /";
            Some(format!("the next cell, {}, may be a row of the grid: {remedy}", excerpt(next)))
        } else {
            None
        }
    }

    /// Even an empty cell too many may have been pushed there, as in `Hello, world,`.
    fn has_too_many_cells(&self, record: &Record) -> bool {
        let is_cut = || !self.is_padded && record.values().any(|cell| cell.starts_with(' '));
        let has_more = || record.values().skip(self.titles.len()).any(|it| !it.trim().is_empty());
        record.len() > self.titles.len()
            && (!self.has_trailing_separators || has_more() || is_cut())
    }

    fn grid_of(&self, record: &Record, dialect: &Dialect) -> Grid {
        let layers = self.layers.map(|place| place.filter(|&it| !record.get(it).trim().is_empty()));
        let width = self.width.and_then(|place| record.get(place).trim().parse().ok());
        if dialect.takes_shortcut()
            && layers == [None; 2]
            && width.is_none()
            && let Ok(board) = record.get(self.grid).parse()
        {
            return Grid::Plain(board);
        }
        let symbols = &dialect.symbols;
        let grid = record.unescaped(self.grid);
        let rows = match Rows::of_maze(&grid, symbols) {
            Some(Ok(rows)) => rows,
            Some(Err(flaw)) => return Grid::Flawed(flaw),
            None => Rows::default().with_grid(&grid, symbols),
        };
        let further = (1..).zip(layers).filter_map(|(number, place)| {
            Some(Rows::for_layer(number).with_grid(&record.unescaped(place?), symbols))
        });
        Grid::of_record(record.span().start, rows, further, width)
    }
}

fn name_in(record: &Record, place: usize) -> Name {
    let text = record.get(place).trim_start_matches('\u{feff}').trim();
    Name { text: unguarded(text).replace("\r\n", "\n"), span: record.span_of(place) }
}

/// As empty rows are, and Markdown's rules and fences.
pub fn is_filler(record: &Record) -> bool {
    record.values().all(|cell| cell.trim().chars().all(|c| "-:`\u{1a}".contains(c)))
}

/// Whether `next`, the cell after a `grid` of one row, could be its second row, as in `a,R.O,..B`.
/// A number such as `0.0` is not, nor is a board of its own.
fn is_next_row(grid: &str, next: &str, symbols: &Symbols) -> bool {
    let Some((second, first)) =
        one_row(next, symbols).and_then(|it| Some((it, one_row(grid, symbols)?)))
    else {
        return false;
    };
    let is_number = symbols.is_empty() && next.trim().parse::<f64>().is_ok();
    let is_board = second.has(Content::is_red) && second.has(Content::is_goal);
    let is_word = !second.has(Content::is_terrain) && next.contains(char::is_lowercase);
    let has_wall_or_blue = second.has(|it| matches!(it, Content::Wall | Content::Blue));
    let fits = first.width() == second.width() || second.width() > 1 && has_wall_or_blue;
    fits && !is_number && !is_board && !is_word
}

/// The cells in `value`, if it has nothing else.
fn one_row(value: &str, symbols: &Symbols) -> Option<Row> {
    let signs = || scan(value, 0..value.len(), symbols).filter(|(sign, _)| *sign != Sign::Space);
    let is_row = signs().all(|(sign, _)| matches!(sign, Sign::Symbol(Some(_))));
    is_row.then(|| verbatim(signs())).filter(|row| row.width() > 0)
}
