//! Circuits: a search finds a way round with the plain moves, and its time is held to par.
//!
//! It is a weighted A* over the real controller. Ten times a second the runner picks a move, and
//! running on along the route is tried first, so it only branches where that fails.

use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

use footwork_controller::{
    character::Character,
    collision::World,
    math::{heading, wrap_degrees, yaw_of},
    movement::{Button, Mode, Stance},
};
use footwork_player::{PlayerController, Steer, TickInput, level::Station};
use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};

use super::{
    checks::{Checks, Limit, Measure},
    command_log::CommandLog,
    harness::{Case, Gait, Harness},
};
use crate::course::{Course, nearest_fraction};

/// A move lasts this many ticks.
const MOVE_TICKS: u64 = 6;

/// The search gives up after trying this many moves on one leg.
const LEG_BUDGET: u32 = 20_000;

/// The runner aims this far ahead along the route, in metres, or this far to one side of that, in degrees.
const LOOK_AHEAD: f64 = 1.0;
const VEER: f64 = 30.0;

/// The route that is left counts for this many times the time that it takes at a sprint.
const GREED: f64 = 3.0;

/// States that are this near in metres, and in m/s, are the same state.
const POSITION_CELL: f64 = 0.25;
const VELOCITY_CELL: f64 = 1.0;

/// A move that gains less than this has gone nowhere, in metres.
const CREEP: f64 = 0.02;

const FINISHED: Measure = Measure::new(
    "finished",
    Limit::Exactly(1.0),
    "",
    "running, jumping and crouching along the route reaches the finish",
);

