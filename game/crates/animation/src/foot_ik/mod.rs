//! Foot locking and leg IK: the feet stand on what is there, and the pelvis follows.

mod foot;
mod gaps;
mod ground;
mod leg;
mod pelvis;
mod targets;

use arrayvec::ArrayVec;
use foot::{FootContext, FootLock};
use footwork_controller::{
    math::{flat, smoothstep, wrap_degrees, yaw_turn},
    movement::Side,
};
use glam::{DAffine3, DVec3};
pub(super) use ground::FootProbe;
use leg::LegIk;
use pelvis::{LegReach, Pelvis, fold_margin};
use targets::FootMode;
pub(super) use targets::FootTargets;

use super::{
    Bone, Footstep, Joints, PerBone, Rig,
    input::AnimInput,
    skeleton::{MAX_EXTENSION, SIDES},
};

/// A leg that bears weight extends to no more than this fraction of its length.
const LOADED_EXTENSION: f64 = 0.992;

/// On a wall and for this many seconds after, a foot's speed relative to the body is limited to this
/// multiple of the sprint speed. That is as fast as a sprinter's foot moves.
const WALL_BLEND: f64 = 0.35;
const WALL_FOOT_SPEED: f64 = 1.1;

/// At other times the limit is this multiple of the body's speed, or of the walk speed if higher.
const MAX_FOOT_SPEED: f64 = 2.4;

#[derive(Clone, Debug, Default)]
pub(super) struct FootIk {
    legs: Option<[LegIk; 2]>,
    pelvis: Pelvis,
    /// The seconds that are left of the blend out of a wall run.
    wall_blend: f64,
}

impl FootIk {
    /// How far foot IK lowered the skeleton below the smoothed feet in the last frame.
    pub fn lowered(&self) -> f64 {
        self.pelvis.drop - self.pelvis.offset
    }

    /// Moves with a moving platform, on which the body was at `feet`.
    pub fn rebase(&mut self, shift: &DAffine3, yaw_change: f64, feet: DVec3) {
        self.pelvis.base += shift.transform_point3(feet).y - feet.y;
        self.legs.iter_mut().flatten().for_each(|leg| leg.foot.rebase(shift, yaw_change));
    }

