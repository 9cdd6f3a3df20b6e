//! Gaps, ledges and beams. They stand on the floor, so every pit is open at its sides.

use footwork::{GapClaim, StationKind};

use crate::kit::{DARK_INK, Kit, LIGHT_INK};

struct Gap {
    cm: u16,
    note: &'static str,
    walk: GapClaim,
    sprint: GapClaim,
}

pub fn gaps(kit: &mut Kit) {
    use GapClaim::{Makes, Never, Unclaimed};
    kit.entrance(
        "Gaps",
        "Left: the checklist.\nRight: for livelier tunings.",
        10.0,
        [8.3, 5.4],
        "gaps",
    );
    kit.floor(10.0, 84.0);
    let checked = [
        Gap { cm: 150, note: "at a walk", walk: Makes, sprint: Unclaimed },
        Gap { cm: 200, note: "at a walk", walk: Makes, sprint: Unclaimed },
        Gap { cm: 250, note: "only at a sprint", walk: Never, sprint: Makes },
        Gap { cm: 300, note: "never", walk: Unclaimed, sprint: Never },
    ];
    let long = [350, 450, 550, 650].map(|cm| Gap {
        cm,
        note: "livelier tunings",
        walk: Unclaimed,
        sprint: Unclaimed,
    });
    kit.group("Checklist lane", [4.0, 0.0, 0.0], 0.0, |kit| gap_lane(kit, &checked, 1.0));
    kit.group("Long lane", [-4.0, 0.0, 0.0], 0.0, |kit| gap_lane(kit, &long, -1.0));
}

/// Decks in a row. `outside` is the side, along X, that their ways back up are on.
fn gap_lane(kit: &mut Kit, gaps: &[Gap], outside: f32) {
    const HEIGHT: f32 = 1.5;
    const LENGTH: f32 = 11.0;
    let mut z = 6.0;
    kit.ramp("Way up", [-2.0, 0.0, 2.0], [2.0, HEIGHT, z], 0.0, "wall");
    for gap in gaps {
        let (width, title) = (f32::from(gap.cm) / 100.0, "{gap} cm");
        kit.group(&format!("Gap {}", gap.cm), [0.0, 0.0, z], 0.0, |kit| {
            kit.block("Deck", [-2.0, 0.0, 0.0], [2.0, HEIGHT, LENGTH], "gaps");
            kit.ramp(
                "Way back up",
                [2.0 * outside, 0.0, 0.0],
                [5.0 * outside, HEIGHT, 2.0],
                -90.0 * outside,
                "wall",
            );
            kit.stripe("Take-off", [-2.0, LENGTH - 0.2], [2.0, LENGTH], HEIGHT, "line");
            kit.floor_lettering(title, [0.0, HEIGHT, LENGTH - 2.0], 0.0, 1.0, LIGHT_INK);
            kit.gate(title, gap.note, [0.0, HEIGHT, LENGTH - 0.6], "gaps");
            let kind = StationKind::Gap { walk: gap.walk, sprint: gap.sprint };
            kit.station(
                &gap.cm.to_string(),
                kind,
                [0.0, HEIGHT, 1.0],
                0.0,
                &[[0.0, HEIGHT, LENGTH + width + 3.0]],
            );
        });
        z += LENGTH + width;
    }
    kit.block("Last deck", [-2.0, 0.0, z], [2.0, HEIGHT, z + 7.0], "gaps");
    kit.ramp("Way down", [-2.0, 0.0, z + 7.0], [2.0, HEIGHT, z + 11.0], 180.0, "wall");
}

pub fn ledges(kit: &mut Kit) {
    const EDGE: f32 = 12.0;
    const BACK: [f32; 2] = [22.5, 25.5];
    kit.entrance("Ledges", "The way up is at the back,\non the left", 16.0, [12.6, 10.5], "ledges");
    kit.floor(16.0, 28.0);
    let drops = [
        (100_u16, StationKind::SoftLedge, "soft landing"),
        (200, StationKind::SoftLedge, "soft landing"),
        (300, StationKind::HardLedge, "hard landing"),
        (500, StationKind::DamagingLedge, "fall damage"),
    ];
    let mut below = 0.0;
    for ((cm, kind, note), x) in drops.into_iter().zip([8.25, 1.75, -4.75, -11.25]) {
        let (height, title) = (f32::from(cm) / 100.0, "{drop} cm");
        kit.group(&format!("Ledge {cm}"), [x, 0.0, 0.0], 0.0, |kit| {
            kit.block("Deck", [-1.75, 0.0, EDGE], [1.75, height, BACK[1]], "ledges");
            if below > 0.0 {
                kit.block("Bridge", [1.75, 0.0, BACK[0]], [4.75, below, BACK[1]], "wall");
            }
            kit.ramp("Way up", [1.75, below, BACK[0]], [4.75, height, BACK[1]], -90.0, "wall");
            kit.stripe("Edge", [-1.75, EDGE], [1.75, EDGE + 0.2], height, "line");
            kit.lettering(title, [0.0, height - 0.5, EDGE - 0.005], 0.0, 0.8, LIGHT_INK);
            kit.floor_lettering(title, [0.0, height, EDGE + 2.0], 180.0, 0.9, LIGHT_INK);
            kit.floor_lettering(note, [0.0, 0.0, EDGE - 2.0], 0.0, 0.7, DARK_INK);
            kit.station(&cm.to_string(), kind, [0.0, height, EDGE + 10.0], 180.0, &[]);
            if cm == 200 {
                kit.station(
                    "timing",
                    StationKind::JumpTiming,
                    [0.0, height, EDGE + 10.0],
                    180.0,
                    &[],
                );
            }
        });
        below = height;
    }
}

pub fn beams(kit: &mut Kit) {
    // High enough to walk under a beam.
    const HEIGHT: f32 = 2.5;
    const SPAN: [f32; 2] = [17.0, 27.0];
    kit.entrance(
        "Beams",
        "30 cm wide and 10 m long,\nover a 250 cm drop",
        10.0,
        [6.0, 3.5],
        "beams",
    );
    kit.floor(10.0, 38.0);
    kit.ramp("Way up", [-3.0, 0.0, 1.5], [3.0, HEIGHT, 6.0], 0.0, "beams");
    kit.block("Near deck", [-6.0, 0.0, 6.0], [6.0, HEIGHT, SPAN[0]], "wall");
    kit.block("Far deck", [-6.0, 0.0, SPAN[1]], [6.0, HEIGHT, 31.0], "wall");
    kit.ramp("Way down", [-3.0, 0.0, 31.0], [3.0, HEIGHT, 35.5], 180.0, "beams");
    for (name, x) in [("Left beam", 4.0), ("Middle beam", 0.0), ("Right beam", -4.0)] {
        kit.group(name, [x, 0.0, 0.0], 0.0, |kit| {
            kit.block("Beam", [-0.15, HEIGHT - 0.4, SPAN[0]], [0.15, HEIGHT, SPAN[1]], "beams");
            kit.stripe("Lead-in", [-0.15, SPAN[0] - 2.0], [0.15, SPAN[0]], HEIGHT, "beams");
        });
    }
    kit.floor_lettering("{beam} cm", [0.0, HEIGHT, SPAN[0] - 3.2], 0.0, 1.0, DARK_INK);
    kit.gate("{beam} cm", "wide, and 10 m long", [0.0, HEIGHT, SPAN[0] - 0.4], "beams");
    kit.station(
        "beam",
        StationKind::Beam,
        [0.0, HEIGHT, SPAN[0] - 10.0],
        0.0,
        &[[0.0, HEIGHT, SPAN[0] + 5.0]],
    );
}
