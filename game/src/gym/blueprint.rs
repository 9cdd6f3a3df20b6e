//! A scene that is being edited, as the checklist and the previews see it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use footwork_animation::Rig;
use footwork_camera::CameraSetup;
use footwork_controller::{files::FileError, movement::Loadout};
use footwork_player::level::Level;
use footwork_tools::check::Subject;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};

use crate::{
    Animation, CameraMode, Character, LiveLevel, Movement, Project,
    level::station_nodes,
    resources::{path_of, value_of},
    scripts,
};

/// A scene's level, read afresh.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Blueprint {
    /// Its solids and stations.
    pub level: Level,
    /// The node of each of those stations.
    pub stations: Vec<Handle<Node>>,
}

/// What a scene is played with.
#[derive(Clone)]
#[non_exhaustive]
pub struct Cast {
    /// How its player moves.
    pub loadout: Loadout,
    cameras: CameraSetup,
    rig: Arc<Rig>,
}

impl Blueprint {
    /// `path` names the scene in errors.
    pub fn read(graph: &Graph, path: &Path) -> Result<Self, FileError> {
        let level = LiveLevel::read(graph, path, Vec::new())?.level;
        Ok(Self { level, stations: station_nodes(graph).map(|node| node.handle()).collect() })
    }

    /// The two together, for checking.
    pub fn with<'a>(&'a self, cast: &'a Cast) -> Subject<'a> {
        Subject {
            level: &self.level,
            loadout: &cast.loadout,
            cameras: &cast.cameras,
            rig: &cast.rig,
        }
    }
}

impl Cast {
    /// The scene's own first character, with its files as they are now; or else the project's player.
    pub fn of(graph: &Graph, project: &Project) -> Result<Self, FileError> {
        let (node, loadout) = (character(graph), Self::loadout_of(graph, project)?);
        let mut cameras = project.cameras()?;
        node.and_then(|it| it.try_get_script::<CameraMode>()).inspect(|it| it.update(&mut cameras));
        let rig = node.and_then(|node| value_of(&node.try_get_script::<Animation>()?.rig)?);
        Ok(Self { loadout, cameras, rig: rig.map_or_else(|| project.rig(None), Ok)? })
    }

    /// The file of the tuning that it moves by; `None` if the scene holds that tuning.
    #[doc(hidden)]
    pub fn tuning_file_of(graph: &Graph, project: &Project) -> Option<PathBuf> {
        match character(graph).filter(|node| scripts::loadout(node).is_some()) {
            Some(node) => path_of(&node.try_get_script::<Movement>()?.tuning),
            None => Some(project.default_tuning()),
        }
    }

    /// Only how it moves, which is quick to read.
    pub fn loadout_of(graph: &Graph, project: &Project) -> Result<Loadout, FileError> {
        let node = character(graph);
        scripts::refresh_files(node).into_iter().next().map_or(Ok(()), Err)?;
        node.and_then(scripts::loadout)
            .map_or_else(|| project.loadout(&project.default_tuning()), Ok)
    }
}

fn character(graph: &Graph) -> Option<&Node> {
    let moves = |node: &&Node| node.has_script::<Character>() && node.has_script::<Movement>();
    graph.linear_iter().filter(|node| node.is_globally_enabled()).find(moves)
}
