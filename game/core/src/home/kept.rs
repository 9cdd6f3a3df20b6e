//! A file that the game both reads and writes. Whatever is found in its place, nothing is lost and
//! play goes on.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::files::{self, FileError};

/// The largest that is read, in bytes. Real ones are a few thousand.
const MOST_BYTES: u64 = 1 << 20;

/// What could be made of a file.
pub(crate) struct Reading<T> {
    pub value: T,
    /// The values that were left out.
    pub faults: Vec<FileError>,
    /// A later version of the game wrote it.
    pub is_newer: bool,
}

type Read<T> = fn(&str, &Path) -> Result<Reading<T>, FileError>;

#[derive(Debug)]
pub(crate) struct Kept<T> {
    path: Option<PathBuf>,
    /// What it holds, as the start of a sentence.
    what: &'static str,
    read: Read<T>,
    write: fn(&T) -> String,
    /// What the player should be told.
    pub notices: Vec<String>,
}

impl<T: Default> Kept<T> {
    pub fn new(
        path: Option<PathBuf>,
        what: &'static str,
        read: Read<T>,
        write: fn(&T) -> String,
    ) -> Self {
        Self { path, what, read, write, notices: Vec::new() }
    }

    pub fn exists(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.exists())
    }

    /// What it holds, with defaults for whatever cannot be read.
    pub fn load(&mut self) -> T {
        let reading = match self.look() {
            Ok(Some(reading)) => reading,
            Ok(None) => return T::default(),
            Err(error) => {
                self.tell_unsaved(&error);
                return T::default();
            }
        };
        match self.newer(&reading) {
            Some(error) => self.tell_unsaved(&error),
            None => self.notices.extend(
                reading
                    .faults
                    .iter()
                    .map(|fault| format!("{fault}. The rest of the file is in use.")),
            ),
        }
        reading.value
    }

    /// Replaces what it holds now by what `change` makes of that, and says whether it could.
    pub fn update(&mut self, change: impl FnOnce(Option<T>) -> T) -> bool {
        let Some(path) = self.path.clone() else { return true };
        let outcome = self.look().and_then(|found| {
            if let Some(reading) = &found {
                self.newer(reading).map_or(Ok(()), Err)?;
                if !reading.faults.is_empty() {
                    let copy = super::numbered(&path, "kept");
                    fs::copy(&path, &copy).map_err(|error| FileError::new(&copy, error))?;
                }
            }
            super::write(&path, &(self.write)(&change(found.map(|reading| reading.value))))
        });
        outcome.inspect_err(|error| self.tell_unsaved(error)).is_ok()
    }

    /// An unreadable file is set aside. The error is one that could not even be moved.
    fn look(&mut self) -> Result<Option<Reading<T>>, FileError> {
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else { return Ok(None) };
        let text =
            files::read(path, MOST_BYTES).and_then(|it| files::decode(&it, path, MOST_BYTES));
        let error = match text.and_then(|text| (self.read)(&text, path)) {
            Ok(reading) => return Ok(Some(reading)),
            Err(error) => error,
        };
        let aside = super::numbered(path, "kept");
        fs::rename(path, &aside).map_err(|_| error.clone())?;
        let name = aside.file_name().unwrap_or_default().to_string_lossy();
        self.notices.push(format!("{error}. It has been set aside as {name}."));
        Ok(None)
    }

    fn newer(&self, reading: &Reading<T>) -> Option<FileError> {
        let path = self.path.as_ref().filter(|_| reading.is_newer)?;
        Some(FileError::new(path, "a newer Footwork wrote it, so it is left as it is"))
    }

    fn tell_unsaved(&mut self, error: &FileError) {
        self.notices.push(format!("{} will last only until you quit. {error}.", self.what));
    }
}
