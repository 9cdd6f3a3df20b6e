//! Maps where a character can go in a level, by playing it with the real controller.
//!
//! Only the gym's commands and editor use this module, and it can change in any release.

mod compare;
mod coverage;
mod findings;
mod graph;
mod leaps;
mod maneuver;
mod modes;
mod near_misses;
mod page;
mod platforms;
mod probe;
mod report;
mod route;
mod runner;
mod search;
mod storeys;
mod targets;
mod traps;
mod walking;
mod wall_runs;

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

pub use compare::Comparison;
pub use coverage::Cover;
pub use findings::{Finding, Kind, Obstacle};
use footwork_controller::{
    collision::{Bounds, World},
    movement::{Body, Loadout, Placement},
};
use footwork_player::floor::{self, FloorMap, Grid, Strip};
use glam::{DVec2, DVec3};
use graph::Graph;
use probe::Limits;
use rayon::prelude::*;
pub use report::{Report, Section, coordinates};
pub use route::Route;
use runner::{Runner, Simulator};
use search::Search;
use serde::Serialize;
use strum_macros::EnumIter;

/// The most columns that are searched: 4 km² for the default character, in about 8 GB.
const MAX_COLUMNS: usize = 16_500_000;

/// The floor is surveyed in runs of this many columns.
const STRIP: usize = 4096;

/// A way of getting somewhere, from the easiest to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Walk,
    Crouch,
    Drop,
    Sprint,
    /// A moving platform or a launch pad.
    Platform,
    /// A ladder, water, or a game's own movement mode.
    Mode,
    Jump,
    SprintJump,
    WallRun,
    Ability,
}

impl Move {
    /// Completes "reached by".
    pub fn label(self) -> &'static str {
        match self {
            Self::Walk => "walking",
            Self::Crouch => "crouching",
            Self::Drop => "dropping",
            Self::Sprint => "sprinting",
            Self::Platform => "a platform or pad",
            Self::Mode => "a ladder, water or other mode",
            Self::Jump => "jumping",
            Self::SprintJump => "a sprinting jump",
            Self::WallRun => "a wall run",
            Self::Ability => "an ability",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub from: Placement,
    /// Whether the loadout's dodge, blink and charge may be used.
    pub with_abilities: bool,
    /// Stops this many metres from the start, measured across the ground.
    pub within: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Surveying,
    /// `places` have been reached, of about `cells` if the whole floor can be.
    Exploring {
        /// `None` while traps and near misses are being checked.
        trying: Option<Move>,
        places: usize,
        cells: usize,
    },
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReachError {
    #[error("there is no floor under the start at {}; choose another with --from X,Y,Z", coordinates(*.0))]
    NoFloor(DVec3),
    #[error(
        "the level is {:.0} x {:.0} m, and at most {limit:.1} km² can be searched at once; search a \
         part with --within METRES, or resize the level with --scale",
        size.x, size.z
    )]
    TooLarge { size: DVec3, limit: f64 },
}

/// One square of floor on the map.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// The middle of its column, at the floor's height.
    pub center: DVec3,
    /// How much the floor rises for each metre along X and Z.
    pub gradient: DVec2,
    /// The floor fills the column.
    pub is_whole: bool,
    pub cover: Cover,
}

/// A finished map.
pub struct Reach {
    pub report: Report,
    search: Search,
    /// The body at the spawn, before it has fallen to the floor.
    start: Body,
    /// For each floor cell. One that is no place to be, such as the inside of a mesh, has none.
    covers: Vec<Option<Cover>>,
}

