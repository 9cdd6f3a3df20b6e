//! Input bugs that players of other games report. The one about a stuck axis during a capture is
//! with the menu's tests.

use footwork_controller::clock::Clock;

use super::*;

#[test]
fn unplugging_stops_everything_at_once_and_a_new_id_has_the_same_bindings() {
    let mut mapper = after(&[tilt(PadAxis::LeftY, 1.0), click(PadButton::B)[0]]);
    mapper.then(&click(PadButton::LeftStick)).frame(0.5);
    assert_eq!(mapper.take_buttons(), [Button::Sprint, Button::Crouch].into_iter().collect());

    mapper.then(&[click(PadButton::Y)[0], InputEvent::PadLost(PAD)]);
    assert_eq!(mapper.take_buttons(), Buttons::default());
    assert_eq!(mapper.frame(0.01), FrameInput::default());

    let again = PadId(7);
    mapper.handle(InputEvent::PadAxis(again, PadAxis::LeftY, 1.0));
    mapper.handle(InputEvent::PadButton(again, PadButton::A, 1.0));
    assert_eq!(mapper.frame(0.01).stick, DVec2::Y);
    assert_eq!(mapper.take_buttons(), Buttons::default().with(Button::Jump));
}

#[test]
fn alt_tab_away_and_back_holds_nothing_and_does_not_dodge() {
    let ([alt, alt_up], w) = (tap(Key::AltLeft), InputEvent::Key(Key::KeyW, true));
    let [away, back] = [false, true].map(InputEvent::Focus);
    // One desktop keeps the Tab to itself. Another passes it on, and keeps the focus until Alt is up.
    for leaving in [&[away][..], &[InputEvent::Key(Key::Tab, true), alt_up, away]] {
        let mut mapper = after(&[w, alt]);
        mapper.frame(0.1);
        assert_eq!(mapper.take_buttons(), Buttons::default());
        for event in leaving.iter().chain(&[alt, back, alt_up]) {
            assert_eq!(mapper.then(&[*event]).take_buttons(), Buttons::default());
        }
        assert_eq!(mapper.frame(0.01), FrameInput::default());
        assert!(mapper.then(&[alt, alt_up]).take_buttons().has(Button::Dodge));
    }
}

#[test]
fn of_two_windows_with_one_pad_only_the_focused_one_moves() {
    let pad = [tilt(PadAxis::LeftY, 1.0), tilt(PadAxis::RightX, 1.0), click(PadButton::A)[0]];
    let (mut focused, mut other) = (after(&pad), after(&[InputEvent::Focus(false)]));
    assert_eq!(other.then(&pad).frame(1.0), FrameInput::default());
    assert_eq!(focused.frame(1.0).stick, DVec2::Y);
    assert_eq!(
        [&mut focused, &mut other].map(|it| it.take_buttons().has(Button::Jump)),
        [true, false]
    );

    // The press was for the first window, and holding it through a change of focus is no new one.
    other.then(&[InputEvent::Focus(true), InputEvent::PadButton(PAD, PadButton::A, 0.98)]);
    assert_eq!(other.take_buttons(), Buttons::default());
}

#[test]
fn on_azerty_the_w_position_moves_forward_and_reads_z_once_it_is_known() {
    let mut mapper = InputMapper::default();
    assert_eq!(mapper.prompt(Action::MoveForward).unwrap(), "W");
    mapper.then(&[InputEvent::KeyName(Key::KeyW, 'z'), InputEvent::Key(Key::KeyW, true)]);
    assert_eq!(mapper.frame(0.01).stick, DVec2::Y);
    mapper.handle(InputEvent::KeyName(Key::KeyA, 'q'));
    assert_eq!(mapper.prompts().pointing(Pointing::Move).unwrap(), "Z Q S D");
    // Neither of these has been pressed, and neither may read as a key that has.
    assert_eq!(
        [Action::Recentre, Action::Ability1].map(|it| mapper.prompt(it).unwrap()),
        ["W", "A"]
    );

    mapper.handle(InputEvent::KeyName(Key::KeyW, 'w'));
    assert_eq!(mapper.prompts().pointing(Pointing::Move).unwrap(), "W A S D");
}

