//! The jobs that report on boards: `analyze`, `solve` and the export of graphs.

mod analyze;
mod answers;
#[cfg(feature = "arrow")]
pub mod arrow;
mod csv_files;
mod export;
mod grouper;
#[cfg(feature = "parquet")]
mod parquet_files;
#[cfg(any(feature = "arrow", test))]
mod reply;
mod report_folder;
mod solve;
mod summary;
mod tabulate;

pub use analyze::{AnalyzeOptions, analyze};
pub(crate) use answers::frames;
pub(crate) use export::guard;
pub use export::{export_graph, export_graphs};
pub use solve::{Answer, SolveOptions, solve};
pub use summary::Summary;
