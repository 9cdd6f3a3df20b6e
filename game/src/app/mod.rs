//! The game as a program: its window, its plugin, and the drawing of its menu and HUD.

mod canvas;
mod driver;
mod game;
mod graphics;
mod grounds;
mod multiplayer;
mod orders;
mod output;
mod overlay;
mod plugin;
mod recordings;
mod records;
mod scenery;
mod tunings;
mod vsync;

pub use plugin::Footwork;

use std::{
    error::Error,
    net::SocketAddr,
    panic,
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering, mpsc},
};

use footwork_core::{
    input::PadScript,
    movement::{Loadout, Placement},
    net::{Conditions, Invite},
    scenario::Scenario,
    settings::Quality,
};
use fyrox::{
    core::log::Log,
    dpi::{LogicalSize, PhysicalSize, Size},
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    graph::SceneGraph,
    window::WindowAttributes,
};

use crate::{
    Movement, Project, Runtime, SceneReader, TuningAsset, devices::Pads, panics::without_panic,
};
use driver::Driver;
use game::{Game, Progress};
use grounds::Grounds;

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
pub struct Haunt {
    /// Its level is the one that is played, unless another is given.
    pub scenario: Scenario,
    /// What it moves by.
    pub loadout: Loadout,
}

/// How to start the game. Paths are from the project's folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Launch {
    /// A scene or an `.obj` file, in place of the gym.
    pub level: Option<PathBuf>,
    /// A tuning file, in place of the player's own.
    pub tuning: Option<PathBuf>,
    /// A scenario to watch, which brings its own level and tuning.
    pub scenario: Option<Scenario>,
    /// A ghost to run beside the player.
    pub haunt: Option<Haunt>,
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

/// Opens the window and plays until it is closed.
pub fn play(project: &Project, launch: Launch) -> Result<(), Box<dyn Error>> {
    Log::set_log_info(false);
    Log::enable_writing_to_stdout(false);

    // The files come first, so that a fault in one is reported with or without a display.
    let (event_loop, no_display) = match open_display() {
        Ok(event_loop) => (Some(event_loop), None),
        Err(cause) => (None, Some(cause)),
    };
    let mut executor = Executor::from_params(event_loop, window(&launch));
    executor.set_resource_hot_reloading_enabled(false);
    let (hand_over, handed) = mpsc::channel();
    executor.add_plugin(Footwork::awaiting(handed));

    let reader = SceneReader::of(&executor);
    let (mut scene, level) = scenery::stage(project, &launch, &reader)?;
    let tuning = match &launch.scenario {
        Some(scenario) => Some(project.scenario_tuning(scenario)?),
        None => launch.tuning.clone(),
    };
    if let Some(tuning) = tuning.as_deref().map(TuningAsset::load).transpose()? {
        for script in
            scene.graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Movement>())
        {
            *script.tuning = Some(tuning.clone());
        }
    }
    if let Some(cause) = no_display {
        return Err(format!("{cause}. `sim` and `check` work without a display").into());
    }

    let grounds = Grounds {
        project: project.clone(),
        launch: launch.clone(),
        reader,
        level: level.level.clone(),
    };
    let mut runtime = Runtime::new(level);
    if let Some(scenario) = &launch.scenario {
        runtime.start_scenario(&mut scene.graph, scenario);
    }
    let progress = Arc::new(Progress::default());
    let driver =
        Driver::new(executor.scenes.add(scene), runtime, Pads::open(launch.pad_script.clone()));
    let game = Game::new(grounds, driver, progress.clone())?;
    hand_over.send(game).map_err(|_| "the plugin was not started")?;

    explain_panics_until_drawing(progress.clone());
    hush_sound_library();
    executor.run();
    progress.error.get().map_or(Ok(()), |error| Err(error.clone().into()))
}

fn window(launch: &Launch) -> GraphicsContextParams {
    let size: Size = match launch.size {
        Some(size) => PhysicalSize::<u32>::from(size).into(),
        None if launch.picture.is_some() => PhysicalSize::new(1280, 720).into(),
        None => LogicalSize::new(1280, 720).into(),
    };
    GraphicsContextParams {
        window_attributes: WindowAttributes::default().with_title("Footwork").with_inner_size(size),
        ..GraphicsContextParams::default()
    }
}

/// Connects to the display, or says plainly why that cannot be done.
pub fn open_display() -> Result<EventLoop<()>, String> {
    // It panics when one of its libraries is missing, and its errors start with a place in its source.
    let opened =
        without_panic(EventLoop::new).and_then(|opened| opened.map_err(|error| error.to_string()));
    opened.map_err(|text| {
        let after_place = text.rsplit_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
        let cause = after_place.map_or(text.as_str(), |(_, cause)| cause);
        format!("cannot open a window: {}", cause.trim_end_matches('.'))
    })
}

/// Fyrox panics, in any of several places, when it cannot get an OpenGL context.
fn explain_panics_until_drawing(progress: Arc<Progress>) {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let ours = info.location().is_some_and(|place| Path::new(place.file()).is_relative());
        if progress.is_drawing.load(Ordering::Relaxed) || ours {
            return usual(info);
        }
        eprintln!(
            "error: cannot start OpenGL 3.3. Install or update the graphics driver; without a GPU, \
             Mesa's software renderer works."
        );
        std::process::exit(2);
    }));
}

/// ALSA prints a screenful of errors on a machine with no sound card, which is no fault here.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the engine does not expose ALSA's error handler")]
fn hush_sound_library() {
    extern "C" fn ignore() {}
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: extern "C" fn()) -> std::ffi::c_int;
    }
    // SAFETY: ALSA only stores the pointer. The caller cleans up the arguments of a C call, so a
    // handler may leave them unread.
    unsafe { snd_lib_error_set_handler(ignore) };
}

#[cfg(not(target_os = "linux"))]
fn hush_sound_library() {}
