//! The player's character, as the menu sees it.

use std::sync::Arc;

use footwork_animation::Rig;
use footwork_camera::CameraSetup;
use footwork_controller::movement::Loadout;

/// The current setup of the player's character.
#[derive(Clone, Debug, Default)]
pub struct Build {
    /// The name of its tuning.
    pub tuning: String,
    /// How it moves.
    pub loadout: Loadout,
    /// Its cameras.
    pub cameras: CameraSetup,
    /// Its skeleton and animations. Without them, the checklist cannot be measured.
    pub rig: Option<Arc<Rig>>,
}

impl PartialEq for Build {
    fn eq(&self, other: &Self) -> bool {
        // It is compared on every frame, and a preset is long.
        let is_same = |a, b| Arc::ptr_eq(a, b) || a == b;
        (&self.tuning, &self.loadout, &self.cameras.settings)
            == (&other.tuning, &other.loadout, &other.cameras.settings)
            && is_same(&self.cameras.first_person, &other.cameras.first_person)
            && is_same(&self.cameras.third_person, &other.cameras.third_person)
            && self.rig.as_ref().map(Arc::as_ptr) == other.rig.as_ref().map(Arc::as_ptr)
    }
}
