//! Slopes: walked up to the limit, and slid off beyond it.

use glam::{DVec2, DVec3};

use super::{
    driver::{Bench, Case, Gait},
    line::{Limit, Lines, Measure},
    route::{Journey, Route},
    stairs::{AIRBORNE, REACHED},
};
use crate::{
    level::{Grade, Station},
    movement::Placement,
};

const EFFORT: Measure =
    Measure::new("pace", Limit::Between(70.0, 90.0), "%", "pace uphill against the flat");
const CLIMBED: Measure =
    Measure::new("climbed", Limit::AtMost(5.0), "cm", "height gained by running at it");
const JUMPED: Measure =
    Measure::new("jumped", Limit::AtMost(5.0), "cm", "height gained beyond one jump's, by jumping");
const SLID: Measure =
    Measure::new("slides_off", Limit::AtMost(5.0), "cm", "height left 3 s after being put on it");

pub(super) fn check(bench: &Bench, station: &Station, grade: Grade, lines: &mut Lines) {
    let prefix = format!("slopes.{}", station.name);
    let Some(route) = Route::of(bench, station).filter(|route| route.points().len() >= 3) else {
        return lines.record(&prefix, REACHED, None, "the route needs the slope's foot and crest");
    };
    for case in Case::each([Gait::Walk, Gait::Sprint]) {
        if grade == Grade::TooSteep {
            check_too_steep(bench, &route, case, &prefix, lines);
            continue;
        }
        let (up, down) =
            (route.travel(bench, case, 0.5), route.reversed().travel(bench, case, 0.5));
        for (way, journey) in [("up", &up), ("down", &down)] {
            journey.tape.show();
            lines.record(
                &prefix,
                REACHED,
                f64::from(journey.arrived),
                format_args!("{way}, {case}"),
            );
            lines.record(
                &prefix,
                AIRBORNE,
                journey.airborne_ticks(),
                format_args!("{way}, {case}"),
            );
        }
        if grade == Grade::Effort {
            up.tape.show();
            lines.record(&prefix, EFFORT, pace_over_middle(&up, &route), case);
        }
    }
}

/// The pace over the middle half of the climb.
fn pace_over_middle(journey: &Journey, route: &Route) -> Option<f64> {
    let (foot, crest) = (route.points()[1].y, route.points()[2].y);
    let passes =
        |share| journey.samples.iter().position(|s| s.body.feet.y > foot + (crest - foot) * share);
    Some(journey.pace(passes(0.25)?, passes(0.75)?))
}

fn check_too_steep(bench: &Bench, route: &Route, case: Case, prefix: &str, lines: &mut Lines) {
    let tuning = bench.context.tuning;
    let (foot, crest) = (route.points()[1], route.points()[2]);
    let highest = |jump_every: Option<u64>| {
        let mut driver = bench.start(route.start(), case);
        let heights = (0..route.patience(&driver)).map(|tick| {
            driver.forward(jump_every.is_some_and(|every| tick % every == 0));
            driver.body().feet.y - foot.y
        });
        heights.fold(0.0, f64::max)
    };
    let apex = tuning.jump_speed * tuning.jump_speed / (2.0 * tuning.gravity());
    lines.record(prefix, CLIMBED, 100.0 * highest(None), case);
    lines.record(prefix, JUMPED, 100.0 * (highest(Some(6)) - apex), case);

    let above_middle = foot.midpoint(crest) + DVec3::Y * 1.5 * tuning.capsule_radius;
    let mut driver = bench.drop_at(Placement { feet: above_middle, ..route.start() }, case);
    driver.go_for(DVec2::ZERO, 3.0);
    lines.record(prefix, SLID, 100.0 * (driver.body().feet.y - foot.y), case);
}
