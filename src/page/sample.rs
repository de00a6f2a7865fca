//! Which boards of a run get a row in the page, in memory that does not grow with the run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crossbeam_utils::CachePadded;

use super::level::Level;
use super::own::OwnCells;
use super::playtests::MAX_LEVELS;
use crate::analysis::{Obstacle, Totals};
use crate::best::Best;
use crate::tables::grouping::MAX_GROUPS;
use crate::tables::{CollectionTotals, Column, Record};

/// A run of up to this many boards is shown whole, if their grids are not too large for the budget.
const MAX_ROWS: usize = 20_000;
const HARDEST: usize = 200;
/// For the rows and the collections. With the page itself, play-tests and the smaller budgets, this
/// stays under 10 MB.
const BUDGET_BYTES: usize = 6_800_000;
const OUTLIER_BYTES: usize = 400_000;
const PLAYED_BYTES: usize = 2_000_000;
const HARDEST_BYTES: usize = 400_000;
/// About what a row takes besides its level and numbers: brackets, collection, tier, obstacle
/// and group.
const ROW_BYTES: usize = 36;

pub struct Row {
    pub level: Level,
    /// Its place.
    pub collection: usize,
    pub tier: Option<&'static str>,
    pub obstacle: Option<&'static str>,
    pub own: OwnCells,
    /// The numeric columns, each as a whole number of its last decimal place.
    pub numbers: Box<[Option<u64>]>,
    /// About what it takes in the page.
    bytes: usize,
}

impl Row {
    fn of(record: &Record, own_columns: &[String]) -> Self {
        let numeric = Column::ALL.iter().filter(|column| column.is_numeric());
        let numbers: Box<[_]> = numeric.map(|column| column.number(record)).collect();
        let level = Level::of(record.entry);
        let own = OwnCells::of(record.entry, own_columns);
        let bytes =
            ROW_BYTES + level.bytes() + own.bytes() + numbers.iter().map(json_bytes).sum::<usize>();
        let tier = record.challenge().map(|challenge| challenge.tier().name());
        Self {
            level,
            collection: record.collection.place,
            tier,
            obstacle: record.analysis.obstacle.map(Obstacle::name),
            own,
            numbers,
            bytes,
        }
    }
}

/// What a number takes in a JSON list, with its comma.
fn json_bytes(number: &Option<u64>) -> usize {
    let digits = |number: u64| 1 + number.max(1).ilog10() as usize;
    number.map_or("null".len(), digits) + 1
}

/// Every board whose number is a multiple of the stride, which doubles whenever they are too many.
/// All threads share it, and the outcome does not depend on their order.
pub struct Sample {
    /// Read for each board, so it shares no cache line with the lock.
    stride: CachePadded<AtomicU64>,
    /// With their bytes in all.
    rows: Mutex<(Vec<Row>, usize)>,
}

impl Default for Sample {
    fn default() -> Self {
        Self { stride: AtomicU64::new(1).into(), rows: Mutex::default() }
    }
}

impl Sample {
    pub fn offer(&self, record: &Record, own_columns: &[String]) {
        if !self.is_due(record.entry.number) {
            return;
        }
        let row = Row::of(record, own_columns);
        let (rows, bytes) = &mut *self.rows.lock().unwrap_or_else(PoisonError::into_inner);
        if self.is_due(row.level.number) {
            *bytes += row.bytes;
            rows.push(row);
        }
        self.thin(rows, bytes, BUDGET_BYTES);
    }

    fn is_due(&self, number: u64) -> bool {
        // The stride is a power of two, so this tests for a multiple without dividing.
        number & (self.stride.load(Relaxed) - 1) == 0
    }

    /// Doubles the stride until the `rows`, which take so many `bytes`, fit the `budget`.
    fn thin(&self, rows: &mut Vec<Row>, bytes: &mut usize, budget: usize) {
        while rows.len() > MAX_ROWS || *bytes > budget {
            self.stride.store(2 * self.stride.load(Relaxed), Relaxed);
            rows.retain(|row| self.is_due(row.level.number));
            *bytes = rows.iter().map(|row| row.bytes).sum();
        }
    }

