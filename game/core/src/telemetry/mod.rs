//! A record of how the game is played, kept on the player's own machine and sent nowhere.

mod recorder;
mod sink;
mod summary;

#[cfg(test)]
mod tests;

pub use recorder::Recorder;
pub use sink::Sink;
pub use summary::Summary;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{
    camera::View,
    movement::{Reason, Side},
};

/// The file's name in the player's folder.
pub const FILE_NAME: &str = "telemetry.jsonl";

/// The version that every row carries.
const VERSION: u32 = 1;

/// Where the older half of the record at `path` is kept.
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
#[serde(tag = "event", rename_all = "snake_case")]
enum Happening {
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
    /// One that a later version added.
    #[serde(other)]
    Unknown,
}

/// One line of the record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    version: u32,
    /// Tells one run of the game from another.
    play: u64,
    /// Seconds since that run began.
    time: f64,
    #[serde(flatten)]
    happening: Happening,
}
