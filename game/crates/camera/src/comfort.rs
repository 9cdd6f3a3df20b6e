//! A player's comfort settings. They are applied on top of whichever rig is live, so that a
//! designer's rigs keep their differences from each other.

use std::sync::Arc;

use arrayvec::ArrayVec;
use footwork_controller::look::Device;

use super::{Camera, CameraRig, CameraSetup, Mount, Request, Shoulder, View, blend::MAX_RIGS};

/// A player's comfort settings. `None` leaves a value as the rigs have it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comfort {
    /// The first-person field of view, in degrees across a 16:9 window.
    pub first_person_fov: Option<f64>,
    /// The same in third person.
    pub third_person_fov: Option<f64>,
    /// The fraction of the head's sway that is removed.
    pub stabilisation: Option<f64>,
    /// Whether the view rises and falls with each step.
    pub head_bob: Option<bool>,
    /// The size of the head bob, in metres.
    pub bob_size: f64,
    /// Multiplies the project's own motion scale.
    pub motion_scale: f64,
    /// Whether the camera turns, changes shoulder and draws back for a sprint by itself.
    pub automatic_motion: bool,
    /// Multiplies the length of every arm.
    pub distance: f64,
    /// Whether a change of mode is a cut.
    pub instant_switch: bool,
    /// The view mode to switch to when this is set or changed.
    pub default_view: Option<View>,
    /// Whether the body always faces the view in third person, and strafes.
    pub face_view: bool,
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
            face_view: false,
        }
    }
}

impl Comfort {
    /// The values that `None` stands for: those of each mode's rig for a body at rest.
    #[doc(hidden)]
    pub fn authored(setup: &CameraSetup) -> Self {
        let resting = |view| setup.preset(view).pick(Device::Keyboard, Default::default());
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

    fn applied_to(&self, base: &CameraRig, authored: &Self) -> CameraRig {
        let mut rig = base.clone();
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
            let above_resting = resting.map_or(0.0, |resting| base.field_of_view - resting);
            rig.field_of_view = (wanted + above_resting).clamp(30.0, 140.0);
        }
        // The body keeps its screen position, which needs a larger offset in a larger frame.
        let growth = rig.half_frame(1.0).x / base.half_frame(1.0).x;
        if let Some(composition) = rig.composition.as_mut().filter(|_| growth.is_finite()) {
            composition.max_slide *= growth;
        }
        if !self.automatic_motion && rig.sideways.shoulder == Shoulder::Swap {
            rig.sideways.shoulder = Shoulder::Slide;
        }
        rig
    }
}

/// Rigs with the comfort settings applied. They are cached, so that a frame allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct ComfortOverrides {
    pub comfort: Comfort,
    rigs: ArrayVec<[Arc<CameraRig>; 2], { 2 * MAX_RIGS }>,
}

impl ComfortOverrides {
    pub fn apply(&mut self, base: &Arc<CameraRig>, setup: &CameraSetup) -> Arc<CameraRig> {
        if self.comfort == Comfort::default() {
            return base.clone();
        }
        if let Some([_, adjusted]) = self.rigs.iter().find(|[known, _]| Arc::ptr_eq(known, base)) {
            return adjusted.clone();
        }
        let adjusted = self.comfort.applied_to(base, &Comfort::authored(setup));
        let adjusted = if adjusted == **base { base.clone() } else { Arc::new(adjusted) };
        if self.rigs.is_full() {
            self.rigs.remove(0);
        }
        self.rigs.push([base.clone(), adjusted.clone()]);
        adjusted
    }
}

impl Camera {
    #[doc(hidden)]
    pub fn set_comfort(&mut self, comfort: Comfort) {
        let before = self.overrides.comfort;
        if comfort == before {
            return;
        }
        self.overrides = ComfortOverrides { comfort, ..ComfortOverrides::default() };
        if comfort.default_view != before.default_view
            && comfort.default_view.unwrap_or(self.first_view) != self.view
        {
            self.ask(Request::ToggleView);
        }
    }
}
