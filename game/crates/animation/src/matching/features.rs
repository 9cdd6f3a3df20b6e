//! The feature vector: both feet's position and velocity, the hips' velocity, and the trajectory.

use footwork_controller::math::{heading, yaw_turn};
use glam::{DVec3, Vec3Swizzles, Vec4};

use super::Features;
use crate::{
    Bone, PerBone,
    clip::{Clip, FRAME_RATE, Root},
    skeleton::Posture,
};

/// The times ahead at which the trajectory is sampled, in seconds. The controller reaches any speed
/// in about a third of a second, so a longer view would add nothing.
pub(crate) const HORIZONS: [f64; 3] = [0.12, 0.28, 0.5];

/// This many of a frame's [`Features`] are the pose, and the rest are the trajectory.
const POSE: usize = 4;

// The weight of each group of features. They are fixed, not normalised by the spread of the data, so
// that adding clips does not change how the others are chosen.
const FOOT_POSITION: f64 = 2.2;
const FOOT_VELOCITY: f64 = 0.45;
const HIP_VELOCITY: f64 = 0.4;
const TRAJECTORY: f64 = 1.3;
const FACING: f64 = 1.1;

/// A bias feature that keeps steady movement in loops. It is 0 for loops and steady queries, the
/// first of these for other clips, and the second for a query while the movement changes.
const NON_LOOP_BIAS: f32 = 0.7;
const CHANGING_BIAS: f32 = 0.3;

/// The pose features, from a pose now and a frame later, on a root that moves by `travel` a second.
pub(crate) fn of_pose(postures: &[Posture; 2], travel: Root, rest: &PerBone<DVec3>) -> Features {
    let [now, next] = postures.each_ref().map(|posture| posture.joints(rest).places);
    let rotation = yaw_turn(travel.yaw / FRAME_RATE);
    let velocity = |bone| compress(travel.place + (rotation * next[bone] - now[bone]) * FRAME_RATE);
    let [left, right] = [Bone::LeftFoot, Bone::RightFoot];
    let hips = velocity(Bone::Hips) * HIP_VELOCITY;
    let mut features = Features::default();
    features[..POSE].copy_from_slice(
        &[
            (now[left] * FOOT_POSITION).extend(hips.x),
            (now[right] * FOOT_POSITION).extend(hips.y),
            (velocity(left) * FOOT_VELOCITY).extend(hips.z),
            (velocity(right) * FOOT_VELOCITY).extend(0.0),
        ]
        .map(|part| part.as_vec4()),
    );
    features
}

/// `features` with the lower foot at rest on the floor, where its ankle is `height` up.
pub(crate) fn landed(mut features: Features, height: f64) -> Features {
    let foot = usize::from(features[1].y < features[0].y);
    features[foot].y = (height * FOOT_POSITION) as f32;
    features[2 + foot] *= Vec4::W;
    features
}

/// `features` with the trajectory through these roots, one for each of the [`HORIZONS`].
pub(crate) fn with_trajectory(mut features: Features, trajectory: &[Root; 3]) -> Features {
    for (i, (root, seconds)) in trajectory.iter().zip(HORIZONS).enumerate() {
        let (velocity, facing) =
            (compress(root.place / seconds).xz() * TRAJECTORY, heading(root.yaw) * FACING);
        features[POSE + i] = Vec4::from((velocity.as_vec2(), facing.as_vec2()));
    }
    features
}

/// `features` as a query, which strongly prefers loops if `is_steady`.
pub(crate) fn as_query(mut features: Features, is_steady: bool) -> Features {
    features[POSE - 1].w = if is_steady { 0.0 } else { CHANGING_BIAS };
    features
}

pub(crate) fn trajectory_of(clip: &Clip, time: f64) -> [Root; 3] {
    let now = clip.root(time);
    HORIZONS.map(|ahead| now.to(&clip.root(time + ahead)))
}

pub(crate) fn of_frame(clip: &Clip, time: f64, rest: &PerBone<DVec3>) -> Features {
    let postures = [clip.posture(time), clip.posture(time + 1.0 / FRAME_RATE)];
    let mut features =
        with_trajectory(of_pose(&postures, clip.travel(time), rest), &trajectory_of(clip, time));
    features[POSE - 1].w = if clip.is_looped { 0.0 } else { NON_LOOP_BIAS };
    features
}

/// Takes about the square root of a speed, so that idle and stroll differ as much as two runs.
fn compress(velocity: DVec3) -> DVec3 {
    velocity / (velocity.length() + 0.2).sqrt()
}
