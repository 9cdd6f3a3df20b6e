//! The kinds of resource that have a form.

use std::{path::Path, sync::LazyLock};

use strum::IntoEnumIterator;
use strum_macros::EnumIter;

use super::{Described, Shape};
use crate::{
    animation::RigMap,
    camera::{CameraRig, Linked, Preset, Sequence, Settings, Shake, Sources, written},
    files::{FileError, RonFile},
    movement::{Abilities, Tuning, WallTuning},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumIter)]
pub(super) enum Kind {
    #[default]
    Tuning,
    WallRun,
    Abilities,
    Rig,
    Camera,
    Preset,
    Cameras,
    Shake,
    Sequence,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self, FileError> {
        let extension = path.extension().unwrap_or_default();
        Self::iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension())).ok_or_else(
            || {
                let known: Vec<_> = Self::iter().map(Self::extension).collect();
                FileError::new(
                    path,
                    format_args!("is not a resource: those end in .{}", known.join(", .")),
                )
            },
        )
    }

    pub fn extension(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn shape(self) -> &'static Shape {
        static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| {
            let shape = |kind| match kind {
                Kind::Tuning => Tuning::shape(),
                Kind::WallRun => WallTuning::shape(),
                Kind::Abilities => Abilities::shape(),
                Kind::Rig => RigMap::shape(),
                Kind::Camera => written::Camera::shape(),
                Kind::Preset => written::Preset::shape(),
                Kind::Cameras => written::Settings::shape(),
                Kind::Shake => Shake::shape(),
                Kind::Sequence => written::Sequence::shape(),
            };
            Kind::iter().map(shape).collect()
        });
        &SHAPES[self as usize]
    }

    /// Reads `text` as the game would, were it the file at `path`.
    pub fn validate(self, text: &str, path: &Path) -> Result<(), FileError> {
        let (bytes, sources) = (text.as_bytes(), &mut Sources::with_draft(path, text));
        match self {
            Self::Tuning => Tuning::from_bytes(bytes, path).map(drop),
            Self::WallRun => WallTuning::from_bytes(bytes, path).map(drop),
            Self::Abilities => Abilities::from_bytes(bytes, path).map(drop),
            Self::Rig => crate::animation::Rig::from_text(text, path).map(drop),
            Self::Camera => CameraRig::read(path, sources).map(drop),
            Self::Preset => Preset::read(path, sources).map(drop),
            Self::Cameras => Settings::read(path, sources).map(drop),
            Self::Shake => Shake::read(path, sources).map(drop),
            Self::Sequence => Sequence::read(path, sources).map(drop),
        }
    }

    /// The text of a new file.
    pub fn starter(self) -> String {
        match self {
            Self::Tuning => Tuning::default().to_ron(),
            Self::WallRun => WallTuning::default().to_ron(),
            Self::Abilities => Abilities::default().to_ron(),
            _ => Ok(self.shape().starter() + "\n"),
        }
        .unwrap_or_default()
    }
}
