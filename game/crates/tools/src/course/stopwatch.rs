//! Timing a body on a level's courses.

use footwork_controller::movement::Body;
use footwork_player::level::{Claim, Station};

use super::Course;

/// An attempt at a course.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The course.
    pub course: Course,
    /// The time since the body left the start.
    pub seconds: f64,
    /// The time at each of the course's goals that it has reached.
    #[doc(hidden)]
    pub splits: Vec<f64>,
}

impl Attempt {
    pub(super) fn new(course: Course) -> Self {
        Self { course, seconds: 0.0, splits: Vec::new() }
    }

    /// The last checkpoint that it passed, or else the start.
    #[doc(hidden)]
    pub fn checkpoint(&self) -> &Station {
        &self.course.legs[self.splits.len().min(self.course.legs.len() - 1)].station
    }

    #[doc(hidden)]
    pub fn is_finished(&self) -> bool {
        self.splits.len() == self.course.legs.len()
    }

    /// Runs the clock for one tick, and takes a split if the body has ended its leg.
    pub(super) fn advance(&mut self, body: &Body, dt: f64) {
        self.seconds += dt;
        if self.course.is_at_end_of(self.splits.len(), body) {
            self.splits.push(self.seconds);
        }
    }
}

/// What happened to an attempt in one tick.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Timing {
    /// The body has left the start, and the clock runs.
    Started,
    /// It is off the route. The attempt goes on, once it is back at [`Attempt::checkpoint`].
    Fell,
    Finished(Box<Attempt>),
}

/// Times one body on a level's courses, in ticks, so that a time does not depend on frames.
#[derive(Clone, Debug, Default)]
pub struct Stopwatch {
    courses: Vec<Course>,
    attempt: Option<Attempt>,
    /// The index of the course whose start the body was at last.
    latest: Option<usize>,
}

impl Stopwatch {
    /// A stopwatch for the courses among `stations`.
    pub fn new(stations: &[Station]) -> Self {
        let courses = stations.iter().filter_map(|it| Course::among(it, stations)).collect();
        Self { courses, attempt: None, latest: None }
    }

    /// The attempt in progress. Its time stays at zero while the body is at the start.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// Cancels the attempt. Call it after a teleport.
    pub fn cancel(&mut self) {
        (self.attempt, self.latest) = (None, None);
    }

    /// The course that a retry starts: the one being run or just finished, or else the level's circuit.
    #[doc(hidden)]
    pub fn course_to_retry(&self) -> Option<&Course> {
        let circuit = || self.courses.iter().position(|it| it.start().claim == Claim::Circuit);
        self.courses.get(self.latest.or_else(circuit)?)
    }

    /// Advances by one tick, and returns the attempt if the body has just finished it. A fall ends
    /// the attempt.
    pub fn tick(&mut self, body: &Body, dt: f64) -> Option<Attempt> {
        match self.advance(body, dt)? {
            Timing::Finished(attempt) => return Some(*attempt),
            Timing::Fell => self.cancel(),
            Timing::Started => {}
        }
        None
    }

    /// Advances by one tick, for a caller that puts the body back after a fall.
    #[doc(hidden)]
    pub fn advance(&mut self, body: &Body, dt: f64) -> Option<Timing> {
        // Past its first checkpoint, a route may cross a start: its own, if it is a lap.
        let is_on_first_leg = self.attempt.as_ref().is_none_or(|it| it.splits.is_empty());
        let start = self.courses.iter().position(|it| is_on_first_leg && it.is_at_start(body));
        if let Some(index) = start {
            let is_waiting = self.latest.replace(index) == start
                && self.attempt.as_ref().is_some_and(|it| it.seconds == 0.0);
            if !is_waiting {
                self.attempt = Some(Attempt::new(self.courses[index].clone()));
            }
            return None;
        }
        let attempt = self.attempt.as_mut()?;
        let was_waiting = attempt.seconds == 0.0;
        attempt.advance(body, dt);
        if attempt.is_finished() {
            return self.attempt.take().map(|it| Timing::Finished(Box::new(it)));
        }
        let (course, leg) = (&attempt.course, attempt.splits.len());
        let is_off = course.is_off(leg, body);
        let has_walked_away = is_off && leg == 0 && !course.was_being_run(body);
        if has_walked_away || attempt.seconds > course.time_limit() {
            self.cancel();
            return None;
        }
        if is_off { Some(Timing::Fell) } else { was_waiting.then_some(Timing::Started) }
    }
}
