//! Stopping and turning on the flat.

use glam::DVec2;

use super::{
    driver::{Bench, Case, Driver, Gait},
    line::{Limit, Lines, Measure},
};
use crate::level::Station;

/// In centimetres.
pub(crate) const SPRINT_STOP: f64 = 150.0;
pub(crate) const WALK_STOP: f64 = 60.0;
pub(crate) const TURN_SWING: f64 = 40.0;

const SPRINT: Measure =
    Measure::new("sprint", Limit::Under(SPRINT_STOP), "cm", "distance to stop from a sprint");
const WALK: Measure =
    Measure::new("walk", Limit::Under(WALK_STOP), "cm", "distance to stop from a walk");
const TURN: Measure = Measure::new(
    "turn",
    Limit::AtLeast(TURN_SWING),
    "cm",
    "swing of a right-angle turn at a sprint",
);

pub(super) fn check_stops(bench: &Bench, station: &Station, lines: &mut Lines) {
    for (gait, measure) in [(Gait::Sprint, SPRINT), (Gait::Walk, WALK)] {
        for case in Case::each([gait]) {
            let driver = bench.start(station.placement, case);
            lines.record("stopping", measure, carries_on(driver, DVec2::ZERO), case);
        }
    }
}

pub(super) fn check_turn(bench: &Bench, station: &Station, lines: &mut Lines) {
    for case in Case::each([Gait::Sprint]) {
        let driver = bench.start(station.placement, case);
        let left = -driver.forward.perp();
        lines.record("stopping", TURN, carries_on(driver, left), case);
    }
}

/// The centimetres that a body at full speed still goes forward after steering in `direction`.
fn carries_on(mut driver: Driver, direction: DVec2) -> Option<f64> {
    driver.reach_speed()?;
    let from = driver.progress();
    driver.until(direction, |driver, _| {
        let velocity = driver.body().velocity;
        DVec2::new(velocity.x, velocity.z).dot(driver.forward) < 1e-3
    })?;
    Some(100.0 * (driver.progress() - from))
}
