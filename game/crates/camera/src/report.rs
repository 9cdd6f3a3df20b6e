//! Debug information about the last frame's shot, for an overlay.

use std::sync::Arc;

use super::{Camera, CameraSetup, Centring, Probe, Rung};

/// One source's priority, and the rig that it requests.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offer {
    /// The source.
    pub rung: Rung,
    /// Its priority.
    pub priority: i32,
    /// The name of the rig that it requests, if any.
    pub rig: Option<Arc<str>>,
}

/// Debug information about the camera's last frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The name of the view mode's preset.
    pub preset: Arc<str>,
    /// Every source, the highest priority first.
    pub ladder: Vec<Offer>,
    /// The source of the live rig; `None` when the fallback is used.
    pub winner: Option<Rung>,
    /// Each rig's name and weight, the incoming rig last.
    pub blend: Vec<(Arc<str>, f64)>,
    /// The probes that affected the shot.
    pub probes: Vec<Probe>,
    /// The clearance to the left and the right of the pivot, where there is a solid in reach.
    pub room: [Option<f64>; 2],
    /// With solids on both sides: whether the arm has a clear line between them.
    pub is_middle_clear: bool,
    /// The correction that centres the arm in a gap.
    pub centring: Centring,
    /// The metres that are taken off the arm, and the feelers' part of that.
    pub shortened: [f64; 2],
    /// Whether it is waiting for something to pass in front of the body.
    pub is_waiting: bool,
    /// Whether the sphere cast started inside a collider, so that a smaller one was used.
    pub abstained: bool,
    /// Whether the player is steering the view.
    pub is_steering: bool,
    /// From 0 to 1 as automatic follow fades in.
    pub follows: f64,
    /// How many shakes are playing.
    pub shakes: usize,
    /// The name and the time of a sequence that is playing.
    pub sequence: Option<(Arc<str>, f64)>,
}

impl Camera {
    /// `None` before the first frame.
    #[doc(hidden)]
    pub fn report(&self, setup: &CameraSetup) -> Option<Report> {
        let (last, selector, preset) =
            (self.last.as_ref()?, self.selector(setup), setup.preset(self.view));
        let offer = |rung| Offer {
            rung,
            priority: preset.ladder.priority(rung),
            rig: selector.rig_for(rung).map(|rig| rig.name.clone()),
        };
        let mut ladder = Rung::ALL.map(offer).to_vec();
        ladder.sort_by_key(|offer| std::cmp::Reverse(offer.priority));
        Some(Report {
            preset: preset.name.clone(),
            ladder,
            winner: selector.winner().0,
            blend: last.blend.weights().map(|(rig, weight)| (rig.name.clone(), weight)).collect(),
            probes: last.log.to_vec(),
            room: [last.clearance.left, last.clearance.right],
            is_middle_clear: last.clearance.is_middle_clear,
            centring: self.shoulder.centring,
            shortened: [self.avoidance.pull_in, self.avoidance.predicted],
            is_waiting: self.avoidance.hidden_for > 0.0 && self.avoidance.hidden_for.is_finite(),
            abstained: self.avoidance.started_inside,
            is_steering: self.steering.is_steering,
            follows: self.auto_rotate.ramp(last.blend.target()),
            shakes: self.mixer.count(),
            sequence: self.playback.now().map(|(name, time)| (name.clone(), time)),
        })
    }
}
