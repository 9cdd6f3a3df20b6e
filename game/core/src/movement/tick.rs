//! The working state that one tick's stages share.

use glam::DVec3;

use super::{Body, Command, Context, Events, Mode, Step, Support, Tuning, footing::Feeler};
use crate::{collision::Capsule, math::wrap_degrees};

pub(super) struct Tick<'a> {
    /// While it is on the ground, its velocity here is relative to `deck`.
    pub body: Body,
    pub command: Command,
    pub context: &'a Context<'a>,
    pub tuning: &'a Tuning,
    pub dt: f64,
    /// Everything that the body can reach in this tick.
    pub feeler: Feeler<'a>,
    /// The velocity of the ground underfoot; zero in the air.
    pub deck: DVec3,
    /// How far moving solids have already pushed it in this tick.
    pub pushed: DVec3,
    /// How far a deck had carried it in this tick when it jumped off.
    pub carried: DVec3,
    pub events: Events,
    pub stepped: f64,
    pub turned: f64,
}

impl<'a> Tick<'a> {
    pub fn begin(body: &Body, command: &Command, context: &'a Context<'a>) -> Self {
        let mut tick = Self {
            body: *body,
            command: *command,
            context,
            tuning: context.tuning,
            dt: context.rate.dt(),
            feeler: Feeler::around(body, travel(body, context), context),
            deck: DVec3::ZERO,
            pushed: DVec3::ZERO,
            carried: DVec3::ZERO,
            events: Events::default(),
            stepped: 0.0,
            turned: 0.0,
        };
        if let Mode::Ground(support) = body.mode {
            tick.body.velocity -= support.velocity;
            tick.deck = tick.velocity_of(&support);
        }
        tick
    }

    /// Gathers the surroundings again, after the body was moved by something other than its speed.
    pub fn look_around(&mut self) {
        let in_world = Body { velocity: self.body.velocity + self.deck, ..self.body };
        let travel = travel(&self.body, self.context).max(travel(&in_world, self.context));
        self.feeler = Feeler::around(&self.body, travel, self.context);
    }

    /// Moves the body without its say, and its support with it.
    pub fn displace(&mut self, by: DVec3) {
        self.body.feet += by;
        if let Mode::Ground(support) = &mut self.body.mode {
            support.height += by.y;
        }
        self.look_around();
    }

    pub fn capsule(&self) -> Capsule {
        self.body.stance.capsule(self.body.feet, self.tuning)
    }

    /// The velocity of `support` under the body.
    pub fn velocity_of(&self, support: &Support) -> DVec3 {
        self.context.world.came_by(support.solid, self.body.feet.with_y(support.height)) / self.dt
    }

    /// Takes the deck's velocity along into the air.
    pub fn leave_deck(&mut self) {
        self.body.velocity += std::mem::take(&mut self.deck);
    }

    pub fn finish(self) -> Step {
        let mut body = self.body;
        body.facing = wrap_degrees(self.command.facing() + self.turned);
        if let Mode::Ground(support) = &mut body.mode {
            support.velocity = if body.squeezed { DVec3::ZERO } else { self.velocity_of(support) };
            body.velocity += support.velocity;
        }
        Step { body, events: self.events, stepped: self.stepped, turned: self.turned }
    }
}

/// The furthest that a body can go in one tick.
fn travel(body: &Body, context: &Context) -> f64 {
    let (tuning, dt) = (context.tuning, context.rate.dt());
    let gain = (tuning.acceleration.max(tuning.braking) + tuning.gravity()) * dt;
    (body.velocity.length() + tuning.jump_speed + gain) * dt
}
