//! What can happen to a body in a tick.

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::collision::SolidId;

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
    /// The body walked into a loose solid. Whatever moves that solid should give way.
    Push {
        /// The solid.
        solid: SolidId,
        /// Where it was touched.
        point: DVec3,
        /// The velocity that the body wished to have into it.
        velocity: DVec3,
    },
}

impl Event {
    /// Every name that [`Self::name`] gives.
    pub(crate) const NAMES: [&str; 7] =
        ["jump", "land", "hard_land", "fall_damage", "respawn", "squeezed", "push"];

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
        }
    }
}

/// One tick's events, in order. It reads as a slice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Events(ArrayVec<Event, { Event::NAMES.len() }>);

impl Events {
    /// Keeps the first event of each kind, so there is always room.
    pub(super) fn push(&mut self, event: Event) {
        if self.0.iter().all(|other| other.name() != event.name()) {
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
