//! The whole body along a path. The feet are planned first, and all the rest follows from them.

use footwork_animation::Bone;
use footwork_controller::math::yaw_turn;
use glam::{DVec3, dvec3};

use crate::{
    body::{LEG, SIDES},
    control_rig::{Arm, KeyPose},
    curves::{blurred, ease, lerp, under},
    path::{Path, PathRoot, RATE},
    steps::StepPlan,
    style::{GaitKind, GaitStyle},
};

/// The trunk is a damped spring that acceleration pushes: degrees for each m/s², radians a second,
/// and a damping low enough for one visible sway back.
const THRUST: f64 = 0.82;
const THRUST_RATE: f64 = 11.0;
const THRUST_DAMPING: f64 = 0.55;

/// Speed and acceleration together lean an upright trunk by no more than this, in degrees.
const MAX_LEAN: f64 = 29.0;

/// Half of a run's rise and fall, in metres.
const BOUNCE: f64 = 0.034;

/// A leg extends to no more than this fraction of its length.
const MAX_EXTENSION: f64 = 0.99;

/// A walk along a path.
pub struct Gait {
    pub frames: Vec<(PathRoot, KeyPose)>,
    /// The frames at which the left foot lands.
    pub footfalls: Vec<isize>,
}

impl Gait {
    pub fn along(path: &Path, gait_kind: GaitKind) -> Self {
        let styles = GaitStyle::along(path, gait_kind);
        let (steps, thrusts) = (StepPlan::plan(path, &styles), thrusts(path));
        let trunk = |frame: isize| {
            trunk(path, &steps, frame, &styles[frame as usize], thrusts[frame as usize])
        };
        let mut poses: Vec<_> = Path::frames().map(trunk).collect();

        let scissors: Vec<_> = poses.iter().map(scissor).collect();
        for (i, (pose, scissor)) in poses.iter_mut().zip(blurred(&scissors, 3)).enumerate() {
            swing(pose, &styles[i], scissor, thrusts[i]);
        }
        let highest: Vec<_> = poses.iter().map(highest_hips).collect();
        poses.iter_mut().zip(under(&highest, 2)).for_each(|(pose, height)| pose.hips.y = height);
        Self {
            frames: path.0.iter().copied().zip(poses).collect(),
            footfalls: steps.feet[0].iter().map(|step| step.lands).collect(),
        }
    }
}

/// How far acceleration has tipped the trunk at each frame, as a vector of degrees in root space.
fn thrusts(path: &Path) -> Vec<DVec3> {
    let (mut lean, mut speed) = (DVec3::ZERO, DVec3::ZERO);
    let thrust = |frame| {
        let push = (path.velocity(frame + 1) - path.velocity(frame)) * RATE * THRUST;
        speed +=
            ((push - lean) * THRUST_RATE - 2.0 * THRUST_DAMPING * speed) * (THRUST_RATE / RATE);
        lean += speed / RATE;
        yaw_turn(-path.at(frame).yaw) * lean
    };
    Path::frames().map(thrust).collect()
}

