//! The feel checklist as a person goes through it: their ticks, beside what `check` measures.

mod markdown;
mod ticks;

pub(crate) use ticks::Ticked;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread::{self, JoinHandle},
};

use crate::{
    animation::Rig,
    camera::{CameraSetup, View},
    check::{Line, Report, Subject, Topic, Verdict},
    files::FileError,
    home::{self, Kept},
    level::Level,
    movement::Loadout,
};
use ticks::{Basis, Tick, Ticks};

const FILE_NAME: &str = "checklist.ron";

/// What the player's character is made of at present.
#[derive(Clone, Debug, Default)]
pub struct Build {
    /// The name of its tuning.
    pub tuning: String,
    /// How it moves.
    pub loadout: Loadout,
    /// How it is seen.
    pub cameras: CameraSetup,
    /// Its body. With none, nothing can be measured.
    pub rig: Option<Arc<Rig>>,
}

impl PartialEq for Build {
    fn eq(&self, other: &Self) -> bool {
        (&self.tuning, &self.loadout, &self.cameras)
            == (&other.tuning, &other.loadout, &other.cameras)
            && self.rig.as_ref().map(Arc::as_ptr) == other.rig.as_ref().map(Arc::as_ptr)
    }
}

#[derive(Debug)]
enum Measuring {
    Wanted,
    Running(JoinHandle<Report>),
    Done(Report),
    Impossible,
}

/// How the lines of a topic, or of one of its stations, came out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measured {
    Pending,
    Nothing,
    ByFeel,
    Passed,
    Failed(usize),
}

impl Measured {
    pub fn label(self) -> String {
        match self {
            Self::Pending => "Measuring".to_owned(),
            Self::Nothing => "No station".to_owned(),
            Self::ByFeel => "By feel only".to_owned(),
            Self::Passed => "Passes".to_owned(),
            Self::Failed(1) => "1 fails".to_owned(),
            Self::Failed(lines) => format!("{lines} fail"),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Checklist {
    /// As it was before play moved anything in it.
    pub level: Arc<Level>,
    pub file: Kept<Ticks>,
    folder: Option<PathBuf>,
    ticks: Ticks,
    build: Build,
    basis: Basis,
    measuring: Measuring,
}

impl Checklist {
    pub fn open(folder: Option<&Path>, level: Level, level_name: &str) -> Self {
        let path = folder.map(|folder| folder.join(FILE_NAME));
        let mut file = Kept::new(path, "Checklist ticks", Ticks::read, Ticks::write);
        Self {
            level: level.into(),
            ticks: file.load(),
            file,
            folder: folder.map(Path::to_owned),
            build: Build::default(),
            basis: Basis::new(level_name, "", &Loadout::default()),
            measuring: Measuring::Wanted,
        }
    }

    pub fn build(&self) -> &Build {
        &self.build
    }

    pub fn follow(&mut self, build: Build) {
        if build != self.build {
            self.basis = Basis::new(&self.basis.level, &build.tuning, &build.loadout);
            (self.build, self.measuring) = (build, Measuring::Wanted);
        }
    }

    /// Moves the measuring on, on a thread of its own, and says whether it is over.
    pub fn measure(&mut self) -> bool {
        self.measuring = match std::mem::replace(&mut self.measuring, Measuring::Impossible) {
            Measuring::Wanted => {
                let (level, Build { loadout, cameras, rig, .. }) =
                    (self.level.clone(), self.build.clone());
                let start = |rig| {
                    thread::spawn(move || {
                        Subject { level: &level, loadout: &loadout, cameras: &cameras, rig: &rig }
                            .check()
                    })
                };
                rig.map(start).map_or(Measuring::Impossible, Measuring::Running)
            }
            Measuring::Running(thread) if thread.is_finished() => {
                thread.join().map_or(Measuring::Impossible, Measuring::Done)
            }
            other => other,
        };
        matches!(self.measuring, Measuring::Done(_) | Measuring::Impossible)
    }

    pub fn lines(&self, topic: &Topic) -> impl Iterator<Item = &Line> + Clone {
        let lines =
            if let Measuring::Done(report) = &self.measuring { &report.lines[..] } else { &[] };
        lines.iter().filter(move |line| line.group() == topic.id)
    }

    /// The verdict on some of its lines.
    pub fn measured<'a>(&self, lines: impl Iterator<Item = &'a Line> + Clone) -> Measured {
        let count = |verdict| lines.clone().filter(|line| line.verdict == verdict).count();
        match [Verdict::Fail, Verdict::Pass, Verdict::NeedsPerson].map(count) {
            _ if matches!(self.measuring, Measuring::Wanted | Measuring::Running(_)) => {
                Measured::Pending
            }
            [0, 0, 0] => Measured::Nothing,
            [0, 0, _] => Measured::ByFeel,
            [0, ..] => Measured::Passed,
            [failed, ..] => Measured::Failed(failed),
        }
    }

    pub fn ticked(&self, topic: &Topic, view: View) -> Ticked<'_> {
        self.ticks.get(&Tick { topic: topic.id.to_owned(), view }, &self.basis)
    }

    pub fn toggle(&mut self, topic: &Topic, view: View) {
        let is_ticked = self.ticked(topic, view) != Ticked::Yes;
        let tick = Tick { topic: topic.id.to_owned(), view };
        self.ticks.set(&tick, &self.basis, is_ticked);
        self.file.update(|found| {
            let mut ticks = found.unwrap_or_else(|| self.ticks.clone());
            ticks.set(&tick, &self.basis, is_ticked);
            ticks
        });
    }

    /// Why a tick that was made on `then` no longer counts.
    pub fn staleness(&self, then: &Basis) -> String {
        let changed: Vec<_> = self.basis.differences(then).collect();
        match changed[..] {
            _ if then.tuning != self.basis.tuning => format!("ticked on {}", then.tuning),
            [one] => format!("ticked before {one} changed"),
            _ => format!("ticked before {} values changed", changed.len()),
        }
    }

    /// Writes the report to a new file in the player's folder.
    pub fn export(&self) -> Result<PathBuf, FileError> {
        let name = Path::new("feel-report.md");
        let nowhere = || FileError::new(name, "there is no player's folder. Set FOOTWORK_HOME");
        let path = home::numbered(&self.folder.as_ref().ok_or_else(nowhere)?.join(name), "");
        home::write(&path, &markdown::Report(self).to_string()).map(|()| path)
    }
}
