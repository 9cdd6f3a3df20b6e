use std::path::Path;

use footwork_controller::{collision::World, movement::Loadout};
use footwork_testing::{assert_near, cameras, mannequin};
use serde_json::{Value, json};

use super::*;

const FLOOR: &str = "Box(center: (0, -0.5, 0), size: (40, 1, 40))";

fn read(text: &str) -> Result<Scenario, String> {
    Scenario::parse(text.to_owned(), Path::new("runs/a.ron")).map_err(|error| error.to_string())
}

fn level_of(scenario: &Scenario) -> Level {
    Level::new(World::new(scenario.solids().iter().map(|solid| solid.solid.clone())), Vec::new())
}

fn trace(rest: &str) -> Vec<Value> {
    let scenario = read(&format!("(solids: [{FLOOR}], {rest})")).unwrap();
    let mut level = level_of(&scenario);
    let (loadout, cameras) = (Loadout::default(), cameras());
    let mut run = Run::new(&scenario, &mut level, &loadout, &cameras, mannequin());
    let line = |_| serde_json::to_value(run.tick(&mut level.world).unwrap()).unwrap();
    (0..scenario.ticks()).map(line).collect()
}

#[test]
fn a_line_has_the_documented_fields() {
    let line = &trace("steps: [(seconds: 0, press: [Jump])]")[0];
    let names =
        |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    assert_eq!(names(line), "body_yaw camera events feet height joints mode tick velocity");
    assert_eq!(names(&line["joints"]), "head left_foot right_foot");
    assert_eq!(names(&line["camera"]), "fov pitch position roll yaw");
    assert_eq!(
        [&line["tick"], &line["mode"], &line["events"]],
        [&json!(1), &json!("air"), &json!(["jump"])]
    );
}

#[test]
fn commands_stand_in_for_steps_one_tick_each() {
    let [idle, jump] =
        [Command::default(), Command::default().with(footwork_controller::movement::Button::Jump)]
            .map(|command| footwork_controller::schema::written(&command));
    let lines = trace(&format!("tick_rate: 30, commands: [{idle}, {jump}, {idle}]"));
    let modes: Vec<_> = lines.iter().map(|line| &line["mode"]).collect();
    assert_eq!(modes, ["ground", "air", "air"]);
    let both = read(&format!("(steps: [(seconds: 1)],\ncommands: [{idle}])")).unwrap_err();
    assert!(both.contains("a.ron:2") && both.contains("not both"), "{both}");
}

#[test]
fn steps_last_whole_ticks_and_carry_nothing_over() {
    let lines = trace("tick_rate: 30, steps: [(seconds: 0.11, hold: [Crouch]), (seconds: 0.001)]");
    let heights: Vec<_> = lines.iter().map(|line| line["height"].as_f64().unwrap()).collect();
    assert_eq!(heights, [1.2, 1.2, 1.2, 1.92]);
}

#[test]
fn a_positive_turn_goes_left_and_up() {
    let lines = trace("start: (yaw: 170), steps: [(seconds: 0.5, turn: (60, 20))]");
    assert_near(lines[29]["camera"]["yaw"].as_f64().unwrap(), -160.0, 1e-9);
    assert_near(lines[29]["camera"]["pitch"].as_f64().unwrap(), 10.0, 1e-9);
}

#[test]
fn a_start_near_the_floor_is_grounded_and_one_above_it_lands() {
    let events = |y: f64| {
        let lines = trace(&format!("start: (feet: (0, {y}, 0)), steps: [(seconds: 0.5)]"));
        lines.iter().filter(|line| line["events"] == json!(["land"])).count()
    };
    assert_eq!([-0.02, 0.0, 0.02, 0.04].map(events), [0, 0, 0, 1]);
}

