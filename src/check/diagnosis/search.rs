//! The fewest mistakes that together account for a solver's answers.
//!
//! There are billions of triples, so it grows explanations a mistake at a time and keeps only the
//! closest few. The answers rule most additions out at once: the thousands of them first meet a
//! handful of answers, the best of those a few dozen, and only the last dozen meet all.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::evidence::Evidence;
use crate::check::Mistake;
use crate::check::mistakes::Suspect;

const MAX_MISTAKES: usize = 3;
/// How many leads of each length are followed.
const LEADS_KEPT: usize = 5;
/// How often the closest leads may give up one mistake and look for a better one.
const RETRIES: usize = 3;

/// One round of ruling additions out.
struct Heat {
    /// It tries this many answers that the lead gets wrong, and as many that it gets right.
    probes: usize,
    /// How many additions go on.
    winners: usize,
    /// How many of those may be one mistake, so that its many forms do not crowd the others out.
    forms: usize,
}

const HEATS: [Heat; 2] =
    [Heat { probes: 10, winners: 120, forms: 12 }, Heat { probes: 40, winners: 12, forms: 2 }];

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
    let search = Search { evidence, additions: evidence.suspects(), must_stop };
    let right = search.lead(Suspect::right(evidence.judge), &[], usize::MAX)?;
    // Most solvers have one mistake, and all other suspects are out after a board or two.
    let exact = |suspect: &Suspect| search.lead(suspect.clone(), &right.misfits, 0);
    if let Some(only) = search.additions.iter().filter_map(exact).min_by_key(Lead::rank) {
        return Some(only);
    }
    let mut best = Vec::new();
    let mut leads = vec![right];
    let fewest_misfits = |best: &[Lead]| best.first().map(|lead| lead.misfits.len());
    for round in 0..MAX_MISTAKES + RETRIES {
        let is_retry = round >= MAX_MISTAKES;
        let before = fewest_misfits(&best);
        if is_retry {
            leads = search.shortened(&best);
        }
        leads = search.grown(&leads);
        leads.iter().for_each(|lead| keep(&mut best, lead.clone()));
        let after = fewest_misfits(&best);
        if matches!(after, None | Some(0)) || is_retry && after == before {
            break;
        }
    }
    best.into_iter().next().map(|lead| search.without_needless(lead))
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
        let mut best = Vec::new();
        grown.into_iter().for_each(|lead| keep(&mut best, self.in_best_form(lead)));
        best
    }

    /// The suspects with one mistake more than `lead` that win the heats.
    fn promising(&self, lead: &Lead) -> Vec<Suspect> {
        let all = Vec::from_iter(self.additions.iter().filter_map(|it| lead.suspect.and(it)));
        HEATS.iter().fold(all, |suspects, heat| self.winners(suspects, lead, heat))
    }

    fn winners(&self, suspects: Vec<Suspect>, lead: &Lead, heat: &Heat) -> Vec<Suspect> {
        let places = 0..self.evidence.answers.len();
        let fits = Vec::from_iter(places.filter(|it| lead.misfits.binary_search(it).is_err()));
        // Of `places`, about how many the suspect accounts for, going by an even sample of them.
        let estimate = |suspect: &Suspect, places: &[usize]| {
            let sample = places.iter().step_by(places.len().div_ceil(heat.probes).max(1));
            let tried = sample.len().max(1);
            sample.filter(|&&place| self.evidence.fits(suspect, place)).count() * places.len()
                / tried
        };
        let score = |suspect: Suspect| {
            let mended = Some(estimate(&suspect, &lead.misfits)).filter(|&mended| mended > 0)?;
            let is_plausible = self.evidence.fails_where_it_misreads(&suspect);
            is_plausible.then(|| (mended + estimate(&suspect, &fits), suspect))
        };
        let suspects = suspects.into_iter().take_while(|_| !(self.must_stop)());
        let mut scored = Vec::from_iter(suspects.filter_map(score));
        scored.sort_by_key(|&(score, _)| Reverse(score));
        let mut taken = FxHashMap::<_, usize>::default();
        let has_room = |suspect: &Suspect| {
            let forms = taken.entry(suspect.mistakes.last().map(Mistake::name)).or_default();
            *forms += 1;
            *forms <= heat.forms
        };
        scored.into_iter().map(|(_, suspect)| suspect).filter(has_room).take(heat.winners).collect()
    }

    /// `lead` with the order of the tilts, the pruning, and the form of each mistake that fit best.
    fn in_best_form(&self, lead: Lead) -> Lead {
        let better = |best: Lead, suspect: Suspect| {
            let fewer = best.misfits.len().checked_sub(1).filter(|_| !(self.must_stop)());
            fewer.and_then(|most| self.lead(suspect, &best.misfits, most)).unwrap_or(best)
        };
        let lead = lead.suspect.reordered().fold(lead.clone(), better);
        let mut lead = lead.suspect.pruning_otherwise().fold(lead.clone(), better);
        for mistake in lead.suspect.mistakes.clone() {
            let place = lead.suspect.mistakes.iter().take_while(|its| **its != mistake).count();
            let rest = lead.suspect.without(place);
            let forms = self.additions.iter().filter(|form| form.mistakes == [mistake]);
            lead = forms.filter_map(|form| rest.and(form)).fold(lead, better);
        }
        lead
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
