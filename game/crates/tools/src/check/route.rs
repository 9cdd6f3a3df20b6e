//! Following a station's route, and recording what happens on the way.

use footwork_controller::{
    math::yaw_of,
    movement::{Body, Placement},
};
use footwork_player::level::Station;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    command_log::CommandLog,
    harness::{Case, CheckBot, Harness},
    series::{Reading, Series},
};

/// The bot aims this far ahead along the route, in metres.
const LOOK_AHEAD: f64 = 0.8;

/// The end counts as reached within this distance, along the route and in height, in metres.
const ARRIVAL: f64 = 0.3;

/// A run gets this many times as long as the route takes on the flat, and a few seconds to start.
const TIME_ALLOWED: f64 = 3.0;

/// A route is not run at a gait that would take over `MAX_SECONDS` on the flat and is also slower than
/// `SLOW_SPEED`, in m/s. That bounds the time that any tuning takes to check.
const MAX_SECONDS: f64 = 60.0;
const SLOW_SPEED: f64 = 1.0;

/// One tick of a run.
pub(super) struct RouteSample {
    pub body: Body,
    /// Metres along the route.
    pub along: f64,
    /// The height of the eye in first person, and of the pivot in third.
    pub view_height: f64,
}

/// A run along a route, from the moment before its first tick.
pub(super) struct RouteRun {
    pub samples: Vec<RouteSample>,
    pub log: CommandLog,
    pub arrived: bool,
    pub dt: f64,
    pub flat_speed: f64,
}

impl RouteRun {
    pub fn airborne_ticks(&self) -> Reading {
        let ticks = self.samples.iter().map(|sample| f64::from(!sample.body.is_grounded()));
        Series::over_time("Ticks off the ground so far", self.dt, ticks).running_total().peak()
    }

    /// The mean speed along the route from one sample to another, in percent of the flat's.
    pub fn speed_percent(&self, from: usize, to: usize) -> Reading {
        let percent = |from: usize, to: usize| {
            let seconds = (to - from) as f64 * self.dt;
            100.0 * (self.samples[to].along - self.samples[from].along) / seconds / self.flat_speed
        };
        let speeds = (1..self.samples.len()).map(|i| percent(i - 1, i));
        let speeds = Series::over_time(
            "Speed, and its mean on the climb (% of the flat's)",
            self.dt,
            speeds,
        );
        let mean_over = Some([from, to].map(|i| i as f64 * self.dt));
        Series { mean_over, ..speeds }.reading(percent(from, to))
    }
}

/// A polyline from a station through its waypoints, each snapped to the floor.
#[derive(Clone)]
pub(super) struct RoutePath(Vec<DVec3>);

impl RoutePath {
    /// `None` for a station with no route.
    pub fn of(harness: &Harness, station: &Station) -> Option<Self> {
        let points = std::iter::once(station.placement.feet).chain(station.route.iter().copied());
        let mut points: Vec<_> = points.map(|point| harness.floor_at(point)).collect();
        points.dedup_by(|a, b| a.xz().distance(b.xz()) < 1e-3);
        (points.len() > 1).then_some(Self(points))
    }

    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().copied().collect())
    }

    pub fn points(&self) -> &[DVec3] {
        &self.0
    }

    pub fn start(&self) -> Placement {
        Placement { feet: self.0[0], yaw: yaw_of((self.0[1] - self.0[0]).xz()) }
    }

    pub fn end(&self) -> DVec3 {
        self.0[self.0.len() - 1]
    }

    fn segments(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.0.windows(2).map(|pair| [pair[0].xz(), pair[1].xz()])
    }

    pub fn length(&self) -> f64 {
        self.segments().map(|[a, b]| a.distance(b)).sum()
    }

    fn point_at(&self, mut along: f64) -> DVec2 {
        for [a, b] in self.segments() {
            if along <= a.distance(b) {
                return a.move_towards(b, along);
            }
            along -= a.distance(b);
        }
        self.end().xz()
    }

    /// Advances `along` to the point nearest `feet`, and returns the direction to steer in.
    pub fn steer(&self, along: &mut f64, feet: DVec3) -> DVec2 {
        let here = self.point_at(*along);
        let tangent = (self.point_at(*along + 0.05) - here).normalize_or_zero();
        *along = (*along + (feet.xz() - here).dot(tangent)).clamp(0.0, self.length());
        (self.point_at(*along + LOOK_AHEAD) - feet.xz()).normalize_or_zero()
    }

    pub fn has_arrived(&self, along: f64, body: &Body) -> bool {
        along >= self.length() - ARRIVAL
            && body.is_grounded()
            && (body.feet.y - self.end().y).abs() < ARRIVAL
    }

    /// How long it takes at a gait's speed on the flat, or else why it is not run at that gait.
    pub fn seconds_at(&self, harness: &Harness, case: Case) -> Result<f64, String> {
        let (length, speed) = (self.length(), case.gait.speed(harness.context.tuning));
        if speed < SLOW_SPEED && length / speed > MAX_SECONDS {
            let cause = format!("too slow to cover {length:.0} m in {MAX_SECONDS} s");
            return Err(format!("{case}: {speed} m/s is {cause}"));
        }
        Ok(length / speed)
    }

    /// The ticks that a run may take.
    pub fn timeout_ticks(&self, bot: &CheckBot) -> u64 {
        bot.ticks_in(TIME_ALLOWED * (1.0 + self.length() / bot.flat_speed()))
    }

    /// Runs to the end, releases the input, and waits for `rest` seconds.
    pub fn travel(&self, harness: &Harness, case: Case, rest: f64) -> RouteRun {
        let mut bot = harness.start_animated(self.start(), case);
        let mut run = RouteRun {
            samples: Vec::new(),
            log: bot.log.clone(),
            arrived: false,
            dt: bot.dt(),
            flat_speed: bot.flat_speed(),
        };
        let mut along = 0.0;
        let mut ticks_left = self.timeout_ticks(&bot);
        while ticks_left > 0 {
            let direction = self.steer(&mut along, bot.body().feet);
            let view_height = bot.update_camera().pivot.y;
            run.samples.push(RouteSample { body: *bot.body(), along, view_height });
            ticks_left -= 1;
            if !run.arrived && self.has_arrived(along, bot.body()) {
                run.arrived = true;
                ticks_left = bot.ticks_in(rest);
            }
            bot.go(if run.arrived { DVec2::ZERO } else { direction });
        }
        RouteRun { log: bot.log, ..run }
    }
}
