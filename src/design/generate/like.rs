//! What new boards take after a game's own levels.

use std::collections::BTreeSet;

use super::GenerateOptions;
use crate::batch::{
    ChunkWriter, Context, Flow, Rejected, Searcher, Task, each_board_of, no_boards,
};
use crate::collection::{Collection, Entry, Rejection};
use crate::design::excluded::Excluded;
use crate::dice::Dice;
use crate::error::Result;
use crate::puzzle::{Board, Fingerprint, Size, Tile};

/// How many of each thing a level has.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Model {
    rows: usize,
    cols: usize,
    has_border: bool,
    walls: usize,
    inner_area: usize,
    thin_walls: usize,
    sides: usize,
    reds: usize,
    blues: usize,
    /// In the order of [`Tile::ALL`].
    tiles: Vec<usize>,
}

impl Model {
    fn of(board: &Board) -> Self {
        let count = |&kind: &Tile| board.tiles().filter(|&(_, tile)| tile == kind).count();
        Self {
            rows: board.rows(),
            cols: board.cols(),
            has_border: board.walled_sides() == 4,
            walls: board.inner_walls(),
            inner_area: board.inner_area(),
            thin_walls: board.thin_walls().count(),
            sides: if board.has_thin_walls() { board.sides_between_floor().count() } else { 0 },
            reds: board.start().reds().len(),
            blues: board.start().blues().len(),
            tiles: Tile::ALL.iter().map(count).collect(),
        }
    }

    /// `base` for boards like this one, after `adjust` has had the last word.
    fn options(
        &self,
        base: &GenerateOptions,
        adjust: &dyn Fn(&mut GenerateOptions),
    ) -> GenerateOptions {
        let mut options = GenerateOptions {
            size: Size { rows: self.rows, cols: self.cols },
            has_border: self.has_border,
            walls: Some(self.walls as f64 / self.inner_area as f64),
            thin_walls: self.thin_walls as f64 / self.sides.max(1) as f64,
            reds: self.reds,
            blues: self.blues,
            ..base.clone()
        };
        let mut holes = 0;
        for (tile, &count) in Tile::ALL.iter().zip(&self.tiles) {
            *match tile {
                Tile::Hole => &mut holes,
                Tile::Pit => &mut options.pits,
                Tile::Sticky => &mut options.sticky,
                Tile::RedTarget => &mut options.red_targets,
                Tile::BlueTarget => &mut options.blue_targets,
                Tile::Target => &mut options.targets,
                Tile::Coin => &mut options.coins,
            } = count;
        }
        // The usual number is left open, so that asking for targets takes the hole away.
        options.holes = (holes != usize::from(!options.has_targets())).then_some(holes);
        adjust(&mut options);
        if !options.has_border {
            options.size = Size { rows: options.size.rows + 2, cols: options.size.cols + 2 };
        }
        options
    }
}

/// The different kinds of board among the `levels`, which join the `excluded`.
pub(super) fn models_of(
    levels: &mut Collection,
    excluded: &mut Excluded,
    context: &Context,
) -> Result<(BTreeSet<Model>, Rejected)> {
    let mut models = BTreeSet::new();
    let finished = each_board_of(levels, None, context, &Survey, |chunk| {
        for (model, fingerprint) in chunk.drain(..) {
            models.insert(model);
            excluded.add(fingerprint);
        }
        Ok(Flow::GoOn)
    })?;
    Ok((models, finished.rejected))
}

/// The options for boards like each of the `models`, in a random order.
pub(super) fn shapes_of(
    models: &BTreeSet<Model>,
    base: &GenerateOptions,
    adjust: &dyn Fn(&mut GenerateOptions),
) -> Result<Vec<GenerateOptions>> {
    let mut shapes = Vec::from_iter(models.iter().map(|model| model.options(base, adjust)));
    // A level may be too small for what else is asked. That is an error only if all are.
    let fault = shapes.last().map_or(Err(no_boards()), GenerateOptions::check);
    shapes.retain(|shape| shape.check().is_ok());
    if shapes.is_empty() {
        fault?;
    }
    let mut dice = Dice::new(base.seed, u64::MAX);
    (1..shapes.len()).for_each(|last| shapes.swap(last, dice.below(last + 1)));
    Ok(shapes)
}

/// The task that gives each level's model, and its fingerprint once tidied.
struct Survey;

impl Task for Survey {
    type PerThread = ();
    type Chunk = Vec<(Model, Fingerprint)>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut ChunkWriter<Self::Chunk>,
    ) -> Result<(), Rejection> {
        let tidy = searcher.explore(entry, |graph| graph.tidied_board().fingerprint())?;
        out.push((Model::of(&entry.board), tidy));
        Ok(())
    }
}
