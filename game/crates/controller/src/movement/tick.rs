//! The working state that one tick's stages share.

use glam::{DVec3, Vec3Swizzles};

use super::{
    Body, Command, Context, Events, Flight, Mode, SKIN, Stat, Step, Support, Tuning, WallReport,
    ground_probe::GroundProbe,
};
use crate::{
    collision::{Capsule, Contact},
    math::{wrap_degrees, yaw_of},
};

pub(super) struct TickState<'a> {
    /// Its velocity here is relative to `base_velocity`.
    pub body: Body,
    pub command: Command,
    pub context: &'a Context<'a>,
    pub tuning: &'a Tuning,
    pub dt: f64,
    /// Everything that the body can reach in this tick.
    pub probe: GroundProbe<'a>,
    /// The velocity of its platform. See [`super::reference_frame`].
    pub base_velocity: DVec3,
    /// The velocity that it was carried at when the tick began. It meets solids in that frame.
    pub carried_velocity: DVec3,
    /// How far moving solids have already pushed it in this tick.
    pub pushed: DVec3,
    pub events: Events,
    pub stepped: f64,
    pub turned: f64,
    pub wall_report: Option<WallReport>,
    pub wished: Option<DVec3>,
    /// The floor that a movement mode has walked the body onto.
    pub walked_on: Option<Support>,
}

impl<'a> TickState<'a> {
    pub fn begin(body: &Body, command: &Command, context: &'a Context<'a>) -> Self {
        let mut tick = Self {
            body: *body,
            command: *command,
            context,
            tuning: context.tuning,
            dt: context.rate.dt(),
            probe: GroundProbe::around(
                body,
                travel(body, body.velocity.length(), context),
                context,
            ),
            base_velocity: body.drift,
            carried_velocity: DVec3::ZERO,
            pushed: DVec3::ZERO,
            events: Events::default(),
            stepped: 0.0,
            turned: 0.0,
            wall_report: None,
            wished: None,
            walked_on: None,
        };
        tick.body.velocity = body.relative_velocity();
        if let Some((solid, point)) = body.carrier() {
            tick.base_velocity = context.world.shift_at(solid, point) / tick.dt;
            tick.carried_velocity = tick.base_velocity;
        }
        tick
    }

    /// Gathers the nearby colliders again, after the body was moved by something other than its speed.
    pub fn refresh_probe(&mut self) {
        self.refresh_probe_by(0.0);
    }

    /// The same, out to `further` beyond where it can get to.
    pub fn refresh_probe_by(&mut self, further: f64) {
        self.probe = GroundProbe::around(&self.body, self.travel() + further, self.context);
    }

    /// The furthest that the body can go in this tick, in its platform's frame or in the world's.
    fn travel(&self) -> f64 {
        let speed = [self.base_velocity, self.uncarried(), DVec3::ZERO]
            .map(|frame| (self.body.velocity + frame).length_squared());
        travel(&self.body, speed.into_iter().fold(0.0, f64::max).sqrt(), self.context)
    }

    /// How far from the capsule a solid can be, and still be touched, run on or picked up in this tick.
    pub fn reach(&self) -> f64 {
        let launch = self.body.launch.map_or(0.0, |velocity| velocity.length() * self.dt);
        let wall = self.context.wall_run.map_or(0.0, |wall| wall.reach);
        let hands = self.context.abilities.map_or(0.0, |abilities| abilities.carry_reach);
        self.travel() + launch + wall.max(hands).max(self.tuning.capsule_radius)
    }

    /// Moves the body and its support directly, with no collision or change of velocity.
    pub fn displace(&mut self, by: DVec3) {
        self.body.feet += by;
        if let Mode::Ground(support) = &mut self.body.mode {
            support.height += by.y;
        }
        self.refresh_probe();
    }

    pub fn capsule(&self) -> Capsule {
        self.body.stance.capsule(self.body.feet, self.tuning)
    }

    /// What the body stands on, by itself or in a movement mode.
    pub fn floor(&self) -> Option<Support> {
        match self.body.mode {
            Mode::Ground(support) => Some(support),
            Mode::Custom(_) => self.walked_on,
            _ => None,
        }
    }

    /// The velocity of `support` under the body.
    pub fn velocity_of(&self, support: &Support) -> DVec3 {
        self.context.world.shift_at(support.solid, self.body.feet.with_y(support.height)) / self.dt
    }

    /// The velocity of what the body has run into. Characters and dynamic bodies never push it.
    pub fn velocity_at(&self, contact: &Contact) -> DVec3 {
        let velocity = match self.context.others.filter(|_| contact.is_character()) {
            // A body in the air keeps pace with a character on the platform that it jumped from.
            Some(others) if !self.body.is_grounded() => others.carried_at(contact.point, self.dt),
            Some(_) => self.carried_velocity,
            None => self.context.world.shift_at(contact.solid, contact.point) / self.dt,
        };
        let is_closing = contact.normal.dot(velocity - self.carried_velocity) > 0.0;
        if (contact.is_character() || contact.is_dynamic) && is_closing {
            self.carried_velocity
        } else {
            velocity
        }
    }

    /// The part of its platform's velocity that has yet to move the body in this tick.
    pub fn uncarried(&self) -> DVec3 {
        self.base_velocity - self.carried_velocity
    }

    /// Makes its velocity relative to another platform's. Its velocity in the world does not change.
    pub fn change_platform(&mut self, velocity: DVec3) {
        self.body.velocity += std::mem::replace(&mut self.base_velocity, velocity) - velocity;
    }

    /// Puts the body in the air, from whatever it was doing.
    pub fn start_falling(&mut self) {
        let peak = match self.body.mode {
            Mode::Air(_) => return,
            Mode::Ground(support) => support.height,
            Mode::WallRun(run) => {
                self.body.wall.last = Some(run);
                self.body.feet.y - SKIN
            }
            Mode::WallDash(_) | Mode::Custom(_) => self.body.feet.y - SKIN,
        };
        self.body.mode = Mode::Air(Flight::falling_from(peak));
    }

    pub fn finish(self) -> Step {
        let mut body = self.body;
        body.facing = match body.mode {
            Mode::WallRun(run) => yaw_of(run.tangent().xz()),
            Mode::Custom(active) if active.holds_facing => body.facing,
            _ => wrap_degrees(self.command.facing() + self.turned),
        };
        if let Mode::Ground(support) = &mut body.mode {
            support.velocity = if body.squeezed { DVec3::ZERO } else { self.velocity_of(support) };
        }
        body.drift = if body.is_grounded() { DVec3::ZERO } else { self.base_velocity };
        body.velocity += body.platform_velocity();
        Step {
            body,
            events: self.events,
            stepped: self.stepped,
            turned: self.turned,
            wall_report: self.wall_report,
            wished: self.wished,
        }
    }
}

/// The furthest that a body can go in one tick, from this speed.
fn travel(body: &Body, speed: f64, context: &Context) -> f64 {
    let (tuning, dt) = (context.tuning, context.rate.dt());
    let gain = (tuning.acceleration.max(tuning.braking) * body.stat(Stat::Grip).max(1.0)
        + tuning.gravity().max(tuning.fall_gravity()))
        * dt;
    (speed + tuning.jump_speed * body.stat(Stat::JumpPower).max(1.0) + gain) * dt
}
