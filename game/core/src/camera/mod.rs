//! The camera. It reads a body and a look, and never moves the body.
//!
//! A frame is [`Camera::shoot`]. Claims pick a rig, rigs are blended, and only then is the result
//! kept out of solids, shakes and all. So no frame, in a blend or out of one, has its near plane in one.

mod assets;
mod avoidance;
mod blend;
mod claims;
mod comfort;
mod composition;
mod descent;
mod follow;
mod headroom;
mod mixer;
mod playback;
mod probes;
mod report;
mod request;
mod room;
mod shooting;
mod shot;
mod sideways;
mod turning;
mod volume;

#[cfg(test)]
mod tests;

pub(crate) use assets::written;
pub use assets::{
    Ambient, CameraRig, CameraSetup, Collision, Composition, ExposureRange, Follows, Ladder, Lag,
    Linked, Mount, Pitch, Preset, Rung, Sequence, Settings, Shake, Shoulder, Sideways, Sources,
    State, Subject,
};
pub use comfort::Comfort;
pub use probes::{Probe, Purpose};
pub use report::{Offer, Report};
pub use request::Request;
pub use shot::{Exposure, NEAR_PLANE, Shot};
pub use sideways::Centring;
pub use volume::{Tenure, Volume};

use std::sync::{Arc, LazyLock};

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::{
    character::Character,
    input::Device,
    math::{Follower, eased, flat, lerp},
    movement::Side,
};
use claims::Claims;

/// How fast the measured slope of the ground follows it, per second. It must bridge stairs.
const GRADE_RATE: f64 = 4.0;

/// The follows of a cinematic: its subject alone, and at once.
static DIRECTED: LazyLock<CameraRig> = LazyLock::new(|| CameraRig {
    follows: Follows { delay: 0.0, ramp: 0.5, ..Follows::default() },
    ..CameraRig::default()
});

/// Which of the two modes a player is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    /// Through the character's eyes. Movement is relative to the body.
    FirstPerson,
    /// Over its shoulder. Movement is relative to the camera.
    ThirdPerson,
}

impl View {
    /// The mode's name in running text.
    pub fn label(self) -> &'static str {
        match self {
            Self::FirstPerson => "first person",
            Self::ThirdPerson => "third person",
        }
    }

    fn other(self) -> Self {
        match self {
            Self::FirstPerson => Self::ThirdPerson,
            Self::ThirdPerson => Self::FirstPerson,
        }
    }
}

/// One drawn frame.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Seconds since the last one.
    pub dt: f64,
    /// The window's width over its height.
    pub aspect: f64,
}

impl Frame {
    /// A 16:9 frame.
    pub fn wide(dt: f64) -> Self {
        Self { dt, aspect: 16.0 / 9.0 }
    }
}

/// What the camera knows of the body from its last tick.
#[derive(Clone, Copy, Debug, Default)]
struct Watched {
    state: Option<State>,
    middle: DVec3,
    velocity: DVec3,
    grade: f64,
    is_grounded: bool,
    /// Its speed upwards: in the air its own, and on the ground that of the mean slope.
    climb: f64,
    /// 1 if the last wall that it ran on was on the left, and -1 on the right.
    wall: f64,
}

/// What a frame leaves for the next. A cut drops all of it at once, so none can be missed.
#[derive(Clone, Debug)]
struct Last {
    blend: blend::Blend,
    composer: composition::Composer,
    /// Before sequences and shakes.
    shot: Shot,
    feet: DVec3,
    /// The arm's degrees of yaw a second.
    swing: f64,
    wall: Follower,
    room: room::Room,
    votes: probes::Votes,
}

/// One player's camera.
#[derive(Clone, Debug)]
pub(crate) struct Camera {
    view: View,
    /// The mode that it was made in, which a player who has chosen none starts in.
    pub(crate) first_view: View,
    pub device: Device,
    /// Sequences and shakes wait while the game does. Blends go on, to show a change of settings.
    pub is_paused: bool,
    fitter: comfort::Fitter,
    body: Watched,
    last: Option<Last>,
    /// The player's own turn since the last frame.
    turned: DVec2,
    /// What scripts have asked for.
    claimed: Option<Arc<Preset>>,
    subject: Option<Subject>,
    visits: volume::Visits,
    playback: playback::Playback,
    steering: follow::Steering,
    follow: follow::Follow,
    lateral: sideways::Lateral,
    headroom: headroom::Headroom,
    avoidance: avoidance::Avoidance,
    mixer: mixer::Mixer,
}

impl Camera {
    pub fn new(view: View) -> Self {
        let (device, body, last, turned, claimed, subject, visits) = Default::default();
        let (playback, steering, follow, lateral, headroom, avoidance, mixer) = Default::default();
        Self {
            view,
            first_view: view,
            device,
            is_paused: false,
            fitter: Default::default(),
            body,
            last,
            turned,
            claimed,
            subject,
            visits,
            playback,
            steering,
            follow,
            lateral,
            headroom,
            avoidance,
            mixer,
        }
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// While a sequence has taken the input away: its caption, and whether it may be skipped.
    pub fn cinematic(&self) -> Option<(&str, bool)> {
        self.playback
            .is_cinematic()
            .then(|| (self.playback.caption().unwrap_or_default(), self.playback.is_skippable()))
    }

    /// Forgets the last place, after a teleport. The next frame is the settled shot.
    pub fn cut(&mut self) {
        self.visits.release_presets();
        self.mixer.clear();
        (self.last, self.follow, self.avoidance, self.body) = Default::default();
    }

    /// Takes in a tick of the body that it shows.
    pub fn watch(&mut self, character: &Character, dt: f64) {
        let (body, [before, pose]) =
            (character.body(), [0.0, 1.0].map(|blend| character.pose(blend)));
        let run = flat(pose.feet - before.feet).length();
        let grade = if body.is_grounded() && run > 0.2 * dt {
            (pose.feet.y - before.feet.y) / run
        } else {
            0.0
        };
        let grade = lerp(self.body.grade, grade.clamp(-3.0, 3.0), eased(GRADE_RATE, dt));
        let wall = body.wall_query();
        self.body = Watched {
            state: State::of(body),
            middle: pose.feet + DVec3::Y * pose.height / 2.0,
            velocity: pose.velocity,
            grade,
            is_grounded: body.is_grounded(),
            climb: if body.is_grounded() {
                grade * pose.velocity.length()
            } else {
                body.velocity.y
            },
            wall: match (wall.active, wall.side) {
                (true, Side::Left) => 1.0,
                (true, Side::Right) => -1.0,
                (false, _) => self.body.wall,
            },
        };
    }

    /// Finds the volumes that the body is in after a tick.
    pub fn visit(&mut self, volumes: &[Volume], dt: f64) {
        let mut requests = ArrayVec::<_, 8>::new();
        self.visits.follow(volumes, self.body.middle, dt, |request| _ = requests.try_push(request));
        requests.into_iter().for_each(|request| self.ask(request));
    }

    fn claims<'a>(&'a self, setup: &'a CameraSetup) -> Claims<'a> {
        let is_wanted =
            |&state: &State| state != State::Sprint || self.fitter.comfort.automatic_motion;
        Claims {
            setup,
            view: self.view,
            device: self.device,
            state: self.body.state.filter(is_wanted),
            volume: self.claimed.as_deref().or(self.visits.preset(self.view)),
            sequence: self.playback.preset(),
        }
    }
}
