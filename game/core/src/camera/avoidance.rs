//! Keeping an arm out of solids.
//!
//! What is smoothed is only the length that is taken off, so in the open the arm is exactly the
//! blend's. That length grows at once and shrinks slowly: the camera may lag inwards, never outwards.

use glam::DVec3;

use super::{
    Collision,
    probes::{Prober, Purpose, distance},
};
use crate::{
    collision::{Bounds, Capsule, Nearby},
    math::{eased, flat, smoothstep, yaw_turn},
};

/// Each feeler looks this many seconds ahead of the arm's swing, with this say.
const FEELERS: [(f64, f64); 3] = [(0.07, 1.0), (0.15, 0.6), (0.28, 0.3)];

/// They look no further round than this many degrees for each second ahead, and have their full say
/// from this many degrees a second.
const FASTEST_SWING: f64 = 240.0;
const FULL_SWING: f64 = 90.0;

/// How fast the feelers' share is taken off, per second.
const FEELER_RATE: f64 = 14.0;

/// An occluder is slim if there are clear lines this far to both sides of the arm, in metres.
const SLIM: f64 = 0.8;

/// A pivot this near a solid is buried in it, in metres.
const BURIED: f64 = 0.01;

/// Less than this taken off is nothing, in metres.
const NOTHING: f64 = 1e-5;

/// An arm that is to be shortened.
pub(super) struct Arm {
    pub pivot: DVec3,
    /// From there to where the blend has the camera.
    pub offset: DVec3,
    /// Its swing in degrees of yaw a second.
    pub swing: f64,
    /// The radius of a ball that holds the near plane.
    pub lens: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Avoidance {
    /// The metres that the feelers take off, and that all of it does.
    pub felt: f64,
    pub taken: f64,
    /// How long the body has been hidden for, while the camera waits.
    pub hidden_for: f64,
    /// The fat probe began inside something, and had no vote.
    pub abstained: bool,
}

/// The share of `motion` that a ball can travel.
pub(super) fn free_share(near: &Nearby, from: DVec3, motion: DVec3, radius: f64) -> f64 {
    near.sweep(&Capsule::ball(from, radius), motion).map_or(1.0, |hit| hit.share)
}

/// The same with a fat ball, unless that begins inside something and so can measure nothing.
/// Then it is with a `thin` one.
pub(super) fn cautious_share(
    near: &Nearby,
    from: DVec3,
    motion: DVec3,
    [thin, fat]: [f64; 2],
) -> (f64, bool) {
    let gap = near.deepest(&Capsule::ball(from, fat)).map(|contact| contact.gap + fat);
    match gap {
        None => (free_share(near, from, motion, fat), false),
        Some(gap) if gap < BURIED => (0.0, true),
        Some(gap) => (free_share(near, from, motion, thin.min(0.95 * gap)), true),
    }
}

impl Avoidance {
    /// Where the camera may be. `last` is where it was, unless this is a cut.
    pub fn solve(
        &mut self,
        arm: &Arm,
        rules: &Collision,
        last: Option<DVec3>,
        dt: f64,
        prober: &mut Prober,
    ) -> DVec3 {
        let length = arm.offset.length();
        if length < NOTHING {
            *self = Self::default();
            return arm.pivot;
        }
        let felt = rules.feelers * feel(arm, length, prober);
        let rate = if felt > self.felt { FEELER_RATE } else { rules.recovery_rate };
        self.felt += (felt - self.felt) * eased(rate, dt);
        let relaxed =
            (self.taken * (1.0 - eased(rules.recovery_rate, dt))).max(self.felt).min(length);
        let at = |taken: f64| arm.pivot + arm.offset * (1.0 - taken / length);

        let radius = rules.probe_radius.max(arm.lens);
        let near = prober.near(Capsule::ball(arm.pivot, radius).bounds().swept(arm.offset));
        let (share, abstained) = cautious_share(&near, arm.pivot, arm.offset, [arm.lens, radius]);
        let needed = length * (1.0 - share);
        let waits = needed > relaxed
            && self.hidden_for < rules.occlusion_wait
            && last.is_some_and(|last| is_passing(prober, arm.pivot, [last, at(relaxed)], radius));
        // Once it has given up waiting, it does not begin again until the arm is clear.
        self.hidden_for = match (waits, share < 1.0) {
            (true, _) => self.hidden_for + dt,
            (false, true) => f64::INFINITY,
            (false, false) => 0.0,
        };
        if share < 1.0 && !waits {
            prober.vote(Purpose::Arm, arm.pivot, at(needed));
        }
        let [felt, taken] = [self.felt, if waits { relaxed } else { relaxed.max(needed) }]
            .map(|metres| if metres < NOTHING && share == 1.0 { 0.0 } else { metres });
        (self.felt, self.taken, self.abstained) = (felt, taken, abstained);
        at(taken)
    }
}

/// The most that a feeler asks to have taken off.
fn feel(arm: &Arm, length: f64, prober: &mut Prober) -> f64 {
    let urgency = smoothstep(arm.swing.abs() / FULL_SWING);
    if urgency < 0.01 {
        return 0.0;
    }
    let swing = arm.swing.clamp(-FASTEST_SWING, FASTEST_SWING);
    let offsets = FEELERS.map(|(seconds, _)| yaw_turn(swing * seconds) * arm.offset);
    let fan = offsets.iter().fold(Bounds::between(arm.pivot, arm.pivot), |fan, &offset| {
        fan.joined(Bounds::between(arm.pivot, arm.pivot + offset))
    });
    let (near, mut most) = (prober.near(fan), 0.0_f64);
    for (offset, (_, say)) in offsets.into_iter().zip(FEELERS) {
        // One that begins inside something knows nothing of what is further along.
        let hit = distance(&near, arm.pivot, offset / length, length).filter(|&to| to > BURIED);
        if let Some(to) = hit.filter(|_| !is_slim(prober, arm.pivot, arm.pivot + offset)) {
            prober.vote(Purpose::Feeler, arm.pivot, arm.pivot + offset * (to / length));
            most = most.max(say * urgency * (length - to));
        }
    }
    most
}

/// Whether what is between two places can be seen past on both sides.
fn is_slim(prober: &Prober, from: DVec3, to: DVec3) -> bool {
    let aside = flat(to - from).cross(DVec3::Y).normalize_or(DVec3::X) * SLIM;
    let near = prober.near(Bounds::between(from, to).grown(aside.abs()));
    [aside, -aside].into_iter().all(|aside| near.ray(from + aside, to - from).is_none())
}

/// Whether a camera that moves between two places is only passing behind something slim.
fn is_passing(prober: &Prober, pivot: DVec3, [from, to]: [DVec3; 2], radius: f64) -> bool {
    let near = prober.near(Capsule::ball(from, radius).bounds().swept(to - from));
    near.deepest(&Capsule::ball(to, radius)).is_none()
        && near.ray(from, to - from).is_none()
        && is_slim(prober, pivot, to)
}
