//! New boards to order.
//!
//! The work is cut into numbered attempts, each with dice of its own, and their finds are taken in
//! order. So a seed means the same boards on any number of threads.

mod attempt;
mod draft;
mod layouts;
mod options;
mod progress;
mod search;
mod thin_walls;

pub use self::options::GenerateOptions;
use self::search::Search;
use super::Packed;
use super::excluded::Excluded;
use crate::batch::Context;
use crate::collection::Collection;
use crate::error::Error;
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
    if matches!(pack, Pack::Tests(_, Some(_))) && (options.reds, options.blues) != (1, 1) {
        return Err(Error::options("the judge takes one red and one blue marble"));
    }
    if matches!(pack, Pack::Tests(_, Some(_))) && !options.is_plain() {
        let others = "no pit, sticky cell or target, and no maze with thin walls or coins";
        return Err(Error::options(format!("the judge takes one hole, {others}")));
    }
    let others = Collection::open(&options.exclude)?;
    let wants_measures = pack.wants_measures();
    pack.spare(&others)?;
    let mut pack = PackWriter::open(pack, None, context)?;
    let (excluded, mut rejected) = Excluded::read(others, &options.exclude_boards, context)?;
    let wanted = options.boards_wanted();
    context.observer.start(if options.longest { options.effort } else { Some(wanted) });
    let mut search = Search::new(options, excluded, wants_measures, context);
    let mut first_short = None;
    for part in options.parts() {
        let found = search.run(&part, &mut pack)?;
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
        (None, moves) => format!(", whose longest solution took {}", counted(moves as u64, "tilt")),
    };
    let found = format!("found {} of {}", grouped(boards), counted(wanted, "board"));
    let shortfall =
        format!("{found} in {tried}{seen}: ask for less, or search longer with ‹seconds›");
    Ok(Packed { boards, rejected, shortfall: Some(shortfall) })
}
