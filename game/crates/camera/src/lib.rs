//! First and third person cameras: rigs, blends, collision, shakes and sequences. The camera reads a
//! character, and never moves it.
//!
//! On each frame the camera chooses a [`CameraRig`], blends it with the previous one, adds shakes, and
//! only then moves the result out of the level's colliders. So the near plane is never inside one,
//! even during a blend. The result is a [`Shot`].
//!
//! A [`CameraSetup`] holds the rigs, which are loaded from files. `footwork_player::PlayerController`
//! runs one player's camera with it, and a game changes what that camera does with a [`Request`].
//!
//! ```
//! use footwork_camera::{CameraSetup, Frame, View};
//! use footwork_controller::{
//!     character::Character,
//!     collision::World,
//!     movement::{Body, Context, Placement, Tuning},
//! };
//! use footwork_player::PlayerController;
//!
//! let cameras = CameraSetup::load("../../../data/cameras".as_ref())?;
//! let (tuning, world) = (Tuning::default(), World::default());
//! let context = Context::new(&tuning, &world);
//! let character = Character::new(Body::at(Placement::default(), &context), &context);
//!
//! let mut player = PlayerController::new(View::ThirdPerson, 0.0, 0.0);
//! let shot = player.shoot(&character.pose(1.0), &cameras, &world, Frame::wide(1.0 / 60.0));
//! assert!(shot.position.z < -2.0, "the camera is behind the character");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assets;
mod auto_rotate;
mod avoidance;
mod blend;
mod clearance;
mod comfort;
mod composition;
mod descent;
mod headroom;
mod look_input;
mod pipeline;
mod priority;
mod probes;
mod report;
mod request;
mod sequence_player;
mod shake_mixer;
mod shot;
mod shoulder;
mod volume;
mod water_line;

use std::sync::{Arc, LazyLock};

use arrayvec::ArrayVec;
pub use assets::{
    Ambient, CameraRig, CameraSetup, Collision, Composition, ExposureRange, Follows, Ladder, Lag,
    Linked, Mount, Pitch, Preset, Rung, Sequence, Settings, Shake, Shoulder, Sideways, Sources,
    State, Subject, file_schemas,
};
pub use comfort::Comfort;
use footwork_controller::{
    character::{Character, Pose},
    look::Device,
    math::{SmoothDamp, flat, lerp, smoothing_fraction},
    movement::{ActiveMode, Button, Side},
};
use glam::{DVec2, DVec3};
use priority::RigSelector;
pub use probes::{Probe, Purpose};
pub use report::{Offer, Report};
pub use request::Request;
use serde::{Deserialize, Serialize};
pub use shot::{Exposure, NEAR_PLANE, Shot};
pub use shoulder::Centring;
pub use volume::{Tenure, Volume};

/// How fast the measured ground slope is smoothed, per second. It must even out stairs.
const GRADE_RATE: f64 = 4.0;

