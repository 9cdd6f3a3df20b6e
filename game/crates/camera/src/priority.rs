//! Picks the live rig: each source may request one, and the highest priority wins.

use std::sync::{Arc, LazyLock};

use footwork_controller::look::Device;

use super::{CameraRig, CameraSetup, Preset, Rung, View, assets::BodyState};

/// The last resort, where not even the fallback preset has a rig.
static DEFAULT_RIG: LazyLock<Arc<CameraRig>> = LazyLock::new(Arc::default);

/// Everything that the choice of rig depends on.
#[derive(Clone, Copy)]
pub(super) struct RigSelector<'a> {
    pub setup: &'a CameraSetup,
    pub view: View,
    pub device: Device,
    pub state: BodyState,
    pub volume: Option<&'a Preset>,
    pub sequence: Option<&'a Preset>,
}

impl<'a> RigSelector<'a> {
    pub fn rig_for(&self, rung: Rung) -> Option<&'a Arc<CameraRig>> {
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
        let requests = Rung::ALL.into_iter().filter_map(|rung| Some((rung, self.rig_for(rung)?)));
        match requests.max_by_key(|&(rung, _)| ladder.priority(rung)) {
            Some((rung, rig)) => (Some(rung), rig),
            None => {
                let fallback = self.setup.settings.fallback.as_ref();
                (
                    None,
                    fallback
                        .and_then(|preset| preset.pick(self.device, self.state))
                        .unwrap_or(&DEFAULT_RIG),
                )
            }
        }
    }
}
