//! The trouble wing: the things that other controllers snag, shake, stick or tunnel on.

use footwork::{PlatformKind, StationKind};

use crate::kit::{DARK_INK, Kit};

const PAINT: &str = "trouble";

/// Where each lane's troubles start.
const FRONT: f32 = 12.0;

/// A lane: its title, a note, its middle along X, and its builder.
type Lane = (&'static str, &'static str, f32, fn(&mut Kit));

const LANES: [Lane; 6] = [
    ("Seams", "flush tiles and slabs", 17.0, seams),
    ("Wedges", "30° and 90°, and a trough", 10.5, wedges),
    ("Ceilings", "230, 140 cm, and sloping", 4.0, ceilings),
    ("Rough", "50 cm triangles", -2.5, rough),
    ("Platforms", "lift, shuttle, turntable, ram", -9.5, platforms),
    ("Crates", "push them, stand on them", -17.0, crates),
];

pub fn wing(kit: &mut Kit) {
    kit.entrance("Trouble", "Nothing here should snag,\nshake or trap you", 8.0, [6.0, 3.0], PAINT);
    kit.block("Floor", [-21.0, -0.15, 0.0], [20.5, 0.0, 42.0], "floor");
    for (title, note, x, build) in LANES {
        kit.group(title, [x, 0.0, FRONT], 0.0, |kit| {
            kit.station(&title.to_lowercase(), StationKind::Checkpoint, [0.0, 0.0, -4.0], 0.0, &[]);
            kit.gate(title, note, [0.0, 0.0, -2.0], PAINT);
            build(kit);
        });
    }
}

fn seams(kit: &mut Kit) {
    for i in 0..12_u8 {
        let (x, z) = (f32::from(i % 2) * 2.0 - 2.0, f32::from(i / 2) * 2.0);
        kit.block(&format!("Tile {}", i + 1), [x, 0.0, z], [x + 2.0, 0.2, z + 2.0], "wall");
        let z = f32::from(i);
        kit.block(&format!("Slab {}", i + 1), [2.0, 0.0, z], [2.4, 2.4, z + 1.0], PAINT);
    }
    for i in 0..6_u8 {
        let y = f32::from(i) * 0.2;
        kit.block(&format!("Course {}", i + 1), [-2.4, y, 0.0], [-2.0, y + 0.2, 12.0], PAINT);
    }
}

fn wedges(kit: &mut Kit) {
    for (name, degrees, length, z) in
        [("Sharp corner", 30.0, 5.0, 5.5), ("Square corner", 90.0, 2.6, 11.0)]
    {
        for (side, sign) in [("left", -1.0), ("right", 1.0)] {
            kit.group(&format!("{name}, {side}"), [0.0, 0.0, z], sign * degrees / 2.0, |kit| {
                kit.block("Wall", [0.0, 0.0, -length], [-0.25 * sign, 1.6, 0.0], PAINT);
            });
        }
    }
    // Two faces of 60 degrees, open at both ends.
    let height = 1.2 * 60_f32.to_radians().tan();
    kit.ramp("Trough, left", [0.0, 0.0, 16.0], [1.2, height, 22.0], 90.0, PAINT);
    kit.ramp("Trough, right", [-1.2, 0.0, 16.0], [0.0, height, 22.0], -90.0, PAINT);
}

fn ceilings(kit: &mut Kit) {
    for (cm, near) in [(230_u16, 0.0), (140, 8.0)] {
        let (height, far) = (f32::from(cm) / 100.0, near + 4.0);
        kit.group(&format!("Ceiling {cm}"), [0.0; 3], 0.0, |kit| {
            kit.block("Left wall", [1.5, 0.0, near], [1.8, height, far], "wall");
            kit.block("Right wall", [-1.8, 0.0, near], [-1.5, height, far], "wall");
            kit.block("Roof", [-1.8, height, near], [1.8, height + 0.3, far], PAINT);
            kit.floor_lettering(&format!("{cm} cm"), [0.0, 0.0, near - 0.9], 0.0, 0.7, DARK_INK);
        });
    }
    let roof = kit.piece("block", "Sloping roof", [0.0, 1.45, 19.5], [3.6, 0.3, 7.0], 0.0, PAINT);
    kit.scene.graph[roof].set_rotation_x(24_f32.to_radians());
}

fn rough(kit: &mut Kit) {
    kit.piece("rough", "Rough ground", [0.0; 3], [1.0; 3], 0.0, PAINT);
    kit.piece("rough", "Rougher ground", [0.0, 0.0, 14.0], [1.0, 1.8, 1.0], 0.0, PAINT);
}

fn platforms(kit: &mut Kit) {
    const TOP: f32 = 2.8;
    let lift = kit.block("Lift", [-1.5, 0.0, 0.0], [1.5, 0.2, 3.0], PAINT);
    kit.moves(lift, PlatformKind::Shuttle, [0.0, TOP - 0.2, 0.0], 2.0);
    kit.block("Near tower", [-1.5, 0.0, 3.05], [1.5, TOP, 5.0], "wall");
    let shuttle = kit.block("Shuttle", [-1.5, TOP - 0.2, 5.05], [1.5, TOP, 7.95], PAINT);
    kit.moves(shuttle, PlatformKind::Shuttle, [0.0, 0.0, 5.0], 2.5);
    kit.block("Far tower", [-1.5, 0.0, 13.0], [1.5, TOP, 15.0], "wall");

    let turntable = kit.group("Turntable", [0.0, 0.0, 19.0], 0.0, |kit| {
        kit.piece("drum", "Disc", [0.0, 0.1, 0.0], [6.0, 0.2, 6.0], 0.0, PAINT);
        kit.stripe("Hand", [-0.1, 0.0], [0.1, 2.9], 0.2, "line");
    });
    kit.moves(turntable, PlatformKind::Spin, [0.0; 3], 1.0);

    // It stops 50 cm short of the wall, which is less than a body needs.
    let ram = kit.block("Ram", [2.0, 0.0, 24.0], [2.5, 2.0, 27.0], PAINT);
    kit.moves(ram, PlatformKind::Shuttle, [-4.0, 0.0, 0.0], 2.0);
    kit.block("Anvil", [-3.0, 0.0, 24.0], [-2.5, 2.0, 27.0], "wall");
}

fn crates(kit: &mut Kit) {
    for (name, prefab, x, z, size) in [
        ("Crate", "crate", 0.0, 1.0, 1.0),
        ("Low crate", "crate", 2.0, 3.5, 0.55),
        ("Small crate", "crate", -1.8, 4.0, 0.75),
        ("Big crate", "crate", 1.6, 8.0, 1.4),
        ("Ball", "ball", -1.6, 8.0, 1.0),
        ("Big ball", "ball", 0.8, 12.0, 1.5),
    ] {
        let loose = kit.place(&format!("prefabs/{prefab}"), name, [x, size / 2.0, z], 0.0);
        kit.scene.graph[loose].set_uniform_scale(size);
    }
    kit.block("Left kerb", [3.2, 0.0, 0.0], [3.5, 0.4, 18.0], "wall");
    kit.block("Right kerb", [-3.5, 0.0, 0.0], [-3.2, 0.4, 18.0], "wall");
    kit.block("Back wall", [-3.5, 0.0, 18.0], [3.5, 1.2, 18.4], PAINT);
}
