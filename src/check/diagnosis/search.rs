//! The fewest mistakes that together account for a solver's answers.
//!
//! There are millions of triples, so it grows explanations a mistake at a time and keeps only the
//! closest few. The answers rule most additions out at once: one that mends none of a dozen answers
//! that its lead gets wrong is not tried on the hundreds of others.

use std::cmp::Reverse;

use super::evidence::Evidence;
use crate::check::Mistake;
use crate::check::mistakes::Suspect;

const MAX_MISTAKES: usize = 3;
/// How many leads of each length are followed.
const LEADS_KEPT: usize = 4;
/// An addition is first tried on this many of its lead's misfits.
const PROBES: usize = 12;
/// How often the closest leads give up one mistake and look for a better one.
const RETRIES: usize = 1;

#[derive(Clone)]
pub struct Lead {
    pub suspect: Suspect,
    /// The places of the answers that it does not account for.
    pub misfits: Vec<usize>,
    unpredicted: usize,
}

impl Lead {
    /// The least is the best. Of leads that fit alike, the shortest is, and then the one that commits
    /// itself on the most boards.
    fn rank(&self) -> (usize, usize, usize) {
        (self.misfits.len(), self.suspect.mistakes.len(), self.unpredicted)
    }

    fn names(&self) -> Vec<&'static str> {
        let mut names = Vec::from_iter(self.suspect.mistakes.iter().map(Mistake::name));
        names.sort_unstable();
        names
    }
}

struct Search<'a> {
    evidence: &'a Evidence,
    additions: Vec<Suspect>,
    must_stop: &'a dyn Fn() -> bool,
}

/// The explanation with the fewest misfits, unless none has fewer than a right solver.
pub fn closest(evidence: &Evidence, must_stop: &dyn Fn() -> bool) -> Option<Lead> {
    if !evidence.has_wrong_number() {
        return None;
    }
    let mut additions = Suspect::all(evidence.judge);
    additions.extend(
        evidence.impossible().and_then(|it| Suspect::printing_for_impossible(it, evidence.judge)),
    );
    let search = Search { evidence, additions, must_stop };
    let right = search.lead(Suspect::right(evidence.judge), &[], usize::MAX)?;
    // Most solvers have one mistake, and all other suspects are out after a board or two.
    let exact = |suspect: &Suspect| search.lead(suspect.clone(), &right.misfits, 0);
    if let Some(only) = search.additions.iter().filter_map(exact).min_by_key(Lead::rank) {
        return Some(only);
    }
    let (mut all, mut leads) = (Vec::new(), vec![right]);
    for round in 0..MAX_MISTAKES + RETRIES {
        if round >= MAX_MISTAKES {
            leads = search.shortened(&all);
        }
        leads = search.grown(&leads);
        leads.iter().for_each(|lead| keep(&mut all, lead.clone()));
        if all.first().is_none_or(|best| best.misfits.is_empty()) {
            break;
        }
    }
    all.into_iter().next().map(|best| search.without_needless(best))
}

/// Adds `lead` to the best `leads`, which hold each set of names once. Earlier ones win ties.
fn keep(leads: &mut Vec<Lead>, lead: Lead) {
    leads.push(lead);
    leads.sort_by_key(Lead::rank);
    let mut seen = Vec::new();
    leads.retain(|lead| {
        let is_new = !seen.contains(&lead.names());
        seen.push(lead.names());
        is_new
    });
    leads.truncate(LEADS_KEPT);
}

