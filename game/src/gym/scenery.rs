//! Making any level playable and visible: its scene, a sun and a sky, and a player.

use std::path::Path;

use footwork_controller::{
    collision::{Shape, Surface, ZoneKind},
    files::FileError,
    glam::{DAffine3, DQuat},
    movement::{Placement, Tuning},
};
use footwork_model::{Meshes, Part};
use footwork_tools::scenario::ScenarioSolid;
use fyrox::{
    asset::Resource,
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::model::ModelResourceExtension,
    scene::{
        Scene,
        base::BaseBuilder,
        mesh::{
            MeshBuilder, RenderPath,
            surface::{self, SurfaceBuilder, SurfaceData},
        },
        node::Node,
    },
};

use super::Launch;
use crate::{
    Character, CharacterPrefab, Controller, LiveLevel, Project, SceneReader, Stage,
    convert::{set_local_transform, to_engine, to_engine_rotation},
    ladder_mesh::rails_and_rungs,
    surfaces::{self, Materials},
};

pub(super) const PLAYER: &str = "data/prefabs/player.rgs";

/// A scene with the sun, the sky and the ambient light, and nothing else.
const DAYLIGHT: &str = "data/prefabs/daylight.rgs";

/// The level that the game was started with, as its files have it.
pub(super) fn load(
    project: &Project,
    launch: &Launch,
    reader: &SceneReader,
) -> Result<Stage, FileError> {
    match &launch.scenario {
        Some(scenario) => project.scenario_level(scenario, || reader),
        None => project.level(&launch.level.clone().unwrap_or_else(|| project.gym()), || reader),
    }
}

/// The scene to draw and the level to move in.
pub(super) struct Scenery {
    pub scene: Scene,
    pub level: LiveLevel,
    /// What was left out of the level, or looks wrong.
    pub notices: Vec<FileError>,
}

pub(super) fn stage(
    project: &Project,
    launch: &Launch,
    reader: &SceneReader,
) -> Result<Scenery, FileError> {
    let stage = load(project, launch, reader)?;
    let (mut scene, mut live) = (stage.scene.unwrap_or_default(), stage.live);
    if let Some(mesh) = &stage.mesh {
        draw(&mut scene, reader, mesh, DAffine3::IDENTITY, None)?;
    }
    if let Some(model) = &stage.model {
        draw_model(&mut scene, model, material(reader, "floor")?);
    }
    for solid in launch.scenario.iter().flat_map(|scenario| scenario.solids()) {
        let drawn = match solid.zone {
            Some(kind) => draw_zone(&mut scene, reader, solid, kind)?,
            None => draw(&mut scene, reader, &solid.shape, solid.transform, marking(solid))?,
        };
        if let Some((node, motion)) = drawn.zip(solid.motion) {
            live.animate(&scene.graph, node.to_base(), motion);
        }
    }
    if !scene.graph.linear_iter().any(is_light) {
        let daylight = reader.prefab(DAYLIGHT.as_ref())?;
        daylight.instantiate(&mut scene);
        let daylight = daylight.data_ref();
        scene.set_skybox(daylight.get_scene().skybox_ref().cloned());
        scene.rendering_options = daylight.get_scene().rendering_options.clone();
    }
    if launch.scenario.is_some() {
        // A scenario has one character, with the settings that `sim` gives it.
        let own: Vec<_> = scene
            .graph
            .pair_iter()
            .filter(|(_, node)| node.has_script::<Character>())
            .map(|(handle, _)| handle)
            .collect();
        for handle in own {
            scene.graph[handle].set_enabled(false);
        }
        scene.graph.update_hierarchical_data();
    }
    if !scene
        .graph
        .linear_iter()
        .any(|node| node.has_script::<Character>() && node.is_globally_enabled())
    {
        let Placement { feet, yaw } = live.level.entrance(&Tuning::default());
        let facing = to_engine_rotation(DQuat::from_rotation_y(yaw.to_radians()));
        reader.prefab(PLAYER.as_ref())?.instantiate_at(&mut scene, to_engine(feet), facing);
    }
    scene.graph.update_hierarchical_data();
    crate::fit_ladders(&mut scene.graph);
    let mut notices = stage.notices;
    if let Some(path) = &launch.character {
        let prefab = CharacterPrefab::load(path)?;
        let is_player = |it: &&Node| {
            it.try_get_script::<Character>().is_some_and(|it| *it.controller == Controller::Player)
        };
        let player =
            scene.graph.linear_iter().filter(|it| it.is_globally_enabled()).find(is_player);
        let player = player.map(|it| it.handle()).unwrap_or_default();
        prefab.put_on(&mut scene, player);
        prefab.notices.iter().for_each(|notice| eprintln!("notice: {notice}"));
        notices.extend(prefab.notices);
    }
    Ok(Scenery { scene, level: live, notices })
}

