//! The player's results on timed courses: best times, best runs, and what the HUD says of them.

use std::path::Path;

use footwork_controller::files::FileError;
use footwork_menu::{Hud, Readout};
use footwork_tools::{
    course::{Attempt, BestRuns, BestTimes},
    scenario::Recording,
};
use fyrox::scene::graph::Graph;

use super::{launch_context::LaunchContext, runtime::CourseEvent};
use crate::Runtime;

/// In the player's folder.
const BEST_TIMES: &str = "best_times.ron";
const BEST_RUNS: &str = "best_runs";

/// A finished attempt's splits stay in view for this many seconds.
const RESULT_SECONDS: f64 = 15.0;

pub(super) struct Courses {
    best_times: BestTimes,
    best_runs: BestRuns,
    result: Option<Finish>,
}

struct Finish {
    attempt: Attempt,
    /// The splits of the run that it was against.
    rival: Vec<f64>,
    seconds_left: f64,
}

impl Courses {
    /// With no `folder`, nothing outlasts the game.
    pub fn open(folder: Option<&Path>, level_name: String, hud: &mut Hud) -> Self {
        let best_times = folder.map(|folder| BestTimes::open(folder.join(BEST_TIMES)));
        let best_times = best_times.transpose().unwrap_or_else(|error| {
            hud.announce(&format!("Best times are not being saved. {error}"));
            None
        });
        Self {
            best_times: best_times.unwrap_or_default(),
            best_runs: BestRuns::new(folder.map(|folder| folder.join(BEST_RUNS)), level_name),
            result: None,
        }
    }

    /// Takes in a frame of play that lasted `dt` seconds, and returns what to announce.
    pub fn follow(
        &mut self,
        runtime: &mut Runtime,
        graph: &mut Graph,
        launched: &LaunchContext,
        tuning: &str,
        dt: f64,
    ) -> Option<String> {
        self.result.take_if(|result| {
            result.seconds_left -= dt;
            result.seconds_left <= 0.0 || runtime.attempt().is_some_and(|it| it.seconds > 0.0)
        });
        let load = |it: &Attempt| self.best_runs.load(&it.course, tuning, &launched.level).err();
        let mut news = runtime
            .attempt()
            .and_then(load)
            .map(|error| format!("Best runs are not being saved. {error}"));
        for event in runtime.take_course_events() {
            match event {
                CourseEvent::Started => {
                    let run =
                        runtime.attempt().and_then(|it| self.best_runs.get(&it.course, tuning));
                    if let Some((run, prefab)) =
                        run.and_then(|it| Some((it, launched.mannequin().ok()?)))
                    {
                        runtime.race_against(graph, run.ghost.clone(), &prefab);
                    }
                }
                CourseEvent::Void(why) => news = Some(why.to_owned()),
                CourseEvent::Fell(None) => news = Some("Back at the start".to_owned()),
                CourseEvent::Fell(Some(name)) => news = Some(format!("Back at checkpoint {name}")),
                CourseEvent::Finished { attempt, recording, is_scripted } => {
                    let rival = self.best_splits(&attempt, tuning).to_vec();
                    let is_best = match is_scripted {
                        // A scenario's time is nobody's best.
                        true => Ok(false),
                        false => self.keep(&attempt, recording.as_deref(), launched, tuning),
                    };
                    news = Some(verdict(&attempt, is_best));
                    self.result =
                        Some(Finish { attempt: *attempt, rival, seconds_left: RESULT_SECONDS });
                }
            }
        }
        news
    }

    /// Keeps the time and the run if they are the best, and returns whether the time was.
    fn keep(
        &mut self,
        attempt: &Attempt,
        recording: Option<&Recording>,
        launched: &LaunchContext,
        tuning: &str,
    ) -> Result<bool, FileError> {
        let run = recording.zip(launched.level_for_scenario()).map(|(recording, level_file)| {
            self.best_runs.offer(attempt, tuning, recording, &launched.level, &level_file)
        });
        let is_best = self.best_times.offer(attempt, tuning)?;
        run.transpose().map(|_| is_best)
    }

    fn best_splits(&self, attempt: &Attempt, tuning: &str) -> &[f64] {
        self.best_runs.get(&attempt.course, tuning).map_or(&[], |run| &run.splits)
    }

    /// Puts the attempt that has just finished on the HUD, or else the one in progress.
    pub fn show<'a>(&'a self, attempt: Option<&'a Attempt>, readout: &mut Readout<'a>) {
        let running = attempt.map(|it| (it, self.best_splits(it, readout.tuning)));
        let finished = self.result.as_ref().map(|it| (&it.attempt, &it.rival[..]));
        let Some((attempt, best_splits)) = finished.or(running) else { return };
        (readout.attempt, readout.best_splits) = (Some(attempt), best_splits);
        readout.best_time = self.best_times.get(&attempt.course.name, readout.tuning);
        if !attempt.is_finished() && !attempt.checkpoint().hint.is_empty() {
            readout.hint = &attempt.checkpoint().hint;
        }
    }
}

fn verdict(attempt: &Attempt, is_best: Result<bool, FileError>) -> String {
    let time = match attempt.course.start().par.map(|par| par - attempt.seconds) {
        Some(lead) if lead >= 0.0 => format!("{:.2} s, {lead:.2} s under par", attempt.seconds),
        Some(lead) => format!("{:.2} s, {:.2} s over par", attempt.seconds, -lead),
        None => format!("{:.2} s", attempt.seconds),
    };
    match is_best {
        Ok(true) => format!("{time}: a new best time"),
        Ok(false) => format!("Finished in {time}"),
        Err(error) => format!("Finished in {time}, but {error}"),
    }
}
