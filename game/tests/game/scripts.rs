use std::fs;

use footwork::{CameraMode, Character, Movement, TuningAsset, pad_event};
use footwork_camera::View;
use footwork_controller::{
    glam::DVec2,
    movement::{Button, Command, Event},
};
use footwork_input::{InputEvent, Key};
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    resource::model::ModelResourceExtension,
    scene::{camera::Camera, node::Node},
};
use gilrs::{Axis, EventType};

use crate::play::{Play, assert_near};

fn camera<'a>(play: &'a Play, of: &Node) -> &'a Camera {
    &play.scene.graph[*of.try_get_script::<CameraMode>().unwrap().camera]
}

#[test]
fn removing_the_movement_script_stops_movement() {
    let mut play = Play::gym();
    play.hold(Key::KeyW).run(1.0);
    let node = &mut play.scene.graph[play.player];
    assert_near(node.global_position().z, 4.0 - 16.0 / 40.96, 0.07);

    let index = node.scripts().position(|script| script.cast::<Movement>().is_some()).unwrap();
    node.remove_script(index);
    let player = play.player;
    let stopped = play.run(0.1).scene.graph[player].global_position();
    assert_eq!(play.run(1.0).scene.graph[player].global_position(), stopped);
}

#[test]
fn swapping_the_tuning_changes_the_speed() {
    let mut play = Play::gym();
    assert_near(play.hold(Key::KeyW).run(0.5).body().speed(), 4.0, 1e-9);
    let athletic = play.reader.resources().request("data/tuning/athletic.tuning");
    let athletic = fyrox::core::futures::executor::block_on(athletic).unwrap();
    *play.movement().tuning = Some(athletic);
    assert_near(play.run(0.5).body().speed(), 4.5, 1e-9);
}

#[test]
fn a_second_instance_of_the_prefab_moves_by_itself() {
    let mut play = Play::gym();
    let prefab = play.reader.prefab("data/prefabs/player.rgs".as_ref()).unwrap();
    let second = prefab.instantiate_at(
        &mut play.scene,
        Vector3::new(3.0, 1.0, 0.0),
        UnitQuaternion::identity(),
    );
    play.hold(Key::KeyW).run(1.0);
    assert!(play.body().feet.z > 3.0);
    assert_near(
        (play.scene.graph[second].global_position() - Vector3::x() * 3.0).norm(),
        0.005,
        1e-4,
    );
    assert!(camera(&play, &play.scene.graph[play.player]).is_enabled());
    assert!(!camera(&play, &play.scene.graph[second]).is_enabled());

    let command = Command::default().toward(DVec2::X).with(Button::Sprint).with(Button::Jump);
    play.scene.graph[second].try_get_script_mut::<Character>().unwrap().command = Some(command);
    play.run(2.0);
    let body = *play.scene.graph[second].try_get_script::<Movement>().unwrap().body().unwrap();
    assert!(body.is_grounded() && body.feet.x > 10.0 && body.velocity.x == 5.0, "{body:?}");
    assert_eq!(play.body().feet.x, 0.0);
}

#[test]
fn gilrs_events_move_turn_and_jump_the_character() {
    let mut play = Play::gym();
    let code = gilrs::Button::South.to_nec().unwrap();
    let send = |play: &mut Play, event| {
        let event = gilrs::Event::new(serde_json::from_str("0").unwrap(), event);
        play.runtime.input.devices.handle(pad_event(&event).unwrap());
    };
    send(&mut play, EventType::AxisChanged(Axis::LeftStickY, 1.0, code));
    assert_near(play.run(0.5).body().velocity.z, 4.0, 1e-9);

    send(&mut play, EventType::ButtonPressed(gilrs::Button::South, code));
    play.frame(1.0 / 60.0);
    assert_eq!(play.movement().events(), [Event::Jump { coyote: false, buffered: false }]);

    send(&mut play, EventType::ButtonPressed(gilrs::Button::DPadDown, code));
    send(&mut play, EventType::AxisChanged(Axis::RightStickX, 1.0, code));
    play.run(0.25);
    assert_eq!(play.runtime.view(), Some(View::ThirdPerson));
    let ahead = camera(&play, &play.scene.graph[play.player]).look_vector();
    // The pad's rig runs 0.02 s ahead of a turn.
    assert_near(ahead.x.atan2(ahead.z).to_degrees(), -220.0 * 0.27, 0.1);

    send(&mut play, EventType::Disconnected);
    assert_eq!(play.run(1.0).body().speed(), 0.0);
}

#[test]
fn mouse_look_reaches_the_camera_on_a_frame_with_no_tick() {
    let mut play = Play::gym();
    play.frame(0.001);
    play.runtime.input.devices.handle(InputEvent::MouseMotion(DVec2::new(-900.0, 0.0)));
    play.runtime.frame(&mut play.scene.graph, 0.001, crate::play::WINDOW);
    let view = camera(&play, &play.scene.graph[play.player]).view_matrix();
    assert_near(view.transform_vector(&Vector3::x()).z, -1.0, 1e-5);
}

#[test]
fn a_saved_tuning_takes_effect_and_a_bad_one_is_reported_and_ignored() {
    let mut play = Play::gym();
    let folder = tempfile::tempdir().unwrap();
    let (path, text) =
        (folder.path().join("mine.tuning"), fs::read_to_string("data/tuning/gym.tuning").unwrap());
    let save = |walk: &str| fs::write(&path, text.replace("walk_speed: 4.0", walk)).unwrap();
    save("walk_speed: 4");
    *play.movement().tuning = Some(TuningAsset::load(&path).unwrap());
    play.hold(Key::KeyA).run(0.5);

    save("walk_speed: 3.25");
    assert_near(play.run(0.3).body().speed(), 3.25, 1e-9);

    save("walk_speed: quickly");
    assert_near(play.run(0.3).body().speed(), 3.25, 1e-9);
    assert!(play.runtime.problems()[0].to_string().contains("mine.tuning:4: "));

    save("walk_speed: 3");
    assert_near(play.run(0.3).body().speed(), 3.0, 1e-9);
    assert_eq!(play.runtime.problems(), []);
}

#[test]
fn moving_the_node_teleports_and_a_fall_returns_to_the_last_station() {
    let mut play = Play::gym();
    for (place, seconds) in [([7.5, 0.0, 9.5], 0.1), ([200.0, 0.0, 0.0], 2.5)] {
        play.scene.graph[play.player].set_position(place.into());
        play.run(seconds);
    }
    assert_eq!(play.body().checkpoint.feet.to_array(), [7.5, 0.0, 9.0]);
    assert!(play.body().is_grounded() && play.body().feet.x == 7.5);
}

#[test]
fn one_frame_a_second_covers_the_same_ground_as_sixty() {
    let (mut slow, mut fast) = (Play::gym(), Play::gym());
    slow.hold(Key::KeyA);
    (0..3)
        .for_each(|_| slow.runtime.frame(&mut slow.scene.graph, 1.0, crate::play::WINDOW).clear());
    assert_eq!(slow.body(), fast.hold(Key::KeyA).run(3.0).body());
}
