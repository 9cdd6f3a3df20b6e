//! Timed courses, and the player's best times and best runs on them.

mod best_runs;
mod best_times;
mod stopwatch;
#[cfg(test)]
mod tests;

pub use best_runs::{BestRun, BestRuns};
pub use best_times::BestTimes;
use footwork_controller::{
    collision::World,
    movement::{Body, Mode},
};
use footwork_player::level::{Claim, Station};
use glam::{DVec3, Vec3Swizzles};
pub use stopwatch::{Attempt, Stopwatch, Timing};

/// A body within this of the start, a checkpoint or the finish is at it, in metres.
const TRIGGER_RADIUS: f64 = 2.5;

/// A body this far below the route has fallen, in metres.
const FALL_DEPTH: f64 = 1.5;

/// A body this far to the side of the route has left it, in metres.
const STRAY_DISTANCE: f64 = 8.0;

/// A checkpoint this near to a point of the route belongs to the course, in metres.
const ON_ROUTE: f64 = 0.5;

/// An attempt is given up after this many seconds times its legs, or this many times par if that is longer.
const LEG_TIME_LIMIT: f64 = 60.0;
const PAR_TIME_LIMIT: f64 = 5.0;

/// A start, any checkpoints, and a finish. A leg is the part of the route from one to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// Its station's label.
    pub name: String,
    /// From the start to the finish.
    route: Vec<DVec3>,
    /// The start, and then each checkpoint.
    legs: Vec<Leg>,
}

#[derive(Clone, Debug, PartialEq)]
struct Leg {
    /// Where it starts.
    station: Station,
    /// The index of its first point in the route.
    first_point: usize,
}

/// The end of a leg.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Goal<'a> {
    pub name: &'a str,
    /// In seconds from the start.
    pub par: Option<f64>,
}

impl Course {
    /// The course that a station marks, if it marks one, without its checkpoints.
    pub fn of(station: &Station) -> Option<Self> {
        Self::among(station, &[])
    }

    /// The same, with those of `stations` that are checkpoints on a circuit's route.
    #[doc(hidden)]
    pub fn among(station: &Station, stations: &[Station]) -> Option<Self> {
        if !matches!(station.claim, Claim::Course | Claim::Circuit) || station.route.is_empty() {
            return None;
        }
        let route = [&[station.placement.feet], &station.route[..]].concat();
        let leg_at = |first_point: usize| {
            let is_here = |it: &&Station| {
                it.claim == Claim::Checkpoint
                    && it.placement.feet.distance(route[first_point]) < ON_ROUTE
            };
            let checkpoint = stations.iter().find(is_here)?;
            (station.claim == Claim::Circuit)
                .then(|| Leg { station: checkpoint.clone(), first_point })
        };
        let start = Leg { station: station.clone(), first_point: 0 };
        let legs = std::iter::once(start).chain((1..route.len() - 1).filter_map(leg_at)).collect();
        Some(Self { name: station.name.clone(), route, legs })
    }

    /// The station at its start.
    #[doc(hidden)]
    pub fn start(&self) -> &Station {
        &self.legs[0].station
    }

