//! The first-person camera on the animated head: no bob, the feet visible, and the neck never visible.

use footwork_animation::Bone;
use footwork_camera::View;
use footwork_player::level::Station;
use glam::{DVec2, DVec3};

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness},
};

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
        let looking = |pitch: f64| {
            let mut bot = harness.start_animated(station.placement, case);
            bot.tick(&bot.input(DVec2::ZERO).with_turn(DVec2::Y * pitch));
            bot.go_for(DVec2::ZERO, 1.0);
            bot
        };
        checks.record("first_person", BOB, 100.0 * bob(looking(0.0)), case);
        if gait == Gait::Walk {
            checks.record("first_person", FEET, 100.0 * feet_inside(looking(-90.0)), "standing");
        }
        for pitch in [0.0, -30.0, -60.0, -90.0] {
            checks.record("first_person", NECK, 100.0 * neck_outside(looking(pitch)), case);
        }
    }
}

/// The view's peak-to-peak height change, over two seconds at a steady speed.
fn bob(mut bot: CheckBot) -> f64 {
    bot.go_for(bot.forward, 1.0);
    let heights = (0..bot.ticks_in(2.0)).map(|_| {
        bot.forward(false);
        bot.update_camera().position.y - bot.body().feet.y
    });
    let [low, high] = heights
        .fold([f64::MAX, f64::MIN], |[low, high], height| [low.min(height), high.max(height)]);
    high - low
}

fn feet_inside(mut bot: CheckBot) -> f64 {
    let shot = bot.update_camera();
    let inside = |point: &DVec3| -shot.outside(*point);
    bot.run.skeleton.soles.as_flattened().iter().map(inside).fold(f64::MAX, f64::min)
}

fn neck_outside(mut bot: CheckBot) -> f64 {
    let (going, all) = (bot.ticks_in(1.5), bot.ticks_in(2.5));
    let margins = (0..all).map(|tick| {
        bot.go(if tick < going { bot.forward } else { DVec2::ZERO });
        bot.update_camera().outside(bot.run.skeleton.joints.places[Bone::Neck])
    });
    margins.fold(f64::MAX, f64::min)
}
