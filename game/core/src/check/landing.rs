//! Landings: nothing, a recovery, or a recovery and damage.

use glam::DVec2;

use super::{
    driver::{Bench, Case, Driver, Gait, has_jump},
    line::{Limit, Lines, Measure},
};
use crate::{
    level::{Landing, Station},
    movement::{Event, Side},
};

/// Both knees bent this far are a squat that anyone can see, in degrees.
const DEEP_BEND: f64 = 100.0;

/// A sole this near the floor is on it, in metres.
const ON_THE_FLOOR: f64 = 0.02;

pub(super) fn check(bench: &Bench, station: &Station, claim: Landing, lines: &mut Lines) {
    let prefix = format!("landing.{}", station.name);
    let seconds = if claim == Landing::Soft { 0.0 } else { 0.2 };
    let recovery =
        Measure::new("recovery", Limit::Exactly(seconds), "s", "time without input after landing");
    let events = f64::from(claim == Landing::Damaging);
    let damage = Measure::new("damage", Limit::Exactly(events), "", "fall damage events");
    let [dip, bend] = match claim {
        Landing::Soft => [Limit::AtMost(1.0), Limit::Under(DEEP_BEND)],
        _ => [Limit::AtLeast(10.0), Limit::AtLeast(DEEP_BEND)],
    };
    let dip = Measure::new("view_dip", dip, "cm", "dip of the view after landing");
    let bend = Measure::new("knee_bend", bend, "deg", "bend of the straighter knee after landing");
    for case in Case::each([Gait::Walk, Gait::Sprint]) {
        let mut driver = bench.start_animated(station.placement, case);
        let events = driver.run_off_edge().and_then(|_| driver.land(driver.forward));
        lines.record(&prefix, bend, events.as_ref().map(|_| deepest_bend(driver.clone())), case);
        lines.record(&prefix, dip, events.as_ref().map(|_| deepest_dip(driver.clone())), case);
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

/// The most that both knees of the drawn pose are bent in the next second, on both feet.
fn deepest_bend(mut driver: Driver) -> f64 {
    let bends = (0..driver.ticks_in(1.0)).map(|_| {
        driver.go(DVec2::ZERO);
        let (figure, floor) = (&driver.run.figure, driver.body().feet.y + ON_THE_FLOOR);
        let stands = figure.soles.iter().all(|sole| sole.iter().any(|point| point.y < floor));
        let bend = figure.joints.knee_bend(Side::Left).min(figure.joints.knee_bend(Side::Right));
        if stands { bend } else { 0.0 }
    });
    bends.fold(0.0, f64::max)
}
