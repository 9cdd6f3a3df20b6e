//! A designer's edits, made through Fyrox's scene API, and the prefabs that they drag in.

use std::{collections::BTreeMap, fs, path::Path};

use footwork::{Blueprint, Captions, Cast, Project, Sign, TuningAsset};
use footwork_forms::{Edit, Form};
use footwork_input::Key;
use footwork_tools::{metrics::arcs, scenario::Scenario, workbench::Ghost};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        visitor::Visitor,
    },
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{Scene, node::Node},
};

use crate::play::{Play, assert_near, reader};

/// As the editor does it, and read back.
pub fn saved(scene: &Scene, path: &Path, play: &Play) -> Scene {
    let (mut copy, _) = scene.clone_one_to_one();
    let mut visitor = Visitor::new();
    copy.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(path).unwrap();
    play.reader.scene(path).unwrap()
}

pub fn read(scene: &mut Scene) -> (Blueprint, Cast) {
    scene.graph.update_hierarchical_data();
    let blueprint = Blueprint::read(&scene.graph, "scene".as_ref()).unwrap();
    let (cast, mut captions) =
        (Cast::of(&scene.graph, &Project::enter().unwrap()).unwrap(), Captions::default());
    captions.follow(&mut scene.graph, &blueprint.level, &cast.loadout);
    while captions.is_measuring() {
        captions.follow(&mut scene.graph, &blueprint.level, &cast.loadout);
    }
    (blueprint, cast)
}

pub fn signs(scene: &Scene, under: Handle<Node>) -> Vec<String> {
    scene
        .graph
        .traverse_iter(under)
        .filter_map(|(_, node)| Some(node.cast::<Sign>()?.says().to_owned()))
        .collect()
}

pub fn named(scene: &Scene, name: &str) -> Handle<Node> {
    scene.graph.find_by_name_from_root(name).unwrap().0
}

#[test]
fn widening_the_250_gap_changes_its_sign_shortens_its_arcs_and_fails_its_line() {
    let (mut play, folder) = (Play::gym(), tempfile::tempdir().unwrap());
    let platform = play.scene.graph.find_by_name(named(&play.scene, "Gap 250"), "Deck").unwrap().0;
    let crossings = |scene: &mut Scene| {
        let (blueprint, cast) = read(scene);
        let station = blueprint.level.stations.iter().find(|it| it.name == "250").unwrap();
        let arcs = arcs(&blueprint.level.world, &cast.loadout, station.placement);
        let sign = signs(scene, named(scene, "Gap 250")).into_iter().find(|it| it.ends_with("cm"));
        (sign.unwrap(), arcs.iter().filter(|it| !it.falls).count())
    };
    // The two sprinting arcs cross, and the walking one does not.
    assert_eq!(crossings(&mut play.scene), ("250 cm".to_owned(), 2));

    play.scene.graph[platform].local_transform_mut().offset(-Vector3::z() * 0.7);
    let mut scene = saved(&play.scene, &folder.path().join("gym.rgs"), &play);
    assert_eq!(crossings(&mut scene), ("320 cm".to_owned(), 0));
    let (blueprint, cast) = read(&mut scene);
    let report = blueprint.with(&cast).check();
    let failed: Vec<_> =
        report.failures().map(|it| (&*it.id, blueprint.stations[it.station().unwrap()])).collect();
    // The platform is also the far side of the gap before, which only got easier.
    assert_eq!(failed, [("gaps.250.sprint", named(&scene, "Station 250"))]);
}

#[test]
fn a_sprint_speed_that_is_saved_through_its_form_is_felt_in_the_running_game_and_on_the_board() {
    let (mut play, folder) = (Play::gym(), tempfile::tempdir().unwrap());
    let path = folder.path().join("gym.tuning");
    fs::copy("data/tuning/gym.tuning", &path).unwrap();
    *play.movement().tuning = Some(TuningAsset::load(&path).unwrap());
    play.hold(Key::KeyW).hold(Key::ShiftLeft);
    assert_near(play.run(0.5).body().speed(), 5.0, 1e-3);
    Form::load(&path)
        .unwrap()
        .edited("sprint_speed", Edit::Numbers(vec![7.25]))
        .save(&path)
        .unwrap();
    assert_near(play.run(0.5).body().speed(), 7.25, 1e-3);

    // A stop takes the speed squared over twice the braking.
    let stop = format!("\n{:.0} cm\n", 100.0 * 7.25_f64.powi(2) / 40.96);
    let reads = |play: &Play| signs(&play.scene, named(&play.scene, "Metrics board")).concat();
    assert!(
        (0..6000).any(|_| reads(play.run(1.0 / 60.0)).contains(&stop)),
        "{stop} {}",
        reads(&play)
    );
}

#[test]
fn a_form_that_is_open_takes_up_a_change_of_its_file_once() {
    let (folder, resources) = (tempfile::tempdir().unwrap(), reader().resources().clone());
    let path = folder.path().join("gym.tuning");
    fs::copy("data/tuning/gym.tuning", &path).unwrap();
    let asset = TuningAsset::load(&path).unwrap();
    resources.add_resource(&mut asset.clone());
    assert!(!footwork::sync_forms(&resources));
    let edited = Form::load(&path).unwrap().edited("sprint_speed", Edit::Numbers(vec![7.25]));
    edited.save(&path).unwrap();
    assert_eq!([(); 2].map(|()| footwork::sync_forms(&resources)), [true, false]);
    assert!(format!("{:?}", *asset.data_ref()).contains("sprint_speed: 7.25"));
}

