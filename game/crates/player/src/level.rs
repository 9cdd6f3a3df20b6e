//! An engine-free level: its solids, and the stations that mark what to test in it.

use std::collections::BTreeMap;

use footwork_camera::Volume;
use footwork_controller::{
    collision::{SolidId, World},
    movement::{Body, Context, Placement, Tuning},
};
use glam::DVec3;

use crate::floor;

/// What a jump at one pace is meant to do at a gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// Nothing is claimed.
    Unclaimed,
    /// It crosses, with room for error.
    Makes,
    /// It never crosses.
    Never,
}

/// What a slope is meant to do to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// Walked up and down.
    Walkable,
    /// Walked up and down, and noticeably slower uphill.
    Effort,
    /// Not climbed, and slid off.
    TooSteep,
}

/// How a drop is meant to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// With nothing to recover from.
    Soft,
    /// With a moment of no input.
    Hard,
    /// With that, and fall damage.
    Damaging,
}

/// Who is meant to get through a doorway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// A sprinting body, without touching it.
    Sprinting,
    /// A standing body.
    Standing,
    /// Only a crouched body.
    Crouched,
}

/// What a wall is meant to do to a sprinting jump beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WallClaim {
    /// It is run for the whole duration, wherever the player looks.
    Runs,
    /// It is run until a sharp corner.
    Corner,
    /// It is run until a lip.
    Lip,
    /// It gives an ordinary jump.
    Refuses,
    /// It is run, and a dash from it continues the run on the opposite wall.
    Dash,
}

/// What a station is for, and the behaviour that is expected there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// The entrance of a section, which a player can teleport to.
    Section,
    /// A place to return to after a fall, with nothing to test.
    Checkpoint,
    /// The route climbs a flight smoothly, both ways.
    Stairs,
    /// The route's points are a slope's foot, its crest, and a place beyond.
    Slope(Grade),
    /// A gap lies straight ahead, and the route ends on its far side.
    Gap {
        /// At a walk.
        walk: Crossing,
        /// At a sprint.
        sprint: Crossing,
    },
    /// A drop lies straight ahead.
    Ledge(Landing),
    /// The drop straight ahead is where coyote time and the jump buffer are measured.
    JumpTiming,
    /// There are 20 m of flat ground ahead, to measure stops and jumps on.
    Runway,
    /// There is open ground ahead and to the left, to measure a turn on.
    Turning,
    /// A beam starts straight ahead, and the route ends on it.
    Beam,
    /// The route passes through a doorway.
    Doorway(Fit),
    /// The route's first point is where to jump, beside a wall.
    WallRun(WallClaim),
    /// A timed course: the route goes from where to jump, by each wall, to the finish.
    Course,
    /// A ladder is straight ahead, and the route ends on the floor at its top.
    Ladder,
    /// The route's first point is in deep water, and the rest is a way out.
    Water,
    /// A timed course that follows the route. Checkpoints at the route's points are passed in order.
    Circuit,
}

/// A marked place in a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Station {
    /// A section's title, or the middle of a check's id, such as `45.spiral`.
    pub name: String,
    /// Where a run starts.
    pub placement: Placement,
    /// The points that the run passes through, in order.
    pub route: Vec<DVec3>,
    /// What it is for.
    pub claim: Claim,
    /// What to try here, in one line. An action's id in braces, such as `{jump}`, stands for its control.
    #[doc(hidden)]
    pub hint: String,
    /// The time to beat, in seconds: at the finish of a course, or at one of its checkpoints.
    #[doc(hidden)]
    pub par: Option<f64>,
}

impl Station {
    /// A station from its parts.
    pub fn new(name: String, placement: Placement, route: Vec<DVec3>, claim: Claim) -> Self {
        Self { name, placement, route, claim, hint: String::new(), par: None }
    }

    /// Its display name, such as `45 cm stairs, spiral`.
    pub fn title(&self) -> String {
        let (first, rest) = self.name.split_once('.').unwrap_or((&self.name, ""));
        let is_size = first.parse::<f64>().is_ok();
        let kind = match self.claim {
            Claim::Stairs if is_size => " cm stairs",
            Claim::Slope(_) if is_size => "° slope",
            Claim::Gap { .. } if is_size => " cm gap",
            Claim::Ledge(_) if is_size => " cm drop",
            Claim::Doorway(_) => " doorway",
            Claim::WallRun(_) => " wall",
            _ => return self.name.clone(),
        };
        format!("{first}{kind}{}{rest}", if rest.is_empty() { "" } else { ", " })
    }
}

