//! Button prompts. All UI text gets them from here, and never names a key itself.

use super::{Action, Bindings, Control, Device, Direction, Gesture, KeyNames, Pointing, Stick};

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Prompts<'a> {
    pub bindings: &'a Bindings,
    pub names: &'a KeyNames,
    /// The device that was touched last.
    pub device: Device,
}

impl Prompts<'_> {
    pub fn action(&self, action: Action) -> Option<String> {
        self.control(action).map(|control| self.binding(action, control))
    }

    /// One of an action's controls, with "Tap" or "Hold" if the control is shared.
    pub fn binding(&self, action: Action, control: Control) -> String {
        let label = self.names.label(control);
        match self.bindings.gesture(action, control) {
            Gesture::Press => label,
            Gesture::Tap => format!("Tap {label}"),
            Gesture::Hold => format!("Hold {label}"),
        }
    }

    /// A short prompt for a 2D axis; `None` if their names are too long for that.
    pub fn pointing(&self, pointing: Pointing) -> Option<String> {
        if (pointing, self.device) == (Pointing::Look, Device::Keyboard) {
            return Some("Mouse".to_owned());
        }
        let controls = Direction::ALL.map(|dir| self.control(pointing.action(dir)));
        let is_whole =
            |&stick: &Stick| controls == Direction::ALL.map(|dir| Some(Control::Stick(stick, dir)));
        if let Some(stick) = Stick::BOTH.into_iter().find(is_whole) {
            return Some(format!("{stick:?} stick"));
        }
        let labels = controls.into_iter().map(|control| Some(self.names.label(control?)));
        let labels: Vec<_> = labels.collect::<Option<_>>()?;
        labels.iter().all(|label| label.chars().count() <= 2).then(|| labels.join(" "))
    }

    /// `text` with each `{id}` of an action replaced by its control, in brackets. `{move}`, `{look}`
    /// and `{retry}` work too. Other braces stay as they are.
    pub fn fill(&self, text: &str) -> String {
        let mut parts = text.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once('}').and_then(|(id, rest)| Some((self.named(id)?, rest))) {
                Some((control, rest)) => filled.extend(["[", &control, "]", rest]),
                None => filled.extend(["{", part]),
            }
        }
        filled
    }

    fn named(&self, id: &str) -> Option<String> {
        let axis = |pointing: Pointing| {
            let each =
                Direction::ALL.into_iter().filter_map(|dir| self.action(pointing.action(dir)));
            self.pointing(pointing).or_else(|| each.reduce(|all, one| format!("{all}, {one}")))
        };
        let control = match id {
            "move" => axis(Pointing::Move),
            "look" => axis(Pointing::Look),
            "retry" => self.action(Action::RETRY),
            _ => self.action(self.bindings.all_actions().find(|action| action.id() == id)?),
        };
        Some(control.unwrap_or_else(|| "not bound".to_owned()))
    }

    fn control(&self, action: Action) -> Option<Control> {
        let always = Control::RESERVED.into_iter().filter(|_| action == Action::Menu);
        self.bindings.controls(action).chain(always).find(|control| control.device() == self.device)
    }
}
