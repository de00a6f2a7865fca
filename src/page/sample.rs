//! Which boards of a run get a row in the page, in memory that does not grow with the run.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_utils::CachePadded;

use super::level::Level;
use super::own::OwnCells;
use crate::analysis::Obstacle;
use crate::best::Best;
use crate::tables::{Column, Record};

/// A run of up to this many boards is shown whole, if their grids are not too large for the budget.
const MAX_ROWS: usize = 20_000;
const HARDEST: usize = 200;
/// With the page itself, the totals, play-tests and the two smaller budgets, this stays under 10 MB.
const BUDGET_BYTES: usize = 6_800_000;
const HARDEST_BYTES: usize = 400_000;
/// About what a row takes besides its level and numbers: brackets, collection, tier, obstacle
/// and group.
const ROW_BYTES: usize = 36;

pub struct Row {
    pub level: Level,
    pub collection: Arc<str>,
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
            collection: record.entry.collection.name.clone(),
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
        // The stride is a power of two, so this tests for a multiple without dividing.
        let is_due = |number: u64| number & (self.stride.load(Relaxed) - 1) == 0;
        if !is_due(record.entry.number) {
            return;
        }
        let row = Row::of(record, own_columns);
        let (rows, bytes) = &mut *self.rows.lock().unwrap_or_else(PoisonError::into_inner);
        if is_due(row.level.number) {
            *bytes += row.bytes;
            rows.push(row);
        }
        while rows.len() > MAX_ROWS || *bytes > BUDGET_BYTES {
            self.stride.store(2 * self.stride.load(Relaxed), Relaxed);
            rows.retain(|row| is_due(row.level.number));
            *bytes = rows.iter().map(|row| row.bytes).sum();
        }
    }

    /// The rows by number, with the hardest boards if some are left out.
    pub(super) fn finish(self, hardest: Hardest) -> Chosen {
        let stride = self.stride.load(Relaxed);
        let (mut rows, _) = self.rows.into_inner().unwrap_or_else(PoisonError::into_inner);
        let sampled = rows.len();
        let mut bytes = 0;
        rows.extend(hardest.0.into_values().take_while(|row| {
            bytes += row.bytes;
            stride > 1 && bytes <= HARDEST_BYTES
        }));
        let hardest = rows.len() - sampled;
        rows.sort_unstable_by_key(|row| row.level.number);
        rows.dedup_by_key(|row| row.level.number);
        Chosen { rows, stride, hardest }
    }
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
