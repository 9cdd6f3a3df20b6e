//! A data folder embedded in the executable, since `cargo install` installs nothing else.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use footwork_controller::files::FileError;

use super::Manifest;

/// Files that were built into the program.
#[derive(Clone, Copy, Debug)]
pub struct Bundle<'a> {
    /// An id that changes whenever the files do.
    pub id: &'a str,
    /// Each file's path, starting with `data/`, and its bytes.
    pub files: &'a [(&'a str, &'a [u8])],
}

impl Bundle<'_> {
    /// Writes any missing files to a folder in `home`, and returns that folder.
    pub fn unpack(&self, home: &Path) -> Result<PathBuf, FileError> {
        let parent = home.join("installed");
        let folder = parent.join(self.id);
        let fill = |folder: &Path| -> io::Result<()> {
            for (name, bytes) in self.files {
                let path = folder.join(name);
                if !path.exists() {
                    fs::create_dir_all(path.parent().unwrap_or(folder))?;
                    fs::write(path, bytes)?;
                }
            }
            Ok(())
        };
        // Renaming is atomic, so a game that starts meanwhile never sees a partial folder.
        let make = || -> io::Result<()> {
            fs::create_dir_all(&parent)?;
            let staging = tempfile::tempdir_in(&parent)?;
            fill(staging.path())?;
            let names: Vec<_> = self.files.iter().map(|(name, _)| PathBuf::from(name)).collect();
            Manifest::write(staging.path(), &names)?;
            fs::rename(staging.path(), &folder)
        };
        match if folder.is_dir() { fill(&folder) } else { make() } {
            Err(error) if !folder.is_dir() => {
                let cause = format!(
                    "the game's data cannot be unpacked here: {}. Set FOOTWORK_HOME to a folder that can be written",
                    error.kind()
                );
                Err(FileError::new(&parent, cause))
            }
            _ => Ok(folder),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    const BUNDLE: Bundle = Bundle { id: "one", files: &[("data/tuning/gym.tuning", b"()")] };

    #[test]
    fn concurrent_unpacks_share_one_copy_that_keeps_edits_and_restores_missing_files() {
        let home = tempfile::tempdir().unwrap();
        let file = || BUNDLE.unpack(home.path()).unwrap().join(BUNDLE.files[0].0);
        thread::scope(|scope| {
            (0..8).for_each(|_| _ = scope.spawn(|| assert_eq!(fs::read(file()).unwrap(), b"()")));
        });
        assert_eq!(fs::read_dir(home.path().join("installed")).unwrap().count(), 1);
        fs::write(file(), "(mine)").unwrap();
        assert_eq!(fs::read(file()).unwrap(), b"(mine)");
        fs::remove_file(file()).unwrap();
        assert_eq!(fs::read(file()).unwrap(), b"()");
    }

    #[test]
    fn a_home_that_cannot_be_written_is_named() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(BUNDLE.unpack(file.path()).unwrap_err().cause().contains("FOOTWORK_HOME"));
    }
}
