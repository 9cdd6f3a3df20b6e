//! The folder for the files that a player owns.

use std::{
    env, fs,
    io::{self, Write},
    path::{self, Path, PathBuf},
};

use directories::ProjectDirs;
use tempfile::NamedTempFile;

use crate::files::FileError;

/// `FOOTWORK_HOME` if that is set, and otherwise the platform's folder for the game's data.
/// Call it before the working directory changes.
pub fn folder() -> Option<PathBuf> {
    match env::var_os("FOOTWORK_HOME").filter(|home| !home.is_empty()) {
        Some(home) => path::absolute(home).ok(),
        None => ProjectDirs::from("", "", "Footwork").map(|folders| folders.data_dir().to_owned()),
    }
}

/// Replaces a file all at once, so that a crash leaves either the old one or the new.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let replace = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    replace().map_err(|error| FileError::new(path, format_args!("cannot be written: {error}")))
}
