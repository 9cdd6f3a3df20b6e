//! The tunings that the player can switch between.

use std::path::PathBuf;

use footwork_core::files::{FileError, stem};

use crate::{Movement, Project, TuningAsset, resources::path_of};

/// Their files.
pub(super) struct Tunings(Vec<PathBuf>);

impl Tunings {
    /// The presets, and the file that the game was started with.
    pub fn new(project: &Project, own: Option<PathBuf>) -> Self {
        let mut files = project.presets();
        files.extend(own.filter(|own| !files.contains(own)));
        Self(files)
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|file| stem(file)).collect()
    }

    /// The name of the one that a script has.
    pub fn name_in(script: Option<&Movement>) -> String {
        script.and_then(|it| path_of(&it.tuning)).map_or("no".to_owned(), |file| stem(&file))
    }

    pub fn choose(&self, index: usize, script: &mut Movement) -> Result<(), FileError> {
        *script.tuning = Some(TuningAsset::load(&self.0[index])?);
        Ok(())
    }

    /// Switches to the next that can be read, and gives the error of the last that could not.
    pub fn choose_next(&self, script: &mut Movement) -> Result<(), FileError> {
        let (current, count) = (path_of(&script.tuning), self.0.len());
        let after = self.0.iter().position(|file| Some(file) == current.as_ref());
        let onwards = (0..count).cycle().skip(after.map_or(0, |index| index + 1)).take(count);
        let refusals = onwards.map_while(|index| self.choose(index, script).err());
        refusals.last().map_or(Ok(()), Err)
    }
}
