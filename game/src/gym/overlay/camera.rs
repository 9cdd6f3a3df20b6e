//! The camera overlay: the ladder, the blend, and the probes that voted in this frame.

use footwork_camera::{Purpose, Report};
use fyrox::scene::debug::{Line, SceneDrawingContext};

use super::{BLUE, ORANGE};
use crate::convert::to_engine;

pub(super) fn draw(lines: &mut SceneDrawingContext, report: &Report) {
    for probe in &report.probes {
        let color =
            if matches!(probe.purpose, Purpose::Feeler | Purpose::Arm) { ORANGE } else { BLUE };
        lines.add_line(Line { begin: to_engine(probe.from), end: to_engine(probe.to), color });
        // The far end of the arm's own probe is the camera.
        if probe.purpose != Purpose::Arm {
            lines.draw_sphere(to_engine(probe.from), 6, 6, 0.03, color);
        }
    }
}

pub(super) fn describe(report: &Report) -> [String; 2] {
    let ladder = report.ladder.iter().map(|offer| {
        let arrow = if report.winner == Some(offer.rung) { "  << wins" } else { "" };
        format!(
            "{} {}: {}{arrow}",
            offer.priority,
            offer.rung.name().replace('_', " "),
            offer.rig.as_deref().unwrap_or("no claim")
        )
    });
    let blend: Vec<_> = report
        .blend
        .iter()
        .map(|(rig, fraction)| format!("{rig} {:.0}%", 100.0 * fraction))
        .collect();
    let centimetres = |metres: f64| format!("{:.0} cm", (100.0 * metres).round() + 0.0);
    let [left, right] = report.room.map(|room| room.map_or("open".to_owned(), centimetres));
    let middle = match (report.room, report.is_middle_clear) {
        ([Some(_), Some(_)], true) => ", middle clear",
        ([Some(_), Some(_)], false) => ", middle BLOCKED",
        _ => "",
    };
    let [ask, slide, turn] =
        [report.centring.ask, report.centring.slide, report.centring.turn].map(centimetres);
    let [taken, felt] = report.shortened.map(centimetres);
    let notes = [
        (report.winner.is_none(), "no claim has a rig: the fallback stands in"),
        (report.is_waiting, "waiting for an occluder to pass"),
        (report.abstained, "the probe began in a solid, and abstains"),
    ];
    let follows = if report.is_steering {
        "steering".to_owned()
    } else {
        format!("follows {:.0}%", 100.0 * report.follows)
    };
    let details = [
        format!("blend: {}", blend.join(", ")),
        format!("room: left {left}, right {right}{middle}"),
        format!("gap: asks {ask}, slide {slide}, turn {turn}"),
        format!("arm: {taken} shorter, {felt} by feelers"),
        format!("{follows}, shakes {}", report.shakes),
    ];
    let sequence =
        report.sequence.iter().map(|(name, time)| format!("sequence: {name} at {time:.1} s"));
    let notes = notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned());
    let lines: Vec<_> = ladder.chain(details).chain(sequence).chain(notes).collect();
    [format!("Camera: {}", report.preset), lines.join("\n")]
}
