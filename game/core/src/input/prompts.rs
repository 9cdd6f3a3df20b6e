//! What to press for an action, in words. Every view asks here, and none names a key itself.

use super::{Action, Bindings, Control, Device, Gesture, KeyNames, Pointing, Stick, Way};

#[derive(Clone, Copy)]
pub(crate) struct Prompts<'a> {
    pub bindings: &'a Bindings,
    pub names: &'a KeyNames,
    /// The one that was touched last.
    pub device: Device,
}

impl Prompts<'_> {
    pub fn action(&self, action: Action) -> Option<String> {
        self.control(action).map(|control| self.binding(action, control))
    }

    /// One of an action's controls, and how it is worked where it is shared.
    pub fn binding(&self, action: Action, control: Control) -> String {
        let label = self.names.label(control);
        match self.bindings.gesture(action, control) {
            Gesture::Press => label,
            Gesture::Tap => format!("Tap {label}"),
            Gesture::Hold => format!("Hold {label}"),
        }
    }

    /// Four actions in a few words; `None` if their names are too long for that.
    pub fn pointing(&self, pointing: Pointing) -> Option<String> {
        if (pointing, self.device) == (Pointing::Look, Device::Keyboard) {
            return Some("Mouse".to_owned());
        }
        let controls = Way::ALL.map(|way| self.control(pointing.action(way)));
        let is_whole =
            |&stick: &Stick| controls == Way::ALL.map(|way| Some(Control::Stick(stick, way)));
        if let Some(stick) = Stick::BOTH.into_iter().find(is_whole) {
            return Some(format!("{stick:?} stick"));
        }
        let labels = controls.into_iter().map(|control| Some(self.names.label(control?)));
        let labels: Vec<_> = labels.collect::<Option<_>>()?;
        labels.iter().all(|label| label.chars().count() <= 2).then(|| labels.join(" "))
    }

    fn control(&self, action: Action) -> Option<Control> {
        let always = Control::RESERVED.into_iter().filter(|_| action == Action::Menu);
        self.bindings.controls(action).chain(always).find(|control| control.device() == self.device)
    }
}
