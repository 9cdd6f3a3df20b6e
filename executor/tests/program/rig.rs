//! `executor rig`, and the commands that take its file.

use std::fs;

use footwork_testing::characters::{Naming, TestCharacter, TestClip};

#[cfg(target_os = "linux")]
use crate::display::Display;
use crate::run::{assert_refused, executor, finish, folder_with};

const RUN: &str = "(solids: [Box(center: (0, -0.5, 0), size: (40, 1, 40))], steps: [(seconds: 1, stick: (0, 1))])";

#[test]
fn the_file_that_it_writes_works_from_another_folder_and_is_not_replaced_unasked() {
    let folder = folder_with(&[("run.ron", RUN)]);
    let clips = vec![TestClip::in_place("Run", 3.5, 0.7)];
    TestCharacter { naming: Naming::Unreal, clips, ..TestCharacter::default() }
        .write(&folder.path().join("my hero.fbx"));
    let rig = |more: &[&str]| {
        executor(
            folder.path(),
            &[&["rig", "my hero.fbx", "--output", "rigs/new/hero.rig"], more].concat(),
        )
    };
    let said = finish(&mut rig(&[]));
    for line in [
        "found by their names",
        "thigh_l, calf_l, foot_l, ball_l",
        "+Z, with +Y up",
        "1.8 metres",
        "With --own-clips: my hero.fbx",
    ] {
        assert!(said.status == 0 && said.out.contains(line), "{line}: {}{}", said.out, said.err);
    }
    let played = || {
        finish(&mut executor(
            folder.path(),
            &["sim", "run.ron", "--rig", "rigs/new/hero.rig", "--trace", "-"],
        ))
        .out
    };
    let borrowed = played();
    assert_eq!(borrowed.lines().count(), 60);
    assert_refused(&mut rig(&["--own-clips"]), "Add --force");
    assert_eq!(finish(&mut rig(&["--own-clips", "--force"])).status, 0);
    assert!(played().lines().count() == 60 && played() != borrowed);
}

#[test]
fn what_is_no_humanoid_is_refused_and_nothing_is_written() {
    let folder = folder_with(&[
        ("a.gltf", r#"{"asset": {"version": "2.0"}, "nodes": [{}]}"#),
        ("b.fbx", "hello"),
    ]);
    assert_refused(
        &mut executor(folder.path(), &["rig", "a.gltf", "-o", "x/a.rig"]),
        "a.gltf: is not a humanoid: it has no skeleton",
    );
    assert_refused(
        &mut executor(folder.path(), &["rig", "b.fbx"]),
        "b.fbx: is not a usable FBX file",
    );
    assert_refused(
        &mut executor(folder.path(), &["rig", "a.gltf", "-o", "a.gltf"]),
        "must end in .rig",
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn check_measures_the_drawn_head() {
    let folder = folder_with(&[]);
    let clips = vec![TestClip { head_yaw: 25.0, ..TestClip::in_place("Idle", 0.0, 2.0) }];
    TestCharacter { clips, ..TestCharacter::default() }.write(&folder.path().join("hero.glb"));
    assert_eq!(finish(&mut executor(folder.path(), &["rig", "hero.glb", "--own-clips"])).status, 0);
    let report = finish(&mut executor(folder.path(), &["check", "--rig", "hero.rig"]));
    let line = report.out.lines().find(|it| it.contains("third_person.head_follows")).unwrap();
    assert!(report.status == 1 && line.contains("FAIL") && line.contains("25"), "{line}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_character_with_no_material_is_drawn_in_the_window() {
    let (display, folder) = (Display::start(&[]), folder_with(&[("run.ron", RUN)]));
    let picture = |character: TestCharacter| {
        character.write(&folder.path().join("hero.vrm"));
        let arguments = ["--character", "hero.vrm", "--scenario", "run.ron", "--picture", "a.png"];
        let run = finish(&mut display.game(folder.path(), &arguments));
        assert_eq!((run.status, run.err.as_str()), (0, ""));
        image::open(folder.path().join("a.png")).unwrap().into_rgb8()
    };
    let with = TestCharacter { naming: Naming::Vrm(1), ..TestCharacter::default() };
    let (without, with) =
        (picture(TestCharacter { has_mesh: false, ..with.clone() }), picture(with));
    // Above the horizon there is no shadow, so what differs there is the body.
    let above = |it: &(u32, u32, &image::Rgb<u8>)| it.1 < 270 * 3 / 5;
    let differing = with
        .enumerate_pixels()
        .filter(above)
        .filter(|it| without.get_pixel(it.0, it.1) != it.2)
        .count();
    assert!((200..8000).contains(&differing), "{differing}");
}
