//! Jumping, falling, and sliding off whatever cannot be stood on.

use glam::DVec3;

use super::{Flight, Mode, SKIN, Stat, Support, landing, tick::TickState, wedge};
use crate::{
    collision::{Contact, Planes},
    math::{flat, level},
};

/// Falls get no faster than this, in m/s.
const TERMINAL_SPEED: f64 = 100.0;

/// A normal whose Y is within this of zero is a wall's.
const WALL_NORMAL_Y: f64 = 1e-3;

/// A body that came down on something during a move.
pub(super) struct Touchdown {
    pub support: Support,
    /// The fraction of the move's time that was left.
    pub time_left: f64,
}

pub(super) fn fly(tick: &mut TickState, mut flight: Flight) {
    let before = tick.body.velocity;
    let fall = (before.y - tick.tuning.gravity() * tick.dt).max(before.y.min(-TERMINAL_SPEED));
    tick.body.velocity = steer(tick).with_y(fall);
    // The mean of the two velocities gives the true parabola at any tick rate.
    let mut motion = (before + tick.body.velocity) * (tick.dt / 2.0);
    // The speed that a moving solid gave the body has already moved it once.
    motion -= tick.carried;
    if let Some(direction) = tick.pushed.try_normalize() {
        motion -= direction * motion.dot(direction).clamp(0.0, tick.pushed.length());
    }

    let touchdown = slide(tick, motion);
    flight.peak = flight.peak.max(tick.body.feet.y - SKIN);
    flight.coyote = (flight.coyote - tick.dt).max(0.0);
    tick.body.mode = Mode::Air(flight);

    if let Some(touchdown) = touchdown {
        landing::land_and_continue(tick, &flight, &touchdown);
    }
}

/// The horizontal velocity after air control, which can turn and slow a body but not speed it up.
fn steer(tick: &TickState) -> DVec3 {
    let wish = level(tick.command.wish());
    let velocity = flat(tick.body.velocity) - tick.body.drift;
    let mut push = wish * (tick.tuning.acceleration * tick.tuning.air_control * tick.dt);
    if push != DVec3::ZERO && tick.body.velocity.y <= 0.0 {
        // Leaning on a steep face or an edge must not hold a falling body up.
        let side = |contact: &Contact| {
            flat(contact.normal).try_normalize().filter(|_| contact.normal.y > 0.0)
        };
        let walls = tick.probe.near.blocking(&tick.capsule(), 2.0 * SKIN, push, side);
        push = walls.nearest(push).unwrap_or_default();
    }
    tick.body.drift
        + (velocity + push).clamp_length_max(
            velocity
                .length()
                .max(tick.tuning.walk_speed * tick.body.stat(Stat::MoveSpeed) * wish.length()),
        )
}

/// Moves the body by `motion`, sliding along what it meets, until it lands.
pub(super) fn slide(tick: &mut TickState, motion: DVec3) -> Option<Touchdown> {
    let velocity = tick.body.velocity;
    let mut hit_planes = Planes::default();
    let mut time_left = 1.0;
    let mut heading = motion;
    for _ in 0..Planes::MAX_ITERATIONS {
        let Some(hit) = tick.probe.near.sweep(&tick.capsule(), heading * time_left) else {
            tick.body.feet += heading * time_left;
            break;
        };
        tick.body.feet += heading * (time_left * hit.fraction);
        time_left *= 1.0 - hit.fraction;
        // A rising body is not caught by the side of a step: nothing steps up in the air.
        if (motion.y <= 0.0 || tick.probe.is_walkable(hit.contact.normal))
            && let Some(support) = tick.probe.landing(tick.body.feet, &hit.contact)
        {
            return Some(Touchdown { support, time_left });
        }
        hit_planes.add(hit.contact.normal, 0.0, heading);
        heading = deflect(motion, &hit_planes);
        tick.body.velocity = deflect(velocity, &hit_planes);
    }
    let blocked = motion.y < 0.0 && hit_planes.normals().any(|normal| normal.y > 0.0);
    let support = blocked.then(|| wedge::support(tick)).flatten()?;
    Some(Touchdown { support, time_left: 0.0 })
}

/// Clips `velocity` against `hit_planes`, without turning horizontal speed into height.
fn deflect(velocity: DVec3, hit_planes: &Planes) -> DVec3 {
    // A surface that faces upwards stops horizontal motion like a wall, except as far as the body
    // is rising over it anyway.
    let rise = velocity.y.max(0.0);
    let (mut walls, mut limits) = (Planes::default(), hit_planes.clone());
    for normal in hit_planes.normals().filter(|normal| normal.y > -WALL_NORMAL_Y) {
        let lean = flat(normal).length();
        if lean > 0.0 {
            walls.add(flat(normal) / lean, -rise * normal.y.max(0.0) / lean, velocity);
        }
    }
    limits.add(DVec3::NEG_Y, -rise, velocity);
    let along_walls = walls.nearest(flat(velocity)).unwrap_or_default();
    let deflected = limits.nearest(along_walls.with_y(velocity.y)).unwrap_or_default();
    // Pressing into a narrowing gap must not hold up a body that would slide down it.
    let dropping = hit_planes.nearest(DVec3::Y * velocity.y).unwrap_or_default();
    if velocity.y < 0.0 && dropping.y < 0.0 && deflected.y > dropping.y / 2.0 {
        dropping
    } else {
        deflected
    }
}
