//! What the gym adds to a running scene: its own actions, the HUD, pictures and traces.

use std::{
    path::Path,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use footwork_core::{files::FileError, input::Action, scenario::TraceWriter};
use fyrox::{
    core::algebra::Vector2,
    engine::GraphicsContext,
    plugin::PluginContext,
    scene::{Scene, graph::Graph},
};

use super::{
    Launch, Picture,
    driver::{Driver, Played},
    graphics,
    hud::{Hud, Readout},
    overlay::Overlay,
    records::Records,
};
use crate::{Animation, Movement, Project, TuningAsset, resources::path_of};

/// A picture is read back after this many frames, when the window has its size and every texture
/// is on the GPU.
const FRAMES_BEFORE_PICTURE: u32 = 3;

/// What the program's start and its game tell each other.
#[derive(Default)]
pub(super) struct Progress {
    /// The window has opened, with OpenGL.
    pub is_drawing: AtomicBool,
    /// The error that ended the game, if one did.
    pub error: OnceLock<FileError>,
}

pub(super) struct Game {
    pub driver: Driver,
    project: Project,
    launch: Launch,
    trace: Option<TraceWriter>,
    progress: Arc<Progress>,
    hud: Hud,
    records: Records,
    overlay: Overlay,
    frames_posed: u32,
}

impl Game {
    pub fn new(
        project: Project,
        launch: Launch,
        mut driver: Driver,
        progress: Arc<Progress>,
    ) -> Result<Self, FileError> {
        let trace = launch.trace.as_deref().map(TraceWriter::create).transpose()?;
        if trace.is_some() {
            driver.runtime.take_trace();
        }
        let mut hud = Hud::new(launch.scenario.is_none());
        let records = Records::open(launch.home.as_deref(), launch.telemetry, &mut hud);
        Ok(Self {
            driver,
            project,
            launch,
            trace,
            progress,
            hud,
            records,
            overlay: Overlay::None,
            frames_posed: 0,
        })
    }

    pub fn window_opened(&mut self, context: &mut PluginContext) {
        self.progress.is_drawing.store(true, Ordering::Relaxed);
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            let for_picture = self.launch.picture.as_ref().map(|_| graphics::Quality::High);
            graphics::set_quality(&mut graphics.renderer, self.launch.quality.or(for_picture));
        }
    }

    pub fn frame(&mut self, context: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return };
        let window = graphics.renderer.get_frame_bounds();
        let outcome = match self.launch.picture.clone() {
            Some(picture) => self.pose_for(&picture, context, window),
            None => {
                self.play(context, window);
                Ok(())
            }
        };
        if let Err(error) = outcome.and_then(|()| self.write_trace()) {
            self.progress.error.get_or_init(|| error);
            context.loop_controller.exit();
        }
    }

    fn play(&mut self, context: &mut PluginContext, window: Vector2<f32>) {
        let was_scripted = self.driver.runtime.input.is_scripted();
        let Some(Played { dt, pressed }) = self.driver.frame(context) else { return };
        let is_scripted = self.driver.runtime.input.is_scripted();
        if was_scripted && !is_scripted {
            self.hud.announce("The scenario has ended. The controls are yours.");
        }

        let Scene { graph, drawing_context, .. } = &mut context.scenes[self.driver.scene];
        for action in pressed {
            match action {
                Action::Help => self.hud.toggle_controls(),
                Action::Overlay => self.overlay = self.overlay.next(),
                _ if is_scripted => {}
                Action::NextSection => {
                    let title = self.driver.runtime.go_to_next_section();
                    self.hud.announce(title.unwrap_or("This level has no sections."));
                }
                Action::MotionMatching => self.toggle_matching(graph),
                Action::NextTuning => self.next_tuning(graph),
                _ => {}
            }
        }

        let finished = self.driver.runtime.take_finished();
        let runtime = &self.driver.runtime;
        let movement =
            runtime.player().and_then(|player| graph[player].try_get_script::<Movement>());
        let tuning = movement
            .and_then(|movement| path_of(&movement.tuning))
            .map_or("no".to_owned(), |path| stem(&path));
        match finished {
            // A scenario's time is nobody's best.
            Some(attempt) if was_scripted => {
                self.hud.announce(&format!("Finished in {:.2} s", attempt.seconds))
            }
            Some(attempt) => self.hud.announce(&self.records.finish(&attempt, &tuning)),
            None => {}
        }
        if !was_scripted {
            self.records.follow(runtime, graph, dt, &mut self.hud);
        }

        let player = runtime.player().map(|player| &graph[player]);
        let readout = Readout {
            movement,
            tuning: &tuning,
            attempt: runtime.attempt(),
            best_time: runtime
                .attempt()
                .and_then(|attempt| self.records.best_times.get(&attempt.course.name, &tuning)),
            overlay: self.overlay.show(drawing_context, runtime, player),
            view: runtime.view(),
            cinematic: runtime.cinematic(),
            problems: runtime.problems(),
            devices: &runtime.input.devices,
            cursor_free: !self.driver.cursor.is_captured()
                && !is_scripted
                && runtime.cinematic().is_none(),
        };
        self.hud.show(context.user_interfaces, &readout, dt, window);
    }

    fn toggle_matching(&mut self, graph: &mut Graph) {
        let player = self.driver.runtime.player();
        if let Some(script) =
            player.and_then(|player| graph[player].try_get_script_mut::<Animation>())
        {
            *script.motion_matching ^= true;
            let state = if *script.motion_matching { "on" } else { "off" };
            self.records.setting_changed("motion_matching", state);
            self.hud.announce(&format!("Motion matching: {state}"));
        }
    }

    /// Switches to the next preset that can be read.
    fn next_tuning(&mut self, graph: &mut Graph) {
        let player = self.driver.runtime.player();
        let Some(script) = player.and_then(|player| graph[player].try_get_script_mut::<Movement>())
        else {
            return;
        };
        let mut files = self.project.presets();
        files.extend(self.launch.tuning.clone().filter(|own| !files.contains(own)));
        let current = path_of(&script.tuning);
        let after = files
            .iter()
            .position(|file| Some(file) == current.as_ref())
            .map_or(0, |index| index + 1);
        let mut refused = None;
        for file in files.iter().cycle().skip(after).take(files.len()) {
            match TuningAsset::load(file) {
                Ok(tuning) => {
                    *script.tuning = Some(tuning);
                    self.records.setting_changed("tuning", &stem(file));
                    return self
                        .hud
                        .announce(&refused.unwrap_or_else(|| format!("Tuning: {}", stem(file))));
                }
                Err(error) => refused = Some(error.to_string()),
            }
        }
        self.hud.announce(&refused.unwrap_or_default());
    }

    fn pose_for(
        &mut self,
        picture: &Picture,
        context: &mut PluginContext,
        window: Vector2<f32>,
    ) -> Result<(), FileError> {
        let graph = &mut context.scenes[self.driver.scene].graph;
        self.frames_posed += 1;
        if self.frames_posed == 1 {
            self.driver.runtime.frame(graph, 0.0, window);
        }
        self.driver.runtime.skip(
            graph,
            if self.frames_posed == 1 { picture.tick } else { 0 },
            window,
        );
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && self.frames_posed == FRAMES_BEFORE_PICTURE
        {
            context.loop_controller.exit();
            graphics::save_picture(&graphics.renderer, self.driver.scene, &picture.path)?;
        }
        Ok(())
    }

    fn write_trace(&mut self) -> Result<(), FileError> {
        let Some(trace) = &mut self.trace else { return Ok(()) };
        self.driver.runtime.take_trace().iter().try_for_each(|line| trace.write(line))?;
        trace.flush()
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
