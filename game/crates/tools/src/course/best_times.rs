//! The player's best times.

use std::{collections::BTreeMap, path::PathBuf};

use footwork_controller::files::{FileError, InvalidValue, RonFile};
use footwork_player::home;
use serde::{Deserialize, Serialize};

use super::Attempt;

/// The version of the best times' file.
const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct BestTimesFile {
    version: u32,
    /// Seconds, by course and then by tuning.
    best: BTreeMap<String, BTreeMap<String, f64>>,
}

impl RonFile for BestTimesFile {
    const EXTENSION: &'static str = "ron";

    fn validate(&self) -> Result<(), InvalidValue> {
        InvalidValue::unless(
            self.version <= VERSION,
            "version",
            self.version.into(),
            "1: a newer Footwork wrote this",
        )
    }
}

/// The player's best time on each course with each tuning.
#[derive(Clone, Debug)]
pub struct BestTimes {
    stored: BestTimesFile,
    /// The file that they are saved in; `None` if they are not saved.
    path: Option<PathBuf>,
}

impl Default for BestTimes {
    fn default() -> Self {
        Self { stored: BestTimesFile { version: VERSION, best: BTreeMap::new() }, path: None }
    }
}

impl BestTimes {
    /// Reads the file at `path`, if there is one. One that cannot be read is an error, so that it
    /// is never written over.
    pub fn open(path: PathBuf) -> Result<Self, FileError> {
        let stored =
            if path.exists() { BestTimesFile::load(&path)? } else { Self::default().stored };
        Ok(Self { stored, path: Some(path) })
    }

    /// The best time so far.
    pub fn get(&self, course: &str, tuning: &str) -> Option<f64> {
        self.stored.best.get(course)?.get(tuning).copied()
    }

    /// Stores a time if it is the best, and returns whether it was. It stays in memory if saving fails.
    pub fn offer(&mut self, attempt: &Attempt, tuning: &str) -> Result<bool, FileError> {
        if self.get(&attempt.course.name, tuning).is_some_and(|best| best <= attempt.seconds) {
            return Ok(false);
        }
        self.stored
            .best
            .entry(attempt.course.name.clone())
            .or_default()
            .insert(tuning.to_owned(), attempt.seconds);
        let Some(path) = &self.path else { return Ok(true) };
        home::write(path, &self.stored.to_ron().map_err(|error| FileError::new(path, error))?)
            .map(|()| true)
    }
}
