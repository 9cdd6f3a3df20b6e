//! Levels that were made elsewhere.

use std::{fs, path::Path};

use footwork::SolidModel;
use fyrox::{
    asset::untyped::ResourceKind,
    core::Uuid,
    graph::{NodeMapping, SceneGraph},
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::Scene,
};
use serde_json::Value;

use crate::{level_files::*, run::*};

/// The reachable area, and what was said on standard error.
fn area(folder: &Path, arguments: &[&str]) -> (f64, String) {
    let Finished { status, out, err } =
        finish(executor(folder, &["reach", "--json"]).args(arguments));
    assert_eq!(status, 0, "{err}");
    (number(&serde_json::from_str::<Value>(&out).unwrap(), "/reachable_area_m2"), err)
}

#[test]
fn every_kind_of_model_file_is_the_same_room_to_commands_and_scenarios() {
    let room = Mesh::of(ROOM);
    let fbx = Mesh::of(ROOM).in_centimetres_with_z_up().fbx();
    let folder = folder_with(&[("a room.obj", &room.obj()), ("a room.FBX", &fbx)]);
    fs::write(folder.path().join("a room.glb"), room.glb()).unwrap();
    for file in ["a room.obj", "a room.glb", "a room.FBX"] {
        assert_eq!(area(folder.path(), &["--level", file]), (72.0, String::new()), "{file}");
        // It stops a radius and a skin's width from the wall at z = 8.
        let walk = format!(
            "(level: {file:?}, steps: [(seconds: 3, toward: (0, 1))], expect: [End(z: Between(7.57, 7.58))])"
        );
        fs::write(folder.path().join("walk.ron"), walk).unwrap();
        for command in [&["sim", "walk.ron"][..], &["soak", "--ticks", "2000", "--level", file]] {
            let Finished { status, out, err } = finish(&mut executor(folder.path(), command));
            assert_eq!(status, 0, "{file}: {out}{err}");
        }
    }
}

#[test]
fn a_level_in_centimetres_on_its_side_gets_hints_that_fix_it_and_its_routes_replay() {
    let hall = ROOM.map(|block| block.map(|[x, y, z]| [2.0 * x, y, z]));
    let folder = folder_with(&[]);
    fs::write(folder.path().join("hall.glb"), Mesh::of(hall).in_centimetres_with_z_up().glb())
        .unwrap();
    let said =
        finish(&mut executor(folder.path(), &["soak", "--ticks", "1", "--level", "hall.glb"])).err;
    assert!(said.contains("`--scale 0.01`") && said.contains("`--up z`"), "{said}");

    let fixed = [
        "--level", "hall.glb", "--scale", "0.01", "--up", "z", "--to", "5,0,7", "--route",
        "way.ron",
    ];
    assert_eq!(area(folder.path(), &fixed), (144.0, String::new()));
    assert_eq!(finish(&mut executor(folder.path(), &["sim", "way.ron"])).status, 0);
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let draco =
        r#"{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"]}"#;
    let folder =
        folder_with(&[("packed.gltf", draco), ("cut.fbx", "Kaydara FBX Binary  "), ("a.rgs", "")]);
    let refused = |arguments: &[&str], message| {
        assert_refused(executor(folder.path(), &["reach", "--level"]).args(arguments), message)
    };
    refused(&["packed.gltf"], "packed.gltf: needs Draco compression");
    refused(&["cut.fbx"], "cut.fbx: is not a usable FBX file");
    refused(&["a.rgs", "--scale", "2"], "a.rgs: only a .glb");
}

#[test]
fn meshes_without_colliders_are_explained_and_one_script_makes_them_solid() {
    let (folder, mut scene) = (folder_with(&[]), Scene::new());
    ROOM.into_iter().for_each(|block| _ = add_block(&mut scene, block));
    save(&mut scene, &folder.path().join("room.rgs"));
    let Finished { status, err, .. } =
        finish(&mut executor(folder.path(), &["reach", "--level", "room.rgs"]));
    assert!(
        status == 2 && err.contains("have no colliders") && err.contains("Solid Model"),
        "{err}"
    );

    let root = scene.graph.root();
    scene.graph[root].add_script(SolidModel::default());
    save(&mut scene, &folder.path().join("room.rgs"));
    assert_eq!(area(folder.path(), &["--level", "room.rgs"]), (72.0, String::new()));
}

#[test]
fn another_projects_scene_uses_its_own_prefabs_goes_on_without_a_missing_one_and_is_not_written_to()
{
    let [walls, statue] = [1, 2].map(Uuid::from_u128);
    let registry =
        format!("{{\"{walls}\": \"data/walls.rgs\", \"{statue}\": \"data/props/statue.rgs\"}}");
    let meta = format!("(resource_id: \"{walls}\")");
    let project =
        folder_with(&[("data/resources.registry", &registry), ("data/walls.rgs.meta", &meta)]);
    let mut level = Scene::new();
    for (id, file, blocks) in
        [(walls, Some("data/walls.rgs"), &ROOM[1..]), (statue, None, &[[[0.0; 3], [2.0; 3]]])]
    {
        let mut prefab = Scene::new();
        blocks.iter().for_each(|&block| _ = add_block(&mut prefab, block));
        file.inspect(|file| save(&mut prefab, &project.path().join(file)));
        let model = Model::new(NodeMapping::UseHandles, prefab);
        ModelResource::new_ok(id, ResourceKind::External, model).instantiate(&mut level);
    }
    add_block(&mut level, ROOM[0]);
    let root = level.graph.root();
    level.graph[root].add_script(SolidModel::default());
    let file = project.path().join("data/level.rgs");
    save(&mut level, &file);

    let files = || walkdir::WalkDir::new(project.path()).sort_by_file_name().into_iter().flatten();
    let contents =
        || files().map(|it| (fs::read(it.path()).ok(), it.into_path())).collect::<Vec<_>>();
    let before = contents();
    for (folder, level) in
        [(project.path(), "data/level.rgs"), (&crate::run::root(), file.to_str().unwrap())]
    {
        let (area, said) = area(folder, &["--level", level]);
        assert_eq!((area, said.lines().count()), (72.0, 1), "{said}");
        assert!(said.contains("props/statue.rgs") && said.contains("left out"), "{said}");
    }
    assert!(contents() == before);
}

#[test]
fn a_command_that_only_reads_leaves_the_projects_registry_alone() {
    let project = project_copy();
    let registry = project.path().join("data/resources.registry");
    fs::write(&registry, "{}").unwrap();
    assert_eq!(finish(&mut executor(project.path(), &["soak", "--ticks", "1"])).status, 0);
    assert_eq!(fs::read_to_string(registry).unwrap(), "{}");
}
