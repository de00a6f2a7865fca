//! The reader's invariant: in whatever text boards stand, they come out the same or there is an error.

use proptest::prelude::*;
use tiltgraph::Collection;

use crate::helpers::{boards, bordered, headed, seeded};
use crate::reader::read;

/// How a row is spelled: what stands before and after each cell, and between two.
const CELLS: [(&str, &str, &str); 11] = [
    ("", "", ""),
    ("", "", " "),
    ("", "", ","),
    ("", "", "\t"),
    ("", "", " | "),
    ("'", "'", ", "),
    ("'", "'", " "),
    ("\"", "\"", ","),
    ("<td>", "</td>", ""),
    ("\x1b[01;31m\x1b[K", "\x1b[m\x1b[K", ""),
    ("'", "'", ",\n"),
];

/// What stands around a row.
const ROWS: [(&str, &str); 12] = [
    ("", ""),
    ("\"", "\","),
    ("'", "',"),
    ("[", "],"),
    ("{", "},"),
    ("\"", "\\r\\n\" +"),
    ("| ", " |"),
    ("rows.add(\"", "\");"),
    ("<tr>", "</tr>"),
    ("vec![", "],"),
    ("<row cells=\"", "\"/>"),
    ("", "\n"),
];

/// What stands before the first row and after the last, on their lines or on lines of its own.
const HOSTS: [(&str, &str); 17] = [
    ("", ""),
    ("solve([", "])"),
    ("array([", "], dtype='<U1')"),
    ("{\"board\": [", "], \"par\": 2}"),
    ("char[][] map = {\n", "\n};"),
    ("let rows = vec![\n", "\n];"),
    ("const lines = `", "`.split(\"\\n\");"),
    ("KNOWN = {\"\"\"", "\"\"\": 3}"),
    ("assertEquals(3, solve(", "));"),
    ("```text\n", "\n```"),
    ("<table>", "</table>"),
    ("Level one: ", " (easy)"),
    ("print(x, ", "  # the end"),
    ("b = [\n", "\n]"),
    ("b = [", "]\n0"),
    ("", "\n0"),
    ("Hi Bob,\n\nEach cell is one of '.', '#', 'O', 'R', 'B'.\n\n", ""),
];

/// What may follow one of the rows.
const INTRUDERS: [&str; 11] = [
    "",
    "",
    "  # top",
    " // a row",
    " /* x */",
    "\n|---|---|",
    "\n",
    "\n// the middle",
    "\n+--+--+",
    "\n|:-:|:-:|",
    "  # red is here",
];

