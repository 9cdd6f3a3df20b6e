//! The gym's Fyrox plugin, which runs in place of [`Footwork`].

use std::{fmt, sync::mpsc::Receiver};

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    event::Event,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};

use super::game::Game;
use crate::Footwork;

#[derive(Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub(super) struct GymPlugin {
    /// The game is loaded after the plugin has registered its types, and arrives through here.
    #[visit(skip)]
    #[reflect(hidden)]
    pub awaited: Option<Receiver<Game>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub game: Option<Game>,
}

impl GymPlugin {
    pub fn receive_game(&mut self) {
        self.game = self.awaited.take().and_then(|awaited| awaited.try_recv().ok());
    }
}

impl fmt::Debug for GymPlugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GymPlugin").finish_non_exhaustive()
    }
}

impl Plugin for GymPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        Footwork::default().register(context)
    }

    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        self.receive_game();
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, mut context: PluginContext) -> GameResult {
        self.game.iter_mut().for_each(|game| game.window_opened(&mut context));
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        self.game.iter_mut().for_each(|game| game.handle(event));
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        self.game.iter_mut().for_each(|game| game.frame(&mut context));
        Ok(())
    }
}
