//! The Fyrox plugin. It ticks the characters on the engine's updates, and draws them on its frames.

mod controls;
#[cfg(feature = "menu")]
mod menu;
#[cfg(feature = "net")]
mod online;
mod scenes;

use std::{fmt, path::PathBuf, sync::Arc};

use footwork_controller::feedback::Rumble;
use footwork_input::{Action, Bindings, Control, FrameInput, InputEvent, InputMapper};
use footwork_player::settings::Store;
use fyrox::{
    core::{algebra::Vector2, log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::Event,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    scene::node::Node,
};
use fyrox_ui::inspector::editors::PropertyEditorDefinitionContainer;
use scenes::Scenes;

use crate::{
    SceneReader,
    devices::{Pads, WindowInput},
};

/// The size that cameras are placed for when there is no window.
const HEADLESS_SIZE: Vector2<f32> = Vector2::new(1280.0, 720.0);

/// Footwork's plugin. It runs the characters of every enabled scene, with the keyboard, the mouse and
/// gamepads.
///
/// Add it to the executor, and scripts can reach it with `context.plugins.get_mut::<Footwork>()`. Or
/// keep it in a field of the game's own plugin, which then passes on `register`, `update`,
/// `on_os_event` and `before_rendering`.
#[derive(Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Footwork {
    #[visit(skip)]
    #[reflect(hidden)]
    state: State,
}

struct State {
    /// A scene to load at the start.
    first_scene: Option<PathBuf>,
    scenes: Scenes,
    devices: InputMapper,
    /// `None` until there is a window.
    window: Option<WindowInput>,
    options: Options,
    /// The presses that the next update will see, and those that this one sees.
    pending: Presses,
    seen: Presses,
    time: EngineTime,
    is_paused: bool,
    is_input_enabled: bool,
    /// `None` until the game has taken charge of the cursor.
    is_cursor_free: Option<bool>,
    #[cfg(feature = "net")]
    is_leaving: bool,
    #[cfg(feature = "net")]
    network_news: Option<String>,
}

/// Times on the engine's clock, in seconds.
#[derive(Default)]
struct EngineTime {
    /// The sum of the updates so far. The present is later by the engine's lag.
    updated: f64,
    devices_read: f64,
    drawn: f64,
}

/// Moves `then` on to `now`, and returns the time between.
fn advance(then: &mut f64, now: f64) -> f64 {
    (now - std::mem::replace(then, now)).max(0.0)
}

#[derive(Default)]
struct Presses {
    actions: Vec<Action>,
    control: Option<Control>,
    /// Those of every player, here and on a server that this game hosts.
    by_character: Vec<Press>,
}

/// An action that a character's player has pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Press {
    pub character: Handle<Node>,
    pub action: Action,
}

/// The player's settings, by themselves or inside the menu that edits them.
enum Options {
    Plain(Box<Store>),
    #[cfg(feature = "menu")]
    Menu(Box<menu::GameMenu>),
}

impl Options {
    fn store(&self) -> &Store {
        match self {
            Self::Plain(store) => store,
            #[cfg(feature = "menu")]
            Self::Menu(it) => it.menu.store(),
        }
    }

    fn store_mut(&mut self) -> &mut Store {
        match self {
            Self::Plain(store) => store,
            #[cfg(feature = "menu")]
            Self::Menu(it) => it.menu.store_mut(),
        }
    }

    fn is_menu_open(&self) -> bool {
        match self {
            Self::Plain(_) => false,
            #[cfg(feature = "menu")]
            Self::Menu(it) => it.menu.is_open(),
        }
    }
}

impl Default for State {
    fn default() -> Self {
        let (store, mut devices) =
            (Store::with_actions(None, Bindings::for_a_game()), InputMapper::default());
        devices.set_controls(&store.settings.controls);
        Self {
            first_scene: None,
            scenes: Scenes::default(),
            devices,
            window: None,
            options: Options::Plain(Box::new(store)),
            pending: Presses::default(),
            seen: Presses::default(),
            time: EngineTime::default(),
            is_paused: false,
            is_input_enabled: true,
            is_cursor_free: None,
            #[cfg(feature = "net")]
            is_leaving: false,
            #[cfg(feature = "net")]
            network_news: None,
        }
    }
}

impl Footwork {
    /// The plugin for a project that loads no scene itself. It loads this one, or the one that the
    /// editor's Play button asks for.
    pub fn playing(scene: impl Into<PathBuf>) -> Self {
        Self { state: State { first_scene: Some(scene.into()), ..State::default() } }
    }
}

impl State {
    /// Whether the game has paused, or the menu is open.
    fn is_interrupted(&self) -> bool {
        self.is_paused || self.options.is_menu_open()
    }

