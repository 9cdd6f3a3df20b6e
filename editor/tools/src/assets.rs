//! Footwork's prefabs and materials, which a game's project may have only some of.

use std::path::Path;

use footwork_controller::files::FileError;
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager},
    core::{futures::executor::block_on, pool::Handle},
    resource::model::ModelResource,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder,
            surface::{self, SurfaceBuilder},
        },
        node::Node,
    },
};

/// Loads `data/prefabs/{name}.rgs`.
pub fn prefab(name: &str, resources: &ResourceManager) -> Result<ModelResource, FileError> {
    load(format!("data/prefabs/{name}.rgs").as_ref(), resources)
}

/// A 1 m cube in `data/materials/{material}.material`, or else in Fyrox's standard material.
pub fn cube(
    base: BaseBuilder,
    material: &str,
    graph: &mut Graph,
    resources: &ResourceManager,
) -> Handle<Node> {
    let material = load(format!("data/materials/{material}.material").as_ref(), resources);
    let surface = SurfaceBuilder::new(surface::CUBE.resource());
    let surface = material.into_iter().fold(surface, SurfaceBuilder::with_material);
    MeshBuilder::new(base).with_surfaces(vec![surface.build()]).build(graph).to_base()
}

fn load<T: TypedResourceData>(
    path: &Path,
    resources: &ResourceManager,
) -> Result<Resource<T>, FileError> {
    if !path.is_file() {
        let cause = "is missing. Footwork's `scripts/add-character` copies it into a project";
        return Err(FileError::new(path, cause));
    }
    block_on(resources.request(path)).map_err(|error| FileError::new(path, error))
}