#[derive(Clone, Debug)]
pub struct Host {
    cells: (&'static str, &'static str, &'static str),
    row: (&'static str, &'static str),
    around: (&'static str, &'static str),
    rows_a_line: usize,
    intruder: (&'static str, usize),
    has_empty_floor: bool,
    /// What stands before every line.
    mark: &'static str,
}

impl Host {
    pub fn spell(&self, rows: &[String]) -> String {
        let (open, close, gap) = self.cells;
        let is_table = [",", "\t", " | "].contains(&gap) && ["", "| "].contains(&self.row.0);
        // With no wall either, nothing but letters would be left.
        let has_walls = rows.concat().contains('#');
        let cell = |cell: char| match cell {
            '.' if self.has_empty_floor && is_table && has_walls => {
                format!("{open}{close}")
            }
            _ => format!("{open}{cell}{close}"),
        };
        let row = |row: &String| {
            format!(
                "{}{}{}",
                self.row.0,
                row.chars().map(cell).collect::<Vec<_>>().join(gap),
                self.row.1
            )
        };
        // Rows share a line only where something shows their ends.
        let rows_a_line =
            if self.row.1.len() > 1 && self.row.0 != "| " { self.rows_a_line } else { 1 };
        let spelled: Vec<String> = rows.iter().map(row).collect();
        let mut lines: Vec<String> =
            spelled.chunks(rows_a_line).map(|rows| rows.join(" ")).collect();
        let after = self.intruder.1 % lines.len();
        lines[after] += self.intruder.0;
        let text = format!("{}{}{}", self.around.0, lines.join("\n"), self.around.1);
        text.lines().map(|line| format!("{}{line}\n", self.mark)).collect::<String>() + "\n"
    }
}

pub fn hosts() -> impl Strategy<Value = Host> {
    use prop::sample::select;
    let intruder = (select(&INTRUDERS[..]), 0..9usize);
    (
        select(&CELLS[..]),
        select(&ROWS[..]),
        select(&HOSTS[..]),
        select(&[1, 1, 1, 2, 3, 99][..]),
        intruder,
        prop::bool::weighted(0.1),
        select(&["", "", "", "", "# ", "// "][..]),
    )
        .prop_map(|(cells, row, around, rows_a_line, intruder, has_empty_floor, mark)| Host {
            cells,
            row,
            around,
            rows_a_line,
            intruder,
            has_empty_floor,
            mark,
        })
        .prop_filter("a list has no empty cells", |host| {
            !host.has_empty_floor || !host.around.0.starts_with("b = [")
        })
        .prop_filter("a table is not double-spaced", |host| {
            host.row.1 != "\n" || !host.intruder.0.contains('-')
        })
        .prop_filter("a cell a line needs brackets", |host| {
            !host.cells.2.contains('\n') || host.row.1.starts_with([']', '}'])
        })
}

pub fn any_boards() -> impl Strategy<Value = Vec<String>> {
    // A grid of nothing but marbles cannot be told from letters.
    let has_floor = boards().prop_filter("floor", |rows| rows.concat().contains('.'));
    let tile = prop::option::weighted(
        0.3,
        (prop::sample::select(&["X", "S"][..]), any::<prop::sample::Index>()),
    );
    (has_floor, any::<bool>(), tile).prop_map(|(rows, has_border, tile)| {
        let rows = if has_border { bordered(&rows) } else { rows };
        let Some((tile, place)) = tile else { return rows };
        let first = rows.join("/");
        let floor = Vec::from_iter(first.match_indices('.').map(|(at, _)| at));
        let at = *place.get(&floor);
        let mut second = first.replace(['R', 'B', 'O'], ".");
        second.replace_range(at..=at, tile);
        format!("{first}/+/{second}").split('/').map(String::from).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(6000) })]

    #[test]
    fn boards_in_any_host_come_out_the_same_or_with_an_error(pasted in prop::collection::vec((any_boards(), hosts()), 1..3)) {
        let text: String = pasted.iter().map(|(rows, host)| host.spell(rows)).collect();
        let wanted: Vec<String> = pasted.iter().map(|(rows, _)| rows.join("/")).collect();
        let (errors, found): (Vec<_>, Vec<_>) = read(text.clone()).into_iter().partition(|found| found.starts_with('!'));
        prop_assert!(found.iter().all(|board| wanted.contains(board)), "another board, {found:?}, from\n{text}");
        prop_assert!(found == wanted || !errors.is_empty(), "a board is lost, {found:?}, from\n{text}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_shortcut_for_plain_boards_agrees_with_the_lexer(parts in prop::collection::vec(prop_oneof![3 => any_boards().prop_map(|rows| headed(&rows)), 2 => "(; |; 2 3|; ##.|; a|[#.RO]{1,5}|[1-3] [1-3]|text|)\n"], 1..8)) {
        // A map of symbols, even one that changes nothing, keeps the shortcut out.
        let all = |boards: Collection| boards.map(|read| format!("{:?}", read.map_err(|it| (it.number, it.line)))).collect::<Vec<_>>();
        let boards = || Collection::from_reader("in", std::io::Cursor::new(parts.concat()));
        prop_assert_eq!(all(boards()), all(boards().with_symbols("r=R,R=R,B=B,b=B,O=O,o=O,0=O,G=G").unwrap()), "{}", parts.concat());
    }
}

#[test]
fn the_usual_hosts_are_read_and_not_just_refused() {
    let rows = ["...", "R#O", "B#."].map(String::from);
    let code = [(0, 1), (0, 2), (0, 5), (5, 3), (6, 3), (7, 4), (5, 9)]
        .map(|(cells, row)| (cells, row, 1..6));
    let others = [(0, 0, 6..8), (1, 0, 9..10), (4, 6, 0..1), (8, 8, 10..11), (9, 0, 0..1)];
    for (cells, row, arounds) in code.into_iter().chain(others) {
        for (&around, rows_a_line) in
            HOSTS[arounds].iter().flat_map(|around| [(around, 1), (around, 99)])
        {
            let host = Host {
                cells: CELLS[cells],
                row: ROWS[row],
                around,
                rows_a_line,
                intruder: ("", 0),
                has_empty_floor: false,
                mark: "",
            };
            assert_eq!(read(host.spell(&rows)), [".../R#O/B#."], "{}", host.spell(&rows));
        }
    }
}
