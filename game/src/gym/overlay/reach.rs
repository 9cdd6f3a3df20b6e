//! The overlay that paints where the player can go. The search runs in the background.

use std::{
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use footwork_controller::{glam::DVec3, movement::Loadout};
use footwork_player::level::Level;
use footwork_tools::reach::{Cover, Options, Reach, ReachError};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

use crate::ReachPaint;

/// The search starts once the overlay has been on for this long, so stepping past it costs nothing.
const DWELL: Duration = Duration::from_secs(1);

/// It goes this far from the spawn, in metres.
const WITHIN: f64 = 250.0;

type Explored = Result<Reach, ReachError>;

#[derive(Default)]
pub(in crate::gym) struct ReachOverlay {
    shown_since: Option<Instant>,
    running: Option<JoinHandle<(Loadout, Explored)>>,
    /// The last map, and what the character moved by.
    map: Option<(Loadout, Explored)>,
    paint: Option<ReachPaint>,
}

impl ReachOverlay {
    /// Keeps the painted map up to date. `loadout` is the player's while the overlay is on.
    pub fn follow(&mut self, graph: &mut Graph, level: &Level, loadout: Option<&Loadout>) {
        if let Some(finished) = self.running.take_if(|it| it.is_finished()) {
            self.map = finished.join().ok();
        }
        self.map.take_if(|(mapped, _)| loadout.is_some_and(|it| it != mapped));
        if let Some(paint) = self.paint.take_if(|_| loadout.is_none() || self.map.is_none()) {
            graph.remove_node(paint.root);
        }
        self.shown_since = loadout.map(|_| self.shown_since.unwrap_or_else(Instant::now));
        let Some(loadout) = loadout else { return };
        match &self.map {
            Some((_, Ok(reach))) if self.paint.is_none() => {
                self.paint = Some(ReachPaint::add(graph, graph.get_root(), reach));
            }
            None if self.running.is_none()
                && self.shown_since.is_some_and(|it| it.elapsed() > DWELL) =>
            {
                let (level, loadout) = (level.clone(), loadout.clone());
                self.running = Some(thread::spawn(move || {
                    let options = Options {
                        from: level.spawn(&loadout.tuning),
                        within: Some(WITHIN),
                        ..Options::default()
                    };
                    let explored = Reach::explore(&level.world, &loadout, &options, &mut |_| {});
                    (loadout, explored)
                }));
            }
            _ => {}
        }
    }

    /// Its headline and its details, for a player at `feet`.
    pub fn describe(&self, feet: DVec3) -> [String; 2] {
        let report = match &self.map {
            None => {
                return [
                    "Reach: mapping the level".to_owned(),
                    "You can go on playing.".to_owned(),
                ];
            }
            Some((_, Err(error))) => return ["Reach".to_owned(), error.to_string()],
            Some((_, Ok(reach))) => &reach.report,
        };
        let key = |(cover, area): (Cover, f64)| {
            format!("{}, in {}: {area:.0} m²", cover.label(), cover.color_name())
        };
        let mut lines: Vec<_> = report.legend().into_iter().map(key).collect();
        let findings = report.sections().into_iter().flat_map(|it| it.findings);
        let nearest = findings.min_by(|a, b| a.at.distance(feet).total_cmp(&b.at.distance(feet)));
        lines.extend(
            nearest
                .map(|it| format!("Nearest pin, {:.0} m away: {}", it.at.distance(feet), it.kind)),
        );
        [
            format!("Reach. Traps: {}, leaks: {}", report.traps.len(), report.leaks.len()),
            lines.join("\n"),
        ]
    }
}
