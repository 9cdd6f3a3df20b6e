use super::*;
use crate::net::{Conditions, Invite};

impl Desk {
    /// With the keys, or on the page's own keyboard.
    fn write(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            if self.hand == Hand::Keyboard {
                // The keys that steer a page and choose on it must not, while they type.
                self.send(&[InputEvent::Typed(letter)]).key(Key::KeyS).key(Key::Space);
                continue;
            }
            let rows = self.menu.sheet(&self.input).unwrap().rows;
            let types = |row: &sheet::Row, at| row.press(at) == Some(&Press::Type(letter));
            let column = rows.iter().find_map(|row| (0..11).find(|&at| types(row, at))).unwrap();
            self.reach(&letter.to_string(), column).select();
        }
        self
    }
}

#[test]
fn each_device_alone_types_an_address_and_an_invite_and_joins() {
    let invite = Invite::issue();
    for hand in HANDS {
        let mut desk = Desk::paused(hand, None);
        desk.choose(&["Multiplayer", "Join a server", "Address"]).write("gym-2.lan:77x");
        desk.choose(&["Erase a letter", "Done", "Invite"])
            .write(&invite.to_string().replace('-', ""));
        desk.choose(&["Done", "Join"]);
        let address = "gym-2.lan:77".to_owned();
        assert_eq!(desk.orders, [Order::Join { address, invite: Some(invite) }], "{hand:?}");

        desk.menu.set_standing(Standing::Joining);
        assert!(desk.reads("Connecting"));
        desk.menu.set_standing(Standing::Guest(([127, 0, 0, 1], 77).into()));
        assert!(!desk.menu.is_open());
    }
}

#[test]
fn a_pasted_invite_is_tidied_and_a_mistyped_one_is_caught_before_joining() {
    let (mut desk, invite) = (Desk::paused(Hand::Keyboard, None), Invite::issue());
    desk.choose(&["Multiplayer", "Join a server", "Invite"]).send(&[InputEvent::Typed('\u{16}')]);
    assert_eq!(desk.orders.drain(..).collect::<Vec<_>>(), [Order::Paste]);
    desk.menu.paste(&format!(" {invite}x\r\n").to_lowercase());
    assert!(desk.choose(&["Done", "Join"]).reads("mistyped") && desk.orders.is_empty());
    desk.choose(&["Invite"]).send(&[InputEvent::Typed('\u{8}')]).key(Key::Backspace);
    desk.choose(&["Done", "Join"]);
    assert_eq!(desk.orders, [Order::Join { address: "127.0.0.1".into(), invite: Some(invite) }]);
}

#[test]
fn each_device_alone_hosts_copies_the_invite_and_stops() {
    for hand in HANDS {
        let (mut desk, invite) = (Desk::paused(hand, None), Invite::issue());
        desk.choose(&["Multiplayer", "Host for others"]);
        desk.menu.set_standing(Standing::Host { port: 7717, invite: Some(invite) });
        assert!(desk.reads(&invite.to_string()));
        desk.choose(&["Copy the invite", "Stop hosting"]);
        let copy = Order::Copy(invite.to_string());
        assert_eq!(desk.orders, [Order::Host(Reach::Network), copy, Order::Leave]);
    }
}

#[test]
fn on_a_server_losing_the_focus_opens_no_menu_and_the_tuning_is_not_the_players() {
    let mut desk = Desk::new(Hand::Keyboard, None);
    desk.menu.set_standing(Standing::Guest(([127, 0, 0, 1], 77).into()));
    assert!(!desk.send(&[true, false, true].map(InputEvent::Focus)).menu.is_open());
    assert!(desk.key(Key::Escape).choose(&["Tuning preset"]).reads("The server chooses"));
}

#[test]
fn emulation_starts_from_the_flags_and_is_not_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::paused(Hand::Pad, Some(home.path()));
    desk.menu.set_conditions(Conditions::new(80.0, 0.0, 5.0));
    desk.choose(&["Multiplayer", "Network emulation"]).pad(PadButton::Right);
    assert_eq!(desk.menu.conditions(), Conditions::new(100.0, 0.0, 5.0));
    assert!(desk.reads("100 ms") && desk.reads("5%") && desk.changes().is_empty());
    drop(desk);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}
