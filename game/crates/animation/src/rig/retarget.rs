//! Retargeting: a clip of one skeleton, played by another with other proportions.
//!
//! Both rest poses have been posed alike, so rotations carry over as they are. Lengths are scaled by
//! the ratio of the legs, and the feet are put on their scaled footprints with IK.

use footwork_controller::math::{flat, smoothstep, yaw_turn};
use glam::{DQuat, DVec3};

use super::rest_pose::RestPose;
use crate::{
    Bone, Joints, Print, Sole,
    clip::{Keyframe, Root},
    skeleton::{Posture, SIDES},
};

/// Skeletons whose joints are this near each other are the same, in metres.
const SAME: f64 = 1e-3;

/// The further lean from a wall of a body with no legs at all, in degrees.
const WALL_LEAN: f64 = 24.0;

/// Legs shorter than this fraction of the source's are under a top-heavy body.
const SHORT_LEGS: f64 = 0.85;

/// A foot keeps all of its pitch unless it should keep less than this fraction.
const LONG_FOOT: f64 = 0.85;

pub(super) struct Retarget<'a> {
    from: &'a RestPose,
    to: &'a RestPose,
    soles: [[Sole; 2]; 2],
    /// The target's leg length over the source's.
    pub ratio: f64,
    /// Degrees that hanging arms are moved out by.
    pub arm_spread: f64,
    /// The point that lengths are scaled about. It is on the floor, or on the wall of a wall run.
    pub anchor: DVec3,
    /// Whether the clip keeps its balance on its feet, so that a top-heavy body must lean less.
    pub is_balanced: bool,
}

impl<'a> Retarget<'a> {
    pub fn new(from: &'a RestPose, to: &'a RestPose) -> Self {
        let (soles, ratio) = ([from.soles(), to.soles()], to.leg_length() / from.leg_length());
        Self { from, to, soles, ratio, arm_spread: 0.0, anchor: DVec3::ZERO, is_balanced: false }
    }

    pub fn apply(&self, frames: &mut [Keyframe]) {
        let is_same = |bone| self.from.positions[bone].distance(self.to.positions[bone]) < SAME;
        if Bone::ALL.into_iter().all(is_same) && self.arm_spread == 0.0 {
            return;
        }
        for frame in frames {
            frame.root = Root { place: frame.root.place * self.ratio, ..frame.root };
            frame.posture = self.posture(&frame.posture);
        }
    }

    fn posture(&self, posture: &Posture) -> Posture {
        let source = posture.joints(&self.from.positions);
        let (mut turns, [from_soles, to_soles]) = (source.turns, &self.soles);
        if self.is_balanced && self.ratio < SHORT_LEGS {
            // The arms hang from the chest, and the head looks ahead, as they did.
            for bone in Bone::Neck.lineage().chain([Bone::LeftShoulder, Bone::RightShoulder]) {
                let upright = DQuat::from_rotation_arc(turns[bone] * DVec3::Y, DVec3::Y);
                turns[bone] =
                    upright.slerp(DQuat::IDENTITY, (self.ratio / SHORT_LEGS).sqrt()) * turns[bone];
            }
        }
        if self.anchor.x != 0.0 && self.ratio < 1.0 {
            // Short legs hold the hips near a wall, so the body leans further from it.
            let away = DQuat::from_rotation_z(
                (WALL_LEAN * (1.0 - self.ratio)).to_radians().copysign(self.anchor.x),
            );
            Bone::ALL[1..Bone::LeftThigh as usize]
                .iter()
                .for_each(|&bone| turns[bone] = away * turns[bone]);
        }
        for (side, out) in SIDES.into_iter().zip([1.0, -1.0]) {
            let [_, arm @ ..] = Bone::arm(side);
            let along = (source.places[arm[1]] - source.places[arm[0]]).normalize_or_zero();
            let chest = turns[Bone::UpperChest];
            // A bent forearm also turns outwards, to pass in front of a deep chest.
            let opened = DQuat::from_axis_angle(
                chest * DVec3::Y,
                (out * self.arm_spread / 2.0).to_radians(),
            );
            let spread = opened * self.spread(along, chest * DVec3::X * out);
            arm.into_iter().for_each(|bone| turns[bone] = spread * turns[bone]);
        }

        // An ankle's height is the foot's, and does not scale with the leg.
        let ankle_gain = to_soles[0].ankle.y - from_soles[0].ankle.y * self.ratio;
        let centre = source.places[Bone::LeftThigh].midpoint(source.places[Bone::RightThigh]);
        let hips = self.scaled(centre) + DVec3::Y * ankle_gain
            - turns[Bone::Hips] * (self.to.hip_centre() - self.to.positions[Bone::Hips]);
        let mut joints = Joints::new(&self.to.positions, hips, turns);
        for side in SIDES {
            let ([thigh, shin, foot, toe], index) = (Bone::leg(side), side as usize);
            let print = from_soles[index].print(source.places[foot], turns[foot]);
            // Wider hips set the feet further apart. Narrower ones bring them no closer, or they would touch.
            let [from, to] =
                [self.from, self.to].map(|it| it.positions[thigh].x - it.hip_centre().x);
            let wider = (to.abs() - from.abs() * self.ratio).max(0.0).copysign(to);
            let across = yaw_turn(print.yaw) * print.rock * DVec3::X * wider;
            let print = Print {
                place: self.scaled(print.place) + across,
                rock: self.flattened(print.rock),
                ..print
            };
            let toes = self.flattened(turns[foot].inverse() * turns[toe]);
            let (ankle, rotation) = to_soles[index].ankle(&print, DQuat::IDENTITY);
            (joints.turns[foot], joints.turns[toe]) = (rotation, rotation * toes);
            joints.reach([thigh, shin, foot], turns[thigh] * DVec3::X, DQuat::IDENTITY, ankle);
        }
        Posture::from_global(hips, &joints.turns)
    }

    fn scaled(&self, point: DVec3) -> DVec3 {
        let [from, to] = [self.from, self.to].map(|it| flat(it.hip_centre()) + self.anchor);
        to + (point - from) * self.ratio
    }

    /// A foot's rotation with less pitch, if the foot is long for its leg. At the mannequin's angles it
    /// would push the knee into the chest.
    fn flattened(&self, rotation: DQuat) -> DQuat {
        let [from, to] = self.soles.map(|[sole, _]| sole.tip.distance(sole.heel));
        let kept = (from * self.ratio / to).sqrt();
        let (left, ahead) = (rotation * DVec3::X, rotation * DVec3::Z);
        let level = left.cross(DVec3::Y).try_normalize().filter(|_| kept < LONG_FOOT);
        level.map_or(rotation, |it| {
            DQuat::from_rotation_arc(ahead, it).slerp(DQuat::IDENTITY, kept) * rotation
        })
    }

    /// The rotation that takes an arm away from the body. One that is out already needs none.
    fn spread(&self, along: DVec3, outwards: DVec3) -> DQuat {
        let degrees = self.arm_spread * (1.0 - smoothstep((along.dot(outwards) - 0.15) / 0.85));
        DQuat::from_scaled_axis(along.cross(outwards).normalize_or_zero() * degrees.to_radians())
    }
}
