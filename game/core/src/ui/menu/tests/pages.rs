use super::*;
use crate::settings::{COMFORT, CONTROLS, DISPLAY, Kind, STICKS};

#[test]
fn each_device_alone_gives_every_order_of_the_pause_page() {
    for hand in HANDS {
        let mut desk = Desk::paused(hand, None);
        desk.choose(&["Tuning preset", "athletic"]).back().choose(&[
            "Quit",
            "Go to a section",
            "Far",
        ]);
        assert_eq!(desk.orders, [Order::Tuning(0), Order::Quit, Order::GoTo(2)]);
        assert!(
            !desk.menu.is_open() && !Desk::paused(hand, None).choose(&["Resume"]).menu.is_open()
        );
    }
}

#[test]
fn each_device_alone_changes_every_setting_and_restores_it() {
    let pages = [
        ("Comfort", COMFORT),
        ("Controls", CONTROLS),
        ("Sticks", STICKS),
        ("Display and sound", DISPLAY),
    ];
    for (hand, (title, groups)) in HANDS.into_iter().flat_map(|hand| pages.map(|page| (hand, page)))
    {
        let mut desk = Desk::paused(hand, None);
        desk.choose(&["Settings", title]);
        let settings: Vec<_> = groups.iter().flat_map(|group| group.settings).collect();
        for (index, setting) in settings.iter().enumerate() {
            // Labels repeat from one group to the next.
            match settings[..index].iter().any(|earlier| earlier.label == setting.label) {
                false => desk.reach(setting.label, 0),
                true if hand != Hand::Mouse => desk.either(Key::ArrowDown, PadButton::Down),
                true => {
                    let row = desk.menu.visits[2].row
                        + if setting.id == "stick_sensitivity_x" { 2 } else { 1 };
                    desk.send(&[InputEvent::Wheel(-8.0)]).texts();
                    let hit = pointer::Hit::Row { row, column: 0 };
                    let target = desk.menu.pointer.targets.iter().find(|target| target.hit == hit);
                    desk.point(target.unwrap().area.min + 5.0)
                }
            };
            let row = desk.focus();
            let rises = matches!(setting.id, "text_size" | "frame_cap");
            match (hand, &setting.kind) {
                (_, Kind::Switch) => desk.select(),
                (Hand::Mouse, _) => {
                    let share = if rises { 0.9 } else { 0.545 };
                    desk.point(row.min + row.size() * vec2(share, 0.5)).select()
                }
                _ if rises => desk.either(Key::ArrowRight, PadButton::Right),
                _ => desk.either(Key::ArrowLeft, PadButton::Left),
            };
            let changes = desk.changes();
            assert!(
                changes.len() == 1 && changes[0].starts_with(setting.id),
                "{hand:?}, {}: {changes:?}",
                setting.id
            );
        }
        desk.choose(&["Restore defaults", "Cancel"]);
        assert_eq!(desk.changes().len(), 0);
        desk.choose(&["Restore defaults", "Restore"]);
        let usual = Settings { tuning: desk.menu.settings().tuning.clone(), ..Settings::default() };
        assert_eq!((desk.changes().len(), desk.menu.settings()), (settings.len(), &usual));
        assert!(desk.back().reads("Gamepad test"));
    }
}

#[test]
fn a_slider_acts_as_it_moves_and_is_one_change_when_it_is_let_go() {
    let mut desk = Desk::paused(Hand::Keyboard, None);
    desk.choose(&["Settings", "Comfort"]).reach("Field of view, first person", 0);
    desk.send(&[InputEvent::Key(Key::ArrowRight, true)]).wait(4.0);
    assert_eq!((desk.menu.comfort().first_person_fov, desk.changes().len()), (Some(120.0), 0));
    assert_eq!(
        desk.send(&[InputEvent::Key(Key::ArrowRight, false)]).changes(),
        ["first_person_fov=120"]
    );

    let row = desk.focus();
    desk.point(row.min + row.size() * vec2(0.7, 0.5));
    desk.send(&[InputEvent::MouseButton(MouseButton::Left, true)]).point(vec2(0.0, 700.0));
    assert_eq!((desk.menu.comfort().first_person_fov, desk.changes().len()), (Some(60.0), 0));
    assert_eq!(
        desk.send(&[InputEvent::MouseButton(MouseButton::Left, false)]).changes(),
        ["first_person_fov=60"]
    );
    assert_eq!(desk.clear().changes(), ["first_person_fov=None"]);
    assert!(desk.reads("90°"), "it shows the rig's own again");
}

#[test]
fn a_slow_frame_does_not_repeat_a_key_whose_release_is_on_its_way() {
    let mut desk = Desk::paused(Hand::Keyboard, None);
    desk.menu.handle(InputEvent::Key(Key::ArrowDown, true), &mut desk.input);
    desk.menu.frame(1.0, &mut desk.input);
    assert!(desk.select().reads("Far"));
}

