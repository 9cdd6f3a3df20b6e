//! Rebinding: capturing a control, and resolving conflicts with other bindings.

use footwork_input::{Action, BindingSlot, Bindings, Control, Device};

use super::{Menu, Page, navigation::Nav};

/// A capture gives up after this many seconds, since any click would be taken for the binding.
const CAPTURE_SECONDS: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Capture {
    pub place: BindingSlot,
    pub seconds_left: f64,
}

impl Capture {
    pub fn of(place: BindingSlot) -> Self {
        Self { place, seconds_left: CAPTURE_SECONDS }
    }
}

/// Bindings that the player can accept, with the stick swap already applied.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Proposal {
    pub bindings: Bindings,
}

/// A change to one action's bindings that would affect other actions.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct BindingConflict {
    pub action: Action,
    /// The controls that it needs and that other actions already use.
    pub wanted: Vec<Control>,
    pub swap: Proposal,
    /// For a pair, the bindings with one on a tap and the other on a hold.
    pub share: Option<Proposal>,
}

impl Menu {
    pub(super) fn bindings(&self) -> Bindings {
        let controls = &self.settings().controls;
        controls.handed(&controls.bindings)
    }

    pub(super) fn default_bindings(&self) -> Bindings {
        self.settings().controls.handed(&self.store.file.defaults.controls.bindings)
    }

    pub(super) fn rebind(&mut self, bindings: &Bindings) {
        let opens_by_mouse = |bindings: &Bindings| {
            bindings
                .controls(Action::Menu)
                .any(|it| it.device() == Device::Keyboard && !matches!(it, Control::Key(_)))
        };
        if !self.has_keys_or_pad && opens_by_mouse(&self.bindings()) && !opens_by_mouse(bindings) {
            return self.say("The mouse alone could not open the menu again. If you have a keyboard or a gamepad, touch it first.");
        }
        let controls = &mut self.store.settings.controls;
        controls.bindings = controls.handed(bindings);
    }

    pub(super) fn unbind(&mut self, place: BindingSlot) {
        let mut bindings = self.bindings();
        bindings.clear(place);
        self.rebind(&bindings);
    }

    pub(super) fn reset(&mut self, action: Action) {
        let reset = self.bindings().with_reset(action, &self.default_bindings());
        self.propose(action, reset, None);
    }

    /// Handles a control that was pressed during a capture.
    pub(super) fn capture(&mut self, Capture { place, .. }: Capture, control: Control) {
        let bindings = self.bindings();
        let Some(swapped) =
            bindings.swapped(place, control).ok().filter(|_| !control.is_reserved())
        else {
            // The control is reserved, or on the wrong device. Back, close and select cancel the
            // capture.
            if matches!(Nav::of(control, &bindings), Some(Nav::Back | Nav::Close | Nav::Select)) {
                self.back();
            }
            return;
        };
        self.back();
        let mut shared = bindings;
        let can_share = shared.bind(place, control).is_ok();
        self.propose(place.action, swapped, can_share.then_some(shared));
    }

    pub(super) fn wait_for_capture(&mut self, dt: f64) {
        self.stack.pop_if(|state| match &mut state.page {
            Page::Capture(capture) => {
                capture.seconds_left -= dt;
                capture.seconds_left <= 0.0
            }
            _ => false,
        });
    }

    /// Applies a change at once if it affects no other action, and otherwise asks the player.
    fn propose(&mut self, action: Action, swapped: Bindings, shared: Option<Bindings>) {
        let now = self.bindings();
        if now.differences(&swapped).all(|place| place.action == action) {
            return self.rebind(&swapped);
        }
        let is_taken = |&control: &Control| {
            !now.works(control, action) && now.actions(control).next().is_some()
        };
        self.open(Page::Conflict(Box::new(BindingConflict {
            action,
            wanted: swapped.controls(action).filter(is_taken).collect(),
            swap: Proposal { bindings: swapped },
            share: shared.map(|bindings| Proposal { bindings }),
        })));
    }
}
