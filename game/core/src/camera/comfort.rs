//! What a player has asked of the camera. It is laid over whichever rig wins, so that a designer's
//! rigs keep their differences from each other.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::{Camera, CameraRig, CameraSetup, Mount, Request, Shoulder, View, blend::MOST_RIGS};
use crate::input::Device;

/// A player's comfort settings. `None` leaves a value as the rigs have it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comfort {
    /// Degrees across a 16:9 window, at the eyes.
    pub first_person_fov: Option<f64>,
    /// The same on an arm.
    pub third_person_fov: Option<f64>,
    /// The share of the head's sway that is removed.
    pub stabilisation: Option<f64>,
    /// Whether the view rises and falls with each step.
    pub head_bob: Option<bool>,
    /// By how far, in metres.
    pub bob_size: f64,
    /// Multiplies the project's own motion scale.
    pub motion_scale: f64,
    /// Whether the camera turns, changes shoulder and draws back for a sprint by itself.
    pub automatic_motion: bool,
    /// Multiplies the length of every arm.
    pub distance: f64,
    /// Whether a change of mode is a cut.
    pub instant_switch: bool,
    /// The mode to be in when this is set or changed.
    pub default_view: Option<View>,
}

impl Default for Comfort {
    /// Everything as it was authored.
    fn default() -> Self {
        Self {
            first_person_fov: None,
            third_person_fov: None,
            stabilisation: None,
            head_bob: None,
            bob_size: 0.02,
            motion_scale: 1.0,
            automatic_motion: true,
            distance: 1.0,
            instant_switch: false,
            default_view: None,
        }
    }
}

impl Comfort {
    /// The values that `None` stands for: those of each mode's rig for a body at rest.
    pub(crate) fn authored(setup: &CameraSetup) -> Self {
        let resting = |view| setup.preset(view).pick(Device::Keyboard, None);
        let (eyes, arm) = (resting(View::FirstPerson), resting(View::ThirdPerson));
        let (stabilisation, bob) = match eyes.map(|rig| rig.mount) {
            Some(Mount::Eyes { stabilisation, bob, .. }) => (stabilisation, bob),
            _ => (1.0, 0.0),
        };
        Self {
            first_person_fov: eyes.map(|rig| rig.field_of_view),
            third_person_fov: arm.map(|rig| rig.field_of_view),
            stabilisation: Some(stabilisation),
            head_bob: Some(bob > 0.0),
            ..Self::default()
        }
    }

    fn fitted(&self, own: &CameraRig, authored: &Self) -> CameraRig {
        let mut rig = own.clone();
        let (wanted, resting) = match &mut rig.mount {
            Mount::Eyes { stabilisation, bob, .. } => {
                *stabilisation = self.stabilisation.unwrap_or(*stabilisation);
                *bob = self.head_bob.map_or(*bob, |is_on| f64::from(is_on) * self.bob_size);
                (self.first_person_fov, authored.first_person_fov)
            }
            Mount::Arm { length, .. } => {
                *length *= self.distance;
                (self.third_person_fov, authored.third_person_fov)
            }
        };
        if let Some(wanted) = wanted {
            let above_resting = resting.map_or(0.0, |resting| own.field_of_view - resting);
            rig.field_of_view = (wanted + above_resting).clamp(30.0, 140.0);
        }
        // The body keeps its place on the screen, which takes a longer slide in a larger frame.
        let growth = rig.half_frame(1.0).x / own.half_frame(1.0).x;
        if let Some(composition) = rig.composition.as_mut().filter(|_| growth.is_finite()) {
            composition.max_slide *= growth;
        }
        if !self.automatic_motion && rig.sideways.shoulder == Shoulder::Swap {
            rig.sideways.shoulder = Shoulder::Slide;
        }
        rig
    }
}

/// Rigs with a player's comfort laid over them. They are kept, so that a frame allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Fitter {
    pub comfort: Comfort,
    fitted: ArrayVec<[Arc<CameraRig>; 2], { 2 * MOST_RIGS }>,
}

impl Fitter {
    pub fn fit(&mut self, own: &Arc<CameraRig>, setup: &CameraSetup) -> Arc<CameraRig> {
        if self.comfort == Comfort::default() {
            return own.clone();
        }
        if let Some([_, fitted]) = self.fitted.iter().find(|[known, _]| Arc::ptr_eq(known, own)) {
            return fitted.clone();
        }
        let fitted = self.comfort.fitted(own, &Comfort::authored(setup));
        let fitted = if fitted == **own { own.clone() } else { Arc::new(fitted) };
        if self.fitted.is_full() {
            self.fitted.remove(0);
        }
        self.fitted.push([own.clone(), fitted.clone()]);
        fitted
    }
}

impl Camera {
    pub(crate) fn set_comfort(&mut self, comfort: Comfort) {
        let before = self.fitter.comfort;
        if comfort == before {
            return;
        }
        self.fitter = Fitter { comfort, ..Fitter::default() };
        if comfort.default_view != before.default_view
            && comfort.default_view.unwrap_or(self.first_view) != self.view
        {
            self.ask(Request::ToggleView);
        }
    }
}
