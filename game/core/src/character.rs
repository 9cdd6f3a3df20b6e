//! A body together with what is needed to draw it smoothly between ticks.

use glam::{DAffine3, DVec3};

use crate::{
    collision::{SolidId, World},
    math::{Spring, eased, flat, lerp, wrap_degrees},
    movement::{self, Bearing, Body, Command, Context, Event, Events, Mode, Outline, WallReport},
};

/// How fast the view closes on a step, per second. On 45 cm stairs at 6.5 m/s it trails by 55 cm;
/// slower would break the checklist's 60 cm, and faster lets each riser through as a jolt.
const STEP_EASE_RATE: f64 = 30.0;

/// The view never trails a step by more than this, in metres, however steep the stairs.
const LONGEST_STEP_LAG: f64 = 0.9;

/// How fast the drawn height closes on a crouch or a stand, per second.
const STANCE_EASE_RATE: f64 = 22.0;

/// How far the knees give in a hard landing, as a share of the height.
const KNEE_BEND: f64 = 0.18;

/// A downed figure is drawn at this share of its standing height.
const DOWNED_HEIGHT: f64 = 0.35;

/// How fast a correction fades from view, per second. One of over this many metres is a cut.
const CORRECTION_FADE_RATE: f64 = 15.0;
const LONGEST_FADE: f64 = 3.0;

/// What there is to see of a body that is not stepped here, besides its state.
pub(crate) struct Glimpse {
    pub step_lag: f64,
    pub height: f64,
    pub wished: DVec3,
    /// The move that its deck has made, and the seconds that have passed, since the last.
    pub deck_shift: DAffine3,
    pub dt: f64,
}

/// The eyes' offsets from those of the capsule, in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Socket {
    pub animated: DVec3,
    pub steady: DVec3,
    /// From -1 to 1 with each step, and 0 at rest.
    pub wave: f64,
}

impl Socket {
    /// The offset of a camera that removes a share of the head's sway, and adds a `bob` of its own.
    pub fn offset(&self, stabilisation: f64, bob: f64) -> DVec3 {
        self.animated.lerp(self.steady, stabilisation) + DVec3::Y * (bob * self.wave)
    }

    pub fn blend(&self, other: &Self, share: f64) -> Self {
        Self {
            animated: self.animated.lerp(other.animated, share),
            steady: self.steady.lerp(other.steady, share),
            wave: lerp(self.wave, other.wave, share),
        }
    }
}

/// A body as it is drawn at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The lowest point of the capsule.
    pub feet: DVec3,
    /// How far above `feet` the figure is drawn while a step is eased.
    pub step_lag: f64,
    /// The figure's height, eased through crouches and landings.
    pub height: f64,
    /// The yaw that the body faces.
    pub facing: f64,
    /// How far the view is drawn behind a turn that a deck has already given the body, in degrees.
    pub turn_lag: f64,
    /// The centre of the capsule's upper end, which is always a radius clear of every solid.
    pub(crate) clear_point: DVec3,
    /// What it carries, which its own camera passes through.
    pub(crate) load: Option<SolidId>,
    /// Seconds since the character was placed.
    pub(crate) age: f64,
    /// Horizontal, over whatever it stands on.
    pub(crate) velocity: DVec3,
    /// All that decks have carried it by since it was placed.
    pub(crate) deck: DAffine3,
    /// How an animated head moves the eyes, if there is one.
    pub(crate) socket: Option<Socket>,
}

impl Pose {
    /// Where its feet are drawn.
    pub(crate) fn eased_feet(&self) -> DVec3 {
        self.feet + DVec3::Y * self.step_lag
    }
}

/// A body, and its last two poses.
#[derive(Clone, Debug)]
pub struct Character {
    body: Body,
    steps: Spring,
    stance: Spring,
    previous: Pose,
    current: Pose,
    turned: f64,
    /// The height that the figure was heading for in the last tick.
    aimed_height: f64,
    wall_report: Option<WallReport>,
    wished: Option<DVec3>,
    command: Command,
    /// How far from the body it is drawn, while a correction fades.
    error: DVec3,
}

impl Character {
    /// A character with nothing left to ease.
    pub fn new(body: Body, context: &Context) -> Self {
        let (steps, stance) = (Spring::default(), Spring::default());
        let pose = pose(&body, &steps, &stance, context);
        Self {
            body,
            steps,
            stance,
            previous: pose,
            current: pose,
            turned: 0.0,
            aimed_height: pose.height,
            wall_report: None,
            wished: None,
            command: Command::default().with_facing(body.facing),
            error: DVec3::ZERO,
        }
    }

    /// The state after the last tick.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The state, for another system to change through its hooks before the next tick.
    pub fn body_mut(&mut self) -> &mut Body {
        &mut self.body
    }

    /// The last thing that wall running decided.
    pub fn wall_report(&self) -> Option<&WallReport> {
        self.wall_report.as_ref()
    }

    /// How far a deck turned it in the last tick, in degrees.
    pub(crate) fn turned(&self) -> f64 {
        self.turned
    }

