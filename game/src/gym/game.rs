//! What the gym adds to a running scene: the menu and the HUD, pictures and traces.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering},
};

use footwork_controller::{clock::TickRate, feedback::Rumble, files::FileError};
use footwork_input::Action;
use footwork_menu::{
    DrawCommand, Hud, Menu, MenuCommand, MenuContext, Readout, split_screen::SplitScreen,
};
use footwork_player::{home::log, settings::Quality};
use footwork_tools::scenario::TraceWriter;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::GraphicsContext,
    event::Event,
    plugin::PluginContext,
    scene::{Scene, graph::Graph},
};

use super::{
    GhostOptions, Launch, Picture,
    courses::Courses,
    graphics, guests,
    launch_context::LaunchContext,
    multiplayer::Multiplayer,
    output::Output,
    overlay::{Overlay, ReachOverlay},
    recordings::Recordings,
    records::Records,
    tunings::Tunings,
};
use crate::{
    Movement, Runtime,
    canvas::{self, Backdrop, Canvas},
    devices::{Pads, WindowInput},
    resources::path_of,
};

/// A picture is read back after this many frames, when the window has its size and every texture
/// is on the GPU.
const FRAMES_BEFORE_PICTURE: u32 = 3;

/// While the menu is shut, it is told of the character's setup this often, in seconds.
const SHUT_MENU_INTERVAL: f64 = 0.1;

/// What the program's start and its game tell each other.
#[derive(Default)]
pub(super) struct Progress {
    /// The window has opened, with OpenGL.
    pub is_drawing: AtomicBool,
    /// The error that ended the game, if one did.
    pub error: OnceLock<FileError>,
}

pub(super) struct Game {
    pub launched: Arc<LaunchContext>,
    pub scene: Handle<Scene>,
    pub runtime: Runtime,
    pub tunings: Tunings,
    pub multiplayer: Multiplayer,
    pub recordings: Recordings,
    pub hud: Hud,
    pub menu: Menu,
    pub split: SplitScreen,
    pub records: Records,
    courses: Courses,
    pub overlay: Overlay,
    reach: ReachOverlay,
    /// Why the level cannot be played. It stays in view, over the news of each fall.
    pub lasting_notice: Option<String>,
    input: WindowInput,
    /// Whether a frame is always one tick, and the cursor is left alone.
    is_unattended: bool,
    /// Each start-up request is removed from it once it has been carried out.
    launch: Launch,
    trace: Option<TraceWriter>,
    progress: Arc<Progress>,
    canvas: Canvas,
    output: Output,
    frames_posed: u32,
    /// The seconds until a shut menu is next told of the character's setup.
    until_menu_update: f64,
}

impl Game {
    pub fn new(
        launched: LaunchContext,
        scene: Handle<Scene>,
        mut runtime: Runtime,
        progress: Arc<Progress>,
    ) -> Result<Self, FileError> {
        let (launch, launched) = (launched.launch.clone(), Arc::new(launched));
        let trace = launch.trace.as_deref().map(TraceWriter::create).transpose()?;
        if trace.is_some() {
            runtime.take_trace();
        }
        let mut hud = Hud::new(false);
        let courses = Courses::open(launch.home.as_deref(), launched.level_name(), &mut hud);
        let records = Records::open(launch.home.as_deref().filter(|_| launch.telemetry));
        let tunings = Tunings::new(&launched.project, launch.tuning.clone());

        let mut menu_context = MenuContext::default();
        menu_context.home = launch.home.clone().filter(|_| launch.picture.is_none());
        (menu_context.level, menu_context.level_name) =
            (launched.level.clone(), launched.level_name());
        menu_context.tunings = tunings.names();
        let devices = &mut runtime.input.devices;
        let mut menu =
            Menu::new(menu_context, canvas::screen(Vector2::new(1280.0, 720.0), 1.0), devices);
        menu.set_conditions(launch.conditions);
        menu.offer_split_screen();
        if launch.scenario.is_none() {
            menu.welcome(devices);
        }
        Ok(Self {
            scene,
            runtime,
            input: WindowInput::new(Pads::open(launch.pad_script.clone()), true),
            is_unattended: false,
            tunings,
            multiplayer: Multiplayer::new(launched.clone()),
            recordings: Recordings::default(),
            launched,
            menu,
            split: SplitScreen::default(),
            canvas: Canvas::default(),
            output: Output::new(launch.quality),
            launch,
            trace,
            progress,
            hud,
            records,
            courses,
            overlay: Overlay::None,
            reach: ReachOverlay::default(),
            lasting_notice: None,
            frames_posed: 0,
            until_menu_update: 0.0,
        })
    }

