//! Air control: enough to correct a jump, and not enough to take it back.

use footwork_controller::{
    math::{heading, level},
    movement::Placement,
};
use footwork_player::level::Station;
use glam::{DVec3, Vec3Swizzles};

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness, has_jump, has_landing},
    series::Series,
};

/// How far an unsteered jump misses the nearest spot that it could land on, in metres.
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

pub(super) fn check_reversal(harness: &Harness, station: &Station, checks: &mut Checks) {
    for case in Case::each([Gait::Sprint]) {
        let mut bot = harness.start(station.placement, case);
        let jumped = bot.reach_speed().filter(|()| has_jump(&bot.forward(true)));
        let mut speeds = Vec::new();
        let landed = jumped.and_then(|()| {
            bot.until(-bot.forward, |bot, events| {
                speeds.push(bot.body().velocity.xz().dot(bot.forward));
                has_landing(events)
            })
        });
        let left = landed.and(speeds.last().copied());
        let speeds = Series::over_time("Forward speed in the jump (m/s)", bot.dt(), speeds);
        checks.record("air", REVERSAL, speeds.reading(left), case);
    }
}

pub(super) fn check_beam(harness: &Harness, station: &Station, checks: &mut Checks) {
    let prefix = format!("air.{}", station.name);
    let Some(on_beam) = station.route.last().map(|&point| harness.floor_at(point)) else {
        return checks.record(&prefix, STEERING, None, "the station has no route");
    };
    for side in [1.0, -1.0] {
        let aside = heading(station.placement.yaw).perp() * side;
        let offset =
            half_width(harness, on_beam, level(aside)) + harness.context.tuning.perch_radius + MISS;
        let start =
            Placement { feet: station.placement.feet + level(aside) * offset, ..station.placement };
        for case in Case::each([Gait::Walk, Gait::Sprint]) {
            let saves = take_off(harness.start(start, case)).and_then(|jumper| {
                let lands_on_beam = |steered_for: u64| {
                    let mut jumper = jumper.clone();
                    let flying = (0..steered_for).all(|_| jumper.go(-aside).is_empty());
                    flying
                        && jumper.land(jumper.forward).is_some()
                        && (jumper.body().feet.y - on_beam.y).abs() < 0.1
                };
                let tries = (1..jumper.ticks_in(2.0))
                    .map(|ticks| (ticks as f64, f64::from(lands_on_beam(ticks))));
                let saves = Series::new("Ticks of steering", "Landings on the beam so far", tries);
                (!lands_on_beam(0)).then(|| saves.running_total().peak())
            });
            checks.record(&prefix, STEERING, saves.unwrap_or_default(), case);
        }
    }
}

/// How far the beam extends from its centre line in `direction`, to the centimetre.
fn half_width(harness: &Harness, on_beam: DVec3, direction: DVec3) -> f64 {
    let has_floor = |cm: &u32| {
        let above = on_beam + direction * f64::from(*cm) / 100.0 + DVec3::Y * 0.1;
        harness.context.world.floor_below(above, 0.2).is_some()
    };
    (1..500).take_while(has_floor).count() as f64 / 100.0
}

/// Runs to the edge and jumps on the last tick on the ground.
fn take_off(mut bot: CheckBot) -> Option<CheckBot> {
    let edge_tick = bot.clone().run_off_edge()?;
    (1..edge_tick).for_each(|_| drop(bot.forward(false)));
    has_jump(&bot.forward(true)).then_some(bot)
}
