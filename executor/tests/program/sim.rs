use std::fs;

use crate::run::*;

const SQUARE: &str = "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 2 3 4\n";

#[test]
fn a_run_through_the_gym_gives_the_same_bytes_every_time() {
    let level = root().join("data/gym.rgs");
    let scenario = format!(
        "(level: {level:?}, start: (feet: (-7.5, 0, 9)), steps: [(seconds: 3.6, stick: (0, 1), hold: [Sprint])])"
    );
    let folder = folder_with(&[("a.ron", &scenario)]);
    assert_eq!(
        finish(&mut executor(folder.path(), &["sim", "a.ron", "--trace", "a.jsonl"])).status,
        0
    );
    let trace = fs::read_to_string(folder.path().join("a.jsonl")).unwrap();
    assert_eq!(trace, finish(&mut executor(folder.path(), &["sim", "a.ron", "--trace", "-"])).out);
    let lines = json_lines(&trace);
    assert_eq!(lines.len(), 216);
    assert!(
        (lines[215]["feet"][1].as_f64().unwrap() - 4.505).abs() < 1e-4,
        "on top of the 45 cm flight"
    );
}

#[test]
fn a_level_and_a_tuning_are_found_beside_the_scenario() {
    let folder = folder_with(&[
        (
            "runs/a.ron",
            r#"(level: "floor.obj", tuning: "slow.tuning", steps: [(seconds: 1, toward: (1, 0))])"#,
        ),
        ("runs/floor.obj", SQUARE),
        ("runs/slow.tuning", &gym_tuning_with("walk_speed", "3")),
    ]);
    let lines = json_lines(
        &finish(&mut executor(folder.path(), &["sim", "runs/a.ron", "--trace", "-"])).out,
    );
    assert!(lines[59]["velocity"][0] == 3.0 && lines[59]["mode"] == "ground");
}

#[test]
fn a_wrong_file_is_named_with_its_line() {
    let folder = folder_with(&[
        ("tuning.ron", "(\nsteps: [(seconds: 0)],\ntuning: \"atletic\",\n)"),
        ("level.ron", "(\nlevel: \"text.rgs\",\nsteps: [(seconds: 0)],\n)"),
        ("text.rgs", "not a scene"),
        ("syntax.ron", "(\nsteps: [(seconds: 1)\n)"),
    ]);
    for (file, message) in [
        (
            "tuning.ron",
            "tuning.ron:3: the tuning `atletic` is neither a preset (athletic, gym, platformer, tactical) nor a file",
        ),
        ("level.ron", "text.rgs: is not a Fyrox scene"),
        ("syntax.ron", "syntax.ron:3: "),
        ("absent.ron", "absent.ron: cannot be read"),
    ] {
        assert_refused(&mut executor(folder.path(), &["sim", file]), message);
    }
}

#[test]
fn every_scenario_of_the_project_holds() {
    let run = finish(&mut executor(&root(), &["sim", "scenarios"]));
    assert!(run.status == 0 && run.out.lines().count() > 25, "{}{}", run.out, run.err);
}

#[test]
fn of_several_scenarios_each_is_reported_and_the_worst_decides_the_status() {
    let scenario = |z| {
        format!("(level: \"floor.obj\", steps: [(seconds: 1)],\nexpect: [End(z: Near({z}, 0.1))])")
    };
    let folder = folder_with(&[
        ("floor.obj", SQUARE),
        ("a.ron", &scenario(0)),
        ("b.ron", &scenario(5)),
        ("more/c.ron", "("),
    ]);
    let run = finish(&mut executor(folder.path(), &["sim", "a.ron", "b.ron"]));
    assert_eq!(run.status, 1);
    assert!(run.out.contains("b.ron:2: at tick 60 `z` is 0.0000, not 5 ± 0.1"), "{}", run.out);
    assert!(run.out.ends_with("Scenarios: 1 ok, 1 failed\n"));

    let run = finish(&mut executor(folder.path(), &["sim", "."]));
    assert!(run.status == 2 && run.err.contains("c.ron:1: ") && run.out.contains("a.ron"));
}

#[test]
fn a_trace_never_replaces_a_scenario() {
    let folder = folder_with(&[("a.ron", "(steps: [(seconds: 1)])")]);
    assert_refused(
        &mut executor(folder.path(), &["sim", "a.ron", "--trace", "a.ron"]),
        "is not replaced",
    );
}

#[test]
fn a_rig_that_names_a_missing_bone_lists_the_bones_that_there_are() {
    let models = root().join("data/mannequin");
    let map = std::fs::read_to_string(models.join("mannequin.rig")).unwrap();
    let map = ["mannequin.glb", "clips.glb"]
        .iter()
        .fold(map.replace("\"Neck\"", "\"Throat\""), |map, name| {
            map.replace(&format!("{name:?}"), &format!("{:?}", models.join(name)))
        });
    let folder = folder_with(&[("hero.rig", &map), ("a.ron", "(steps: [(seconds: 1)])")]);
    for command in [&["sim", "a.ron", "--rig", "hero.rig"][..], &["check", "--rig", "hero.rig"]] {
        let message = "no bone `Throat` in mannequin.glb. The bones there are: Hips, Spine, Chest, UpperChest, Neck,";
        assert_refused(&mut executor(folder.path(), command), message);
    }
}
