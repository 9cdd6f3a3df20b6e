//! Water: wading, floating, swimming and diving.

mod edge;

use edge::Edge;
use footwork_controller::{
    collision::{Zone, ZoneKind},
    described,
    files::{InvalidValue, RonFile},
    math::{cos, flat, heading, lerp, level, sin, smoothing_fraction},
    movement::{Button, ClipTime, Command, ModePose, MovementMode, Mover, Stance, Stat, Tuning},
    schema::Described,
};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A body starts to swim this far below its floating depth, and stands up this far above it, in metres.
/// The gap keeps it from changing mode back and forth.
const LIFTED: f64 = 0.02;
const STANDING: f64 = 0.1;

/// A body that has risen this far above its floating depth has left the water, in metres.
const CLEAR: f64 = 0.5;

/// A body this far below its floating depth has its head under, in metres.
const SUBMERGED: f64 = 0.5;

/// Near the surface, a body heads for its floating depth at this many m/s for each metre.
const FLOAT_RATE: f64 = 2.0;

/// Water stops a fall this many times as fast as it stops a stroke.
const VERTICAL_DRAG: f64 = 2.0;

/// A view this many degrees down counts as level, since a third-person camera rests tilted. By the second
/// angle, it counts in full.
const LEVEL_PITCH: f64 = 20.0;
const FULL_PITCH: f64 = 30.0;

/// A swimmer who heads this many degrees down no longer rises.
const NO_LIFT_PITCH: f64 = 20.0;

/// Water up to this fraction of the body's height does not slow it.
const ANKLE_DEEP: f64 = 0.1;

/// Entering faster than this, in m/s downwards, is a splash.
const SPLASH_SPEED: f64 = 2.0;

/// Slower than this fraction of `speed`, a swimmer treads water.
const TREADING: f64 = 0.3;

described! {
    /// How a body moves in water. In traces the mode is `swim`.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields, default)]
    #[non_exhaustive]
    pub struct Swim {
        @ "Swimming"
        /// m/s, at the surface and under it.
        pub speed: f64 ["m/s", 0.1..=30.0] = Self::default().speed,
        /// m/s, while sprinting.
        pub sprint_speed: f64 ["m/s", 0.1..=30.0] = Self::default().sprint_speed,
        /// Per second: how fast the body takes up the speed that is asked for. Lower glides, and plunges
        /// deeper from a fall; higher feels like syrup.
        pub drag: f64 ["1/s", 0.5..=30.0] = Self::default().drag,
        /// Degrees below level that the view must be for a swimmer to dive. Lower dives by accident.
        pub dive_angle: f64 ["°", 0.0..=90.0] = Self::default().dive_angle,
        @ "Floating"
        /// The fraction of the body's height that is under water at rest. Shallower water is waded, and
        /// deeper water cancels fall damage. Higher puts the eyes under.
        pub float_depth: f64 ["", 0.3..=0.9] = Self::default().float_depth,
        /// m/s at which the body rises by itself.
        pub rise_speed: f64 ["m/s", 0.1..=10.0] = Self::default().rise_speed,
        @ "Wading and getting out"
        /// The fraction of its speed that a body keeps in the deepest water that it wades in.
        pub wade_speed: f64 ["", 0.1..=1.0] = Self::default().wade_speed,
        /// Metres above the surface: the highest edge that a swimmer can climb out by.
        pub max_edge_height: f64 ["m", 0.0..=2.0] = Self::default().max_edge_height,
    }
}

impl Default for Swim {
    fn default() -> Self {
        Self {
            speed: 2.2,
            sprint_speed: 3.3,
            drag: 3.5,
            dive_angle: 35.0,
            float_depth: 0.76,
            rise_speed: 1.2,
            wade_speed: 0.5,
            max_edge_height: 0.6,
        }
    }
}

impl RonFile for Swim {
    const EXTENSION: &'static str = "swim";

    fn validate(&self) -> Result<(), InvalidValue> {
        self.is_in_range()
    }
}

/// Whether a swimmer is climbing out, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SwimState {
    edge: Option<Edge>,
}

/// The water with the highest surface, of any that is round the body or within `below` of its feet.
fn water<'a>(mover: &Mover<'_, 'a>, below: f64) -> Option<&'a Zone> {
    let (feet, middle) = (mover.feet(), mover.tuning().capsule_height / 2.0);
    let around = mover.zones(ZoneKind::WATER, below);
    around
        .filter(|zone| zone.covers(feet) && zone.bottom() < feet.y + middle)
        .max_by(|a, b| a.top().total_cmp(&b.top()))
}

/// How far the feet are below the surface. It is 0 or less out of the water.
pub(crate) fn depth(mover: &Mover) -> f64 {
    water(mover, 0.0).map_or(0.0, |zone| zone.top() - mover.feet().y)
}

/// The pitch to swim at, for a view at this one.
fn swimming_pitch(view: f64) -> f64 {
    let eased = (view + LEVEL_PITCH) * FULL_PITCH / (FULL_PITCH - LEVEL_PITCH);
    view.max(eased.min(0.0)).clamp(-90.0, 90.0)
}

impl Swim {
    fn floating_depth(&self, mover: &Mover) -> f64 {
        self.float_depth * mover.tuning().capsule_height
    }

