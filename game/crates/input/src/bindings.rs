//! Which control triggers which action, and rebinding. No change leaves a control with two actions,
//! except for a pair that is told apart by a tap and a hold.

use strum::{EnumCount, IntoEnumIterator};

use super::{Action, Control, Device, Direction, Key, MouseButton, PadButton, Pointing, Stick};

/// One of the three bindings of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Slot {
    First,
    Second,
    Pad,
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Pad];

    pub fn device(self) -> Device {
        if self == Self::Pad { Device::Pad } else { Device::Keyboard }
    }

    /// Its name in files.
    pub fn id(self) -> &'static str {
        ["first", "second", "pad"][self as usize]
    }
}

/// Identifies one binding: an action and a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct BindingSlot {
    pub action: Action,
    pub slot: Slot,
}

impl BindingSlot {
    pub fn of(action: Action) -> [Self; 3] {
        Slot::ALL.map(|slot| Self { action, slot })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Action::iter().flat_map(Self::of)
    }
}

/// When a control triggers its action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Gesture {
    /// When it is pressed.
    Press,
    /// When it is released after a short press.
    Tap,
    /// Once it has been down too long for a tap.
    Hold,
}

/// Why a control cannot be bound to a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum BindError {
    OtherDevice,
    Reserved,
    Taken(Action),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Bindings([[Option<Control>; 3]; Action::COUNT]);

impl Default for Bindings {
    fn default() -> Self {
        use Action::*;
        use PadButton as P;
        let key = |key| Some(Control::Key(key));
        let pad = |button| Some(Control::Pad(button));
        let mut bindings = Self::empty();
        for (action, first, on_pad) in [
            (Jump, key(Key::Space), pad(P::A)),
            (Sprint, key(Key::ShiftLeft), pad(P::LeftStick)),
            (Crouch, key(Key::ControlLeft), pad(P::B)),
            (Dodge, key(Key::AltLeft), pad(P::B)),
            (CameraToggle, key(Key::KeyV), pad(P::Down)),
            (SwapShoulder, key(Key::KeyX), pad(P::RightStick)),
            (Recentre, key(Key::KeyZ), pad(P::RightStick)),
            (Attack, Some(Control::Mouse(MouseButton::Left)), pad(P::RightTrigger)),
            (Interact, key(Key::KeyF), pad(P::X)),
            (Drop, key(Key::KeyG), pad(P::Y)),
            (Throw, key(Key::KeyG), pad(P::Y)),
            (Ability1, key(Key::KeyQ), pad(P::LeftBumper)),
            (Ability2, key(Key::KeyE), pad(P::RightBumper)),
            (Ability3, key(Key::KeyR), pad(P::Up)),
            (Ability4, key(Key::KeyC), pad(P::LeftTrigger)),
            (Menu, key(Key::Escape), pad(P::Start)),
            (Help, key(Key::KeyH), pad(P::Select)),
            (NextSection, key(Key::KeyN), pad(P::Right)),
            (NextTuning, key(Key::KeyT), pad(P::Left)),
            (Tour, key(Key::KeyP), None),
            (Overlay, key(Key::F3), pad(P::Select)),
            (MotionMatching, key(Key::F4), None),
            (SwapTuning, key(Key::KeyB), None),
            (Freeze, key(Key::F5), None),
            (Step, key(Key::F6), None),
            (SlowMotion, key(Key::F7), None),
            (SaveRecording, key(Key::F9), None),
            (Ghost, key(Key::F10), None),
        ] {
            bindings.0[action as usize] = [first, None, on_pad];
        }
        let arrows = [Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight];
        for (pointing, keys, stick) in [
            (Pointing::Move, [Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD], Stick::Left),
            (Pointing::Look, arrows, Stick::Right),
        ] {
            for (dir, first) in Direction::ALL.into_iter().zip(keys) {
                bindings.0[pointing.action(dir) as usize] =
                    [key(first), None, Some(Control::Stick(stick, dir))];
            }
        }
        bindings.0[Menu as usize][Slot::Second as usize] =
            Some(Control::Mouse(MouseButton::Middle));
        bindings
    }
}

impl Bindings {
    pub fn empty() -> Self {
        Self([[None; 3]; Action::COUNT])
    }

    pub fn get(&self, place: BindingSlot) -> Option<Control> {
        self.0[place.action as usize][place.slot as usize]
    }

