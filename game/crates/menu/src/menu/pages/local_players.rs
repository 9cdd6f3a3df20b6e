//! The page on which local players join, and the menu of each who has.

use footwork_input::InputMapper;
use footwork_player::settings::Store;

use super::super::{
    Menu, MenuCommand, Page,
    page_model::{PageModel, PanelStyle, Row, UiAction},
};
use crate::{Screen, split_screen::MAX_LOCAL_PLAYERS};

#[derive(Clone, Debug, Default)]
pub(crate) struct LocalPlayers {
    /// Whether the game has split screen.
    pub is_offered: bool,
    /// The indices of the players besides the first.
    pub guests: Vec<usize>,
    /// The index of the player whose menu this is.
    pub own: usize,
}

impl Menu {
    /// Offers split screen. The game must pass its events through a `SplitScreen`.
    #[doc(hidden)]
    pub fn offer_split_screen(&mut self) {
        self.local_players.is_offered = true;
    }

    pub(crate) fn for_guest(
        store: Store,
        index: usize,
        screen: Screen,
        input: &mut InputMapper,
    ) -> Self {
        let mut menu = Self::for_game(store, Vec::new(), screen, input);
        (menu.local_players.own, menu.pauses_by_itself) = (index, false);
        menu
    }

    pub(crate) fn is_taking_players(&self) -> bool {
        self.page() == Some(&Page::SplitScreen)
    }

    pub(super) fn split_screen_link(&self) -> Option<Row> {
        let row = Row::link("Split screen", Page::SplitScreen)
            .help("Up to four players at this computer.");
        (self.local_players.is_offered && !self.is_online()).then_some(row)
    }

    pub(super) fn split_screen_page(&self) -> PageModel {
        let guests = &self.local_players.guests;
        let remove = |&index: &usize| {
            Row::button(format!("Remove player {}", index + 1), UiAction::RemovePlayer(index))
        };
        let rows =
            [Row::button("Play", UiAction::Resume)].into_iter().chain(guests.iter().map(remove));
        let summary = match guests.len() + 1 {
            MAX_LOCAL_PLAYERS => "Everyone is in.".to_owned(),
            count => format!(
                "{count} of {MAX_LOCAL_PLAYERS} players. To join, press A or Start on another gamepad."
            ),
        };
        PageModel::new("Split screen", rows).summary(summary).style(PanelStyle::Narrow)
    }

    pub(super) fn guest_page(&self) -> PageModel {
        let rows = [
            Row::button("Resume", UiAction::Resume),
            Row::link("Settings", Page::Settings).help("These are yours alone."),
            Row::button("Leave", UiAction::Command(MenuCommand::Quit)),
        ];
        PageModel::new(format!("Player {}", self.local_players.own + 1), rows)
            .style(PanelStyle::Narrow)
    }
}
