//! Walking and crouching from a node to the columns round it.

use footwork_controller::{
    math::level,
    movement::{Mode, Stance},
};
use footwork_player::floor::SIDES;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    maneuver::{Action, Gait},
    probe::{DIRECTIONS, Directions, Probe},
    runner::Runner,
};

/// How far a push goes, in columns.
const PUSH: f64 = 1.5;

impl Probe<'_> {
    /// Walks to each neighbouring floor that is not yet known to join this one. Where the floor is
    /// not plainly open it also pushes, which finds doors and edges wherever they lie in a column.
    pub fn walk_around(&mut self) {
        let has_walked = SIDES.map(|side| self.walk_to_side(side, Gait::Walk));
        for (index, direction) in DIRECTIONS.into_iter().enumerate() {
            let is_open =
                self.cell_towards(direction).is_some_and(|it| self.graph.floor.cells[it].is_open);
            if is_open && has_walked[index / 2] && has_walked[index.div_ceil(2) % 4]
                || self.is_joined_to(direction)
            {
                continue;
            }
            let end = self.attempt(self.push(direction, Gait::Walk));
            let is_blocked =
                self.progress(&end, direction) < 0.9 * PUSH * self.graph.floor.grid.cell;
            let has_crouched = end.body.stance == Stance::Crouched;
            if is_blocked || has_crouched {
                self.results.surroundings.blocked.insert(index);
                if !self.is_at_wall(&end, direction) {
                    self.results.surroundings.obstructed.insert(index);
                }
            }
            if is_blocked || has_crouched || end.left_ground_at.is_some() {
                self.results.surroundings.closed.insert(index);
            }
        }
    }

    pub fn crouch_around(&mut self, obstructed: Directions) {
        for direction in obstructed.iter() {
            self.attempt(self.push(direction, Gait::Crouch));
        }
        for side in SIDES {
            self.walk_to_side(side, Gait::Crouch);
        }
    }

    /// How far `end` is from the node along `direction`.
    pub fn progress(&self, end: &Runner, direction: DVec2) -> f64 {
        (end.body.feet - self.feet()).xz().dot(direction)
    }

    /// Whether the next column has a node that this one is joined to. It pushes on from there.
    fn is_joined_to(&self, direction: DVec2) -> bool {
        let (graph, feet, grid) = (self.graph, self.feet(), self.graph.floor.grid);
        let is_joined = |node| {
            let other = graph.node(node);
            graph.area(node) == graph.area(self.from)
                && (other.feet.y - feet.y).abs() < self.tuning().step_height
                && other.easiest <= self.node().easiest
                && self.is_clear(
                    feet + DVec3::Y * self.tuning().capsule_height * 0.4,
                    (other.feet - feet).xz(),
                )
        };
        let column = grid.column_at(feet.xz() + direction.round() * grid.cell);
        column.is_some_and(|it| graph.in_column(it).any(is_joined))
    }

    /// Whether rays across the body's width, just over the highest step, all hit something close ahead.
    fn is_at_wall(&self, runner: &Runner, direction: DVec2) -> bool {
        let (radius, step) = (self.tuning().capsule_radius, self.tuning().step_height);
        [-0.6, 0.0, 0.6].into_iter().all(|aside| {
            let from = runner.body.feet
                + level(direction.perp() * aside * radius).with_y(step + radius / 2.0);
            !self.is_clear(from, direction * 2.1 * radius)
        })
    }

    /// Whether another node is about to walk to an open cell along X, over floor just as even. Leaving
    /// it to that one halves the work on open ground.
    fn is_left_to_another(&self, index: usize) -> bool {
        let (graph, cells) = (self.graph, &self.graph.floor.cells);
        let is_even = |it: usize| {
            cells[it].is_open
                && (cells[it].point.y - cells[index].point.y).abs()
                    < self.tuning().step_height / 2.0
        };
        let is_next = |node| {
            node >= self.frontier
                && graph.area(node) == graph.area(self.from)
                && graph.node(node).easiest == self.node().easiest
        };
        let mut beside =
            graph.floor.neighbours(index).filter(|&it| cells[it].point.z == cells[index].point.z);
        graph.on_cell(index).is_none()
            && is_even(index)
            && (cells[index].point.y - self.feet().y).abs() < self.tuning().step_height / 2.0
            && beside.any(|it| is_even(it) && graph.on_cell(it).is_some_and(is_next))
    }

    fn push(&self, direction: DVec2, gait: Gait) -> Action {
        Action::Push { direction, distance: PUSH * self.graph.floor.grid.cell, gait }
    }

    /// The floor of the next column in a direction, if it is within a step.
    fn cell_towards(&self, direction: DVec2) -> Option<usize> {
        let Mode::Ground(support) = self.start.body.mode else { return None };
        let (floor, feet) = (&self.graph.floor, self.feet());
        let offset = direction.round() * floor.grid.cell;
        floor.cell_near(feet.xz() + offset, support.height, offset.length())
    }

    /// Returns whether the floor on that side is now known to join this one.
    fn walk_to_side(&mut self, side: DVec2, gait: Gait) -> bool {
        let (graph, Some(index)) = (self.graph, self.cell_towards(side)) else { return false };
        if graph.on_cell(index).is_some_and(|it| graph.area(it) == graph.area(self.from)) {
            return true;
        }
        if gait == Gait::Walk && side.x == 0.0 && self.is_left_to_another(index) {
            return true;
        }
        let cell = &graph.floor.cells[index];
        if cell.room.is_none() || gait == Gait::Walk && cell.room == Some(Stance::Crouched) {
            return false;
        }
        let end = self.attempt(Action::Walk { to: cell.point.xz(), gait });
        end.left_ground_at.is_none() && graph.cell_under(&end.body) == Some(index)
    }
}