    /// Whether time stands still, as it never does online.
    fn is_stopped(&self) -> bool {
        #[cfg(feature = "net")]
        if self.scenes.online().any(online::Online::is_playing) {
            return false;
        }
        self.is_interrupted()
    }

    fn is_in_control(&self) -> bool {
        self.is_input_enabled && !self.is_interrupted()
    }

    /// Whether the game, or the menu, decides when the cursor is free.
    fn is_cursor_managed(&self) -> bool {
        self.is_cursor_free.is_some() || !matches!(self.options, Options::Plain(_))
    }

    fn handle_input(&mut self, event: InputEvent) {
        let is_mouse = matches!(
            event,
            InputEvent::MouseMotion(_) | InputEvent::MouseButton(_, true) | InputEvent::Wheel(_)
        );
        let control = match event {
            InputEvent::Key(key, true) => Some(Control::Key(key)),
            InputEvent::MouseButton(button, true) => Some(Control::Mouse(button)),
            InputEvent::PadButton(_, button, depth) if depth > 0.5 => Some(Control::Pad(button)),
            _ => None,
        };
        self.pending.control = self.pending.control.or(control);
        if is_mouse && self.is_cursor_free == Some(true) && !self.options.is_menu_open() {
            return;
        }
        match &mut self.options {
            Options::Plain(store) => {
                if let InputEvent::KeyName(key, typed) = event {
                    store.settings.controls.key_names.learn(key, typed);
                }
                self.devices.handle(event);
            }
            #[cfg(feature = "menu")]
            Options::Menu(it) => it.split.handle(event, &mut it.menu, &mut self.devices),
        }
    }

    fn save_settings(&mut self) {
        let store = self.options.store_mut();
        store.commit();
        self.devices.set_controls(&store.settings.controls);
    }

    /// Reads the devices, and turns the player's view by the time since they were last read.
    fn read_devices(&mut self, context: &mut PluginContext, now: f64) {
        let (mut events, mut dt) = (Vec::new(), advance(&mut self.time.devices_read, now));
        if let Some(window) = &mut self.window {
            dt = window.begin_frame(Some(dt), &mut self.devices, |event, _| events.push(event));
        }
        events.into_iter().for_each(|event| self.handle_input(event));
        if let Some(it) = self.scenes.played(context.scenes).and_then(|it| it.simulation.player()) {
            self.devices.follow_body(it.character.body());
        }
        let input = self.devices.frame(dt);
        self.pending.actions.extend(&input.pressed);
        let (is_stopped, is_managed) = (self.is_stopped(), self.is_cursor_managed());
        if let Some(window) = &mut self.window {
            // An Escape that made the game take charge of the cursor must not keep it free.
            window.is_cursor_free &=
                std::mem::replace(&mut window.has_menu, is_managed) == is_managed;
            window.is_cursor_free ^= !is_managed && input.pressed.contains(&Action::Menu);
        }
        let is_in_control = self.is_in_control();
        let Some(played) = self.scenes.played(context.scenes) else { return };
        #[cfg(feature = "menu")]
        if let Options::Menu(it) = &mut self.options {
            let presses = it
                .split
                .guests
                .iter_mut()
                .flat_map(|it| played.simulation.read_guest(it, dt, is_in_control));
            self.pending.by_character.extend(presses);
        }
        let input = if is_in_control { input } else { FrameInput::default() };
        #[cfg(feature = "net")]
        if let Some(online::Online::Joined(joined)) = &mut played.online {
            joined.press(&input.pressed, self.devices.prompts().bindings);
        }
        let Some(it) = played.simulation.player_mut() else { return };
        let character = it.node();
        self.pending
            .by_character
            .extend(input.pressed.iter().map(|&action| Press { character, action }));
        let Some(player) = &mut it.player else { return };
        player.controller.set_comfort(self.options.store().settings.comfort);
        player.controller.set_paused(is_stopped);
        player.controller.use_device(self.devices.last_device());
        if !is_stopped {
            player.look(&input, dt);
        }
    }

    fn update(&mut self, context: &mut PluginContext) {
        self.scenes.follow(context.scenes);
        if self.window.is_none() {
            self.show(context, context.dt.into(), HEADLESS_SIZE);
        }
        // The lag still includes this update, unless the update has taken all of it.
        self.read_devices(context, self.time.updated + f64::from(context.lag.max(context.dt)));
        self.time.updated += f64::from(context.dt);
        #[cfg(feature = "menu")]
        self.update_menu(context);
        self.seen = std::mem::take(&mut self.pending);
        #[cfg(feature = "net")]
        self.follow_network(context);
        self.tick_scenes(context);
        // The menu has taken these already, if there is one.
        self.options.store_mut().file.notices.drain(..).for_each(Log::warn);
    }

