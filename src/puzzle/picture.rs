//! A board as a terminal shows it.

use super::{Board, Cell, State, Tile, Tilt};

/// Room for a marble on a tile, and a space.
const CELL_WIDTH: usize = 3;

impl Board {
    /// The rows of a picture for a terminal, with the marbles and coins of `state`. With tiles, the
    /// cells stand apart, and `RS` is a red marble on a sticky cell. With thin walls it is drawn as
    /// a maze, which the commands read too.
    ///
    /// ```
    /// let maze: tiltgraph::Board = "R../.../+/..$/.../+/.J./...".parse()?;
    /// assert_eq!(
    ///     maze.picture(&maze.start()),
    ///     [
    ///         "+---+---+---+",
    ///         "| R     | $ |",
    ///         "+   +---+   +",
    ///         "|           |",
    ///         "+---+---+---+",
    ///     ]
    /// );
    /// # Ok::<(), tiltgraph::BoardError>(())
    /// ```
    pub fn picture(&self, state: &State) -> Vec<String> {
        if self.is_plain() {
            return self.draw(state);
        }
        let marks = self.cell_marks(state);
        if self.has_thin_walls() {
            return self.as_maze(&marks);
        }
        let row = |marks: &[String]| -> String {
            marks.iter().map(|mark| format!("{mark:CELL_WIDTH$}")).collect()
        };
        marks.chunks(self.cols()).map(|marks| row(marks).trim_end().into()).collect()
    }

    /// What stands on each cell in `state`: `RS` is a red marble on a sticky cell.
    pub(crate) fn cell_marks(&self, state: &State) -> Vec<String> {
        let mut marks = Vec::from_iter(self.draw(state).concat().chars().map(String::from));
        for (cell, tile) in self.tiles_left(state) {
            let mark = &mut marks[self.size.index(cell)];
            mark.retain(|symbol| matches!(symbol, 'R' | 'B'));
            mark.push(tile.symbol());
        }
        marks
    }

    fn as_maze(&self, marks: &[String]) -> Vec<String> {
        let is_closed =
            |cell: Cell, tilt: Tilt| self.is_wall(cell) || self.step(cell, tilt).is_none();
        let inside = |cell: Cell| match &*marks[self.size.index(cell)] {
            "." => " ".repeat(CELL_WIDTH),
            "#" => "#".repeat(CELL_WIDTH),
            mark => format!(" {mark:2}"),
        };
        let mut lines = vec![format!("+{}", "---+".repeat(self.cols()))];
        for row in Vec::from_iter(self.size.cells()).chunks(self.cols()) {
            let mut cells = String::from("|");
            let mut below = String::from("+");
            for &cell in row {
                cells += &inside(cell);
                cells += if is_closed(cell, Tilt::Right) { "|" } else { " " };
                below += if is_closed(cell, Tilt::Down) { "---+" } else { "   +" };
            }
            lines.extend([cells, below]);
        }
        lines
    }

    /// What the tiles in its picture are, as in `O hole, S sticky cell`; `None` if it has just a hole.
    pub(crate) fn legend(&self) -> Option<String> {
        let entry = |tile: Tile| format!("{} {}", tile.symbol(), tile.label());
        self.has_tiles().then(|| Vec::from_iter(self.kinds_of_tile().map(entry)).join(", "))
    }
}
