use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::{
    collision::World,
    movement::Tuning,
    testing::{assert_near, modes},
};

const FLOOR: &str = "Box(center: (0, -0.5, 0), size: (40, 1, 40))";

fn read(text: &str) -> Result<Scenario, String> {
    Scenario::parse(text.to_owned(), Path::new("runs/a.ron")).map_err(|error| error.to_string())
}

fn trace(rest: &str) -> Vec<Value> {
    let scenario = read(&format!("(solids: [{FLOOR}], {rest})")).unwrap();
    let mut world = World::new(scenario.solids().iter().map(|solid| solid.solid.clone()));
    let (tuning, modes) = (Tuning::default(), modes());
    let mut run = Run::new(&scenario, &mut world, &tuning, &modes);
    let line = |_| serde_json::to_value(run.tick(&mut world).unwrap()).unwrap();
    (0..scenario.ticks()).map(line).collect()
}

#[test]
fn a_line_has_the_documented_fields() {
    let line = &trace("steps: [(seconds: 0, press: [Jump])]")[0];
    let names =
        |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    assert_eq!(names(line), "body_yaw camera events feet height mode tick velocity");
    assert_eq!(names(&line["camera"]), "fov pitch position roll yaw");
    assert_eq!(
        [&line["tick"], &line["mode"], &line["events"]],
        [&json!(1), &json!("air"), &json!(["jump"])]
    );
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
fn a_fault_names_its_file_line_and_cause() {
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
