//! Finding and reading `tiltgraph.toml`.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Spanned, Value};

use super::Project;
use crate::collection::{LevelPaths, SETTINGS_FILE, Said};
use crate::design::Constraints;
use crate::error::{Error, Result};
use crate::graph::HIGHEST_MAX_STATES;
use crate::wording::{grouped, plain, plain_path};

const MAX_BYTES: u64 = 1 << 20;

/// The value of a flag, or a list of them if it may be given several times.
type Flag = Option<Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Keys {
    levels: Spanned<Value>,
    encoding: Flag,
    symbols: Flag,
    grid_field: Flag,
    max_states: Flag,
    #[serde(default)]
    lint: LintKeys,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct LintKeys {
    require: Flag,
    r#where: Flag,
    moves: Flag,
    tier: Flag,
    one_solution: bool,
    can_strand: bool,
    never_strands: bool,
    unsolvable: bool,
    exclude: Flag,
}

impl Project {
    /// The settings in `folder`, or else in the nearest folder above it that has any.
    /// Its paths are given from the working directory.
    ///
    /// # Errors
    /// If that file cannot be read, or has a key or a value that is not known. The message has its line.
    pub fn find(folder: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        // A working directory that has been removed has no settings.
        let [Ok(folder), Ok(here)] = [folder.as_ref(), Path::new(".")].map(Path::canonicalize)
        else {
            return Ok(None);
        };
        let Some(root) = folder.ancestors().find(|it| it.join(SETTINGS_FILE).is_file()) else {
            return Ok(None);
        };
        let file = seen_from(&here, root, Path::new(SETTINGS_FILE));
        let mut text = String::new();
        let read =
            File::open(&file).and_then(|it| it.take(MAX_BYTES + 1).read_to_string(&mut text));
        let read =
            read.map_err(|cause| Error::cannot(&format!("read {}", plain_path(&file)), &cause))?;
        let settings = Settings { file: &file, text: &text, root, here: &here };
        if read as u64 > MAX_BYTES {
            return Err(settings.fault(0, "the limit of its size is 1 MiB"));
        }
        settings.project().map(Some)
    }
}

/// The way from `here` to a `path` that starts in `root`.
fn seen_from(here: &Path, root: &Path, path: &Path) -> PathBuf {
    let whole = root.join(path);
    let way = here.ancestors().enumerate().find_map(|(steps_up, folder)| {
        let below = whole.strip_prefix(folder).ok()?;
        Some(PathBuf::from_iter(std::iter::repeat_n("..", steps_up)).join(below))
    });
    match way {
        Some(way) if way.as_os_str().is_empty() => ".".into(),
        way => way.unwrap_or(whole),
    }
}

struct Settings<'a> {
    file: &'a Path,
    text: &'a str,
    root: &'a Path,
    here: &'a Path,
}

impl Settings<'_> {
    fn project(&self) -> Result<Project> {
        let keys: Keys = toml::from_str(self.text).map_err(|cause| {
            self.fault(cause.span().map_or(0, |span| span.start), cause.message())
        })?;
        let mut said = Said::default();
        self.one(&keys.encoding, |label| said.set_encoding(label))?;
        self.one(&keys.symbols, |list| said.set_symbols(list))?;
        said.grid_field = self.one(&keys.grid_field, str::parse)?;
        let max_states = self.one(&keys.max_states, |text| {
            let limit = text.parse().ok().filter(|it| (1..=HIGHEST_MAX_STATES).contains(it));
            limit.ok_or(format!(
                "give a whole number from 1 to {}",
                grouped(HIGHEST_MAX_STATES as u64)
            ))
        })?;
        let levels = self.all(&Some(keys.levels), |path| self.path(path))?;
        Ok(Project {
            file: self.file.into(),
            level_paths: LevelPaths::new(&levels),
            levels,
            said,
            max_states,
            constraints: self.constraints(&keys.lint)?,
            require: self.all(&keys.lint.require, str::parse)?,
            exclude: self.all(&keys.lint.exclude, |path| self.path(path))?,
        })
    }

    fn constraints(&self, keys: &LintKeys) -> Result<Constraints> {
        if keys.can_strand && keys.never_strands {
            let at = self.text.find("never-strands").unwrap_or(0);
            return Err(self.fault(at, "no board meets both can-strand and never-strands"));
        }
        Ok(Constraints {
            moves: self.one(&keys.moves, Constraints::parse_moves)?,
            tier: self.one(&keys.tier, Constraints::parse_tiers)?,
            unsolvable: keys.unsolvable,
            one_solution: keys.one_solution,
            can_strand: (keys.can_strand || keys.never_strands).then_some(keys.can_strand),
            conditions: self.all(&keys.r#where, str::parse)?,
        })
    }

    fn path(&self, text: &str) -> Result<PathBuf, &'static str> {
        let path = seen_from(self.here, self.root, Path::new(text));
        if text.contains('*') && !path.exists() {
            return Err("a path takes no `*`: name the folder, or each file");
        }
        // Alone, it would be standard input.
        Ok(if path == Path::new("-") { "./-".into() } else { path })
    }

    fn one<T, E: Display>(
        &self,
        flag: &Flag,
        parse: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        match flag {
            Some(list) if list.get_ref().is_array() => {
                Err(self.fault(list.span().start, "give one value, and no list"))
            }
            _ => Ok(self.all(flag, parse)?.pop()),
        }
    }

    fn all<T, E: Display>(
        &self,
        flag: &Flag,
        mut parse: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<Vec<T>> {
        let Some(flag) = flag else { return Ok(Vec::new()) };
        let at = flag.span().start;
        let values =
            flag.get_ref().as_array().map_or(std::slice::from_ref(flag.get_ref()), |it| it);
        let read = |value: &Value| match value {
            Value::String(text) => parse(text).map_err(|cause| self.fault(at, cause)),
            Value::Integer(it) => parse(&it.to_string()).map_err(|cause| self.fault(at, cause)),
            _ => Err(self.fault(at, "give the value in quotes, as on the command line")),
        };
        values.iter().map(read).collect()
    }

    fn fault(&self, at: usize, cause: impl Display) -> Error {
        let line = 1 + self.text.bytes().take(at).filter(|&byte| byte == b'\n').count();
        Error::options(format!("{}:{line}: {}", plain_path(self.file), plain(&cause.to_string())))
    }
}
