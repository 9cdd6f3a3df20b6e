//! The feel checklist as numbers: the real controller is driven through a level's own stations, in
//! both camera modes, and each claim is measured against its limit.

mod air;
mod cameras;
mod doorways;
mod driver;
mod first_person;
mod gaps;
mod jump;
mod landing;
mod line;
mod network;
mod report;
mod route;
mod slopes;
mod stairs;
mod stopping;
mod topics;
mod wall_run;

pub use line::{Limit, Line, Verdict};
pub use report::Report;
pub(crate) use topics::{TOPICS, Topic};

use std::sync::Arc;

use crate::{
    animation::Rig,
    camera::CameraSetup,
    level::{Claim, Level},
    movement::Loadout,
};
use driver::Bench;
use line::Lines;

/// Measures every station of `level`.
pub fn run(level: &Level, loadout: &Loadout, cameras: &CameraSetup, rig: &Arc<Rig>) -> Report {
    let bench = Bench { context: loadout.context(&level.world), cameras, rig };
    let mut lines = Lines::default();
    for (index, station) in level.stations.iter().enumerate() {
        match station.claim {
            Claim::Section | Claim::Checkpoint => {}
            Claim::WallRun(claim) => wall_run::check(&bench, station, claim, &mut lines),
            Claim::Course => wall_run::check_course(&bench, station, &mut lines),
            Claim::Stairs => stairs::check(&bench, station, &mut lines),
            Claim::Slope(grade) => slopes::check(&bench, station, grade, &mut lines),
            Claim::Gap { walk, sprint } => gaps::check(&bench, station, walk, sprint, &mut lines),
            Claim::Ledge(claim) => landing::check(&bench, station, claim, &mut lines),
            Claim::JumpTiming => jump::check(&bench, station, &mut lines),
            Claim::Runway => {
                stopping::check_stops(&bench, station, &mut lines);
                air::check_reversal(&bench, station, &mut lines);
                cameras::check_look(&bench, station, &mut lines);
                first_person::check(&bench, station, &mut lines);
            }
            Claim::Turning => stopping::check_turn(&bench, station, &mut lines),
            Claim::Beam => air::check_beam(&bench, station, &mut lines),
            Claim::Doorway(fit) => {
                doorways::check(&bench, station, fit, &mut lines);
                cameras::check_doorway(&bench, station, fit, &mut lines);
            }
        }
        lines.close_station(Some(index));
    }
    cameras::check_tour(&bench, &level.stations, &mut lines);
    network::check(level, loadout, &mut lines);

    let mut lines = lines.into_vec();
    lines.push(Line::for_a_person(
        "comfort.five_minutes",
        "five minutes in first person without discomfort",
    ));
    lines.sort_by_key(|line| TOPICS.iter().position(|topic| line.group() == topic.id));
    Report { lines }
}
