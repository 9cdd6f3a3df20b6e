use footwork_net::{Conditions, Invite};

use super::*;

impl TestMenu {
    /// Types with the keyboard, or with the on-screen keyboard.
    fn type_text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            if self.device == TestDevice::Keyboard {
                // Navigation and select keys must not act on the page during text entry.
                self.send(&[InputEvent::Typed(letter)]).key(Key::KeyS).key(Key::Space);
                continue;
            }
            let rows = self.menu.model(&self.input).unwrap().rows;
            let types = |row: &page_model::Row, at| {
                row.action(at) == Some(&page_model::UiAction::Type(letter))
            };
            let column = rows.iter().find_map(|row| (0..11).find(|&at| types(row, at))).unwrap();
            self.focus_on(&letter.to_string(), column).select();
        }
        self
    }
}

#[test]
fn each_device_alone_types_an_address_and_an_invite_and_joins() {
    let invite = Invite::issue();
    for device in DEVICES {
        let mut ui = TestMenu::paused(device, None);
        ui.choose(&["Multiplayer", "Join a server", "Address"]).type_text("gym-2.lan:77x");
        ui.choose(&["Erase a letter", "Done", "Invite"])
            .type_text(&invite.to_string().replace('-', ""));
        ui.choose(&["Done", "Join"]);
        let address = "gym-2.lan:77".to_owned();
        assert_eq!(
            ui.commands,
            [MenuCommand::Join { address, invite: Some(invite) }],
            "{device:?}"
        );

        ui.menu.set_standing(NetworkStatus::Joining);
        assert!(ui.shows("Connecting"));
        ui.menu.set_standing(NetworkStatus::Guest(([127, 0, 0, 1], 77).into()));
        assert!(!ui.menu.is_open());
    }
}

#[test]
fn a_pasted_invite_is_tidied_and_a_mistyped_one_is_caught_before_joining() {
    let (mut ui, invite) = (TestMenu::paused(TestDevice::Keyboard, None), Invite::issue());
    ui.choose(&["Multiplayer", "Join a server", "Invite"]).send(&[InputEvent::Typed('\u{16}')]);
    assert_eq!(ui.commands.drain(..).collect::<Vec<_>>(), [MenuCommand::Paste]);
    ui.menu.paste(&format!(" {invite}x\r\n").to_lowercase());
    assert!(ui.choose(&["Done", "Join"]).shows("mistyped") && ui.commands.is_empty());
    ui.choose(&["Invite"]).send(&[InputEvent::Typed('\u{8}')]).key(Key::Backspace);
    ui.choose(&["Done", "Join"]);
    assert_eq!(
        ui.commands,
        [MenuCommand::Join { address: "127.0.0.1".into(), invite: Some(invite) }]
    );
}

#[test]
fn each_device_alone_hosts_copies_the_invite_and_stops() {
    for device in DEVICES {
        let (mut ui, invite) = (TestMenu::paused(device, None), Invite::issue());
        ui.choose(&["Multiplayer", "Host for others"]);
        ui.menu.set_standing(NetworkStatus::Host { port: 7717, invite: Some(invite) });
        assert!(ui.shows(&invite.to_string()));
        ui.choose(&["Copy the invite", "Stop hosting"]);
        let copy = MenuCommand::Copy(invite.to_string());
        assert_eq!(ui.commands, [MenuCommand::Host(Reach::Network), copy, MenuCommand::Leave]);
    }
}

#[test]
fn on_a_server_losing_the_focus_opens_no_menu_and_the_tuning_is_not_the_players() {
    let mut ui = TestMenu::new(TestDevice::Keyboard, None);
    ui.menu.set_standing(NetworkStatus::Guest(([127, 0, 0, 1], 77).into()));
    assert!(!ui.send(&[true, false, true].map(InputEvent::Focus)).menu.is_open());
    assert!(ui.key(Key::Escape).choose(&["Tuning preset"]).shows("The server chooses"));
}

#[test]
fn emulation_starts_from_the_flags_and_is_not_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut ui = TestMenu::paused(TestDevice::Pad, Some(home.path()));
    ui.menu.set_conditions(Conditions::new(80.0, 0.0, 5.0));
    ui.choose(&["Multiplayer", "Network emulation"]).pad(PadButton::Right);
    assert_eq!(ui.menu.conditions(), Conditions::new(100.0, 0.0, 5.0));
    assert!(ui.shows("100 ms") && ui.shows("5%") && ui.changes().is_empty());
    drop(ui);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}
