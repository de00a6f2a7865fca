//! The one job behind `analyze`, whether its rows become CSV or Arrow.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;

use super::AnalyzeOptions;
use super::grouper::{Grouper, MetGroups};
use super::summary::Longest;
use crate::analysis::{Analyzed, Extras, Totals};
use crate::batch::{
    Chunk, ChunkWriter, Context, Flow, Rejected, Searcher, Task, each_board, each_board_of,
};
use crate::collection::{Collection, Entry, Rejection, Step, is_computed};
use crate::common_folder::CommonFolder;
use crate::error::{Error, Result};
use crate::page::{self, Duplicates, Hardest, OutlierRows, PlayedRows, Sample};
use crate::playtests::{Level, Playtests, Results};
use crate::tables::board_tables::{Rows, RowsByReport, add_board, add_rejection};
use crate::tables::changes::{Changes, check_two};
use crate::tables::grouping::{GroupColumn, sort_groups};
#[cfg(feature = "arrow")]
use crate::tables::own_types::OwnTypes;
use crate::tables::row::Values;
use crate::tables::{
    CollectionTotals, Column, Grouping, Record, Report, Schema, TableFormat, playtest_table,
    total_tables,
};
use crate::wording::plain;

/// A run that is ready to start, and will write rows of the format `R`.
pub struct Tabulation<R> {
    pub schema: Schema,
    /// How many boards it takes, if not all.
    batch: Option<usize>,
    move_limit: usize,
    extras: Extras,
    /// The boards for the page, if there is to be one.
    sample: Option<Sample>,
    grouper: Grouper,
    /// As the schema gives them.
    own_columns: Vec<String>,
    /// The names in `carry` that are ours, and so are in the table anyway.
    carried_in_vain: Vec<String>,
    /// Where the page's paths start, if there is to be one.
    folder: CommonFolder,
    results: Option<Results>,
    format: TableFormat,
    rows: PhantomData<fn() -> R>,
}

/// What is known only after the last board.
pub struct Findings {
    pub collections: Vec<CollectionTotals>,
    pub longest: Longest,
    /// The skipped files and, if they are wanted, the changes and the play-tests.
    pub last_tables: Vec<(Report, Vec<Values>)>,
    pub page: Option<Vec<u8>>,
    pub playtests: Option<Playtests>,
    #[cfg(feature = "arrow")]
    pub own_types: OwnTypes,
}

impl<R: Rows> Tabulation<R> {
    /// Fails at once if the options do not suit the boards.
    pub fn new(
        boards: &mut Collection,
        batch: Option<usize>,
        options: &AnalyzeOptions,
    ) -> Result<Self> {
        let mut schema = options.schema();
        if batch.is_some() && !options.results.is_empty() {
            return Err(Error::options("‹results› needs all the boards at once"));
        }
        let results = Results::read(&options.results)?;
        schema.reports.retain(|&report| report != Report::Playtests || results.is_some());
        let carried_in_vain = options.carry.iter().filter(|name| is_computed(name));
        let own_columns = schema.own_columns();
        let computed = Column::ALL.iter().map(Column::to_string);
        let may_be_meant = computed.filter(|_| own_columns.len() > schema.carried.len());
        boards.await_own_columns(own_columns.clone(), may_be_meant.collect());
        if schema.has(Report::Changes) && batch.is_some() {
            return Err(Error::options("changes needs all the boards at once"));
        }
        options.group_by.check()?;
        if schema.has(Report::Changes) && options.group_by == Grouping::Path {
            check_two(boards.paths())?;
        }
        if options.group_by == Grouping::File {
            boards.group_by_file();
        }
        let has_page = schema.has(Report::Html);
        Ok(Self {
            batch,
            move_limit: options.move_limit,
            extras: schema.extras(),
            sample: has_page.then(Sample::default),
            grouper: Grouper::new(schema.group_by.clone()),
            own_columns,
            carried_in_vain: carried_in_vain.map(|name| plain(name.trim())).collect(),
            folder: if has_page {
                CommonFolder::of(boards.files())
            } else {
                CommonFolder::default()
            },
            schema,
            results,
            format: options.format,
            rows: PhantomData,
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
        let consume =
            |rows: &mut _| self.grouper.check().and_then(|()| consume(rows)).map(|()| Flow::GoOn);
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
        let mut collections = match self.schema.group_by.is_empty() {
            true => collections_as_read(boards),
            false => self.grouper.into_collections(),
        };
        for collection in &mut collections {
            collection.totals = notes.totals.remove(&collection.place).unwrap_or_default();
        }
        sort_groups(&mut collections);

        let file_notes = page::notes_on(boards, &self.folder);
        let skipped = total_tables::skipped(&boards.take_skipped());
        let mut last_tables = vec![(Report::Skipped, skipped)];
        if self.schema.has(Report::Changes) {
            // If files are collections, their number is known only now.
            check_two(collections.len())?;
            last_tables.push((Report::Changes, notes.changes.rows(collections[0].place, context)));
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
                totals: &CollectionTotals::sum(&collections),
                collections: &collections,
                group_by: &self.schema.group_by,
                folder: &self.folder,
                rejected,
                notes: &file_notes,
                move_limit: self.move_limit,
                max_states: context.max_states,
                has_table: self.schema.has(Report::Boards),
                format: self.format,
                playtests: playtests.as_ref(),
            };
            page::report(
                &run,
                sample,
                notes.hardest,
                notes.outliers,
                notes.played,
                &notes.duplicates,
            )
        });
        Ok(Findings {
            collections,
            longest: notes.longest,
            last_tables,
            page,
            playtests,
            #[cfg(feature = "arrow")]
            own_types: notes.own_types,
        })
    }
}

