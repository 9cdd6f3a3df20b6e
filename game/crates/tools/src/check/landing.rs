//! Landings: nothing, a recovery, or a recovery and damage.

use footwork_controller::movement::{Event, Side};
use footwork_player::level::{Landing, Station};
use glam::DVec2;

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness, has_jump},
    series::{Axis, Reading, Series},
};

/// A knee bend that is clearly visible as a squat, in degrees.
const DEEP_BEND: f64 = 100.0;

/// A sole this near the floor is on it, in metres.
const ON_THE_FLOOR: f64 = 0.02;

pub(super) fn check(harness: &Harness, station: &Station, claim: Landing, checks: &mut Checks) {
    let prefix = format!("landing.{}", station.name);
    let seconds = match claim {
        Landing::Soft => 0.0,
        _ => harness.timer_seconds(harness.context.tuning.hard_landing_recovery),
    };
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
        let mut bot = harness.start_animated(station.placement, case);
        let events = bot.run_off_edge().and_then(|_| bot.land(bot.forward));
        type Reader = fn(CheckBot) -> Reading;
        let readers: [(_, Reader); 3] =
            [(bend, deepest_bend), (dip, deepest_dip), (recovery, time_without_input)];
        for (measure, read) in readers {
            let reading = events.as_ref().map(|_| read(bot.clone()));
            checks.record(&prefix, measure, reading.unwrap_or_default(), case);
        }
        let is_damage = |event: &&Event| matches!(event, Event::FallDamage { .. });
        checks.record(
            &prefix,
            damage,
            events.map(|events| events.iter().filter(is_damage).count() as f64),
            case,
        );
    }
}

/// How long it is before a jump press is obeyed.
fn time_without_input(mut bot: CheckBot) -> Reading {
    let (dt, mut tries) = (bot.dt(), Vec::new());
    let ignored = (0..bot.ticks_in(15.0)).find(|&tick| {
        let obeyed = has_jump(&bot.clone().forward(true));
        bot.go(DVec2::ZERO);
        tries.push((tick as f64 * dt, f64::from(obeyed)));
        obeyed
    });
    Series::new("Time since landing (s)", "Jumps from a press at that time", tries)
        .with_limit_on(Some(Axis::X))
        .reading(ignored.map(|ticks| ticks as f64 * dt))
}

/// The most that the view sinks towards the feet in the next second, in centimetres.
fn deepest_dip(mut bot: CheckBot) -> Reading {
    let eye = |bot: &mut CheckBot| bot.update_camera().pivot.y - bot.body().feet.y;
    let (standing, dt) = (eye(&mut bot), bot.dt());
    let dips = (0..bot.ticks_in(1.0)).map(|_| {
        bot.go(DVec2::ZERO);
        100.0 * (standing - eye(&mut bot))
    });
    Series::over_time("Drop in eye height after landing (cm)", dt, dips).peak()
}

/// The deepest bend of the straighter knee in the next second, while both feet are on the floor.
fn deepest_bend(mut bot: CheckBot) -> Reading {
    let dt = bot.dt();
    let bends = (0..bot.ticks_in(1.0)).map(|_| {
        bot.go(DVec2::ZERO);
        let (pose, floor) = (&bot.run.skeleton, bot.body().feet.y + ON_THE_FLOOR);
        let stands = pose.soles.iter().all(|sole| sole.iter().any(|point| point.y < floor));
        let bend = pose.joints.knee_bend(Side::Left).min(pose.joints.knee_bend(Side::Right));
        if stands { bend } else { 0.0 }
    });
    Series::over_time("Knee bend, while both feet are down (deg)", dt, bends).peak()
}
