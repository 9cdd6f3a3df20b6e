//! A `.camera` file: one way of seeing a character.

use std::{path::Path, sync::Arc};

use glam::DVec2;
use serde::Deserialize;

use super::{
    Collision, Composition, ExposureRange, Follows, Lag, Linked, Pitch, Shake, Sheet, Sideways,
    Sources, Wave,
};
use crate::{
    camera::shot::half_view,
    files::{FileError, InvalidValue},
    look::LookParams,
    schema::{Described, described},
};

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
            /// The share of the animated head's sway that is removed. At 0 the view is fixed to the
            /// head, which few people can bear; at 1 it is perfectly still.
            #[serde(default = "stabilisation")]
            stabilisation: f64 ["", 0.0..=1.0] = stabilisation(),
            /// How far the view rises and falls with each step. 0 is off.
            #[serde(default)]
            bob: f64 ["m", 0.0..=0.2] = 0.0,
        },
        /// On an arm that swings about a pivot and shortens against solids.
        Arm {
            /// The pivot's depth below the top of the head.
            below_top: f64 ["m", 0.0..=10.0] = 0.32,
            /// Behind the pivot.
            length: f64 ["m", 0.0..=100.0] = 3.0,
            /// To the right of it; negative for the left shoulder. Composition takes its place.
            #[serde(default)]
            right: f64 ["m", -100.0..=100.0] = 0.0,
            /// Above it. Composition takes its place.
            #[serde(default)]
            up: f64 ["m", -100.0..=100.0] = 0.0,
        },
    }
}

fn stabilisation() -> f64 {
    0.98
}

/// A looping shake that is part of a shot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambient {
    /// Noise, with no envelope.
    pub shake: Arc<Shake>,
    /// Its strength.
    pub weight: f64,
}

/// One way of seeing a character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraRig {
    /// Its file's name, without the extension.
    pub name: Arc<str>,
    /// Degrees across a 16:9 window. Other shapes keep the vertical angle.
    pub field_of_view: f64,
    /// Degrees that are added to it, as an effect that the motion scale governs.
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
    /// How the pivot trails and leads.
    pub lag: Lag,
    /// How it keeps out of solids.
    pub collision: Collision,
    /// How it meets walls and doorways.
    pub sideways: Sideways,
    /// Looking up and down.
    pub pitch: Pitch,
    /// What turns the view by itself.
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
    pub(in crate::camera) fn length(&self) -> f64 {
        if let Mount::Arm { length, .. } = self.mount { length } else { 0.0 }
    }

    /// Its composition, unless there is no distance to compose at.
    pub(in crate::camera) fn composed(&self) -> Option<&Composition> {
        self.composition.as_ref().filter(|composition| composition.enabled && self.length() > 0.0)
    }

    /// Half the width and the height of the view at the pivot's distance.
    pub(in crate::camera) fn half_frame(&self, motion_scale: f64) -> DVec2 {
        half_view(self.fov(motion_scale)) * self.length()
    }

    pub(in crate::camera) fn fov(&self, motion_scale: f64) -> f64 {
        self.field_of_view + self.widen * motion_scale
    }

    /// How far right and up of the arm's line it was authored to be.
    pub(in crate::camera) fn authored_slide(&self, motion_scale: f64) -> DVec2 {
        match (self.composed(), self.mount) {
            (Some(composition), _) => -composition.screen_target * self.half_frame(motion_scale),
            (None, Mount::Arm { right, up, .. }) => DVec2::new(right, up),
            (None, Mount::Eyes { .. }) => DVec2::ZERO,
        }
    }

    fn validate(&self) -> Result<(), InvalidValue> {
        let (resting, LookParams { pitch_min, pitch_max, .. }) = (self.pitch.resting, self.look);
        let must = format!("within the pitch limits, {pitch_min} to {pitch_max}");
        InvalidValue::unless((pitch_min..=pitch_max).contains(&resting), "resting", resting, must)?;
        let Some(&Composition { max_slide, .. }) = self.composed() else { return Ok(()) };
        let needed = self.authored_slide(1.0).length();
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
        /// The rig that gives whatever this one leaves out. A section is taken whole, or not at all.
        base: Option<String> [".camera"],
        /// Across a 16:9 window.
        field_of_view: Option<f64> ["°", 30.0..=140.0],
        /// Added to that, as far as the motion scale allows.
        widen: Option<f64> ["°", -20.0..=20.0] = 0.0,
        /// Away from a wall that is being run on.
        wall_roll: Option<f64> ["°", -45.0..=45.0] = 0.0,
        /// How long it takes to come in. 0 is a cut.
        blend_seconds: Option<f64> ["s", 0.0..=10.0],
        /// At the eyes, or on an arm.
        mount: Option<Mount>,
        /// The dead zones and limits of the head.
        look: Option<LookParams>,
        /// The body's place on the screen.
        composition: Option<Composition>,
        /// Trailing and leading the body.
        lag: Option<Lag> = (),
        /// Keeping out of solids.
        collision: Option<Collision> = (),
        /// Walls and doorways.
        sideways: Option<Sideways> = (),
        /// Resting pitch, and ceilings.
        pitch: Option<Pitch> = (),
        /// Turning by itself.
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
        let (sheet, file): (_, Written) = Sheet::open(path, sources)?;
        sheet.check(file.is_in_range())?;
        let needed = [
            ("field_of_view", file.field_of_view.is_some()),
            ("blend_seconds", file.blend_seconds.is_some()),
            ("mount", file.mount.is_some()),
            ("look", file.look.is_some()),
        ];
        let base = match (&file.base, needed.into_iter().find(|(_, is_there)| !is_there)) {
            (Some(name), _) => sheet.follow(name, sources)?,
            (None, None) => Self::default(),
            (None, Some((field, _))) => {
                return Err(FileError::new(
                    path,
                    format_args!("`{field}` is missing, and there is no `base` to take it from"),
                ));
            }
        };
        let ambient = |WrittenAmbient { shake, weight }| {
            let shake: Shake = sheet.follow(&shake, sources)?;
            match shake.wave {
                Wave::Noise { .. } if shake.envelope.is_empty() => {
                    Ok(Ambient { shake: shake.into(), weight: weight.unwrap_or(1.0) })
                }
                _ => Err(sheet.error(
                    "ambient",
                    "an ambient shake must loop: it is `Noise`, with no envelope",
                )),
            }
        };
        let rig = Self {
            name: sheet.name().into(),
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
        sheet.check(rig.validate()).map(|()| rig)
    }
}
