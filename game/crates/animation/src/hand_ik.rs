//! Hand IK: a hand goes to a point in the world, such as a lever or the grip of a weapon.

use footwork_controller::math::smoothstep;
use glam::{DAffine3, DQuat, DVec3};

use crate::{Bone, Joints, Rig, SkeletonPose, skeleton::SIDES};

/// A hand takes this long to reach a target or to leave it, in seconds.
const BLEND_SECONDS: f64 = 0.2;

/// Where a wrist should be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HandTarget {
    /// In the world.
    pub position: DVec3,
    /// The world rotation of the model's own hand bone. With none, the wrist stays bent as it was.
    pub rotation: Option<DQuat>,
}

impl HandTarget {
    /// A target with no rotation.
    pub fn at(position: DVec3) -> Self {
        Self { position, rotation: None }
    }
}

/// Bends one character's arms to their targets, after it has been animated.
#[derive(Clone, Debug, Default)]
pub struct HandIk {
    /// Each hand's last target relative to the chest, so that it leaves smoothly, and its blend.
    hands: [Option<(HandTarget, f64)>; 2],
}

impl HandIk {
    /// Whether an arm is still bent by it.
    pub fn is_active(&self) -> bool {
        self.hands.iter().any(Option::is_some)
    }

    /// Moves the left and the right hand of `pose`, which is `dt` seconds after the last. An arm points
    /// at a target that is out of reach.
    pub fn apply(
        &mut self,
        rig: &Rig,
        pose: &mut SkeletonPose,
        targets: [Option<HandTarget>; 2],
        dt: f64,
    ) {
        let joints = &mut pose.joints;
        let chest = DAffine3::from_rotation_translation(
            joints.turns[Bone::UpperChest],
            joints.places[Bone::UpperChest],
        );
        for ((side, hand), target) in SIDES.into_iter().zip(&mut self.hands).zip(targets) {
            let target = target.filter(|it| {
                it.position.is_finite() && it.rotation.is_none_or(DQuat::is_normalized)
            });
            let local = target.map(|it| HandTarget {
                position: chest.inverse().transform_point3(it.position),
                ..it
            });
            let step = dt / BLEND_SECONDS * if target.is_some() { 1.0 } else { -1.0 };
            let blend = (hand.map_or(0.0, |it| it.1) + step).min(1.0);
            *hand = local.or(hand.map(|it| it.0).filter(|_| blend > 0.0)).map(|it| (it, blend));
            if let Some((target, blend)) = *hand {
                let target =
                    HandTarget { position: chest.transform_point3(target.position), ..target };
                reach(rig, joints, Bone::arm(side), target, smoothstep(blend));
            }
        }
    }
}

pub(crate) fn reach(
    rig: &Rig,
    joints: &mut Joints,
    [_, upper, fore, hand]: [Bone; 4],
    target: HandTarget,
    weight: f64,
) {
    let (shoulder, wrist) = (joints.places[upper], joints.places[hand]);
    let position = wrist.lerp(target.position, weight);
    let [from, to] = [wrist, position].map(|it| (it - shoulder).normalize_or(DVec3::NEG_Y));
    let hinge = joints.turns[upper]
        * (rig.rest[fore] - rig.rest[upper]).cross(DVec3::Z).normalize_or(DVec3::NEG_X);
    let bend = joints.turns[fore].inverse() * joints.turns[hand];
    joints.reach([upper, fore, hand], hinge, DQuat::from_rotation_arc(from, to), position);
    let kept = joints.turns[fore] * bend;
    joints.turns[hand] =
        target.rotation.map_or(kept, |it| kept.slerp(rig.turn_of(hand, it), weight));
}
