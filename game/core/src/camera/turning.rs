//! From a frame's look input to the turn that the view makes.

use glam::DVec2;

use super::{Camera, CameraSetup, follow::Scene};
use crate::{
    input::Device,
    look::{Look, LookParams, Recentring},
};

impl Camera {
    /// The look's rules. Its pitch limits move with a blend, so that a change of rig cannot jerk it.
    pub(crate) fn look_params(&self, setup: &CameraSetup) -> LookParams {
        let mut own = self.claims(setup).winner().1.look;
        if !self.fitter.comfort.automatic_motion {
            own.recentring = Recentring::Body;
        }
        let Some(last) = &self.last else { return own };
        let limits = last.blend.of(|rig| DVec2::new(rig.look.pitch_min, rig.look.pitch_max));
        LookParams { pitch_min: limits.x, pitch_max: limits.y, ..own }
    }

    /// The player's `turn` with the follows added, and slowed towards the pitch limits.
    pub(crate) fn steer(
        &mut self,
        turn: DVec2,
        look: &Look,
        setup: &CameraSetup,
        dt: f64,
    ) -> DVec2 {
        let is_cinematic = self.playback.is_cinematic();
        let own = if is_cinematic { DVec2::ZERO } else { turn };
        self.steering.hear(own, dt);
        self.turned += own;
        let Some(last) = &self.last else { return own };
        let (rig, centring) = (last.blend.target(), self.lateral.centring);

        // With the input taken away, a sequence's subject has the view to itself.
        let (directed, subject) = (self.playback.subject(), self.subject.or(self.visits.subject()));
        let rig = if is_cinematic { &super::DIRECTED } else { rig };
        let scene = Scene {
            rig,
            shot: &last.shot,
            view: DVec2::new(look.view_yaw(), look.pitch),
            velocity: self.body.velocity,
            grade: self.body.grade,
            subject: directed.or(subject),
            gap: if centring.ask == 0.0 { 0.0 } else { centring.ask - centring.turn },
        };
        let is_wanted = self.fitter.comfort.automatic_motion
            && (self.device == Device::Pad || rig.follows.with_mouse);
        let may = is_cinematic || is_wanted && !last.blend.is_running();
        let automatic =
            self.follow.advance(&scene, self.steering.is_steering, may, look.body_yaw, dt);
        self.lateral.turned(automatic.for_gap, rig.length());

        let (turn, params) = (own + automatic.by, self.look_params(setup));
        // The room only stops further travel. It never moves to where the view is, and shoves it back.
        let lowest = params.pitch_min.max(self.headroom.lowest.value().min(look.pitch));
        let gap = if turn.y < 0.0 { look.pitch - lowest } else { params.pitch_max - look.pitch };
        turn.with_y(
            softened(turn.y.abs(), gap.max(0.0), last.blend.target().pitch.softness)
                .copysign(turn.y),
        )
    }
}

/// How much of a turn is made towards a limit that is `gap` away. Within `softness` of it the view
/// brakes evenly, so it does arrive, and by the same way however the turn is cut into frames.
fn softened(turn: f64, gap: f64, softness: f64) -> f64 {
    let free = (gap - softness).clamp(0.0, turn);
    if softness == 0.0 || free == turn {
        return free;
    }
    let root = ((gap - free).sqrt() - (turn - free) / (2.0 * softness.sqrt())).max(0.0);
    gap - root * root
}
