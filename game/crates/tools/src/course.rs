//! Timed courses, and the player's best times on them.

use std::{collections::BTreeMap, path::PathBuf};

use footwork_controller::{
    files::{FileError, InvalidValue, RonFile},
    movement::Body,
};
use footwork_player::{
    home,
    level::{Claim, Station},
};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A body within this of the start or the finish is at it, in metres.
const TRIGGER_RADIUS: f64 = 2.5;

/// A body this far below both the start and the finish has fallen, in metres.
const FALL_DEPTH: f64 = 1.5;

/// An attempt is given up after this many seconds.
const TIME_LIMIT: f64 = 60.0;

/// The version of the best times' file.
const VERSION: u32 = 1;

/// A start and a finish.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// Its station's label.
    pub name: String,
    start: DVec3,
    finish: DVec3,
}

impl Course {
    /// The course that a station marks, if it marks one.
    pub fn of(station: &Station) -> Option<Self> {
        let finish = *station.route.last().filter(|_| station.claim == Claim::Course)?;
        Some(Self { name: station.name.clone(), start: station.placement.feet, finish })
    }

    pub(crate) fn is_at_finish(&self, body: &Body) -> bool {
        body.is_grounded() && body.feet.distance(self.finish) < TRIGGER_RADIUS
    }

    pub(crate) fn has_fallen(&self, body: &Body) -> bool {
        body.feet.y < self.start.y.min(self.finish.y) - FALL_DEPTH
    }
}

/// An attempt at a course.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The course.
    pub course: Course,
    /// The time since the body left the start.
    pub seconds: f64,
}

/// Times one body on a level's courses, in ticks, so that a time does not depend on frames.
#[derive(Clone, Debug, Default)]
pub struct Stopwatch {
    courses: Vec<Course>,
    attempt: Option<Attempt>,
}

impl Stopwatch {
    /// A stopwatch for the courses among `stations`.
    pub fn new(stations: &[Station]) -> Self {
        Self { courses: stations.iter().filter_map(Course::of).collect(), attempt: None }
    }

    /// The attempt in progress. Its time stays at zero while the body is at the start.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// Cancels the attempt. Call it after a teleport.
    pub fn cancel(&mut self) {
        self.attempt = None;
    }

    /// Advances by one tick, and returns the attempt if the body has just finished it.
    pub fn tick(&mut self, body: &Body, dt: f64) -> Option<Attempt> {
        if let Some(course) =
            self.courses.iter().find(|course| body.feet.distance(course.start) < TRIGGER_RADIUS)
        {
            self.attempt = Some(Attempt { course: course.clone(), seconds: 0.0 });
            return None;
        }
        self.attempt.as_mut()?.seconds += dt;
        self.attempt
            .take_if(|attempt| attempt.course.has_fallen(body) || attempt.seconds > TIME_LIMIT);
        self.attempt.take_if(|attempt| attempt.course.is_at_finish(body))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Stored")]
struct BestTimesFile {
    version: u32,
    /// Seconds, by course and then by tuning.
    best: BTreeMap<String, BTreeMap<String, f64>>,
}

impl RonFile for BestTimesFile {
    const EXTENSION: &'static str = "ron";

    fn validate(&self) -> Result<(), InvalidValue> {
        InvalidValue::unless(
            self.version <= VERSION,
            "version",
            self.version.into(),
            "1: a newer Footwork wrote this",
        )
    }
}

/// The player's best time on each course with each tuning.
#[derive(Clone, Debug)]
pub struct BestTimes {
    stored: BestTimesFile,
    /// The file that they are saved in; `None` if they are not saved.
    path: Option<PathBuf>,
}

impl Default for BestTimes {
    fn default() -> Self {
        Self { stored: BestTimesFile { version: VERSION, best: BTreeMap::new() }, path: None }
    }
}

impl BestTimes {
    /// Reads the file at `path`, if there is one. One that cannot be read is an error, so that it
    /// is never written over.
    pub fn open(path: PathBuf) -> Result<Self, FileError> {
        let stored =
            if path.exists() { BestTimesFile::load(&path)? } else { Self::default().stored };
        Ok(Self { stored, path: Some(path) })
    }

    /// The best time so far.
    pub fn get(&self, course: &str, tuning: &str) -> Option<f64> {
        self.stored.best.get(course)?.get(tuning).copied()
    }

    /// Stores a time if it is the best, and returns whether it was. It stays in memory if saving fails.
    pub fn offer(&mut self, attempt: &Attempt, tuning: &str) -> Result<bool, FileError> {
        if self.get(&attempt.course.name, tuning).is_some_and(|best| best <= attempt.seconds) {
            return Ok(false);
        }
        self.stored
            .best
            .entry(attempt.course.name.clone())
            .or_default()
            .insert(tuning.to_owned(), attempt.seconds);
        let Some(path) = &self.path else { return Ok(true) };
        home::write(path, &self.stored.to_ron().map_err(|error| FileError::new(path, error))?)
            .map(|()| true)
    }
}

#[cfg(test)]
mod tests {
    use footwork_controller::movement::Placement;
    use footwork_testing::*;

    use super::*;

    fn station() -> Station {
        Station::new("loop".to_owned(), Placement::default(), vec![DVec3::Z * 14.0], Claim::Course)
    }

    fn attempt_over(solids: Vec<footwork_controller::collision::Solid>) -> Option<Attempt> {
        let (mut rig, mut stopwatch) = (Rig::new(solids, [0.0; 3]), Stopwatch::new(&[station()]));
        rig.run(1.0, idle())
            .run(8.0, forward())
            .steps
            .iter()
            .find_map(|step| stopwatch.tick(&step.body, 1.0 / 60.0))
    }

    #[test]
    fn the_time_runs_from_leaving_the_start_to_reaching_the_finish_unless_the_body_falls() {
        assert_near(attempt_over(vec![floor()]).unwrap().seconds, 9.0 / 4.5, 0.02);
        let (start, pit) = (
            block([-5.0, -9.0, -5.0], [5.0, 0.0, 4.0]),
            block([-5.0, -9.0, 4.0], [5.0, -1.6, 30.0]),
        );
        assert_eq!(attempt_over(vec![start, pit]), None);
    }

    #[test]
    fn a_best_time_is_kept_for_each_tuning_and_a_newer_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/best_times.ron");
        let attempt = |seconds| Attempt { course: Course::of(&station()).unwrap(), seconds };
        let mut times = BestTimes::open(path.clone()).unwrap();
        let kept = [(5.0, "gym"), (6.0, "gym"), (4.0, "gym"), (9.0, "athletic")];
        assert_eq!(
            kept.map(|(seconds, tuning)| times.offer(&attempt(seconds), tuning).unwrap()),
            [true, false, true, true]
        );
        assert_eq!(BestTimes::open(path.clone()).unwrap().get("loop", "gym"), Some(4.0));

        std::fs::write(&path, "(version: 2, best: {})").unwrap();
        assert!(BestTimes::open(path).unwrap_err().to_string().contains("a newer Footwork"));
    }
}
