//! The benchmark runs, and counts draw calls. Its times are for people to read.

use serde_json::Value;

use crate::{display::*, run::*};

#[test]
fn it_flies_eight_characters_beside_a_bare_executor_in_under_150_draw_calls() {
    let display = Display::start(&[]);
    let mut bench = display.game(&root(), &["bench", "--frames", "4", "--minutes", "2", "--json"]);
    let Finished { status, out, err } = finish(&mut bench);
    assert_eq!(status, i32::from(out.contains("\"met\":false")), "{err}");
    let report: Value = serde_json::from_str(&out).unwrap();
    let calls = ["footwork", "bare"].map(|side| number(&report[side], "/draw_calls_at_spawn"));
    // Each character is drawn at least once, and casts a shadow.
    assert!((16.0..150.0).contains(&calls[0]) && calls[1] > calls[0], "{calls:?}");
    assert_eq!(report["footwork"]["characters"], 8);
    for part in ["/median/own_ms", "/median/update_ms", "/p95/drawing_ms", "/memory_by_minute_mb/1"]
    {
        assert!(number(&report["footwork"], part) > 0.0, "{part}");
    }
    assert_eq!(report["targets"].as_array().unwrap().len(), 6);
}

#[test]
fn without_a_display_it_says_so() {
    assert_refused(&mut executor(&root(), &["bench"]), "cannot open a window");
}
