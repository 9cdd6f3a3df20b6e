use footwork_controller::movement::Button;

use super::*;
use crate::split_screen::SplitScreen;

const WINDOW: Vec2 = vec2(1280.0, 720.0);

struct Room {
    ui: TestMenu,
    split: SplitScreen,
}

impl Room {
    /// The first player has opened the page with a gamepad of their own.
    fn on_the_page(home: Option<&Path>) -> Self {
        let mut room =
            Self { ui: TestMenu::new(TestDevice::Pad, home), split: SplitScreen::default() };
        room.ui.menu.offer_split_screen();
        use PadButton::*;
        room.tap(PAD, &[Start, Up, Up, A, Up, Up, A]);
        assert!(room.ui.shows("1 of 4 players"));
        room
    }

    fn send(&mut self, event: InputEvent) {
        self.split.handle(event, &mut self.ui.menu, &mut self.ui.input);
        self.split.frame(0.01, &mut self.ui.menu);
        self.ui.wait(0.01);
    }

    fn tap(&mut self, pad: PadId, buttons: &[PadButton]) {
        for &button in buttons {
            [1.0, 0.0].into_iter().for_each(|it| self.send(InputEvent::PadButton(pad, button, it)));
        }
    }

    fn views(&self) -> Vec<[f32; 4]> {
        let views = (0..4).filter_map(|index| self.split.view(index, WINDOW));
        views.map(|it| [it.min.x, it.min.y, it.max.x, it.max.y]).collect()
    }
}

#[test]
fn three_more_gamepads_join_and_each_moves_only_its_own_player() {
    let mut room = Room::on_the_page(None);
    room.tap(PadId(10), &[PadButton::A]);
    assert_eq!(room.views(), [[0.0, 0.0, 640.0, 720.0], [640.0, 0.0, 1280.0, 720.0]]);
    (11..14).for_each(|pad| room.tap(PadId(pad), &[PadButton::Start]));
    assert!(room.ui.shows("Everyone is in") && room.split.guests.len() == 3);
    assert_eq!(room.views()[2..], [[0.0, 360.0, 640.0, 720.0], [640.0, 360.0, 1280.0, 720.0]]);

    // The first player's own gamepad chooses Play, and does not join.
    room.tap(PAD, &[PadButton::A]);
    assert!(!room.ui.menu.is_open());
    room.tap(PadId(11), &[PadButton::A]);
    let inputs = [&mut room.ui.input]
        .into_iter()
        .chain(room.split.guests.iter_mut().map(|it| &mut it.input));
    let jumps: Vec<_> = inputs.map(|it| it.take_buttons().has(Button::Jump)).collect();
    assert_eq!(jumps, [false, false, true, false]);
}

#[test]
fn a_guest_has_a_menu_in_their_own_view_and_settings_in_their_own_file() {
    use PadButton::*;
    let home = tempfile::tempdir().unwrap();
    let mut room = Room::on_the_page(Some(home.path()));
    room.tap(PadId(10), &[A]);
    room.tap(PAD, &[A]);
    // To Settings and Comfort, whose third row is the field of view.
    room.tap(PadId(10), &[Start, Down, A, A, Down, Right]);
    let fovs = [&room.ui.menu, &room.split.guests[0].menu].map(|it| it.comfort().first_person_fov);
    assert!(fovs[0].is_none() && fovs[1].is_some() && !room.ui.menu.is_open(), "{fovs:?}");
    let saved = std::fs::read_to_string(home.path().join("player_2/player_settings.ron")).unwrap();
    assert!(saved.contains("first_person_fov: 91"), "{saved}");
    let drawn = room.split.draw(&mut room.ui.menu, |_, _| Vec::new());
    let texts: Vec<_> = drawn
        .iter()
        .filter_map(|it| if let DrawCommand::Text { area, .. } = it { Some(area) } else { None })
        .collect();
    assert!(texts.len() > 5 && texts.iter().all(|it| it.min.x >= 640.0 && it.max.x <= 1280.0));

    room.tap(PadId(10), &[B, B, Down, A]);
    assert_eq!(room.views(), [[0.0, 0.0, 1280.0, 720.0]]);
}

#[test]
fn unplugging_a_guests_gamepad_pauses_and_the_next_one_found_is_theirs() {
    let mut room = Room::on_the_page(None);
    room.tap(PadId(10), &[PadButton::A]);
    room.tap(PAD, &[PadButton::A]);
    room.send(InputEvent::PadLost(PadId(10)));
    assert!(room.ui.shows("Player 2's gamepad was unplugged"));
    room.send(InputEvent::PadFound(PadId(20)));
    room.tap(PadId(20), &[PadButton::A]);
    assert!(room.ui.menu.is_open() && room.split.guests[0].input.take_buttons().has(Button::Jump));
}

#[test]
fn a_hint_stays_at_the_foot_of_a_small_view() {
    let mut room = Room::on_the_page(None);
    (10..13).for_each(|pad| room.tap(PadId(pad), &[PadButton::A]));
    room.tap(PAD, &[PadButton::A]);
    let (rig, hint) = (
        Rig::new(vec![floor()], [0.0; 3]),
        "Run up each flight, and then sprint down the far side of it.",
    );
    let readout = crate::Readout { body: Some(&rig.body), hint, ..Default::default() };
    let commands = room.split.draw(&mut room.ui.menu, |menu, guest| match guest {
        Some(guest) if guest.index == 1 => guest.hud.draw(&readout, &guest.input, menu),
        _ => Vec::new(),
    });
    let top = |command: &DrawCommand| match command {
        DrawCommand::Text { text, area, .. } if hint.contains(text.as_str()) => Some(area.min.y),
        _ => None,
    };
    let tops: Vec<_> = commands.iter().filter_map(top).collect();
    // That player's view is the top 360 pixels.
    assert!(!tops.is_empty() && tops.iter().all(|it| (270.0..360.0).contains(it)), "{tops:?}");
}
