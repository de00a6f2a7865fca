//! Which mistake of the catalogue a solver has, going by its answers on many boards.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use super::Mistake;
use super::boards::{built_in, random};
use super::mistakes::{Reply, Suspect};
use super::process::End;
use super::trial::{Fault, Solver, Trial};
use crate::error::Result;
use crate::judge::{Judge, lines};
use crate::wording::counted;

/// Besides the built-in ones.
const RANDOM_BOARDS: usize = 300;
/// Agreement on fewer names nothing.
const LEAST_BOARDS: u64 = 100;

#[derive(Clone, Copy, Debug)]
pub struct Diagnosis {
    pub mistake: Mistake,
    /// On how many boards the solver has agreed with it.
    pub boards: u64,
}

/// A suspect that has agreed with the solver so far.
struct Lead {
    suspect: Suspect,
    /// The solvable boards on which any answer would have done, and those of them that the solver failed.
    unpredicted: u64,
    unpredicted_and_failed: u64,
}

pub fn diagnose(solver: Solver, failure: &Trial) -> Result<Option<Diagnosis>> {
    let (judge, board) = (solver.options.judge, &failure.case.board);
    if !matches!(failure.fault, Some(Fault::Wrong | Fault::Crash))
        || Judge::objection(board).is_some()
    {
        return Ok(None);
    }
    let lead = |suspect| Lead { suspect, unpredicted: 0, unpredicted_and_failed: 0 };
    let mut leads: Vec<_> = Suspect::all(judge).into_iter().map(lead).collect();
    leads.retain_mut(|lead| lead.explains(failure, judge));

    // Small and large in turn, so that a slow solver meets both before the time is up.
    let mut known = built_in().into_iter();
    let known =
        (0..).map_while(|turn| if turn % 2 == 0 { known.next() } else { known.next_back() });
    let boards = known.chain(random(solver.options.seed, usize::MAX).take(RANDOM_BOARDS));
    let (deadline, mut agreed) = (Instant::now().checked_add(solver.options.time / 2), 0);
    solver.try_each(boards, deadline, |trial| {
        leads.retain_mut(|lead| lead.explains(&trial, judge));
        agreed += 1;
        solver
            .context
            .observer
            .advance(0, &format!("naming the mistake: {}", counted(agreed, "board")));
        if leads.is_empty() { Break(()) } else { Continue(()) }
    })?;
    leads.retain(|lead| agreed >= LEAST_BOARDS && lead.fails_where_it_should());
    // The suspect that commits itself on the most boards is the best tested.
    let best = leads.iter().min_by_key(|lead| lead.unpredicted);
    Ok(best.map(|lead| Diagnosis { mistake: lead.suspect.mistake, boards: agreed }))
}

impl Lead {
    /// A suspect that may answer anything on a board agrees with every solver there. But garbage
    /// seldom wins, so a solver that gets most of those boards right has another mistake.
    fn fails_where_it_should(&self) -> bool {
        2 * self.unpredicted_and_failed >= self.unpredicted
    }

    /// Whether the solver did what the suspect would, and was wrong only where that is.
    fn explains(&mut self, trial: &Trial, judge: Judge) -> bool {
        let reply = self.suspect.reply(trial.case.plain());
        if matches!(reply, Reply::Anything) {
            let is_solvable = trial.case.solution.is_some();
            self.unpredicted += u64::from(is_solvable);
            self.unpredicted_and_failed += u64::from(is_solvable && trial.fault.is_some());
            return true;
        }
        let number = judge.number(reply.solution());
        let has_ended_well = matches!(trial.ran.end, End::Exited(status) if status.success());
        // Wrong tilts of the right length come of the same flaw only if that is in the rules.
        let has_other_fault = trial.fault.is_some()
            && number == judge.number(trial.case.solution.as_deref())
            && !self.suspect.bends_rules();
        has_ended_well
            && !has_other_fault
            && lines(&trial.ran.output).first() == Some(&&*number.to_string())
    }
}
