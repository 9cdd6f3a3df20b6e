//! The places in a level where bots go to get in each other's way.

use footwork_controller::{
    collision::{Motion, SolidId, World},
    math::{heading, level as horizontal},
    movement::Tuning,
};
use footwork_player::{
    floor::walk_from,
    level::{Claim, Fit, Level, Station, WallClaim},
};
use glam::{DVec3, Vec3Swizzles};

/// The search for a way from a station uses a grid of this many metres, and at most this many cells.
const PATH_CELL: f64 = 0.5;
const MAX_PATH_CELLS: usize = 8000;

/// Bots that walk at each other go back and forth over this many metres.
const HEAD_ON_LENGTH: f64 = 5.0;

/// A way of touching other players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Contact {
    HeadOn,
    Chase,
    Doorway,
    Stairs,
    Lift,
    Turntable,
    Crate,
    WallRun,
}

#[doc(hidden)]
impl Contact {
    pub const ALL: [Self; 8] = [
        Self::HeadOn,
        Self::Doorway,
        Self::Chase,
        Self::Crate,
        Self::Lift,
        Self::Turntable,
        Self::WallRun,
        Self::Stairs,
    ];

    /// Its part of a check's id.
    pub fn id(self) -> &'static str {
        match self {
            Self::HeadOn => "head_on",
            Self::Chase => "chase",
            Self::Doorway => "doorway",
            Self::Stairs => "stairs",
            Self::Lift => "lift",
            Self::Turntable => "turntable",
            Self::Crate => "crate",
            Self::WallRun => "wall_run",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::HeadOn => "walking head-on",
            Self::Chase => "chasing",
            Self::Doorway => "crowding a doorway",
            Self::Stairs => "passing on stairs",
            Self::Lift => "sharing a lift",
            Self::Turntable => "sharing a turntable",
            Self::Crate => "pushing one crate",
            Self::WallRun => "wall running side by side",
        }
    }
}

/// One kind of contact, at one place.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Meeting {
    pub contact: Contact,
    /// The index of the station that bots teleport to. With none, they meet at the entrance.
    pub station: Option<usize>,
    /// The way on from there.
    pub path: Vec<DVec3>,
    /// The platform or the crate.
    pub solid: Option<SolidId>,
}

impl Meeting {
    /// One for each kind of contact that the level has a place for. `level` must be in its initial state.
    pub fn all_in(level: &Level, tuning: &Tuning) -> Vec<Self> {
        Contact::ALL.into_iter().filter_map(|contact| Self::find(contact, level, tuning)).collect()
    }

    /// The two kinds that need no station.
    pub(crate) fn at_entrance(level: &Level, tuning: &Tuning) -> Vec<Self> {
        let entrance = level.entrance(tuning);
        let kinds = [Contact::HeadOn, Contact::Chase];
        kinds.map(|contact| Self::in_the_open(contact, None, entrance.feet, entrance.yaw)).into()
    }

    fn in_the_open(contact: Contact, station: Option<usize>, feet: DVec3, yaw: f64) -> Self {
        let path = vec![feet, feet + horizontal(heading(yaw)) * HEAD_ON_LENGTH];
        Self { contact, station, path, solid: None }
    }

    fn find(contact: Contact, level: &Level, tuning: &Tuning) -> Option<Self> {
        let station = |claim| level.stations.iter().position(|it| it.claim == claim);
        let along_route = |index: usize| {
            let Station { placement, route, .. } = &level.stations[index];
            let path = [placement.feet].into_iter().chain(route.iter().copied()).collect();
            (!route.is_empty()).then_some(Self { contact, station: Some(index), path, solid: None })
        };
        let world = &level.world;
        let with_motion = |is_it: fn(Motion) -> bool| {
            world.ids().filter(move |&id| world.motion(id).is_some_and(is_it)).collect()
        };
        let solids: Vec<_> = match contact {
            Contact::HeadOn | Contact::Chase => {
                let Some(index) = station(Claim::Runway) else {
                    return Self::at_entrance(level, tuning)
                        .into_iter()
                        .find(|it| it.contact == contact);
                };
                let start = level.stations[index].placement;
                let feet = start.feet + horizontal(heading(start.yaw)) * HEAD_ON_LENGTH;
                return Some(Self::in_the_open(contact, Some(index), feet, start.yaw));
            }
            Contact::Doorway => {
                let fits = [Fit::Sprinting, Fit::Standing];
                return along_route(fits.into_iter().find_map(|it| station(Claim::Doorway(it)))?);
            }
            Contact::Stairs => return along_route(station(Claim::Stairs)?),
            Contact::WallRun => {
                let runs = Claim::WallRun(WallClaim::Runs);
                let index = level.stations.iter().rposition(|it| it.claim == runs)?;
                let mut meeting = along_route(index)?;
                let ahead = horizontal(heading(level.stations[index].placement.yaw));
                meeting.path.push(meeting.path[meeting.path.len() - 1] + ahead * 8.0);
                return Some(meeting);
            }
            Contact::Lift => {
                with_motion(|it| matches!(it, Motion::Shuttle { by, .. } if by.y > 0.0))
            }
            Contact::Turntable => with_motion(|it| matches!(it, Motion::Spin { .. })),
            Contact::Crate => {
                // The widest, so that there is room for several to push it.
                let is_box = |id: &SolidId| level.prop_physics.get(id).is_none_or(|it| !it.is_ball);
                let width =
                    |id: &SolidId| world.bounds_of(*id).map_or(0.0, |it| (it.max - it.min).x);
                let boxes = world.dynamic_poses().map(|it| it.0).filter(is_box);
                boxes.max_by(|a, b| width(a).total_cmp(&width(b))).into_iter().collect()
            }
        };
        solids.into_iter().find_map(|solid| Self::at_solid(contact, solid, level, tuning))
    }

    fn at_solid(contact: Contact, solid: SolidId, level: &Level, tuning: &Tuning) -> Option<Self> {
        let bounds = level.world.bounds_of(solid)?;
        let distance = |feet: DVec3| feet.clamp(bounds.min, bounds.max).distance(feet);
        let stations = level.stations.iter().map(|it| it.placement.feet).enumerate();
        let (station, start) = stations.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
        let is_beside = |feet: DVec3| {
            distance(feet) < 1.2 && (bounds.center() - feet).xz().abs().min_element() < PATH_CELL
        };
        let path = shortest_path(start, is_beside, &level.world, tuning)?;
        Some(Self { contact, station: Some(station), path, solid: Some(solid) })
    }
}

fn shortest_path(
    start: DVec3,
    is_goal: impl Fn(DVec3) -> bool,
    world: &World,
    tuning: &Tuning,
) -> Option<Vec<DVec3>> {
    let mut visits = Vec::new();
    let spacing = PATH_CELL.min(tuning.capsule_radius * 1.5);
    let goal = walk_from(start, spacing, world, tuning)
        .take(MAX_PATH_CELLS)
        .inspect(|visit| visits.push(*visit))
        .find(|visit| is_goal(visit.feet))?;
    let back = std::iter::successors(Some(goal), |visit| Some(visits[visit.from?]));
    let mut path: Vec<_> = back.map(|visit| visit.feet).collect();
    path.reverse();
    Some(path)
}
