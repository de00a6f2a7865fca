//! A contestant's Marble Escape solver, run as `solver JUDGE [FAULT[+FAULT…] [DIRECTIONS]]`.
//!
//! It shares no code with the library on purpose: a mistake that `check` names here has been
//! recognised from the outside.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::{env, process, thread, time::Duration};

/// Row and column.
type Cell = (usize, usize);

const SIDE: usize = 16;
const TILTS: [char; 4] = ['U', 'R', 'D', 'L'];
/// The faults that a DIRECTION can confine to one tilt.
const TILT_FAULTS: &str = "early-win give-up break-on-blue plugged-hole red-first blue-first \
    wrong-step-back skip-red-stuck skip-blue-stuck short-slide";
const OTHER_FAULTS: &str = "red-alone each-apart confused colliding-keys dfs limit-9 limit-11 \
    eleventh-first swapped-loop swapped-bound swapped-index odd red-column blue-stays wrong-letters \
    stack no-turning-back one-more zero-for-none prompt timing crash hang flood deaf no-newline padded chatty";

enum Outcome {
    Moved(Cell, Cell),
    Skipped,
    Lost,
    Won,
}

struct Solver {
    fault: String,
    directions: String,
    limit: usize,
    rows: usize,
    cols: usize,
    grid: [[u8; SIDE]; SIDE],
    visited: [[[[bool; SIDE]; SIDE]; SIDE]; SIDE],
}

fn ahead((row, col): Cell, tilt: char, steps: isize) -> Cell {
    match tilt {
        'U' => (row.wrapping_add_signed(-steps), col),
        'R' => (row, col.wrapping_add_signed(steps)),
        'D' => (row.wrapping_add_signed(steps), col),
        _ => (row, col.wrapping_add_signed(-steps)),
    }
}

impl Solver {
    fn has(&self, fault: &str, tilt: char) -> bool {
        self.is(fault) && (self.directions.is_empty() || self.directions.contains(tilt))
    }

    fn is(&self, fault: &str) -> bool {
        self.fault.split('+').any(|own| own == fault)
    }

    fn read(&mut self) -> (Cell, Cell) {
        let input = io::read_to_string(io::stdin()).unwrap();
        let mut words = input.split_whitespace();
        self.rows = words.next().unwrap().parse().unwrap();
        self.cols = words.next().unwrap().parse().unwrap();
        let (mut red, mut blue) = ((0, 0), (0, 0));
        for (row, line) in words.take(self.rows).enumerate() {
            let width = match self.fault.as_str() {
                "swapped-loop" => self.rows,
                _ => self.cols,
            };
            for (col, symbol) in line.bytes().take(width).enumerate() {
                self.grid[row][col] = symbol;
                match symbol {
                    b'R' => red = (row, col),
                    b'B' => blue = (row, col),
                    _ => {}
                }
            }
        }
        (red, blue)
    }

    fn in_hole(&self, (row, col): Cell) -> bool {
        self.grid[row][col] == b'O'
    }

    fn is_open(&self, (row, col): Cell) -> bool {
        let (height, width) = match self.fault.as_str() {
            "swapped-bound" => (self.cols, self.rows),
            _ => (self.rows, self.cols),
        };
        row < height && col < width && self.grid[row][col] != b'#'
    }

    fn slide(&self, mut cell: Cell, tilt: char, obstacle: Option<Cell>) -> (Cell, usize) {
        let most = if self.has("short-slide", tilt) { 6 } else { SIDE };
        let mut steps = 0;
        while steps < most && !self.in_hole(cell) {
            let next = ahead(cell, tilt, 1);
            if !self.is_open(next) || (obstacle == Some(next) && !self.in_hole(next)) {
                break;
            }
            cell = next;
            steps += 1;
        }
        (cell, steps)
    }

