//! Doorways: who fits through, and with how much room.

use glam::DVec3;

use super::{
    driver::{Bench, Case, Gait},
    line::{Limit, Lines, Measure},
    route::{Journey, Route},
};
use crate::{
    collision::Capsule,
    level::{Fit, Station},
    movement::SKIN,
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

pub(super) fn check(bench: &Bench, station: &Station, fit: Fit, lines: &mut Lines) {
    let prefix = format!("doorways.{}", station.name);
    let trials: &[_] = match fit {
        Fit::Sprinting => &[(Gait::Sprint, SPRINTING)],
        Fit::Standing => &[(Gait::Walk, STANDING)],
        Fit::Crouched => &[(Gait::Walk, NOT_STANDING), (Gait::Crouch, CROUCHED)],
    };
    for &(gait, measure) in trials {
        let Some(route) = Route::of(bench, station) else {
            return lines.record(&prefix, measure, None, "the station has no route");
        };
        for case in Case::each([gait]) {
            let journey = route.travel(bench, case, 0.0);
            lines.record(&prefix, measure, f64::from(journey.arrived), case);
            if fit == Fit::Sprinting {
                lines.record(&prefix, CLEARANCE, 100.0 * clearance(bench, &journey), case);
            }
        }
    }
}

/// The least space beside and above the body. Its round base is left out, and so the floor is.
fn clearance(bench: &Bench, journey: &Journey) -> f64 {
    let gaps = journey.samples.iter().map(|sample| {
        let whole = sample.body.stance.capsule(sample.body.feet, bench.context.tuning);
        let upper = whole.moved(DVec3::Y * whole.length / 2.0);
        bench.context.world.clearance(&Capsule { length: whole.length / 2.0, ..upper }, 1.0) - SKIN
    });
    gaps.fold(f64::MAX, f64::min)
}
