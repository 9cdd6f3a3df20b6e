//! Running on a wall: an ordinary run, with the plane that it steps on tilted up beside the body.

use glam::{DVec3, dvec3};

use crate::{
    BakedClip,
    control_rig::{Arm, KeyPose, Leg},
    curves::{ease, lerp},
    keyed::{falling, keyed, limbs},
    library::cycle,
    style::GaitKind,
};

/// From the middle of the capsule to the wall, in metres.
const WALL: f64 = 0.42;

/// How high on it the near foot and the far foot tread.
const TREADS: [f64; 2] = [0.4, 0.24];

pub fn clips() -> Vec<BakedClip> {
    let mut run = cycle("WallLeftCycle", GaitKind::WallRun, 6.0, 0.0);
    run.frames.iter_mut().for_each(|(_, pose)| *pose = on_left_wall(*pose));
    let first = run.frames[0].1;
    let reaching = limbs(
        [Leg::airborne([0.2, 0.42, 0.12], 30.0), Leg::airborne([-0.02, 0.12, -0.45], 65.0)],
        [Arm::new(-15.0, 35.0, 65.0), Arm::new(30.0, 25.0, 85.0)],
    );
    let enter = keyed(
        "WallLeftEnter",
        &[(0.0, reaching.bent([0.0, 0.96, 0.0], 11.0).rolled(10.0, 4.0)), (0.15, first)],
    );

    let pushing = |lean: f64| {
        let legs = [Leg::airborne([0.24, 0.3, -0.35], 60.0), Leg::airborne([0.0, 0.3, 0.2], 25.0)];
        let arms = [Arm::new(25.0, 32.0, 70.0), Arm::new(-25.0, 45.0, 50.0)];
        limbs(legs, arms).bent([-0.03, 0.96, 0.0], 12.0).rolled(16.0, lean)
    };
    let peel = keyed("WallLeftPeel", &[(0.0, pushing(8.0)), (0.4, falling(0.75))]);
    let tucked = limbs(
        [Leg::airborne([0.06, 0.45, -0.2], 55.0), Leg::airborne([-0.12, 0.45, 0.12], 30.0)],
        [Arm::new(10.0, 48.0, 60.0), Arm::new(20.0, 40.0, 70.0)],
    );
    let arriving = mirrored(reaching.bent([0.0, 0.96, 0.0], 12.0).rolled(18.0, 6.0));
    let dash = keyed(
        "WallDash",
        &[(0.0, pushing(18.0)), (0.18, tucked.bent([0.0, 0.98, 0.0], 20.0)), (0.42, arriving)],
    );

    let left = [enter, run, peel];
    let right = left.each_ref().map(|clip| BakedClip {
        name: clip.name.replace("Left", "Right"),
        frames: clip.frames.iter().map(|&(root, pose)| (root, mirrored(pose))).collect(),
    });
    left.into_iter().chain(right).chain([dash]).collect()
}

fn on_left_wall(run: KeyPose) -> KeyPose {
    let legs = [0, 1].map(|foot| {
        let (leg, lift) = (run.legs[foot], run.legs[foot].position.y);
        let position = dvec3(WALL - 0.025 - 0.6 * lift, TREADS[foot] + 0.32 * lift, leg.position.z);
        Leg { position, yaw: 0.0, tilt: lerp(68.0, 35.0, ease(0.0, 0.3, lift)), ..leg }
    });
    // The arm by the wall is held clear of it, and the other swings wide.
    let [near, far] = run.arms;
    let arms = [
        Arm { out: 6.0, forwards: 0.8 * near.forwards + 8.0, ..near },
        Arm { out: 42.0, elbow: 0.75 * far.elbow, ..far },
    ];
    let hips = dvec3(-0.07, lerp(0.95, run.hips.y, 0.6), 0.0);
    KeyPose { hips, legs, arms, ..run }.rolled(27.0, 5.0)
}

fn mirrored(pose: KeyPose) -> KeyPose {
    let [pelvis, chest, head] =
        [pose.pelvis, pose.chest, pose.head].map(|rotation| rotation * dvec3(1.0, -1.0, -1.0));
    let across = |position: DVec3| position.with_x(-position.x);
    let legs = [1, 0].map(|foot| pose.legs[foot]).map(|leg| Leg {
        position: across(leg.position),
        yaw: -leg.yaw,
        tilt: -leg.tilt,
        ..leg
    });
    KeyPose {
        hips: across(pose.hips),
        pelvis,
        chest,
        head,
        legs,
        arms: [pose.arms[1], pose.arms[0]],
    }
}
