//! What designers write for the camera: rigs, presets, shakes, sequences and the project's settings.
//!
//! These files name each other, by paths from the file that does the naming.

mod preset;
mod rig;
mod sections;
mod sequence;
mod settings;
mod shake;

pub use preset::{Ladder, Preset, Rung, State};
pub use rig::{Ambient, CameraRig, Mount};
pub use sections::{
    Collision, Composition, ExposureRange, Follows, Lag, Pitch, Shoulder, Sideways,
};
pub(super) use sequence::{Section, Track};
pub use sequence::{Sequence, Subject};
pub use settings::{CameraSetup, Settings};
pub use shake::Shake;
pub(super) use shake::Wave;

/// The types that files are read as, for those that differ from what is made of them.
pub(crate) mod written {
    pub(crate) use super::{
        preset::Written as Preset, rig::Written as Camera, sequence::Written as Sequence,
        settings::Written as Settings,
    };
}

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::files::{self, FileError, InvalidValue};

/// The longest chain of files that name each other.
const DEEPEST: usize = 16;

/// A file that may name others.
pub trait Linked: Sized {
    /// The files' extensions, without the dot.
    const EXTENSIONS: &'static [&'static str];

    /// Reads the file at `path`, and adds it and all that it names to `sources`.
    fn read(path: &Path, sources: &mut Sources) -> Result<Self, FileError>;

    /// Reads the file at `path`, with all that it names.
    fn load(path: &Path) -> Result<Self, FileError> {
        Self::read(path, &mut Sources::default())
    }
}

/// The files that something was read from, or was to have been.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    paths: Vec<PathBuf>,
    depth: usize,
    /// Text that stands in for a file's own.
    draft: Option<(PathBuf, String)>,
}

impl Sources {
    /// For reading `text` as if it were the file at `path`.
    pub(crate) fn with_draft(path: &Path, text: &str) -> Self {
        Self { draft: Some((path.to_owned(), text.to_owned())), ..Self::default() }
    }

    /// Each of them, once.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }
}

/// One file's text, for placing errors in it.
struct Sheet<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> Sheet<'a> {
    fn open<T: DeserializeOwned>(
        path: &'a Path,
        sources: &mut Sources,
    ) -> Result<(Self, T), FileError> {
        if !sources.paths.iter().any(|known| known == path) {
            sources.paths.push(path.to_owned());
        }
        let draft = sources.draft.clone().filter(|(own, _)| own == path);
        let text = draft.map_or_else(|| files::read_ron_text(path), |(_, text)| Ok(text))?;
        let value = files::parse(&text, path)?;
        Ok((Self { path, text }, value))
    }

    fn name(&self) -> String {
        files::stem(self.path)
    }

    fn error(&self, field: &str, cause: impl std::fmt::Display) -> FileError {
        FileError::at_field(self.path, &self.text, field, cause)
    }

    fn check(&self, checked: Result<(), InvalidValue>) -> Result<(), FileError> {
        checked.map_err(|fault| self.error(fault.field, &fault))
    }

    /// Reads a file that this one names.
    fn follow<T: Linked>(&self, name: &str, sources: &mut Sources) -> Result<T, FileError> {
        let here =
            |cause: &dyn std::fmt::Display| FileError::at_name(self.path, &self.text, name, cause);
        let path = self.path.with_file_name(name.replace('\\', "/"));
        if !path
            .extension()
            .is_some_and(|found| T::EXTENSIONS.iter().any(|kind| found.eq_ignore_ascii_case(kind)))
        {
            return Err(here(&format_args!(
                "`{name}` must be a .{} file",
                T::EXTENSIONS.join(" or .")
            )));
        }
        if sources.depth == DEEPEST {
            return Err(here(&format_args!(
                "`{name}` leads back to itself, or through over {DEEPEST} files"
            )));
        }
        sources.depth += 1;
        let read = T::read(&path, sources);
        sources.depth -= 1;
        // A fault inside that file is best shown there.
        read.map_err(|error| if path.is_file() { error } else { here(&error) })
    }

    fn follow_if_named<T: Linked>(
        &self,
        name: &Option<String>,
        sources: &mut Sources,
    ) -> Result<Option<std::sync::Arc<T>>, FileError> {
        name.as_ref().map(|name| Ok(self.follow::<T>(name, sources)?.into())).transpose()
    }
}
