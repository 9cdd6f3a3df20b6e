//! One player's devices, followed event by event and read out by frame and by tick.

use glam::DVec2;

use super::{
    Action, Bindings, Control, Controls, Device, Edge, Edges, Gesture, InputEvent, Key, Latch,
    PadId, Pointing, Prompts, RawInput, Switch, Way, action::HELD,
};
use crate::movement::{Button, Buttons};

/// Degrees of turn for one count of mouse motion, at a sensitivity of 1.
const MOUSE_DEGREES: f64 = 0.1;

/// Degrees a second of (yaw, pitch) at full tilt, at a sensitivity of 1.
const STICK_DEGREES: DVec2 = DVec2::new(220.0, 140.0);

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

/// A control that went down during play.
#[derive(Clone, Copy, Debug)]
struct Down {
    switch: Switch,
    seconds: f64,
}

/// An action that is on without being held.
#[derive(Clone, Copy, Debug)]
struct Latched {
    action: Action,
    by: Switch,
    latch: Latch,
}

/// What play has heard of the devices. A loss of focus or a menu drops all of it at once.
#[derive(Clone, Debug, Default)]
struct Heard {
    down: Vec<Down>,
    /// The pads whose sticks have reported.
    pads: Vec<PadId>,
    mouse: DVec2,
    pressed: Vec<Action>,
    /// Those of them that came from the keyboard or the mouse.
    keyed: Vec<Action>,
    /// Presses that no tick has taken yet.
    waiting: Vec<Button>,
}

/// Turns device events into actions.
#[derive(Clone, Debug, Default)]
pub struct InputMapper {
    controls: Controls,
    /// The bindings in force.
    bindings: Bindings,
    raw: RawInput,
    is_suspended: bool,
    heard: Heard,
    latched: Vec<Latched>,
}

impl InputMapper {
    /// Takes in one event.
    pub fn handle(&mut self, event: InputEvent) {
        self.hear(event);
    }

    /// The same, giving the controls that it put down or let up.
    pub(crate) fn hear(&mut self, event: InputEvent) -> Edges {
        let edges = self.raw.handle(event);
        match event {
            InputEvent::Focus(false) => self.heard = Heard::default(),
            InputEvent::KeyName(key, typed) => self.controls.key_names.learn(key, typed),
            InputEvent::PadLost(pad) => {
                self.heard.down.retain(|down| down.switch.pad != Some(pad));
                self.latched.retain(|latched| latched.by.pad != Some(pad));
            }
            _ if self.is_suspended || !self.raw.has_focus() => {}
            _ => {
                match event {
                    InputEvent::MouseMotion(by) if by.is_finite() => self.heard.mouse += by,
                    InputEvent::PadAxis(pad, ..) if !self.heard.pads.contains(&pad) => {
                        self.heard.pads.push(pad)
                    }
                    _ => {}
                }
                edges.iter().for_each(|&edge| self.follow(edge));
            }
        }
        edges
    }

    /// Reads the input of a frame that lasted `dt` seconds.
    pub fn frame(&mut self, dt: f64) -> FrameInput {
        for index in 0..self.heard.down.len() {
            let Down { switch, seconds } = self.heard.down[index];
            self.heard.down[index].seconds += dt;
            if seconds <= TAP_SECONDS && seconds + dt > TAP_SECONDS {
                self.work(switch, |_, gesture| gesture == Gesture::Hold);
            }
        }
        let [stick, look] = [Pointing::Move, Pointing::Look].map(|pointing| self.tilt(pointing));
        self.heard.keyed.clear();
        if stick == DVec2::ZERO && !self.is_suspended {
            let raw = &self.raw;
            self.latched.retain(|on| on.latch != Latch::UntilStill || raw.is_down(on.by));
        }
        let by_stick = look * self.controls.stick.gain() * DVec2::new(-1.0, 1.0) * STICK_DEGREES;
        let by_mouse = std::mem::take(&mut self.heard.mouse) * self.controls.mouse.gain();
        FrameInput {
            stick,
            turn: by_stick * dt - by_mouse * MOUSE_DEGREES,
            pressed: std::mem::take(&mut self.heard.pressed),
        }
    }

    /// The buttons for the next tick. Every press goes to exactly one tick.
    pub fn take_buttons(&mut self) -> Buttons {
        let mut pressed = Buttons::default();
        self.heard.waiting.retain(|&button| {
            let repeat = pressed.has(button);
            pressed = pressed.with(button);
            repeat
        });
        let held = HELD.into_iter().filter(|&(action, _)| self.is_on(action));
        held.fold(pressed, |buttons, (_, button)| buttons.with(button))
    }

    /// The kind of device that was touched last.
    pub fn last_device(&self) -> Device {
        self.raw.last_device
    }

    /// The pad that was touched last, unless the keyboard or the mouse has been since.
    pub fn pad_in_use(&self) -> Option<PadId> {
        self.raw.pad_in_use()
    }

    /// Gives a pad the name that its test page shows.
    pub fn name_pad(&mut self, pad: PadId, name: &str) {
        name.clone_into(&mut self.raw.pad(pad).name);
    }

