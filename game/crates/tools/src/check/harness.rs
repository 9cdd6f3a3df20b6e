//! The checklist's test harness, and the bot that plays the character.

use std::{fmt, sync::Arc};

use footwork_animation::{Animator, Rig};
use footwork_camera::{CameraSetup, Shot, View};
use footwork_controller::{
    character::Character,
    math::{heading, wrap_degrees, yaw_of},
    movement::{Body, Button, Context, Event, Events, MovementMode, Placement, Tuning},
};
use footwork_input::Device;
use footwork_player::{HeadlessPlayer, PlayerController, Steer, TickInput};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    checks::Checks,
    command_log::{CommandLog, LatestRun, RunStart},
};

pub(super) use crate::gait::Gait;

pub(super) const VIEWS: [View; 2] = [View::FirstPerson, View::ThirdPerson];

/// No run-up or fall on a station takes longer than this, in seconds.
const TIMEOUT: f64 = 30.0;

/// A time this near to a whole number of ticks is that number, in ticks.
const TICK_TOLERANCE: f64 = 1e-7;

/// A station may sit this far above or below its floor, in metres.
const STATION_SLACK: f64 = 0.5;

/// One way of playing a station.
#[derive(Clone, Copy, Debug)]
pub(super) struct Case {
    pub gait: Gait,
    pub view: View,
}

impl Case {
    /// Each of `gaits` in both camera modes.
    pub fn each<const N: usize>(gaits: [Gait; N]) -> impl Iterator<Item = Self> {
        gaits.into_iter().flat_map(|gait| VIEWS.map(|view| Self { gait, view }))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", format!("{:?}", self.gait).to_lowercase(), self.view.label())
    }
}

/// What every run of the checklist shares.
#[derive(Clone)]
pub(super) struct Harness<'a> {
    pub context: Context<'a>,
    pub cameras: &'a CameraSetup,
    pub rig: &'a Arc<Rig>,
    pub latest: LatestRun,
    pub device: Device,
}

impl<'a> Harness<'a> {
    /// The same harness with another tuning.
    pub fn with_tuning(&self, tuning: &'a Tuning) -> Self {
        let mut harness = self.clone();
        harness.context.tuning = tuning;
        harness
    }

    /// Measures with the mouse and then with the gamepad, which has its own camera rigs and follows.
    pub fn on_each_device(&self, checks: &mut Checks, measure: impl Fn(&Self, &mut Checks)) {
        for device in [Device::Keyboard, Device::Pad] {
            checks.device = device;
            measure(&Self { device, ..self.clone() }, checks);
        }
        checks.device = self.device;
    }

    /// The most whole ticks that fit in `seconds`.
    pub fn ticks_within(&self, seconds: f64) -> u64 {
        (seconds / self.context.rate.dt() + TICK_TOLERANCE).floor() as u64
    }

    /// How long a timer that is set to `seconds` runs, since it ends on a whole tick.
    pub fn timer_seconds(&self, seconds: f64) -> f64 {
        let dt = self.context.rate.dt();
        (seconds / dt - TICK_TOLERANCE).ceil().abs() * dt
    }

    /// The floor under a waypoint, or the waypoint itself if there is no floor.
    pub fn floor_at(&self, point: DVec3) -> DVec3 {
        let floor =
            self.context.world.floor_below(point + DVec3::Y * STATION_SLACK, 2.0 * STATION_SLACK);
        point.with_y(floor.unwrap_or(point.y))
    }

    /// A bot standing on the floor at `at`.
    pub fn start(&self, at: Placement, case: Case) -> CheckBot<'a> {
        self.drop_at(Placement { feet: self.floor_at(at.feet), ..at }, case)
    }

    /// Like `start`, but with an animated body, for checks that depend on the pose.
    pub fn start_animated(&self, at: Placement, case: Case) -> CheckBot<'a> {
        let bot = self.start(at, case);
        CheckBot { run: bot.run.animated(Animator::new(self.rig.clone())), ..bot }
    }

    /// A bot exactly at `at`, which may be in the air.
    pub fn drop_at(&self, at: Placement, case: Case) -> CheckBot<'a> {
        let character = Character::new(Body::at(at, &self.context), &self.context);
        let mut player = PlayerController::new(case.view, at.yaw, 0.0);
        player.use_device(self.device);
        let (body, tuning) = (*character.body(), self.context.tuning.clone());
        let start = RunStart { body, view: case.view, device: self.device, tuning };
        let log = CommandLog::new(start, &self.latest);
        let run = HeadlessPlayer::new(character, player, self.context, self.cameras);
        CheckBot { run, log, gait: case.gait, origin: at.feet, forward: heading(at.yaw) }
    }
}

