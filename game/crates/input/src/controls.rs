//! A player's input settings.

use glam::DVec2;

use super::{Action, Bindings, Device, KeyNames, Pointing, Stick};

/// Whether an action that lasts, such as sprint, is held or toggled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum HoldMode {
    Hold,
    Toggle,
    /// A toggle that also ends when the player stops moving.
    UntilStill,
}

/// One device's look sensitivity and inversion.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Aim {
    pub sensitivity: DVec2,
    pub invert_x: bool,
    pub invert_y: bool,
}

impl Aim {
    pub fn gain(&self) -> DVec2 {
        let sign = |is_inverted| if is_inverted { -1.0 } else { 1.0 };
        self.sensitivity * DVec2::new(sign(self.invert_x), sign(self.invert_y))
    }
}

/// A stick within `inner` of its centre is at rest, and past `outer` at full tilt.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct DeadZone {
    pub inner: f64,
    pub outer: f64,
}

impl DeadZone {
    /// The stick with the dead zone removed, rescaled to start from zero at the zone's edge.
    pub fn past(self, stick: DVec2) -> DVec2 {
        let tilt = (stick.length() - self.inner) / (self.outer - self.inner);
        stick.normalize_or_zero() * tilt.clamp(0.0, 1.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Controls {
    pub mouse: Aim,
    pub stick: Aim,
    pub left: DeadZone,
    pub right: DeadZone,
    /// The exponent of the response curve. Over 1 gives finer control near the centre.
    pub move_curve: f64,
    pub look_curve: f64,
    pub swap_sticks: bool,
    pub key_sprint: HoldMode,
    pub key_crouch: HoldMode,
    pub key_walk: HoldMode,
    pub key_aim: HoldMode,
    pub pad_aim: HoldMode,
    pub pad_sprint: HoldMode,
    pub pad_crouch: HoldMode,
    pub rumble: f64,
    /// As they are before the sticks are swapped.
    pub bindings: Bindings,
    pub key_names: KeyNames,
}

impl Default for Controls {
    fn default() -> Self {
        let aim = Aim { sensitivity: DVec2::ONE, invert_x: false, invert_y: false };
        let zone = DeadZone { inner: 0.15, outer: 0.95 };
        Self {
            mouse: aim,
            stick: aim,
            left: zone,
            right: zone,
            move_curve: 1.0,
            look_curve: 2.0,
            swap_sticks: false,
            key_sprint: HoldMode::Hold,
            key_crouch: HoldMode::Toggle,
            key_walk: HoldMode::Hold,
            key_aim: HoldMode::Hold,
            pad_aim: HoldMode::Hold,
            pad_sprint: HoldMode::UntilStill,
            pad_crouch: HoldMode::Hold,
            rumble: 1.0,
            bindings: Bindings::default(),
            key_names: KeyNames::default(),
        }
    }
}

impl Controls {
    /// Applies the swap-sticks setting to `bindings`. Applying it twice undoes it.
    pub fn handed(&self, bindings: &Bindings) -> Bindings {
        if self.swap_sticks { bindings.with_sticks_swapped() } else { bindings.clone() }
    }

    pub fn dead_zone(&self, stick: Stick) -> DeadZone {
        if stick == Stick::Left { self.left } else { self.right }
    }

    /// A tilt of at most 1, through its response curve.
    pub fn curved(&self, pointing: Pointing, tilt: DVec2) -> DVec2 {
        let power = if pointing == Pointing::Move { self.move_curve } else { self.look_curve };
        if tilt == DVec2::ZERO { tilt } else { tilt * libm::pow(tilt.length(), power - 1.0) }
    }

    pub fn latch(&self, action: Action, device: Device) -> Option<HoldMode> {
        match (action, device) {
            (Action::Sprint, Device::Keyboard) => Some(self.key_sprint),
            (Action::Sprint, Device::Pad) => Some(self.pad_sprint),
            (Action::Crouch, Device::Keyboard) => Some(self.key_crouch),
            (Action::Crouch, Device::Pad) => Some(self.pad_crouch),
            (Action::Walk, Device::Keyboard) => Some(self.key_walk),
            (Action::Aim, Device::Keyboard) => Some(self.key_aim),
            (Action::Aim, Device::Pad) => Some(self.pad_aim),
            _ => None,
        }
    }
}
