//! Character metrics for level design, and the sizes of a level's obstacles. Every metric is
//! measured by running the real controller against an obstacle that is built for it.

mod arcs;
mod caption;
mod flight;
mod gaps;
mod obstacle;
mod trials;

#[cfg(test)]
mod tests;

use std::fmt;

pub use arcs::{Arc, Leap, Technique, arcs};
pub use caption::{Blank, caption};
use flight::AirJumps;
use footwork_controller::movement::{Loadout, Tuning};
pub use obstacle::Size;
use serde::{Serialize, Serializer};
use strum::IntoEnumIterator;
use strum_macros::{EnumIter, IntoStaticStr};
pub(crate) use trials::bisect;
use trials::{Gait, Trials};

/// How air jumps are used over a gap, whose platforms are at height zero.
const ACROSS: AirJumps = AirJumps::Spread { landing: 0.0 };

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
    TapHeight,
    FallTime,
    MaxFallSpeed,
    AirJumpLedge,
    AirJumpGapWalk,
    AirJumpGapSprint,
}

impl Metric {
    /// Every metric, in display order.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// Its name in JSON, which ends in its unit.
    pub fn id(self) -> String {
        format!("{}_{}", <&str>::from(self), self.unit().replace('/', "p"))
    }

    /// `m`, `s` or `m/s`.
    pub fn unit(self) -> &'static str {
        match self {
            Self::AirTime | Self::FallTime => "s",
            Self::MaxFallSpeed => "m/s",
            _ => "m",
        }
    }

    /// False if it measures a jump option that `tuning` has off.
    #[doc(hidden)]
    pub fn applies_to(self, tuning: &Tuning) -> bool {
        match self {
            Self::TapHeight => tuning.min_jump_height.is_some(),
            Self::FallTime => tuning.fall_gravity_scale.is_some(),
            Self::MaxFallSpeed => tuning.terminal_speed.is_some(),
            Self::AirJumpLedge | Self::AirJumpGapWalk | Self::AirJumpGapSprint => {
                tuning.air_jumps > 0
            }
            _ => true,
        }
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
            Self::TapHeight => "Jump height, with a tap",
            Self::FallTime => "Time from apex to ground",
            Self::MaxFallSpeed => "Fastest fall",
            Self::AirJumpLedge => "Highest ledge, air jumps",
            Self::AirJumpGapWalk => "Walking gap, air jumps",
            Self::AirJumpGapSprint => "Sprinting gap, air jumps",
        }
    }

    /// Measures it. `None` if the character cannot do it at all, or takes over a minute.
    pub fn measure(self, loadout: &Loadout) -> Option<f64> {
        let (trials, tuning) = (Trials(loadout), &loadout.tuning);
        let widest_gap = |gait| trials.widest_gap(gait, AirJumps::Unused);
        match self {
            _ if !self.applies_to(tuning) => None,
            Self::JumpHeight => Some(trials.jump()?.height),
            Self::AirTime => Some(trials.jump()?.seconds),
            Self::MaxGapCrouch => widest_gap(Gait::Crouch),
            Self::MaxGapWalk => widest_gap(Gait::Walk),
            Self::MaxGapSprint => widest_gap(Gait::Sprint),
            Self::ComfortableGapCrouch => trials.comfortable_gap(Gait::Crouch),
            Self::ComfortableGapWalk => trials.comfortable_gap(Gait::Walk),
            Self::ComfortableGapSprint => trials.comfortable_gap(Gait::Sprint),
            Self::MaxStep => trials.highest_block(None),
            Self::MaxLedge => trials.highest_block(Some(AirJumps::Unused)),
            Self::StopWalk => trials.stop_distance(Gait::Walk, false),
            Self::StopSprint => trials.stop_distance(Gait::Sprint, false),
            Self::TurnRadius => trials.stop_distance(Gait::Sprint, true),
            Self::MinDoor => trials.narrowest_door(),
            Self::MinCeiling => trials.lowest_ceiling(Gait::Walk),
            Self::MinCeilingCrouched => trials.lowest_ceiling(Gait::Crouch),
            Self::WallRunLength => trials.wall_run(),
            Self::TapHeight => Some(trials.tap()?.height),
            Self::FallTime => Some(trials.jump()?.seconds - tuning.jump_speed / tuning.gravity()),
            Self::MaxFallSpeed => trials.fastest_fall(),
            Self::AirJumpLedge => trials.highest_block(Some(AirJumps::AtApex)),
            Self::AirJumpGapWalk => trials.widest_gap(Gait::Walk, ACROSS),
            Self::AirJumpGapSprint => trials.widest_gap(Gait::Sprint, ACROSS),
        }
    }

    /// Formats a value of it, as the gym's signs show it.
    pub fn shown(self, value: Option<f64>) -> String {
        match value {
            None => "none".to_owned(),
            Some(value) if self.unit() != "m" => format!("{value:.2} {}", self.unit()),
            Some(metres) => format!("{:.0} cm", 100.0 * metres),
        }
    }
}

/// Every metric for one character. It displays as a table, and serialises as a map by metric id.
#[derive(Clone, Debug, PartialEq)]
pub struct Metrics {
    values: Vec<Option<f64>>,
    /// The rows of the table, which leaves out jump options that are off.
    listed: Vec<Metric>,
}

impl Metrics {
    /// Measures them all, which takes about a tenth of a second.
    pub fn of(loadout: &Loadout) -> Self {
        Self {
            values: Metric::all().map(|metric| metric.measure(loadout)).collect(),
            listed: Metric::all().filter(|metric| metric.applies_to(&loadout.tuning)).collect(),
        }
    }

    /// The value of one metric.
    pub fn get(&self, metric: Metric) -> Option<f64> {
        self.values[metric as usize]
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
        f.write_str(&self.listed.iter().copied().map(row).collect::<Vec<_>>().join("\n"))
    }
}
