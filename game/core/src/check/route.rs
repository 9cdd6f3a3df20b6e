//! Following a station's route, and recording what happens on the way.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    driver::{Bench, Case, Driver},
    tape::Tape,
};
use crate::{
    level::Station,
    math::yaw_of,
    movement::{Body, Placement},
};

/// The bot aims this far ahead along the route, in metres.
const LOOK_AHEAD: f64 = 0.8;

/// The end is reached within this of its place and height, in metres.
const ARRIVAL: f64 = 0.3;

/// A run gets this many times as long as the route takes on the flat, and a few seconds to start.
const TIME_ALLOWED: f64 = 3.0;

/// One tick of a run.
pub(super) struct Sample {
    pub body: Body,
    /// Metres along the route.
    pub along: f64,
    /// The height of the eye in first person, and of the pivot in third.
    pub view_height: f64,
}

/// A run along a route, from the moment before its first tick.
pub(super) struct Journey {
    pub samples: Vec<Sample>,
    pub tape: Tape,
    pub arrived: bool,
    pub dt: f64,
    pub flat_speed: f64,
}

impl Journey {
    pub fn airborne_ticks(&self) -> f64 {
        self.samples.iter().filter(|sample| !sample.body.is_grounded()).count() as f64
    }

    /// The speed along the route from one sample to another, in percent of the flat's.
    pub fn pace(&self, from: usize, to: usize) -> f64 {
        let seconds = (to - from) as f64 * self.dt;
        100.0 * (self.samples[to].along - self.samples[from].along) / seconds / self.flat_speed
    }
}

/// A line through a station and its points, each set down on its floor.
#[derive(Clone)]
pub(super) struct Route(Vec<DVec3>);

impl Route {
    /// `None` for a station with no route.
    pub fn of(bench: &Bench, station: &Station) -> Option<Self> {
        let points = std::iter::once(station.placement.feet).chain(station.route.iter().copied());
        let mut points: Vec<_> = points.map(|point| bench.floor_at(point)).collect();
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

    fn legs(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.0.windows(2).map(|pair| [pair[0].xz(), pair[1].xz()])
    }

    pub fn length(&self) -> f64 {
        self.legs().map(|[a, b]| a.distance(b)).sum()
    }

    fn point_at(&self, mut along: f64) -> DVec2 {
        for [a, b] in self.legs() {
            if along <= a.distance(b) {
                return a.move_towards(b, along);
            }
            along -= a.distance(b);
        }
        self.end().xz()
    }

    /// Moves `along` on to the place beside `feet`, and gives the direction to go in from there.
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

    /// The ticks that a run may take.
    pub fn patience(&self, driver: &Driver) -> u64 {
        driver.ticks_in(TIME_ALLOWED * (1.0 + self.length() / driver.flat_speed()))
    }

    /// Runs to the end, lets go, and waits for `rest` seconds.
    pub fn travel(&self, bench: &Bench, case: Case, rest: f64) -> Journey {
        let mut driver = bench.start_animated(self.start(), case);
        let mut journey = Journey {
            samples: Vec::new(),
            tape: driver.tape.clone(),
            arrived: false,
            dt: driver.dt(),
            flat_speed: driver.flat_speed(),
        };
        let mut along = 0.0;
        let mut ticks_left = self.patience(&driver);
        while ticks_left > 0 {
            let direction = self.steer(&mut along, driver.body().feet);
            let view_height = driver.shoot().pivot.y;
            journey.samples.push(Sample { body: *driver.body(), along, view_height });
            ticks_left -= 1;
            if !journey.arrived && self.has_arrived(along, driver.body()) {
                journey.arrived = true;
                ticks_left = driver.ticks_in(rest);
            }
            driver.go(if journey.arrived { DVec2::ZERO } else { direction });
        }
        Journey { tape: driver.tape, ..journey }
    }
}
