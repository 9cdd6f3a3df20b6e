//! Whatever is missing or broken, the program ends with one plain line.

use std::fs;

use crate::run::*;

#[cfg(unix)]
#[test]
fn a_missing_data_folder_is_named() {
    use std::process::Command;

    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("executor");
    // A file that this process had open for writing could be busy when it is started.
    assert!(Command::new("cp").arg(PROGRAM).arg(&program).status().unwrap().success());
    for arguments in [&[][..], &["check"]] {
        assert_refused(
            Command::new(&program).current_dir(&folder).args(arguments),
            "the data folder is missing",
        );
    }
}

#[test]
fn a_broken_tuning_file_is_named_with_its_line() {
    let project = project_copy();
    fs::write(project.path().join("data/tuning/gym.tuning"), gym_tuning_with("walk_speed", "fast"))
        .unwrap();
    for arguments in [&[][..], &["check"]] {
        assert_refused(&mut executor(project.path(), arguments), "data/tuning/gym.tuning:4: ");
    }
}

#[test]
fn a_missing_or_damaged_part_of_the_level_is_not_passed_over() {
    for (file, damaged, message) in [
        ("data/sections/gaps.rgs", false, "data/sections/gaps.rgs"),
        ("data/sky/top.png", false, "data/sky/top.png"),
        ("data/prefabs/ramp.rgs", true, "data/prefabs/ramp.rgs"),
        ("data/gym.rgs", true, "data/gym.rgs: is not a Fyrox scene, or is damaged"),
    ] {
        let project = project_copy();
        let path = project.path().join(file);
        let bytes = fs::read(&path).unwrap();
        if damaged { fs::write(&path, &bytes[..bytes.len() / 2]) } else { fs::remove_file(&path) }
            .unwrap();
        assert_refused(&mut executor(project.path(), &["check"]), message);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_is_a_plain_message() {
    assert_refused(&mut executor(&root(), &[]), "cannot open a window");
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_that_cannot_start_says_why_in_the_log_under_its_version() {
    let home = tempfile::tempdir().unwrap();
    finish(executor(&root(), &["--level", "secret.rgs"]).env("FOOTWORK_HOME", home.path()));
    let log = fs::read_to_string(home.path().join("footwork.log")).unwrap();
    let lines: Vec<_> = log.lines().collect();
    assert!(lines[0].contains(env!("CARGO_PKG_VERSION")) && !lines[0].contains("secret"), "{log}");
    assert!(lines.last().unwrap().contains("error: ") && log.contains("secret.rgs"), "{log}");
}

#[test]
fn the_project_that_it_is_started_in_is_used_though_that_has_no_gym() {
    let project = project_copy();
    fs::remove_file(project.path().join("data/gym.rgs")).unwrap();
    fs::write(project.path().join("data/tuning/gym.tuning"), gym_tuning_with("braking", "fast"))
        .unwrap();
    assert_refused(&mut executor(project.path(), &["metrics"]), "gym.tuning");
}