/// A claim that the player can, or cannot, get to a position.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct ReachClaim {
    pub name: String,
    pub position: DVec3,
    pub is_reachable: bool,
    /// The search may use the dodge, the blink and the charge.
    pub with_abilities: bool,
}

/// What decides how a dynamic body answers a push. A client predicts with it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct PropPhysics {
    /// Nothing but contact holds it: no joint, and no lock.
    pub is_free: bool,
    /// In kilograms.
    pub mass: f64,
    /// Between the body and the floor that it starts on.
    pub friction: f64,
    /// Per second.
    pub linear_damping: f64,
    pub angular_damping: f64,
    pub is_ball: bool,
}

impl Default for PropPhysics {
    fn default() -> Self {
        Self {
            is_free: true,
            mass: 30.0,
            friction: 0.5,
            linear_damping: 0.3,
            angular_damping: 1.0,
            is_ball: false,
        }
    }
}

/// Solids and stations.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Level {
    /// What bodies collide with.
    pub world: World,
    /// In the order of the scene.
    pub stations: Vec<Station>,
    /// The camera volumes.
    pub volumes: Vec<Volume>,
    /// Where the scene's own player starts, if it has one.
    #[doc(hidden)]
    pub player: Option<Placement>,
    #[doc(hidden)]
    pub reach_claims: Vec<ReachClaim>,
    /// A dynamic body that is not here has the default.
    #[doc(hidden)]
    pub prop_physics: BTreeMap<SolidId, PropPhysics>,
    /// The solids of kinematic bodies, which a game's scripts move.
    #[doc(hidden)]
    pub kinematic_solids: Vec<SolidId>,
}

impl Level {
    /// A level from its parts.
    pub fn new(world: World, stations: Vec<Station>) -> Self {
        Self { world, stations, ..Self::default() }
    }

    /// The places that a body returns to after a fall: every station.
    pub fn checkpoints(&self) -> Vec<Placement> {
        self.stations.iter().map(|station| station.placement).collect()
    }

    /// The station index of the next section's entrance, after the section that `body` was in last.
    /// A section's stations follow its entrance in the scene.
    pub fn section_after(&self, body: &Body) -> Option<usize> {
        let distance = |station: &Station| station.placement.feet.distance(body.checkpoint.feet);
        let by_distance =
            |a: &(usize, &Station), b: &(usize, &Station)| distance(a.1).total_cmp(&distance(b.1));
        let (here, _) = self.stations.iter().enumerate().min_by(by_distance)?;
        let mut onwards = (0..self.stations.len()).cycle().skip(here + 1).take(self.stations.len());
        onwards.find(|&index| self.stations[index].claim == Claim::Section)
    }

    /// What to try near `feet`: the hint of the nearest station, or else of that station's section.
    /// A checkpoint with a par time keeps its hint for those who run its course.
    #[doc(hidden)]
    pub fn hint_at(&self, feet: DVec3) -> &str {
        let stations = self.stations.iter().enumerate();
        let untimed = stations.filter(|(_, it)| it.claim != Claim::Checkpoint || it.par.is_none());
        let distances =
            untimed.map(|(index, it)| (index, it.placement.feet.distance_squared(feet)));
        let Some((nearest, _)) = distances.min_by(|a, b| a.1.total_cmp(&b.1)) else { return "" };
        let section = self.stations[..=nearest].iter().rfind(|it| it.claim == Claim::Section);
        let own = Some(&self.stations[nearest]).filter(|it| !it.hint.is_empty());
        own.or(section).map_or("", |station| &station.hint)
    }

    /// Where to put a player in a level that has none: at its first station that has a floor, or
    /// else in its largest connected walkable area. That is at the origin, if the area includes it.
    pub fn entrance(&self, tuning: &Tuning) -> Placement {
        let context = Context::new(tuning, &self.world);
        let stands = |at: &Placement| Body::at(*at, &context).is_grounded();
        let found = || Some(Placement { feet: floor::spawn_point(&context)?, yaw: 0.0 });
        self.checkpoints().into_iter().find(stands).or_else(found).unwrap_or_default()
    }

    /// Where play starts: at the scene's own player, or else at the [`Self::entrance`].
    #[doc(hidden)]
    pub fn spawn(&self, tuning: &Tuning) -> Placement {
        self.player.unwrap_or_else(|| self.entrance(tuning))
    }
}
