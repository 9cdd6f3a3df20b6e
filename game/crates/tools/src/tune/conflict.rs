//! Explains why no tuning was found.

use std::fmt;

use serde::Serialize;
use strum::IntoEnumIterator;

use super::{
    Goal,
    bounds::bounds,
    estimate::needs,
    field::{Field, RULES, Values},
    goal::Relation,
    search::{Attempt, Solver},
    values::Param,
};

/// A rule is at its limit from this fraction of it.
const AT_LIMIT: f64 = 0.99;

/// A minimal set of goals that no tuning was found for: without any one of them, there is a solution.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// Each goal, with the nearest value that was reached.
    pub outcomes: Vec<String>,
    /// The values locked by [`Brief::keep`](super::Brief::keep) that they depend on.
    pub kept: Vec<&'static str>,
    /// Why no tuning can meet them, if that is known. Otherwise the search may have missed one.
    pub reason: Option<String>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (is_several, outcomes) = (self.outcomes.len() > 1, self.outcomes.join("\n  "));
        let verb = match &self.reason {
            Some(reason) => {
                let together = if is_several { " together" } else { "" };
                write!(f, "This cannot be done{together}:\n  {outcomes}\n  {reason}")?;
                "is decided by"
            }
            None => {
                let these = if is_several { "these together" } else { "this" };
                write!(f, "A tuning was not found for {these}:\n  {outcomes}")?;
                "depends on"
            }
        };
        match &self.kept[..] {
            [] => Ok(()),
            kept => write!(f, "\n  It {verb} what is kept: {}.", kept.join(", ")),
        }
    }
}

/// Each goal that fails alone, or else a minimal set that fails together. `checks` describes the
/// checks that the solver's other fixed values were changed for.
pub(super) fn explain(
    solver: Solver,
    goals: &[Goal],
    kept: &[Param],
    checks: &[String],
) -> Vec<Conflict> {
    let reason = |set: &[Goal]| proof(solver, set, kept);
    let fails = |set: &[Goal]| reason(set).is_some() || solver.solve(set).is_err();
    let mut sets: Vec<_> = goals.chunks(1).filter(|it| fails(it)).map(<[_]>::to_vec).collect();
    if sets.is_empty() {
        sets.push(goals.iter().fold(goals.to_vec(), |set, goal| {
            let fewer: Vec<_> = set.iter().filter(|it| *it != goal).cloned().collect();
            if fails(&fewer) { fewer } else { set }
        }));
    }
    let conflict = |set: &Vec<Goal>| {
        let Attempt { tuning, measured, .. } =
            solver.solve(set).err().map_or_else(|| solver.nearby(set), |nearest| *nearest);
        let mut outcomes: Vec<_> =
            set.iter().zip(&measured).map(|(goal, &it)| goal.describe(it)).collect();
        if !checks.is_empty() && (Solver { fixed: kept, ..solver }).solve(set).is_ok() {
            outcomes.extend_from_slice(checks);
        }
        let kept = culprits(solver, set, &Values::of(&tuning), kept);
        Conflict { outcomes, kept, reason: reason(set) }
    };
    sets.iter().map(conflict).collect()
}

/// The kept fields that the goals depend on at `values`: directly, or by a rule that is at its limit.
fn culprits(solver: Solver, goals: &[Goal], values: &Values, kept: &[Param]) -> Vec<&'static str> {
    let is_direct = |field: Field| match values[field] {
        0.0 => goals.iter().any(|goal| needs(goal.metric).contains(&field)),
        _ => solver.matters(field, values, goals),
    };
    let mut found: Vec<_> = Field::iter().filter(|&it| is_direct(it)).collect();
    let tight = || RULES.iter().filter(|rule| rule.sum(values) > AT_LIMIT * values[rule.limit]);
    for rule in tight().cycle().take(RULES.len() * RULES.len()) {
        let fields = || rule.terms.iter().copied().chain([rule.limit]);
        if fields().any(|it| found.contains(&it) && !kept.contains(&it.param())) {
            found.extend(fields());
        }
    }
    let culprits = Field::iter().filter(|it| found.contains(it)).map(Field::param);
    culprits.filter(|it| kept.contains(it)).map(|it| it.name).collect()
}

/// Why no valid tuning with the `kept` values meets all of `goals`, if that can be shown.
fn proof(solver: Solver, goals: &[Goal], kept: &[Param]) -> Option<String> {
    let values = Values::of(solver.anchor);
    goals.iter().find_map(|goal| {
        let (metric, [low, high]) = (goal.metric, goal.range());
        if goals.iter().any(|other| other.metric == metric && other.range()[0] > high) {
            return Some("No value meets both.".to_owned());
        }
        let is_off = |it: &&Field| values[**it] == 0.0 && kept.contains(&it.param());
        let off = needs(metric).iter().filter(|it| **it != Field::StepHeight).find(is_off);
        if let Some(field) = off.filter(|_| goal.relation != Relation::AtMost) {
            return Some(format!("It needs a `{}` above 0.", field.param().name));
        }
        let [least, most] = bounds(metric, solver.anchor, kept, solver.loadout);
        let too_low = (least > high && off.is_none()).then_some(("less", least));
        let (side, limit) = too_low.or((most < low).then_some(("more", most)))?;
        let which = if kept.is_empty() { "" } else { " with the kept values" };
        Some(format!("No valid tuning{which} gives {side} than {}.", metric.shown(Some(limit))))
    })
}
