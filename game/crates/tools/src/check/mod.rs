//! The automatic checklist. A bot drives the real controller through a level's stations in both
//! camera modes, and each station's claim is measured against a limit.

mod air;
mod cameras;
mod chart;
mod checks;
mod circuit;
mod command_log;
mod doorways;
mod failure_capture;
mod first_person;
mod framing;
mod gaps;
mod harness;
mod ids;
mod jump;
mod ladders;
mod landing;
mod limits;
mod margin;
mod markers;
mod network;
mod page;
mod plot;
mod report;
mod route;
mod series;
mod slopes;
mod stairs;
mod stopping;
#[cfg(test)]
mod tests;
mod topics;
mod wall_run;
mod water;

use std::sync::Arc;

use checks::Checks;
pub use checks::{Check, Limit, Verdict};
use command_log::LatestRun;
use footwork_animation::Rig;
use footwork_camera::CameraSetup;
use footwork_controller::movement::Loadout;
use footwork_player::level::{Claim, Level};
pub(crate) use gaps::{COMFORTABLE_WINDOW, PHASES};
use harness::Harness;
pub use limits::Limits;
#[doc(hidden)]
pub use margin::Margin;
pub use page::{Names, Page};
pub use report::Report;
pub(crate) use stopping::{SPRINT_STOP, TURN_SWING, WALK_STOP};
pub use topics::{TOPICS, Topic};

/// What is checked: a character in a level.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The level, in its initial state.
    pub level: &'a Level,
    /// How the character moves.
    pub loadout: &'a Loadout,
    /// Its cameras.
    pub cameras: &'a CameraSetup,
    /// Its skeleton and animations.
    pub rig: &'a Arc<Rig>,
}

impl Subject<'_> {
    /// Runs every check, against the default limits.
    pub fn check(self) -> Report {
        self.check_against(&Limits::default(), &|_| {})
    }

    /// Runs every check. `progress` gets a status message at each stage.
    #[doc(hidden)]
    pub fn check_against(self, limits: &Limits, progress: &dyn Fn(&str)) -> Report {
        let stations = &self.level.stations;
        let mut lines = self.collect(limits, |harness, checks| {
            markers::check(self, checks, progress);
            // A level can be held to its markers alone.
            if stations.is_empty() && !self.level.reach_claims.is_empty() {
                return;
            }
            for index in 0..stations.len() {
                progress(&format!("Checking {}", self.station_progress(index)));
                self.check_station(index, harness, checks);
            }
            self.tour(harness, checks, progress);
            network::check(self.level, self.loadout, checks, progress);
            let comfort = "five minutes in first person without discomfort";
            checks.leave_to_a_person("comfort", "five_minutes", comfort);
        });
        lines.sort_by_key(|check| TOPICS.iter().position(|topic| check.group() == topic.id));
        Report { limits_files: limits.files(), notices: limits.unused(&lines), lines }
    }

    #[cfg(test)]
    pub(crate) fn at_station(self, index: usize) -> Vec<Check> {
        self.at_station_against(index, &Limits::default())
    }

    pub(crate) fn at_station_against(self, index: usize, limits: &Limits) -> Vec<Check> {
        self.collect(limits, |harness, checks| self.check_station(index, harness, checks))
    }

    pub(crate) fn on_camera_tour(self, limits: &Limits) -> Vec<Check> {
        self.collect(limits, |harness, checks| self.tour(harness, checks, &|_| {}))
    }

    fn collect(self, limits: &Limits, measure: impl FnOnce(&Harness, &mut Checks)) -> Vec<Check> {
        let (context, latest) = (self.loadout.context(&self.level.world), LatestRun::default());
        let mut checks = Checks::new(limits, &latest);
        let (cameras, rig, device) = (self.cameras, self.rig, checks.device);
        measure(&Harness { context, cameras, rig, latest, device }, &mut checks);
        checks.into_vec()
    }

    fn station_progress(self, index: usize) -> String {
        let stations = &self.level.stations;
        format!("station {} of {}: {}", index + 1, stations.len(), stations[index].title())
    }

    fn tour(self, harness: &Harness, checks: &mut Checks, progress: &dyn Fn(&str)) {
        for (index, station) in self.level.stations.iter().enumerate() {
            progress(&format!("Checking the camera at {}", self.station_progress(index)));
            harness.on_each_device(checks, |it, checks| cameras::check_tour(it, station, checks));
        }
        checks.finish_station(None);
    }

    /// Checks that measure the view, or steer by it, are run on each device.
    fn check_station(self, index: usize, harness: &Harness, checks: &mut Checks) {
        let station = &self.level.stations[index];
        match station.claim {
            Claim::WallRun(claim) => harness.on_each_device(checks, |harness, checks| {
                wall_run::check(harness, station, claim, checks)
            }),
            Claim::Course => wall_run::check_course(harness, station, checks),
            Claim::Circuit => circuit::check(harness, station, &self.level.stations, checks),
            Claim::Stairs => harness
                .on_each_device(checks, |harness, checks| stairs::check(harness, station, checks)),
            Claim::Slope(grade) => slopes::check(harness, station, grade, checks),
            Claim::Gap { walk, sprint } => gaps::check(harness, station, walk, sprint, checks),
            Claim::Ledge(claim) => harness.on_each_device(checks, |harness, checks| {
                landing::check(harness, station, claim, checks)
            }),
            Claim::JumpTiming => jump::check(harness, station, checks),
            Claim::Runway => {
                stopping::check_stops(harness, station, checks);
                air::check_reversal(harness, station, checks);
                harness.on_each_device(checks, |harness, checks| {
                    cameras::check_look(harness, station, checks);
                    framing::check(harness, station, checks);
                    first_person::check(harness, station, checks);
                });
            }
            Claim::Turning => stopping::check_turn(harness, station, checks),
            Claim::Beam => air::check_beam(harness, station, checks),
            Claim::Doorway(fit) => {
                doorways::check(harness, station, fit, checks);
                harness.on_each_device(checks, |harness, checks| {
                    cameras::check_doorway(harness, station, fit, checks)
                });
            }
            Claim::Ladder => harness
                .on_each_device(checks, |harness, checks| ladders::check(harness, station, checks)),
            Claim::Water => harness
                .on_each_device(checks, |harness, checks| water::check(harness, station, checks)),
            // Sections and checkpoints claim nothing.
            _ => {}
        }
        checks.finish_station(Some(index));
    }
}
