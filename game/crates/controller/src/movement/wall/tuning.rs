//! The numbers of a wall run.

use serde::{Deserialize, Serialize};

use super::probe::MAX_SAMPLES;
use crate::{
    files::{InvalidValue, RonFile},
    schema::{Described, described},
};

described! {
    /// How a body runs on walls.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct WallTuning {
        @ "Run"
        /// Metres beyond the capsule within which a wall is taken. Less needs exact steering; more
        /// snatches at walls that were not meant.
        pub reach: f64 ["m", 0.01..=2.0],
        /// Degrees between the approach and the wall's face. Near 90, running at a wall starts a run.
        pub entry_angle: f64 ["°", 0.0..=85.0],
        /// m/s upwards on entry. Lower never clears the floor for long.
        pub entry_lift: f64 ["m/s", 0.0..=50.0],
        /// m/s² downwards on the wall. Lower floats; higher ends the run early.
        pub gravity: f64 ["m/s²", 0.0..=100.0],
        /// Seconds before the run times out.
        pub duration: f64 ["s", 0.2..=60.0],
        @ "Lookahead"
        /// Metres of wall that must lie ahead. Less runs into corners; more peels off early.
        pub lookahead: f64 ["m", 0.1..=5.0],
        /// How many points along that are sampled. Fewer miss narrow gaps and refuse more curves.
        pub samples: u8 ["", 1.0..=8.0],
        /// Degrees that the wall may turn from one sample to the next. Higher follows corners.
        pub turn_gate: f64 ["°", 1.0..=45.0],
        @ "Leaving"
        /// m/s away from the wall in a jump. The upward speed is that of an ordinary jump.
        pub jump_out: f64 ["m/s", 0.0..=50.0],
        /// Metres beyond the capsule that a dash reaches.
        pub dash_range: f64 ["m", 0.0..=30.0],
        /// m/s across, in a dash.
        pub dash_speed: f64 ["m/s", 1.0..=60.0],
        /// Metres above its first run within which a body starts others before it lands. More lets it
        /// climb a shaft, or the inside of a tower.
        pub climb_limit: f64 ["m", 0.0..=1000.0],
        /// Seconds for which animation is told that the body is peeling off.
        pub peel_window: f64 ["s", 0.0..=2.0],
    }
}

impl Default for WallTuning {
    fn default() -> Self {
        Self {
            reach: 0.25,
            entry_angle: 60.0,
            entry_lift: 3.0,
            gravity: 4.0,
            duration: 1.5,
            lookahead: 0.9,
            samples: 3,
            turn_gate: 25.0,
            jump_out: 3.5,
            dash_range: 5.0,
            dash_speed: 14.0,
            climb_limit: 6.0,
            peel_window: 0.2,
        }
    }
}

impl WallTuning {
    /// How far a run rises within `seconds` of its start, in metres.
    pub(super) fn rise(&self, seconds: f64) -> f64 {
        let slows = self.gravity * seconds > self.entry_lift;
        let seconds = if slows { self.entry_lift / self.gravity } else { seconds };
        (self.entry_lift - self.gravity * seconds / 2.0) * seconds
    }
}

impl RonFile for WallTuning {
    const EXTENSION: &'static str = "wallrun";

    fn validate(&self) -> Result<(), InvalidValue> {
        self.is_in_range()?;
        InvalidValue::within("samples", self.samples.into(), 1.0, MAX_SAMPLES as f64)
    }
}
