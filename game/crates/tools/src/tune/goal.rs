//! A target value for one metric.

use std::str::FromStr;

use footwork_controller::files::unknown;
use footwork_player::level::{Claim, Crossing, Level};

use crate::{
    check,
    metrics::{Metric, Size},
};

/// An exact goal is met within this fraction, and the solver aims this far inside a limit.
const TOLERANCE: f64 = 0.004;

/// Smaller values count as this, so that they have a logarithm.
pub(super) const SMALLEST: f64 = 1e-6;

/// The violation of a goal whose metric cannot be measured.
const UNMEASURED: f64 = 20.0;

/// The checklist and the metrics sample different tick phases, so gaps get this margin, in metres.
const GAP_ALLOWANCE: f64 = 0.015;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Exactly,
    AtMost,
    AtLeast,
}

/// A target for a metric. It is written like `jump_height_m=1.2` or `stop_sprint_m<=0.8`.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub(super) metric: Metric,
    pub(super) relation: Relation,
    pub(super) value: f64,
    /// The id of the check that it stands for, if any.
    check: Option<String>,
}

impl Goal {
    /// A goal that `metric` equals `value`.
    pub fn exactly(metric: Metric, value: f64) -> Self {
        Self { metric, relation: Relation::Exactly, value, check: None }
    }

    /// The goals that are equivalent to the distance checks in `groups`.
    pub(super) fn from_checklist(
        level: &Level,
        groups: &[&str],
        limits: &check::Limits,
    ) -> Vec<Self> {
        use Metric::*;
        use Relation::*;
        let mut goals = Vec::new();
        let mut add = |check: String, metric, relation, value| {
            // A check with a limit of its own is left to `repair`.
            if limits.leaves(&check) {
                goals.push(Self { metric, relation, value, check: Some(check) })
            }
        };
        for station in &level.stations {
            match station.claim {
                Claim::Gap { walk, sprint } if groups.contains(&"gaps") => {
                    let Some(width) = Size::Gap.at(station, &level.world) else { continue };
                    for (gait, claim, widest, easy) in [
                        ("walk", walk, MaxGapWalk, ComfortableGapWalk),
                        ("sprint", sprint, MaxGapSprint, ComfortableGapSprint),
                    ] {
                        let check = format!("gaps.{}.{gait}", station.name);
                        match claim {
                            Crossing::Makes => add(check, easy, AtLeast, width + GAP_ALLOWANCE),
                            Crossing::Never => add(check, widest, AtMost, width - GAP_ALLOWANCE),
                            Crossing::Unclaimed => {}
                        }
                    }
                }
                Claim::Runway if groups.contains(&"stopping") => {
                    add("stopping.walk".into(), StopWalk, AtMost, check::WALK_STOP / 100.0);
                    add("stopping.sprint".into(), StopSprint, AtMost, check::SPRINT_STOP / 100.0);
                }
                Claim::Turning if groups.contains(&"stopping") => {
                    add("stopping.turn".into(), TurnRadius, AtLeast, check::TURN_SWING / 100.0)
                }
                _ => {}
            }
        }
        goals
    }

    /// The logarithm of `value` over the value that is aimed for; zero if it is well inside a limit.
    pub(super) fn log_error(&self, value: f64) -> f64 {
        let error = libm::log(value.max(SMALLEST) / self.value);
        match self.relation {
            Relation::Exactly => error,
            Relation::AtMost => (error + TOLERANCE).max(0.0),
            Relation::AtLeast => (error - TOLERANCE).min(0.0),
        }
    }

    /// How far the measured value is from meeting the goal; zero if it meets it.
    pub(super) fn violation(&self, measured: Option<f64>) -> f64 {
        measured.map_or(UNMEASURED, |it| (self.log_error(it).abs() - TOLERANCE).max(0.0))
    }

    /// The least and the most that meet it.
    pub(super) fn range(&self) -> [f64; 2] {
        let ratio = libm::exp(TOLERANCE);
        match self.relation {
            Relation::Exactly => [self.value / ratio, self.value * ratio],
            Relation::AtMost => [0.0, self.value],
            Relation::AtLeast => [self.value, f64::INFINITY],
        }
    }

    pub(super) fn describe(&self, nearest: Option<f64>) -> String {
        let relation = ["", "at most ", "at least "][self.relation as usize];
        let check = self.check.as_ref().map(|check| format!("{check}: ")).unwrap_or_default();
        let [wanted, nearest] = [Some(self.value), nearest].map(|it| self.metric.shown(it));
        format!(
            "{check}{} must be {relation}{wanted}. The nearest found is {nearest}.",
            self.metric.label()
        )
    }
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text
            .split_once('=')
            .ok_or("write it like jump_height_m=1.2 or 'stop_sprint_m<=0.8'")?;
        let (name, relation) = match (name.strip_suffix('<'), name.strip_suffix('>')) {
            (Some(name), _) => (name, Relation::AtMost),
            (_, Some(name)) => (name, Relation::AtLeast),
            _ => (name, Relation::Exactly),
        };
        let ids: Vec<_> = Metric::all().map(Metric::id).collect();
        let metric = Metric::all().find(|metric| metric.id() == name.trim());
        let metric = metric.ok_or_else(|| {
            unknown("figure", name.trim(), &Vec::from_iter(ids.iter().map(String::as_str)))
        })?;
        let value = value.trim().parse().ok().filter(|value| (0.001..=1000.0).contains(value));
        Ok(Self {
            relation,
            ..Self::exactly(metric, value.ok_or("the value must be a number from 0.001 to 1000")?)
        })
    }
}
