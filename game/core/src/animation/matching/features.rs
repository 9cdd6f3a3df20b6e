//! What is compared: both feet's place and velocity, the hips' velocity, and the path ahead.

use glam::{DVec3, Vec3Swizzles, Vec4};

use super::Features;
use crate::{
    animation::{
        Bone, PerBone,
        clip::{Clip, FRAME_RATE, Root},
        skeleton::Posture,
    },
    math::{heading, yaw_turn},
};

/// The times ahead at which the path is compared, in seconds. The controller reaches any speed in
/// about a third of a second, so a longer view would add nothing.
pub(crate) const HORIZONS: [f64; 3] = [0.12, 0.28, 0.5];

/// The first so many of a frame's [`Features`] are the pose, and the rest are the path.
const POSE: usize = 4;

// What one unit of each group costs, as a distance. They are fixed and not taken from the spread
// of the data, so that adding clips does not change how the others are chosen.
const FOOT_PLACE: f64 = 2.2;
const FOOT_VELOCITY: f64 = 0.45;
const HIP_VELOCITY: f64 = 0.4;
const PATH: f64 = 1.3;
const FACING: f64 = 1.1;

/// How far a frame that is not part of a loop is from one that is, so that steady movement stays in
/// a loop. While the movement changes, a query lies between the two.
const PASSING: f32 = 0.7;
const CHANGING: f32 = 0.3;

/// The pose's part, from a posture now and a frame later, on a root that moves by `travel` a second.
pub(in crate::animation) fn of_pose(
    postures: &[Posture; 2],
    travel: Root,
    rest: &PerBone<DVec3>,
) -> Features {
    let [now, next] = postures.each_ref().map(|posture| posture.joints(rest).places);
    let turn = yaw_turn(travel.yaw / FRAME_RATE);
    let velocity = |bone| even(travel.place + (turn * next[bone] - now[bone]) * FRAME_RATE);
    let [left, right] = [Bone::LeftFoot, Bone::RightFoot];
    let hips = velocity(Bone::Hips) * HIP_VELOCITY;
    let mut features = Features::default();
    features[..POSE].copy_from_slice(
        &[
            (now[left] * FOOT_PLACE).extend(hips.x),
            (now[right] * FOOT_PLACE).extend(hips.y),
            (velocity(left) * FOOT_VELOCITY).extend(hips.z),
            (velocity(right) * FOOT_VELOCITY).extend(0.0),
        ]
        .map(|part| part.as_vec4()),
    );
    features
}

/// `features` with the lower foot at rest on the floor, where its ankle is `height` up.
pub(in crate::animation) fn landed(mut features: Features, height: f64) -> Features {
    let foot = usize::from(features[1].y < features[0].y);
    features[foot].y = (height * FOOT_PLACE) as f32;
    features[2 + foot] *= Vec4::W;
    features
}

/// `features` with the path through these roots, one for each of the [`HORIZONS`].
pub(in crate::animation) fn with_path(mut features: Features, path: &[Root; 3]) -> Features {
    for (i, (root, seconds)) in path.iter().zip(HORIZONS).enumerate() {
        let (pace, facing) = (even(root.place / seconds).xz() * PATH, heading(root.yaw) * FACING);
        features[POSE + i] = Vec4::from((pace.as_vec2(), facing.as_vec2()));
    }
    features
}

/// `features` as a query, which prefers loops by much if the movement `is_steady`.
pub(in crate::animation) fn asking(mut features: Features, is_steady: bool) -> Features {
    features[POSE - 1].w = if is_steady { 0.0 } else { CHANGING };
    features
}

pub(in crate::animation) fn path_of(clip: &Clip, time: f64) -> [Root; 3] {
    let now = clip.root(time);
    HORIZONS.map(|ahead| now.to(&clip.root(time + ahead)))
}

pub(in crate::animation) fn of_frame(clip: &Clip, time: f64, rest: &PerBone<DVec3>) -> Features {
    let postures = [clip.posture(time), clip.posture(time + 1.0 / FRAME_RATE)];
    let mut features = with_path(of_pose(&postures, clip.travel(time), rest), &path_of(clip, time));
    features[POSE - 1].w = if clip.is_looped { 0.0 } else { PASSING };
    features
}

/// Shrinks a velocity to about its root, so that standing and strolling differ as much as two runs.
fn even(velocity: DVec3) -> DVec3 {
    velocity / (velocity.length() + 0.2).sqrt()
}
