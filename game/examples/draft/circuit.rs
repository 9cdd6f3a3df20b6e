//! The circuit: a raised lap round the stairs, from one side of the spawn to the other.
//!
//! It is laid out in the gym's own axes, since it threads between the other sections. It leaves the
//! strip beside the stairs clear, because scenarios that were written for the first release walk there.

use footwork::{PlatformKind, StationKind, SurfaceKind};

use crate::kit::{At, DARK_INK, Kit, LIGHT_INK, PLINTH};

/// The height of the deck, and how thick it is.
const DECK: f32 = 6.0;
const SLAB: f32 = 0.4;

/// The middles of the four straights: out along Z, across along X, over the ice along Z, and back along X.
const OUT: f32 = -15.5;
const ACROSS: f32 = 50.0;
const TURN: f32 = 68.0;
const BACK: f32 = 39.0;

/// The middle of the ramp down to the finish.
const HOME: f32 = 14.35;

/// The heights of the diving tower, the water and the pool's edge.
const TOWER: f32 = 10.0;
const SURFACE: f32 = 3.2;
const EDGE: f32 = SURFACE + 0.3;

/// Par at the finish. Par times are those of `scenarios/gym/circuit.ron` plus 10%, rounded up to a half second.
const PAR: f32 = 50.5;

struct Checkpoint {
    /// The obstacle before it, and the one after.
    passed: &'static str,
    next: &'static str,
    at: At,
    yaw: f32,
    par: f32,
    hint: &'static str,
    /// The route's points on the way to it.
    via: &'static [At],
}

const CHECKPOINTS: [Checkpoint; 8] = [
    Checkpoint {
        passed: "Stairs",
        next: "Gaps",
        at: [OUT, DECK, 29.5],
        yaw: 0.0,
        par: 3.0,
        hint: "Sprint {sprint}, and jump {jump} at each edge.",
        via: &[[OUT, 0.0, 16.0], [OUT, DECK, 27.5]],
    },
    Checkpoint {
        passed: "Gaps",
        next: "Beam",
        at: [-8.5, DECK, ACROSS],
        yaw: 90.0,
        par: 9.0,
        hint: "Line up with the beam, and keep going.",
        via: &[[OUT, DECK, ACROSS - 2.0], [OUT + 2.0, DECK, ACROSS]],
    },
    Checkpoint {
        passed: "Beam",
        next: "Low door",
        at: [7.5, DECK, ACROSS],
        yaw: 90.0,
        par: 12.5,
        hint: "Crouch {crouch} under the door.",
        via: &[],
    },
    Checkpoint {
        passed: "Low door",
        next: "Platforms",
        at: [16.0, DECK, ACROSS],
        yaw: 90.0,
        par: 15.0,
        hint: "Stand up, and jump {jump} from platform to platform.",
        via: &[],
    },
    Checkpoint {
        passed: "Platforms",
        next: "Ice",
        at: [39.5, DECK, ACROSS],
        yaw: 90.0,
        par: 20.0,
        hint: "Ice: turn early, or let the rail do it.",
        via: &[],
    },
    Checkpoint {
        passed: "Ice",
        next: "Wall runs",
        at: [60.0, DECK, BACK],
        yaw: -90.0,
        par: 31.5,
        hint: "Sprint {sprint} beside the wall and jump {jump}. Jump again to cross to the last one.",
        via: &[
            [TURN - 4.0, DECK, ACROSS],
            [TURN, DECK, ACROSS - 4.0],
            [TURN, DECK, BACK + 2.0],
            [TURN - 2.0, DECK, BACK],
        ],
    },
    Checkpoint {
        passed: "Wall runs",
        next: "Ladder",
        at: [24.0, DECK, BACK],
        yaw: -90.0,
        par: 39.5,
        hint: "Run into the ladder. Sprinting {sprint} climbs faster.",
        via: &[
            [55.0, DECK, BACK + 1.5],
            [35.0, DECK, BACK + 1.5],
            [32.0, DECK, BACK - 0.5],
            [26.0, DECK, BACK - 0.5],
        ],
    },
    Checkpoint {
        passed: "Ladder",
        next: "Dive",
        at: [18.5, TOWER, BACK - 1.2],
        yaw: 180.0,
        par: 42.5,
        hint: "Dive, look up to surface, and swim to the orange edge.",
        via: &[[21.0, DECK, BACK], [20.8, TOWER, BACK], [19.5, TOWER, BACK]],
    },
];

