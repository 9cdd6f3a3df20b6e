//! The gym's geometry, measured from its colliders.

use std::collections::{HashMap, HashSet};

use footwork::Project;
use footwork_camera::CameraSetup;
use footwork_controller::{
    files::RonFile,
    glam::{DVec2, DVec3, Vec3Swizzles},
    math::heading,
    movement::{Body, Command, Context, Event, Placement, Tuning, step},
};
use footwork_input::{Device, InputMapper, Prompts};
use footwork_player::level::{Claim, Level, Station};
use footwork_tools::{course::Stopwatch, scenario::Scenario, workbench::Ghost};

use crate::play::{Play, assert_near, reader};

fn gym() -> Level {
    let reader = reader();
    let project = Project::enter().unwrap();
    project.level(&project.gym(), || &reader).unwrap().live.level
}

/// The floor's height at every millimetre along a station's route, or straight ahead of it.
fn profile(level: &Level, station: &Station) -> Vec<f64> {
    let Placement { feet, yaw } = station.placement;
    let ahead = [feet + DVec3::new(heading(yaw).x, 0.0, heading(yaw).y) * 14.0];
    let route = if station.route.is_empty() { &ahead[..] } else { &station.route };
    let (mut from, mut heights) = (feet, vec![feet.y]);
    for &to in route {
        let samples = (from.xz().distance(to.xz()) * 1000.0).round();
        for i in 1..=samples as u32 {
            let above =
                from.lerp(to, f64::from(i) / samples).with_y(heights[heights.len() - 1] + 2.0);
            heights.push(level.world.floor_below(above, 20.0).unwrap());
        }
        from = to;
    }
    heights
}

/// Each sudden change of height, as (metres along, metres up).
fn breaks(heights: &[f64]) -> Vec<DVec2> {
    let changes = heights
        .windows(2)
        .zip(0..)
        .map(|(pair, mm)| DVec2::new(f64::from(mm) / 1000.0, pair[1] - pair[0]));
    changes.filter(|change| change.y.abs() > 0.01).collect()
}

fn size(station: &Station) -> f64 {
    station.name.split('.').next().unwrap().parse::<f64>().unwrap()
}

#[test]
fn every_obstacle_is_the_size_that_its_station_says_after_a_run_up_of_ten_metres() {
    let level = gym();
    let mut measured = Vec::new();
    for station in &level.stations {
        if !matches!(
            station.claim,
            Claim::Stairs | Claim::Gap { .. } | Claim::Ledge(_) | Claim::Slope(_)
        ) {
            continue;
        }
        let heights = profile(&level, station);
        let breaks = breaks(&heights);
        match station.claim {
            Claim::Stairs => {
                assert!(breaks.len() >= 10);
                breaks.iter().for_each(|riser| assert_near(riser.y, size(station) / 100.0, 1e-4));
                breaks.windows(2).for_each(|pair| assert_near(pair[1].x - pair[0].x, 0.5, 0.003));
            }
            Claim::Gap { .. } => {
                assert_near(breaks[1].x - breaks[0].x, size(station) / 100.0, 0.002)
            }
            Claim::Ledge(_) => assert_near(breaks[0].y, -size(station) / 100.0, 1e-4),
            Claim::Slope(_) => {
                assert_near(heights[9_990], heights[0], 1e-4);
                assert_near(
                    (heights[11_100] - heights[10_100]).atan().to_degrees(),
                    size(station),
                    0.01,
                );
            }
            _ => continue,
        }
        breaks.first().inspect(|first| assert_near(first.x, 10.0, 0.005));
        measured.push(station.name.as_str());
    }
    let expected = "15.straight 20.straight 30.straight 45.straight 15.spiral 20.spiral 30.spiral 45.spiral \
                    15 30 45 60 150 200 250 300 350 450 550 650 100 200 300 500";
    assert_eq!(measured.join(" "), expected);
}

/// Walks to a neighbouring point of a one-metre grid, without jumping or getting hurt.
fn walk(from: &Body, to: DVec2, context: &Context) -> Option<Body> {
    let mut body = *from;
    for _ in 0..40 {
        let step = step(&body, &Command::default().toward((to - body.feet.xz()) * 4.0), context);
        if step.events.iter().any(|event| matches!(event, Event::FallDamage { .. })) {
            return None;
        }
        body = step.body;
        // Being downed passes, and is no trap.
        body.set_downed(None);
        if body.is_grounded() && body.feet.xz().distance(to) < 0.2 {
            return Some(body.with_velocity(DVec3::ZERO));
        }
    }
    None
}

