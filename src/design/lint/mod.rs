//! The job behind `tiltgraph lint`.
//!
//! Each level is held to its `rules` in parallel. Duplicates show in the order of the input, and
//! a `repair` is sought only at the end, when all the levels are known that it must not repeat.

mod failure;
mod repair;
mod rules;

use std::collections::hash_map::Entry as Slot;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::failure::{Failure, Linted, Repair};
use self::rules::{Judged, Rulebook};
use super::{Condition, Constraints, Project};
use crate::batch::{Context, Flow, Observer, each_board_of};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::{Error, Result};
use crate::extension::extension;
use crate::puzzle::Fingerprint;
use crate::tables::Column;

/// For so many levels a repair is sought. With more failures than that, the rule is the likelier fault.
const MAX_REPAIRS: usize = 20;

/// The options of [`lint`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LintOptions {
    /// What each level must be, beside readable, solvable and no duplicate.
    pub constraints: Constraints,
    /// Further conditions. They differ from those of `constraints` only in the key of the settings that they replace.
    pub require: Vec<Condition>,
    /// Files or folders of boards that no level may repeat, as for [`select`](crate::select).
    pub exclude: Vec<PathBuf>,
    /// Its table `[lint]` holds for its levels, but for what is given here.
    pub project: Option<Project>,
}

/// Holds each level to the rules, and finds the smallest edit that would mend one that fails.
///
/// ```
/// use tiltgraph::{Collection, Context, LintOptions};
///
/// let levels = Collection::from_reader("levels", "R.O/...\n\nR#O/.#.\n".as_bytes());
/// let linted = tiltgraph::lint(levels, &LintOptions::default(), &Context::default())?;
/// assert_eq!((linted.failures[0].line, &*linted.failures[0].rule), (3, "solvable"));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
///
/// # Errors
/// If the input has no board, no board can meet the rules, or they name a column that no level has.
pub fn lint(
    mut levels: Collection,
    options: &LintOptions,
    context: &Context,
) -> Result<Linted, Error> {
    let rulebook = Rulebook::new(&levels, options, context)?;
    let computed = Column::ALL.iter().map(Column::to_string).collect();
    levels.await_own_columns(rulebook.own_columns(), computed);
    let mut pass = Pass::default();
    let quiet = Context { observer: &WithoutRejections(context.observer), ..*context };
    let finished = each_board_of(&mut levels, None, &quiet, &rulebook, |chunk| {
        chunk.drain(..).for_each(|judged| pass.take(judged));
        Ok(Flow::GoOn)
    });
    if let Err(error) = finished {
        // It may say why there was no board.
        pass.first_rejection.inspect(|rejection| context.observer.reject(rejection));
        return Err(rulebook.explained(error, &levels));
    }
    pass.add_files_without_a_level(&levels);
    let Pass { mut linted, seen, to_repair, .. } = pass;
    let mut taken = FxHashSet::from_iter(seen.into_keys());
    for (place, entry, number) in to_repair {
        let repair = repair::smallest(&entry, number, rulebook.of(&entry), &mut taken, context);
        linted.failures[place].repair = Some(repair);
    }
    Ok(linted)
}

/// What is known of the levels so far.
#[derive(Default)]
struct Pass {
    linted: Linted,
    /// The file and line of the first level with each fingerprint.
    seen: FxHashMap<Fingerprint, (Arc<str>, u64)>,
    /// Each with the place of its failure, and its number in its file.
    to_repair: Vec<(usize, Entry, u64)>,
    /// The current file, and how many levels came before it.
    file: (Arc<str>, u64),
    extensions: FxHashSet<String>,
    first_rejection: Option<Rejection>,
}

impl Pass {
    fn take(&mut self, judged: Result<Judged, Rejection>) {
        let source = judged.as_ref().map_or_else(|it| &it.source, |it| &it.entry.source);
        if *source != self.file.0 {
            self.extensions.insert(extension(Path::new(&**source)));
            self.file = (source.clone(), self.linted.levels);
        }
        match judged {
            Ok(judged) => self.take_level(judged),
            Err(rejection) => {
                self.linted.levels += u64::from(rejection.number.is_some());
                self.linted.failures.push(Failure::unreadable(&rejection));
                self.first_rejection.get_or_insert(rejection);
            }
        }
    }

    fn take_level(&mut self, Judged { entry, fingerprint, broken }: Judged) {
        self.linted.levels += 1;
        let earlier = match self.seen.entry(fingerprint) {
            Slot::Occupied(first) => Some(first.get().clone()),
            Slot::Vacant(slot) => {
                slot.insert((self.file.0.clone(), entry.line));
                None
            }
        };
        let failure = match (broken, earlier) {
            (Some(broken), earlier) if earlier.is_none() || broken.is_unsolvable() => {
                if broken.may_be_mended && self.to_repair.len() < MAX_REPAIRS {
                    let number = entry.listed_as.unwrap_or(self.linted.levels - self.file.1);
                    self.to_repair.push((self.linted.failures.len(), entry.clone(), number));
                }
                Failure::of(&entry, broken.rule, broken.figures)
            }
            (_, Some((source, line))) => {
                let figures = format!("it repeats {source}:{line}, perhaps turned or mirrored");
                Failure::of(&entry, "no-duplicates".into(), figures)
            }
            (_, None) => return,
        };
        self.linted.failures.push(failure);
    }

    /// In a folder of levels, a file of their kind that shows none is a broken level, as with a misspelt key.
    fn add_files_without_a_level(&mut self, levels: &Collection) {
        for file in levels.skipped().iter().filter(|file| file.was_read) {
            let path = Path::new(&*file.source);
            if path.is_file() && self.extensions.contains(&extension(path)) {
                let rejection =
                    Rejection { source: file.source.clone(), ..Rejection::new(0, &file.reason) };
                self.linted.failures.push(Failure::unreadable(&rejection));
            }
        }
    }
}

/// A level that cannot be read is a result here, and is not told twice.
struct WithoutRejections<'a>(&'a dyn Observer);

impl Observer for WithoutRejections<'_> {
    fn start(&self, steps: Option<u64>) {
        self.0.start(steps);
    }

    fn advance(&self, steps: u64, status: &str) {
        self.0.advance(steps, status);
    }

    fn note(&self, note: &str) {
        self.0.note(note);
    }

    fn reword(&self, cause: &str) -> String {
        self.0.reword(cause)
    }

    fn must_stop(&self) -> bool {
        self.0.must_stop()
    }
}
