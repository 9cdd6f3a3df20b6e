//! The keyframed clips: everything that is not a walk along a path.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};

use crate::{
    BakedClip,
    body::SIDES,
    control_rig::{Arm, KeyPose, Leg},
    path::{PathRoot, RATE},
};

pub fn clips() -> Vec<BakedClip> {
    let mut clips =
        vec![jump(), leap(), on_the_spot("Fall", 1.2, |time| falling(time / 1.2)), downed()];
    let carrying = KeyPose {
        arms: [Arm { across: 0.0, ..Arm::new(28.0, 16.0, 62.0) }; 2],
        ..KeyPose::standing()
    };
    clips.push(keyed("Carry", &[(0.0, carrying), (0.5, carrying)]));
    clips.extend(landings().into_iter().chain(dodges()));
    clips
}

pub fn on_the_spot(name: &str, seconds: f64, pose: impl Fn(f64) -> KeyPose) -> BakedClip {
    let frames = (0..=(seconds * RATE).round() as u32)
        .map(|frame| (PathRoot::default(), pose(f64::from(frame) / RATE)));
    BakedClip { name: name.to_owned(), frames: frames.collect() }
}

pub fn keyed(name: &str, keys: &[(f64, KeyPose)]) -> BakedClip {
    on_the_spot(name, keys[keys.len() - 1].0, |time| KeyPose::between(keys, time))
}

pub fn limbs(legs: [Leg; 2], arms: [Arm; 2]) -> KeyPose {
    KeyPose { legs, arms, ..KeyPose::default() }
}

/// Two breaths, and one slow shift of the weight.
pub fn idle(name: &str, still: KeyPose) -> BakedClip {
    const SECONDS: f64 = 7.0;
    on_the_spot(name, SECONDS, |time| {
        let [shift, breath, late] = [(1.0, 0.0), (2.0, 0.0), (2.0, 0.8)]
            .map(|(laps, lag)| (TAU * laps * time / SECONDS - lag).sin());
        KeyPose {
            hips: still.hips + dvec3(0.012 * shift, 0.0015 * breath - 0.002, 0.0),
            pelvis: still.pelvis + dvec3(0.0, 1.2 * shift, 1.0 * shift),
            chest: still.chest + dvec3(-0.9 * breath, -0.8 * shift, 0.2 * shift),
            head: still.head + DVec3::X * (0.4 * late),
            arms: still.arms.map(|arm| Arm {
                out: arm.out + 0.7 * late,
                elbow: arm.elbow + 1.5 * late,
                ..arm
            }),
            ..still
        }
    })
}

fn both(x: f64, y: f64, z: f64, pitch: f64) -> [Leg; 2] {
    [
        Leg::airborne([x, y, z + 0.05], pitch - 6.0),
        Leg::airborne([-x, y * 0.8, z - 0.05], pitch + 6.0),
    ]
}

/// The controller leaves the ground at once, so there is no wind-up: it begins at the push.
fn jump() -> BakedClip {
    keyed(
        "Jump",
        &[
            (
                0.0,
                limbs(both(0.11, -0.06, -0.05, 35.0), [Arm::new(25.0, 14.0, 45.0); 2])
                    .bent([0.0, 1.0, 0.0], 6.0),
            ),
            (
                0.1,
                limbs(both(0.11, -0.02, -0.1, 48.0), [Arm::new(36.0, 24.0, 92.0); 2])
                    .bent([0.0, 1.0, 0.0], 2.0),
            ),
            (
                0.3,
                limbs(both(0.12, 0.24, -0.04, 34.0), [Arm::new(16.0, 38.0, 72.0); 2])
                    .bent([0.0, 1.0, -0.03], 11.0),
            ),
            (
                0.6,
                limbs(both(0.12, -0.02, -0.02, 16.0), [Arm::new(12.0, 30.0, 36.0); 2])
                    .bent([0.0, 0.98, -0.02], 7.0),
            ),
        ],
    )
}

fn leap() -> BakedClip {
    let key = |front: [f64; 3], back: [f64; 3], [behind, ahead]: [f64; 2], out: f64, lean: f64| {
        let legs = [
            Leg::airborne([0.08, front[0], front[1]], front[2]),
            Leg::airborne([-0.08, back[0], back[1]], back[2]),
        ];
        let pose = limbs(legs, [Arm::new(behind, out, 62.0), Arm::new(ahead, out, 88.0)])
            .bent([0.0, 0.97, 0.0], lean);
        KeyPose {
            pelvis: pose.pelvis.with_y(-0.16 * ahead),
            chest: pose.chest.with_y(0.25 * ahead),
            ..pose
        }
    };
    keyed(
        "Leap",
        &[
            (0.0, key([0.3, 0.05, 40.0], [0.0, -0.5, 55.0], [-38.0, 35.0], 14.0, 12.0)),
            (0.16, key([0.42, 0.3, 22.0], [0.2, -0.72, 88.0], [-55.0, 55.0], 22.0, 9.0)),
            (0.36, key([0.26, 0.48, 2.0], [0.42, -0.55, 100.0], [-40.0, 40.0], 32.0, 11.0)),
            (0.6, key([0.03, 0.32, -4.0], [0.3, -0.3, 70.0], [-12.0, 14.0], 26.0, 10.0)),
        ],
    )
}

