//! The files that `analyze` can write.

/// A part of one report, ready to append to its file.
pub struct Rows {
    pub report: Report,
    pub bytes: Vec<u8>,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Report {
    Boards,
    Depths,
    Distances,
    Escapes,
    Unsolvable,
    DepthTotals,
    Lengths,
    Summary,
    Errors,
    Html,
    States,
    EscapeDistances,
}

impl Report {
    pub const ALL: [Self; 12] = [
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
    ];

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
        }
    }

    /// Its name in `--only` and `--with`.
    pub fn name(self) -> &'static str {
        self.file().strip_suffix(".csv").unwrap_or("html")
    }

    /// Whether it is written only on request.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::States | Self::EscapeDistances)
    }

    /// The header row of a table. Programs rely on the order, so new columns go at the end.
    pub fn header(self) -> Option<&'static str> {
        Some(match self {
            Self::Boards => {
                "board,name,source,line,rows,cols,reds,blues,solvable,moves,within_limit,solution,\
                 optimal_solutions,states,edges,losing_tilts,escape_states,unsolvable_states,\
                 max_depth,max_distance,moves_to_strand,search_states,luck_bits,detours,\
                 solution_traps,difficulty,tier,fingerprint,grid"
            }
            Self::Depths => "board,depth,states,escape_states,unsolvable_states",
            Self::Distances => "board,distance,states",
            Self::Escapes => "board,blue,depth,shortest_paths,path",
            Self::Unsolvable => "board,red,blue,depth,entry",
            Self::DepthTotals => "depth,states,escape_states,unsolvable_states",
            Self::Lengths => "moves,boards",
            Self::Summary => "metric,value",
            Self::Errors => "board,source,line,error",
            Self::Html => return None,
            Self::States => "board,red,blue,depth,distance",
            Self::EscapeDistances => "board,red,blue,escape_blue,distance",
        })
    }
}
