//! The files that `analyze` can write.

use super::changes::Changes;
use super::total_tables;
use crate::analysis::Column;
use crate::graph::Extras;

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
    ];

    /// The name of its file.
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
        }
    }

    /// Its name in `--only` and `--with`.
    pub fn name(self) -> &'static str {
        self.file().strip_suffix(".csv").unwrap_or("html")
    }

    /// Whether it is written only on request.
    pub(crate) fn is_optional(self) -> bool {
        matches!(self, Self::States | Self::EscapeDistances | Self::Changes)
    }

    /// The reports of a run that asks for these: each once, in order, and always the errors.
    pub(crate) fn of_run(asked: &[Self]) -> Vec<Self> {
        let is_wanted = |report: &Self| asked.contains(report) || *report == Self::Errors;
        Self::ALL.iter().copied().filter(is_wanted).collect()
    }

    /// What a search must find for these reports, beyond the graph.
    pub(crate) fn extras(reports: &[Self]) -> Extras {
        let shows_columns = |report| matches!(report, &Self::Boards | &Self::Html | &Self::Changes);
        Extras {
            moves_without_blue: reports.iter().any(shows_columns),
            shortest_paths: reports.contains(&Self::Escapes),
        }
    }

    /// The columns of a table. Programs rely on the order, so new ones go at the end.
    pub(crate) fn header(self) -> Vec<String> {
        let names = match self {
            Self::Boards => return Column::ALL.iter().map(Column::to_string).collect(),
            Self::Html => return Vec::new(),
            Self::Collections => return total_tables::collections_header(),
            Self::Changes => return Changes::header(),
            Self::Depths => "board,depth,states,escape_states,unsolvable_states",
            Self::Distances => "board,distance,states",
            Self::Escapes => "board,blue,depth,shortest_paths,path",
            Self::Unsolvable => "board,red,blue,depth,entry",
            Self::DepthTotals => "depth,states,escape_states,unsolvable_states,stranded_states",
            Self::Lengths => "moves,boards",
            Self::Summary => "metric,value",
            Self::Errors => "board,source,line,error",
            Self::States => "board,red,blue,depth,distance,best_tilts",
            Self::EscapeDistances => "board,red,blue,escape_blue,distance",
            Self::Skipped => "source,reason",
            Self::CollectionLengths => "collection,moves,boards",
            Self::CollectionDepths => {
                "collection,depth,states,escape_states,unsolvable_states,stranded_states"
            }
        };
        names.split(',').map(String::from).collect()
    }
}
