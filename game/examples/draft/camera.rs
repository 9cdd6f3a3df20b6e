//! The camera wing: what is hard for a camera rather than for a body.

use footwork::{Attention, CameraVolume, StationKind, VolumeKind};

use crate::kit::{At, DARK_INK, Kit, LIGHT_INK, OBSTACLE, PLINTH, START};

const PAINT: &str = "camera";

pub fn wing(kit: &mut Kit) {
    kit.entrance(
        "Camera",
        "Best in third person.\nF3 shows its working.",
        18.0,
        [17.4, 4.0],
        PAINT,
    );
    kit.floor(18.0, 42.0);
    kit.block("Forecourt", [-18.0, -PLINTH, -7.0], [18.0, 0.0, 0.0], "floor");
    kit.block("Path", [-3.0, -PLINTH, -15.0], [3.0, 0.0, -7.0], "floor");
    for (name, x, build) in [
        ("doors", 13.0, doors as fn(&mut Kit)),
        ("beam", 6.5, beam),
        ("pillars", 0.0, pillars),
        ("passage", -6.5, passage),
        ("volume", -13.0, volume),
    ] {
        kit.group(&format!("Lane {name}"), [x, 0.0, 0.0], 0.0, |kit| {
            kit.lane_mark(name, PAINT);
            build(kit);
        });
    }
    kit.group("Blast", [5.0, 0.0, 35.0], 0.0, blast);
    kit.group("Tour", [-5.0, 0.0, 35.0], 0.0, |kit| {
        let mut script = ring(kit, "TOUR");
        *script.sequence = Some(kit.request("sequences/tour.sequence"));
        place_volume(kit, [[-1.0, 0.0, -1.0], [1.0, 2.5, 1.0]], script, None);
    });
}

/// A box between two corners, with a child at the `point` that it shakes from or looks at.
fn place_volume(kit: &mut Kit, [from, to]: [At; 2], script: CameraVolume, point: Option<At>) {
    let middle: At = std::array::from_fn(|i| from[i].midpoint(to[i]));
    let size: At = std::array::from_fn(|i| to[i] - from[i]);
    let node = kit.group("Camera volume", middle, 0.0, |kit| {
        point.inspect(|point| {
            _ = kit.group(
                "Point",
                std::array::from_fn(|i| (point[i] - middle[i]) / size[i]),
                0.0,
                |_| {},
            )
        });
    });
    kit.scene.graph[node].set_scale(size.into());
    kit.scene.graph[node].add_script(script);
}

/// A wall with an opening, and its size on the lintel.
fn wall(kit: &mut Kit, z: f32, [across, up]: [f32; 2], text: &str) {
    kit.group(&format!("Wall {text}"), [0.0, 0.0, z], 0.0, |kit| {
        kit.block("Left", [across / 2.0, 0.0, 0.0], [2.6, 3.4, 0.3], PAINT);
        kit.block("Right", [-2.6, 0.0, 0.0], [-across / 2.0, 3.4, 0.3], PAINT);
        kit.block("Lintel", [-across / 2.0, up, 0.0], [across / 2.0, 3.4, 0.3], PAINT);
        for (z, yaw) in [(-0.005, 0.0), (0.305, 180.0)] {
            kit.lettering(text, [0.0, 2.9, z], yaw, 0.5, LIGHT_INK);
        }
    });
}

fn doors(kit: &mut Kit) {
    wall(kit, OBSTACLE, [1.4, 2.3], "140 cm");
    wall(kit, OBSTACLE + 8.0, [0.9, 2.1], "90 cm");
    kit.station(
        "camera",
        StationKind::TightDoorway,
        [0.0, 0.0, START],
        0.0,
        &[[0.0, 0.0, OBSTACLE + 13.0]],
    );
}

