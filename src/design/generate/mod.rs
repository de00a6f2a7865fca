//! New boards to order.
//!
//! The work is cut into numbered attempts, each with dice of its own, and their finds are taken in
//! order. So a seed means the same boards on any number of threads.

mod attempt;
mod draft;
mod layouts;
mod like;
mod options;
mod progress;
mod search;
mod spread;
mod sweep;
mod thin_walls;

pub use self::options::GenerateOptions;
use self::search::Search;
use self::sweep::Combination;
use super::Packed;
use super::excluded::Excluded;
use crate::batch::{Context, Rejected};
use crate::collection::Collection;
use crate::error::{Error, Result};
use crate::pack::{Pack, PackWriter};
use crate::wording::{counted, grouped};

/// Makes new boards to order, no two with the same fingerprint. The longest come longest first.
///
/// A board that has to be searched is passed over if it has more than 2 million states. With
/// [`Context::max_states`] below that, every board is searched, and none has more than that many.
///
/// # Errors
/// If no board could meet the options, or the pack cannot be written.
pub fn generate(options: &GenerateOptions, pack: Pack, context: &Context) -> Result<Packed, Error> {
    let mut kinds = Vec::new();
    for combination in Combination::all(options) {
        let mut shape = options.clone();
        combination.apply(&mut shape);
        shape.check()?;
        kinds.push((combination, vec![shape]));
    }
    if matches!(pack, Pack::Tests(_, Some(_))) {
        check_judge(options)?;
    }
    Generation::start(options, pack, None, context)?.run(&kinds)
}

/// The same, with the size, border, share of walls, marbles and tiles of one of the `levels` for each
/// board, and none that repeats a level. `adjust` may then change any of those. The boards are
/// solvable, unless the constraints speak of that.
///
/// [`Pack::Same`] gives the new boards alone, in the form of the first file of `levels`, and
/// [`Pack::InPlace`] adds them to that file.
///
/// # Errors
/// If `levels` has no board, or as for [`generate`].
pub fn generate_like(
    mut levels: Collection,
    options: &GenerateOptions,
    adjust: &dyn Fn(&mut GenerateOptions),
    pack: Pack,
    context: &Context,
) -> Result<Packed, Error> {
    let mut options = options.clone();
    let filter = options.constraints.filter();
    if !options.constraints.unsolvable
        && !["moves", "solvable", "obstacle"].iter().any(|it| filter.asks_for(it))
    {
        options.constraints.moves = Some(1..=usize::MAX);
    }
    if matches!(pack, Pack::Same(_) | Pack::InPlace) {
        // Or a misspelt column would be added to the user's file.
        levels.await_own_columns(
            options.fill.iter().map(|(own, _)| own.clone()).collect(),
            Vec::new(),
        );
    }
    let has_judge = matches!(pack, Pack::Tests(_, Some(_)));
    let mut job = Generation::start(&options, pack, Some(&mut levels), context)?;
    let (models, rejected) = like::models_of(&mut levels, &mut job.excluded, context)?;
    job.rejected.append(rejected);
    let mut kinds = Vec::new();
    for combination in Combination::all(&options) {
        let shapes = like::shapes_of(&models, &options, &|shape| {
            adjust(shape);
            combination.apply(shape);
        })?;
        shapes.iter().filter(|_| has_judge).try_for_each(check_judge)?;
        kinds.push((combination, shapes));
    }
    job.run(&kinds)
}

fn check_judge(options: &GenerateOptions) -> Result<()> {
    if (options.reds, options.blues) != (1, 1) {
        return Err(Error::options("the judge takes one red and one blue marble"));
    } else if !options.is_plain() {
        let others = "no pit, sticky cell or target, and no maze with thin walls or coins";
        return Err(Error::options(format!("the judge takes one hole, {others}")));
    }
    Ok(())
}

/// A run whose pack is known to be safe, and whose boards to exclude have been read.
struct Generation<'a> {
    options: &'a GenerateOptions,
    pack: PackWriter<'a>,
    wants_measures: bool,
    excluded: Excluded,
    rejected: Rejected,
    context: &'a Context<'a>,
}

