//! Stairs, spirals and slopes.

use footwork::StationKind;

use crate::{
    kit::{At, Kit, OBSTACLE, START},
    meshes::{SPIRAL_RADII, on_spiral},
    prefabs::{LANDING_TREADS, TREAD_ANGLE},
};

const RISERS_CM: [u16; 4] = [15, 20, 30, 45];
const TREAD: f32 = 0.5;
const WALKING_RADIUS: f32 = 2.5;

/// The middles of four lanes, from the left.
const LANES: [f32; 4] = [7.5, 2.5, -2.5, -7.5];

pub fn stairs(kit: &mut Kit) {
    const STEPS: u16 = 10;
    kit.entrance(
        "Stairs",
        "Ten steps up and ten down,\non 50 cm treads",
        12.0,
        [11.4, 9.5],
        "stairs",
    );
    kit.floor(12.0, 28.0);
    for (cm, x) in RISERS_CM.into_iter().zip(LANES) {
        kit.group(&format!("Riser {cm}"), [x, 0.0, 0.0], 0.0, |kit| {
            let riser = f32::from(cm) / 100.0;
            let (top, near) = (riser * f32::from(STEPS), OBSTACLE + TREAD * f32::from(STEPS - 1));
            let far = near + 4.5;
            for step in 1..STEPS {
                let (height, back) = (riser * f32::from(step), TREAD * f32::from(STEPS - step));
                kit.block(
                    &format!("Up {step}"),
                    [-1.5, 0.0, near - back],
                    [1.5, height, near - back + TREAD],
                    "stairs",
                );
                kit.block(
                    &format!("Down {step}"),
                    [-1.5, 0.0, far + back - TREAD],
                    [1.5, height, far + back],
                    "stairs",
                );
            }
            kit.block("Landing", [-1.5, 0.0, near], [1.5, top, far], "stairs");
            kit.lane_mark("{riser} cm", "stairs");
            kit.gate("{riser} cm", "riser", [0.0, 0.0, OBSTACLE - 2.5], "stairs");
            kit.station(
                &format!("{cm}.straight"),
                StationKind::Stairs,
                [0.0, 0.0, START],
                0.0,
                &[[0.0, top, near + 2.5]],
            );
        });
    }
}

pub fn spirals(kit: &mut Kit) {
    const STEPS: u16 = 12;
    kit.entrance(
        "Spirals",
        "Twelve steps, 50 cm treads\nat a radius of 2.5 m",
        20.0,
        [-2.4, 1.5],
        "stairs",
    );
    kit.floor(20.0, 18.0);
    for (cm, x) in RISERS_CM.into_iter().zip([11.5, 2.25, -7.0, -16.25]) {
        kit.group(&format!("Riser {cm}"), [x, 0.0, 0.0], 0.0, |kit| {
            let height = |step: u16| f32::from(cm) / 100.0 * f32::from(step.min(STEPS));
            let axis = [WALKING_RADIUS, 0.0, OBSTACLE];
            for step in 1..=STEPS {
                let (prefab, name) = match step {
                    STEPS => ("spiral_landing", "Landing".to_owned()),
                    _ => ("spiral_step", format!("Step {step}")),
                };
                let yaw = (TREAD_ANGLE * f32::from(step - 1)).to_degrees();
                kit.piece(prefab, &name, axis, [1.0, height(step), 1.0], yaw, "stairs");
            }
            let (across, tall) = (2.0 * SPIRAL_RADII[0] + 0.1, height(STEPS) + 1.2);
            kit.piece(
                "drum",
                "Column",
                [axis[0], tall / 2.0, axis[2]],
                [across, tall, across],
                0.0,
                "wall",
            );
            kit.lane_mark("{riser} cm", "stairs");
            kit.gate("{riser} cm", "riser", [0.0, 0.0, OBSTACLE - 4.0], "stairs");

            // The middle of every tread, and on along the landing.
            let treads = (1..STEPS + LANDING_TREADS - 3).map(|step| {
                let point =
                    on_spiral(WALKING_RADIUS, TREAD_ANGLE * (f32::from(step) - 0.5), height(step));
                [point.x + axis[0], point.y, point.z + axis[2]]
            });
            let route: Vec<At> = [[0.0, 0.0, OBSTACLE - 0.25]].into_iter().chain(treads).collect();
            kit.station(
                &format!("{cm}.spiral"),
                StationKind::Stairs,
                [0.0, 0.0, START],
                0.0,
                &route,
            );
        });
    }
}

pub fn slopes(kit: &mut Kit) {
    const HEIGHT: f32 = 3.0;
    const CRESTS: [f32; 2] = [22.5, 27.0];
    kit.entrance("Slopes", "Walkable to 45°.\nYou slide off 60°.", 12.0, [-6.0, 4.0], "slopes");
    kit.floor(12.0, 42.0);
    kit.block("Plateau", [-9.0, 0.0, CRESTS[0]], [9.0, HEIGHT, CRESTS[1]], "wall");
    let grades = [
        (15_u16, StationKind::WalkableSlope, "walkable"),
        (30, StationKind::EffortSlope, "walkable"),
        (45, StationKind::WalkableSlope, "the limit"),
        (60, StationKind::SteepSlope, "too steep"),
    ];
    for ((degrees, kind, note), x) in grades.into_iter().zip(LANES) {
        kit.group(&format!("Slope {degrees}"), [x, 0.0, 0.0], 0.0, |kit| {
            let run = HEIGHT / f32::from(degrees).to_radians().tan();
            let foot = CRESTS[0] - run;
            kit.ramp("Up", [-1.5, 0.0, foot], [1.5, HEIGHT, CRESTS[0]], 0.0, "slopes");
            kit.ramp(
                "Down",
                [-1.5, 0.0, CRESTS[1]],
                [1.5, HEIGHT, CRESTS[1] + run],
                180.0,
                "slopes",
            );
            kit.gate("{slope}°", note, [0.0, 0.0, foot - 2.0], "slopes");
            kit.group("Run-up", [0.0, 0.0, foot - OBSTACLE], 0.0, |kit| {
                kit.lane_mark("{slope}°", "slopes")
            });
            let route =
                [[0.0, 0.0, foot], [0.0, HEIGHT, CRESTS[0]], [0.0, HEIGHT, CRESTS[0] + 2.5]];
            kit.station(&degrees.to_string(), kind, [0.0, 0.0, foot - 10.0], 0.0, &route);
        });
    }
}
