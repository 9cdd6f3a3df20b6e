//! Loading a level from any kind of file, and saying what looks wrong with it.

use std::path::Path;

use footwork_controller::{
    collision::{Solid, Surface},
    files::{self, FileError},
    glam::DAffine3,
};
use footwork_model::ModelFile;
use footwork_tools::{import::Import, obj};
use fyrox::{
    graph::SceneGraph,
    scene::{Scene, base::BaseBuilder, pivot::PivotBuilder},
};

use crate::{
    LiveLevel, SceneReader, SolidModel, Stage,
    convert::{to_engine, to_engine_rotation},
};

/// The largest FBX file that is read, in bytes.
const MAX_FBX_BYTES: u64 = 1 << 30;

/// Loads the level in a file, with `solids` added. Its notices go to standard error.
pub(super) fn load<'r>(
    path: &Path,
    import: Import,
    solids: Vec<Solid>,
    reader: impl FnOnce() -> &'r SceneReader,
) -> Result<Stage, FileError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut stage = match extension.as_str() {
        "obj" => from_obj(path, import, solids)?,
        "glb" | "gltf" => from_gltf(path, import, solids)?,
        "fbx" => from_fbx(path, import, solids, reader())?,
        _ if import == Import::default() => {
            return from_scene(path, solids, reader()).inspect(tell);
        }
        _ => {
            let cause = "only a .glb, .gltf, .fbx or .obj file can be scaled or turned. Change a scene in the editor";
            return Err(FileError::new(path, cause));
        }
    };
    let hints = stage.live.level.world.bounds().into_iter().flat_map(|it| import.hints(it));
    stage.notices.extend(hints.map(|hint| FileError::new(path, hint)));
    tell(&stage);
    Ok(stage)
}

fn tell(stage: &Stage) {
    stage.notices.iter().for_each(|notice| eprintln!("notice: {notice}"));
}

fn from_obj(path: &Path, import: Import, mut solids: Vec<Solid>) -> Result<Stage, FileError> {
    let shape = import.applied_to(obj::load(path)?);
    solids.push(
        Solid::new(&shape, DAffine3::IDENTITY, Surface::Default)
            .map_err(|it| FileError::new(path, it))?,
    );
    Ok(Stage { mesh: Some(shape), ..Stage::without_scene(solids) })
}

fn from_gltf(path: &Path, import: Import, mut solids: Vec<Solid>) -> Result<Stage, FileError> {
    let model = ModelFile::load(path)?.meshes()?.transformed(import.transform());
    if model.parts.iter().all(|it| it.triangles.is_empty()) {
        return Err(FileError::new(path, "has no triangles"));
    }
    solids.push(
        Solid::new(&model.shape(), DAffine3::IDENTITY, Surface::Default)
            .map_err(|it| FileError::new(path, it))?,
    );
    let notices = model.images.iter().filter_map(|it| it.as_ref().err().cloned()).collect();
    Ok(Stage { model: Some(model), notices, ..Stage::without_scene(solids) })
}

fn from_fbx(
    path: &Path,
    import: Import,
    solids: Vec<Solid>,
    reader: &SceneReader,
) -> Result<Stage, FileError> {
    let import = import.or_as_in_fbx(&files::read(path, MAX_FBX_BYTES)?);
    let (mut scene, notices) = reader.fbx(path)?;
    let graph = &mut scene.graph;
    // A level stands still, whatever clips its file has.
    let parts = graph[graph.get_root()].children().to_vec();
    let (players, parts): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|&it| graph[it].is_animation_player());
    players.into_iter().for_each(|it| graph.remove_node(it));
    let base = BaseBuilder::new().with_name(files::stem(path)).with_script(SolidModel::default());
    let model = PivotBuilder::new(base).build(graph);
    let (scale, rotation, _) = import.transform().to_scale_rotation_translation();
    graph[model]
        .local_transform_mut()
        .set_scale(to_engine(scale))
        .set_rotation(to_engine_rotation(rotation));
    parts.into_iter().for_each(|it| graph.link_nodes(it, model));
    graph.update_hierarchical_data();
    let stage = with_scene(scene, path, solids, notices)?;
    stage
        .live
        .level
        .world
        .bounds()
        .map(|_| stage)
        .ok_or_else(|| FileError::new(path, "has no triangles"))
}

fn from_scene(path: &Path, solids: Vec<Solid>, reader: &SceneReader) -> Result<Stage, FileError> {
    let (scene, notices) = reader.scene_of_any_project(path)?;
    let meshes = scene.graph.linear_iter().filter(|it| it.is_mesh()).count();
    let mut stage = with_scene(scene, path, solids, notices)?;
    if meshes > 0 && stage.live.level.world.bounds().is_none() {
        let cause = "its meshes have no colliders, so there is nothing to stand on. In the editor, select a model \
                     and choose Footwork, Make Solid, or give it the Solid Model script";
        stage.notices.insert(0, FileError::new(path, cause));
    }
    Ok(stage)
}

fn with_scene(
    scene: Scene,
    path: &Path,
    solids: Vec<Solid>,
    notices: Vec<FileError>,
) -> Result<Stage, FileError> {
    let live = LiveLevel::read(&scene.graph, path, solids)?;
    Ok(Stage { live, scene: Some(scene), notices, ..Stage::without_scene(Vec::new()) })
}
