//! Pushing a body out of solids that it overlaps, as after a teleport. It gains no speed.

use glam::DVec3;

use super::{Mode, SKIN, Stance, ground, stance, tick::TickState};
use crate::collision::{Bounds, Capsule, Contact, Nearby, Planes, World};

/// How many times a free position is slid back towards the start.
const SLIDES: usize = 16;

/// The search for a free position starts this far away and grows by `SEARCH_GROWTH`, in metres.
const SEARCH_START: f64 = 0.02;
const SEARCH_GROWTH: f64 = 1.2;

/// It continues to this many times the best distance, as a further point may slide back closer.
const SEARCH_BEYOND: f64 = 1.5;

/// A body buried deeper than this stays where it is, in metres.
const SEARCH_LIMIT: f64 = 100.0;

pub(super) fn depenetrate(tick: &mut TickState) {
    if stance::fits(tick, tick.body.stance) {
        return;
    }
    let world = tick.context.world;
    let pushed = push_out(world, tick.capsule(), Planes::default(), DVec3::ZERO);
    let far = pushed.is_none_or(|offset| offset.length() > tick.tuning.capsule_radius);
    let crouched = Stance::Crouched.capsule(tick.body.feet, tick.tuning);
    let ducked = far.then(|| push_out(world, crouched, Planes::default(), DVec3::ZERO)).flatten();
    let offset = if ducked.is_some_and(|offset| offset.length() <= 2.0 * SKIN) {
        tick.body.stance = Stance::Crouched;
        ducked
    } else {
        // Among several solids, pushing out of each in turn may not find the shortest way.
        let limit = pushed.map_or(SEARCH_LIMIT, DVec3::length);
        search(world, tick.capsule(), limit).or(pushed)
    };
    let Some(offset) = offset else { return };
    tick.displace(offset);
    if let Mode::Ground(support) = tick.body.mode
        && offset.y.abs() > tick.tuning.step_height
    {
        ground::step_off(tick, &support);
    }
}

/// The move nearest to `wish` that satisfies `planes` and clears every overlap, if they agree on one.
pub(super) fn push_out(
    world: &World,
    capsule: Capsule,
    mut planes: Planes,
    wish: DVec3,
) -> Option<DVec3> {
    for _ in 0..Planes::MAX_ITERATIONS {
        let offset = planes.nearest(wish).filter(|offset| offset.length() <= SEARCH_LIMIT)?;
        let Some(contact) = overlap(world, capsule.moved(offset)) else { return Some(offset) };
        planes.add(contact.normal, contact.normal.dot(offset) - contact.gap, offset);
    }
    None
}

/// The colliders within `bounds` except those of dynamic bodies.
fn solids_in(world: &World, bounds: Bounds) -> Nearby<'_> {
    let mut near = world.near(bounds);
    near.retain(|collider| !collider.is_dynamic);
    near
}

fn overlap(world: &World, capsule: Capsule) -> Option<Contact> {
    solids_in(world, capsule.bounds()).deepest(&capsule)
}

/// The nearest free position within `limit`. Each of 26 directions is searched, upwards first, and
/// the free positions first found are then slid back towards the start.
fn search(world: &World, capsule: Capsule, limit: f64) -> Option<DVec3> {
    let level = |y| [0.0, 1.0, -1.0].map(|x| [0.0, 1.0, -1.0].map(|z| DVec3::new(x, y, z)));
    let directions = [1.0, 0.0, -1.0]
        .map(level)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(DVec3::try_normalize);
    let mut best: Option<DVec3> = None;
    let mut distance = SEARCH_START;
    while distance < SEARCH_BEYOND * best.map_or(limit, DVec3::length) {
        let free = directions
            .clone()
            .map(|direction| direction * distance)
            .filter(|&offset| overlap(world, capsule.moved(offset)).is_none());
        for offset in free.map(|offset| slide_back(world, capsule, offset)) {
            if offset.length() < best.map_or(limit, DVec3::length) - SKIN {
                best = Some(offset);
            }
        }
        distance *= SEARCH_GROWTH;
    }
    best
}

/// Slides from a free position towards the start, along whatever is in the way.
fn slide_back(world: &World, capsule: Capsule, mut offset: DVec3) -> DVec3 {
    for _ in 0..SLIDES {
        let (mut planes, mut target) = (Planes::default(), DVec3::ZERO);
        let here = capsule.moved(offset);
        for _ in 0..Planes::MAX_ITERATIONS {
            let motion = target - offset;
            let Some(hit) = solids_in(world, here.bounds().swept(motion)).sweep(&here, motion)
            else {
                offset = target;
                break;
            };
            let normal = hit.contact.normal;
            planes.add(normal, normal.dot(offset + motion * hit.fraction), target);
            target = planes.nearest(DVec3::ZERO).unwrap_or(offset);
        }
    }
    offset
}
