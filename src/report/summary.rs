//! What `analyze` prints at the end.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use super::report_folder::Committed;
use crate::analysis::{Analysis, Tier, Totals};
use crate::best::Best;
use crate::collection::Entry;
use crate::playtests::{Played, Playtests, Surprise};
use crate::tables::{CollectionTotals, Record, Report, TableFormat, total_tables};
use crate::wording::{byte_size, counted, grouped, plain_path, shortened};

const LONGEST_SHOWN: usize = 5;
const COLLECTIONS_SHOWN: usize = 20;
const SURPRISES_SHOWN: usize = 3;
const MAX_BARS: usize = 20;
const BAR_WIDTH: u64 = 40;
/// What Excel and LibreOffice open, less the header.
const SPREADSHEET_ROWS: u64 = (1 << 20) - 1;

/// The labels of the boards with the longest solutions, by length and number.
#[derive(Clone, Debug)]
pub struct Longest(Best<(Reverse<usize>, u64), String>);

impl Default for Longest {
    fn default() -> Self {
        Self(Best::new(LONGEST_SHOWN))
    }
}

impl Longest {
    pub fn offer(&mut self, entry: &Entry, analysis: &Analysis) {
        if let Some(moves) = analysis.moves {
            self.0.offer((Reverse(moves), entry.number), || shortened(&entry.label(), 60));
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
    }
}

/// What [`analyze`](crate::analyze) has found and written. It displays as the command prints it.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) totals: Totals,
    pub(super) longest: Longest,
    pub(super) collections: Vec<CollectionTotals>,
    pub(super) move_limit: usize,
    pub(super) folder: PathBuf,
    pub(super) committed: Committed,
    pub(super) playtests: Option<Playtests>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_totals(f)?;
        if self.collections.len() > 1 {
            writeln!(f)?;
            self.write_collections(f)?;
        }
        if !self.totals.lengths.is_empty() {
            writeln!(f, "\nSolution lengths")?;
            write_histogram(f, &self.totals.lengths)?;
            writeln!(f, "\nLongest")?;
        }
        for (&(Reverse(moves), number), label) in self.longest.0.iter() {
            writeln!(f, "  {:>11}  {label} (board {number})", counted(moves as u64, "tilt"))?;
        }
        if let Some(playtests) = &self.playtests {
            write_playtests(f, playtests)?;
        }
        self.write_files(f)
    }
}

impl Summary {
    /// A total under its name in `summary.csv`, such as `solvable` or `rejected`.
    pub fn metric(&self, name: &str) -> Option<u64> {
        let metrics = total_tables::metrics(&self.totals, self.move_limit);
        metrics.into_iter().find_map(|(metric, value)| (metric == name).then_some(value))
    }