impl Reach {
    /// Explores `world` on every core. The result depends only on the arguments.
    pub fn explore(
        world: &World,
        loadout: &Loadout,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, ReachError> {
        let mut loadout = loadout.clone();
        loadout.abilities.take_if(|_| !options.with_abilities);
        let mut sim = Simulator::new(world, &loadout);
        sim.pose_platforms(options.from.feet, 0);
        let start = Body::at(options.from, &sim.context());
        let mut runner = Runner::new(start, 0);
        runner.settle(&mut sim);
        if runner.has_fallen_out || world.bounds().is_none() {
            return Err(ReachError::NoFloor(options.from.feet));
        }

        progress(Progress::Surveying);
        let graph = Graph::new(survey(world, &loadout, options)?);
        let mut search =
            Search::new(graph, Limits::of(&loadout), || Simulator::new(world, &loadout), options);
        search.run(&runner, progress);
        Ok(Self::from_search(search, start))
    }

    fn from_search(search: Search, start: Body) -> Self {
        let (graph, floor) = (&search.graph, &search.graph.floor);
        let (traps, nodes) = (traps::find(&search), coverage::nodes_of_cells(graph));
        let trapped: HashSet<_> = traps.iter().flatten().collect();
        let is_unusable = floor.unusable_patches();
        let cover = |(cell, node): (usize, &Option<u32>)| match node {
            Some(node) if trapped.contains(node) => Some(Cover::Trap),
            Some(node) => Some(Cover::Reached(graph.node(*node).easiest)),
            None if is_unusable[floor.patch(cell) as usize] => None,
            None if search.is_out_of_range(floor.cells[cell].point) => None,
            None => {
                search.simulator().can_rest_at(floor.cells[cell].point).then_some(Cover::NotReached)
            }
        };
        let covers: Vec<_> = nodes.iter().enumerate().map(cover).collect();

        let (mut area_by_move_m2, mut not_reached_area_m2) = (BTreeMap::new(), 0.0);
        for (cell, node) in nodes.iter().enumerate().filter(|it| covers[it.0].is_some()) {
            *match node {
                Some(node) => area_by_move_m2.entry(graph.node(*node).easiest).or_default(),
                None => &mut not_reached_area_m2,
            } += floor.area(cell);
        }
        area_by_move_m2.values_mut().for_each(|it| *it = report::rounded(*it, 100.0));
        let report = Report {
            from: graph.node(0).feet,
            resolution_m: floor.grid.cell,
            reachable_area_m2: report::rounded(area_by_move_m2.values().sum(), 100.0),
            area_by_move_m2,
            not_reached_area_m2,
            traps: findings::traps(&search, &traps, &nodes),
            leaks: findings::leaks(&search),
            one_way_drops: findings::one_way_drops(&search),
            near_misses: findings::near_misses(&search),
            not_reached: findings::not_reached(&search, &covers),
        };
        Self { report, search, start, covers }
    }

    /// Every square of walkable floor.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let floor = &self.search.graph.floor;
        (0..floor.grid.columns()).flat_map(move |column| {
            floor.in_column(column).filter_map(move |cell| {
                let ([x, z], cover) = (floor.grid.center(column).to_array(), self.covers[cell]?);
                let center = DVec3::new(x, floor.cells[cell].point.y, z);
                let (gradient, is_whole) = (floor.gradient(cell), floor.cells[cell].rays == 4);
                Some(Tile { center, gradient, is_whole, cover })
            })
        })
    }
}

fn survey(world: &World, loadout: &Loadout, options: &Options) -> Result<FloorMap, ReachError> {
    let (tuning, cell) = (&loadout.tuning, floor::cell_size(&loadout.tuning));
    let asked = Bounds::around(options.from.feet, DVec3::splat(options.within.unwrap_or(f64::MAX)));
    let level = world.bounds().unwrap_or(asked);
    let bounds = Bounds { min: level.min.max(asked.min), max: level.max.min(asked.max) };
    // A body can stand a little way out over an edge.
    let grid = Grid::covering(bounds.grown(DVec3::splat(2.0 * cell)), cell);
    if grid.columns() > MAX_COLUMNS {
        let limit = MAX_COLUMNS as f64 * cell * cell / 1e6;
        return Err(ReachError::TooLarge { size: bounds.max - bounds.min, limit });
    }
    let strips = (0..grid.columns().div_ceil(STRIP)).into_par_iter().map(|strip| {
        Strip::survey(world, tuning, grid, strip * STRIP..grid.columns().min((strip + 1) * STRIP))
    });
    Ok(FloorMap::new(world, tuning, grid, strips.collect()))
}
