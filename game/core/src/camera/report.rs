//! Why the last frame's shot is what it is, for an overlay.

use std::sync::Arc;

use super::{Camera, CameraSetup, Centring, Probe, Rung};

/// One rung of the ladder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offer {
    /// Which.
    pub rung: Rung,
    /// Its priority.
    pub priority: i32,
    /// The name of the rig that it claims the camera for, if it does.
    pub rig: Option<Arc<str>>,
}

/// The camera's working in the last frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The name of the view mode's preset.
    pub preset: Arc<str>,
    /// From the top down.
    pub ladder: Vec<Offer>,
    /// `None` when the fallback stands in.
    pub winner: Option<Rung>,
    /// Each rig's name and share, the winner last.
    pub blend: Vec<(Arc<str>, f64)>,
    /// The probes that voted.
    pub probes: Vec<Probe>,
    /// The room to the left and the right of the pivot, where there is a solid in reach.
    pub room: [Option<f64>; 2],
    /// With solids on both sides: whether the arm has a clear line between them.
    pub is_middle_clear: bool,
    /// What is being done about a gap.
    pub centring: Centring,
    /// The metres that are taken off the arm, and the feelers' part of that.
    pub shortened: [f64; 2],
    /// Whether it is waiting for something to pass in front of the body.
    pub is_waiting: bool,
    /// Whether the probe began inside something, and so had no vote.
    pub abstained: bool,
    /// Whether the player is steering the view.
    pub is_steering: bool,
    /// From 0 to 1 as the follows come in.
    pub follows: f64,
    /// How many shakes are playing.
    pub shakes: usize,
    /// The name and the time of a sequence that is playing.
    pub sequence: Option<(Arc<str>, f64)>,
}

impl Camera {
    /// `None` before the first frame.
    pub(crate) fn report(&self, setup: &CameraSetup) -> Option<Report> {
        let (last, claims, preset) =
            (self.last.as_ref()?, self.claims(setup), setup.preset(self.view));
        let offer = |rung| Offer {
            rung,
            priority: preset.ladder.priority(rung),
            rig: claims.offer(rung).map(|rig| rig.name.clone()),
        };
        let mut ladder = Rung::ALL.map(offer).to_vec();
        ladder.sort_by_key(|offer| std::cmp::Reverse(offer.priority));
        Some(Report {
            preset: preset.name.clone(),
            ladder,
            winner: claims.winner().0,
            blend: last.blend.shares().map(|(rig, share)| (rig.name.clone(), share)).collect(),
            probes: last.votes.to_vec(),
            room: [last.room.left, last.room.right],
            is_middle_clear: last.room.is_middle_clear,
            centring: self.lateral.centring,
            shortened: [self.avoidance.taken, self.avoidance.felt],
            is_waiting: self.avoidance.hidden_for > 0.0 && self.avoidance.hidden_for.is_finite(),
            abstained: self.avoidance.abstained,
            is_steering: self.steering.is_steering,
            follows: self.follow.ramp(last.blend.target()),
            shakes: self.mixer.count(),
            sequence: self.playback.now().map(|(name, time)| (name.clone(), time)),
        })
    }
}
