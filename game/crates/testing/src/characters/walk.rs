//! Clips that are worked out from a speed, so that a test knows what speed they have.

use std::f64::consts::{PI, TAU};

use footwork_animation::{Bone, Joints, PerBone};
use footwork_controller::movement::Side;
use glam::{DAffine3, DQuat, DVec3};

use super::TestCharacter;

pub(super) const KEYS: u32 = 30;

/// One stride forwards, or standing still at a speed of 0.
#[derive(Clone, Debug)]
pub struct TestClip {
    pub name: String,
    /// In m/s.
    pub speed: f64,
    pub seconds: f64,
    /// If not, the hips travel and the root bone stays behind, as in Mixamo's clips.
    pub is_in_place: bool,
    /// Degrees to the left.
    pub head_yaw: f64,
}

impl TestClip {
    pub fn in_place(name: &str, speed: f64, seconds: f64) -> Self {
        Self { name: name.to_owned(), speed, seconds, is_in_place: true, head_yaw: 0.0 }
    }

    pub(super) fn time(&self, key: u32) -> f64 {
        self.seconds * f64::from(key) / f64::from(KEYS)
    }

    /// Every joint's transform in the file's space.
    pub(super) fn globals(&self, character: &TestCharacter, key: u32) -> Vec<DAffine3> {
        let (posed, joints) = (self.pose(character, key), character.joints());
        let travel = DVec3::Z * self.speed * self.time(key) * f64::from(!self.is_in_place);
        let global = |(index, joint): (usize, &super::Joint)| {
            let bone = std::iter::successors(Some(index), |&it| joints[it].parent)
                .find_map(|it| joints[it].bone);
            let Some(bone) = bone else {
                return character.global(index, joint.position, DQuat::IDENTITY);
            };
            let offset = posed.turns[bone] * (joint.position - character.rest(bone));
            character.global(index, posed.places[bone] + offset + travel, posed.turns[bone])
        };
        joints.iter().enumerate().map(global).collect()
    }

    fn pose(&self, character: &TestCharacter, key: u32) -> Joints {
        let (rest, phase) =
            (PerBone::from_fn(|it| character.rest(it)), f64::from(key) / f64::from(KEYS));
        let leg = rest[Bone::LeftThigh].y - rest[Bone::LeftFoot].y;
        let stride = self.speed * self.seconds;
        // The fraction of the stride that a foot is down for, and how far ahead it lands.
        let duty = (0.75 * leg / stride).min(0.6);
        let reach = stride * duty / 2.0;
        let mut turns = PerBone::from_fn(|_| DQuat::IDENTITY);
        turns[Bone::Head] = DQuat::from_rotation_y(self.head_yaw.to_radians());
        for (side, out) in [(Side::Left, 1.0), (Side::Right, -1.0)] {
            let swing = DQuat::from_rotation_x(out * (TAU * phase).cos() * self.speed.min(0.5));
            let hanging = DQuat::from_rotation_z(out * (character.arms_down - 75.0).to_radians());
            Bone::arm(side)[1..].iter().for_each(|&it| turns[it] = swing * hanging);
        }
        let mut joints =
            Joints::new(&rest, rest[Bone::Hips] - DVec3::Y * (0.02 * leg + 0.22 * reach), turns);
        for (side, shift) in [(Side::Left, 0.0), (Side::Right, 0.5)] {
            let ([thigh, shin, foot, toe], phase) = (Bone::leg(side), (phase + shift).fract());
            let swung = ((phase - duty) / (1.0 - duty)).max(0.0);
            let z = if phase < duty { reach - stride * phase } else { -reach * (PI * swung).cos() };
            let lift = 0.5 * reach * (PI * swung).sin().max(0.0).powf(0.7);
            joints.reach(
                [thigh, shin, foot],
                DVec3::X,
                DQuat::IDENTITY,
                rest[foot] + DVec3::new(0.0, lift, z),
            );
            joints.places[toe] = joints.places[foot] + rest[toe] - rest[foot];
        }
        joints
    }
}
