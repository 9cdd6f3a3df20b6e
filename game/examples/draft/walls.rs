//! The wall-run wing.

use footwork::StationKind;

use crate::kit::{At, DARK_INK, Kit, LIGHT_INK, PLINTH};

const PAINT: &str = "runnable";

/// Where the walls start, after a run-up of 10 m, and how high they are.
const FRONT: f32 = 14.0;
const HIGH: f32 = 4.5;

/// A station runs this far from a wall's face, and jumps this far along it.
const BESIDE: f32 = 0.55;
const TAKE_OFF: f32 = 1.0;

/// A lane: its title, a note, its middle along X, and its builder.
type Lane = (&'static str, &'static str, f32, fn(&mut Kit));

const LANES: [Lane; 7] = [
    ("Curves", "convex and concave", 17.0, curves),
    ("Straight", "left and right", 10.0, straight),
    ("Dash", "dodge to cross", 3.0, dash),
    ("Course", "jump, then dash", -5.0, course),
    ("Corner", "too sharp to follow", -12.0, corner),
    ("Lip", "a 20 cm step", -17.0, lip),
    ("Plain", "not runnable", -22.0, plain),
];

pub fn wing(kit: &mut Kit) {
    kit.entrance("Wall run", "Sprint beside a banded wall\nand jump", 8.0, [6.4, 3.0], PAINT);
    kit.block("Floor", [-25.0, -PLINTH, 0.0], [26.0, 0.0, 54.0], "floor");
    for (title, note, x, build) in LANES {
        kit.group(title, [x, 0.0, FRONT], 0.0, |kit| {
            kit.gate(title, note, [0.0, 0.0, -5.5], PAINT);
            build(kit);
        });
    }
}

fn wall(kit: &mut Kit, name: &str, from: At, to: At) {
    kit.runnable(|kit| {
        kit.block(name, from, to, PAINT);
    });
}

fn station(kit: &mut Kit, label: &str, kind: StationKind, x: f32) {
    kit.station(label, kind, [x, 0.0, -10.0], 0.0, &[[x, 0.0, TAKE_OFF]]);
}

fn straight(kit: &mut Kit) {
    wall(kit, "Wall", [-0.2, 0.0, 0.0], [0.2, HIGH, 16.0]);
    station(kit, "left", StationKind::RunnableWall, -0.2 - BESIDE);
    station(kit, "right", StationKind::RunnableWall, 0.2 + BESIDE);
}

fn curves(kit: &mut Kit) {
    const RADIUS: f32 = 12.0;
    const TURN: f32 = 6.0;
    wall(kit, "Lead-in", [-0.2, 0.0, 0.0], [0.2, HIGH, 3.0]);
    kit.runnable(|kit| {
        let half = (RADIUS + 0.2) * (TURN / 2.0).to_radians().tan();
        for i in 0..10_u8 {
            kit.group(
                &format!("Segment {}", i + 1),
                [RADIUS, 0.0, 3.0],
                TURN * f32::from(i),
                |kit| {
                    kit.block(
                        "Slab",
                        [-RADIUS - 0.2, 0.0, if i == 0 { 0.0 } else { -half }],
                        [-RADIUS + 0.2, HIGH, half],
                        PAINT,
                    );
                },
            );
        }
    });
    station(kit, "convex", StationKind::RunnableWall, -0.2 - BESIDE);
    station(kit, "concave", StationKind::RunnableWall, 0.2 + BESIDE);
}

fn dash(kit: &mut Kit) {
    wall(kit, "Left wall", [2.25, 0.0, 0.0], [2.65, HIGH, 24.0]);
    wall(kit, "Right wall", [-2.65, 0.0, 0.0], [-2.25, HIGH, 24.0]);
    kit.floor_lettering("450 cm", [0.0, 0.0, -1.5], 0.0, 0.9, DARK_INK);
    kit.station(
        "corridor",
        StationKind::DashWall,
        [0.0, 0.0, -10.0],
        0.0,
        &[[2.25 - BESIDE, 0.0, TAKE_OFF]],
    );
}

fn corner(kit: &mut Kit) {
    wall(kit, "Wall", [BESIDE, 0.0, 0.0], [BESIDE + 0.4, HIGH, 6.4]);
    wall(kit, "Return", [-2.0, 0.0, 6.0], [BESIDE, HIGH, 6.4]);
    station(kit, "corner", StationKind::CornerWall, 0.0);
}

fn lip(kit: &mut Kit) {
    wall(kit, "Wall", [BESIDE, 0.0, 0.0], [BESIDE + 0.4, HIGH, 6.0]);
    wall(kit, "Thicker wall", [BESIDE - 0.2, 0.0, 6.0], [BESIDE + 0.4, HIGH, 12.0]);
    station(kit, "lip", StationKind::LipWall, 0.0);
}

fn plain(kit: &mut Kit) {
    kit.block("Wall", [BESIDE, 0.0, 0.0], [BESIDE + 0.4, HIGH, 12.0], "wall");
    station(kit, "plain", StationKind::PlainWall, 0.0);
}

/// Three walls over a pit 19 m long, which is open at its sides.
fn course(kit: &mut Kit) {
    const START_HEIGHT: f32 = 2.0;
    const TOP: f32 = 9.0;
    kit.ramp("Way up", [-1.7, 0.0, -5.0], [1.5, START_HEIGHT, -1.0], 0.0, "wall");
    kit.block("Start", [-2.5, 0.0, -1.0], [1.5, START_HEIGHT, 11.0], "wall");
    kit.stripe("Start line", [-2.5, 3.9], [1.5, 4.1], START_HEIGHT, PAINT);
    kit.floor_lettering("START", [-0.5, START_HEIGHT, 2.6], 0.0, 0.9, DARK_INK);
    wall(kit, "First wall", [1.5, 0.0, 8.5], [1.9, TOP, 17.0]);
    wall(kit, "Second wall", [-1.7, 0.0, 15.0], [-1.3, TOP, 24.0]);
    wall(kit, "Third wall", [3.3, 0.0, 21.0], [3.7, TOP, 30.5]);
    kit.block("Finish", [-2.5, 0.0, 30.5], [3.7, START_HEIGHT + 1.0, 37.0], "accent");
    kit.floor_lettering("FINISH", [1.0, START_HEIGHT + 1.0, 33.5], 0.0, 1.0, LIGHT_INK);
    let x = 1.5 - BESIDE;
    let route = [
        [x, START_HEIGHT, 10.3],
        [x, START_HEIGHT, 13.0],
        [-1.3, START_HEIGHT, 21.0],
        [3.3, START_HEIGHT, 28.0],
        [1.5, START_HEIGHT + 1.0, 33.5],
    ];
    let start = kit.station("course", StationKind::Course, [x, START_HEIGHT, 1.5], 0.0, &route);
    kit.time(start, 6.0, "Sprint {sprint}, jump {jump} to the first wall and the second, and dash {dodge} to the third.");
}
