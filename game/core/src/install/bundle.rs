//! A data folder that travels inside the program, since `cargo install` keeps nothing else.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::Manifest;
use crate::files::FileError;

/// Files that were built into the program.
#[derive(Clone, Copy, Debug)]
pub struct Bundle<'a> {
    /// It differs whenever the files do.
    pub id: &'a str,
    /// Each one's path, from `data/` on, and its bytes.
    pub files: &'a [(&'a str, &'a [u8])],
}

impl Bundle<'_> {
    /// The folder in `home` that holds them. They are written out if it is not there.
    pub fn unpack(&self, home: &Path) -> Result<PathBuf, FileError> {
        let parent = home.join("installed");
        let folder = parent.join(self.id);
        if folder.is_dir() {
            return Ok(folder);
        }
        // It appears all at once, so that a game that starts meanwhile never finds half of it.
        let write = || -> io::Result<()> {
            fs::create_dir_all(&parent)?;
            let draft = tempfile::tempdir_in(&parent)?;
            for (name, bytes) in self.files {
                let path = draft.path().join(name);
                fs::create_dir_all(path.parent().unwrap_or(draft.path()))?;
                fs::write(path, bytes)?;
            }
            let names: Vec<_> = self.files.iter().map(|(name, _)| PathBuf::from(name)).collect();
            Manifest::write(draft.path(), &names)?;
            fs::rename(draft.path(), &folder)
        };
        match write() {
            Err(error) if !folder.is_dir() => {
                let cause = format_args!(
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
    fn games_that_start_together_share_one_whole_copy_and_an_edit_of_it_is_kept() {
        let home = tempfile::tempdir().unwrap();
        let file = || BUNDLE.unpack(home.path()).unwrap().join(BUNDLE.files[0].0);
        thread::scope(|scope| {
            (0..8).for_each(|_| _ = scope.spawn(|| assert_eq!(fs::read(file()).unwrap(), b"()")));
        });
        assert_eq!(fs::read_dir(home.path().join("installed")).unwrap().count(), 1);
        fs::write(file(), "(mine)").unwrap();
        assert_eq!(fs::read(file()).unwrap(), b"(mine)");
    }

    #[test]
    fn a_home_that_cannot_be_written_is_named() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(BUNDLE.unpack(file.path()).unwrap_err().cause().contains("FOOTWORK_HOME"));
    }
}
