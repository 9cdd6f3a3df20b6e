//! The network overlay: the connection's figures, and a ghost where the server last had the body.

use footwork_controller::{glam::DVec3, math::rotation};
use footwork_net::{Client, Connection};
use fyrox::scene::debug::{Line, SceneDrawingContext};

use super::ORANGE;
use crate::convert::to_engine;

pub(super) fn draw(lines: &mut SceneDrawingContext, client: &Client) {
    let Some((body, rules)) = client.servers_body().zip(client.rules()) else { return };
    let tuning = &rules.loadout.tuning;
    let (radius, height) = (tuning.capsule_radius, body.stance.height(tuning));
    let out = |yaw: u16| rotation(f64::from(yaw) + body.facing, 0.0, 0.0).z_axis * radius;
    let mut line = |from: DVec3, to: DVec3| {
        let [begin, end] = [from, to].map(|point| to_engine(body.feet + point));
        lines.add_line(Line { begin, end, color: ORANGE });
    };
    for yaw in (0..360).step_by(15) {
        for level in [DVec3::ZERO, DVec3::Y * height] {
            line(level + out(yaw), level + out(yaw + 15));
        }
        // None is ahead, where it would cross the first-person view.
        if yaw % 180 == 90 {
            line(out(yaw), out(yaw) + DVec3::Y * height);
        }
    }
}

pub(super) fn describe(connection: &Connection) -> [String; 2] {
    let (stats, emulated) = (connection.client.stats(), connection.conditions);
    let mut details = vec![
        format!("round trip {:.0} ms, loss {:.0}%", 1e3 * stats.round_trip, 100.0 * stats.loss),
        format!("down {:.1} kB/s, {} commands in hand", stats.bytes_a_second / 1e3, stats.buffered),
        format!(
            "corrections {}, over 1 cm {}, largest {:.1} cm",
            stats.corrections,
            stats.corrections_over_1cm,
            100.0 * stats.largest_correction
        ),
        format!("other players {}", connection.client.remotes().count()),
    ];
    details.extend((emulated != Default::default()).then(|| format!("emulating {emulated}")));
    [format!("Network: {}", connection.server()), details.join("\n")]
}