/// Treading air, with the arms out for balance. It repeats as `phase` goes from 0 to 1.
pub fn falling(phase: f64) -> KeyPose {
    let (sin, cos) = (TAU * phase).sin_cos();
    let legs = SIDES.map(|(_, out)| {
        Leg::airborne(
            [0.14 * out, 0.09 + 0.06 * cos * out, 0.13 * sin * out],
            26.0 - 10.0 * sin * out,
        )
    });
    let arms =
        SIDES.map(|(_, out)| Arm::new(14.0 - 14.0 * sin * out, 58.0 + 9.0 * cos * out, 42.0));
    limbs(legs, arms).bent([0.0, 0.98, -0.02], 9.0).rolled(1.5 * cos, -1.5 * cos)
}

/// Each is added to whatever else plays, so it begins and ends standing.
fn landings() -> [BakedClip; 2] {
    let standing = KeyPose::standing();
    let sunk = |by: f64, lean: f64, arm: Arm| {
        KeyPose { arms: [arm; 2], ..standing }.bent([0.0, standing.hips.y - by, -0.3 * by], lean)
    };
    let soft = [
        (-0.05, standing),
        (0.1, sunk(0.14, 15.0, Arm::new(12.0, 15.0, 34.0))),
        (0.26, sunk(0.07, 10.0, Arm::new(8.0, 11.0, 26.0))),
        (0.5, standing),
    ];
    let hard = [
        (-0.04, standing),
        (0.11, sunk(0.44, 42.0, Arm::new(26.0, 24.0, 26.0))),
        (0.24, sunk(0.42, 47.0, Arm::new(32.0, 20.0, 34.0))),
        (0.5, sunk(0.13, 19.0, Arm::new(10.0, 12.0, 30.0))),
        (0.8, standing),
    ];
    // The first key is before the first frame, so that the body is already sinking at the touch.
    let landing = |name, keys: &[_]| {
        let mut clip = keyed(name, keys);
        clip.frames[0].1 = standing;
        clip
    };
    [landing("LandSoft", &soft), landing("LandHard", &hard)]
}

/// A low bound: pushed off one foot, and caught on the other.
fn dodges() -> [BakedClip; 3] {
    let dodge = |name, direction: DVec3, lean: f64, arms: [Arm; 2]| {
        let key = |height: f64, lift: f64, [lead, trail]: [f64; 2], tipped: f64| {
            let leg = |out: f64, along: f64| {
                let position = dvec3(0.13 * out, lift, -0.05) + direction * along;
                Leg {
                    toes: lift * 5.0,
                    ..Leg::airborne(position.into(), 12.0 - 70.0 * (direction.z * along).min(0.1))
                }
            };
            let pose = limbs([leg(1.0, lead), leg(-1.0, trail)], arms)
                .bent([0.0, height, -0.05], lean + 14.0 * direction.z * tipped);
            pose.rolled(-14.0 * direction.x * tipped, -20.0 * direction.x * tipped)
        };
        keyed(
            name,
            &[
                (0.0, key(0.84, 0.05, [0.05, -0.3], 1.0)),
                (0.1, key(0.78, 0.12, [0.2, -0.48], 1.0)),
                (0.3, key(0.8, 0.05, [0.32, -0.15], -0.3)),
            ],
        )
    };
    [
        dodge(
            "DodgeForward",
            DVec3::Z,
            26.0,
            [Arm::new(-45.0, 18.0, 60.0), Arm::new(35.0, 14.0, 95.0)],
        ),
        dodge("DodgeBack", DVec3::NEG_Z, 28.0, [Arm::new(42.0, 22.0, 70.0); 2]),
        dodge("DodgeLeft", DVec3::X, 22.0, [Arm::new(22.0, 12.0, 95.0), Arm::new(5.0, 48.0, 50.0)]),
    ]
}

/// The knees give way, and then the hands catch the fall.
fn downed() -> BakedClip {
    let feet = |z: f64, pitch: f64| {
        SIDES.map(|(_, out)| Leg { position: dvec3(0.13 * out, 0.0, z), pitch, ..Leg::default() })
    };
    let key = |hips, lean: f64, head: f64, legs, arm| {
        let pose = limbs(legs, [arm; 2]).bent(hips, lean);
        KeyPose { pelvis: DVec3::X * (0.85 * lean), head: DVec3::X * head, ..pose }
    };
    keyed(
        "Downed",
        &[
            (0.0, KeyPose::standing()),
            (
                0.18,
                key([0.0, 0.62, -0.2], 38.0, 25.0, feet(-0.42, 40.0), Arm::new(25.0, 18.0, 40.0)),
            ),
            (
                0.36,
                key([0.0, 0.47, -0.28], 86.0, 62.0, feet(-0.8, 75.0), Arm::new(-14.0, 16.0, 82.0)),
            ),
            (0.8, key([0.0, 0.48, -0.3], 78.0, 48.0, feet(-0.8, 75.0), Arm::new(-4.0, 13.0, 62.0))),
        ],
    )
}
