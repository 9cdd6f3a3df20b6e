//! Leaps: running off an edge, jumping, and using an ability over a gap.

use footwork_controller::{
    clock::TickRate,
    math::level,
    movement::{Button, Mode},
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    findings::Obstacle,
    maneuver::{Action, Gait, Leap, MAX_RUN, Maneuver},
    near_misses::{MARGIN, Miss, least},
    probe::{DIRECTIONS, Directions, Probe},
    runner::{Runner, ticks},
    targets::{Goal, Style, Target},
};

/// A jump that only just fails is tried with this many run-ups, each a part of a tick longer.
const PHASES: u32 = 8;

/// A run towards a target with no take-off, from which take-offs are chosen.
struct Approach {
    wait: u32,
    leap: Leap,
    direction: DVec2,
    /// The runner after each tick.
    states: Vec<Runner>,
    ending: Ending,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    OffTheEdge,
    Blocked,
    PastTheTarget,
}

/// How one take-off ended.
struct Outcome {
    runner: Runner,
    /// It flew over the target, or landed and slid off.
    has_overshot: bool,
}

impl Probe<'_> {
    /// Leaps at every floor in range that the node is not known to lead to.
    pub fn leap_around(&mut self, style: Style, closed: Directions) {
        for target in self.targets(self.feet(), style, closed, 0.0) {
            self.leap(self.start, target, style);
        }
    }

    /// Jumps over low obstacles that have no floor behind them: the rail at a level's edge.
    pub fn jump_over_rails(&mut self, blocked: Directions) {
        let (feet, floor) = (self.feet(), &self.graph.floor);
        let over = feet + DVec3::Y * self.limits.rise;
        for direction in blocked.iter() {
            let ahead = direction * 3.0 * floor.grid.cell;
            let mut cells = floor
                .grid
                .column_at(feet.xz() + ahead)
                .into_iter()
                .flat_map(|it| floor.in_column(it));
            if !cells.any(|it| floor.cells[it].point.y < over.y) && self.is_clear(over, ahead) {
                self.leap_blindly(direction, Gait::Walk);
            }
        }
    }

    /// Jumps in every direction, before a place is called a trap.
    pub fn try_to_escape(&mut self) {
        for direction in DIRECTIONS {
            let target = self.feet() + level(direction);
            let (button, gait) = (Some(Button::Jump), Gait::Walk);
            self.attempt(Action::Leap(Leap {
                target,
                gait,
                run_up: 0.0,
                run: 0,
                button,
                is_aimed: false,
            }));
            self.leap_blindly(direction, Gait::Sprint);
        }
    }

    fn leap_blindly(&mut self, direction: DVec2, gait: Gait) {
        let point = self.feet() + level(direction) * 4.0 * self.graph.floor.grid.cell;
        let approach =
            self.approach(self.start, point, Style { gait, button: Some(Button::Jump) }, 0);
        for run in self.take_offs(&approach) {
            self.fly(&approach, Leap { run, ..approach.leap }, DVec3::ZERO);
        }
    }

    /// Tries to land on a target, from the node's body after it has waited. Returns whether it did.
    pub fn leap(&mut self, start: Runner, target: Target, style: Style) -> bool {
        let approach = self.approach(start, target.point, style, 0);
        let take_offs = self.take_offs(&approach);
        if take_offs.iter().any(|&run| self.lands(&approach, run, &target, DVec3::ZERO)) {
            return true;
        }
        let is_fixed = matches!(target.goal, Goal::Area(_) | Goal::Patch(_));
        if style.button != Some(Button::Jump) || !is_fixed {
            return false;
        }
        // Would it get there if the jump were a little longer or higher?
        let (obstacle, towards, slack) = match approach.ending {
            Ending::OffTheEdge => {
                (Obstacle::Gap, level(approach.direction), self.stride(style.gait))
            }
            _ => (Obstacle::Ledge, DVec3::Y, 0.0),
        };
        let nudge = towards * (MARGIN + slack);
        let is_close = |&&run: &&u32| self.lands(&approach, run, &target, nudge);
        take_offs.iter().take(2).find(is_close).is_some()
            && self.leap_with_care(start, target, style, obstacle, towards)
    }

    /// Tries every timing of a jump that only just fails. If none works, it is a near miss.
    fn leap_with_care(
        &mut self,
        start: Runner,
        target: Target,
        style: Style,
        obstacle: Obstacle,
        towards: DVec3,
    ) -> bool {
        let mut best = None::<Miss>;
        for phase in 0..PHASES {
            let approach = self.approach(start, target.point, style, phase);
            let take_offs = match approach.ending {
                Ending::OffTheEdge => self.take_offs(&approach).into_iter().take(1).collect(),
                _ => vec![self.before_the_end(&approach, f64::from(phase) / 6.0)],
            };
            for run in take_offs {
                if self.lands(&approach, run, &target, DVec3::ZERO) {
                    return true;
                }
                let limit = best.as_ref().map_or(MARGIN, |it| it.short_by - 0.002);
                if let Some(short_by) =
                    least(limit, |by| self.lands(&approach, run, &target, towards * by))
                {
                    let edge =
                        approach.states.iter().rfind(|it| it.body.is_grounded()).unwrap_or(&start);
                    let action = Action::Leap(Leap { run, ..approach.leap });
                    best = Some(Miss {
                        obstacle,
                        at: edge.body.feet.midpoint(target.point),
                        short_by,
                        from: self.from,
                        maneuver: Maneuver { wait: approach.wait, action },
                        beyond: Some(target.point),
                    });
                }
            }
        }
        self.results.misses.extend(best);
        false
    }

    /// How far a gait goes in one tick.
    fn stride(&self, gait: Gait) -> f64 {
        gait.speed(self.tuning()) * TickRate::default().dt()
    }

    fn approach(&mut self, start: Runner, target: DVec3, style: Style, phase: u32) -> Approach {
        let Style { gait, button } = style;
        let extra = self.stride(gait) * f64::from(phase) / f64::from(PHASES);
        let run_up = self.room_for_run_up(start.body.feet, target, gait) + extra;
        let mut leap = Leap { target, gait, run_up, run: 0, button, is_aimed: false };
        // The floor may end part of the way through the last column.
        let (mut runner, direction) = loop {
            let mut runner = start;
            let direction = runner.back_up(self.sim, &leap);
            if leap.run_up <= 0.0 || runner.body.feet.y > start.body.feet.y - leap.run_up {
                break (runner, direction);
            }
            leap.run_up = (leap.run_up - self.graph.floor.grid.cell / 2.0).max(0.0);
        };
        let (mut states, mut ending) = (vec![runner], Ending::PastTheTarget);
        let onwards = |runner: &Runner| (runner.body.feet - target).xz().dot(direction);
        while states.len() < ticks(MAX_RUN) as usize && onwards(&runner) < 0.0 {
            let (before, speed) = (onwards(&runner), runner.body.velocity.xz().dot(direction));
            runner.step(self.sim, gait.steer(direction));
            let can_jump = match runner.body.mode {
                Mode::Air(flight) => flight.coyote > 0.0,
                _ => !runner.is_interrupted(),
            };
            states.push(runner);
            if !can_jump {
                ending = Ending::OffTheEdge;
                break;
            }
            let is_slowed = runner.body.velocity.xz().dot(direction) < 0.8 * speed;
            if states.len() > 3 && (is_slowed || onwards(&runner) - before < 1e-3) {
                ending = Ending::Blocked;
                break;
            }
        }
        if !runner.body.is_grounded() {
            ending = Ending::OffTheEdge;
        }
        Approach { wait: start.tick - self.start.tick, leap, direction, states, ending }
    }

    /// How far back the body can walk on known floor, up to what it needs to reach full speed.
    fn room_for_run_up(&self, feet: DVec3, target: DVec3, gait: Gait) -> f64 {
        let (floor, tuning) = (&self.graph.floor, self.tuning());
        let needed = gait.speed(tuning).powi(2) / (2.0 * tuning.acceleration) + floor.grid.cell;
        let (back, stride) = ((feet - target).xz().normalize_or_zero(), floor.grid.cell / 2.0);
        let (mut room, mut height) = (0.0, feet.y);
        while room < needed {
            let cell = floor.cell_near(feet.xz() + back * (room + stride), height, stride);
            let Some(cell) = cell.filter(|&it| self.graph.on_cell(it).is_some()) else { break };
            (room, height) = (room + stride, floor.cells[cell].point.y);
        }
        room
    }

    /// The ticks of an approach that are worth taking off in, most promising first.
    fn take_offs(&mut self, approach: &Approach) -> Vec<u32> {
        let Approach { states, leap, direction, ending, .. } = approach;
        let edge = states.iter().rposition(|it| it.body.is_grounded()).unwrap_or(0) as u32;
        let mut runs = match (leap.button, ending) {
            (Some(Button::Jump), Ending::OffTheEdge) => {
                let jumps = |&run: &u32| {
                    let mut runner = states[run as usize];
                    runner.take_off(self.sim, leap, *direction);
                    runner.body.velocity.y > 0.0
                };
                let latest = (edge..states.len() as u32).rev().find(jumps);
                vec![latest.unwrap_or(edge), edge.saturating_sub(ticks(0.1))]
            }
            (Some(Button::Jump), Ending::Blocked) => {
                [0.8, 0.0].map(|fraction| self.before_the_end(approach, fraction)).to_vec()
            }
            (Some(Button::Jump), _) => vec![self.before_the_end(approach, 0.8)],
            (None, Ending::OffTheEdge) => vec![states.len() as u32 - 1],
            (Some(_), Ending::OffTheEdge) => vec![edge],
            _ => Vec::new(),
        };
        runs.dedup();
        runs
    }

    /// The tick that is a fraction of a jump's rise before the end of an approach.
    fn before_the_end(&self, approach: &Approach, fraction: f64) -> u32 {
        let rise = self.tuning().jump_speed / self.tuning().gravity();
        (approach.states.len() as u32 - 1).saturating_sub(ticks(rise * fraction))
    }

    /// Takes off at full speed, and again with braking in the air if that goes too far.
    fn lands(&mut self, approach: &Approach, run: u32, target: &Target, nudge: DVec3) -> bool {
        let leap = Leap { run, ..approach.leap };
        let Outcome { runner, has_overshot } = self.fly(approach, leap, nudge);
        self.is_at(&runner.body, target)
            || has_overshot && {
                let aimed = self.fly(approach, Leap { is_aimed: true, ..leap }, nudge);
                self.is_at(&aimed.runner.body, target)
            }
    }

    /// A `nudge` moves the body after take-off, to measure a miss. Such a flight is not kept.
    fn fly(&mut self, approach: &Approach, leap: Leap, nudge: DVec3) -> Outcome {
        let mut runner = approach.states[leap.run as usize];
        runner.take_off(self.sim, &leap, approach.direction);
        runner.body.feet += nudge;
        let closest = runner.finish_leap(self.sim, &leap, approach.direction);
        if nudge == DVec3::ZERO {
            self.keep(Maneuver { wait: approach.wait, action: Action::Leap(leap) }, &runner);
        }
        Outcome { runner, has_overshot: closest < self.tuning().capsule_radius }
    }
}
