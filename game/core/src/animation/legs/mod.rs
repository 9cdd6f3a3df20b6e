//! Foot locking and leg IK: the feet stand on what is there, and the pelvis follows.

mod foot;
mod ground;
mod stride;

pub(super) use ground::Ground;
pub(super) use stride::Stride;

use arrayvec::ArrayVec;
use glam::{DAffine3, DQuat, DVec3};

use super::{
    Bone, Footstep, Joints, Rig, Sole, Underfoot,
    clip::Footing,
    drive::Drive,
    skeleton::{SIDES, STRAIGHTEST},
};
use crate::{
    math::{Follower, eased, flat, smoothstep, wrap_degrees, yaw_turn},
    movement::{Mode, Side},
};
use foot::{Foot, Setting};
use stride::{Asked, Footwork};

/// How fast the pelvis follows the mean of the ground, per second.
const SINK_RATE: f64 = 22.0;

/// However far the eased feet trail on a flight, the figure is at most this far below the capsule.
const DEEPEST: f64 = 0.5;

/// How fast it drops for a foot, in m/s, and comes back up, per second.
const FASTEST_DROP: f64 = 4.5;
const RECOVERY_RATE: f64 = 6.0;

/// How far it drops for a foot before that foot lets go, and for one that it is leaving, in metres.
const MOST_DROP: f64 = 0.5;
const MOST_TRAILING_DROP: f64 = 0.25;

/// It starts to drop for a foothold this many seconds ahead, for all but what a clip's own hips will
/// have dipped by then, in metres.
const FORESIGHT: f64 = 0.28;
const OWN_DIP: f64 = 0.06;

/// Going down 1 in 1 it rides this much lower, in metres, ready for the foot that reaches below.
const DESCENT: f64 = 0.15;

/// A leg that bears weight is no straighter than this share of its length.
const BEARING: f64 = 0.992;

/// A hip stays this far above an ankle that is under it, in metres, or the knee would whip round.
const FOLDED: f64 = 0.3;

/// Ground this far below a sole is past an edge, in metres.
const EDGE: f64 = 0.06;

/// A heel rises this far for a leg that is too short, in degrees.
const HIGHEST_HEEL: f64 = 62.0;

/// How fast a raised heel, or a foot that was raised over an edge, comes back, per second.
const RELAX_RATE: f64 = 20.0;

/// On a wall and for this many seconds after, no foot moves about the body faster than this share of
/// a sprint. That is as fast as a sprinter's foot does.
const HAND_OFF: f64 = 0.35;
const HAND_OFF_SPEED: f64 = 1.1;

/// At any other time it may go this many times the body's speed, or a walk's, to reach a foothold.
const FASTEST: f64 = 2.4;

/// A foot that is off a wall for less than this, in seconds, has only rolled on it.
const SHORTEST_SWING: f64 = 0.1;

#[derive(Clone, Debug)]
struct Leg {
    foot: Foot,
    /// Degrees that the heel is raised by, and metres that the foot is, beyond the clip's.
    heel: f64,
    raised: f64,
    /// The ankle from the capsule's feet in the last frame.
    ankle: Option<DVec3>,
    is_on_wall: bool,
}

/// A foot's ankle, turn and toes' turn.
#[derive(Clone, Copy)]
struct Placed {
    ankle: DVec3,
    foot: DQuat,
    toes: DQuat,
}

#[derive(Clone, Debug)]
pub(super) struct Legs {
    legs: Option<[Leg; 2]>,
    sink: Follower,
    base: f64,
    drop: f64,
    since_wall: f64,
}

