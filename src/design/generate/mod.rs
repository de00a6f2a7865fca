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
mod thin_walls;

pub use self::options::GenerateOptions;
use self::search::Search;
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
    options.check()?;
    if matches!(pack, Pack::Tests(_, Some(_))) {
        check_judge(options)?;
    }
    let job = Generation::start(options, pack, None, context)?;
    job.run(std::slice::from_ref(options))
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
    let (shapes, rejected) =
        like::shapes_of(&mut levels, &options, adjust, &mut job.excluded, context)?;
    job.rejected.append(rejected);
    shapes.iter().filter(|_| has_judge).try_for_each(check_judge)?;
    job.run(&shapes)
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

    /// Each of the `shapes` is the options for one kind of board.
    fn run(self, shapes: &[GenerateOptions]) -> Result<Packed> {
        let Self { options, mut pack, wants_measures, excluded, mut rejected, context } = self;
        let wanted = options.boards_wanted();
        context.observer.start(if options.longest { options.effort } else { Some(wanted) });
        let mut search = Search::new(options, excluded, wants_measures, context);
        let mut first_short = None;
        for (turn, part) in options.parts().enumerate() {
            let of_shape = |shape: &GenerateOptions| GenerateOptions {
                constraints: part.constraints.clone(),
                seed: part.seed,
                ..shape.clone()
            };
            let mut shapes = Vec::from_iter(shapes.iter().map(of_shape));
            // Or with one board of each length, all would have the first shape.
            let first = turn % shapes.len();
            shapes.rotate_left(first);
            let found = spread::fill(&shapes, &mut search, &mut pack)?;
            if found < part.count && options.each {
                first_short = first_short.or(part.constraints.moves);
            }
            // Longer boards are rarer still.
            if found == 0 {
                break;
            }
        }
        let boards = pack.boards();
        rejected.append(pack.finish()?);

        let tried = counted(search.layouts, "layout");
        if let Some(moves) = search.longest_kept {
            let moves = counted(moves as u64, "tilt");
            context.observer.note(&format!("The longest takes {moves}, from {tried}."));
        }
        if boards == wanted {
            return Ok(Packed { boards, rejected, shortfall: None });
        }
        if search.met_huge {
            let states = counted(search.max_states as u64, "state");
            context.observer.note(&format!("Boards with more than {states} were passed over."));
        }
        let seen = match (first_short, search.longest_seen) {
            (Some(moves), _) => {
                format!(", and first fell short at {}", counted(*moves.start() as u64, "tilt"))
            }
            (None, 0) => String::new(),
            (None, moves) => {
                format!(", whose longest solution took {}", counted(moves as u64, "tilt"))
            }
        };
        let found = format!("found {} of {}", grouped(boards), counted(wanted, "board"));
        let shortfall =
            format!("{found} in {tried}{seen}: ask for less, or search longer with ‹seconds›");
        Ok(Packed { boards, rejected, shortfall: Some(shortfall) })
    }
}