/// From the last checkpoint to the finish.
const LAST_LEG: [At; 6] = [
    [18.0, TOWER, 36.5],
    [16.5, SURFACE - 1.0, 31.5],
    [HOME, SURFACE - 1.0, 27.0],
    [HOME, EDGE, 24.5],
    [HOME, 0.0, 16.0],
    [HOME, 0.0, 11.0],
];

pub fn build(kit: &mut Kit) {
    kit.station("Circuit", StationKind::Section, [OUT, 0.0, 4.0], 0.0, &[]);
    let points = CHECKPOINTS.iter().flat_map(|it| it.via.iter().copied().chain([it.at]));
    let route: Vec<_> = points.chain(LAST_LEG).collect();
    let start = kit.station("circuit", StationKind::Circuit, [OUT, 0.0, 11.0], 0.0, &route);
    kit.time(start, PAR, "Sprint {sprint} up the stairs. The clock starts at the gate.");
    for (number, it) in (1..).zip(&CHECKPOINTS) {
        let station = kit.station(it.passed, StationKind::Checkpoint, it.at, it.yaw, &[]);
        kit.time(station, it.par, it.hint);
        kit.group(&format!("Checkpoint {number}"), it.at, it.yaw, |kit| {
            kit.gate(it.next, &format!("checkpoint {number}"), [0.0; 3], "accent");
        });
    }
    for (name, build) in [
        ("Start and finish", start_and_finish as fn(&mut Kit)),
        ("Stairs", stairs),
        ("Gaps", gaps),
        ("Beam and door", beam_and_door),
        ("Platforms", platforms),
        ("Ice", ice),
        ("Wall runs", wall_runs),
        ("Tower and pool", tower_and_pool),
    ] {
        kit.group(name, [0.0; 3], 0.0, build);
    }
}

/// A piece of deck between two corners, given as (x, z), on a column under its middle.
fn deck(kit: &mut Kit, from: [f32; 2], to: [f32; 2], material: &str) {
    kit.block("Deck", [from[0], DECK - SLAB, from[1]], [to[0], DECK, to[1]], material);
    column(kit, [(from[0] + to[0]) / 2.0, (from[1] + to[1]) / 2.0], DECK - SLAB);
}

fn column(kit: &mut Kit, [x, z]: [f32; 2], top: f32) {
    kit.block("Column", [x - 0.4, -PLINTH, z - 0.4], [x + 0.4, top, z + 0.4], "wall");
}

fn start_and_finish(kit: &mut Kit) {
    kit.block("Floor", [12.0, -PLINTH, 8.0], [14.0, 0.0, 26.0], "floor");
    for (title, x) in [("START", OUT), ("FINISH", HOME)] {
        kit.group(title, [x, 0.0, 13.5], 0.0, |kit| {
            kit.block("Left pier", [1.0, 0.0, -0.2], [1.2, 4.0, 0.2], "accent");
            kit.block("Right pier", [-1.2, 0.0, -0.2], [-1.0, 4.0, 0.2], "accent");
            kit.block("Banner", [-1.9, 4.0, -0.2], [1.9, 5.3, 0.2], "accent");
            for (z, yaw) in [(-0.205, 0.0), (0.205, 180.0)] {
                kit.lettering(title, [0.0, 4.65, z], yaw, 0.9, LIGHT_INK);
            }
            for square in 0..10_u8 {
                let (x, z) = (f32::from(square / 2) * 0.4 - 1.0, f32::from(square % 2) * 0.4 - 0.4);
                let ink = if (square / 2 + square) % 2 == 0 { "board" } else { "line" };
                kit.stripe("Line", [x, z], [x + 0.4, z + 0.4], 0.0, ink);
            }
        });
    }
    kit.group("Title", [OUT, 0.0, 23.0], 0.0, |kit| {
        for x in [-1.15, 1.15] {
            kit.block("Leg", [x - 0.15, 0.0, -0.15], [x + 0.15, 9.0, 0.15], "board");
        }
        kit.block("Panel", [-3.8, 9.0, -0.2], [3.8, 11.2, 0.2], "accent");
        kit.lettering("CIRCUIT", [0.0, 10.1, -0.205], 0.0, 1.65, LIGHT_INK);
    });
    kit.stripe("Way from the spawn", [OUT - 0.15, -0.15], [-2.5, 0.15], 0.0, "accent");
    kit.stripe("Way to the start", [OUT - 0.15, 0.15], [OUT + 0.15, 9.5], 0.0, "accent");
    kit.floor_lettering("CIRCUIT", [-5.0, 0.0, 1.0], 0.0, 0.6, DARK_INK);
}

