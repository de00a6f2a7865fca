//! What `check` has found, in words.

use std::fmt;
use std::time::Duration;

use super::boards::input;
use super::diagnosis::{Diagnosis, Finding, Guess, Rival};
use super::printed::Place;
use super::process::{End, MAX_OUTPUT_BYTES};
use super::trial::{Fault, Trial};
use super::{CheckOptions, Mistake};
use crate::analysis::Analyzer;
use crate::batch::Rejected;
use crate::judge::{Judge, lines};
use crate::puzzle::{Board, Grade, Tilt, spell};
use crate::report::frames;
use crate::wording::{byte_size, counted, grouped, plain, shortened};

const LINES_SHOWN: usize = 8;
const FRAME_COLUMNS: usize = 80;

/// What [`check`](crate::check) has found. It displays as the command prints it.
#[derive(Clone, Debug)]
pub struct Checked {
    judge: Judge,
    timeout: Duration,
    pub(super) tried: u64,
    pub(super) failure: Option<Trial>,
    /// The name or place of the given board that failed.
    pub(super) origin: Option<String>,
    pub(super) diagnosis: Option<Diagnosis>,
    pub(super) rejected: Rejected,
    /// Whether it failed beside another run, and not so when it was alone.
    pub(super) was_disturbed: bool,
}

impl Checked {
    pub(super) fn new(&CheckOptions { judge, timeout, .. }: &CheckOptions) -> Self {
        let rejected = Rejected::default();
        Self {
            judge,
            timeout,
            tried: 0,
            failure: None,
            origin: None,
            diagnosis: None,
            rejected,
            was_disturbed: false,
        }
    }

    /// A small board on which the solver fails, if one was found.
    pub fn counterexample(&self) -> Option<&Board> {
        self.failure.as_ref().map(|trial| &trial.case.board)
    }

    /// The fewest mistakes, three at most, that together account for every answer; or else none.
    pub fn mistakes(&self) -> &[Mistake] {
        match self.finding() {
            Some(Finding::Certain { mistakes, .. }) => mistakes,
            _ => &[],
        }
    }

    pub(super) fn guessed_mistake(&self) -> Option<Mistake> {
        match self.finding()? {
            Finding::Guess(guess) => Some(guess.mistake),
            _ => None,
        }
    }

    /// Those that account for every answer just as well, each in place of one of the mistakes.
    pub(super) fn alike_mistakes(&self) -> Vec<Mistake> {
        match self.finding() {
            Some(Finding::Certain { rivals, .. }) => rivals.iter().map(|it| it.mistake).collect(),
            _ => Vec::new(),
        }
    }

    fn finding(&self) -> Option<&Finding> {
        self.diagnosis.as_ref().map(|diagnosis| &diagnosis.finding)
    }

