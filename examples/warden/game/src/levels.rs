//! Loading a level or a saved game, and saving one. A saved game is the whole scene.

use crate::Game;
use fyrox::{
    core::visitor::{error::VisitError, Visitor},
    plugin::PluginContext,
    scene::SceneLoader,
};
use std::path::{Path, PathBuf};

/// Replaces the level once the new one has loaded. `PluginContext::load_scene` will not do, as it
/// takes only paths inside the project.
pub fn load(path: PathBuf, context: &mut PluginContext) {
    let serialization = context.serialization_context.clone();
    let (dyn_types, resources) =
        (context.dyn_type_constructors.clone(), context.resource_manager.clone());
    let loading = async move {
        let io = resources.resource_io();
        match SceneLoader::from_file(&path, &*io, serialization, dyn_types, resources).await {
            Ok((loader, _)) => Ok(loader.finish().await),
            Err(error) => Err(format!("{} cannot be loaded: {error}", path.display())),
        }
    };
    context.task_pool.spawn_plugin_task(loading, |loaded, game: &mut Game, context| {
        match loaded {
            Ok(scene) => {
                let old: Vec<_> = context.scenes.pair_iter().map(|(handle, _)| handle).collect();
                old.into_iter().for_each(|handle| context.scenes.remove(handle));
                context.scenes.add(scene);
            }
            Err(error) => game.hud.announce(error),
        }
        Ok(())
    });
}

/// Writes the level as it is now.
pub fn save(path: &Path, context: &mut PluginContext) -> Result<(), VisitError> {
    let mut visitor = Visitor::new();
    context.scenes.iter_mut().take(1).try_for_each(|scene| scene.save("Scene", &mut visitor))?;
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    visitor.save_binary_to_file(path)
}
