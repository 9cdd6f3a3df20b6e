//! First person on the animated head: a level view, your own feet, and never your own neck.

use glam::{DVec2, DVec3};

use super::{
    driver::{Bench, Case, Driver, Gait},
    line::{Limit, Lines, Measure},
};
use crate::{animation::Bone, camera::View, level::Station, pilot::Cue};

const BOB: Measure =
    Measure::new("bob", Limit::Under(1.0), "cm", "rise and fall of the view on the flat");
const FEET: Measure = Measure::new(
    "feet_in_frame",
    Limit::Over(0.0),
    "cm",
    "soles inside the frame, standing and looking fully down",
);
const NECK: Measure = Measure::new(
    "neck_out_of_frame",
    Limit::Over(0.0),
    "cm",
    "neck outside the frame, from rest to a sprint and back",
);

pub(super) fn check(bench: &Bench, station: &Station, lines: &mut Lines) {
    for gait in [Gait::Crouch, Gait::Walk, Gait::Sprint] {
        let case = Case { gait, view: View::FirstPerson };
        let looking = |pitch: f64| {
            let mut driver = bench.start_animated(station.placement, case);
            driver.tick(&Cue { turn: DVec2::Y * pitch, ..driver.cue(DVec2::ZERO) });
            driver.go_for(DVec2::ZERO, 1.0);
            driver
        };
        lines.record("first_person", BOB, 100.0 * bob(looking(0.0)), case);
        if gait == Gait::Walk {
            lines.record("first_person", FEET, 100.0 * feet_inside(looking(-90.0)), "standing");
        }
        for pitch in [0.0, -30.0, -60.0, -90.0] {
            lines.record("first_person", NECK, 100.0 * neck_outside(looking(pitch)), case);
        }
    }
}

/// From the lowest to the highest, over two seconds at a steady speed.
fn bob(mut driver: Driver) -> f64 {
    driver.go_for(driver.forward, 1.0);
    let heights = (0..driver.ticks_in(2.0)).map(|_| {
        driver.forward(false);
        driver.shoot().position.y - driver.body().feet.y
    });
    let [low, high] = heights
        .fold([f64::MAX, f64::MIN], |[low, high], height| [low.min(height), high.max(height)]);
    high - low
}

fn feet_inside(mut driver: Driver) -> f64 {
    let shot = driver.shoot();
    let inside = |point: &DVec3| -shot.outside(*point);
    driver.run.figure.soles.as_flattened().iter().map(inside).fold(f64::MAX, f64::min)
}

fn neck_outside(mut driver: Driver) -> f64 {
    let (going, all) = (driver.ticks_in(1.5), driver.ticks_in(2.5));
    let margins = (0..all).map(|tick| {
        driver.go(if tick < going { driver.forward } else { DVec2::ZERO });
        driver.shoot().outside(driver.run.figure.joints.places[Bone::Neck])
    });
    margins.fold(f64::MAX, f64::min)
}
