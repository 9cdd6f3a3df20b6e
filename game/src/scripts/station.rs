//! The script that marks a place in a level, and says what it should prove.

use footwork_player::level::{Claim, Crossing, Fit, Grade, Landing, WallClaim};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};

choice! {
    /// What a jump at one pace should do at a gap.
    #[type_uuid(id = "91f3c5a7-28d6-4e0b-a47c-d35e8b20f169")]
    pub enum GapClaim {
        /// Nothing is checked.
        #[default]
        Unclaimed,
        /// It crosses, with room for error.
        Makes,
        /// It never crosses.
        Never,
    }
}

choice! {
    /// What a station is for. Scenes store a kind by its index in this list: add new ones at the end.
    #[type_uuid(id = "64ba0d19-c7e3-4f85-92a1-8e5c7f3d40b2")]
    #[non_exhaustive]
    pub enum StationKind {
        /// Only a place to return to after a fall.
        #[default]
        Checkpoint,
        /// A section's entrance, which the player can teleport to.
        Section,
        /// The route climbs a flight smoothly, both ways.
        Stairs,
        /// The route (foot, crest, beyond) is walked both ways.
        WalkableSlope,
        /// The same, and the climb is felt.
        EffortSlope,
        /// The route (foot, crest) cannot be climbed.
        SteepSlope,
        /// A gap lies straight ahead, and the route ends on its far side.
        Gap {
            /// At a walk.
            walk: GapClaim,
            /// At a sprint.
            sprint: GapClaim,
        },
        /// The drop straight ahead costs nothing.
        SoftLedge,
        /// The drop straight ahead is a hard landing.
        HardLedge,
        /// The drop straight ahead is a hard landing, and hurts.
        DamagingLedge,
        /// Coyote time and the jump buffer are measured at the soft drop straight ahead.
        JumpTiming,
        /// Stops and level jumps are measured on the 20 m straight ahead.
        Runway,
        /// A turn is measured on the open ground ahead and to the left.
        Turning,
        /// A beam starts straight ahead, and the route ends on it.
        Beam,
        /// The route passes a doorway at a sprint without touching it.
        WideDoorway,
        /// The route passes a doorway standing.
        TightDoorway,
        /// The route passes a doorway only crouched.
        LowDoorway,
        /// The wall beside the route's first point is run for the whole duration.
        RunnableWall,
        /// That wall is run until a sharp corner.
        CornerWall,
        /// That wall is run until a lip.
        LipWall,
        /// That wall gives an ordinary jump.
        PlainWall,
        /// That wall is run, and a dash from it runs on opposite.
        DashWall,
        /// A timed course. The route is where to jump, a point on each wall, and the finish.
        Course,
        /// A ladder is straight ahead, and the route ends on the floor at its top.
        Ladder,
        /// The route's first point is in deep water, and the rest is a way out.
        Water,
        /// A timed course that follows the route. A route point that is a Checkpoint gives a split time.
        Circuit,
    }
}

/// Marks a place. A run starts at its node, facing the node's +Z, and follows its children in order.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f07a35c8-b2e1-49d4-86fb-3c9d1e7a5024")]
#[visit(optional)]
#[non_exhaustive]
pub struct Station {
    /// A section's title, or the middle of the checklist's ids, such as 45.spiral.
    pub label: InheritableVariable<String>,
    /// What it is for, and what it claims.
    pub kind: InheritableVariable<StationKind>,
    /// What to try here, in one line. `{jump}` and the like show that action's key or button.
    pub hint: InheritableVariable<String>,
    /// The time to beat: at a course's finish, or at a checkpoint of a circuit. 0 is none.
    #[reflect(display_name = "Par, s", min_value = 0.0, step = 0.5)]
    pub par: InheritableVariable<f32>,
}

impl From<GapClaim> for Crossing {
    fn from(claim: GapClaim) -> Self {
        match claim {
            GapClaim::Unclaimed => Self::Unclaimed,
            GapClaim::Makes => Self::Makes,
            GapClaim::Never => Self::Never,
        }
    }
}

impl From<StationKind> for Claim {
    fn from(kind: StationKind) -> Self {
        match kind {
            StationKind::Checkpoint => Self::Checkpoint,
            StationKind::Section => Self::Section,
            StationKind::Stairs => Self::Stairs,
            StationKind::WalkableSlope => Self::Slope(Grade::Walkable),
            StationKind::EffortSlope => Self::Slope(Grade::Effort),
            StationKind::SteepSlope => Self::Slope(Grade::TooSteep),
            StationKind::Gap { walk, sprint } => {
                Self::Gap { walk: walk.into(), sprint: sprint.into() }
            }
            StationKind::SoftLedge => Self::Ledge(Landing::Soft),
            StationKind::HardLedge => Self::Ledge(Landing::Hard),
            StationKind::DamagingLedge => Self::Ledge(Landing::Damaging),
            StationKind::JumpTiming => Self::JumpTiming,
            StationKind::Runway => Self::Runway,
            StationKind::Turning => Self::Turning,
            StationKind::Beam => Self::Beam,
            StationKind::WideDoorway => Self::Doorway(Fit::Sprinting),
            StationKind::TightDoorway => Self::Doorway(Fit::Standing),
            StationKind::LowDoorway => Self::Doorway(Fit::Crouched),
            StationKind::RunnableWall => Self::WallRun(WallClaim::Runs),
            StationKind::CornerWall => Self::WallRun(WallClaim::Corner),
            StationKind::LipWall => Self::WallRun(WallClaim::Lip),
            StationKind::PlainWall => Self::WallRun(WallClaim::Refuses),
            StationKind::DashWall => Self::WallRun(WallClaim::Dash),
            StationKind::Course => Self::Course,
            StationKind::Ladder => Self::Ladder,
            StationKind::Water => Self::Water,
            StationKind::Circuit => Self::Circuit,
        }
    }
}

impl ScriptTrait for Station {}

choice! {
    /// What `check` holds a marker to.
    #[type_uuid(id = "b41e6d07-3c8a-4f95-8d12-e97a05c2f6b3")]
    #[non_exhaustive]
    pub enum MarkerClaim {
        /// Nothing.
        #[default]
        Unclaimed,
        /// The player can get here from the spawn.
        MustBeReachable,
        /// The player cannot.
        MustNotBeReachable,
    }
}

/// Marks a place. While its node is selected in the editor, the jumps from there are drawn. It does
/// nothing in play.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "58d1c7e4-2b9f-4a36-9e70-c3f4a81b6d25")]
#[visit(optional)]
#[non_exhaustive]
pub struct Marker {
    // These are not inheritable, since that would stop a marker from being `Sync`.
    /// What `check` holds it to.
    pub claim: MarkerClaim,
    /// Whether that claim allows for the dodge, the blink and the charge.
    pub with_abilities: bool,
}

impl ScriptTrait for Marker {}
