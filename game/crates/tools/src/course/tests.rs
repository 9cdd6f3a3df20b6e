use footwork_controller::{
    character::Character,
    collision::World,
    files::FileError,
    movement::{Command, Loadout, Placement},
};
use footwork_player::level::Level;
use footwork_testing::*;

use super::*;
use crate::workbench::History;

fn station() -> Station {
    Station::new("loop".to_owned(), Placement::default(), vec![DVec3::Z * 14.0], Claim::Course)
}

fn attempt_over(solids: Vec<footwork_controller::collision::Solid>) -> Option<Attempt> {
    let (mut rig, mut stopwatch) = (Rig::new(solids, [0.0; 3]), Stopwatch::new(&[station()]));
    rig.run(1.0, idle())
        .run(8.0, forward())
        .steps
        .iter()
        .find_map(|step| stopwatch.tick(&step.body, 1.0 / 60.0))
}

#[test]
fn the_time_runs_from_leaving_the_start_to_reaching_the_finish_unless_the_body_falls() {
    assert_near(attempt_over(vec![floor()]).unwrap().seconds, 9.0 / 4.5, 0.02);
    let (start, pit) =
        (block([-5.0, -9.0, -5.0], [5.0, 0.0, 4.0]), block([-5.0, -9.0, 4.0], [5.0, -1.6, 30.0]));
    assert_eq!(attempt_over(vec![start, pit]), None);
}

#[test]
fn a_best_time_is_kept_for_each_tuning_and_a_newer_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/best_times.ron");
    let attempt = |seconds| Attempt { seconds, ..Attempt::new(Course::of(&station()).unwrap()) };
    let mut times = BestTimes::open(path.clone()).unwrap();
    let kept = [(5.0, "gym"), (6.0, "gym"), (4.0, "gym"), (9.0, "athletic")];
    assert_eq!(
        kept.map(|(seconds, tuning)| times.offer(&attempt(seconds), tuning).unwrap()),
        [true, false, true, true]
    );
    assert_eq!(BestTimes::open(path.clone()).unwrap().get("loop", "gym"), Some(4.0));

    std::fs::write(&path, "(version: 2, best: {})").unwrap();
    assert!(BestTimes::open(path).unwrap_err().to_string().contains("a newer Footwork"));
}

/// A deck 5 m up along +Z, with a checkpoint at 20 m and the finish at `length`.
fn circuit(length: f64) -> Level {
    let at = |z| Placement { feet: DVec3::new(0.0, 5.0, z), yaw: 0.0 };
    let route = vec![at(20.0).feet, at(length).feet];
    let stations = vec![
        Station::new("lap/1".to_owned(), at(0.0), route, Claim::Circuit),
        Station::new("half".to_owned(), at(20.0), Vec::new(), Claim::Checkpoint),
    ];
    let ground = block([-50.0, -1.0, -50.0], [50.0, 0.0, length + 50.0]);
    Level::new(World::new([ground, block([-2.0, 0.0, -6.0], [2.0, 5.0, length + 5.0])]), stations)
}

/// Shows the stopwatch a body at each of `places`, one second apart, and returns what it says.
fn visit(stopwatch: &mut Stopwatch, level: &Level, places: &[[f64; 3]]) -> Option<Timing> {
    let loadout = Loadout::default();
    let body = |&feet: &[f64; 3]| {
        Body::at(Placement { feet: feet.into(), yaw: 0.0 }, &loadout.context(&level.world))
    };
    places.iter().map(|place| stopwatch.advance(&body(place), 1.0)).reduce(|_, last| last)?
}

#[test]
fn a_fall_leads_back_to_the_last_checkpoint_and_the_clock_keeps_running() {
    let level = circuit(40.0);
    let stopwatch = &mut Stopwatch::new(&level.stations);
    let started = visit(stopwatch, &level, &[[0.0, 5.0, 0.0], [0.0, 5.0, 3.0]]);
    assert_eq!(started, Some(Timing::Started));
    assert_eq!(visit(stopwatch, &level, &[[3.0, 3.4, 10.0]]), Some(Timing::Fell));
    assert_eq!(stopwatch.attempt().unwrap().checkpoint().name, "lap/1");
    assert_eq!(visit(stopwatch, &level, &[[0.0, 5.0, 19.0], [3.0, 3.6, 25.0]]), None);
    assert_eq!(visit(stopwatch, &level, &[[3.0, 3.4, 25.0]]), Some(Timing::Fell));
    assert_eq!(stopwatch.attempt().unwrap().checkpoint().name, "half");
    let Some(Timing::Finished(attempt)) = visit(stopwatch, &level, &[[0.0, 5.0, 39.0]]) else {
        panic!("it has not finished")
    };
    assert_eq!(attempt.splits, [3.0, 6.0]);
}

