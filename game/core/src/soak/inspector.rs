//! The controller's promises, checked one tick at a time.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::geometry::{Geometry, Part};
use crate::{
    clock::TickRate,
    collision::{Bounds, SolidId, World},
    math::heading,
    movement::{Body, Button, Command, Context, Event, Loadout, Mode, Stat, Tuning, step},
};

/// The deepest overlap allowed, in metres.
const DEEPEST: f64 = 0.001;

/// Speeds and distances may be over by this much, in m/s and metres.
const SPEED_SLACK: f64 = 1e-3;
const DISTANCE_SLACK: f64 = 1e-3;

/// A moving solid is a source of speed while it is this close to the capsule, in metres. It can
/// squirt a body out at up to this many times its own.
const PLATFORM_REACH: f64 = 0.6;
const PLATFORM_GAIN: f64 = 5.0;

/// A wall draws a runner in at up to this, and a launch that is stopped at once was at most this, in m/s.
const WALL_PULL: f64 = 2.0;
const FASTEST_PAD: f64 = 200.0;

/// A body has left a place once it is this far from it, in metres.
const AWAY: f64 = 0.3;

/// One that has not left after this long must show that it could, within the second time, in seconds.
const LINGERING: f64 = 0.5;
const TIME_TO_LEAVE: f64 = 6.0;

/// A body in the air must have moved this far in `LINGERING` seconds, in metres.
const HOVERING: f64 = 0.01;

/// A promise that was broken.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A position or velocity is NaN or infinite.
    #[error("the body is not finite")]
    NotFinite,
    /// The capsule overlaps a solid by this many metres.
    #[error("the body is {:.1} mm inside a solid", .0 * 1000.0)]
    Penetrates(f64),
    /// The body is on the other side of a surface.
    #[error("the body crosses a surface")]
    Crosses,
    /// The body is faster by this many m/s than input, gravity and platforms explain.
    #[error("the body gains {0:.3} m/s from nothing")]
    GainsSpeed(f64),
    /// The body went this many metres further than its speed explains.
    #[error("the body moves {:.1} mm further than its speed allows", .0 * 1000.0)]
    Jumps(f64),
    /// The body is in the air, and is not falling.
    #[error("the body hangs in the air")]
    Hovers,
    /// No way of walking, crouching or jumping gets the body away.
    #[error("the body cannot leave where it is")]
    Stuck,
}

/// A place, and the ticks that a body has spent at it.
#[derive(Default)]
struct Stay {
    at: DVec3,
    ticks: u64,
}

impl Stay {
    /// Counts a tick, and says how many there have been within `reach` of one place.
    fn count(&mut self, feet: DVec3, reach: f64) -> u64 {
        if feet.distance(self.at) > reach {
            *self = Self { at: feet, ticks: 0 };
        }
        self.ticks += 1;
        self.ticks
    }
}

pub(crate) struct Inspector {
    geometry: Geometry,
    lingering: Stay,
    hovering: Stay,
    /// Where each dynamic body was at the last tick.
    loose: BTreeMap<SolidId, Option<Bounds>>,
    /// Those that are no longer where `geometry` has them.
    handled: BTreeSet<SolidId>,
}

impl Inspector {
    pub fn new(world: &World) -> Self {
        let loose = world.pieces().filter(|(piece, _)| piece.is_loose);
        Self {
            loose: loose.map(|(piece, _)| (piece.solid, world.bounds_of(piece.solid))).collect(),
            geometry: Geometry::new(world),
            lingering: Stay::default(),
            hovering: Stay::default(),
            handled: BTreeSet::new(),
        }
    }

