//! Camera modes, as designers store them.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{
    character::Pose,
    files::{InvalidValue, RonFile},
    look::LookParams,
    math::lerp,
};

/// Which of the two modes a player is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    /// Through the character's eyes. Movement is relative to the body.
    FirstPerson,
    /// Over its shoulder. Movement is relative to the camera.
    ThirdPerson,
}

impl View {
    /// The mode's name in running text.
    pub fn label(self) -> &'static str {
        match self {
            Self::FirstPerson => "first person",
            Self::ThirdPerson => "third person",
        }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::FirstPerson => Self::ThirdPerson,
            Self::ThirdPerson => Self::FirstPerson,
        }
    }

    pub(super) fn progress(self) -> f64 {
        match self {
            Self::FirstPerson => 0.0,
            Self::ThirdPerson => 1.0,
        }
    }
}

/// Where a camera sits on the body, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
        /// To the right of it; negative for the left shoulder.
        right: f64,
        /// Above it.
        up: f64,
    },
}

fn stabilisation() -> f64 {
    0.98
}

/// One way of seeing a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CameraMode {
    /// Degrees across a 16:9 window. Other shapes keep the vertical angle.
    pub field_of_view: f64,
    /// How long a switch into this mode takes. 0 is a cut.
    pub blend_seconds: f64,
    /// Where the camera sits.
    pub mount: Mount,
    /// How the head and body turn.
    pub look: LookParams,
}

impl Default for CameraMode {
    /// First person.
    fn default() -> Self {
        Self {
            field_of_view: 90.0,
            blend_seconds: 0.25,
            mount: Mount::Eyes {
                below_top: 0.17,
                forward: 0.1,
                stabilisation: stabilisation(),
                bob: 0.0,
            },
            look: LookParams::default(),
        }
    }
}

impl CameraMode {
    pub(super) fn framing(&self, pose: &Pose) -> Framing {
        let fov = self.field_of_view;
        match self.mount {
            Mount::Eyes { below_top, forward, stabilisation, bob } => {
                let head = pose.socket.unwrap_or_default().offset(stabilisation, bob);
                Framing { below_top, forward, head, arm: DVec3::ZERO, fov }
            }
            Mount::Arm { below_top, length, right, up } => Framing {
                below_top,
                forward: 0.0,
                head: DVec3::ZERO,
                arm: DVec3::new(-right, up, -length),
                fov,
            },
        }
    }
}

impl RonFile for CameraMode {
    const EXTENSION: &'static str = "camera";

    fn validate(&self) -> Result<(), InvalidValue> {
        let within = InvalidValue::within;
        within("field_of_view", self.field_of_view, 30.0, 140.0)?;
        within("blend_seconds", self.blend_seconds, 0.0, 10.0)?;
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
        self.look.validate()
    }
}

/// The pair of modes that a player switches between.
#[derive(Clone, Debug, PartialEq)]
pub struct CameraModes {
    /// Used in [`View::FirstPerson`].
    pub first_person: CameraMode,
    /// Used in [`View::ThirdPerson`].
    pub third_person: CameraMode,
}

impl CameraModes {
    /// The mode of a view.
    pub fn get(&self, view: View) -> &CameraMode {
        match view {
            View::FirstPerson => &self.first_person,
            View::ThirdPerson => &self.third_person,
        }
    }
}

/// Either mount in one form, so that the two can be blended.
pub(super) struct Framing {
    pub below_top: f64,
    pub forward: f64,
    /// How an animated head moves the pivot, in the world.
    pub head: DVec3,
    /// From the pivot, in the camera's own axes.
    pub arm: DVec3,
    pub fov: f64,
}

impl Framing {
    pub fn blend(&self, other: &Self, share: f64) -> Self {
        Self {
            below_top: lerp(self.below_top, other.below_top, share),
            forward: lerp(self.forward, other.forward, share),
            head: self.head.lerp(other.head, share),
            arm: self.arm.lerp(other.arm, share),
            fov: lerp(self.fov, other.fov, share),
        }
    }
}
