//! The one job behind `analyze`, whether its rows become CSV or Arrow.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::AnalyzeOptions;
use super::summary::Longest;
use crate::analysis::{Analyzed, CollectionTotals, Extras, Totals};
use crate::batch::{
    Chunk, ChunkWriter, Context, Flow, Rejected, Searcher, Task, each_board, each_board_of,
};
use crate::collection::{Collection, Entry, Grouping, Rejection, Step, is_computed};
use crate::common_folder::CommonFolder;
use crate::error::{Error, Result};
use crate::page::{self, Duplicates, Hardest, Sample};
use crate::playtests::{Level, Playtests, Results};
use crate::tables::board_tables::{Rows, RowsByReport, add_board, add_rejection};
use crate::tables::changes::{Changes, check_two};
use crate::tables::row::Values;
use crate::tables::{Record, Report, Schema, playtest_table, total_tables};
use crate::wording::{excerpt, plain};

/// A run that is ready to start, and will write rows of the format `R`.
pub struct Tabulation<R> {
    pub schema: Schema,
    /// How many boards it takes, if not all.
    batch: Option<usize>,
    move_limit: usize,
    extras: Extras,
    /// The boards for the page, if there is to be one.
    sample: Option<Sample>,
    are_collections_paths: bool,
    /// Those that are carried, and that which the boards are grouped by.
    own_columns: Vec<String>,
    /// The names in `carry` that are ours, and so are in the table anyway.
    carried_in_vain: Vec<String>,
    /// Where the page's paths start, if there is to be one.
    folder: CommonFolder,
    results: Option<Results>,
    format: PhantomData<fn() -> R>,
}

/// What is known only after the last board.
pub struct Findings {
    pub collections: Vec<CollectionTotals>,
    pub longest: Longest,
    /// The skipped files and, if they are wanted, the changes and the play-tests.
    pub last_tables: Vec<(Report, Vec<Values>)>,
    pub page: Option<Vec<u8>>,
    pub playtests: Option<Playtests>,
}

impl<R: Rows> Tabulation<R> {
    /// Fails at once if the options do not suit the boards.
    pub fn new(
        boards: &mut Collection,
        batch: Option<usize>,
        options: &AnalyzeOptions,
    ) -> Result<Self> {
        let mut schema = Schema::new(&options.reports);
        if batch.is_some() && !options.results.is_empty() {
            return Err(Error::options("‹results› needs all the boards at once"));
        }
        let results = Results::read(&options.results)?;
        schema.reports.retain(|&report| report != Report::Playtests || results.is_some());
        let mut carried_in_vain = Vec::new();
        for name in options.carry.iter().map(|name| name.trim()) {
            if is_computed(name) {
                carried_in_vain.push(plain(name));
            } else if !schema.carried.iter().any(|carried| carried == name) {
                schema.carried.push(name.into());
            }
        }
        let own_columns = Vec::from_iter(
            schema.carried.iter().cloned().chain(options.group_by.column().map(String::from)),
        );
        boards.await_own_columns(own_columns.clone(), Vec::new());
        if schema.has(Report::Changes) && batch.is_some() {
            return Err(Error::options("changes needs all the boards at once"));
        }
        options.group_by.column().map(check_is_own).transpose()?;
        if schema.has(Report::Changes) && options.group_by == Grouping::Path {
            check_two(boards.paths())?;
        }
        boards.group_by(options.group_by.clone());
        let has_page = schema.has(Report::Html);
        Ok(Self {
            batch,
            move_limit: options.move_limit,
            extras: schema.extras(),
            sample: has_page.then(Sample::default),
            are_collections_paths: options.group_by.column().is_none(),
            own_columns,
            carried_in_vain,
            folder: if has_page {
                CommonFolder::of(boards.files())
            } else {
                CommonFolder::default()
            },
            schema,
            results,
            format: PhantomData,
        })
    }

    /// Gives the boards' rows to `consume`, in order and a few boards at a time.
    pub fn run(
        self,
        boards: &mut Collection,
        context: &Context,
        mut consume: impl FnMut(&mut RowsByReport<R>) -> Result<()>,
    ) -> Result<Findings> {
        for name in &self.carried_in_vain {
            context.observer.note(&format!(
                "{name} is computed. A column of yours with that title is {name}_given."
            ));
        }
        if let Some(results) = &self.results {
            let mut rows = RowsByReport::default();
            for rejection in &results.rejections {
                context.observer.reject(rejection);
                add_rejection(&mut rows, rejection);
            }
            results.check()?;
            consume(&mut rows)?;
            rows.write();
        }
        let consume = |rows: &mut _| consume(rows).map(|()| Flow::GoOn);
        let finished = match self.batch {
            Some(count) => {
                let mut steps = boards.by_ref().take(count).map(Step::Read);
                let finished = each_board(|_| steps.next(), context, &self, |done| done, consume)?;
                boards.check_own_columns()?;
                finished
            }
            None => each_board_of(boards, None, context, &self, consume)?,
        };
        let notes = finished.kept.into_iter().reduce(BoardNotes::merged).unwrap_or_default();
        self.conclude(notes, &finished.rejected, boards, context)
    }

