//! What animation reads of a character in one frame, and where that character is going.
//!
//! From here on, lengths are those of a standard figure: the world's, over the figure's scale.

use glam::DVec3;

use super::{Gaze, clip::Root, rig::STANDARD_HEIGHT};
use crate::{
    character::{Character, Pose},
    math::{flat, lerp, wrap_degrees},
    movement::{Body, Context, SKIN, Tuning},
};

/// The path is predicted in this many steps of this many seconds.
const STEPS: usize = 20;
const STEP: f64 = 1.0 / 30.0;

pub(super) struct Drive<'a> {
    pub dt: f64,
    pub scale: f64,
    pub body: &'a Body,
    pub tuning: &'a Tuning,
    pub gaze: Gaze,
    /// Under the capsule, with steps eased.
    pub feet: DVec3,
    /// The height that the figure must fit.
    pub height: f64,
    pub facing: f64,
    /// Horizontal, over whatever it stands on.
    pub velocity: DVec3,
    pub wished: DVec3,
    path: [Root; STEPS + 1],
}

impl<'a> Drive<'a> {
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
        let (wished, turn) = (character.wished(), wrap_degrees(gaze.facing_goal - pose.facing));
        let (mut place, mut velocity) = (flat(feet), pose.velocity);
        let path = std::array::from_fn(|step| {
            let turned = turn.abs().min(gaze.turn_rate * STEP * step as f64).copysign(turn);
            let root = Root { place, yaw: pose.facing + turned };
            let next = body.approach(velocity, wished, tuning, STEP);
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
            wished: wished / scale,
            path,
        }
    }

    pub fn speed(&self) -> f64 {
        self.velocity.length()
    }

    /// Whether it is at the velocity that it wishes for, or nearly.
    pub fn is_steady(&self) -> bool {
        self.velocity.distance(self.wished) <= 0.1 * self.speed()
    }

    /// Where the controller's own rules take the body in `seconds`, if the input stays as it is.
    pub fn ahead(&self, seconds: f64) -> Root {
        let step = ((seconds / STEP) as usize).min(STEPS - 1);
        let (from, to, share) =
            (self.path[step], self.path[step + 1], seconds / STEP - step as f64);
        Root {
            place: from.place.lerp(to.place, share),
            yaw: lerp(from.yaw, to.yaw, share.min(1.0)),
        }
    }
}