    /// Checks the tick that led from one body to the other. The world is left at that tick.
    pub fn inspect(
        &mut self,
        [before, after]: [&Body; 2],
        events: &[Event],
        world: &mut World,
        loadout: &Loadout,
        (tick, rate): (u64, TickRate),
    ) -> Result<(), Fault> {
        let tuning = &loadout.tuning;
        if !(after.feet.is_finite() && after.velocity.is_finite() && after.facing.is_finite()) {
            return Err(Fault::NotFinite);
        }
        let times = [tick - 1, tick].map(|tick| tick as f64 * rate.dt());
        let cores = [before, after].map(|body| core(body, tuning));
        let respawned = events.contains(&Event::Respawn);
        let from = if respawned { cores[1] } else { cores[0] };
        let swept =
            Bounds::between(from[0], from[1]).joined(Bounds::between(cores[1][0], cores[1][1]));
        let around = swept.grown(DVec3::splat(tuning.capsule_radius + PLATFORM_REACH));
        let jostled = self.follow_loose(world, &around);
        let near = self.geometry.near(around);
        // A squeezed body has said that a platform overlaps it. Nothing else may.
        let squeezed = before.squeezed || after.squeezed;
        // Nothing moves a load here, so once picked up it is no longer where it seems to be.
        self.handled.extend(after.carrying());
        let solid = || {
            near.iter().filter(|part| {
                (!squeezed || part.motion.is_none()) && !self.handled.contains(&part.solid)
            })
        };

        let depth = |part: &&Part| tuning.capsule_radius - part.distance(cores[1], times[1]);
        let deepest = solid().map(depth).fold(0.0, f64::max);
        if deepest >= DEEPEST {
            return Err(Fault::Penetrates(deepest));
        }
        if respawned {
            return Ok(());
        }
        if solid()
            .any(|part| (0..2).any(|end| part.is_crossed([cores[0][end], cores[1][end]], times)))
        {
            return Err(Fault::Crosses);
        }
        let in_reach = |part: &&&Part| {
            let distance = |core| part.distance(core, times[1]) - tuning.capsule_radius;
            part.motion.is_some() && cores.into_iter().any(|core| distance(core) < PLATFORM_REACH)
        };
        let platforms = near.iter().filter(in_reach).map(|part| part.travel(after.feet, times));
        let help = PLATFORM_GAIN * platforms.fold(0.0, f64::max) / rate.dt();
        let help = help + granted([before, after], events, loadout, rate.dt());
        // A body that began inside a solid is rightly moved out of it.
        let began_inside = || {
            solid().any(|part| part.distance(cores[0], times[0]) < tuning.capsule_radius - DEEPEST)
        };
        match check_speed([before, after], events, tuning, rate.dt(), help) {
            Err(_) if jostled => {}
            Err(Fault::Jumps(_)) if began_inside() => {}
            checked => checked?,
        }

        let patience = rate.ticks_in(LINGERING);
        let still = self
            .hovering
            .count(after.feet, if after.is_grounded() || squeezed { -1.0 } else { HOVERING });
        if still > patience {
            return Err(Fault::Hovers);
        }
        if self.lingering.count(after.feet, AWAY / 3.0) == patience
            && !can_leave(after, world, loadout, (tick, rate))
        {
            return Err(Fault::Stuck);
        }
        Ok(())
    }

    /// Notes the dynamic bodies that have moved, and says whether one did so within `around`.
    fn follow_loose(&mut self, world: &World, around: &Bounds) -> bool {
        let mut jostled = false;
        for (&solid, was) in &mut self.loose {
            let now = world.bounds_of(solid);
            if std::mem::replace(was, now) != now {
                self.handled.insert(solid);
                jostled |= now.is_some_and(|now| now.meets(around));
            }
        }
        jostled
    }
}

/// The ends of the capsule's core.
fn core(body: &Body, tuning: &Tuning) -> [DVec3; 2] {
    [tuning.capsule_radius, body.stance.height(tuning) - tuning.capsule_radius]
        .map(|up| body.feet + DVec3::Y * up)
}

