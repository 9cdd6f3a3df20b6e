//! The Fyrox plugin. In the editor it only registers; in the game it passes everything to [`Game`].

use std::{
    fmt,
    sync::{Arc, mpsc::Receiver},
};

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    event::Event,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};
use fyrox_ui::inspector::editors::PropertyEditorDefinitionContainer;

use super::game::Game;

/// Footwork's plugin.
#[derive(Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Footwork {
    /// The game is loaded after the plugin has registered its types, and arrives through here.
    #[visit(skip)]
    #[reflect(hidden)]
    awaited: Option<Receiver<Game>>,
    #[visit(skip)]
    #[reflect(hidden)]
    game: Option<Game>,
}

impl Footwork {
    pub(super) fn awaiting(game: Receiver<Game>) -> Self {
        Self { awaited: Some(game), game: None }
    }
}

impl fmt::Debug for Footwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Footwork").finish_non_exhaustive()
    }
}

impl Plugin for Footwork {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        crate::register(context.serialization_context, context.resource_manager);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::scripts::register_editors(&editors);
    }

    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        self.game = self.awaited.take().and_then(|awaited| awaited.try_recv().ok());
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, mut context: PluginContext) -> GameResult {
        if let Some(game) = &mut self.game {
            game.window_opened(&mut context);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        if let Some(game) = &mut self.game {
            game.handle(event);
        }
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        if let Some(game) = &mut self.game {
            game.frame(&mut context);
        }
        Ok(())
    }
}