#[test]
fn no_label_is_blank_or_beyond_the_font() {
    let mut names = KeyNames::default();
    for (key, typed) in
        [(Key::KeyW, 'ц'), (Key::KeyA, ' '), (Key::KeyS, '\u{1b}'), (Key::Space, ' ')]
    {
        names.learn(key, typed);
    }
    let keys = [Key::KeyW, Key::KeyA, Key::KeyS, Key::Space, Key::IntlRo, Key::NumpadEnter];
    let labels = keys.map(|key| names.label(Control::Key(key)));
    assert_eq!(labels, ["W", "A", "S", "Space", "Intl ro", "Numpad Enter"]);
    assert!(Control::besides_keys().all(|control| !names.label(control).trim().is_empty()));
}

#[test]
fn a_trigger_that_rests_above_zero_or_jitters_at_the_threshold_presses_once_or_never() {
    let presses = |depths: &[f64]| {
        let mut mapper = InputMapper::default();
        let tick = |&depth: &&f64| {
            mapper.handle(InputEvent::PadButton(PAD, PadButton::RightTrigger, *depth));
            mapper.take_buttons().has(Button::Attack)
        };
        depths.iter().filter(tick).count()
    };
    assert_eq!(presses(&[0.03, 0.02, 0.04].repeat(50)), 0);
    assert_eq!(presses(&[0.5, 0.6, 0.45, 0.56].repeat(50)), 1);
    assert_eq!(presses(&[-1.0, 1.0, -1.0, 0.9, 0.03]), 2);
}

#[test]
fn a_minute_of_drift_on_both_sticks_moves_nothing() {
    use PadAxis::*;
    let mut mapper = InputMapper::default();
    for _ in 0..3600 {
        mapper.then(&[
            tilt(LeftX, 0.08),
            tilt(LeftY, 0.05),
            tilt(RightX, 0.08),
            tilt(RightY, 0.05),
        ]);
        assert_eq!(mapper.frame(1.0 / 60.0), FrameInput::default());
    }
}

#[test]
fn full_tilt_at_a_tenth_of_the_sensitivity_turns_at_a_tenth_of_the_rate() {
    let mut mapper = with(|controls| controls.stick.sensitivity = DVec2::splat(0.1));
    let turn = mapper.then(&[tilt(PadAxis::RightX, 1.0)]).frame(1.0).turn;
    assert!(turn.abs_diff_eq(DVec2::X * -22.0, 1e-12), "{turn}");
}

#[test]
fn a_stuck_axis_does_not_take_the_prompts_from_the_keyboard() {
    let trigger = |depth| InputEvent::PadButton(PAD, PadButton::LeftTrigger, depth);
    let mut mapper = after(&[trigger(0.5), tilt(PadAxis::RightY, 0.9)]);
    for jitter in [0.01, -0.01, 0.02] {
        mapper
            .then(&tap(Key::KeyF))
            .then(&[trigger(0.5 + jitter), tilt(PadAxis::RightY, 0.9 + jitter)]);
        assert_eq!(mapper.prompt(Action::Jump).unwrap(), "Space");
    }
    assert_eq!(mapper.then(&click(PadButton::X)).prompt(Action::Jump).unwrap(), "A");
    let nudge = InputEvent::MouseMotion(DVec2::X * 5.0);
    assert_eq!(mapper.then(&[nudge]).last_device(), Device::Pad);
    assert_eq!(mapper.then(&[nudge; 10]).last_device(), Device::Keyboard);
}

#[test]
fn a_hundred_taps_of_four_milliseconds_are_a_hundred_presses_at_any_frame_rate() {
    for (fps, apart) in [30.0, 240.0].into_iter().flat_map(|fps| [(fps, 0.107), (fps, 0.021)]) {
        let edge =
            |at: u32| (f64::from(at / 2) * apart + f64::from(at % 2) * 0.004, at.is_multiple_of(2));
        let (mut edges, mut presses) = ((0..200).map(edge).peekable(), 0);
        let (mut mapper, mut clock) = (InputMapper::default(), Clock::default());
        for frame in 1..(12.0 * fps) as u32 {
            while let Some((_, is_down)) = edges.next_if(|&(at, _)| at < f64::from(frame) / fps) {
                mapper.handle(InputEvent::Key(Key::Space, is_down));
            }
            mapper.frame(1.0 / fps);
            let ticks = 0..clock.advance(1.0 / fps);
            presses += ticks.filter(|_| mapper.take_buttons().has(Button::Jump)).count();
        }
        assert_eq!(presses, 100, "{fps} fps, {apart} s apart");
    }
}
