//! Spring arm collision: keeps the camera out of solids.
//!
//! Only the pull-in (the length taken off the arm) is smoothed, so in the open the arm is exactly the
//! blend's. The pull-in grows at once and shrinks slowly, so the camera never lags into a wall.

use footwork_controller::{
    collision::{Bounds, Capsule, Nearby},
    math::{flat, smoothing_fraction, smoothstep, yaw_turn},
};
use glam::DVec3;

use super::{
    Collision,
    descent::DescentProbe,
    probes::{ArmProber, Purpose},
};

/// Predictive probes, as (seconds ahead, weight). Each casts the arm as it will be by then, if the
/// camera keeps orbiting and the body keeps moving.
const FEELERS: [(f64, f64); 3] = [(0.08, 1.0), (0.18, 1.0), (0.32, 0.6)];

/// The prediction clamps the orbit to this many degrees a second, and travel to this many m/s.
const MAX_YAW_RATE: f64 = 200.0;
const MAX_TRAVEL_SPEED: f64 = 7.0;

/// Feelers have their full weight once the camera moves this fast, in m/s.
const FULL_SPEED: f64 = 1.0;

/// The arm waits this long to grow back, in seconds, or it would jitter on every stair.
const RECOVERY_DELAY: f64 = 0.3;

/// The pull-in is held while at least this fraction of it is still needed.
const STILL_NEEDED: f64 = 0.9;

/// How fast the feelers pull the arm in, per second.
const FEELER_RATE: f64 = 14.0;

/// The predicted pivot stops this far short of whatever is in the body's way, in metres.
const STOP_MARGIN: f64 = 0.3;

/// An occluder is thin if there are clear lines this far to both sides of the arm, in metres.
const THIN_WIDTH: f64 = 0.8;

/// A pivot this near a solid is buried in it, in metres.
const BURIED: f64 = 0.01;

/// A smaller pull-in than this counts as none, in metres.
const EPSILON: f64 = 1e-5;