/// The legs, and the trunk over them.
fn trunk(path: &Path, steps: &StepPlan, frame: isize, style: &GaitStyle, thrust: DVec3) -> KeyPose {
    let legs = [0, 1].map(|foot| steps.leg(foot, frame));
    let [left, right] = [0, 1].map(|foot| steps.weight(foot, frame));
    let upright = 1.0 - style.crouch;
    let ahead = yaw_turn(0.6 * style.line * upright) * DVec3::Z;
    let lean = ahead * style.lean * lerp(1.0, 0.45, style.backing * upright)
        + thrust * lerp(0.3, lerp(0.1, 1.0, ease(-4.0, 4.0, thrust.z)), upright);
    let lean = lean.clamp_length_max(lerp(90.0, MAX_LEAN, upright));
    // The hips shift over the foot that is down, and sag towards the one that is not.
    let (borne, moving) = (left - right, ease(0.0, 0.6, path.velocity(frame).length()));
    let aside =
        yaw_turn(0.72 * style.line) * DVec3::X * (borne * lerp(0.016, 0.006, style.running));
    let bounce = BOUNCE * (1.0 - 2.0 * (left + right)) * style.running * moving;
    let height = style.hips + bounce - 0.0045 * thrust.length() * upright;
    let hips = aside
        + thrust
            * lerp(
                0.002,
                0.005,
                upright * (1.0 - style.backing) * (1.0 - style.line.abs() / 90.0).max(0.0),
            )
        + dvec3(0.0, height, -0.26 * style.crouch);
    let tipped = |fraction: f64, yaw: f64, roll: f64| {
        dvec3(lean.z * fraction, yaw, roll - lean.x * fraction)
    };
    KeyPose {
        hips,
        pelvis: tipped(
            lerp(0.62, 0.78, style.running),
            lerp(0.5, 0.72, upright) * style.line,
            2.5 * borne,
        ),
        chest: tipped(1.0, 0.25 * style.line * upright, -lerp(0.8, 2.2, style.running) * borne)
            + DVec3::X * (4.0 * (left + right - 0.5) * style.running),
        head: tipped(0.12, 0.0, 0.0),
        legs,
        ..KeyPose::default()
    }
}

/// Half the angle by which the left thigh is ahead of the right.
fn scissor(pose: &KeyPose) -> f64 {
    let (joints, ahead) = (pose.joints(), yaw_turn(pose.pelvis.y) * DVec3::Z);
    let [left, right] = SIDES.map(|(side, _)| {
        let [hip, knee, ..] = Bone::leg(side).map(|bone| joints.places[bone]);
        (knee - hip).dot(ahead).atan2(hip.y - knee.y).to_degrees()
    });
    (left - right) / 2.0
}

/// The hips turn with the legs, and the chest and the arms against them.
fn swing(pose: &mut KeyPose, style: &GaitStyle, scissor: f64, thrust: DVec3) {
    let free = (1.0 - 0.45 * style.line.abs() / 90.0) * (1.0 - 0.55 * style.crouch);
    pose.pelvis.y -= 0.22 * scissor * free;
    pose.chest.y += lerp(0.18, 0.42, style.running) * scissor * free;
    let at_ease = KeyPose::standing().arms[0];
    pose.arms = SIDES.map(|(_, out)| {
        let swing = -out * scissor * lerp(0.85, 1.15, style.running) * free;
        let walking = at_ease.elbow + 0.5 * swing.max(0.0) + 0.1 * swing.abs();
        Arm {
            forwards: lerp(
                at_ease.forwards - 1.2 * style.lean.min(4.0) + 1.2,
                -10.0,
                style.running,
            ) + swing
                - 0.9 * thrust.z
                + 12.0 * style.crouch,
            out: at_ease.out + 4.0 * style.running + 0.5 * thrust.length() + 12.0 * style.crouch,
            across: at_ease.across - 8.0 * style.running + 0.15 * swing * style.running,
            elbow: lerp(walking, 88.0 + 0.42 * swing, style.running) + 55.0 * style.crouch,
        }
    });
}

/// The hips' own height, or less if a foot on or near the ground would be out of reach.
fn highest_hips(pose: &KeyPose) -> f64 {
    let places = pose.joints().places;
    let highest = SIDES.map(|(side, _)| {
        let leg = pose.legs[side as usize];
        let to_hip = places[Bone::leg(side)[0]] - leg.ankle().0;
        let room =
            ((LEG * MAX_EXTENSION).powi(2) - to_hip.with_y(0.0).length_squared()).max(0.3).sqrt();
        pose.hips.y + room - to_hip.y + (0.6 + 12.0 * leg.position.y) * leg.position.y
    });
    highest.into_iter().fold(pose.hips.y, f64::min)
}
