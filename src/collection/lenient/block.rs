//! The rows of one board, and the verdict on them.

use std::sync::Arc;

use super::line::{Kind, Line};
use crate::collection::cells::likeness::{
    has_hole, has_piece, has_red, has_terrain, is_clean, is_near, is_one_typo_from_row,
    is_pictures, is_symbol,
};
use crate::collection::cells::runs::runs;
use crate::collection::cells::tile_cells::{is_code, unfolded, without_codes};
use crate::collection::cells::words::EMPTY_CELL;
use crate::puzzle::{Board, Fault, LAYER_MARK, MAX_SIDE, Size, draft_of};
use crate::wording::excerpt;

#[derive(Clone)]
pub struct Row {
    pub number: u64,
    pub cells: String,
    /// The line, if the row has it to itself.
    pub line: Option<Arc<Line>>,
}

impl Row {
    /// A line that is no row by itself is a damaged one.
    pub fn of(line: &Arc<Line>) -> Self {
        let cells =
            line.cells().map_or_else(|| without_codes(line.raw.trim()).into(), String::from);
        Self { number: line.number, cells, line: Some(line.clone()) }
    }

    pub fn width(&self) -> usize {
        self.cells.chars().count()
    }

    pub fn raw(&self) -> &str {
        self.line.as_ref().map_or(&self.cells, |line| &line.raw)
    }

    fn is_spaced(&self) -> bool {
        self.line
            .as_ref()
            .is_some_and(|line| matches!(line.kind, Kind::Row { is_spaced: true, .. }))
    }

    /// What stands before its first cell.
    fn margin(&self) -> &str {
        let mapped = self.line.as_ref().and_then(|line| line.mapped.as_deref());
        mapped.unwrap_or(self.raw()).split(|c| self.cells.starts_with(c)).next().unwrap_or_default()
    }
}

#[derive(Clone, Default)]
pub struct Block(pub Vec<Row>);

/// The line to blame, and the cause.
pub type Blame = (u64, String);

impl Block {
    /// A block whose rows all stand on one line.
    pub fn on_line(number: u64, rows: &[String]) -> Self {
        Self(rows.iter().map(|cells| Row { number, cells: cells.clone(), line: None }).collect())
    }

    fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|row| &*row.cells)
    }

    fn board(&self) -> Result<Board, Fault> {
        match unfolded(self.cells()) {
            Some(both) => Board::from_rows(both.iter().map(String::as_str)),
            None => Board::from_rows(self.cells()),
        }
    }

    /// The grid in one string, if all that keeps it from being a board is a rule of the game.
    pub fn draft(&self) -> Option<String> {
        self.board().err()?;
        let rows =
            unfolded(self.cells()).unwrap_or_else(|| self.cells().map(String::from).collect());
        draft_of(&rows)
    }

    /// The place of the row `+`, if it has two layers.
    pub fn layer_mark(&self) -> Option<usize> {
        self.cells().position(|row| row == LAYER_MARK)
    }

    pub fn any(&self, test: impl Fn(&str) -> bool) -> bool {
        self.cells().any(test)
    }

    /// The most common width, and of equally common ones the largest.
    pub fn width(&self) -> usize {
        let mut widths: Vec<usize> = self.0.iter().map(Row::width).collect();
        widths.sort_unstable();
        widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(0, |same| same[0])
    }

    pub fn has_size(&self, size: Size) -> bool {
        let rows = self.layer_mark().unwrap_or(self.0.len());
        rows == size.rows && self.cells().take(rows).all(|row| row.len() == size.cols)
    }

    /// Whether it has a wall all round, be it a board or not.
    pub fn is_walled(&self) -> bool {
        let is_wall = |row: &Row| row.cells.bytes().all(|cell| cell == b'#');
        matches!(&self.0[..], [top, _, .., bottom] if is_wall(top) && top.cells == bottom.cells)
            && self.cells().all(|row| row.starts_with('#') && row.ends_with('#'))
    }

    /// Whether it begins as a board with a wall all round does, and lacks the bottom.
    pub fn is_open_below(&self) -> bool {
        let closed = Self(self.0.iter().chain(self.0.first()).cloned().collect());
        closed.is_walled() && !self.is_walled()
    }

    /// Whether it is rows of emoji, or mostly symbols with some wall or floor. `G = nx.Graph(`,
    /// `[0, 0]` and `r#"` are not.
    pub fn is_like_a_grid(&self) -> bool {
        const MIN_SYMBOLS: usize = 5;
        let cells: String = self.cells().collect();
        let symbols = cells.chars().filter(|&c| is_symbol(c) || c == EMPTY_CELL).count();
        let is_mostly_symbols = symbols >= MIN_SYMBOLS && 4 * symbols >= 3 * cells.chars().count();
        is_mostly_symbols && (has_terrain(&cells) || cells.contains(EMPTY_CELL))
            || self.any(is_pictures) && self.width() > 2
    }

    /// Whether it also has a marble or a hole, unlike a banner of `#`.
    pub fn is_like_a_board(&self) -> bool {
        self.is_like_a_grid() && self.any(|row| has_piece(row) || is_pictures(row))
    }

    /// Whether these rows are more likely a part of another board than a bad board of their own.
    pub fn is_fragment(&self, is_apart: bool) -> bool {
        let width = self.width();
        let has = |piece: fn(&str) -> bool| {
            self.any(|row| is_clean(row) && row.len() == width && piece(row))
        };
        self.0.len() < 2 || !has(has_hole) && (!has(has_red) || !is_apart)
    }

    /// Drops a first or last line that merely touches a block without a header. If the rest has a
    /// wall all round, that is any line without a row, be it with one typo. If not, it is only a scrap.
    pub fn trim(&mut self) {
        let (width, last) = (self.width(), self.0.len() - 1);
        let without = |drops: &dyn Fn(&Row) -> bool| {
            usize::from(drops(&self.0[0]))..last + usize::from(!drops(&self.0[last]))
        };
        let holds_row = |line: &Arc<Line>| runs(&line.text).iter().any(|run| run.len() == width);
        let mut kept = without(&|row| {
            !is_one_typo_from_row(&row.cells, width) && !row.line.as_ref().is_some_and(holds_row)
        });
        let core =
            || Self(self.0.iter().take(kept.end).skip(kept.start).cloned().collect()).board();
        if kept.len() <= last && !core().is_ok_and(|board| board.walled_sides() == 4) {
            kept = without(&|row| self.is_scrap(row, width));
        }
        self.0.truncate(kept.end);
        self.0.drain(..kept.start.min(kept.end));
    }

    /// Whether `row` is too short to be one of `width` cells, as the answer `0` or the label `#1`
    /// beside a board is. What may be a damaged row stays, so that its board is refused.
    fn is_scrap(&self, row: &Row, width: usize) -> bool {
        const MAX_SCRAP_CELLS: usize = 3;
        let (cells, raw) = (row.cells.len(), row.raw().trim());
        // On a narrow board, three cells may be a row with one missing.
        let is_about_as_wide = is_near(cells, width) || is_near(raw.len(), width);
        // What is left of a row: `#.` of `#..R.#`, or `"#",` in a list. Among `# . . R`, any may be.
        let is_cut_off = cells > 1 && is_clean(raw)
            || raw.ends_with([',', ';'])
            || self.0[(self.0.len() - 1) / 2].is_spaced();
        cells <= MAX_SCRAP_CELLS && !is_about_as_wide && !is_cut_off
    }

    /// The verdict on rows that are known to be meant as a board, which starts on `line`.
    pub fn as_it_stands(&self, line: u64) -> Result<Board, Blame> {
        self.board().map_err(|fault| self.blame(line, &fault))
    }

    /// The verdict where a header on `line` gives the size.
    pub fn with_header(&self, line: u64, size: Size) -> Result<Board, Blame> {
        if size.rows > MAX_SIDE || size.cols > MAX_SIDE {
            let cause = format!(
                "the header asks for more than {MAX_SIDE} rows or columns, which is the limit"
            );
            return Err((line, cause));
        }
        let board = self.board();
        if self.has_size(size)
            || matches!(board, Err(Fault::Ragged { .. } | Fault::Stray(..) | Fault::TooLarge))
        {
            return board.map_err(|fault| self.blame(line, &fault));
        }
        let found = match (self.layer_mark().unwrap_or(self.0.len()), self.width()) {
            (0, _) => "no grid follows: add the rows, map their symbols with ‹symbols›, or remove the header".into(),
            (rows, cols) if (cols, rows) == (size.rows, size.cols) => format!("the grid has {rows} rows of {cols}: swapped?"),
            (rows, cols) => format!("the grid has {rows} rows of {cols}: mend one or the other"),
        };
        Err((line, format!("the header says {} rows of {}, but {found}", size.rows, size.cols)))
    }

    /// The verdict on text without a header; `None` if it is not even like a board.
    pub fn without_header(&self) -> Option<Result<Board, Blame>> {
        let line = self.0.first().filter(|_| self.0.len() >= 2)?.number;
        if self.layer_mark().is_some() {
            return Some(self.as_it_stands(line));
        }
        let verdict =
            self.as_it_stands(line).and_then(|board| self.doubt(&board).map_or(Ok(board), Err));
        let has = |piece: char| self.any(|row| is_clean(row) && row.contains(piece));
        let is_row = |row: &str| {
            has_terrain(row) && (row.len() > 2 || row.len() == 2 && is_clean(row))
                || is_pictures(row)
        };
        // Some programs print a list of lists with a cell on each line.
        let is_list =
            self.any(has_terrain) && self.0.iter().all(|row| row.margin().ends_with(['"', '\'']));
        let is_grid_like =
            self.width() > 1 && (has('R') && has('O') || self.any(is_row)) || is_list;
        (verdict.is_ok() || is_grid_like).then_some(verdict)
    }

    /// Why rows without a header may not be the board that they spell, if there is a reason.
    fn doubt(&self, board: &Board) -> Option<Blame> {
        let (first, is_comment) =
            (&self.0[0], |row: &&Row| row.line.as_ref().is_some_and(|line| line.is_comment));
        if let Some(row) =
            self.0.iter().find(is_comment).filter(|_| !self.0.iter().all(|row| is_comment(&row)))
        {
            let cause = "this row is a comment and others are not: remove it or its mark";
            return Some((row.number, format!("{}: {cause}", excerpt(row.raw()))));
        }
        // With no `.` anywhere, floor may have been left empty, which cannot be seen at the edges.
        let has_floor = self.any(|row| row.contains('.'));
        let empty_cells =
            |row: &Row| row.margin().chars().rev().take_while(|c| ",;\t".contains(*c)).count();
        let may_lack_cells = |row: &Row| match (has_floor, row.is_spaced()) {
            (true, is_spaced) => is_spaced && empty_cells(row) != empty_cells(first),
            (false, true) => row.raw().len() != 2 * row.cells.len() - 1,
            (false, false) => row.margin() != first.margin(),
        };
        // `# . R` is a row of three cells, or a comment with a row of two.
        let is_marked = |row: &Row| row.is_spaced() && row.raw().trim_start().starts_with("# ");
        let unmarked = || {
            Self::on_line(0, &Vec::from_iter(self.cells().map(|row| row.chars().skip(1).collect())))
                .board()
        };
        let may_be_comment = self.0.iter().all(|row| is_marked(row) && !is_comment(&row))
            && unmarked().is_ok_and(|rest| board.walled_sides() < 4 || rest.walled_sides() == 4);
        let cause = match board.walled_sides() {
            _ if may_be_comment => {
                "the # that starts each row may be a wall or a comment mark: remove the marks, or add an `N M` header"
            }
            4 => return None,
            _ if board.cols() == 1
                && self.0.iter().any(|row| row.raw().contains([',', '"', '\''])) =>
            {
                "this list has a cell on each line: put a row on each line, or give it as JSON"
            }
            3 => {
                "the board has a wall on just three sides: add the missing row or column, or an `N M` header if it is whole"
            }
            _ if !self.any(has_terrain) => {
                "the grid has no # or . to tell it from text: add an `N M` header"
            }
            _ if self.0.iter().any(may_lack_cells) => {
                "the grid may have empty cells at its edges: write . for floor, or add an `N M` header"
            }
            _ => return None,
        };
        Some((first.number, cause.into()))
    }

    /// Shows the row at fault with its line; a fault of the whole board goes to the board's `line`.
    fn blame(&self, line: u64, fault: &Fault) -> Blame {
        let rows_above =
            self.layer_mark().filter(|_| fault.is_in_second_layer()).map_or(0, |mark| mark + 1);
        let Some(row) = fault.row().and_then(|row| self.0.get(rows_above + row)) else {
            return (line, fault.to_string());
        };
        let raw = &*row.raw().replace(is_code, "?");
        let column = fault.cell().and_then(|cell| raw.get(..raw.find(&row.cells)? + cell.col()));
        let place = match column.filter(|_| row.line.is_some()) {
            Some(before) => format!("column {} of {}", before.chars().count() + 1, excerpt(raw)),
            None => excerpt(raw),
        };
        let cause = match fault {
            Fault::Stray(_, EMPTY_CELL) => "a cell is empty: write . for floor".into(),
            Fault::Stray(..) => format!("{fault}, or map it to a cell or tile with ‹symbols›"),
            _ => fault.to_string(),
        };
        (row.number, format!("{place}: {cause}"))
    }
}
