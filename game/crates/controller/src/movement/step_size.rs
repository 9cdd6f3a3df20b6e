//! How high a step is: the change of height, less what the walkable slopes on the way account for.
//!
//! So a ramp is no step at all, and a step at the top or the bottom of a ramp is as high as its riser.

use glam::DVec3;

use super::{SKIN, ground_probe::GroundProbe, substep};
use crate::{
    collision::{Capsule, Contact, SLOP},
    math::flat,
};

/// The ground between two contacts is sampled in this many intervals. One that holds a riser is
/// halved up to this many times.
const INTERVALS: u32 = 8;
const BISECTIONS: u32 = 5;

/// The last sample is this far short of its contact, so that it finds a step's foot, in metres.
const FOOT_OFFSET: f64 = 1e-3;

/// Slopes count as no steeper than this (80 degrees) when deciding how far to look for ground.
const MAX_SEARCH_SLOPE: f64 = 5.7;

/// Where a body stands before it takes a step.
pub(super) struct StepOrigin {
    pub feet: DVec3,
    /// The height and the normal of its support.
    pub height: f64,
    pub normal: DVec3,
}

impl GroundProbe<'_> {
    /// The most height that a walkable slope adds between the contacts of two substeps.
    pub fn slope_range(&self) -> f64 {
        let slope = self.max_slope.min(MAX_SEARCH_SLOPE);
        self.tuning.capsule_radius * (1.0 + slope * substep::MAX_LENGTH)
    }

    /// Whether `wall` may be out of reach only because of a slope: it is walkable itself, or the ground
    /// rises towards it and it ends within a step of that ground.
    pub fn may_be_uphill(&self, origin: &StepOrigin, wall: &Contact) -> bool {
        let ahead = -flat(wall.normal).normalize_or_zero() * self.tuning.capsule_radius;
        let rise = -2.0 * origin.normal.dot(ahead) / origin.normal.y;
        let over = origin.feet.with_y(origin.height + rise + self.step());
        let to_wall = flat(wall.point - over + ahead / 10.0);
        self.is_walkable(wall.normal)
            || rise > FOOT_OFFSET && self.near.ray(over, to_wall).is_none()
    }

    /// Whether ground that is touched at `point`, and whose top is at `height`, is within a step of
    /// `origin`.
    #[inline]
    pub fn is_within_a_step(&self, origin: &StepOrigin, point: DVec3, height: f64) -> bool {
        let (rise, lean) = (height - origin.height, flat(origin.normal));
        // Downhill, the ground may have fallen away by this much more before the step.
        let run = point - origin.feet + lean * self.tuning.capsule_radius;
        let downhill = (lean.dot(run) / origin.normal.y).max(0.0);
        let limit = self.step() + SLOP;
        if (-limit..=limit - downhill).contains(&rise) {
            return true;
        }
        let step = rise - self.rise_of_slopes(origin, point);
        step <= limit && (step >= -limit || rise >= -limit)
    }

    /// How much of the rise from the origin's contact to `to` is on walkable slopes.
    fn rise_of_slopes(&self, origin: &StepOrigin, to: DVec3) -> f64 {
        let radius = self.tuning.capsule_radius;
        let ball = Capsule::ball(origin.feet + DVec3::Y * radius, radius + SKIN);
        let stood_on = self.near.nearest(&ball, SKIN, |contact| {
            contact.normal.y > 0.0 && (contact.point.y - origin.height).abs() < FOOT_OFFSET
        });
        let Some(from) = stood_on.map(|contact| contact.point) else { return 0.0 };
        let path = flat(to - from);
        let margin = self.step() + path.length() * self.max_slope.min(1.0) / 2.0;
        let profile = Profile {
            probe: self,
            from: from.with_y(from.y.max(to.y) + SKIN),
            path: path - path.clamp_length_max(FOOT_OFFSET),
            depth: (from.y - to.y).abs() + SKIN + margin,
        };
        let (mut total, mut last) = (0.0, profile.sample(0.0));
        for next in (1..=INTERVALS).map(|i| profile.sample(f64::from(i) / f64::from(INTERVALS))) {
            total += profile.rise(last, next, BISECTIONS);
            last = next;
        }
        total
    }
}

/// The ground under a straight path, down to `depth` below it.
struct Profile<'p, 'w> {
    probe: &'p GroundProbe<'w>,
    from: DVec3,
    path: DVec3,
    depth: f64,
}

#[derive(Clone, Copy)]
struct Sample {
    /// The fraction of the path that it is at.
    at: f64,
    height: f64,
    /// How far its slope would rise over the whole path, or zero if it is not walkable.
    slope: f64,
}

impl Profile<'_, '_> {
    fn sample(&self, at: f64) -> Option<Sample> {
        let hit = self.probe.near.ray(self.from + self.path * at, DVec3::NEG_Y * self.depth)?;
        let is_walkable = self.probe.is_walkable(hit.normal);
        let slope = if is_walkable { -hit.normal.dot(self.path) / hit.normal.y } else { 0.0 };
        Some(Sample { at, height: self.from.y - self.depth * hit.fraction, slope })
    }

    /// The part of the rise between two samples that their slopes explain.
    fn rise(&self, first: Option<Sample>, last: Option<Sample>, bisections: u32) -> f64 {
        let Some((a, b)) = first.zip(last) else { return 0.0 };
        let [least, most] =
            [a.slope.min(b.slope), a.slope.max(b.slope)].map(|it| it * (b.at - a.at));
        let rise = b.height - a.height;
        // With a riser between two different slopes, it matters where the one ends.
        if bisections > 0 && most - least > FOOT_OFFSET && !(least..=most).contains(&rise) {
            let middle = self.sample(a.at.midpoint(b.at));
            return self.rise(first, middle, bisections - 1)
                + self.rise(middle, last, bisections - 1);
        }
        rise.clamp(least, most)
    }
}