    /// Each checkpoint, and then the finish.
    #[doc(hidden)]
    pub fn goals(&self) -> impl Iterator<Item = Goal<'_>> {
        let checkpoints = self.legs[1..].iter().map(|leg| &leg.station);
        let finish = Goal { name: "Finish", par: self.start().par };
        checkpoints.map(|it| Goal { name: &it.name, par: it.par }).chain([finish])
    }

    pub(crate) fn time_limit(&self) -> f64 {
        let by_par = PAR_TIME_LIMIT * self.start().par.unwrap_or(0.0);
        by_par.max(LEG_TIME_LIMIT * self.legs.len() as f64)
    }

    /// Why it cannot be timed fairly in `world`, if it cannot.
    pub(crate) fn flaw(&self, world: &World) -> Option<String> {
        let ends_apart = self.route[0].distance(self.route[self.route.len() - 1]);
        if self.legs.len() == 1 && ends_apart < 3.0 * TRIGGER_RADIUS {
            return Some("it finishes by its start, so it needs a checkpoint".to_owned());
        }
        let floorless = self.legs.iter().find(|leg| !has_floor(&leg.station, world))?;
        Some(format!("{} has no floor to return to after a fall", floorless.station.name))
    }

    /// The points of a leg, with both of its ends.
    pub(crate) fn leg(&self, leg: usize) -> &[DVec3] {
        &self.route[self.legs[leg].first_point..=self.last_point(leg)]
    }

    /// The same with the point before, since a body passes a checkpoint a little short of it.
    pub(crate) fn route_round(&self, leg: usize) -> &[DVec3] {
        &self.route[self.legs[leg].first_point.saturating_sub(1)..=self.last_point(leg)]
    }

    fn last_point(&self, leg: usize) -> usize {
        self.legs.get(leg + 1).map_or(self.route.len() - 1, |next| next.first_point)
    }

    pub(crate) fn is_at_start(&self, body: &Body) -> bool {
        body.feet.distance(self.route[0]) < TRIGGER_RADIUS
    }

    /// A checkpoint can be passed in the air, but the finish has to be landed on.
    pub(crate) fn is_at_end_of(&self, leg: usize, body: &Body) -> bool {
        match self.legs.get(leg + 1) {
            Some(next) => body.feet.distance(self.route[next.first_point]) < TRIGGER_RADIUS,
            None => self.is_at_finish(body),
        }
    }

    pub(crate) fn is_at_finish(&self, body: &Body) -> bool {
        body.is_grounded() && body.feet.distance(self.route[self.route.len() - 1]) < TRIGGER_RADIUS
    }

    /// Whether the body has fallen from a leg, or on a circuit has strayed from it. The route of
    /// a wall-run course is only a guide for `check`, so a fall there is to below both of its ends.
    pub(crate) fn is_off(&self, leg: usize, body: &Body) -> bool {
        if self.start().claim == Claim::Course {
            let lower_end = self.route[0].y.min(self.route[self.route.len() - 1].y);
            return body.feet.y < lower_end - FALL_DEPTH;
        }
        let aside = self.distance_aside(leg, body.feet);
        // Round a point where the route drops or climbs, the lower side counts.
        let segments = self.route_round(leg).windows(2);
        let near = segments.filter(|ends| flat_distance(ends, body.feet) <= aside + FALL_DEPTH);
        let floor = near.flatten().fold(f64::MAX, |lowest, point| lowest.min(point.y));
        let is_swimming_or_climbing = matches!(body.mode, Mode::Custom(_));
        aside > STRAY_DISTANCE || body.feet.y < floor - FALL_DEPTH && !is_swimming_or_climbing
    }

    /// Whether a body that is off the first leg was running it, and not walking away from the start.
    fn was_being_run(&self, body: &Body) -> bool {
        let aside = self.distance_aside(0, body.feet);
        let from_start = body.feet.xz().distance(self.route[0].xz());
        aside <= STRAY_DISTANCE && from_start > aside + TRIGGER_RADIUS
    }

    fn distance_aside(&self, leg: usize, feet: DVec3) -> f64 {
        self.route_round(leg)
            .windows(2)
            .map(|ends| flat_distance(ends, feet))
            .fold(f64::MAX, f64::min)
    }
}

/// Whether a body that is put at a station stands there.
#[doc(hidden)]
pub fn has_floor(station: &Station, world: &World) -> bool {
    world.floor_below(station.placement.feet + DVec3::Y * ON_ROUTE, 2.0 * ON_ROUTE).is_some()
}

/// How far along the segment between `ends` it is nearest to `point`, from 0 to 1.
pub(crate) fn nearest_fraction([from, to]: [DVec3; 2], point: DVec3) -> f64 {
    let length_squared = from.distance_squared(to).max(f64::MIN_POSITIVE);
    ((point - from).dot(to - from) / length_squared).clamp(0.0, 1.0)
}

/// The distance from a point to a segment, as seen from above.
fn flat_distance(ends: &[DVec3], point: DVec3) -> f64 {
    let [from, to, point] = [ends[0], ends[1], point].map(|it| it.with_y(0.0));
    from.lerp(to, nearest_fraction([from, to], point)).distance(point)
}
