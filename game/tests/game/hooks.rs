//! Wall running and the hooks, through the scripts and Fyrox's own physics.

use footwork::WallRun;
use footwork_controller::{
    glam::{DVec2, DVec3},
    movement::{Change, Effect, EffectId, Lasting, Mode, RootMotion, Stat},
};
use footwork_input::{InputEvent, Key};
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    graph::SceneGraph,
};

use crate::play::{Play, assert_near};

fn tap(play: &mut Play, key: Key) {
    play.hold(key).runtime.input.devices.handle(InputEvent::Key(key, false));
}

/// The gym, with the player at a node's place and facing its way, moved by `offset` in its axes.
fn at(name: &str, offset: [f32; 3]) -> Play {
    let mut play = Play::gym();
    let node = play.scene.graph.find_by_name_from_root(name).unwrap().1;
    let ahead = node.look_vector();
    let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), ahead.x.atan2(ahead.z));
    let place = node.global_position() + turn * Vector3::from(offset);
    play.scene.graph[play.player].set_position(place);
    play.scene.graph[play.player].set_rotation(turn);
    play
}

#[test]
fn only_a_character_with_the_wall_run_script_runs_on_walls() {
    for has_script in [true, false] {
        let mut play = at("Station left", [0.0, 0.0, 9.0]);
        let node = &mut play.scene.graph[play.player];
        if !has_script {
            let index =
                node.scripts().position(|script| script.cast::<WallRun>().is_some()).unwrap();
            node.remove_script(index);
        }
        play.hold(Key::KeyW).hold(Key::ShiftLeft).run(0.5).hold(Key::Space);
        assert_eq!(matches!(play.run(0.3).body().mode, Mode::WallRun(_)), has_script);
    }
}

#[test]
fn another_script_can_use_every_hook() {
    let mut play = Play::gym();
    let haste = Effect {
        id: EffectId(1),
        stat: Stat::MoveSpeed,
        change: Change::Add(0.5),
        lasting: Lasting::Held,
    };
    play.run(0.1)
        .movement()
        .body_mut()
        .unwrap()
        .start_root_motion(RootMotion::move_to(DVec2::new(3.0, -1.0), 0.2));
    assert_near(
        play.run(0.2).body().feet.with_y(0.0).distance(DVec3::new(3.0, 0.0, -1.0)),
        0.0,
        1e-6,
    );
    play.movement().body_mut().unwrap().apply_effect(haste).unwrap();
    assert_near(play.hold(Key::KeyA).run(1.0).body().speed(), 6.0, 1e-6);
    play.movement().body_mut().unwrap().launch(DVec3::Y * 8.0);
    assert!(play.run(0.3).body().feet.y > 1.3);
    play.movement().body_mut().unwrap().set_downed(Some(Lasting::Held));
    assert_eq!(play.run(1.5).body().speed(), 0.0);
}

#[test]
fn the_gyms_mud_slows_and_its_pads_launch_and_down() {
    assert_near(at("Mud", [0.0, 0.08, -5.0]).hold(Key::KeyW).run(1.0).body().speed(), 2.0, 1e-4);
    assert!(at("Launch pad", [0.0, 0.03, 0.0]).run(1.2).body().feet.y > 2.4);
    assert!(at("Downing pad", [0.0, 0.03, 0.0]).run(1.0).body().is_downed());
}

#[test]
fn the_crate_is_carried_along_and_thrown() {
    let mut play = at("Crate to carry", [0.0, -0.3, -1.2]);
    let group = play.scene.graph.find_by_name_from_root("Crate to carry").unwrap().0;
    let body = play.scene.graph.find_by_name(group, "Body").unwrap().0;
    let from_player = |play: &Play| {
        play.scene.graph[body].global_position() - play.scene.graph[play.player].global_position()
    };
    tap(play.run(0.5), Key::KeyF);
    assert_near(play.run(0.5).hold(Key::KeyW).run(1.0).body().speed(), 4.0 * 0.7, 1e-4);
    assert_near(from_player(&play).y, 1.05, 0.1);
    assert_near(from_player(&play).xz().norm(), 0.87, 0.15);

    play.runtime.input.devices.handle(InputEvent::Key(Key::KeyW, false));
    assert!(
        play.hold(Key::KeyG).run(1.5).body().carrying().is_none()
            && from_player(&play).xz().norm() > 4.0
    );
}
