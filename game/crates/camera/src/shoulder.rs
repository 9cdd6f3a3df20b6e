//! The arm's sideways offset: which shoulder, how much of it, and centring in a gap.

use footwork_controller::math::{SmoothDamp, sin, smoothing_fraction};

use super::{CameraRig, Shoulder, clearance::Clearance};

/// How fast the shot moves sideways, per second.
const RATE: f64 = 10.0;

/// It follows a gap faster, since one that is passed at an angle moves.
const GAP_RATE: f64 = 18.0;

/// The camera keeps its probe radius plus this from a solid beside it, in metres.
const MARGIN: f64 = 0.12;

/// A shoulder is swapped once it has been blocked for this long, in seconds.
const SWAP_AFTER: f64 = 0.3;

/// The correction that centres the arm in a gap, in metres to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Centring {
    /// From the pivot to the middle of the gap; 0 when there is none.
    pub ask: f64,
    /// The part that is made by sliding the camera.
    pub slide: f64,
    /// The part that is made by the yaw assist turning the arm.
    pub turn: f64,
}

#[derive(Clone, Debug)]
pub(super) struct ShoulderOffset {
    /// 1 for the authored shoulder, and -1 for the other.
    chosen: f64,
    pub side: SmoothDamp,
    pub retracted: SmoothDamp,
    shift: SmoothDamp,
    blocked_for: f64,
    pub centring: Centring,
}

impl Default for ShoulderOffset {
    fn default() -> Self {
        let (retracted, shift, centring) = Default::default();
        Self {
            chosen: 1.0,
            side: SmoothDamp::at(1.0),
            retracted,
            shift,
            blocked_for: 0.0,
            centring,
        }
    }
}

impl ShoulderOffset {
    /// How far to each side a rig needs clearance measured.
    pub fn reach(rig: &CameraRig) -> f64 {
        let shoulder = match rig.sideways.shoulder {
            Shoulder::Fixed => 0.0,
            _ => rig.base_offset(1.0).x.abs() + rig.collision.probe_radius + MARGIN,
        };
        shoulder.max(rig.sideways.gap_reach).min(5.0)
    }

    pub fn swap(&mut self) {
        (self.chosen, self.blocked_for) = (-self.chosen, 0.0);
    }

    /// Records a turn by the yaw assist, which reduces the slide that is needed.
    pub fn record_turn(&mut self, degrees: f64, arm: f64) {
        self.centring.turn += arm * sin(degrees);
    }

    /// With no `dt`, it snaps to the settled values.
    pub fn advance(&mut self, rig: &CameraRig, clearance: &Clearance, dt: Option<f64>) {
        let (sideways, authored) = (&rig.sideways, rig.base_offset(1.0).x);
        let is_near = |clearance: &f64| *clearance < sideways.gap_reach;
        let gap = clearance
            .left
            .filter(is_near)
            .zip(clearance.right.filter(is_near))
            .filter(|_| clearance.is_middle_clear);
        let ask = gap.map_or(0.0, |(left, right)| {
            ((right - left) / 2.0).clamp(-sideways.max_shift, sideways.max_shift)
        });

        // The fraction of the shoulder offset that does not fit on that side.
        let shortfall = |side: f64| {
            let beside = if authored * side > 0.0 { clearance.right } else { clearance.left };
            let spare = beside
                .map_or(f64::MAX, |clearance| clearance - rig.collision.probe_radius - MARGIN);
            1.0 - (spare / authored.abs().max(1e-6)).clamp(0.0, 1.0)
        };
        let wants_other = sideways.shoulder == Shoulder::Swap
            && gap.is_none()
            && shortfall(self.chosen) > 0.3
            && shortfall(-self.chosen) == 0.0;
        self.blocked_for =
            if wants_other { self.blocked_for + dt.unwrap_or(SWAP_AFTER) } else { 0.0 };
        if self.blocked_for >= SWAP_AFTER {
            self.swap();
        }
        let retracted = match (gap, sideways.shoulder) {
            (Some(_), _) => 1.0,
            (None, Shoulder::Fixed) => 0.0,
            (None, _) => shortfall(self.chosen),
        };

        let turn = if gap.is_some() {
            self.centring.turn
        } else {
            self.centring.turn * (1.0 - smoothing_fraction(RATE, dt.unwrap_or(1.0)))
        };
        // A turn that overshoots cannot make the slide push back.
        let shift = (ask - turn).clamp(ask.min(0.0), ask.max(0.0));
        self.side.follow_or_start(self.chosen, RATE, dt);
        self.retracted.follow_or_start(retracted, RATE, dt);
        self.shift.follow_or_start(shift, if gap.is_some() { GAP_RATE } else { RATE }, dt);
        self.centring = Centring { ask, slide: self.shift.value(), turn };
    }
}