#[test]
fn the_first_launch_offers_reduced_motion_in_one_choice_and_only_once() {
    for (hand, choice, scale) in
        [(Hand::Pad, "Play with reduced motion", 0.0), (Hand::Mouse, "Play", 1.0)]
    {
        let home = tempfile::tempdir().unwrap();
        let launch = || {
            let mut desk = Desk::new(hand, Some(home.path()));
            desk.menu.welcome(&mut desk.input);
            desk
        };
        assert!(!launch().choose(&[choice]).menu.is_open());
        let again = launch();
        assert_eq!((again.menu.is_open(), again.menu.comfort().motion_scale), (false, scale));
    }
}

#[test]
fn a_fault_in_the_file_is_announced_and_stays_among_the_notices() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join(crate::settings::FILE_NAME), "(volume: 11)").unwrap();
    let mut desk = Desk::paused(Hand::Pad, Some(home.path()));
    assert!(matches!(&desk.orders[..], [Order::Announce(text)] if text.contains("`volume` is 11")));
    assert!(desk.choose(&["Notices"]).reads("`volume` is 11"));
}

#[test]
fn the_stick_pages_show_the_pad_and_do_not_answer_to_what_is_being_tried() {
    let mut desk = Desk::paused(Hand::Pad, None);
    desk.choose(&["Settings", "Sticks"]).send(&[InputEvent::PadAxis(PAD, PadAxis::RightX, 0.75)]);
    // (0.75 - 0.15) / 0.8, squared.
    assert!(desk.wait(1.0).reads("Tilt 75% Look 56%") && desk.changes().is_empty());

    desk.back().choose(&["Gamepad test"]).pad(PadButton::A).pad(PadButton::B).pad(PadButton::Start);
    desk.send(&[InputEvent::PadButton(PAD, PadButton::LeftTrigger, 0.03)]);
    assert!(["X +0.75", "LT 0.03", "Hold B Back"].iter().all(|words| desk.reads(words)));
    assert!(
        desk.send(&[InputEvent::PadButton(PAD, PadButton::B, 1.0)])
            .wait(3.0)
            .reads("Display and sound")
    );
}

#[test]
fn hints_and_the_controls_card_follow_the_device_and_the_bindings() {
    let mut desk = Desk::paused(Hand::Keyboard, None);
    assert!(desk.reads("Enter Select") && desk.pad(PadButton::Down).reads("A Select B"));
    assert!(desk.point(vec2(900.0, 9.0)).reads("Left click Select"));
    desk.choose(&["Settings", "Bindings", "Move forward"]).key(Key::KeyI).pad(PadButton::Start);
    for (moving, events) in
        [("Left stick", &[][..]), ("I A S D", &[InputEvent::Key(Key::KeyI, true)])]
    {
        desk.send(events);
        let card = crate::ui::Hud::new(true).draw(&Default::default(), &desk.input, &desk.menu);
        assert!(card.iter().any(|mark| matches!(mark, Mark::Text { text, .. } if text == moving)));
    }
}

#[test]
fn no_run_of_input_loses_the_focus_or_shuts_a_player_out() {
    use rand::{Rng, SeedableRng, seq::SliceRandom};
    let keys = [
        Key::ArrowDown,
        Key::ArrowDown,
        Key::ArrowRight,
        Key::Enter,
        Key::Enter,
        Key::Delete,
        Key::Tab,
        Key::KeyW,
        Key::PageDown,
    ];
    for seed in 0..12 {
        let (mut random, mut desk) =
            (rand_chacha::ChaCha8Rng::seed_from_u64(seed), Desk::paused(Hand::Keyboard, None));
        desk.choose(&["Settings", ["Bindings", "Display and sound", "Comfort"][seed as usize % 3]]);
        for _ in 0..300 {
            match random.gen_range(0..20) {
                0 => desk
                    .pad(*[PadButton::A, PadButton::Up, PadButton::Y].choose(&mut random).unwrap()),
                1 => desk.send(&[InputEvent::Wheel(random.gen_range(-3.0..3.0))]),
                2..5 => desk
                    .point(vec2(random.gen_range(0.0..800.0), random.gen_range(0.0..720.0)))
                    .mouse(MouseButton::Left),
                _ if !desk.menu.is_open() => desk.key(Key::Escape),
                _ => desk.key(*keys.choose(&mut random).unwrap()),
            };
            if desk.menu.is_open() {
                desk.focus();
            }
        }
        while desk.menu.is_open() {
            desk.key(Key::Escape);
        }
        assert!(desk.key(Key::Escape).menu.is_open());
        assert!(
            !desk.pad(PadButton::Start).menu.is_open() && desk.pad(PadButton::Start).menu.is_open()
        );
    }
}
