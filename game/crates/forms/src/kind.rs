//! The kinds of resource that have a form.

use std::{path::Path, sync::LazyLock};

use footwork_animation::RigMap;
use footwork_camera::{
    CameraRig, Linked, Preset, Sequence, Settings, Shake, Sources, file_schemas,
};
use footwork_controller::{
    collision::SurfaceEffects,
    files::{self, FileError, RonFile},
    movement::{Abilities, Tuning, WallTuning},
};
use footwork_modes::{Climb, Swim};
use strum::IntoEnumIterator;
use strum_macros::EnumIter;

use super::{Described, Schema};

/// The terminal speed that a tuning starts with, in m/s.
const SKYDIVER_SPEED: f64 = 50.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumIter)]
pub(super) enum FileKind {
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
    Ground,
    Climb,
    Swim,
}

impl FileKind {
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

    pub fn schema(self) -> &'static Schema {
        static SCHEMAS: LazyLock<[Schema; 12]> = LazyLock::new(|| {
            let [camera, preset, sequence, settings] = file_schemas();
            let (tuning, wall_run, abilities) =
                (Tuning::schema(), WallTuning::schema(), Abilities::schema());
            // In the order of the kinds.
            [
                tuning,
                wall_run,
                abilities,
                RigMap::schema(),
                camera,
                preset,
                settings,
                Shake::schema(),
                sequence,
                SurfaceEffects::schema(),
                Climb::schema(),
                Swim::schema(),
            ]
        });
        &SCHEMAS[self as usize]
    }

    /// Reads `text` as the game would if it were the file at `path`.
    pub fn validate(self, text: &str, path: &Path) -> Result<(), FileError> {
        let (bytes, sources) = (text.as_bytes(), &mut Sources::with_draft(path, text));
        match self {
            Self::Tuning => Tuning::from_bytes(bytes, path).map(drop),
            Self::WallRun => WallTuning::from_bytes(bytes, path).map(drop),
            Self::Abilities => Abilities::from_bytes(bytes, path).map(drop),
            Self::Ground => SurfaceEffects::from_bytes(bytes, path).map(drop),
            Self::Climb => Climb::from_bytes(bytes, path).map(drop),
            Self::Swim => Swim::from_bytes(bytes, path).map(drop),
            Self::Rig => footwork_animation::Rig::from_text(text, path).map(drop),
            Self::Camera => CameraRig::read(path, sources).map(drop),
            Self::Preset => Preset::read(path, sources).map(drop),
            Self::Cameras => Settings::read(path, sources).map(drop),
            Self::Shake => Shake::read(path, sources).map(drop),
            Self::Sequence => Sequence::read(path, sources).map(drop),
        }
    }

    /// What an optional field starts at when it is added to `text`, if zero would not do.
    pub fn first_value(self, key: &str, text: &str) -> Option<String> {
        let tuning = || files::parse::<Tuning>(text, Path::new("")).unwrap_or_default();
        let value = match (self, key) {
            (Self::Tuning, "min_jump_height") => (100.0 * tuning().apex() / 3.0).round() / 100.0,
            (Self::Tuning, "fall_gravity_scale") => tuning().gravity_scale,
            (Self::Tuning, "terminal_speed") => SKYDIVER_SPEED,
            _ => return None,
        };
        Some(value.to_string())
    }

    /// The text of a new file.
    pub fn starter(self) -> String {
        match self {
            Self::Tuning => Tuning::default().to_ron(),
            Self::WallRun => WallTuning::default().to_ron(),
            Self::Abilities => Abilities::default().to_ron(),
            Self::Ground => SurfaceEffects::default().to_ron(),
            Self::Climb => Climb::default().to_ron(),
            Self::Swim => Swim::default().to_ron(),
            _ => Ok(self.schema().starter() + "\n"),
        }
        .unwrap_or_default()
    }
}
