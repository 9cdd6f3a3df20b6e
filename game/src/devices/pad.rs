//! Gamepads, through gilrs.

use footwork_core::input::{InputEvent, PadAxis, PadButton, PadId};
use fyrox::core::log::Log;
use gilrs::{
    Axis, Button, EventType, Filter, Gilrs, GilrsBuilder, ev::filter::axis_dpad_to_button,
};

/// Every connected pad. On a machine with no pad support there are simply none.
pub(crate) struct Pads(Option<Gilrs>);

impl Pads {
    pub fn open() -> Self {
        // The default filters would add a dead zone of their own under ours.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build();
        Self(gilrs.inspect_err(|error| Log::info(format!("No gamepad support: {error}"))).ok())
    }

    /// The events since the last call.
    pub fn poll(&mut self) -> impl Iterator<Item = InputEvent> {
        std::iter::from_fn(|| {
            let gilrs = self.0.as_mut()?;
            gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)
        })
        .filter_map(|event| pad_event(&event))
    }
}

/// What a gilrs event means to the core, if anything.
pub fn pad_event(event: &gilrs::Event) -> Option<InputEvent> {
    let pad = PadId(event.id.into());
    let at = |from, depth| Some(InputEvent::PadButton(pad, button(from)?, depth));
    // A trigger's depth is judged by the core, not by the threshold of gilrs.
    let is_trigger = |button| matches!(button, Button::LeftTrigger2 | Button::RightTrigger2);
    match event.event {
        EventType::ButtonPressed(button, _) if !is_trigger(button) => at(button, 1.0),
        EventType::ButtonReleased(button, _) if !is_trigger(button) => at(button, 0.0),
        EventType::ButtonChanged(button, depth, _) => at(button, depth.into()),
        // Some drivers report the triggers as axes.
        EventType::AxisChanged(Axis::LeftZ, depth, _) => at(Button::LeftTrigger2, depth.into()),
        EventType::AxisChanged(Axis::RightZ, depth, _) => at(Button::RightTrigger2, depth.into()),
        EventType::AxisChanged(from, value, _) => {
            Some(InputEvent::PadAxis(pad, axis(from)?, value.into()))
        }
        EventType::Disconnected => Some(InputEvent::PadLost(pad)),
        _ => None,
    }
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::A,
        Button::East => PadButton::B,
        Button::West => PadButton::X,
        Button::North => PadButton::Y,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}

fn axis(axis: Axis) -> Option<PadAxis> {
    Some(match axis {
        Axis::LeftStickX => PadAxis::LeftX,
        Axis::LeftStickY => PadAxis::LeftY,
        Axis::RightStickX => PadAxis::RightX,
        Axis::RightStickY => PadAxis::RightY,
        _ => return None,
    })
}
