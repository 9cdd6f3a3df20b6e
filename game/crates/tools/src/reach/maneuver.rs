//! The things that a player does between two places. A maneuver steers by looking at the body, so
//! it is small to store, and gives the same commands whenever it starts from the same state.

use footwork_controller::{
    clock::TickRate,
    math::{level, yaw_of},
    movement::{Button, Command, Mode},
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::runner::{Runner, Simulator, ticks};

pub(super) use crate::gait::Gait;

/// A walk ends this close to its goal, in metres.
const ARRIVAL: f64 = 0.03;

/// Slower than this counts as not moving, in metres a tick.
const STILL: f64 = 0.002;

/// The longest run towards a take-off, and the longest flight, in seconds.
pub(super) const MAX_RUN: f64 = 4.0;
const MAX_FLIGHT: f64 = 30.0;

impl Gait {
    /// Moves, faces, aims and holds the stick one way, as abilities and wall runs need.
    pub(super) fn steer(self, wish: DVec2) -> Command {
        self.toward(wish).with_aim(DVec2::X * yaw_of(wish)).with_stick(DVec2::Y * wish.length())
    }

    /// No movement, in the same stance.
    fn rest(self, runner: &Runner) -> Command {
        let command = Command::default().with_facing(runner.body.facing);
        if self == Self::Crouch { command.with(Button::Crouch) } else { command }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Maneuver {
    /// Ticks to stand still first, for a moving platform to come.
    pub wait: u32,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// Goes to a point, and stops there.
    Walk {
        to: DVec2,
        gait: Gait,
    },
    /// Holds one direction for a distance. It slides round door frames and off ledges.
    Push {
        direction: DVec2,
        distance: f64,
        gait: Gait,
    },
    Leap(Leap),
    /// From a wall run: goes on for some ticks, presses a button, and steers away by `outwards`.
    LeaveWall {
        after: u32,
        button: Option<Button>,
        outwards: f64,
    },
    /// In a movement mode: holds one direction and a button, until the body is somewhere new.
    Steer {
        direction: DVec2,
        button: Option<Button>,
    },
}

/// A run-up, a take-off and a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leap {
    pub target: DVec3,
    pub gait: Gait,
    /// How far it first backs away from the target, in metres.
    pub run_up: f64,
    /// How many ticks it runs for, and what it then presses.
    pub run: u32,
    pub button: Option<Button>,
    /// It brakes in the air to come down on the target, in place of flying as far as it can.
    pub is_aimed: bool,
}

/// How long a body that is `rising` takes to come down to `height` above where it is, with these
/// gravities on the way up and down. It is NaN if the body never gets that high.
pub(super) fn flight_seconds(rising: f64, height: f64, [up, down]: [f64; 2]) -> f64 {
    let first = if rising > 0.0 { up } else { down };
    rising / first + ((rising * rising / first - 2.0 * height) / down).sqrt()
}

impl From<Action> for Maneuver {
    fn from(action: Action) -> Self {
        Self { wait: 0, action }
    }
}

impl Runner {
    pub fn perform(&mut self, sim: &mut Simulator, maneuver: Maneuver) {
        self.wait(sim, maneuver.wait);
        match maneuver.action {
            Action::Walk { to, gait } => self.walk(sim, to, gait),
            Action::Push { direction, distance, gait } => self.push(sim, direction, distance, gait),
            Action::Leap(leap) => {
                let direction = self.back_up(sim, &leap);
                for _ in 0..leap.run {
                    self.step(sim, leap.gait.steer(direction));
                }
                self.take_off(sim, &leap, direction);
                self.finish_leap(sim, &leap, direction);
            }
            Action::LeaveWall { after, button, outwards } => {
                self.leave_wall(sim, after, button, outwards);
            }
            Action::Steer { direction, button } => self.steer_in_mode(sim, direction, button),
        }
    }

    /// Falls from the spawn to the floor. It takes at least a tick, as a scenario must.
    pub fn settle(&mut self, sim: &mut Simulator) {
        self.wait(sim, 1);
        self.come_to_rest(sim, Gait::Walk);
    }

    pub fn wait(&mut self, sim: &mut Simulator, ticks: u32) {
        for _ in 0..ticks {
            self.step(sim, Gait::Walk.rest(self));
        }
    }

    fn walk(&mut self, sim: &mut Simulator, to: DVec2, gait: Gait) {
        let (speed, braking) = (gait.speed(sim.tuning()), sim.tuning().braking);
        let limit = ticks(2.0 + 2.0 * to.distance(self.body.feet.xz()) / speed);
        let (mut still, mut direction) = (0, DVec2::ZERO);
        for _ in 0..limit {
            let (towards, distance) = (to - self.body.feet.xz()).normalize_and_length();
            let has_passed = towards.dot(direction) < 0.0;
            if distance < ARRIVAL || has_passed || still > 2 || self.is_interrupted() {
                break;
            }
            direction = towards;
            let pace = ((1.3 * braking * distance).sqrt() / speed).min(1.0);
            let moved = self.step(sim, gait.steer(direction * pace));
            still = if moved < STILL { still + 1 } else { 0 };
            if self.was_launched {
                break;
            }
        }
        self.come_to_rest(sim, gait);
    }

    fn push(&mut self, sim: &mut Simulator, direction: DVec2, distance: f64, gait: Gait) {
        let (start, command) = (self.body.feet, gait.steer(direction));
        let (mut still, mut falling) = (0, 0);
        for _ in 0..ticks(0.6 + 2.0 * distance / gait.speed(sim.tuning())) {
            let before = self.body.feet;
            self.step(sim, command);
            let progress = (self.body.feet - before).xz().dot(direction);
            still = if progress < STILL / 2.0 { still + 1 } else { 0 };
            falling = if self.body.is_grounded() { 0 } else { falling + 1 };
            let is_far_enough = self.body.feet.xz().distance(start.xz()) >= distance;
            let is_off = falling > 2 || self.was_launched || self.is_interrupted();
            if is_far_enough || still > 3 || is_off {
                break;
            }
        }
        self.come_to_rest(sim, gait);
    }

    /// Walks back for a leap's run-up, and returns the direction to run in.
    pub fn back_up(&mut self, sim: &mut Simulator, leap: &Leap) -> DVec2 {
        let direction = (leap.target - self.body.feet).xz().normalize_or(DVec2::Y);
        if leap.run_up > 0.0 {
            self.walk(sim, self.body.feet.xz() - direction * leap.run_up, Gait::Walk);
        }
        direction
    }

    pub fn take_off(&mut self, sim: &mut Simulator, leap: &Leap, direction: DVec2) {
        let command = leap.gait.steer(direction);
        self.step(sim, leap.button.map_or(command, |button| command.with(button)));
    }

    /// Flies, lands and stops. Returns how close it came to the target while it was high enough.
    pub fn finish_leap(&mut self, sim: &mut Simulator, leap: &Leap, direction: DVec2) -> f64 {
        let (tuning, dt) = (sim.tuning(), TickRate::default().dt());
        // The most that the velocity can be changed by in a tick.
        let air_control = (tuning.acceleration * tuning.air_control * dt).max(1e-6);
        let (gravity, fall_gravity) = (tuning.gravity(), tuning.fall_gravity());
        let air_jumps = if leap.button == Some(Button::Jump) { tuning.air_jumps } else { 0 };
        let (lowest, mut closest) = (leap.target.y - sim.tuning().step_height, f64::INFINITY);
        self.fly(sim, |runner| {
            let (left, rising) = (leap.target - runner.body.feet, runner.body.velocity.y);
            if runner.body.feet.y >= lowest {
                closest = closest.min(left.xz().length());
            }
            let seconds = flight_seconds(rising, left.y, [gravity, fall_gravity]);
            let is_aiming = leap.is_aimed && seconds > 0.0;
            let change = left.xz() / seconds - runner.body.velocity.xz();
            let command = leap.gait.steer(if is_aiming { change / air_control } else { direction });
            // An air jump goes furthest from just above the target, and highest from the apex.
            let is_due = rising <= 0.0 && runner.body.feet.y + rising * dt <= leap.target.y;
            let has_one = matches!(runner.body.mode, Mode::Air(it) if it.air_jumps < air_jumps);
            if is_due && has_one { command.with(Button::Jump) } else { command }
        });
        // A body that has only just caught the edge walks on to the target.
        let left = leap.target - self.body.feet;
        if self.body.is_grounded() && left.xz().dot(direction) > 0.0 && left.length() < 1.0 {
            self.walk(sim, leap.target.xz(), Gait::Walk);
        }
        self.come_to_rest(sim, Gait::Walk);
        closest
    }

    fn leave_wall(&mut self, sim: &mut Simulator, after: u32, button: Option<Button>, out: f64) {
        let Mode::WallRun(mut run) = self.body.mode else { return };
        for _ in 0..after {
            self.step(sim, Gait::Sprint.steer(run.tangent().xz()));
            let Mode::WallRun(next) = self.body.mode else { break };
            run = next;
        }
        let command = Gait::Sprint.steer((run.tangent() + run.normal * out).xz().normalize());
        self.step(sim, button.map_or(command, |button| command.with(button)));
        self.fly(sim, |_| command);
        self.come_to_rest(sim, Gait::Walk);
    }

    /// Steps until the body lands, or hangs somewhere without landing.
    pub fn fly(&mut self, sim: &mut Simulator, mut command: impl FnMut(&Self) -> Command) {
        let (mut lowest, mut hanging) = (f64::INFINITY, 0);
        for _ in 0..ticks(MAX_FLIGHT) {
            let is_in_mode = self.body.mode.custom().is_some();
            if self.body.is_grounded()
                || is_in_mode
                || self.is_interrupted()
                || hanging > ticks(4.0)
            {
                break;
            }
            self.step(sim, command(self));
            hanging = if self.body.feet.y < lowest - STILL { 0 } else { hanging + 1 };
            lowest = lowest.min(self.body.feet.y);
        }
    }

    /// Stops on the ground, or in the middle of a moving platform. At its edge, whatever the platform
    /// passes could scrape the body off.
    pub fn come_to_rest(&mut self, sim: &mut Simulator, gait: Gait) {
        self.stop(sim, gait);
        let under = sim.platform_under(&self.body);
        let Some(&platform) = sim.platforms.iter().find(|it| Some(it.solid) == under) else {
            return;
        };
        for _ in 0..ticks(MAX_RUN) {
            let left = (platform.top(self.tick) - self.body.feet).xz();
            if left.length() < sim.tuning().capsule_radius / 2.0
                || sim.platform_under(&self.body) != under
            {
                break;
            }
            self.step(sim, gait.steer(left));
        }
        self.stop(sim, gait);
    }

    /// Lets go of the stick until the body stands still.
    fn stop(&mut self, sim: &mut Simulator, gait: Gait) {
        for _ in 0..ticks(MAX_RUN) {
            self.fly(sim, |runner| {
                let onwards = runner.body.velocity.xz().normalize_or_zero();
                if runner.was_launched { gait.steer(onwards) } else { gait.rest(runner) }
            });
            let Mode::Ground(support) = self.body.mode else { return };
            let is_on_pad = sim.world.traits(support.solid).pad.is_some() && !self.was_launched;
            let speed = level((self.body.velocity - support.velocity).xz()).length();
            if speed < 0.4 && self.body.recovery <= 0.0 && !is_on_pad {
                return;
            }
            self.step(sim, gait.rest(self));
        }
    }
}
