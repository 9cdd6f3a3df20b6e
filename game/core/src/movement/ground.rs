//! Running on the ground: speeding up, braking, and covering the distance in strides.

use glam::DVec3;

use super::{
    Body, Button, Event, Flight, Mode, SKIN, Stance, Stat, Support, Tuning, stride, tick::Tick,
    wedge,
};
use crate::{
    collision::Contact,
    math::{flat, level},
};

/// A body that loses this much speed in a stride has met something, in m/s.
const BLOCKED: f64 = 1e-3;

pub(super) fn run(tick: &mut Tick, support: Support) {
    let before = flat(tick.body.velocity);
    let wished = wished_velocity(tick, &support);
    let after = tick.body.approach(before, wished, tick.tuning, tick.dt);
    tick.body.velocity = after;
    let motion = (before + after) * (tick.dt / 2.0);
    match support.crease {
        None => walk(tick, support, motion),
        Some(crease) => wedge::shuffle(tick, support, crease, motion),
    }
    let blocked = (after - flat(tick.body.velocity))
        .try_normalize()
        .filter(|_| tick.body.is_grounded() && after.distance(flat(tick.body.velocity)) > BLOCKED);
    tick.wished = Some(blocked.map_or(wished, |into| wished - into * wished.dot(into).max(0.0)));
}

impl Body {
    /// A horizontal `velocity` on the ground after `dt` of speeding up or braking for `wished`.
    pub(crate) fn approach(
        &self,
        velocity: DVec3,
        wished: DVec3,
        tuning: &Tuning,
        dt: f64,
    ) -> DVec3 {
        let slowing = velocity.length() > wished.length() * 1.001;
        let rate = if slowing { tuning.braking } else { tuning.acceleration };
        velocity + (wished - velocity).clamp_length_max(rate * self.stat(Stat::Grip) * dt)
    }
}

/// The horizontal velocity that the command asks for on this ground.
fn wished_velocity(tick: &mut Tick, support: &Support) -> DVec3 {
    let wish = level(tick.command.wish());
    let crouched = tick.body.stance == Stance::Crouched;
    tick.body.sprinting =
        tick.command.buttons.has(Button::Sprint) && !crouched && wish != DVec3::ZERO;
    // Uphill the pace is the cosine of the climb. Downhill it is that of the flat.
    let climb = support.rise(wish.normalize_or_zero()).max(0.0);
    wish * (gait_speed(tick) / (1.0 + climb * climb).sqrt())
}

fn gait_speed(tick: &Tick) -> f64 {
    let speed = match tick.body.stance {
        Stance::Crouched => tick.tuning.crouch_speed,
        Stance::Standing if tick.body.sprinting => tick.tuning.sprint_speed,
        Stance::Standing => tick.tuning.walk_speed,
    };
    speed * tick.body.stat(Stat::MoveSpeed)
}

/// Covers a horizontal `motion`, following the ground until it runs out.
pub(super) fn walk(tick: &mut Tick, mut support: Support, motion: DVec3) {
    let strides =
        (motion.length() / (stride::LONGEST * tick.tuning.capsule_radius)).ceil().max(1.0);
    let mut grounded = true;
    for _ in 0..strides as u32 {
        let Some(stride) = stride::take(tick, &support, motion / strides) else {
            tick.body.velocity = DVec3::ZERO;
            break;
        };
        let moved = stride.feet - tick.body.feet;
        let next = stride.support.unwrap_or(support);
        tick.stepped += moved.y - (support.rise(moved) + next.rise(moved)) / 2.0;
        tick.body.feet = stride.feet;
        tick.body.velocity = stride.walls.nearest(flat(tick.body.velocity)).unwrap_or_default();
        if let Some(loose) = stride.loose {
            push(tick, &loose);
        }
        grounded = stride.support.is_some();
        support = next;
    }
    tick.body.velocity.y = support.rise(tick.body.velocity);
    if grounded {
        tick.body.mode = Mode::Ground(support);
    } else {
        step_off(tick, &support);
    }
}

fn push(tick: &mut Tick, loose: &Contact) {
    let inward = -flat(loose.normal).normalize_or_zero();
    let speed = level(tick.command.wish()).dot(inward) * gait_speed(tick);
    if speed > 0.0 {
        tick.events.push(Event::Push {
            solid: loose.solid,
            point: loose.point,
            velocity: inward * speed,
        });
    }
}

/// Leaves the ground without a jump. A slope gives no lift.
pub(super) fn step_off(tick: &mut Tick, support: &Support) {
    tick.body.velocity.y = tick.body.velocity.y.min(0.0);
    tick.leave_deck();
    let peak = support.height.max(tick.body.feet.y - SKIN);
    tick.body.mode = Mode::Air(Flight { peak, coyote: tick.tuning.coyote_time, leapt: false });
}
