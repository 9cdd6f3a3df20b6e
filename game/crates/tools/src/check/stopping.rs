//! Stopping and turning on the flat.

use footwork_player::level::Station;
use glam::DVec2;

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness},
    series::{Reading, Series},
};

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

pub(super) fn check_stops(harness: &Harness, station: &Station, checks: &mut Checks) {
    for (gait, measure) in [(Gait::Sprint, SPRINT), (Gait::Walk, WALK)] {
        for case in Case::each([gait]) {
            let bot = harness.start(station.placement, case);
            checks.record("stopping", measure, stop_distance(bot, DVec2::ZERO), case);
        }
    }
}

pub(super) fn check_turn(harness: &Harness, station: &Station, checks: &mut Checks) {
    for case in Case::each([Gait::Sprint]) {
        let bot = harness.start(station.placement, case);
        let left = -bot.forward.perp();
        checks.record("stopping", TURN, stop_distance(bot, left), case);
    }
}

/// How far a body at full speed keeps going forward after steering in `direction`, in centimetres.
fn stop_distance(mut bot: CheckBot, direction: DVec2) -> Reading {
    let Some(()) = bot.reach_speed() else { return Reading::default() };
    let (from, mut distances) = (bot.progress(), Vec::new());
    let stopped = bot.until(direction, |bot, _| {
        distances.push(100.0 * (bot.progress() - from));
        let velocity = bot.body().velocity;
        DVec2::new(velocity.x, velocity.z).dot(bot.forward) < 1e-3
    });
    let distance = stopped.and(distances.last().copied());
    Series::over_time("Distance since the input changed (cm)", bot.dt(), distances)
        .reading(distance)
}
