//! The movement gym as a program: its window, overlays, signs, recordings and benchmark.
//!
//! It runs its characters through the public calls of [`Simulation`](crate::Simulation).

mod batching;
mod bench;
mod blueprint;
mod captions;
mod commands;
mod courses;
mod game;
mod graphics;
mod guests;
mod launch;
mod launch_context;
mod level_files;
mod multiplayer;
mod output;
mod overlay;
mod plugin;
mod project;
mod reach_paint;
mod recordings;
mod records;
mod runtime;
mod scenery;
mod sunlight;
mod tunings;
mod vsync;
mod window;

use std::{
    error::Error,
    sync::{Arc, mpsc},
    thread,
};

pub use bench::{Flight, fly};
pub use blueprint::{Blueprint, Cast};
pub use captions::Captions;
use footwork_player::home::log;
use fyrox::{
    core::log::{Log, MessageKind},
    engine::executor::Executor,
    graph::SceneGraph,
};
use game::{Game, Progress};
pub use launch::{GhostOptions, Joining, Launch, Picture};
use launch_context::LaunchContext;
use plugin::GymPlugin;
pub use project::Project;
pub use reach_paint::ReachPaint;
pub use runtime::{Input, Runtime};
use scenery::Scenery;
pub use window::open_display;
use window::{explain_panics_until_drawing, hush_sound_library, window};

use crate::{Movement, SceneReader, TuningAsset};

/// Opens the window and plays until it is closed.
pub fn play(project: &Project, launch: Launch) -> Result<(), Box<dyn Error>> {
    start(project, launch, |executor, plugin| executor.add_plugin(plugin))
}

/// `install` gives the executor the plugin.
fn start(
    project: &Project,
    launch: Launch,
    install: impl FnOnce(&mut Executor, GymPlugin),
) -> Result<(), Box<dyn Error>> {
    divert_engine_log();

    // The files come first, so that a fault in one is reported with or without a display.
    let (event_loop, no_display) = match open_display() {
        Ok(event_loop) => (Some(event_loop), None),
        Err(cause) => (None, Some(cause)),
    };
    let mut executor = Executor::from_params(event_loop, window(&launch));
    executor.set_resource_hot_reloading_enabled(false);
    let (hand_over, handed) = mpsc::channel();
    install(&mut executor, GymPlugin { awaited: Some(handed), game: None });

    let reader = SceneReader::of(&executor);
    let Scenery { mut scene, mut level, notices } = scenery::stage(project, &launch, &reader)?;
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

    // No script of ours moves a wall, and no other script runs here.
    batching::batch_static_meshes(&mut scene.graph, &level);
    level.settle(&scene.graph);

    let launched = LaunchContext {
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
    let mut game = Game::new(launched, executor.scenes.add(scene), runtime, progress.clone())?;
    notices.iter().for_each(log::note);
    let notice = notices.first().map(ToString::to_string).inspect(|it| game.hud.announce(it));
    game.lasting_notice = notice.filter(|_| game.launched.level.world.bounds().is_none());
    hand_over.send(game).map_err(|_| "the plugin was not started")?;

    explain_panics_until_drawing(progress.clone());
    hush_sound_library();
    executor.run();
    progress.error.get().map_or(Ok(()), |error| Err(error.clone().into()))
}

/// Has the engine's warnings and errors go to the player's log, and not to standard output.
fn divert_engine_log() {
    Log::set_log_info(false);
    Log::enable_writing_to_stdout(false);
    let (tell, told) = mpsc::channel();
    Log::add_listener(tell);
    thread::spawn(move || {
        let faults = told.into_iter().filter(|it| it.kind != MessageKind::Information);
        faults.for_each(|fault| log::note(format_args!("engine: {}", fault.content)));
    });
}
