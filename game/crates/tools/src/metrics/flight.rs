//! Follows one jump, and presses jump again for each of the tuning's air jumps.

use footwork_controller::movement::{Body, Button, Command, Context, Mode, step};

use super::trials::MAX_TICKS;

/// When a flight uses its air jumps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AirJumps {
    Unused,
    /// Each at the apex of the last, which goes highest.
    AtApex,
    /// Each after an equal fall, on the way to a landing at this height, which goes furthest.
    Spread {
        landing: f64,
    },
}

/// The body after each tick of a jump that starts with `command`.
pub(super) fn fly<'a>(
    take_off: Body,
    command: Command,
    air_jumps: AirJumps,
    context: &'a Context,
) -> impl Iterator<Item = Body> + 'a {
    let (held, jump) = (command.without_presses(), command.with(Button::Jump));
    let is_due = move |body: &Body| {
        let Mode::Air(flight) = body.mode else { return false };
        let (used, most) = (flight.air_jumps, context.tuning.air_jumps);
        let is_low = |landing: f64| {
            let fraction = (f64::from(used) + 1.0) / (f64::from(most) + 1.0);
            let height = take_off.feet.y + (landing - take_off.feet.y) * fraction;
            body.feet.y + body.velocity.y * context.rate.dt() <= height
        };
        used < most
            && body.velocity.y <= 0.0
            && match air_jumps {
                AirJumps::Unused => false,
                AirJumps::AtApex => true,
                AirJumps::Spread { landing } => is_low(landing),
            }
    };
    let next =
        move |body: &Body| Some(step(body, if is_due(body) { &jump } else { &held }, context).body);
    std::iter::successors(Some(step(&take_off, &jump, context).body), next).take(MAX_TICKS)
}

/// How many air jumps it has used since it was last on the ground.
pub(super) fn air_jumps_used(body: &Body) -> u8 {
    if let Mode::Air(flight) = body.mode { flight.air_jumps } else { 0 }
}
