//! `collections.csv`: the totals and figures of each collection.

use super::grouping::{GroupColumn, GroupValue};
use super::row::{Heading, Values, unscaled};
use super::total_tables::metrics;
use super::{Kind, Value};
use crate::analysis::{Outlier, Share, Totals};

const SHARE_PLACES: u32 = 6;
const MEAN_PLACES: u32 = 3;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "arrow", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct CollectionTotals {
    pub name: String,
    /// What the run calls it while it goes on.
    pub place: usize,
    /// Its value in each column that makes the collections.
    pub by: Vec<GroupValue>,
    pub totals: Totals,
}

/// A cell of the table, with its column.
pub(crate) struct Figure {
    pub name: &'static str,
    kind: Kind,
    pub value: Option<Value>,
}

impl Figure {
    fn count(name: &'static str, count: Option<u64>) -> Self {
        Self { name, kind: Kind::Count, value: count.map(Value::Count) }
    }

    fn decimal(name: &'static str, value: Option<f64>, places: u32) -> Self {
        Self { name, kind: Kind::Decimal, value: value.map(|it| Value::rounded(it, places)) }
    }

    fn share([value, low, high]: [&'static str; 3], share: Option<Share>) -> [Self; 3] {
        [
            Self::decimal(value, share.map(|share| share.value), SHARE_PLACES),
            Self::decimal(low, share.map(|share| share.low), SHARE_PLACES),
            Self::decimal(high, share.map(|share| share.high), SHARE_PLACES),
        ]
    }
}

/// What follows from the `totals`, in the order of the columns after the metrics. New ones go at the end.
pub(crate) fn figures(totals: &Totals) -> Vec<Figure> {
    let outliers = &totals.outliers;
    let board = |outlier: Option<Outlier>| outlier.map(|outlier| outlier.board);
    let value = |outlier: Option<Outlier>| outlier.map(|outlier| outlier.value);
    let mut figures = vec![
        Figure::count("median_moves", totals.median_moves().map(|moves| moves as u64)),
        Figure::count("max_moves", value(outliers.longest)),
    ];
    figures.extend(Figure::share(
        ["solvable_share", "solvable_low", "solvable_high"],
        totals.solvable_share(),
    ));
    figures.extend(Figure::share(
        ["unsolvable_state_share", "unsolvable_state_low", "unsolvable_state_high"],
        totals.unsolvable_state_share(),
    ));
    figures.extend([
        Figure::decimal("mean_states", totals.mean_states(), MEAN_PLACES),
        Figure::decimal("mean_difficulty", totals.mean_difficulty(), MEAN_PLACES),
        Figure::decimal("max_difficulty", value(outliers.hardest).map(|it| unscaled(it, 2)), 2),
        Figure::count("max_states", value(outliers.largest)),
        Figure::count("max_stranded_states", value(outliers.most_stranding)),
        Figure::count("longest_board", board(outliers.longest)),
        Figure::count("hardest_board", board(outliers.hardest)),
        Figure::count("largest_board", board(outliers.largest)),
        Figure::count("most_stranding_board", board(outliers.most_stranding)),
    ]);
    figures
}

fn metrics_and_figures(totals: &Totals, move_limit: usize) -> impl Iterator<Item = Figure> {
    let metrics = metrics(totals, move_limit).into_iter();
    metrics.map(|(name, count)| Figure::count(name, Some(count))).chain(figures(totals))
}

impl CollectionTotals {
    pub fn sum(collections: &[Self]) -> Totals {
        let mut sum = Totals::default();
        collections.iter().for_each(|collection| sum.merge(&collection.totals));
        sum
    }

    /// Those after `collection`.
    pub(super) fn headings(group_by: &[GroupColumn]) -> Vec<Heading> {
        let totals = Totals::default();
        let ours = metrics_and_figures(&totals, 0).map(|it| Heading::new(it.name, it.kind));
        ours.chain(group_by.iter().map(GroupColumn::heading)).collect()
    }

    pub(super) fn row(&self, move_limit: usize) -> Values {
        let ours = metrics_and_figures(&self.totals, move_limit).map(|figure| figure.value);
        ours.chain(self.by.iter().map(|by| by.value.clone())).collect()
    }
}
