//! The camera's scripts and files in a scene.

use std::{fs, sync::Arc};

use footwork::{CameraMode, CameraModeAsset, CameraSettingsAsset, Character};
use footwork_camera::{Request, Shake};
use footwork_controller::{feedback::Feedback, glam::DVec3};
use footwork_input::Key;
use fyrox::{
    graph::SceneGraph,
    scene::camera::{Camera, Exposure, Projection},
};

use crate::play::{Play, assert_near};

fn script(play: &mut Play) -> &mut CameraMode {
    play.scene.graph[play.player].try_get_script_mut().unwrap()
}

fn camera(play: &mut Play) -> &Camera {
    let handle = *script(play).camera;
    &play.scene.graph[handle]
}

/// Degrees across a 16:9 window.
fn fov(play: &mut Play) -> f64 {
    let Projection::Perspective(lens) = camera(play).projection() else { panic!() };
    2.0 * (f64::from(lens.fov / 2.0).tan() * 16.0 / 9.0).atan().to_degrees()
}

/// In third person, beside the camera wing's node of this name.
fn at(name: &str) -> Play {
    let mut play = Play::gym();
    let wing = play.scene.graph.find_by_name_from_root("Camera wing").unwrap().0;
    let group = play.scene.graph.find_by_name(wing, name).unwrap().0;
    let place = play.scene.graph.find_by_name(group, "Camera volume").unwrap().1.global_position();
    script(&mut play).ask(Request::ToggleView);
    play.run(0.1);
    play.scene.graph[play.player].set_position_xyz(place.x, 0.0, place.z);
    play.run(0.1);
    play
}

#[test]
fn the_wings_volumes_claim_the_camera_set_off_the_blast_and_start_the_tour() {
    assert_eq!(at("Lane passage").camera_rig(), "corridor");
    assert_eq!(at("Blast").runtime.camera_report().unwrap().shakes, 1);
    let mut play = at("Tour");
    assert!(play.runtime.cinematic().is_some_and(|tour| tour.caption.contains("Stairs")));
    assert!(play.hold(Key::Space).run(0.1).runtime.cinematic().is_none());
}

#[test]
fn exposure_reaches_the_renderer_only_when_the_project_allows_it_and_is_given_back() {
    let mut play = at("Lane volume");
    assert_eq!(camera(play.run(1.0)).exposure(), Exposure::Manual(1.0));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.cameras");
    fs::write(&path, "(allow_exposure: true)").unwrap();
    *script(&mut play).settings = Some(CameraSettingsAsset::load(&path).unwrap());
    assert_eq!(camera(play.run(0.1)).exposure(), Exposure::Manual(0.3_f32.exp2()));
    assert_eq!(camera(play.hold(Key::KeyV).run(1.0)).exposure(), Exposure::Manual(1.0));
}

#[test]
fn saving_a_file_that_a_rig_is_based_on_takes_effect_and_a_bad_one_is_reported() {
    let (mut play, folder) = (Play::gym(), tempfile::tempdir().unwrap());
    let [base, rig] = ["base.camera", "mine.camera"].map(|name| folder.path().join(name));
    let text = fs::read_to_string("data/cameras/first_person.camera").unwrap();
    fs::write(&base, &text).unwrap();
    fs::write(&rig, "(base: \"base.camera\", widen: 5)").unwrap();
    *script(&mut play).first_person = Some(CameraModeAsset::load(&rig).unwrap());
    assert_near(fov(play.run(0.1)), 95.0, 1e-3);

    fs::write(&base, text.replace("field_of_view: 90", "field_of_view: 100")).unwrap();
    assert_near(fov(play.run(0.4)), 105.0, 1e-3);
    fs::write(&base, text.replace("field_of_view: 90", "field_of_view: 1000")).unwrap();
    assert_near(fov(play.run(0.4)), 105.0, 1e-3);
    assert!(
        play.runtime.problems()[0].to_string().contains("base.camera:3: `field_of_view` is 1000")
    );
}

#[test]
fn a_script_kicks_the_camera_by_asking_it_or_without_naming_it() {
    let mut play = Play::gym();
    script(play.run(0.1))
        .ask(Request::Shake { shake: Arc::new(Shake::kick(DVec3::ZERO, -4.0)), strength: 1.0 });
    assert_near(fov(play.run(5.0 / 60.0)), 86.1, 0.1);
    let player = play.run(2.0).player;
    play.scene.graph[player].try_get_script_mut::<Character>().unwrap().feel(Feedback::Dash);
    assert!(fov(play.run(0.1)) > 95.0);
}
