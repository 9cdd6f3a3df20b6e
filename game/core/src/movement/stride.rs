//! One short move over the ground.
//!
//! The body is set down where it wishes to be, at the height that the ground there gives it, so
//! slopes and stairs cost no speed and never throw it. Whatever it then overlaps is a wall, and it
//! takes the nearest place that clears them all. A stride is much shorter than the capsule's radius,
//! so it cannot pass through anything, and a result that still overlaps is never used.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{
    Support,
    footing::{Rest, Steps},
    tick::Tick,
};
use crate::{
    collision::{Contact, GRAZE, Planes},
    math::flat,
};

/// The longest stride, as a share of the capsule's radius.
pub(super) const LONGEST: f64 = 0.35;

/// An overlap that a metre of walking changes by less than this cannot be walked out of.
const LEAST_ESCAPE: f64 = 1e-3;

/// A stride that came out too long is tried again at this share of the wish.
const SHORTER: f64 = 0.9;

/// Where a stride ends.
pub(super) struct Stride {
    pub feet: DVec3,
    /// `None` past an edge.
    pub support: Option<Support>,
    /// The limits on the body's velocity from the walls that it ends against.
    pub walls: Planes,
    /// One of those walls that is loose.
    pub loose: Option<Contact>,
}

/// The best that can be made of a horizontal `wish`; `None` when the body cannot move at all.
pub(super) fn take(tick: &Tick, support: &Support, wish: DVec3) -> Option<Stride> {
    let rest = |feet, steps| tick.feeler.rest_with(feet, support.height, steps);
    let level = |rest: &Rest| (rest.feet_height - tick.body.feet.y).abs() <= 2.0 * GRAZE;
    let gets_on =
        |stride: &Stride| (stride.feet - tick.body.feet).dot(wish) > wish.length_squared() / 2.0;
    pace(tick, wish, |feet| rest(feet, Steps::Climb))
        // A step with no headroom over it is a wall.
        .or_else(|| pace(tick, wish, |feet| rest(feet, Steps::Refuse)))
        // Something that cannot be stood on lies between the body and the ground below.
        .or_else(|| {
            pace(tick, wish, |feet| rest(feet, Steps::Refuse).filter(level)).filter(gets_on)
        })
}

/// As [`fit`], but never longer than `wish`: a bank beside a descent pushes, and must add no speed.
fn pace(tick: &Tick, wish: DVec3, ground: impl Fn(DVec3) -> Option<Rest>) -> Option<Stride> {
    let moved = |stride: &Stride| flat(stride.feet - tick.body.feet);
    let in_reach = |stride: &Stride| moved(stride).length() <= wish.length() + 2.0 * GRAZE;
    let stride = fit(tick, wish, &ground)?;
    if in_reach(&stride) {
        return Some(stride);
    }
    let shorter = fit(tick, moved(&stride).clamp_length_max(SHORTER * wish.length()), &ground);
    shorter.filter(in_reach).map(|shorter| Stride { walls: stride.walls, ..shorter })
}

/// The free place nearest to the wished one. Where `ground` finds none, the height is kept.
fn fit(tick: &Tick, wish: DVec3, ground: impl Fn(DVec3) -> Option<Rest>) -> Option<Stride> {
    let from = tick.body.feet;
    let mut walls = Planes::default();
    let mut contacts = ArrayVec::<Contact, { Planes::CAPACITY }>::new();
    let mut moved = wish;
    for _ in 0..Planes::CAPACITY {
        let rest = ground(from + moved);
        let feet = (from + moved).with_y(rest.map_or(from.y, |rest| rest.feet_height));
        let capsule = tick.body.stance.capsule(feet, tick.tuning);
        let Some(wall) = tick.feeler.near.deepest(&capsule) else {
            let (mut limits, mut loose) = (Planes::default(), None);
            for (normal, wall) in walls.touching(moved).map(|(i, normal)| (normal, contacts[i])) {
                // A wall that is moving away can be followed at its own speed.
                let velocity =
                    tick.context.world.came_by(wall.solid, wall.point) / tick.dt - tick.deck;
                limits.add(normal, normal.dot(velocity).min(0.0));
                loose = loose.or(wall.is_loose.then_some(wall));
            }
            return Some(Stride {
                feet,
                support: rest.map(|rest| rest.support),
                walls: limits,
                loose,
            });
        };
        // Backing away also changes the height, which matters under a ceiling on a slope.
        let escape =
            flat(wall.normal) + rest.map_or(DVec3::ZERO, |rest| rest.gradient) * wall.normal.y;
        let rate = escape.length();
        if rate < LEAST_ESCAPE {
            return None;
        }
        walls.add(escape / rate, (escape.dot(moved) - wall.gap) / rate);
        contacts.push(wall);
        moved = walls.nearest(wish)?;
        // Never ending further from the wish than standing still is what rules out shaking.
        if moved.distance(wish) > wish.length() + 2.0 * GRAZE {
            return None;
        }
    }
    None
}
