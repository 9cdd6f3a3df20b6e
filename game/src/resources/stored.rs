//! A value that follows its file, and those that the file names.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use footwork_animation::Rig;
use footwork_camera::{Linked, Preset, Sequence, Settings, Shake, Sources};
use footwork_controller::{
    collision::SurfaceEffects,
    files::{FileError, RonFile},
    movement::{Abilities, Tuning, WallTuning},
};
use footwork_modes::{Climb, Swim};
use fyrox::core::visitor::prelude::*;

/// What a resource's file holds.
pub(crate) trait Content: Clone {
    const EXTENSIONS: &'static [&'static str];

    /// It adds to `named` any other files that it was read from.
    fn read(path: &Path, named: &mut Vec<PathBuf>) -> Result<Self, FileError>;

    /// Stores it in a scene, or reads it from one: as its path, unless it names no other file.
    fn embed(stored: &mut Stored<Self>, name: &str, visitor: &mut Visitor) -> VisitResult {
        stored.path.visit(name, visitor)?;
        stored.refresh();
        Ok(())
    }
}

macro_rules! standalone {
    ($($value:ty),*) => {$(
        impl Content for $value {
            const EXTENSIONS: &'static [&'static str] = &[Self::EXTENSION];

            fn read(path: &Path, _: &mut Vec<PathBuf>) -> Result<Self, FileError> {
                Self::load(path)
            }

            fn embed(stored: &mut Stored<Self>, name: &str, visitor: &mut Visitor) -> VisitResult {
                visit_as_text(&mut stored.value, name, visitor)
            }
        }
    )*};
}

macro_rules! linked {
    ($($value:ty),*) => {$(
        impl Content for Option<Arc<$value>> {
            const EXTENSIONS: &'static [&'static str] = <$value>::EXTENSIONS;

            fn read(path: &Path, named: &mut Vec<PathBuf>) -> Result<Self, FileError> {
                let mut sources = Sources::default();
                let value = <$value>::read(path, &mut sources);
                named.extend_from_slice(sources.paths());
                Ok(Some(value?.into()))
            }
        }
    )*};
}

standalone!(Tuning, WallTuning, Abilities, Climb, Swim, SurfaceEffects);
linked!(Preset, Settings, Shake, Sequence);

impl Content for Option<Arc<Rig>> {
    const EXTENSIONS: &'static [&'static str] = &[Rig::EXTENSION];

    fn read(path: &Path, _: &mut Vec<PathBuf>) -> Result<Self, FileError> {
        Rig::load(path).map(|rig| Some(rig.into()))
    }
}

/// A file's time and length.
pub(super) type Stamp = Option<(SystemTime, u64)>;

/// A value, and the file that it came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stored<T> {
    pub value: T,
    pub path: Option<PathBuf>,
    /// That file and those that it names, as they were when it was last read.
    stamps: Vec<(PathBuf, Stamp)>,
    /// Why that reading was refused, if it was.
    pub problem: Option<FileError>,
    /// Whether the value has been changed since.
    pub is_edited: bool,
}

impl<T: Content> Stored<T> {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let (value, stamps) = Self::read(path);
        Ok(Self {
            value: value?,
            path: Some(path.to_owned()),
            stamps,
            problem: None,
            is_edited: false,
        })
    }

    fn read(path: &Path) -> (Result<T, FileError>, Vec<(PathBuf, Stamp)>) {
        let (own, mut named) = ((path.to_owned(), stamp(path)), Vec::new());
        let value = T::read(path, &mut named);
        (value, named.into_iter().map(|path| (path.clone(), stamp(&path))).chain([own]).collect())
    }

    /// Reads the files again if one has changed. A bad one leaves the value as it was.
    pub fn refresh(&mut self) {
        let Some(path) = &self.path else { return };
        if self.stamps.is_empty() || self.stamps.iter().any(|(path, then)| stamp(path) != *then) {
            let (value, stamps) = Self::read(path);
            self.is_edited &= value.is_err();
            (self.problem, self.stamps) = (value.map(|value| self.value = value).err(), stamps);
        }
    }
}

pub(super) fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// A resource embedded in a scene is stored there as the text of its file.
fn visit_as_text<T: RonFile>(value: &mut T, name: &str, visitor: &mut Visitor) -> VisitResult {
    let refuse = |error: &dyn Error| VisitError::User(error.to_string());
    let mut text = value.to_ron().map_err(|error| refuse(&error))?;
    text.visit(name, visitor)?;
    *value = T::from_bytes(text.as_bytes(), Path::new(name)).map_err(|error| refuse(&error))?;
    Ok(())
}