    pub fn window_opened(&mut self, context: &mut PluginContext) {
        self.progress.is_drawing.store(true, Ordering::Relaxed);
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return };
        log::note(format_args!("drawing on {}", graphics::renderer_name(&graphics.renderer)));
        if self.launch.picture.is_some() {
            graphics::set_quality(
                &mut graphics.renderer,
                self.launch.quality.unwrap_or(Quality::High),
            );
        }
    }

    /// Has each frame be one tick, however long it takes, with no menu in the way.
    pub fn run_unattended(&mut self) {
        self.is_unattended = true;
        self.menu.close(&mut self.runtime.input.devices);
    }

    pub fn handle(&mut self, event: &Event<()>) {
        match event {
            Event::NewEvents(_) => self.output.pace(),
            _ => self.input.handle(event, |it| {
                self.split.handle(it, &mut self.menu, &mut self.runtime.input.devices)
            }),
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
        let was_scripted = self.runtime.input.is_scripted();
        self.menu.pauses_by_itself = !was_scripted;
        let Some((dt, pressed)) = self.run_frame(context, window) else { return };
        if was_scripted && !self.runtime.input.is_scripted() {
            self.hud.announce("The scenario has ended. The controls are yours.");
        }

        let scene = &mut context.scenes[self.scene];
        self.begin(&mut scene.graph);
        pressed.into_iter().for_each(|action| self.act(action, &mut scene.graph));
        let tuning = self.follow_network(&mut scene.graph);
        let is_paused = self.menu.is_open() && !self.multiplayer.standing().is_online();
        self.follow_play(&mut scene.graph, &tuning, if is_paused { 0.0 } else { dt }, was_scripted);
        let rumble = |input: &_, rumble| self.input.rumble(input, rumble);
        self.runtime.simulation.update_guests(
            &mut self.split,
            &mut self.menu,
            &scene.graph,
            dt,
            rumble,
        );
        for command in self.menu.frame(dt, &mut self.runtime.input.devices) {
            match command {
                MenuCommand::Quit => context.loop_controller.exit(),
                _ => self.obey(command, &mut scene.graph, context.user_interfaces),
            }
        }
        let (draw_commands, shift) = (self.draw_commands(scene, &tuning), self.menu.scene_shift());
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && let Some(refusal) =
                self.output.apply(self.menu.display(), shift > 0.0, graphics, scene)
        {
            self.menu.say(refusal);
        }
        let picture = scene.rendering_options.render_target.clone();
        let picture = picture.map(|texture| Backdrop { texture, shift });
        self.canvas.show(context.user_interfaces, window, picture, draw_commands);
    }

    /// Reads the devices and runs the scene. Returns the frame's length in seconds and the actions
    /// pressed in it; `None` without a window, or if the scene is gone.
    fn run_frame(
        &mut self,
        context: &mut PluginContext,
        window: Vector2<f32>,
    ) -> Option<(f64, Vec<Action>)> {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return None };
        let (scene, runtime) = (context.scenes.try_get_mut(self.scene).ok()?, &mut self.runtime);
        let fixed_dt = self.is_unattended.then(|| TickRate::default().dt());
        let devices = &mut runtime.input.devices;
        let dt = self.input.begin_frame(fixed_dt, devices, |event, it| {
            self.split.handle(event, &mut self.menu, it)
        });
        self.canvas.views =
            guests::begin_frame(&mut self.split, &self.menu, runtime, &mut scene.graph, dt, window);
        (runtime.is_paused, runtime.comfort) = (self.menu.is_open(), self.menu.comfort());
        let pressed = runtime.frame(&mut scene.graph, dt, window);
        let is_watching = runtime.is_paused || runtime.input.is_scripted() || self.is_unattended;
        self.input.end_frame(&graphics.window, !is_watching);
        Some((dt, pressed))
    }

    /// Does what the game was started to do, once there is a player to do it to.
    fn begin(&mut self, graph: &mut Graph) {
        let runtime = &mut self.runtime;
        if let Some(GhostOptions { scenario, loadout }) = self.launch.haunt.take()
            && let Err(why) =
                self.recordings.show(scenario, loadout, runtime, graph, &self.launched)
        {
            self.hud.announce(&why);
        }
        self.launch.start.take().and_then(|start| runtime.teleport_player(start));
        // A server would give up on a game that was still compiling its shaders.
        if let Some(joining) = self.launch.joining.take_if(|_| self.input.warm_up.is_over()) {
            self.multiplayer.join(joining.address.to_string(), joining.invite);
        }
    }

    /// Joins, hosts and leaves as is due, and gives the name of the tuning that is in force.
    fn follow_network(&mut self, graph: &mut Graph) -> String {
        let (own, conditions) = (Tunings::name_in(self.movement(graph)), self.menu.conditions());
        let runtime = &mut self.runtime;
        if let Some(news) = self.multiplayer.follow(runtime, graph, &own, conditions) {
            eprintln!("{news}");
            log::note(&news);
            self.hud.announce(&news);
            self.menu.say(&news);
        }
        self.menu.set_standing(self.multiplayer.standing());
        runtime.connection().and_then(|it| it.client.rules()).map_or(own, |it| it.name.clone())
    }

    pub fn rumble(&mut self, rumble: Rumble) {
        self.input.rumble(&self.runtime.input.devices, rumble);
    }

    /// Tells the HUD, the menu, the records and the pad what the frame's play came to.
    fn follow_play(&mut self, graph: &mut Graph, tuning: &str, dt: f64, is_scripted: bool) {
        let news = self.courses.follow(&mut self.runtime, graph, &self.launched, tuning, dt);
        let events = self.movement(graph).map_or(&[][..], Movement::events);
        self.hud.follow(events, dt);
        self.lasting_notice.iter().chain(&news).for_each(|notice| self.hud.announce(notice));
        if !is_scripted {
            self.records.follow(&self.runtime, graph, dt, &mut self.hud);
            self.menu.rumble(events).into_iter().for_each(|rumble| self.rumble(rumble));
        }
        self.until_menu_update -= dt;
        if self.menu.is_open() || self.until_menu_update <= 0.0 {
            self.until_menu_update = SHUT_MENU_INTERVAL;
            self.update_menu(graph, tuning);
        }
    }

    fn update_menu(&mut self, graph: &Graph, tuning: &str) {
        if let Some((build, view)) = self.runtime.build(tuning).zip(self.runtime.first_view()) {
            self.menu.follow(build, view);
        }
        let tuning_file = self.movement(graph).and_then(|script| path_of(&script.tuning));
        self.menu.use_limits_beside(tuning_file, self.launched.level_file());
        self.menu.other_tuning = self.tunings.other(self.movement(graph)).unwrap_or_default().0;
    }

    fn draw_commands(&mut self, scene: &mut Scene, tuning: &str) -> Vec<DrawCommand> {
        let (Scene { graph, drawing_context, .. }, runtime) = (scene, &self.runtime);
        let mapped = runtime.own_loadout().filter(|_| self.overlay == Overlay::Reach);
        self.reach.follow(graph, &self.launched.level, mapped);
        let mut readout = Readout::default();
        readout.body = runtime.simulation.player().map(|it| it.character.body());
        (readout.tuning, readout.view) = (tuning, runtime.view());
        let online = self.multiplayer.standing().is_online().then(|| "online".to_owned());
        readout.remark = online.or(runtime.tempo.label());
        readout.graph = (self.overlay == Overlay::Motion).then(|| runtime.history());
        let level = &runtime.simulation.live.level;
        let hinted = readout.body.filter(|_| !runtime.input.is_scripted());
        readout.hint = hinted.map_or("", |body| level.hint_at(body.feet));
        self.courses.show(runtime.attempt(), &mut readout);
        readout.overlay = self.overlay.show(
            drawing_context,
            runtime,
            runtime.player().map(|node| &graph[node]),
            &self.reach,
        );
        (readout.cinematic, readout.problems) = (runtime.cinematic(), runtime.problems());
        let mut draw_commands = self.split.draw(&mut self.menu, |menu, guest| match guest {
            None => self.hud.draw(&readout, &runtime.input.devices, menu),
            Some(guest) => {
                guest.hud.draw(&guests::readout(runtime, guest.index, tuning), &guest.input, menu)
            }
        });
        draw_commands.extend(self.menu.draw(&runtime.input.devices));
        draw_commands
    }

    pub fn movement<'a>(&self, graph: &'a Graph) -> Option<&'a Movement> {
        graph[self.runtime.player()?].try_get_script()
    }

    fn pose_for(
        &mut self,
        picture: &Picture,
        context: &mut PluginContext,
        window: Vector2<f32>,
    ) -> Result<(), FileError> {
        let graph = &mut context.scenes[self.scene].graph;
        self.frames_posed += 1;
        if self.frames_posed == 1 {
            self.runtime.frame(graph, 0.0, window);
        }
        self.runtime.skip(graph, if self.frames_posed == 1 { picture.tick } else { 0 }, window);
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && self.frames_posed == FRAMES_BEFORE_PICTURE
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
