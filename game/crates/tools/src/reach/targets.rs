//! Choosing what to jump at: the nearest point of each floor that a node is not known to lead to.

use std::collections::BTreeMap;

use footwork_controller::{
    collision::{Bounds, SolidId},
    math::level,
    movement::{Body, Button, Mode},
};
use footwork_player::floor::still_colliders;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    graph::NodeId,
    maneuver::{Gait, flight_seconds},
    probe::{Directions, Probe},
};

/// No target is further off than this many times a level jump, however far below it is.
const MAX_RANGE: f64 = 2.0;

/// What a leap is meant to land on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    /// An area that has been reached from somewhere else.
    Area(NodeId),
    /// A patch of floor that has not been reached.
    Patch(u32),
    Platform(SolidId),
    Wall,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub point: DVec3,
    pub goal: Goal,
}

/// A way of leaving the ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub gait: Gait,
    /// With none, the body runs off the edge.
    pub button: Option<Button>,
}

impl Probe<'_> {
    /// A little more than the furthest that a leap can go to a floor `rise` metres higher.
    pub fn range(&self, style: Style, rise: f64) -> f64 {
        let (tuning, abilities) = (self.tuning(), self.sim.loadout.abilities.as_ref());
        let (lift, highest, grace) = match style.button {
            Some(Button::Jump) => (tuning.jump_speed, self.limits.rise, tuning.coyote_time),
            _ => (0.0, tuning.step_height, 0.0),
        };
        let burst = abilities.map_or(0.0, |it| match style.button {
            Some(Button::Dodge) => it.dodge.distance,
            Some(Button::Ability1) => it.blink.distance,
            Some(Button::Ability2) => it.charge.distance,
            _ => 0.0,
        });
        if rise > highest {
            return 0.0;
        }
        let jumps = if lift > 0.0 { f64::from(tuning.air_jumps) } else { 0.0 };
        let gravities = [tuning.gravity(), tuning.fall_gravity()];
        let drop = (tuning.step_height - rise).max(-lift * lift / (2.0 * gravities[0]));
        let seconds = flight_seconds(lift, -drop, gravities).max(lift / gravities[0])
            + jumps * flight_seconds(lift, 0.0, gravities)
            + tuning.terminal_speed.map_or(0.0, |it| (drop + (jumps + 1.0) * tuning.apex()) / it);
        // The node and the target can each be a column's width from their edges.
        let margins = 2.0 * (tuning.capsule_radius + self.graph.floor.grid.cell);
        style.gait.speed(tuning) * (grace + seconds) + burst + margins
    }

    /// The targets for a body at `feet`, which has up to `extra` metres of floor to cross first.
    pub fn targets(&self, feet: DVec3, style: Style, open: Directions, extra: f64) -> Vec<Target> {
        let (floor, step) = (&self.graph.floor, self.tuning().step_height);
        let furthest = MAX_RANGE * self.range(style, 0.0) + extra;
        let mut nearest = BTreeMap::<Goal, (f64, DVec3)>::new();
        for column in floor.grid.around(feet, furthest) {
            // Highest first. What is under a floor that the body could land on is out of its way.
            for index in floor.in_column(column).rev() {
                let cell = &floor.cells[index];
                let rise = cell.point.y - feet.y;
                if let Some(goal) = self.goal_at(index).filter(|_| cell.room.is_some()) {
                    let (direction, distance) = (cell.point - feet).xz().normalize_and_length();
                    let is_nearer = nearest.get(&goal).is_none_or(|it| distance < it.0);
                    if is_nearer
                        && distance < self.range(style, rise) + extra
                        && open.covers(direction)
                    {
                        nearest.insert(goal, (distance, cell.point));
                    }
                }
                if rise <= step {
                    break;
                }
            }
        }
        let targets = nearest.into_iter().map(|(goal, (_, point))| Target { point, goal });
        targets.filter(|it| self.has_opening(feet, it.point)).collect()
    }

    /// What a floor cell belongs to, unless this node is already known to lead there.
    fn goal_at(&self, cell: usize) -> Option<Goal> {
        match self.graph.on_cell(cell) {
            Some(node) if self.graph.leads(self.from, node) => None,
            Some(node) => Some(Goal::Area(self.graph.area(node))),
            None => Some(Goal::Patch(self.graph.floor.patch(cell))),
        }
    }

    /// Whether a body has got to its goal.
    pub fn is_at(&self, body: &Body, target: &Target) -> bool {
        match (target.goal, body.mode) {
            (Goal::Wall, mode) => matches!(mode, Mode::WallRun(_)),
            (Goal::Platform(solid), _) => self.sim.platform_under(body) == Some(solid),
            (goal, _) => self.graph.cell_under(body).and_then(|it| self.goal_at(it)) == Some(goal),
        }
    }

    /// Whether a level ray gets from one point to over the other, at any height that a leap passes.
    fn has_opening(&self, from: DVec3, to: DVec3) -> bool {
        let (direction, distance) = (to - from).xz().normalize_and_length();
        let lowest = from.y.max(to.y) + self.tuning().capsule_radius;
        let highest = from.y + self.limits.rise + self.tuning().crouched_height / 2.0;
        [lowest, lowest.midpoint(highest), highest]
            .into_iter()
            .any(|height| self.is_clear(from.with_y(height), direction * distance))
    }

    pub fn is_clear(&self, from: DVec3, along: DVec2) -> bool {
        let bounds = Bounds::between(from, from + level(along));
        still_colliders(&self.sim.world, bounds).ray(from, level(along)).is_none()
    }
}
