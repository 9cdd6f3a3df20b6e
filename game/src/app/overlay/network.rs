//! The network overlay: the connection's figures, and a ghost where the server last had the body.

use footwork_core::{
    glam::DVec3,
    net::{Client, Connection},
};
use fyrox::{core::algebra::Matrix4, scene::debug::SceneDrawingContext};

use super::ORANGE;
use crate::convert::to_engine;

pub(super) fn draw(lines: &mut SceneDrawingContext, client: &Client) {
    let Some((body, rules)) = client.servers_body().zip(client.rules()) else { return };
    let tuning = &rules.loadout.tuning;
    let (radius, height) = (tuning.capsule_radius, body.stance.height(tuning));
    let [low, high] = [radius, height - radius].map(|up| to_engine(body.feet + DVec3::Y * up));
    lines.draw_segment_capsule(low, high, radius as f32, 3, 10, Matrix4::identity(), ORANGE);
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
