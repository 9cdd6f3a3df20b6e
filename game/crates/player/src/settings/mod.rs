//! What a player has set, and the file that keeps it.

mod conditions;
mod file;
mod jump_options;
mod recovery;
mod store;
mod table;
mod value;

#[cfg(test)]
mod tests;

pub use conditions::Conditions;
use footwork_camera::Comfort;
use footwork_controller::movement::Tuning;
use footwork_input::Controls;
pub use store::Store;
pub use table::{COMFORT, CONTROLS, DISPLAY, EMULATION, GAME_DISPLAY, Group, STICKS, TUNING};
pub use value::{Setting, SettingKind, Value};

/// The settings file's name in the player's folder. The Fyrox editor has a `settings.ron`.
pub const FILE_NAME: &str = "player_settings.ron";

/// How much work goes into a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// Low on a software renderer, and otherwise high.
    Automatic,
    /// Hard shadows and nothing else.
    Low,
    /// Soft shadows and smoothed edges.
    Medium,
    /// Sharper shadows, and ambient occlusion too.
    High,
}

/// How the window sits on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowMode {
    /// With a frame around it.
    Windowed,
    /// Over the whole screen, at the desktop's resolution.
    Fullscreen,
}

/// Video and audio settings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Display {
    /// How the window sits on the screen.
    pub window_mode: WindowMode,
    /// Whether a frame waits for the monitor.
    pub vsync: bool,
    /// The most frames a second; 0 is no limit.
    pub frame_cap: f64,
    /// How much work goes into a frame.
    pub quality: Quality,
    /// The scene's pixels for each of the window's, along one side.
    pub render_scale: f64,
    /// Multiplies the size of all text.
    pub text_size: f64,
    /// From 0 to 1.
    pub volume: f64,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            window_mode: WindowMode::Windowed,
            vsync: true,
            frame_cap: 0.0,
            quality: Quality::Automatic,
            render_scale: 1.0,
            text_size: 1.0,
            volume: 1.0,
        }
    }
}

/// A change that has been committed, as telemetry names it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The setting's name in the file, or one like `bindings.jump.first`.
    pub id: String,
    /// Its new value.
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Settings {
    pub comfort: Comfort,
    pub centre_dot: bool,
    pub controls: Controls,
    pub display: Display,
    /// These last for one run, and are not in the file.
    pub emulation: Conditions,
    pub tuning: Tuning,
}

impl Settings {
    /// Turns off all camera motion that the player did not cause, and shows the centre dot.
    #[doc(hidden)]
    pub fn reduce_motion(&mut self) {
        self.centre_dot = true;
        self.comfort.stabilisation = Some(1.0);
        self.comfort.head_bob = Some(false);
        self.comfort.motion_scale = 0.0;
        self.comfort.automatic_motion = false;
        self.comfort.instant_switch = true;
    }
}