/// The arm before collision.
pub(super) struct SpringArm {
    pub pivot: DVec3,
    /// From the pivot to the desired camera position.
    pub offset: DVec3,
    /// How fast it orbits, in degrees of yaw a second.
    pub yaw_rate: f64,
    /// The body's velocity.
    pub velocity: DVec3,
    pub is_grounded: bool,
    /// The radius of a sphere that contains the near plane.
    pub near_radius: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Avoidance {
    /// The feelers' part of the pull-in, and the total, in metres.
    pub predicted: f64,
    pub pull_in: f64,
    /// Seconds since most of the current pull-in was last needed.
    unneeded_for: f64,
    /// How long the body has been hidden for, while the camera waits.
    pub hidden_for: f64,
    /// The full-size sphere cast started inside a collider, so it was not used.
    pub started_inside: bool,
}

/// The fraction of `motion` that a sphere can travel.
pub(super) fn sphere_cast(near: &Nearby, from: DVec3, motion: DVec3, radius: f64) -> f64 {
    near.sweep(&Capsule::ball(from, radius), motion).map_or(1.0, |hit| hit.fraction)
}

/// Like [`sphere_cast`] with the `large` radius. If that starts inside a collider, the `small` one is
/// cast instead, and the flag is true.
pub(super) fn sphere_cast_or_smaller(
    near: &Nearby,
    from: DVec3,
    motion: DVec3,
    [small, large]: [f64; 2],
) -> (f64, bool) {
    let gap = near.deepest(&Capsule::ball(from, large)).map(|contact| contact.gap + large);
    match gap {
        None => (sphere_cast(near, from, motion, large), false),
        Some(gap) if gap < BURIED => (0.0, true),
        Some(gap) => (sphere_cast(near, from, motion, small.min(0.95 * gap)), true),
    }
}

impl Avoidance {
    /// The camera's position after collision. `last` is its previous position, or `None` after a cut.
    pub fn solve(
        &mut self,
        arm: &SpringArm,
        settings: &Collision,
        last: Option<DVec3>,
        dt: f64,
        prober: &mut ArmProber,
    ) -> DVec3 {
        let length = arm.offset.length();
        if length < EPSILON {
            *self = Self::default();
            return arm.pivot;
        }
        let radius = settings.probe_radius.max(arm.near_radius);
        let predicted = settings.feelers * cast_feelers(arm, radius, prober);
        let recovery = smoothing_fraction(
            settings.recovery_rate,
            (self.unneeded_for + dt - RECOVERY_DELAY).clamp(0.0, dt),
        );
        self.predicted += (predicted - self.predicted)
            * if predicted > self.predicted {
                smoothing_fraction(FEELER_RATE, dt)
            } else {
                recovery
            };
        let relaxed = (self.pull_in * (1.0 - recovery)).max(self.predicted).min(length);
        let at = |pull_in: f64| arm.pivot + arm.offset * (1.0 - pull_in / length);

        let near = prober.near(Capsule::ball(arm.pivot, radius).bounds().swept(arm.offset));
        let (fraction, started_inside) =
            sphere_cast_or_smaller(&near, arm.pivot, arm.offset, [arm.near_radius, radius]);
        let needed = length * (1.0 - fraction);
        let waits = needed > relaxed
            && self.hidden_for < settings.occlusion_wait
            && last.is_some_and(|last| is_passing(prober, arm.pivot, [last, at(relaxed)], radius));
        // Once it has given up waiting, it does not begin again until the arm is clear.
        self.hidden_for = match (waits, fraction < 1.0) {
            (true, _) => self.hidden_for + dt,
            (false, true) => f64::INFINITY,
            (false, false) => 0.0,
        };
        let wanted = if waits { predicted } else { predicted.max(needed) };
        self.unneeded_for = if wanted > EPSILON && wanted > STILL_NEEDED * relaxed {
            0.0
        } else {
            self.unneeded_for + dt
        };
        if fraction < 1.0 && !waits {
            prober.record(Purpose::Arm, arm.pivot, at(needed));
        }
        let [predicted, pull_in] =
            [self.predicted, if waits { relaxed } else { relaxed.max(needed) }]
                .map(|metres| if metres < EPSILON && fraction == 1.0 { 0.0 } else { metres });
        (self.predicted, self.pull_in, self.started_inside) = (predicted, pull_in, started_inside);
        at(pull_in)
    }
}

/// The largest pull-in that any feeler asks for.
fn cast_feelers(arm: &SpringArm, radius: f64, prober: &mut ArmProber) -> f64 {
    let (length, yaw_rate) = (arm.offset.length(), arm.yaw_rate.clamp(-MAX_YAW_RATE, MAX_YAW_RATE));
    let velocity = arm.velocity.clamp_length_max(MAX_TRAVEL_SPEED);
    let strength =
        smoothstep((velocity.length() + length * yaw_rate.abs().to_radians()) / FULL_SPEED);
    if strength < 0.01 {
        return 0.0;
    }
    let ball = Capsule::ball(arm.pivot, radius);
    let furthest = velocity * FEELERS[FEELERS.len() - 1].0;
    let motion = furthest + furthest.normalize_or_zero() * STOP_MARGIN;
    let clear = sphere_cast(&prober.near(ball.bounds().swept(motion)), arm.pivot, motion, radius)
        * motion.length()
        - STOP_MARGIN;
    let mut descent = arm.is_grounded.then(|| DescentProbe::under(arm.pivot, prober)).flatten();
    let mut largest = 0.0_f64;
    for (seconds, weight) in FEELERS {
        let from = arm.pivot + (velocity * seconds).clamp_length_max(clear.max(0.0));
        let from = descent.as_mut().map_or(from, |descent| descent.lower(from, prober));
        let offset = yaw_turn(yaw_rate * seconds) * arm.offset;
        let near = prober.near(Capsule::ball(from, radius).bounds().swept(offset));
        // A feeler that starts inside a collider is ignored.
        let (fraction, started_inside) = sphere_cast_or_smaller(&near, from, offset, [0.0, radius]);
        if fraction < 1.0 && !started_inside && !is_thin(prober, from, from + offset) {
            prober.record(Purpose::Feeler, from, from + offset * fraction);
            largest = largest.max(weight * strength * length * (1.0 - fraction));
        }
    }
    largest
}

/// Whether there is a clear line on both sides of whatever lies between two points.
fn is_thin(prober: &ArmProber, from: DVec3, to: DVec3) -> bool {
    let aside = flat(to - from).cross(DVec3::Y).normalize_or(DVec3::X) * THIN_WIDTH;
    let near = prober.near(Bounds::between(from, to).grown(aside.abs()));
    [aside, -aside].into_iter().all(|aside| near.ray(from + aside, to - from).is_none())
}

/// Whether a camera that moves between two points is only passing behind something thin.
fn is_passing(prober: &ArmProber, pivot: DVec3, [from, to]: [DVec3; 2], radius: f64) -> bool {
    let near = prober.near(Capsule::ball(from, radius).bounds().swept(to - from));
    near.deepest(&Capsule::ball(to, radius)).is_none()
        && near.ray(from, to - from).is_none()
        && is_thin(prober, pivot, to)
}
