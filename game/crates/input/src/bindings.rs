//! Which control triggers which action, and rebinding. No change leaves a control with two actions,
//! except for a pair that is told apart by a tap and a hold.

use strum::IntoEnumIterator;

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

/// Why a control cannot be bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindError {
    /// A key was offered for a gamepad's slot, or a gamepad's control for a key's.
    OtherDevice,
    /// Escape and Start always open the menu.
    Reserved,
    /// This action has the control.
    Taken(Action),
}

/// A game's actions, in the order of its menu, and the controls that trigger each.
///
/// The default is the gym's. A game starts from [`Bindings::for_a_game`]:
///
/// ```
/// use footwork_input::{Action, Bindings, Control, Key, PadButton};
///
/// const USE: Action = Action::custom("use", "Use");
/// let bindings = Bindings::for_a_game()
///     .without(Action::Ability1)
///     .with(USE, [Control::Key(Key::KeyE), Control::Pad(PadButton::LeftBumper)]);
/// assert_eq!(bindings.actions(Control::Key(Key::KeyE)).collect::<Vec<_>>(), [USE]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(Vec<Entry>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    action: Action,
    /// By slot.
    controls: [Option<Control>; 3],
}

impl Default for Bindings {
    fn default() -> Self {
        use Action::*;
        use PadButton as P;
        let key = |key| Some(Control::Key(key));
        let pad = |button| Some(Control::Pad(button));
        let mut bindings =
            Self(Action::iter().map(|action| Entry { action, controls: [None; 3] }).collect());
        for (action, first, on_pad) in [
            (Jump, key(Key::Space), pad(P::A)),
            (Sprint, key(Key::ShiftLeft), pad(P::LeftStick)),
            (Crouch, key(Key::ControlLeft), pad(P::B)),
            (Walk, key(Key::CapsLock), None),
            (Aim, Some(Control::Mouse(MouseButton::Right)), pad(P::LeftTrigger)),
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
            (Ability4, key(Key::KeyC), pad(P::Up)),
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
            bindings.set_all(action, [first, None, on_pad]);
        }
        let arrows = [Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight];
        for (pointing, keys, stick) in [
            (Pointing::Move, [Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD], Stick::Left),
            (Pointing::Look, arrows, Stick::Right),
        ] {
            for (dir, first) in Direction::ALL.into_iter().zip(keys) {
                bindings.set_all(
                    pointing.action(dir),
                    [key(first), None, Some(Control::Stick(stick, dir))],
                );
            }
        }
        bindings.set(
            BindingSlot { action: Menu, slot: Slot::Second },
            Some(Control::Mouse(MouseButton::Middle)),
        );
        bindings
    }
}

impl Bindings {
    /// The actions of the character and its camera, and Menu, on their usual controls.
    pub fn for_a_game() -> Self {
        use Action::*;
        let of_the_gym = [
            Help,
            NextSection,
            NextTuning,
            Overlay,
            MotionMatching,
            SwapTuning,
            Freeze,
            Step,
            SlowMotion,
            SaveRecording,
            Ghost,
        ];
        let mut bindings = of_the_gym.into_iter().fold(Self::default(), Self::without);
        bindings.clear(BindingSlot { action: Menu, slot: Slot::Second });
        bindings
    }

    /// Adds an action, or replaces its controls. It can have two for the keyboard and mouse, and one for
    /// a gamepad. Any other action that had one of them loses it.
    #[must_use]
    pub fn with(mut self, action: Action, controls: impl IntoIterator<Item = Control>) -> Self {
        if self.all_actions().all(|it| it != action) {
            // Menu stays last, with whatever follows it.
            let at = self.all_actions().position(|it| it == Action::Menu).unwrap_or(self.0.len());
            self.0.insert(at, Entry { action, controls: [None; 3] });
        }
        self.set_all(action, [None; 3]);
        for control in controls {
            let is_free =
                |&it: &BindingSlot| it.slot.device() == control.device() && self.get(it).is_none();
            BindingSlot::of(action).into_iter().find(is_free).inspect(|&it| self.take(it, control));
        }
        self
    }

    /// Removes an action. Nothing then triggers it, and the menu does not list it.
    #[must_use]
    pub fn without(mut self, action: Action) -> Self {
        self.0.retain(|entry| entry.action != action);
        self
    }

