//! The files that `analyze` can write, and the columns of each.

use super::board_tables::{
    DepthRow, DistanceRow, EdgeRow, ErrorRow, EscapeDistanceRow, EscapeRow, StateRow, TrapRow,
    UnsolvableRow,
};
use super::changes::Changes;
use super::grouping::GroupColumn;
use super::playtest_table::PlaytestRow;
use super::row::{Heading, Row};
use super::total_tables::{DepthTotalRow, LengthRow, SkippedRow, SummaryRow, by_collection};
use super::{CollectionTotals, Column};
use crate::analysis::Extras;

/// A file that [`analyze`](crate::analyze) can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Report {
    /// A row a board, with every [`Column`].
    Boards,
    /// The states at each depth of each board.
    Depths,
    /// The states at each distance of each board.
    Distances,
    /// Every escape state.
    Escapes,
    /// Every unsolvable state.
    Unsolvable,
    /// The states at each depth, over all boards.
    DepthTotals,
    /// The boards of each solution length.
    Lengths,
    /// The totals.
    Summary,
    /// The rejected boards and files. It is always written.
    Errors,
    /// The page for people to read.
    Html,
    /// Every state. It is large, and optional.
    States,
    /// From every state to each escape state. It is large, and optional.
    EscapeDistances,
    /// The files in folders that were passed over.
    Skipped,
    /// The totals of each collection.
    Collections,
    /// The boards of each solution length, for each collection.
    CollectionLengths,
    /// The states at each depth, for each collection.
    CollectionDepths,
    /// The named boards that differ between exactly two collections. It is optional.
    Changes,
    /// Every tilt from a solvable state to an unsolvable one. It is optional.
    Traps,
    /// Each board that a play-tester played. It is written only if there are results.
    Playtests,
    /// Every tilt from one state to another. It is large, and optional.
    Edges,
}

impl Report {
    /// Every report.
    pub const ALL: &[Self] = &[
        Self::Boards,
        Self::Depths,
        Self::Distances,
        Self::Escapes,
        Self::Unsolvable,
        Self::DepthTotals,
        Self::Lengths,
        Self::Summary,
        Self::Errors,
        Self::Html,
        Self::States,
        Self::EscapeDistances,
        Self::Skipped,
        Self::Collections,
        Self::CollectionLengths,
        Self::CollectionDepths,
        Self::Changes,
        Self::Traps,
        Self::Playtests,
        Self::Edges,
    ];

    /// The name of its file, where tables are CSV.
    pub fn file(self) -> &'static str {
        match self {
            Self::Boards => "boards.csv",
            Self::Depths => "depths.csv",
            Self::Distances => "distances.csv",
            Self::Escapes => "escapes.csv",
            Self::Unsolvable => "unsolvable.csv",
            Self::DepthTotals => "depth_totals.csv",
            Self::Lengths => "lengths.csv",
            Self::Summary => "summary.csv",
            Self::Errors => "errors.csv",
            Self::Html => "report.html",
            Self::States => "states.csv",
            Self::EscapeDistances => "escape_distances.csv",
            Self::Skipped => "skipped.csv",
            Self::Collections => "collections.csv",
            Self::CollectionLengths => "collection_lengths.csv",
            Self::CollectionDepths => "collection_depths.csv",
            Self::Changes => "changes.csv",
            Self::Traps => "traps.csv",
            Self::Playtests => "playtests.csv",
            Self::Edges => "edges.csv",
        }
    }

    /// The name of its file, where tables have that `format`.
    pub fn file_in(self, format: TableFormat) -> String {
        if self == Self::Html {
            self.file().into()
        } else {
            format!("{}.{}", self.name(), format.name())
        }
    }

    /// Its name in `--only` and `--with`.
    pub fn name(self) -> &'static str {
        self.file().strip_suffix(".csv").unwrap_or("html")
    }

    /// Whether it is written only on request.
    pub(crate) fn is_optional(self) -> bool {
        matches!(
            self,
            Self::States | Self::EscapeDistances | Self::Changes | Self::Traps | Self::Edges
        )
    }

    /// Whether it follows from the totals alone.
    #[cfg(feature = "arrow")]
    pub(crate) fn is_total(self) -> bool {
        matches!(self, Self::DepthTotals | Self::Lengths | Self::Summary)
            || matches!(self, Self::Collections | Self::CollectionLengths | Self::CollectionDepths)
    }
}

