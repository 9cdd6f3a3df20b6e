//! The working state that one tick's stages share.

use glam::{DVec3, Vec3Swizzles};

use super::{
    Body, Command, Context, Events, Flight, Mode, SKIN, Stat, Step, Support, Tuning, WallReport,
    ground_probe::GroundProbe,
};
use crate::{
    collision::Capsule,
    math::{flat, wrap_degrees, yaw_of},
};

pub(super) struct TickState<'a> {
    /// While it is on the ground, its velocity here is relative to `base_velocity`.
    pub body: Body,
    pub command: Command,
    pub context: &'a Context<'a>,
    pub tuning: &'a Tuning,
    pub dt: f64,
    /// Everything that the body can reach in this tick.
    pub probe: GroundProbe<'a>,
    /// The velocity of the moving platform or other ground underfoot; zero in the air.
    pub base_velocity: DVec3,
    /// How far moving solids have already pushed it in this tick.
    pub pushed: DVec3,
    /// How far a platform had carried it in this tick when it jumped off.
    pub carried: DVec3,
    pub events: Events,
    pub stepped: f64,
    pub turned: f64,
    pub wall_report: Option<WallReport>,
    pub wished: Option<DVec3>,
}

impl<'a> TickState<'a> {
    pub fn begin(body: &Body, command: &Command, context: &'a Context<'a>) -> Self {
        let mut tick = Self {
            body: *body,
            command: *command,
            context,
            tuning: context.tuning,
            dt: context.rate.dt(),
            probe: GroundProbe::around(body, travel(body, context), context),
            base_velocity: DVec3::ZERO,
            pushed: DVec3::ZERO,
            carried: DVec3::ZERO,
            events: Events::default(),
            stepped: 0.0,
            turned: 0.0,
            wall_report: None,
            wished: None,
        };
        if let Mode::Ground(support) = body.mode {
            tick.body.velocity -= support.velocity;
            tick.base_velocity = tick.velocity_of(&support);
        }
        tick
    }

    /// Gathers the nearby colliders again, after the body was moved by something other than its speed.
    pub fn refresh_probe(&mut self) {
        self.refresh_probe_by(0.0);
    }

    /// The same, out to `further` beyond where it can get to.
    pub fn refresh_probe_by(&mut self, further: f64) {
        let in_world = Body { velocity: self.body.velocity + self.base_velocity, ..self.body };
        let travel = travel(&self.body, self.context).max(travel(&in_world, self.context));
        self.probe = GroundProbe::around(&self.body, travel + further, self.context);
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

    /// The velocity of `support` under the body.
    pub fn velocity_of(&self, support: &Support) -> DVec3 {
        self.context.world.shift_at(support.solid, self.body.feet.with_y(support.height)) / self.dt
    }

    /// Adds the platform's velocity to the body's as it leaves the ground.
    pub fn leave_platform(&mut self) {
        self.body.drift = flat(self.base_velocity);
        self.body.velocity += std::mem::take(&mut self.base_velocity);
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
            Mode::WallDash(_) => self.body.feet.y - SKIN,
        };
        self.leave_platform();
        self.body.mode = Mode::Air(Flight { peak, coyote: 0.0, leapt: false });
    }

    pub fn finish(self) -> Step {
        let mut body = self.body;
        body.facing = match body.mode {
            Mode::WallRun(run) => yaw_of(run.tangent().xz()),
            _ => wrap_degrees(self.command.facing() + self.turned),
        };
        if let Mode::Ground(support) = &mut body.mode {
            support.velocity = if body.squeezed { DVec3::ZERO } else { self.velocity_of(support) };
            body.velocity += support.velocity;
        }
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

/// The furthest that a body can go in one tick.
fn travel(body: &Body, context: &Context) -> f64 {
    let (tuning, dt) = (context.tuning, context.rate.dt());
    let gain = (tuning.acceleration.max(tuning.braking) * body.stat(Stat::Grip).max(1.0)
        + tuning.gravity())
        * dt;
    (body.velocity.length() + tuning.jump_speed * body.stat(Stat::JumpPower).max(1.0) + gain) * dt
}