/// The follow settings during a cinematic: look-at only, with no delay.
static CINEMATIC_RIG: LazyLock<CameraRig> = LazyLock::new(|| CameraRig {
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

/// What the camera knows of the character from its last tick.
#[derive(Clone, Copy, Debug, Default)]
struct TargetState {
    state: Option<State>,
    mode: Option<&'static str>,
    is_aiming: bool,
    centre: DVec3,
    velocity: DVec3,
    grade: f64,
    is_grounded: bool,
    /// Vertical speed: the body's own in the air, and that of the smoothed slope on the ground.
    climb: f64,
    /// 1 if the last wall that it ran on was on the left, and -1 on the right.
    wall: f64,
}

/// State carried from one frame to the next. A cut drops all of it at once, so none can be missed.
#[derive(Clone, Debug)]
struct FrameState {
    blend: blend::RigBlend,
    composer: composition::Composer,
    /// Before sequences and shakes.
    shot: Shot,
    pose: Pose,
    /// The arm's degrees of yaw a second.
    yaw_rate: f64,
    wall: SmoothDamp,
    clearance: clearance::Clearance,
    water_line: water_line::WaterLine,
    log: probes::ProbeLog,
}

/// One player's camera.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Camera {
    view: View,
    /// The initial view mode, used when the player has chosen no default.
    pub first_view: View,
    pub device: Device,
    /// Pauses sequences and shakes. Blends go on, to show a change of settings.
    pub is_paused: bool,
    /// Whether a ragdoll or an animation player has the character's skeleton.
    pub is_ragdoll: bool,
    /// Whether the game has the body face the view in third person.
    pub always_faces_view: bool,
    overrides: comfort::ComfortOverrides,
    body: TargetState,
    last: Option<FrameState>,
    /// The player's look input since the last frame.
    look_input: DVec2,
    /// The preset and the look-at target that scripts have set.
    script_preset: Option<Arc<Preset>>,
    subject: Option<Subject>,
    tracker: volume::VolumeTracker,
    playback: sequence_player::SequencePlayer,
    steering: auto_rotate::SteeringDetector,
    auto_rotate: auto_rotate::AutoRotate,
    shoulder: shoulder::ShoulderOffset,
    headroom: headroom::Headroom,
    avoidance: avoidance::Avoidance,
    mixer: shake_mixer::ShakeMixer,
}

impl Camera {
    pub fn new(view: View) -> Self {
        let (device, body, last, look_input, script_preset, subject, tracker) = Default::default();
        let (playback, steering, auto_rotate, shoulder, headroom, avoidance, mixer) =
            Default::default();
        Self {
            view,
            first_view: view,
            device,
            is_paused: false,
            is_ragdoll: false,
            always_faces_view: false,
            overrides: Default::default(),
            body,
            last,
            look_input,
            script_preset,
            subject,
            tracker,
            playback,
            steering,
            auto_rotate,
            shoulder,
            headroom,
            avoidance,
            mixer,
        }
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// Whether the body should turn to face the view, and strafe.
    pub fn faces_view(&self) -> bool {
        let is_always = self.always_faces_view || self.overrides.comfort.face_view;
        let wants_to = self.body.is_aiming || is_always && self.view == View::ThirdPerson;
        wants_to
            && !self.is_ragdoll
            && self.body.state != Some(State::Downed)
            && self.cinematic().is_none()
    }

    /// While a sequence has taken the input away: its caption, and whether it may be skipped.
    pub fn cinematic(&self) -> Option<(&str, bool)> {
        self.playback
            .is_cinematic()
            .then(|| (self.playback.caption().unwrap_or_default(), self.playback.is_skippable()))
    }

    /// Drops all smoothing, as after a teleport. The next frame is the settled shot.
    pub fn cut(&mut self) {
        self.tracker.release_presets();
        self.mixer.clear();
        (self.last, self.auto_rotate, self.avoidance, self.body) = Default::default();
    }

    /// Reads the character's state after a tick.
    pub fn watch(&mut self, character: &Character, dt: f64) {
        let (body, [before, pose]) =
            (character.body(), [0.0, 1.0].map(|blend| character.pose(blend)));
        let carried = (pose.platform * before.platform.inverse()).transform_point3(before.feet);
        let moved =
            pose.feet - if pose.platform == before.platform { before.feet } else { carried };
        let run = flat(moved).length();
        let grade = if body.is_grounded() && run > 0.2 * dt { moved.y / run } else { 0.0 };
        let grade =
            lerp(self.body.grade, grade.clamp(-3.0, 3.0), smoothing_fraction(GRADE_RATE, dt));
        let wall = body.wall_query();
        self.body = TargetState {
            state: State::of(body),
            mode: body.mode.custom().map(ActiveMode::name),
            is_aiming: character.command().buttons.has(Button::Aim),
            centre: pose.feet + DVec3::Y * pose.height / 2.0,
            velocity: pose.velocity,
            grade,
            is_grounded: body.is_grounded(),
            climb: if body.is_grounded() {
                grade * pose.velocity.length()
            } else {
                body.relative_velocity().y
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
        self.tracker
            .update(volumes, self.body.centre, dt, |request| _ = requests.try_push(request));
        requests.into_iter().for_each(|request| self.ask(request));
    }

    fn selector<'a>(&'a self, setup: &'a CameraSetup) -> RigSelector<'a> {
        let is_wanted =
            |&state: &State| state != State::Sprint || self.overrides.comfort.automatic_motion;
        RigSelector {
            setup,
            view: self.view,
            device: self.device,
            state: assets::BodyState {
                movement: self.body.state.filter(is_wanted),
                is_ragdoll: self.is_ragdoll,
                mode: self.body.mode,
                is_aiming: self.body.is_aiming,
            },
            volume: self.script_preset.as_deref().or(self.tracker.preset(self.view)),
            sequence: self.playback.preset(),
        }
    }
}