    /// What to press for `action` on the device that was touched last.
    pub fn prompt(&self, action: Action) -> Option<String> {
        self.prompts().action(action)
    }

    pub(crate) fn prompts(&self) -> Prompts<'_> {
        let (bindings, names) = (&self.bindings, &self.controls.key_names);
        Prompts { bindings, names, device: self.last_device() }
    }

    pub(crate) fn raw(&self) -> &RawInput {
        &self.raw
    }

    pub(crate) fn set_controls(&mut self, controls: &Controls) {
        if *controls != self.controls {
            (self.controls, self.bindings) =
                (controls.clone(), controls.handed(&controls.bindings));
            let bindings = &self.bindings;
            self.latched.retain(|Latched { action, by, latch }| {
                bindings.works(by.control, *action)
                    && Some(*latch) == latch_of(controls, *action, by.control)
            });
        }
    }

    /// While it is suspended the devices are followed, but nothing reaches play.
    pub(crate) fn suspend(&mut self, is_suspended: bool) {
        if std::mem::replace(&mut self.is_suspended, is_suspended) != is_suspended {
            self.heard = Heard::default();
        }
    }

    fn follow(&mut self, Edge { switch, is_down }: Edge) {
        // Alt also starts Alt-Tab, so what it does once waits until it comes up alone.
        let is_alt = |switch: Switch| switch.control == Control::Key(Key::AltLeft);
        let waits = |action: Action| is_alt(switch) && !action.lasts();
        if is_down {
            if matches!(switch.control, Control::Key(Key::Tab | Key::F4)) {
                self.heard.down.retain(|down| !is_alt(down.switch));
            }
            self.heard.down.push(Down { switch, seconds: 0.0 });
            self.work(switch, |action, gesture| gesture == Gesture::Press && !waits(action));
        } else if let Some(index) = self.heard.down.iter().position(|down| down.switch == switch) {
            let was_quick = self.heard.down.swap_remove(index).seconds <= TAP_SECONDS;
            self.work(switch, |action, gesture| match gesture {
                Gesture::Press => waits(action),
                Gesture::Tap => was_quick,
                Gesture::Hold => false,
            });
        }
    }

    /// Presses those of a control's actions that are `due`.
    fn work(&mut self, by: Switch, due: impl Fn(Action, Gesture) -> bool) {
        let is_due = |&action: &Action| due(action, self.bindings.gesture(action, by.control));
        for action in self.bindings.actions(by.control).filter(is_due).collect::<Vec<_>>() {
            self.heard.pressed.push(action);
            self.heard.keyed.extend(by.pad.is_none().then_some(action));
            if self.heard.waiting.len() < MOST_WAITING {
                self.heard.waiting.extend(action.pressed_button());
            }
            // A hold takes over from another device's toggle.
            let was_on = self.latched.extract_if(.., |on| on.action == action).count() > 0;
            let latch = latch_of(&self.controls, action, by.control);
            let latch = latch.filter(|&latch| latch != Latch::Hold && !was_on);
            self.latched.extend(latch.map(|latch| Latched { action, by, latch }));
        }
    }

    fn is_on(&self, action: Action) -> bool {
        let holds = |&Down { switch: Switch { control, .. }, seconds }: &Down| {
            self.bindings.works(control, action)
                && latch_of(&self.controls, action, control).is_none_or(|is| is == Latch::Hold)
                && (self.bindings.gesture(action, control) != Gesture::Hold
                    || seconds > TAP_SECONDS)
        };
        self.latched.iter().any(|latched| latched.action == action)
            || self.heard.down.iter().any(holds)
    }

    fn tilt(&self, pointing: Pointing) -> DVec2 {
        let push = |way: Way| way.vector() * self.depth(pointing.action(way));
        self.controls
            .curved(pointing, Way::ALL.map(push).iter().sum::<DVec2>().clamp_length_max(1.0))
    }

    /// How far an action is on, from 0 to 1.
    fn depth(&self, action: Action) -> f64 {
        let pads = || self.raw.pads.iter();
        let depth = |control| match control {
            Control::Stick(stick, way) => pads()
                .filter(|pad| self.heard.pads.contains(&pad.id))
                .map(|pad| self.controls.dead_zone(stick).past(pad.sticks[stick as usize]))
                .fold(0.0, |most, tilt| tilt.dot(way.vector()).max(most)),
            _ if self.heard.down.iter().all(|down| down.switch.control != control) => 0.0,
            Control::Pad(button) => {
                pads().fold(0.0, |most, pad| pad.depths[button as usize].max(most))
            }
            _ => 1.0,
        };
        // A key that went down and up within one frame still moves for that frame.
        let was_tapped = self.heard.keyed.contains(&action);
        self.bindings.controls(action).map(depth).fold(was_tapped.into(), f64::max)
    }
}

/// The wheel cannot be held, so it toggles.
fn latch_of(controls: &Controls, action: Action, control: Control) -> Option<Latch> {
    let latch = controls.latch(action, control.device())?;
    Some(if latch == Latch::Hold && !control.can_be_held() { Latch::Toggle } else { latch })
}
