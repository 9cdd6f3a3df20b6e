//! Where a walking body's pivot is about to go down, as at the top of a flight.

use glam::DVec3;

use super::probes::Prober;
use crate::{collision::Bounds, math::flat};

/// Ground is looked for this far below the pivot, in metres.
const DEEPEST: f64 = 4.0;

/// A way down loses no more height than it covers ground, plus one riser of this many metres.
/// Anything steeper is an edge, which the body may well stop at or jump from.
const RISER: f64 = 0.45;

/// The ground along the body's way, taken in order.
pub(super) struct Descent {
    height: f64,
    /// From the pivot to the ground beneath it.
    floor: f64,
    /// The pivot at the last place that was on the way down.
    last: DVec3,
}

impl Descent {
    pub fn under(pivot: DVec3, prober: &Prober) -> Option<Self> {
        Some(Self { height: pivot.y, floor: depth(pivot, prober)?, last: pivot })
    }

    /// `ahead`, brought down by as much as the ground falls away on the way there.
    pub fn lower(&mut self, ahead: DVec3, prober: &Prober) -> DVec3 {
        let found = depth(ahead.with_y(self.height), prober)
            .map(|depth| self.height + self.floor - depth)
            .filter(|y| {
                *y < self.height && self.last.y - y < flat(ahead - self.last).length() + RISER
            });
        self.last = ahead.with_y(found.unwrap_or(self.last.y));
        found.map_or(ahead, |y| ahead.with_y(y.min(ahead.y)))
    }
}

fn depth(from: DVec3, prober: &Prober) -> Option<f64> {
    let down = DVec3::NEG_Y * DEEPEST;
    prober.near(Bounds::between(from, from + down)).ray(from, down).map(|hit| hit.share * DEEPEST)
}
