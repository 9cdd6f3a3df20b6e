//! Turns a frame's look input into the view's rotation.

use footwork_controller::look::{Device, Look, LookParams, Recentring};
use glam::DVec2;

use super::{Camera, CameraSetup, auto_rotate::FollowInput};

impl Camera {
    /// The look settings. Pitch limits are blended, so that a change of rig cannot jerk the view.
    #[doc(hidden)]
    pub fn look_params(&self, setup: &CameraSetup) -> LookParams {
        let mut params = self.selector(setup).winner().1.look;
        if !self.overrides.comfort.automatic_motion {
            params.recentring = Recentring::Body;
        }
        let Some(last) = &self.last else { return params };
        let limits = last.blend.of(|rig| DVec2::new(rig.look.pitch_min, rig.look.pitch_max));
        (params.pitch_min, params.pitch_max) = (limits.x, limits.y);
        params
    }

    /// The player's `turn` with automatic follow added, and slowed towards the pitch limits.
    #[doc(hidden)]
    pub fn steer(&mut self, turn: DVec2, look: &Look, setup: &CameraSetup, dt: f64) -> DVec2 {
        let is_cinematic = self.playback.is_cinematic();
        let player = if is_cinematic { DVec2::ZERO } else { turn };
        self.steering.update(player, dt);
        self.look_input += player;
        let Some(last) = &self.last else { return player };
        let (rig, centring) = (last.blend.target(), self.shoulder.centring);

        // In a cinematic, only the look-at target turns the view.
        let (scripted, subject) =
            (self.playback.subject(), self.subject.or(self.tracker.subject()));
        let rig = if is_cinematic { &super::CINEMATIC_RIG } else { rig };
        let input = FollowInput {
            rig,
            shot: &last.shot,
            view: DVec2::new(look.view_yaw(), look.pitch),
            // Turning towards a strafe would send the body round in circles.
            velocity: if self.faces_view() { Default::default() } else { self.body.velocity },
            grade: self.body.grade,
            subject: scripted.or(subject),
            gap: if centring.ask == 0.0 { 0.0 } else { centring.ask - centring.turn },
        };
        let is_wanted = self.overrides.comfort.automatic_motion
            && (self.device == Device::Pad || rig.follows.with_mouse);
        let enabled = is_cinematic || is_wanted && !last.blend.is_running();
        let automatic =
            self.auto_rotate.advance(&input, self.steering.is_steering, enabled, look.body_yaw, dt);
        self.shoulder.record_turn(automatic.for_gap, rig.length());

        let (turn, params) = (player + automatic.by, self.look_params(setup));
        // A ceiling only stops the view from pitching further down. It never pushes it back.
        let min_pitch = params.pitch_min.max(self.headroom.min_pitch.value().min(look.pitch));
        let gap = if turn.y < 0.0 { look.pitch - min_pitch } else { params.pitch_max - look.pitch };
        turn.with_y(
            softened(turn.y.abs(), gap.max(0.0), last.blend.target().pitch.softness)
                .copysign(turn.y),
        )
    }
}

/// How much of a turn is made towards a limit that is `gap` away. Within `softness` of it the view
/// brakes evenly, so it does reach the limit, and along the same curve at any frame rate.
fn softened(turn: f64, gap: f64, softness: f64) -> f64 {
    let free = (gap - softness).clamp(0.0, turn);
    if softness == 0.0 || free == turn {
        return free;
    }
    let root = ((gap - free).sqrt() - (turn - free) / (2.0 * softness.sqrt())).max(0.0);
    gap - root * root
}
