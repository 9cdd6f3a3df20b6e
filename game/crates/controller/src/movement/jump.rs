//! Starting a jump, with coyote time and a buffer for early presses.

use super::{Button, Event, Flight, Mode, SKIN, Stat, TIME_TOLERANCE, tick::TickState};

pub(super) fn take_off(tick: &mut TickState) {
    let body = &mut tick.body;
    let pressed = tick.command.buttons.has(Button::Jump);
    let Some(waited) = (if pressed { Some(0.0) } else { body.jump_waiting }) else { return };

    let power = body.stat(Stat::JumpPower);
    let is_able = power > 0.0 && body.root_motion.is_none();
    let flight = match body.mode {
        // Wall running handles its own jump.
        Mode::WallRun(_) => return,
        Mode::Ground(support) if is_able => {
            Flight::falling_from(support.height.max(body.feet.y - SKIN))
        }
        Mode::Air(flight) if is_able && flight.coyote > TIME_TOLERANCE => flight,
        _ => {
            // Keep the press if a landing in this tick would be within the jump buffer.
            let lasts = waited <= tick.tuning.jump_buffer + TIME_TOLERANCE;
            body.jump_waiting = lasts.then_some(waited + tick.dt);
            return;
        }
    };
    tick.events.push(Event::Jump { coyote: !body.is_grounded(), buffered: !pressed });
    body.jump_waiting = None;
    body.velocity.y = tick.tuning.jump_speed * power;
    body.mode = Mode::Air(Flight { coyote: 0.0, leapt: true, ..flight });
}
