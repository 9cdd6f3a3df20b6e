//! What makes the gym a place: arches and signposts round the spawn, trees, and landmarks.
//!
//! It is laid out in the gym's own axes, and keeps clear of every lane and of the avenue's middle.

use crate::kit::{DARK_INK, Kit, LIGHT_INK, PLINTH};

/// A finger of a signpost: a section, its colour, and the yaw that points to it.
type Finger = (&'static str, &'static str, f32);

/// The X of each tree along the avenue, on its north side and on its south.
const NORTH_TREES: [f32; 9] = [20.5, 27.0, 41.0, 48.0, -33.0, -41.0, -49.0, -62.0, -68.0];
const SOUTH_TREES: [f32; 9] = [13.5, 29.5, 36.5, 49.0, -25.0, -32.0, -39.0, -54.0, -62.0];

/// The middle of each group of trees on the lawns, as (x, z).
const GROVES: [[f32; 2]; 9] = [
    [-5.0, 57.0],
    [26.0, 57.0],
    [-30.0, 56.0],
    [-52.0, 46.0],
    [-84.0, 40.0],
    [80.0, 34.0],
    [-66.0, -44.0],
    [-20.0, -76.0],
    [-94.0, -42.0],
];

pub fn build(kit: &mut Kit) {
    let east = "Spirals · Doorways · Beams · Trouble · Camera · Pool";
    arch(kit, "East arch", 10.0, 90.0, east);
    arch(kit, "West arch", -10.0, -90.0, "Circuit · Slopes · Corridor · Arena · Ledges · Wall run");
    let left = [("Spirals", "stairs", 90.0), ("Beams", "beams", 110.0), ("Pool", "pool", 135.0)];
    signpost(kit, [4.2, 7.2], left);
    let right = [
        ("Circuit", "accent", -60.0),
        ("Slopes", "slopes", -85.0),
        ("Wall run", "runnable", -100.0),
    ];
    signpost(kit, [-4.2, 7.2], right);
    let back = [("Gaps", "gaps", 180.0), ("Doorways", "doorways", 95.0), ("Arena", "arena", -95.0)];
    signpost(kit, [-5.2, -7.2], back);
    end_gate(kit, "TROUBLE", 56.0, 90.0, "trouble");
    end_gate(kit, "WALL RUN", -71.0, -90.0, "runnable");
    kit.group("Avenue trees", [0.0; 3], 0.0, |kit| {
        let (north, south) = (NORTH_TREES.map(|x| [x, 6.0]), SOUTH_TREES.map(|x| [x, -6.0]));
        for [x, z] in north.into_iter().chain(south) {
            kit.block("Planter", [x - 0.9, 0.0, z - 0.9], [x + 0.9, 0.4, z + 0.9], "brick");
            tree(kit, [x, z], 7.0);
        }
    });
    kit.group("Groves", [0.0; 3], 0.0, |kit| {
        for [x, z] in GROVES {
            for (dx, dz, height) in [(-6.0, -1.0, 10.0), (0.0, 1.5, 13.0), (6.5, -0.5, 11.0)] {
                tree(kit, [x + dx, z + dz], height);
            }
        }
    });
    kit.group("Lighthouse", [-36.0, -PLINTH, -62.0], 0.0, lighthouse);
}

/// An arch over the avenue under a slatted roof. It lists what lies the way that `yaw` faces.
fn arch(kit: &mut Kit, name: &str, x: f32, yaw: f32, beyond: &str) {
    const TOP: f32 = 7.2;
    kit.group(name, [x, 0.0, 0.0], yaw, |kit| {
        for side in [-1.0, 1.0] {
            kit.block("Pier", [7.0 * side, 0.0, -0.5], [8.0 * side, TOP, 0.5], "brick");
            kit.block("Beam", [7.3 * side, TOP, -3.2], [7.7 * side, TOP + 0.35, 3.2], "timber");
        }
        kit.block("Lintel", [-7.0, TOP - 1.3, -0.4], [7.0, TOP, 0.4], "board");
        kit.lettering(beyond, [0.0, TOP - 0.65, -0.405], 0.0, 0.5, LIGHT_INK);
        kit.lettering("Start · Stairs · Gaps", [0.0, TOP - 0.65, 0.405], 180.0, 0.5, LIGHT_INK);
        for z in [-2.8, -1.5, 1.5, 2.8] {
            kit.block("Slat", [-8.4, TOP + 0.35, z - 0.35], [8.4, TOP + 0.5, z + 0.35], "timber");
        }
    });
}

fn signpost(kit: &mut Kit, [x, z]: [f32; 2], fingers: [Finger; 3]) {
    kit.group("Signpost", [x, 0.0, z], 0.0, |kit| {
        kit.piece("post", "Post", [0.0, 2.05, 0.0], [0.12, 4.1, 0.12], 0.0, "board");
        for ((section, colour, yaw), y) in fingers.into_iter().zip([3.8, 3.35, 2.9]) {
            kit.group(section, [0.0, y, 0.0], yaw, |kit| {
                kit.block("Board", [-0.03, -0.18, 0.06], [0.03, 0.18, 1.5], "line");
                let tip =
                    kit.piece("block", "Tip", [0.0, 0.0, 1.5], [0.07, 0.255, 0.255], 0.0, colour);
                kit.scene.graph[tip].set_rotation_x(45_f32.to_radians());
                for (x, yaw) in [(-0.035, 90.0), (0.035, -90.0)] {
                    kit.lettering(section, [x, 0.0, 0.7], yaw, 0.27, DARK_INK);
                }
            });
        }
    });
}

/// A tall gate that closes the view along the avenue.
fn end_gate(kit: &mut Kit, title: &str, x: f32, yaw: f32, colour: &str) {
    kit.group(title, [x, 0.0, 0.0], yaw, |kit| {
        for side in [-1.0, 1.0] {
            kit.block("Tower", [8.0 * side, -PLINTH, -1.0], [10.0 * side, 13.0, 1.0], colour);
        }
        kit.block("Panel", [-8.0, 8.0, -0.4], [8.0, 11.5, 0.4], "board");
        kit.lettering(title, [0.0, 9.75, -0.41], 0.0, 2.4, LIGHT_INK);
    });
}

fn tree(kit: &mut Kit, [x, z]: [f32; 2], height: f32) {
    // Any turn will do, as long as neighbours differ.
    kit.group("Tree", [x, -PLINTH, z], 37.0 * (x + z), |kit| {
        let (trunk, width) = (0.5 * height, 0.045 * height);
        kit.piece("post", "Trunk", [0.0, trunk / 2.0, 0.0], [width, trunk, width], 0.0, "timber");
        let size = [0.62 * height, 0.54 * height, 0.62 * height];
        kit.piece("foliage", "Crown", [0.0, 0.46 * height, 0.0], size, 0.0, "leaves");
    });
}

fn lighthouse(kit: &mut Kit) {
    for storey in 0..6_u8 {
        let (y, width) = (4.0 * f32::from(storey) + 2.0, 7.0 - 0.5 * f32::from(storey));
        let colour = if storey % 2 == 0 { "line" } else { "accent" };
        kit.piece("post", "Storey", [0.0, y, 0.0], [width, 4.0, width], 0.0, colour);
    }
    kit.piece("post", "Gallery", [0.0, 24.2, 0.0], [6.5, 0.4, 6.5], 0.0, "board");
    kit.piece("post", "Lantern", [0.0, 25.6, 0.0], [3.0, 2.4, 3.0], 0.0, "ladder");
    kit.piece("post", "Roof", [0.0, 27.0, 0.0], [4.2, 0.4, 4.2], 0.0, "board");
}
