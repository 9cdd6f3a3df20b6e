use footwork_player::settings::{COMFORT, CONTROLS, DISPLAY, STICKS, SettingKind};

use super::*;

#[test]
fn each_device_alone_issues_every_command_of_the_pause_page() {
    for device in DEVICES {
        let mut ui = TestMenu::paused(device, None);
        ui.choose(&["Tuning preset", "athletic"]).back().choose(&[
            "Quit",
            "Go to a section",
            "Far",
        ]);
        assert_eq!(ui.commands, [MenuCommand::Tuning(0), MenuCommand::Quit, MenuCommand::GoTo(2)]);
        assert!(
            !ui.menu.is_open()
                && !TestMenu::paused(device, None).choose(&["Resume"]).menu.is_open()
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
    for (device, (title, groups)) in
        DEVICES.into_iter().flat_map(|device| pages.map(|page| (device, page)))
    {
        let mut ui = TestMenu::paused(device, None);
        ui.choose(&["Settings", title]);
        let settings: Vec<_> = groups.iter().flat_map(|group| group.settings).collect();
        for (index, setting) in settings.iter().enumerate() {
            // Labels repeat from one group to the next.
            match settings[..index].iter().any(|earlier| earlier.label == setting.label) {
                false => ui.focus_on(setting.label, 0),
                true if device != TestDevice::Mouse => {
                    ui.key_or_pad(Key::ArrowDown, PadButton::Down)
                }
                true => {
                    let row = ui.menu.stack[2].row
                        + if setting.id == "stick_sensitivity_x" { 2 } else { 1 };
                    ui.send(&[InputEvent::Wheel(-8.0)]).texts();
                    let widget = pointer::Widget::Row { row, column: 0 };
                    let target =
                        ui.menu.pointer.targets.iter().find(|target| target.widget == widget);
                    ui.point(target.unwrap().area.min + 5.0)
                }
            };
            let row = ui.focus();
            let rises = matches!(setting.id, "text_size" | "frame_cap");
            match (device, &setting.kind) {
                (_, SettingKind::Switch) => ui.select(),
                (TestDevice::Mouse, _) => {
                    let fraction = if rises { 0.9 } else { 0.545 };
                    ui.point(row.min + row.size() * vec2(fraction, 0.5)).select()
                }
                _ if rises => ui.key_or_pad(Key::ArrowRight, PadButton::Right),
                _ => ui.key_or_pad(Key::ArrowLeft, PadButton::Left),
            };
            let changes = ui.changes();
            assert!(
                changes.len() == 1 && changes[0].starts_with(setting.id),
                "{device:?}, {}: {changes:?}",
                setting.id
            );
        }
        ui.choose(&["Restore defaults", "Cancel"]);
        assert_eq!(ui.changes().len(), 0);
        ui.choose(&["Restore defaults", "Restore"]);
        let usual = Settings { tuning: ui.menu.settings().tuning.clone(), ..Settings::default() };
        assert_eq!((ui.changes().len(), ui.menu.settings()), (settings.len(), &usual));
        assert!(ui.back().shows("Gamepad test"));
    }
}

#[test]
fn a_slider_acts_as_it_moves_and_is_one_change_when_it_is_let_go() {
    let mut ui = TestMenu::paused(TestDevice::Keyboard, None);
    ui.choose(&["Settings", "Comfort"]).focus_on("Field of view, first person", 0);
    ui.send(&[InputEvent::Key(Key::ArrowRight, true)]).wait(4.0);
    assert_eq!((ui.menu.comfort().first_person_fov, ui.changes().len()), (Some(120.0), 0));
    assert_eq!(
        ui.send(&[InputEvent::Key(Key::ArrowRight, false)]).changes(),
        ["first_person_fov=120"]
    );

    let row = ui.focus();
    ui.point(row.min + row.size() * vec2(0.7, 0.5));
    ui.send(&[InputEvent::MouseButton(MouseButton::Left, true)]).point(vec2(0.0, 700.0));
    assert_eq!((ui.menu.comfort().first_person_fov, ui.changes().len()), (Some(60.0), 0));
    assert_eq!(
        ui.send(&[InputEvent::MouseButton(MouseButton::Left, false)]).changes(),
        ["first_person_fov=60"]
    );
    assert_eq!(ui.clear().changes(), ["first_person_fov=None"]);
    assert!(ui.shows("90°"), "it shows the rig's own again");
}

#[test]
fn a_slow_frame_does_not_repeat_a_key_whose_release_is_on_its_way() {
    let mut ui = TestMenu::paused(TestDevice::Keyboard, None);
    ui.menu.handle(InputEvent::Key(Key::ArrowDown, true), &mut ui.input);
    ui.menu.frame(1.0, &mut ui.input);
    assert!(ui.select().shows("Far"));
}

#[test]
fn the_first_launch_offers_reduced_motion_in_one_choice_and_only_once() {
    for (device, choice, scale) in
        [(TestDevice::Pad, "Play with reduced motion", 0.0), (TestDevice::Mouse, "Play", 1.0)]
    {
        let home = tempfile::tempdir().unwrap();
        let launch = || {
            let mut ui = TestMenu::new(device, Some(home.path()));
            ui.menu.welcome(&mut ui.input);
            ui
        };
        assert!(!launch().choose(&[choice]).menu.is_open());
        let again = launch();
        assert_eq!((again.menu.is_open(), again.menu.comfort().motion_scale), (false, scale));
    }
}

#[test]
fn a_settings_file_error_is_announced_and_stays_among_the_notices() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join(footwork_player::settings::FILE_NAME), "(volume: 11)").unwrap();
    let mut ui = TestMenu::paused(TestDevice::Pad, Some(home.path()));
    assert!(
        matches!(&ui.commands[..], [MenuCommand::Announce(text)] if text.contains("`volume` is 11"))
    );
    assert!(ui.choose(&["Notices"]).shows("`volume` is 11"));
}