/// A character under test. Cloning it branches the run.
#[derive(Clone)]
pub(super) struct CheckBot<'a> {
    pub run: HeadlessPlayer<'a>,
    pub log: CommandLog,
    gait: Gait,
    pub origin: DVec3,
    /// The direction that it faced at the start.
    pub forward: DVec2,
}

impl CheckBot<'_> {
    pub fn body(&self) -> &Body {
        self.run.character.body()
    }

    pub fn is_in<M: MovementMode>(&self) -> bool {
        self.body().mode.name() == M::NAME
    }

    pub fn dt(&self) -> f64 {
        self.run.context.rate.dt()
    }

    pub fn ticks_in(&self, seconds: f64) -> u64 {
        self.run.context.rate.ticks_in(seconds)
    }

    /// The speed of its gait on the flat.
    pub fn flat_speed(&self) -> f64 {
        self.gait.speed(self.run.context.tuning)
    }

    /// Metres from the start, along `forward`.
    pub fn progress(&self) -> f64 {
        (self.body().feet - self.origin).xz().dot(self.forward)
    }

    /// One tick's input for going in `direction`, and looking there.
    pub fn input(&self, direction: DVec2) -> TickInput {
        let yaw_error = wrap_degrees(yaw_of(direction) - self.run.controller.look().view_yaw());
        let turn = if direction == DVec2::ZERO { 0.0 } else { yaw_error };
        TickInput::default()
            .with_steer(Steer::Toward(direction))
            .with_turn(DVec2::X * turn)
            .with_buttons(self.gait.buttons())
    }

    pub fn tick(&mut self, input: &TickInput) -> Events {
        let events = self.run.tick(input);
        self.log.add(self.run.character.command());
        events
    }

    pub fn go(&mut self, direction: DVec2) -> Events {
        self.tick(&self.input(direction))
    }

    pub fn go_for(&mut self, direction: DVec2, seconds: f64) {
        (0..self.ticks_in(seconds)).for_each(|_| drop(self.go(direction)));
    }

    /// One tick straight on, with a jump press or without.
    pub fn forward(&mut self, jump: bool) -> Events {
        let mut input = self.input(self.forward);
        if jump {
            input.buttons = input.buttons.with(Button::Jump);
        }
        self.tick(&input)
    }

    /// Runs straight ahead until it reaches the gait's speed; `None` on a timeout.
    pub fn reach_speed(&mut self) -> Option<()> {
        self.until(self.forward, |bot, _| bot.body().speed() >= bot.flat_speed() * 0.999).map(drop)
    }

    /// Runs straight on, and stops after the first tick that ends in the air.
    pub fn run_off_edge(&mut self) -> Option<u64> {
        self.until(self.forward, |bot, _| !bot.body().is_grounded())
    }

    /// Steers in `direction` until the body lands, and returns that tick's events.
    pub fn land(&mut self, direction: DVec2) -> Option<Events> {
        (0..self.ticks_in(TIMEOUT)).map(|_| self.go(direction)).find(|events| has_landing(events))
    }

    /// Moves in `direction` until `done`, and returns how many ticks that took.
    pub fn until(
        &mut self,
        direction: DVec2,
        mut done: impl FnMut(&Self, &Events) -> bool,
    ) -> Option<u64> {
        (1..=self.ticks_in(TIMEOUT)).find(|_| {
            let events = self.go(direction);
            done(self, &events)
        })
    }

    pub fn update_camera(&mut self) -> Shot {
        self.run.shoot()
    }
}

pub(super) fn has_landing(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Land { .. }))
}

pub(super) fn has_jump(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Jump { .. }))
}
