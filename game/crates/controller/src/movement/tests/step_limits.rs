//! `step_height` and `walkable_angle` each mean what they say, whatever the other is.

use glam::{DAffine3, DVec2, DVec3};

use super::{at_every_rate, pairs};
use crate::{
    collision::{Shape, Solid},
    math::{cos, heading, rotation, sin, tan},
    movement::{Button, Command},
    testing::*,
};

/// Level ground, and then ground that rises by each (run, rise) in turn from z = 1, as one mesh.
/// Each stretch is cut into `cuts` strips.
fn profile(stretches: &[(f64, f64)], cuts: u32) -> Solid {
    let mut points = vec![DVec2::new(-9.0, 0.0), DVec2::X];
    for &(run, rise) in stretches.iter().chain(&[(60.0, 0.0)]) {
        let from = points[points.len() - 1];
        let cut = |i| from + DVec2::new(run, rise) * f64::from(i) / f64::from(cuts);
        points.extend((1..=cuts).map(cut));
    }
    let ends = |at: &DVec2| [-60.0, 60.0].map(|x| DVec3::new(x, at.y, at.x));
    let strips = (0..points.len() as u32 - 1).map(|i| 2 * i);
    let triangles = strips.flat_map(|i| [[i, i + 2, i + 1], [i + 1, i + 2, i + 3]]).collect();
    let vertices = points.iter().flat_map(ends).collect();
    solid(&Shape::Mesh { vertices, triangles }, DAffine3::IDENTITY)
}

fn slope(degrees: f64, rise: f64) -> (f64, f64) {
    (rise.abs() / tan(degrees), rise)
}

/// Whether a body gets past z = `end`, and whether it stayed on the ground.
fn crosses(mut rig: Rig, [step, angle]: [f64; 2], command: Command, end: f64) -> (bool, bool) {
    (rig.tuning.step_height, rig.tuning.walkable_angle) = (step, angle);
    let passed = (0..rig.rate.ticks_in(3.0 + end)).any(|_| rig.tick(command).body.feet.z > end);
    (passed, rig.stayed_grounded())
}

/// A slow walk head-on, a sprint head-on, and a sprint at an angle.
fn approaches() -> [Command; 3] {
    let toward = |yaw: f64, speed: f64| Command::default().toward(heading(yaw) * speed);
    [
        toward(0.0, 0.4),
        toward(0.0, 1.0).with(Button::Sprint),
        toward(30.0, 1.0).with(Button::Sprint),
    ]
}

#[test]
fn a_ridge_is_stepped_over_if_it_is_no_higher_than_a_step() {
    let shapes =
        [(45.0, 47.0), (45.0, 50.0), (45.0, 65.0), (45.0, 85.0), (20.0, 25.0), (20.0, 50.0)];
    for ((angle, sides), height) in pairs(shapes, [0.1, 0.2, 0.3, 0.44, 0.48]) {
        for ((command, cuts), hertz) in at_every_rate(pairs(approaches(), [1, 7])) {
            let ridge = [slope(sides, height), slope(sides, -height)];
            let rig = Rig::new([profile(&ridge, cuts)], [0.0; 3]).at_rate(hertz);
            assert_eq!(
                crosses(rig, [0.45, angle], command, 2.0 + 2.0 * ridge[0].0),
                (height < 0.45, true),
                "{height} m with {sides}° sides in {cuts}, limit {angle}°, {command:?}, {hertz} Hz"
            );
        }
    }
}

#[test]
fn a_walkable_ramp_is_walked_up_and_down_whatever_the_step_height() {
    let ramps = [(45.0, 10.0), (45.0, 30.0), (45.0, 45.0), (70.0, 65.0)];
    for ((angle, degrees), step) in pairs(ramps, [0.0, 0.02, 0.05, 0.15, 0.45]) {
        for ((command, cuts), hertz) in at_every_rate(pairs(approaches(), [1, 25])) {
            let hill = [slope(degrees, 1.0), (1.0, 0.0), slope(degrees, -1.0)];
            let rig = Rig::new([profile(&hill, cuts)], [0.0; 3]).at_rate(hertz);
            assert_eq!(
                crosses(rig, [step, angle], command, 3.0 + 2.0 * hill[0].0),
                (true, true),
                "{degrees}° in {cuts} with steps of {step}, {command:?}, {hertz} Hz"
            );
        }
    }
}

#[test]
fn a_step_is_measured_from_the_ground_at_its_foot() {
    let limits = [[0.45, 45.0], [0.2, 45.0], [0.1, 45.0], [0.2, 80.0]];
    for (limits @ [step, _], lead) in pairs(limits, [-40.0, -20.0, 0.0, 20.0, 40.0]) {
        for ((command, over), hertz) in at_every_rate(pairs(approaches(), [-0.01, 0.02])) {
            let ground = [(2.0, 2.0 * tan(lead)), (0.0, step + over)];
            let rig = Rig::new([profile(&ground, 1)], [0.0; 3]).at_rate(hertz);
            assert_eq!(
                crosses(rig, limits, command, 4.0),
                (over < 0.0, true),
                "{over} over {limits:?} after {lead}°, {command:?}, {hertz} Hz"
            );
        }
    }
}

#[test]
fn rungs_are_stairs_only_if_they_leave_room_for_a_tread() {
    let leans = [40.0, 60.0, 70.0, 75.0, 80.0, 85.0, 88.0, 90.0];
    for ((lean, spacing), thickness) in pairs(pairs(leans, [0.2, 0.3, 0.4]), [0.005, 0.03, 0.08]) {
        let tread = spacing * cos(lean);
        if lean < 45.0 && tread < 0.22 || (0.19..0.24).contains(&tread) {
            continue;
        }
        let bars = [
            Shape::Box { size: DVec3::new(thickness, 30.0, thickness) },
            Shape::Cylinder { height: 30.0, radius: thickness / 2.0 },
        ];
        for (bar, hertz) in pairs(&bars, [30.0, 240.0]) {
            let rung = |i: f64| {
                let center = DVec3::new(0.0, 0.25 + spacing * sin(lean) * i, 1.0 + tread * i);
                solid(bar, DAffine3::from_mat3_translation(rotation(0.0, 0.0, 90.0), center))
            };
            let solids = (0..10).map(f64::from).map(rung).chain([floor()]);
            let highest = Rig::new(solids, [0.0; 3]).at_rate(hertz).run(1.5, forward()).highest();
            let is_right = if tread > 0.22 { highest > 2.0 } else { highest <= 0.455 };
            assert!(is_right, "{highest} up {bar:?} {spacing} apart at {lean}°, {hertz} Hz");
        }
    }
}
