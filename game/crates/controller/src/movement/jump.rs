//! Starting a jump, with coyote time, a buffer for early presses and air jumps; and cutting one short.

use super::{Button, Event, Flight, Mode, SKIN, Stat, TIME_TOLERANCE, tick::TickState};

/// A jump that is let go of above the least height still rises a little, so that it does not stop
/// dead: by this fraction of what was left, times the ratio of the least height to the full one.
const FOLLOW_THROUGH: f64 = 0.25;

pub(super) fn take_off(tick: &mut TickState) {
    let body = &mut tick.body;
    let pressed = tick.command.buttons.has(Button::Jump);
    let Some(waited) = (if pressed { Some(0.0) } else { body.jump_waiting }) else { return };

    let power = body.stat(Stat::JumpPower);
    let is_able = power > 0.0 && body.root_motion.is_none();
    let speed = tick.tuning.jump_speed * power;
    let jump = Event::Jump { coyote: !body.is_grounded(), buffered: !pressed };
    let (flight, event) = match body.mode {
        // Wall running handles its own jump.
        Mode::WallRun(_) => return,
        Mode::Ground(support) if is_able => {
            (Flight::falling_from(support.height.max(body.feet.y - SKIN)), jump)
        }
        Mode::Air(flight) if is_able && flight.coyote > TIME_TOLERANCE => (flight, jump),
        // An air jump never slows a body that is rising faster. It starts the fall afresh.
        Mode::Air(Flight { air_jumps, .. })
            if is_able && air_jumps < tick.tuning.air_jumps && body.velocity.y < speed =>
        {
            let flight = Flight::falling_from(body.feet.y - SKIN);
            (Flight { air_jumps: air_jumps + 1, ..flight }, Event::AirJump)
        }
        _ => {
            // Keep the press if a landing in this tick would be within the jump buffer.
            let lasts = waited <= tick.tuning.jump_buffer + TIME_TOLERANCE;
            body.jump_waiting = lasts.then_some(waited + tick.dt);
            return;
        }
    };
    tick.events.push(event);
    body.jump_waiting = None;
    body.velocity.y = speed;
    let can_cut = tick.tuning.min_jump_height.is_some();
    body.mode = Mode::Air(Flight { coyote: 0.0, leapt: true, can_cut, ..flight });
}

/// Slows a rising jump once the button is let go, so that it ends no lower than the least height.
pub(super) fn cut_short(tick: &mut TickState, flight: &mut Flight) {
    let (tuning, rise) = (tick.tuning, tick.body.velocity.y);
    flight.can_cut &= rise > 0.0;
    let is_let_go = flight.can_cut && tick.command.buttons.has(Button::CutJump);
    let Some(least) = tuning.min_jump_height.filter(|_| is_let_go) else { return };
    flight.can_cut = false;
    // The height that is left to rise goes with the square of the speed.
    let ratio = (least / tuning.apex()).min(1.0);
    let full = tuning.jump_speed * tick.body.stat(Stat::JumpPower);
    let to_least = rise * rise - full * full * (1.0 - ratio);
    tick.body.velocity.y = to_least.max(rise * rise * ratio * FOLLOW_THROUGH).sqrt();
}