    /// Lowers `joints` to the ground, and puts the feet on it.
    pub fn solve(
        &mut self,
        rig: &Rig,
        input: &AnimInput,
        ground: &FootProbe,
        targets: &FootTargets,
        joints: &mut Joints,
    ) -> ArrayVec<Footstep, 2> {
        let (dt, mode, pelvis) = (input.dt, targets.mode, &mut self.pelvis);
        let rise = pelvis.set_floor(input, ground, mode);
        self.wall_blend =
            if matches!(mode, FootMode::Wall { .. }) { WALL_BLEND } else { self.wall_blend - dt };
        let ctx = FootContext {
            ground,
            mode,
            locks: targets.locks,
            is_leaving_wall: self.wall_blend > 0.0,
            base: pelvis.base,
            rise,
            leg_scale: input.leg_scale,
            dt,
        };
        let legs = self.legs.get_or_insert_with(|| {
            [0, 1].map(|i| LegIk::new(FootLock::new(&rig.soles[i], &targets.feet[i], &ctx)))
        });

        let mut footsteps = ArrayVec::new();
        let poses = SIDES.map(|side| {
            let (i, may_step) = (side as usize, legs[1 - side as usize].foot.is_planted());
            let (leg, sole, target) = (&mut legs[i], &rig.soles[i], &targets.feet[i]);
            footsteps.extend(leg.step(side, sole, target, &ctx, may_step, input));
            let (hip, length) = (
                joints.places[Bone::leg(side)[0]] + DVec3::Y * pelvis.offset,
                length(rig, side) * LOADED_EXTENSION,
            );
            let pose = leg.pose(sole, target, hip - DVec3::Y * pelvis.drop, length, &ctx);
            let reach = LegReach {
                hip,
                ankle: pose.ankle,
                length,
                ground: leg.foot.ground_height(),
                load: leg.foot.load,
                landing: leg.foot.landing.map(|(pos, seconds)| (pos + sole.ankle, seconds)),
                spare: leg.foot.excess_lift() - leg.raised,
            };
            let demand = pelvis.demand(&reach, input, ground);
            leg.foot.is_out_of_reach = demand.is_out_of_reach;
            (pose, demand)
        });
        let lift = pelvis.settle(poses.map(|(_, demand)| demand), dt);
        Bone::ALL.into_iter().for_each(|bone| joints.places[bone].y += lift);

        let max_move = max_foot_speed(input, ctx.is_leaving_wall) * dt / input.scale;
        for ((side, leg), (mut pose, _)) in SIDES.into_iter().zip(legs).zip(poses) {
            let ([thigh, shin, foot, toe], sole) = (Bone::leg(side), &rig.soles[side as usize]);
            let hip = joints.places[thigh];
            pose.ankle.y += fold_margin(hip - pose.ankle, input).min(0.0);
            let shortfall = hip
                + (pose.ankle - hip).clamp_length_max(length(rig, side) * MAX_EXTENSION)
                - pose.ankle;
            pose.ankle += shortfall;
            if leg.foot.is_planted() && shortfall.dot(input.velocity) < -1e-3 {
                leg.foot.slide_short(sole, flat(shortfall), ground);
            }
            if let Some(before) = leg.ankle {
                pose.ankle = (input.feet + before).move_towards(pose.ankle, max_move);
            }
            pose.ankle += leg.depenetrate(sole, &pose, ground, input);

            let twist = wrap_degrees(leg.foot.print().yaw - targets.feet[side as usize].print.yaw);
            joints.reach(
                [thigh, shin, foot],
                joints.turns[thigh] * DVec3::X,
                yaw_turn(0.6 * twist),
                pose.ankle,
            );
            if !leg.foot.is_planted() {
                pose.tip_up(sole, pose.ankle.y - joints.places[foot].y);
            }
            (joints.turns[foot], joints.turns[toe]) = (pose.foot, pose.toes);
            joints.places[toe] = joints.places[foot] + pose.foot * (rig.rest[toe] - rig.rest[foot]);
            leg.ankle = Some(joints.places[foot] - input.feet);
        }
        footsteps
    }
}

/// Takes `joints` back towards the `unplanted` pose, by up to `weight`, as a clip rolls, kicks, swims
/// or lies down. Foot IK is only for legs that are under the body.
pub(super) fn fade_out_if_not_standing(
    rig: &Rig,
    joints: &mut Joints,
    unplanted: &Joints,
    weight: f64,
) {
    if weight == 0.0 {
        return;
    }
    let hanging = |side| {
        let [hip, _, ankle, _] = Bone::leg(side).map(|bone| unplanted.places[bone].y);
        smoothstep(4.0 * (hip - ankle) / length(rig, side) - 1.0)
    };
    let upright = smoothstep(3.0 * (unplanted.turns[Bone::Hips] * DVec3::Y).y - 1.0);
    let fraction = weight * (1.0 - upright * hanging(Side::Left) * hanging(Side::Right));
    let turns = PerBone::from_fn(|bone| joints.turns[bone].lerp(unplanted.turns[bone], fraction));
    *joints = Joints::new(
        &rig.rest,
        joints.places[Bone::Hips].lerp(unplanted.places[Bone::Hips], fraction),
        turns,
    );
}

/// The limit on a foot's speed relative to the body, in the world's m/s.
fn max_foot_speed(input: &AnimInput, is_leaving_wall: bool) -> f64 {
    match is_leaving_wall {
        true => {
            WALL_FOOT_SPEED
                * input.tuning.sprint_speed.max(input.body.wall_query().speed_along_tangent)
        }
        false => MAX_FOOT_SPEED * input.tuning.walk_speed.max(input.speed() * input.scale),
    }
}

fn length(rig: &Rig, side: Side) -> f64 {
    let [hip, knee, ankle, _] = Bone::leg(side).map(|bone| rig.rest[bone]);
    hip.distance(knee) + knee.distance(ankle)
}
