//! One short move over the ground.
//!
//! The body is placed at its target position, at the height of the ground there, so slopes and
//! stairs cost no speed and never launch it. Anything that it then overlaps is a wall, and it takes
//! the nearest position clear of them all. A substep is much shorter than the capsule's radius, so
//! it cannot tunnel, and a result that still overlaps is never used.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{
    Support,
    resting::{Rest, StepUp},
    step_size::StepOrigin,
    tick::TickState,
};
use crate::{
    collision::{Contact, Planes, SLOP},
    math::flat,
};

/// The longest substep, as a fraction of the capsule's radius.
pub(super) const MAX_LENGTH: f64 = 0.35;

/// An overlap that a metre of walking changes by less than this cannot be walked out of.
const MIN_ESCAPE_RATE: f64 = 1e-3;

/// A substep that came out too long is tried again at this fraction of the wish.
const RETRY_SCALE: f64 = 0.9;

/// Where a substep ends.
pub(super) struct Substep {
    pub feet: DVec3,
    /// `None` past an edge.
    pub support: Option<Support>,
    /// The limits on the body's velocity from the walls that it ends against.
    pub walls: Planes,
    /// One of those walls that belongs to a dynamic body.
    pub dynamic: Option<Contact>,
    /// Of all that turned it aside, what faces most upwards.
    flattest_wall: Option<Contact>,
}

/// The closest possible move to a horizontal `wish`; `None` when the body cannot move at all.
pub(super) fn try_move(tick: &TickState, support: &Support, wish: DVec3) -> Option<Substep> {
    let origin =
        StepOrigin { feet: tick.body.feet, height: support.height, normal: support.normal };
    let rest = |feet, steps| tick.probe.rest_with(feet, &origin, steps);
    let level = |rest: &Rest| (rest.feet_height - tick.body.feet.y).abs() <= 2.0 * SLOP;
    let makes_progress =
        |substep: &Substep| (substep.feet - tick.body.feet).dot(wish) > wish.length_squared() / 2.0;
    let mut climbed = solve_capped(tick, wish, |feet| rest(feet, StepUp::Climb));
    // On a slope, the ground can be more than a step's height away with no such step in between.
    let may_be_slope = |substep: &Substep| {
        substep.support.is_none()
            || substep.flattest_wall.is_some_and(|wall| tick.probe.may_be_uphill(&origin, &wall))
    };
    if climbed.as_ref().is_none_or(may_be_slope) {
        let miss = |substep: &Substep| flat(substep.feet - tick.body.feet).distance(wish);
        let to_beat = climbed.as_ref().filter(|it| it.support.is_some()).map_or(f64::MAX, miss);
        climbed = solve_capped(tick, wish, |feet| rest(feet, StepUp::ClimbWithSlope))
            .filter(|substep| substep.support.is_some() && miss(substep) < to_beat - 2.0 * SLOP)
            .or(climbed);
    }
    climbed
        // A step with no headroom over it is a wall.
        .or_else(|| solve_capped(tick, wish, |feet| rest(feet, StepUp::Refuse)))
        // Something that cannot be stood on lies between the body and the ground below.
        .or_else(|| {
            solve_capped(tick, wish, |feet| rest(feet, StepUp::Refuse).filter(level))
                .filter(makes_progress)
        })
}

/// As [`solve`], but never longer than `wish`, so that a push from a bank adds no speed.
fn solve_capped(
    tick: &TickState,
    wish: DVec3,
    ground: impl Fn(DVec3) -> Option<Rest>,
) -> Option<Substep> {
    let moved = |substep: &Substep| flat(substep.feet - tick.body.feet);
    let in_reach = |substep: &Substep| moved(substep).length() <= wish.length() + 2.0 * SLOP;
    let substep = solve(tick, wish, &ground)?;
    if in_reach(&substep) {
        return Some(substep);
    }
    let shorter =
        solve(tick, moved(&substep).clamp_length_max(RETRY_SCALE * wish.length()), &ground);
    shorter.filter(in_reach).map(|shorter| Substep {
        walls: substep.walls,
        flattest_wall: substep.flattest_wall,
        ..shorter
    })
}

/// The free position nearest to the target. Where `ground` finds none, the height is kept.
fn solve(tick: &TickState, wish: DVec3, ground: impl Fn(DVec3) -> Option<Rest>) -> Option<Substep> {
    let from = tick.body.feet;
    let mut walls = Planes::default();
    let mut contacts = ArrayVec::<Contact, { Planes::MAX_ITERATIONS }>::new();
    let mut moved = wish;
    for _ in 0..Planes::MAX_ITERATIONS {
        let rest = ground(from + moved);
        let feet = (from + moved).with_y(rest.map_or(from.y, |rest| rest.feet_height));
        let capsule = tick.body.stance.capsule(feet, tick.tuning);
        let Some(wall) = tick.probe.near.deepest(&capsule) else {
            let (mut limits, mut dynamic) = (Planes::default(), None);
            for (normal, wall) in walls.touching(moved).map(|(i, normal)| (normal, contacts[i])) {
                // A wall that is moving away can be followed at its own speed.
                let velocity = tick.velocity_at(&wall) - tick.base_velocity;
                limits.add(normal, normal.dot(velocity).min(0.0), DVec3::ZERO);
                dynamic = dynamic.or(wall.is_dynamic.then_some(wall));
            }
            return Some(Substep {
                feet,
                support: rest.map(|rest| rest.support),
                walls: limits,
                dynamic,
                flattest_wall: contacts
                    .into_iter()
                    .max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)),
            });
        };
        // Backing away also changes the height, which matters under a ceiling on a slope.
        let escape =
            flat(wall.normal) + rest.map_or(DVec3::ZERO, |rest| rest.gradient) * wall.normal.y;
        let rate = escape.length();
        if rate < MIN_ESCAPE_RATE {
            return None;
        }
        walls.add(escape / rate, (escape.dot(moved) - wall.gap) / rate, moved);
        contacts.push(wall);
        moved = walls.nearest(wish)?;
        // To prevent jitter, never end further from the target than standing still would.
        if moved.distance(wish) > wish.length() + 2.0 * SLOP {
            return None;
        }
    }
    None
}
