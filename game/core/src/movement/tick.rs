//! The working state that one tick's stages share.

use super::{Body, Command, Context, Events, Step, Tuning, footing::Feeler};
use crate::collision::Capsule;

pub(super) struct Tick<'a> {
    pub body: Body,
    pub command: Command,
    pub context: &'a Context<'a>,
    pub tuning: &'a Tuning,
    pub dt: f64,
    /// Everything that the body can reach in this tick.
    pub feeler: Feeler<'a>,
    pub events: Events,
    pub stepped: f64,
}

impl<'a> Tick<'a> {
    pub fn begin(body: &Body, command: &Command, context: &'a Context<'a>) -> Self {
        Self {
            body: Body { facing: command.facing(), ..*body },
            command: *command,
            context,
            tuning: context.tuning,
            dt: context.rate.dt(),
            feeler: Feeler::around(body, travel(body, context), context),
            events: Events::default(),
            stepped: 0.0,
        }
    }

    /// Gathers the surroundings again, after the body was moved by something other than its speed.
    pub fn look_around(&mut self) {
        self.feeler = Feeler::around(&self.body, travel(&self.body, self.context), self.context);
    }

    pub fn capsule(&self) -> Capsule {
        self.body.stance.capsule(self.body.feet, self.tuning)
    }

    pub fn finish(self) -> Step {
        Step { body: self.body, events: self.events, stepped: self.stepped }
    }
}

/// The furthest that a body can go in one tick.
fn travel(body: &Body, context: &Context) -> f64 {
    let (tuning, dt) = (context.tuning, context.rate.dt());
    let gain = (tuning.acceleration.max(tuning.braking) + tuning.gravity()) * dt;
    let may_jump =
        if body.is_grounded() || body.velocity.y < 0.0 { tuning.jump_speed } else { 0.0 };
    (body.velocity.length().max(may_jump) + gain) * dt * std::f64::consts::SQRT_2
}