    /// `passed`, `wrong_answer`, `extra_output`, `crash`, `time_out`, `too_much_output` or `never_read`.
    pub fn verdict(&self) -> &'static str {
        match self.failure.as_ref().and_then(|trial| trial.fault) {
            None => "passed",
            Some(Fault::Wrong) => "wrong_answer",
            Some(Fault::Extra) => "extra_output",
            Some(Fault::Crash) => "crash",
            Some(Fault::TimeOut) => "time_out",
            Some(Fault::Flood) => "too_much_output",
            Some(Fault::Unread) => "never_read",
        }
    }

    /// The given boards that the solver could not be tried on.
    pub fn rejected(&self) -> &Rejected {
        &self.rejected
    }

    fn headline(&self, trial: &Trial) -> String {
        match (trial.fault, trial.ran.end) {
            (Some(Fault::Crash), End::Exited(status)) => format!("Crash ({status})"),
            (Some(Fault::TimeOut), _) => {
                format!("Time-out (over {} s)", self.timeout.as_secs_f64())
            }
            (Some(Fault::Flood), _) => {
                format!("Too much output (over {})", byte_size(MAX_OUTPUT_BYTES as u64))
            }
            (Some(Fault::Unread), _) => "The solver never read its input".into(),
            (Some(Fault::Extra), _) => "Extra output".into(),
            _ => "Wrong answer".into(),
        }
    }

    fn write_answers(
        &self,
        f: &mut fmt::Formatter<'_>,
        Trial { case, ran, fault }: &Trial,
    ) -> fmt::Result {
        let expected = self.judge.answer(case.solution.as_deref());
        let (output, errors) = (lines(&ran.output), lines(&ran.errors));
        write_lines(f, "Expected", &lines(&expected))?;
        // White space in front makes an answer wrong, and would not show.
        let visible = |line: &&str| {
            let is_hidden = line.is_empty() || line.starts_with(char::is_whitespace);
            if is_hidden && *fault == Some(Fault::Wrong) {
                format!("{line:?}")
            } else {
                line.to_string()
            }
        };
        let got = Vec::from_iter(output.iter().map(visible));
        write_lines(f, "Got", &Vec::from_iter(got.iter().map(String::as_str)))?;
        if *fault == Some(Fault::Extra) {
            write_lines(f, "Remove", &lines(self.without_answer(&ran.output).trim()))?;
        }
        if let (Judge::Tilts, [_, letters]) = (self.judge, &output[..])
            && let (Ok(tilts), Some(solution)) = (Tilt::parse_all(letters), &case.solution)
        {
            let grade = Grade::new(&case.board, &tilts, Some(solution.len()));
            write_lines(f, "Played", &[&grade.to_string()])?;
        }
        if *fault != Some(Fault::Wrong) && !errors.is_empty() {
            write_lines(f, "Errors", &errors[errors.len().saturating_sub(LINES_SHOWN)..])?;
        }
        Ok(())
    }

    fn place(&self) -> Place {
        self.diagnosis.as_ref().map_or(Place::default(), |diagnosis| diagnosis.place)
    }

    /// `output` less its number and, where those are asked for, its tilts.
    fn without_answer(&self, output: &str) -> String {
        let number = self.place().find(output).unwrap_or(&output[..0]);
        let start = number.as_ptr().addr() - output.as_ptr().addr();
        let rest = [&output[..start], &output[start + number.len()..]].concat();
        let is_tilts =
            |line: &str| self.judge == Judge::Tilts && line.bytes().all(|it| b"DLRU".contains(&it));
        let extra = rest.lines().filter(|line| !line.trim().is_empty() && !is_tilts(line.trim()));
        Vec::from_iter(extra).join("\n")
    }

    fn write_diagnosis(
        &self,
        f: &mut fmt::Formatter<'_>,
        diagnosis: &Diagnosis,
        fault: Option<Fault>,
    ) -> fmt::Result {
        let boards = counted(diagnosis.answers as u64, "board");
        if let Finding::Blind(how) = &diagnosis.finding {
            let words = "Its answers do not depend on the board as a solver's would";
            return writeln!(f, "\n{words}: {how}, going by {boards}.");
        }
        if fault == Some(Fault::Extra) {
            let place = diagnosis.place.words();
            writeln!(
                f,
                "\nThe judge takes the answer alone: print anything else to standard error. Here, {place} is taken as its answer."
            )?;
        }
        let Some(pattern) = &diagnosis.pattern else {
            return writeln!(f, "That is right on {boards}, which is no proof.");
        };
        writeln!(f, "\n{pattern}\n")?;
        if diagnosis.untried > 0 {
            let all = counted((diagnosis.answers + diagnosis.untried) as u64, "board");
            let tried = grouped(diagnosis.answers as u64);
            writeln!(
                f,
                "The time ran out after {tried} of {all}, so no name is certain: give more ‹seconds›."
            )?;
        }
        match &diagnosis.finding {
            Finding::Certain { mistakes, rivals } => write_mistakes(f, mistakes, rivals, &boards),
            Finding::Guess(Guess { mistake, foretold, came_true }) => {
                let foretold = counted(*foretold as u64, "wrong answer");
                writeln!(
                    f,
                    "Mistake: not certain. A guess: {mistake}. It would cause {foretold}, and the solver gave {came_true} of those."
                )?;
                writeln!(f, "{}", mistake.explanation())
            }
            _ if diagnosis.untried > 0 => Ok(()),
            _ => writeln!(f, "Mistake: unknown. Its answers bear out none in the catalogue."),
        }
    }

    fn write_solution(&self, f: &mut fmt::Formatter<'_>, board: &Board) -> fmt::Result {
        let mut analyzer = Analyzer::new();
        let Ok(found) = analyzer.analyze(board) else { return Ok(()) };
        if let Some(obstacle) = found.analysis.obstacle.map(|obstacle| obstacle.describe(board)) {
            return writeln!(f, "\nThe board is unsolvable, as {obstacle}.");
        }
        let tilts = &found.analysis.solution;
        let past_limit =
            if tilts.len() > self.judge.move_limit() { ", which is past the limit" } else { "" };
        let length = counted(tilts.len() as u64, "tilt");
        writeln!(f, "\nThe shortest solution takes {length}{past_limit}: {}", spell(tilts))?;
        write_side_by_side(f, &frames(board, tilts).collect::<Vec<_>>())
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(trial) = &self.failure else {
            let boards = counted(self.tried, "board");
            writeln!(f, "No failure on {boards}. That is no proof that the solver is right.")?;
            if self.was_disturbed {
                writeln!(
                    f,
                    "It failed once beside another run, but not alone, as happens with a file of a fixed name or a busy machine."
                )?;
            }
            return Ok(());
        };
        let board = &trial.case.board;
        let origin = self.origin.as_ref().map_or(String::new(), |origin| format!(" ({origin})"));
        let headline = self.headline(trial);
        let place = grouped(self.tried);
        writeln!(
            f,
            "{headline} on board {place}{origin}. The smallest such input that was found:\n"
        )?;
        writeln!(f, "{}", input(board))?;
        self.write_answers(f, trial)?;
        if let Some(objection) = Judge::objection(board) {
            writeln!(f, "\nThe judge would never give this input: {objection}.")?;
        }
        let is_wrong_behind_extra = trial.fault == Some(Fault::Extra)
            && self.place().number(&trial.ran.output) != Some(trial.case.right_number(self.judge));
        if trial.fault == Some(Fault::Wrong) || is_wrong_behind_extra {
            self.write_solution(f, board)?;
        }
        self.diagnosis
            .as_ref()
            .map_or(Ok(()), |diagnosis| self.write_diagnosis(f, diagnosis, trial.fault))
    }
}

