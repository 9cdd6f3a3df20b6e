//! The program, on files that the first release wrote.

use std::fs;

use serde_json::Value;

use crate::run::*;

#[test]
fn a_recording_ends_exactly_where_it_did() {
    let folder = root().join("game/tests/released");
    let Finished { status, out, err } = finish(&mut executor(&folder, &["sim", "recording.ron"]));
    assert!(status == 0 && out.contains("116 ticks") && out.contains("1 of 1"), "{out}{err}");
}

#[test]
fn telemetry_gives_the_same_summary() {
    let folder = root().join("game/tests/released");
    let run = finish(&mut executor(&folder, &["telemetry", "telemetry.jsonl", "--json"]));
    let expected = fs::read_to_string(folder.join("telemetry_summary.json")).unwrap();
    let [summary, expected] =
        [run.out, expected].map(|it| serde_json::from_str::<Value>(&it).unwrap());
    assert_eq!((summary, run.err.as_str()), (expected, ""));
}
