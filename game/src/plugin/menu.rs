//! Footwork's pause menu and settings pages, in someone else's game.

use footwork_controller::glam::vec2;
use footwork_menu::{Area, Build, Menu, MenuCommand, split_screen::SplitScreen};
use footwork_player::settings::{Store, WindowMode};
use fyrox::{
    core::algebra::Vector2, engine::GraphicsContext, plugin::PluginContext, window::Fullscreen,
};

use super::{Footwork, Options, State};
use crate::canvas::{self, Canvas};

pub(super) struct GameMenu {
    pub menu: Menu,
    pub split: SplitScreen,
    canvas: Canvas,
    /// The game's buttons that were chosen since the last update.
    chosen: Vec<String>,
    window_mode: WindowMode,
}

/// The menu.
impl Footwork {
    /// Has Escape and Start open a pause menu, with these buttons of the game's between Resume and
    /// Settings. It also opens when the window loses the focus, or the gamepad in use is unplugged.
    pub fn enable_menu(&mut self, buttons: &[&str]) {
        self.state.menu(buttons);
    }

    /// Opens the settings pages alone, for a game that has a pause menu of its own.
    pub fn open_settings(&mut self) {
        if let Options::Plain(_) = self.state.options {
            let menu = &mut self.state.menu(&[]).menu;
            (menu.opens_by_itself, menu.pauses_by_itself) = (false, false);
        }
        if let Options::Menu(it) = &mut self.state.options {
            it.menu.open_settings(&mut self.state.devices);
        }
    }

    /// Lets up to three more players join from the menu, each with a gamepad and a copy of the player's
    /// node. Call it after [`enable_menu`](Self::enable_menu).
    pub fn enable_split_screen(&mut self) {
        if let Options::Menu(it) = &mut self.state.options {
            it.menu.offer_split_screen();
        }
    }

    /// The part of a window of `size` pixels that shows the local player with this index, for a game's own
    /// HUD. `None` if there is no such player.
    pub fn view_of(&self, local_player: usize, size: Vector2<f32>) -> Option<Area> {
        let size = vec2(size.x, size.y);
        match &self.state.options {
            Options::Menu(it) => it.split.view(local_player, size),
            Options::Plain(_) => SplitScreen::default().view(local_player, size),
        }
    }

    /// Adds the pages for hosting and joining to the menu. Call it after [`enable_menu`](Self::enable_menu).
    #[cfg(feature = "net")]
    pub fn enable_multiplayer(&mut self) {
        if let Options::Menu(it) = &mut self.state.options {
            it.menu.offer_multiplayer();
        }
    }

    /// Closes the menu.
    pub fn close_menu(&mut self) {
        if let Options::Menu(it) = &mut self.state.options {
            it.menu.close(&mut self.state.devices);
        }
    }

    /// Whether the player has chosen the button with this label since the last update.
    pub fn was_chosen(&self, button: &str) -> bool {
        matches!(&self.state.options, Options::Menu(it) if it.chosen.iter().any(|it| it == button))
    }
}

impl State {
    /// Moves the settings into a new menu.
    fn menu(&mut self, buttons: &[&str]) -> &mut GameMenu {
        let store = std::mem::replace(self.options.store_mut(), Store::open(None));
        let buttons = buttons.iter().map(|&label| label.to_owned()).collect();
        let screen = canvas::screen(Vector2::new(1280.0, 720.0), 1.0);
        self.options = Options::Menu(Box::new(GameMenu {
            menu: Menu::for_game(store, buttons, screen, &mut self.devices),
            split: SplitScreen::default(),
            canvas: Canvas::default(),
            chosen: Vec::new(),
            window_mode: WindowMode::Windowed,
        }));
        let Options::Menu(menu) = &mut self.options else { unreachable!("it was just set") };
        menu
    }

    pub(super) fn update_menu(&mut self, context: &mut PluginContext) {
        let Options::Menu(it) = &mut self.options else { return };
        let played = self.scenes.played(context.scenes).and_then(|it| it.simulation.player());
        if let Some(player) = played.and_then(|it| it.player.as_ref()).filter(|_| it.menu.is_open())
        {
            let build = Build { cameras: player.cameras.clone(), ..Build::default() };
            it.menu.follow(build, player.controller.first_view());
        }
        it.chosen.clear();
        let (dt, window) = (context.dt.into(), &mut self.window);
        if let Some(running) = self.scenes.played(context.scenes) {
            let (simulation, graph) =
                (&mut running.simulation, &mut context.scenes[running.handle].graph);
            simulation.update_guests(&mut it.split, &mut it.menu, graph, dt, |input, rumble| {
                window.iter_mut().for_each(|window| window.rumble(input, rumble))
            });
            simulation.seat_guests(&it.split, graph);
        } else {
            it.split.frame(dt, &mut it.menu);
        }
        for command in it.menu.frame(context.dt.into(), &mut self.devices) {
            self.obey(command, context);
        }
        #[cfg(feature = "net")]
        self.show_network_status(context);
    }

    fn obey(&mut self, command: MenuCommand, context: &mut PluginContext) {
        let Options::Menu(it) = &mut self.options else { return };
        match command {
            MenuCommand::Button(label) => it.chosen.push(label),
            MenuCommand::Rumble(rumble) => {
                self.window.iter_mut().for_each(|window| window.rumble(&self.devices, rumble))
            }
            MenuCommand::Quit => context.loop_controller.exit(),
            #[cfg(feature = "net")]
            MenuCommand::Copy(_) | MenuCommand::Paste => {
                canvas::use_clipboard(command, &mut it.menu, context.user_interfaces)
            }
            #[cfg(feature = "net")]
            command => self.obey_lobby(command),
            #[cfg(not(feature = "net"))]
            _ => {}
        }
    }

    pub(super) fn split_views(&mut self, context: &mut PluginContext, size: Vector2<f32>) {
        let Options::Menu(it) = &mut self.options else { return };
        let played = self.scenes.played(context.scenes);
        it.canvas.views = played
            .map(|played| played.simulation.split_views(&it.split, size, 1.0))
            .unwrap_or_default();
    }

    pub(super) fn draw_menu(&mut self, context: &mut PluginContext) {
        let Options::Menu(it) = &mut self.options else { return };
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return };
        let (size, display) = (graphics.renderer.get_frame_bounds(), it.menu.display());
        if std::mem::replace(&mut it.window_mode, display.window_mode) != display.window_mode {
            let is_full = display.window_mode == WindowMode::Fullscreen;
            graphics.window.set_fullscreen(is_full.then_some(Fullscreen::Borderless(None)));
        }
        for scene in context.scenes.iter_mut() {
            crate::convert::set_volume(scene, display.volume);
        }
        it.menu.set_screen(canvas::screen(size, graphics.window.scale_factor()));
        let has_player = self.scenes.played(context.scenes).is_some();
        let mut commands = it.split.draw(&mut it.menu, |menu, guest| match has_player {
            true => menu.centre_dot(guest.map_or(&self.devices, |it| &it.input)),
            false => Vec::new(),
        });
        commands.extend(it.menu.draw(&self.devices));
        it.canvas.show(context.user_interfaces, size, None, commands);
    }
}
