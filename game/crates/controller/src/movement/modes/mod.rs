//! Movement modes that other crates add: ladders, swimming, or a game's own.

mod active;
mod mover;
mod pose;
mod queries;
mod registry;
mod set;
mod stage;

use std::{fmt::Debug, panic::RefUnwindSafe};

pub use active::ActiveMode;
pub use mover::Mover;
pub use pose::{ClipTime, Grip, ModePose};
pub use queries::Floor;
pub use registry::{register_mode, registered_events, registered_modes};
use serde::{Serialize, de::DeserializeOwned};
pub use set::Modes;
pub(super) use stage::{advance, announce};

use super::{Button, Command, Tuning};
use crate::files::InvalidValue;

/// A way of moving that takes the place of walking and falling while it lasts.
///
/// The type that implements this is the mode's tuning. Give one to a character in its
/// [`Loadout`](super::Loadout). The functions must be pure: their results may depend only on their
/// arguments. Use [`crate::math`] for trigonometry, so that every computer gets the same bits. The mode
/// is then predicted, saved, recorded and explored like any other movement.
pub trait MovementMode:
    Debug + PartialEq + Serialize + DeserializeOwned + RefUnwindSafe + Send + Sync + 'static
{
    /// Its name in traces, recordings and camera presets. No two modes may share one.
    const NAME: &'static str;

    /// The events that it may [`emit`](Mover::emit).
    const EVENTS: &'static [&'static str] = &[];

    /// The buttons that start it. The soak test and the reachability search try these.
    const BUTTONS: &'static [Button] = &[];

    /// A mode can interrupt one that has a lower priority.
    const PRIORITY: i32 = 0;

    /// What it remembers from tick to tick. This is kept in the body, and may take up to 32 bytes.
    type State: Copy + Serialize + DeserializeOwned;

    /// Its first state, if it should start in this tick. Its first step follows at once.
    fn start(&self, mover: &Mover) -> Option<Self::State>;

    /// Moves the body for one tick, and gives the next state. `None` ends the mode: the body then
    /// stands or falls. If it was not moved, it spends this tick doing so, and can jump.
    fn step(&self, state: Self::State, mover: &mut Mover) -> Option<Self::State>;

    /// The most speed that it gives a body, in m/s. The soak test holds it to this.
    fn top_speed(&self, tuning: &Tuning) -> f64;

    /// How the character is drawn. This is asked on every frame, with the mover at the drawn position.
    /// With `None`, the character is drawn falling.
    fn pose(&self, _state: Self::State, _mover: &Mover) -> Option<ModePose> {
        None
    }

    /// The command for a body that walks or falls, as when shallow water slows it.
    fn steer(&self, mover: &Mover) -> Command {
        mover.command()
    }

    /// Refuses a tuning that cannot work, when it comes from a recording or a server.
    fn check(&self) -> Result<(), InvalidValue> {
        Ok(())
    }
}
