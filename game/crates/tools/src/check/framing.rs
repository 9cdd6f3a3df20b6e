//! Third person shows the whole character, from its feet to its head.

use footwork_camera::View;
use footwork_controller::math::wrap_degrees;
use footwork_player::{Steer, level::Station};
use glam::DVec2;

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness},
    series::{Reading, Series},
};

const IN_FRAME: Measure = Measure::new(
    "body_in_frame",
    Limit::AtMost(95.0),
    "%",
    "of a 16:9 frame needed to hold the whole capsule",
);

/// The character first walks for this many seconds, so that the camera is over the runway too.
const LEAD_IN: f64 = 1.0;

/// It is then measured for this many seconds of movement, and as long again with no input.
const MEASURE_SECONDS: f64 = 1.5;

pub(super) fn check(harness: &Harness, station: &Station, checks: &mut Checks) {
    for gait in [Gait::Walk, Gait::Sprint, Gait::Crouch] {
        let case = Case { gait, view: View::ThirdPerson };
        let mut ready = harness.start(station.placement, case);
        advance(&mut ready, LEAD_IN);
        let resting = resting_pitch(ready.clone());
        for (yaw_offset, way) in [(0.0, "away"), (180.0, "towards the camera")] {
            for pitch in [0.0, resting] {
                let extent = greatest_extent(ready.clone(), yaw_offset, pitch);
                let case = format!("{case}, {way}, at a pitch of {pitch:.0}");
                checks.record("third_person", IN_FRAME, extent, case);
            }
        }
    }
}

fn advance(bot: &mut CheckBot, seconds: f64) {
    for _ in 0..bot.ticks_in(seconds) {
        bot.forward(false);
        bot.update_camera();
    }
}

/// The pitch that the view has after recentring.
fn resting_pitch(mut bot: CheckBot) -> f64 {
    let mut input = bot.input(bot.forward);
    input.recentre = true;
    bot.tick(&input);
    advance(&mut bot, LEAD_IN);
    bot.run.controller.look().pitch
}

/// The largest screen extent of the capsule, with the view held at `yaw_offset` and `pitch`.
fn greatest_extent(mut bot: CheckBot, yaw_offset: f64, pitch: f64) -> Reading {
    let dt = bot.dt();
    let (moving, yaw) =
        (bot.ticks_in(MEASURE_SECONDS), bot.run.controller.look().view_yaw() + yaw_offset);
    let extents = (0..2 * moving).map(|tick| {
        let look = bot.run.controller.look();
        let turn = DVec2::new(wrap_degrees(yaw - look.view_yaw()), pitch - look.pitch);
        let steer = Steer::Toward(if tick < moving { bot.forward } else { DVec2::ZERO });
        bot.tick(&bot.input(DVec2::ZERO).with_steer(steer).with_turn(turn));
        let (shot, body) = (bot.update_camera(), bot.body());
        100.0 * shot.screen_extent(&body.stance.capsule(body.feet, bot.run.context.tuning))
    });
    Series::over_time("Frame needed to hold the capsule (%)", dt, extents).peak()
}
