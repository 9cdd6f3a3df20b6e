//! The numbers of a wall run.

use serde::{Deserialize, Serialize};

use super::probe::MOST_SAMPLES;
use crate::files::{InvalidValue, RonFile};

/// How a body runs on walls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WallTuning {
    /// Metres beyond the capsule within which a wall is taken. Less needs exact steering; more
    /// snatches at walls that were not meant.
    pub reach: f64,
    /// Degrees between the approach and the wall's face. Near 90, running at a wall starts a run.
    pub entry_angle: f64,
    /// m/s upwards on entry. Lower never clears the floor for long.
    pub entry_lift: f64,
    /// m/s² downwards on the wall. Lower floats; higher ends the run early.
    pub gravity: f64,
    /// Seconds before the run times out.
    pub duration: f64,
    /// Metres of wall that must lie ahead. Less runs into corners; more peels off early.
    pub lookahead: f64,
    /// How many places along that are sampled. Fewer miss narrow faults and judge curves harshly.
    pub samples: u8,
    /// Degrees that the wall may turn from one sample to the next. Higher follows corners.
    pub turn_gate: f64,
    /// m/s away from the wall in a jump. The upward speed is that of an ordinary jump.
    pub jump_out: f64,
    /// Metres beyond the capsule that a dash reaches.
    pub dash_range: f64,
    /// m/s across, in a dash.
    pub dash_speed: f64,
    /// Metres above its first run within which a body starts others before it lands. More lets it
    /// climb a shaft, or the inside of a tower.
    pub climb_limit: f64,
    /// Seconds for which animation is told that the body is peeling off.
    pub peel_window: f64,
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
        let within = InvalidValue::within;
        within("reach", self.reach, 0.01, 2.0)?;
        within("entry_angle", self.entry_angle, 0.0, 85.0)?;
        within("entry_lift", self.entry_lift, 0.0, 50.0)?;
        within("gravity", self.gravity, 0.0, 100.0)?;
        within("duration", self.duration, 0.2, 60.0)?;
        within("lookahead", self.lookahead, 0.1, 5.0)?;
        within("samples", self.samples.into(), 1.0, MOST_SAMPLES as f64)?;
        within("turn_gate", self.turn_gate, 1.0, 45.0)?;
        within("jump_out", self.jump_out, 0.0, 50.0)?;
        within("dash_range", self.dash_range, 0.0, 30.0)?;
        within("dash_speed", self.dash_speed, 1.0, 60.0)?;
        within("climb_limit", self.climb_limit, 0.0, 1000.0)?;
        within("peel_window", self.peel_window, 0.0, 2.0)
    }
}
