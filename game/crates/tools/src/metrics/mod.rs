//! Character metrics for level design, and the sizes of a level's obstacles. Every metric is
//! measured by running the real controller against an obstacle that is built for it.

mod arcs;
mod caption;
mod gaps;
mod obstacle;
mod trials;

#[cfg(test)]
mod tests;

use std::fmt;

pub use arcs::{Arc, Leap, arcs};
pub use caption::{Blank, caption};
use footwork_controller::movement::Loadout;
pub use obstacle::Size;
use serde::{Serialize, Serializer};
use strum::IntoEnumIterator;
use strum_macros::{EnumIter, IntoStaticStr};
pub(crate) use trials::bisect;
use trials::{Gait, Trials};

/// One measurement of what a character can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "`label` says what each is")]
pub enum Metric {
    JumpHeight,
    AirTime,
    MaxGapCrouch,
    MaxGapWalk,
    MaxGapSprint,
    ComfortableGapCrouch,
    ComfortableGapWalk,
    ComfortableGapSprint,
    MaxStep,
    MaxLedge,
    StopWalk,
    StopSprint,
    TurnRadius,
    MinDoor,
    MinCeiling,
    MinCeilingCrouched,
    WallRunLength,
}

impl Metric {
    /// Every metric, in display order.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// Its name in JSON, which ends in its unit.
    pub fn id(self) -> String {
        format!("{}_{}", <&str>::from(self), self.unit())
    }

    /// Metres or seconds.
    pub fn unit(self) -> &'static str {
        if self == Self::AirTime { "s" } else { "m" }
    }

    /// Its display name.
    pub fn label(self) -> &'static str {
        match self {
            Self::JumpHeight => "Jump height",
            Self::AirTime => "Time in the air",
            Self::MaxGapCrouch => "Widest gap, crouched",
            Self::MaxGapWalk => "Widest gap, walking",
            Self::MaxGapSprint => "Widest gap, sprinting",
            Self::ComfortableGapCrouch => "Comfortable gap, crouched",
            Self::ComfortableGapWalk => "Comfortable gap, walking",
            Self::ComfortableGapSprint => "Comfortable gap, sprinting",
            Self::MaxStep => "Highest step",
            Self::MaxLedge => "Highest ledge, with a jump",
            Self::StopWalk => "Stop from a walk",
            Self::StopSprint => "Stop from a sprint",
            Self::TurnRadius => "Turning radius, sprinting",
            Self::MinDoor => "Narrowest door",
            Self::MinCeiling => "Lowest ceiling",
            Self::MinCeilingCrouched => "Lowest ceiling, crouched",
            Self::WallRunLength => "Wall run",
        }
    }

    /// Measures it. `None` if the character cannot do it at all, or takes over a minute.
    pub fn measure(self, loadout: &Loadout) -> Option<f64> {
        let trials = Trials(loadout);
        match self {
            Self::JumpHeight => Some(trials.jump()?.height),
            Self::AirTime => Some(trials.jump()?.seconds),
            Self::MaxGapCrouch => trials.widest_gap(Gait::Crouch),
            Self::MaxGapWalk => trials.widest_gap(Gait::Walk),
            Self::MaxGapSprint => trials.widest_gap(Gait::Sprint),
            Self::ComfortableGapCrouch => trials.comfortable_gap(Gait::Crouch),
            Self::ComfortableGapWalk => trials.comfortable_gap(Gait::Walk),
            Self::ComfortableGapSprint => trials.comfortable_gap(Gait::Sprint),
            Self::MaxStep => trials.highest_block(false),
            Self::MaxLedge => trials.highest_block(true),
            Self::StopWalk => trials.stop_distance(Gait::Walk, false),
            Self::StopSprint => trials.stop_distance(Gait::Sprint, false),
            Self::TurnRadius => trials.stop_distance(Gait::Sprint, true),
            Self::MinDoor => trials.narrowest_door(),
            Self::MinCeiling => trials.lowest_ceiling(Gait::Walk),
            Self::MinCeilingCrouched => trials.lowest_ceiling(Gait::Crouch),
            Self::WallRunLength => trials.wall_run(),
        }
    }

    /// Formats a value of it, as the gym's signs show it.
    pub fn shown(self, value: Option<f64>) -> String {
        match value {
            None => "none".to_owned(),
            Some(seconds) if self == Self::AirTime => format!("{seconds:.2} s"),
            Some(metres) => format!("{:.0} cm", 100.0 * metres),
        }
    }
}

/// Every metric for one character. It displays as a table, and serialises as a map by metric id.
#[derive(Clone, Debug, PartialEq)]
pub struct Metrics(Vec<Option<f64>>);

impl Metrics {
    /// Measures them all, which takes about a tenth of a second.
    pub fn of(loadout: &Loadout) -> Self {
        Self(Metric::all().map(|metric| metric.measure(loadout)).collect())
    }

    /// The value of one metric.
    pub fn get(&self, metric: Metric) -> Option<f64> {
        self.0[metric as usize]
    }
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rounded = |metric| self.get(metric).map(|value| (value * 1e3).round() / 1e3);
        serializer.collect_map(Metric::all().map(|metric| (metric.id(), rounded(metric))))
    }
}

impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row =
            |it: Metric| format!("{:<27} {:>8}  {}", it.label(), it.shown(self.get(it)), it.id());
        f.write_str(&Metric::all().map(row).collect::<Vec<_>>().join("\n"))
    }
}
