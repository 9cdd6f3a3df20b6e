//! A body together with what is needed to draw it smoothly between ticks.

use glam::{DAffine3, DVec3};

use crate::{
    collision::{SolidId, World},
    math::{Spring, flat, lerp, smoothing_fraction, wrap_degrees},
    movement,
    movement::{Body, Command, Context, Event, Events, RemoteAppearance, RemoteState, WallReport},
};

/// How fast the view catches up after a step, per second. On 45 cm stairs at 6.5 m/s it lags 55 cm.
/// Slower would break the checklist's limit of 60 cm, and faster makes each step a jolt.
const STEP_EASE_RATE: f64 = 30.0;

/// The view never trails a step by more than this, in metres, however steep the stairs.
const MAX_STEP_LAG: f64 = 0.9;

/// How fast the drawn height follows a crouch or standing up, per second.
const STANCE_EASE_RATE: f64 = 22.0;

/// How far the knees bend in a hard landing, as a fraction of the height.
const KNEE_BEND: f64 = 0.18;

/// A downed character is drawn at this fraction of its standing height.
const DOWNED_HEIGHT: f64 = 0.35;

/// How fast a correction is smoothed out, per second. One over this many metres snaps instead.
const CORRECTION_FADE_RATE: f64 = 15.0;
const MAX_FADE_DISTANCE: f64 = 3.0;

/// A lower speed than this is only rounding, and has no direction, in m/s.
const MIN_SPEED: f64 = 1e-6;

/// The extra data needed to draw a remote character, which is not simulated here.
#[doc(hidden)]
pub struct RemoteMotion {
    pub step_lag: f64,
    pub height: f64,
    pub wished: DVec3,
    /// How its moving platform has moved since the last frame, and that frame's length.
    pub platform_shift: DAffine3,
    pub dt: f64,
}

/// The offset from the capsule's eye position to the animated head's, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct HeadOffset {
    pub animated: DVec3,
    pub steady: DVec3,
    /// From -1 to 1 with each step, and 0 at rest.
    pub wave: f64,
}

impl HeadOffset {
    /// The camera's offset, with a fraction of the head's sway removed and its own `bob` added.
    pub fn offset(&self, stabilisation: f64, bob: f64) -> DVec3 {
        self.animated.lerp(self.steady, stabilisation) + DVec3::Y * (bob * self.wave)
    }

    pub fn blend(&self, other: &Self, fraction: f64) -> Self {
        Self {
            animated: self.animated.lerp(other.animated, fraction),
            steady: self.steady.lerp(other.steady, fraction),
            wave: lerp(self.wave, other.wave, fraction),
        }
    }
}

/// A body as it is drawn at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The lowest point of the capsule.
    pub feet: DVec3,
    /// How far above `feet` the character is drawn while a step is smoothed.
    pub step_lag: f64,
    /// The drawn height, smoothed through crouches and landings.
    pub height: f64,
    /// The yaw that the body faces.
    pub facing: f64,
    /// How far the view lags behind a rotation that a platform has given the body, in degrees.
    pub turn_lag: f64,
    /// The centre of the capsule's upper end, which is always a radius clear of every solid.
    #[doc(hidden)]
    pub clear_point: DVec3,
    /// The solid that it carries. Its own camera does not collide with that.
    #[doc(hidden)]
    pub load: Option<SolidId>,
    /// Seconds since the character was placed.
    #[doc(hidden)]
    pub age: f64,
    /// The fraction of the last tick that is still to come.
    #[doc(hidden)]
    pub tick_left: f64,
    /// The horizontal velocity, relative to its moving platform.
    #[doc(hidden)]
    pub velocity: DVec3,
    /// The total transform that moving platforms have applied to it since it was placed.
    #[doc(hidden)]
    pub platform: DAffine3,
    /// How an animated head moves the eyes, if there is one.
    #[doc(hidden)]
    pub socket: Option<HeadOffset>,
}

impl Pose {
    /// The same pose, with its eyes on the head of an animated skeleton.
    #[must_use]
    pub fn with_figure(self, skeleton: &impl AsRef<HeadOffset>) -> Self {
        Self { socket: Some(*skeleton.as_ref()), ..self }
    }

