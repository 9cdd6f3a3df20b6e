//! Launches, being downed, and what the ground underfoot does to a body.

use glam::DVec3;

use super::{Lasting, root_motion};
use crate::{
    collision::Pad,
    movement::{Body, Button, Event, Mode, tick::Tick},
};

/// No launch is faster than this, in m/s.
const FASTEST: f64 = 200.0;

impl Body {
    /// Throws it into the air at `velocity` in the next tick, ending any wall run or root motion.
    pub fn launch(&mut self, velocity: DVec3) {
        self.launch = velocity.is_finite().then(|| velocity.clamp_length_max(FASTEST));
    }

    /// Downs it, or with `None` lets it up. A downed body is crouched, and cannot move or jump.
    pub fn set_downed(&mut self, lasting: Option<Lasting>) {
        self.downed = lasting;
    }

    /// Whether it is downed.
    pub fn is_downed(&self) -> bool {
        self.downed.is_some()
    }
}

pub(in crate::movement) fn lie_downed(tick: &mut Tick) {
    if tick.body.is_downed() {
        tick.command = tick.command.hands_off().with(Button::Crouch);
        tick.body.jump_waiting = None;
        root_motion::end(tick, false);
    }
}

pub(in crate::movement) fn launch(tick: &mut Tick) {
    let Some(velocity) = tick.body.launch.take() else { return };
    tick.take_to_air();
    if let Mode::Air(flight) = &mut tick.body.mode {
        (flight.coyote, flight.leapt) = (0.0, false);
    }
    (tick.body.velocity, tick.body.root_motion) = (velocity, None);
    tick.body.wall.first_height = None;
    tick.events.push(Event::Launch);
    tick.look_around();
}

/// Takes on the surface underfoot, which lasts through a jump, and sets off a pad on arriving.
pub(in crate::movement) fn feel_ground(tick: &mut Tick) {
    let Mode::Ground(support) = tick.body.mode else { return };
    let body = &mut tick.body;
    let arrived = body.last_ground.replace(support.solid) != Some(support.solid);
    body.surface = support.surface;
    match tick.context.world.traits(support.solid).pad {
        Some(Pad::Launch(velocity)) => body.launch(velocity),
        Some(Pad::Down { seconds }) if arrived && !body.is_downed() && !body.is_invulnerable() => {
            body.downed = Some(Lasting::For(seconds));
            tick.events.push(Event::Downed);
        }
        _ => {}
    }
}
