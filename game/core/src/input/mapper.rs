//! One player's devices, followed event by event and read out by frame and by tick.

use glam::DVec2;

use super::{
    Action, Device, InputEvent, PadAxis, PadId,
    action::HELD,
    bindings::{self, Binding, Gesture},
    device::Control,
};
use crate::movement::{Button, Buttons};

/// Degrees of turn for one count of mouse motion.
const MOUSE_DEGREES: f64 = 0.1;

/// Degrees a second of (yaw, pitch) at full tilt.
const STICK_DEGREES: DVec2 = DVec2::new(220.0, 140.0);

/// A stick within this of its centre is at rest, and past the outer limit at full tilt.
const DEAD_ZONE: f64 = 0.15;
const FULL_TILT: f64 = 0.95;

/// A trigger goes down past the first and comes up under the second, so noise presses nothing.
const PRESS_DEPTH: f64 = 0.55;
const RELEASE_DEPTH: f64 = 0.35;

/// A control let go within this many seconds was tapped.
const TAP_SECONDS: f64 = 0.2;

/// Presses that no tick takes are forgotten past this many.
const MOST_WAITING: usize = 32;

/// The input of one drawn frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameInput {
    /// The move stick as (right, forward), at most 1 long.
    pub stick: DVec2,
    /// Degrees of (yaw, pitch) to turn by.
    pub turn: DVec2,
    /// The actions pressed since the last frame, in order.
    pub pressed: Vec<Action>,
}

/// A control that is down.
#[derive(Clone, Copy, Debug)]
struct Down {
    control: Control,
    pad: Option<PadId>,
    seconds: f64,
}

#[derive(Clone, Copy, Debug)]
struct Sticks {
    pad: PadId,
    left: DVec2,
    right: DVec2,
}

/// Turns device events into actions.
#[derive(Clone, Debug)]
pub struct InputMapper {
    bindings: Vec<Binding>,
    focused: bool,
    last_device: Device,
    down: Vec<Down>,
    sticks: Vec<Sticks>,
    /// Bindings that are on without being held.
    latched: Vec<Binding>,
    mouse: DVec2,
    pressed: Vec<Action>,
    /// Presses that no tick has taken yet.
    waiting: Vec<Button>,
}

impl Default for InputMapper {
    fn default() -> Self {
        Self {
            bindings: bindings::defaults(),
            focused: true,
            last_device: Device::default(),
            down: Vec::new(),
            sticks: Vec::new(),
            latched: Vec::new(),
            mouse: DVec2::ZERO,
            pressed: Vec::new(),
            waiting: Vec::new(),
        }
    }
}

impl InputMapper {
    /// Takes in one event.
    pub fn handle(&mut self, event: InputEvent) {
        match event {
            InputEvent::Focus(focused) => self.set_focus(focused),
            InputEvent::PadLost(pad) => {
                self.down.retain(|down| down.pad != Some(pad));
                self.sticks.retain(|sticks| sticks.pad != pad);
            }
            _ if !self.focused => {}
            InputEvent::Key(key, down) => self.set(Control::Key(key), None, down),
            InputEvent::MouseButton(button, down) => self.set(Control::Mouse(button), None, down),
            InputEvent::MouseMotion(counts) if counts.is_finite() => self.mouse += counts,
            InputEvent::PadButton(pad, button, depth)
                if !(RELEASE_DEPTH..=PRESS_DEPTH).contains(&depth) =>
            {
                self.set(Control::Pad(button), Some(pad), depth > PRESS_DEPTH);
            }
            InputEvent::PadAxis(pad, axis, value) if value.is_finite() => {
                self.tilt(pad, axis, value)
            }
            _ => {}
        }
    }

    /// Reads the input of a frame that lasted `dt` seconds.
    pub fn frame(&mut self, dt: f64) -> FrameInput {
        for down in &mut self.down {
            let becomes_hold = down.seconds <= TAP_SECONDS && down.seconds + dt > TAP_SECONDS;
            let holds = self.bindings.iter().filter(|b| {
                becomes_hold && b.control == down.control && b.gesture == Gesture::Hold
            });
            self.pressed.extend(holds.map(|binding| binding.action));
            down.seconds += dt;
        }
        // A key that went down and up within one frame still moves for that frame.
        let on = |action| f64::from(self.is_held(action) || self.pressed.contains(&action));
        let keys = DVec2::new(
            on(Action::MoveRight) - on(Action::MoveLeft),
            on(Action::MoveForward) - on(Action::MoveBack),
        );
        let left: DVec2 = self.sticks.iter().map(|sticks| past_dead_zone(sticks.left)).sum();
        let right: DVec2 = self.sticks.iter().map(|sticks| past_dead_zone(sticks.right)).sum();
        let stick = (keys + left).clamp_length_max(1.0);
        if stick == DVec2::ZERO {
            let down = &self.down;
            let is_down = |control| down.iter().any(|down| down.control == control);
            self.latched.retain(|b| b.gesture != Gesture::WhileMoving || is_down(b.control));
        }

        // The square of the tilt leaves room for fine aim near the centre.
        let right = right.clamp_length_max(1.0);
        let by_stick = right * right.length() * DVec2::new(-1.0, 1.0) * STICK_DEGREES * dt;
        let by_mouse = std::mem::take(&mut self.mouse) * -MOUSE_DEGREES;
        FrameInput { stick, turn: by_stick + by_mouse, pressed: std::mem::take(&mut self.pressed) }
    }

