//! Launches, being downed, and what the ground underfoot does to a body.

use glam::DVec3;

use super::{Lasting, root_motion};
use crate::{
    collision::Pad,
    movement::{Body, Button, Event, Mode, tick::TickState},
};

/// No launch is faster than this, in m/s.
const MAX_SPEED: f64 = 200.0;

impl Body {
    /// Throws it into the air at `velocity` in the next tick, ending any wall run or root motion.
    /// The velocity is relative to [`Self::platform_velocity`].
    pub fn launch(&mut self, velocity: DVec3) {
        self.launch = velocity.is_finite().then(|| velocity.clamp_length_max(MAX_SPEED));
    }

    /// Knocks it down; `None` lets it up. A downed body is crouched, and cannot move or jump.
    pub fn set_downed(&mut self, lasting: Option<Lasting>) {
        self.downed = lasting;
    }

    /// Whether it is downed.
    pub fn is_downed(&self) -> bool {
        self.downed.is_some()
    }
}

pub(in crate::movement) fn apply_downed(tick: &mut TickState) {
    if tick.body.is_downed() {
        tick.command = tick.command.without_input().with(Button::Crouch);
        tick.body.jump_waiting = None;
        if !tick.body.root_motion.is_some_and(|it| it.is_a_drag()) {
            root_motion::end(tick, false);
        }
    }
}

pub(in crate::movement) fn launch(tick: &mut TickState) {
    let Some(velocity) = tick.body.launch.take() else { return };
    tick.start_falling();
    if let Mode::Air(flight) = &mut tick.body.mode {
        (flight.coyote, flight.leapt, flight.can_cut) = (0.0, false, false);
    }
    (tick.body.velocity, tick.body.root_motion) = (velocity, None);
    tick.body.wall.first_height = None;
    tick.events.push(Event::Launch);
    tick.refresh_probe();
}

/// Records the ground's surface type, which lasts through a jump, and triggers any pad.
pub(in crate::movement) fn apply_surface(tick: &mut TickState) {
    let Some(support) = tick.floor() else { return };
    let body = &mut tick.body;
    let arrived = body.last_ground.replace(support.solid) != Some(support.solid);
    let traits = tick.context.world.traits(support.solid);
    (body.surface, body.surface_effects) = (support.surface, traits.surface_effects);
    match traits.pad {
        Some(Pad::Launch(velocity)) => body.launch(velocity),
        Some(Pad::Down { seconds }) if arrived && !body.is_downed() && !body.is_invulnerable() => {
            body.downed = Some(Lasting::For(seconds));
            tick.events.push(Event::Downed);
        }
        _ => {}
    }
}
