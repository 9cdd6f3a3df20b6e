//! Stairs: no snag, no bounce, and a steady view.

use super::{
    driver::{Bench, Case, Gait},
    line::{Limit, Lines, Measure},
    route::{Journey, Route},
};
use crate::level::Station;

pub(super) const REACHED: Measure =
    Measure::new("reached", Limit::Exactly(1.0), "", "the end is reached, both ways");
pub(super) const AIRBORNE: Measure =
    Measure::new("airborne", Limit::AtMost(0.0), "ticks", "time off the ground");
const PACE: Measure = Measure::new("pace", Limit::AtLeast(80.0), "%", "pace against the flat");
const REVERSAL: Measure =
    Measure::new("view_reversal", Limit::AtMost(1.0), "cm", "view moving against the climb");
const OVERSHOOT: Measure =
    Measure::new("view_overshoot", Limit::AtMost(1.0), "cm", "view passing the last step");
const JOLT: Measure =
    Measure::new("view_speed", Limit::Under(2.5), "x", "view's fastest climb over the mean");
const LAG: Measure =
    Measure::new("view_lag", Limit::AtMost(60.0), "cm", "view from its unsmoothed height");
const SETTLING: Measure =
    Measure::new("view_settling", Limit::AtMost(0.4), "s", "view settling after the last step");

/// The view has settled when it is this close to its resting height, in metres.
const SETTLED: f64 = 0.01;

/// Feet that move less than this in a tick are on the level, in metres.
const LEVEL: f64 = 1e-4;

pub(super) fn check(bench: &Bench, station: &Station, lines: &mut Lines) {
    let prefix = format!("stairs.{}", station.name);
    let Some(route) = Route::of(bench, station) else {
        return lines.record(&prefix, REACHED, None, "the station has no route");
    };
    for (way, route) in [("there", route.clone()), ("back", route.reversed())] {
        for case in Case::each([Gait::Walk, Gait::Sprint]) {
            let journey = route.travel(bench, case, 1.0);
            let case = format!("{way}, {case}");
            lines.record(&prefix, REACHED, f64::from(journey.arrived), &case);
            lines.record(&prefix, AIRBORNE, journey.airborne_ticks(), &case);
            let values = measure(&journey);
            for (i, measure) in
                [PACE, REVERSAL, OVERSHOOT, JOLT, LAG, SETTLING].into_iter().enumerate()
            {
                lines.record(&prefix, measure, values.map(|values| values[i]), &case);
            }
        }
    }
}

/// The pace and the five measures of the view; `None` if no flight was completed.
fn measure(journey: &Journey) -> Option<[f64; 6]> {
    let samples = &journey.samples;
    let climbs = |&i: &usize| (samples[i].body.feet.y - samples[i - 1].body.feet.y).abs() > LEVEL;
    let first = (1..samples.len()).find(climbs).filter(|_| journey.arrived)? - 1;
    let last = (1..samples.len()).rfind(climbs)?;
    let rise = samples[last].body.feet.y - samples[first].body.feet.y;
    let mean_speed = rise.abs() / ((last - first) as f64 * journey.dt);

    // Heights are signed so that the climb is positive, going down as well as up.
    let eye = samples[0].view_height - samples[0].body.feet.y;
    let view = |i: usize| samples[i].view_height * rise.signum();
    let lag = |i: usize| (samples[i].view_height - samples[i].body.feet.y - eye).abs();
    let top = (samples[last].body.feet.y + eye) * rise.signum();
    let most = |value: &dyn Fn(usize) -> f64| (1..samples.len()).map(value).fold(0.0, f64::max);
    let mut furthest = view(0);
    let reversal = (1..samples.len()).fold(0.0, |worst: f64, i| {
        furthest = furthest.max(view(i));
        worst.max(furthest - view(i))
    });
    let unsettled = (last..samples.len()).rfind(|&i| lag(i) > SETTLED).map_or(0, |i| i + 1 - last);
    Some([
        journey.pace(first, last),
        100.0 * reversal,
        100.0 * most(&|i| view(i) - top),
        most(&|i| (view(i) - view(i - 1)).abs()) / journey.dt / mean_speed,
        100.0 * most(&lag),
        unsettled as f64 * journey.dt,
    ])
}
