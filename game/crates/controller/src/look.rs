//! The look model: the head turns freely inside a dead zone, and past it the body follows.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::{math::wrap_degrees, schema::described};

described! {
    /// Whether the body or the view turns when a moving character's head is recentred.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub enum Recentring {
        /// The body turns under the view, which stays where the player put it.
        Body,
        /// The head turns back to the body and takes the view with it.
        View,
    }
}

described! {
    /// The look model's numbers, in degrees.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct LookParams {
        /// How far the head turns to either side before the body does. At 0 every glance turns you.
        pub yaw_dead_zone: f64 ["°", 0.0..=179.0],
        /// The same while carrying something in both hands.
        pub carry_dead_zone: f64 ["°", 0.0..=179.0],
        /// The part of the dead zone left while moving. Near 1 you walk away from where you look.
        pub moving_dead_zone_scale: f64 ["×", 0.0..=1.0],
        /// Degrees a second at which the body catches up. Lower lags behind a quick turn.
        pub max_turn_rate: f64 ["°/s", 1.0..=100000.0],
        /// Degrees a second at which head and body line up while moving. At 0 they never do.
        pub recentre_rate: f64 ["°/s", 0.0..=100000.0],
        /// Which of the two turns to line up.
        pub recentring: Recentring,
        /// The lowest look.
        pub pitch_min: f64 ["°", -89.0..=0.0],
        /// The highest look.
        pub pitch_max: f64 ["°", 0.0..=89.0],
        /// The fraction of the pitch that bends the spine of the visible body.
        pub spine_pitch_share: f64 ["", 0.0..=1.0],
    }
}

impl Default for LookParams {
    fn default() -> Self {
        Self {
            yaw_dead_zone: 45.0,
            carry_dead_zone: 70.0,
            moving_dead_zone_scale: 0.35,
            max_turn_rate: 540.0,
            recentre_rate: 90.0,
            recentring: Recentring::Body,
            pitch_min: -80.0,
            pitch_max: 70.0,
            spine_pitch_share: 0.5,
        }
    }
}

/// The kind of device that a player is using. Prompts and camera rigs depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Device {
    /// Keyboard and mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
}

/// One frame's input to the look model.
#[derive(Clone, Copy, Debug, Default)]
pub struct LookInput {
    /// Degrees of (yaw, pitch) to turn by.
    pub turn: DVec2,
    /// The player is asking to move.
    pub moving: bool,
    /// That move is more sideways than not.
    pub strafing: bool,
    /// Both hands are full.
    pub carrying: bool,
    /// The frame's length in seconds.
    pub dt: f64,
}

/// Where the body and the head point, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// In the world.
    pub body_yaw: f64,
    /// From the body.
    pub head_yaw: f64,
    /// Positive looks up.
    pub pitch: f64,
}

impl Look {
    /// The yaw of the view, in the world.
    pub fn view_yaw(&self) -> f64 {
        wrap_degrees(self.body_yaw + self.head_yaw)
    }

    /// First person: the body follows the head past the dead zone, and lines up while moving.
    #[must_use]
    #[doc(hidden)]
    pub fn follow_head(self, params: &LookParams, input: &LookInput) -> Self {
        let mut look = self.turned(params, input.turn);
        let dead_zone = if input.carrying { params.carry_dead_zone } else { params.yaw_dead_zone }
            * if input.moving { params.moving_dead_zone_scale } else { 1.0 };
        let mut allowance = params.max_turn_rate * input.dt;
        let catch_up = (look.head_yaw.abs() - dead_zone).clamp(0.0, allowance);
        look.turn_body(catch_up.copysign(look.head_yaw));
        allowance -= catch_up;

        if input.moving && !input.strafing {
            let back = look.head_yaw.abs().min(params.recentre_rate * input.dt);
            match params.recentring {
                Recentring::Body => look.turn_body(back.min(allowance).copysign(look.head_yaw)),
                Recentring::View => look.head_yaw -= back.copysign(look.head_yaw),
            }
        }
        look
    }

