//! An outcome that is a figure of the metrics sheet.

use std::str::FromStr;

use crate::{
    check,
    files::unknown,
    level::{Claim, Crossing, Level},
    metrics::{Metric, Size},
};

/// An exact goal is met within this share, and a limit is aimed this far inside of.
const WITHIN: f64 = 0.004;

/// The checklist's phases are not the sheet's, so a gap is cleared or missed by this many metres.
const GAP_ALLOWANCE: f64 = 0.015;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Exactly,
    AtMost,
    AtLeast,
}

/// A figure that is wanted. It is written like `jump_height_m=1.2` or `stop_sprint_m<=0.8`.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub(super) metric: Metric,
    pub(super) relation: Relation,
    value: f64,
    /// The line of the checklist that it stands for.
    line: Option<String>,
}

impl Goal {
    /// This figure at this value.
    pub fn exactly(metric: Metric, value: f64) -> Self {
        Self { metric, relation: Relation::Exactly, value, line: None }
    }

    /// Those that the lines in `groups` come to, for the lines that are lengths.
    pub(super) fn of_checklist(level: &Level, groups: &[&str]) -> Vec<Self> {
        use {Metric::*, Relation::*};
        let mut goals = Vec::new();
        let mut add = |line: String, metric, relation, value| {
            goals.push(Self { metric, relation, value, line: Some(line) })
        };
        for station in &level.stations {
            match station.claim {
                Claim::Gap { walk, sprint } if groups.contains(&"gaps") => {
                    let Some(width) = Size::Gap.at(station, &level.world) else { continue };
                    for (pace, claim, widest, easy) in [
                        ("walk", walk, MaxGapWalk, ComfortableGapWalk),
                        ("sprint", sprint, MaxGapSprint, ComfortableGapSprint),
                    ] {
                        let line = format!("gaps.{}.{pace}", station.name);
                        match claim {
                            Crossing::Makes => add(line, easy, AtLeast, width + GAP_ALLOWANCE),
                            Crossing::Never => add(line, widest, AtMost, width - GAP_ALLOWANCE),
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

    /// The logarithm of how many times over its aim a value is.
    pub(super) fn excess(&self, measured: Option<f64>) -> f64 {
        let inside = [0.0, -WITHIN, WITHIN][self.relation as usize];
        libm::log(measured.unwrap_or_default().max(1e-4) / self.value) - inside
    }

    /// How far from being met a value leaves it.
    pub(super) fn miss(&self, measured: Option<f64>) -> f64 {
        let excess = self.excess(measured);
        match self.relation {
            _ if measured.is_none() && self.relation != Relation::AtMost => 9.0,
            Relation::Exactly => excess.abs() - WITHIN,
            Relation::AtMost => excess - WITHIN,
            Relation::AtLeast => -excess - WITHIN,
        }
        .max(0.0)
    }

    pub(super) fn describe(&self, nearest: Option<f64>) -> String {
        let relation = ["", "at most ", "at least "][self.relation as usize];
        let line = self.line.as_ref().map(|line| format!("{line}: ")).unwrap_or_default();
        let [wanted, nearest] = [Some(self.value), nearest].map(|it| self.metric.shown(it));
        format!(
            "{line}{} must be {relation}{wanted}. The nearest found is {nearest}.",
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