/// The speed that a wall, an ability or a launch may have given in this tick.
fn granted([before, after]: [&Body; 2], events: &[Event], loadout: &Loadout, dt: f64) -> f64 {
    let (wall, abilities) = (
        loadout.wall_run.clone().unwrap_or_default(),
        loadout.abilities.clone().unwrap_or_default(),
    );
    let by_event = events.iter().map(|event| match event {
        Event::WallEnter { .. } => wall.entry_lift + loadout.tuning.acceleration * dt + WALL_PULL,
        Event::WallJump => wall.jump_out + loadout.tuning.jump_speed,
        Event::WallDash => wall.dash_speed,
        Event::Dodge => abilities.dodge.distance / abilities.dodge.seconds,
        Event::Blink => abilities.blink.distance / abilities.blink.seconds,
        Event::Charge => abilities.charge.distance / abilities.charge.seconds,
        Event::Launch => after.velocity.length() + FASTEST_PAD,
        _ => 0.0,
    });
    let by_root_motion =
        before.root_motion().map_or(0.0, |motion| motion.velocity(before.feet, dt).length());
    let on_wall = if matches!(before.mode, Mode::WallRun(_)) {
        loadout.tuning.acceleration * dt + WALL_PULL
    } else {
        0.0
    };
    by_event.sum::<f64>() + by_root_motion + on_wall
}

/// Speed comes from input, a jump, gravity, or a platform, which may give up to `help`.
fn check_speed(
    [before, after]: [&Body; 2],
    events: &[Event],
    tuning: &Tuning,
    dt: f64,
    help: f64,
) -> Result<(), Fault> {
    let jumped = events.iter().any(|event| matches!(event, Event::Jump { .. }));
    let by_input = tuning.acceleration.max(tuning.braking) * dt;
    let gain = match (before.mode, after.mode) {
        // On the ground, input reaches a sprint and no more.
        (Mode::Ground(_), _) if !jumped => {
            after.speed()
                - (before.speed() + by_input)
                    .min(before.speed().max(tuning.sprint_speed * before.stat(Stat::MoveSpeed)))
        }
        // Off it, speed is bounded by the energy of the height that was lost.
        _ => {
            let start =
                if jumped { before.velocity.with_y(tuning.jump_speed) } else { before.velocity };
            let steered = start.length() + by_input * tuning.air_control;
            let (speed, fallen) = match after.mode {
                Mode::Ground(_) => (after.speed(), start.length() * dt),
                _ => (after.velocity.length(), (before.feet.y - after.feet.y).max(0.0)),
            };
            speed
                - ((steered * steered + 2.0 * tuning.gravity() * fallen).sqrt()
                    + tuning.gravity() * dt)
        }
    };
    if gain > help + SPEED_SLACK {
        return Err(Fault::GainsSpeed(gain - help));
    }
    let gravity =
        if before.is_grounded() && after.is_grounded() { 0.0 } else { tuning.gravity() * dt };
    let fastest = before.velocity.length()
        + if jumped { tuning.jump_speed } else { 0.0 }
        + by_input
        + gravity
        + help;
    let too_far = before.feet.xz().distance(after.feet.xz()) - fastest * dt;
    if too_far > DISTANCE_SLACK && !before.squeezed { Err(Fault::Jumps(too_far)) } else { Ok(()) }
}

/// Tries eight directions: walking, crouching and jumping.
fn can_leave(
    body: &Body,
    world: &mut World,
    loadout: &Loadout,
    (tick, rate): (u64, TickRate),
) -> bool {
    let directions = || (0..8).map(|i| heading(f64::from(i) * 45.0)).chain([DVec2::ZERO]);
    let walking = || directions().map(|direction| Command::default().toward(direction));
    let tries = || {
        walking().chain(
            [Button::Crouch, Button::Jump]
                .into_iter()
                .flat_map(|button| walking().map(move |c| c.with(button))),
        )
    };
    // Most places are left at once, so every way gets a short try before any gets a long one.
    let leaves = [LINGERING, TIME_TO_LEAVE].into_iter().any(|seconds| {
        tries().any(|command| {
            let mut trier = *body;
            (1..=rate.ticks_in(seconds)).any(|later| {
                world.advance_to(tick + later, rate);
                trier = step(&trier, &command, &Context { rate, ..loadout.context(world) }).body;
                trier.feet.distance(body.feet) > AWAY
            })
        })
    });
    world.advance_to(tick, rate);
    leaves
}