#[test]
fn a_checkpoint_cannot_be_skipped_and_walking_away_from_the_start_is_no_fall() {
    let level = circuit(40.0);
    let stopwatch = &mut Stopwatch::new(&level.stations);
    let skipped = visit(stopwatch, &level, &[[0.0, 5.0, 0.0], [0.0, 5.0, 10.0], [0.0, 5.0, 40.0]]);
    assert!(!matches!(skipped, Some(Timing::Finished(_))));
    for away in [[0.0, 0.0, -7.0], [4.0, 0.0, 0.0]] {
        assert_eq!(visit(stopwatch, &level, &[[0.0, 5.0, 0.0], away]), None);
        assert_eq!(stopwatch.attempt(), None);
    }
    assert_eq!(stopwatch.course_to_retry().unwrap().name, "lap/1");
}

/// Runs the circuit as the game does, with the stick at `tilt`.
fn run(level: &Level, tilt: f64) -> (Attempt, crate::scenario::Recording) {
    let loadout = Loadout::default();
    let context = loadout.context(&level.world);
    let mut character = Character::new(Body::at(level.stations[0].placement, &context), &context);
    let (mut stopwatch, mut history) = (Stopwatch::new(&level.stations), History::default());
    let finished = (1..10_000).find_map(|tick| {
        let before = *character.body();
        let events = character.tick(&Command::default().toward(glam::DVec2::Y * tilt), &context);
        history.note(
            tick,
            before,
            &character,
            &events,
            footwork_camera::View::FirstPerson,
            &context,
        );
        let attempt = stopwatch.tick(character.body(), context.rate.dt());
        history.keep_run(stopwatch.attempt().map_or(0.0, |it| it.seconds));
        attempt
    });
    let attempt = finished.unwrap();
    assert_eq!(history.recording().unwrap().seconds().round(), 30.0);
    let recording = history.recording_of_run(attempt.seconds).unwrap();
    (attempt, recording)
}

#[test]
fn the_best_run_is_saved_whole_and_gives_its_splits_again_until_the_level_changes() {
    let (folder, level) = (tempfile::tempdir().unwrap(), circuit(200.0));
    let open = || BestRuns::new(Some(folder.path().join("runs")), "yard".to_owned());
    let (mut runs, attempts) = (open(), [0.8, 1.0, 0.9].map(|tilt| run(&level, tilt)));
    for (attempt, recording) in &attempts {
        runs.offer(attempt, "gym", recording, &level, &"level.rgs".into()).unwrap();
    }
    let (fastest, file) = (&attempts[1].0, folder.path().join("runs/yard-lap_1-gym.ron"));
    let reopened = |level: &Level, tuning| {
        let mut runs = open();
        runs.load(&fastest.course, tuning, level)?;
        Ok::<_, FileError>(runs.get(&fastest.course, tuning).map(|run| run.splits.clone()))
    };
    assert_eq!(reopened(&level, "gym").unwrap(), Some(fastest.splits.clone()));
    assert_eq!(reopened(&level, "athletic").unwrap(), None);
    assert_eq!(reopened(&circuit(100.0), "gym").unwrap(), None);
    std::fs::write(&file, "(steps: [").unwrap();
    assert!(reopened(&level, "gym").unwrap_err().to_string().contains("lap_1-gym.ron"));
    let (mut runs, (attempt, recording)) = (open(), &attempts[1]);
    runs.load(&attempt.course, "gym", &level).unwrap_err();
    runs.offer(attempt, "gym", recording, &level, &"level.rgs".into()).unwrap();
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "(steps: [");
}
