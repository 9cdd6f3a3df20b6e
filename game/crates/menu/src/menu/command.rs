//! What the menu asks of the game.

use footwork_controller::{feedback::Rumble, movement::Tuning};
use footwork_input::Action;
#[cfg(feature = "net")]
use footwork_net::Invite;
use footwork_player::settings::Change;

#[cfg(feature = "net")]
use super::Reach;

/// What the menu asks of the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MenuCommand {
    /// Teleport the player to the station with this index in the level's list.
    GoTo(usize),
    /// Switch to the tuning with this index in [`MenuContext::tunings`](super::MenuContext::tunings).
    Tuning(usize),
    /// Rumble the gamepad.
    Rumble(Rumble),
    /// Record that a setting was changed.
    Changed(Change),
    /// Show this message once play resumes.
    Announce(String),
    /// Use these tuning values, until another tuning is chosen.
    Retune(Tuning),
    /// Save the edited values to the tuning's file.
    SaveTuning,
    /// Show or hide the graph and the trail.
    ShowMotion,
    /// Trigger this input action.
    Act(Action),
    /// Start a server, and play on it.
    #[cfg(feature = "net")]
    Host(Reach),
    /// Play on a server.
    #[cfg(feature = "net")]
    Join {
        /// The server's address, as the player typed it.
        address: String,
        /// The invite, if the player gave one.
        invite: Option<Invite>,
    },
    /// Go back to playing alone.
    #[cfg(feature = "net")]
    Leave,
    /// Put this on the clipboard.
    Copy(String),
    /// Give the clipboard's text to [`Menu::paste`](super::Menu::paste).
    Paste,
    /// The player chose the game's own button with this label.
    Button(String),
    /// End the game.
    Quit,
}
