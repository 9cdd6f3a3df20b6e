//! The mannequin's measurements, in metres. It faces +Z, with its left towards +X.

use footwork_animation::{Bone, PerBone, Sole};
use footwork_controller::movement::Side;
use glam::{DVec3, dvec3};

pub const SOLE: Sole = Sole {
    ankle: dvec3(0.0, 0.075, 0.0),
    heel: dvec3(0.0, 0.0, -0.065),
    ball: dvec3(0.0, 0.025, 0.15),
    tip: dvec3(0.0, 0.0, 0.22),
};

/// From the hip to the ankle.
pub const LEG: f64 = 0.89;

/// How far the arms hang out from the sides at rest, in degrees.
pub const ARMS_OUT: f64 = 12.0;

/// Each side, and the sign of its X.
pub const SIDES: [(Side, f64); 2] = [(Side::Left, 1.0), (Side::Right, -1.0)];

/// Where each joint is at rest.
pub fn rest() -> PerBone<DVec3> {
    let mut rest = PerBone::from_fn(|bone| match bone {
        Bone::Spine => dvec3(0.0, 1.1, -0.005),
        Bone::Chest => dvec3(0.0, 1.23, -0.005),
        Bone::UpperChest => dvec3(0.0, 1.38, -0.01),
        Bone::Neck => dvec3(0.0, 1.575, -0.025),
        Bone::Head => dvec3(0.0, 1.68, -0.01),
        _ => DVec3::Y,
    });
    let (sin, cos) = ARMS_OUT.to_radians().sin_cos();
    let (shoulder, down) = (dvec3(0.205, 1.505, -0.02), dvec3(sin, -cos, 0.0));
    let arm = [dvec3(0.04, 1.51, -0.02), shoulder, shoulder + down * 0.31, shoulder + down * 0.585];
    let under = DVec3::X * 0.1;
    let leg = [DVec3::Y * (SOLE.ankle.y + LEG), dvec3(0.0, 0.515, 0.008), SOLE.ankle, SOLE.ball];
    for (side, out) in SIDES {
        let bones = Bone::arm(side).into_iter().chain(Bone::leg(side));
        for (bone, position) in
            bones.zip(arm.into_iter().chain(leg.map(|position| position + under)))
        {
            rest[bone] = position.with_x(position.x * out);
        }
    }
    rest
}
