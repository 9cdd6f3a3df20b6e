//! Foot locking and leg IK: the feet stand on what is there, and the pelvis follows.

mod foot;
mod ground;
mod leg;
mod pelvis;
mod stride;

pub(super) use ground::Ground;
pub(super) use stride::Stride;

use arrayvec::ArrayVec;
use glam::{DAffine3, DVec3};

use super::{
    Bone, Footstep, Joints, Rig,
    drive::Drive,
    skeleton::{SIDES, STRAIGHTEST},
};
use crate::{
    math::{flat, wrap_degrees, yaw_turn},
    movement::Side,
};
use foot::{Foot, Setting};
use leg::Leg;
use pelvis::{Pelvis, Reach, room_to_fold};
use stride::Footwork;

/// A leg that bears weight is no straighter than this share of its length.
const BEARING: f64 = 0.992;

/// On a wall and for this many seconds after, no foot moves about the body faster than this share of
/// a sprint. That is as fast as a sprinter's foot does.
const HAND_OFF: f64 = 0.35;
const HAND_OFF_SPEED: f64 = 1.1;

/// At any other time it may go this many times the body's speed, or a walk's, to reach a foothold.
const FASTEST: f64 = 2.4;

#[derive(Clone, Debug, Default)]
pub(super) struct Legs {
    legs: Option<[Leg; 2]>,
    pelvis: Pelvis,
    /// The seconds that are left of the hand-off from a wall.
    hand_off: f64,
}

impl Legs {
    /// How far the ground had the figure below its eased feet in the last frame.
    pub fn lowered(&self) -> f64 {
        self.pelvis.drop - self.pelvis.sink
    }

    /// Moves with a deck.
    pub fn ride(&mut self, shift: &DAffine3, turned: f64) {
        self.legs.iter_mut().flatten().for_each(|leg| leg.foot.ride(shift, turned));
    }

    /// Lowers `joints` to the ground, and puts the feet on it.
    pub fn stand(
        &mut self,
        rig: &Rig,
        drive: &Drive,
        ground: &Ground,
        stride: &Stride,
        joints: &mut Joints,
    ) -> ArrayVec<Footstep, 2> {
        let (dt, footwork, pelvis) = (drive.dt, stride.footwork, &mut self.pelvis);
        let rise = pelvis.level(drive, ground, footwork);
        self.hand_off =
            if matches!(footwork, Footwork::Wall { .. }) { HAND_OFF } else { self.hand_off - dt };
        let setting = Setting {
            ground,
            footwork,
            locks: stride.locks,
            is_handing_off: self.hand_off > 0.0,
            base: pelvis.base,
            rise,
            dt,
        };
        let legs = self.legs.get_or_insert_with(|| {
            [0, 1].map(|i| Leg::new(Foot::new(&rig.soles[i], &stride.feet[i], &setting)))
        });

        let mut footsteps = ArrayVec::new();
        let placed = SIDES.map(|side| {
            let (i, may_step) = (side as usize, legs[1 - side as usize].foot.is_planted());
            let (leg, sole, asked) = (&mut legs[i], &rig.soles[i], &stride.feet[i]);
            footsteps.extend(leg.step(side, sole, asked, &setting, may_step, drive));
            let (hip, length) = (
                joints.places[Bone::leg(side)[0]] + DVec3::Y * pelvis.sink,
                length(rig, side) * BEARING,
            );
            let placed = leg.place(sole, asked, hip - DVec3::Y * pelvis.drop, length, &setting);
            let reach = Reach {
                hip,
                ankle: placed.ankle,
                length,
                ground: leg.foot.level(),
                load: leg.foot.load,
                landing: leg.foot.landing.map(|(place, seconds)| (place + sole.ankle, seconds)),
                spare: leg.foot.spare_lift() - leg.raised,
            };
            let demand = pelvis.demand(&reach, drive, ground);
            leg.foot.is_out_of_reach = demand.is_out_of_reach;
            (placed, demand)
        });
        let lift = pelvis.settle(placed.map(|(_, demand)| demand), dt);
        Bone::ALL.into_iter().for_each(|bone| joints.places[bone].y += lift);

        let most = fastest(drive, setting.is_handing_off) * dt / drive.scale;
        for ((side, leg), (mut placed, _)) in SIDES.into_iter().zip(legs).zip(placed) {
            let ([thigh, shin, foot, toe], sole) = (Bone::leg(side), &rig.soles[side as usize]);
            let hip = joints.places[thigh];
            placed.ankle.y += room_to_fold(hip - placed.ankle).min(0.0);
            let short = hip
                + (placed.ankle - hip).clamp_length_max(length(rig, side) * STRAIGHTEST)
                - placed.ankle;
            placed.ankle += short;
            if leg.foot.is_planted() && short.dot(drive.velocity) < -1e-3 {
                leg.foot.give_way(sole, flat(short), ground);
            }
            if let Some(before) = leg.ankle {
                placed.ankle = (drive.feet + before).move_towards(placed.ankle, most);
            }
            placed.ankle += leg.keep_out(sole, &placed, ground, drive);

            let twist = wrap_degrees(leg.foot.print().yaw - stride.feet[side as usize].print.yaw);
            joints.reach(
                [thigh, shin, foot],
                joints.turns[thigh] * DVec3::X,
                yaw_turn(0.6 * twist),
                placed.ankle,
            );
            (joints.turns[foot], joints.turns[toe]) = (placed.foot, placed.toes);
            joints.places[toe] =
                joints.places[foot] + placed.foot * (rig.rest[toe] - rig.rest[foot]);
            leg.ankle = Some(joints.places[foot] - drive.feet);
        }
        footsteps
    }
}

/// The fastest that a foot may move about the body, in the world's m/s.
fn fastest(drive: &Drive, is_handing_off: bool) -> f64 {
    match is_handing_off {
        true => {
            HAND_OFF_SPEED
                * drive.tuning.sprint_speed.max(drive.body.wall_query().speed_along_tangent)
        }
        false => FASTEST * drive.tuning.walk_speed.max(drive.body.speed()),
    }
}

fn length(rig: &Rig, side: Side) -> f64 {
    let [hip, knee, ankle, _] = Bone::leg(side).map(|bone| rig.rest[bone]);
    hip.distance(knee) + knee.distance(ankle)
}
