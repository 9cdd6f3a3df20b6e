//! Waiting for moving platforms, and getting on and off them.

use std::collections::BTreeSet;

use footwork_controller::collision::SolidId;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    graph::Place,
    maneuver::{Action, Gait, Maneuver},
    probe::{Directions, Probe},
    runner::{Platform, Runner, ticks},
    targets::{Goal, Style, Target},
};

/// A platform is tried at this many points of its cycle, but no more often than every so many seconds.
const PHASES: u32 = 48;
const MIN_INTERVAL: f64 = 0.25;

/// A body aims at where a platform will be this many seconds later.
const LEAD: f64 = 0.7;

/// How many of the best moments are tried from each node of the fixed floor.
const TRIES: usize = 2;

/// A body that may be pinned tries to walk off at one in this many of those points.
const ESCAPE_EVERY: usize = 4;

/// The waits, in ticks, that sample one cycle.
fn waits(period: f64) -> impl Iterator<Item = u32> {
    let interval = (period / f64::from(PHASES)).max(MIN_INTERVAL);
    (0..=ticks(period)).step_by(ticks(interval) as usize)
}

/// How far it is from `feet` to the platform's top at `tick`, across and up.
fn gap_and_rise(platform: &Platform, tick: u32, feet: DVec3) -> DVec2 {
    let (offset, size) = (platform.top(tick) - feet, platform.bounds.max - platform.bounds.min);
    DVec2::new((offset.xz().abs() - size.xz() / 2.0).max(DVec2::ZERO).length(), offset.y)
}

impl Probe<'_> {
    /// Gets onto each platform in range, when it is closest. With no button, the body walks.
    pub fn board_platforms(&mut self, style: Style) {
        let (feet, now) = (self.feet(), self.start.tick + ticks(LEAD));
        for platform in self.unlinked_platforms(feet, self.range(style, 0.0)) {
            let mut moments: Vec<_> = waits(platform.period())
                .map(|wait| (wait, gap_and_rise(&platform, now + wait, feet)))
                .filter(|(_, offset)| self.is_in_range(style, *offset))
                .collect();
            moments.sort_by(|a, b| a.1.length().total_cmp(&b.1.length()));
            for (wait, _) in moments.into_iter().take(TRIES) {
                let mut start = self.start;
                start.wait(self.sim, wait);
                let target = Target {
                    point: platform.top(now + wait),
                    goal: Goal::Platform(platform.solid),
                };
                if self.go(start, target, style) {
                    break;
                }
            }
        }
    }

    /// Rides a platform for one cycle, and gets off onto every floor and platform that it passes.
    pub fn leave_platform(&mut self, solid: SolidId, style: Style) {
        let Some(&own) = self.sim.platforms.iter().find(|it| it.solid == solid) else { return };
        let width = (own.bounds.max - own.bounds.min).xz().max_element();
        let (mut rider, mut reached) = (self.start, BTreeSet::new());
        for wait in waits(own.period()) {
            rider.wait(self.sim, self.start.tick + wait - rider.tick);
            let (feet, then) = (rider.body.feet, rider.tick + ticks(LEAD));
            if self.sim.platform_under(&rider.body) != Some(solid) {
                // It was swept off, so that is where the ride leads.
                self.attempt(Maneuver {
                    wait,
                    action: Action::Walk { to: feet.xz(), gait: Gait::Walk },
                });
                return;
            }
            let mut targets = self.targets(feet, style, Directions::ALL, width);
            for other in self.unlinked_platforms(feet, self.range(style, 0.0) + width) {
                if self.is_in_range(style, gap_and_rise(&other, then, feet) - DVec2::X * width) {
                    targets
                        .push(Target { point: other.top(then), goal: Goal::Platform(other.solid) });
                }
            }
            for target in targets {
                if !reached.contains(&target.goal) && self.go(rider, target, style) {
                    reached.insert(target.goal);
                }
            }
        }
    }

    /// Walks off in each direction at several moments, if a platform may be what pins the body.
    pub fn wait_to_escape(&mut self) {
        let (feet, reach) = (self.feet(), 2.0 * self.tuning().capsule_radius);
        let near = self.sim.platforms.iter().filter(|it| it.is_near(feet, reach));
        let Some(period) = near.map(Platform::period).reduce(f64::max) else { return };
        for wait in waits(period).step_by(ESCAPE_EVERY) {
            for direction in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
                let action = Action::Walk { to: feet.xz() + direction * reach, gait: Gait::Walk };
                self.attempt(Maneuver { wait, action });
            }
        }
    }

    fn unlinked_platforms(&self, feet: DVec3, range: f64) -> Vec<Platform> {
        let is_linked = |it: &Platform| {
            self.graph
                .at_place(Place::Platform(it.solid))
                .is_some_and(|to| self.graph.leads(self.from, to))
        };
        self.sim
            .platforms
            .iter()
            .filter(|it| it.is_near(feet, range) && !is_linked(it))
            .copied()
            .collect()
    }

    fn is_in_range(&self, style: Style, offset: DVec2) -> bool {
        match style.button {
            None => {
                offset.x < 2.0 * self.graph.floor.grid.cell && offset.y <= self.tuning().step_height
            }
            Some(_) => offset.y <= self.limits.rise && offset.x < self.range(style, offset.y),
        }
    }

    fn go(&mut self, start: Runner, target: Target, style: Style) -> bool {
        if style.button.is_some() {
            return self.leap(start, target, style);
        }
        let (mut runner, action) =
            (start, Action::Walk { to: target.point.xz(), gait: style.gait });
        runner.perform(self.sim, action.into());
        self.keep(Maneuver { wait: start.tick - self.start.tick, action }, &runner);
        self.is_at(&runner.body, &target)
    }
}
