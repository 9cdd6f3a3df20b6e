//! The one sideways decision: which shoulder, how much of it, and how far to the middle of a gap.

use super::{CameraRig, Shoulder, room::Room};
use crate::math::{Follower, eased, sin};

/// How fast the shot moves sideways, per second.
const RATE: f64 = 10.0;

/// It follows a gap faster, since one that is passed at an angle moves.
const GAP_RATE: f64 = 18.0;

/// The camera keeps this much more than its probe from a solid beside it, in metres.
const MARGIN: f64 = 0.12;

/// A shoulder is swapped once it has been blocked for this long, in seconds.
const SWAP_AFTER: f64 = 0.3;

/// How a gap's correction is being made, in metres to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Centring {
    /// From the pivot to the middle of the gap; 0 when there is none.
    pub ask: f64,
    /// The part that the shot has slid by.
    pub slide: f64,
    /// The part that the yaw assist has turned the arm by.
    pub turn: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Lateral {
    /// 1 for the authored shoulder, and -1 for the other.
    chosen: f64,
    pub side: Follower,
    pub tucked: Follower,
    shift: Follower,
    blocked_for: f64,
    pub centring: Centring,
}

impl Default for Lateral {
    fn default() -> Self {
        let (tucked, shift, centring) = Default::default();
        Self { chosen: 1.0, side: Follower::at(1.0), tucked, shift, blocked_for: 0.0, centring }
    }
}

impl Lateral {
    /// How far to each side a rig needs the room measured.
    pub fn reach(rig: &CameraRig) -> f64 {
        let shoulder = match rig.sideways.shoulder {
            Shoulder::Fixed => 0.0,
            _ => rig.authored_slide(1.0).x.abs() + rig.collision.probe_radius + MARGIN,
        };
        shoulder.max(rig.sideways.gap_reach).min(5.0)
    }

    pub fn swap(&mut self) {
        (self.chosen, self.blocked_for) = (-self.chosen, 0.0);
    }

    /// Counts a turn of the view by the yaw assist against the slide's share.
    pub fn turned(&mut self, degrees: f64, arm: f64) {
        self.centring.turn += arm * sin(degrees);
    }

    /// With no `dt`, it is where it would settle.
    pub fn advance(&mut self, rig: &CameraRig, room: &Room, dt: Option<f64>) {
        let (sideways, authored) = (&rig.sideways, rig.authored_slide(1.0).x);
        let is_near = |room: &f64| *room < sideways.gap_reach;
        let gap = room
            .left
            .filter(is_near)
            .zip(room.right.filter(is_near))
            .filter(|_| room.is_middle_clear);
        let ask = gap.map_or(0.0, |(left, right)| {
            ((right - left) / 2.0).clamp(-sideways.max_shift, sideways.max_shift)
        });

        // The share of a shoulder that there is no room for. In a gap there is room for none.
        let lacking = |side: f64| {
            let beside = if authored * side > 0.0 { room.right } else { room.left };
            let spare = beside.map_or(f64::MAX, |room| room - rig.collision.probe_radius - MARGIN);
            1.0 - (spare / authored.abs().max(1e-6)).clamp(0.0, 1.0)
        };
        let wants_other = sideways.shoulder == Shoulder::Swap
            && gap.is_none()
            && lacking(self.chosen) > 0.3
            && lacking(-self.chosen) == 0.0;
        self.blocked_for =
            if wants_other { self.blocked_for + dt.unwrap_or(SWAP_AFTER) } else { 0.0 };
        if self.blocked_for >= SWAP_AFTER {
            self.swap();
        }
        let tucked = match (gap, sideways.shoulder) {
            (Some(_), _) => 1.0,
            (None, Shoulder::Fixed) => 0.0,
            (None, _) => lacking(self.chosen),
        };

        let turn = if gap.is_some() {
            self.centring.turn
        } else {
            self.centring.turn * (1.0 - eased(RATE, dt.unwrap_or(1.0)))
        };
        // A turn that overshoots cannot make the slide push back.
        let shift = (ask - turn).clamp(ask.min(0.0), ask.max(0.0));
        self.side.follow_or_start(self.chosen, RATE, dt);
        self.tucked.follow_or_start(tucked, RATE, dt);
        self.shift.follow_or_start(shift, if gap.is_some() { GAP_RATE } else { RATE }, dt);
        self.centring = Centring { ask, slide: self.shift.value(), turn };
    }
}
