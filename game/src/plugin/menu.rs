//! Footwork's pause menu and settings pages, in someone else's game.

use footwork_menu::{Build, Menu, MenuCommand};
use footwork_player::settings::{Store, WindowMode};
use fyrox::{
    core::algebra::Vector2, engine::GraphicsContext, plugin::PluginContext, window::Fullscreen,
};

use super::{Footwork, Options, State};
use crate::canvas::{self, Canvas};

pub(super) struct GameMenu {
    pub menu: Menu,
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
        for command in it.menu.frame(context.dt.into(), &mut self.devices) {
            match command {
                MenuCommand::Button(label) => it.chosen.push(label),
                MenuCommand::Rumble(rumble) => {
                    self.window.iter_mut().for_each(|window| window.rumble(&self.devices, rumble))
                }
                MenuCommand::Quit => context.loop_controller.exit(),
                _ => {}
            }
        }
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
        let mut commands = if has_player { it.menu.centre_dot() } else { Vec::new() };
        commands.extend(it.menu.draw(&self.devices));
        it.canvas.show(context.user_interfaces, size, None, commands);
    }
}
