//! The controller's invariants, checked one tick at a time.

use std::collections::{BTreeMap, BTreeSet};

use footwork_controller::{
    clock::TickRate,
    collision::{Bounds, SolidId, World},
    math::heading,
    movement::{ActiveMode, Body, Button, Command, Event, Loadout, Mode, Stat, Tuning, step},
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::geometry::{Collider, ReferenceWorld};

/// The deepest overlap allowed, in metres.
const MAX_OVERLAP: f64 = 0.001;

/// Speeds and distances may be over by this much, in m/s and metres.
const SPEED_SLACK: f64 = 1e-3;
const DISTANCE_SLACK: f64 = 1e-3;

/// A moving platform may add speed while it is this close to the capsule, in metres. It can push a
/// body out at up to this many times its own speed.
const PLATFORM_REACH: f64 = 0.6;
const PLATFORM_GAIN: f64 = 5.0;

/// The most speed that a wall's pull adds, and that a launch blocked in the same tick had, in m/s.
const WALL_PULL: f64 = 2.0;
const MAX_LAUNCH: f64 = 200.0;

/// A body is not stuck if it can get this far away, in metres.
const ESCAPE_DISTANCE: f64 = 0.3;

/// A body that stays still for `STILL_SECONDS` must be able to escape within `ESCAPE_SECONDS`.
const STILL_SECONDS: f64 = 0.5;
const ESCAPE_SECONDS: f64 = 6.0;

/// A body in the air must move this far in `STILL_SECONDS`, in metres.
const HOVER_DISTANCE: f64 = 0.01;

/// A violated invariant.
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

/// A position, and the ticks that a body has spent at it.
#[derive(Default)]
struct StillTimer {
    at: DVec3,
    ticks: u64,
}

impl StillTimer {
    /// Counts a tick, and returns how many in a row were spent within `reach` of one position.
    fn count(&mut self, feet: DVec3, reach: f64) -> u64 {
        if feet.distance(self.at) > reach {
            *self = Self { at: feet, ticks: 0 };
        }
        self.ticks += 1;
        self.ticks
    }
}

pub(crate) struct InvariantChecker {
    geometry: ReferenceWorld,
    stuck: StillTimer,
    hovering: StillTimer,
    /// Where each dynamic body was at the last tick.
    dynamic: BTreeMap<SolidId, Option<Bounds>>,
    /// The dynamic bodies that are no longer where `geometry` has them.
    displaced: BTreeSet<SolidId>,
}

impl InvariantChecker {
    pub fn new(world: &World) -> Self {
        Self {
            dynamic: world
                .dynamic_poses()
                .map(|(solid, _)| (solid, world.bounds_of(solid)))
                .collect(),
            geometry: ReferenceWorld::new(world),
            stuck: StillTimer::default(),
            hovering: StillTimer::default(),
            displaced: BTreeSet::new(),
        }
    }

    /// Checks the tick that led from one body to the other. The world is left at that tick.
    pub fn check(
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
        let axes = [before, after].map(|body| axis(body, tuning));
        let respawned = events.contains(&Event::Respawn);
        let from = if respawned { axes[1] } else { axes[0] };
        let swept =
            Bounds::between(from[0], from[1]).union(Bounds::between(axes[1][0], axes[1][1]));
        let around = swept.grown(DVec3::splat(tuning.capsule_radius + PLATFORM_REACH));
        let pushed = self.track_dynamic(world, &around);
        let near = self.geometry.near(around);
        // A squeezed body may overlap a moving platform, but nothing else.
        let squeezed = before.squeezed || after.squeezed;
        // No physics moves a carried object here, so its collider is stale once it is picked up.
        self.displaced.extend(after.carrying());
        let solid = || {
            near.iter().filter(|it| {
                (!squeezed || it.motion.is_none()) && !self.displaced.contains(&it.solid)
            })
        };

        let depth = |it: &&Collider| tuning.capsule_radius - it.distance(axes[1], times[1]);
        let deepest = solid().map(depth).fold(0.0, f64::max);
        if deepest >= MAX_OVERLAP {
            return Err(Fault::Penetrates(deepest));
        }
        if respawned {
            return Ok(());
        }
        if solid().any(|it| (0..2).any(|end| it.is_crossed([axes[0][end], axes[1][end]], times))) {
            return Err(Fault::Crosses);
        }
        let in_reach = |it: &&&Collider| {
            let distance = |axis| it.distance(axis, times[1]) - tuning.capsule_radius;
            it.motion.is_some() && axes.into_iter().any(|axis| distance(axis) < PLATFORM_REACH)
        };
        // In the tick in which a platform turns round it hardly moves, but its rider's velocity changes.
        let earlier = times.map(|time| (time - rate.dt()).max(0.0));
        let travel =
            |it: &&Collider| it.travel(after.feet, times).max(it.travel(after.feet, earlier));
        let platforms = near.iter().filter(in_reach).map(travel);
        let allowance = PLATFORM_GAIN * platforms.fold(0.0, f64::max) / rate.dt();
        let allowance = allowance + granted_speed([before, after], events, loadout, rate.dt());
        // A body that began inside a solid is rightly moved out of it.
        let began_inside = || {
            solid().any(|it| it.distance(axes[0], times[0]) < tuning.capsule_radius - MAX_OVERLAP)
        };
        let modes = [before, after].map(|body| body.mode.custom().map(ActiveMode::name));
        let started = events
            .iter()
            .map(|it| if let Event::ModeStart(name) = *it { Some(name) } else { None });
        let tops = modes
            .into_iter()
            .chain(started)
            .filter_map(|name| loadout.modes.top_speed(name?, tuning));
        let checked = match tops.reduce(f64::max) {
            Some(top) => {
                check_mode_speed([before, after], top, events, tuning, rate.dt(), allowance)
            }
            None => check_speed([before, after], events, tuning, rate.dt(), allowance),
        };
        match checked {
            Err(_) if pushed => {}
            Err(Fault::Jumps(_)) if began_inside() => {}
            checked => checked?,
        }

        let still_ticks = rate.ticks_in(STILL_SECONDS);
        let is_held_up = after.is_grounded() || squeezed || after.mode.custom().is_some();
        let still = self.hovering.count(after.feet, if is_held_up { -1.0 } else { HOVER_DISTANCE });
        if still > still_ticks {
            return Err(Fault::Hovers);
        }
        if self.stuck.count(after.feet, ESCAPE_DISTANCE / 3.0) == still_ticks
            && !can_escape(after, world, loadout, (tick, rate))
        {
            return Err(Fault::Stuck);
        }
        Ok(())
    }

    /// Records which dynamic bodies have moved, and returns whether any did so within `around`.
    fn track_dynamic(&mut self, world: &World, around: &Bounds) -> bool {
        let mut pushed = false;
        for (&solid, was) in &mut self.dynamic {
            let now = world.bounds_of(solid);
            if std::mem::replace(was, now) != now {
                self.displaced.insert(solid);
                pushed |= now.is_some_and(|now| now.intersects(around));
            }
        }
        pushed
    }
}

/// The ends of the capsule's axis.
fn axis(body: &Body, tuning: &Tuning) -> [DVec3; 2] {
    [tuning.capsule_radius, body.stance.height(tuning) - tuning.capsule_radius]
        .map(|up| body.feet + DVec3::Y * up)
}

/// The speed that a wall, an ability or a launch may have given in this tick.
fn granted_speed([before, after]: [&Body; 2], events: &[Event], loadout: &Loadout, dt: f64) -> f64 {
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
        Event::Launch => after.velocity.length() + MAX_LAUNCH,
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

fn has_jumped(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Jump { .. } | Event::AirJump))
}