pub(super) fn check(harness: &Harness, start: &Station, stations: &[Station], checks: &mut Checks) {
    let prefix = format!("circuit.{}", start.name);
    let Some(course) = Course::among(start, stations) else {
        return checks.record_unplayed(&prefix, FINISHED, "the station has no route");
    };
    if let Some(flaw) = course.flaw(harness.context.world) {
        return checks.record_unplayed(&prefix, FINISHED, flaw);
    }
    for case in Case::each([Gait::Sprint]) {
        let runner = Search::new(harness, &course).run(case);
        runner.log.mark_latest();
        let seconds = runner.timed_ticks as f64 * harness.context.rate.dt();
        let (seconds, case) = match course.goals().nth(runner.leg) {
            Some(goal) => {
                let [x, y, z] = runner.character.body().feet.to_array();
                (None, format!("{case}: stuck at ({x:.1}, {y:.1}, {z:.1}), short of {}", goal.name))
            }
            None => (Some(seconds), case.to_string()),
        };
        checks.record(&prefix, FINISHED, f64::from(seconds.is_some()), &case);
        if let Some(par) = start.par {
            let time =
                Measure::new("time", Limit::AtMost(par), "s", "that run's time, against par");
            checks.record(&prefix, time, seconds, &case);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Run,
    Jump,
    Crouch,
    VeerLeft,
    VeerRight,
    Wait,
    Dash,
}

impl Move {
    /// The moves that are worth trying in a mode.
    fn all_in(mode: &Mode) -> &'static [Self] {
        use Move::*;
        match mode {
            Mode::WallRun(_) => &[Run, Jump, Dash],
            Mode::Air(_) => &[Run, Jump, VeerLeft, VeerRight],
            _ => &[Run, Jump, Crouch, VeerLeft, VeerRight, Wait],
        }
    }

    /// What it costs besides its time, in seconds, so that the simplest run is found first.
    fn cost_after(self, last: Self) -> f64 {
        match self {
            Self::Crouch | Self::Wait if self == last => 0.0,
            Self::Run => 0.0,
            Self::Crouch | Self::Wait => 0.15,
            Self::Jump | Self::VeerLeft | Self::VeerRight | Self::Dash => 0.4,
        }
    }

    fn input(self, yaw: f64, is_first_tick: bool) -> TickInput {
        let direction = match self {
            Self::Wait => DVec2::ZERO,
            Self::VeerLeft => heading(yaw + VEER),
            Self::VeerRight => heading(yaw - VEER),
            _ => heading(yaw),
        };
        let buttons = match self {
            Self::Crouch => Gait::Walk.buttons().with(Button::Crouch),
            Self::Jump if is_first_tick => Gait::Sprint.buttons().with(Button::Jump),
            Self::Dash if is_first_tick => Gait::Sprint.buttons().with(Button::Dodge),
            _ => Gait::Sprint.buttons(),
        };
        TickInput::default().with_steer(Steer::Toward(direction)).with_buttons(buttons)
    }
}

/// A run so far.
#[derive(Clone)]
struct Runner {
    character: Character,
    player: PlayerController,
    log: CommandLog,
    last_move: Move,
    leg: usize,
    ticks: u64,
    /// The ticks since it left the start.
    timed_ticks: u64,
    /// Its time, and the cost of its moves, in seconds.
    cost: f64,
    /// The moves spent waiting on this leg. A moving platform makes each wait a new state.
    waits: u32,
}

impl Runner {
    fn state(&self) -> State {
        let body = self.character.body();
        State {
            position: (body.feet / POSITION_CELL).round().as_ivec3(),
            velocity: (body.velocity / VELOCITY_CELL).round().as_ivec3(),
            mode: body.mode.name(),
            is_crouched: body.stance == Stance::Crouched,
            leg: self.leg,
            waits: self.waits,
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct State {
    position: IVec3,
    velocity: IVec3,
    mode: &'static str,
    is_crouched: bool,
    leg: usize,
    waits: u32,
}

struct Search<'a> {
    harness: &'a Harness<'a>,
    course: &'a Course,
    /// The level's, with its moving platforms posed for the tick that is being run.
    world: World,
    /// The length of each leg.
    lengths: Vec<f64>,
}

impl<'a> Search<'a> {
    fn new(harness: &'a Harness<'a>, course: &'a Course) -> Self {
        let lengths = (0..course.goals().count()).map(|leg| length(course.leg(leg))).collect();
        Self { harness, course, world: harness.context.world.clone(), lengths }
    }

    /// The first run that finishes, or else the one that got furthest on its feet.
    fn run(mut self, case: Case) -> Rc<Runner> {
        let bot = self.harness.start(self.course.start().placement, case);
        let mut furthest = Rc::new(Runner {
            character: bot.run.character,
            player: bot.run.controller,
            log: bot.log,
            last_move: Move::Run,
            leg: 0,
            ticks: 0,
            timed_ticks: 0,
            cost: 0.0,
            waits: 0,
        });
        // Moves to try, by their estimated total in microseconds and then by age.
        let mut open = BTreeMap::from([((0, 0), (furthest.clone(), Move::Run))]);
        let (mut seen, mut age, mut budget) = (HashSet::new(), 0_u32, LEG_BUDGET);
        while let Some((_, (from, next))) = open.pop_first().filter(|_| budget > 0) {
            budget -= 1;
            let Some(runner) = self.play(&from, next).map(Rc::new) else { continue };
            if runner.leg == self.lengths.len() {
                return runner;
            }
            let (body, left) = (runner.character.body(), self.metres_left(&runner));
            // A slow move can stay within one cell, and is still a step on.
            let is_creeping =
                runner.state() == from.state() && left < self.metres_left(&from) - CREEP;
            if !seen.insert(runner.state()) && !is_creeping {
                continue;
            }
            if !matches!(body.mode, Mode::Air(_)) && left < self.metres_left(&furthest) {
                budget = if runner.leg > furthest.leg { LEG_BUDGET } else { budget };
                furthest = runner.clone();
            }
            let estimate = runner.cost + GREED * left / self.harness.context.tuning.sprint_speed;
            for &next in Move::all_in(&body.mode) {
                age += 1;
                let micros = 1e6 * (estimate + next.cost_after(runner.last_move));
                open.insert((micros as u64, age), (runner.clone(), next));
            }
        }
        furthest
    }

    /// The run after one more move; `None` if it falls or runs out of time.
    fn play(&mut self, from: &Runner, next: Move) -> Option<Runner> {
        let (mut runner, rate) = (from.clone(), self.harness.context.rate);
        let (feet, route) = (from.character.body().feet, self.course.route_round(from.leg));
        let target = point_at(route, progress(route, feet) + LOOK_AHEAD);
        let yaw = yaw_of((target - feet).xz()).round();
        let turn = wrap_degrees(yaw - from.player.look().view_yaw()) / MOVE_TICKS as f64;
        runner.cost += MOVE_TICKS as f64 * rate.dt() + next.cost_after(from.last_move);
        runner.waits += u32::from(next == Move::Wait);
        runner.last_move = next;
        for tick in 0..MOVE_TICKS {
            runner.ticks += 1;
            self.world.pose_platforms(runner.ticks, rate);
            let mut context = self.harness.context;
            context.world = &self.world;
            let input = next.input(yaw, tick == 0).with_turn(DVec2::X * turn);
            runner.player.play(&input, &mut runner.character, self.harness.cameras, &context);
            runner.log.add(runner.character.command());
            let body = runner.character.body();
            let is_at_start = runner.leg == 0 && self.course.is_at_start(body);
            runner.timed_ticks = if is_at_start { 0 } else { runner.timed_ticks + 1 };
            if !is_at_start && self.course.is_at_end_of(runner.leg, body) {
                (runner.leg, runner.waits) = (runner.leg + 1, 0);
            }
            if runner.leg == self.lengths.len() {
                break;
            }
            let is_late = runner.timed_ticks as f64 * rate.dt() > self.course.time_limit();
            if is_late || self.course.is_off(runner.leg, body) {
                return None;
            }
        }
        Some(runner)
    }

    fn metres_left(&self, runner: &Runner) -> f64 {
        let (leg, feet) = (runner.leg, runner.character.body().feet);
        let route = self.course.route_round(leg);
        length(route) - progress(route, feet) + self.lengths[leg + 1..].iter().sum::<f64>()
    }
}

fn length(route: &[DVec3]) -> f64 {
    route.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// How far along a route its nearest point to `feet` is, in metres.
fn progress(route: &[DVec3], feet: DVec3) -> f64 {
    let nearest = route.windows(2).enumerate().map(|(index, ends)| {
        (index, ends[0].lerp(ends[1], nearest_fraction([ends[0], ends[1]], feet)))
    });
    let nearest = nearest.min_by(|a, b| a.1.distance(feet).total_cmp(&b.1.distance(feet)));
    nearest.map_or(0.0, |(index, point)| length(&route[..=index]) + route[index].distance(point))
}

fn point_at(route: &[DVec3], mut along: f64) -> DVec3 {
    for ends in route.windows(2) {
        if along <= ends[0].distance(ends[1]) {
            return ends[0].move_towards(ends[1], along);
        }
        along -= ends[0].distance(ends[1]);
    }
    route[route.len() - 1]
}

#[cfg(test)]
mod tests {
    use footwork_controller::{
        collision::Solid,
        movement::{Placement, Tuning},
    };
    use footwork_player::level::{Claim, Level, Station};
    use footwork_testing::{block, cameras, floor, mannequin, with_everything};

    use crate::check::{Check, Subject, Verdict, tests::level};

    /// A deck 3 m up and 40 m long, with a gap at 10 m and a lintel at 25 m.
    fn checks(gap: f64, headroom: f64, par: f64) -> Vec<Check> {
        let solids: [Solid; 4] = [
            floor(),
            block([-2.0, 0.0, -3.0], [2.0, 3.0, 10.0]),
            block([-2.0, 0.0, 10.0 + gap], [2.0, 3.0, 43.0]),
            block([-9.0, 3.0 + headroom, 25.0], [9.0, 9.0, 26.0]),
        ];
        let mut level = level(solids, "a", Claim::Circuit, &[[0.0, 3.0, 0.0], [0.0, 3.0, 40.0]]);
        level.stations[0].par = Some(par);
        check(&level)
    }

    fn check(level: &Level) -> Vec<Check> {
        let (loadout, cameras, rig) = (with_everything(Tuning::default()), cameras(), mannequin());
        Subject { level, loadout: &loadout, cameras: &cameras, rig: &rig }.at_station(0)
    }

    fn verdicts(checks: &[Check]) -> Vec<Verdict> {
        checks.iter().map(|check| check.verdict).collect()
    }

    #[test]
    fn the_search_jumps_and_crouches_and_its_time_is_held_to_par() {
        // The clock runs for 35 m, and the lintel slows about 3 m of it.
        let sprint = 35.0 / Tuning::default().sprint_speed;
        let passed = checks(2.0, 1.5, sprint + 1.5);
        assert_eq!(verdicts(&passed), [Verdict::Pass; 2], "{passed:?}");
        assert_eq!(verdicts(&checks(2.0, 1.5, sprint)), [Verdict::Pass, Verdict::Fail]);
    }

    #[test]
    fn a_lap_needs_a_checkpoint_and_a_checkpoint_needs_a_floor() {
        let lap = [[0.0; 3], [0.0, 1.0, 20.0], [9.0, 0.0, 9.0], [0.0, 0.0, -3.0]];
        let mut level = level([floor()], "a", Claim::Circuit, &lap);
        assert!(check(&level)[0].case.contains("needs a checkpoint"));
        let in_the_air = Placement { feet: lap[1].into(), yaw: 0.0 };
        level.stations.push(Station::new("b".into(), in_the_air, Vec::new(), Claim::Checkpoint));
        assert!(check(&level)[0].case.contains("b has no floor"));
        level.stations[1].placement.feet = lap[2].into();
        assert_eq!(verdicts(&check(&level)), [Verdict::Pass]);
    }

    #[test]
    fn a_gap_too_wide_or_a_door_too_low_fails_and_says_where() {
        for (gap, headroom, place) in [(9.0, 1.5, ", 3.0, 10."), (2.0, 0.9, ", 3.0, 24.")] {
            let failed = checks(gap, headroom, 60.0);
            assert_eq!(verdicts(&failed), [Verdict::Fail; 2]);
            assert!(failed[0].case.contains(place), "{}", failed[0].case);
        }
    }
}
