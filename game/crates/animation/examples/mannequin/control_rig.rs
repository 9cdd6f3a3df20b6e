//! A pose as a control rig: the hips, the feet, and a few angles, in degrees.

use footwork_animation::{Bone, Joints, PerBone, Print};
use footwork_controller::math::yaw_turn;
use glam::{DQuat, DVec3, dvec3};

use crate::{
    body::{self, ARMS_OUT, SIDES, SOLE},
    curves::through,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Leg {
    /// Where its sole would be under the ankle if the foot were flat.
    pub position: DVec3,
    /// Positive points the toes down.
    pub pitch: f64,
    pub yaw: f64,
    /// The roll of what it stands on.
    pub tilt: f64,
    /// From 0 with the toes flat on that, to 1 with them in line with the foot.
    pub toes: f64,
}

impl Leg {
    /// A foot that is off the ground.
    pub fn airborne(position: [f64; 3], pitch: f64) -> Self {
        Self {
            position: position.into(),
            pitch,
            yaw: 6.0_f64.copysign(position[0]),
            tilt: 0.0,
            toes: 1.0,
        }
    }

    pub fn ankle(&self) -> (DVec3, DQuat) {
        let print = Print { place: self.position, yaw: self.yaw, rock: pitched(self.pitch) };
        SOLE.ankle(&print, rolled(self.tilt))
    }
}

/// From hanging straight down, whichever way the chest leans.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arm {
    pub forwards: f64,
    pub out: f64,
    /// Turns a bent forearm across the body.
    pub across: f64,
    pub elbow: f64,
}

impl Arm {
    pub fn new(forwards: f64, out: f64, elbow: f64) -> Self {
        Self { forwards, out, across: 14.0, elbow }
    }
}

/// Rotations are (pitch forwards, yaw, roll to the right), each from the root and not from a parent.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyPose {
    pub hips: DVec3,
    pub pelvis: DVec3,
    pub chest: DVec3,
    pub head: DVec3,
    pub legs: [Leg; 2],
    pub arms: [Arm; 2],
}

impl KeyPose {
    /// The same pose, bent forwards by `chest` degrees about hips at `hips`.
    pub fn bent(self, hips: [f64; 3], chest: f64) -> Self {
        let [pelvis, chest, head] = [0.6, 1.0, 0.25].map(|fraction| DVec3::X * (chest * fraction));
        Self { hips: hips.into(), pelvis, chest, head, ..self }
    }

    /// The same pose, with the pelvis and the chest leaning to the right.
    pub fn rolled(self, pelvis: f64, chest: f64) -> Self {
        let head = self.head.with_z(chest * 0.3);
        Self { pelvis: self.pelvis.with_z(pelvis), chest: self.chest.with_z(chest), head, ..self }
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f64> {
        let trunk = [&mut self.hips, &mut self.pelvis, &mut self.chest, &mut self.head];
        let legs = self.legs.iter_mut().flat_map(|Leg { position, pitch, yaw, tilt, toes }| {
            position.as_mut().iter_mut().chain([pitch, yaw, tilt, toes])
        });
        let arms = self
            .arms
            .iter_mut()
            .flat_map(|Arm { forwards, out, across, elbow }| [forwards, out, across, elbow]);
        trunk.into_iter().flat_map(|rotation| rotation.as_mut().iter_mut()).chain(legs).chain(arms)
    }

    /// The pose at `time` on a smooth curve through `keys`.
    pub fn between(keys: &[(f64, Self)], time: f64) -> Self {
        let numbers =
            |&(at, mut key): &(f64, Self)| key.numbers().map(|&mut value| (at, value)).collect();
        let (rows, mut pose): (Vec<Vec<_>>, _) =
            (keys.iter().map(numbers).collect(), Self::default());
        for (i, number) in pose.numbers().enumerate() {
            *number = through(&rows.iter().map(|row| row[i]).collect::<Vec<_>>(), time);
        }
        pose
    }

    pub fn joints(&self) -> Joints {
        let rest = body::rest();
        let [pelvis, chest, head] = [self.pelvis, self.chest, self.head].map(from_euler);
        let mut turns = PerBone::from_fn(|bone| match bone {
            Bone::Spine => pelvis.slerp(chest, 0.35),
            Bone::Chest => pelvis.slerp(chest, 0.7),
            Bone::UpperChest => chest,
            Bone::Neck => chest.slerp(head, 0.5),
            Bone::Head => head,
            _ => pelvis,
        });
        for (side, out) in SIDES {
            let (arm, [shoulder, upper, fore, hand]) = (self.arms[side as usize], Bone::arm(side));
            let upright = from_euler(self.chest.with_x(0.0));
            let swung = upright
                * rolled(arm.out * out)
                * pitched(-arm.forwards)
                * yaw_turn(-arm.across * out);
            let hanging = rolled(-ARMS_OUT * out);
            turns[shoulder] =
                chest * yaw_turn(-0.1 * arm.forwards * out) * rolled(0.12 * (arm.out - 8.0) * out);
            turns[upper] = swung * hanging;
            turns[fore] = swung * pitched(-arm.elbow) * hanging;
            turns[hand] = turns[fore];
        }
        let mut joints = Joints::new(&rest, self.hips, turns);
        for (side, _) in SIDES {
            let (leg, [thigh, shin, foot, toe]) = (self.legs[side as usize], Bone::leg(side));
            let (ankle, rotation) = leg.ankle();
            // A knee points between the hips and its foot.
            let swivel = yaw_turn(0.7 * (leg.yaw - self.pelvis.y));
            joints.reach([thigh, shin, foot], pelvis * DVec3::X, swivel, ankle);
            joints.turns[foot] = rotation;
            joints.turns[toe] = rotation * pitched(-leg.pitch.max(0.0) * (1.0 - leg.toes));
        }
        joints
    }

    /// Standing at ease.
    pub fn standing() -> Self {
        let leg = |out: f64| Leg {
            position: dvec3(0.115 * out, 0.0, -0.02),
            yaw: 8.0 * out,
            ..Leg::default()
        };
        let pose = Self {
            legs: [leg(1.0), leg(-1.0)],
            arms: [Arm::new(-2.0, 8.0, 16.0); 2],
            ..Self::default()
        };
        pose.bent([0.0, 0.99, 0.0], 1.0)
    }
}

fn pitched(degrees: f64) -> DQuat {
    DQuat::from_rotation_x(degrees.to_radians())
}

fn rolled(degrees: f64) -> DQuat {
    DQuat::from_rotation_z(degrees.to_radians())
}

fn from_euler(rotation: DVec3) -> DQuat {
    rolled(rotation.z) * pitched(rotation.x) * yaw_turn(rotation.y)
}
