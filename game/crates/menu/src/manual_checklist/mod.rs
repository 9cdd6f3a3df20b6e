//! The manual checklist: a person's check marks, next to the results of the automatic checks.

mod check_marks;
mod markdown;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread::{self, JoinHandle},
};

pub(crate) use check_marks::Checked;
use check_marks::{CheckMark, CheckMarks, TuningSnapshot};
use footwork_camera::View;
use footwork_controller::{files::FileError, movement::Loadout};
use footwork_player::{home, home::PlayerFile, level::Level};
use footwork_tools::check::{Check, Limits, Report, Subject, Topic, Verdict};

use crate::Build;

const FILE_NAME: &str = "checklist.ron";

#[derive(Debug)]
enum CheckTask {
    Pending,
    Running(JoinHandle<Report>),
    Done(Report),
    Unavailable,
}

/// The combined result of a topic's checks, or of those at one of its stations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CheckSummary {
    Pending,
    NoChecks,
    ManualOnly,
    Passed,
    /// None fails, and some are waived.
    Waived(usize),
    Failed(usize),
}

impl CheckSummary {
    pub fn label(self) -> String {
        match self {
            Self::Pending => "Measuring".to_owned(),
            Self::NoChecks => "No station".to_owned(),
            Self::ManualOnly => "By feel only".to_owned(),
            Self::Passed => "Passes".to_owned(),
            Self::Waived(checks) => format!("{checks} waived"),
            Self::Failed(1) => "1 fails".to_owned(),
            Self::Failed(checks) => format!("{checks} fail"),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Checklist {
    /// The level, in its initial state.
    pub level: Arc<Level>,
    pub file: PlayerFile<CheckMarks>,
    folder: Option<PathBuf>,
    marks: CheckMarks,
    build: Build,
    snapshot: TuningSnapshot,
    task: CheckTask,
    /// The limits files are beside these.
    tuning_file: Option<PathBuf>,
    level_file: Option<PathBuf>,
    /// Why the default limits were used instead.
    pub limits_error: Option<FileError>,
}

impl Checklist {
    pub fn open(folder: Option<&Path>, level: Level, level_name: &str) -> Self {
        let path = folder.map(|folder| folder.join(FILE_NAME));
        let mut file =
            PlayerFile::new(path, "Checklist ticks", CheckMarks::read, CheckMarks::write);
        Self {
            level: level.into(),
            marks: file.load(),
            file,
            folder: folder.map(Path::to_owned),
            build: Build::default(),
            snapshot: TuningSnapshot::new(level_name, "", &Loadout::default()),
            task: CheckTask::Pending,
            tuning_file: None,
            level_file: None,
            limits_error: None,
        }
    }

    pub fn build(&self) -> &Build {
        &self.build
    }

    pub fn set_build(&mut self, build: Build) {
        if build != self.build {
            self.snapshot =
                TuningSnapshot::new(&self.snapshot.level, &build.tuning, &build.loadout);
            (self.build, self.task) = (build, CheckTask::Pending);
        }
    }

    pub fn set_files(&mut self, tuning: Option<PathBuf>, level: Option<PathBuf>) {
        if (&tuning, &level) != (&self.tuning_file, &self.level_file) {
            (self.tuning_file, self.level_file, self.task) = (tuning, level, CheckTask::Pending);
        }
    }

    /// Starts or polls the thread that runs the checks, and returns whether it has finished.
    pub fn measure(&mut self) -> bool {
        self.task = match std::mem::replace(&mut self.task, CheckTask::Unavailable) {
            CheckTask::Pending => {
                let (level, Build { loadout, cameras, rig, .. }) =
                    (self.level.clone(), self.build.clone());
                let limits =
                    Limits::beside(self.tuning_file.as_deref(), self.level_file.as_deref(), &level);
                self.limits_error = limits.as_ref().err().cloned();
                let start = |rig| {
                    thread::spawn(move || {
                        Subject { level: &level, loadout: &loadout, cameras: &cameras, rig: &rig }
                            .check_against(&limits.unwrap_or_default(), &|_| {})
                    })
                };
                rig.map(start).map_or(CheckTask::Unavailable, CheckTask::Running)
            }
            CheckTask::Running(thread) if thread.is_finished() => {
                thread.join().map_or(CheckTask::Unavailable, CheckTask::Done)
            }
            other => other,
        };
        matches!(self.task, CheckTask::Done(_) | CheckTask::Unavailable)
    }

    pub fn checks(&self, topic: &Topic) -> impl Iterator<Item = &Check> + Clone {
        let checks = if let CheckTask::Done(report) = &self.task { &report.lines[..] } else { &[] };
        checks.iter().filter(move |check| check.group() == topic.id)
    }

    /// The combined result of `checks`.
    pub fn summarise<'a>(&self, checks: impl Iterator<Item = &'a Check> + Clone) -> CheckSummary {
        let count = |verdict| checks.clone().filter(|check| check.verdict == verdict).count();
        let waived = count(Verdict::Waived);
        match [Verdict::Fail, Verdict::Pass, Verdict::NeedsPerson].map(count) {
            _ if matches!(self.task, CheckTask::Pending | CheckTask::Running(_)) => {
                CheckSummary::Pending
            }
            [0, ..] if waived > 0 => CheckSummary::Waived(waived),
            [0, 0, 0] => CheckSummary::NoChecks,
            [0, 0, _] => CheckSummary::ManualOnly,
            [0, ..] => CheckSummary::Passed,
            [failed, ..] => CheckSummary::Failed(failed),
        }
    }

    pub fn checked(&self, topic: &Topic, view: View) -> Checked<'_> {
        self.marks.get(&CheckMark { topic: topic.id.to_owned(), view }, &self.snapshot)
    }

    pub fn toggle(&mut self, topic: &Topic, view: View) {
        let is_checked = self.checked(topic, view) != Checked::Yes;
        let mark = CheckMark { topic: topic.id.to_owned(), view };
        self.marks.set(&mark, &self.snapshot, is_checked);
        self.file.update(|found| {
            let mut marks = found.unwrap_or_else(|| self.marks.clone());
            marks.set(&mark, &self.snapshot, is_checked);
            marks
        });
    }

    /// Why a check mark that was made on `then` no longer counts.
    pub fn stale_reason(&self, then: &TuningSnapshot) -> String {
        let changed: Vec<_> = self.snapshot.differences(then).collect();
        match changed[..] {
            _ if then.tuning != self.snapshot.tuning => format!("ticked on {}", then.tuning),
            [one] => format!("ticked before {one} changed"),
            _ => format!("ticked before {} values changed", changed.len()),
        }
    }

    /// Writes the report to a new file in the player's folder.
    pub fn export(&self) -> Result<PathBuf, FileError> {
        let name = Path::new("feel-report.md");
        let nowhere = || FileError::new(name, "there is no player's folder. Set FOOTWORK_HOME");
        let path = home::numbered(&self.folder.as_ref().ok_or_else(nowhere)?.join(name), "");
        home::write(&path, &markdown::MarkdownReport(self).to_string()).map(|()| path)
    }
}