/// How [`analyze`](crate::analyze) writes its tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// Text that any program reads.
    #[default]
    Csv,
    /// Typed and compressed columns. Without the feature `parquet`, asking for it is an error.
    Parquet,
}

impl TableFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Csv, Self::Parquet];

    /// Its name in `--format`, and the extension of its files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Parquet => "parquet",
        }
    }
}

/// The reports of one run, and their columns.
#[derive(Clone)]
pub(crate) struct Schema {
    /// Each once, in order.
    pub reports: Vec<Report>,
    /// The columns of `boards.csv`. Its header and its rows both follow this list.
    pub board_columns: Vec<Column>,
    /// The boards' own columns that follow those.
    pub carried: Vec<String>,
    /// The columns that make the collections, if any do.
    pub group_by: Vec<GroupColumn>,
}

impl Schema {
    /// For a run that asks for these reports. It always has the errors too.
    pub fn new(asked: &[Report]) -> Self {
        let is_wanted = |report: &Report| asked.contains(report) || *report == Report::Errors;
        let reports = Report::ALL.iter().copied().filter(is_wanted).collect();
        Self {
            reports,
            board_columns: Column::ALL.to_vec(),
            carried: Vec::new(),
            group_by: Vec::new(),
        }
    }

    pub fn has(&self, report: Report) -> bool {
        self.reports.contains(&report)
    }

    /// Those that are carried, and those that the boards are grouped by.
    pub fn own_columns(&self) -> Vec<String> {
        let grouping = self.group_by.iter().filter(|column| column.computed.is_none());
        self.carried.iter().chain(grouping.map(|column| &column.name)).cloned().collect()
    }

    /// What a search must find for these reports, beyond the graph.
    pub fn extras(&self) -> Extras {
        let with_measures = [Report::Boards, Report::Html, Report::Changes];
        let has_measures = with_measures.into_iter().any(|report| self.has(report));
        let groups_by = |name: &str| self.group_by.iter().any(|column| column.is(name));
        Extras {
            without_blue: has_measures
                || groups_by("moves_without_blue")
                || groups_by("blue_matters"),
            obstacle: self.has(Report::Boards) || self.has(Report::Html) || groups_by("obstacle"),
            shortest_paths: self.has(Report::Escapes),
        }
    }

    pub fn headings(&self, report: Report) -> Vec<Heading> {
        match report {
            Report::Boards => Column::headings(&self.board_columns, &self.carried),
            Report::Depths => DepthRow::headings(),
            Report::Distances => DistanceRow::headings(),
            Report::Escapes => EscapeRow::headings(),
            Report::Unsolvable => UnsolvableRow::headings(),
            Report::DepthTotals => DepthTotalRow::headings(),
            Report::Lengths => LengthRow::headings(),
            Report::Summary => SummaryRow::headings(),
            Report::Errors => ErrorRow::headings(),
            Report::Html => Vec::new(),
            Report::States => StateRow::headings(),
            Report::EscapeDistances => EscapeDistanceRow::headings(),
            Report::Skipped => SkippedRow::headings(),
            Report::Collections => by_collection(CollectionTotals::headings(&self.group_by)),
            Report::CollectionLengths => by_collection(LengthRow::headings()),
            Report::CollectionDepths => by_collection(DepthTotalRow::headings()),
            Report::Changes => Changes::headings(),
            Report::Traps => TrapRow::headings(),
            Report::Playtests => PlaytestRow::headings(),
            Report::Edges => EdgeRow::headings(),
        }
    }
}
