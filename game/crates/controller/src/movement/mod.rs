//! The character controller: one pure, deterministic step.

mod air;
mod body;
mod command;
mod crowd;
mod depenetration;
mod event;
mod gravity;
mod ground;
mod ground_probe;
#[doc(hidden)]
pub mod hands;
mod hooks;
mod jump;
mod landing;
mod loadout;
mod modes;
mod platforms;
mod reference_frame;
mod remote_state;
mod respawn;
mod resting;
mod slide;
mod stance;
mod steep_faces;
mod step_size;
mod substep;
mod tick;
mod tuning;
mod wall;
mod wedge;

#[cfg(test)]
mod tests;

pub use body::{Body, Flight, Mode, Placement, Stance, Support};
pub use command::{Button, Buttons, Command};
pub use crowd::{Crowd, Others};
pub use event::{Event, Events};
use glam::DVec3;
pub use hooks::{
    Abilities, Burst, Change, Effect, EffectId, EffectsFull, Lasting, RootMotion, Stat, Window,
};
pub use loadout::Loadout;
pub use modes::{
    ActiveMode, ClipTime, Floor, Grip, ModePose, Modes, MovementMode, Mover, register_mode,
    registered_events, registered_modes,
};
pub use remote_state::{RemoteAppearance, RemoteState};
pub use respawn::KillPlane;
use tick::TickState;
pub use tuning::Tuning;
pub use wall::{Dash, Probe, Probes, Reason, Side, WallQuery, WallReport, WallRun, WallTuning};

use crate::{clock::TickRate, collision::World};

/// The skin width: the gap that a body keeps from every surface, in metres.
pub const SKIN: f64 = 0.005;

/// Heights this close to a limit count as within it, in metres. Scenes store sizes as f32.
const HEIGHT_TOLERANCE: f64 = 0.005;

/// Times this close to a limit count as on it, in seconds. Timers are sums of tick lengths.
const TIME_TOLERANCE: f64 = 1e-9;

/// Everything that one tick needs besides the body and the command.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Context<'a> {
    /// How the body moves.
    pub tuning: &'a Tuning,
    /// How it runs on walls. Without this it cannot.
    pub wall_run: Option<&'a WallTuning>,
    /// Its abilities. Without these their buttons do nothing.
    pub abilities: Option<&'a Abilities>,
    /// Its other ways of moving.
    pub modes: &'a Modes,
    /// What it collides with, already advanced to this tick.
    pub world: &'a World,
    /// The length of the tick.
    pub rate: TickRate,
    /// Checkpoints. A body saves each one that it passes, and respawns there if it falls out.
    pub checkpoints: &'a [Placement],
    /// How far it falls before it respawns.
    pub kill_plane: KillPlane,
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
            kill_plane: KillPlane::default(),
            others: None,
            wall_run: None,
            abilities: None,
            modes: const { &Modes::NONE },
        }
    }

    /// The same context at another tick rate.
    #[must_use]
    pub fn with_rate(self, rate: TickRate) -> Self {
        Self { rate, ..self }
    }

    /// The same context with these checkpoints.
    #[must_use]
    pub fn with_checkpoints(self, checkpoints: &'a [Placement]) -> Self {
        Self { checkpoints, ..self }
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
    /// How far steps, rather than slopes, raised it, in metres. The camera smooths this.
    pub stepped: f64,
    /// How far its platform turned it, in degrees. The camera turns by the same amount.
    pub turned: f64,
    /// What wall running decided, if it had anything to decide.
    pub wall_report: Option<WallReport>,
    /// The velocity that it ran towards, less any part into a wall; `None` if it did not run.
    pub(crate) wished: Option<DVec3>,
}

/// Advances a body by one tick.
pub fn step(body: &Body, command: &Command, context: &Context) -> Step {
    let mut tick = TickState::begin(body, command, context);

    ground::stroll(&mut tick);
    landing::recover(&mut tick);
    hooks::apply_downed(&mut tick);
    wall::update_memory(&mut tick);
    reference_frame::carry_memory(&mut tick);
    platforms::carry_and_push(&mut tick);
    if tick.body.squeezed {
        crowd::separate(&mut tick);
    } else {
        depenetration::depenetrate(&mut tick);
        crowd::separate(&mut tick);
        stance::crouch_or_stand(&mut tick);
        hooks::handle_load(&mut tick);
        hooks::use_abilities(&mut tick);
        hooks::launch(&mut tick);
        if !modes::advance(&mut tick) {
            run_or_fly(&mut tick);
        }
    }
    hooks::update_timers(&mut tick);
    hooks::apply_surface(&mut tick);
    respawn::remember_checkpoint(&mut tick);
    respawn::respawn_if_fallen(&mut tick);
    modes::announce(&mut tick, &body.mode);

    tick.finish()
}

/// The movement that every body has.
fn run_or_fly(tick: &mut TickState) {
    wall::start(tick);
    jump::take_off(tick);
    match (tick.body.root_motion, tick.body.mode) {
        (Some(motion), _) => hooks::apply_root_motion(tick, motion),
        (None, Mode::Ground(support)) => ground::run(tick, support),
        (None, Mode::Air(flight)) => air::fly(tick, flight),
        (None, Mode::WallRun(run)) => wall::run(tick, run),
        (None, Mode::WallDash(dash)) => wall::advance_dash(tick, dash),
        (None, Mode::Custom(_)) => {}
    }
}
