//! The one table of a board's columns. The CSV header and row, the sort keys, the filters and the
//! page's data follow from it, and a test holds the manual to it. Programs rely on the order:
//! add at the end.

use super::Column;
use super::column::Reader::{Cell, Count, Decimal, Fingerprint, Flag, Grid, Text, Tilts, Word};

pub(super) const COLUMNS: &[Column] = &[
    Column {
        name: "board",
        meaning: "The board's number, from 1 across all inputs.",
        reader: Count(|row| Some(row.entry.number)),
    },
    Column {
        name: "name",
        meaning: "The name that the file gives, else the file's stem if it holds one board.",
        reader: Text(|row| row.entry.name.as_deref()),
    },
    Column {
        name: "source",
        meaning: "The file that it came from.",
        reader: Text(|row| Some(&row.entry.source)),
    },
    Column {
        name: "line",
        meaning: "The line of its header or first row.",
        reader: Count(|row| Some(row.entry.line).filter(|&line| line > 0)),
    },
    Column {
        name: "rows",
        meaning: "Its rows, with the border.",
        reader: Count(|row| Some(row.entry.board.rows() as u64)),
    },
    Column {
        name: "cols",
        meaning: "Its columns, with the border.",
        reader: Count(|row| Some(row.entry.board.cols() as u64)),
    },
    Column {
        name: "reds",
        meaning: "Its red marbles.",
        reader: Count(|row| Some(row.entry.board.start().reds().len() as u64)),
    },
    Column {
        name: "blues",
        meaning: "Its blue marbles.",
        reader: Count(|row| Some(row.entry.board.start().blues().len() as u64)),
    },
    Column {
        name: "solvable",
        meaning: "Whether it can be won.",
        reader: Flag(|row| Some(row.analysis.moves.is_some())),
    },
    Column {
        name: "moves",
        meaning: "The fewest tilts that win, whatever the move limit.",
        reader: Count(|row| Some(row.analysis.moves? as u64)),
    },
    Column {
        name: "within_limit",
        meaning: "Whether it can be won within the move limit.",
        reader: Flag(|row| Some(row.analysis.moves.is_some_and(|moves| moves <= row.move_limit))),
    },
    Column {
        name: "solution",
        meaning: "The alphabetically first of the optimal solutions.",
        reader: Tilts(|row| &row.analysis.solution),
    },
    Column {
        name: "optimal_solutions",
        meaning: "The ways to win in the fewest tilts; 0 if it is unsolvable.",
        reader: Count(|row| Some(row.analysis.optimal_solutions)),
    },
    Column {
        name: "states",
        meaning: "The states that can be reached, escape states included.",
        reader: Count(|row| Some(row.analysis.states)),
    },
    Column {
        name: "edges",
        meaning: "The tilts from one state to another.",
        reader: Count(|row| Some(row.analysis.edges)),
    },
    Column {
        name: "losing_tilts",
        meaning: "The tilts, over all states, that drop a blue marble or roll any into a pit.",
        reader: Count(|row| Some(row.analysis.losing_tilts)),
    },
    Column {
        name: "escape_states",
        meaning: "The states with no coin left, and with every red marble dropped or every target covered.",
        reader: Count(|row| Some(row.analysis.escape_states)),
    },
    Column {
        name: "unsolvable_states",
        meaning: "The states from which it cannot be won.",
        reader: Count(|row| Some(row.analysis.unsolvable_states)),
    },
    Column {
        name: "max_depth",
        meaning: "The largest depth of any state.",
        reader: Count(|row| Some(row.analysis.depths.len() as u64 - 1)),
    },
    Column {
        name: "max_distance",
        meaning: "The largest distance of any state.",
        reader: Count(|row| (row.analysis.distances.len() as u64).checked_sub(1)),
    },
    Column {
        name: "moves_to_strand",
        meaning: "The fewest tilts that reach an unsolvable state, if there is one.",
        reader: Count(|row| Some(row.analysis.moves_to_strand? as u64)),
    },
    Column {
        name: "search_states",
        meaning: "The states that are nearer than the first escape: what a patient solver looks through.",
        reader: Count(|row| Some(row.challenge()?.search_states)),
    },
    Column {
        name: "luck_bits",
        meaning: "-log2 of the chance that a player who picks evenly among a state's edges plays an optimal solution.",
        reader: Decimal(3, |row| Some(row.challenge()?.luck_millibits())),
    },
    Column {
        name: "detours",
        meaning: "The fewest tilts, over the optimal solutions, that raise the summed Manhattan distance from each red to its nearest hole, from each target to its nearest fitting marble, and from each coin to its nearest red.",
        reader: Count(|row| Some(row.challenge()?.detours)),
    },
    Column {
        name: "solution_traps",
        meaning: "The tilts that lose or enter an unsolvable state, over the states on optimal solutions.",
        reader: Count(|row| Some(row.challenge()?.solution_traps)),
    },
    Column {
        name: "difficulty",
        meaning: "A score of how hard it is to solve.",
        reader: Decimal(2, |row| Some(row.challenge()?.score.into())),
    },
    Column {
        name: "tier",
        meaning: "The band of that score: easy, medium, hard or expert.",
        reader: Word(|row| Some(row.challenge()?.tier().name())),
    },
    Column {
        name: "fingerprint",
        meaning: "Equal for boards that differ only by rotation, mirroring or outer rows and columns of wall.",
        reader: Fingerprint(|row| row.fingerprint()),
    },
    Column {
        name: "grid",
        meaning: "The rows, joined by /, then after + those of the tiles, and after another those of the thin walls.",
        reader: Grid(|row| &row.entry.board),
    },
    Column {
        name: "collection",
        meaning: "The path that it was found under, as it was typed; or its group, if the boards are grouped in another way.",
        reader: Text(|row| Some(&row.collection.name)),
    },
    Column {
        name: "moves_without_blue",
        meaning: "The fewest tilts that win with the blue marbles taken off, if that is solvable within the limit on states and there are no targets.",
        reader: Count(|row| Some(row.analysis.moves_without_blue? as u64)),
    },
    Column {
        name: "stoppers",
        meaning: "The fewest tilts, over the optimal solutions, after which one marble rests against another.",
        reader: Count(|row| Some(row.challenge()?.stoppers)),
    },
    Column {
        name: "walls",
        meaning: "Its wall cells, less a border that is all wall.",
        reader: Count(|row| Some(row.entry.board.inner_walls() as u64)),
    },
    Column {
        name: "blue_matters",
        meaning: "Whether moves_without_blue differs from moves, if it is solvable, has no targets and is within the limit on states without blue.",
        reader: Flag(|row| row.analysis.blue_matters),
    },
    Column {
        name: "obstacle",
        meaning: "Why it is unsolvable: walled_off, never_steered or drops_blue. It is empty where that is not settled, as with targets, pits or coins.",
        reader: Word(|row| Some(row.analysis.obstacle?.name())),
    },
    Column {
        name: "density",
        meaning: "Its walls as a share of the cells that they are counted among.",
        reader: Decimal(2, |row| {
            let board = &row.entry.board;
            Some(share(board.inner_walls() as u64, board.inner_area() as u64, 100))
        }),
    },
    Column {
        name: "unsolvable_share",
        meaning: "Its unsolvable states as a share of its states.",
        reader: Decimal(3, |row| {
            Some(share(row.analysis.unsolvable_states, row.analysis.states, 1000))
        }),
    },
];

/// `part` over `whole` in so many `steps`, with a half rounded up.
fn share(part: u64, whole: u64, steps: u64) -> u64 {
    (2 * part * steps + whole) / (2 * whole)
}

pub(super) const EDIT_COLUMNS: &[Column] = &[
    Column {
        name: "edit",
        meaning: "What the cell becomes: wall, floor, red, blue, or a tile such as hole. Or what one of its sides does: wall-right, wall-below, open-right or open-below.",
        reader: Word(|row| Some(row.entry.edit?.kind.name())),
    },
    Column { name: "cell", meaning: "That cell.", reader: Cell(|row| Some(row.entry.edit?.cell)) },
    Column {
        name: "from",
        meaning: "Where the tile or the marble was, if one moves.",
        reader: Cell(|row| row.entry.edit?.from),
    },
];
