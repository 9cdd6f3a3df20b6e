//! How high the pelvis rides: with the mean of the ground, and lower for a foot that needs it.

use glam::DVec3;

use super::{Ground, stride::Footwork};
use crate::{
    animation::drive::Drive,
    math::{Follower, eased, flat, smoothstep},
};

/// How fast it follows the mean of the ground, per second.
const SINK_RATE: f64 = 22.0;

/// Going down 1 in 1 it rides this much lower, in metres, ready for the foot that reaches below.
const DESCENT: f64 = 0.15;

/// However far the eased feet trail on a flight, the figure's floor is at most this far below the
/// capsule, and above it, in metres.
const DEEPEST: f64 = 0.5;
const HIGHEST: f64 = 0.15;

/// How fast it drops for a foot, in m/s, and comes back up, per second.
const FASTEST_DROP: f64 = 4.5;
const RECOVERY_RATE: f64 = 6.0;

/// How far it drops for a foot on its own level, and at the very most, in metres.
const LEVEL_DROP: f64 = 0.09;
const MOST_DROP: f64 = 0.5;

/// It rises by no more than this for a foot that is too high under it, in metres.
const MOST_LIFT: f64 = 0.35;

/// With the drop, the figure is at most this far below the capsule.
const LOWEST: f64 = 0.72;

/// It starts to drop for a foothold this many seconds ahead, for all but what a clip's own hips will
/// have dipped by then, in metres.
const FORESIGHT: f64 = 0.28;
const OWN_DIP: f64 = 0.06;

/// A hip stays this far above an ankle that is under it, in metres, or the knee would whip round.
const FOLDED: f64 = 0.3;

/// What one leg asks of the pelvis.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    /// How far it must drop, and how far it may.
    needs: f64,
    allows: f64,
    pub is_out_of_reach: bool,
}

/// One leg, as the pelvis sees it.
pub(super) struct Reach {
    pub hip: DVec3,
    pub ankle: DVec3,
    pub length: f64,
    /// The height of the ground that it is on or making for.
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
    mean: Option<Follower>,
    /// From the eased feet to the figure's floor, and the height of that.
    pub sink: f64,
    pub base: f64,
    /// How much lower again it is for the feet.
    pub drop: f64,
    /// From the eased feet to the capsule's.
    capsule: f64,
}

impl Pelvis {
    /// Finds the figure's floor, and gives how far that rose.
    pub fn level(&mut self, drive: &Drive, ground: &Ground, footwork: Footwork) -> f64 {
        let (wanted, is_first) =
            (ground.sink + DESCENT * ground.grade.min(0.0), self.mean.is_none());
        let mean =
            self.mean.get_or_insert(Follower::at(wanted)).follow(wanted, SINK_RATE, drive.dt);
        let capsule = drive.body.feet.y / drive.scale - drive.feet.y;
        // In the air the capsule is a tick ahead of the drawn feet, and is no guide.
        let slack = if drive.body.is_grounded() {
            0.0
        } else {
            drive.body.velocity.y.abs() / 30.0 / drive.scale
        };
        let deepest = if footwork == Footwork::Free { DEEPEST / 2.0 } else { DEEPEST };
        self.sink = mean.clamp(capsule - deepest - slack, capsule + HIGHEST + slack);
        self.capsule = capsule;
        self.drop *= 1.0 - eased(RECOVERY_RATE, drive.dt);
        let before = std::mem::replace(&mut self.base, drive.feet.y + self.sink);
        if is_first { 0.0 } else { self.base - before }
    }

    pub fn demand(&self, leg: &Reach, drive: &Drive, ground: &Ground) -> Demand {
        let to_hip = leg.hip - leg.ankle;
        let (drop, is_moving) = (excess(to_hip, leg.length), drive.speed() > 1.0);
        // A foot that is left behind lets go sooner. One ahead is about to be in reach.
        let is_left_behind = is_moving && drive.velocity.dot(to_hip) > 0.0;
        let most = (if is_moving { LEVEL_DROP } else { 2.0 * LEVEL_DROP }
            + 1.2 * (self.base - leg.ground).max(0.0))
        .min(if is_left_behind { MOST_DROP / 2.0 } else { MOST_DROP });
        let soon = leg.landing.map_or(0.0, |(ankle, seconds)| {
            let hip = leg.hip + drive.velocity.with_y(ground.grade * drive.speed()) * seconds;
            (excess(hip - ankle, leg.length) - OWN_DIP).min(most).min(MOST_DROP / 2.0)
                * smoothstep(1.0 - seconds / FORESIGHT)
        });
        Demand {
            needs: (drop.min(most) * leg.load).max(soon),
            allows: room_to_fold(to_hip + DVec3::Y * leg.spare).max(-MOST_LIFT),
            is_out_of_reach: drop > most && (is_left_behind || !is_moving),
        }
    }

    /// Gives way to both legs, and says how far above the eased feet that leaves the figure.
    pub fn settle(&mut self, [left, right]: [Demand; 2], dt: f64) -> f64 {
        let fastest = if dt > 0.0 { self.drop + FASTEST_DROP * dt } else { f64::MAX };
        self.drop = self.drop.max(left.needs.max(right.needs).min(fastest));
        self.drop = self.drop.min((self.sink - self.capsule + LOWEST).max(0.0));
        self.sink - self.drop.min(left.allows).min(right.allows)
    }
}

/// How far a hip would have to drop for a leg of `length` to span from an ankle to it.
fn excess(to_hip: DVec3, length: f64) -> f64 {
    to_hip.y - (length * length - flat(to_hip).length_squared()).max(0.0).sqrt()
}

/// How much nearer an ankle may rise to its hip.
pub(super) fn room_to_fold(to_hip: DVec3) -> f64 {
    to_hip.y - FOLDED + 0.55 * flat(to_hip).length()
}
