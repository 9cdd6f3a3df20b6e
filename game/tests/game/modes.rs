//! Movement modes in scenes, and through each tool. The slide is the example game's, which no tool knows of.

#[rustfmt::skip]
#[path = "../../../examples/warden/game/src/scripts/slide.rs"]
mod slide;

use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

use footwork::{
    CameraMode, Ladder, Project,
    modes::{Climb, Swim},
};
use footwork_controller::{
    collision::{Motion, Pad, Solid, Traits, World},
    glam::{DVec2, DVec3},
    movement::{Button, Command, Loadout, Placement, Tuning},
};
use footwork_input::Key;
use footwork_net::{Conditions, Rules};
use footwork_player::level::{Claim, Level, Station};
use footwork_testing::{Rig, block, floor, forward, pool, tower};
use footwork_tools::{
    bots::simulated_network::SimulatedNetwork,
    reach::{Move, Options, Reach},
    soak::Soak,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{
        Scene,
        mesh::Mesh,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use slide::Slide;

use crate::play::{Play, assert_near, reader};

fn everything() -> Loadout {
    let loadout = footwork_testing::with_everything(Tuning::default());
    loadout.with_mode(Climb::default()).with_mode(Swim::default()).with_mode(Slide::default())
}

/// A floor, the player at the origin, and these prefabs, each with its position and its scale.
fn scene_with(prefabs: &[(&str, [f32; 3], [f32; 3])]) -> Play {
    let (reader, mut scene) = (reader(), Scene::new());
    let start = [("block", [0.0, -0.5, 0.0], [60.0, 1.0, 60.0]), ("player", [0.0; 3], [1.0; 3])];
    for &(name, at, scale) in start.iter().chain(prefabs) {
        let prefab = reader.prefab(format!("data/prefabs/{name}.rgs").as_ref()).unwrap();
        let node = prefab.instantiate_at(&mut scene, at.into(), UnitQuaternion::identity());
        scene.graph[node].set_scale(scale.into());
    }
    scene.graph.update_hierarchical_data();
    Play::new(reader, scene)
}

fn ladder_node(play: &Play) -> Handle<Node> {
    play.scene.graph.find_from_root(&mut |it| it.has_script::<Ladder>()).unwrap().0
}

#[test]
fn a_scaled_ladder_prefab_is_climbed_to_its_new_top_and_gains_rungs() {
    let mut play = scene_with(&[
        ("ladder", [0.0, 0.0, 2.0], [1.0; 3]),
        ("block", [0.0, 3.0, 12.0], [4.0, 6.0, 20.0]),
    ]);
    let boxes = |play: &Play| {
        let mesh = play.scene.graph[ladder_node(play)].cast::<Mesh>().unwrap();
        mesh.surfaces()[0].data().data_ref().geometry_buffer.len() / 12
    };
    // Two rails, and a rung every 35 cm from the top. The hands stop at the top of the ladder.
    assert_near(play.hold(Key::KeyW).run(4.0).body().feet.y, 4.0 - 0.8 * 1.92, 0.01);
    assert_eq!((play.body().mode.name(), boxes(&play)), ("ladder", 2 + 12));
    let root = play.scene.graph[ladder_node(&play)].parent();
    play.scene.graph[root].set_scale_xyz(1.0, 1.5, 1.0);
    assert_near(play.run(4.0).body().feet.y, 6.0, 0.01);
    assert_eq!((play.body().mode.name(), boxes(&play)), ("ground", 2 + 17));
}

#[test]
fn a_ladder_under_a_kinematic_body_carries_its_climber() {
    let mut play = scene_with(&[("ladder", [0.0, 0.0, 1.0], [1.0; 3])]);
    assert_eq!(play.hold(Key::KeyW).run(3.0).body().mode.name(), "ladder");
    let ladder = ladder_node(&play);
    let root = play.scene.graph[ladder].parent();
    let body = RigidBodyBuilder::new(Default::default());
    let body = body.with_body_type(RigidBodyType::KinematicVelocityBased);
    let body = body.with_lin_vel(Vector3::x()).build(&mut play.scene.graph);
    play.scene.graph.link_nodes(root, body);
    let feet = play.run(3.0).body().feet;
    assert_near(play.scene.graph[ladder].global_position().x, feet.x, 0.05);
    assert!(feet.x > 2.5 && play.body().mode.name() == "ladder", "{feet}");
}

#[test]
fn the_water_prefab_floats_the_player_unless_its_swim_tuning_is_removed() {
    let mut play = scene_with(&[("water", [0.0, 0.0, 4.0], [1.0, 2.0, 1.0])]);
    assert_near(play.run(6.0).body().feet.y, 4.0 - 0.76 * 1.92, 0.01);
    *play.movement().swim = None;
    assert_near(play.run(2.0).body().feet.y, 0.0, 0.01);
}

#[test]
fn a_crouch_key_that_toggles_on_land_dives_only_while_it_is_held() {
    let mut play = scene_with(&[("water", [0.0, 0.0, 4.0], [1.0, 2.0, 1.0])]);
    let floating = play.run(6.0).body().feet.y;
    assert!(play.hold(Key::ControlLeft).run(1.0).body().feet.y < floating - 1.0);
    assert_near(play.release(Key::ControlLeft).run(6.0).body().feet.y, floating, 0.01);
}

#[test]
fn a_character_from_the_first_release_that_is_no_prefabs_instance_gains_no_mode() {
    let reader = reader();
    let scene = reader.scene("game/tests/released/scene.rgs".as_ref()).unwrap();
    let loadout = footwork::Cast::loadout_of(&scene.graph, &Project::enter().unwrap()).unwrap();
    assert_eq!(loadout.modes.names().count(), 0);
}

#[test]
fn the_crosshair_names_what_is_aimed_at_and_never_the_player() {
    let mut play = scene_with(&[("block", [0.0, 5.0, 10.5], [20.0, 10.0, 1.0])]);
    for key in [Key::KeyH, Key::KeyV] {
        let player = play.hold(key).run(1.0).player;
        let graph = &play.scene.graph;
        let hit = CameraMode::crosshair(graph, player, 50.0).unwrap();
        assert_near(hit.point.z, 10.0, 1e-3);
        assert!(hit.normal.z < -0.99 && graph[hit.collider.unwrap()].global_position().y == 5.0);
        let miss = CameraMode::crosshair(graph, player, 5.0).unwrap();
        assert!(miss.collider.is_none() && (4.5..5.5).contains(&miss.point.z), "{miss:?}");
    }
}

/// Sprints for a second, and then crouches for two.
fn slide_on(solids: impl IntoIterator<Item = Solid>, hertz: f64) -> Rig {
    // With the default, it would slow to exactly the speed that ends it, at the end of a tick.
    let modes = Loadout::default().with_mode(Slide { friction: 4.9, ..Slide::default() }).modes;
    let mut rig = Rig { modes, ..Rig::new(solids, [0.0; 3]) }.at_rate(hertz);
    rig.run(1.0, forward().with(Button::Sprint)).run(2.0, Command::default().with(Button::Crouch));
    rig
}

#[test]
fn a_slide_is_as_long_as_its_friction_says_at_any_tick_rate_and_on_a_moving_platform() {
    let by = DVec3::new(20.0, 5.0, -30.0);
    let moving = floor().with_motion(Motion::Shuttle { by, seconds: 3.0, pause: 1.0 }).unwrap();
    for hertz in [30.0, 240.0] {
        let still = slide_on([floor()], hertz);
        let last = still.steps.iter().rfind(|it| it.body.mode.name() == "slide");
        let from = still.steps[hertz as usize - 1].body.feet.z;
        // From 7.5 m/s to the crouching 2.5 m/s, at 4.9 m/s².
        assert_near(last.unwrap().body.feet.z - from, (7.5 * 7.5 - 2.5 * 2.5) / 9.8, 7.5 / hertz);
        let carried = slide_on([moving.clone()], hertz);
        assert!(
            carried.body.feet.abs_diff_eq(still.body.feet + by, 1e-4),
            "{} and {}",
            carried.body.feet,
            still.body.feet
        );
        assert_eq!(carried.events(), still.events());
    }
}

#[test]
fn a_slide_ends_when_crouch_is_let_go_and_sets_off_a_pad() {
    let sliding = |solids: Vec<Solid>| {
        let mut rig = Rig { modes: everything().modes, ..Rig::new(solids, [0.0; 3]) };
        rig.run(1.0, forward().with(Button::Sprint)).run(0.2, forward().with(Button::Crouch));
        assert_eq!(rig.body.mode.name(), "slide");
        rig
    };
    assert_eq!(sliding(vec![floor()]).tick(forward()).body.mode.name(), "ground");

    let mut traits = Traits::default();
    traits.pad = Some(Pad::Launch(DVec3::Y * 9.0));
    let pad = block([-1.0, 0.0, 9.0], [1.0, 0.02, 10.0]).with_traits(traits);
    let mut rig = sliding(vec![floor(), pad]);
    assert!(rig.run(0.6, forward().with(Button::Crouch)).body.feet.y > 1.0, "{:?}", rig.body);
}

#[test]
fn each_mode_is_predicted_without_a_correction_at_100_ms_and_5_percent_loss_and_is_seen_by_others()
{
    let (ahead, left) = (forward(), Command::default().toward(DVec2::X));
    let (sprint, crouch) = (ahead.with(Button::Sprint), ahead.with(Button::Crouch));
    let back = Command::default().toward(DVec2::NEG_Y);
    let runs = [
        (
            "ladder",
            tower(),
            DVec3::ZERO,
            [ahead, ahead, ahead, back, back, ahead.with(Button::Jump)],
        ),
        ("swim", pool(), DVec3::new(-6.0, 4.3, 0.0), [left, left, crouch, left, back, left]),
        (
            "slide",
            vec![floor()],
            DVec3::ZERO,
            [sprint, crouch, sprint, crouch.toward(DVec2::X), back, back],
        ),
    ];
    for (mode, mut solids, feet, commands) in runs {
        // The watcher has a place of its own, so that the two never touch.
        solids.push(block([-40.0, 0.0, -40.0], [-30.0, 20.0, -30.0]));
        let station = |feet| {
            Station::new("a".into(), Placement { feet, yaw: 0.0 }, Vec::new(), Claim::Section)
        };
        let level = Level::new(
            World::new(solids),
            [DVec3::new(-35.0, 20.0, -35.0), feet].map(station).into(),
        );
        let mut net = SimulatedNetwork::new(&level, Rules::new("modes", everything()), 2, 1);
        let (lossy, seen) =
            (Conditions::new(100.0, 0.0, 5.0), Rc::new(RefCell::new(BTreeSet::new())));
        let record = seen.clone();
        net.join(
            lossy,
            Box::new(move |client| {
                record
                    .borrow_mut()
                    .extend(client.remotes().map(|it| it.character.body().mode.name()));
                client.play(|character, context| character.tick(&Command::default(), context));
            }),
        );
        net.join(
            lossy,
            Box::new(move |client| {
                let tick = client.stats().ticks as usize;
                if tick.is_multiple_of(480) {
                    client.go_to_station(1);
                }
                client.play(|character, context| character.tick(&commands[tick / 80 % 6], context));
            }),
        );
        net.run(60.0);
        assert!(seen.borrow().contains(mode), "{mode}: {seen:?}");
        let stats: Vec<_> =
            net.clients().map(|it| (it.stats().ticks > 3000, it.stats().corrections)).collect();
        assert_eq!(stats, [(true, 0); 2], "{mode}");
    }
}

#[test]
fn random_play_with_every_mode_breaks_no_invariant() {
    let loadout = everything();
    let levels = [tower(), pool()].map(|solids| Soak::new(World::new(solids), &loadout, 1));
    for mut soak in levels.into_iter().chain([Soak::on_terrain(&loadout, 1)]).map(Option::unwrap) {
        if let Err(failure) = (0..100_000).try_for_each(|_| soak.tick()) {
            panic!("{}", failure.scenario("level", "athletic"));
        }
    }
}

#[test]
fn reach_finds_a_gap_that_only_a_slide_crosses() {
    // Under this roof nothing can jump, and a crouched walk falls short.
    let world = World::new([
        block([-2.0, -1.0, -9.0], [2.0, 0.0, 0.0]),
        block([-9.0, 1.25, -1.5], [9.0, 9.0, 0.5]),
        block([-2.0, -3.0, 2.3], [2.0, -2.0, 9.0]),
    ]);
    let mut options = Options::default();
    options.from.feet.z = -7.0;
    for (loadout, expected) in [(everything(), Some(Move::Mode)), (Loadout::default(), None)] {
        let reach = Reach::explore(&world, &loadout, &options, &mut |_| {}).unwrap();
        assert_eq!(reach.easiest_move_to(DVec3::new(0.0, -2.0, 7.0)), expected);
    }
}
