//! Which control works which action, and the ways of changing that. No change leaves one control
//! with two actions, but for a pair that is told apart by a tap and a hold.

use strum::{EnumCount, IntoEnumIterator};

use super::{Action, Control, Device, Key, MouseButton, PadButton, Pointing, Stick, Way};

/// One of the three bindings of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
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

/// Where a binding is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub action: Action,
    pub slot: Slot,
}

impl Place {
    pub fn of(action: Action) -> [Self; 3] {
        Slot::ALL.map(|slot| Self { action, slot })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Action::iter().flat_map(Self::of)
    }
}

/// How a control works its action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    /// On the way down.
    Press,
    /// On the way up, if that came quickly.
    Tap,
    /// Once it has been down too long for a tap.
    Hold,
}

/// Why a control cannot go in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    OtherDevice,
    Reserved,
    Taken(Action),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bindings([[Option<Control>; 3]; Action::COUNT]);

impl Default for Bindings {
    fn default() -> Self {
        use {Action::*, PadButton as P};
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
            for (way, first) in Way::ALL.into_iter().zip(keys) {
                bindings.0[pointing.action(way) as usize] =
                    [key(first), None, Some(Control::Stick(stick, way))];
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

    pub fn get(&self, place: Place) -> Option<Control> {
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

    /// The places in which `other` differs.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Place> + 'a {
        Place::all().filter(|&place| self.get(place) != other.get(place))
    }

    pub fn clear(&mut self, place: Place) {
        self.0[place.action as usize][place.slot as usize] = None;
    }

    /// Binds a control that is free, or that the action's partner can share.
    pub fn bind(&mut self, place: Place, control: Control) -> Result<(), Refusal> {
        if control.device() != place.slot.device() {
            return Err(Refusal::OtherDevice);
        }
        if control.is_reserved() && place.action != Action::Menu {
            return Err(Refusal::Reserved);
        }
        let can_share =
            |other: Place| place.action.partner() == Some(other.action) && control.can_be_held();
        let mut holders = Place::all().filter(|&other| self.get(other) == Some(control));
        if let Some(other) = holders.find(|&other| other != place && !can_share(other)) {
            return Err(Refusal::Taken(other.action));
        }
        self.0[place.action as usize][place.slot as usize] = Some(control);
        Ok(())
    }

    /// Makes here the change that was made from `before` to `after`. It wins any conflict.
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

    /// The bindings with `control` in `place`, and whatever had it given that place's old one. A
    /// pair that shares the old one moves together, or the other action would land on half of it.
    pub fn swapped(&self, place: Place, control: Control) -> Result<Self, Refusal> {
        let old = self.get(place);
        let displaces = self.actions(control).any(|action| action != place.action);
        let mut swapped = Self::empty();
        swapped.bind(place, control)?;
        for other in Place::all().filter(|&other| other != place) {
            let goal = match self.get(other) {
                own if old == Some(control) => own,
                Some(own) if own == control => old,
                own @ Some(_) if own == old && displaces => Some(control),
                own => own,
            };
            // What cannot follow, such as a hold onto the wheel, is left unbound.
            goal.map(|goal| swapped.bind(other, goal));
        }
        Ok(swapped)
    }

    /// The bindings with one action's as they are in `defaults`, by swaps where those are taken.
    pub fn with_reset(&self, action: Action, defaults: &Self) -> Self {
        let mut reset = self.clone();
        for place in Place::of(action) {
            let Some(control) = defaults.get(place) else {
                reset.clear(place);
                continue;
            };
            // A partner that is as it should be stays, where a swap would take it along.
            let partner = action.partner().map(|action| Place { action, ..place });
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
