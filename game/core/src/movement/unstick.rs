//! Getting out of solids that a body was placed in, or that grew round it. It gains no speed.

use glam::DVec3;

use super::{Mode, SKIN, Stance, ground, stance, tick::Tick};
use crate::collision::{Capsule, Contact, Planes, World};

/// Each round clears one more piece; a heap may need more than there are planes.
const MAX_PUSHES: usize = 2 * Planes::CAPACITY;

/// The search for a free place starts this far away and grows by `SEARCH_GROWTH`, in metres.
const SEARCH_FROM: f64 = 0.02;
const SEARCH_GROWTH: f64 = 1.2;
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
        let limit = pushed.map_or(SEARCH_UP_TO, |way| way.length() / SEARCH_GROWTH);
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

/// The deepest overlap with anything that does not give way.
fn overlap(world: &World, capsule: Capsule) -> Option<Contact> {
    let mut near = world.near(capsule.bounds());
    near.retain(|piece| !piece.is_loose);
    near.deepest(&capsule)
}

/// The nearest free place within `limit` along any of 26 directions, upwards first.
fn search(world: &World, capsule: Capsule, limit: f64) -> Option<DVec3> {
    let directions = || {
        let level = |y| [0.0, 1.0, -1.0].map(|x| [0.0, 1.0, -1.0].map(|z| DVec3::new(x, y, z)));
        [1.0, 0.0, -1.0].map(level).into_iter().flatten().flatten().filter_map(DVec3::try_normalize)
    };
    std::iter::successors(Some(SEARCH_FROM), |distance| Some(distance * SEARCH_GROWTH))
        .take_while(|&distance| distance < limit)
        .flat_map(|distance| directions().map(move |direction| direction * distance))
        .find(|&way| overlap(world, capsule.moved(way)).is_none())
}
