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
        (&self.tuning, &self.loadout, &self.cameras)
            == (&other.tuning, &other.loadout, &other.cameras)
            && self.rig.as_ref().map(Arc::as_ptr) == other.rig.as_ref().map(Arc::as_ptr)
    }
}