    fn write_totals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let totals = &self.totals;
        let boards = counted(totals.boards, "board");
        let states = counted(totals.states(|at| at.states), "state");
        writeln!(f, "Analyzed {boards}: {states}, {}", counted(totals.edges, "edge"))?;
        let mut line = |count: u64, what: &str| writeln!(f, "  {:>11}  {what}", grouped(count));
        let tiers =
            Tier::ALL.map(|tier| format!("{} {tier}", grouped(totals.tiers[tier as usize])));
        line(totals.solvable(), &format!("solvable: {}", tiers.join(", ")))?;
        // The default is the judges' limit, which means nothing to another game.
        let has_pairs = totals.other_marbles < totals.boards;
        if has_pairs || self.move_limit != Record::DEFAULT_MOVE_LIMIT {
            let limit = counted(self.move_limit as u64, "tilt");
            line(totals.within(self.move_limit), &format!("solvable within {limit}"))?;
        }
        line(totals.can_strand, "solvable, but can strand the player with no way to win")?;
        line(totals.unsolvable(), "unsolvable")?;
        if has_pairs && totals.other_marbles > 0 {
            line(totals.other_marbles, "with other marbles than one red and one blue")?;
        }
        line(totals.rejected, "rejected")
    }

    fn write_collections(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |cells: [&str; 5], name: &str| {
            writeln!(f, "  {}  {name}", cells.map(|cell| format!("{cell:>11}")).concat())
        };
        line(["boards", "solvable", "can strand", "median", "longest"], "collection")?;
        for CollectionTotals { name, totals, .. } in self.collections.iter().take(COLLECTIONS_SHOWN)
        {
            let [boards, solvable, can_strand] =
                [totals.boards, totals.solvable(), totals.can_strand].map(grouped);
            let [median, longest] = [totals.median_moves(), totals.max_moves()]
                .map(|moves| moves.map_or("none".into(), |moves| moves.to_string()));
            line([&boards, &solvable, &can_strand, &median, &longest], &shortened(name, 60))?;
        }
        match self.collections.len().saturating_sub(COLLECTIONS_SHOWN) {
            0 => Ok(()),
            more => writeln!(f, "  and {}", counted(more as u64, "more collection")),
        }
    }

    fn write_files(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Committed { files, format, removed } = &self.committed;
        let (page, tables): (Vec<_>, Vec<_>) =
            files.iter().partition(|(report, _)| **report == Report::Html);
        for (report, _) in page {
            writeln!(f, "\nOpen {} in a browser.", plain_path(&self.folder.join(report.file())))?;
        }
        writeln!(f, "\nWritten to {}", plain_path(&self.folder))?;
        for (report, written) in tables {
            let rows = counted(written.rows, "row");
            let width = "collection_lengths.".len() + format.name().len();
            let name = report.file_in(*format);
            writeln!(f, "  {:>11}  {name:<width$} {rows}", byte_size(written.bytes))?;
        }
        if !removed.is_empty() {
            writeln!(f, "Removed from the previous run: {}", removed.join(", "))?;
        }
        let too_long: Vec<_> = files
            .iter()
            .filter(|(_, written)| *format == TableFormat::Csv && written.rows > SPREADSHEET_ROWS)
            .map(|(report, _)| report.file())
            .collect();
        if !too_long.is_empty() {
            writeln!(
                f,
                "Too long for a spreadsheet: {}. Pick reports with ‹only›, as in ‹only› boards,html.",
                too_long.join(", ")
            )?;
        }
        Ok(())
    }
}

fn write_playtests(f: &mut fmt::Formatter<'_>, playtests: &Playtests) -> fmt::Result {
    let Playtests { players, levels, unmatched_rows, correlation, rejections, .. } = playtests;
    let players = counted(*players, "player");
    let boards = counted(levels.len() as u64, "board");
    writeln!(f, "\nPlay-tests: {players} on {boards}")?;
    if let Some(correlation) = correlation {
        writeln!(f, "  {correlation:>11.2}  rank correlation of difficulty and their times")?;
    }
    if *unmatched_rows > 0 {
        writeln!(f, "  {:>11}  found no board", counted(*unmatched_rows, "row"))?;
    }
    if !rejections.is_empty() {
        writeln!(
            f,
            "  {:>11}  rejected among the rows and files",
            grouped(rejections.len() as u64)
        )?;
    }
    for (surprise, word) in [(Surprise::Harder, "harder"), (Surprise::Easier, "easier")] {
        let label = |Played { level, .. }: &Played| match &level.name {
            Some(name) => shortened(name, 30),
            None => format!("board {}", level.board),
        };
        let found =
            Vec::from_iter(levels.iter().filter(|it| it.surprise == Some(surprise)).map(label));
        if !found.is_empty() {
            let shown = found[..found.len().min(SURPRISES_SHOWN)].join("; ");
            let more = if found.len() > SURPRISES_SHOWN { "; …" } else { "" };
            writeln!(f, "  {:>11}  far {word} than rated: {shown}{more}", found.len())?;
        }
    }
    Ok(())
}

/// A bar for each solution length, or for each few if there are many.
fn write_histogram(f: &mut fmt::Formatter<'_>, lengths: &BTreeMap<usize, u64>) -> fmt::Result {
    let (Some(&least), Some(&most)) = (lengths.keys().next(), lengths.keys().last()) else {
        return Ok(());
    };
    let step = (most - least + 1).div_ceil(MAX_BARS);
    let bar = |first: usize| {
        (first, lengths.range(first..first + step).map(|(_, boards)| boards).sum::<u64>())
    };
    let bars: Vec<_> = (least..=most).step_by(step).map(bar).collect();
    let tallest = bars.iter().map(|&(_, boards)| boards).max().unwrap_or(1);
    for (first, boards) in bars {
        let last = most.min(first + step - 1);
        let moves = if first == last { first.to_string() } else { format!("{first}..{last}") };
        let bar = "█".repeat((boards * BAR_WIDTH).div_ceil(tallest) as usize);
        writeln!(
            f,
            "  {moves:>11}  {bar}{}{}",
            if boards > 0 { " " } else { "" },
            grouped(boards)
        )?;
    }
    Ok(())
}
