//! What turns the view when the player does not: the follows, as voices in one blend, and a recentre.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{CameraRig, Shot, Subject, shot::half_view};
use crate::math::{eased, flat, smoothstep, wrap_degrees, yaw_of};

/// The player steers from this many degrees a second, and has stopped below the second.
const STEERS: f64 = 6.0;
const STOPS: f64 = 4.0;

/// From any rate, it takes this long to be heard as having stopped, in seconds. Mouse motion comes
/// in packets, so a frame with none means nothing.
const FALL_SECONDS: f64 = 1.0 / 6.0;

/// The travel and slope voices have their full say from this speed, in m/s.
const FULL_SPEED: f64 = 4.0;

/// The view follows this share of a slope's angle.
const SLOPE_SHARE: f64 = 0.6;

/// A framed subject is kept within this share of the way from the middle to the edge.
const FRAMED: f64 = 0.6;

/// How long a recentre takes, in seconds.
const RECENTRE_SECONDS: f64 = 0.3;

/// The one answer to "is the player steering?".
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Steering {
    rate: f64,
    pub is_steering: bool,
}

impl Steering {
    pub fn hear(&mut self, turn: DVec2, dt: f64) {
        if dt > 0.0 {
            let fallen = self.rate.min(2.0 * STEERS) - (2.0 * STEERS - STOPS) * dt / FALL_SECONDS;
            self.rate = (turn.length() / dt).max(fallen);
            self.is_steering = self.rate > if self.is_steering { STOPS } else { STEERS };
        }
    }
}

/// What the voices go by.
pub(super) struct Scene<'a> {
    pub rig: &'a CameraRig,
    pub shot: &'a Shot,
    /// The look's yaw and pitch.
    pub view: DVec2,
    pub velocity: DVec3,
    /// The rise of the ground along that.
    pub grade: f64,
    pub subject: Option<Subject>,
    /// The metres to the right that a gap still asks of the arm.
    pub gap: f64,
}

/// How hard a voice argues on each axis, and for what turn of yaw and pitch.
#[derive(Clone, Copy, Default)]
struct Voice {
    urgency: DVec2,
    turn: DVec2,
}

impl Scene<'_> {
    fn travel(&self) -> Voice {
        let off = wrap_degrees(yaw_of(self.velocity.xz()) - self.view.x);
        // Running at the camera must not spin it.
        let urgency =
            self.rig.follows.travel * self.pace() * smoothstep((150.0 - off.abs()) / 60.0);
        Voice { urgency: DVec2::X * urgency, turn: DVec2::X * off }
    }

    fn slope(&self) -> Voice {
        let along = crate::math::cos(yaw_of(self.velocity.xz()) - self.view.x);
        let pitch =
            self.rig.pitch.resting + SLOPE_SHARE * libm::atan(self.grade * along).to_degrees();
        Voice {
            urgency: DVec2::Y * self.rig.follows.slope * self.pace(),
            turn: DVec2::Y * (pitch - self.view.y),
        }
    }

    fn look_at(&self) -> Voice {
        let Some(subject) = self.subject else { return Voice::default() };
        let aim = aim_at(subject.place() - self.shot.position);
        let off = DVec2::new(wrap_degrees(aim.x - self.view.x), aim.y - self.view.y);
        let free = match subject {
            Subject::Centre(_) => DVec2::ZERO,
            Subject::Frame(_) => {
                (half_view(self.shot.fov) * FRAMED).map(|half| libm::atan(half).to_degrees())
            }
        };
        Voice {
            urgency: DVec2::splat(self.rig.follows.look_at),
            turn: off - off.clamp(-free, free),
        }
    }

    fn gap(&self) -> Voice {
        let urgency =
            if self.gap == 0.0 { 0.0 } else { self.rig.sideways.yaw_assist * self.pace() };
        Voice {
            urgency: DVec2::X * urgency,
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

/// A frame's automatic turn, and the degrees of its yaw that are the gap's.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    pub by: DVec2,
    pub for_gap: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Follow {
    /// Seconds since the player steered, and since the voices were last silenced or had no say.
    idle: f64,
    speaking: f64,
    /// Seconds that are left of a recentre.
    recentring: f64,
}

impl Follow {
    pub fn recentre(&mut self) {
        self.recentring = RECENTRE_SECONDS;
    }

    /// From 0 to 1 as the voices come in.
    pub fn ramp(&self, rig: &CameraRig) -> f64 {
        smoothstep(self.speaking / rig.follows.ramp)
    }

    /// The voices speak only if they `may`. A recentre turns the view to `facing`.
    pub fn advance(
        &mut self,
        scene: &Scene,
        is_steering: bool,
        may: bool,
        facing: f64,
        dt: f64,
    ) -> Turn {
        if is_steering {
            *self = Self::default();
            return Turn::default();
        }
        self.idle += dt;
        if self.recentring > 0.0 {
            let left = (self.recentring - dt).max(0.0);
            let [before, now] =
                [self.recentring, left].map(|left| smoothstep(left / RECENTRE_SECONDS));
            *self = Self { recentring: left, ..Self::default() };
            let off = DVec2::new(
                wrap_degrees(facing - scene.view.x),
                scene.rig.pitch.resting - scene.view.y,
            );
            return Turn { by: off * (1.0 - now / before), for_gap: 0.0 };
        }

        let voices = [scene.travel(), scene.slope(), scene.look_at(), scene.gap()];
        let urgency: DVec2 = voices.iter().map(|voice| voice.urgency).sum();
        let speaks = may && self.idle > scene.rig.follows.delay && urgency != DVec2::ZERO;
        self.speaking = if speaks { self.speaking + dt } else { 0.0 };
        let share = urgency.map(|urgency| {
            if urgency > 0.0 { eased(urgency * self.ramp(scene.rig), dt) / urgency } else { 0.0 }
        });
        let part = |voice: &Voice| voice.turn * voice.urgency * share;
        Turn { by: voices.iter().map(part).sum(), for_gap: part(&voices[3]).x }
    }
}
