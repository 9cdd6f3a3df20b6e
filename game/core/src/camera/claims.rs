//! Who has the camera: each rung of the ladder offers a rig or none, and the highest offer wins.

use std::sync::{Arc, LazyLock};

use super::{CameraRig, CameraSetup, Preset, Rung, State, View};
use crate::input::Device;

/// The last resort, where not even the fallback preset has a rig.
static EYES: LazyLock<Arc<CameraRig>> = LazyLock::new(Arc::default);

/// What the claims are made from.
#[derive(Clone, Copy)]
pub(super) struct Claims<'a> {
    pub setup: &'a CameraSetup,
    pub view: View,
    pub device: Device,
    pub state: Option<State>,
    pub volume: Option<&'a Preset>,
    pub sequence: Option<&'a Preset>,
}

impl<'a> Claims<'a> {
    pub fn offer(&self, rung: Rung) -> Option<&'a Arc<CameraRig>> {
        let preset = self.setup.preset(self.view);
        match rung {
            Rung::Device => preset.for_device(self.device),
            Rung::ViewMode => preset.rig.as_ref(),
            Rung::State => preset.for_state(self.state),
            Rung::Volume => self.volume?.pick(self.device, self.state),
            Rung::Sequence => self.sequence?.pick(self.device, self.state),
        }
    }

    /// The rung that wins, or `None` for the fallback, and its rig.
    pub fn winner(&self) -> (Option<Rung>, &'a Arc<CameraRig>) {
        let ladder = self.setup.preset(self.view).ladder;
        let offers = Rung::ALL.into_iter().filter_map(|rung| Some((rung, self.offer(rung)?)));
        match offers.max_by_key(|&(rung, _)| ladder.priority(rung)) {
            Some((rung, rig)) => (Some(rung), rig),
            None => {
                let fallback = self.setup.settings.fallback.as_ref();
                (
                    None,
                    fallback
                        .and_then(|preset| preset.pick(self.device, self.state))
                        .unwrap_or(&EYES),
                )
            }
        }
    }
}
