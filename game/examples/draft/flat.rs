//! The sections on the level: the hub, the doorways, the corridor with its surfaces, the arena.

use footwork::{Carryable, Pad, PadKind, StationKind, SurfaceKind};
use footwork_controller::movement::Tuning;
use footwork_tools::metrics::Metric;

use crate::kit::{DARK_INK, Kit, LIGHT_INK, OBSTACLE, PLINTH, START};

pub fn hub(kit: &mut Kit) {
    let ([west, east], [south, north]) = ([-130.0, 100.0], [-102.0, 62.0]);
    kit.station("Start", StationKind::Section, [0.0; 3], 0.0, &[]);
    kit.block("Ground", [west, -3.0, south], [east, -PLINTH, north], "lawn");
    kit.block("Avenue", [-72.0, -PLINTH, -8.0], [54.0, 0.0, 8.0], "paving");
    kit.piece("ring", "Spawn ring", [0.0; 3], [5.0, 0.008, 5.0], 0.0, "board");
    kit.group("Parapet", [0.0; 3], 0.0, |kit| {
        // Too high to step over and low enough to jump, for anyone who wants to fall off.
        let top = 0.5 - PLINTH;
        kit.block("North", [west - 1.0, -3.0, north], [east + 1.0, top, north + 1.0], "wall");
        kit.block("South", [west - 1.0, -3.0, south - 1.0], [east + 1.0, top, south], "wall");
        kit.block("East", [east, -3.0, south], [east + 1.0, top, north], "wall");
        kit.block("West", [west - 1.0, -3.0, south], [west, top, north], "wall");
    });
    kit.group("Title", [0.0, -PLINTH, 42.0], 0.0, |kit| {
        for (name, x) in [("Left leg", 10.5), ("Right leg", -10.5)] {
            kit.block(name, [x - 0.4, 0.0, 0.0], [x + 0.4, 9.5, 0.6], "wall");
        }
        kit.block("Band", [-12.0, 9.5, 0.0], [12.0, 10.0, 0.6], "stairs");
        kit.block("Panel", [-12.0, 10.0, 0.0], [12.0, 15.0, 0.6], "board");
        kit.lettering("FOOTWORK", [0.0, 12.5, -0.01], 0.0, 3.4, LIGHT_INK);
    });
    kit.group("Metrics board", [13.0, 0.0, 5.2], 90.0, metrics_board);
}

fn metrics_board(kit: &mut Kit) {
    let metrics = || Metric::all().filter(|it| it.applies_to(&Tuning::default()));
    let labels: Vec<_> = metrics().map(Metric::label).collect();
    let unit = |metric: Metric| if metric.unit() == "m" { "cm" } else { metric.unit() };
    let values: Vec<_> = metrics().map(|it| format!("{{{}}} {}", it.id(), unit(it))).collect();
    kit.block("Plinth", [-2.4, 0.0, -0.2], [2.4, 0.5, 0.2], "accent");
    kit.block("Panel", [-2.4, 0.5, -0.2], [2.4, 5.6, 0.2], "board");
    for (side, yaw) in [(1.0, 0.0), (-1.0, 180.0)] {
        let z = -0.205 * side;
        kit.lettering("On this tuning", [0.0, 5.15, z], yaw, 0.45, LIGHT_INK);
        kit.lettering(&labels.join("\n"), [0.75 * side, 2.7, z], yaw, 0.21, LIGHT_INK);
        kit.lettering(&values.join("\n"), [-1.5 * side, 2.7, z], yaw, 0.21, LIGHT_INK);
    }
}

