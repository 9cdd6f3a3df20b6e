//! Air control: enough to correct a jump, and not enough to take it back.

use glam::{DVec3, Vec3Swizzles};

use super::{
    driver::{Bench, Case, Driver, Gait, has_jump},
    line::{Limit, Lines, Measure},
};
use crate::{
    level::Station,
    math::{heading, level},
    movement::Placement,
};

/// How far an unsteered jump passes from the nearest place that would bear it, in metres.
const MISS: f64 = 0.3;

const REVERSAL: Measure = Measure::new(
    "reversal",
    Limit::Over(0.0),
    "m/s",
    "forward speed left after holding back through a sprinting jump",
);
const STEERING: Measure = Measure::new(
    "steering",
    Limit::AtLeast(1.0),
    "ticks",
    "steering times that save a jump 30 cm wide of the beam",
);

pub(super) fn check_reversal(bench: &Bench, station: &Station, lines: &mut Lines) {
    for case in Case::each([Gait::Sprint]) {
        let mut driver = bench.start(station.placement, case);
        let jumped = driver.reach_speed().filter(|()| has_jump(&driver.forward(true)));
        let landed = jumped.and_then(|()| driver.land(-driver.forward));
        lines.record(
            "air",
            REVERSAL,
            landed.map(|_| driver.body().velocity.xz().dot(driver.forward)),
            case,
        );
    }
}

pub(super) fn check_beam(bench: &Bench, station: &Station, lines: &mut Lines) {
    let prefix = format!("air.{}", station.name);
    let Some(on_beam) = station.route.last().map(|&point| bench.floor_at(point)) else {
        return lines.record(&prefix, STEERING, None, "the station has no route");
    };
    for side in [1.0, -1.0] {
        let aside = heading(station.placement.yaw).perp() * side;
        let wide =
            half_width(bench, on_beam, level(aside)) + bench.context.tuning.perch_radius + MISS;
        let start =
            Placement { feet: station.placement.feet + level(aside) * wide, ..station.placement };
        for case in Case::each([Gait::Walk, Gait::Sprint]) {
            let saves = take_off(bench.start(start, case)).and_then(|jumper| {
                let lands_on_beam = |steered_for: u64| {
                    let mut jumper = jumper.clone();
                    let flying = (0..steered_for).all(|_| jumper.go(-aside).is_empty());
                    flying
                        && jumper.land(jumper.forward).is_some()
                        && (jumper.body().feet.y - on_beam.y).abs() < 0.1
                };
                let saves = (1..jumper.ticks_in(2.0)).filter(|&ticks| lands_on_beam(ticks)).count();
                (!lands_on_beam(0)).then_some(saves as f64)
            });
            lines.record(&prefix, STEERING, saves, case);
        }
    }
}

/// How far the beam reaches from its middle in `direction`, to the centimetre.
fn half_width(bench: &Bench, on_beam: DVec3, direction: DVec3) -> f64 {
    let bears = |cm: &u32| {
        let above = on_beam + direction * f64::from(*cm) / 100.0 + DVec3::Y * 0.1;
        bench.context.world.floor_below(above, 0.2).is_some()
    };
    (1..500).take_while(bears).count() as f64 / 100.0
}

/// Runs to the edge and jumps on the last tick on the ground.
fn take_off(mut driver: Driver) -> Option<Driver> {
    let edge_tick = driver.clone().run_off_edge()?;
    (1..edge_tick).for_each(|_| drop(driver.forward(false)));
    has_jump(&driver.forward(true)).then_some(driver)
}
