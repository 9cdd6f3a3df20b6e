//! A scene that changes during play, dynamic bodies, and characters that meet.

use footwork::{Character, Movement, Platform, PlatformKind};
use footwork_controller::{glam::DVec2, movement::Command};
use footwork_input::Key;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};

use crate::{
    colliders::add_collider,
    play::{Play, WINDOW, assert_near, reader},
};

fn place(play: &mut Play, prefab: &str, at: [f32; 3], size: [f32; 3]) -> Handle<Node> {
    let prefab = play.reader.prefab(format!("data/prefabs/{prefab}.rgs").as_ref()).unwrap();
    let node = prefab.instantiate_at(&mut play.scene, at.into(), UnitQuaternion::identity());
    play.scene.graph[node].set_scale(size.into());
    play.scene.graph.update_hierarchical_data();
    node
}

/// The player at the origin, on a floor that is one scaled block, which was added during play.
fn yard() -> (Play, Handle<Node>) {
    let (reader, mut scene) = (reader(), Scene::new());
    let player = reader.prefab("data/prefabs/player.rgs".as_ref()).unwrap().instantiate(&mut scene);
    scene.graph[player].set_name("Player");
    let mut play = Play::new(reader, scene);
    let floor = place(&mut play, "block", [0.0, -0.5, 10.0], [30.0, 1.0, 60.0]);
    assert!(play.run(0.1).body().is_grounded());
    (play, floor)
}

fn position(play: &Play, prefab: Handle<Node>) -> Vector3<f32> {
    play.scene.graph.find_by_name(prefab, "Body").unwrap().1.global_position()
}

#[test]
fn colliders_that_are_added_moved_resized_and_removed_are_followed() {
    let (mut play, floor) = yard();
    let wall = place(&mut play, "block", [0.0, 1.0, 3.0], [9.0, 4.0, 1.0]);
    assert_near(play.hold(Key::KeyW).run(1.0).body().feet.z, 2.5 - 0.425, 1e-4);

    for frame in 1..=30_u8 {
        play.scene.graph[wall].set_position_xyz(0.0, 1.0, 3.0 - f32::from(frame) * 0.05);
        play.frame(1.0 / 60.0);
    }
    assert_near(play.run(0.1).body().feet.z, 1.0 - 0.425, 1e-4);

    play.scene.graph[wall].set_scale_xyz(9.0, 4.0, 0.2);
    assert_near(play.run(0.5).body().feet.z, 1.4 - 0.425, 1e-4);

    play.scene.graph.remove_node(wall);
    assert!(play.run(1.0).body().feet.z > 4.0);
    play.scene.graph[floor].set_enabled(false);
    assert!(play.run(0.5).body().feet.y < -1.0);
}

#[test]
fn a_bad_collider_added_during_play_is_reported_until_it_is_mended() {
    let (mut play, _) = yard();
    let collider = add_collider(&mut play.scene.graph, ColliderShape::ball(0.0));
    assert!(
        play.run(0.2).runtime.problems()[0]
            .to_string()
            .contains("collider `Body/Collider`: it has no volume")
    );
    play.scene.graph[collider].set_shape(ColliderShape::ball(0.1));
    assert_eq!(play.run(0.2).runtime.problems(), []);
}

#[test]
fn a_platform_script_carries_the_body_and_moves_its_node() {
    let (mut play, floor) = yard();
    let mut script = Platform::default();
    (*script.kind, *script.degrees_per_second) = (PlatformKind::Spin, 30.0);
    play.scene.graph[floor].add_script(script);
    let from = play.run(0.5).body();
    let to = play.run(1.0).body();
    assert_near(to.facing - from.facing, 30.0, 0.01);
    assert_near(to.feet.with_y(0.0).distance([0.0, 0.0, 10.0].into()), 10.0, 1e-4);
    let ahead = play.scene.graph[floor].look_vector();
    // It turns with the level's clock, which has run for 1.6 s. Nodes are drawn a tick behind.
    assert_near(ahead.x.atan2(ahead.z).to_degrees(), 30.0 * (1.6 - 1.0 / 60.0), 0.01);
}

