//! Getting out of solids that a body was placed in, or that grew round it. It gains no speed.

use glam::DVec3;

use super::{Mode, SKIN, Stance, ground, stance, tick::Tick};
use crate::collision::{Bounds, Capsule, Contact, Nearby, Planes, World};

/// Each round clears one more piece; a heap may need more than there are planes.
const MAX_PUSHES: usize = 2 * Planes::CAPACITY;

/// The search for a free place starts this far away and grows by `SEARCH_GROWTH`, in metres.
const SEARCH_FROM: f64 = 0.02;
const SEARCH_GROWTH: f64 = 1.2;

/// It goes on to this many times the best distance so far, as a place further out may draw in closer.
const SEARCH_BEYOND: f64 = 1.5;

/// A body buried deeper than this stays where it is, in metres.
const SEARCH_UP_TO: f64 = 100.0;

pub(super) fn leave_solids(tick: &mut Tick) {
    if stance::fits(tick, tick.body.stance) {
        return;
    }
    let world = tick.context.world;
    let pushed = push_out(world, tick.capsule(), Planes::default(), DVec3::ZERO);
    let far = pushed.is_none_or(|way| way.length() > tick.tuning.capsule_radius);
    let crouched = Stance::Crouched.capsule(tick.body.feet, tick.tuning);
    let ducked = far.then(|| push_out(world, crouched, Planes::default(), DVec3::ZERO)).flatten();
    let way = if ducked.is_some_and(|way| way.length() <= 2.0 * SKIN) {
        tick.body.stance = Stance::Crouched;
        ducked
    } else {
        // Among several solids, pushing out of each in turn may not find the shortest way.
        let limit = pushed.map_or(SEARCH_UP_TO, DVec3::length);
        search(world, tick.capsule(), limit).or(pushed)
    };
    let Some(way) = way else { return };
    tick.displace(way);
    if let Mode::Ground(support) = tick.body.mode
        && way.y.abs() > tick.tuning.step_height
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
    for _ in 0..MAX_PUSHES {
        let way = planes.nearest(wish).filter(|way| way.length() <= SEARCH_UP_TO)?;
        let Some(contact) = overlap(world, capsule.moved(way)) else { return Some(way) };
        planes.add(contact.normal, contact.normal.dot(way) - contact.gap);
    }
    None
}

/// The pieces within `bounds` that do not give way.
fn solids_in(world: &World, bounds: Bounds) -> Nearby<'_> {
    let mut near = world.near(bounds);
    near.retain(|piece| !piece.is_loose);
    near
}

fn overlap(world: &World, capsule: Capsule) -> Option<Contact> {
    solids_in(world, capsule.bounds()).deepest(&capsule)
}

/// The nearest free place within `limit`. Each of 26 directions is searched, upwards first, and
/// the free places first found are then drawn in as far as they will come.
fn search(world: &World, capsule: Capsule, limit: f64) -> Option<DVec3> {
    let level = |y| [0.0, 1.0, -1.0].map(|x| [0.0, 1.0, -1.0].map(|z| DVec3::new(x, y, z)));
    let directions = [1.0, 0.0, -1.0]
        .map(level)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(DVec3::try_normalize);
    let mut best: Option<DVec3> = None;
    let mut distance = SEARCH_FROM;
    while distance < SEARCH_BEYOND * best.map_or(limit, DVec3::length) {
        let free = directions
            .clone()
            .map(|direction| direction * distance)
            .filter(|&way| overlap(world, capsule.moved(way)).is_none());
        for way in free.map(|way| draw_in(world, capsule, way)) {
            if way.length() < best.map_or(limit, DVec3::length) - SKIN {
                best = Some(way);
            }
        }
        distance *= SEARCH_GROWTH;
    }
    best
}

/// Slides from a free place towards the start, along whatever is in the way.
fn draw_in(world: &World, capsule: Capsule, mut way: DVec3) -> DVec3 {
    for _ in 0..MAX_PUSHES {
        let (mut planes, mut target) = (Planes::default(), DVec3::ZERO);
        let here = capsule.moved(way);
        for _ in 0..Planes::CAPACITY {
            let motion = target - way;
            let Some(hit) = solids_in(world, here.bounds().swept(motion)).sweep(&here, motion)
            else {
                way = target;
                break;
            };
            planes.add(hit.contact.normal, hit.contact.normal.dot(way + motion * hit.share));
            target = planes.nearest(DVec3::ZERO).unwrap_or(way);
        }
    }
    way
}