    /// Every action, bound or not.
    pub fn all_actions(&self) -> impl Iterator<Item = Action> {
        self.0.iter().map(|entry| entry.action)
    }

    /// The controls that trigger an action.
    pub fn controls(&self, action: Action) -> impl Iterator<Item = Control> {
        self.entry(action).into_iter().flat_map(|entry| entry.controls).flatten()
    }

    /// The actions that a control triggers.
    pub fn actions(&self, control: Control) -> impl Iterator<Item = Action> {
        self.all_actions().filter(move |&action| self.works(control, action))
    }

    /// Makes `control` an action's first on its device. An action that had it gets the old one.
    pub fn rebound(&self, action: Action, control: Control) -> Result<Self, BindError> {
        let slot = if control.device() == Device::Pad { Slot::Pad } else { Slot::First };
        self.swapped(BindingSlot { action, slot }, control)
    }

    fn entry(&self, action: Action) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.action == action)
    }

    fn set(&mut self, place: BindingSlot, control: Option<Control>) {
        if let Some(entry) = self.0.iter_mut().find(|entry| entry.action == place.action) {
            entry.controls[place.slot as usize] = control;
        }
    }

    fn set_all(&mut self, action: Action, controls: [Option<Control>; 3]) {
        BindingSlot::of(action).into_iter().zip(controls).for_each(|(it, to)| self.set(it, to));
    }

    /// Binds a control, and takes it from any action that cannot share it.
    fn take(&mut self, place: BindingSlot, control: Control) {
        if let Err(BindError::Taken(_)) = self.bind(place, control) {
            let slots = self.0.iter_mut().flat_map(|entry| &mut entry.controls);
            slots.for_each(|slot| _ = slot.take_if(|held| *held == control));
            self.bind(place, control).ok();
        }
    }
}

/// What the menu and the settings file need.
#[doc(hidden)]
impl Bindings {
    /// An action's name for a player. Only the gym has sections, and it has courses to retry.
    pub fn label(&self, action: Action) -> &'static str {
        let is_gym = || self.entry(Action::NextSection).is_some();
        if action == Action::RETRY && is_gym() { "Retry" } else { action.label() }
    }

    /// The same actions, with no controls.
    pub fn unbound(&self) -> Self {
        Self(self.0.iter().map(|&entry| Entry { controls: [None; 3], ..entry }).collect())
    }

    pub fn slots(&self) -> impl Iterator<Item = BindingSlot> {
        self.all_actions().flat_map(BindingSlot::of)
    }

    pub fn get(&self, place: BindingSlot) -> Option<Control> {
        self.entry(place.action)?.controls[place.slot as usize]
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
        self.slots().filter(|&place| self.get(place) != other.get(place))
    }

    pub fn clear(&mut self, place: BindingSlot) {
        self.set(place, None);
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
        let mut holders = self.slots().filter(|&other| self.get(other) == Some(control));
        let holder = holders.find(|&other| other != place && !can_share(other));
        drop(holders);
        if let Some(other) = holder {
            return Err(BindError::Taken(other.action));
        }
        self.set(place, Some(control));
        Ok(())
    }

    /// Applies the change from `before` to `after` to these bindings. The change wins any conflict.
    pub fn repeat(&mut self, before: &Self, after: &Self) {
        before.differences(after).for_each(|place| self.clear(place));
        for place in before.differences(after) {
            after.get(place).inspect(|&control| self.take(place, control));
        }
    }

    /// Binds `control` to `place`, and gives the slot's old control to whatever had `control`. A
    /// pair that shares the old control moves together, so the other action never joins half of it.
    pub fn swapped(&self, place: BindingSlot, control: Control) -> Result<Self, BindError> {
        let old = self.get(place);
        let displaces = self.actions(control).any(|action| action != place.action);
        let mut swapped = self.unbound();
        swapped.bind(place, control)?;
        for other in self.slots().filter(|&other| other != place) {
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
        let swap = |it: Option<Control>| it.map(Control::on_other_stick);
        Self(self.0.iter().map(|&it| Entry { controls: it.controls.map(swap), ..it }).collect())
    }
}
