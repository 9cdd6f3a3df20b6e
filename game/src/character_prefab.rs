//! Any rig's model as a Fyrox prefab, and putting that on a character.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use footwork_animation::{CharacterModel, Rig, SkeletonPose};
use footwork_controller::{files::FileError, glam::DAffine3};
use footwork_model::Part;
use fyrox::{
    asset::Resource,
    core::pool::Handle,
    graph::{NodeMapping, SceneGraph},
    material::MaterialResource,
    resource::model::{Model, ModelResource},
    scene::{
        Scene,
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            Mesh, MeshBuilder,
            surface::{Surface, SurfaceBuilder},
        },
        node::Node,
        pivot::PivotBuilder,
    },
};

use crate::{
    Animation, RigAsset,
    convert::set_local_transform,
    resources::value_of,
    surfaces::{self, Materials},
};

/// The most bones that one surface is given. Fyrox allows 255, and posing adds two.
const MAX_BONES: usize = 253;

/// A rig and its model, ready to be put on any number of characters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CharacterPrefab {
    /// Its bones and clips.
    pub rig: Resource<RigAsset>,
    /// Its meshes, with their base colours, base textures and normal maps.
    model: ModelResource,
    /// What looks wrong in its files, or was left out.
    pub notices: Vec<FileError>,
}

impl CharacterPrefab {
    /// Reads a `.rig` file, or a humanoid in a glTF, GLB, VRM or FBX file. It may be anywhere.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let resource = RigAsset::load(path)?;
        let rig = value_of(&Some(resource.clone()))
            .flatten()
            .ok_or_else(|| FileError::new(path, "is empty"))?;
        let (scene, notices) = Self::scene_of(&rig)?;
        let model = Resource::new_embedded(Model::new(NodeMapping::UseHandles, scene));
        Ok(Self { rig: resource, model, notices })
    }

    /// A scene that holds a rig's model and nothing else, and what looks wrong with the rig.
    #[doc(hidden)]
    pub fn scene_of(rig: &Rig) -> Result<(Scene, Vec<FileError>), FileError> {
        let (model, mut scene) = (CharacterModel::load(rig)?, Scene::new());
        let materials = Materials::of(&model.meshes, rig.model());
        add_nodes(&mut scene.graph, &model, &materials);
        let (root, mut standing) = (scene.graph.get_root(), SkeletonPose::default());
        standing.scale = 1.0;
        scene.graph[root].set_name(footwork_controller::files::stem(rig.model()));
        set_local_transform(&mut scene.graph[root], rig.model_transform(&standing));
        scene.graph.update_hierarchical_data();
        Ok((scene, [rig.notices(), &materials.faults].concat()))
    }

    /// Replaces the rig and the model of a node that has the [`Animation`] script. It does nothing to
    /// any other node.
    pub fn put_on(&self, scene: &mut Scene, character: Handle<Node>) {
        let script = scene
            .graph
            .try_get_node(character)
            .ok()
            .and_then(|it| it.try_get_script::<Animation>());
        let Some(old) = script.map(|it| *it.model) else { return };
        match scene.graph.try_get_node_mut(old) {
            Ok(node) if node.is_resource_instance_root() || node.resource().is_none() => {
                scene.graph.remove_node(old)
            }
            // It is a part of the character's prefab, which would bring it back in a saved game.
            Ok(node) => _ = node.set_enabled(false),
            Err(_) => {}
        }
        // It is copied, since an instance of a prefab that has no file would be saved without its meshes.
        let source = self.model.data_ref();
        let graph = &source.get_scene().graph;
        let (model, _) = graph.copy_node(
            graph.get_root(),
            &mut scene.graph,
            false,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        scene.graph.link_nodes(model, character);
        if let Some(script) = scene.graph[character].try_get_script_mut::<Animation>() {
            (*script.rig, *script.model) = (Some(self.rig.clone()), model);
        }
        scene.graph.update_hierarchical_data_for_descendants(character);
    }
}

