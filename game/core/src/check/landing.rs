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
    for case in Case::each([Gait::Walk, Gait::Sprint]) {
        let mut driver = bench.start(station.placement, case);
        let events = driver.run_off_edge().and_then(|_| driver.land(driver.forward));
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
