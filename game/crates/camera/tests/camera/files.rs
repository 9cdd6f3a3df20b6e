//! The camera's files: what is refused, and what is not.

use super::*;

const BASE: &str = "base: \"DATA/cameras/third_person.camera\"";

#[track_caller]
fn assert_refused<T: Linked>(text: &str, parts: &[&str]) {
    let error = read::<T>(text).err().unwrap();
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn every_shipped_file_is_accepted() {
    let paths = |folder| fs::read_dir(data(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut read = 0;
    for path in ["cameras", "shakes", "sequences"].into_iter().flat_map(paths) {
        match path.extension().unwrap().to_str().unwrap() {
            "camera" | "preset" => drop(Preset::load(&path).unwrap()),
            "cameras" => drop(Settings::load(&path).unwrap()),
            "shake" => drop(Shake::load(&path).unwrap()),
            "sequence" => drop(Sequence::load(&path).unwrap()),
            _ => continue,
        }
        read += 1;
    }
    assert!(read > 15);
}

#[test]
fn a_camera_mode_with_none_of_the_sections_gives_the_shot_that_its_offsets_say() {
    let mode = "(field_of_view: 90, blend_seconds: 0.25, mount: Arm(below_top: 0.32, length: 4, right: -0.5, up: 0.3),
        look: (yaw_dead_zone: 45, carry_dead_zone: 70, moving_dead_zone_scale: 0.35, max_turn_rate: 540, recentre_rate: 90,
        recentring: Body, pitch_min: -80, pitch_max: 70, spine_pitch_share: 0.5))";
    let mut sim = CameraSim::in_the_open().with_rig(read(mode).unwrap());
    let shot = sim.go([0.0, 1.0], &[Button::Sprint]).after(1.0);
    assert!(
        (shot.position - sim.character.pose(sim.clock.blend()).feet)
            .abs_diff_eq(DVec3::new(0.5, 1.9, -4.0), 1e-9)
    );
}

#[test]
fn priorities_in_the_wrong_order_are_refused_at_their_line() {
    assert_refused::<Preset>(
        "(\nladder: (\ndevice: 2,\nview_mode: 1))",
        &["mine.preset:4", "`view_mode` is 1", "above `device` (2)"],
    );
    assert_refused::<Preset>("(ladder: (volume: 15))", &["`volume` is 15", "could never win"]);
    assert_refused::<Preset>("(ladder: (sequence: 30))", &["other than `state`", "one winner"]);
}

#[test]
fn a_target_beyond_the_slide_limit_and_a_resting_pitch_beyond_the_limits_are_refused() {
    let far = format!(
        "({BASE},\nmount: Arm(below_top: 0.3, length: 9),\ncomposition: (screen_target: (0.4, 0.81), max_slide: 2.2))"
    );
    assert_refused::<CameraRig>(
        &far,
        &["mine.camera:3", "`max_slide` is 2.2", "5.46 m that `screen_target` needs"],
    );
    assert_refused::<CameraRig>(
        &format!("({BASE},\npitch: (resting: 75))"),
        &["mine.camera:2", "`resting` is 75", "-80 to 70"],
    );
}

#[test]
fn what_is_only_unusual_is_not_refused() {
    // A target that the eyes never use, a look-ahead far slower than the lag, and a rig for one device.
    third_person(
        "mount: Eyes(below_top: 0.1, forward: 0), composition: (screen_target: (9, 9), max_slide: 0)",
    );
    third_person("lag: (seconds: 0.01, look_ahead: 2), exposure: (darkest: 3, brightest: -3)");
    read::<Preset>("(pad: \"DATA/cameras/sprint.camera\")").unwrap();
}

#[test]
fn other_mistakes_name_the_file_the_line_and_the_cause() {
    assert_refused::<CameraRig>(
        "(\nbase: \"mine.camera\")",
        &["mine.camera:2", "leads back to itself"],
    );
    assert_refused::<CameraRig>(
        "(\nbase: \"gone.camera\")",
        &["mine.camera:2", "gone.camera: cannot be read"],
    );
    assert_refused::<CameraRig>("(widen: 3)", &["`field_of_view` is missing", "`base`"]);
    assert_refused::<CameraRig>(
        &format!("({BASE}, lag: (second: 1))"),
        &["did you mean `seconds`"],
    );
    assert_refused::<CameraRig>(
        &format!("({BASE}, collision: (feelers: NaN))"),
        &["`feelers` is NaN"],
    );
    assert_refused::<CameraRig>(
        &format!("({BASE}, composition: (screen_target: (NaN, 0)))"),
        &["`screen_target`"],
    );
    assert_refused::<CameraRig>(
        &format!("({BASE}, ambient: (shake: \"DATA/shakes/dash.shake\", weight: 1))"),
        &["must loop"],
    );
    assert_refused::<Preset>("(rig: \"DATA/shakes/dash.shake\")", &["must be a .camera file"]);
    assert_refused::<Shake>(
        "(wave: Noise(hertz: 1),\nenvelope: [(1, 1), (0.5, 0)])",
        &["mine.shake:2", "in order"],
    );
    assert_refused::<Settings>("(motion_scale: 2)", &["`motion_scale` is 2"]);
    let backwards =
        "(sections: [\n(from: 0, to: 1, track: Cinematic),\n(from: 3, to: 2, track: Transition)])";
    assert_refused::<Sequence>(backwards, &["mine.sequence:3", "in section 2, `to` is 2"]);
}
