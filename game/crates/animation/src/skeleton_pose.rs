//! What animation gives for one drawn frame.

use std::sync::Arc;

use arrayvec::ArrayVec;
use footwork_controller::{
    character::HeadOffset, collision::Surface, look::HasViewpoint, movement::Side,
};
use glam::DVec3;

use super::{Bone, Joints, PerBone};

/// A camera this near the head joint is in the head, in metres at the standard height.
const IN_THE_HEAD: f64 = 0.5;

/// A camera this near the spine is in the body.
const IN_THE_BODY: f64 = 0.24;

/// A camera this near its pivot is at the eyes, however it is shaken.
const AT_THE_PIVOT: f64 = 0.35;

/// A character as it is drawn in one frame.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SkeletonPose {
    /// In the world.
    pub joints: Joints,
    /// Its size relative to a character with the default capsule.
    pub scale: f64,
    /// The yaw that the legs face.
    pub yaw: f64,
    /// The underside of the heel, the ball and the tip of the left foot, and of the right.
    pub soles: [[DVec3; 3]; 2],
    /// The feet that came down in this frame.
    pub footsteps: ArrayVec<Footstep, 2>,
    /// The clip that is playing.
    pub playing: Playing,
    pub(crate) socket: HeadOffset,
}

impl SkeletonPose {
    /// Interpolates from `earlier` to this pose.
    #[must_use]
    pub fn since(&self, earlier: &Self, t: f64) -> Self {
        if t == 1.0 || earlier.scale != self.scale {
            return self.clone();
        }
        let (from, to) = (&earlier.joints, &self.joints);
        let joints = Joints {
            places: PerBone::from_fn(|bone| from.places[bone].lerp(to.places[bone], t)),
            turns: PerBone::from_fn(|bone| from.turns[bone].lerp(to.turns[bone], t)),
        };
        Self { joints, socket: earlier.socket.blend(&self.socket, t), ..self.clone() }
    }

    /// How much of it its own player's camera should draw.
    pub fn visible_in(&self, shot: &impl HasViewpoint) -> Visible {
        let shot = shot.viewpoint();
        let distance = |bone| self.joints.places[bone].distance(shot.position) / self.scale;
        let spine = [Bone::Spine, Bone::Chest, Bone::UpperChest];
        if shot.body_opacity == 0.0 || spine.into_iter().any(|bone| distance(bone) < IN_THE_BODY) {
            Visible::ShadowOnly
        } else if distance(Bone::Head) < IN_THE_HEAD
            || shot.position.distance(shot.pivot) < AT_THE_PIVOT
        {
            Visible::Headless
        } else {
            Visible::Whole
        }
    }
}

impl AsRef<HeadOffset> for SkeletonPose {
    fn as_ref(&self) -> &HeadOffset {
        &self.socket
    }
}

/// How much of a character a camera draws. The whole of it always casts a shadow.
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
        /// The squared distance between its features and the query's, at the last search.
        cost: f32,
    },
    /// It has the most weight in the fallback blend space.
    Blended,
    /// The movement's state calls for it.
    #[default]
    Ruled,
}

/// A point on a trajectory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// In the world, at the height of the feet.
    pub place: DVec3,
    /// The facing there.
    pub yaw: f64,
}

/// The clip with the most weight in a pose, for a debug overlay.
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
    /// The desired trajectory, as the controller predicts it.
    pub wished: [Waypoint; 3],
    /// The clip's trajectory at the same times.
    pub matched: [Waypoint; 3],
}