    /// The buttons for the next tick. Every press goes to exactly one tick.
    pub fn take_buttons(&mut self) -> Buttons {
        let held = HELD.into_iter().filter(|&(action, _)| self.is_held(action));
        let mut buttons: Buttons = held.map(|(_, button)| button).collect();
        self.waiting.retain(|&button| {
            let repeat = buttons.has(button);
            buttons = buttons.with(button);
            repeat
        });
        buttons
    }

    /// The kind of device that was touched last.
    pub fn last_device(&self) -> Device {
        self.last_device
    }

    /// What to press for `action` on the device that was touched last.
    pub fn prompt(&self, action: Action) -> Option<String> {
        let on_device = |b: &&Binding| b.action == action && b.control.device() == self.last_device;
        let binding = self.bindings.iter().find(on_device)?;
        Some(match binding.gesture {
            Gesture::Hold => format!("Hold {}", binding.control.label()),
            _ => binding.control.label(),
        })
    }

    fn is_held(&self, action: Action) -> bool {
        let holds = |binding: &Binding, down: &Down| match binding.gesture {
            Gesture::Press => down.control == binding.control,
            Gesture::Hold => down.control == binding.control && down.seconds > TAP_SECONDS,
            Gesture::Toggle | Gesture::WhileMoving | Gesture::Tap => false,
        };
        let mut bindings = self.bindings.iter().filter(|binding| binding.action == action);
        self.latched.iter().any(|binding| binding.action == action)
            || bindings.any(|binding| self.down.iter().any(|down| holds(binding, down)))
    }

    fn set(&mut self, control: Control, pad: Option<PadId>, is_down: bool) {
        let index = self.down.iter().position(|down| down.control == control && down.pad == pad);
        let held_for = match (index, is_down) {
            (None, true) => {
                self.down.push(Down { control, pad, seconds: 0.0 });
                self.last_device = control.device();
                None
            }
            (Some(index), false) => Some(self.down.swap_remove(index).seconds),
            // A key's repeats, or the release of something pressed before the window had focus.
            _ => return,
        };
        let bound: Vec<_> =
            self.bindings.iter().filter(|b| b.control == control).copied().collect();
        for binding in bound {
            match (binding.gesture, held_for) {
                (Gesture::Press, None) => self.press(binding.action),
                (Gesture::Tap, Some(seconds)) if seconds <= TAP_SECONDS => {
                    self.press(binding.action)
                }
                (Gesture::Toggle | Gesture::WhileMoving, None) => self.flip(binding),
                // Holding a pad's crouch takes over from a keyboard's toggle.
                (Gesture::Hold, None) => self.latched.retain(|b| b.action != binding.action),
                _ => {}
            }
        }
    }

    fn press(&mut self, action: Action) {
        self.pressed.push(action);
        if self.waiting.len() < MOST_WAITING {
            self.waiting.extend(action.pressed_button());
        }
    }

    fn flip(&mut self, binding: Binding) {
        match self.latched.iter().position(|latched| latched.action == binding.action) {
            Some(index) => drop(self.latched.swap_remove(index)),
            None => self.latched.push(binding),
        }
    }

    fn tilt(&mut self, pad: PadId, axis: PadAxis, value: f64) {
        let index = self.sticks.iter().position(|sticks| sticks.pad == pad).unwrap_or_else(|| {
            self.sticks.push(Sticks { pad, left: DVec2::ZERO, right: DVec2::ZERO });
            self.sticks.len() - 1
        });
        let sticks = &mut self.sticks[index];
        match axis {
            PadAxis::LeftX => sticks.left.x = value,
            PadAxis::LeftY => sticks.left.y = value,
            PadAxis::RightX => sticks.right.x = value,
            PadAxis::RightY => sticks.right.y = value,
        }
        if value.abs() > PRESS_DEPTH {
            self.last_device = Device::Pad;
        }
    }

    fn set_focus(&mut self, focused: bool) {
        self.focused = focused;
        if !focused {
            self.down.clear();
            self.sticks.clear();
            self.waiting.clear();
            self.pressed.clear();
            self.mouse = DVec2::ZERO;
        }
    }
}

/// A stick with its dead zone taken out, so that it starts from zero at the zone's edge.
fn past_dead_zone(stick: DVec2) -> DVec2 {
    let tilt = (stick.length() - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE);
    stick.normalize_or_zero() * tilt.clamp(0.0, 1.0)
}