    /// The horizontal velocity that it is heading for on the ground.
    pub(crate) fn wished(&self) -> DVec3 {
        self.wished.unwrap_or(self.current.velocity)
    }

    /// Runs one tick.
    pub fn tick(&mut self, command: &Command, context: &Context) -> Events {
        let step = movement::step(&self.body, command, context);
        if step.events.contains(&Event::Respawn) {
            *self = Self { command: *command, ..Self::new(step.body, context) };
            return step.events;
        }
        let dt = context.rate.dt();
        self.command = *command;
        self.steps.advance(step.stepped, STEP_EASE_RATE, dt);
        self.steps.offset = self.steps.offset.clamp(-LONGEST_STEP_LAG, LONGEST_STEP_LAG);
        let was = std::mem::replace(&mut self.aimed_height, height(&step.body, context));
        let grew = self.aimed_height - was;
        self.stance.advance(grew, STANCE_EASE_RATE, dt);
        let shift = match self.body.mode {
            Mode::Ground(support) => context.world.shift(support.solid),
            _ => None,
        };
        (self.body, self.turned, self.wished) = (step.body, step.turned, step.wished);
        if step.wall_report.is_some() {
            self.wall_report = step.wall_report;
        }
        self.previous = self.current;
        self.current = Pose {
            age: self.previous.age + dt,
            deck: shift.map_or(self.previous.deck, |shift| *shift * self.previous.deck),
            ..pose(&self.body, &self.steps, &self.stance, context)
        };
        if self.error != DVec3::ZERO {
            let left = self.error * (1.0 - eased(CORRECTION_FADE_RATE, dt));
            self.error = if left.length() > 1e-4 { left } else { DVec3::ZERO };
            self.current.feet += self.error;
        }
        step.events
    }

    /// The command of its last tick.
    pub(crate) fn command(&self) -> Command {
        self.command
    }

    /// Replaces its state. It goes on being drawn where it was, and closes on the new place.
    pub(crate) fn correct(&mut self, body: Body, context: &Context) {
        self.error += self.body.feet - body.feet;
        self.body = body;
        if self.error.length() > LONGEST_FADE {
            *self = Self { command: self.command, ..Self::new(body, context) };
        }
    }

    /// Takes on a state that was worked out elsewhere, for one drawn frame.
    pub(crate) fn show(&mut self, body: Body, glimpse: &Glimpse, context: &Context) {
        self.current = Pose {
            step_lag: glimpse.step_lag,
            height: glimpse.height,
            age: self.current.age + glimpse.dt,
            deck: glimpse.deck_shift * self.current.deck,
            ..pose(&body, &self.steps, &self.stance, context)
        };
        (self.body, self.previous, self.wished) = (body, self.current, Some(glimpse.wished));
    }

    /// The pose `blend` of the way from the tick before last (0) to the last (1).
    pub fn pose(&self, blend: f64) -> Pose {
        let (from, to) = (&self.previous, &self.current);
        Pose {
            feet: from.feet.lerp(to.feet, blend),
            step_lag: lerp(from.step_lag, to.step_lag, blend),
            height: lerp(from.height, to.height, blend),
            facing: wrap_degrees(from.facing + wrap_degrees(to.facing - from.facing) * blend),
            load: to.load,
            turn_lag: self.turned * (1.0 - blend),
            clear_point: from.clear_point.lerp(to.clear_point, blend),
            age: lerp(from.age, to.age, blend),
            velocity: from.velocity.lerp(to.velocity, blend),
            deck: DAffine3::from_mat3_translation(
                from.deck.matrix3 * (1.0 - blend) + to.deck.matrix3 * blend,
                from.deck.translation.lerp(to.deck.translation, blend),
            ),
            socket: None,
        }
    }

    /// As other people see it.
    pub(crate) fn outline(&self, world: &World) -> Outline {
        let Pose { step_lag, height, .. } = self.pose(1.0);
        Outline::of(self.body(), Bearing { step_lag, height, wished: self.wished() }, world)
    }
}

/// The height that the figure is heading for.
fn height(body: &Body, context: &Context) -> f64 {
    if body.is_downed() {
        return context.tuning.capsule_height * DOWNED_HEIGHT;
    }
    body.stance.height(context.tuning) * if body.recovery > 0.0 { 1.0 - KNEE_BEND } else { 1.0 }
}

fn pose(body: &Body, steps: &Spring, stance: &Spring, context: &Context) -> Pose {
    Pose {
        feet: body.feet,
        step_lag: steps.offset,
        height: height(body, context) + stance.offset,
        facing: body.facing,
        turn_lag: 0.0,
        load: body.carrying(),
        clear_point: body.stance.capsule(body.feet, context.tuning).top(),
        age: 0.0,
        velocity: flat(match body.mode {
            Mode::Ground(support) => body.velocity - support.velocity,
            _ => body.velocity,
        }),
        deck: DAffine3::IDENTITY,
        socket: None,
    }
}
