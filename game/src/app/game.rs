//! What the gym adds to a running scene: its own actions, the menu and the HUD, pictures and traces.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering},
};

use footwork_core::{
    feedback::Rumble,
    files::{FileError, stem},
    input::Action,
    net::Rules,
    scenario::TraceWriter,
    settings::Quality,
    ui::{Hud, Mark, Menu, Order, Readout, Standing, Venue},
};
use fyrox::{
    core::algebra::Vector2,
    engine::GraphicsContext,
    event::Event,
    plugin::PluginContext,
    scene::{Scene, graph::Graph},
};
use fyrox_ui::{UiContainer, copypasta::ClipboardProvider};

use super::{
    Launch, Picture,
    canvas::{self, Backdrop, Canvas},
    driver::{Driver, Played},
    graphics,
    multiplayer::{Grounds, Multiplayer},
    output::Output,
    overlay::Overlay,
    records::Records,
    tunings::Tunings,
};
use crate::{Animation, Movement, Project, SceneReader};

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
    tunings: Tunings,
    multiplayer: Multiplayer,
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
        reader: SceneReader,
        mut driver: Driver,
        progress: Arc<Progress>,
    ) -> Result<Self, FileError> {
        let trace = launch.trace.as_deref().map(TraceWriter::create).transpose()?;
        if trace.is_some() {
            driver.runtime.take_trace();
        }
        let mut hud = Hud::new(launch.scenario.is_none());
        let records = Records::open(launch.home.as_deref(), launch.telemetry, &mut hud);
        let tunings = Tunings::new(project, launch.tuning.clone());

        let mut venue = Venue::default();
        venue.home = launch.home.clone().filter(|_| launch.picture.is_none());
        venue.level = driver.runtime.level().clone();
        venue.level_name = stem(launch.level.as_ref().unwrap_or(&project.gym()));
        venue.tunings = tunings.names();
        let multiplayer = Multiplayer::new(Grounds {
            project: project.clone(),
            launch: launch.clone(),
            reader,
            level: venue.level.clone(),
            level_name: venue.level_name.clone(),
        });
        let devices = &mut driver.runtime.input.devices;
        let mut menu = Menu::new(venue, canvas::screen(Vector2::new(1280.0, 720.0), 1.0), devices);
        menu.set_conditions(launch.conditions);
        if launch.scenario.is_none() {
            menu.welcome(devices);
        }
        Ok(Self {
            driver,
            tunings,
            multiplayer,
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
        let tuning = self.follow_network(&mut scene.graph);
        let is_paused = self.menu.is_open() && !self.multiplayer.standing().is_online();
        self.follow_play(&scene.graph, &tuning, if is_paused { 0.0 } else { dt }, was_scripted);
        for order in self.menu.frame(dt, &mut self.driver.runtime.input.devices) {
            match order {
                Order::Quit => context.loop_controller.exit(),
                Order::Copy(_) | Order::Paste => self.use_clipboard(order, context.user_interfaces),
                _ => self.obey(order, &mut scene.graph),
            }
        }
        let (marks, shift) = (self.marks(scene, &tuning), self.menu.scene_shift());
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && let Some(refusal) =
                self.output.apply(self.menu.display(), shift > 0.0, graphics, scene)
        {
            self.menu.say(refusal);
        }
        let picture = scene.rendering_options.render_target.clone();
        let picture = picture.map(|texture| Backdrop { texture, shift });
        self.canvas.show(context.user_interfaces, window, picture, marks);
    }

    fn act(&mut self, action: Action, graph: &mut Graph) {
        match action {
            Action::Help => self.hud.toggle_controls(),
            Action::Overlay => {
                self.overlay = self.overlay.next(self.multiplayer.standing().is_online())
            }
            _ if self.driver.runtime.input.is_scripted() => {}
            Action::NextSection => {
                let title = self.driver.runtime.go_to_next_section();
                self.hud.announce(title.as_deref().unwrap_or("This level has no sections."));
            }
            Action::MotionMatching => self.toggle_matching(graph),
            Action::NextTuning => {
                let said = self.retune(graph, Tunings::choose_next);
                self.hud.announce(&said.map_or_else(|why| why, |name| format!("Tuning: {name}")));
            }
            _ => {}
        }
    }

    fn obey(&mut self, order: Order, graph: &mut Graph) {
        match order {
            Order::GoTo(station) => {
                self.hud.announce(&self.driver.runtime.go_to_station(station).unwrap_or_default())
            }
            Order::Tuning(index) => {
                if let Err(why) = self.retune(graph, |tunings, it| tunings.choose(index, it)) {
                    self.menu.say(&why);
                }
            }
            Order::Host(reach) => {
                let name = Tunings::name_in(self.movement(graph));
                if let Some(loadout) = self.driver.runtime.own_loadout() {
                    self.multiplayer.host(reach, Rules::new(&name, loadout.clone()));
                }
            }
            Order::Join { address, invite } => self.multiplayer.join(address, invite),
            Order::Leave => self.multiplayer.leave(&mut self.driver.runtime, graph),
            Order::Rumble(rumble) => self.rumble(rumble),
            Order::Changed(change) => self.records.setting_changed(&change.id, &change.value),
            Order::Announce(text) => self.hud.announce(&text),
            _ => {}
        }
    }

    fn use_clipboard(&mut self, order: Order, interfaces: &UiContainer) {
        let clipboard = interfaces.iter().find_map(|interface| interface.clipboard_mut());
        let done = clipboard.and_then(|mut clipboard| match order {
            Order::Copy(text) => {
                clipboard.set_contents(text).ok().map(|()| self.menu.say("Copied."))
            }
            _ => clipboard.get_contents().ok().map(|text| self.menu.paste(&text)),
        });
        if done.is_none() {
            self.menu.say("The clipboard is empty, or cannot be used.");
        }
    }

    /// Joins, hosts and leaves as is due, and gives the name of the tuning that is in force.
    fn follow_network(&mut self, graph: &mut Graph) -> String {
        // A server would give up on a game that was still compiling its shaders.
        if let Some(joining) = self.launch.joining.take_if(|_| self.driver.is_warm()) {
            self.multiplayer.join(joining.address.to_string(), joining.invite);
        }
        let (own, conditions) = (Tunings::name_in(self.movement(graph)), self.menu.conditions());
        let runtime = &mut self.driver.runtime;
        if let Some(news) = self.multiplayer.follow(runtime, graph, &own, conditions) {
            eprintln!("{news}");
            self.hud.announce(&news);
            self.menu.say(&news);
        }
        self.menu.set_standing(self.multiplayer.standing());
        runtime.connection().and_then(|it| it.client.rules()).map_or(own, |it| it.name.clone())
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
        if let Some((build, view)) = runtime.build(tuning).zip(runtime.first_view()) {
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
        readout.is_online = self.multiplayer.standing().is_online();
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

    /// Lets `choose` change the player's tuning, and gives its name or what stood in the way.
    fn retune(
        &mut self,
        graph: &mut Graph,
        choose: impl FnOnce(&Tunings, &mut Movement) -> Result<(), FileError>,
    ) -> Result<String, String> {
        if matches!(self.multiplayer.standing(), Standing::Guest(_)) {
            return Err("The server chooses the tuning.".to_owned());
        }
        let player = self.driver.runtime.player();
        let script = player.and_then(|node| graph[node].try_get_script_mut::<Movement>());
        let script = script.ok_or("The player has no Movement script.")?;
        let (before, outcome) = (Tunings::name_in(Some(script)), choose(&self.tunings, script));
        let name = Tunings::name_in(Some(script));
        if name != before {
            self.records.setting_changed("tuning", &name);
        }
        outcome.map(|()| name).map_err(|error| error.to_string())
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
