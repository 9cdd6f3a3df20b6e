//! The player's best run on each course, kept as a recording to race against.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    path::PathBuf,
};

use footwork_camera::CameraSetup;
use footwork_controller::files::FileError;
use footwork_player::{home, level::Level};

use super::{Attempt, Course};
use crate::{
    import::LevelReference,
    scenario::{Recording, Scenario},
    workbench::Ghost,
};

/// A finished run, from the tick after it left the start.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct BestRun {
    /// Ready to play from its start.
    pub ghost: Ghost,
    /// Its time at each of the course's goals.
    pub splits: Vec<f64>,
}

impl BestRun {
    /// Replays a recording to time it. `None` if it does not finish, because the level has changed.
    fn replay(scenario: Scenario, course: &Course, level: &Level) -> Option<Self> {
        let (dt, loadout) = (scenario.rate().dt(), scenario.loadout()?.clone());
        let ghost = Ghost::new(scenario, level, loadout);
        let (mut runner, cameras) = (ghost.clone(), CameraSetup::default());
        let mut attempt = Attempt::new(course.clone());
        attempt.advance(runner.character().body(), dt);
        while !attempt.is_finished() && !runner.is_at_end() {
            runner.tick(&cameras);
            attempt.advance(runner.character().body(), dt);
        }
        attempt.is_finished().then_some(Self { ghost, splits: attempt.splits })
    }
}

/// The best run for each course and tuning. Each is read when it is first asked for.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct BestRuns {
    /// `None` if runs are not saved.
    folder: Option<PathBuf>,
    level_name: String,
    /// By file name.
    runs: BTreeMap<String, Option<BestRun>>,
}

impl BestRuns {
    pub fn new(folder: Option<PathBuf>, level_name: String) -> Self {
        Self { folder, level_name, runs: BTreeMap::new() }
    }

    /// Reads a course's run, unless that has been tried before. After a file that cannot be read, no
    /// run is saved, so that it is not written over.
    pub fn load(&mut self, course: &Course, tuning: &str, level: &Level) -> Result<(), FileError> {
        let Entry::Vacant(entry) = self.runs.entry(self.file_name(course, tuning)) else {
            return Ok(());
        };
        let path = self.folder.as_ref().map(|it| it.join(entry.key())).filter(|it| it.exists());
        let run = entry.insert(None);
        let scenario = path.map(|path| Scenario::load(&path)).transpose();
        let scenario = scenario.inspect_err(|_| self.folder = None)?;
        *run = scenario.and_then(|scenario| BestRun::replay(scenario, course, level));
        Ok(())
    }

    pub fn get(&self, course: &Course, tuning: &str) -> Option<&BestRun> {
        self.runs.get(&self.file_name(course, tuning))?.as_ref()
    }

    /// Keeps a finished attempt's recording if it is the fastest. It stays in memory if saving fails.
    pub fn offer(
        &mut self,
        attempt: &Attempt,
        tuning: &str,
        recording: &Recording,
        level: &Level,
        level_file: &LevelReference,
    ) -> Result<(), FileError> {
        let (course, seconds) = (&attempt.course, attempt.seconds);
        let best = self.get(course, tuning).and_then(|run| run.splits.last());
        if best.is_some_and(|&best| best <= seconds) {
            return Ok(());
        }
        let title = format!("{} in {seconds:.2} s, on the {tuning} tuning.", course.name);
        let (name, text) =
            (self.file_name(course, tuning), recording.to_scenario(&title, level_file));
        let path = self.folder.clone().unwrap_or_default().join(&name);
        let scenario = Scenario::parse(text.clone(), &path)?;
        let Some(run) = BestRun::replay(scenario, course, level) else { return Ok(()) };
        self.runs.insert(name, Some(run));
        self.folder.iter().try_for_each(|_| home::write(&path, &text))
    }

    /// Labels are any text, so all but letters and digits is replaced.
    fn file_name(&self, course: &Course, tuning: &str) -> String {
        let plain = |text: &str| text.replace(|it: char| !it.is_alphanumeric(), "_").to_lowercase();
        [&self.level_name, &course.name, tuning].map(plain).join("-") + ".ron"
    }
}
