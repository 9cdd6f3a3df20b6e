use std::{fs, thread, time::Duration};

use super::*;

impl TestMenu {
    fn wait_for_checks(&mut self) -> &mut Self {
        while !self.menu.checklist.measure() {
            thread::sleep(Duration::from_millis(5));
        }
        self.wait(0.01)
    }
}

#[test]
fn each_device_alone_checks_a_box_teleports_to_its_station_and_comes_back() {
    for device in DEVICES {
        let mut ui = TestMenu::paused(device, None);
        ui.choose(&["Feel checklist"]).wait_for_checks().focus_on("Stops and turns", 1).select();
        assert!(ui.shows("Stops and turns") && ui.shows("Passes") && ui.shows("No station"));
        assert!(ui.focus_on("Export a report", 0).shows("1 of 30 ticked"));
        ui.focus_on("Stops and turns", 2).select().choose(&["Go to a|b"]);
        assert_eq!((ui.menu.is_open(), &ui.commands[..]), (false, &[MenuCommand::GoTo(1)][..]));
        assert!(ui.key(Key::Escape).shows("It feels right"));
    }
}

#[test]
fn a_check_mark_is_saved_goes_stale_when_the_tuning_changes_and_returns_with_the_old_one() {
    let home = tempfile::tempdir().unwrap();
    TestMenu::paused(TestDevice::Pad, Some(home.path())).choose(&["Feel checklist", "Stairs"]);
    let mut ui = TestMenu::paused(TestDevice::Pad, Some(home.path()));
    assert!(ui.choose(&["Feel checklist"]).shows("1 of 30"));

    let mut edited = build("gym");
    edited.loadout.tuning.braking = 2.0;
    for (build, why) in
        [(build("athletic"), "ticked on gym"), (edited, "before movement.braking changed")]
    {
        ui.menu.follow(build, View::FirstPerson);
        assert!(ui.wait_for_checks().shows("Stale") && ui.shows(why) && ui.shows("0 of 30"));
    }
    assert!(ui.shows("2 fail"), "both stops are now too long");

    ui.choose(&["Gaps", "Export a report"]).wait_for_checks();
    let report = fs::read_to_string(home.path().join("feel-report.1.md")).unwrap();
    for row in [
        "| Stairs | Stale: ticked before movement.braking changed | Not ticked | No station |",
        "| Gaps | Ticked | Not ticked |",
        "| Comfort | Not ticked | Not ticked | By feel only |",
        "| stopping.sprint | Fails | 625 cm | under 150 cm |",
        "| movement.braking | 2 |",
    ] {
        assert!(report.contains(row), "{row}\n{report}");
    }
    assert!(ui.select().wait_for_checks().shows("feel-report.2.md"));

    ui.menu.follow(build("gym"), View::FirstPerson);
    assert!(ui.shows("1 of 30"));
}

#[test]
fn check_marks_from_a_newer_game_are_left_alone_and_unreadable_ones_are_set_aside() {
    for (text, kept) in
        [("(version: 2, sheets: {})", "checklist.ron"), ("(version: 1, sit", "checklist.kept1.ron")]
    {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("checklist.ron"), text).unwrap();
        let mut ui = TestMenu::paused(TestDevice::Keyboard, Some(home.path()));
        assert!(ui.shows("Notices") && ui.choose(&["Feel checklist", "Stairs"]).shows("1 of 30"));
        assert_eq!(fs::read_to_string(home.path().join(kept)).unwrap(), text);
    }
}

#[test]
fn a_waiver_beside_the_tuning_is_shown_and_so_is_a_limits_file_that_cannot_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let opened_with = |name: &str, limits: &str| {
        let tuning = folder.path().join(name).with_extension("tuning");
        fs::write(tuning.with_extension("limits"), limits).unwrap();
        let mut ui = TestMenu::paused(TestDevice::Pad, None);
        ui.menu.use_limits_beside(Some(tuning), None);
        ui.choose(&["Feel checklist"]).wait_for_checks();
        ui
    };
    let mut ui = opened_with("good", r#"(checks: {"stopping.walk": Waived("It skids")})"#);
    assert!(ui.shows("1 waived") && !ui.shows("Limits file"));
    ui.focus_on("Stops and turns", 2).select();
    assert!(ui.shows("Waived: "));
    assert!(opened_with("bad", r#"(checks: {"stopping.turn": Waived})"#).shows("Limits file"));
}
