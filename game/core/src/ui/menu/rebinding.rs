//! Waiting for a control, and settling what it conflicts with.

use super::{Menu, Page, navigation::Move};
use crate::input::{Action, Bindings, Control, Device, Place};

/// A capture gives up after this many seconds, since any click would be taken for the binding.
const CAPTURE_SECONDS: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Capture {
    pub place: Place,
    pub seconds_left: f64,
}

impl Capture {
    pub fn of(place: Place) -> Self {
        Self { place, seconds_left: CAPTURE_SECONDS }
    }
}

/// Bindings that the player may take, as they would be under their hands.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Proposal {
    pub bindings: Bindings,
}

/// A change to one action that would move others.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Conflict {
    pub action: Action,
    /// What it wants that others have.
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
        self.settings().controls.handed(&Bindings::default())
    }

    pub(super) fn rebind(&mut self, bindings: &Bindings) {
        let opens_by_mouse = |bindings: &Bindings| {
            bindings
                .controls(Action::Menu)
                .any(|it| it.device() == Device::Keyboard && !matches!(it, Control::Key(_)))
        };
        if !self.has_more_than_a_mouse
            && opens_by_mouse(&self.bindings())
            && !opens_by_mouse(bindings)
        {
            return self.say("The mouse alone could not open the menu again. If you have a keyboard or a gamepad, touch it first.");
        }
        let controls = &mut self.store.settings.controls;
        controls.bindings = controls.handed(bindings);
    }

    pub(super) fn unbind(&mut self, place: Place) {
        let mut bindings = self.bindings();
        bindings.clear(place);
        self.rebind(&bindings);
    }

    pub(super) fn reset(&mut self, action: Action) {
        let reset = self.bindings().with_reset(action, &self.default_bindings());
        self.propose(action, reset, None);
    }

    /// Takes a control that went down during a capture.
    pub(super) fn capture(&mut self, Capture { place, .. }: Capture, control: Control) {
        let bindings = self.bindings();
        let Some(swapped) =
            bindings.swapped(place, control).ok().filter(|_| !control.is_reserved())
        else {
            // It is of the other device, or kept for the menu. Whatever would go back or choose cancels.
            if matches!(Move::of(control, &bindings), Some(Move::Back | Move::Close | Move::Select))
            {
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
        self.visits.pop_if(|visit| match &mut visit.page {
            Page::Capture(capture) => {
                capture.seconds_left -= dt;
                capture.seconds_left <= 0.0
            }
            _ => false,
        });
    }

    /// Makes a change at once if it moves no other action, and otherwise asks.
    fn propose(&mut self, action: Action, swapped: Bindings, shared: Option<Bindings>) {
        let now = self.bindings();
        if now.differences(&swapped).all(|place| place.action == action) {
            return self.rebind(&swapped);
        }
        let is_taken = |&control: &Control| {
            !now.works(control, action) && now.actions(control).next().is_some()
        };
        self.open(Page::Conflict(Box::new(Conflict {
            action,
            wanted: swapped.controls(action).filter(is_taken).collect(),
            swap: Proposal { bindings: swapped },
            share: shared.map(|bindings| Proposal { bindings }),
        })));
    }
}
