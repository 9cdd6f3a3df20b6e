//! The folder for the files that a player owns.

pub mod log;
mod player_file;

use std::{
    env, fs,
    io::{self, Write},
    path::{self, Path, PathBuf},
    time::Duration,
};

use directories::ProjectDirs;
use footwork_controller::files::FileError;
pub use player_file::{PlayerFile, ReadResult};

/// A file is written under a name that starts with this, and then renamed.
const TEMP_PREFIX: &str = ".footwork-unfinished-";

/// A temporary file that is this old was left by a game that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// `FOOTWORK_HOME` if that is set, and otherwise the platform's folder for the game's data.
/// Call it before the working directory changes.
pub fn folder() -> Option<PathBuf> {
    folder_of("Footwork")
}

/// The same, for the game with this name.
pub fn folder_of(game: &str) -> Option<PathBuf> {
    match env::var_os("FOOTWORK_HOME").filter(|home| !home.is_empty()) {
        Some(home) => path::absolute(home).ok(),
        None => ProjectDirs::from("", "", game).map(|folders| folders.data_dir().to_owned()),
    }
}

/// Replaces a file atomically, so that a crash leaves either the old one or the new.
#[doc(hidden)]
pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
    // A file that is a link into someone's dotfiles stays one.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().unwrap_or(Path::new("."));
    let replace = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().prefix(TEMP_PREFIX).tempfile_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    remove_stale_temp_files(folder);
    // The error's own text would name the temporary file.
    let cause = |error: io::Error| format!("cannot be written: {}", error.kind());
    replace().map_err(|error| FileError::new(path, cause(error)))
}

/// `path` with the first number in its name that no file has.
#[doc(hidden)]
pub fn numbered(path: &Path, tag: &str) -> PathBuf {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let names = (1..).map(|number| path.with_extension(format!("{tag}{number}.{extension}")));
    names.into_iter().find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

fn remove_stale_temp_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(TEMP_PREFIX)
            && age() > Some(ABANDONED_AFTER)
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}
