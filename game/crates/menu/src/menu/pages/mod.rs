//! What each page holds.

mod bindings;
#[cfg(feature = "gym")]
mod checklist;
#[cfg(feature = "gym")]
mod gym;
mod local_players;
#[cfg(feature = "net")]
mod multiplayer;
mod settings;
#[cfg(feature = "gym")]
mod workbench;

use footwork_input::InputMapper;
use footwork_player::settings::{COMFORT, CONTROLS, DISPLAY, GAME_DISPLAY, STICKS};
pub(crate) use local_players::LocalPlayers;

use super::{
    Menu, MenuCommand, Page,
    page_model::{Badge, PageModel, PanelStyle, Row, RowKind, UiAction},
};
use crate::theme::BAD;

impl Menu {
    /// Builds the top page from the current state.
    pub(super) fn model(&self, input: &InputMapper) -> Option<PageModel> {
        let prompts = input.prompts();
        Some(match self.page()? {
            Page::Welcome => welcome(),
            Page::Pause if self.local_players.own > 0 => self.guest_page(),
            Page::Pause => self.pause_page(),
            Page::SplitScreen => self.split_screen_page(),
            #[cfg(feature = "gym")]
            Page::Sections => self.sections(),
            #[cfg(feature = "gym")]
            Page::Tunings => self.tunings(),
            Page::Notices => self.notices(),
            Page::Settings => settings::index(self.local_players.own == 0),
            Page::Comfort => self.comfort_page(COMFORT),
            Page::Controls => self.settings_page("Controls", CONTROLS),
            Page::Sticks => self.sticks_page(STICKS),
            Page::Display if self.game_buttons.is_some() => {
                self.settings_page("Display and sound", GAME_DISPLAY)
            }
            Page::Display => {
                self.settings_page("Display and sound", DISPLAY).style(PanelStyle::Preview)
            }
            Page::PadTest => settings::pad_test(input.raw()),
            Page::Defaults(groups) => settings::defaults(groups),
            Page::Bindings => bindings::list(prompts, self.game_buttons.is_none()),
            Page::ResetBindings => bindings::reset_all(self.default_bindings()),
            Page::Capture(capture) => bindings::capture(*capture, prompts),
            Page::Conflict(conflict) => bindings::conflict(conflict, prompts),
            #[cfg(feature = "gym")]
            Page::Checklist => checklist::overview(&self.checklist),
            #[cfg(feature = "gym")]
            Page::Topic(topic) => checklist::topic(&self.checklist, topic),
            #[cfg(feature = "gym")]
            Page::Workbench => workbench::index(prompts),
            #[cfg(feature = "gym")]
            Page::Tune => self.tune_page(prompts),
            #[cfg(feature = "net")]
            Page::Multiplayer => multiplayer::index(self),
            #[cfg(feature = "net")]
            Page::Join => multiplayer::join(&self.lobby),
            #[cfg(feature = "net")]
            Page::TextField(text_field) => multiplayer::text_field(&self.lobby, *text_field),
            #[cfg(feature = "net")]
            Page::Emulation => {
                self.settings_page("Network emulation", footwork_player::settings::EMULATION)
            }
        })
    }

    fn pause_page(&self) -> PageModel {
        let count = Badge { text: self.notices.len().to_string(), colour: BAD };
        let notices = Row::link("Notices", Page::Notices).badge(count);
        let mut rows = vec![Row::link("Settings", Page::Settings)];
        if let Some(labels) = &self.game_buttons {
            let button = |label: &String| {
                Row::button(label, UiAction::Command(MenuCommand::Button(label.clone())))
            };
            rows.splice(..0, labels.iter().map(button));
        } else {
            #[cfg(feature = "gym")]
            {
                let [before, after] = self.gym_rows();
                rows = before.into_iter().chain(rows).chain(after).collect();
            }
        }
        #[cfg(feature = "net")]
        let has_multiplayer = self.game_buttons.is_none() || self.lobby.is_offered;
        #[cfg(feature = "net")]
        rows.extend(if has_multiplayer {
            Some(Row::link("Multiplayer", Page::Multiplayer))
        } else {
            self.split_screen_link()
        });
        #[cfg(not(feature = "net"))]
        rows.extend(self.split_screen_link());
        let rows = [Row::button("Resume", UiAction::Resume)]
            .into_iter()
            .chain(rows)
            .chain((!self.notices.is_empty()).then_some(notices))
            .chain([Row::button("Quit", UiAction::Command(MenuCommand::Quit))]);
        let title = if self.is_online() { "Play goes on" } else { "Paused" };
        PageModel::new(title, rows).style(PanelStyle::Narrow)
    }

    fn notices(&self) -> PageModel {
        PageModel::new(
            "Notices",
            self.notices.iter().map(|notice| Row::new(notice, RowKind::Text(None))),
        )
    }
}

fn welcome() -> PageModel {
    let rows = [
        Row::button("Play", UiAction::Begin { reduce_motion: false })
            .help("With gentle shakes, and a camera that blends and follows."),
        Row::button("Play with reduced motion", UiAction::Begin { reduce_motion: true })
            .help("No shake, roll, bob or automatic camera motion, and a dot at the centre."),
        Row::link("Settings", Page::Settings)
            .help("Field of view, bindings, text size and the rest."),
    ];
    PageModel::new("Footwork", rows)
        .summary("If games can make you feel sick, choose reduced motion. You can change it later in Settings.")
        .style(PanelStyle::Narrow)
}
