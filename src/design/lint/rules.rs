//! The rules that a level can be held to by itself, and which of them hold for which file.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::LintOptions;
use crate::analysis::{Analyzed, Extras};
use crate::batch::{ChunkWriter, Context, Searcher, Task};
use crate::collection::{Collection, Entry, Rejection, SHEET_MARK};
use crate::design::constraints::Filter;
use crate::design::excluded::Excluded;
use crate::design::key::Key;
use crate::design::{Condition, Constraints};
use crate::error::{Error, Result};
use crate::puzzle::Fingerprint;
use crate::tables::Record;
use crate::wording::{counted, plain, plain_path, shortened};

const SOLVABLE: &str = "solvable";

pub(super) struct Rules {
    pub filter: Filter,
    wants_solution: bool,
    excluded: Excluded,
}

pub(super) struct Broken {
    pub rule: String,
    pub figures: String,
    /// Whether an edit of the board bears on it, as none does on the user's own columns.
    pub may_be_mended: bool,
}

impl Broken {
    pub fn is_unsolvable(&self) -> bool {
        self.rule == SOLVABLE
    }
}

impl Rules {
    fn new(
        constraints: &Constraints,
        exclude: &[PathBuf],
        levels: &Collection,
        context: &Context,
    ) -> Result<Self> {
        constraints.check()?;
        let (excluded, _) = Excluded::read(levels.open_alike(exclude)?, &[], context)?;
        Ok(Self { filter: constraints.filter(), wants_solution: !constraints.unsolvable, excluded })
    }

    pub fn first_broken(
        &self,
        entry: &Entry,
        Analyzed { graph, analysis }: Analyzed,
    ) -> Option<Broken> {
        if self.wants_solution && analysis.moves.is_none() {
            let figures = match analysis.obstacle {
                Some(obstacle) => obstacle.describe(&entry.board).into(),
                None => format!("no tilts win, in {}", counted(analysis.states, "state")),
            };
            return Some(Broken { rule: SOLVABLE.into(), figures, may_be_mended: true });
        }
        let record = Record::new(entry, analysis, Record::DEFAULT_MOVE_LIMIT);
        if let Some(condition) = self.filter.first_unmet(&record) {
            let mut figures = Vec::from_iter(condition.keys().map(|key| figure(key, &record)));
            match (condition.key.name(), analysis.moves_to_strand) {
                ("difficulty", _) => figures.push(figure(&Key::named("tier"), &record)),
                ("unsolvable_states", Some(tilts)) => figures
                    .push(format!("{} can leave no way to win", counted(tilts as u64, "tilt"))),
                _ => {}
            }
            let has_value =
                |key: &Key| matches!(key, Key::Computed(_)) || key.value(&record).is_some();
            let is_on_board = condition.keys().any(|key| matches!(key, Key::Computed(_)));
            let may_be_mended = is_on_board && condition.keys().all(has_value);
            return Some(Broken {
                rule: condition.to_string(),
                figures: figures.join(", "),
                may_be_mended,
            });
        }
        self.excluded.holds(graph).then(|| Broken {
            rule: "exclude".into(),
            figures: "it is one of the boards to exclude".into(),
            may_be_mended: false,
        })
    }
}

fn figure(key: &Key, record: &Record) -> String {
    let value = key.value(record).map_or("empty".into(), |value| shortened(value.text(), 60));
    plain(&format!("{} is {value}", key.name()))
}

/// The rules that are given, and those for the files that a project's settings cover.
pub(super) struct Rulebook {
    given: Rules,
    of_project: Option<(Rules, FxHashSet<String>)>,
}

/// A level that could be read and searched.
pub(super) struct Judged {
    pub entry: Entry,
    pub fingerprint: Fingerprint,
    pub broken: Option<Broken>,
}

impl Rulebook {
    pub fn new(levels: &Collection, options: &LintOptions, context: &Context) -> Result<Self> {
        let rules = |mut constraints: Constraints, require: &[Condition], exclude: &[PathBuf]| {
            constraints.conditions.splice(..0, require.iter().cloned());
            Rules::new(&constraints, exclude, levels, context)
        };
        let LintOptions { constraints, require, exclude, project } = options;
        let given = rules(constraints.clone(), require, exclude)?;
        let Some(project) = project else { return Ok(Self { given, of_project: None }) };
        let files =
            FxHashSet::from_iter(levels.files().filter(|it| project.covers(it)).map(plain_path));
        let require = if require.is_empty() { &project.require } else { require };
        let exclude = if exclude.is_empty() { &project.exclude } else { exclude };
        let merged = (!files.is_empty())
            .then(|| rules(constraints.or(&project.constraints), require, exclude));
        Ok(Self { given, of_project: merged.transpose()?.zip(Some(files)) })
    }

    pub fn of(&self, entry: &Entry) -> &Rules {
        let source = &*entry.source;
        let workbooks = source.match_indices(SHEET_MARK).map(|(end, _)| &source[..end]);
        let mut paths = workbooks.chain([source]);
        let covered =
            self.of_project.as_ref().filter(|(_, files)| paths.any(|it| files.contains(it)));
        covered.map_or(&self.given, |(rules, _)| rules)
    }

    fn filters(&self) -> impl Iterator<Item = &Filter> {
        self.of_project.iter().map(|(rules, _)| &rules.filter).chain([&self.given.filter])
    }

    pub fn own_columns(&self) -> Vec<String> {
        self.filters().flat_map(Filter::own_columns).map(String::from).collect()
    }

    pub fn explained(&self, error: Error, levels: &Collection) -> Error {
        self.filters().next().unwrap_or(&self.given.filter).explained(error, levels)
    }
}

impl Task for Rulebook {
    type PerThread = ();
    type Chunk = Vec<Result<Judged, Rejection>>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut ChunkWriter<Self::Chunk>,
    ) -> Result<(), Rejection> {
        let rules = self.of(entry);
        rules.filter.check_numbers(entry)?;
        let extras = Extras { obstacle: true, ..rules.filter.extras() };
        let broken = searcher.analyze(entry, extras, |found| rules.first_broken(entry, found))?;
        out.push(Ok(Judged {
            entry: entry.clone(),
            fingerprint: entry.board.fingerprint(),
            broken,
        }));
        Ok(())
    }

    fn reject(&self, rejection: &Rejection, _: &mut (), out: &mut Self::Chunk) {
        out.push(Err(rejection.clone()));
    }
}