#[test]
fn every_station_is_reached_on_foot_from_the_spawn_and_every_place_has_a_way_back() {
    let (level, tuning) = (gym(), Tuning::load("data/tuning/gym.tuning".as_ref()).unwrap());
    let mut context = Context::new(&tuning, &level.world);
    context.rate = 30.0.try_into().unwrap();
    let cell = |body: &Body| body.feet.round().as_ivec3();

    let spawn = Body::at(Placement::default(), &context);
    let (mut open, mut reached_from) = (vec![spawn], HashMap::from([(cell(&spawn), Vec::new())]));
    while let Some(body) = open.pop() {
        let neighbours = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y]
            .map(|way| body.feet.xz().round() + way);
        for next in neighbours.into_iter().filter_map(|to| walk(&body, to, &context)) {
            let sources = reached_from.entry(cell(&next)).or_insert_with(|| {
                open.push(next);
                Vec::new()
            });
            sources.push(cell(&body));
        }
    }
    for station in &level.stations {
        // `reach` finds the way to the two that are up ladders, and `check` runs the circuit.
        let feet = station.placement.feet;
        if matches!(station.claim, Claim::Water | Claim::Checkpoint) && feet.y > 4.0 {
            continue;
        }
        for point in station.route.last().into_iter().chain([&station.placement.feet]) {
            // `check` runs a course to its finish, and climbs a ladder to its top.
            if matches!(station.claim, Claim::Course | Claim::Ladder) && *point != feet {
                continue;
            }
            let near = reached_from.keys().any(|cell| cell.as_dvec3().distance(*point) < 1.2);
            assert!(near, "{} cannot be reached at {point}", station.name);
        }
    }

    let (mut open, mut leads_back) = (vec![cell(&spawn)], HashSet::new());
    while let Some(here) = open.pop() {
        open.extend(reached_from[&here].iter().filter(|&&source| leads_back.insert(source)));
    }
    let traps: Vec<_> = reached_from.keys().filter(|cell| !leads_back.contains(cell)).collect();
    assert!(traps.is_empty(), "no way back from {traps:?}");
}

#[test]
fn teleporting_visits_every_section_in_turn() {
    let mut play = Play::gym();
    let visit = |_| {
        assert!(play.run(0.1).body().is_grounded());
        play.runtime.go_to_next_section().unwrap()
    };
    let visited: Vec<_> = (0..16).map(visit).collect();
    let expected = "Stairs Spirals Slopes Gaps Ledges Doorways Beams Corridor Surfaces Arena Trouble Wall run Camera Ladders and pool Circuit Start";
    assert_eq!(visited.join(" "), expected);
}

#[test]
fn every_section_has_a_hint_whose_actions_all_have_a_key_and_a_button() {
    let (level, devices) = (gym(), InputMapper::default());
    for station in &level.stations {
        let is_section = station.claim == Claim::Section;
        if is_section {
            assert_eq!(level.hint_at(station.placement.feet), station.hint);
        }
        assert!(!is_section || !station.hint.is_empty(), "{}", station.name);
        for device in [Device::Keyboard, Device::Pad] {
            let line = Prompts { device, ..devices.prompts() }.fill(&station.hint);
            assert!(!line.contains('{') && !line.contains("not bound"), "{line}");
        }
    }
}

#[test]
fn the_circuit_scenario_takes_45_to_60_seconds_and_each_par_is_its_split_plus_a_tenth() {
    let level = gym();
    let scenario = Scenario::load("scenarios/gym/circuit.ron".as_ref()).unwrap();
    let loadout = Project::enter().unwrap().scenario_loadout(&scenario).unwrap();
    let (ticks, dt) = (scenario.ticks(), scenario.rate().dt());
    let (mut ghost, cameras) = (Ghost::new(scenario, &level, loadout), CameraSetup::default());
    let mut stopwatch = Stopwatch::new(&level.stations);
    let attempt = (0..ticks).find_map(|_| {
        ghost.pass(dt, &cameras);
        stopwatch.tick(ghost.character().body(), dt)
    });
    let attempt = attempt.expect("it finishes without a fall");
    assert!((45.0..=60.0).contains(&attempt.seconds), "{}", attempt.seconds);
    let pars: Vec<_> = attempt.course.goals().map(|goal| goal.par.unwrap()).collect();
    let from_splits: Vec<_> = attempt.splits.iter().map(|it| (it * 2.2).ceil() / 2.0).collect();
    assert_eq!(pars, from_splits, "{:?}", attempt.splits);
}
