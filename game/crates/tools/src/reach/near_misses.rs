//! Obstacles that a slightly more able character would pass. Each is measured by finding the least
//! change to the character that gets it through.

use footwork_controller::movement::{Stance, Tuning};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    findings::Obstacle,
    graph::NodeId,
    maneuver::{Action, Gait, Maneuver},
    probe::{Directions, Probe},
    runner::Runner,
};
use crate::metrics::bisect;

/// An obstacle within this many metres of passable is a near miss.
pub(super) const MARGIN: f64 = 0.05;

pub(super) struct Miss {
    pub obstacle: Obstacle,
    pub at: DVec3,
    pub short_by: f64,
    pub from: NodeId,
    /// The attempt that fails.
    pub maneuver: Maneuver,
    /// The floor that a jump was for. It is no miss if another jump from the area gets there.
    pub beyond: Option<DVec3>,
}

/// The least amount up to `limit` that `works`.
pub(super) fn least(limit: f64, mut works: impl FnMut(f64) -> bool) -> Option<f64> {
    (limit > 0.0 && works(limit)).then(|| bisect(limit, 0.0, works))
}

/// Changes a tuning so that one kind of obstacle is easier by `by` metres.
fn ease(tuning: &mut Tuning, obstacle: Obstacle, by: f64) {
    let shortest = 2.0 * tuning.capsule_radius;
    match obstacle {
        Obstacle::Step => tuning.step_height += by,
        Obstacle::Door => tuning.capsule_radius -= by / 2.0,
        Obstacle::Ceiling => tuning.capsule_height = (tuning.capsule_height - by).max(shortest),
        Obstacle::Crawlspace => {
            tuning.crouched_height = (tuning.crouched_height - by).max(shortest)
        }
        Obstacle::Gap | Obstacle::Ledge => {}
    }
}

impl Probe<'_> {
    pub fn measure_obstacles(&mut self, obstructed: Directions) {
        let standing = [Obstacle::Step, Obstacle::Door, Obstacle::Ceiling];
        for direction in obstructed.iter() {
            self.measure(direction, Gait::Walk, &standing);
            self.measure(direction, Gait::Crouch, &[Obstacle::Crawlspace]);
        }
    }

    fn measure(&mut self, direction: DVec2, gait: Gait, obstacles: &[Obstacle]) {
        if self.get_past(direction, gait, obstacles, MARGIN).is_none() {
            return;
        }
        let (mut stopped, maneuver) = (self.start, self.long_push(direction, gait).into());
        stopped.perform(self.sim, maneuver);
        if stopped.left_ground_at.is_some() {
            return;
        }
        let measured = obstacles.iter().find_map(|&obstacle| {
            let beyond = self.get_past(direction, gait, &[obstacle], MARGIN)?;
            if self.has_way_round(&stopped, beyond, gait) {
                return None;
            }
            Some((
                obstacle,
                least(MARGIN, |by| self.get_past(direction, gait, &[obstacle], by).is_some())?,
            ))
        });
        let Some((obstacle, short_by)) = measured else { return };
        let (at, from) = (stopped.body.feet, self.from);
        self.results.misses.push(Miss { obstacle, at, short_by, from, maneuver, beyond: None });
    }

    /// Whether the real character gets to `beyond` just beside where it was stopped. A push can meet a
    /// passable door at a bad angle, and the side of every ramp is just too high somewhere.
    fn has_way_round(&mut self, stopped: &Runner, beyond: DVec3, gait: Gait) -> bool {
        let (from, to) = (stopped.body.feet.xz(), beyond.xz());
        let aside = (to - from).normalize_or_zero().perp() * 2.0 * self.graph.floor.grid.cell;
        [DVec2::ZERO, aside, -aside].into_iter().any(|aside| {
            let mut runner = *stopped;
            for to in [from + aside, to + aside, to] {
                runner.perform(self.sim, Action::Walk { to, gait }.into());
            }
            runner.body.feet.distance(beyond) < 2.0 * MARGIN
        })
    }

    fn long_push(&self, direction: DVec2, gait: Gait) -> Action {
        Action::Push { direction, distance: self.passing_distance(), gait }
    }

    fn passing_distance(&self) -> f64 {
        3.0 * self.graph.floor.grid.cell
    }

    /// Where an eased character gets on to, if the real one would fit there.
    fn get_past(
        &mut self,
        direction: DVec2,
        gait: Gait,
        obstacles: &[Obstacle],
        by: f64,
    ) -> Option<DVec3> {
        let (real, mut runner) = (self.tuning().clone(), self.start);
        obstacles.iter().for_each(|&it| ease(&mut self.sim.loadout.tuning, it, by));
        let mut has_passed = false;
        // A narrow or low passage can be long.
        for pushes in 1..=4 {
            runner.perform(self.sim, self.long_push(direction, gait).into());
            let needed = 0.9 * self.passing_distance() * f64::from(pushes);
            if self.progress(&runner, direction) < needed || !runner.body.is_grounded() {
                break;
            }
            let stance = if gait == Gait::Crouch { Stance::Crouched } else { Stance::Standing };
            let capsule = stance.capsule(runner.body.feet, &real);
            has_passed = self.sim.world.clearance(&capsule, 0.01) > -0.002;
            if has_passed {
                break;
            }
        }
        self.sim.loadout.tuning = real;
        has_passed.then_some(runner.body.feet)
    }
}
