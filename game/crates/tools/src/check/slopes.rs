//! Slopes: walked up to the limit, and slid off beyond it.

use footwork_controller::movement::Placement;
use footwork_player::level::{Grade, Station};
use glam::{DVec2, DVec3};

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, Gait, Harness},
    route::{RoutePath, RouteRun},
    series::{Reading, Series},
    stairs::{AIRBORNE, REACHED},
};

const EFFORT: Measure =
    Measure::new("pace", Limit::Between(70.0, 90.0), "%", "pace uphill against the flat");
const CLIMBED: Measure =
    Measure::new("climbed", Limit::AtMost(5.0), "cm", "height gained by running at it");
const JUMPED: Measure = Measure::new(
    "jumped",
    Limit::AtMost(5.0),
    "cm",
    "height gained by jumping, beyond a jump's and its air jumps'",
);
const SLID: Measure =
    Measure::new("slides_off", Limit::AtMost(5.0), "cm", "height left 3 s after being put on it");

const HEIGHT_LABEL: &str = "Height above the slope's foot (cm)";

pub(super) fn check(harness: &Harness, station: &Station, grade: Grade, checks: &mut Checks) {
    let prefix = format!("slopes.{}", station.name);
    let Some(route) = RoutePath::of(harness, station).filter(|route| route.points().len() >= 3)
    else {
        return checks.record(&prefix, REACHED, None, "the route needs the slope's foot and crest");
    };
    for case in Case::each([Gait::Walk, Gait::Sprint]) {
        if let Err(too_slow) = route.seconds_at(harness, case) {
            let measure = if grade == Grade::TooSteep { CLIMBED } else { REACHED };
            checks.record_unplayed(&prefix, measure, too_slow);
            continue;
        }
        if grade == Grade::TooSteep {
            check_too_steep(harness, &route, case, &prefix, checks);
            continue;
        }
        let (up, down) =
            (route.travel(harness, case, 0.5), route.reversed().travel(harness, case, 0.5));
        for (way, run) in [("up", &up), ("down", &down)] {
            run.log.mark_latest();
            checks.record(&prefix, REACHED, f64::from(run.arrived), format_args!("{way}, {case}"));
            checks.record(&prefix, AIRBORNE, run.airborne_ticks(), format_args!("{way}, {case}"));
        }
        if grade == Grade::Effort {
            up.log.mark_latest();
            checks.record(&prefix, EFFORT, mid_slope_speed(&up, &route).unwrap_or_default(), case);
        }
    }
}

/// The speed over the middle half of the climb, in percent of the speed on the flat.
fn mid_slope_speed(run: &RouteRun, route: &RoutePath) -> Option<Reading> {
    let (foot, crest) = (route.points()[1].y, route.points()[2].y);
    let passes = |fraction| {
        run.samples.iter().position(|s| s.body.feet.y > foot + (crest - foot) * fraction)
    };
    Some(run.speed_percent(passes(0.25)?, passes(0.75)?))
}

fn check_too_steep(
    harness: &Harness,
    route: &RoutePath,
    case: Case,
    prefix: &str,
    checks: &mut Checks,
) {
    let (tuning, dt) = (harness.context.tuning, harness.context.rate.dt());
    let (foot, crest) = (route.points()[1], route.points()[2]);
    let highest = |label, jump_every: Option<u64>, allowed: f64| {
        let mut bot = harness.start(route.start(), case);
        let heights = (0..route.timeout_ticks(&bot)).map_while(|tick| {
            // Jumps that are high enough get to the top, and further ones prove nothing.
            if bot.body().is_grounded() && bot.body().feet.y >= crest.y {
                return None;
            }
            bot.forward(jump_every.is_some_and(|every| tick % every == 0));
            Some(bot.body().feet.y - foot.y)
        });
        let heights: Vec<_> = heights.collect();
        let gained = |height: f64| 100.0 * (height - allowed);
        Series::over_time(label, dt, heights.iter().copied().map(gained))
            .reading(gained(heights.into_iter().fold(0.0, f64::max)))
    };
    let apex = tuning.apex() * (1.0 + f64::from(tuning.air_jumps));
    checks.record(prefix, CLIMBED, highest(HEIGHT_LABEL, None, 0.0), case);
    let jumped = highest("Height above a jump's apex (cm)", Some(6), apex);
    checks.record(prefix, JUMPED, jumped, case);

    let above_middle = foot.midpoint(crest) + DVec3::Y * 1.5 * tuning.capsule_radius;
    let mut bot = harness.drop_at(Placement { feet: above_middle, ..route.start() }, case);
    let heights = (0..bot.ticks_in(3.0)).map(|_| {
        bot.go(DVec2::ZERO);
        100.0 * (bot.body().feet.y - foot.y)
    });
    checks.record(prefix, SLID, Series::over_time(HEIGHT_LABEL, dt, heights).last(), case);
}
