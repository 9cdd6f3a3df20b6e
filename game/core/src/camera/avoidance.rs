//! Keeping an arm out of solids.
//!
//! What is smoothed is only the length that is taken off, so in the open the arm is exactly the
//! blend's. That length grows at once and shrinks slowly: the camera may lag inwards, never outwards.

use glam::DVec3;

use super::{
    Collision,
    descent::Descent,
    probes::{Prober, Purpose},
};
use crate::{
    collision::{Bounds, Capsule, Nearby},
    math::{eased, flat, smoothstep, yaw_turn},
};

/// Each feeler is the arm as it will be this many seconds on, if the swing and the travel keep up,
/// and has this say.
const FEELERS: [(f64, f64); 3] = [(0.08, 1.0), (0.18, 1.0), (0.32, 0.6)];

/// They take a swing to be at most this many degrees a second, and travel at most this many m/s.
const FASTEST_SWING: f64 = 200.0;
const FASTEST_TRAVEL: f64 = 7.0;

/// They have their full say once the camera moves this fast, in m/s.
const FULL_SPEED: f64 = 1.0;

/// The arm waits this long to grow back, in seconds, or it would saw on every tread of a flight.
const HOLD: f64 = 0.3;

/// What is taken off is held while this share of it is asked for.
const STILL_NEEDED: f64 = 0.9;

/// How fast the feelers' share is taken off, per second.
const FEELER_RATE: f64 = 14.0;

/// The pivot will stop this far short of whatever is in the body's way, in metres.
const STOPS_SHORT: f64 = 0.3;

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
    /// The body's.
    pub velocity: DVec3,
    pub is_grounded: bool,
    /// The radius of a ball that holds the near plane.
    pub lens: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Avoidance {
    /// The metres that the feelers take off, and that all of it does.
    pub felt: f64,
    pub taken: f64,
    /// Seconds since either last asked for about as much as it has.
    unneeded_for: f64,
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
        let radius = rules.probe_radius.max(arm.lens);
        let felt = rules.feelers * feel(arm, radius, prober);
        let recovery = eased(rules.recovery_rate, (self.unneeded_for + dt - HOLD).clamp(0.0, dt));
        self.felt +=
            (felt - self.felt) * if felt > self.felt { eased(FEELER_RATE, dt) } else { recovery };
        let relaxed = (self.taken * (1.0 - recovery)).max(self.felt).min(length);
        let at = |taken: f64| arm.pivot + arm.offset * (1.0 - taken / length);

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
        let asked = if waits { felt } else { felt.max(needed) };
        self.unneeded_for = if asked > NOTHING && asked > STILL_NEEDED * relaxed {
            0.0
        } else {
            self.unneeded_for + dt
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
fn feel(arm: &Arm, radius: f64, prober: &mut Prober) -> f64 {
    let (length, swing) = (arm.offset.length(), arm.swing.clamp(-FASTEST_SWING, FASTEST_SWING));
    let velocity = arm.velocity.clamp_length_max(FASTEST_TRAVEL);
    let urgency = smoothstep((velocity.length() + length * swing.abs().to_radians()) / FULL_SPEED);
    if urgency < 0.01 {
        return 0.0;
    }
    let ball = Capsule::ball(arm.pivot, radius);
    let furthest = velocity * FEELERS[FEELERS.len() - 1].0;
    let way = furthest + furthest.normalize_or_zero() * STOPS_SHORT;
    let clear = free_share(&prober.near(ball.bounds().swept(way)), arm.pivot, way, radius)
        * way.length()
        - STOPS_SHORT;
    let mut descent = arm.is_grounded.then(|| Descent::under(arm.pivot, prober)).flatten();
    let mut most = 0.0_f64;
    for (seconds, say) in FEELERS {
        let from = arm.pivot + (velocity * seconds).clamp_length_max(clear.max(0.0));
        let from = descent.as_mut().map_or(from, |descent| descent.lower(from, prober));
        let offset = yaw_turn(swing * seconds) * arm.offset;
        let near = prober.near(Capsule::ball(from, radius).bounds().swept(offset));
        // One that begins inside something knows nothing of what is further along.
        let (share, abstained) = cautious_share(&near, from, offset, [0.0, radius]);
        if share < 1.0 && !abstained && !is_slim(prober, from, from + offset) {
            prober.vote(Purpose::Feeler, from, from + offset * share);
            most = most.max(say * urgency * length * (1.0 - share));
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