#[test]
fn crates_and_balls_rest_on_a_scaled_block_and_are_pushed_along_it() {
    for prefab in ["crate", "ball"] {
        let (mut play, _) = yard();
        let loose = place(&mut play, prefab, [0.0, 1.5, 3.0], [1.4; 3]);
        play.run(2.0);
        assert_near(position(&play, loose).y, 0.7, 0.02);
        let body = play.hold(Key::KeyW).run(3.0).body();
        assert!(
            position(&play, loose).z > 7.0 && body.feet.z > 6.0 && body.feet.y < 0.01,
            "{prefab}"
        );
    }
}

#[test]
fn a_crate_bears_a_body_and_cannot_be_pushed_through_a_wall() {
    let (mut play, _) = yard();
    let loose = place(&mut play, "crate", [0.0, 0.5, 3.0], [1.0; 3]);
    place(&mut play, "block", [0.0, 1.0, 6.0], [9.0, 4.0, 0.2]);
    play.scene.graph[play.player].set_position_xyz(0.0, 1.5, 3.0);
    let standing = play.run(2.0).body();
    assert!(standing.is_grounded());
    assert_near(standing.feet.y, 1.005, 0.01);

    play.scene.graph[play.player].set_position_xyz(0.0, 0.0, 0.0);
    let pushed = play.hold(Key::KeyW).run(4.0).body();
    assert_near(position(&play, loose).z, 5.4, 0.02);
    assert_near(pushed.feet.z, 4.9 - 0.425, 0.03);
}

#[test]
fn a_falling_crate_does_not_pass_through_a_body_or_shove_it() {
    let (mut play, _) = yard();
    let loose = place(&mut play, "crate", [0.0, 3.0, 0.0], [1.0; 3]);
    let body = play.run(0.7).body();
    assert!(position(&play, loose).y > 2.2 && body.feet.length() < 0.01);
}

#[test]
fn one_character_blocks_another() {
    let (mut play, _) = yard();
    let other = place(&mut play, "player", [0.0, 0.0, 6.0], [1.0; 3]);
    play.scene.graph[other].try_get_script_mut::<Character>().unwrap().command =
        Some(Command::default().toward(DVec2::NEG_Y));
    let player = play.hold(Key::KeyW).run(2.0).body();
    let other = play.scene.graph[other].try_get_script::<Movement>().unwrap().body().unwrap();
    assert_near(other.feet.z - player.feet.z, 0.84, 0.01);
}

#[test]
fn with_physics_locked_to_the_ticks_a_force_and_a_kinematic_body_still_work() {
    for ticks_a_frame in [1, 6] {
        let mut play = Play::gym();
        let [pushed, lift] =
            [(RigidBodyType::Dynamic, 3.0), (RigidBodyType::KinematicVelocityBased, 0.0)].map(
                |(kind, x)| {
                    let graph = &mut play.scene.graph;
                    let shape = ColliderShape::cuboid(0.5, 0.5, 0.5);
                    let collider =
                        ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph);
                    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider));
                    let body = body
                        .with_body_type(kind)
                        .with_gravity_scale(0.0)
                        .with_can_sleep(false)
                        .build(graph);
                    graph[body].set_position_xyz(x, 2.0, 0.0);
                    body
                },
            );
        play.scene.graph[play.player].set_position_xyz(0.0, 2.5, 0.0);
        play.scene.graph.update_hierarchical_data();
        play.run(0.2);
        play.scene.graph[lift].set_lin_vel(Vector3::y());
        // As in the engine: scripts and the scene's update come first, and then a frame's ticks.
        for _ in 0..60 / ticks_a_frame {
            for _ in 0..ticks_a_frame {
                play.scene.graph[pushed].apply_force(Vector3::y() * 4.0);
                play.scene.update(WINDOW, 1.0 / 60.0, Default::default());
            }
            play.runtime.frame(&mut play.scene.graph, f64::from(ticks_a_frame) / 60.0, WINDOW);
        }
        // A cubic metre of 1 kg, and 1 kg of the body's own, under 4 N for a second.
        assert_near(play.scene.graph[pushed].lin_vel().y, 2.0, 0.01);
        assert_near(play.body().feet.y, 3.505, 0.01);
    }
}
