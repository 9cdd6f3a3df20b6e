use std::path::Path;

use serde_json::Value;

use crate::run::*;

/// The ids of the failed lines, after making sure that the exit status agrees with them.
fn failures(folder: &Path, tuning: &str) -> Vec<String> {
    let run = finish(&mut executor(folder, &["check", "--json", "--tuning", tuning]));
    let report: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
    let failed =
        report["lines"].as_array().unwrap().iter().filter(|line| line["verdict"] == "fail");
    let failed: Vec<_> = failed.map(|line| line["id"].as_str().unwrap().to_owned()).collect();
    assert_eq!(run.status, i32::from(!failed.is_empty()));
    failed
}

fn failures_with(field: &str, value: &str) -> Vec<String> {
    failures(folder_with(&[("mine.tuning", &gym_tuning_with(field, value))]).path(), "mine.tuning")
}

#[test]
fn the_gym_preset_passes_every_line_and_leaves_comfort_to_a_person() {
    let run = finish(&mut executor(&root(), &["check", "--json"]));
    let report: Value = serde_json::from_str(&run.out).unwrap();
    let mut groups = Vec::new();
    for line in report["lines"].as_array().unwrap() {
        let group = line["id"].as_str().unwrap().split('.').next().unwrap();
        let for_a_person = group == "comfort";
        assert_eq!(line["verdict"], if for_a_person { "needs_person" } else { "pass" }, "{line}");
        assert_eq!([line["measured"].is_null(), line["limit"].is_null()], [for_a_person; 2]);
        groups.push(group);
    }
    groups.dedup();
    assert_eq!(
        groups.join(" "),
        "stairs slopes gaps jump landing stopping air doorways first_person third_person wall_run ladders water circuit network comfort"
    );
    assert_eq!(run.status, 0);
}

#[test]
fn the_platformer_and_tactical_presets_pass_with_their_limits_files() {
    for preset in ["platformer", "tactical"] {
        assert_eq!(failures(&root(), preset), [""; 0], "{preset}");
    }
}

#[test]
fn the_athletic_preset_fails_only_by_jumping_too_far() {
    assert_eq!(failures(&root(), "athletic"), ["gaps.250.walk", "gaps.300.sprint"]);
    let table = finish(&mut executor(&root(), &["check", "--tuning", "athletic"])).out;
    let row = table.lines().find(|row| row.contains("gaps.300.sprint")).unwrap();
    assert!(row.starts_with("FAIL") && row.contains("at most 0 ticks"), "{row}");
}

#[test]
fn a_step_height_of_20_cm_fails_the_taller_stairs() {
    let failed = failures_with("step_height", "0.2");
    let reached: Vec<_> =
        failed.iter().filter(|id| id.ends_with("reached")).map(|id| &id[..9]).collect();
    assert_eq!(reached, ["stairs.30", "stairs.45", "stairs.30", "stairs.45"]);
    // The circuit starts with risers of 25 cm.
    let has_taller_stairs = |id: &String| reached.contains(&&id[..9]) || id.starts_with("circuit.");
    assert!(failed.iter().all(has_taller_stairs), "{failed:?}");
}

#[test]
fn a_walkable_angle_of_65_fails_the_steep_slope() {
    assert_eq!(
        failures_with("walkable_angle", "65"),
        ["slopes.60.climbed", "slopes.60.jumped", "slopes.60.slides_off"]
    );
}

#[test]
fn timings_follow_the_tuning_unless_its_limits_file_sets_them() {
    let tuning = gym_tuning_with("coyote_time", "0")
        .replace("jump_buffer: 0.12", "jump_buffer: 0.2")
        .replace("hard_landing_recovery: 0.2", "hard_landing_recovery: 0.35");
    let folder = folder_with(&[("mine.tuning", &tuning)]);
    let is_timing = |id: &String| id.starts_with("jump.") || id.ends_with(".recovery");
    let failed_timings = || -> Vec<_> {
        failures(folder.path(), "mine.tuning").into_iter().filter(is_timing).collect()
    };
    assert_eq!(failed_timings(), [""; 0]);
    let limits = r#"(checks: {"jump.coyote": AtLeast(6)})"#;
    std::fs::write(folder.path().join("mine.limits"), limits).unwrap();
    assert_eq!(failed_timings(), ["jump.coyote"]);
}

#[test]
fn the_example_limits_let_athletic_pass_and_every_report_gives_the_reason() {
    let (folder, limits) = (folder_with(&[]), root().join("data/tuning/example.limits"));
    let check = |output: &[&str]| {
        let arguments = ["check", "--tuning", "athletic", "--limits", limits.to_str().unwrap()];
        let run = finish(executor(folder.path(), &arguments).args(output));
        assert_eq!(run.status, 0, "{}{}", run.out, run.err);
        run.out
    };
    let table = check(&["--report", "r.html"]);
    let page = std::fs::read_to_string(folder.path().join("r.html")).unwrap();
    for report in [&table, &page, &check(&["--json"])] {
        assert!(report.contains("A livelier jump is meant to clear it"), "{report}");
    }
    assert!(table.contains("0 fail, 2 waived") && !table.contains("Notice"), "{table}");
}

