//! The tunings that the player can switch between, and the two that they can compare.

use std::path::PathBuf;

use footwork_controller::{
    files::{FileError, stem},
    movement::Tuning,
};
use footwork_forms::Form;
use fyrox::asset::Resource;

use crate::{
    Movement, Project, TuningAsset,
    resources::{is_edited, path_of, value_of},
};

pub(super) struct Tunings {
    files: Vec<PathBuf>,
    /// The one in use is A. This is B, once there has been a change to compare with.
    other: Option<Resource<TuningAsset>>,
}

impl Tunings {
    /// The presets, and the file that the game was started with.
    pub fn new(project: &Project, own: Option<PathBuf>) -> Self {
        let mut files = project.presets();
        files.extend(own.filter(|own| !files.contains(own)));
        Self { files, other: None }
    }

    pub fn names(&self) -> Vec<String> {
        self.files.iter().map(|file| stem(file)).collect()
    }

    /// The name of the one that a script has.
    pub fn name_in(script: Option<&Movement>) -> String {
        name(script.map_or(&None, |script| &script.tuning))
    }

    /// B's name and its numbers.
    pub fn other(&self, script: Option<&Movement>) -> Option<(String, Tuning)> {
        let other = self.other.clone().or((*script?.tuning).clone());
        Some((name(&other), value_of(&other)?))
    }

    /// It becomes A, and what was A becomes B.
    pub fn choose(&mut self, index: usize, script: &mut Movement) -> Result<(), FileError> {
        self.other = (*script.tuning).replace(TuningAsset::load(&self.files[index])?);
        Ok(())
    }

    /// Switches to the next that can be read, and gives the error of the last that could not.
    pub fn choose_next(&mut self, script: &mut Movement) -> Result<(), FileError> {
        let (current, count) = (path_of(&script.tuning), self.files.len());
        let after = self.files.iter().position(|file| Some(file) == current.as_ref());
        let onwards = (0..count).cycle().skip(after.map_or(0, |index| index + 1)).take(count);
        let refusals = onwards.map_while(|index| self.choose(index, script).err());
        refusals.last().map_or(Ok(()), Err)
    }

    pub fn swap(&mut self, script: &mut Movement) -> Result<(), FileError> {
        if self.other.is_some() {
            std::mem::swap(&mut self.other, &mut script.tuning);
        }
        Ok(())
    }

    /// Changes A's numbers, and not its file.
    pub fn edit(&mut self, tuning: Tuning, script: &mut Movement) -> Result<(), FileError> {
        let edited = TuningAsset::edited(&script.tuning, tuning);
        let before = (*script.tuning).replace(edited);
        self.other = self.other.take().or(before);
        Ok(())
    }

    pub fn save(script: &mut Movement) -> Result<(), FileError> {
        let Some((path, tuning)) = path_of(&script.tuning).zip(value_of(&script.tuning)) else {
            return Err(FileError::new(
                "the scene".as_ref(),
                "holds this tuning, so it has no file",
            ));
        };
        Form::load(&path)?.with_tuning(&tuning).save(&path)
    }
}

/// A star marks numbers that are not the file's.
fn name(resource: &Option<Resource<TuningAsset>>) -> String {
    let name = path_of(resource).map_or("no".to_owned(), |file| stem(&file));
    if is_edited(resource) { name + "*" } else { name }
}