fn stairs(kit: &mut Kit) {
    const STEPS: u8 = 24;
    for step in 1..STEPS {
        let (top, z) = (DECK * f32::from(step) / f32::from(STEPS), 15.5 + 0.5 * f32::from(step));
        let (from, to) = ([OUT - 1.0, (top - 0.6).max(0.0), z], [OUT + 1.0, top, z + 0.5]);
        kit.block(&format!("Step {step}"), from, to, "stairs");
    }
    column(kit, [OUT, 23.0], 3.1);
}

fn gaps(kit: &mut Kit) {
    let pads = [(27.5, 33.0), (34.5, 38.0), (40.0, 43.5), (45.75, ACROSS + 2.0)];
    for (near, far) in pads {
        deck(kit, [OUT - 2.0, near], [OUT + 2.0, far], "gaps");
    }
}

fn beam_and_door(kit: &mut Kit) {
    let [south, north] = [ACROSS - 2.0, ACROSS + 2.0];
    deck(kit, [OUT + 2.0, south], [-5.0, north], "floor");
    kit.block("Beam", [-5.0, DECK - SLAB, ACROSS - 0.2], [5.0, DECK, ACROSS + 0.2], "beams");
    deck(kit, [5.0, south], [12.0, north], "floor");
    deck(kit, [12.0, south], [19.0, north], "floor");
    kit.group("Low door", [11.5, DECK, ACROSS], 90.0, |kit| {
        kit.block("Left wall", [0.7, 0.0, -0.3], [3.2, 3.2, 0.3], "doorways");
        kit.block("Right wall", [-3.2, 0.0, -0.3], [-0.7, 3.2, 0.3], "doorways");
        kit.block("Lintel", [-0.7, 1.5, -0.3], [0.7, 3.2, 0.3], "doorways");
        kit.lettering("CROUCH", [0.0, 2.1, -0.305], 0.0, 0.55, DARK_INK);
    });
}

fn platforms(kit: &mut Kit) {
    let (from, to) = ([20.2, DECK - SLAB, ACROSS - 3.2], [24.2, DECK, ACROSS + 0.4]);
    let shuttle = kit.block("Shuttle", from, to, "trouble");
    kit.moves(shuttle, PlatformKind::Shuttle, [0.0, 0.0, 2.8], 2.0);
    kit.block("Rail", [21.9, DECK - 0.8, ACROSS - 3.0], [22.5, DECK - 0.5, ACROSS + 3.0], "wall");
    column(kit, [22.2, ACROSS], DECK - 0.8);

    let turntable = kit.group("Turntable", [28.0, DECK, ACROSS], 0.0, |kit| {
        kit.piece("drum", "Disc", [0.0, -SLAB / 2.0, 0.0], [5.5, SLAB, 5.5], 0.0, "trouble");
        kit.stripe("Hand", [-0.1, -2.7], [0.1, 2.7], 0.0, "line");
    });
    kit.moves(turntable, PlatformKind::Spin, [0.0; 3], 1.0);
    column(kit, [28.0, ACROSS], DECK - 0.5);

    let (from, to) = ([32.0, DECK - 1.5, ACROSS - 1.8], [35.8, DECK - 0.35, ACROSS + 1.8]);
    let lift = kit.block("Lift", from, to, "trouble");
    kit.moves(lift, PlatformKind::Shuttle, [0.0, 0.7, 0.0], 1.5);
    column(kit, [33.9, ACROSS], DECK - 0.7);
    deck(kit, [37.0, ACROSS - 2.0], [42.0, ACROSS + 2.0], "floor");
}

