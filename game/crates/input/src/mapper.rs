//! Maps one player's device events to actions, which are read once a frame and once a tick.

use footwork_controller::movement::{Body, Button, Buttons, Stance};
use glam::DVec2;

use super::{
    Action, Bindings, Control, Controls, Device, Direction, Edge, Edges, Gesture, HoldMode,
    InputEvent, Key, PadId, Pointing, Prompts, RawInput, Switch, action::HELD,
};

/// Degrees of turn for one count of mouse motion, at a sensitivity of 1.
const MOUSE_DEGREES: f64 = 0.1;

/// Degrees a second of (yaw, pitch) at full tilt, at a sensitivity of 1.
const STICK_DEGREES: DVec2 = DVec2::new(220.0, 140.0);

/// A control let go within this many seconds was tapped.
const TAP_SECONDS: f64 = 0.2;

/// At most this many presses wait for a tick. Any more are dropped.
const MAX_QUEUED: usize = 32;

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
struct HeldControl {
    switch: Switch,
    seconds: f64,
}

/// An action that has been toggled on.
#[derive(Clone, Copy, Debug)]
struct Toggled {
    action: Action,
    by: Switch,
    latch: HoldMode,
}

/// The input that has reached gameplay. Losing the focus or opening a menu clears all of it.
#[derive(Clone, Debug, Default)]
struct GameplayInput {
    down: Vec<HeldControl>,
    /// The pads whose sticks have reported.
    pads: Vec<PadId>,
    mouse: DVec2,
    pressed: Vec<Action>,
    /// Those of them that came from the keyboard or the mouse.
    key_presses: Vec<Action>,
    /// Presses that no tick has taken yet.
    queued: Vec<Button>,
    /// The wheel cannot be held, so its jumps are full ones.
    jumped_by_wheel: bool,
}

/// Turns device events into actions.
#[derive(Clone, Debug, Default)]
pub struct InputMapper {
    controls: Controls,
    /// The bindings in force.
    bindings: Bindings,
    raw: RawInput,
    is_suspended: bool,
    gameplay: GameplayInput,
    toggled: Vec<Toggled>,
}

impl InputMapper {
    /// Takes in one event.
    pub fn handle(&mut self, event: InputEvent) {
        self.hear(event);
    }

    /// The same, and returns the presses and releases that it caused.
    #[doc(hidden)]
    pub fn hear(&mut self, event: InputEvent) -> Edges {
        let edges = self.raw.handle(event);
        match event {
            InputEvent::Focus(false) => self.gameplay = GameplayInput::default(),
            InputEvent::KeyName(key, typed) => self.controls.key_names.learn(key, typed),
            InputEvent::PadLost(pad) => {
                self.gameplay.down.retain(|down| down.switch.pad != Some(pad));
                self.toggled.retain(|toggled| toggled.by.pad != Some(pad));
            }
            _ if self.is_suspended || !self.raw.has_focus() => {}
            _ => {
                match event {
                    InputEvent::MouseMotion(by) if by.is_finite() => self.gameplay.mouse += by,
                    InputEvent::PadAxis(pad, ..) if !self.gameplay.pads.contains(&pad) => {
                        self.gameplay.pads.push(pad)
                    }
                    _ => {}
                }
                edges.iter().for_each(|&edge| self.handle_edge(edge));
            }
        }
        edges
    }

    /// Reads the input of a frame that lasted `dt` seconds.
    pub fn frame(&mut self, dt: f64) -> FrameInput {
        for index in 0..self.gameplay.down.len() {
            let HeldControl { switch, seconds } = self.gameplay.down[index];
            self.gameplay.down[index].seconds += dt;
            if seconds <= TAP_SECONDS && seconds + dt > TAP_SECONDS {
                self.trigger(switch, |_, gesture| gesture == Gesture::Hold);
            }
        }
        let [stick, look] = [Pointing::Move, Pointing::Look].map(|pointing| self.tilt(pointing));
        self.gameplay.key_presses.clear();
        if stick == DVec2::ZERO && !self.is_suspended {
            let raw = &self.raw;
            self.toggled.retain(|on| on.latch != HoldMode::UntilStill || raw.is_down(on.by));
        }
        let by_stick = look * self.controls.stick.gain() * DVec2::new(-1.0, 1.0) * STICK_DEGREES;
        let by_mouse = std::mem::take(&mut self.gameplay.mouse) * self.controls.mouse.gain();
        FrameInput {
            stick,
            turn: by_stick * dt - by_mouse * MOUSE_DEGREES,
            pressed: std::mem::take(&mut self.gameplay.pressed),
        }
    }

    /// Call before each frame. In a movement mode that keeps the body standing, as swimming does,
    /// crouch means "down", and lasts only while it is held.
    #[doc(hidden)]
    pub fn follow_body(&mut self, body: &Body) {
        if body.mode.custom().is_some() && body.stance == Stance::Standing {
            let raw = &self.raw;
            self.toggled.retain(|on| on.action != Action::Crouch || raw.is_down(on.by));
        }
    }

    /// The buttons for the next tick. Every press goes to exactly one tick.
    pub fn take_buttons(&mut self) -> Buttons {
        let mut pressed = Buttons::default();
        self.gameplay.queued.retain(|&button| {
            let repeat = pressed.has(button);
            pressed = pressed.with(button);
            repeat
        });
        let held = HELD.into_iter().filter(|&(action, _)| self.is_on(action));
        held.fold(pressed, |buttons, (_, button)| buttons.with(button))
    }

    /// The same, with [`Button::CutJump`] while Jump is not held, for tunings with a `min_jump_height`.
    pub fn take_tick_buttons(&mut self) -> Buttons {
        let is_held = self.is_on(Action::Jump) || self.gameplay.jumped_by_wheel;
        let buttons = self.take_buttons();
        if is_held { buttons } else { buttons.with(Button::CutJump) }
    }

