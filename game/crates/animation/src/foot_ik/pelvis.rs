//! Pelvis adjustment: it follows the mean ground height, and drops for a foot that cannot reach.
//!
//! Lengths that belong to the leg are for the mannequin's, and scale with a rig's.

use footwork_controller::math::{SmoothDamp, flat, smoothing_fraction, smoothstep};
use glam::DVec3;

use super::{FootProbe, ground::max_raise, targets::FootMode};
use crate::input::AnimInput;

/// How fast it follows the mean of the ground, per second.
const FOLLOW_RATE: f64 = 22.0;

/// On a 45-degree descent it is this much lower, in metres, ready for the foot that reaches down.
const DESCENT_DROP: f64 = 0.15;

/// On a 45-degree climb it is this much higher, so that the stance leg extends.
const CLIMB_RISE: f64 = 0.2;

/// However far step smoothing lags on stairs, the skeleton's floor is at most this far below the
/// capsule, and above it, in metres.
const MAX_BELOW: f64 = 0.5;
const MAX_ABOVE: f64 = 0.15;

/// How fast it drops for a foot, in m/s, and comes back up, per second.
const MAX_DROP_SPEED: f64 = 4.5;
const RECOVERY_RATE: f64 = 6.0;

/// On a 45-degree climb it comes back up this much faster, per second, as the upper leg pushes.
const CLIMB_RECOVERY: f64 = 16.0;

/// How far it drops for a foot on its own level, and at the very most, in metres.
const LEVEL_DROP: f64 = 0.09;
const MAX_DROP: f64 = 0.5;

/// It rises by no more than this for a foot that is too high under it, in metres.
const MAX_LIFT: f64 = 0.35;

/// Including the drop, the skeleton is at most this far below the capsule.
const MAX_TOTAL_DROP: f64 = 0.72;

/// It starts to drop for a foothold this many seconds ahead, less the metres that the clip's own hips
/// will have dipped by then.
const LOOK_AHEAD: f64 = 0.28;
const CLIP_DIP: f64 = 0.06;

/// A hip stays this far above an ankle that is under it, in metres, or the knee would whip round.
const MIN_HIP_HEIGHT: f64 = 0.3;

/// What one leg needs from the pelvis.
#[derive(Clone, Copy)]
pub(super) struct PelvisDrop {
    /// How far it must drop, and how far it may.
    min_drop: f64,
    max_drop: f64,
    pub is_out_of_reach: bool,
}

/// One leg's inputs to the pelvis adjustment.
pub(super) struct LegReach {
    pub hip: DVec3,
    pub ankle: DVec3,
    pub length: f64,
    /// The height of the ground that it is on, or about to land on.
    pub ground: f64,
    /// From 0 to 1 as it comes to bear weight.
    pub load: f64,
    /// While it swings: where its ankle will come down, and in how many seconds.
    pub landing: Option<(DVec3, f64)>,
    /// How much lower the ankle could be without harm.
    pub spare: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pelvis {
    mean: Option<SmoothDamp>,
    /// The skeleton's floor: its offset from the smoothed feet, and its height.
    pub offset: f64,
    pub base: f64,
    /// The further drop for feet that cannot reach.
    pub drop: f64,
    /// From the smoothed feet to the capsule's.
    capsule: f64,
}

impl Pelvis {
    /// Updates the skeleton's floor, and returns how far that rose.
    pub fn set_floor(&mut self, input: &AnimInput, ground: &FootProbe, mode: FootMode) -> f64 {
        let (climb, descent) = (ground.grade.max(0.0), ground.grade.min(0.0));
        let wanted =
            ground.offset + (CLIMB_RISE * climb + DESCENT_DROP * descent) * input.leg_scale;
        let (wanted, is_first) = (wanted.min(max_raise(input)), self.mean.is_none());
        let mean =
            self.mean.get_or_insert(SmoothDamp::at(wanted)).follow(wanted, FOLLOW_RATE, input.dt);
        let capsule = input.capsule_bottom - input.feet.y;
        // In the air the capsule is a tick ahead of the drawn feet, and is no guide.
        let slack = if input.body.is_grounded() {
            0.0
        } else {
            input.body.relative_velocity().y.abs() / 30.0 / input.scale
        };
        let deepest = if mode == FootMode::Free { MAX_BELOW / 2.0 } else { MAX_BELOW };
        self.offset = mean.clamp(capsule - deepest - slack, capsule + MAX_ABOVE + slack);
        self.capsule = capsule;
        self.drop *= 1.0 - smoothing_fraction(RECOVERY_RATE + CLIMB_RECOVERY * climb, input.dt);
        let before = std::mem::replace(&mut self.base, input.feet.y + self.offset);
        if is_first { 0.0 } else { self.base - before }
    }

    pub fn demand(&self, leg: &LegReach, input: &AnimInput, ground: &FootProbe) -> PelvisDrop {
        let to_hip = leg.hip - leg.ankle;
        let (drop, is_moving) = (excess(to_hip, leg.length), input.speed() > 1.0);
        // A foot that is left behind is released sooner. One ahead is about to be in reach.
        let is_left_behind = is_moving && input.velocity.dot(to_hip) > 0.0;
        let [level, most, dip] = [LEVEL_DROP, MAX_DROP, CLIP_DIP].map(|it| it * input.leg_scale);
        let limit = (if is_moving { level } else { 2.0 * level }
            + 1.2 * (self.base - leg.ground).max(0.0))
        .min(if is_left_behind { most / 2.0 } else { most });
        let soon = leg.landing.map_or(0.0, |(ankle, seconds)| {
            let hip = leg.hip + input.velocity.with_y(ground.grade * input.speed()) * seconds;
            (excess(hip - ankle, leg.length) - dip).min(limit).min(most / 2.0)
                * smoothstep(1.0 - seconds / LOOK_AHEAD)
        });
        PelvisDrop {
            min_drop: (drop.min(limit) * leg.load).max(soon),
            max_drop: fold_margin(to_hip + DVec3::Y * leg.spare, input).max(-MAX_LIFT),
            is_out_of_reach: drop > limit && (is_left_behind || !is_moving),
        }
    }

    /// Drops for both legs, and returns the skeleton's final offset above the smoothed feet.
    pub fn settle(&mut self, [left, right]: [PelvisDrop; 2], dt: f64) -> f64 {
        let fastest = if dt > 0.0 { self.drop + MAX_DROP_SPEED * dt } else { f64::MAX };
        self.drop = self.drop.max(left.min_drop.max(right.min_drop).min(fastest));
        self.drop = self.drop.min((self.offset - self.capsule + MAX_TOTAL_DROP).max(0.0));
        self.offset - self.drop.min(left.max_drop).min(right.max_drop)
    }
}

/// How far a hip would have to drop for a leg of `length` to span from an ankle to it.
fn excess(to_hip: DVec3, length: f64) -> f64 {
    to_hip.y - (length * length - flat(to_hip).length_squared()).max(0.0).sqrt()
}

/// How much nearer an ankle may rise to its hip.
pub(super) fn fold_margin(to_hip: DVec3, input: &AnimInput) -> f64 {
    to_hip.y - MIN_HIP_HEIGHT * input.leg_scale + 0.55 * flat(to_hip).length()
}