/// A movement mode may keep the speed that a body has, or give it up to `top` m/s.
fn check_mode_speed(
    [before, after]: [&Body; 2],
    top: f64,
    events: &[Event],
    tuning: &Tuning,
    dt: f64,
    allowance: f64,
) -> Result<(), Fault> {
    let start = before.relative_velocity().length().max(top);
    // In the tick that the mode ends in, the body may walk, jump or fall too.
    let by_input = (tuning.acceleration + tuning.gravity().max(tuning.fall_gravity())) * dt
        + if has_jumped(events) { tuning.jump_speed } else { 0.0 };
    let limit = start + allowance + if after.mode.custom().is_none() { by_input } else { 0.0 };
    // A body that walks up a slope is held to its horizontal speed.
    let speed = after.relative_velocity();
    let gain = speed.xz().length().max(speed.y.abs()) - limit;
    let carried = before.platform_velocity().length().max(after.platform_velocity().length());
    let too_far = before.feet.xz().distance(after.feet.xz()) - (limit + carried) * dt;
    match () {
        () if gain > SPEED_SLACK + carried => Err(Fault::GainsSpeed(gain)),
        () if too_far > DISTANCE_SLACK && !before.squeezed => Err(Fault::Jumps(too_far)),
        () => Ok(()),
    }
}

