//! A script's clip in a few bytes, for other players.

use serde::{Deserialize, Serialize};

use super::{ClipRequest, Layer, request::Ending};
use crate::Rig;

/// A speed of 1 is this many units.
const SPEED_UNITS: f64 = 64.0;

/// A clip that is playing. Its blend times are not kept, and it has no root motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct PackedClip {
    /// How many clips its layer has started, which tells a second swing from the first.
    count: u8,
    clip: u16,
    ending: Ending,
    speed: u16,
}

impl PackedClip {
    pub(crate) fn of(request: &ClipRequest, count: u8, rig: &Rig) -> Option<Self> {
        Some(Self {
            count,
            clip: rig.script_clip(request.clip()).ok()?.try_into().ok()?,
            ending: request.ending,
            speed: (request.speed * SPEED_UNITS).round() as u16,
        })
    }

    pub fn ends_by_itself(self) -> bool {
        self.ending == Ending::BlendOut
    }

    /// `None` if the rig has no such clip.
    pub fn request(&self, layer: Layer, rig: &Rig) -> Option<ClipRequest> {
        let plain = ClipRequest::whole_body(rig.script_clip_names().nth(self.clip.into())?);
        Some(
            ClipRequest { layer, ending: self.ending, ..plain }
                .speed(f64::from(self.speed) / SPEED_UNITS),
        )
    }
}
