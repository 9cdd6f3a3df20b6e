//! A bot that plays a character for the checklist.

use std::{fmt, sync::Arc};

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::tape::{Deck, Tape};
use crate::{
    animation::{Animator, Rig},
    camera::{CameraSetup, Shot, View},
    character::Character,
    math::{heading, wrap_degrees, yaw_of},
    movement::{Body, Button, Buttons, Context, Event, Events, Placement, Tuning},
    pilot::{Cue, Headless, Pilot, Steer},
};

pub(super) const VIEWS: [View; 2] = [View::FirstPerson, View::ThirdPerson];

/// No run-up or fall on a station takes longer than this, in seconds.
const PATIENCE: f64 = 30.0;

/// A station may sit this far above or below its floor, in metres.
const STATION_SLACK: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gait {
    Crouch,
    Walk,
    Sprint,
}

impl Gait {
    pub fn speed(self, tuning: &Tuning) -> f64 {
        match self {
            Self::Crouch => tuning.crouch_speed,
            Self::Walk => tuning.walk_speed,
            Self::Sprint => tuning.sprint_speed,
        }
    }

    fn buttons(self) -> Buttons {
        match self {
            Self::Crouch => Buttons::default().with(Button::Crouch),
            Self::Walk => Buttons::default(),
            Self::Sprint => Buttons::default().with(Button::Sprint),
        }
    }
}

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
pub(super) struct Bench<'a> {
    pub context: Context<'a>,
    pub cameras: &'a CameraSetup,
    pub rig: &'a Arc<Rig>,
    pub deck: Deck,
}

impl<'a> Bench<'a> {
    /// The floor at a marked point, or the point itself if it has none.
    pub fn floor_at(&self, point: DVec3) -> DVec3 {
        let floor =
            self.context.world.floor_below(point + DVec3::Y * STATION_SLACK, 2.0 * STATION_SLACK);
        point.with_y(floor.unwrap_or(point.y))
    }

    /// A bot standing on the floor at `at`.
    pub fn start(&self, at: Placement, case: Case) -> Driver<'a> {
        self.drop_at(Placement { feet: self.floor_at(at.feet), ..at }, case)
    }

    /// The same with an animated body, for what depends on the pose.
    pub fn start_animated(&self, at: Placement, case: Case) -> Driver<'a> {
        let driver = self.start(at, case);
        Driver { run: driver.run.animated(Animator::new(self.rig.clone())), ..driver }
    }

    /// A bot exactly at `at`, which may be in the air.
    pub fn drop_at(&self, at: Placement, case: Case) -> Driver<'a> {
        let character = Character::new(Body::at(at, &self.context), &self.context);
        let pilot = Pilot::new(case.view, at.yaw, 0.0);
        let tape = Tape::new(*character.body(), case.view, &self.deck);
        let run = Headless::new(character, pilot, self.context, self.cameras);
        Driver { run, tape, gait: case.gait, origin: at.feet, forward: heading(at.yaw) }
    }
}

/// A character under test. Cloning it branches the run.
#[derive(Clone)]
pub(super) struct Driver<'a> {
    pub run: Headless<'a>,
    pub tape: Tape,
    gait: Gait,
    pub origin: DVec3,
    /// The way that it faced at the start.
    pub forward: DVec2,
}

impl Driver<'_> {
    pub fn body(&self) -> &Body {
        self.run.character.body()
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

    /// Metres from the start, along the way that it faced.
    pub fn progress(&self) -> f64 {
        (self.body().feet - self.origin).xz().dot(self.forward)
    }

    /// One tick's input for going in `direction`, and looking there.
    pub fn cue(&self, direction: DVec2) -> Cue {
        let off = wrap_degrees(yaw_of(direction) - self.run.pilot.look().view_yaw());
        let turn = if direction == DVec2::ZERO { 0.0 } else { off };
        Cue {
            steer: Steer::Toward(direction),
            turn: DVec2::X * turn,
            buttons: self.gait.buttons(),
            ..Cue::default()
        }
    }

    pub fn tick(&mut self, cue: &Cue) -> Events {
        let events = self.run.tick(cue);
        self.tape.add(self.run.character.command());
        events
    }

    pub fn go(&mut self, direction: DVec2) -> Events {
        self.tick(&self.cue(direction))
    }

    pub fn go_for(&mut self, direction: DVec2, seconds: f64) {
        (0..self.ticks_in(seconds)).for_each(|_| drop(self.go(direction)));
    }

    /// One tick straight on, with a jump press or without.
    pub fn forward(&mut self, jump: bool) -> Events {
        let mut cue = self.cue(self.forward);
        if jump {
            cue.buttons = cue.buttons.with(Button::Jump);
        }
        self.tick(&cue)
    }

    /// Runs straight on until the gait's speed is reached, or for as long as patience lasts.
    pub fn reach_speed(&mut self) -> Option<()> {
        self.until(self.forward, |driver, _| driver.body().speed() >= driver.flat_speed() * 0.999)
            .map(drop)
    }

    /// Runs straight on, and stops after the first tick that ends in the air.
    pub fn run_off_edge(&mut self) -> Option<u64> {
        self.until(self.forward, |driver, _| !driver.body().is_grounded())
    }

    /// Steers in `direction` until the body lands, and gives that tick's events.
    pub fn land(&mut self, direction: DVec2) -> Option<Events> {
        (0..self.ticks_in(PATIENCE)).map(|_| self.go(direction)).find(|events| has_landing(events))
    }

    /// Goes in `direction` until `done`, and says how many ticks that took.
    pub fn until(
        &mut self,
        direction: DVec2,
        done: impl Fn(&Self, &Events) -> bool,
    ) -> Option<u64> {
        (1..=self.ticks_in(PATIENCE)).find(|_| {
            let events = self.go(direction);
            done(self, &events)
        })
    }

    pub fn shoot(&mut self) -> Shot {
        self.run.shoot()
    }
}

pub(super) fn has_landing(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Land { .. }))
}

pub(super) fn has_jump(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Jump { .. }))
}
