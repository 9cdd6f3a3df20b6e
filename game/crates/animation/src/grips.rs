//! Puts the hands and feet where a movement mode asks, as on the rungs of a ladder.

use footwork_controller::{math::smoothstep, movement::Grip};
use glam::{DAffine3, DVec3};

use crate::{Bone, HandTarget, Joints, Rig, hand_ik, input::AnimInput, skeleton::SIDES};

/// A limb takes this long to take hold or to let go, in seconds.
const BLEND_SECONDS: f64 = 0.15;

/// A limb follows a grip that jumps at this many m/s, plus this multiple of the body's speed.
const FOLLOW_SPEED: f64 = 2.5;
const FOLLOW_RATIO: f64 = 4.0;

/// From the wrist to the middle of the palm, and from a rung's axis to the sole on it, in metres.
const PALM: f64 = 0.07;
const RUNG_RADIUS: f64 = 0.02;

#[derive(Clone, Debug, Default)]
pub(super) struct Grips {
    /// Where each limb is going: the left hand and the right, and then the feet.
    limbs: [Option<Grip>; 4],
    /// From 0 to 1 as the body enters a mode that has a pose.
    pub mode_weight: f64,
}

impl Grips {
    /// Moves with a moving platform.
    pub fn rebase(&mut self, shift: &DAffine3) {
        self.limbs.iter_mut().flatten().for_each(|it| it.point = shift.transform_point3(it.point));
    }

    pub fn advance(&mut self, input: &AnimInput) {
        let blend = |from: f64, to: f64| {
            from + (to.clamp(0.0, 1.0) - from)
                .clamp(-input.dt / BLEND_SECONDS, input.dt / BLEND_SECONDS)
        };
        self.mode_weight = blend(self.mode_weight, input.mode.is_some().into());
        let velocity = input.body.relative_velocity() / input.scale;
        let reach = (FOLLOW_SPEED + FOLLOW_RATIO * velocity.length()) * input.dt;
        let wanted = input.mode.map(|it| [it.hands, it.feet]).unwrap_or_default();
        for (limb, wanted) in self.limbs.iter_mut().zip(wanted.into_iter().flatten()) {
            let wanted = wanted.filter(|it| (it.point + it.weight).is_finite());
            let Some(last) = limb.or(wanted.map(|it| Grip { weight: 0.0, ..it })) else { continue };
            let weight = blend(last.weight, wanted.map_or(0.0, |it| it.weight));
            // A limb that lets go leaves with the body.
            let left = last.point + velocity * input.dt;
            let point = wanted.map_or(left, |it| last.point.move_towards(it.point, reach));
            *limb = (weight > 0.0).then_some(Grip { point, weight });
        }
    }

    pub fn apply(&self, rig: &Rig, joints: &mut Joints) {
        for (side, hand, foot) in
            SIDES.map(|it| (it, self.limbs[it as usize], self.limbs[2 + it as usize]))
        {
            if let Some(Grip { point, weight }) = hand {
                let arm = Bone::arm(side);
                let wrist = point + (joints.places[arm[2]] - point).normalize_or_zero() * PALM;
                hand_ik::reach(rig, joints, arm, HandTarget::at(wrist), smoothstep(weight));
            }
            if let Some(Grip { point, weight }) = foot {
                let ([thigh, shin, foot, toe], sole) = (Bone::leg(side), &rig.soles[side as usize]);
                let turn = joints.turns[foot];
                let ankle =
                    point + DVec3::Y * RUNG_RADIUS + turn * (sole.ankle - sole.ball.with_y(0.0));
                let ankle = joints.places[foot].lerp(ankle, smoothstep(weight));
                joints.reach(
                    [thigh, shin, foot],
                    joints.turns[thigh] * DVec3::X,
                    Default::default(),
                    ankle,
                );
                joints.places[toe] = joints.places[foot] + turn * (rig.rest[toe] - rig.rest[foot]);
            }
        }
    }
}