    pub fn controls(&self, action: Action) -> impl Iterator<Item = Control> {
        self.0[action as usize].into_iter().flatten()
    }

    pub fn actions(&self, control: Control) -> impl Iterator<Item = Action> {
        Action::iter().filter(move |&action| self.works(control, action))
    }

    pub fn works(&self, control: Control, action: Action) -> bool {
        self.controls(action).any(|own| own == control)
            || action == Action::Menu && control.is_reserved()
    }

    pub fn gesture(&self, action: Action, control: Control) -> Gesture {
        let shares = action.partner().is_some_and(|partner| self.works(control, partner));
        match action.pair().filter(|_| shares) {
            Some(pair) if pair.held == action => Gesture::Hold,
            Some(_) => Gesture::Tap,
            None => Gesture::Press,
        }
    }

    /// The slots in which `other` differs.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = BindingSlot> + 'a {
        BindingSlot::all().filter(|&place| self.get(place) != other.get(place))
    }

    pub fn clear(&mut self, place: BindingSlot) {
        self.0[place.action as usize][place.slot as usize] = None;
    }

    /// Binds a control that is free, or that the action's partner can share.
    pub fn bind(&mut self, place: BindingSlot, control: Control) -> Result<(), BindError> {
        if control.device() != place.slot.device() {
            return Err(BindError::OtherDevice);
        }
        if control.is_reserved() && place.action != Action::Menu {
            return Err(BindError::Reserved);
        }
        let can_share = |other: BindingSlot| {
            place.action.partner() == Some(other.action) && control.can_be_held()
        };
        let mut holders = BindingSlot::all().filter(|&other| self.get(other) == Some(control));
        if let Some(other) = holders.find(|&other| other != place && !can_share(other)) {
            return Err(BindError::Taken(other.action));
        }
        self.0[place.action as usize][place.slot as usize] = Some(control);
        Ok(())
    }

    /// Applies the change from `before` to `after` to these bindings. The change wins any conflict.
    pub fn repeat(&mut self, before: &Self, after: &Self) {
        before.differences(after).for_each(|place| self.clear(place));
        for place in before.differences(after) {
            let Some(control) = after.get(place) else { continue };
            if self.bind(place, control).is_err() {
                let slots = self.0.iter_mut().flatten();
                slots.for_each(|slot| _ = slot.take_if(|held| *held == control));
                self.bind(place, control).ok();
            }
        }
    }

    /// Binds `control` to `place`, and gives the slot's old control to whatever had `control`. A
    /// pair that shares the old control moves together, so the other action never joins half of it.
    pub fn swapped(&self, place: BindingSlot, control: Control) -> Result<Self, BindError> {
        let old = self.get(place);
        let displaces = self.actions(control).any(|action| action != place.action);
        let mut swapped = Self::empty();
        swapped.bind(place, control)?;
        for other in BindingSlot::all().filter(|&other| other != place) {
            let target = match self.get(other) {
                own if old == Some(control) => own,
                Some(own) if own == control => old,
                own @ Some(_) if own == old && displaces => Some(control),
                own => own,
            };
            // A binding that cannot move, such as a hold onto the wheel, is left unbound.
            target.map(|target| swapped.bind(other, target));
        }
        Ok(swapped)
    }

    /// Resets one action's bindings to `defaults`, swapping where those controls are taken.
    pub fn with_reset(&self, action: Action, defaults: &Self) -> Self {
        let mut reset = self.clone();
        for place in BindingSlot::of(action) {
            let Some(control) = defaults.get(place) else {
                reset.clear(place);
                continue;
            };
            // A partner that already has its default must stay, but a swap would move it too.
            let partner = action.partner().map(|action| BindingSlot { action, ..place });
            let stays = |it| reset.get(it) == defaults.get(it) && reset.get(it) == reset.get(place);
            if partner.is_some_and(stays) {
                reset.clear(place);
            }
            let is_shared = defaults.gesture(action, control) != Gesture::Press;
            if !(is_shared && reset.bind(place, control).is_ok()) {
                reset = reset.swapped(place, control).unwrap_or(reset);
            }
        }
        reset
    }

    pub fn with_sticks_swapped(&self) -> Self {
        Self(self.0.map(|slots| slots.map(|slot| slot.map(Control::on_other_stick))))
    }
}
