//! Fixes a pass-or-fail check, which has no slope to follow, by changing one value.

use footwork_controller::movement::Tuning;

use super::values::{Param, rounded};
use crate::check::{Check, Limits, Subject, Verdict};

/// Failing all else, each value is tried multiplied and divided by these.
const RATIOS: [f64; 4] = [1.15, 1.5, 2.2, 4.0];

/// A value that fixes the check is moved back towards its old value by this many bisection steps.
const BISECTIONS: usize = 7;

/// Finds a parameter and a value that make the check pass, and break no other check at its station.
pub(super) fn fix(
    subject: Subject,
    limits: &Limits,
    failed: &Check,
    anchor: &Tuning,
    kept: &[Param],
) -> Option<(Param, f64)> {
    let (tuning, default) = (&subject.loadout.tuning, Tuning::default());
    let before = failures(subject, limits, failed, tuning);
    let fixes = |value: Param, to: f64| {
        value.set_if_valid(tuning, to).is_some_and(|tuning| {
            let after = failures(subject, limits, failed, &tuning);
            !after.contains(&failed.id) && after.iter().all(|id| before.contains(id))
        })
    };
    let free = || Param::all().filter(|it| !kept.contains(it));
    let likely =
        [anchor, &default].into_iter().flat_map(|other| free().map(|it| (it, it.of(other))));
    let ratios = RATIOS.into_iter().flat_map(|ratio| [ratio, 1.0 / ratio]);
    let others =
        ratios.flat_map(|ratio| free().map(move |it| (it, rounded(it.of(tuning) * ratio, 3))));
    let (value, mut good) =
        likely.chain(others).find(|&(it, to)| to != it.of(tuning) && fixes(it, to))?;

    let mut bad = value.of(tuning);
    for _ in 0..if good == value.of(anchor) { 0 } else { BISECTIONS } {
        let middle = rounded(good.midpoint(bad), 2);
        *(if fixes(value, middle) { &mut good } else { &mut bad }) = middle;
    }
    Some((value, good))
}

/// The locked values that could each have fixed the check.
pub(super) fn culprits(
    subject: Subject,
    limits: &Limits,
    failed: &Check,
    kept: &[Param],
) -> Vec<&'static str> {
    let could = |value: &&Param| {
        let others: Vec<_> = Param::all().filter(|it| it != *value).collect();
        fix(subject, limits, failed, &subject.loadout.tuning, &others).is_some()
    };
    kept.iter().filter(could).map(|it| it.name).collect()
}

/// The ids of the checks that fail at the station where `check` is measured.
fn failures(subject: Subject, limits: &Limits, check: &Check, tuning: &Tuning) -> Vec<String> {
    let loadout = subject.loadout.with_tuning(tuning.clone());
    let subject = Subject { loadout: &loadout, ..subject };
    let checks = check.station().map_or_else(
        || subject.on_camera_tour(limits),
        |it| subject.at_station_against(it, limits),
    );
    checks.into_iter().filter(|it| it.verdict == Verdict::Fail).map(|it| it.id).collect()
}
