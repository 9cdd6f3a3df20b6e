//! What happens when a row is chosen, or a setting is changed.

use footwork_controller::{feedback::Rumble, files::RonFile};
use footwork_player::settings::{Setting, Settings, Value};

use super::{Menu, MenuCommand, Page, page_model::UiAction, rebinding::Capture};

impl Menu {
    pub(super) fn set(&mut self, setting: &Setting, value: Option<Value>) {
        let (before, tuning) = (self.settings().controls.rumble, self.settings().tuning.clone());
        (setting.set)(&mut self.store.settings, value);
        match self.settings().tuning.validate() {
            _ if self.settings().tuning == tuning => {}
            Ok(()) => self.commands.push(MenuCommand::Retune(self.settings().tuning.clone())),
            Err(error) => (self.store.settings.tuning, self.status) = (tuning, format!("{error}.")),
        }
        let rumble = Some(self.settings().controls.rumble).filter(|&now| now != before);
        self.commands.extend(rumble.and_then(Rumble::sample).map(MenuCommand::Rumble));
    }

    pub(super) fn activate(&mut self, action: UiAction) {
        match action {
            UiAction::Open(page) => self.open(page),
            UiAction::Back => self.back(),
            UiAction::Resume => self.close_to(0),
            UiAction::RemovePlayer(index) => self.local_players.guests.retain(|&it| it != index),
            UiAction::Command(command) => self.commands.push(command),
            #[cfg(feature = "gym")]
            UiAction::GoTo(station) => {
                self.commands.push(MenuCommand::GoTo(station));
                if matches!(self.page(), Some(Page::Topic(_))) {
                    self.saved_stack = self.stack.clone();
                }
                self.close_to(0);
            }
            #[cfg(feature = "net")]
            UiAction::Join => self.join(),
            #[cfg(feature = "net")]
            UiAction::Type(letter) => self.type_in(letter),
            UiAction::Begin { reduce_motion } => {
                if reduce_motion {
                    self.store.settings.reduce_motion();
                }
                self.close_to(0);
            }
            UiAction::ReduceMotion => {
                self.store.settings.reduce_motion();
                self.say("Motion is reduced.");
            }
            UiAction::Defaults(groups) => {
                let settings = groups.iter().flat_map(|group| group.settings);
                settings.for_each(|it| it.copy(&Settings::default(), &mut self.store.settings));
                self.back();
            }
            UiAction::Capture(place) => self.open(Page::Capture(Capture::of(place))),
            UiAction::Reset(action) => self.reset(action),
            UiAction::Rebind(proposal) => {
                self.back();
                self.rebind(&proposal.bindings);
            }
            #[cfg(feature = "gym")]
            UiAction::ToggleCheck(topic, view) => self.checklist.toggle(topic, view),
            #[cfg(feature = "gym")]
            UiAction::Export => {
                self.wants_export = true;
                self.say("Measuring");
            }
        }
    }
}
