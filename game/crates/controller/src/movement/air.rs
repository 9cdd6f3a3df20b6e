//! Jumping and falling: gravity, air control, and getting onto steps and ledges on the way up.

use glam::DVec3;

use super::{
    Flight, Mode, SKIN, Stance, Stat, ground, jump, landing,
    slide::{self, SAME_VELOCITY, Touchdown},
    tick::TickState,
};
use crate::{
    collision::Contact,
    math::{flat, level},
};

/// A rising body is helped onto a ledge that is within this fraction of its radius. It is aimed this
/// many metres further in than it needs to be.
const LEDGE_REACH: f64 = 0.5;
const LEDGE_MARGIN: f64 = 0.03;

/// It must be steering within 60 degrees of straight at the ledge.
const LEDGE_CONE_COS: f64 = 0.5;

pub(super) fn fly(tick: &mut TickState, mut flight: Flight) {
    jump::cut_short(tick, &mut flight);
    let before = tick.body.velocity;
    let fall = tick.tuning.fall(before.y, tick.dt);
    tick.body.velocity = steer(tick, &flight).with_y(fall.speed);
    // The mean of the two velocities gives the true parabola at any tick rate.
    let mut motion = (before + tick.body.velocity) * (tick.dt / 2.0) + tick.uncarried() * tick.dt;
    motion.y += fall.bend;
    // The speed that a moving solid gave the body has already moved it once.
    if let Some(direction) = tick.pushed.try_normalize() {
        motion -= direction * motion.dot(direction).clamp(0.0, tick.pushed.length());
    }

    let mut touchdown = slide::slide(tick, motion);
    if let Some(nosing) = touchdown.take_if(|touchdown| touchdown.is_rising_onto_step) {
        step_up(tick, &nosing, motion * nosing.time_left);
    }
    flight.reach(tick.body.feet.y - SKIN);
    flight.coyote = (flight.coyote - tick.dt).max(0.0);
    tick.body.mode = Mode::Air(flight);

    if let Some(touchdown) = touchdown {
        landing::land_and_continue(tick, &flight, &touchdown);
    }
}

/// Passes over a nosing as a walk does, with the rest of the tick's `motion`. The jump goes on.
fn step_up(tick: &mut TickState, nosing: &Touchdown, motion: DVec3) {
    let (height, rise, stepped) = (tick.body.feet.y + motion.y, tick.body.velocity.y, tick.stepped);
    ground::walk(tick, nosing.support, flat(motion));
    tick.body.velocity.y = rise;
    tick.stepped = stepped + (tick.body.feet.y - height).max(0.0);
    if tick.body.feet.y < height {
        slide::slide(tick, DVec3::Y * (height - tick.body.feet.y));
    }
}

/// The horizontal velocity after air control. That can turn and slow a body, but not speed it up
/// beyond the walking speed of its stance.
fn steer(tick: &TickState, flight: &Flight) -> DVec3 {
    let (wish, velocity) = (level(tick.command.wish()), flat(tick.body.velocity));
    if wish == DVec3::ZERO {
        return velocity;
    }
    let mut push = wish * (tick.tuning.acceleration * tick.tuning.air_control * tick.dt);
    let rise = tick.body.velocity.y + tick.uncarried().y;
    if rise <= SAME_VELOCITY {
        // Leaning on a steep face or an edge must not hold a falling body up.
        let side = |contact: &Contact| {
            flat(contact.normal).try_normalize().filter(|_| contact.normal.y > 0.0)
        };
        let walls = tick.probe.near.blocking(&tick.capsule(), 2.0 * SKIN, push, side);
        push = walls.nearest(push).unwrap_or_default();
    } else if flight.leapt {
        push += push_onto_ledge(tick, wish, rise).unwrap_or_default();
    }
    let gait = match tick.body.stance {
        Stance::Standing => tick.tuning.walk_speed,
        Stance::Crouched => tick.tuning.crouch_speed,
    };
    let fastest = velocity.length().max(gait * tick.body.stat(Stat::MoveSpeed) * wish.length());
    (velocity + push).clamp_length_max(fastest)
}

/// A ledge's face takes the speed of a body that jumps from against it, and air control may be too
/// weak to bring the body over the top before it falls back. This is the speed that it lacks.
fn push_onto_ledge(tick: &TickState, wish: DVec3, rise: f64) -> Option<DVec3> {
    let (capsule, tuning) = (tick.capsule(), tick.tuning);
    let (soles, reach) = (tick.body.feet.y - SKIN, LEDGE_REACH * capsule.radius);
    let beside = capsule.bounds().grown(DVec3::splat(reach)).between_heights(soles, capsule.base.y);
    let edge = tick.probe.near.nearest_in(&capsule, reach, &beside, |contact| {
        contact.point.y > soles && contact.normal.y > 0.0 && contact.normal.dot(wish) < 0.0
    })?;
    let (to_edge, gravity) = (flat(edge.point - capsule.base), tuning.gravity());
    let inward =
        to_edge.try_normalize().filter(|it| it.dot(wish) > LEDGE_CONE_COS * wish.length())?;

    let spare =
        Some(rise * rise - 2.0 * gravity * (edge.point.y - soles)).filter(|it| *it >= 0.0)?;
    let seconds = (rise + (spare * (gravity / tuning.fall_gravity())).sqrt()) / gravity;
    let by_air_control =
        wish.dot(inward) * tuning.acceleration * tuning.air_control * seconds / 2.0;
    let needed = (to_edge.length() - tuning.perch_radius + LEDGE_MARGIN) / seconds;
    let lacking = needed - by_air_control - (tick.body.velocity + tick.uncarried()).dot(inward);
    // With air control, it gains speed no faster than it does on the ground.
    let most = tuning.acceleration * (1.0 - tuning.air_control) * tick.dt;
    (lacking > 0.0 && tick.probe.is_ledge(&edge)).then(|| inward * lacking.min(most))
}
