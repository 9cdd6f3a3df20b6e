//! What the gym's own actions and the menu's commands do.

use footwork_controller::files::FileError;
use footwork_input::Action;
use footwork_menu::{MenuCommand, NetworkStatus};
use footwork_net::Rules;
use fyrox::scene::graph::Graph;
use fyrox_ui::UiContainer;

use super::{game::Game, overlay::Overlay, recordings::Notice, tunings::Tunings};
use crate::{Animation, Movement, canvas::use_clipboard};

impl Game {
    pub(super) fn act(&mut self, action: Action, graph: &mut Graph) {
        let (runtime, is_online) = (&mut self.runtime, self.multiplayer.standing().is_online());
        let notice = match action {
            Action::Help => return self.hud.toggle_controls(),
            Action::Overlay => return self.overlay = self.overlay.next(is_online),
            Action::Freeze | Action::Step | Action::SlowMotion if is_online => {
                Err("Time on a server cannot be stopped or slowed.".to_owned())
            }
            Action::Freeze => return runtime.tempo.toggle_freeze(),
            Action::Step => return runtime.tempo.step(),
            Action::SlowMotion => return runtime.tempo.slow_down(),
            Action::SaveRecording => self.recordings.save(runtime, &self.launched),
            _ if runtime.input.is_scripted() => return,
            Action::NextSection => {
                runtime.go_to_next_section().ok_or("This level has no sections.".to_owned())
            }
            Action::RETRY => match runtime.retry() {
                Ok(()) => return,
                Err(why) => Err(why.to_owned()),
            },
            Action::MotionMatching => self.toggle_matching(graph),
            Action::NextTuning => self.retune(graph, |tunings, it| tunings.choose_next(it)),
            Action::SwapTuning => self.retune(graph, Tunings::swap),
            Action::Ghost => self.next_ghost(graph),
            _ => return,
        };
        self.tell(notice);
    }

    pub(super) fn obey(
        &mut self,
        command: MenuCommand,
        graph: &mut Graph,
        interfaces: &UiContainer,
    ) {
        let refusal = match command {
            MenuCommand::Tuning(index) => {
                self.retune(graph, |tunings, it| tunings.choose(index, it)).err()
            }
            MenuCommand::Retune(tuning) => {
                self.retune(graph, |tunings, it| tunings.edit(tuning, it)).err()
            }
            MenuCommand::SaveTuning => {
                let saved = self.retune(graph, |_, it| Tunings::save(it));
                Some(saved.map_or_else(|why| why, |_| "Saved.".to_owned()))
            }
            MenuCommand::Copy(_) | MenuCommand::Paste => {
                return use_clipboard(command, &mut self.menu, interfaces);
            }
            _ => return self.carry_out(command, graph),
        };
        refusal.into_iter().for_each(|why| self.menu.say(&why));
    }

    /// The commands that cannot be refused.
    fn carry_out(&mut self, command: MenuCommand, graph: &mut Graph) {
        match command {
            MenuCommand::GoTo(station) => {
                self.hud.announce(&self.runtime.go_to_station(station).unwrap_or_default())
            }
            MenuCommand::Act(action) => self.act(action, graph),
            MenuCommand::ShowMotion => {
                let is_off = self.overlay != Overlay::Motion;
                self.overlay = if is_off { Overlay::Motion } else { Overlay::None };
                self.menu.say(if is_off { "They show when you resume." } else { "They are off." });
            }
            MenuCommand::Host(reach) => {
                let name = Tunings::name_in(self.movement(graph));
                if let Some(loadout) = self.runtime.own_loadout() {
                    self.multiplayer.host(reach, Rules::new(&name, loadout.clone()));
                }
            }
            MenuCommand::Join { address, invite } => self.multiplayer.join(address, invite),
            MenuCommand::Leave => self.multiplayer.leave(&mut self.runtime, graph),
            MenuCommand::Rumble(rumble) => self.rumble(rumble),
            MenuCommand::Changed(change) => self.records.setting_changed(&change.id, &change.value),
            MenuCommand::Announce(text) => self.hud.announce(&text),
            _ => {}
        }
    }

    /// In the menu if that is open, and otherwise over play.
    pub(super) fn tell(&mut self, notice: Notice) {
        let (Ok(text) | Err(text)) = notice;
        self.menu.say(&text);
        self.hud.announce(&text);
    }

    fn toggle_matching(&mut self, graph: &mut Graph) -> Notice {
        let player = self.runtime.player();
        let script = player.and_then(|player| graph[player].try_get_script_mut::<Animation>());
        let script = script.ok_or("The player has no Animation script.")?;
        *script.motion_matching ^= true;
        let state = if *script.motion_matching { "on" } else { "off" };
        self.records.setting_changed("motion_matching", state);
        Ok(format!("Motion matching: {state}"))
    }

    fn next_ghost(&mut self, graph: &mut Graph) -> Notice {
        let (name, tuning) =
            self.tunings.other(self.movement(graph)).ok_or("The player has no tuning.")?;
        let own = self.runtime.own_loadout().cloned().unwrap_or_default();
        let other = (name, own.with_tuning(tuning));
        self.recordings.next_ghost(other, &mut self.runtime, graph, &self.launched)
    }

    /// Lets `choose` change the player's tuning.
    fn retune(
        &mut self,
        graph: &mut Graph,
        choose: impl FnOnce(&mut Tunings, &mut Movement) -> Result<(), FileError>,
    ) -> Notice {
        if matches!(self.multiplayer.standing(), NetworkStatus::Guest(_)) {
            return Err("The server chooses the tuning.".to_owned());
        }
        let player = self.runtime.player();
        let script = player.and_then(|node| graph[node].try_get_script_mut::<Movement>());
        let script = script.ok_or("The player has no Movement script.")?;
        let (before, outcome) = (Tunings::name_in(Some(script)), choose(&mut self.tunings, script));
        let name = Tunings::name_in(Some(script));
        if name != before {
            self.records.setting_changed("tuning", &name);
        }
        outcome.map(|()| format!("Tuning: {name}")).map_err(|error| error.to_string())
    }
}
