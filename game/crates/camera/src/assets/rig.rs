//! A `.camera` file: the settings of one virtual camera.

use std::{path::Path, sync::Arc};

use footwork_controller::{
    files::{FileError, InvalidValue},
    look::LookParams,
    schema::{Described, described},
};
use glam::DVec2;
use serde::Deserialize;

use super::{
    AssetFile, Collision, Composition, ExposureRange, Follows, Lag, Linked, Pitch, Shake, Sideways,
    Sources, Wave,
};
use crate::shot::half_view;

described! {
    /// Where a camera sits on the body, in metres.
    #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub enum Mount {
        /// At the eyes.
        Eyes {
            /// Below the top of the head.
            below_top: f64 ["m", 0.0..=10.0] = 0.17,
            /// Ahead of the body's axis.
            forward: f64 ["m", -5.0..=5.0] = 0.1,
            /// The fraction of the animated head's sway that is removed. At 0 the view is fixed to
            /// the head, which few people can bear; at 1 it is perfectly still.
            #[serde(default = "stabilisation")]
            stabilisation: f64 ["", 0.0..=1.0] = stabilisation(),
            /// How far the view rises and falls with each step. 0 is off.
            #[serde(default)]
            bob: f64 ["m", 0.0..=0.2] = 0.0,
        },
        /// On a spring arm, which orbits a pivot and shortens against solids.
        Arm {
            /// The pivot's depth below the top of the head.
            below_top: f64 ["m", 0.0..=10.0] = 0.32,
            /// Behind the pivot.
            length: f64 ["m", 0.0..=100.0] = 3.0,
            /// Right of the pivot; negative for the left shoulder. Composition overrides it.
            #[serde(default)]
            right: f64 ["m", -100.0..=100.0] = 0.0,
            /// Above the pivot. Composition overrides it.
            #[serde(default)]
            up: f64 ["m", -100.0..=100.0] = 0.0,
        },
    }
}

fn stabilisation() -> f64 {
    0.98
}

/// A looping shake that plays while a rig is live.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambient {
    /// Noise, with no envelope.
    pub shake: Arc<Shake>,
    /// Its strength.
    pub weight: f64,
}

impl Ambient {
    /// `shake` at this strength.
    pub fn new(shake: Arc<Shake>, weight: f64) -> Self {
        Self { shake, weight }
    }
}

/// The settings of one virtual camera.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraRig {
    /// Its file's name, without the extension.
    pub name: Arc<str>,
    /// Degrees across a 16:9 window. Other shapes keep the vertical angle.
    pub field_of_view: f64,
    /// Extra degrees of field of view, multiplied by the motion scale.
    pub widen: f64,
    /// How far the view rolls away from a wall that is being run on.
    pub wall_roll: f64,
    /// How long a blend to this rig takes. 0 is a cut.
    pub blend_seconds: f64,
    /// Where the camera sits.
    pub mount: Mount,
    /// How the head and body turn.
    pub look: LookParams,
    /// Where the body is on the screen.
    pub composition: Option<Composition>,
    /// The pivot's damping and look-ahead.
    pub lag: Lag,
    /// How it keeps out of solids.
    pub collision: Collision,
    /// How it moves sideways for walls and doorways.
    pub sideways: Sideways,
    /// Looking up and down.
    pub pitch: Pitch,
    /// Automatic rotation of the view.
    pub follows: Follows,
    /// A shake that lasts for as long as the rig does.
    pub ambient: Option<Ambient>,
    /// How bright the picture is.
    pub exposure: Option<ExposureRange>,
}

impl Default for CameraRig {
    /// First person.
    fn default() -> Self {
        let (look, lag, collision, sideways, pitch, follows) = Default::default();
        Self {
            name: "default".into(),
            field_of_view: 90.0,
            widen: 0.0,
            wall_roll: 0.0,
            blend_seconds: 0.25,
            mount: Mount::Eyes {
                below_top: 0.17,
                forward: 0.1,
                stabilisation: stabilisation(),
                bob: 0.0,
            },
            look,
            composition: None,
            lag,
            collision,
            sideways,
            pitch,
            follows,
            ambient: None,
            exposure: None,
        }
    }
}

impl CameraRig {
    /// The arm's length; 0 at the eyes.
    pub(crate) fn length(&self) -> f64 {
        if let Mount::Arm { length, .. } = self.mount { length } else { 0.0 }
    }

    /// The composition, if it is enabled and the arm has a length.
    pub(crate) fn active_composition(&self) -> Option<&Composition> {
        self.composition.as_ref().filter(|composition| composition.enabled && self.length() > 0.0)
    }

    /// Half the width and the height of the view at the pivot's distance.
    pub(crate) fn half_frame(&self, motion_scale: f64) -> DVec2 {
        half_view(self.fov(motion_scale)) * self.length()
    }

    pub(crate) fn fov(&self, motion_scale: f64) -> f64 {
        self.field_of_view + self.widen * motion_scale
    }

