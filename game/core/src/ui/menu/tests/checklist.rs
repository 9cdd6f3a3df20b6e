use std::{fs, thread, time::Duration};

use super::*;

impl Desk {
    fn measured(&mut self) -> &mut Self {
        while !self.menu.checklist.measure() {
            thread::sleep(Duration::from_millis(5));
        }
        self.wait(0.01)
    }
}

#[test]
fn each_device_alone_ticks_a_line_jumps_to_its_station_and_comes_back() {
    for hand in HANDS {
        let mut desk = Desk::paused(hand, None);
        desk.choose(&["Feel checklist"]).measured().reach("Stops and turns", 1).select();
        assert!(desk.reads("Stops and turns") && desk.reads("Passes") && desk.reads("No station"));
        assert!(desk.reach("Export a report", 0).reads("1 of 24 ticked"));
        desk.reach("Stops and turns", 2).select().choose(&["Go to a|b"]);
        assert_eq!((desk.menu.is_open(), &desk.orders[..]), (false, &[Order::GoTo(1)][..]));
        assert!(desk.key(Key::Escape).reads("It feels right"));
    }
}

#[test]
fn a_tick_outlasts_the_game_goes_stale_with_the_tuning_and_is_good_again_with_the_old_one() {
    let home = tempfile::tempdir().unwrap();
    Desk::paused(Hand::Pad, Some(home.path())).choose(&["Feel checklist", "Stairs"]);
    let mut desk = Desk::paused(Hand::Pad, Some(home.path()));
    assert!(desk.choose(&["Feel checklist"]).reads("1 of 24"));

    let mut edited = build("gym");
    edited.loadout.tuning.braking = 2.0;
    for (build, why) in
        [(build("athletic"), "ticked on gym"), (edited, "before movement.braking changed")]
    {
        desk.menu.follow(build, View::FirstPerson);
        assert!(desk.measured().reads("Stale") && desk.reads(why) && desk.reads("0 of 24"));
    }
    assert!(desk.reads("2 fail"), "both stops are now too long");

    desk.choose(&["Gaps", "Export a report"]).measured();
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
    assert!(desk.select().measured().reads("feel-report.2.md"));

    desk.menu.follow(build("gym"), View::FirstPerson);
    assert!(desk.reads("1 of 24"));
}

#[test]
fn ticks_from_a_newer_game_are_left_alone_and_unreadable_ones_are_set_aside() {
    for (text, kept) in
        [("(version: 2, sheets: {})", "checklist.ron"), ("(version: 1, sit", "checklist.kept1.ron")]
    {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("checklist.ron"), text).unwrap();
        let mut desk = Desk::paused(Hand::Keyboard, Some(home.path()));
        assert!(
            desk.reads("Notices") && desk.choose(&["Feel checklist", "Stairs"]).reads("1 of 24")
        );
        assert_eq!(fs::read_to_string(home.path().join(kept)).unwrap(), text);
    }
}