    fn tick_scenes(&mut self, context: &mut PluginContext) {
        let dt = if self.is_stopped() { 0.0 } else { context.dt.into() };
        let played = self.scenes.played(context.scenes).map(|it| it.handle);
        let played = played.filter(|_| self.is_in_control() && dt > 0.0);
        if played.is_none() {
            // Presses must not wait for control to return.
            self.devices.drop_presses();
        }
        for running in self.scenes.enabled(context.scenes) {
            let graph = &mut context.scenes[running.handle].graph;
            let is_played = played == Some(running.handle);
            #[cfg(feature = "net")]
            let bindings = matches!(running.online, Some(online::Online::Hosting(_)))
                .then(|| self.devices.prompts().bindings.clone());
            let buttons =
                || if is_played { self.devices.take_tick_buttons() } else { Default::default() };
            let simulation = &mut running.simulation;
            #[cfg(feature = "net")]
            match (&mut running.online, &bindings) {
                (Some(online::Online::Hosting(hosting)), Some(bindings)) => {
                    simulation.update_with(graph, dt, buttons, |simulation, graph| {
                        self.seen.by_character.extend(hosting.tick(
                            &running.initial,
                            simulation,
                            graph,
                            bindings,
                        ));
                    })
                }
                // A client's ticks follow the server's clock, and run with each frame.
                (Some(online), _) if online.is_playing() => simulation.update(graph, 0.0, buttons),
                _ => simulation.update(graph, dt, buttons),
            }
            #[cfg(not(feature = "net"))]
            simulation.update(graph, dt, buttons);
            for (id, problem) in simulation.problems().iter().enumerate() {
                Log::err_once(id, problem.to_string());
            }
            let Some(player) = simulation.player() else { continue };
            #[cfg(feature = "gym")]
            running.captions.follow(graph, &simulation.live.level, &player.loadout);
            let events =
                graph[player.node()].try_get_script::<crate::Movement>().map(|it| it.events());
            let rumble =
                events.and_then(|it| Rumble::of(it, self.options.store().settings.controls.rumble));
            if let Some((window, rumble)) = self.window.as_mut().zip(rumble) {
                window.rumble(&self.devices, rumble);
            }
        }
    }

    /// Moves the nodes for a frame that lasted `dt` seconds.
    fn show(&mut self, context: &mut PluginContext, dt: f64, size: Vector2<f32>) {
        let is_between_ticks = self.window.is_some() && !self.is_stopped();
        #[cfg(feature = "net")]
        let is_in_control = self.is_in_control();
        for running in self.scenes.enabled(context.scenes) {
            let simulation = &mut running.simulation;
            let blend = simulation.clock.blend_after(f64::from(*context.lag), context.dt.into());
            let blend = if is_between_ticks { blend } else { 1.0 };
            let graph = &mut context.scenes[running.handle].graph;
            #[cfg(feature = "net")]
            let blend = match &mut running.online {
                Some(online::Online::Joined(joined)) => {
                    let buttons = || {
                        if is_in_control {
                            self.devices.take_tick_buttons()
                        } else {
                            Default::default()
                        }
                    };
                    joined.frame(&running.initial, simulation, graph, dt, buttons).unwrap_or(blend)
                }
                _ => blend,
            };
            simulation.show(graph, dt, blend, size);
        }
    }

    fn draw(&mut self, context: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return };
        let size = graphics.renderer.get_frame_bounds();
        self.scenes.forget_removed(context.scenes);
        let now = self.time.updated + f64::from(*context.lag);
        self.read_devices(context, now);
        let is_playing = self.scenes.played(context.scenes).is_some() && !self.is_interrupted();
        let Some(window) = &mut self.window else { return };
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            window.end_frame(&graphics.window, is_playing && self.is_cursor_free != Some(true));
        }
        let dt = advance(&mut self.time.drawn, now);
        #[cfg(feature = "menu")]
        self.split_views(context, size);
        self.show(context, dt, size);
        #[cfg(feature = "menu")]
        self.draw_menu(context);
    }
}

impl fmt::Debug for Footwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Footwork").finish_non_exhaustive()
    }
}

impl Plugin for Footwork {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        crate::register(&context);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::scripts::register_editors(&editors);
    }

    fn init(&mut self, asked_for: Option<&str>, context: PluginContext) -> GameResult {
        if let Some(own) = self.state.first_scene.take() {
            match SceneReader::in_plugin(&context).scene(&asked_for.map_or(own, PathBuf::from)) {
                Ok(scene) => _ = context.scenes.add(scene),
                Err(error) => {
                    Log::err(error.to_string());
                    context.loop_controller.exit();
                }
            }
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.state.update(context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        let window =
            self.state.window.get_or_insert_with(|| WindowInput::new(Pads::open(None), false));
        let mut events = Vec::new();
        window.handle(event, |event| events.push(event));
        events.into_iter().for_each(|event| self.state.handle_input(event));
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        self.state.draw(&mut context);
        Ok(())
    }
}
