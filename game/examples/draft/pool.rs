//! The wing with the ladders and the pool.

use footwork::StationKind;

use crate::kit::{DARK_INK, Kit, LIGHT_INK, OBSTACLE, PLINTH, START};

const PAINT: &str = "pool";

/// The heights of the water's surface, of the deck round it, and of the far side's higher deck.
const SURFACE: f32 = 3.2;
const DECK: f32 = SURFACE + 0.3;
const HIGH_DECK: f32 = SURFACE + 1.5;

/// The inside of the pool, along X and along Z.
const ACROSS: [f32; 2] = [-13.0, 5.0];
const ALONG: [f32; 2] = [OBSTACLE, OBSTACLE + 18.0];

pub fn wing(kit: &mut Kit) {
    let note = "Push at a ladder to climb\nCrouch or look down to dive";
    kit.entrance("Ladders and pool", note, 17.0, [-9.5, 2.5], PAINT);
    kit.block("Floor", [-18.0, -PLINTH, -8.0], [18.0, 0.0, 34.0], "floor");
    kit.group("Ladders", [0.0; 3], 0.0, ladders);
    kit.group("Pool", [0.0; 3], 0.0, pool);
}

fn ladders(kit: &mut Kit) {
    for (x, centimetres) in [(13.0, 400_u16), (7.0, 800)] {
        let (height, label) = (f32::from(centimetres) / 100.0, centimetres.to_string());
        kit.group(&format!("Tower {label}"), [x, 0.0, 0.0], 0.0, |kit| {
            kit.lane_mark(&format!("{label} cm"), "ladder");
            kit.block("Tower", [-2.0, 0.0, OBSTACLE], [2.0, height, OBSTACLE + 8.0], "wall");
            kit.ladder("Ladder", [0.0, 0.0, OBSTACLE], height, 0.0);
            let (start, top) = ([0.0, 0.0, START + 6.0], [0.0, height, OBSTACLE + 2.5]);
            kit.station(&label, StationKind::Ladder, start, 0.0, &[top]);
        });
    }
    kit.ladder("Hanging ladder", [9.0, 3.5, OBSTACLE + 6.0], 4.5, -90.0);
    kit.floor_lettering("JUMP", [12.4, 4.0, OBSTACLE + 6.0], -90.0, 0.7, LIGHT_INK);
    kit.floor_lettering("DIVE", [6.3, 8.0, OBSTACLE + 6.0], -90.0, 0.7, LIGHT_INK);
}

fn pool(kit: &mut Kit) {
    let ([right, left], [near, far]) = (ACROSS, ALONG);
    kit.block("Near deck", [right - 3.0, 0.0, near - 3.0], [left, DECK, near], PAINT);
    kit.block("Right deck", [right - 3.0, 0.0, near], [right, DECK, far], PAINT);
    kit.block("Left deck", [left, 0.0, near + 8.0], [left + 4.0, DECK, far], PAINT);
    kit.block("High deck", [right - 3.0, 0.0, far], [left + 4.0, HIGH_DECK, far + 3.0], PAINT);
    kit.ramp("Way up", [right - 3.0, 0.0, 0.0], [right + 1.0, DECK, near - 3.0], 0.0, "wall");
    kit.ramp("Beach", [right, 0.0, near], [right + 5.0, DECK, near + 12.0], 180.0, PAINT);
    kit.lettering("POOL", [-4.0, 2.2, near - 3.005], 0.0, 1.5, DARK_INK);
    kit.lettering("320 cm deep", [-4.0, 1.1, near - 3.005], 0.0, 0.5, DARK_INK);
    kit.ladder("Deck ladder", [2.5, 0.0, near - 3.0], DECK, 0.0);
    kit.ladder("Pool ladder", [1.0, 0.5, far], HIGH_DECK - 0.5, 0.0);
    kit.group("Arch", [-5.0, 0.0, near + 11.0], 0.0, |kit| {
        kit.block("Left post", [1.5, 0.0, 0.0], [1.9, 2.3, 0.5], "accent");
        kit.block("Right post", [-1.9, 0.0, 0.0], [-1.5, 2.3, 0.5], "accent");
        kit.block("Beam", [-1.9, 2.3, 0.0], [1.9, SURFACE + 0.9, 0.5], "accent");
        kit.lettering("DIVE UNDER", [0.0, SURFACE + 0.48, -0.005], 0.0, 0.5, LIGHT_INK);
    });
    kit.water([right, 0.0, near], [left, SURFACE, far]);

    let (beach, edge) = ([right + 2.5, DECK, near - 1.5], [-2.0, DECK, near - 1.5]);
    kit.floor_lettering("BEACH", beach, 0.0, 0.7, DARK_INK);
    kit.floor_lettering("30 cm EDGE", edge, 0.0, 0.7, DARK_INK);
    let ways = [
        ("slope", beach, 0.0, [[beach[0], SURFACE, far - 3.0], beach]),
        ("edge", edge, 0.0, [[edge[0], SURFACE, near + 4.0], edge]),
        (
            "ladder",
            [-3.0, HIGH_DECK, far + 1.5],
            150.0,
            [[1.0, SURFACE, far - 4.0], [1.0, HIGH_DECK, far + 1.5]],
        ),
        (
            "high_dive",
            [7.5, 8.0, near + 6.0],
            -90.0,
            [[0.0, SURFACE, near + 6.0], [0.0, DECK, near - 1.5]],
        ),
    ];
    for (label, at, yaw, route) in ways {
        kit.station(label, StationKind::Water, at, yaw, &route);
    }
}
