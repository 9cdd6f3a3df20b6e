//! The first-person camera on the animated head: no bob, the feet visible, and the neck never visible.

use footwork_animation::Bone;
use footwork_camera::View;
use footwork_player::level::Station;
use glam::{DVec2, DVec3};

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness},
    series::{Reading, Series},
};

/// The pose is given this many seconds to follow the pitch.
const SETTLING: f64 = 1.0;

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

pub(super) fn check(harness: &Harness, station: &Station, checks: &mut Checks) {
    for gait in [Gait::Crouch, Gait::Walk, Gait::Sprint] {
        let case = Case { gait, view: View::FirstPerson };
        let pitched = |pitch: f64| {
            let mut bot = harness.start_animated(station.placement, case);
            bot.tick(&bot.input(DVec2::ZERO).with_turn(DVec2::Y * pitch));
            bot
        };
        let looking = |pitch| {
            let mut bot = pitched(pitch);
            bot.go_for(DVec2::ZERO, SETTLING);
            bot
        };
        checks.record("first_person", BOB, bob(looking(0.0)), case);
        if gait == Gait::Walk {
            checks.record("first_person", FEET, feet_inside(pitched(-90.0)), "standing");
        }
        for pitch in [0.0, -30.0, -60.0, -90.0] {
            checks.record("first_person", NECK, neck_outside(looking(pitch)), case);
        }
    }
}

/// The view's peak-to-peak height change, over two seconds at a steady speed.
fn bob(mut bot: CheckBot) -> Reading {
    bot.go_for(bot.forward, 1.0);
    let heights = (0..bot.ticks_in(2.0)).map(|_| {
        bot.forward(false);
        bot.update_camera().position.y - bot.body().feet.y
    });
    let heights: Vec<_> = heights.collect();
    let low = heights.iter().copied().fold(f64::MAX, f64::min);
    let rises = heights.into_iter().map(|height| 100.0 * (height - low));
    Series::over_time("Eye height above its lowest (cm)", bot.dt(), rises).peak()
}

fn feet_inside(mut bot: CheckBot) -> Reading {
    let dt = bot.dt();
    let margins = (0..bot.ticks_in(SETTLING)).map(|_| {
        bot.go(DVec2::ZERO);
        // A new camera has no smoothing to catch up on.
        let shot = bot.clone().update_camera();
        let inside = |point: &DVec3| -shot.outside(*point);
        100.0 * bot.run.skeleton.soles.as_flattened().iter().map(inside).fold(f64::MAX, f64::min)
    });
    Series::over_time("Soles inside the frame (cm)", dt, margins).last()
}

fn neck_outside(mut bot: CheckBot) -> Reading {
    let (going, all, dt) = (bot.ticks_in(1.5), bot.ticks_in(2.5), bot.dt());
    let margins = (0..all).map(|tick| {
        bot.go(if tick < going { bot.forward } else { DVec2::ZERO });
        100.0 * bot.update_camera().outside(bot.run.skeleton.joints.places[Bone::Neck])
    });
    Series::over_time("Neck outside the frame (cm)", dt, margins).lowest()
}
