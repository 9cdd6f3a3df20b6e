//! Starting a run: on a jump press beside a wall, or on meeting one in a sprinting jump.

use glam::DVec3;

use super::{
    Reason, Side, WallReport, WallRun, WallTuning,
    probe::{MAX_LEAN, MIN_RUN_TIME, WallProber},
};
use crate::{
    collision::{Bounds, Nearby},
    math::{flat, level, sin},
    movement::{Button, Event, Mode, Stance, Stat, tick::TickState},
};

/// Approaches this close to the limit are within it, in degrees.
const ANGLE_TOLERANCE: f64 = 0.1;

/// A press also starts a run on a wall that the body is leaving by up to this many degrees.
const MAX_AWAY_ANGLE: f64 = 15.0;

/// Below this speed the wished direction alone is the approach, in m/s.
const STANDING_START: f64 = 1.0;

/// Walls whose normals have a dot product over this count as one: all but those that face it.
const SAME_WALL: f64 = -0.1;

/// The same wall can only be run again this many metres lower than before, and gives no lift.
const REENTRY_DROP: f64 = 0.5;

pub(in crate::movement) fn start(tick: &mut TickState) {
    let Some(wall) = tick.context.wall_run else { return };
    let pressed = tick.command.buttons.has(Button::Jump) || tick.body.jump_waiting.is_some();
    let wants_run = match tick.body.mode {
        Mode::Ground(_) => pressed && tick.body.stat(Stat::JumpPower) > 0.0,
        Mode::Air(flight) => pressed || flight.leapt,
        Mode::WallRun(_) | Mode::WallDash(_) | Mode::Custom(_) => false,
    };
    if !wants_run || tick.body.root_motion.is_some() {
        return;
    }
    let Some(beside) = nearest_wall(tick, wall) else { return };
    let mut prober = WallProber::new(tick, wall, distance_needed(tick, wall));
    let entered = approach(tick, wall, &beside, pressed)
        .and_then(|direction| attach(tick, wall, &mut prober, beside.normal, direction));
    // The wall that was just left is still in reach, but nobody asked to run on it again.
    if entered.is_err() && !pressed && tick.body.wall.peel_left > 0.0 {
        return;
    }
    tick.wall_report =
        Some(WallReport { reason: entered.err(), peeled: false, probes: prober.probes });
}

pub(super) struct NearbyWall {
    /// Horizontal, from the wall into free space.
    pub normal: DVec3,
    velocity: DVec3,
}

/// The nearest wall in reach. A runnable one comes before any other.
pub(super) fn nearest_wall(tick: &TickState, wall: &WallTuning) -> Option<NearbyWall> {
    let (world, capsule) = (tick.context.world, tick.capsule());
    // Only what is nearly level with the capsule's axis can face it as a wall does.
    let reach = capsule.radius + wall.reach;
    let beside = Bounds::between(capsule.base, capsule.top()).grown(DVec3::new(
        reach,
        MAX_LEAN * reach,
        reach,
    ));
    let nearest = |near: &Nearby| {
        near.nearest_in(&capsule, wall.reach, &beside, |it| it.normal.y.abs() <= MAX_LEAN)
    };
    let mut near = world.near(beside);
    let any = nearest(&near)?;
    near.retain(|collider| world.traits(collider.solid).runnable);
    let contact = nearest(&near).unwrap_or(any);
    Some(NearbyWall {
        normal: flat(contact.normal).normalize(),
        velocity: tick.velocity_at(&contact),
    })
}

pub(super) fn distance_needed(tick: &TickState, wall: &WallTuning) -> f64 {
    wall.lookahead + MIN_RUN_TIME * super::run::top_speed(tick)
}

/// The direction that the body is coming from, if that can start a run.
fn approach(
    tick: &TickState,
    wall: &WallTuning,
    beside: &NearbyWall,
    pressed: bool,
) -> Result<DVec3, Reason> {
    let wish = level(tick.command.wish()).normalize_or_zero();
    let sprints = tick.command.buttons.has(Button::Sprint) && tick.body.stance == Stance::Standing;
    if !sprints || wish == DVec3::ZERO || tick.body.stat(Stat::MoveSpeed) <= 0.0 {
        return Err(Reason::NotSprinting);
    }
    let (normal, velocity) =
        (beside.normal, flat(tick.body.velocity + tick.base_velocity - beside.velocity));
    let going = if velocity.length() < STANDING_START { wish } else { velocity.normalize() };
    // The wall has already deflected the velocity of a body that runs at it, but not its input.
    let steepest = sin(wall.entry_angle + ANGLE_TOLERANCE);
    let away = sin(if pressed { MAX_AWAY_ANGLE } else { ANGLE_TOLERANCE });
    let fits = going.dot(normal) <= away
        && -going.dot(normal) <= steepest
        && -wish.dot(normal) <= steepest;
    if fits { Ok(going) } else { Err(Reason::Angle) }
}

/// Puts the body on the wall beside it, running in `direction`, if the wall allows.
pub(super) fn attach(
    tick: &mut TickState,
    wall: &WallTuning,
    prober: &mut WallProber,
    normal: DVec3,
    direction: DVec3,
) -> Result<(), Reason> {
    let face = prober.contact(prober.origin, normal)?;
    let side = Side::of(face.normal, direction);
    let height = tick.body.feet.y;
    let again = tick
        .body
        .wall
        .last
        .filter(|last| !tick.body.is_grounded() && last.normal.dot(face.normal) > SAME_WALL);
    if again.is_some_and(|last| height > last.entry_height - REENTRY_DROP) {
        return Err(Reason::SameWall);
    }
    let first_height = tick.body.wall.first_height.unwrap_or(height);
    if height > first_height + wall.climb_limit {
        return Err(Reason::TooHigh);
    }
    prober.look_ahead(prober.origin, face, side, distance_needed(tick, wall))?;
    if again.is_none() {
        prober.look_up(face)?;
    }

    let run = WallRun {
        normal: face.normal,
        side,
        elapsed: 0.0,
        entry_height: height,
        solid: Some(face.solid),
    };
    tick.change_platform(tick.context.world.shift_at(face.solid, tick.body.feet) / tick.dt);
    let speed = tick.body.velocity.dot(run.tangent()).clamp(0.0, super::run::top_speed(tick));
    let lift = if again.is_some() { 0.0 } else { wall.entry_lift };
    tick.body.velocity = run.tangent() * speed + DVec3::Y * lift;
    (tick.body.mode, tick.body.wall.first_height) = (Mode::WallRun(run), Some(first_height));
    (tick.body.jump_waiting, tick.body.wall.peel_left, tick.body.sprinting) = (None, 0.0, true);
    // The press that started the run must not also end it.
    tick.command = tick.command.without_presses();
    tick.events.push(Event::WallEnter { side });
    tick.refresh_probe();
    Ok(())
}