/// The paths or the files so far, with empty totals.
fn collections_as_read(boards: &Collection) -> Vec<CollectionTotals> {
    let collection = |(place, name): (usize, &Arc<str>)| CollectionTotals {
        name: name.to_string(),
        place,
        by: Vec::new(),
        totals: Totals::default(),
    };
    boards.groups().iter().enumerate().map(collection).collect()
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
            let mut record = Record::new(entry, analysis, self.move_limit);
            let value_in = |column: &GroupColumn| column.of_board(&record);
            let Some(group) = self.grouper.group(&entry.collection, value_in, &mut notes.met)
            else {
                return;
            };
            record.collection = group;
            add_board(out, &self.schema, &record, graph);
            let totals = notes.totals.entry(group.place).or_default();
            totals.add(entry.number, &entry.board, analysis);
            #[cfg(feature = "arrow")]
            notes.own_types.see(&self.own_columns, &entry.own);
            notes.longest.offer(entry, analysis);
            let played = self
                .results
                .as_ref()
                .and_then(|results| results.level(entry, record.fingerprint(), analysis, group));
            if let Some(sample) = &self.sample {
                sample.offer(&record, &self.own_columns);
                notes.hardest.offer(&record, &self.own_columns);
                notes.outliers.offer(&record, totals, &self.own_columns);
                notes.duplicates.add(&record);
                if played.is_some() {
                    notes.played.offer(&record, &self.own_columns);
                }
            }
            notes.levels.extend(played);
            if self.schema.has(Report::Changes) {
                notes.changes.add(&record);
            }
        })
    }

    fn reject(&self, rejection: &Rejection, notes: &mut BoardNotes, rows: &mut RowsByReport<R>) {
        add_rejection(rows, rejection);
        let value_in = |column: &GroupColumn| column.of_rejection(rejection);
        let Some(group) =
            self.grouper.group(&rejection.details.collection, value_in, &mut notes.met)
        else {
            return;
        };
        notes.totals.entry(group.place).or_default().reject(rejection.number);
        #[cfg(feature = "arrow")]
        notes.own_types.see(&self.own_columns, &rejection.details.own);
        if self.schema.has(Report::Changes) {
            notes.changes.add_rejection(rejection, group.place);
        }
    }
}

/// What is remembered of the boards once their rows are written. Each thread keeps its own.
#[derive(Default)]
pub struct BoardNotes {
    /// By the place of the collection.
    totals: BTreeMap<usize, Totals>,
    met: MetGroups,
    #[cfg(feature = "arrow")]
    own_types: OwnTypes,
    longest: Longest,
    hardest: Hardest,
    outliers: OutlierRows,
    played: PlayedRows,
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
        self.outliers.merge(other.outliers);
        self.played.merge(other.played);
        #[cfg(feature = "arrow")]
        self.own_types.merge(&other.own_types);
        self.duplicates.merge(other.duplicates);
        self.changes.merge(other.changes);
        self.levels.extend(other.levels);
        self
    }
}