fn beam(kit: &mut Kit) {
    for (name, x) in [("Left post", 2.3), ("Right post", -2.6)] {
        kit.block(name, [x, 0.0, OBSTACLE], [x + 0.3, 2.6, OBSTACLE + 0.4], "wall");
    }
    kit.block("Beam", [-2.3, 1.96, OBSTACLE], [2.3, 2.6, OBSTACLE + 0.4], PAINT);
    kit.lettering("196 cm", [0.0, 2.28, OBSTACLE - 0.005], 0.0, 0.45, LIGHT_INK);
    let roof = OBSTACLE + 7.0;
    kit.block("Roof", [-2.6, 2.3, roof], [2.6, 2.9, roof + 8.0], PAINT);
    kit.lettering("230 cm: look down", [0.0, 2.6, roof - 0.005], 0.0, 0.4, LIGHT_INK);
    for (x, z) in [(2.3, roof), (-2.6, roof), (2.3, roof + 7.7), (-2.6, roof + 7.7)] {
        kit.block("Post", [x, 0.0, z], [x + 0.3, 2.3, z + 0.3], "wall");
    }
}

fn pillars(kit: &mut Kit) {
    for (row, x) in (0..5_u8).flat_map(|row| [(row, 1.6), (row, -1.6)]) {
        kit.piece(
            "drum",
            "Pillar",
            [x, 2.0, OBSTACLE + 3.5 * f32::from(row)],
            [0.4, 4.0, 0.4],
            0.0,
            PAINT,
        );
    }
}

fn passage(kit: &mut Kit) {
    const HALF: f32 = 0.65;
    const END: f32 = OBSTACLE + 14.0;
    wall(kit, OBSTACLE, [2.0 * HALF, 2.4], "130 cm");
    kit.block("Left wall", [HALF, 0.0, OBSTACLE + 0.3], [HALF + 0.3, 2.8, END], "wall");
    kit.block("Right wall", [-HALF - 0.3, 0.0, OBSTACLE + 0.3], [-HALF, 2.8, END], "wall");
    let mut script = CameraVolume::default();
    *script.preset = Some(kit.request("cameras/corridor.camera"));
    place_volume(kit, [[-HALF, 0.0, OBSTACLE - 1.5], [HALF, 2.8, END + 1.0]], script, None);
}

fn volume(kit: &mut Kit) {
    let (near, far) = (OBSTACLE, OBSTACLE + 10.0);
    kit.stripe("Floor", [-2.6, near], [2.6, far], 0.0, PAINT);
    kit.floor_lettering("LONG ARM", [0.0, 0.0, near + 1.2], 0.0, 0.8, LIGHT_INK);
    let top = [-3.8, 3.5, far + 6.0];
    kit.piece("drum", "Landmark", [top[0], 1.75, top[2]], [0.8, 3.5, 0.8], 0.0, "accent");
    let mut script = CameraVolume::default();
    *script.preset = Some(kit.request("cameras/vista.camera"));
    *script.attention = Attention::Frame;
    place_volume(kit, [[-2.6, 0.0, near], [2.6, 3.0, far]], script, Some(top));
}

/// A ring on the floor, and a trigger's script for it.
fn ring(kit: &mut Kit, word: &str) -> CameraVolume {
    kit.piece("ring", "Ring", [0.0; 3], [2.8, 0.008, 2.8], 0.0, "board");
    kit.floor_lettering(word, [0.0; 3], 0.0, 0.7, DARK_INK);
    let mut script = CameraVolume::default();
    *script.kind = VolumeKind::Trigger;
    script
}

fn blast(kit: &mut Kit) {
    let charge = [3.5, 0.6, 3.0];
    kit.piece("drum", "Charge", charge, [0.9, 1.2, 0.9], 0.0, "accent");
    let mut script = ring(kit, "BLAST");
    *script.shake = Some(kit.request("shakes/blast.shake"));
    place_volume(kit, [[-1.0, 0.0, -1.0], [1.0, 2.5, 1.0]], script, Some(charge));
}
