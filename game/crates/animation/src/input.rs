//! What animation reads from a character in one frame, and its predicted trajectory.
//!
//! From here on, lengths are for a character of standard height: world lengths divided by `scale`.

use footwork_controller::{
    character::{Character, Pose},
    math::{flat, lerp, wrap_degrees},
    movement::{Body, Context, ModePose, SKIN, Tuning},
};
use glam::DVec3;

use super::{Gaze, Rig, clip::Root, rig::STANDARD_HEIGHT};

/// The trajectory is predicted in this many steps of this many seconds.
const STEPS: usize = 20;
const STEP: f64 = 1.0 / 30.0;

pub(super) struct AnimInput<'a> {
    pub dt: f64,
    pub scale: f64,
    /// The rig's leg length over the mannequin's.
    pub leg_scale: f64,
    pub body: &'a Body,
    pub tuning: &'a Tuning,
    pub gaze: Gaze,
    /// The bottom of the capsule, with step smoothing.
    pub feet: DVec3,
    /// From the end of the tick to where its moving platform is drawn, in the world's metres.
    pub platform_lag: DVec3,
    /// The height of the bottom of the capsule at the end of the tick, on the platform as it is drawn.
    pub capsule_bottom: f64,
    /// The height that the skeleton must fit in.
    pub height: f64,
    pub facing: f64,
    /// Horizontal, and relative to whatever it stands on.
    pub velocity: DVec3,
    pub desired: DVec3,
    /// What its movement mode asks for, if it is in one.
    pub mode: Option<ModePose>,
    trajectory: [Root; STEPS + 1],
}

impl<'a> AnimInput<'a> {
    pub fn new(
        rig: &Rig,
        character: &'a Character,
        pose: &Pose,
        gaze: Gaze,
        context: &Context<'a>,
        dt: f64,
    ) -> Self {
        let (body, tuning) = (character.body(), context.tuning);
        let scale = tuning.capsule_height / STANDARD_HEIGHT;
        let feet = (pose.feet + DVec3::Y * (pose.step_lag - SKIN)) / scale;
        let (desired, turn) = (character.wished(), wrap_degrees(gaze.facing_goal - pose.facing));
        let (mut place, mut velocity) = (flat(feet), pose.velocity);
        let trajectory = std::array::from_fn(|step| {
            let turned = turn.abs().min(gaze.turn_rate * STEP * step as f64).copysign(turn);
            let root = Root { place, yaw: pose.facing + turned };
            let next = body.approach(velocity, desired, tuning, STEP);
            place += (std::mem::replace(&mut velocity, next) + next) * (STEP / 2.0 / scale);
            root
        });
        let platform_lag = platform_lag(character, pose);
        let mut mode = ModePose::of(body, pose.feet - platform_lag, context);
        for grip in mode.iter_mut().flat_map(|it| it.hands.iter_mut().chain(&mut it.feet)).flatten()
        {
            grip.point = (grip.point + platform_lag) / scale;
        }
        Self {
            mode,
            platform_lag,
            capsule_bottom: (body.feet.y + platform_lag.y) / scale,
            dt,
            scale,
            leg_scale: rig.leg_scale,
            body,
            tuning,
            gaze,
            feet,
            height: pose.height / scale,
            facing: pose.facing,
            velocity: pose.velocity / scale,
            desired: desired / scale,
            trajectory,
        }
    }

    pub fn speed(&self) -> f64 {
        self.velocity.length()
    }

    /// Whether it is at its desired velocity, or nearly.
    pub fn is_steady(&self) -> bool {
        self.velocity.distance(self.desired) <= 0.1 * self.speed()
    }

    /// Where the controller's own rules take the body in `seconds`, if the input stays as it is.
    pub fn ahead(&self, seconds: f64) -> Root {
        let step = ((seconds / STEP) as usize).min(STEPS - 1);
        let (from, to, t) =
            (self.trajectory[step], self.trajectory[step + 1], seconds / STEP - step as f64);
        Root { place: from.place.lerp(to.place, t), yaw: lerp(from.yaw, to.yaw, t.min(1.0)) }
    }
}

/// From a platform's collider, which is at the end of the tick, to where the platform is drawn.
fn platform_lag(character: &Character, pose: &Pose) -> DVec3 {
    let end = character.pose(1.0).platform;
    if end == pose.platform {
        DVec3::ZERO
    } else {
        (pose.platform * end.inverse()).transform_point3(pose.feet) - pose.feet
    }
}
