//! What the game was started with.

use std::path::PathBuf;

use footwork_controller::files::{FileError, stem};
use footwork_player::level::Level;
use footwork_tools::import::LevelReference;
use fyrox::resource::model::ModelResource;

use super::{Launch, scenery};
use crate::{Project, SceneReader, Stage};

/// All that it takes to load the level again, or to add a mannequin to it.
pub(super) struct LaunchContext {
    pub project: Project,
    pub launch: Launch,
    pub reader: SceneReader,
    /// Before anything in it has moved.
    pub level: Level,
}

impl LaunchContext {
    pub fn level_name(&self) -> String {
        stem(self.launch.level.as_ref().unwrap_or(&self.project.gym()))
    }

    /// The level's file; `None` for a scenario that has only its own solids.
    pub fn level_file(&self) -> Option<PathBuf> {
        match &self.launch.scenario {
            Some(scenario) => scenario.level(),
            None => Some(self.launch.level.clone().unwrap_or_else(|| self.project.gym())),
        }
    }

    /// The level's file, as a scenario anywhere would name it; `None` if it is more than a file.
    pub fn level_for_scenario(&self) -> Option<LevelReference> {
        let Some(scenario) = &self.launch.scenario else {
            return Some(
                self.project
                    .level_reference(self.launch.level.as_ref().unwrap_or(&self.project.gym())),
            );
        };
        let file = scenario.level().filter(|_| scenario.solids().is_empty())?;
        Some(self.project.importing(scenario.level_import()).level_reference(&file))
    }

    pub fn load(&self) -> Result<Stage, FileError> {
        scenery::load(&self.project, &self.launch, &self.reader)
    }

    pub fn mannequin(&self) -> Result<ModelResource, FileError> {
        self.reader.prefab(scenery::PLAYER.as_ref())
    }
}
