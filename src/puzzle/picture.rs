//! A board as a terminal shows it.

use super::{Board, Size, State, ThinWall, Tile};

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
        let insides = marks.iter().map(|mark| match &**mark {
            "." => " ".repeat(CELL_WIDTH),
            "#" => "#".repeat(CELL_WIDTH),
            mark => format!(" {mark:2}"),
        });
        let is_closed = |wall: ThinWall| {
            self.has_thin_wall(wall) || wall.cells().iter().any(|&cell| self.is_wall(cell))
        };
        draw_maze(self.size, CELL_WIDTH, &Vec::from_iter(insides), is_closed)
    }

    /// What the tiles in its picture are, as in `O hole, S sticky cell`; `None` if it has just a hole.
    pub(crate) fn legend(&self) -> Option<String> {
        let entry = |tile: Tile| format!("{} {}", tile.symbol(), tile.label());
        self.has_tiles().then(|| Vec::from_iter(self.kinds_of_tile().map(entry)).join(", "))
    }
}

/// The lines of a maze whose cells have these `insides`, each of `width` characters, with a wall all
/// round and on each side between two cells that `is_closed`.
pub(crate) fn draw_maze(
    size: Size,
    width: usize,
    insides: &[String],
    is_closed: impl Fn(ThinWall) -> bool,
) -> Vec<String> {
    let has_wall = |wall: ThinWall| !wall.is_inside(size) || is_closed(wall);
    let side = |mark: &str| mark.repeat(width) + "+";
    let mut lines = vec![format!("+{}", side("-").repeat(size.cols))];
    for row in Vec::from_iter(size.cells()).chunks(size.cols) {
        let mut cells = String::from("|");
        let mut walls = String::from("+");
        for &cell in row {
            cells += &insides[size.index(cell)];
            cells += if has_wall(ThinWall::right_of(cell)) { "|" } else { " " };
            walls += &side(if has_wall(ThinWall::below(cell)) { "-" } else { " " });
        }
        lines.extend([cells, walls]);
    }
    lines
}