    /// Third person: the view is free, and the body turns to `travel_yaw` when there is one.
    #[must_use]
    #[doc(hidden)]
    pub fn face_travel(
        self,
        params: &LookParams,
        input: &LookInput,
        travel_yaw: Option<f64>,
    ) -> Self {
        let mut look = self.turned(params, input.turn);
        if let Some(yaw) = travel_yaw {
            let allowance = params.max_turn_rate * input.dt;
            look.turn_body(wrap_degrees(yaw - look.body_yaw).clamp(-allowance, allowance));
        }
        look
    }

    fn turned(self, params: &LookParams, turn: DVec2) -> Self {
        Self {
            head_yaw: wrap_degrees(self.head_yaw + turn.x),
            pitch: (self.pitch + turn.y).clamp(params.pitch_min, params.pitch_max),
            ..self
        }
    }

    /// Turns the body and leaves the view where it is.
    fn turn_body(&mut self, by: f64) {
        self.body_yaw = wrap_degrees(self.body_yaw + by);
        self.head_yaw = wrap_degrees(self.head_yaw - by);
    }
}

/// What animation needs to know about the camera.
#[doc(hidden)]
pub struct Viewpoint {
    pub position: DVec3,
    pub pivot: DVec3,
    pub body_opacity: f64,
}

/// A camera's shot, or a reference to one. It lets the animation take one without the camera crate.
#[doc(hidden)]
pub trait HasViewpoint {
    fn viewpoint(&self) -> Viewpoint;
}

impl<T: std::ops::Deref<Target: HasViewpoint>> HasViewpoint for T {
    fn viewpoint(&self) -> Viewpoint {
        (**self).viewpoint()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turning(yaw: f64, pitch: f64) -> LookInput {
        LookInput { turn: DVec2::new(yaw, pitch), dt: 0.01, ..LookInput::default() }
    }

    fn after(input: LookInput) -> Look {
        Look::default().follow_head(&LookParams::default(), &input)
    }

    #[test]
    fn inside_the_dead_zone_the_body_does_not_turn() {
        assert_eq!(after(turning(45.0, 0.0)), Look { body_yaw: 0.0, head_yaw: 45.0, pitch: 0.0 });
        assert_eq!(after(turning(-44.0, 0.0)).body_yaw, 0.0);
    }

    #[test]
    fn an_overshoot_turns_the_body_by_that_much_and_no_faster_than_the_limit() {
        assert_eq!(after(turning(48.0, 0.0)), Look { body_yaw: 3.0, head_yaw: 45.0, pitch: 0.0 });
        let flick = after(LookInput { moving: true, ..turning(-120.0, 0.0) });
        assert!((flick.body_yaw + 540.0 * 0.01).abs() < 1e-9);
        assert!((flick.view_yaw() + 120.0).abs() < 1e-9);
    }

    #[test]
    fn moving_without_strafing_recentres_the_head() {
        let glancing = Look { head_yaw: 10.0, ..Look::default() };
        let walking = LookInput { moving: true, dt: 0.1, ..LookInput::default() };
        let params = LookParams::default();
        let by_body = glancing.follow_head(&params, &walking);
        assert_eq!((by_body.head_yaw, by_body.view_yaw()), (1.0, 10.0));

        let by_view = LookParams { recentring: Recentring::View, ..params };
        assert_eq!(glancing.follow_head(&by_view, &walking), Look { head_yaw: 1.0, ..glancing });
        assert_eq!(
            glancing.follow_head(&params, &LookInput { strafing: true, ..walking }),
            glancing
        );
    }

    #[test]
    fn carrying_widens_the_dead_zone() {
        assert!(after(turning(65.0, 0.0)).body_yaw > 0.0);
        assert_eq!(after(LookInput { carrying: true, ..turning(65.0, 0.0) }).body_yaw, 0.0);
    }

    #[test]
    fn pitch_is_clamped() {
        assert_eq!(after(turning(0.0, 200.0)).pitch, 70.0);
        assert_eq!(after(turning(0.0, -200.0)).pitch, -80.0);
    }
}
