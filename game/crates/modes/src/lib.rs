//! Climbing ladders and swimming. Each is a
//! [`MovementMode`](footwork_controller::movement::MovementMode), and moves a body only through the
//! interface that a game's own modes use.
//!
//! ```
//! use footwork_controller::movement::Loadout;
//! use footwork_modes::{Climb, Swim};
//!
//! let loadout = Loadout::default().with_mode(Climb::default()).with_mode(Swim::default());
//! assert!(loadout.modes.get::<Swim>().is_some());
//! ```

mod ladder;
mod water;

use footwork_controller::movement::register_mode;
pub use ladder::{Climb, ClimbState, RUNG_SPACING};
pub use water::{Swim, SwimState};

/// The clip for getting over the top of a ladder, or the edge of a pool.
const CLIMB_OVER: &str = "ClimbOver";

/// Lets this program read recordings, saved games and servers that use these modes.
pub fn register() {
    register_mode::<Climb>();
    register_mode::<Swim>();
}
