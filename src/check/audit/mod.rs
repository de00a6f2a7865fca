//! The job behind `tiltgraph audit`.

mod contents;
mod files;
mod findings;
mod gaps;
mod names;
mod pairing;

use self::files::{AnswerFile, Leftover, TestFiles};
pub use self::findings::Audit;
use super::boards::Case;
use super::mistakes::Suspect;
use crate::analysis::Analyzer;
use crate::batch::{Context, no_boards};
use crate::collection::{Collection, Entry};
use crate::error::{Error, Result};
use crate::judge::Judge;
use crate::pack::{Item, Pack, PackWriter};
use crate::wording::counted;

/// Examines a set of tests for a problem: each input against its rules, each answer
/// file against the truth, and which [`Mistake`](crate::Mistake)s the set catches. Into
/// `further` go a few small tests that catch the rest.
///
/// # Errors
/// If the input has no test, or `further` cannot be written.
pub fn audit(
    mut tests: Collection,
    judge: Judge,
    further: Option<Pack>,
    context: &Context,
) -> Result<Audit, Error> {
    if matches!(further, Some(Pack::Same(_) | Pack::InPlace)) {
        return Err(Error::options("further tests go to a file or folder of their own"));
    }
    let wants_measures = further.as_ref().is_some_and(Pack::wants_measures);
    let further =
        further.map(|pack| PackWriter::open(pack, Some(&mut tests), context)).transpose()?;
    let mut files = TestFiles::among(&mut tests);
    let mut audit = Audit::new(judge);
    let mut uncaught = Suspect::all(judge);
    let mut analyzer = Analyzer::new();
    context.observer.start(None);
    for read in tests.by_ref() {
        if context.observer.must_stop() {
            return Err(Error::stopped());
        }
        let source =
            read.as_ref().map_or_else(|rejection| &rejection.source, |entry| &entry.source);
        let file = files.take(source);
        let valid = read.and_then(|entry| {
            let objection =
                Judge::objection(&entry.board).or_else(|| file?.objection(&entry.board));
            objection.map_or(Ok(()), |cause| Err(entry.rejected(cause))).map(|()| entry)
        });
        match valid {
            Ok(entry) => {
                let solution = analyzer.solve(&entry.board).expect("a 10x10 has few states");
                audit.add(&entry, solution.as_ref().map(Vec::len));
                let solution = solution.filter(|tilts| tilts.len() <= judge.move_limit());
                let case = Case { board: entry.board, solution };
                let answers = file.map_or_else(
                    || vec![AnswerFile::Missing(format!("{}:{}", entry.source, entry.line))],
                    |file| file.answers(&case, judge),
                );
                answers.into_iter().for_each(|answer| audit.add_answer(answer));
                uncaught.retain(|suspect| !suspect.fails(&case));
            }
            Err(rejection) => audit.add_invalid(format!("{rejection:#}")),
        }
        context.observer.advance(0, &counted(audit.tests(), "test"));
    }
    let left = files.left();
    if tests.found_nothing() && !left.iter().any(|file| matches!(file, Leftover::InvalidTest(_))) {
        return Err(no_boards());
    }
    left.into_iter().for_each(|file| audit.add_leftover(file));
    audit.set_missed(&uncaught);

    if let Some(further) = further {
        if uncaught.is_empty() {
            context.observer.note("There is no gap to close, so nothing is written.");
        }
        write_tests(further, gaps::close(uncaught, judge, context)?, wants_measures)?;
    }
    Ok(audit)
}

fn write_tests(mut pack: PackWriter, tests: Vec<Entry>, wants_measures: bool) -> Result<()> {
    let mut analyzer = Analyzer::new();
    for entry in tests {
        let analysis = wants_measures.then(|| {
            let found = analyzer.analyze(&entry.board).expect("a 10x10 has few states");
            Box::new(found.analysis.clone())
        });
        pack.put(Item { entry, analysis })?;
    }
    pack.finish().map(drop)
}
