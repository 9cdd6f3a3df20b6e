//! The feel checklist as numbers: the real controller is driven through a level's own stations, in
//! both camera modes, and each claim is measured against its limit.

mod air;
mod cameras;
mod doorways;
mod driver;
mod first_person;
mod framing;
mod gaps;
mod jump;
mod landing;
mod line;
mod network;
mod page;
mod plot;
mod report;
mod route;
mod slopes;
mod stairs;
mod stopping;
mod tape;
mod topics;
mod wall_run;
mod witness;

pub(crate) use gaps::{COMFORTABLE_WINDOW, PHASES};
pub use line::{Limit, Line, Verdict};
pub use page::{Names, Page};
pub use report::Report;
pub(crate) use stopping::{SPRINT_STOP, TURN_SWING, WALK_STOP};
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
use tape::Deck;

/// What is checked: a character in a level.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Nothing in it may have moved yet.
    pub level: &'a Level,
    /// How the character moves.
    pub loadout: &'a Loadout,
    /// How it is seen.
    pub cameras: &'a CameraSetup,
    /// Its body.
    pub rig: &'a Arc<Rig>,
}

impl Subject<'_> {
    /// Measures every line.
    pub fn check(self) -> Report {
        let mut lines = self.lines(|bench, lines| {
            (0..self.level.stations.len()).for_each(|index| self.visit(index, bench, lines));
            cameras::check_tour(bench, &self.level.stations, lines);
            lines.close_station(None);
            network::check(self.level, self.loadout, lines);
        });
        lines.push(Line::for_a_person(
            "comfort.five_minutes",
            "five minutes in first person without discomfort",
        ));
        lines.sort_by_key(|line| TOPICS.iter().position(|topic| line.group() == topic.id));
        Report { lines }
    }

    pub(crate) fn at_station(self, index: usize) -> Vec<Line> {
        self.lines(|bench, lines| self.visit(index, bench, lines))
    }

    pub(crate) fn on_the_tour(self) -> Vec<Line> {
        self.lines(|bench, lines| cameras::check_tour(bench, &self.level.stations, lines))
    }

    fn lines(self, measure: impl FnOnce(&Bench, &mut Lines)) -> Vec<Line> {
        let (context, deck) = (self.loadout.context(&self.level.world), Deck::default());
        let mut lines = Lines::new(&deck);
        measure(&Bench { context, cameras: self.cameras, rig: self.rig, deck }, &mut lines);
        lines.into_vec()
    }

    fn visit(self, index: usize, bench: &Bench, lines: &mut Lines) {
        let station = &self.level.stations[index];
        match station.claim {
            Claim::Section | Claim::Checkpoint => {}
            Claim::WallRun(claim) => wall_run::check(bench, station, claim, lines),
            Claim::Course => wall_run::check_course(bench, station, lines),
            Claim::Stairs => stairs::check(bench, station, lines),
            Claim::Slope(grade) => slopes::check(bench, station, grade, lines),
            Claim::Gap { walk, sprint } => gaps::check(bench, station, walk, sprint, lines),
            Claim::Ledge(claim) => landing::check(bench, station, claim, lines),
            Claim::JumpTiming => jump::check(bench, station, lines),
            Claim::Runway => {
                stopping::check_stops(bench, station, lines);
                air::check_reversal(bench, station, lines);
                cameras::check_look(bench, station, lines);
                framing::check(bench, station, lines);
                first_person::check(bench, station, lines);
            }
            Claim::Turning => stopping::check_turn(bench, station, lines),
            Claim::Beam => air::check_beam(bench, station, lines),
            Claim::Doorway(fit) => {
                doorways::check(bench, station, fit, lines);
                cameras::check_doorway(bench, station, fit, lines);
            }
        }
        lines.close_station(Some(index));
    }
}
