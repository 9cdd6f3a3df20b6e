//! A designer's commands.

use std::{fs, path::Path};

use serde_json::Value;

use crate::run::*;

fn run(folder: &Path, arguments: &str) -> Finished {
    finish(&mut executor(folder, &arguments.split(' ').collect::<Vec<_>>()))
}

fn json(folder: &Path, arguments: &str) -> Value {
    let run = run(folder, &format!("{arguments} --json"));
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err))
}

#[test]
fn the_gyms_sheet_explains_its_gap_lines() {
    let sheet = json(&root(), "metrics");
    let [walk, sprint] = ["/max_gap_walk_m", "/max_gap_sprint_m"].map(|it| number(&sheet, it));
    assert!((2.0..2.5).contains(&walk) && (2.5..3.0).contains(&sprint), "{sheet}");
    assert_eq!((number(&sheet, "/jump_height_m") * 100.0).round(), 60.0);
    assert!(
        number(&json(&root(), "metrics --tuning athletic"), "/stop_sprint_m")
            > number(&sheet, "/stop_sprint_m")
    );
}

#[test]
fn tuning_athletic_for_the_checklist_gives_a_file_that_passes_it_with_its_comments_kept() {
    let folder = tempfile::tempdir().unwrap();
    let tuned = run(
        folder.path(),
        "tune --tuning athletic --checklist --jump-height 0.7 --output new.tuning",
    );
    assert!(
        tuned.status == 0 && tuned.out.contains("Jump height: 70 cm"),
        "{}{}",
        tuned.out,
        tuned.err
    );
    assert_eq!(run(folder.path(), "check --tuning new.tuning").status, 0);
    assert!(fs::read_to_string(folder.path().join("new.tuning")).unwrap().starts_with("//"));
    let mut again = executor(folder.path(), &["tune", "--air-time", "1", "--output", "new.tuning"]);
    assert_refused(&mut again, "exists, and is not replaced");
}

#[test]
fn athletics_speeds_and_jump_cannot_pass_the_gaps_and_it_says_why() {
    let Finished { status, out, .. } =
        run(&root(), "tune --tuning athletic --keep speeds,jump --checklist gaps");
    let reasons = [
        "cannot be done",
        "gaps.250.walk",
        "gaps.300.sprint",
        "walk_speed, jump_speed, gravity_scale",
    ];
    assert!(
        status == 1 && reasons.iter().all(|it| out.contains(it)) && !out.contains("gaps.150"),
        "{out}"
    );
}

#[test]
fn a_goal_for_a_jump_option_adds_it_to_the_file_where_metrics_and_diff_see_it() {
    let folder = tempfile::tempdir().unwrap();
    let wants = "--want tap_height_m=0.25 --want air_jump_ledge_m>=1.1";
    let Finished { status, out, err } =
        run(folder.path(), &format!("tune {wants} --output new.tuning"));
    assert!(status == 0 && out.contains("off -> 0.25"), "{out}{err}");

    let sheet = json(folder.path(), "metrics --tuning new.tuning");
    assert!((number(&sheet, "/tap_height_m") - 0.25).abs() < 0.002, "{sheet}");
    assert!(number(&sheet, "/air_jump_ledge_m") >= 1.1 && sheet["fall_time_s"].is_null());
    let diff = run(folder.path(), "diff gym new.tuning").out;
    assert!(diff.contains("air_jumps") && diff.contains("min_jump_height"), "{diff}");
}

#[test]
fn goals_that_are_not_shown_to_be_impossible_are_only_not_found() {
    let arguments = "tune --want stop_walk_m=2 --want stop_sprint_m=1";
    let Finished { status, out, .. } = run(&root(), arguments);
    assert!(status == 1 && out.contains("not found") && !out.contains("cannot"), "{out}");
    assert!(json(&root(), arguments)["conflicts"][0]["reason"].is_null());
}

#[test]
fn diff_copies_what_is_chosen_and_nothing_if_the_result_would_not_be_valid() {
    let (mine, fast) = (
        gym_tuning_with("braking", "9"),
        gym_tuning_with("walk_speed", "4.9").replace("5.0,", "8,"),
    );
    let folder = folder_with(&[("mine.tuning", &mine), ("fast.tuning", &fast.replace("4.9", "7"))]);
    let fields = |arguments: &str| -> Vec<Value> {
        json(folder.path(), arguments)["differences"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["field"].clone())
            .collect()
    };
    assert_eq!(fields("diff gym mine.tuning"), ["braking"]);
    let mut invalid =
        executor(folder.path(), &["diff", "fast.tuning", "mine.tuning", "--copy", "walk_speed"]);
    assert_refused(&mut invalid, "must be above `walk_speed`");
    assert_eq!(fs::read_to_string(folder.path().join("mine.tuning")).unwrap(), mine);
    assert_eq!(fields("diff fast.tuning mine.tuning --copy speeds"), ["braking"]);
    assert_eq!(fields("diff gym mine.tuning"), ["walk_speed", "sprint_speed", "braking"]);
    assert_refused(
        &mut executor(&root(), &["diff", "gym", "data/shakes/dash.shake"]),
        "is not a .tuning file",
    );
}

#[test]
fn a_report_stands_alone_keeps_names_as_text_and_has_a_scenario_that_shows_each_failure() {
    let project = project_copy();
    let (folder, level) = (project.path(), project.path().join("data/sections/gaps.rgs"));
    let text = fs::read_to_string(&level).unwrap();
    assert!(text.contains("\"250\""));
    fs::write(&level, text.replace("\"250\"", "\"<script>../&\"")).unwrap();
    assert_eq!(
        run(folder, "check --tuning athletic --level data/sections/gaps.rgs --report out/r.html")
            .status,
        1
    );

    let page = fs::read_to_string(folder.join("out/r.html")).unwrap();
    assert!(page.contains("gaps.&lt;script&gt;../&amp;.walk") && page.matches("<svg").count() >= 4);
    assert!(!["<script", "src=", "http", "@import", "NaN"].iter().any(|it| page.contains(it)));
    let scenarios: Vec<_> = fs::read_dir(folder.join("out/r.scenarios"))
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    assert_eq!(scenarios.len(), 2);
    for scenario in scenarios {
        // Each is a jump that crosses a gap which it should not: it lands as high as it began.
        let trace = json_lines(&run(folder, &format!("sim {} --trace -", scenario.display())).out);
        let landing = trace.iter().find(|line| line["events"][0] == "land").unwrap();
        assert!((number(landing, "/feet/1") - number(&trace[0], "/feet/1")).abs() < 0.1);
    }
}

#[test]
fn a_failed_network_line_has_a_scenario_too() {
    // The bots are too fast to stop, or to predict a crate that they run into.
    let wild = gym_tuning_with("sprint_speed", "30")
        .replace("walk_speed: 4.0", "walk_speed: 25")
        .replace("acceleration: 20.48", "acceleration: 200")
        .replace("braking: 20.48", "braking: 0.5");
    let folder = folder_with(&[("wild.tuning", &wild)]);
    let Finished { out, .. } = run(folder.path(), "check --tuning wild.tuning --report r.html");
    let failed: Vec<_> = out.lines().filter_map(|line| line.strip_prefix("Failed: ")).collect();
    let scenarios = folder.path().join("r.scenarios");
    assert_eq!(fs::read_dir(&scenarios).unwrap().count(), failed.len());
    let (number, id) = (1..).zip(failed).find(|it| it.1.starts_with("network.")).unwrap();
    assert_eq!(run(&scenarios, &format!("sim {number}-{id}.ron")).status, 0);
}
