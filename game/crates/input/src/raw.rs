//! Raw device state, tracked even in menus, and its events as presses and releases.

use glam::DVec2;
use smallvec::SmallVec;
use strum::EnumCount;

use super::{Control, Device, Direction, InputEvent, PadAxis, PadButton, PadId, Stick};

/// Hysteresis: a trigger or stick is pressed past the first and released under the second. So noise
/// presses nothing, and a stuck one presses at most once.
const PRESS_DEPTH: f64 = 0.55;
const RELEASE_DEPTH: f64 = 0.35;

/// A stick counts as used when it tilts past the first, after being back within the second.
const TOUCH_TILT: f64 = 0.25;
const REST_TILT: f64 = 0.15;

/// A mouse that has gone this many counts has been picked up, and not just knocked.
const MOUSE_TRAVEL: f64 = 40.0;

/// The most notches that one event of the wheel counts for.
const MAX_NOTCHES: f64 = 8.0;

/// A control of one device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Switch {
    pub control: Control,
    pub pad: Option<PadId>,
}

/// A press or a release of a control.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Edge {
    pub switch: Switch,
    pub is_down: bool,
}

pub(crate) type Edges = SmallVec<[Edge; 2]>;

/// What a pad last reported.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct PadState {
    pub id: PadId,
    pub name: String,
    pub sticks: [DVec2; 2],
    pub depths: [f64; PadButton::COUNT],
    is_tilted: [bool; 2],
}

#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct RawInput {
    pub last_device: Device,
    /// The most recently used pad is last.
    pub pads: Vec<PadState>,
    is_unfocused: bool,
    down: Vec<Switch>,
    mouse_travel: DVec2,
    wheel: f64,
}

impl RawInput {
    pub fn has_focus(&self) -> bool {
        !self.is_unfocused
    }

    pub fn is_down(&self, switch: Switch) -> bool {
        self.down.contains(&switch)
    }

    /// The pad that the player is playing with, if they are.
    pub fn pad_in_use(&self) -> Option<PadId> {
        self.pads.last().map(|pad| pad.id).filter(|_| self.last_device == Device::Pad)
    }

    /// Without the focus there are no edges. Pad state is still tracked, so that a press meant for
    /// another window does not count again in this one.
    pub fn handle(&mut self, event: InputEvent) -> Edges {
        let mut edges = Edges::new();
        let mut set = |raw: &mut Self, control, pad, depth| {
            edges.extend(raw.set(Switch { control, pad }, depth))
        };
        match event {
            InputEvent::Focus(is_focused) => {
                self.is_unfocused = !is_focused;
                self.down.retain(|switch| is_focused || switch.pad.is_some());
            }
            InputEvent::PadFound(pad) => _ = self.pad(pad),
            InputEvent::PadLost(pad) => {
                self.down.retain(|switch| switch.pad != Some(pad));
                self.pads.retain(|state| state.id != pad);
                if self.pads.is_empty() {
                    self.last_device = Device::Keyboard;
                }
            }
            InputEvent::PadButton(pad, button, depth) if depth.is_finite() => {
                self.pad(pad).depths[button as usize] = depth.clamp(0.0, 1.0);
                set(self, Control::Pad(button), Some(pad), depth);
            }
            InputEvent::PadAxis(pad, axis, value) if value.is_finite() => {
                let (stick, index) = axis.stick_and_index();
                let tilt = &mut self.pad(pad).sticks[stick as usize];
                tilt[index] = value.clamp(-1.0, 1.0);
                let tilt = *tilt;
                let is_tilted = &mut self.pad(pad).is_tilted[stick as usize];
                let is_now = tilt.length() > if *is_tilted { REST_TILT } else { TOUCH_TILT };
                if !std::mem::replace(is_tilted, is_now) && is_now {
                    self.touch(Some(pad));
                }
                for dir in Direction::ALL {
                    set(self, Control::Stick(stick, dir), Some(pad), tilt.dot(dir.vector()));
                }
            }
            _ if self.is_unfocused => {}
            InputEvent::Key(key, is_down) => set(self, Control::Key(key), None, is_down.into()),
            InputEvent::MouseButton(button, is_down) => {
                set(self, Control::Mouse(button), None, is_down.into())
            }
            InputEvent::Wheel(notches) if notches.is_finite() => {
                self.wheel += notches.clamp(-MAX_NOTCHES, MAX_NOTCHES);
                let control = if self.wheel > 0.0 { Control::WheelUp } else { Control::WheelDown };
                for _ in 0..self.wheel.abs() as u32 {
                    [1.0, 0.0].into_iter().for_each(|depth| set(self, control, None, depth));
                }
                self.wheel = self.wheel.fract();
            }
            InputEvent::MouseMotion(counts) if counts.is_finite() => {
                self.mouse_travel += counts;
                if self.mouse_travel.length() > MOUSE_TRAVEL {
                    self.last_device = Device::Keyboard;
                }
            }
            _ => {}
        }
        edges
    }

    pub fn pad(&mut self, id: PadId) -> &mut PadState {
        let index = self.pads.iter().position(|pad| pad.id == id).unwrap_or_else(|| {
            let (name, sticks, depths, is_tilted) = Default::default();
            self.pads.insert(0, PadState { id, name, sticks, depths, is_tilted });
            0
        });
        &mut self.pads[index]
    }

    /// Makes a pad, or else the keyboard, the device in use.
    fn touch(&mut self, pad: Option<PadId>) {
        if self.has_focus() {
            self.last_device = pad.map_or(Device::Keyboard, |_| Device::Pad);
            self.mouse_travel = DVec2::ZERO;
            self.pads.sort_by_key(|state| Some(state.id) == pad);
        }
    }

    fn set(&mut self, switch: Switch, depth: f64) -> Option<Edge> {
        let is_down = match self.is_down(switch) {
            false if depth > PRESS_DEPTH => true,
            true if depth < RELEASE_DEPTH => false,
            _ => return None,
        };
        self.down.retain(|&other| other != switch);
        self.down.extend(is_down.then_some(switch));
        if is_down {
            self.touch(switch.pad);
        }
        self.has_focus().then_some(Edge { switch, is_down })
    }
}

impl PadAxis {
    /// Its stick, and 0 for X or 1 for Y.
    pub(super) fn stick_and_index(self) -> (Stick, usize) {
        (Stick::BOTH[self as usize / 2], self as usize % 2)
    }
}
