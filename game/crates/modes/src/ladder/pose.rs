//! Which rungs a climber's hands and feet are on. It depends only on the body's height, so it is the
//! same going up and going down, and for a player who is seen over the network.

use footwork_controller::{
    math::smoothstep,
    movement::{ClipTime, Grip, ModePose, Mover},
};
use glam::DVec3;

use super::path::Path;
use crate::CLIMB_OVER;

/// The distance between rungs, in metres. The first is at the top of the ladder's zone.
pub const RUNG_SPACING: f64 = 0.35;

/// A limb passes one rung and takes the next.
const STRIDE: f64 = 2.0 * RUNG_SPACING;

/// A limb holds its rung for this fraction of a stride.
const HOLDING: f64 = 0.6;

/// How high a foot and a hand take their rungs, and how far to each side, as fractions of the height.
const FOOT: [f64; 2] = [0.25, 0.06];
const HAND: [f64; 2] = [0.97, 0.1];

/// A moving limb swings this far clear of the rungs, in metres.
const SWING: f64 = 0.1;

/// Slower than this, in m/s, the body is at rest.
const RESTING: f64 = 0.05;

/// The climb over the top starts with the feet this fraction of the height below it.
const OVER_FROM: f64 = 0.7;

pub(super) fn on_ladder(path: &Path, mover: &Mover) -> ModePose {
    let (feet, height, zone) = (mover.feet(), mover.tuning().capsule_height, path.zone);
    let is_resting = mover.velocity().length() < RESTING;
    let start = path.stand_off - OVER_FROM * height;
    let over =
        path.landing.map_or(0.0, |_| (path.distance_of(feet) - start) / (path.end() - start));
    let left = DVec3::Y.cross(-path.outward);

    // A limb's `set` is 0 or 1. The two sets take alternate rungs.
    let grip = |[up, aside]: [f64; 2], side: f64, set: f64, lets_go: f64| {
        let strides = (feet.y + up * height - zone.top()) / STRIDE - set / 2.0;
        let swing = ((strides - strides.floor() - HOLDING) / (1.0 - HOLDING)).max(0.0);
        // At rest, a limb that was between its rungs takes the one that it was passing.
        let (progress, clear) = match is_resting {
            true => (if swing > 0.0 { 0.5 } else { 0.0 }, 0.0),
            false => (smoothstep(swing), 4.0 * swing * (1.0 - swing) * SWING),
        };
        let rung = zone.top() + (strides.floor() + progress + set / 2.0) * STRIDE;
        let point = path.place(clear, rung.min(zone.top()), feet)
            + left * side * (aside * height).min(zone.half.x);
        let weight = smoothstep((rung - zone.bottom()) / RUNG_SPACING + 1.0)
            * smoothstep((lets_go - over) / 0.2);
        Some(Grip { point, weight })
    };
    let mut pose = match over > 0.0 {
        true => ModePose::new(CLIMB_OVER, ClipTime::At(over)),
        false => {
            let strides = (feet.y + FOOT[0] * height - zone.top()) / STRIDE;
            ModePose::new("Ladder", ClipTime::At(strides - strides.floor()))
        }
    };
    pose.hands = [grip(HAND, 1.0, 1.0, 0.52), grip(HAND, -1.0, 0.0, 0.46)];
    pose.feet = [grip(FOOT, 1.0, 0.0, 0.95), grip(FOOT, -1.0, 1.0, 0.95)];
    pose
}
