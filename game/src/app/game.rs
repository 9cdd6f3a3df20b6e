//! What the gym adds to a running scene: its own actions, the menu and the HUD, pictures and traces.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use footwork_core::{
    feedback::Rumble,
    files::FileError,
    input::Action,
    scenario::TraceWriter,
    settings::Quality,
    ui::{Hud, Mark, Menu, Order, Readout, Venue},
};
use fyrox::{
    core::algebra::Vector2,
    engine::GraphicsContext,
    event::Event,
    plugin::PluginContext,
    scene::{Scene, graph::Graph},
};

use super::{
    Launch, Picture,
    canvas::{self, Canvas},
    driver::{Driver, Played},
    graphics,
    output::Output,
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
    driver: Driver,
    /// The files of the tunings that can be switched to.
    tunings: Vec<PathBuf>,
    launch: Launch,
    trace: Option<TraceWriter>,
    progress: Arc<Progress>,
    hud: Hud,
    menu: Menu,
    canvas: Canvas,
    output: Output,
    records: Records,
    overlay: Overlay,
    frames_posed: u32,
}

impl Game {
    pub fn new(
        project: &Project,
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
        let mut tunings = project.presets();
        tunings.extend(launch.tuning.clone().filter(|own| !tunings.contains(own)));

        let mut venue = Venue::default();
        venue.home = launch.home.clone().filter(|_| launch.picture.is_none());
        venue.level = driver.runtime.level().clone();
        venue.level_name = stem(launch.level.as_ref().unwrap_or(&project.gym()));
        venue.tunings = tunings.iter().map(|file| stem(file)).collect();
        let devices = &mut driver.runtime.input.devices;
        let mut menu = Menu::new(venue, canvas::screen(Vector2::new(1280.0, 720.0), 1.0), devices);
        if launch.scenario.is_none() {
            menu.welcome(devices);
        }
        Ok(Self {
            driver,
            tunings,
            menu,
            canvas: Canvas::default(),
            output: Output::new(launch.quality),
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
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && self.launch.picture.is_some()
        {
            graphics::set_quality(
                &mut graphics.renderer,
                self.launch.quality.unwrap_or(Quality::High),
            );
        }
    }

    pub fn handle(&mut self, event: &Event<()>) {
        match event {
            Event::NewEvents(_) => self.output.pace(),
            _ => self.driver.handle(event, Some(&mut self.menu)),
        }
    }

    pub fn frame(&mut self, context: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return };
        let window = graphics.renderer.get_frame_bounds();
        self.menu.set_screen(canvas::screen(window, graphics.window.scale_factor()));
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
        self.menu.pauses_by_itself = !was_scripted;
        let Some(Played { dt, pressed }) = self.driver.frame(context, Some(&mut self.menu)) else {
            return;
        };
        if was_scripted && !self.driver.runtime.input.is_scripted() {
            self.hud.announce("The scenario has ended. The controls are yours.");
        }

        let scene = &mut context.scenes[self.driver.scene];
        pressed.into_iter().for_each(|action| self.act(action, &mut scene.graph));
        let tuning = self.tuning_file(&scene.graph).map_or("no".to_owned(), |path| stem(&path));
        self.follow_play(
            &scene.graph,
            &tuning,
            if self.menu.is_open() { 0.0 } else { dt },
            was_scripted,
        );
        for order in self.menu.frame(dt, &mut self.driver.runtime.input.devices) {
            match order {
                Order::Quit => context.loop_controller.exit(),
                _ => self.obey(order, &mut scene.graph),
            }
        }
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && let Some(refusal) = self.output.apply(self.menu.display(), graphics, scene)
        {
            self.menu.say(refusal);
        }
        let marks = self.marks(scene, &tuning);
        let picture = scene.rendering_options.render_target.clone();
        self.canvas.show(context.user_interfaces, window, picture, marks);
    }

    fn act(&mut self, action: Action, graph: &mut Graph) {
        match action {
            Action::Help => self.hud.toggle_controls(),
            Action::Overlay => self.overlay = self.overlay.next(),
            _ if self.driver.runtime.input.is_scripted() => {}
            Action::NextSection => {
                let title = self.driver.runtime.go_to_next_section();
                self.hud.announce(title.unwrap_or("This level has no sections."));
            }
            Action::MotionMatching => self.toggle_matching(graph),
            Action::NextTuning => self.next_tuning(graph),
            _ => {}
        }
    }

    fn obey(&mut self, order: Order, graph: &mut Graph) {
        match order {
            Order::GoTo(station) => {
                self.hud.announce(self.driver.runtime.go_to_station(station).unwrap_or_default())
            }
            Order::Tuning(index) => {
                if let Err(error) = self.use_tuning(graph, index) {
                    self.menu.say(&error.to_string());
                }
            }
            Order::Rumble(rumble) => self.rumble(rumble),
            Order::Changed(change) => self.records.setting_changed(&change.id, &change.value),
            Order::Announce(text) => self.hud.announce(&text),
            _ => {}
        }
    }

    fn rumble(&mut self, rumble: Rumble) {
        if let Some(pad) = self.driver.runtime.input.devices.pad_in_use() {
            self.driver.pads.rumble(pad, rumble);
        }
    }

    /// Tells the HUD, the menu, the records and the pad what the frame's play came to.
    fn follow_play(&mut self, graph: &Graph, tuning: &str, dt: f64, is_scripted: bool) {
        let events = self.movement(graph).map_or(&[][..], Movement::events);
        self.hud.follow(events, dt);
        match self.driver.runtime.take_finished() {
            // A scenario's time is nobody's best.
            Some(attempt) if is_scripted => {
                self.hud.announce(&format!("Finished in {:.2} s", attempt.seconds))
            }
            Some(attempt) => self.hud.announce(&self.records.finish(&attempt, tuning)),
            None => {}
        }
        let runtime = &self.driver.runtime;
        if let Some((build, view)) = runtime.build(tuning).zip(runtime.view()) {
            self.menu.follow(build, view);
        }
        if !is_scripted {
            self.records.follow(runtime, graph, dt, &mut self.hud);
            self.menu.rumble(events).into_iter().for_each(|rumble| self.rumble(rumble));
        }
    }

    fn marks(&mut self, scene: &mut Scene, tuning: &str) -> Vec<Mark> {
        let (Scene { graph, drawing_context, .. }, runtime) = (scene, &self.driver.runtime);
        let mut readout = Readout::default();
        readout.body = self.movement(graph).and_then(Movement::body);
        (readout.tuning, readout.view) = (tuning, runtime.view());
        readout.attempt = runtime.attempt();
        readout.best_time =
            runtime.attempt().and_then(|it| self.records.best_times.get(&it.course.name, tuning));
        readout.overlay =
            self.overlay.show(drawing_context, runtime, runtime.player().map(|node| &graph[node]));
        (readout.cinematic, readout.problems) = (runtime.cinematic(), runtime.problems());
        let mut marks = self.hud.draw(&readout, &runtime.input.devices, &self.menu);
        marks.extend(self.menu.draw(&runtime.input.devices));
        marks
    }

    fn movement<'a>(&self, graph: &'a Graph) -> Option<&'a Movement> {
        graph[self.driver.runtime.player()?].try_get_script()
    }

    fn tuning_file(&self, graph: &Graph) -> Option<PathBuf> {
        path_of(&self.movement(graph)?.tuning)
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

    fn use_tuning(&mut self, graph: &mut Graph, index: usize) -> Result<(), FileError> {
        let (file, player) = (&self.tunings[index], self.driver.runtime.player());
        if let Some(script) = player.and_then(|node| graph[node].try_get_script_mut::<Movement>()) {
            *script.tuning = Some(TuningAsset::load(file)?);
            self.records.setting_changed("tuning", &stem(file));
        }
        Ok(())
    }

    /// Switches to the next preset that can be read.
    fn next_tuning(&mut self, graph: &mut Graph) {
        let (current, count) = (self.tuning_file(graph), self.tunings.len());
        let after = self.tunings.iter().position(|file| Some(file) == current.as_ref());
        let mut said = None;
        for index in (0..count).cycle().skip(after.map_or(0, |index| index + 1)).take(count) {
            let Err(error) = self.use_tuning(graph, index) else {
                said.get_or_insert_with(|| format!("Tuning: {}", stem(&self.tunings[index])));
                break;
            };
            said = Some(error.to_string());
        }
        self.hud.announce(&said.unwrap_or_default());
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
