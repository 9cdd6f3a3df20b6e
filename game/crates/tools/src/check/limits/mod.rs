//! A game's changes to the checklist's limits, read from `.limits` files.

mod file;
#[cfg(test)]
mod tests;

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use file::LimitsFile;
pub(super) use file::Rule;
use footwork_controller::files::{self, FileError};
use footwork_player::level::Level;

use super::{
    Check,
    ids::{self, IdPattern},
};

const EXTENSION: &str = "limits";

/// The longest chain of `base` files. Any longer one is taken to be a loop.
const MAX_BASES: usize = 8;

/// Changed limits and waivers. The default has none, and so is the specification's checklist.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Limits {
    sources: Vec<Arc<Source>>,
    /// Where several match a check, the last wins.
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Source {
    path: PathBuf,
    text: String,
}

/// One line of a file's `checks`.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pattern: IdPattern,
    pub rule: Rule,
    source: Arc<Source>,
}

impl Entry {
    pub fn file(&self) -> String {
        self.source.path.display().to_string()
    }

    /// Refuses a limit that its checks cannot have.
    fn validate(&self) -> Result<(), FileError> {
        let id = self.pattern.as_str();
        match self.rule {
            Rule::Limit(_) if ids::group(id) == "comfort" => {
                Err(self.error(format!("`{id}` is judged by a person, so it can only be waived")))
            }
            Rule::Limit(_) if !self.pattern.names_a_measure() => Err(self.error(format!(
                "`{id}` matches checks in different units, so it can only be waived. \
                 To set a limit, end it with one measure, as in `stairs.*.pace`"
            ))),
            _ => Ok(()),
        }
    }

    fn error(&self, cause: impl fmt::Display) -> FileError {
        FileError::at_name(&self.source.path, &self.source.text, self.pattern.as_str(), cause)
    }
}

impl Limits {
    /// Reads one file, which is meant for `level`.
    pub fn load(path: &Path, level: &Level) -> Result<Self, FileError> {
        let mut limits = Self::default();
        limits.add_for_level(path, level)?;
        Ok(limits)
    }

    /// Reads the files that have the names of a tuning's file and of a level's, if there are any:
    /// `a.limits` for `a.tuning`, and then `b.limits` for `b.rgs`.
    pub fn beside(
        tuning_file: Option<&Path>,
        level_file: Option<&Path>,
        level: &Level,
    ) -> Result<Self, FileError> {
        let [of_tuning, of_level] = [tuning_file, level_file]
            .map(|file| files::find_with_extension_in_any_case(&file?.with_extension(EXTENSION)));
        let mut limits = Self::default();
        // A tuning is used in many levels, so its file may name stations that this one lacks.
        if let Some(path) = of_tuning.filter(|it| Some(it) != of_level.as_ref()) {
            limits.add(&path, MAX_BASES)?;
        }
        of_level.iter().try_for_each(|path| limits.add_for_level(path, level))?;
        Ok(limits)
    }

    /// Adds a file whose own entries must name stations of `level`. Its base may serve other levels.
    fn add_for_level(&mut self, path: &Path, level: &Level) -> Result<(), FileError> {
        let own = self.add(path, MAX_BASES)?;
        own.iter().try_for_each(|it| it.pattern.find_in(level).map_err(|cause| it.error(cause)))
    }

    /// Adds a file after its base, and returns its own entries.
    fn add(&mut self, path: &Path, bases_left: usize) -> Result<&[Entry], FileError> {
        let text = files::read_ron_text(path)?;
        let LimitsFile { base, checks } = files::parse(&text, path)?;
        if let Some(base) = base {
            let refuse = |cause: &str| {
                Err(FileError::at_field(path, &text, "base", format!("the base `{base}` {cause}")))
            };
            let file = path.with_file_name(base.replace('\\', "/"));
            if bases_left == 0 {
                return refuse(&format!("is in a loop, or a chain of over {MAX_BASES} bases"));
            }
            if !file.is_file() {
                return refuse(&format!("is missing: there is no file at {}", file.display()));
            }
            self.add(&file, bases_left - 1)?;
        }
        let (source, first) =
            (Arc::new(Source { path: path.to_owned(), text }), self.entries.len());
        let entry = |(pattern, rule)| Entry { pattern, rule, source: source.clone() };
        self.entries.extend(checks.0.into_iter().map(entry));
        self.sources.push(source);
        let own = &self.entries[first..];
        own.iter().try_for_each(Entry::validate).map(|()| own)
    }

    /// The entry that decides a check. A copy of a station has both ids: without its number, and with.
    pub(super) fn entry_for(&self, ids: [&str; 2]) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| ids.iter().any(|id| entry.pattern.matches(id)))
    }

    /// Whether a check has its default limit.
    pub(crate) fn leaves(&self, id: &str) -> bool {
        self.entry_for([id; 2]).is_none()
    }

    /// The files that were read, in the order that they apply.
    pub(super) fn files(&self) -> Vec<String> {
        self.sources.iter().map(|source| source.path.display().to_string()).collect()
    }

    /// A notice for each entry that matches no check, although its group was measured.
    pub(super) fn unused(&self, checks: &[Check]) -> Vec<String> {
        let all: Vec<_> = checks.iter().map(|check| check.id.clone()).collect();
        let is_unused = |Entry { pattern, .. }: &&Entry| {
            checks.iter().any(|check| check.group() == ids::group(pattern.as_str()))
                && !all.iter().any(|id| pattern.matches(id))
        };
        let notice = |entry: &Entry| {
            let (id, suggestion) = (entry.pattern.as_str(), entry.pattern.suggestion(&all));
            entry.error(format!("`{id}` matches no check in this level{suggestion}")).to_string()
        };
        self.entries.iter().filter(is_unused).map(notice).collect()
    }
}