    /// The rows by number, with the hardest boards, the `outliers` and the `played` ones if some are
    /// left out. So many bytes of the budget are `taken`.
    pub(super) fn finish(
        self,
        hardest: Hardest,
        outliers: Vec<Row>,
        played: PlayedRows,
        taken: usize,
    ) -> Chosen {
        let mut wanted = first_within(outliers, OUTLIER_BYTES);
        wanted.extend(first_within(played.0.into_values(), PLAYED_BYTES));
        let taken = taken + wanted.iter().map(|row| row.bytes).sum::<usize>();
        let (mut rows, mut bytes) =
            std::mem::take(&mut *self.rows.lock().unwrap_or_else(PoisonError::into_inner));
        self.thin(&mut rows, &mut bytes, BUDGET_BYTES - taken);
        let stride = self.stride.load(Relaxed);
        let room = if stride > 1 { HARDEST_BYTES } else { 0 };
        let mut hardest_rows = first_within(hardest.0.into_values(), room);
        let hardest = hardest_rows.len();
        rows.append(&mut hardest_rows);
        rows.append(&mut wanted);
        rows.sort_unstable_by_key(|row| row.level.number);
        rows.dedup_by_key(|row| row.level.number);
        Chosen { rows, stride, hardest }
    }
}

/// As many of the `rows` as fit in so many bytes of `room`.
fn first_within(rows: impl IntoIterator<Item = Row>, room: usize) -> Vec<Row> {
    let mut bytes = 0;
    let fits = |row: &Row| {
        bytes += row.bytes;
        bytes <= room
    };
    rows.into_iter().take_while(fits).collect()
}

pub(super) struct Chosen {
    pub rows: Vec<Row>,
    pub stride: u64,
    /// How many of the hardest boards are sure to be among the rows.
    pub hardest: usize,
}

/// The rows of the boards with the highest difficulty; of equal ones, the first.
pub struct Hardest(Best<(Reverse<u32>, u64), Row>);

impl Default for Hardest {
    fn default() -> Self {
        Self(Best::new(HARDEST))
    }
}

impl Hardest {
    pub fn offer(&mut self, record: &Record, own_columns: &[String]) {
        if let Some(challenge) = record.challenge() {
            self.0.offer((Reverse(challenge.score), record.entry.number), || {
                Row::of(record, own_columns)
            });
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
    }
}

/// The rows of the first boards that play-testers' results may be about.
pub struct PlayedRows(Best<u64, Row>);

impl Default for PlayedRows {
    fn default() -> Self {
        Self(Best::new(MAX_LEVELS))
    }
}

impl PlayedRows {
    pub fn offer(&mut self, record: &Record, own_columns: &[String]) {
        self.0.offer(record.entry.number, || Row::of(record, own_columns));
    }

    pub fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
    }
}

/// By the place of a collection, the rows of the boards that are its outliers so far.
#[derive(Default)]
pub struct OutlierRows(BTreeMap<usize, Vec<Row>>);

impl OutlierRows {
    /// The board has just been added to the `totals` of its collection.
    pub fn offer(&mut self, record: &Record, totals: &Totals, own_columns: &[String]) {
        // Only files can be more, and the page lists just the first of those.
        if record.collection.place < MAX_GROUPS && totals.outliers.holds(record.entry.number) {
            let rows = self.0.entry(record.collection.place).or_default();
            rows.retain(|row| totals.outliers.holds(row.level.number));
            rows.push(Row::of(record, own_columns));
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (place, rows) in other.0 {
            self.0.entry(place).or_default().extend(rows);
        }
    }

    /// Those that are still outliers of these `collections`, now that all boards are in.
    pub(super) fn of(mut self, collections: &[CollectionTotals]) -> Vec<Row> {
        let mut all = Vec::new();
        for CollectionTotals { place, totals, .. } in collections {
            let mut rows = self.0.remove(place).unwrap_or_default();
            rows.retain(|row| totals.outliers.holds(row.level.number));
            rows.sort_unstable_by_key(|row| row.level.number);
            all.append(&mut rows);
        }
        all
    }
}
