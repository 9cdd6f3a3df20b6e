//! A file that the game both reads and writes. A damaged or newer file is never lost, and never
//! stops the game.

use std::{
    fs,
    path::{Path, PathBuf},
};

use footwork_controller::{files, files::FileError};

/// The largest file that is read, in bytes. Real ones are a few thousand.
const MAX_BYTES: u64 = 1 << 20;

/// The result of reading a file that may have errors.
#[doc(hidden)]
pub struct ReadResult<T> {
    pub value: T,
    /// An error for each value that was skipped.
    pub faults: Vec<FileError>,
    /// A later version of the game wrote it.
    pub is_newer: bool,
}

/// Reads a file's text. It is given the values that the file starts from.
type Read<T> = fn(&str, &Path, &T) -> Result<ReadResult<T>, FileError>;

#[derive(Debug)]
#[doc(hidden)]
pub struct PlayerFile<T> {
    path: Option<PathBuf>,
    /// What it holds, as the start of a sentence.
    what: &'static str,
    /// What it holds when it is empty.
    pub defaults: T,
    read: Read<T>,
    write: fn(&T) -> String,
    /// What the player should be told.
    pub notices: Vec<String>,
}

impl<T: Clone + Default> PlayerFile<T> {
    pub fn new(
        path: Option<PathBuf>,
        what: &'static str,
        read: Read<T>,
        write: fn(&T) -> String,
    ) -> Self {
        Self { path, what, defaults: T::default(), read, write, notices: Vec::new() }
    }

    /// The folder that it is in; `None` if it is not kept.
    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    pub fn exists(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.exists())
    }

    /// What it holds, with defaults for whatever cannot be read.
    pub fn load(&mut self) -> T {
        let reading = match self.read_or_set_aside() {
            Ok(Some(reading)) => reading,
            Ok(None) => return self.defaults.clone(),
            Err(error) => {
                self.warn_unsaved(&error);
                return self.defaults.clone();
            }
        };
        match self.version_error(&reading) {
            Some(error) => self.warn_unsaved(&error),
            None => self.notices.extend(
                reading
                    .faults
                    .iter()
                    .map(|fault| format!("{fault}. The rest of the file is in use.")),
            ),
        }
        reading.value
    }

    /// Reads the file, applies `change` and writes it back. Returns whether that succeeded.
    pub fn update(&mut self, change: impl FnOnce(Option<T>) -> T) -> bool {
        let Some(path) = self.path.clone() else { return true };
        let outcome = self.read_or_set_aside().and_then(|found| {
            if let Some(reading) = &found {
                self.version_error(reading).map_or(Ok(()), Err)?;
                if !reading.faults.is_empty() {
                    let copy = super::numbered(&path, "kept");
                    fs::copy(&path, &copy).map_err(|error| FileError::new(&copy, error))?;
                }
            }
            super::write(&path, &(self.write)(&change(found.map(|reading| reading.value))))
        });
        outcome.inspect_err(|error| self.warn_unsaved(error)).is_ok()
    }

    /// An unreadable file is set aside. It is an error only if the file cannot even be moved.
    fn read_or_set_aside(&mut self) -> Result<Option<ReadResult<T>>, FileError> {
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else { return Ok(None) };
        let text = files::read(path, MAX_BYTES).and_then(|it| files::decode(&it, path, MAX_BYTES));
        let error =
            match text.and_then(|text| Ok(((self.read)(&text, path, &self.defaults)?, text))) {
                Ok((mut reading, text)) => {
                    // A file with a fault is copied before it is saved over.
                    let line = text.lines().position(files::has_replaced_bytes);
                    let fault = |index| FileError::at(path, index + 1, "a character is not UTF-8");
                    reading.faults.extend(line.map(fault));
                    return Ok(Some(reading));
                }
                Err(error) => error,
            };
        let aside = super::numbered(path, "kept");
        fs::rename(path, &aside).map_err(|_| error.clone())?;
        let name = aside.file_name().unwrap_or_default().to_string_lossy();
        self.notices.push(format!("{error}. It has been set aside as {name}."));
        Ok(None)
    }

    fn version_error(&self, reading: &ReadResult<T>) -> Option<FileError> {
        let path = self.path.as_ref().filter(|_| reading.is_newer)?;
        Some(FileError::new(path, "a newer Footwork wrote it, so it is left as it is"))
    }

    fn warn_unsaved(&mut self, error: &FileError) {
        self.notices.push(format!("{} will last only until you quit. {error}.", self.what));
    }
}