fn add_nodes(graph: &mut Graph, model: &CharacterModel, materials: &Materials) {
    let mut parts = vec![Vec::new(); model.nodes.len()];
    model
        .meshes
        .parts
        .iter()
        .filter(|it| !it.triangles.is_empty())
        .for_each(|it| parts[it.node].push(it));
    let mut handles = Vec::new();
    for (node, parts) in model.nodes.iter().zip(&parts) {
        let base = BaseBuilder::new().with_name(&node.name).with_visibility(!node.is_hidden);
        let built = if parts.is_empty() {
            PivotBuilder::new(base).build_node()
        } else {
            MeshBuilder::new(base).build_node()
        };
        handles.push(graph.add_node(built));
    }
    let binds = add_bind_nodes(graph, model, &handles);
    for ((node, parts), &handle) in model.nodes.iter().zip(parts).zip(&handles) {
        let parent = node.parent.map_or(DAffine3::IDENTITY, |it| model.nodes[it].relaxed);
        set_local_transform(&mut graph[handle], parent.inverse() * node.relaxed);
        node.parent.into_iter().for_each(|it| graph.link_nodes(handle, handles[it]));
        let of_part = |part: &Part| {
            let (material, is_double_sided) =
                (materials.for_part(part), materials.is_double_sided(part));
            if part.influences.is_some() {
                return skinned(part, is_double_sided, &material, &binds);
            }
            let mut local = part.clone();
            local.transform(|_| node.bound.inverse());
            let data = Resource::new_embedded(surfaces::rigid(&local, is_double_sided));
            vec![SurfaceBuilder::new(data).with_material(material).build()]
        };
        if let Some(mesh) = graph[handle].cast_mut::<Mesh>() {
            mesh.set_surfaces(parts.into_iter().flat_map(of_part).collect());
        }
    }
}

/// Fyrox does not save a bone's inverse bind matrix with a scene. So each bone that moves a vertex gets
/// a child with that matrix as its transform, and the vertices are skinned to the child.
fn add_bind_nodes(
    graph: &mut Graph,
    model: &CharacterModel,
    handles: &[Handle<Node>],
) -> BTreeMap<usize, Handle<Node>> {
    let mut binds = BTreeMap::new();
    for influence in model.meshes.parts.iter().flat_map(|it| &it.influences).flatten().flatten() {
        binds.entry(influence.node).or_insert_with(|| {
            let bone = &model.nodes[influence.node];
            let bind =
                PivotBuilder::new(BaseBuilder::new().with_name(format!("{} Bind", bone.name)))
                    .build(graph)
                    .to_base();
            set_local_transform(&mut graph[bind], bone.bound.inverse());
            graph.link_nodes(bind, handles[influence.node]);
            bind
        });
    }
    binds
}

/// A part's surfaces: one, unless it has too many bones for that.
fn skinned(
    part: &Part,
    is_double_sided: bool,
    material: &MaterialResource,
    nodes: &BTreeMap<usize, Handle<Node>>,
) -> Vec<Surface> {
    let mut runs = vec![(HashMap::new(), Vec::new())];
    for triangle in &part.triangles {
        // A triangle can bring twelve new bones.
        if runs.last().is_some_and(|it| it.0.len() + 12 > MAX_BONES) {
            runs.push(Default::default());
        }
        let Some((bones, triangles)) = runs.last_mut() else { continue };
        for influence in triangle.iter().flat_map(|&it| part.influences_on(it as usize)) {
            let index = bones.len() as u8;
            bones.entry(influence.node).or_insert(index);
        }
        triangles.push(*triangle);
    }
    let surface = |(bones, triangles): (HashMap<usize, u8>, Vec<_>)| {
        let data = surfaces::skinned(part, &triangles, is_double_sided, |node| bones[&node]);
        let mut handles = vec![Handle::NONE; bones.len()];
        bones.iter().for_each(|(&node, &index)| handles[usize::from(index)] = nodes[&node]);
        SurfaceBuilder::new(Resource::new_embedded(data))
            .with_material(material.clone())
            .with_bones(handles)
            .build()
    };
    runs.into_iter().map(surface).collect()
}
