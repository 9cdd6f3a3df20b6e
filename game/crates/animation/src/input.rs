//! What animation reads from a character in one frame, and its predicted trajectory.
//!
//! From here on, lengths are for a character of standard height: world lengths divided by `scale`.

use footwork_controller::{
    character::{Character, Pose},
    math::{flat, lerp, wrap_degrees},
    movement::{Body, Context, SKIN, Tuning},
};
use glam::DVec3;

use super::{Gaze, clip::Root, rig::STANDARD_HEIGHT};

/// The trajectory is predicted in this many steps of this many seconds.
const STEPS: usize = 20;
const STEP: f64 = 1.0 / 30.0;

pub(super) struct AnimInput<'a> {
    pub dt: f64,
    pub scale: f64,
    pub body: &'a Body,
    pub tuning: &'a Tuning,
    pub gaze: Gaze,
    /// The bottom of the capsule, with step smoothing.
    pub feet: DVec3,
    /// The height that the skeleton must fit in.
    pub height: f64,
    pub facing: f64,
    /// Horizontal, and relative to whatever it stands on.
    pub velocity: DVec3,
    pub desired: DVec3,
    trajectory: [Root; STEPS + 1],
}

impl<'a> AnimInput<'a> {
    pub fn new(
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
        Self {
            dt,
            scale,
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