/// Speed may come only from input, a jump, gravity, or other sources that add up to `allowance`.
fn check_speed(
    [before, after]: [&Body; 2],
    events: &[Event],
    tuning: &Tuning,
    dt: f64,
    allowance: f64,
) -> Result<(), Fault> {
    let (jumped, strongest) = (has_jumped(events), tuning.gravity().max(tuning.fall_gravity()));
    let by_input = tuning.acceleration.max(tuning.braking) * dt;
    // A load that is dropped in this tick no longer slows the body.
    let speed_scale = before.stat(Stat::MoveSpeed).max(after.stat(Stat::MoveSpeed));
    let gain = match (before.mode, after.mode) {
        // On the ground, input reaches a sprint and no more.
        (Mode::Ground(_), _) if !jumped => {
            after.speed()
                - (before.speed() + by_input)
                    .min(before.speed().max(tuning.sprint_speed * speed_scale))
        }
        // Off it, speed is bounded by the energy of the height that was lost.
        _ => {
            let start =
                if jumped { before.velocity.with_y(tuning.jump_speed) } else { before.velocity };
            // On the way up a jump may be helped onto a ledge, at no more than a walk.
            let may_mount = matches!(after.mode, Mode::Air(flight) if flight.leapt)
                && start.y > 0.0
                && after.speed() <= tuning.walk_speed + SPEED_SLACK;
            let steered =
                start.length() + by_input * if may_mount { 1.0 } else { tuning.air_control };
            let (speed, fallen) = match after.mode {
                Mode::Ground(_) => (after.speed(), start.length() * dt),
                _ => (after.velocity.length(), (before.feet.y - after.feet.y).max(0.0)),
            };
            speed - ((steered * steered + 2.0 * strongest * fallen).sqrt() + strongest * dt)
        }
    };
    if gain > allowance + SPEED_SLACK {
        return Err(Fault::GainsSpeed(gain - allowance));
    }
    let gravity = if before.is_grounded() && after.is_grounded() { 0.0 } else { strongest * dt };
    let fastest = before.velocity.length()
        + if jumped { tuning.jump_speed } else { 0.0 }
        + by_input
        + gravity
        + allowance;
    let too_far = before.feet.xz().distance(after.feet.xz()) - fastest * dt;
    if too_far > DISTANCE_SLACK && !before.squeezed { Err(Fault::Jumps(too_far)) } else { Ok(()) }
}

/// Tries eight directions: jumping, walking and crouching.
fn can_escape(
    body: &Body,
    world: &mut World,
    loadout: &Loadout,
    (tick, rate): (u64, TickRate),
) -> bool {
    let directions = || (0..8).map(|i| heading(f64::from(i) * 45.0)).chain([DVec2::ZERO]);
    let walking = || directions().map(|direction| Command::default().toward(direction));
    let holding = |button| walking().map(move |command| command.with(button));
    let tries = || holding(Button::Jump).chain(walking()).chain(holding(Button::Crouch));
    // Most escapes are quick, so every command gets a short try before any gets a long one.
    let escapes = [STILL_SECONDS, ESCAPE_SECONDS].into_iter().any(|seconds| {
        tries().any(|command| {
            let mut probe = *body;
            (1..=rate.ticks_in(seconds)).any(|later| {
                world.advance_to(tick + later, rate);
                probe = step(&probe, &command, &loadout.context(world).with_rate(rate)).body;
                probe.feet.distance(body.feet) > ESCAPE_DISTANCE
            })
        })
    });
    world.advance_to(tick, rate);
    escapes
}
