//! A `.cameras` file: the settings that all of a project's rigs share.

use std::{path::Path, sync::Arc};

use footwork_controller::{
    files::FileError,
    schema::{Described, described},
};
use serde::Deserialize;

use super::{AssetFile, CameraRig, Linked, Preset, Shake, Sources};
use crate::View;

/// The settings that all of a project's rigs share.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Used when no source requests a rig.
    pub fallback: Option<Arc<Preset>>,
    /// Multiplies every shake, kick, roll and bob. At 0 there are none.
    pub motion_scale: f64,
    /// Whether rigs may set the exposure.
    pub allow_exposure: bool,
    /// The fraction of its strength that a shake loses while one of a higher priority plays.
    pub duck: f64,
    /// All shakes together move the camera no further than this, in metres.
    pub max_shake_position: f64,
    /// All shakes together rotate the camera no further than this, in degrees.
    pub max_shake_rotation: f64,
    /// The shake for a hard landing.
    pub landing: Option<Arc<Shake>>,
    /// The shake for a dodge, a blink, a charge or a wall dash.
    pub dash: Option<Arc<Shake>>,
    /// The shake for running into something.
    pub impact: Option<Arc<Shake>>,
    /// The shake for an explosion.
    pub blast: Option<Arc<Shake>>,
}

impl Default for Settings {
    fn default() -> Self {
        let (fallback, landing, dash, impact, blast) = Default::default();
        Self {
            fallback,
            motion_scale: 1.0,
            allow_exposure: false,
            duck: 0.0,
            max_shake_position: 0.3,
            max_shake_rotation: 6.0,
            landing,
            dash,
            impact,
            blast,
        }
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, rename = "Settings")]
    pub(crate) struct Written {
        /// Used when no source requests a rig.
        fallback: Option<String> [".preset"],
        /// Multiplies every shake, kick, roll and bob.
        motion_scale: Option<f64> ["×", 0.0..=1.0] = Settings::default().motion_scale,
        /// Lets rigs set the brightness.
        allow_exposure: Option<bool> = Settings::default().allow_exposure,
        /// The fraction that a shake loses while one of a higher priority plays.
        duck: Option<f64> ["", 0.0..=1.0] = Settings::default().duck,
        /// The furthest that all shakes together move the camera.
        max_shake_position: Option<f64> ["m", 0.0..=2.0] = Settings::default().max_shake_position,
        /// The furthest that all shakes together rotate the camera.
        max_shake_rotation: Option<f64> ["°", 0.0..=45.0] = Settings::default().max_shake_rotation,
        /// After a hard landing.
        landing: Option<String> [".shake"],
        /// With a dodge, blink, charge or wall dash.
        dash: Option<String> [".shake"],
        /// On running into something.
        impact: Option<String> [".shake"],
        /// From an explosion.
        blast: Option<String> [".shake"],
    }
}

impl Linked for Settings {
    const EXTENSIONS: &'static [&'static str] = &["cameras"];

    fn read(path: &Path, sources: &mut Sources) -> Result<Self, FileError> {
        let ((asset, file), default): ((_, Written), _) =
            (AssetFile::open(path, sources)?, Self::default());
        asset.check(file.is_in_range())?;
        Ok(Self {
            fallback: asset.load_optional(&file.fallback, sources)?,
            motion_scale: file.motion_scale.unwrap_or(default.motion_scale),
            allow_exposure: file.allow_exposure.unwrap_or(default.allow_exposure),
            duck: file.duck.unwrap_or(default.duck),
            max_shake_position: file.max_shake_position.unwrap_or(default.max_shake_position),
            max_shake_rotation: file.max_shake_rotation.unwrap_or(default.max_shake_rotation),
            landing: asset.load_optional(&file.landing, sources)?,
            dash: asset.load_optional(&file.dash, sources)?,
            impact: asset.load_optional(&file.impact, sources)?,
            blast: asset.load_optional(&file.blast, sources)?,
        })
    }
}

/// All that a player's camera is set up with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraSetup {
    /// The preset of [`View::FirstPerson`].
    pub first_person: Arc<Preset>,
    /// The preset of [`View::ThirdPerson`].
    pub third_person: Arc<Preset>,
    /// The settings that both share.
    pub settings: Settings,
}

impl Default for CameraSetup {
    /// A first-person rig in both modes, and no effects.
    fn default() -> Self {
        let eyes = Arc::new(Preset::from(CameraRig::default()));
        Self { first_person: eyes.clone(), third_person: eyes, settings: Settings::default() }
    }
}

impl CameraSetup {
    /// Reads `first_person.preset`, `third_person.preset` and `project.cameras` in `folder`.
    pub fn load(folder: &Path) -> Result<Self, FileError> {
        Ok(Self {
            first_person: Preset::load(&folder.join("first_person.preset"))?.into(),
            third_person: Preset::load(&folder.join("third_person.preset"))?.into(),
            settings: Settings::load(&folder.join("project.cameras"))?,
        })
    }

    pub(crate) fn preset(&self, view: View) -> &Preset {
        match view {
            View::FirstPerson => &self.first_person,
            View::ThirdPerson => &self.third_person,
        }
    }
}
