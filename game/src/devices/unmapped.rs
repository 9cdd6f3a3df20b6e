//! Pads that gilrs has no mapping for, on Linux.
//!
//! gilrs then takes the kernel's name for each control at its word, and most such pads do not mean
//! those names. Which controls a pad has says what kind it is. Its events are then rewritten into
//! those that a mapped pad gives.

use gilrs::{Axis, Button, EventType, Gamepad, MappingSource, ev::Code};

/// The kernel's codes for the first button of a joystick and of a gamepad, and for the two pedals.
const BTN_JOYSTICK: u16 = 0x120;
const BTN_GAMEPAD: u16 = 0x130;
const ABS_GAS: u16 = 0x09;
const ABS_BRAKE: u16 = 0x0A;

/// How many button codes follow each of those two.
const CODES_IN_A_RANGE: u16 = 16;

/// The usual order of a generic USB pad's buttons, which have numbers and no names.
const NUMBERED_BUTTONS: [Button; 12] = [
    Button::West,
    Button::South,
    Button::East,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
];

/// The drivers for Sony's and Nintendo's pads name the face buttons by position. The others name
/// them by an Xbox pad's letters, and the kernel's X is its North, though that button is on the left.
const POSITIONAL_VENDORS: [u16; 2] = [0x054C, 0x057E];

/// A guess at where an unmapped pad's controls are.
#[derive(Clone, Copy, Debug)]
pub(super) struct GuessedLayout {
    /// The code of the first button, if the buttons are only numbered.
    first_numbered: Option<u16>,
    swaps_west_and_north: bool,
    z_axes: ZAxes,
    has_trigger_buttons: bool,
}

/// What a pad's Z and RZ axes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ZAxes {
    Absent,
    Triggers,
    RightStick,
}

impl GuessedLayout {
    /// `None` if gilrs knows the pad. On other systems its defaults are the system's standard layout.
    pub fn of(pad: &Gamepad) -> Option<Self> {
        if !cfg!(target_os = "linux") || pad.mapping_source() == MappingSource::SdlMappings {
            return None;
        }
        let has_button = |button| pad.button_code(button).is_some();
        let has_axis = |axis| pad.axis_code(axis).is_some();
        let first_numbered = if !has_button(Button::South) {
            Some(BTN_JOYSTICK)
        } else {
            // Numbered buttons fill the codes from the first up, and run out before the stick clicks.
            (has_button(Button::C) && !has_button(Button::RightThumb)).then_some(BTN_GAMEPAD)
        };
        // A generic pad's RX and RY, if it has them, are not a stick but its triggers' travel.
        let has_rx_stick = has_axis(Axis::RightStickX) && first_numbered.is_none();
        let z_axes = match (has_axis(Axis::RightZ), has_rx_stick) {
            (false, _) => ZAxes::Absent,
            (true, true) => ZAxes::Triggers,
            (true, false) => ZAxes::RightStick,
        };
        Some(Self {
            first_numbered,
            swaps_west_and_north: !pad
                .vendor_id()
                .is_some_and(|id| POSITIONAL_VENDORS.contains(&id)),
            z_axes,
            has_trigger_buttons: first_numbered.is_some() || has_button(Button::RightTrigger2),
        })
    }

    /// The event that a mapped pad would have given.
    pub fn standardise(self, event: EventType) -> EventType {
        match event {
            // gilrs follows each press and release with this, which says as much.
            EventType::ButtonChanged(button, depth, code) => {
                EventType::ButtonChanged(self.button(button, code), depth, code)
            }
            EventType::ButtonPressed(..) | EventType::ButtonReleased(..) => EventType::Dropped,
            EventType::AxisChanged(axis, value, code) => {
                let (axis, value) = self.axis(axis, value, code);
                EventType::AxisChanged(axis, value, code)
            }
            other => other,
        }
    }

    fn button(self, button: Button, code: Code) -> Button {
        let number = self.first_numbered.and_then(|first| kernel_code(code).checked_sub(first));
        if let Some(number) = number.filter(|&number| number < CODES_IN_A_RANGE) {
            return NUMBERED_BUTTONS.get(usize::from(number)).copied().unwrap_or(Button::Unknown);
        }
        match button {
            Button::North if self.swaps_west_and_north => Button::West,
            Button::West if self.swaps_west_and_north => Button::North,
            // A trigger that is also an axis would be pressed twice in one pull.
            Button::LeftTrigger2 | Button::RightTrigger2 if self.z_axes == ZAxes::Triggers => {
                Button::Unknown
            }
            other => other,
        }
    }

    fn axis(self, axis: Axis, value: f32, code: Code) -> (Axis, f32) {
        match (axis, self.z_axes, kernel_code(code)) {
            (Axis::LeftZ, ZAxes::RightStick, _) => (Axis::RightStickX, value),
            (Axis::RightZ, ZAxes::RightStick, _) => (Axis::RightStickY, -value),
            (Axis::RightStickX | Axis::RightStickY, ZAxes::RightStick, _) => (Axis::Unknown, value),
            // A lone Z is a throttle, which would hold a trigger down.
            (Axis::LeftZ, ZAxes::Absent, _) => (Axis::Unknown, value),
            (Axis::Unknown, _, ABS_BRAKE) if !self.has_trigger_buttons => (Axis::LeftZ, value),
            (Axis::Unknown, _, ABS_GAS) if !self.has_trigger_buttons => (Axis::RightZ, value),
            _ => (axis, value),
        }
    }
}

/// gilrs keeps the event's type in the upper half.
fn kernel_code(code: Code) -> u16 {
    code.into_u32() as u16
}
