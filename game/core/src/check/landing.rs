//! Landings: nothing, a recovery, or a recovery and damage.

use glam::DVec2;

use super::{
    driver::{Bench, Case, Driver, Gait, has_jump},
    line::{Limit, Lines, Measure},
};
use crate::{
    level::{Landing, Station},
    movement::Event,
};

pub(super) fn check(bench: &Bench, station: &Station, claim: Landing, lines: &mut Lines) {
    let prefix = format!("landing.{}", station.name);
    let seconds = if claim == Landing::Soft { 0.0 } else { 0.2 };
    let recovery =
        Measure::new("recovery", Limit::Exactly(seconds), "s", "time without input after landing");
    let events = f64::from(claim == Landing::Damaging);
    let damage = Measure::new("damage", Limit::Exactly(events), "", "fall damage events");
    let bend = if claim == Landing::Soft { Limit::AtMost(1.0) } else { Limit::AtLeast(10.0) };
    let bend =
        Measure::new("knee_bend", bend, "cm", "dip of the figure and the view after landing");
    for case in Case::each([Gait::Walk, Gait::Sprint]) {
        let mut driver = bench.start(station.placement, case);
        let events = driver.run_off_edge().and_then(|_| driver.land(driver.forward));
        lines.record(&prefix, bend, events.as_ref().map(|_| deepest_dip(driver.clone())), case);
        let hurts = |event: &&Event| matches!(event, Event::FallDamage { .. });
        lines.record(
            &prefix,
            recovery,
            events.as_ref().and_then(|_| time_without_input(driver)),
            case,
        );
        lines.record(
            &prefix,
            damage,
            events.map(|events| events.iter().filter(hurts).count() as f64),
            case,
        );
    }
}

/// How long it is before a jump press is obeyed.
fn time_without_input(mut driver: Driver) -> Option<f64> {
    let ignored = (0..driver.ticks_in(15.0)).find(|_| {
        let obeyed = has_jump(&driver.clone().forward(true));
        driver.go(DVec2::ZERO);
        obeyed
    })?;
    Some(ignored as f64 * driver.dt())
}

/// The most that the view sinks towards the feet in the next second, in centimetres.
fn deepest_dip(mut driver: Driver) -> f64 {
    let eye = |driver: &mut Driver| driver.shoot().pivot.y - driver.body().feet.y;
    let standing = eye(&mut driver);
    let dips = (0..driver.ticks_in(1.0)).map(|_| {
        driver.go(DVec2::ZERO);
        100.0 * (standing - eye(&mut driver))
    });
    dips.fold(0.0, f64::max)
}