/// `plain` is for the parts that have no material.
fn draw_model(scene: &mut Scene, model: &Meshes, plain: MaterialResource) {
    let mut materials = Materials::of(model, Path::new(""));
    materials.plain = plain;
    for part in model.parts.iter().filter(|it| !it.triangles.is_empty()) {
        let data = Resource::new_embedded(surfaces::rigid(part, materials.is_double_sided(part)));
        let surface = SurfaceBuilder::new(data).with_material(materials.for_part(part)).build();
        MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(&mut scene.graph);
    }
}

fn is_light(node: &Node) -> bool {
    node.is_directional_light() || node.is_point_light() || node.is_spot_light()
}

/// The material of a solid that is more than plain.
fn marking(solid: &ScenarioSolid) -> Option<&'static str> {
    match solid.surface {
        Surface::Mud => Some("mud"),
        Surface::Ice => Some("ice"),
        Surface::Default => solid.wall_run.then_some("runnable"),
    }
}

/// Adds a mesh for a solid that has no node of its own.
fn draw(
    scene: &mut Scene,
    reader: &SceneReader,
    shape: &Shape,
    transform: DAffine3,
    marking: Option<&str>,
) -> Result<Option<Handle<Node>>, FileError> {
    let (data, plain) = match shape {
        Shape::Box { size } => {
            let placed =
                footwork_controller::glam::DMat4::from(transform * DAffine3::from_scale(*size));
            let data = SurfaceData::make_cube(Matrix4::from_column_slice(
                &placed.as_mat4().to_cols_array(),
            ));
            (data, if size.y < size.x.min(size.z) / 8.0 { "floor" } else { "corridor" })
        }
        // It shows from both sides, as it is solid from both.
        Shape::Mesh { vertices, triangles } => {
            let (positions, triangles) = (vertices.clone(), triangles.clone());
            let part = Part { positions, triangles, ..Part::default() };
            (surfaces::rigid(&part, true), "floor")
        }
        _ => return Ok(None),
    };
    let material = material(reader, marking.unwrap_or(plain))?;
    let surface = SurfaceBuilder::new(Resource::new_embedded(data)).with_material(material).build();
    let mesh =
        MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(&mut scene.graph);
    Ok(Some(mesh.to_base()))
}

/// Adds a mesh for a scenario's ladder or water.
fn draw_zone(
    scene: &mut Scene,
    reader: &SceneReader,
    solid: &ScenarioSolid,
    kind: ZoneKind,
) -> Result<Option<Handle<Node>>, FileError> {
    let Shape::Box { size } = solid.shape else { return Ok(None) };
    let (data, name, path) = match kind {
        ZoneKind::LADDER => (rails_and_rungs(size), "ladder", RenderPath::Deferred),
        _ => (surface::CUBE.resource(), "water", RenderPath::Forward),
    };
    let surface = SurfaceBuilder::new(data).with_material(material(reader, name)?).build();
    let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]);
    let mesh = mesh.with_render_path(path).build(&mut scene.graph).to_base();
    set_local_transform(&mut scene.graph[mesh], solid.transform * DAffine3::from_scale(size));
    scene.graph.update_hierarchical_data_for_descendants(mesh);
    Ok(Some(mesh))
}

fn material(reader: &SceneReader, name: &str) -> Result<MaterialResource, FileError> {
    let path = Path::new("data/materials").join(name).with_extension("material");
    let material = reader.resources().request::<Material>(&path);
    reader.wait_for_resources(&path).map(|()| material)
}
