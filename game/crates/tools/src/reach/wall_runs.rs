//! Getting onto runnable walls, and the ways off them.

use footwork_controller::{
    collision::Bounds,
    math::{cos, heading, level},
    movement::Button,
};
use glam::{DVec3, Vec3Swizzles};

use super::{
    maneuver::{Action, Gait},
    probe::Probe,
    runner::ticks,
    targets::{Goal, Style, Target},
};

const SPRINT_JUMP: Style = Style { gait: Gait::Sprint, button: Some(Button::Jump) };

/// How many rays look for walls round a node.
const RAYS: u32 = 24;

/// The time between two tries at leaving a wall, in seconds.
const EXIT_INTERVAL: f64 = 0.25;

impl Probe<'_> {
    /// Jumps at the runnable walls in range, at the shallowest angle each way along each.
    pub fn jump_at_walls(&mut self) {
        let Some(wall) = &self.sim.loadout.wall_run else { return };
        let (world, range) = (&self.sim.world, self.range(SPRINT_JUMP, 0.0));
        let (tuning, feet) = (self.tuning(), self.feet());
        let chest = feet + DVec3::Y * tuning.capsule_height * 0.75;
        let around = Bounds::around(chest, DVec3::new(range, 0.0, range));
        let (all, mut runnable) = (world.near(around), world.near(around));
        runnable.retain(|collider| world.traits(collider.solid).runnable);

        let mut targets = Vec::<(DVec3, DVec3)>::new();
        for ray in 0..RAYS {
            let along = level(heading(360.0 * f64::from(ray) / f64::from(RAYS))) * range;
            let hit = runnable.ray(chest, along).and_then(|_| all.ray(chest, along));
            let Some(hit) = hit.filter(|it| world.traits(it.solid).runnable) else { continue };
            if -hit.normal.dot(along) / range > cos(90.0 - wall.entry_angle) {
                continue;
            }
            let point =
                feet + along * hit.fraction + hit.normal.with_y(0.0) * tuning.capsule_radius * 0.9;
            let is_same_way = |(normal, other): &&mut (DVec3, DVec3)| {
                let side = |point: DVec3| (point - feet).xz().perp_dot(normal.xz()) > 0.0;
                normal.dot(hit.normal) > 0.9 && side(*other) == side(point)
            };
            match targets.iter_mut().find(is_same_way) {
                Some((_, other)) if other.distance(feet) < point.distance(feet) => *other = point,
                Some(_) => {}
                None => targets.push((hit.normal, point)),
            }
        }
        for (_, point) in targets {
            self.leap(self.start, Target { point, goal: Goal::Wall }, SPRINT_JUMP);
        }
    }

    /// From the start of a wall run: runs to its end, and jumps or dashes off at points along it.
    pub fn leave_wall(&mut self) {
        let Some(wall) = &self.sim.loadout.wall_run else { return };
        let whole = ticks(wall.duration);
        self.attempt(Action::LeaveWall { after: whole, button: None, outwards: 0.0 });
        let (jump, dash) = (Some(Button::Jump), Some(Button::Dodge));
        for after in (1..whole).rev().skip(2).step_by(ticks(EXIT_INTERVAL) as usize) {
            for (button, outwards) in [(jump, -0.5), (jump, 1.0), (dash, 0.0)] {
                self.attempt(Action::LeaveWall { after, button, outwards });
            }
        }
    }
}
