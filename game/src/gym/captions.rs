//! Keeps the blanks of a scene's signs filled with the real sizes.

use std::{
    collections::HashMap,
    thread::{self, JoinHandle},
};

use footwork_controller::{glam::DVec3, movement::Loadout};
use footwork_player::level::{Claim, Level, Station};
use footwork_tools::metrics::{Blank, Metrics, Size, caption};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

use crate::{
    Sign,
    convert::{parent_transform, to_core},
    level::{lineage, station_nodes},
};

/// What a scene's signs have been filled from.
#[derive(Default)]
pub struct Captions {
    /// By the index of a station in the level's list.
    sizes: HashMap<(usize, Size), Option<f64>>,
    metrics: Option<Metrics>,
    /// What those are of, or will be.
    loadout: Option<Loadout>,
    measuring: Option<JoinHandle<Metrics>>,
    is_fresh: bool,
    wants_metrics: bool,
}

impl Captions {
    /// Has the level measured again.
    pub fn forget_level(&mut self) {
        self.sizes.clear();
        self.is_fresh = false;
    }

    /// Whether the figures for a tuning are still being measured.
    pub fn is_measuring(&self) -> bool {
        self.measuring.is_some()
    }

    /// Brings the signs up to date with `level`, which was read from `graph`. Figures that depend on
    /// the loadout follow a few calls later.
    pub fn follow(&mut self, graph: &mut Graph, level: &Level, loadout: &Loadout) {
        if let Some(measured) = self.measuring.take_if(|thread| thread.is_finished()) {
            (self.metrics, self.is_fresh) = (measured.join().ok(), false);
        }
        if !std::mem::replace(&mut self.is_fresh, true) {
            self.fill(graph, level);
        }
        if self.wants_metrics && !self.is_measuring() && self.loadout.as_ref() != Some(loadout) {
            let loadout = self.loadout.insert(loadout.clone()).clone();
            self.measuring = Some(thread::spawn(move || Metrics::of(&loadout)));
        }
    }

    fn fill(&mut self, graph: &mut Graph, level: &Level) {
        let stations: Vec<Vec<_>> = station_nodes(graph)
            .map(|node| lineage(graph, node).map(|it| it.handle()).collect())
            .collect();
        let mut notice = Vec::new();
        for (handle, node) in graph.pair_iter() {
            let Some(sign) = node.cast::<Sign>() else { continue };
            // Of the stations in the sign's own group, or else in the nearest group round that.
            let station = |size| {
                lineage(graph, node).find_map(|group| {
                    let listed = stations.iter().zip(&level.stations).enumerate();
                    let inside = listed.filter(|(_, (groups, _))| groups.contains(&group.handle()));
                    let candidates = inside.map(|(index, (_, station))| (index, station));
                    best_station(candidates, size, to_core(node.global_position()))
                })
            };
            let value = |blank| match blank {
                Blank::Size(size) => {
                    let index = station(size)?;
                    let measure = || size.at(level.stations.get(index)?, &level.world);
                    *self.sizes.entry((index, size)).or_insert_with(measure)
                }
                Blank::Metric(metric) => {
                    self.wants_metrics = true;
                    self.metrics.as_ref()?.get(metric)
                }
                Blank::Scale(axis) => {
                    Some(parent_transform(graph, node).matrix3.col(axis).length())
                }
                _ => None,
            };
            notice.push((handle, sign.text.contains('{').then(|| caption(&sign.text, value))));
        }
        for (handle, filled) in notice {
            graph[handle]
                .cast_mut::<Sign>()
                .into_iter()
                .for_each(|sign| sign.show_instead(filled.clone()));
        }
    }
}

/// The index of the station to measure `size` at. One whose obstacle has such a size comes first, and
/// then the nearest to the sign.
fn best_station<'a>(
    stations: impl Iterator<Item = (usize, &'a Station)>,
    size: Size,
    sign: DVec3,
) -> Option<usize> {
    let rank = |station: &Station| {
        let has_size = matches!(
            (size, station.claim),
            (Size::Gap, Claim::Gap { .. })
                | (Size::Riser, Claim::Stairs)
                | (Size::Slope, Claim::Slope(_))
                | (Size::Drop, Claim::Ledge(_) | Claim::JumpTiming)
                | (Size::DoorWidth | Size::DoorHeight, Claim::Doorway(_))
                | (Size::Beam, Claim::Beam)
        );
        (!has_size, (station.placement.feet.distance(sign) * 1000.0) as u64)
    };
    stations.min_by_key(|(_, station)| rank(station)).map(|(index, _)| index)
}
