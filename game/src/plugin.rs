//! The Fyrox plugin.

use std::{fmt, path::PathBuf, sync::Arc};

use footwork_input::{Action, InputMapper};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::Event,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    scene::Scene,
};
use fyrox_ui::inspector::editors::PropertyEditorDefinitionContainer;

use crate::{
    Character, LiveLevel, SceneReader, Simulation,
    devices::{Pads, WindowInput},
};

/// Footwork's plugin. Added to any Fyrox game, it registers the scripts and resources, and runs the
/// characters of the first scene that has one, with the keyboard, mouse and gamepads.
#[derive(Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Footwork {
    #[visit(skip)]
    #[reflect(hidden)]
    running: Option<RunningScene>,
    /// A scene to load at the start.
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
}

/// The scene whose characters the plugin runs.
struct RunningScene {
    scene: Handle<Scene>,
    simulation: Simulation,
    devices: InputMapper,
    window: WindowInput,
    #[cfg(feature = "gym")]
    captions: crate::Captions,
}

impl RunningScene {
    fn find(context: &PluginContext) -> Option<Self> {
        let has_character =
            |scene: &Scene| scene.graph.linear_iter().any(|node| node.has_script::<Character>());
        let (handle, scene) = context.scenes.pair_iter().find(|(_, scene)| has_character(scene))?;
        Some(Self {
            scene: handle,
            simulation: Simulation::new(LiveLevel::adopt(&scene.graph)),
            devices: InputMapper::default(),
            window: WindowInput::new(Pads::open(None), false),
            #[cfg(feature = "gym")]
            captions: crate::Captions::default(),
        })
    }

    fn frame(&mut self, context: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return };
        let (graph, size) =
            (&mut context.scenes[self.scene].graph, graphics.renderer.get_frame_bounds());
        let dt = self.window.begin_frame(None, &mut self.devices, |event, it| it.handle(event));
        let pressed = self.simulation.frame(graph, &mut self.devices, dt, size);
        self.window.is_cursor_free ^= pressed.contains(&Action::Menu);
        self.window.end_frame(&graphics.window, true);
        #[cfg(feature = "gym")]
        if let Some(player) = self.simulation.player() {
            self.captions.follow(graph, &self.simulation.live.level, &player.loadout);
        }
        for (id, problem) in self.simulation.problems().iter().enumerate() {
            Log::err_once(id, problem.to_string());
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
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        if let Some(RunningScene { window, devices, .. }) = &mut self.running {
            window.handle(event, |event| devices.handle(event));
        }
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        if self.running.as_ref().is_none_or(|it| !context.scenes.is_valid_handle(it.scene)) {
            self.running = RunningScene::find(&context);
        }
        self.running.iter_mut().for_each(|running| running.frame(&mut context));
        Ok(())
    }
}
