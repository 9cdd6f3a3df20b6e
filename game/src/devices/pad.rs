//! Gamepads, through gilrs.

use footwork_controller::feedback::Rumble;
use footwork_input::{InputEvent, PadAxis, PadButton, PadId, PadScript};
use footwork_player::home::log;
use fyrox::core::log::Log;
use gilrs::{
    Axis, Button, EventType, Filter, Gamepad, Gilrs, GilrsBuilder,
    ev::filter::axis_dpad_to_button,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks},
};

use super::unmapped::GuessedLayout;

const BUTTONS: [(Button, PadButton); 16] = [
    (Button::South, PadButton::A),
    (Button::East, PadButton::B),
    (Button::West, PadButton::X),
    (Button::North, PadButton::Y),
    (Button::LeftTrigger, PadButton::LeftBumper),
    (Button::RightTrigger, PadButton::RightBumper),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
];

const AXES: [(Axis, PadAxis); 4] = [
    (Axis::LeftStickX, PadAxis::LeftX),
    (Axis::LeftStickY, PadAxis::LeftY),
    (Axis::RightStickX, PadAxis::RightX),
    (Axis::RightStickY, PadAxis::RightY),
];

/// Every connected pad. On a machine with no pad support there are simply none.
pub(crate) struct Pads {
    gilrs: Option<Gilrs>,
    script: Option<PadScript>,
    /// Those that were plugged in before the game began, of which gilrs says nothing.
    unannounced: Vec<gilrs::Event>,
    /// A pulse ends when this is dropped.
    pulse: Option<Effect>,
}

impl Pads {
    pub fn open(script: Option<PadScript>) -> Self {
        // The default filters would add a dead zone of their own under ours. Without them,
        // `next_event` has to keep the state of gilrs up to date.
        let gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        let gilrs =
            gilrs.inspect_err(|error| Log::info(format!("No gamepad support: {error}"))).ok();
        let present = gilrs.iter().flat_map(Gilrs::gamepads);
        let unannounced =
            present.map(|(id, _)| gilrs::Event::new(id, EventType::Connected)).collect();
        Self { gilrs, script, unannounced, pulse: None }
    }

    pub fn is_scripted(&self) -> bool {
        self.script.is_some()
    }

    /// The events of the `dt` seconds since the last call, from the real pads and then the script.
    pub fn poll(&mut self, dt: f64) -> Vec<InputEvent> {
        let real = std::iter::from_fn(|| next_event(self.gilrs.as_mut()?));
        let real = self.unannounced.drain(..).chain(real).filter_map(|event| pad_event(&event));
        let mut events: Vec<_> = real.collect();
        for event in &events {
            if let &InputEvent::PadFound(pad) = event {
                log::note(format_args!("gamepad: {}", self.name(pad)));
            }
        }
        events.extend(self.script.iter_mut().flat_map(|script| script.advance(dt)));
        events
    }

    pub fn name(&self, pad: PadId) -> String {
        match self.real(pad) {
            Some(pad) if GuessedLayout::of(&pad).is_some() => {
                format!("{} (layout guessed)", pad.name())
            }
            Some(pad) => pad.name().to_owned(),
            None => "Scripted pad".to_owned(),
        }
    }

    /// A pad with no motors does nothing.
    pub fn rumble(&mut self, pad: PadId, Rumble { strength, seconds, .. }: Rumble) {
        let id = self.real(pad).filter(Gamepad::is_ff_supported).map(|pad| pad.id());
        let Some((id, gilrs)) = id.zip(self.gilrs.as_mut()) else { return };
        let play_for = Ticks::from_ms((1000.0 * seconds) as u32);
        let kind = BaseEffectType::Strong { magnitude: (strength * f64::from(u16::MAX)) as u16 };
        let scheduling = Replay { play_for, ..Replay::default() };
        let pulse = EffectBuilder::new()
            .add_effect(BaseEffect { kind, scheduling, ..BaseEffect::default() })
            .repeat(Repeat::For(play_for))
            .gamepads(&[id])
            .finish(gilrs);
        self.pulse = pulse.ok().filter(|pulse| pulse.play().is_ok());
    }

    fn real(&self, pad: PadId) -> Option<Gamepad<'_>> {
        let mut pads = self.gilrs.as_ref()?.gamepads();
        pads.find(|&(id, _)| PadId(id.into()) == pad).map(|(_, pad)| pad)
    }
}

/// The next event of any pad, as a standard layout with D-pad buttons would give it.
fn next_event(gilrs: &mut Gilrs) -> Option<gilrs::Event> {
    let mut event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
    // That filter releases only those D-pad buttons that gilrs knows to be down.
    gilrs.update(&event);
    if let Some(layout) = GuessedLayout::of(&gilrs.gamepad(event.id)) {
        event.event = layout.standardise(event.event);
    }
    Some(event)
}

/// What a gilrs event means to the input mapper, if anything.
pub fn pad_event(event: &gilrs::Event) -> Option<InputEvent> {
    let pad = PadId(event.id.into());
    let at = |from, depth| Some(InputEvent::PadButton(pad, button(from)?, depth));
    // A trigger's depth is judged by the input mapper, not by the threshold of gilrs.
    let is_trigger = |button| matches!(button, Button::LeftTrigger2 | Button::RightTrigger2);
    let depth = |value: f32| f64::from(value + 1.0) / 2.0;
    match event.event {
        EventType::ButtonPressed(button, _) if !is_trigger(button) => at(button, 1.0),
        EventType::ButtonReleased(button, _) if !is_trigger(button) => at(button, 0.0),
        EventType::ButtonChanged(button, depth, _) => at(button, depth.into()),
        // Some drivers report the triggers as axes, which rest at -1.
        EventType::AxisChanged(Axis::LeftZ, value, _) => at(Button::LeftTrigger2, depth(value)),
        EventType::AxisChanged(Axis::RightZ, value, _) => at(Button::RightTrigger2, depth(value)),
        EventType::AxisChanged(from, value, _) => {
            Some(InputEvent::PadAxis(pad, axis(from)?, value.into()))
        }
        EventType::Connected => Some(InputEvent::PadFound(pad)),
        EventType::Disconnected => Some(InputEvent::PadLost(pad)),
        _ => None,
    }
}

fn button(button: Button) -> Option<PadButton> {
    BUTTONS.into_iter().find_map(|(theirs, ours)| (theirs == button).then_some(ours))
}

fn axis(axis: Axis) -> Option<PadAxis> {
    AXES.into_iter().find_map(|(theirs, ours)| (theirs == axis).then_some(ours))
}