pub fn doorways(kit: &mut Kit) {
    const TOP: f32 = 3.4;
    const BACK: f32 = OBSTACLE + 0.4;
    kit.entrance("Doorways", "The standing body is\n84 × 192 cm", 10.0, [9.6, 7.5], "doorways");
    kit.floor(10.0, 22.0);
    let doors = [
        ("wide", [110_u16, 220], StationKind::WideDoorway, "at a sprint", 5.0),
        ("tight", [90, 200], StationKind::TightDoorway, "standing", 0.0),
        ("low", [90, 150], StationKind::LowDoorway, "only crouched", -5.0),
    ];
    for (label, [across, up], kind, note, x) in doors {
        kit.group(&format!("Doorway {across} x {up}"), [x, 0.0, 0.0], 0.0, |kit| {
            let (half, height) = (f32::from(across) / 200.0, f32::from(up) / 100.0);
            kit.block("Left wall", [half, 0.0, OBSTACLE], [2.5, TOP, BACK], "doorways");
            kit.block("Right wall", [-2.5, 0.0, OBSTACLE], [-half, TOP, BACK], "doorways");
            kit.block("Lintel", [-half, height, OBSTACLE], [half, TOP, BACK], "doorways");
            kit.block("Panel", [-1.7, 2.4, OBSTACLE - 0.05], [1.7, 3.25, BACK + 0.05], "board");
            for (z, yaw) in [(OBSTACLE - 0.055, 0.0), (BACK + 0.055, 180.0)] {
                kit.lettering(
                    "{door_width} × {door_height} cm",
                    [0.0, 2.97, z],
                    yaw,
                    0.46,
                    LIGHT_INK,
                );
                kit.lettering(note, [0.0, 2.58, z], yaw, 0.24, LIGHT_INK);
            }
            kit.lane_mark(label, "doorways");
            kit.station(label, kind, [0.0, 0.0, START], 0.0, &[[0.0, 0.0, BACK + 4.0]]);
        });
    }
}

pub fn corridor(kit: &mut Kit) {
    const HALF: f32 = 6.0;
    const PATCHES: [f32; 2] = [OBSTACLE + 20.0, OBSTACLE + 40.0];
    kit.entrance(
        "Corridor",
        "40 m, marked every 5 m.\nMud and ice from 20 m.",
        HALF,
        [6.0, 4.0],
        "corridor",
    );
    kit.station("corridor", StationKind::Runway, [0.0, 0.0, START], 0.0, &[]);
    kit.floor(HALF, PATCHES[0]);
    kit.block("Run-out", [-HALF, -PLINTH, PATCHES[1]], [HALF, 0.0, PATCHES[1] + 8.0], "floor");
    for metres in (0..=40_u16).step_by(5) {
        kit.group(
            &format!("Mark {metres}"),
            [0.0, 0.0, OBSTACLE + f32::from(metres)],
            0.0,
            |kit| {
                kit.stripe("Line", [-4.0, -0.05], [4.0, 0.05], 0.0, "board");
                kit.block("Left post", [4.0, 0.0, -0.15], [4.3, 3.6, 0.15], "corridor");
                kit.block("Right post", [-4.3, 0.0, -0.15], [-4.0, 3.6, 0.15], "corridor");
                kit.block("Lintel", [-4.3, 3.6, -0.15], [4.3, 4.3, 0.15], "corridor");
                for (z, yaw) in [(-0.155, 0.0), (0.155, 180.0)] {
                    kit.lettering(&format!("{metres} m"), [0.0, 3.95, z], yaw, 0.62, DARK_INK);
                }
                kit.floor_lettering(&format!("{metres} m"), [0.0, 0.0, -0.6], 0.0, 0.7, DARK_INK);
            },
        );
    }
    kit.group("Surfaces", [0.0; 3], 0.0, |kit| {
        kit.station("Surfaces", StationKind::Section, [0.0, 0.0, PATCHES[0] - 4.0], 0.0, &[]);
        let strip = |kit: &mut Kit, name, [left, right]: [f32; 2], material| {
            kit.block(name, [left, -PLINTH, PATCHES[0]], [right, 0.0, PATCHES[1]], material)
        };
        strip(kit, "Left verge", [HALF, 4.0], "floor");
        strip(kit, "Middle", [1.0, -1.0], "floor");
        strip(kit, "Right verge", [-4.0, -HALF], "floor");
        for (name, side, material, kind, ink) in [
            ("Mud", 1.0, "mud", SurfaceKind::Mud, LIGHT_INK),
            ("Ice", -1.0, "ice", SurfaceKind::Ice, DARK_INK),
        ] {
            let patch = strip(kit, name, [side, 4.0 * side], material);
            kit.surface(patch, kind, material);
            kit.floor_lettering(
                &name.to_uppercase(),
                [2.5 * side, 0.0, PATCHES[0] + 1.2],
                0.0,
                1.0,
                ink,
            );
        }
    });
}