fn ice(kit: &mut Kit) {
    let ([south, north], [west, east]) = ([ACROSS - 2.5, ACROSS + 2.5], [TURN - 2.5, TURN + 2.5]);
    let rink = kit.group("Rink", [0.0; 3], 0.0, |kit| {
        kit.block("Straight", [42.0, DECK - SLAB, south], [east, DECK, north], "ice");
        kit.block("Bend", [west, DECK - SLAB, BACK + 4.0], [east, DECK, south], "ice");
    });
    kit.surface(rink, SurfaceKind::Ice, "ice");
    for x in [48.0, 58.0, TURN] {
        column(kit, [x, ACROSS], DECK - SLAB);
    }
    let [low, high] = [DECK - SLAB, DECK + 0.8];
    kit.block("Side rail", [TURN - 8.0, low, north], [east + 0.3, high, north + 0.3], "corridor");
    kit.block("End rail", [east, low, BACK - 2.0], [east + 0.3, high, north], "corridor");
    deck(kit, [west, BACK - 2.0], [east, BACK + 4.0], "floor");
}

/// One wall over 7 m, and then two over 12.5 m.
fn wall_runs(kit: &mut Kit) {
    let [south, north] = [BACK - 2.0, BACK + 2.0];
    deck(kit, [52.0, south], [TURN - 2.5, north], "floor");
    deck(kit, [39.5, south], [45.0, north], "floor");
    deck(kit, [21.0, south], [27.0, north], "floor");
    let walls = [([44.0, 55.0], north), ([32.5, 42.0], north), ([27.0, 35.5], BACK - 1.4)];
    for ([from, to], z) in walls {
        kit.runnable(|kit| {
            kit.block("Wall", [from, DECK - 1.5, z], [to, DECK + 5.5, z + 0.4], "runnable");
        });
        for x in [from + 1.0, to - 1.0] {
            column(kit, [x, z + 0.2], DECK - 1.5);
        }
    }
}

fn tower_and_pool(kit: &mut Kit) {
    let ([west, east], [south, north]) = ([12.9, 22.0], [26.0, BACK - 2.0]);
    kit.block("Tower", [16.0, -PLINTH, north], [21.0, TOWER, BACK + 2.0], "brick");
    kit.ladder("Ladder", [21.0, DECK, BACK], TOWER - DECK, -90.0);
    for (name, from, to) in [
        ("West side", [west - 0.4, south], [west, north + 0.4]),
        ("East side", [east, south], [east + 0.4, north + 0.4]),
        ("North side", [west, north], [16.0, north + 0.4]),
        ("Corner", [21.0, north], [east, north + 0.4]),
        ("South side", [15.6, south - 0.4], [east + 0.4, south]),
    ] {
        kit.block(name, [from[0], -PLINTH, from[1]], [to[0], EDGE, to[1]], "pool");
    }
    kit.block("Bottom", [west, -PLINTH, south], [east, 0.01, north], "pool");
    kit.ramp("Beach", [east - 2.0, 0.0, south], [east, EDGE, south + 8.0], 180.0, "pool");
    kit.water([west, 0.0, south], [east, SURFACE, north]);
    kit.block("Way out", [west - 0.4, -PLINTH, 24.5], [15.6, EDGE, south], "accent");
    kit.ramp("Way down", [13.1, 0.0, 16.0], [15.6, EDGE, 24.5], 0.0, "accent");
}
