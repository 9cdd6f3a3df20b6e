//! What the game can be started with.

use std::{net::SocketAddr, path::PathBuf};

use footwork_controller::movement::{Loadout, Placement};
use footwork_input::PadScript;
use footwork_net::{Conditions, Invite};
use footwork_player::settings::Quality;
use footwork_tools::scenario::Scenario;

/// A picture to save in place of playing.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The PNG file to write.
    pub path: PathBuf,
    /// The tick after which it is taken.
    pub tick: u64,
}

/// A server to join at the start.
#[derive(Clone, Debug)]
pub struct Joining {
    /// Where it is.
    pub address: SocketAddr,
    /// What it needs, unless it is open.
    pub invite: Option<Invite>,
}

/// A scenario to run beside the player.
#[derive(Clone, Debug)]
pub struct GhostOptions {
    /// Its level is the one that is played, unless another is given.
    pub scenario: Scenario,
    /// What it moves by.
    pub loadout: Loadout,
}

/// How to start the game. Paths are from the project's folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Launch {
    /// A scene or a model file, in place of the gym.
    pub level: Option<PathBuf>,
    /// A humanoid model or a rig file, in place of the player's own.
    pub character: Option<PathBuf>,
    /// A tuning file, in place of the player's own.
    pub tuning: Option<PathBuf>,
    /// A scenario to watch, which brings its own level and tuning.
    pub scenario: Option<Scenario>,
    /// A ghost to run beside the player.
    pub haunt: Option<GhostOptions>,
    /// Where the player starts, in place of where the scene has them.
    pub start: Option<Placement>,
    /// A picture to save before leaving.
    pub picture: Option<Picture>,
    /// A file to write the player's trace to.
    pub trace: Option<PathBuf>,
    /// The window's size in pixels.
    pub size: Option<[u32; 2]>,
    /// In place of the player's setting, until they change that.
    pub quality: Option<Quality>,
    /// A pad that is worked by a script, beside any real ones.
    pub pad_script: Option<PadScript>,
    /// A server to join, in place of playing alone.
    pub joining: Option<Joining>,
    /// The network to emulate, until the player changes that.
    pub conditions: Conditions,
    /// The folder for the player's files. With none, nothing is kept.
    pub home: Option<PathBuf>,
    /// Whether telemetry is recorded there.
    pub telemetry: bool,
}
