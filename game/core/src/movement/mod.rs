//! The character controller: one pure, deterministic step.

mod air;
mod body;
mod command;
mod crowd;
mod event;
mod footing;
mod ground;
mod hooks;
mod jump;
mod landing;
mod loadout;
mod outline;
mod platforms;
mod respawn;
mod stance;
mod stride;
mod tick;
mod tuning;
mod unstick;
mod wall;
mod wedge;

#[cfg(test)]
mod tests;

pub use body::{Body, Flight, Mode, Placement, Stance, Support};
pub use command::{Button, Buttons, Command};
pub use crowd::{Crowd, Others};
pub use event::{Event, Events};
pub use hooks::{
    Abilities, Burst, Change, Effect, EffectId, EffectsFull, Lasting, RootMotion, Stat, Window,
};
pub use loadout::Loadout;
pub(crate) use outline::{Bearing, Outline};
pub use tuning::Tuning;
pub use wall::{Dash, Probe, Probes, Reason, Side, WallQuery, WallReport, WallRun, WallTuning};

use glam::DVec3;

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
    /// How it runs on walls. Without this it cannot.
    pub wall_run: Option<&'a WallTuning>,
    /// Its abilities. Without these their buttons do nothing.
    pub abilities: Option<&'a Abilities>,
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
    /// A context at 60 Hz for a body that only walks and jumps, alone, with no checkpoints.
    pub fn new(tuning: &'a Tuning, world: &'a World) -> Self {
        Self {
            tuning,
            world,
            rate: TickRate::default(),
            checkpoints: &[],
            others: None,
            wall_run: None,
            abilities: None,
        }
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
    /// What wall running decided, if it had anything to decide.
    pub wall_report: Option<WallReport>,
    /// The velocity that it ran towards, less any part into a wall; `None` if it did not run.
    pub(crate) wished: Option<DVec3>,
}

/// Advances a body by one tick.
pub fn step(body: &Body, command: &Command, context: &Context) -> Step {
    let mut tick = Tick::begin(body, command, context);

    landing::recover(&mut tick);
    hooks::lie_downed(&mut tick);
    wall::remember(&mut tick);
    platforms::carry_and_push(&mut tick);
    if !tick.body.squeezed {
        unstick::leave_solids(&mut tick);
        crowd::part(&mut tick);
        stance::crouch_or_stand(&mut tick);
        hooks::handle_load(&mut tick);
        hooks::use_abilities(&mut tick);
        hooks::launch(&mut tick);
        wall::start(&mut tick);
        jump::take_off(&mut tick);
        match (tick.body.root_motion, tick.body.mode) {
            (Some(motion), _) => hooks::drive(&mut tick, motion),
            (None, Mode::Ground(support)) => ground::run(&mut tick, support),
            (None, Mode::Air(flight)) => air::fly(&mut tick, flight),
            (None, Mode::WallRun(run)) => wall::run(&mut tick, run),
            (None, Mode::WallDash(dash)) => wall::cross(&mut tick, dash),
        }
    }
    hooks::run_down(&mut tick);
    hooks::feel_ground(&mut tick);
    respawn::remember_checkpoint(&mut tick);
    respawn::return_if_lost(&mut tick);

    tick.finish()
}