impl Search<'_> {
    /// `suspect` as a lead, unless it has more than `most` misfits. The `likely` ones, which are
    /// sorted, are tried first.
    fn lead(&self, suspect: Suspect, likely: &[usize], most: usize) -> Option<Lead> {
        let others =
            (0..self.evidence.answers.len()).filter(|place| likely.binary_search(place).is_err());
        let misfits = likely
            .iter()
            .copied()
            .chain(others)
            .filter(|&place| !self.evidence.fits(&suspect, place));
        let mut misfits = Vec::from_iter(misfits.take(most.saturating_add(1)));
        misfits.sort_unstable();
        let is_lead = misfits.len() <= most && self.evidence.fails_where_it_misreads(&suspect);
        is_lead.then(|| Lead { misfits, unpredicted: self.evidence.unpredicted(&suspect), suspect })
    }

    /// The best leads that have one mistake more than one of these, and fewer misfits.
    fn grown(&self, leads: &[Lead]) -> Vec<Lead> {
        let mut grown = Vec::new();
        for lead in leads.iter().filter(|lead| !lead.misfits.is_empty()) {
            // Once an explanation fits every answer, no other needs a second look.
            let most = |grown: &[Lead]| match grown {
                [best, ..] if best.misfits.is_empty() => 0,
                _ => grown
                    .get(LEADS_KEPT - 1)
                    .map_or(usize::MAX, |last| last.misfits.len())
                    .min(lead.misfits.len() - 1),
            };
            for suspect in self.promising(lead).into_iter().take_while(|_| !(self.must_stop)()) {
                let Some(found) = self.lead(suspect, &lead.misfits, most(&grown)) else { continue };
                keep(&mut grown, found);
            }
        }
        let mut reordered = Vec::new();
        grown.into_iter().for_each(|lead| keep(&mut reordered, self.in_best_order(lead)));
        reordered
    }

    /// The suspects with one mistake more that mend the most of some misfits: for each further
    /// mistake, its two best forms.
    fn promising(&self, lead: &Lead) -> Vec<Suspect> {
        const FORMS_TRIED: usize = 2;
        const SUSPECTS_TRIED: usize = 16;
        let probes =
            Vec::from_iter(lead.misfits.iter().step_by(lead.misfits.len().div_ceil(PROBES)));
        let mended = |suspect: Suspect| {
            let count =
                probes.iter().filter(|&&&place| self.evidence.fits(&suspect, place)).count();
            (count > 0).then_some((count, suspect))
        };
        let mut promising = Vec::new();
        for forms in self.additions.chunk_by(|one, next| one.mistakes == next.mistakes) {
            if (self.must_stop)() {
                break;
            }
            // The order of the tilts is settled later, so one order of each form will do.
            let mut forms = Vec::from_iter(forms.iter().filter_map(|form| lead.suspect.and(form)));
            forms.dedup_by(|later, kept| later.variant.flaws == kept.variant.flaws);
            let mut best = Vec::from_iter(forms.into_iter().filter_map(mended));
            best.sort_by_key(|&(count, _)| Reverse(count));
            promising.extend(best.into_iter().take(FORMS_TRIED));
        }
        promising.sort_by_key(|&(count, _)| Reverse(count));
        promising.into_iter().take(SUSPECTS_TRIED).map(|(_, suspect)| suspect).collect()
    }

    fn in_best_order(&self, lead: Lead) -> Lead {
        let better = |best: Lead, suspect: Suspect| {
            let fewer = best.misfits.len().checked_sub(1).filter(|_| !(self.must_stop)());
            fewer.and_then(|most| self.lead(suspect, &best.misfits, most)).unwrap_or(best)
        };
        lead.suspect.reordered().fold(lead.clone(), better)
    }

    /// The two closest of these leads, each less one of its mistakes. A first mistake may have been
    /// taken only because it looks like two true ones together.
    fn shortened(&self, leads: &[Lead]) -> Vec<Lead> {
        let shorter = leads.iter().take(2).flat_map(|lead| {
            (0..lead.suspect.mistakes.len()).map(|place| lead.suspect.without(place))
        });
        shorter.filter_map(|suspect| self.lead(suspect, &[], usize::MAX)).collect()
    }

    /// `lead` less any mistake that a later one has made needless.
    fn without_needless(&self, lead: Lead) -> Lead {
        let shorter =
            |place: usize| self.lead(lead.suspect.without(place), &[], lead.misfits.len());
        (0..lead.suspect.mistakes.len())
            .find_map(shorter)
            .map_or(lead.clone(), |shorter| self.without_needless(shorter))
    }
}
