//! The circuit, played in the real window with the keyboard and with the mocked pad.

use std::fs;

use footwork_controller::{
    glam::{DVec2, DVec3, Vec3Swizzles},
    math::{wrap_degrees, yaw_of},
};
use footwork_input::PadButton;
use serde_json::Value;

use super::{Session, device::Stick, layouts};
use crate::run::*;

const START: DVec3 = DVec3::new(-15.5, 0.0, 11.0);
const FIRST_CHECKPOINT: DVec3 = DVec3::new(-15.5, 6.0, 29.5);

/// The line that the player aims along, as (x, z).
const LINE: [[f64; 2]; 16] = [
    [-15.5, 11.0],
    [-15.5, 48.0],
    [-13.5, 50.0],
    [63.0, 50.0],
    [68.0, 45.0],
    [68.0, 41.0],
    [66.0, 39.0],
    [60.0, 39.5],
    [55.5, 40.7],
    [35.0, 40.7],
    [32.0, 38.2],
    [26.0, 38.4],
    [19.0, 39.0],
    [17.5, 34.0],
    [14.35, 28.0],
    [14.2, 8.0],
];

/// The edges that the player jumps from.
const EDGES: [[f64; 2]; 10] = [
    [-15.5, 33.0],
    [-15.5, 38.0],
    [-15.5, 43.5],
    [19.0, 50.0],
    [24.2, 50.0],
    [30.7, 50.0],
    [35.8, 50.0],
    [52.0, 40.6],
    [39.5, 40.6],
    [34.8, 40.6],
];

fn feet(line: &Value) -> DVec3 {
    [0, 1, 2].map(|axis| number(line, &format!("/feet/{axis}"))).into()
}

#[test]
fn retry_goes_to_the_start_and_a_fall_goes_back_to_the_last_checkpoint() {
    let mut session = Session::start(&layouts::XBOX, &[]);
    session.display.xdotool("key r");
    session.trace.until(|line| feet(line).distance(START) < 0.01);
    // It walks up the stairs, and into the first gap.
    session.display.xdotool("keydown w");
    session.trace.until(|line| feet(line).z > 33.0 && feet(line).y < 5.0);
    session.trace.until(|line| {
        assert!(feet(line).y > 4.0, "it fell all the way");
        feet(line).distance(FIRST_CHECKPOINT) < 0.1
    });
    session.display.xdotool("keyup w");
    session.pad.tap(&[PadButton::Up]);
    session.trace.until(|line| feet(line).distance(START) < 0.01);
}

/// What a player does about one frame.
#[derive(Clone, Copy, Default)]
struct Intent {
    /// How far to the left they want to go, in degrees.
    turn: f64,
    jumps: bool,
    crouches: bool,
    /// It is at the speed of a walk, so the sprint has lapsed.
    is_walking: bool,
}

impl Intent {
    /// The player jumps `lead` tenths of a metre before an edge, to allow for the device's delay.
    fn at(line: &Value, lead: usize) -> Self {
        let (here, corners) = (feet(line).xz(), LINE.map(DVec2::from));
        let every_10_cm = corners.windows(2).flat_map(|ends| {
            let steps = (10.0 * ends[0].distance(ends[1])) as u32;
            (0..steps).map(move |step| ends[0].lerp(ends[1], f64::from(step) / f64::from(steps)))
        });
        let points: Vec<_> = every_10_cm.collect();
        let nearest_to = |point: DVec2| {
            (0..points.len()).min_by_key(|&at| (1e3 * points[at].distance(point)) as u64).unwrap()
        };
        let (nearest, edges) = (nearest_to(here), EDGES.map(|edge| nearest_to(edge.into())));
        let ahead = |steps: usize| points[(nearest + steps).min(points.len() - 1)];
        Self {
            turn: wrap_degrees(yaw_of(ahead(20) - here) - number(line, "/camera/yaw")),
            jumps: edges.iter().any(|&edge| (edge..edge + 10).contains(&(nearest + lead))),
            crouches: here.y > 46.0 && (8.5..12.0).contains(&here.x),
            is_walking: (super::speed(line) - 4.0).abs() < 0.05,
        }
    }

    fn on_keyboard(self, last: Self, session: &mut Session) {
        let pixels = (-4.0 * self.turn).round();
        let mut keys = format!("keydown w keydown Shift_L mousemove_relative -- {pixels} 0");
        if self.jumps && !last.jumps {
            keys += " key space";
        }
        if self.crouches != last.crouches {
            keys += " key Control_L";
        }
        session.display.xdotool(&keys);
    }

    fn on_pad(self, last: Self, session: &mut Session) {
        let (pad, (left, up)) = (&mut session.pad, self.turn.to_radians().sin_cos());
        pad.tilt(Stick::Left, [-left, up]);
        pad.tilt(Stick::Right, [(-self.turn / 40.0).clamp(-0.9, 0.9), 0.0]);
        if self.is_walking && !last.is_walking {
            pad.tap(&[PadButton::LeftStick]);
        }
        let buttons =
            [(PadButton::A, self.jumps, last.jumps), (PadButton::B, self.crouches, last.crouches)];
        for (button, is_down, _) in buttons.into_iter().filter(|(_, now, before)| now != before) {
            if is_down { pad.press(button) } else { pad.release(button) }
        }
    }
}

/// Plays a lap, falls and all, and returns the saved best run.
fn lap(is_third_person: bool, lead: usize, act: fn(Intent, Intent, &mut Session)) -> String {
    let mut session = Session::start(&layouts::XBOX, &[]);
    session.display.xdotool("mousemove 50 30 click 1");
    session.display.xdotool(if is_third_person { "key v key r" } else { "key r" });
    let (mut last, best_run) = (Intent::default(), session.home("best_runs/gym-circuit-gym.ron"));
    while !best_run.exists() {
        let line = session.trace.latest();
        assert!(number(&line, "/tick") < 60.0 * 150.0, "stuck at {}", feet(&line));
        let intent = Intent::at(&line, lead);
        act(intent, last, &mut session);
        last = intent;
    }
    let run = finish(&mut executor(session.folder.path(), &["sim", best_run.to_str().unwrap()]));
    assert_eq!(run.status, 0, "{}{}", run.out, run.err);
    fs::read_to_string(best_run).unwrap()
}

fn a_lap_in_each_camera_is_saved(lead: usize, act: fn(Intent, Intent, &mut Session)) {
    for (is_third_person, view) in [(false, "FirstPerson"), (true, "ThirdPerson")] {
        let best_run = lap(is_third_person, lead, act);
        assert!(best_run.contains(&format!("camera: {view}")));
        println!("{view}: {}", best_run.lines().next().unwrap());
    }
}

#[test]
#[ignore = "it steers in real time, so it needs a quiet machine for two minutes"]
fn a_lap_on_the_keyboard_is_saved_as_the_best_run() {
    a_lap_in_each_camera_is_saved(3, Intent::on_keyboard);
}

#[test]
#[ignore = "it steers in real time, so it needs a quiet machine for two minutes"]
fn a_lap_on_the_pad_is_saved_as_the_best_run() {
    a_lap_in_each_camera_is_saved(2, Intent::on_pad);
}
