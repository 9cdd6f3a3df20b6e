//! Turns the view when the player does not: a weighted blend of automatic follows, and recentring.

use footwork_controller::math::{flat, smoothing_fraction, smoothstep, wrap_degrees, yaw_of};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{CameraRig, Shot, Subject, shot::half_view};

/// Steering starts above the first look rate and stops below the second, in degrees a second.
const START_RATE: f64 = 6.0;
const STOP_RATE: f64 = 4.0;

/// Steering is taken to have stopped this many seconds after the last input. Mouse motion comes in
/// packets, so one frame without any means nothing.
const RELEASE_SECONDS: f64 = 1.0 / 6.0;

/// Travel and slope following have their full weight from this speed, in m/s.
const FULL_SPEED: f64 = 4.0;

/// The view follows this fraction of a slope's angle.
const SLOPE_FRACTION: f64 = 0.6;

/// A framed subject is kept within this fraction of the way from the middle to the edge.
const SAFE_FRAME: f64 = 0.6;

/// How long a recentre takes, in seconds.
const RECENTRE_SECONDS: f64 = 0.3;

/// Detects whether the player is turning the view, with hysteresis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SteeringDetector {
    rate: f64,
    pub is_steering: bool,
}

impl SteeringDetector {
    pub fn update(&mut self, turn: DVec2, dt: f64) {
        if dt > 0.0 {
            let fallen = self.rate.min(2.0 * START_RATE)
                - (2.0 * START_RATE - STOP_RATE) * dt / RELEASE_SECONDS;
            self.rate = (turn.length() / dt).max(fallen);
            self.is_steering = self.rate > if self.is_steering { STOP_RATE } else { START_RATE };
        }
    }
}

/// What automatic rotation reads in one frame.
pub(super) struct FollowInput<'a> {
    pub rig: &'a CameraRig,
    pub shot: &'a Shot,
    /// The look's yaw and pitch.
    pub view: DVec2,
    pub velocity: DVec3,
    /// The slope of the ground along the velocity.
    pub grade: f64,
    pub subject: Option<Subject>,
    /// How far right the arm still has to move to be centred in a gap, in metres.
    pub gap: f64,
}

/// One follow's wanted change of yaw and pitch, and its rate per second on each axis.
#[derive(Clone, Copy, Default)]
struct Influence {
    strength: DVec2,
    turn: DVec2,
}

impl FollowInput<'_> {
    fn travel(&self) -> Influence {
        let error = wrap_degrees(yaw_of(self.velocity.xz()) - self.view.x);
        // Running at the camera must not spin it.
        let strength =
            self.rig.follows.travel * self.pace() * smoothstep((150.0 - error.abs()) / 60.0);
        Influence { strength: DVec2::X * strength, turn: DVec2::X * error }
    }

    fn slope(&self) -> Influence {
        let along = footwork_controller::math::cos(yaw_of(self.velocity.xz()) - self.view.x);
        let pitch =
            self.rig.pitch.resting + SLOPE_FRACTION * libm::atan(self.grade * along).to_degrees();
        Influence {
            strength: DVec2::Y * self.rig.follows.slope * self.pace(),
            turn: DVec2::Y * (pitch - self.view.y),
        }
    }

    fn look_at(&self) -> Influence {
        let Some(subject) = self.subject else { return Influence::default() };
        let aim = aim_at(subject.place() - self.shot.position);
        let error = DVec2::new(wrap_degrees(aim.x - self.view.x), aim.y - self.view.y);
        let free = match subject {
            Subject::Centre(_) => DVec2::ZERO,
            Subject::Frame(_) => {
                (half_view(self.shot.fov) * SAFE_FRAME).map(|half| libm::atan(half).to_degrees())
            }
        };
        Influence {
            strength: DVec2::splat(self.rig.follows.look_at),
            turn: error - error.clamp(-free, free),
        }
    }

    fn gap(&self) -> Influence {
        let strength =
            if self.gap == 0.0 { 0.0 } else { self.rig.sideways.yaw_assist * self.pace() };
        Influence {
            strength: DVec2::X * strength,
            turn: DVec2::X * libm::atan2(self.gap, self.rig.length()).to_degrees(),
        }
    }

    fn pace(&self) -> f64 {
        (self.velocity.length() / FULL_SPEED).min(1.0)
    }
}

/// The yaw and the pitch that look along `offset`.
pub(super) fn aim_at(offset: DVec3) -> DVec2 {
    DVec2::new(yaw_of(offset.xz()), libm::atan2(offset.y, flat(offset).length()).to_degrees())
}

/// A frame's automatic rotation, and the degrees of its yaw that come from gap centring.
#[derive(Clone, Copy, Default)]
pub(super) struct AutoTurn {
    pub by: DVec2,
    pub for_gap: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct AutoRotate {
    /// Seconds since the player steered, and seconds that automatic follow has been active.
    idle: f64,
    active_for: f64,
    /// Seconds that are left of a recentre.
    recentring: f64,
}

impl AutoRotate {
    pub fn recentre(&mut self) {
        self.recentring = RECENTRE_SECONDS;
    }

    /// From 0 to 1 as automatic follow fades in.
    pub fn ramp(&self, rig: &CameraRig) -> f64 {
        smoothstep(self.active_for / rig.follows.ramp)
    }

    /// Automatic follow runs only if `enabled`. A recentre turns the view to `facing`.
    pub fn advance(
        &mut self,
        input: &FollowInput,
        is_steering: bool,
        enabled: bool,
        facing: f64,
        dt: f64,
    ) -> AutoTurn {
        if is_steering {
            *self = Self::default();
            return AutoTurn::default();
        }
        self.idle += dt;
        if self.recentring > 0.0 {
            let left = (self.recentring - dt).max(0.0);
            let [before, now] =
                [self.recentring, left].map(|left| smoothstep(left / RECENTRE_SECONDS));
            *self = Self { recentring: left, ..Self::default() };
            let error = DVec2::new(
                wrap_degrees(facing - input.view.x),
                input.rig.pitch.resting - input.view.y,
            );
            return AutoTurn { by: error * (1.0 - now / before), for_gap: 0.0 };
        }

        let influences = [input.travel(), input.slope(), input.look_at(), input.gap()];
        let strength: DVec2 = influences.iter().map(|influence| influence.strength).sum();
        let is_active = enabled && self.idle > input.rig.follows.delay && strength != DVec2::ZERO;
        self.active_for = if is_active { self.active_for + dt } else { 0.0 };
        let fraction = strength.map(|strength| {
            if strength > 0.0 {
                smoothing_fraction(strength * self.ramp(input.rig), dt) / strength
            } else {
                0.0
            }
        });
        let part = |influence: &Influence| influence.turn * influence.strength * fraction;
        AutoTurn { by: influences.iter().map(part).sum(), for_gap: part(&influences[3]).x }
    }
}