fn write_mistakes(
    f: &mut fmt::Formatter<'_>,
    mistakes: &[Mistake],
    rivals: &[Rival],
    boards: &str,
) -> fmt::Result {
    let names = Vec::from_iter(mistakes.iter().map(Mistake::to_string)).join(", ");
    if let [only] = mistakes {
        writeln!(f, "Mistake: {names}, going by its answers on {boards}.\n{}", only.explanation())?;
    } else {
        writeln!(f, "Mistakes: {names}, going by its answers on {boards}.")?;
        mistakes.iter().try_for_each(|it| writeln!(f, "- {}: {}", it.name(), it.explanation()))?;
    }
    rivals.iter().try_for_each(|Rival { of, mistake, .. }| {
        writeln!(f, "In place of {of}, {mistake} gives the same answers: {}", mistake.explanation())
    })
}

/// The solver's own text, made harmless.
fn write_lines(f: &mut fmt::Formatter<'_>, label: &str, lines: &[&str]) -> fmt::Result {
    let mut shown: Vec<_> =
        lines.iter().take(LINES_SHOWN).map(|line| plain(&shortened(line, 120))).collect();
    match lines.len() {
        0 => shown.push("(nothing)".into()),
        1..=LINES_SHOWN => {}
        _ => shown.push("…".into()),
    }
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels
        .zip(&shown)
        .try_for_each(|(label, line)| writeln!(f, "{}", format!("{label:<10}{line}").trim_end()))
}

fn write_side_by_side(f: &mut fmt::Formatter<'_>, frames: &[String]) -> fmt::Result {
    let frames: Vec<_> =
        frames.iter().map(|frame| lines(frame.trim())).filter(|frame| !frame.is_empty()).collect();
    let width =
        3 + frames.iter().map(|frame| frame[1].len()).max().unwrap_or(0).max("tilt 10: D".len());
    for row in frames.chunks((FRAME_COLUMNS / width).max(1)) {
        writeln!(f)?;
        for line in 0..row[0].len() {
            let text: String = row.iter().map(|frame| format!("{:<width$}", frame[line])).collect();
            writeln!(f, "{}", text.trim_end())?;
        }
    }
    Ok(())
}
