//! A running game: devices in, the runtime's frame, the gym's own actions, and the HUD out.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
    time::Instant,
};

use footwork_core::{
    files::FileError,
    input::{Action, InputEvent},
    scenario::TraceWriter,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::GraphicsContext,
    event::Event,
    plugin::PluginContext,
    scene::{Scene, graph::Graph},
};

use super::{
    Launch, Picture, graphics,
    hud::{Hud, Readout},
};
use crate::{
    Movement, Project, Runtime, TuningAsset,
    devices::{Cursor, Pads, window_event},
    resources::path_of,
};

/// A picture is read back after this many frames, when the window has its size and every texture
/// is on the GPU.
const FRAMES_BEFORE_PICTURE: u32 = 3;

pub(super) struct Game {
    project: Project,
    launch: Launch,
    scene: Handle<Scene>,
    runtime: Runtime,
    trace: Option<TraceWriter>,
    /// Takes the error that ends the game, if one does.
    report: Sender<FileError>,
    drawing: Arc<AtomicBool>,
    pads: Pads,
    cursor: Cursor,
    hud: Option<Hud>,
    last_frame: Option<Instant>,
    frames: u32,
}

impl Game {
    pub fn new(
        project: Project,
        launch: Launch,
        scene: Handle<Scene>,
        mut runtime: Runtime,
        trace: Option<TraceWriter>,
        report: Sender<FileError>,
        drawing: Arc<AtomicBool>,
    ) -> Self {
        if trace.is_some() {
            runtime.take_trace();
        }
        let mut cursor = Cursor::default();
        cursor.capture(launch.scenario.is_none() && launch.picture.is_none());
        let pads = Pads::open();
        Self {
            project,
            launch,
            scene,
            runtime,
            trace,
            report,
            drawing,
            pads,
            cursor,
            hud: None,
            last_frame: None,
            frames: 0,
        }
    }

    pub fn window_opened(&mut self, context: &mut PluginContext) {
        self.drawing.store(true, Ordering::Relaxed);
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            let quality = self.launch.quality.or(self
                .launch
                .picture
                .as_ref()
                .map(|_| graphics::Quality::High));
            graphics::set_quality(&mut graphics.renderer, quality);
        }
    }

    pub fn handle(&mut self, event: &Event<()>) {
        let Some(event) = window_event(event) else { return };
        match event {
            // The mouse may have moved a long way while the game was loading.
            InputEvent::MouseMotion(motion) if self.frames < 2 || !self.cursor.accepts(motion) => {
                return;
            }
            InputEvent::MouseButton(_, true) if !self.cursor.is_captured() => {
                return self.cursor.capture(true);
            }
            // A window may be told that it lacks the focus before it has ever had it.
            InputEvent::Focus(false) if self.frames > 1 => self.cursor.capture(false),
            _ => {}
        }
        self.runtime.input.devices.handle(event);
    }

    pub fn frame(&mut self, context: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return };
        let window = graphics.renderer.get_frame_bounds();
        self.cursor.apply(&graphics.window);
        self.frames += 1;

        let outcome = match self.launch.picture.clone() {
            Some(picture) => self.pose_for(&picture, context, window),
            None => {
                self.play(context, window);
                Ok(())
            }
        };
        if let Err(error) = outcome.and_then(|()| self.write_trace()) {
            // Nobody is listening only if the game is already ending.
            self.report.send(error).ok();
            context.loop_controller.exit();
        }
    }

    fn play(&mut self, context: &mut PluginContext, window: Vector2<f32>) {
        // The first frame compiles the shaders, and that time is not play.
        let now = Instant::now();
        let dt = self
            .last_frame
            .replace(now)
            .filter(|_| self.frames > 2)
            .map_or(0.0, |last| (now - last).as_secs_f64());
        self.pads.poll().for_each(|event| self.runtime.input.devices.handle(event));

        let graph = &mut context.scenes[self.scene].graph;
        let was_scripted = self.runtime.input.is_scripted();
        let pressed = self.runtime.frame(graph, dt, window);

        let mut hud = self.hud.take().unwrap_or_else(|| Hud::new(!was_scripted));
        if was_scripted && !self.runtime.input.is_scripted() {
            hud.announce("The scenario has ended. The controls are yours.");
        }
        for action in pressed {
            match action {
                Action::Menu => self.cursor.capture(false),
                Action::Help => hud.toggle_controls(),
                _ if self.runtime.input.is_scripted() => {}
                Action::NextSection => self.next_section(graph, &mut hud),
                Action::NextTuning => self.next_tuning(graph, &mut hud),
                _ => {}
            }
        }
        let readout = Readout {
            movement: self.movement(graph),
            view: self.runtime.view(),
            problems: self.runtime.problems(),
            devices: &self.runtime.input.devices,
            cursor_free: !self.cursor.is_captured() && !self.runtime.input.is_scripted(),
        };
        hud.show(context.user_interfaces, &readout, dt, window);
        self.hud = Some(hud);
    }

    fn movement<'g>(&self, graph: &'g Graph) -> Option<&'g Movement> {
        graph[self.runtime.player()?].try_get_script()
    }

    fn next_section(&mut self, graph: &Graph, hud: &mut Hud) {
        let Some(body) = self.movement(graph).and_then(Movement::body) else { return };
        match self.runtime.level().section_after(body).cloned() {
            Some(section) => {
                self.runtime.teleport(section.placement);
                hud.announce(&section.name);
            }
            None => hud.announce("This level has no sections."),
        }
    }

    /// Switches to the next preset that can be read.
    fn next_tuning(&mut self, graph: &mut Graph, hud: &mut Hud) {
        let player = self.runtime.player();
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
                    return hud
                        .announce(&refused.unwrap_or_else(|| format!("Tuning: {}", stem(file))));
                }
                Err(error) => refused = Some(error.to_string()),
            }
        }
        hud.announce(&refused.unwrap_or_default());
    }

    fn pose_for(
        &mut self,
        picture: &Picture,
        context: &mut PluginContext,
        window: Vector2<f32>,
    ) -> Result<(), FileError> {
        let graph = &mut context.scenes[self.scene].graph;
        if self.frames == 1 {
            self.runtime.frame(graph, 0.0, window);
        }
        self.runtime.skip(graph, if self.frames == 1 { picture.tick } else { 0 }, window);
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && self.frames == FRAMES_BEFORE_PICTURE
        {
            context.loop_controller.exit();
            graphics::save_picture(&graphics.renderer, self.scene, &picture.path)?;
        }
        Ok(())
    }

    fn write_trace(&mut self) -> Result<(), FileError> {
        let Some(trace) = &mut self.trace else { return Ok(()) };
        self.runtime.take_trace().iter().try_for_each(|line| trace.write(line))?;
        trace.flush()
    }
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
