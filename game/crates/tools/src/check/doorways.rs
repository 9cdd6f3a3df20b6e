//! Doorways: which stances fit through, and with how much clearance.

use footwork_controller::{collision::Capsule, movement::SKIN};
use footwork_player::level::{Fit, Station};
use glam::DVec3;

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, Gait, Harness},
    route::{RoutePath, RouteRun},
    series::{Reading, Series},
};

const SPRINTING: Measure =
    Measure::new("sprinting", Limit::Exactly(1.0), "", "a sprinting body gets through");
const CLEARANCE: Measure =
    Measure::new("clearance", Limit::Over(0.0), "cm", "least room round it on the way");
const STANDING: Measure =
    Measure::new("standing", Limit::Exactly(1.0), "", "a standing body gets through");
const NOT_STANDING: Measure =
    Measure::new("standing", Limit::Exactly(0.0), "", "a standing body gets through");
const CROUCHED: Measure =
    Measure::new("crouched", Limit::Exactly(1.0), "", "a crouched body gets through");

pub(super) fn check(harness: &Harness, station: &Station, fit: Fit, checks: &mut Checks) {
    let prefix = format!("doorways.{}", station.name);
    let cases: &[_] = match fit {
        Fit::Sprinting => &[(Gait::Sprint, SPRINTING)],
        Fit::Standing => &[(Gait::Walk, STANDING)],
        Fit::Crouched => &[(Gait::Walk, NOT_STANDING), (Gait::Crouch, CROUCHED)],
    };
    for &(gait, measure) in cases {
        let Some(route) = RoutePath::of(harness, station) else {
            return checks.record(&prefix, measure, None, "the station has no route");
        };
        for case in Case::each([gait]) {
            if let Err(too_slow) = route.seconds_at(harness, case) {
                checks.record_unplayed(&prefix, measure, too_slow);
                continue;
            }
            let run = route.travel(harness, case, 0.0);
            checks.record(&prefix, measure, f64::from(run.arrived), case);
            if fit == Fit::Sprinting {
                checks.record(&prefix, CLEARANCE, clearance(harness, &run), case);
            }
        }
    }
}

/// The smallest clearance beside and above the body. The capsule's base is left out, to ignore the
/// floor.
fn clearance(harness: &Harness, run: &RouteRun) -> Reading {
    let gaps = run.samples.iter().map(|sample| {
        let whole = sample.body.stance.capsule(sample.body.feet, harness.context.tuning);
        let upper = whole.moved(DVec3::Y * whole.length / 2.0);
        harness.context.world.clearance(&Capsule { length: whole.length / 2.0, ..upper }, 1.0)
            - SKIN
    });
    Series::over_time("Room round the body (cm)", run.dt, gaps.map(|gap| 100.0 * gap)).lowest()
}
