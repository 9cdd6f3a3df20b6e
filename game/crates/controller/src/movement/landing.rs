//! Landing, and the moment without input that follows a hard one.

use super::{
    Button, Event, Flight, HEIGHT_TOLERANCE, Mode, SKIN, Stance, Support, TIME_TOLERANCE, ground,
    slide::{SAME_VELOCITY, Touchdown},
    tick::TickState,
};
use crate::math::flat;

/// Lands, and covers the rest of the tick on the ground.
pub(super) fn land_and_continue(tick: &mut TickState, flight: &Flight, touchdown: &Touchdown) {
    let Touchdown { support, time_left, .. } = *touchdown;
    let motion = flat(tick.body.velocity + tick.uncarried()) * (tick.dt * time_left);
    land(tick, flight, support);
    if support.crease.is_none() {
        ground::walk(tick, support, motion);
    }
}

pub(super) fn land(tick: &mut TickState, flight: &Flight, support: Support) {
    // The feet are below a step's edge that they rest on, and above a slope's lowest point.
    let on_level = support.normal.y > 1.0 - 1e-9 && support.crease.is_none();
    let height = if on_level { support.height } else { tick.body.feet.y - SKIN };
    let left_at = tick.base_velocity.y;
    tick.change_platform(tick.velocity_of(&support));
    tick.carried_velocity = tick.base_velocity;
    // A fall onto a lift is measured as the lift sees it, if it is more like the platform that the
    // body left than like still ground.
    let (lift, change) = (tick.base_velocity.y, (tick.base_velocity.y - left_at).abs());
    let peak = flight.platform_peak.filter(|_| change < lift.abs()).unwrap_or(flight.peak);
    let mut fall_height = (peak - height).max(0.0);
    if lift < 0.0 && change > SAME_VELOCITY {
        // On any other descending platform, it is limited by the relative impact speed.
        let impact = tick.body.velocity.y;
        fall_height = fall_height.min(impact * impact / (2.0 * tick.tuning.fall_gravity()));
    }
    let reaches = |limit: f64| fall_height >= limit - HEIGHT_TOLERANCE;

    tick.body.mode = Mode::Ground(support);
    tick.body.velocity = flat(tick.body.velocity);
    tick.events.push(Event::Land { fall_height });
    if reaches(tick.tuning.hard_landing_height) {
        tick.body.recovery = tick.tuning.hard_landing_recovery;
        tick.events.push(Event::HardLand);
    }
    if reaches(tick.tuning.fall_damage_height) {
        tick.events.push(Event::FallDamage { fall_height });
    }
}

/// While the body recovers it brakes, keeps its stance, and forgets any press.
pub(super) fn recover(tick: &mut TickState) {
    if tick.body.recovery <= 0.0 {
        return;
    }
    let left = tick.body.recovery - tick.dt;
    tick.body.recovery = if left > TIME_TOLERANCE { left } else { 0.0 };
    tick.body.jump_waiting = None;
    tick.command = tick.command.without_input();
    if tick.body.stance == Stance::Crouched {
        tick.command = tick.command.with(Button::Crouch);
    }
}
