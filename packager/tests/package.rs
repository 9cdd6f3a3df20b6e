//! Every step of packaging, with the development build in place of the optimised one.

#![cfg(target_os = "linux")]

use std::{
    fs,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Command, Output},
};

const PACKAGER: &str = env!("CARGO_BIN_EXE_packager");

/// The user that owns nothing. A folder is not read-only to root.
const NOBODY: u32 = 65534;

fn package(folder: &Path, more: &[&str]) -> Output {
    let program = Path::new(PACKAGER).with_file_name("executor");
    assert!(program.exists(), "test the whole workspace, which builds {}", program.display());
    let mut packager = Command::new(PACKAGER);
    packager.current_dir(folder).args(["--output", "dist"]).args(more);
    packager.arg("--program").arg(&program).arg("--reference").arg(&program).output().unwrap()
}

fn said(output: &Output) -> String {
    [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it)).concat()
}

#[track_caller]
fn shell(folder: &Path, script: &str) {
    let output = Command::new("sh").args(["-ec", script]).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{script}: {}", said(&output));
}

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../data")
}

#[test]
fn the_archive_is_whole_plays_from_anywhere_and_names_a_file_that_is_lost_or_damaged() {
    let room = tempfile::tempdir().unwrap();
    let (room, made) = (room.path(), package(room.path(), &[]));
    assert!(made.status.success() && said(&made).contains("Drawing the gym"), "{}", said(&made));
    shell(room, "cd dist; sha256sum -c *.sha256; tar xf *.tar.gz; mv footwork-*/ '../Où est'");
    let game = room.join("Où est");
    shell(&game, "sha256sum --quiet -c SHA256SUMS");

    let mut names: Vec<_> =
        fs::read_dir(&game).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    let expected = "LICENSE.txt README.txt SHA256SUMS THIRD-PARTY.txt data footwork footwork.desktop footwork.png";
    assert_eq!(names, expected.split(' ').collect::<Vec<_>>());
    let notices = fs::read_to_string(game.join("THIRD-PARTY.txt")).unwrap();
    for part in
        ["\nfyrox 1.0.1: MIT", "\ngilrs ", "\nLato", "SIL OPEN FONT LICENSE", "Apache License"]
    {
        assert!(notices.contains(part), "{part}");
    }
    assert!(!notices.contains("fyroxed") && !notices.contains("criterion"));

    // From inside another copy of the data, as a user who may write only to their own folder.
    shell(
        room,
        "chmod a+rx .; mkdir -m 777 home; mkdir -p other/data/tuning; touch other/data/gym.rgs",
    );
    let run = |arguments: &[&str]| {
        let mut command = Command::new(game.join("footwork"));
        command
            .args(arguments)
            .current_dir(room.join("other"))
            .env("FOOTWORK_HOME", room.join("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let is_root = std::os::unix::fs::MetadataExt::uid(&fs::metadata(room).unwrap()) == 0;
        let output = if is_root { command.uid(NOBODY).output() } else { command.output() }.unwrap();
        (output.status.code().unwrap(), said(&output))
    };
    shell(&game, "chmod -R a-w .");
    assert_eq!(run(&["verify"]).0, 0);
    shell(&game, "chmod -R u+w .");

    let files = [
        "gym.rgs",
        "sky/top.png.meta",
        "sounds/jump.wav",
        "mannequin/clips.glb",
        "shaders/grid.shader",
    ];
    for file in files.map(|file| format!("data/{file}")) {
        let (path, whole) = (game.join(&file), fs::read(game.join(&file)).unwrap());
        fs::remove_file(&path).unwrap();
        let (status, text) = run(&[]);
        assert!(status == 2 && text.contains(&format!("{file}: is missing")), "{text}");
        assert_eq!(run(&["verify"]), (1, format!("{}: is missing\n", path.display())));
        fs::write(&path, &whole[..whole.len() / 2]).unwrap();
        let (status, text) = run(&[]);
        assert!(status == 2 && text.contains(&format!("{file}: is damaged")), "{text}");
        assert_eq!(run(&["verify"]).0, 1);
        fs::write(&path, whole).unwrap();
    }
    let log = fs::read_to_string(room.join("home/footwork.log")).unwrap();
    let build = format!("Footwork {} (", env!("CARGO_PKG_VERSION"));
    assert!(log.contains(&build) && log.contains("jump.wav: is missing"), "{log}");
}

#[test]
fn no_archive_is_kept_if_a_scene_refers_to_a_file_that_is_not_in_it_or_if_it_plays_otherwise() {
    for (spoil, fault) in [
        ("rm data/materials/mud.material", "mud.material"),
        ("sed -i 's/braking: 20.48/braking: 20.4/' data/tuning/gym.tuning", "the traces part"),
    ] {
        let room = tempfile::tempdir().unwrap();
        shell(room.path(), &format!("cp -r '{}' data; {spoil}", data().display()));
        let made = package(room.path(), &["--data", "data", "--no-window"]);
        assert!(made.status.code() == Some(1) && said(&made).contains(fault), "{}", said(&made));
        assert_eq!(fs::read_dir(room.path().join("dist")).unwrap().count(), 0);
    }
}