    fn tilt(&self, red: Cell, blue: Cell, tilt: char) -> Outcome {
        let red_first = self.has("red-first", tilt);
        let blue_first = self.has("blue-first", tilt);
        let (mut new_red, red_steps) = self.slide(red, tilt, red_first.then_some(blue));
        let (mut new_blue, blue_steps) = self.slide(blue, tilt, blue_first.then_some(red));
        if (red_steps, blue_steps) == (0, 0)
            || (red_steps == 0 && self.has("skip-red-stuck", tilt))
            || (blue_steps == 0 && self.has("skip-blue-stuck", tilt))
        {
            return Outcome::Skipped;
        }
        if new_red == new_blue && (!self.in_hole(new_red) || self.has("plugged-hole", tilt)) {
            if (red_steps > blue_steps) != self.has("wrong-step-back", tilt) {
                new_red = ahead(new_red, tilt, -1);
            } else {
                new_blue = ahead(new_blue, tilt, -1);
            }
        }
        let blue_column = if self.is("red-column") { new_red.1 } else { new_blue.1 };
        let drops_blue = self.in_hole((new_blue.0, blue_column));
        if self.in_hole(new_red) && self.has("early-win", tilt) {
            Outcome::Won
        } else if drops_blue && (self.in_hole(new_red) || !self.is("blue-stays")) {
            Outcome::Lost
        } else if self.in_hole(new_red) {
            Outcome::Won
        } else if self.is("odd") && (new_red == blue || new_blue == red) && red_steps > 1 {
            // Takes a marble that stops where the other one started for an overlap.
            Outcome::Skipped
        } else {
            Outcome::Moved(new_red, new_blue)
        }
    }

    /// Marks a state, and says whether it was new.
    fn visit(&mut self, red: Cell, blue: Cell) -> bool {
        let (rows, cols, is_apart) = (self.rows, self.cols, self.is("each-apart"));
        let mut mark =
            |a: Cell, b: Cell| !std::mem::replace(&mut self.visited[a.0][a.1][b.0][b.1], true);
        let split = |index: usize| (index / SIDE, index % SIDE);
        let flat = |(row, col): Cell, stride: usize| row * stride + col;
        match self.fault.as_str() {
            "red-alone" => mark(red, (0, 0)),
            _ if is_apart => mark(red, (0, 0)) | mark((0, 0), blue),
            "confused" => mark(red.min(blue), red.max(blue)),
            "colliding-keys" => mark(split(flat(red, cols) + flat(blue, cols)), (0, 0)),
            "swapped-index" => mark(split(flat(red, rows)), split(flat(blue, rows))),
            _ => mark(red, blue),
        }
    }

    fn breadth_first(&mut self, red: Cell, blue: Cell) -> Option<String> {
        let late_limit = self.fault == "eleventh-first";
        let mut queue = VecDeque::from([(red, blue, String::new())]);
        let take = if self.is("stack") { VecDeque::pop_back } else { VecDeque::pop_front };
        while let Some((red, blue, path)) = take(&mut queue) {
            if path.len() >= self.limit && !late_limit {
                break;
            }
            for tilt in TILTS {
                match self.tilt(red, blue, tilt) {
                    Outcome::Won => return Some(format!("{path}{tilt}")),
                    Outcome::Lost if self.has("give-up", tilt) => return None,
                    Outcome::Lost if self.has("break-on-blue", tilt) => break,
                    Outcome::Moved(red, blue) if self.visit(red, blue) => {
                        queue.push_back((red, blue, format!("{path}{tilt}")));
                    }
                    _ => {}
                }
            }
            if path.len() >= self.limit {
                break;
            }
        }
        None
    }

