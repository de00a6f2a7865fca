//! A solver on many boards, in parallel and in order.

use std::ops::ControlFlow;
use std::process::Command;
use std::time::Duration;

use rayon::ThreadPool;

use super::CheckOptions;
use super::boards::{Case, input};
use super::cannot_run::cannot_run;
use super::printed::has_extra;
use super::process::{self, End, Ran};
use super::stage::Part;
use crate::batch::{Context, Input, Job, in_order_on};
use crate::error::{Error, Result};
use crate::graph::Explorer;
use crate::puzzle::Board;

/// One run of the solver.
#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub ran: Ran,
    pub fault: Option<Fault>,
}

impl Trial {
    /// The same with only the ends of a long output, so that hundreds can be kept.
    pub fn abridged(mut self) -> Self {
        const END_BYTES: usize = 1000;
        let output = &mut self.ran.output;
        if output.len() > 2 * END_BYTES {
            let is_boundary = |at: &usize| output.is_char_boundary(*at);
            let [start, end] = [END_BYTES, output.len() - END_BYTES]
                .map(|at| (at..).find(is_boundary).unwrap_or(at));
            *output = format!("{}…{}", &output[..start], &output[end..]);
        }
        self.ran.errors = String::new();
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Wrong,
    /// It prints more than an answer.
    Extra,
    Crash,
    TimeOut,
    Flood,
    Unread,
}

#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub options: &'a CheckOptions,
    pub context: &'a Context<'a>,
    /// Kept, because shrinking a board tries a few candidates many times over.
    pub threads: &'a ThreadPool,
    pub part: &'a Part<'a>,
}

impl Solver<'_> {
    /// So much `time` from now, by the solver's own clock.
    pub fn deadline(&self, time: Duration) -> Option<Duration> {
        self.part.clock().checked_add(time)
    }

    /// Shows `each` the trial of each board, until it has seen enough or the `deadline` has passed.
    /// Every failure that it sees happened while nothing else ran.
    pub fn try_each(
        &self,
        boards: impl Iterator<Item = Board>,
        deadline: Option<Duration>,
        mut each: impl FnMut(Trial) -> ControlFlow<()>,
    ) -> Result<()> {
        let is_late = || deadline.is_some_and(|deadline| self.part.clock() > deadline);
        let boards = boards.take_while(|_| !is_late());
        let work = |explorer: &mut Explorer, board, job: &Job<_>| {
            let case = Case::new(board, self.options.judge, self.context.max_states, explorer);
            let case = case.map_err(|cause| Error::options(cause.to_string()));
            let run = || self.try_one(case?, || job.turn.is_cancelled());
            let is_alone = self.part.needs_quiet();
            let trial = if is_alone { self.part.alone(run) } else { self.part.beside_others(run) };
            job.send((trial, is_alone), 0)
        };
        let take = |(trial, was_alone): (Result<Trial>, bool)| {
            let trial = if was_alone { trial? } else { self.confirmed(trial?)? };
            let is_over = each(trial).is_break() || is_late();
            Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        in_order_on(self.threads, self.context, boards.map(Input::Job), work, take).map(drop)
    }

    /// Runs a failed `trial` again, alone.
    fn confirmed(&self, trial: Trial) -> Result<Trial> {
        if trial.fault.is_none() {
            return Ok(trial);
        }
        let must_stop = || self.context.observer.must_stop();
        let again = self.part.alone(|| self.try_one(trial.case, must_stop))?;
        let has_other_answer =
            again.fault == Some(Fault::Wrong) && again.ran.output != trial.ran.output;
        if again.fault != trial.fault || has_other_answer {
            self.part.ask_for_quiet();
        }
        Ok(again)
    }

    fn try_one(&self, case: Case, is_cancelled: impl Fn() -> bool) -> Result<Trial> {
        let CheckOptions { judge, program, arguments, timeout, .. } = self.options;
        let mut command = Command::new(program);
        command.args(arguments);
        let ran = process::run(command, &input(&case.board), *timeout, is_cancelled);
        let ran = ran.map_err(|cause| cannot_run(program, &cause))?;
        let fault = match ran.end {
            End::Flooded => Some(Fault::Flood),
            End::TimedOut => Some(Fault::TimeOut),
            End::Exited(status) if !status.success() => Some(Fault::Crash),
            _ if judge.accepts(&case.board, case.solution.as_deref(), &ran.output) => None,
            _ if !ran.has_read => Some(Fault::Unread),
            _ if has_extra(&ran.output, *judge) => Some(Fault::Extra),
            _ => Some(Fault::Wrong),
        };
        Ok(Trial { case, ran, fault })
    }
}