#[test]
fn paths_are_relative_to_the_file() {
    let scenario =
        read(r#"(level: "maps\\a.obj", steps: [(seconds: 1, toward: Some((0, 1)))])"#).unwrap();
    assert_eq!(scenario.level().unwrap(), Path::new("runs/maps/a.obj"));
}

#[test]
fn an_error_names_its_file_line_and_cause() {
    for (line, cause) in [
        ("steps: [(second: 1)],", "unknown field `second`; did you mean `seconds`?"),
        ("steps: [(seconds: -1)],", "`seconds` is -1.0"),
        ("steps: [(seconds: 1e9)],", "`seconds` is 1000000000.0"),
        ("steps: [(seconds: 80000), (seconds: 80000)],", "the steps last 160000 s"),
        (
            "steps: [(seconds: 1, toward: (0, 1), stick: (0, 1))],",
            "a step takes `toward` or `stick`",
        ),
        ("steps: [(seconds: 1, press: [jump])],", "unknown name `jump`; did you mean `Jump`?"),
        (
            "steps: [], solids: [Box(size: (1, 1, 1), motion: Shuttle(by: (1, 0, 0), seconds: 0))],",
            "this `Box` cannot be used: its motion",
        ),
        (
            "steps: [], solids: [Box(size: (1, 1, 1), motion: Spin(degrees_per_second: inf))],",
            "this `Box` cannot be used: its motion",
        ),
        ("steps: [], solids: [Box(size: (1, 1e30, 1))],", "a length or coordinate must be"),
        ("steps: [], tick_rate: 10,", "`tick_rate` is 10"),
        (
            "steps: [], start: (feet: (0, NaN, 0)),",
            "a length or coordinate must be a finite number",
        ),
        (
            "steps: [], solids: [Box(size: (1, 0, 1))],",
            "this `Box` cannot be used: it has no volume",
        ),
        (
            "steps: [], solids: [Mesh(vertices: [], triangles: [(0, 1, 2)])],",
            "this `Mesh` cannot be used: triangle 0",
        ),
    ] {
        let error = read(&format!("// A case.\n(\n{line}\n)")).unwrap_err();
        assert!(error.starts_with(&format!("runs/a.ron:3: {cause}")), "{error}");
    }
}

/// The failures of one expectation, over a walk of a second and then a jump on the spot.
fn failures(expectation: &str) -> Vec<String> {
    let steps = "[(seconds: 1, toward: (0, 1)), (seconds: 0.5), (seconds: 1, press: [Jump])]";
    let text =
        format!("(solids: [{FLOOR}], steps: {steps}, // The End\nexpect: [Sound,\n{expectation}])");
    let scenario = match read(&text) {
        Ok(scenario) => scenario,
        Err(error) => return vec![error],
    };
    let mut level = level_of(&scenario);
    let (loadout, cameras) = (Loadout::default(), cameras());
    let mut run = Run::new(&scenario, &mut level, &loadout, &cameras, mannequin());
    while run.tick(&mut level.world).is_some() {}
    run.failures().iter().map(FileError::to_string).collect()
}

#[test]
fn each_kind_of_expectation_holds_when_true_and_says_why_when_not() {
    for (holds, fails, cause) in [
        (
            r#"Always(step: 1, mode: "ground")"#,
            r#"Always(mode: "ground")"#,
            "at tick 91 the mode is air, not ground",
        ),
        (
            "Ever(y: AtLeast(1), vy: Near(0, 0.3))",
            "Ever(y: AtLeast(1), speed: AtLeast(1))",
            "there is no tick on which",
        ),
        (
            "End(step: 1, speed: Exactly(4.5))",
            "End(speed: Between(4, 5))",
            "at tick 150 `speed` is 0.0000, not between 4 and 5",
        ),
        (
            "Steady(step: 3, z: AtMost(0))",
            "Steady(step: 3, height: AtLeast(0.1))",
            "`height` varies by 0.00000",
        ),
        (
            r#"Count(event: "jump", times: Exactly(1))"#,
            r#"Count(step: 2, event: "jump", times: Exactly(1))"#,
            "`jump` happens 0 times",
        ),
    ] {
        assert_eq!(failures(holds), [""; 0], "{holds}");
        assert!(
            failures(fails)[0].starts_with(&format!("runs/a.ron:3: {cause}")),
            "{:?}",
            failures(fails)
        );
    }
}

#[test]
fn an_expectation_that_could_not_fail_or_could_not_hold_is_refused() {
    for (expectation, cause) in [
        ("Always(step: 2)", "this expectation has no condition"),
        ("End(step: 4, x: AtMost(0))", "there is no step 4"),
        ("End(x: Between(2, 1))", "`x` can never be between 2 and 1"),
        ("End(x: AtMost(NaN))", "`x` can never be"),
        ("End(sped: AtMost(0))", "unknown field `sped`; did you mean `speed`?"),
        (
            r#"Count(event: "hard_landing", times: AtMost(0))"#,
            "unknown event `hard_landing`; did you mean `hard_land`?",
        ),
        (r#"Ever(mode: "Air")"#, "unknown mode `Air`; did you mean `air`?"),
    ] {
        let found = failures(expectation);
        assert!(found[0].starts_with(&format!("runs/a.ron:3: {cause}")), "{found:?}");
    }
}

#[test]
fn expectations_can_test_the_camera_and_the_joints() {
    let scenario = read(&format!(
        "(solids: [{FLOOR}], start: (yaw: 180, pitch: -20), steps: [(seconds: 0.5)], expect: [
            Always(camera: (yaw: Near(-180, 1), pitch: Exactly(-20), z: AtLeast(2))),
            End(head: (y: Between(1.5, 1.9)), left_foot: (x: AtMost(-0.05)), right_foot: (x: AtLeast(0.05))),
            End(camera: (fov: AtMost(10))),
            Steady(camera: (roll: AtLeast(1))),
        ])"
    ))
    .unwrap();
    let (mut level, loadout, cameras) = (level_of(&scenario), Loadout::default(), cameras());
    let mut run = Run::new(&scenario, &mut level, &loadout, &cameras, mannequin());
    while run.tick(&mut level.world).is_some() {}
    let failures: Vec<_> = run.failures().iter().map(ToString::to_string).collect();
    assert_eq!(
        failures,
        [
            "runs/a.ron:4: at tick 30 `camera.fov` is 90.0000, not at most 10",
            "runs/a.ron:5: `camera.roll` varies by 0.00000, not at least 1",
        ]
    );
    let empty = read("(steps: [(seconds: 1)], expect: [End(camera: ())])").unwrap_err();
    assert!(empty.ends_with("has no condition"), "{empty}");
}

