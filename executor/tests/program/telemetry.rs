use serde_json::Value;

use crate::run::*;

#[test]
fn the_players_record_is_summed_up_and_a_cut_off_line_is_skipped_with_a_notice() {
    let row =
        |time, rest| format!("{{\"version\":1,\"play\":1,\"time\":{time},\"event\":{rest}}}\r\n");
    let older = row(0, r#""play_start","camera_mode":"first_person""#)
        + &row(4, r#""jump","coyote":true,"buffered":false"#);
    let newer = row(10, r#""camera_mode_changed","from":"first_person","to":"third_person""#)
        + &row(40, r#""play_end""#)
        + "{\"vers";
    let folder = folder_with(&[("telemetry.old.jsonl", &older), ("telemetry.jsonl", &newer)]);
    let run = finish(executor(folder.path(), &["telemetry", "--json"]).env("FOOTWORK_HOME", "."));
    let summary: Value = serde_json::from_str(&run.out).unwrap();
    assert!(summary["camera"]["third_person_s"] == 30.0 && summary["jumps"]["coyote_share"] == 1.0);
    assert!(
        run.status == 0 && run.err.contains("telemetry.jsonl:3: skipped: it is cut off"),
        "{}",
        run.err
    );

    let report = finish(&mut executor(folder.path(), &["telemetry", "telemetry.old.jsonl"])).out;
    assert!(report.contains("Jumps: 1, 100% in coyote time, 0% buffered"), "{report}");
    assert_refused(
        &mut executor(folder.path(), &["telemetry", "absent.jsonl"]),
        "absent.jsonl: cannot be read",
    );
}