    /// The velocity that the command asks for, `sunk` metres below the floating depth.
    fn wished_velocity(&self, command: Command, sunk: f64, mover: &Mover) -> DVec3 {
        let top = if command.buttons.has(Button::Sprint) { self.sprint_speed } else { self.speed };
        let top = top * mover.body().stat(Stat::MoveSpeed).min(1.0);
        let (wish, ahead) = (level(command.wish()), level(heading(command.aim().x)));
        let follows_view = sunk > SUBMERGED || command.aim().y < -self.dive_angle;
        let pitch = if follows_view { swimming_pitch(command.aim().y) } else { 0.0 };
        let forward = wish.dot(ahead).max(0.0);
        let stroke = (wish + (ahead * (cos(pitch) - 1.0) + DVec3::Y * sin(pitch)) * forward) * top;
        let lift = self.rise_speed * (1.0 + forward * pitch / NO_LIFT_PITCH).clamp(0.0, 1.0);
        let rise = if command.buttons.has(Button::Crouch) { -top } else { stroke.y + lift };
        stroke.with_y(rise.min(sunk * FLOAT_RATE)).clamp_length_max(top.max(self.rise_speed))
    }

    fn swim(&self, command: Command, sunk: f64, mover: &mut Mover) {
        let (wished, mut before) = (self.wished_velocity(command, sunk, mover), mover.velocity());
        if command.buttons.has(Button::Jump) && sunk > -STANDING {
            before.y = before.y.max(self.speed);
        }
        // Drag is integrated exactly, so that a glide is as long at any tick rate.
        let (drag, dt) = (DVec3::new(1.0, VERTICAL_DRAG, 1.0) * self.drag, mover.dt());
        let change = (wished - before) * drag.map(|it| smoothing_fraction(it, dt));
        mover.set_velocity(before + change);
        mover.slide(wished * dt - change / drag);
    }
}

impl MovementMode for Swim {
    const NAME: &'static str = "swim";
    const EVENTS: &'static [&'static str] = &["splash"];
    const PRIORITY: i32 = 10;
    type State = SwimState;

    fn start(&self, mover: &Mover) -> Option<SwimState> {
        // A fast fall could pass the surface and hit the bottom within one tick.
        let fall = |zone: &Zone| {
            let speed = mover.velocity_of(zone.solid).y - mover.velocity().y;
            (speed + mover.tuning().fall_gravity() * mover.dt()) * mover.dt()
        };
        let zone = water(mover, mover.body().velocity.length() * mover.dt())?;
        let short = self.floating_depth(mover) + LIFTED - (zone.top() - mover.feet().y);
        let will_be_deep = || {
            !mover.body().is_grounded()
                && short < fall(zone)
                && mover.sweep(mover.feet(), DVec3::NEG_Y * short).is_none()
        };
        (short < 0.0 || will_be_deep()).then(SwimState::default)
    }

    fn step(&self, state: SwimState, mover: &mut Mover) -> Option<SwimState> {
        if let Some(edge) = state.edge.filter(|_| !mover.body().is_downed()) {
            return edge.climb(mover).map(|edge| SwimState { edge: Some(edge) });
        }
        let zone = water(mover, mover.body().velocity.length() * mover.dt())?;
        mover.ride(Some(zone.solid));
        let sunk = zone.top() - mover.feet().y - self.floating_depth(mover);
        if mover.body().mode.name() != Self::NAME {
            if mover.velocity().y < -SPLASH_SPEED {
                mover.emit("splash");
            }
        } else if sunk < -CLEAR && mover.velocity().y >= 0.0
            || sunk < -STANDING && mover.floor().is_some()
        {
            return None;
        }
        // Someone who is downed floats.
        let command = if mover.body().is_downed() { Command::default() } else { mover.command() };
        mover.set_stance(Stance::Standing);
        self.swim(command, sunk, mover);
        let is_at_surface = sunk.abs() < SUBMERGED && !command.buttons.has(Button::Crouch);
        let ahead = || Edge::ahead(zone, self.max_edge_height, mover);
        Some(SwimState { edge: is_at_surface.then(ahead).flatten() })
    }

    fn top_speed(&self, _: &Tuning) -> f64 {
        (self.speed.max(self.sprint_speed).max(self.rise_speed) + self.speed).max(edge::TOP_SPEED)
    }

    fn pose(&self, state: SwimState, mover: &Mover) -> Option<ModePose> {
        let (velocity, facing) = (mover.velocity(), level(heading(mover.body().facing)));
        let pace = velocity.length() / self.speed;
        let is_under = depth(mover) > self.floating_depth(mover) + SUBMERGED / 2.0;
        let clip = match () {
            () if velocity.dot(facing) < TREADING * self.speed => "TreadWater",
            () if is_under && -velocity.y > flat(velocity).length() / 2.0 => "Dive",
            () => "Swim",
        };
        let swimming = ModePose::new(clip, ClipTime::Looped(pace.clamp(1.0, 1.5)));
        Some(state.edge.and_then(|edge| edge.pose(mover)).unwrap_or(swimming))
    }

    fn steer(&self, mover: &Mover) -> Command {
        let (command, ankles) = (mover.command(), ANKLE_DEEP * mover.tuning().capsule_height);
        let deep = (depth(mover) - ankles) / (self.floating_depth(mover) - ankles);
        match deep > 0.0 {
            true => command.toward(command.wish() * lerp(1.0, self.wade_speed, deep.min(1.0))),
            false => command,
        }
    }

    fn check(&self) -> Result<(), InvalidValue> {
        self.validate()
    }
}
