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
};

/// Where a camera sits on the body, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Mount {
    /// At the eyes.
    Eyes {
        /// Below the top of the head.
        below_top: f64,
        /// Ahead of the body's axis.
        forward: f64,
        /// The share of the animated head's sway that is removed. At 0 the view is fixed to the
        /// head, which few people can bear; at 1 it is perfectly still.
        #[serde(default = "stabilisation")]
        stabilisation: f64,
        /// How far the view rises and falls with each step. 0 is off.
        #[serde(default)]
        bob: f64,
    },
    /// On an arm that swings about a pivot and shortens against solids.
    Arm {
        /// The pivot's depth below the top of the head.
        below_top: f64,
        /// Behind the pivot.
        length: f64,
        /// To the right of it; negative for the left shoulder. Composition takes its place.
        #[serde(default)]
        right: f64,
        /// Above it. Composition takes its place.
        #[serde(default)]
        up: f64,
    },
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
        let within = InvalidValue::within;
        within("field_of_view", self.field_of_view, 30.0, 140.0)?;
        within("widen", self.widen, -20.0, 20.0)?;
        within("wall_roll", self.wall_roll, -45.0, 45.0)?;
        within("blend_seconds", self.blend_seconds, 0.0, 10.0)?;
        within("weight", self.ambient.as_ref().map_or(0.0, |ambient| ambient.weight), 0.0, 10.0)?;
        match self.mount {
            Mount::Eyes { below_top, forward, stabilisation, bob } => {
                within("stabilisation", stabilisation, 0.0, 1.0)?;
                within("bob", bob, 0.0, 0.2)?;
                within("below_top", below_top, 0.0, 10.0)?;
                within("forward", forward, -5.0, 5.0)?;
            }
            Mount::Arm { below_top, length, right, up } => {
                within("below_top", below_top, 0.0, 10.0)?;
                within("length", length, 0.0, 100.0)?;
                within("right", right, -100.0, 100.0)?;
                within("up", up, -100.0, 100.0)?;
            }
        }
        self.look.validate()?;
        self.composition.iter().try_for_each(Composition::validate)?;
        self.exposure.iter().try_for_each(ExposureRange::validate)?;
        self.lag.validate()?;
        self.collision.validate()?;
        self.sideways.validate()?;
        self.pitch.validate()?;
        self.follows.validate()?;

        let (resting, LookParams { pitch_min, pitch_max, .. }) = (self.pitch.resting, self.look);
        let must = format_args!("within the pitch limits, {pitch_min} to {pitch_max}");
        InvalidValue::unless((pitch_min..=pitch_max).contains(&resting), "resting", resting, must)?;
        let Some(&Composition { max_slide, .. }) = self.composed() else { return Ok(()) };
        let needed = self.authored_slide(1.0).length();
        let must = format_args!(
            "at least the {needed:.2} m that `screen_target` needs with this arm and view. Both are in `composition`"
        );
        InvalidValue::unless(needed <= max_slide, "max_slide", max_slide, must)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Ambient")]
struct WrittenAmbient {
    shake: String,
    weight: Option<f64>,
}

/// Whatever it leaves out comes from its `base`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "CameraMode")]
struct Written {
    base: Option<String>,
    field_of_view: Option<f64>,
    widen: Option<f64>,
    wall_roll: Option<f64>,
    blend_seconds: Option<f64>,
    mount: Option<Mount>,
    look: Option<LookParams>,
    composition: Option<Composition>,
    lag: Option<Lag>,
    collision: Option<Collision>,
    sideways: Option<Sideways>,
    pitch: Option<Pitch>,
    follows: Option<Follows>,
    ambient: Option<WrittenAmbient>,
    exposure: Option<ExposureRange>,
}

impl Linked for CameraRig {
    const EXTENSIONS: &'static [&'static str] = &["camera"];

    fn read(path: &Path, sources: &mut Sources) -> Result<Self, FileError> {
        let (sheet, file): (_, Written) = Sheet::open(path, sources)?;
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
