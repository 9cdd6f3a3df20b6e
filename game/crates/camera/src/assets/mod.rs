//! The camera's asset files: rigs, presets, shakes, sequences and the project's settings.
//!
//! These files refer to each other by paths relative to the referring file.

mod preset;
mod rig;
mod sections;
mod sequence;
mod settings;
mod shake;

use std::path::{Path, PathBuf};

use footwork_controller::{
    files,
    files::{FileError, InvalidValue},
    schema::{Described, Schema},
};
pub(crate) use preset::BodyState;
pub use preset::{Ladder, Preset, Rung, State};
pub use rig::{Ambient, CameraRig, Mount};
pub use sections::{
    Collision, Composition, ExposureRange, Follows, Lag, Pitch, Shoulder, Sideways,
};
pub(super) use sequence::{Section, Track};
pub use sequence::{Sequence, Subject};
use serde::de::DeserializeOwned;
pub use settings::{CameraSetup, Settings};
pub use shake::Shake;
pub(super) use shake::Wave;

/// The schemas of rig, preset, sequence and settings files, in that order.
#[doc(hidden)]
pub fn file_schemas() -> [Schema; 4] {
    [
        rig::Written::schema(),
        preset::Written::schema(),
        sequence::Written::schema(),
        settings::Written::schema(),
    ]
}

/// The longest allowed chain of file references.
const MAX_DEPTH: usize = 16;

/// An asset file that may refer to other files.
pub trait Linked: Sized {
    /// The files' extensions, without the dot.
    const EXTENSIONS: &'static [&'static str];

    /// Reads the file at `path`, and adds it and every file that it refers to to `sources`.
    fn read(path: &Path, sources: &mut Sources) -> Result<Self, FileError>;

    /// Reads the file at `path` and every file that it refers to.
    fn load(path: &Path) -> Result<Self, FileError> {
        Self::read(path, &mut Sources::default())
    }
}

/// The files that a load read or tried to read.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    paths: Vec<PathBuf>,
    depth: usize,
    /// Unsaved text to use instead of that file's contents.
    draft: Option<(PathBuf, String)>,
}

impl Sources {
    /// For reading `text` as if it were the file at `path`.
    #[doc(hidden)]
    pub fn with_draft(path: &Path, text: &str) -> Self {
        Self { draft: Some((path.to_owned(), text.to_owned())), ..Self::default() }
    }

    /// The paths, without duplicates.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }
}

/// A file's path and text, kept so that errors can give a line number.
struct AssetFile<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> AssetFile<'a> {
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
        checked.map_err(|invalid| self.error(invalid.field, &invalid))
    }

    /// Loads a file that this one refers to.
    fn load<T: Linked>(&self, name: &str, sources: &mut Sources) -> Result<T, FileError> {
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
        if sources.depth == MAX_DEPTH {
            return Err(here(&format_args!(
                "`{name}` leads back to itself, or through over {MAX_DEPTH} files"
            )));
        }
        sources.depth += 1;
        let read = T::read(&path, sources);
        sources.depth -= 1;
        // If the file exists, the error points into it. Otherwise it points at the reference.
        read.map_err(|error| if path.is_file() { error } else { here(&error) })
    }

    fn load_optional<T: Linked>(
        &self,
        name: &Option<String>,
        sources: &mut Sources,
    ) -> Result<Option<std::sync::Arc<T>>, FileError> {
        name.as_ref().map(|name| Ok(self.load::<T>(name, sources)?.into())).transpose()
    }
}
