//! Running on the ground: speeding up, braking, and moving in substeps.

use glam::DVec3;

use super::{
    Body, Button, Event, Flight, Mode, SKIN, Stance, Stat, Support, Tuning, substep,
    tick::TickState, wedge,
};
use crate::{
    collision::Contact,
    math::{flat, level},
};

/// A body that loses this much speed in a substep is blocked, in m/s.
const BLOCKED: f64 = 1e-3;

/// The Walk button asks for this fraction of the speed.
const STROLL: f64 = 0.4;

/// The Walk button does what a light tilt of the stick does. Sprinting overrides it.
pub(super) fn stroll(tick: &mut TickState) {
    let command = tick.command;
    if command.buttons.has(Button::Walk) && !command.buttons.has(Button::Sprint) {
        tick.command = command.toward(command.wish() * STROLL);
    }
}

pub(super) fn run(tick: &mut TickState, support: Support) {
    let before = flat(tick.body.velocity);
    let wished = wished_velocity(tick, &support);
    let after = tick.body.approach(before, wished, tick.tuning, tick.dt);
    tick.body.velocity = after;
    let motion = (before + after) * (tick.dt / 2.0);
    match support.crease {
        None => walk(tick, support, motion),
        Some(crease) => wedge::move_along(tick, support, crease, motion),
    }
    let blocked = (after - flat(tick.body.velocity))
        .try_normalize()
        .filter(|_| tick.body.is_grounded() && after.distance(flat(tick.body.velocity)) > BLOCKED);
    tick.wished = Some(blocked.map_or(wished, |into| wished - into * wished.dot(into).max(0.0)));
}

impl Body {
    /// A ground `velocity` after `dt` of accelerating or braking towards `wished`.
    #[doc(hidden)]
    #[inline]
    pub fn approach(&self, velocity: DVec3, wished: DVec3, tuning: &Tuning, dt: f64) -> DVec3 {
        let slowing = velocity.length() > wished.length() * 1.001;
        let rate = if slowing { tuning.braking } else { tuning.acceleration };
        velocity + (wished - velocity).clamp_length_max(rate * self.stat(Stat::Grip) * dt)
    }
}

/// The horizontal velocity that the command asks for on this ground.
fn wished_velocity(tick: &mut TickState, support: &Support) -> DVec3 {
    let wish = level(tick.command.wish());
    let crouched = tick.body.stance == Stance::Crouched;
    tick.body.sprinting =
        tick.command.buttons.has(Button::Sprint) && !crouched && wish != DVec3::ZERO;
    // Uphill, speed is scaled by the cosine of the slope. Downhill it is the same as on the flat.
    let climb = support.rise(wish.normalize_or_zero()).max(0.0);
    wish * (gait_speed(tick) / (1.0 + climb * climb).sqrt())
}

fn gait_speed(tick: &TickState) -> f64 {
    let speed = match tick.body.stance {
        Stance::Crouched => tick.tuning.crouch_speed,
        Stance::Standing if tick.body.sprinting => tick.tuning.sprint_speed,
        Stance::Standing => tick.tuning.walk_speed,
    };
    speed * tick.body.stat(Stat::MoveSpeed)
}

/// Covers a horizontal `motion`, following the ground until it runs out.
pub(super) fn walk(tick: &mut TickState, mut support: Support, motion: DVec3) {
    let substeps =
        (motion.length() / (substep::MAX_LENGTH * tick.tuning.capsule_radius)).ceil().max(1.0);
    let mut grounded = true;
    for _ in 0..substeps as u32 {
        let Some(substep) = substep::try_move(tick, &support, motion / substeps) else {
            tick.body.velocity = DVec3::ZERO;
            break;
        };
        let moved = substep.feet - tick.body.feet;
        let next = substep.support.unwrap_or(support);
        tick.stepped += moved.y - (support.rise(moved) + next.rise(moved)) / 2.0;
        tick.body.feet = substep.feet;
        tick.body.velocity = substep.walls.nearest(flat(tick.body.velocity)).unwrap_or_default();
        if let Some(dynamic) = substep.dynamic {
            push(tick, &dynamic);
        }
        grounded = substep.support.is_some();
        support = next;
    }
    tick.body.velocity.y = support.rise(tick.body.velocity);
    if grounded {
        tick.body.mode = Mode::Ground(support);
    } else {
        step_off(tick, &support);
    }
}

fn push(tick: &mut TickState, dynamic: &Contact) {
    let inward = -flat(dynamic.normal).normalize_or_zero();
    let speed = level(tick.command.wish()).dot(inward) * gait_speed(tick);
    if speed > 0.0 {
        tick.events.push(Event::Push {
            solid: dynamic.solid,
            point: dynamic.point,
            velocity: inward * speed,
        });
    }
}

/// Leaves the ground without a jump. A slope gives no lift.
pub(super) fn step_off(tick: &mut TickState, support: &Support) {
    tick.body.velocity.y = tick.body.velocity.y.min(0.0);
    let peak = support.height.max(tick.body.feet.y - SKIN);
    tick.body.mode =
        Mode::Air(Flight { coyote: tick.tuning.coyote_time, ..Flight::falling_from(peak) });
}
