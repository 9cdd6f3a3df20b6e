//! The prefabs that are built from their fields, as a scene file and as a running game see them.

use std::fs;

use footwork::{
    DVec3, DoorwayShape, GapShape, LadderShape, RampShape, SceneReader, StairsShape, Station,
};
use footwork_input::Key;
use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::Visitor},
    resource::model::ModelResourceExtension,
    scene::{Scene, graph::physics::RayCastOptions, node::Node},
    script::ScriptTrait,
};

use crate::{
    editing::{named, read, signs},
    play::{Play, assert_near, reader},
};

/// A floor, a player, and an obstacle 3 m in front of it.
fn level(reader: &SceneReader, kind: &str) -> (Scene, Handle<Node>) {
    let mut scene = Scene::new();
    let [floor, _, obstacle] = ["block", "player", &format!("obstacles/{kind}")].map(|name| {
        let prefab = reader.prefab(format!("data/prefabs/{name}.rgs").as_ref());
        prefab.unwrap().instantiate(&mut scene)
    });
    scene.graph[floor].set_scale_xyz(200.0, 1.0, 200.0);
    scene.graph[floor].set_position_xyz(0.0, -0.5, 0.0);
    scene.graph[obstacle].set_position_xyz(0.0, 0.0, 3.0);
    scene.graph.update_hierarchical_data();
    (scene, obstacle)
}

fn shape<T: ScriptTrait>(scene: &mut Scene, obstacle: Handle<Node>) -> &mut T {
    scene.graph[obstacle].try_get_script_mut().unwrap()
}

/// Saves it, and reads it back as `check` and the server do. Also gives the file's text.
fn reloaded(reader: &SceneReader, mut scene: Scene) -> (Scene, String) {
    let (folder, mut visitor) = (tempfile::tempdir().unwrap(), Visitor::new());
    let path = folder.path().join("level.rgs");
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(&path).unwrap();
    (reader.scene(&path).unwrap(), fs::read_to_string(path).unwrap())
}

/// The sign and the failed checks of an obstacle whose fields were edited with no editor running.
fn checked<T: ScriptTrait>(kind: &str, edit: impl FnOnce(&mut T)) -> (String, Vec<String>) {
    let reader = reader();
    let (mut scene, obstacle) = level(&reader, kind);
    edit(shape(&mut scene, obstacle));
    scene.graph[obstacle].set_position_xyz(20.0, 0.0, 5.0);
    scene.graph[obstacle].set_rotation_y(0.7);
    let (mut scene, _) = reloaded(&reader, scene);
    let (blueprint, cast) = read(&mut scene);
    let report = blueprint.with(&cast).check();
    assert!(report.lines.iter().any(|line| line.station().is_some()));
    (signs(&scene, obstacle).remove(0), report.failures().map(|it| it.id.clone()).collect())
}

#[test]
fn each_kinds_sign_and_station_follow_its_fields() {
    let passes = |sign: &str| (sign.to_owned(), Vec::new());
    let stairs = |it: &mut StairsShape| (*it.riser, *it.tread, *it.count) = (0.3, 0.4, 12);
    assert_eq!(checked("stairs", stairs), passes("30 cm"));
    let ramp = |it: &mut RampShape| (*it.angle, *it.height) = (30.0, 3.0);
    assert_eq!(checked("ramp", ramp), passes("30°"));
    let gap = |it: &mut GapShape| (*it.distance, *it.height, *it.rise) = (2.6, 3.0, -1.0);
    assert_eq!(checked("gap", gap), passes("260 cm"));
    let doorway = |it: &mut DoorwayShape| (*it.width, *it.height) = (5.0, 4.0);
    assert_eq!(checked("doorway", doorway), passes("500 × 400 cm"));
    assert_eq!(checked("ladder", |it: &mut LadderShape| *it.height = 6.5), passes("650 cm"));
}

#[test]
fn a_size_that_the_character_cannot_manage_fails_a_check_that_is_named_after_it() {
    let (_, failed) = checked("gap", |it: &mut GapShape| *it.distance = 4.5);
    assert_eq!(failed, ["gaps.450.sprint"]);
    let (_, failed) = checked("doorway", |it: &mut DoorwayShape| *it.height = 1.5);
    assert!(failed.contains(&"doorways.110x150.standing".to_owned()), "{failed:?}");
    let (_, failed) = checked("ladder", |it: &mut LadderShape| *it.landing = 0.0);
    assert!(failed.contains(&"ladders.400.up".to_owned()), "{failed:?}");
}

#[test]
fn stairs_that_change_in_play_change_for_the_character_and_for_fyroxs_physics() {
    let reader = reader();
    let (scene, stairs) = level(&reader, "stairs");
    let mut play = Play::new(reader, scene);
    play.run(0.2);
    let script: &mut StairsShape = shape(&mut play.scene, stairs);
    (*script.riser, *script.count, *script.landing) = (0.25, 10, 20.0);
    assert_near(play.hold(Key::KeyW).run(4.0).body().feet.y, 2.5, 0.03);

    let (ray_origin, ray_direction) = ([1.0, 9.0, 25.0].into(), -Vector3::y());
    let (groups, mut hits) = (Default::default(), Vec::new());
    let ray =
        RayCastOptions { ray_origin, ray_direction, max_len: 20.0, groups, sort_results: true };
    play.scene.graph.physics.cast_ray(ray, &mut hits);
    assert_near(hits[0].position.y, 2.5, 1e-3);
}

#[test]
fn a_station_that_was_moved_and_labelled_stays_so_and_the_mesh_is_not_saved() {
    let reader = reader();
    let (mut scene, stairs) = level(&reader, "stairs");
    *shape::<StairsShape>(&mut scene, stairs).count = 200;
    let station = named(&scene, "Station");
    scene.graph[station].set_position_xyz(0.0, 0.0, 2.0);
    *shape::<Station>(&mut scene, station).label = "tower".to_owned();
    let (scene, unbuilt) = reloaded(&reader, scene);
    let (mut scene, built) = reloaded(&reader, scene);
    assert!(built.len() < unbuilt.len() + 2000, "{} and {}", unbuilt.len(), built.len());
    let station = read(&mut scene).0.level.stations.remove(0);
    assert_eq!((&*station.name, station.placement.feet), ("tower", DVec3::Z));
    assert!(station.route[0].abs_diff_eq(DVec3::new(0.0, 40.0, 104.5), 1e-3));
}

#[test]
fn impossible_sizes_still_give_a_level_that_can_be_played() {
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let reader = reader();
        let (mut scene, stairs) = level(&reader, "stairs");
        let script: &mut StairsShape = shape(&mut scene, stairs);
        (*script.riser, *script.tread, *script.width, *script.landing) = (size, size, size, size);
        *script.count = 1_000_000;
        let (scene, _) = reloaded(&reader, scene);
        let body = Play::new(reader, scene).hold(Key::KeyW).run(2.0).body();
        assert!(body.feet.is_finite() && body.feet.z > 2.0, "{size}: {}", body.feet);
    }
}
