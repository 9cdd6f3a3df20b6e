//! Mending a line of the checklist that passes or fails with nothing between, by one value.

use super::values::{Value, rounded};
use crate::{
    check::{Line, Subject, Verdict},
    movement::{Loadout, Tuning},
};

/// Failing all else, each value is tried multiplied and divided by these.
const RATIOS: [f64; 4] = [1.15, 1.5, 2.2, 4.0];

/// A value that mends the line is brought back towards where it was, by this many halvings.
const HALVINGS: usize = 7;

/// The value to change and what to, such that the line passes and none that passed beside it fails.
pub(super) fn mend(
    subject: Subject,
    failed: &Line,
    anchor: &Tuning,
    kept: &[Value],
) -> Option<(Value, f64)> {
    let (tuning, usual) = (&subject.loadout.tuning, Tuning::default());
    let before = failures(subject, failed, tuning);
    let mends = |value: Value, to: f64| {
        value.set_if_valid(tuning, to).is_some_and(|tuning| {
            let after = failures(subject, failed, &tuning);
            !after.contains(&failed.id) && after.iter().all(|id| before.contains(id))
        })
    };
    let free = || Value::all().filter(|it| !kept.contains(it));
    let likely = [anchor, &usual].into_iter().flat_map(|other| free().map(|it| (it, it.of(other))));
    let ratios = RATIOS.into_iter().flat_map(|ratio| [ratio, 1.0 / ratio]);
    let others =
        ratios.flat_map(|ratio| free().map(move |it| (it, rounded(it.of(tuning) * ratio, 3))));
    let (value, mut good) =
        likely.chain(others).find(|&(it, to)| to != it.of(tuning) && mends(it, to))?;

    let mut bad = value.of(tuning);
    for _ in 0..if good == value.of(anchor) { 0 } else { HALVINGS } {
        let middle = rounded(good.midpoint(bad), 2);
        *(if mends(value, middle) { &mut good } else { &mut bad }) = middle;
    }
    Some((value, good))
}

/// The kept values that could each have mended it.
pub(super) fn culprits(subject: Subject, failed: &Line, kept: &[Value]) -> Vec<&'static str> {
    let could = |value: &&Value| {
        let others: Vec<_> = Value::all().filter(|it| it != *value).collect();
        mend(subject, failed, &subject.loadout.tuning, &others).is_some()
    };
    kept.iter().filter(could).map(|it| it.name).collect()
}

/// The ids of the lines that fail where `beside` is measured.
fn failures(subject: Subject, beside: &Line, tuning: &Tuning) -> Vec<String> {
    let loadout = Loadout { tuning: tuning.clone(), ..subject.loadout.clone() };
    let subject = Subject { loadout: &loadout, ..subject };
    let lines = beside.station().map_or_else(|| subject.on_the_tour(), |it| subject.at_station(it));
    lines.into_iter().filter(|line| line.verdict == Verdict::Fail).map(|line| line.id).collect()
}
