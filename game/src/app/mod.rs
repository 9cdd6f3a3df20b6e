//! The game as a program: its window, its plugin and its HUD.

mod game;
mod graphics;
mod hud;
mod plugin;
mod scenery;

pub use graphics::Quality;
pub use plugin::Footwork;

use std::{
    error::Error,
    panic,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
};

use footwork_core::scenario::{Scenario, TraceWriter};
use fyrox::{
    core::log::Log,
    dpi::{LogicalSize, PhysicalSize, Size},
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    graph::SceneGraph,
    window::WindowAttributes,
};

use crate::{Movement, Project, Runtime, SceneReader, TuningAsset};
use game::Game;

/// A picture to save in place of playing.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The PNG file to write.
    pub path: PathBuf,
    /// The tick after which it is taken.
    pub tick: u64,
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
    /// A picture to save before leaving.
    pub picture: Option<Picture>,
    /// A file to write the player's trace to.
    pub trace: Option<PathBuf>,
    /// The window's size in pixels.
    pub size: Option<[u32; 2]>,
    /// By default, low on a software renderer and otherwise high.
    pub quality: Option<Quality>,
}

/// Opens the window and plays until it is closed.
pub fn play(project: &Project, launch: Launch) -> Result<(), Box<dyn Error>> {
    Log::set_log_info(false);
    Log::enable_writing_to_stdout(false);

    // The files come first, so that a fault in one is reported with or without a display.
    let event_loop = quietly(EventLoop::new);
    let (event_loop, no_display) = match event_loop {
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
        return Err(format!(
            "cannot open a window: {cause}. `sim` and `check` work without a display"
        )
        .into());
    }

    let mut runtime = Runtime::new(level);
    if let Some(scenario) = &launch.scenario {
        runtime.start_scenario(&mut scene.graph, scenario);
    }
    let trace = launch.trace.as_deref().map(TraceWriter::create).transpose()?;
    let (report, outcome) = mpsc::channel();
    let drawing = Arc::new(AtomicBool::new(false));
    let scene = executor.scenes.add(scene);
    let game = Game::new(project.clone(), launch, scene, runtime, trace, report, drawing.clone());
    hand_over.send(game).map_err(|_| "the plugin was not started")?;

    explain_panics_until(drawing);
    hush_sound_library();
    executor.run();
    outcome.try_recv().map_or(Ok(()), |error| Err(error.into()))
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

/// Opening a display panics when one of its libraries is missing.
fn quietly<T, E: Error>(open: fn() -> Result<T, E>) -> Result<T, String> {
    let text = crate::panics::without_panic(open)
        .and_then(|opened| opened.map_err(|error| error.to_string()));
    // The windowing library's messages start with a place in its own source.
    text.map_err(|text| {
        text.rsplit_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*text, |(_, cause)| cause)
            .trim_end_matches('.')
            .to_owned()
    })
}

/// Fyrox panics, in any of several places, when it cannot get an OpenGL context.
fn explain_panics_until(drawing: Arc<AtomicBool>) {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let ours = info.location().is_some_and(|place| Path::new(place.file()).is_relative());
        if drawing.load(Ordering::Relaxed) || ours {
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