/// The lines of a scenario with these solids on the floor.
fn trace_with(loadout: &Loadout, solids: &str, rest: &str) -> Vec<Value> {
    let scenario = read(&format!("(solids: [{FLOOR}, {solids}], {rest})")).unwrap();
    let (mut level, cameras) = (level_of(&scenario), cameras());
    let mut run = Run::new(&scenario, &mut level, loadout, &cameras, mannequin());
    let line = |_| serde_json::to_value(run.tick(&mut level.world).unwrap()).unwrap();
    (0..scenario.ticks()).map(line).collect()
}

#[test]
fn ladders_and_water_are_solids_and_their_modes_are_in_the_trace() {
    use footwork_modes::{Climb, Swim};
    let loadout = Loadout::default().with_mode(Climb::default()).with_mode(Swim::default());
    let solids = "Box(center: (3, 2, 0), size: (2, 4, 4)), Ladder(center: (1.9, 2, 0), size: (0.6, 4, 0.2), yaw: 90),
        Water(center: (10, 1.5, 0), size: (12, 3, 12))";
    let lines = trace_with(&loadout, solids, "steps: [(seconds: 6, toward: (1, 0))]");
    let mut modes: Vec<_> = lines.iter().map(|line| &line["mode"]).collect();
    modes.dedup();
    assert_eq!(modes, ["ground", "ladder", "ground", "air", "swim"]);
}

#[test]
fn a_press_of_jump_is_a_tap_and_a_hold_is_a_full_jump() {
    let tuning =
        footwork_testing::changed(Loadout::default().tuning, |it| it.min_jump_height = Some(0.3));
    let loadout = Loadout::default().with_tuning(tuning);
    let apex = |input| {
        let lines = trace_with(&loadout, "", &format!("steps: [(seconds: 1, {input}: [Jump])]"));
        footwork_testing::most(lines.iter().map(|line| line["feet"][1].as_f64().unwrap()))
    };
    assert_near(apex("press"), 0.3, 0.01);
    assert_near(apex("hold"), 5.6 * 5.6 / (2.0 * 1.5 * 9.8), 0.01);
}

#[test]
fn walk_slows_the_body_and_aim_keeps_it_facing_the_view() {
    let steps =
        "(seconds: 1, press: [CameraToggle]), (seconds: 1, stick: (1, 0), hold: [Walk, Aim])";
    let last = trace(&format!("steps: [{steps}]")).pop().unwrap();
    assert_near(last["velocity"][0].as_f64().unwrap(), -0.4 * 4.5, 1e-4);
    assert_near(last["body_yaw"].as_f64().unwrap(), 0.0, 1e-6);
}