#[test]
fn a_level_has_limits_of_its_own_and_a_file_that_cannot_be_used_is_refused() {
    let project = project_copy();
    let check = |more: &[&str]| {
        let mut command =
            executor(project.path(), &["check", "--level", "data/sections/doorways.rgs"]);
        command.args(more);
        command
    };
    let write = |entry: &str| {
        let file = project.path().join("data/sections/doorways.limits");
        std::fs::write(file, format!("(checks: {{\n{entry}\n}})")).unwrap();
    };
    write(r#""doorways.wide.clearance": Over(90)"#);
    let run = finish(&mut check(&[]));
    assert!(run.status == 1 && run.out.contains("Failed: doorways.wide.clearance"), "{}", run.out);
    write(r#""doorways.wied.clearance": Over(90)"#);
    assert_refused(
        &mut check(&[]),
        "doorways.limits:2: `doorways.wied.clearance` names no station",
    );
    assert_refused(&mut check(&["--limits", "none.limits"]), "none.limits: cannot be read");
}

#[test]
fn a_very_slow_tuning_ends_and_says_which_runs_it_is_too_slow_for() {
    let slow =
        gym_tuning_with("walk_speed", "0.02").replace("crouch_speed: 2.2", "crouch_speed: 0.01");
    let folder = folder_with(&[("slow.tuning", &slow)]);
    let run = finish(&mut executor(folder.path(), &["check", "--json", "--tuning", "slow.tuning"]));
    let report: Value = serde_json::from_str(&run.out).unwrap();
    let case = report["lines"][0]["case"].as_str().unwrap();
    assert!(run.status == 1 && case.contains("0.02 m/s is too slow"), "{case}");
}

#[test]
fn a_fault_in_the_gamepads_rig_alone_fails_and_names_the_device() {
    let project = project_copy();
    let rig = r#"(base: "third_person.camera", sideways: (shoulder: Fixed, gap_reach: 0))"#;
    std::fs::write(project.path().join("data/cameras/third_person_pad.camera"), rig).unwrap();
    let run = finish(&mut executor(project.path(), &["check"]));
    let row = run.out.lines().find(|row| row.contains("doorways.tight.arm_lost")).unwrap();
    assert!(row.starts_with("FAIL") && row.contains("gamepad"), "{row}");
}

#[test]
fn each_other_kind_of_line_fails_when_its_number_is_spoilt() {
    for (field, value, line) in [
        ("hard_landing_height", "1.5", "landing.200.recovery"),
        ("fall_damage_height", "6", "landing.500.damage"),
        ("braking", "5", "stopping.sprint"),
        ("acceleration", "80", "stopping.turn"),
        ("air_control", "0", "air.beam.steering"),
        ("air_control", "1", "air.reversal"),
        ("capsule_radius", "0.5", "doorways.tight.standing"),
        ("capsule_height", "1.4", "doorways.low.standing"),
    ] {
        let failed = failures_with(field, value);
        assert!(failed.iter().any(|id| id == line), "{field}: {value} fails {failed:?}");
    }
}

#[test]
fn a_single_section_is_checked_by_its_own_stations() {
    let run = finish(&mut executor(&root(), &["check", "--level", "data/sections/doorways.rgs"]));
    assert!(
        run.status == 0
            && run.out.contains("doorways.low.crouched")
            && !run.out.contains("stairs.")
    );
}

#[test]
fn the_cameras_lines_fail_when_its_rigs_are_spoilt() {
    let project = project_copy();
    let spoil = |file: &str, from: &str, to: &str| {
        let path = project.path().join("data/cameras").join(file);
        std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
    };
    spoil(
        "first_person.camera",
        "forward: 0.1, stabilisation: 0.98",
        "forward: -0.3, stabilisation: 0",
    );
    spoil("first_person.camera", "pitch_min: -80", "pitch_min: -45");
    spoil("third_person.camera", "pitch: (", "sideways: (shoulder: Fixed, gap_reach: 0), pitch: (");
    // This puts the camera 40 cm above the head, which cuts off the feet.
    spoil("third_person.camera", "0.142222222222", "-0.237");
    let run = finish(&mut executor(project.path(), &["check"]));
    for line in [
        "third_person.body_in_frame",
        "first_person.bob",
        "first_person.feet_in_frame",
        "first_person.neck_out_of_frame",
        "doorways.tight.arm_lost",
    ] {
        assert!(run.out.contains(&format!("Failed: {line}\n")), "{line}");
    }
}
