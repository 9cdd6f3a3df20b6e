//! What animation gives for one drawn frame.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Bone, Joints, PerBone};
use crate::{
    camera::Shot,
    character::{Pose, Socket},
    collision::Surface,
    movement::Side,
};

/// A camera this near the head joint is in the head, in metres of a standard figure.
const IN_THE_HEAD: f64 = 0.5;

/// A camera this near the spine is in the body.
const IN_THE_BODY: f64 = 0.24;

/// A camera this near its pivot is at the eyes, however it is shaken.
const AT_THE_PIVOT: f64 = 0.35;

/// A character as it is drawn in one frame.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Figure {
    /// In the world.
    pub joints: Joints,
    /// Its size over that of a figure for the default capsule.
    pub scale: f64,
    /// The yaw that the legs face.
    pub yaw: f64,
    /// The underside of the heel, the ball and the tip of the left foot, and of the right.
    pub soles: [[DVec3; 3]; 2],
    /// The feet that came down in this frame.
    pub footsteps: ArrayVec<Footstep, 2>,
    /// The clip behind the pose.
    pub playing: Playing,
    pub(crate) socket: Socket,
}

impl Figure {
    /// The figure `share` of the way from `earlier` to this one.
    #[must_use]
    pub fn since(&self, earlier: &Self, share: f64) -> Self {
        if earlier.scale != self.scale {
            return self.clone();
        }
        let (from, to) = (&earlier.joints, &self.joints);
        let joints = Joints {
            places: PerBone::from_fn(|bone| from.places[bone].lerp(to.places[bone], share)),
            turns: PerBone::from_fn(|bone| from.turns[bone].lerp(to.turns[bone], share)),
        };
        Self { joints, socket: earlier.socket.blend(&self.socket, share), ..self.clone() }
    }

    /// How much of it its own player's camera should draw.
    pub fn visible_in(&self, shot: &Shot) -> Visible {
        let away = |bone| self.joints.places[bone].distance(shot.position) / self.scale;
        let spine = [Bone::Spine, Bone::Chest, Bone::UpperChest];
        if shot.body_opacity == 0.0 || spine.into_iter().any(|bone| away(bone) < IN_THE_BODY) {
            Visible::ShadowOnly
        } else if away(Bone::Head) < IN_THE_HEAD
            || shot.position.distance(shot.pivot) < AT_THE_PIVOT
        {
            Visible::Headless
        } else {
            Visible::Whole
        }
    }
}

impl Pose {
    /// The same pose, with its eyes on the head of `figure`.
    #[must_use]
    pub fn with_figure(self, figure: &Figure) -> Self {
        Self { socket: Some(figure.socket), ..self }
    }
}

/// How much of a figure a camera draws. The whole of it always casts a shadow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visible {
    /// All of it.
    #[default]
    Whole,
    /// All but the head and the neck.
    Headless,
    /// None of it: the camera is inside.
    ShadowOnly,
}

/// A foot coming down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footstep {
    /// Which foot.
    pub side: Side,
    /// Where, in the world.
    pub place: DVec3,
    /// On what.
    pub on: Underfoot,
    /// The body's speed, in m/s.
    pub speed: f64,
}

/// What a foot comes down on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Underfoot {
    /// The ground.
    Floor(Surface),
    /// A wall, in a wall run.
    Wall,
}

impl Underfoot {
    /// The lower-case name of the surface, or `wall`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Floor(surface) => surface.name(),
            Self::Wall => "wall",
        }
    }
}

/// How a clip came to be playing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Choice {
    /// Motion matching chose it.
    Matched {
        /// The squared distance between its features and the wished ones, at the last search.
        cost: f32,
    },
    /// It is the heaviest in the fallback's blend of cycles.
    Blended,
    /// The movement's state calls for it.
    #[default]
    Ruled,
}

/// A place on a trajectory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// In the world, at the height of the feet.
    pub place: DVec3,
    /// The way to face there.
    pub yaw: f64,
}

/// The clip that leads a pose, for an overlay.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Playing {
    /// Its name in the glTF file.
    pub clip: Arc<str>,
    /// Whether left and right are exchanged.
    pub is_mirrored: bool,
    /// The frame, at 60 a second.
    pub frame: u32,
    /// How fast it plays.
    pub rate: f64,
    /// Why it plays.
    pub choice: Choice,
    /// How many searches there have been so far.
    pub searches: u64,
    /// Where the controller's rules say that the body is going.
    pub wished: [Waypoint; 3],
    /// Where the clip goes in the same times.
    pub matched: [Waypoint; 3],
}
