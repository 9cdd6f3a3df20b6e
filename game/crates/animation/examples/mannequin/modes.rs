//! The clips of movement modes: climbing, swimming and sliding.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};

use crate::{
    BakedClip,
    body::SIDES,
    control_rig::{Arm, KeyPose, Leg},
    curves::ease,
    keyed::{keyed, limbs, on_the_spot},
};

pub fn clips() -> Vec<BakedClip> {
    vec![
        on_the_spot("Ladder", 1.0, climbing),
        climb_over(),
        on_the_spot("TreadWater", 1.8, |time| treading(time / 1.8)),
        breaststroke("Swim", dvec3(0.0, 1.25, -0.3), 62.0),
        breaststroke("Dive", dvec3(0.0, 1.84, -0.4), 108.0),
        slide(),
    ]
}

/// One stride of each limb. IK puts them on the rungs, so this only bends them the right way.
fn climbing(phase: f64) -> KeyPose {
    // From 1 as a limb takes its rung, to 0 as it lets go.
    let height = |set: f64| {
        let phase = (phase - set / 2.0).rem_euclid(1.0);
        1.0 - phase / 0.6 + ease(0.6, 1.0, phase) / 0.6
    };
    let legs = SIDES.map(|(side, out)| Leg {
        yaw: 10.0 * out,
        ..Leg::airborne([0.115 * out, 0.06 + 0.42 * height(f64::from(side as u8)), 0.31], 4.0)
    });
    let arms = SIDES.map(|(side, _)| {
        let height = height(1.0 - f64::from(side as u8));
        Arm { forwards: 30.0 + 60.0 * height, out: 12.0, across: 8.0, elbow: 100.0 - 45.0 * height }
    });
    let sway = (TAU * phase).sin();
    limbs(legs, arms).bent([0.02 * sway, 0.94, 0.03], 10.0).rolled(3.0 * sway, -2.0 * sway)
}

/// From hanging below an edge to standing on it. The capsule rises and comes forwards meanwhile.
fn climb_over() -> BakedClip {
    let key = |hips: [f64; 2], lean: f64, [left, right]: [[f64; 2]; 2], arm: Arm| {
        let legs = [
            Leg::airborne([0.13, left[0], left[1]], 10.0),
            Leg::airborne([-0.13, right[0], right[1]], 20.0),
        ];
        limbs(legs, [arm; 2]).bent([0.0, hips[0], hips[1]], lean)
    };
    keyed(
        "ClimbOver",
        &[
            (0.0, key([0.94, 0.03], 12.0, [[0.2, 0.25], [0.1, 0.2]], Arm::new(35.0, 16.0, 85.0))),
            (0.25, key([0.92, 0.0], 42.0, [[0.24, 0.2], [0.05, 0.15]], Arm::new(-5.0, 20.0, 65.0))),
            (0.45, key([0.86, -0.04], 48.0, [[0.24, 0.18], [0.0, 0.0]], Arm::new(8.0, 18.0, 20.0))),
            (
                0.65,
                key([0.88, -0.04], 30.0, [[0.05, 0.2], [0.12, -0.15]], Arm::new(12.0, 14.0, 35.0)),
            ),
            (0.82, key([0.97, 0.0], 9.0, [[0.0, 0.05], [0.04, -0.08]], Arm::new(2.0, 10.0, 22.0))),
            (1.0, KeyPose::standing()),
        ],
    )
}

/// Upright, sculling with the hands and pedalling with the feet.
fn treading(phase: f64) -> KeyPose {
    let (sin, cos) = (TAU * phase).sin_cos();
    let legs = SIDES.map(|(_, out)| {
        let position = [0.17 * out, 0.2 + 0.11 * cos * out, -0.08 + 0.16 * sin * out];
        Leg::airborne(position, 42.0 - 14.0 * sin * out)
    });
    let arm = Arm { forwards: 32.0 + 20.0 * sin, out: 52.0, across: 0.0, elbow: 48.0 + 16.0 * cos };
    limbs(legs, [arm; 2]).bent([0.0, 0.99 + 0.012 * cos, -0.05], 12.0)
}

/// The body is pitched forwards by `pitch` about `hips`, which keeps the head where a standing one is.
fn breaststroke(name: &str, hips: DVec3, pitch: f64) -> BakedClip {
    const SECONDS: f64 = 1.3;
    let (sin, cos) = (pitch + 14.0).to_radians().sin_cos();
    let key = |lift: f64, [reach, spread, toes]: [f64; 3], [forwards, out, elbow]: [f64; 3]| {
        let legs = SIDES.map(|(_, side)| {
            let ankle = hips + dvec3(spread * side, -cos, -sin) * dvec3(1.0, reach, reach);
            // A foot that points backwards has its ankle above and ahead of its place on a floor.
            let position = ankle + dvec3(0.0, 0.12 * (0.86 - reach) - 0.15, -0.24);
            Leg { yaw: 0.0, ..Leg::airborne(position.into(), pitch + toes) }
        });
        let arm = Arm { forwards, out, across: 0.0, elbow };
        let [pelvis, chest, head] =
            [pitch + 10.0, pitch - lift, pitch - 52.0].map(|it| DVec3::X * it);
        KeyPose { hips, pelvis, chest, head, ..limbs(legs, [arm; 2]) }
    };
    let tilt = (pitch - 62.0) / 3.0;
    let glide = key(2.0, [0.88, 0.08, 55.0], [96.0, 66.0 - tilt, 8.0]);
    let keys = [
        (0.0, glide),
        (0.2, glide),
        (0.5, key(8.0, [0.86, 0.1, 50.0], [42.0, 70.0 - tilt, 28.0])),
        (0.75, key(14.0, [0.58, 0.16, 25.0], [8.0, 42.0, 108.0])),
        (0.95, key(8.0, [0.52, 0.32, 5.0], [58.0, 48.0, 78.0])),
        (1.15, key(3.0, [0.84, 0.26, 35.0], [92.0, 64.0 - tilt, 16.0])),
        (SECONDS, glide),
    ];
    keyed(name, &keys)
}

/// Feet first, on one hip, with a hand trailing.
fn slide() -> BakedClip {
    let legs = [
        Leg { toes: 1.0, ..Leg::airborne([0.1, 0.02, 0.7], -40.0) },
        Leg { yaw: -25.0, ..Leg::airborne([-0.14, 0.02, 0.26], -5.0) },
    ];
    let arms = [Arm::new(-28.0, 38.0, 18.0), Arm::new(45.0, 24.0, 65.0)];
    let pose = KeyPose {
        hips: dvec3(0.0, 0.3, -0.02),
        pelvis: dvec3(-42.0, 0.0, -8.0),
        chest: dvec3(-16.0, 12.0, -8.0),
        head: DVec3::X * 2.0,
        ..limbs(legs, arms)
    };
    keyed("Slide", &[(0.0, pose), (0.1, pose)])
}
