//! What `tweak` prints for people: a map of the toggles, and the most useful edits.

use std::collections::BTreeMap;
use std::fmt;

use crate::analysis::{Advice, Analysis, Effect, Suggestion};
use crate::collection::Entry;
use crate::puzzle::{Board, Cell, Edit, ThinWall, WALL};
use crate::wording::{counted, grouped};

const HEADINGS: [&str; 5] = ["tilts", "solutions", "unsolvable", "without blue", "difficulty"];
/// The place of that column in a row, after the edit's own.
const WITHOUT_BLUE: usize = 4;

pub(crate) struct EditMap {
    headline: String,
    board: Board,
    /// What stands in each cell of the map.
    marks: Vec<String>,
    /// And on each side between floor cells, if the board has thin walls.
    side_marks: BTreeMap<ThinWall, String>,
    advice: Advice,
}

impl EditMap {
    pub fn new(entry: &Entry, analysis: &Analysis) -> Self {
        let state = match analysis.challenge {
            Some(challenge) => {
                let tilts = counted(analysis.solution.len() as u64, "tilt");
                let strands = match analysis.unsolvable_states {
                    0 => "never strands the player",
                    _ => "can strand the player with no way to win",
                };
                format!("{tilts}, {}, {strands}", challenge.tier())
            }
            None => analysis.obstacle.map_or("unsolvable".into(), |obstacle| {
                format!("unsolvable, as {}", obstacle.describe(&entry.board))
            }),
        };
        let board = entry.board.clone();
        let mut map = Self {
            headline: format!("{}: {state}", entry.label()),
            marks: board.cell_marks(&board.start()),
            side_marks: BTreeMap::new(),
            advice: Advice::new(&board, Effect::of(analysis)),
            board,
        };
        entry
            .board
            .toggles()
            .chain(entry.board.thin_toggles())
            .for_each(|toggle| map.mark(toggle, "?"));
        map
    }

    pub fn add(&mut self, edit: Edit, after: Effect) {
        if edit.from.is_none() {
            self.mark(edit, &or_dash(after.moves));
        }
        self.advice.offer(edit, after);
    }

    fn mark(&mut self, toggle: Edit, moves: &str) {
        if let Some(side) = toggle.thin_wall() {
            let wall = if side.is_below() { "_" } else { "|" };
            let wall = if self.board.has_thin_wall(side) { wall } else { "" };
            self.side_marks.insert(side, format!("{wall}{moves}"));
            return;
        }
        let index = self.board.size().index(toggle.cell);
        let wall = if self.board.symbols()[index] == WALL { "#" } else { "" };
        self.marks[index] = format!("{wall}{moves}");
    }

    fn write_map(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let legend = too_large_among(&self.marks);
        writeln!(f, "Tilts to win if that cell is toggled (# a wall now, - unsolvable{legend})")?;
        self.board.legend().map_or(Ok(()), |legend| writeln!(f, "Tiles: {legend}"))?;
        write_grid(f, &self.marks, self.board.cols(), 1)
    }

    /// The board with a row and a column between each two, for the sides.
    fn write_side_map(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        let cols = 2 * size.cols - 1;
        let place = |cell: Cell| 2 * (cell.row() * cols + cell.col());
        let mut marks = vec![String::new(); (2 * size.rows - 1) * cols];
        for (cell, mark) in size.cells().zip(self.board.cell_marks(&self.board.start())) {
            marks[place(cell)] = mark;
        }
        for (side, mark) in &self.side_marks {
            marks[place(side.cell()) + if side.is_below() { cols } else { 1 }] = mark.clone();
        }
        let legend = too_large_among(&marks);
        writeln!(f, "\nTilts to win if that side is toggled (| or _ a thin wall now{legend})")?;
        write_grid(f, &marks, cols, 2)
    }

    /// A heading with no cells, and a row for each of the best edits.
    fn rows_of(&self, suggestion: &Suggestion) -> Vec<Vec<String>> {
        let edits = match suggestion.count {
            0 => "no edit".into(),
            count => counted(count, "edit"),
        };
        let row = |(edit, after): &(Edit, Effect)| {
            let changes = cells(&self.advice.before).into_iter().zip(cells(after));
            let shown =
                changes.map(|(old, new)| if old == new { old } else { format!("{old} → {new}") });
            [format!("  {edit}")].into_iter().chain(shown).collect()
        };
        let heading = vec![format!("{}: {edits}", suggestion.title())];
        [heading].into_iter().chain(suggestion.best().map(row)).collect()
    }
}

impl fmt::Display for EditMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.headline)?;
        self.write_map(f)?;
        if !self.side_marks.is_empty() {
            self.write_side_map(f)?;
        }
        let mut rows: Vec<_> = self
            .advice
            .suggestions
            .iter()
            .flat_map(|suggestion| self.rows_of(suggestion))
            .collect();
        if rows.iter().any(|row| row.len() > 1) {
            rows.insert(0, [""].into_iter().chain(HEADINGS).map(String::from).collect());
        }
        // With targets, blue is an ordinary colour, so no length is without it.
        if self.board.has_targets() || self.board.start().blues().is_empty() {
            rows.iter_mut()
                .filter(|row| row.len() > 1)
                .for_each(|row| drop(row.remove(WITHOUT_BLUE)));
        }
        let width = |column: usize| {
            rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max().unwrap_or(0)
        };
        writeln!(f)?;
        for row in &rows {
            let cells = row.iter().enumerate().map(|(column, cell)| match column {
                0 => format!("{cell:<0$}", width(0)),
                _ => format!("{cell:>0$}", 2 + width(column)),
            });
            writeln!(f, "{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

fn too_large_among(marks: &[String]) -> &'static str {
    if marks.iter().any(|mark| mark.ends_with('?')) { ", ? too many states" } else { "" }
}

/// `marks` in rows of `cols`, with the board's rows and columns named. Those are a `pitch` apart.
fn write_grid(
    f: &mut fmt::Formatter<'_>,
    marks: &[String],
    cols: usize,
    pitch: usize,
) -> fmt::Result {
    let label = |axis: char, place: usize| {
        if place.is_multiple_of(pitch) { format!("{axis}{}", place / pitch) } else { String::new() }
    };
    let labels = Vec::from_iter((0..cols).map(|col| label('c', col)));
    let width = 1 + marks.iter().chain(&labels).map(String::len).max().unwrap_or(0);
    let rows = marks.chunks(cols).enumerate().map(|(row, marks)| (label('r', row), marks));
    for (label, cells) in [(String::new(), &labels[..])].into_iter().chain(rows) {
        let cells = String::from_iter(cells.iter().map(|cell| format!("{cell:>width$}")));
        writeln!(f, "{}", format!("{label:>4}{cells}").trim_end())?;
    }
    Ok(())
}

/// The measures under [`HEADINGS`].
fn cells(effect: &Effect) -> [String; 5] {
    [
        or_dash(effect.moves),
        grouped(effect.optimal_solutions),
        grouped(effect.unsolvable_states),
        if effect.gave_up_without_blue { "?".into() } else { or_dash(effect.moves_without_blue) },
        or_dash(effect.difficulty.map(|score| format!("{score:.2}"))),
    ]
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}