#[test]
fn a_ramp_that_is_added_turned_and_scaled_is_walked_up() {
    let (mut play, folder) = (Play::gym(), tempfile::tempdir().unwrap());
    let facing = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), -90_f32.to_radians());
    let prefab = play.reader.prefab("data/prefabs/ramp.rgs".as_ref()).unwrap();
    let ramp = prefab.instantiate(&mut play.scene);
    play.scene.graph[ramp].set_position_xyz(-6.0, 1.0, 0.0);
    play.scene.graph[ramp].set_rotation(facing);
    play.scene.graph[ramp].set_scale_xyz(3.0, 2.0, 8.0);
    play.scene.graph[play.player].set_rotation(facing);
    let scene = saved(&play.scene, &folder.path().join("gym.rgs"), &play);
    let feet = Play::new(play.reader, scene).hold(Key::KeyW).run(2.2).body().feet;
    assert!(feet.y > 1.3, "{feet}");
    assert_near(feet.y, (-feet.x - 2.0) / 4.0, 0.03);
}

#[test]
fn saving_the_gym_loses_nothing() {
    let (mut play, folder) = (Play::gym(), tempfile::tempdir().unwrap());
    let mut again = saved(&play.scene, &folder.path().join("gym.rgs"), &play);
    let inventory = |scene: &mut Scene| {
        let (blueprint, cast) = read(scene);
        let mut nodes = BTreeMap::new();
        for (index, (_, node)) in scene.graph.traverse_iter(scene.graph.get_root()).enumerate() {
            let scripts: Vec<_> = node.scripts().map(|script| script.id()).collect();
            let materials = node
                .cast::<fyrox::scene::mesh::Mesh>()
                .map(|it| it.surfaces()[0].material().resource_uuid());
            nodes.insert(
                index,
                format!("{} {} {scripts:?} {materials:?}", node.name(), node.global_transform()),
            );
        }
        let level = format!(
            "{:?}{:?}{}",
            blueprint.level.world,
            blueprint.level.stations,
            blueprint.level.volumes.len()
        );
        (
            nodes,
            signs(scene, scene.graph.get_root()),
            level,
            cast.loadout,
            scene.skybox_ref().is_some(),
        )
    };
    let before = inventory(&mut play.scene);
    assert!(before.0.len() > 2000 && !before.1.concat().contains(['?', '{']));
    assert!(before == inventory(&mut again));
}

#[test]
fn each_prefabs_sign_follows_its_real_size_and_its_station_passes() {
    let reader = reader();
    for (prefab, before, after) in [
        ("stairs", "20 cm", "30 cm"),
        ("slope", "21°", "24°"),
        ("gap", "200 cm", "250 cm"),
        ("doorway", "110 × 220 cm", "220 × 330 cm"),
        ("runnable_wall", "1200 × 400 cm", "1500 × 600 cm"),
        ("surface_patch", "400 × 400 cm", "800 × 500 cm"),
        ("platform", "300 × 300 cm", "600 × 375 cm"),
        ("sign", "100 × 100 × 100 cm", "200 × 150 × 125 cm"),
    ] {
        let mut scene = Scene::new();
        let mut place = |name: &str| {
            reader
                .prefab(format!("data/prefabs/{name}.rgs").as_ref())
                .unwrap()
                .instantiate(&mut scene)
        };
        let (floor, node) = (place("block"), place(prefab));
        scene.graph[floor].set_scale_xyz(200.0, 1.0, 200.0);
        scene.graph[floor].set_position_xyz(0.0, -0.5, 0.0);
        read(&mut scene);
        assert_eq!(signs(&scene, node)[0], before);
        scene.graph[node].set_scale_xyz(2.0, 1.5, 1.25);
        scene.graph[node].set_position_xyz(5.0, 0.0, -3.0);
        scene.graph[node].set_rotation_y(0.7);
        let (blueprint, cast) = read(&mut scene);
        assert_eq!(signs(&scene, node)[0], after);
        if !blueprint.stations.is_empty() {
            let report = blueprint.with(&cast).check();
            assert_eq!(report.failures().map(|it| &it.id).collect::<Vec<_>>(), [""; 0], "{prefab}");
        }
    }
}

#[test]
fn a_ghost_is_a_mannequin_that_keeps_level_with_the_play_that_it_was_recorded_from() {
    let (mut play, home) = (Play::gym(), tempfile::tempdir().unwrap());
    let (blueprint, cast) = read(&mut play.scene);
    play.hold(Key::KeyA).run(2.0);
    let file =
        play.runtime.history().recording().unwrap().save(home.path(), "data/gym.rgs").unwrap();
    let ghost = Ghost::new(Scenario::load(&file).unwrap(), &blueprint.level, cast.loadout);
    let prefab = play.reader.prefab("data/prefabs/player.rgs".as_ref()).unwrap();
    play.runtime.play_ghost(&mut play.scene.graph, ghost, &prefab);
    play.runtime.tempo.slow_down();
    play.run(4.0);
    let [ghost, player] =
        [named(&play.scene, "Ghost"), play.player].map(|it| play.scene.graph[it].global_position());
    assert!(player.x > 3.0 && player.x < 4.0 && (ghost - player).norm() < 0.1, "{ghost} {player}");
    let ghost = &play.scene.graph[named(&play.scene, "Ghost")];
    assert!(ghost.try_get_script::<footwork::Animation>().unwrap().pose().is_some());
    assert!(!ghost.has_script::<footwork::Sounds>());
    play.runtime.dismiss_ghost(&mut play.scene.graph);
    assert!(play.scene.graph.find_by_name_from_root("Ghost").is_none());
}
