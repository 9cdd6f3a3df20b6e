//! Stairs: no snag, no bounce, and a steady view.

use footwork_player::level::Station;

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, Gait, Harness},
    route::{RoutePath, RouteRun},
    series::{Axis, Reading, Series},
};

pub(super) const REACHED: Measure =
    Measure::new("reached", Limit::Exactly(1.0), "", "the end is reached, both ways");
pub(super) const AIRBORNE: Measure =
    Measure::new("airborne", Limit::AtMost(0.0), "ticks", "time off the ground");
const PACE: Measure = Measure::new("pace", Limit::AtLeast(80.0), "%", "pace against the flat");
const REVERSAL: Measure =
    Measure::new("view_reversal", Limit::AtMost(1.0), "cm", "view moving against the climb");
const OVERSHOOT: Measure =
    Measure::new("view_overshoot", Limit::AtMost(1.0), "cm", "view passing the last step");
const VIEW_SPEED: Measure =
    Measure::new("view_speed", Limit::Under(2.5), "x", "view's fastest climb over the mean");
const LAG: Measure =
    Measure::new("view_lag", Limit::AtMost(60.0), "cm", "view from its unsmoothed height");
const SETTLING: Measure =
    Measure::new("view_settling", Limit::AtMost(0.4), "s", "view settling after the last step");

const LAG_LABEL: &str = "View from its unsmoothed height (cm)";

/// The view has settled when it is this close to its resting height, in metres.
const SETTLED: f64 = 0.01;

/// Feet that move less than this in a tick are on the level, in metres.
const LEVEL: f64 = 1e-4;

pub(super) fn check(harness: &Harness, station: &Station, checks: &mut Checks) {
    let prefix = format!("stairs.{}", station.name);
    let Some(route) = RoutePath::of(harness, station) else {
        return checks.record(&prefix, REACHED, None, "the station has no route");
    };
    for (way, route) in [("there", route.clone()), ("back", route.reversed())] {
        for case in Case::each([Gait::Walk, Gait::Sprint]) {
            if let Err(too_slow) = route.seconds_at(harness, case) {
                checks.record_unplayed(&prefix, REACHED, too_slow);
                continue;
            }
            let run = route.travel(harness, case, 1.0);
            let case = format!("{way}, {case}");
            checks.record(&prefix, REACHED, f64::from(run.arrived), &case);
            checks.record(&prefix, AIRBORNE, run.airborne_ticks(), &case);
            let measures = [PACE, REVERSAL, OVERSHOOT, VIEW_SPEED, LAG, SETTLING];
            for (measure, reading) in measures.into_iter().zip(measure(&run).unwrap_or_default()) {
                checks.record(&prefix, measure, reading, &case);
            }
        }
    }
}

/// The speed and the five view measurements; `None` if the stairs were not completed.
fn measure(run: &RouteRun) -> Option<[Reading; 6]> {
    let samples = &run.samples;
    let climbs = |&i: &usize| (samples[i].body.feet.y - samples[i - 1].body.feet.y).abs() > LEVEL;
    let first = (1..samples.len()).find(climbs).filter(|_| run.arrived)? - 1;
    let last = (1..samples.len()).rfind(climbs)?;
    let rise = samples[last].body.feet.y - samples[first].body.feet.y;
    let mean_speed = rise.abs() / ((last - first) as f64 * run.dt);

    // Heights are signed so that the climb is positive, going down as well as up.
    let eye = samples[0].view_height - samples[0].body.feet.y;
    let view = |i: usize| samples[i].view_height * rise.signum();
    let lag = |i: usize| (samples[i].view_height - samples[i].body.feet.y - eye).abs();
    let top = (samples[last].body.feet.y + eye) * rise.signum();
    let peak = |label, value: &mut dyn FnMut(usize) -> f64| {
        Series::over_time(label, run.dt, (1..samples.len()).map(value)).peak()
    };
    let mut furthest = view(0);
    let mut reversal = |i| {
        furthest = furthest.max(view(i));
        100.0 * (furthest - view(i))
    };
    let unsettled = (last..samples.len()).rfind(|&i| lag(i) > SETTLED).map_or(0, |i| i + 1 - last);
    let settling = (last..samples.len()).map(|i| ((i - last) as f64 * run.dt, 100.0 * lag(i)));
    Some([
        run.speed_percent(first, last),
        peak("View's movement against the climb (cm)", &mut reversal),
        peak("View past the last step (cm)", &mut |i| 100.0 * (view(i) - top).max(0.0)),
        peak("View's vertical speed (x the mean)", &mut |i| {
            (view(i) - view(i - 1)).abs() / run.dt / mean_speed
        }),
        peak(LAG_LABEL, &mut |i| 100.0 * lag(i)),
        Series::new("Time since the last step (s)", LAG_LABEL, settling)
            .with_limit_on(Some(Axis::X))
            .reading(unsettled as f64 * run.dt),
    ])
}