#[test]
fn the_stick_pages_show_the_pad_and_do_not_navigate_by_the_controls_under_test() {
    let mut ui = TestMenu::paused(TestDevice::Pad, None);
    ui.choose(&["Settings", "Sticks"]).send(&[InputEvent::PadAxis(PAD, PadAxis::RightX, 0.75)]);
    // (0.75 - 0.15) / 0.8, squared.
    assert!(ui.wait(1.0).shows("Tilt 75% Look 56%") && ui.changes().is_empty());

    ui.back().choose(&["Gamepad test"]).pad(PadButton::A).pad(PadButton::B).pad(PadButton::Start);
    ui.send(&[InputEvent::PadButton(PAD, PadButton::LeftTrigger, 0.03)]);
    assert!(["X +0.75", "LT 0.03", "Hold B Back"].iter().all(|words| ui.shows(words)));
    assert!(
        ui.send(&[InputEvent::PadButton(PAD, PadButton::B, 1.0)])
            .wait(3.0)
            .shows("Display and sound")
    );
}

#[test]
fn hints_and_the_controls_card_follow_the_device_and_the_bindings() {
    let mut ui = TestMenu::paused(TestDevice::Keyboard, None);
    assert!(ui.shows("Enter Select") && ui.pad(PadButton::Down).shows("A Select B"));
    assert!(ui.point(vec2(900.0, 9.0)).shows("Left click Select"));
    ui.choose(&["Settings", "Bindings", "Move forward"]).key(Key::KeyI).pad(PadButton::Start);
    for (moving, events) in
        [("Left stick", &[][..]), ("I A S D", &[InputEvent::Key(Key::KeyI, true)])]
    {
        ui.send(events);
        let card = crate::Hud::new(true).draw(&Default::default(), &ui.input, &ui.menu);
        assert!(
            card.iter()
                .any(|command| matches!(command, DrawCommand::Text { text, .. } if text == moving))
        );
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
        let (mut random, mut ui) = (
            rand_chacha::ChaCha8Rng::seed_from_u64(seed),
            TestMenu::paused(TestDevice::Keyboard, None),
        );
        ui.choose(&["Settings", ["Bindings", "Display and sound", "Comfort"][seed as usize % 3]]);
        for _ in 0..300 {
            match random.gen_range(0..20) {
                0 => ui
                    .pad(*[PadButton::A, PadButton::Up, PadButton::Y].choose(&mut random).unwrap()),
                1 => ui.send(&[InputEvent::Wheel(random.gen_range(-3.0..3.0))]),
                2..5 => ui
                    .point(vec2(random.gen_range(0.0..800.0), random.gen_range(0.0..720.0)))
                    .mouse(MouseButton::Left),
                _ if !ui.menu.is_open() => ui.key(Key::Escape),
                _ => ui.key(*keys.choose(&mut random).unwrap()),
            };
            if ui.menu.is_open() {
                ui.focus();
            }
        }
        while ui.menu.is_open() {
            ui.key(Key::Escape);
        }
        assert!(ui.key(Key::Escape).menu.is_open());
        assert!(
            !ui.pad(PadButton::Start).menu.is_open() && ui.pad(PadButton::Start).menu.is_open()
        );
    }
}
