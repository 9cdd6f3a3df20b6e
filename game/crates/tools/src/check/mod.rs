//! The automatic checklist. A bot drives the real controller through a level's stations in both
//! camera modes, and each station's claim is measured against a limit.

mod air;
mod cameras;
mod checks;
mod command_log;
mod doorways;
mod failure_capture;
mod first_person;
mod framing;
mod gaps;
mod harness;
mod jump;
mod landing;
mod markers;
mod network;
mod page;
mod plot;
mod report;
mod route;
mod slopes;
mod stairs;
mod stopping;
mod topics;
mod wall_run;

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
    /// Runs every check.
    pub fn check(self) -> Report {
        // A level can be held to its markers alone.
        let has_checklist = !self.level.stations.is_empty() || self.level.reach_claims.is_empty();
        let mut checks = self.collect(|harness, checks| {
            markers::check(self, checks);
            if has_checklist {
                (0..self.level.stations.len())
                    .for_each(|index| self.check_station(index, harness, checks));
                cameras::check_tour(harness, &self.level.stations, checks);
                checks.finish_station(None);
                network::check(self.level, self.loadout, checks);
            }
        });
        let comfort = "five minutes in first person without discomfort";
        checks.extend(has_checklist.then(|| Check::manual("comfort.five_minutes", comfort)));
        checks.sort_by_key(|check| TOPICS.iter().position(|topic| check.group() == topic.id));
        Report { lines: checks }
    }

    pub(crate) fn at_station(self, index: usize) -> Vec<Check> {
        self.collect(|harness, checks| self.check_station(index, harness, checks))
    }

    pub(crate) fn on_camera_tour(self) -> Vec<Check> {
        self.collect(|harness, checks| cameras::check_tour(harness, &self.level.stations, checks))
    }

    fn collect(self, measure: impl FnOnce(&Harness, &mut Checks)) -> Vec<Check> {
        let (context, latest) = (self.loadout.context(&self.level.world), LatestRun::default());
        let mut checks = Checks::new(&latest);
        measure(&Harness { context, cameras: self.cameras, rig: self.rig, latest }, &mut checks);
        checks.into_vec()
    }

    fn check_station(self, index: usize, harness: &Harness, checks: &mut Checks) {
        let station = &self.level.stations[index];
        match station.claim {
            Claim::WallRun(claim) => wall_run::check(harness, station, claim, checks),
            Claim::Course => wall_run::check_course(harness, station, checks),
            Claim::Stairs => stairs::check(harness, station, checks),
            Claim::Slope(grade) => slopes::check(harness, station, grade, checks),
            Claim::Gap { walk, sprint } => gaps::check(harness, station, walk, sprint, checks),
            Claim::Ledge(claim) => landing::check(harness, station, claim, checks),
            Claim::JumpTiming => jump::check(harness, station, checks),
            Claim::Runway => {
                stopping::check_stops(harness, station, checks);
                air::check_reversal(harness, station, checks);
                cameras::check_look(harness, station, checks);
                framing::check(harness, station, checks);
                first_person::check(harness, station, checks);
            }
            Claim::Turning => stopping::check_turn(harness, station, checks),
            Claim::Beam => air::check_beam(harness, station, checks),
            Claim::Doorway(fit) => {
                doorways::check(harness, station, fit, checks);
                cameras::check_doorway(harness, station, fit, checks);
            }
            // Sections and checkpoints claim nothing.
            _ => {}
        }
        checks.finish_station(Some(index));
    }
}
