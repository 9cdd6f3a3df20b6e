//! The Fyrox plugin.

use std::{
    fmt,
    path::PathBuf,
    sync::{Arc, mpsc::Receiver},
};

use fyrox::{
    core::{log::Log, reflect::prelude::*, visitor::prelude::*},
    event::Event,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    scene::Scene,
};
use fyrox_ui::inspector::editors::PropertyEditorDefinitionContainer;

use super::{driver::Driver, game::Game};
use crate::{Character, LiveLevel, Runtime, SceneReader, devices::Pads};

/// Footwork's plugin. Added to any Fyrox game, it registers the scripts and resources, and runs the
/// characters of the first scene that has one, with the keyboard, mouse and gamepads.
#[derive(Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Footwork {
    /// The game is loaded after the plugin has registered its types, and arrives through here.
    #[visit(skip)]
    #[reflect(hidden)]
    awaited: Option<Receiver<Game>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) game: Option<Game>,
    /// In another project there is no gym, and this runs that project's scene.
    #[visit(skip)]
    #[reflect(hidden)]
    guest: Option<Driver>,
    /// A scene of that project's to load at the start.
    #[visit(skip)]
    #[reflect(hidden)]
    scene: Option<PathBuf>,
}

impl Footwork {
    /// The plugin for a project that loads no scene itself. It loads this one, or the one that the
    /// editor's Play button asks for.
    pub fn playing(scene: impl Into<PathBuf>) -> Self {
        Self { scene: Some(scene.into()), ..Self::default() }
    }

    pub(super) fn awaiting(game: Receiver<Game>) -> Self {
        Self { awaited: Some(game), ..Self::default() }
    }

    pub(super) fn receive_game(&mut self) {
        self.game = self.awaited.take().and_then(|awaited| awaited.try_recv().ok());
    }

    fn host(&mut self, context: &mut PluginContext) {
        if self.guest.as_ref().is_none_or(|guest| !context.scenes.is_valid_handle(guest.scene)) {
            let has_character = |scene: &Scene| {
                scene.graph.linear_iter().any(|node| node.has_script::<Character>())
            };
            let found = context.scenes.pair_iter().find(|(_, scene)| has_character(scene));
            self.guest = found.map(|(handle, scene)| {
                Driver::new(handle, Runtime::new(LiveLevel::adopt(&scene.graph)), Pads::open(None))
            });
        }
        if let Some(guest) = &mut self.guest {
            guest.frame(context, None);
            for (id, problem) in guest.runtime.problems().iter().enumerate() {
                Log::err_once(id, problem.to_string());
            }
        }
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

    fn init(&mut self, asked_for: Option<&str>, context: PluginContext) -> GameResult {
        if let Some(own) = self.scene.take() {
            match SceneReader::in_plugin(&context).scene(&asked_for.map_or(own, PathBuf::from)) {
                Ok(scene) => _ = context.scenes.add(scene),
                Err(error) => {
                    Log::err(error.to_string());
                    context.loop_controller.exit();
                }
            }
        }
        self.receive_game();
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, mut context: PluginContext) -> GameResult {
        if let Some(game) = &mut self.game {
            game.window_opened(&mut context);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        match (&mut self.game, &mut self.guest) {
            (Some(game), _) => game.handle(event),
            (None, Some(guest)) => guest.handle(event, None),
            (None, None) => {}
        }
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        match &mut self.game {
            Some(game) => game.frame(&mut context),
            None => self.host(&mut context),
        }
        Ok(())
    }
}
