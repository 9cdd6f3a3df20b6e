//! What can happen to a body in a tick.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Reason, Side};
use crate::collision::SolidId;

/// Most kinds of event rule one another out, and no tick has nearly this many.
const MAX_EVENTS: usize = 12;

/// Something that happened in a tick, for the HUD, sound and other systems.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A jump began.
    Jump {
        /// The body had already left the ground.
        coyote: bool,
        /// The press came on an earlier tick.
        buffered: bool,
    },
    /// The body came down on something that it can stand on.
    Land {
        /// Metres from the highest point of the fall.
        fall_height: f64,
    },
    /// The landing was hard, and input is ignored for a moment.
    HardLand,
    /// The fall was high enough to hurt.
    FallDamage {
        /// Metres from the highest point of the fall.
        fall_height: f64,
    },
    /// The body fell out of the world and is back at its checkpoint.
    Respawn,
    /// A moving solid holds the body against something. It comes on every tick that this lasts.
    Squeezed,
    /// The body walked into a dynamic body. The physics engine should push it.
    Push {
        /// The solid.
        solid: SolidId,
        /// Where it was touched.
        point: DVec3,
        /// The velocity that the body was trying to move into it at.
        velocity: DVec3,
    },
    /// A wall run began.
    WallEnter {
        /// The side that the wall is on.
        side: Side,
    },
    /// A wall run ended by itself.
    WallPeel {
        /// Why.
        reason: Reason,
    },
    /// The body jumped off a wall.
    WallJump,
    /// The body dashed for the opposite wall.
    WallDash,
    /// A dodge began.
    Dodge,
    /// A blink began.
    Blink,
    /// A charge began.
    Charge,
    /// A root motion met a character or a dynamic body in its hit window.
    Hit {
        /// The solid; `None` for a character.
        solid: Option<SolidId>,
        /// Where it was touched.
        point: DVec3,
        /// The motion's velocity.
        velocity: DVec3,
    },
    /// The body was thrown into the air.
    Launch,
    /// A pad knocked the body down.
    Downed,
    /// The body picked a solid up.
    PickUp {
        /// The solid.
        solid: SolidId,
    },
    /// The body dropped what it was carrying.
    Drop {
        /// The solid.
        solid: SolidId,
    },
    /// The body threw what it was carrying.
    Throw {
        /// The solid.
        solid: SolidId,
        /// The velocity to give it.
        velocity: DVec3,
    },
    /// A jump began in the air, using up one of the tuning's `air_jumps`.
    AirJump,
    /// The [`MovementMode`](super::MovementMode) with this name began.
    ModeStart(&'static str),
    /// The movement mode with this name ended.
    ModeEnd(&'static str),
    /// One of a movement mode's own events.
    Custom(&'static str),
}

impl Event {
    /// Every name that [`Self::name`] gives, but for those of movement modes.
    #[doc(hidden)]
    pub const NAMES: [&str; 23] = [
        "jump",
        "land",
        "hard_land",
        "fall_damage",
        "respawn",
        "squeezed",
        "push",
        "wall_enter",
        "wall_peel",
        "wall_jump",
        "wall_dash",
        "dodge",
        "blink",
        "charge",
        "hit",
        "launch",
        "downed",
        "pick_up",
        "drop",
        "throw",
        "air_jump",
        "mode_start",
        "mode_end",
    ];

    /// The name that traces use.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Jump { .. } => "jump",
            Self::Land { .. } => "land",
            Self::HardLand => "hard_land",
            Self::FallDamage { .. } => "fall_damage",
            Self::Respawn => "respawn",
            Self::Squeezed => "squeezed",
            Self::Push { .. } => "push",
            Self::WallEnter { .. } => "wall_enter",
            Self::WallPeel { .. } => "wall_peel",
            Self::WallJump => "wall_jump",
            Self::WallDash => "wall_dash",
            Self::Dodge => "dodge",
            Self::Blink => "blink",
            Self::Charge => "charge",
            Self::Hit { .. } => "hit",
            Self::Launch => "launch",
            Self::Downed => "downed",
            Self::PickUp { .. } => "pick_up",
            Self::Drop { .. } => "drop",
            Self::Throw { .. } => "throw",
            Self::AirJump => "air_jump",
            Self::ModeStart(_) => "mode_start",
            Self::ModeEnd(_) => "mode_end",
            Self::Custom(name) => name,
        }
    }
}

/// One tick's events, in order. It reads as a slice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Events(ArrayVec<Event, MAX_EVENTS>);

impl Events {
    /// Keeps the first event of each kind.
    pub(super) fn push(&mut self, event: Event) {
        if !self.0.is_full() && self.0.iter().all(|other| other.name() != event.name()) {
            self.0.push(event);
        }
    }
}

impl std::ops::Deref for Events {
    type Target = [Event];

    fn deref(&self) -> &[Event] {
        &self.0
    }
}
