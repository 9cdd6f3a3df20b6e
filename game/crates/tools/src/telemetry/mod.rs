//! A log of how the game is played. It stays on the player's machine and is sent nowhere.

mod recorder;
mod sink;
mod summary;

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use footwork_camera::View;
use footwork_controller::movement::{Reason, Side};
pub use recorder::Recorder;
use serde::{Deserialize, Serialize};
pub use sink::Sink;
pub use summary::Summary;

/// The file's name in the player's folder.
pub const FILE_NAME: &str = "telemetry.jsonl";

/// The version that every row carries.
const VERSION: u32 = 1;

/// The path that the log at `path` is rotated to when it is full.
pub fn older_file(path: &Path) -> PathBuf {
    path.with_extension("old.jsonl")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum CameraName {
    FirstPerson,
    ThirdPerson,
}

impl From<View> for CameraName {
    fn from(view: View) -> Self {
        match view {
            View::FirstPerson => Self::FirstPerson,
            View::ThirdPerson => Self::ThirdPerson,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case", rename = "Happening")]
enum RowEvent {
    PlayStart {
        camera_mode: CameraName,
    },
    PlayEnd,
    MovementSample {
        speed: f64,
        mode: String,
        camera_mode: CameraName,
        sprinting: bool,
        sprint_speed: f64,
    },
    Jump {
        coyote: bool,
        buffered: bool,
    },
    Land {
        fall_height: f64,
        hard: bool,
    },
    CameraModeChanged {
        from: CameraName,
        to: CameraName,
    },
    SettingsChanged {
        setting_id: String,
        value: String,
    },
    WallEnter {
        side: Side,
    },
    WallPeel {
        reason: Reason,
    },
    WallJump,
    WallDash,
    /// An event that a later version added.
    #[serde(other)]
    Unknown,
}

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    version: u32,
    /// The session id, which differs for each run of the game.
    play: u64,
    /// Seconds since the session began.
    time: f64,
    #[serde(flatten)]
    happening: RowEvent,
}
