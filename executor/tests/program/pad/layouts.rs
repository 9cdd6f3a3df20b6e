//! How some pads describe themselves to Linux. The codes are those of `linux/input-event-codes.h`.

use footwork_input::{PadButton, PadButton::*};

/// An absolute axis, and its range.
#[derive(Clone, Copy)]
pub struct Axis {
    pub code: u16,
    pub min: i32,
    pub max: i32,
}

const fn byte(code: u16) -> Axis {
    Axis { code, min: 0, max: 255 }
}

const fn word(code: u16) -> Axis {
    Axis { code, min: -32768, max: 32767 }
}

/// Every pad here reports its D-pad as a hat: these two axes.
pub const HAT: [Axis; 2] =
    [Axis { code: 0x10, min: -1, max: 1 }, Axis { code: 0x11, min: -1, max: 1 }];

pub struct Layout {
    pub name: &'static str,
    /// Bus, vendor, product and version. gilrs looks a mapping up by all four.
    pub id: [u16; 4],
    /// Whether gilrs has one.
    pub is_mapped: bool,
    pub keys: &'static [(PadButton, u16)],
    /// Keys that the game does not use, but which are counted when a mapping numbers the others.
    pub spare_keys: &'static [u16],
    /// Left X and Y, then right X and Y. Down is positive.
    pub sticks: [Axis; 4],
    pub triggers: &'static [(PadButton, Axis)],
}

/// Under the `xpad` driver.
pub const XBOX: Layout = Layout {
    name: "Microsoft X-Box 360 pad",
    id: [3, 0x045E, 0x028E, 0x0110],
    is_mapped: true,
    keys: &[
        (A, 0x130),
        (B, 0x131),
        (X, 0x133),
        (Y, 0x134),
        (LeftBumper, 0x136),
        (RightBumper, 0x137),
        (Select, 0x13A),
        (Start, 0x13B),
        (LeftStick, 0x13D),
        (RightStick, 0x13E),
    ],
    spare_keys: &[0x13C],
    sticks: [word(0), word(1), word(3), word(4)],
    triggers: &[(LeftTrigger, byte(2)), (RightTrigger, byte(5))],
};

/// Under `hid-playstation`. Each trigger is a key as well as an axis.
pub const PLAYSTATION: Layout = Layout {
    name: "Sony Interactive Entertainment DualSense Wireless Controller",
    id: [3, 0x054C, 0x0CE6, 0x8111],
    keys: &[
        (A, 0x130),
        (B, 0x131),
        (Y, 0x133),
        (X, 0x134),
        (LeftBumper, 0x136),
        (RightBumper, 0x137),
        (LeftTrigger, 0x138),
        (RightTrigger, 0x139),
        (Select, 0x13A),
        (Start, 0x13B),
        (LeftStick, 0x13D),
        (RightStick, 0x13E),
    ],
    sticks: [byte(0), byte(1), byte(3), byte(4)],
    ..XBOX
};

/// Another maker's copy of the Xbox pad.
pub const UNMAPPED_XBOX: Layout =
    Layout { name: "Generic X-Box pad", id: [3, 0xF00D, 1, 1], is_mapped: false, ..XBOX };

/// A model that is newer than the mappings.
pub const UNMAPPED_PLAYSTATION: Layout =
    Layout { id: [3, 0x054C, 0xF00D, 0x8111], is_mapped: false, ..PLAYSTATION };

/// A cheap USB pad under `hid-generic`: twelve numbered buttons, and the right stick on Z and RZ.
pub const UNMAPPED_GENERIC: Layout = Layout {
    name: "USB Joystick",
    id: [3, 0xF00D, 2, 1],
    is_mapped: false,
    keys: &[
        (X, 0x120),
        (A, 0x121),
        (B, 0x122),
        (Y, 0x123),
        (LeftBumper, 0x124),
        (RightBumper, 0x125),
        (LeftTrigger, 0x126),
        (RightTrigger, 0x127),
        (Select, 0x128),
        (Start, 0x129),
        (LeftStick, 0x12A),
        (RightStick, 0x12B),
    ],
    spare_keys: &[],
    sticks: [byte(0), byte(1), byte(2), byte(5)],
    triggers: &[],
};

/// The same pad, when its descriptor calls it a gamepad and not a joystick.
pub const UNMAPPED_GENERIC_GAMEPAD: Layout = Layout {
    name: "USB Gamepad",
    keys: &[
        (X, 0x130),
        (A, 0x131),
        (B, 0x132),
        (Y, 0x133),
        (LeftBumper, 0x134),
        (RightBumper, 0x135),
        (LeftTrigger, 0x136),
        (RightTrigger, 0x137),
        (Select, 0x138),
        (Start, 0x139),
        (LeftStick, 0x13A),
        (RightStick, 0x13B),
    ],
    ..UNMAPPED_GENERIC
};

/// Another maker's PlayStation 4 pad under `hid-generic`: two more buttons, and triggers on RX and RY.
pub const UNMAPPED_GENERIC_SIX_AXES: Layout = Layout {
    spare_keys: &[0x13C, 0x13D],
    triggers: &[(LeftTrigger, byte(3)), (RightTrigger, byte(4))],
    ..UNMAPPED_GENERIC_GAMEPAD
};

/// A Bluetooth pad made for phones: the right stick is on Z and RZ, and the triggers are pedals.
pub const UNMAPPED_BLUETOOTH: Layout = Layout {
    name: "Wireless Gamepad",
    id: [5, 0xF00D, 3, 1],
    is_mapped: false,
    triggers: &[(LeftTrigger, byte(0x0A)), (RightTrigger, byte(0x09))],
    sticks: UNMAPPED_GENERIC.sticks,
    ..XBOX
};
