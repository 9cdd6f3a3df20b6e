use std::{fs, path::Path};

use footwork_controller::movement::Button;
use footwork_testing::*;
use serde_json::{Value, json};

use super::*;

/// Twelve seconds: six walking in first person off a 3.5 m ledge, then a sprint in third.
fn rows() -> Vec<Row> {
    let mut rig = Rig::new([floor(), block([-5.0, 0.0, -5.0], [5.0, 3.5, 2.0])], [0.0, 3.5, 0.0]);
    rig.until(forward(), |body| !body.is_grounded());
    rig.tick(forward().with(Button::Jump));
    rig.run(3.0, forward()).tick(forward().with(Button::Jump));
    rig.run(3.0, forward()).run(6.0, forward().with(Button::Sprint));
    let mut recorder = Recorder::new(7, View::FirstPerson);
    for (tick, step) in rig.steps.iter().take(720).enumerate() {
        let view = if tick < 359 { View::FirstPerson } else { View::ThirdPerson };
        recorder.follow(&step.body, &rig.tuning, &step.events, view, 1.0 / 60.0);
    }
    recorder.setting_changed("tuning", "gym");
    recorder.end();
    recorder.take_rows().collect()
}

fn write(path: &Path, rows: Vec<Row>, limit: u64) {
    let sink = Sink::with_limit(path.to_owned(), limit);
    rows.into_iter().for_each(|row| sink.send(row));
}

fn summary(path: &Path) -> (Value, Vec<String>) {
    let mut summary = Summary::default();
    summary.read(path).unwrap();
    (
        serde_json::to_value(&summary).unwrap(),
        summary.notices().iter().map(ToString::to_string).collect(),
    )
}

#[test]
fn each_event_has_its_payload() {
    let rows: Vec<_> = rows().iter().map(|row| serde_json::to_value(row).unwrap()).collect();
    let first = |event: &str, fields: &[&str]| {
        let row = rows.iter().find(|row| row["event"] == event).unwrap();
        Value::from_iter(fields.iter().map(|&field| row[field].clone()))
    };
    assert_eq!(
        first("movement_sample", &["speed", "mode", "camera_mode", "sprinting"]),
        json!([4.5, "ground", "first_person", false])
    );
    assert_eq!(first("jump", &["coyote", "buffered"]), json!([true, false]));
    assert_eq!(first("land", &["hard"]), json!([true]));
    assert_near(first("land", &["fall_height"])[0].as_f64().unwrap(), 4.567, 0.02);
    assert_eq!(
        first("camera_mode_changed", &["from", "to", "time"]),
        json!(["first_person", "third_person", 6.0])
    );
    assert_eq!(
        first("settings_changed", &["setting_id", "value", "version"]),
        json!(["tuning", "gym", 1])
    );
}

#[test]
fn the_summary_covers_cameras_speeds_and_jumps() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new").join(FILE_NAME);
    write(&path, rows(), u64::MAX);
    let (summary, notices) = summary(&path);
    assert_eq!(
        summary["camera"],
        json!({"first_person_s": 6.0, "third_person_s": 6.0, "switches": 1})
    );
    assert_eq!(summary["speed"]["bands"], json!([0, 0, 0, 1, 1, 0]));
    assert_eq!(
        [&summary["jumps"]["coyote_share"], &summary["jumps"]["buffered_share"]],
        [0.5, 0.0]
    );
    assert!(notices.is_empty());
}

#[test]
fn a_cut_off_line_is_skipped_with_a_notice_and_spoils_no_later_row() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(FILE_NAME);
    fs::write(&path, "{\"version\":1,\"play\":3,\"ti").unwrap();
    write(&path, rows(), u64::MAX);
    let (summary, notices) = summary(&path);
    assert!(summary["camera"]["first_person_s"] == 6.0 && summary["skipped_lines"] == 1);
    assert!(notices[0].ends_with("telemetry.jsonl:1: skipped: it is cut off"), "{notices:?}");
}

#[test]
fn newer_and_impossible_rows_are_skipped_and_say_why() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(FILE_NAME);
    let row = |version, time| {
        format!("{{\"version\":{version},\"play\":3,\"time\":{time},\"event\":\"play_end\"}}\n")
    };
    fs::write(&path, row(2, "0") + &row(2, "1") + &row(1, "1e308")).unwrap();
    let (_, notices) = summary(&path);
    assert!(notices[1].ends_with("it is version 2, from a newer Footwork"), "{notices:?}");
    assert!(notices[2].ends_with("its time or speed is out of range"), "{notices:?}");
}

#[test]
fn the_log_size_is_bounded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(FILE_NAME);
    write(&path, (0..30).flat_map(|_| rows()).collect(), 2_000);
    let sizes: Vec<_> = fs::read_dir(&folder)
        .unwrap()
        .map(|file| file.unwrap().metadata().unwrap().len())
        .collect();
    assert!(sizes.len() == 2 && sizes.iter().all(|&size| size < 2_200), "{sizes:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_stops_nothing() {
    let sink = Sink::open("/dev/full".into());
    let rows = rows();
    let reported = (0..10_000).any(|_| {
        sink.send(rows[0].clone());
        std::thread::sleep(std::time::Duration::from_millis(1));
        sink.problem().is_some()
    });
    assert!(reported && sink.problem().unwrap().to_string().contains("cannot be written"));
}