impl Legs {
    pub fn new(ground: &Ground) -> Self {
        Self {
            legs: None,
            sink: Follower::at(ground.sink),
            base: 0.0,
            drop: 0.0,
            since_wall: HAND_OFF,
        }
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
        let (dt, footwork) = (drive.dt, stride.footwork);
        let sink = self.sink.follow(ground.sink + DESCENT * ground.grade.min(0.0), SINK_RATE, dt);
        let deepest = if footwork == Footwork::Free { DEEPEST / 2.0 } else { DEEPEST };
        let sink = sink.max(drive.body.feet.y / drive.scale - drive.feet.y - deepest);
        let base = drive.feet.y + sink;
        let is_first = self.legs.is_none();
        let rise = if is_first { 0.0 } else { base - self.base };
        self.base = base;
        self.since_wall =
            if matches!(footwork, Footwork::Wall { .. }) { 0.0 } else { self.since_wall + dt };
        let is_handing_off = self.since_wall < HAND_OFF;
        let setting =
            Setting { ground, footwork, locks: stride.locks, is_handing_off, base, rise, dt };
        let legs = self.legs.get_or_insert_with(|| {
            let foot = |i: usize| Foot::new(&rig.soles[i], &stride.feet[i], &setting);
            [0, 1].map(|i| Leg {
                foot: foot(i),
                heel: 0.0,
                raised: 0.0,
                ankle: None,
                is_on_wall: false,
            })
        });

        let mut footsteps = ArrayVec::new();
        let (mut needed, mut allowed) = (0.0_f64, f64::MAX);
        self.drop *= 1.0 - eased(RECOVERY_RATE, dt);
        let placed = SIDES.map(|side| {
            let (i, may_step) = (side as usize, legs[1 - side as usize].foot.is_planted());
            let (leg, sole, asked) = (&mut legs[i], &rig.soles[i], &stride.feet[i]);
            footsteps.extend(leg.step(side, sole, asked, &setting, may_step, drive));
            let (hip, length) =
                (joints.places[Bone::leg(side)[0]] + DVec3::Y * sink, length(rig, side) * BEARING);
            let placed = leg.place(sole, asked, hip - DVec3::Y * self.drop, length, &setting);
            let drop = excess(hip - placed.ankle, length);
            let is_left_behind =
                drive.speed() > 1.0 && drive.velocity.dot(hip - placed.ankle) > 0.0;
            let most = if is_left_behind { MOST_TRAILING_DROP } else { MOST_DROP };
            leg.foot.is_out_of_reach = drop > most && (is_left_behind || drive.speed() <= 1.0);
            needed = needed.max(drop.min(most) * leg.foot.load);
            if let Some((place, seconds)) = leg.foot.landing {
                let then = hip + drive.velocity.with_y(ground.grade * drive.speed()) * seconds;
                let drop = excess(then - place - sole.ankle, length) - OWN_DIP;
                needed = needed
                    .max(drop.min(MOST_TRAILING_DROP) * smoothstep(1.0 - seconds / FORESIGHT));
            }
            let lowest = placed.ankle + DVec3::Y * (leg.raised - leg.foot.spare_lift());
            allowed = allowed.min(room_to_fold(hip - lowest));
            placed
        });
        self.drop = self.drop.max(needed.min(if is_first {
            needed
        } else {
            self.drop + FASTEST_DROP * dt
        }));
        Bone::ALL
            .into_iter()
            .for_each(|bone| joints.places[bone].y += sink - self.drop.min(allowed));

        let fastest = match is_handing_off {
            true => {
                HAND_OFF_SPEED
                    * drive.tuning.sprint_speed.max(drive.body.wall_query().speed_along_tangent)
            }
            false => FASTEST * drive.tuning.walk_speed.max(drive.body.speed()),
        };
        let most = fastest * dt / drive.scale;
        for ((side, leg), mut placed) in SIDES.into_iter().zip(legs).zip(placed) {
            let [thigh, shin, foot, toe] = Bone::leg(side);
            let (hip, length) = (joints.places[thigh], length(rig, side) * STRAIGHTEST);
            placed.ankle.y += room_to_fold(hip - placed.ankle).min(0.0);
            let short = hip + (placed.ankle - hip).clamp_length_max(length) - placed.ankle;
            placed.ankle += short;
            if leg.foot.is_planted() && short.dot(drive.velocity) < -1e-3 {
                leg.foot.give_way(&rig.soles[side as usize], flat(short), ground);
            }
            if let Some(before) = leg.ankle {
                placed.ankle = drive.feet
                    + before
                    + (placed.ankle - drive.feet - before).clamp_length_max(most);
            }
            placed.ankle.y += leg.keep_out(&rig.soles[side as usize], &placed, ground, dt);

            let twist = wrap_degrees(leg.foot.print().yaw - stride.feet[side as usize].print.yaw);
            let hinge = joints.turns[thigh] * DVec3::X;
            joints.reach([thigh, shin, foot], hinge, yaw_turn(0.6 * twist), placed.ankle);
            (joints.turns[foot], joints.turns[toe]) = (placed.foot, placed.toes);
            joints.places[toe] =
                joints.places[foot] + placed.foot * (rig.rest[toe] - rig.rest[foot]);
            leg.ankle = Some(joints.places[foot] - drive.feet);
        }
        footsteps
    }
}