impl<'a> Generation<'a> {
    fn start(
        options: &'a GenerateOptions,
        pack: Pack<'a>,
        levels: Option<&mut Collection>,
        context: &'a Context,
    ) -> Result<Self> {
        let others = options.reading.apply(Collection::open(&options.exclude)?)?;
        let wants_measures = pack.wants_measures() || !options.fill.is_empty();
        if !options.fill.is_empty() && !pack.has_columns() {
            return Err(Error::options("this format has no columns to fill: write CSV or JSON"));
        }
        pack.spare(&others)?;
        let mut pack = PackWriter::open(pack, levels, context)?;
        pack.expect_new_boards();
        let (excluded, rejected) = Excluded::read(others, &options.exclude_boards, context)?;
        Ok(Self { options, pack, wants_measures, excluded, rejected, context })
    }

    /// Each combination comes with its *shapes*, each of which is the options for one kind of board.
    fn run(self, kinds: &[(Combination, Vec<GenerateOptions>)]) -> Result<Packed> {
        let Self { options, mut pack, wants_measures, excluded, mut rejected, context } = self;
        let steps = if options.longest { options.effort } else { Some(options.boards_wanted()) };
        context.observer.start(steps.map(|steps| steps.saturating_mul(kinds.len() as u64)));
        let mut search = Search::new(excluded, wants_measures, context);
        let mut shortfalls = Vec::new();
        for (combination, shapes) in kinds {
            search.restart(options.time.map(|time| time / kinds.len() as u32));
            let label =
                if kinds.len() > 1 { format!("{}: ", combination.name()) } else { String::new() };
            let made = make(shapes, &mut search, &mut pack)?;
            let tried = counted(made.layouts, "layout");
            if let Some(moves) = search.longest_kept {
                let moves = counted(moves as u64, "tilt");
                context.observer.note(&format!("{label}The longest takes {moves}, from {tried}."));
            }
            if made.boards < options.boards_wanted() {
                shortfalls.push(label + &made.shortfall(options, search.longest_seen));
            }
        }
        let boards = pack.boards();
        rejected.append(pack.finish()?);
        if shortfalls.is_empty() {
            return Ok(Packed { boards, rejected, shortfall: None });
        }
        if search.met_huge {
            let states = counted(search.max_states as u64, "state");
            context.observer.note(&format!("Boards with more than {states} were passed over."));
        }
        let shortfall = shortfalls.join("; ")
            + ": there may be no more; ask for less, or search longer with ‹seconds›";
        Ok(Packed { boards, rejected, shortfall: Some(shortfall) })
    }
}

/// What has come of one combination.
struct Made {
    boards: u64,
    layouts: u64,
    /// With `each`, the first length of which there are too few.
    first_short: Option<usize>,
}

/// Puts the boards of one combination in the pack. Its `shapes` differ only in what a board has.
fn make(shapes: &[GenerateOptions], search: &mut Search, pack: &mut PackWriter) -> Result<Made> {
    let layouts_before = search.layouts;
    let mut boards = 0;
    let mut first_short = None;
    for (turn, part) in shapes[0].parts().enumerate() {
        let of_shape = |shape: &GenerateOptions| GenerateOptions {
            constraints: part.constraints.clone(),
            seed: part.seed,
            ..shape.clone()
        };
        let mut shapes = Vec::from_iter(shapes.iter().map(of_shape));
        // Or with one board of each length, all would have the first shape.
        let first = turn % shapes.len();
        shapes.rotate_left(first);
        let found = spread::fill(&shapes, search, pack)?;
        boards += found;
        if found < part.count && part.each {
            first_short = first_short.or(part.constraints.moves.map(|moves| *moves.start()));
        }
        // Longer boards are rarer still.
        if found == 0 {
            break;
        }
    }
    Ok(Made { boards, layouts: search.layouts - layouts_before, first_short })
}

impl Made {
    fn shortfall(&self, options: &GenerateOptions, longest_seen: usize) -> String {
        let seen = match (self.first_short, longest_seen) {
            (Some(moves), _) => {
                format!(", and first fell short at {}", counted(moves as u64, "tilt"))
            }
            (None, 0) => String::new(),
            (None, moves) => {
                format!(", whose longest solution took {}", counted(moves as u64, "tilt"))
            }
        };
        let wanted = counted(options.boards_wanted(), "board");
        let tried = counted(self.layouts, "layout");
        format!("found {} of {wanted} in {tried}{seen}", grouped(self.boards))
    }
}
