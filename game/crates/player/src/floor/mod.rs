//! A survey of a level's walkable floor, from its geometry alone. It chooses the spawn point, and
//! tells the reachability search where to look.

mod grid;
mod sets;
mod spawn;
mod survey;
mod walk;

use std::ops::Range;

use footwork_controller::{
    collision::{Bounds, World},
    movement::{Stance, Tuning},
};
use glam::{DVec2, DVec3};
pub use grid::Grid;
pub use sets::DisjointSets;
pub(crate) use spawn::spawn_point;
use survey::Surveyor;
pub use survey::still_colliders;
pub use walk::{Visit, walk_from};

/// The four ways to a neighbouring column.
pub const SIDES: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];

/// One floor of one column: ground that is not too steep, with the height to crouch over it.
#[derive(Clone, Copy, Debug)]
pub struct FloorCell {
    /// The best place to stand on it.
    pub point: DVec3,
    /// Half the difference between its highest and lowest samples.
    pub half_range: f32,
    /// Its steepest rise over run.
    pub slope: f32,
    /// How many of the column's four rays met it.
    pub rays: u8,
    /// The tallest stance that fits at `point`. None does close to a wall.
    pub room: Option<Stance>,
    /// It fills its column, and a standing body fits in the middle.
    pub is_open: bool,
    /// What is above it is the back of a triangle, as it would be inside a closed mesh.
    pub is_under_back_face: bool,
}

/// The side of a column for a character. Two bodies in one column cannot have a wall between them.
pub fn cell_size(tuning: &Tuning) -> f64 {
    tuning.capsule_radius / 0.84
}

/// Every floor of every column. Moving platforms are left out.
#[derive(Clone, Debug)]
pub struct FloorMap {
    pub grid: Grid,
    pub cells: Vec<FloorCell>,
    /// Where each column's cells start in `cells`.
    starts: Vec<u32>,
    patches: DisjointSets,
    step_height: f64,
}

/// The floors of a run of columns.
#[derive(Default)]
pub struct Strip {
    cells: Vec<FloorCell>,
    counts: Vec<u32>,
}

impl Strip {
    pub fn survey(world: &World, tuning: &Tuning, grid: Grid, columns: Range<usize>) -> Self {
        let (mut strip, mut surveyor) = (Self::default(), Surveyor::new(world, tuning, grid.cell));
        for column in columns {
            let before = strip.cells.len();
            surveyor.survey(grid.center(column), &mut strip.cells);
            strip.counts.push((strip.cells.len() - before) as u32);
        }
        strip
    }
}

impl FloorMap {
    /// `strips` cover the grid's columns in order. They can be surveyed on many threads.
    pub fn new(world: &World, tuning: &Tuning, grid: Grid, strips: Vec<Strip>) -> Self {
        let (mut cells, mut starts) = (Vec::new(), vec![0]);
        for strip in strips {
            strip.counts.iter().for_each(|count| starts.push(starts[starts.len() - 1] + count));
            cells.extend(strip.cells);
        }
        let (patches, step_height) = (DisjointSets::default(), tuning.step_height);
        let mut map = Self { grid, cells, starts, patches, step_height };
        map.patches = map.find_patches(world, tuning);
        map
    }

    /// The indices in `cells` of a column's floors, lowest first.
    pub fn in_column(&self, column: usize) -> Range<usize> {
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    /// The floor of the column at `position` that is nearest to `height`, if it is within a step,
    /// plus whatever its slope adds over `run` metres.
    pub fn cell_near(&self, position: DVec2, height: f64, run: f64) -> Option<usize> {
        let off = |&index: &usize| {
            let cell = &self.cells[index];
            (cell.point.y - height).abs() - f64::from(cell.half_range) - f64::from(cell.slope) * run
        };
        let floors = self.in_column(self.grid.column_at(position)?);
        floors
            .min_by(|a, b| off(a).total_cmp(&off(b)))
            .filter(|it| off(it) <= self.step_height + 0.01)
    }

    /// The floors of the four neighbouring columns that are within a step of this one.
    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let (cell, size) = (self.cells[index], self.grid.cell);
        SIDES.into_iter().filter_map(move |side| {
            let beside = DVec2::new(cell.point.x, cell.point.z) + side * size;
            let up_to = f64::from(cell.half_range);
            let heights = [cell.point.y, cell.point.y + up_to, cell.point.y - up_to];
            heights.into_iter().find_map(|height| self.cell_near(beside, height, size / 2.0))
        })
    }

    /// How much a cell rises for each metre along X and Z, judging by its neighbours.
    pub fn gradient(&self, index: usize) -> DVec2 {
        let cell = &self.cells[index];
        let rise = |other: usize| {
            let offset = self.cells[other].point - cell.point;
            DVec2::new(offset.x, offset.z).normalize_or_zero() * offset.y
        };
        self.neighbours(index).map(rise).sum::<DVec2>().normalize_or_zero() * f64::from(cell.slope)
    }

    /// Names the connected floor that a cell is part of.
    pub fn patch(&self, index: usize) -> u32 {
        self.patches.find(index as u32)
    }

    /// A cell's area in square metres, seen from above.
    pub fn area(&self, index: usize) -> f64 {
        f64::from(self.cells[index].rays) / 4.0 * self.grid.cell * self.grid.cell
    }

    /// For each patch's name, whether a body fits nowhere on it, or four fifths of it seem to be
    /// inside a closed mesh.
    pub fn unusable_patches(&self) -> Vec<bool> {
        let mut votes = vec![0_i32; self.cells.len()];
        for (index, cell) in self.cells.iter().enumerate().filter(|it| it.1.room.is_some()) {
            votes[self.patch(index) as usize] += if cell.is_under_back_face { -1 } else { 4 };
        }
        votes.into_iter().map(|it| it <= 0).collect()
    }

    fn find_patches(&self, world: &World, tuning: &Tuning) -> DisjointSets {
        let mut patches = DisjointSets::new(self.cells.len());
        let chest = DVec3::Y * (tuning.crouched_height - tuning.capsule_radius);
        for (index, cell) in self.cells.iter().enumerate() {
            for other in self.neighbours(index).filter(|&other| other < index) {
                let (from, to) = (cell.point + chest, self.cells[other].point + chest);
                // Where two bodies fit and overlap, there is no wall between them.
                let overlap = cell.room.and(self.cells[other].room).is_some()
                    && from.distance(to) < 2.0 * tuning.capsule_radius;
                let ray = || still_colliders(world, Bounds::between(from, to)).ray(from, to - from);
                if overlap || ray().is_none() {
                    patches.join(index as u32, other as u32);
                }
            }
        }
        patches.flatten();
        patches
    }
}
