//! The trail of the last few seconds, with each take-off, apex and landing.

use footwork_controller::glam::DVec3;
use footwork_tools::workbench::{History, TrailMarker};
use fyrox::{
    core::color::Color,
    scene::debug::{Line, SceneDrawingContext},
};

use super::{BLUE, ORANGE};
use crate::convert::to_engine;

const SECONDS: f64 = 10.0;

/// Keeps the trail off the floor, in metres.
const LIFT: DVec3 = DVec3::new(0.0, 0.02, 0.0);

pub(super) fn draw(lines: &mut SceneDrawingContext, history: &History) {
    let moments = history.last(SECONDS);
    for (from, to) in moments.clone().zip(moments.clone().skip(1)).filter(|(_, to)| !to.is_cut) {
        let [begin, end] = [from, to].map(|moment| to_engine(moment.feet + LIFT));
        lines.add_line(Line { begin, end, color: BLUE });
    }
    for (waymark, position) in moments.filter_map(|moment| moment.waymark) {
        let colour = match waymark {
            TrailMarker::TakeOff => BLUE,
            TrailMarker::Apex => Color::opaque(20, 20, 20),
            TrailMarker::Landing => ORANGE,
        };
        lines.draw_sphere(to_engine(position + LIFT), 8, 8, 0.09, colour);
    }
}

/// The last whole jump.
pub(super) fn describe(history: &History) -> [String; 2] {
    let draw_commands: Vec<_> = history.last(SECONDS).filter_map(|moment| moment.waymark).collect();
    let jump = draw_commands.windows(3).rev().find_map(|draw_commands| match *draw_commands {
        [(TrailMarker::TakeOff, from), (TrailMarker::Apex, top), (TrailMarker::Landing, to)] => {
            let length = (to - from).with_y(0.0).length();
            Some(format!(
                "Last jump: {:.0} cm long, {:.0} cm high",
                100.0 * length,
                100.0 * (top.y - from.y)
            ))
        }
        _ => None,
    });
    [
        jump.unwrap_or("No jump yet".to_owned()),
        "take-off blue, apex black, landing orange".to_owned(),
    ]
}
