//! Third person shows the whole character, from its feet to its head.

use glam::DVec2;

use super::{
    driver::{Bench, Case, Driver, Gait},
    line::{Limit, Lines, Measure},
};
use crate::{
    camera::View,
    input::Device,
    level::Station,
    math::wrap_degrees,
    pilot::{Cue, Steer},
};

const IN_FRAME: Measure = Measure::new(
    "body_in_frame",
    Limit::AtMost(95.0),
    "%",
    "of a 16:9 frame needed to hold the whole capsule",
);

/// The character first walks for this many seconds, so that the camera is over the runway too.
const LEAD_IN: f64 = 1.0;

/// It is then measured while it moves for this many seconds, and for as long after it lets go.
const MEASURED: f64 = 1.5;

pub(super) fn check(bench: &Bench, station: &Station, lines: &mut Lines) {
    for gait in [Gait::Walk, Gait::Sprint, Gait::Crouch] {
        for (device, on) in [(Device::Keyboard, "mouse"), (Device::Pad, "gamepad")] {
            let case = Case { gait, view: View::ThirdPerson };
            let mut ready = bench.start(station.placement, case);
            ready.run.pilot.use_device(device);
            move_and_shoot(&mut ready, LEAD_IN);
            let resting = resting_pitch(ready.clone());
            for (turn, way) in [(0.0, "away"), (180.0, "towards the camera")] {
                for pitch in [0.0, resting] {
                    let extent = greatest_extent(ready.clone(), turn, pitch);
                    let case = format!("{case}, {on}, {way}, at a pitch of {pitch:.0}");
                    lines.record("third_person", IN_FRAME, 100.0 * extent, case);
                }
            }
        }
    }
}

fn move_and_shoot(driver: &mut Driver, seconds: f64) {
    for _ in 0..driver.ticks_in(seconds) {
        driver.forward(false);
        driver.shoot();
    }
}

/// Where a recentre brings the view.
fn resting_pitch(mut driver: Driver) -> f64 {
    driver.tick(&Cue { recentre: true, ..driver.cue(driver.forward) });
    move_and_shoot(&mut driver, LEAD_IN);
    driver.run.pilot.look().pitch
}

/// Holds the view `turn` degrees round from the way ahead, and at `pitch`.
fn greatest_extent(mut driver: Driver, turn: f64, pitch: f64) -> f64 {
    let (moving, yaw) = (driver.ticks_in(MEASURED), driver.run.pilot.look().view_yaw() + turn);
    let extents = (0..2 * moving).map(|tick| {
        let look = driver.run.pilot.look();
        let turn = DVec2::new(wrap_degrees(yaw - look.view_yaw()), pitch - look.pitch);
        let steer = Steer::Toward(if tick < moving { driver.forward } else { DVec2::ZERO });
        driver.tick(&Cue { steer, turn, ..driver.cue(DVec2::ZERO) });
        let (shot, body) = (driver.shoot(), driver.body());
        shot.screen_extent(&body.stance.capsule(body.feet, driver.run.context.tuning))
    });
    extents.fold(0.0, f64::max)
}