    /// Tries every way whose tilts change their axis each time, which is enough under the true rules.
    fn turning(&self, red: Cell, blue: Cell, path: &str) -> Option<String> {
        let turns = |tilt: &char| match path.chars().last() {
            Some(last) => "LR".contains(last) != "LR".contains(*tilt),
            None => true,
        };
        let tilts = TILTS.into_iter().filter(turns).filter(|_| path.len() < self.limit);
        let paths = tilts.filter_map(|tilt| match self.tilt(red, blue, tilt) {
            Outcome::Won => Some(format!("{path}{tilt}")),
            Outcome::Moved(red, blue) => self.turning(red, blue, &format!("{path}{tilt}")),
            _ => None,
        });
        paths.min_by_key(String::len)
    }

    fn depth_first(&mut self, red: Cell, blue: Cell, path: &str) -> Option<String> {
        if path.len() >= self.limit {
            return None;
        }
        let paths = TILTS.into_iter().filter_map(|tilt| match self.tilt(red, blue, tilt) {
            Outcome::Won => Some(format!("{path}{tilt}")),
            Outcome::Moved(red, blue) if self.visit(red, blue) => {
                self.depth_first(red, blue, &format!("{path}{tilt}"))
            }
            _ => None,
        });
        paths.min_by_key(String::len)
    }
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let [judge, fault, direction] = [1, 2, 3].map(|at| args.get(at).map_or("", String::as_str));
    let among = |names: &str, word: &str| names.split(' ').any(|name| name == word);
    let is_known = |fault: &str| among(TILT_FAULTS, fault) || among(OTHER_FAULTS, fault);
    if !among("13459 13460 15644 15653", judge)
        || !(fault.is_empty() || fault.split('+').all(is_known))
        || !(direction.is_empty()
            || (among(TILT_FAULTS, fault) && among("D L R U LR DU LU", direction)))
    {
        eprintln!("usage: solver JUDGE [FAULT [DIRECTION]]");
        process::exit(2);
    }
    match fault {
        "deaf" => return println!("-1"),
        "flood" => loop {
            print!("{}", "-1\n".repeat(1000));
        },
        "chatty" => eprint!("{}", "debug: still going.\n".repeat(10_000)),
        _ => {}
    }

    let mut solver = Solver {
        fault: fault.to_string(),
        directions: direction.to_string(),
        limit: match (fault, judge) {
            _ if fault.contains("limit-9") => 9,
            _ if fault.contains("limit-11") => 11,
            (_, "15653") => usize::MAX,
            _ => 10,
        },
        rows: 0,
        cols: 0,
        grid: [[b'#'; SIDE]; SIDE],
        visited: [[[[false; SIDE]; SIDE]; SIDE]; SIDE],
    };
    let (red, blue) = solver.read();
    assert!(fault != "crash" || solver.rows <= 5, "row out of range");
    solver.visit(red, blue);
    let path = match fault {
        "dfs" => solver.depth_first(red, blue, ""),
        _ if solver.is("no-turning-back") => solver.turning(red, blue, ""),
        _ => solver.breadth_first(red, blue),
    };

    let answer = match (judge, path) {
        (_, None) if fault == "hang" => loop {
            thread::sleep(Duration::from_secs(1));
        },
        ("13459", path) => u8::from(path.is_some()).to_string(),
        (_, None) if solver.is("zero-for-none") => "0".to_string(),
        (_, Some(path)) if solver.is("one-more") => (path.len() + 1).to_string(),
        (_, None) => "-1".to_string(),
        ("15644", Some(path)) if fault == "wrong-letters" => {
            let swapped = path.replace('L', "r").replace('R', "L").to_uppercase();
            format!("{}\n{swapped}", path.len())
        }
        ("15644", Some(path)) => format!("{}\n{path}", path.len()),
        (_, Some(path)) => path.len().to_string(),
    };
    match fault {
        "no-newline" => print!("{answer}"),
        "padded" => print!("{}  \r\n\r\n\n", answer.replace('\n', " \r\n")),
        _ if solver.is("prompt") => println!("Enter 2 numbers: {answer}"),
        _ if solver.is("timing") => println!("{answer}\ntook 12 ms"),
        _ => println!("{answer}"),
    }
    io::stdout().flush().unwrap();
}