    /// Makes the totals, the last tables and the page of the `notes` on all the boards.
    fn conclude(
        self,
        mut notes: BoardNotes,
        rejected: &Rejected,
        boards: &mut Collection,
        context: &Context,
    ) -> Result<Findings> {
        let collections: Vec<_> = (boards.groups().iter().enumerate())
            .map(|(place, name)| CollectionTotals {
                name: name.to_string(),
                totals: notes.totals.remove(&place).unwrap_or_default(),
            })
            .collect();

        let skipped = total_tables::skipped(&boards.take_skipped());
        let mut last_tables = vec![(Report::Skipped, skipped)];
        if self.schema.has(Report::Changes) {
            // If files are collections, their number is known only now.
            check_two(collections.len())?;
            last_tables.push((Report::Changes, notes.changes.rows(context)));
        }
        let playtests = self.results.map(|results| Playtests::new(results, notes.levels));
        if let Some(playtests) = &playtests {
            playtests.notes.iter().for_each(|note| context.observer.note(note));
            if self.schema.has(Report::Playtests) {
                last_tables.push((Report::Playtests, playtest_table::rows(playtests)));
            }
        }
        let page = self.sample.map(|sample| {
            let run = page::Run {
                totals: &Totals::sum(&collections),
                collections: &collections,
                are_collections_paths: self.are_collections_paths,
                folder: &self.folder,
                rejected,
                move_limit: self.move_limit,
                max_states: context.max_states,
                has_table: self.schema.has(Report::Boards),
                playtests: playtests.as_ref(),
            };
            page::report(&run, sample, notes.hardest, &notes.duplicates)
        });
        Ok(Findings { collections, longest: notes.longest, last_tables, page, playtests })
    }
}

/// Fails if `column`, which is to group the boards, is one of ours.
fn check_is_own(column: &str) -> Result<()> {
    if !is_computed(column) {
        return Ok(());
    }
    Err(Error::options(format!(
        "boards cannot be grouped by {}, which is computed: \
         give path, file or a column of your own, such as {}_given",
        excerpt(column),
        plain(column.trim())
    )))
}

impl<R: Rows> Task for Tabulation<R> {
    type PerThread = BoardNotes;
    type Chunk = RowsByReport<R>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        notes: &mut BoardNotes,
        out: &mut ChunkWriter<RowsByReport<R>>,
    ) -> Result<(), Rejection> {
        searcher.analyze(entry, self.extras, |Analyzed { graph, analysis }| {
            let record = Record::new(entry, analysis, self.move_limit);
            add_board(out, &self.schema, &record, graph);
            notes.totals.entry(entry.collection.place).or_default().add(&entry.board, analysis);
            notes.longest.offer(entry, analysis);
            notes.levels.extend(
                self.results
                    .as_ref()
                    .and_then(|results| results.level(entry, record.fingerprint(), analysis)),
            );
            if let Some(sample) = &self.sample {
                sample.offer(&record, &self.own_columns);
                notes.hardest.offer(&record, &self.own_columns);
                notes.duplicates.add(&record);
            }
            if self.schema.has(Report::Changes) {
                notes.changes.add(&record);
            }
        })
    }

    fn reject(&self, rejection: &Rejection, notes: &mut BoardNotes, rows: &mut RowsByReport<R>) {
        add_rejection(rows, rejection);
        notes.totals.entry(rejection.collection.place).or_default().rejected += 1;
        if self.schema.has(Report::Changes) {
            notes.changes.add_rejection(rejection);
        }
    }
}

/// What is remembered of the boards once their rows are written. Each thread keeps its own.
#[derive(Default)]
pub struct BoardNotes {
    /// By the place of the collection.
    totals: BTreeMap<usize, Totals>,
    longest: Longest,
    hardest: Hardest,
    duplicates: Duplicates,
    changes: Changes,
    /// The boards that play-testers' results may be about.
    levels: Vec<Level>,
}

impl BoardNotes {
    fn merged(mut self, other: Self) -> Self {
        for (place, totals) in other.totals {
            self.totals.entry(place).or_default().merge(&totals);
        }
        self.longest.merge(other.longest);
        self.hardest.merge(other.hardest);
        self.duplicates.merge(other.duplicates);
        self.changes.merge(other.changes);
        self.levels.extend(other.levels);
        self
    }
}