    /// Where its feet are drawn.
    #[doc(hidden)]
    pub fn eased_feet(&self) -> DVec3 {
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
    /// The target of the drawn height in the last tick.
    target_height: f64,
    wall_report: Option<WallReport>,
    wished: Option<DVec3>,
    command: Command,
    /// The drawn position's offset from the body, while a correction is smoothed out.
    error: DVec3,
}

impl Character {
    /// A character with no smoothing in progress.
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
            target_height: pose.height,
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

    /// The most recent wall-run report.
    pub fn wall_report(&self) -> Option<&WallReport> {
        self.wall_report.as_ref()
    }

    /// How far a platform turned it in the last tick, in degrees.
    #[doc(hidden)]
    pub fn turned(&self) -> f64 {
        self.turned
    }

    /// The horizontal velocity that it is accelerating towards on the ground.
    #[doc(hidden)]
    pub fn wished(&self) -> DVec3 {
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
        self.steps.offset = self.steps.offset.clamp(-MAX_STEP_LAG, MAX_STEP_LAG);
        let was = std::mem::replace(&mut self.target_height, height(&step.body, context));
        let growth = self.target_height - was;
        self.stance.advance(growth, STANCE_EASE_RATE, dt);
        let shift = self.body.platform_shift(context.world, dt);
        (self.body, self.turned, self.wished) = (step.body, step.turned, step.wished);
        if step.wall_report.is_some() {
            self.wall_report = step.wall_report;
        }
        self.previous = self.current;
        self.current = Pose {
            age: self.previous.age + dt,
            platform: shift.map_or(self.previous.platform, |shift| shift * self.previous.platform),
            ..pose(&self.body, &self.steps, &self.stance, context)
        };
        if self.error != DVec3::ZERO {
            let left = self.error * (1.0 - smoothing_fraction(CORRECTION_FADE_RATE, dt));
            self.error = if left.length() > 1e-4 { left } else { DVec3::ZERO };
            self.current.feet += self.error;
        }
        step.events
    }

    /// The command of its last tick.
    #[doc(hidden)]
    pub fn command(&self) -> Command {
        self.command
    }

    /// Replaces its state. The drawn position moves smoothly from the old one to the new.
    #[doc(hidden)]
    pub fn correct(&mut self, body: Body, context: &Context) {
        self.error += self.body.feet - body.feet;
        self.body = body;
        if self.error.length() > MAX_FADE_DISTANCE {
            *self = Self { command: self.command, ..Self::new(body, context) };
        }
    }

    /// The same character, drawn this far from where it was and from where it is.
    #[doc(hidden)]
    pub fn drawn_offset_by(&self, [before, now]: [DVec3; 2]) -> Self {
        let mut offset = self.clone();
        offset.previous.feet += before;
        offset.current.feet += now;
        offset
    }

    /// Sets a state that was simulated elsewhere, for one drawn frame.
    #[doc(hidden)]
    pub fn show(&mut self, body: Body, motion: &RemoteMotion, context: &Context) {
        self.current = Pose {
            step_lag: motion.step_lag,
            height: motion.height,
            age: self.current.age + motion.dt,
            platform: motion.platform_shift * self.current.platform,
            ..pose(&body, &self.steps, &self.stance, context)
        };
        (self.body, self.previous, self.wished) = (body, self.current, Some(motion.wished));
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
            tick_left: 1.0 - blend,
            age: lerp(from.age, to.age, blend),
            velocity: from.velocity.lerp(to.velocity, blend),
            platform: DAffine3::from_mat3_translation(
                from.platform.matrix3 * (1.0 - blend) + to.platform.matrix3 * blend,
                from.platform.translation.lerp(to.platform.translation, blend),
            ),
            socket: None,
        }
    }

    /// The compact state that is sent to other players.
    #[doc(hidden)]
    pub fn remote_state(&self, world: &World) -> RemoteState {
        let Pose { feet, step_lag, height, .. } = self.current;
        let mut body = self.body;
        body.feet = feet;
        RemoteState::of(&body, RemoteAppearance { step_lag, height, wished: self.wished() }, world)
    }
}

/// The target of the drawn height.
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
        tick_left: 0.0,
        velocity: Some(flat(body.relative_velocity()))
            .filter(|it| it.length() > MIN_SPEED)
            .unwrap_or_default(),
        platform: DAffine3::IDENTITY,
        socket: None,
    }
}
