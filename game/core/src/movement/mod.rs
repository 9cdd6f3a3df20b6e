//! The character controller: one pure, deterministic step.

mod air;
mod body;
mod command;
mod crowd;
mod event;
mod footing;
mod ground;
mod jump;
mod landing;
mod platforms;
mod respawn;
mod stance;
mod stride;
mod tick;
mod tuning;
mod unstick;
mod wedge;

#[cfg(test)]
mod tests;

pub use body::{Body, Flight, Mode, Placement, Stance, Support};
pub use command::{Button, Buttons, Command};
pub use crowd::{Crowd, Others};
pub use event::{Event, Events};
pub use tuning::Tuning;

use crate::{clock::TickRate, collision::World};
use tick::Tick;

/// The space that a body keeps from every surface, in metres.
pub const SKIN: f64 = 0.005;

/// Heights this close to a limit count as within it, in metres. Scenes store sizes as f32.
const HEIGHT_TOLERANCE: f64 = 0.005;

/// Times this close to a limit count as on it, in seconds. Timers are sums of tick lengths.
const TIME_TOLERANCE: f64 = 1e-9;

/// What a body moves in during one tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Context<'a> {
    /// How the body moves.
    pub tuning: &'a Tuning,
    /// What it collides with, already advanced to this tick.
    pub world: &'a World,
    /// The length of the tick.
    pub rate: TickRate,
    /// Places that a body remembers as it passes, and returns to after falling out of the world.
    pub checkpoints: &'a [Placement],
    /// The other characters, where they last stood.
    pub others: Option<Others<'a>>,
}

impl<'a> Context<'a> {
    /// A context at 60 Hz with no checkpoints and no other characters.
    pub fn new(tuning: &'a Tuning, world: &'a World) -> Self {
        Self { tuning, world, rate: TickRate::default(), checkpoints: &[], others: None }
    }
}

/// The result of one tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The body after the tick.
    pub body: Body,
    /// What happened to it.
    pub events: Events,
    /// How far steps, rather than slopes, raised it, in metres. A view eases this.
    pub stepped: f64,
    /// How far its deck turned it, in degrees. A view turns by the same.
    pub turned: f64,
}

/// Advances a body by one tick.
pub fn step(body: &Body, command: &Command, context: &Context) -> Step {
    let mut tick = Tick::begin(body, command, context);

    landing::recover(&mut tick);
    platforms::carry_and_push(&mut tick);
    if tick.body.squeezed {
        return tick.finish();
    }
    unstick::leave_solids(&mut tick);
    crowd::part(&mut tick);
    stance::crouch_or_stand(&mut tick);
    jump::take_off(&mut tick);
    match tick.body.mode {
        Mode::Ground(support) => ground::run(&mut tick, support),
        Mode::Air(flight) => air::fly(&mut tick, flight),
    }
    respawn::remember_checkpoint(&mut tick);
    respawn::return_if_lost(&mut tick);

    tick.finish()
}
