//! Other explanations that the same answers allow, and boards that tell them apart.

use super::evidence::Evidence;
use crate::check::Mistake;
use crate::check::mistakes::Suspect;
use crate::puzzle::{Board, PlainBoard};

/// How many boards are sought against each rival.
const BOARDS_A_RIVAL: usize = 4;

/// A mistake of an explanation, and another that would do as well in its place.
#[derive(Clone, Debug)]
pub struct Rival {
    pub of: Mistake,
    pub mistake: Mistake,
    pub suspect: Suspect,
}

/// The rivals of a `suspect` that accounts for every answer, each in the first form that does too.
pub fn rivals(suspect: &Suspect, evidence: &Evidence) -> Vec<Rival> {
    let mut rivals = Vec::<Rival>::new();
    let others = evidence.suspects();
    for (place, &of) in suspect.mistakes.iter().enumerate() {
        let rest = suspect.without(place);
        // Most others are out at the first answer that only this mistake explains.
        let mut places = Vec::from_iter(0..evidence.answers.len());
        places.sort_by_cached_key(|&place| evidence.fits(&rest, place));
        for other in &others {
            let mistake = other.mistakes[0];
            let is_known = rivals.iter().any(|it| (it.of, it.mistake) == (of, mistake));
            let fits_all = |rival: &Suspect| {
                places.iter().all(|&place| evidence.fits(rival, place))
                    && evidence.unpredicted(rival) <= evidence.unpredicted(suspect)
            };
            if mistake != of && !is_known {
                let rival = rest.and(other).filter(fits_all);
                rivals.extend(rival.map(|suspect| Rival { of, mistake, suspect }));
            }
        }
    }
    rivals
}

/// Those of `boards` on which `suspect` answers otherwise than a rival does, or than it would with
/// one mistake less. The solver's answers to them are a test that the explanation can fail.
pub fn telling_boards(
    suspect: &Suspect,
    rivals: &[Rival],
    boards: impl Iterator<Item = Board>,
) -> Vec<Board> {
    let shorter = (0..suspect.mistakes.len()).map(|place| suspect.without(place));
    let others = shorter.chain(rivals.iter().map(|rival| rival.suspect.clone()));
    let mut wanted = Vec::from_iter(others.map(|other| (other, BOARDS_A_RIVAL)));
    let mut telling = Vec::new();
    for board in boards {
        let Some(plain) = PlainBoard::new(&board) else { continue };
        let own = suspect.variant.prints(plain);
        let mut is_telling = false;
        for (_, left) in wanted.iter_mut().filter(|(it, _)| it.variant.prints(plain) != own) {
            *left -= 1;
            is_telling = true;
        }
        telling.extend(is_telling.then_some(board));
        wanted.retain(|&(_, left)| left > 0);
        if wanted.is_empty() {
            break;
        }
    }
    telling
}

#[test]
fn a_rival_is_found_and_so_are_boards_that_rule_it_out() {
    use crate::check::boards::random;

    let all = Suspect::all(crate::Judge::Length);
    let solver = all.iter().find(|it| it.mistakes[0].name() == "limit-11").unwrap();
    let has_no_limit = |rivals: &[Rival]| rivals.iter().any(|it| it.mistake.name() == "no-limit");
    // Without a board of twelve tilts or more, a limit of 11 looks like none.
    let length = |board: &Board| crate::Analyzer::new().solve(board).unwrap().map(|way| way.len());
    let short = random(1, usize::MAX).take(300).filter(|board| length(board) < Some(12));
    let short = Vec::from_iter(short);
    let before = rivals(solver, &Evidence::simulated(solver, short.iter().cloned()));
    assert!(has_no_limit(&before));

    let telling = telling_boards(solver, &before, random(2, usize::MAX).take(1000));
    assert!(telling.len() <= BOARDS_A_RIVAL * (1 + before.len()));
    let evidence = Evidence::simulated(solver, short.into_iter().chain(telling));
    assert!(!has_no_limit(&rivals(solver, &evidence)));
}