pub fn arena(kit: &mut Kit) {
    const RADIUS: f32 = 15.0;
    const MIDDLE: f32 = RADIUS + 3.0;
    kit.entrance("Arena", "An open circle,\n30 m across", 6.0, [5.4, 2.6], "arena");
    // A little lower than the circle, which it runs under.
    kit.block("Approach", [-6.0, -PLINTH, 0.0], [6.0, -0.01, 5.0], "floor");
    kit.group("Circle", [0.0, 0.0, MIDDLE], 0.0, |kit| {
        kit.piece(
            "drum",
            "Floor",
            [0.0, -PLINTH / 2.0, 0.0],
            [2.0 * RADIUS, PLINTH, 2.0 * RADIUS],
            0.0,
            "arena",
        );
        for metres in [10.0, 20.0, 29.5] {
            kit.piece(
                "ring",
                &format!("Ring {metres}"),
                [0.0; 3],
                [metres, 0.008, metres],
                0.0,
                "line",
            );
        }
        kit.floor_lettering("30 m", [0.0, 0.0, 2.5 - RADIUS], 0.0, 1.6, LIGHT_INK);
        for yaw in (-4..=4_i16).map(|i| f32::from(i) * 33.0) {
            kit.group(&format!("Stand {yaw}"), [0.0; 3], yaw, |kit| {
                for (name, row) in [("Front row", 1.0), ("Middle row", 2.0), ("Back row", 3.0)] {
                    let near = RADIUS + 0.5 + row;
                    kit.block(
                        name,
                        [-3.5, -PLINTH, near],
                        [3.5, 0.4 * row - PLINTH, near + 1.0],
                        "arena",
                    );
                }
            });
        }
        kit.group("Hooks", [0.0; 3], 0.0, hooks);
        kit.station("arena", StationKind::Turning, [0.0, 0.0, -5.0], 0.0, &[]);
    });
}

/// In the arena, clear of its middle: a launch pad and its tower, a downing pad, and a load.
fn hooks(kit: &mut Kit) {
    for (name, word, kind, x, material) in [
        ("Launch pad", "LAUNCH", PadKind::Launch, -7.0, "corridor"),
        ("Downing pad", "DOWNED", PadKind::Down, 7.0, "accent"),
    ] {
        let pad = kit.block(name, [x - 1.25, 0.0, -8.25], [x + 1.25, 0.05, -5.75], material);
        let mut script = Pad::default();
        (*script.kind, *script.velocity) = (kind, [0.0, 12.0, 6.0].into());
        kit.scene.graph[pad].add_script(script);
        kit.floor_lettering(word, [x, 0.05, -7.0], 0.0, 0.55, LIGHT_INK);
    }
    kit.block("Launch tower", [-8.5, 0.0, -4.5], [-5.5, 2.5, 3.0], "wall");
    let load = kit.place("prefabs/crate", "Crate to carry", [-3.0, 0.3, -9.0], 0.0);
    kit.scene.graph[load].set_uniform_scale(0.6);
    kit.scene.graph[load].add_script(Carryable::default());
    kit.floor_lettering("CARRY", [-3.0, 0.0, -10.0], 0.0, 0.55, LIGHT_INK);
}