    /// Forgets the presses that no tick has taken.
    #[doc(hidden)]
    pub fn drop_presses(&mut self) {
        self.gameplay.queued.clear();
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

    #[doc(hidden)]
    pub fn prompts(&self) -> Prompts<'_> {
        let (bindings, names) = (&self.bindings, &self.controls.key_names);
        Prompts { bindings, names, device: self.last_device() }
    }

    #[doc(hidden)]
    pub fn raw(&self) -> &RawInput {
        &self.raw
    }

    #[doc(hidden)]
    pub fn set_controls(&mut self, controls: &Controls) {
        if *controls != self.controls {
            (self.controls, self.bindings) =
                (controls.clone(), controls.handed(&controls.bindings));
            let bindings = &self.bindings;
            self.toggled.retain(|Toggled { action, by, latch }| {
                bindings.works(by.control, *action)
                    && Some(*latch) == latch_of(controls, *action, by.control)
            });
        }
    }

    /// While it is suspended, device state is still tracked, but nothing reaches gameplay.
    #[doc(hidden)]
    pub fn suspend(&mut self, is_suspended: bool) {
        if std::mem::replace(&mut self.is_suspended, is_suspended) != is_suspended {
            self.gameplay = GameplayInput::default();
        }
    }

    fn handle_edge(&mut self, Edge { switch, is_down }: Edge) {
        // Alt also starts Alt-Tab, so its one-shot actions wait until it is released alone.
        let is_alt = |switch: Switch| switch.control == Control::Key(Key::AltLeft);
        let waits = |action: Action| is_alt(switch) && !action.is_continuous();
        if is_down {
            if matches!(switch.control, Control::Key(Key::Tab | Key::F4)) {
                self.gameplay.down.retain(|down| !is_alt(down.switch));
            }
            self.gameplay.down.push(HeldControl { switch, seconds: 0.0 });
            self.trigger(switch, |action, gesture| gesture == Gesture::Press && !waits(action));
        } else if let Some(index) = self.gameplay.down.iter().position(|down| down.switch == switch)
        {
            let was_quick = self.gameplay.down.swap_remove(index).seconds <= TAP_SECONDS;
            self.trigger(switch, |action, gesture| match gesture {
                Gesture::Press => waits(action),
                Gesture::Tap => was_quick,
                Gesture::Hold => false,
            });
        }
    }

    /// Triggers those of a control's actions that are `due`.
    fn trigger(&mut self, by: Switch, due: impl Fn(Action, Gesture) -> bool) {
        let is_due = |&action: &Action| due(action, self.bindings.gesture(action, by.control));
        for action in self.bindings.actions(by.control).filter(is_due).collect::<Vec<_>>() {
            self.gameplay.pressed.push(action);
            if action == Action::Jump {
                self.gameplay.jumped_by_wheel = !by.control.can_be_held();
            }
            self.gameplay.key_presses.extend(by.pad.is_none().then_some(action));
            if self.gameplay.queued.len() < MAX_QUEUED {
                self.gameplay.queued.extend(action.pressed_button());
            }
            // A hold takes over from another device's toggle.
            let was_on = self.toggled.extract_if(.., |on| on.action == action).count() > 0;
            let latch = latch_of(&self.controls, action, by.control);
            let latch = latch.filter(|&latch| latch != HoldMode::Hold && !was_on);
            self.toggled.extend(latch.map(|latch| Toggled { action, by, latch }));
        }
    }

    /// Whether an action's control is down, or the action is toggled on.
    pub fn is_on(&self, action: Action) -> bool {
        let holds = |&HeldControl { switch: Switch { control, .. }, seconds }: &HeldControl| {
            self.bindings.works(control, action)
                && latch_of(&self.controls, action, control).is_none_or(|is| is == HoldMode::Hold)
                && (self.bindings.gesture(action, control) != Gesture::Hold
                    || seconds > TAP_SECONDS)
        };
        self.toggled.iter().any(|toggled| toggled.action == action)
            || self.gameplay.down.iter().any(holds)
    }

    fn tilt(&self, pointing: Pointing) -> DVec2 {
        let push = |dir: Direction| dir.vector() * self.depth(pointing.action(dir));
        self.controls
            .curved(pointing, Direction::ALL.map(push).iter().sum::<DVec2>().clamp_length_max(1.0))
    }

    /// An action's analogue value, from 0 to 1.
    fn depth(&self, action: Action) -> f64 {
        let pads = || self.raw.pads.iter();
        let depth = |control| match control {
            Control::Stick(stick, dir) => pads()
                .filter(|pad| self.gameplay.pads.contains(&pad.id))
                .map(|pad| self.controls.dead_zone(stick).past(pad.sticks[stick as usize]))
                .fold(0.0, |most, tilt| tilt.dot(dir.vector()).max(most)),
            _ if self.gameplay.down.iter().all(|down| down.switch.control != control) => 0.0,
            Control::Pad(button) => {
                pads().fold(0.0, |most, pad| pad.depths[button as usize].max(most))
            }
            _ => 1.0,
        };
        // A key that went down and up within one frame still moves for that frame.
        let was_tapped = self.gameplay.key_presses.contains(&action);
        self.bindings.controls(action).map(depth).fold(was_tapped.into(), f64::max)
    }
}

/// The wheel cannot be held, so it toggles.
fn latch_of(controls: &Controls, action: Action, control: Control) -> Option<HoldMode> {
    let latch = controls.latch(action, control.device())?;
    Some(if latch == HoldMode::Hold && !control.can_be_held() { HoldMode::Toggle } else { latch })
}
