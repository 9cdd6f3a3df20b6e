//! Predicts how far a walking body's pivot is about to drop, as at the top of stairs.

use footwork_controller::{collision::Bounds, math::flat};
use glam::DVec3;

use super::probes::ArmProber;

/// Ground is looked for this far below the pivot, in metres.
const MAX_DEPTH: f64 = 4.0;

/// A descent drops no more than its horizontal distance, plus one riser of this many metres. Anything
/// steeper is a ledge, which the body may well stop at or jump from.
const RISER: f64 = 0.45;

/// A smaller drop than this is only rounding, in metres.
const MIN_DROP: f64 = 1e-6;

/// Samples the ground along the body's path, from near to far.
pub(super) struct DescentProbe {
    height: f64,
    /// From the pivot to the ground beneath it.
    floor: f64,
    /// The pivot at the last sample that was on the descent.
    last: DVec3,
}

impl DescentProbe {
    pub fn under(pivot: DVec3, prober: &ArmProber) -> Option<Self> {
        Some(Self { height: pivot.y, floor: depth(pivot, prober)?, last: pivot })
    }

    /// `ahead`, brought down by as much as the ground falls away on the way there.
    pub fn lower(&mut self, ahead: DVec3, prober: &ArmProber) -> DVec3 {
        let found = depth(ahead.with_y(self.height), prober)
            .map(|depth| self.height + self.floor - depth)
            .filter(|y| {
                *y < self.height - MIN_DROP
                    && self.last.y - y < flat(ahead - self.last).length() + RISER
            });
        self.last = ahead.with_y(found.unwrap_or(self.last.y));
        found.map_or(ahead, |y| ahead.with_y(y.min(ahead.y)))
    }
}

fn depth(from: DVec3, prober: &ArmProber) -> Option<f64> {
    let down = DVec3::NEG_Y * MAX_DEPTH;
    prober
        .near(Bounds::between(from, from + down))
        .ray(from, down)
        .map(|hit| hit.fraction * MAX_DEPTH)
}
