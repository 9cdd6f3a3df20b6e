//! The clips that scripts can play: two attacks, a held pose, and getting up.

use glam::{DVec3, dvec3};

use crate::{
    BakedClip,
    body::SIDES,
    control_rig::{Arm, KeyPose, Leg},
    curves::ease,
    keyed::{keyed, limbs},
    path::RATE,
};

/// How far a lunge goes, in metres.
const LUNGE: f64 = 1.1;

pub fn clips() -> Vec<BakedClip> {
    let guard = armed(0.0, 4.0, [arm(28.0, 12.0, 30.0, 105.0), arm(18.0, 12.0, 22.0, 88.0)]);
    let ready = keyed("Ready", &[(0.0, guard), (0.1, guard)]);
    vec![attack(), lunge(), ready, get_up_from_front(), get_up_from_back()]
}

fn arm(forwards: f64, out: f64, across: f64, elbow: f64) -> Arm {
    Arm { forwards, out, across, elbow }
}

/// Standing, with the chest turned to the left and leaning forwards by these angles.
fn armed(turn: f64, lean: f64, arms: [Arm; 2]) -> KeyPose {
    let pose = KeyPose { arms, ..KeyPose::standing() }.bent([0.0, 0.985 - 0.002 * lean, 0.0], lean);
    KeyPose { pelvis: pose.pelvis.with_y(0.35 * turn), chest: pose.chest.with_y(turn), ..pose }
}

/// The right arm, from over its shoulder to the left hip.
fn attack() -> BakedClip {
    let at_ease = armed(0.0, 3.0, [arm(10.0, 12.0, 14.0, 70.0); 2]);
    keyed(
        "Attack",
        &[
            (0.0, at_ease),
            (
                0.18,
                armed(-42.0, -2.0, [arm(48.0, 14.0, 25.0, 75.0), arm(125.0, -28.0, -20.0, 95.0)]),
            ),
            (0.3, armed(18.0, 16.0, [arm(-8.0, 22.0, 14.0, 85.0), arm(88.0, 6.0, 10.0, 12.0)])),
            (0.4, armed(44.0, 22.0, [arm(-30.0, 26.0, 14.0, 80.0), arm(42.0, -6.0, 30.0, 24.0)])),
            (0.7, at_ease),
        ],
    )
}

/// A long step with the left foot and a thrust with the right arm. It has root motion.
fn lunge() -> BakedClip {
    let key = |height, turn, lean, arms| {
        let pose = armed(turn, lean, arms);
        KeyPose { hips: pose.hips.with_y(height), ..pose }
    };
    let mut clip = keyed(
        "Lunge",
        &[
            (0.0, KeyPose::standing()),
            (
                0.14,
                key(0.92, -30.0, 12.0, [arm(45.0, 12.0, 20.0, 60.0), arm(-35.0, 16.0, 0.0, 110.0)]),
            ),
            (0.36, key(0.8, 32.0, 24.0, [arm(-40.0, 20.0, 14.0, 70.0), arm(88.0, 22.0, 0.0, 6.0)])),
            (
                0.55,
                key(0.88, 20.0, 14.0, [arm(-20.0, 16.0, 14.0, 70.0), arm(55.0, 14.0, 10.0, 50.0)]),
            ),
            (0.9, KeyPose::standing()),
        ],
    );
    for (frame, (root, pose)) in (0..).zip(&mut clip.frames) {
        let time = f64::from(frame) / RATE;
        root.position = DVec3::Z * LUNGE * ease(0.02, 0.62, time);
        for (leg, [lifts, lands]) in pose.legs.iter_mut().zip([[0.05, 0.35], [0.3, 0.65]]) {
            let along = ease(lifts, lands, time);
            let lift = 0.14 * (4.0 * along * (1.0 - along)).sqrt();
            leg.position += dvec3(0.0, lift, LUNGE * along) - root.position;
            leg.pitch = 55.0 * ease(0.1, 0.55, -leg.position.z);
        }
    }
    clip
}

/// Each foot's distance ahead, and its pitch.
fn feet(feet: [[f64; 2]; 2]) -> [Leg; 2] {
    SIDES.map(|(side, out)| {
        let [z, pitch] = feet[side as usize];
        Leg { position: dvec3(0.125 * out, 0.0, z), pitch, yaw: 6.0 * out, ..Leg::default() }
    })
}

/// The hips' height and distance ahead, and the pitch of the pelvis, the chest and the head.
fn low([y, z]: [f64; 2], pitches: [f64; 3], legs: [Leg; 2], arm: Arm) -> KeyPose {
    let [pelvis, chest, head] = pitches.map(|it| DVec3::X * it);
    KeyPose { hips: dvec3(0.0, y, z), pelvis, chest, head, ..limbs(legs, [arm; 2]) }
}

fn get_up_from_front() -> BakedClip {
    let prone = feet([[-1.08, 80.0]; 2]);
    let mut stepping = feet([[-0.45, 60.0], [-0.85, 72.0]]);
    stepping[0].position.y = 0.1;
    let mut closing = feet([[-0.02, 0.0], [-0.4, 45.0]]);
    closing[1].position.y = 0.1;
    keyed(
        "GetUpFromFront",
        &[
            (0.0, low([0.14, -0.1], [90.0, 88.0, 70.0], prone, arm(78.0, 25.0, 0.0, 18.0))),
            (0.3, low([0.15, -0.1], [82.0, 64.0, 40.0], prone, arm(32.0, 20.0, 0.0, 60.0))),
            (
                0.7,
                low(
                    [0.5, -0.36],
                    [74.0, 82.0, 50.0],
                    feet([[-0.95, 75.0]; 2]),
                    arm(8.0, 12.0, 0.0, 32.0),
                ),
            ),
            (0.88, low([0.56, -0.38], [62.0, 74.0, 40.0], stepping, arm(6.0, 14.0, 0.0, 16.0))),
            (
                1.08,
                low(
                    [0.58, -0.3],
                    [34.0, 50.0, 20.0],
                    feet([[-0.02, 0.0], [-0.85, 72.0]]),
                    arm(14.0, 16.0, 14.0, 45.0),
                ),
            ),
            (1.42, low([0.88, -0.1], [16.0, 24.0, 6.0], closing, arm(2.0, 12.0, 14.0, 35.0))),
            (1.75, KeyPose::standing()),
        ],
    )
}

fn get_up_from_back() -> BakedClip {
    let (supine, flat) = (feet([[0.56, -65.0]; 2]), feet([[-0.02, 0.0]; 2]));
    keyed(
        "GetUpFromBack",
        &[
            (0.0, low([0.13, -0.3], [-88.0, -88.0, -80.0], supine, arm(88.0, 25.0, 0.0, 10.0))),
            (0.3, low([0.13, -0.3], [-80.0, -62.0, -35.0], supine, arm(50.0, 25.0, 0.0, 60.0))),
            (
                0.62,
                low(
                    [0.14, -0.36],
                    [-42.0, -14.0, 5.0],
                    feet([[0.16, -10.0]; 2]),
                    arm(35.0, 22.0, 0.0, 55.0),
                ),
            ),
            (0.85, low([0.2, -0.36], [-12.0, 26.0, 10.0], flat, arm(62.0, 24.0, 10.0, 25.0))),
            (1.15, low([0.52, -0.26], [34.0, 58.0, 22.0], flat, arm(42.0, 18.0, 14.0, 40.0))),
            (1.48, low([0.9, -0.08], [14.0, 22.0, 6.0], flat, arm(10.0, 12.0, 14.0, 30.0))),
            (1.75, KeyPose::standing()),
        ],
    )
}
