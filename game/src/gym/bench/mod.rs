//! The frame benchmark: one flight over the gym, in the whole game or in a bare executor.

mod cast;
mod route;
mod timed;

use std::{error::Error, sync::mpsc, time::Instant};

use footwork_player::settings::Quality;
use footwork_tools::bench::FlightResult;
use fyrox::engine::executor::Executor;
use timed::Timed;

use super::{
    GymPlugin, Launch, divert_engine_log, start,
    window::{hush_sound_library, open_display, window},
};
use crate::{Project, SceneReader};

/// What to fly, and how.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// With the scene alone, and none of Footwork but the types that it takes to load that.
    pub is_bare: bool,
    /// The window's size in pixels.
    pub size: [u32; 2],
    /// How much work goes into a frame.
    pub quality: Quality,
    /// How many frames the route is flown in.
    pub frames: u32,
    /// How many minutes of play follow, as fast as they can, to watch the memory.
    pub minutes: u32,
    /// When the program started.
    pub started: Instant,
}

/// Opens a window and flies. It can be done once in a process.
pub fn fly(project: &Project, flight: Flight) -> Result<FlightResult, Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let (size, quality) = (Some(flight.size), Some(flight.quality));
    let launch = Launch {
        size,
        quality,
        home: Some(home.path().into()),
        telemetry: true,
        ..Launch::default()
    };
    let (land, landed) = mpsc::channel();
    let install = |executor: &mut Executor, game| {
        // Otherwise a slow frame's update is given the whole of its time.
        executor.set_throttle_threshold(f32::INFINITY);
        executor.add_plugin(Timed::new(game, flight, land));
    };
    if flight.is_bare {
        divert_engine_log();
        let mut executor = Executor::from_params(Some(open_display()?), window(&launch));
        executor.set_resource_hot_reloading_enabled(false);
        install(&mut executor, GymPlugin::default());
        let scene = SceneReader::of(&executor).scene(&project.gym())?;
        executor.scenes.add(scene);
        // The game has flown first, and has said so if there is no OpenGL.
        hush_sound_library();
        executor.run();
    } else {
        start(project, launch, install)?;
    }
    Ok(landed.try_recv().map_err(|_| "the window was closed before the flight's end")?)
}