    /// The shoulder offset (right, up) that the rig's file asks for, in metres.
    pub(crate) fn base_offset(&self, motion_scale: f64) -> DVec2 {
        match (self.active_composition(), self.mount) {
            (Some(composition), _) => -composition.screen_target * self.half_frame(motion_scale),
            (None, Mount::Arm { right, up, .. }) => DVec2::new(right, up),
            (None, Mount::Eyes { .. }) => DVec2::ZERO,
        }
    }

    fn validate(&self) -> Result<(), InvalidValue> {
        let (resting, LookParams { pitch_min, pitch_max, .. }) = (self.pitch.resting, self.look);
        let must = format!("within the pitch limits, {pitch_min} to {pitch_max}");
        InvalidValue::unless((pitch_min..=pitch_max).contains(&resting), "resting", resting, must)?;
        let Some(&Composition { max_slide, .. }) = self.active_composition() else { return Ok(()) };
        let needed = self.base_offset(1.0).length();
        let must = format!(
            "at least the {needed:.2} m that `screen_target` needs with this arm and view. Both are in `composition`"
        );
        InvalidValue::unless(needed <= max_slide, "max_slide", max_slide, must)
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, rename = "Ambient")]
    struct WrittenAmbient {
        /// A `Noise` with no envelope.
        shake: String [".shake"],
        /// Its strength.
        weight: Option<f64> ["×", 0.0..=10.0] = 1.0,
    }
}

described! {
    /// Whatever it leaves out comes from its `base`.
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, rename = "CameraMode")]
    pub(crate) struct Written {
        /// The rig to inherit missing fields from. A section is inherited whole, or not at all.
        base: Option<String> [".camera"],
        /// Across a 16:9 window.
        field_of_view: Option<f64> ["°", 30.0..=140.0],
        /// Extra field of view, multiplied by the motion scale.
        widen: Option<f64> ["°", -20.0..=20.0] = 0.0,
        /// Roll away from the wall during a wall run.
        wall_roll: Option<f64> ["°", -45.0..=45.0] = 0.0,
        /// How long a blend to this rig takes. 0 is a cut.
        blend_seconds: Option<f64> ["s", 0.0..=10.0],
        /// At the eyes, or on an arm.
        mount: Option<Mount>,
        /// The dead zones and limits of the head.
        look: Option<LookParams>,
        /// The body's position on the screen.
        composition: Option<Composition>,
        /// Damping and look-ahead.
        lag: Option<Lag> = (),
        /// Keeping out of solids.
        collision: Option<Collision> = (),
        /// Walls and doorways.
        sideways: Option<Sideways> = (),
        /// Resting pitch, and ceilings.
        pitch: Option<Pitch> = (),
        /// Automatic rotation of the view.
        follows: Option<Follows> = (),
        /// A shake that never stops.
        ambient: Option<WrittenAmbient>,
        /// Brightness.
        exposure: Option<ExposureRange>,
    }
}

impl Linked for CameraRig {
    const EXTENSIONS: &'static [&'static str] = &["camera"];

    fn read(path: &Path, sources: &mut Sources) -> Result<Self, FileError> {
        let (asset, file): (_, Written) = AssetFile::open(path, sources)?;
        asset.check(file.is_in_range())?;
        let needed = [
            ("field_of_view", file.field_of_view.is_some()),
            ("blend_seconds", file.blend_seconds.is_some()),
            ("mount", file.mount.is_some()),
            ("look", file.look.is_some()),
        ];
        let base = match (&file.base, needed.into_iter().find(|(_, is_there)| !is_there)) {
            (Some(name), _) => asset.load(name, sources)?,
            (None, None) => Self::default(),
            (None, Some((field, _))) => {
                return Err(FileError::new(
                    path,
                    format_args!("`{field}` is missing, and there is no `base` to take it from"),
                ));
            }
        };
        let ambient = |WrittenAmbient { shake, weight }| {
            let shake: Shake = asset.load(&shake, sources)?;
            match shake.wave {
                Wave::Noise { .. } if shake.envelope.is_empty() => {
                    Ok(Ambient { shake: shake.into(), weight: weight.unwrap_or(1.0) })
                }
                _ => Err(asset.error(
                    "ambient",
                    "an ambient shake must loop: it is `Noise`, with no envelope",
                )),
            }
        };
        let rig = Self {
            name: asset.name().into(),
            field_of_view: file.field_of_view.unwrap_or(base.field_of_view),
            widen: file.widen.unwrap_or(base.widen),
            wall_roll: file.wall_roll.unwrap_or(base.wall_roll),
            blend_seconds: file.blend_seconds.unwrap_or(base.blend_seconds),
            mount: file.mount.unwrap_or(base.mount),
            look: file.look.unwrap_or(base.look),
            composition: file.composition.or(base.composition),
            lag: file.lag.unwrap_or(base.lag),
            collision: file.collision.unwrap_or(base.collision),
            sideways: file.sideways.unwrap_or(base.sideways),
            pitch: file.pitch.unwrap_or(base.pitch),
            follows: file.follows.unwrap_or(base.follows),
            ambient: file.ambient.map(ambient).transpose()?.or(base.ambient),
            exposure: file.exposure.or(base.exposure),
        };
        asset.check(rig.validate()).map(|()| rig)
    }
}
