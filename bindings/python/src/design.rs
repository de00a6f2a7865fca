//! `generate`, `select`, `tweak`, and writing a pack.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tiltgraph::{
    Constraints, GenerateOptions, Order, Output, Pack, PackFormat, SelectOptions, Size, Tier,
};

use crate::board::Board;
use crate::calls::{Limits, run};
use crate::errors::{Rejection, failed, reworded};
use crate::source::{Source, taken};

/// The boards, the rejections, and what is missing if anything is.
type Picked = (Vec<Board>, Vec<Rejection>, Option<String>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Criteria {
    moves: Option<(Option<usize>, Option<usize>)>,
    tier: Option<(Option<String>, Option<String>)>,
    unsolvable: bool,
    one_solution: bool,
    can_strand: Option<bool>,
    conditions: Vec<String>,
    exclude: Vec<Py<Board>>,
}

impl Criteria {
    fn convert(self) -> PyResult<(Constraints, Vec<tiltgraph::Board>)> {
        let tier = |name: Option<String>, open: Tier| {
            name.map_or(Ok(open), |name| name.parse().map_err(failed))
        };
        let mut constraints = Constraints::default();
        constraints.moves =
            self.moves.map(|(least, most)| least.unwrap_or(0)..=most.unwrap_or(usize::MAX));
        if let Some((least, most)) = self.tier {
            constraints.tier = Some(tier(least, Tier::Easy)?..=tier(most, Tier::Expert)?);
        }
        constraints.unsolvable = self.unsolvable;
        constraints.one_solution = self.one_solution;
        constraints.can_strand = self.can_strand;
        constraints.conditions = self
            .conditions
            .iter()
            .map(|text| text.parse().map_err(failed))
            .collect::<PyResult<_>>()?;
        Ok((constraints, self.exclude.iter().map(|board| board.get().0.board.clone()).collect()))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Making {
    sizes: Vec<(usize, usize)>,
    count: u64,
    seed: u64,
    each: bool,
    walls: Vec<f64>,
    reds: usize,
    blues: usize,
    holes: Option<usize>,
    pits: usize,
    sticky: usize,
    red_targets: usize,
    blue_targets: usize,
    coins: usize,
    thin_walls: f64,
    longest: bool,
    effort: Option<u64>,
    seconds: Option<f64>,
}

#[pyfunction]
pub fn generate(
    py: Python,
    making: Making,
    criteria: Criteria,
    limits: Limits,
) -> PyResult<Picked> {
    let mut options = GenerateOptions::new(Size::default(), making.seed);
    options.sizes = making.sizes.into_iter().map(|(rows, cols)| Size { rows, cols }).collect();
    options.count = making.count;
    options.each = making.each;
    options.longest = making.longest;
    options.wall_shares = making.walls;
    options.reds = making.reds;
    options.blues = making.blues;
    options.holes = making.holes;
    options.pits = making.pits;
    options.sticky = making.sticky;
    options.red_targets = making.red_targets;
    options.blue_targets = making.blue_targets;
    options.coins = making.coins;
    options.thin_walls = making.thin_walls;
    (options.constraints, options.exclude_boards) = criteria.convert()?;
    let time = making.seconds.map(Duration::try_from_secs_f64).transpose();
    options.effort = making.effort;
    options.time = time.map_err(|cause| PyValueError::new_err(cause.to_string()))?;
    let mut entries = Vec::new();
    let (packed, heard) = run(py, limits, |context| {
        tiltgraph::generate(&options, Pack::Memory(&mut entries), context)
    })?;
    Ok((entries.into_iter().map(Board).collect(), heard.rejections, packed.shortfall.map(reworded)))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Picking {
    among_edits: bool,
    tidy: bool,
    dedupe: bool,
    sort: Option<String>,
    descending: bool,
    take: Option<u64>,
    is_ramp: bool,
    shuffle_seed: Option<u64>,
    keep: Vec<Py<Board>>,
    results: Vec<PathBuf>,
}

#[pyfunction]
pub fn select(
    py: Python,
    source: &mut Source,
    picking: Picking,
    criteria: Criteria,
    limits: Limits,
) -> PyResult<Picked> {
    let mut options = SelectOptions::default();
    options.tidy = picking.tidy;
    options.dedupe = picking.dedupe;
    options.take = picking.take;
    (options.constraints, options.exclude_boards) = criteria.convert()?;
    options.keep_entries = picking.keep.iter().map(|board| board.get().0.clone()).collect();
    options.results = picking.results;
    options.order = match (picking.sort, picking.is_ramp, picking.shuffle_seed) {
        (None, false, None) => Order::Input,
        (None, true, None) => Order::Ramp,
        (None, false, Some(seed)) => Order::Shuffled { seed },
        (Some(column), false, None) => Order::By { column, is_descending: picking.descending },
        _ => return Err(PyValueError::new_err("give one order, not two")),
    };
    let job = if picking.among_edits { tiltgraph::tweak } else { tiltgraph::select };
    let mut entries = Vec::new();
    let (packed, heard) = source.run(py, limits, |boards, context| {
        job(taken(boards), &options, Pack::Memory(&mut entries), context)
    })?;
    Ok((entries.into_iter().map(Board).collect(), heard.rejections, packed.shortfall.map(reworded)))
}

#[pyfunction]
pub fn write(
    py: Python,
    source: &mut Source,
    path: PathBuf,
    force: bool,
) -> PyResult<Vec<Rejection>> {
    let format = PackFormat::try_of_file(&path).map_err(failed)?;
    let mut output = Output::to(path);
    output.force = force;
    let (_, heard) = source.run(py, Limits::default(), |boards, context| {
        tiltgraph::select(
            taken(boards),
            &SelectOptions::default(),
            Pack::File(&output, format),
            context,
        )
    })?;
    Ok(heard.rejections)
}
