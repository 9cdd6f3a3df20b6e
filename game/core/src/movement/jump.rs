//! Starting a jump, with coyote time and a buffer for early presses.

use super::{Button, Event, Flight, Mode, SKIN, TIME_TOLERANCE, tick::Tick};

pub(super) fn take_off(tick: &mut Tick) {
    let body = &mut tick.body;
    let pressed = tick.command.buttons.has(Button::Jump);
    let Some(waited) = (if pressed { Some(0.0) } else { body.jump_waiting }) else { return };

    let peak = match body.mode {
        Mode::Ground(support) => support.height.max(body.feet.y - SKIN),
        Mode::Air(flight) if flight.coyote > TIME_TOLERANCE => flight.peak,
        Mode::Air(_) => {
            // A press lasts if a landing in this tick would come within the buffer of it.
            let lasts = waited <= tick.tuning.jump_buffer + TIME_TOLERANCE;
            body.jump_waiting = lasts.then_some(waited + tick.dt);
            return;
        }
    };
    tick.events.push(Event::Jump { coyote: !body.is_grounded(), buffered: !pressed });
    body.jump_waiting = None;
    body.velocity.y = tick.tuning.jump_speed;
    body.mode = Mode::Air(Flight { peak, coyote: 0.0 });
    tick.carried = tick.deck * tick.dt;
    tick.leave_deck();
}