/// How far a hip would have to drop for a leg of `length` to span from an ankle to it.
fn excess(to_hip: DVec3, length: f64) -> f64 {
    to_hip.y - (length * length - flat(to_hip).length_squared()).max(0.0).sqrt()
}

/// How much nearer an ankle may rise to its hip.
fn room_to_fold(to_hip: DVec3) -> f64 {
    to_hip.y - FOLDED + 0.55 * flat(to_hip).length()
}

fn length(rig: &Rig, side: Side) -> f64 {
    let [hip, knee, ankle, _] = Bone::leg(side).map(|bone| rig.rest[bone]);
    hip.distance(knee) + knee.distance(ankle)
}

impl Leg {
    fn step(
        &mut self,
        side: Side,
        sole: &Sole,
        asked: &Asked,
        setting: &Setting,
        may_step: bool,
        drive: &Drive,
    ) -> Option<Footstep> {
        let met_wall = setting.footwork == Footwork::Wall { is_on: true }
            && asked.footing == Footing::Down
            && !self.is_on_wall;
        let has_left =
            matches!(asked.footing, Footing::Landing { seconds, .. } if seconds > SHORTEST_SWING);
        self.is_on_wall = met_wall || self.is_on_wall && !has_left;
        let on = match (self.foot.advance(sole, asked, setting, may_step), drive.body.mode) {
            (true, Mode::Ground(support)) => Underfoot::Floor(support.surface),
            _ if met_wall => Underfoot::Wall,
            _ => return None,
        };
        Some(Footstep {
            side,
            place: self.foot.print().place * drive.scale,
            on,
            speed: drive.speed() * drive.scale,
        })
    }

    /// The foot's pose. One that is left behind goes up on its toes before the pelvis has to drop.
    fn place(
        &mut self,
        sole: &Sole,
        asked: &Asked,
        hip: DVec3,
        length: f64,
        setting: &Setting,
    ) -> Placed {
        let (mut print, tilt) = (self.foot.print(), self.foot.tilt);
        let flat = tilt * yaw_turn(print.yaw);
        let pitch = |rock: DQuat| -libm::asin((rock * DVec3::Z).y.clamp(-1.0, 1.0)).to_degrees();
        self.heel *= 1.0 - eased(RELAX_RATE, setting.dt);
        if self.foot.is_planted() {
            let leg = hip - sole.ankle(&print, tilt).0;
            let behind = smoothstep(leg.dot(yaw_turn(print.yaw) * DVec3::Z) / 0.25);
            let wanted = ((leg.length() - length) / sole.ball.length()).to_degrees() * behind;
            // A heel that is over an edge cannot strike first.
            let has_no_floor =
                || setting.ground.depth(print.place + flat * sole.heel - DVec3::Y * EDGE) == 0.0;
            let wanted =
                if pitch(print.rock) < 0.0 && has_no_floor() { -pitch(print.rock) } else { wanted };
            self.heel = self.heel.max(wanted).min(HIGHEST_HEEL - pitch(print.rock)).max(0.0);
        }
        print.rock = DQuat::from_rotation_x(self.heel.to_radians()) * print.rock;
        let (ankle, foot) = sole.ankle(&print, tilt);
        let toes = match self.foot.is_planted() {
            true if pitch(print.rock) > 0.0 => flat,
            true => foot,
            false => flat * asked.toes,
        };
        Placed { ankle, foot, toes }
    }

    /// How far to raise a foot so that no part of it is in the ground.
    fn keep_out(&mut self, sole: &Sole, placed: &Placed, ground: &Ground, dt: f64) -> f64 {
        let points = sole.points(placed.ankle, placed.foot, placed.toes);
        let depth = points
            .into_iter()
            .map(|point| ground.depth(point - DVec3::Y * self.foot.clearance))
            .fold(0.0, f64::max);
        let rate = if self.foot.is_planted() { 4.0 * RELAX_RATE } else { RELAX_RATE };
        self.raised = depth.max(self.raised * (1.0 - eased(rate, dt)));
        self.raised
    }
}
