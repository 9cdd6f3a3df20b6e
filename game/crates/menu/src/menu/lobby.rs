//! The player's network status, and text entry for a server's address and invite.

use std::net::SocketAddr;

use footwork_input::{Control, Key};
use footwork_net::{Conditions, Invite};

use super::{Menu, MenuCommand, Page};

/// The most letters of an address or an invite.
const MAX_LENGTH: usize = 80;

/// The characters that Backspace and Ctrl+V send.
pub(super) const ERASE: char = '\u{8}';
const PASTE: char = '\u{16}';

/// Who can join a game that the player hosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Other games on this computer.
    ThisComputer,
    /// Whoever can reach this computer and holds the invite.
    Network,
}

/// Whether the player is alone, on a server, or hosting.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum NetworkStatus {
    /// Playing alone.
    #[default]
    Solo,
    /// A server is being started, looked up or connected to.
    Joining,
    /// Playing on the server at this address.
    Guest(SocketAddr),
    /// Hosting a server.
    Host {
        /// The port that it listens on.
        port: u16,
        /// What others need to join it from another computer.
        invite: Option<Invite>,
    },
}

impl NetworkStatus {
    /// Whether play goes on under an open menu.
    pub fn is_online(self) -> bool {
        !matches!(self, Self::Solo | Self::Joining)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TextField {
    Address,
    Invite,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lobby {
    /// Whether a game other than the gym has the multiplayer page.
    pub is_offered: bool,
    pub status: NetworkStatus,
    pub address: String,
    pub invite: String,
}

/// Whether a control types text. During text entry, only the other keys navigate the page.
pub(super) fn is_text_key(control: Control) -> bool {
    use Key::*;
    let nav_keys = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Tab, Enter, NumpadEnter, Escape];
    matches!(control, Control::Key(key) if !nav_keys.contains(&key))
}

impl Menu {
    /// Adds the multiplayer page to a game's pause page.
    #[doc(hidden)]
    pub fn offer_multiplayer(&mut self) {
        self.lobby.is_offered = true;
    }

    /// The network conditions that the player has asked to emulate.
    pub fn conditions(&self) -> Conditions {
        self.settings().emulation
    }

    /// Sets the emulated network conditions.
    pub fn set_conditions(&mut self, conditions: Conditions) {
        self.store.settings.emulation = conditions;
    }

    /// Sets the network status. The join page closes once its connection succeeds.
    pub fn set_standing(&mut self, status: NetworkStatus) {
        let was = std::mem::replace(&mut self.lobby.status, status);
        let is_awaited = was == NetworkStatus::Joining && self.page() == Some(&Page::Join);
        if is_awaited && status.is_online() {
            self.close_to(0);
        }
    }

    /// Answers [`MenuCommand::Paste`].
    pub fn paste(&mut self, text: &str) {
        let letters = text.chars().filter(|letter| !letter.is_control());
        letters.take(MAX_LENGTH).for_each(|letter| self.type_in(letter));
    }

    pub(super) fn type_in(&mut self, letter: char) {
        let (text, letter) = match self.page() {
            Some(Page::TextField(TextField::Address)) => (&mut self.lobby.address, letter),
            Some(Page::TextField(TextField::Invite)) => {
                (&mut self.lobby.invite, letter.to_ascii_uppercase())
            }
            _ => return,
        };
        match letter {
            ERASE => _ = text.pop(),
            PASTE => self.commands.push(MenuCommand::Paste),
            _ if letter.is_ascii_graphic() && text.len() < MAX_LENGTH => text.push(letter),
            _ => {}
        }
    }

    pub(super) fn join(&mut self) {
        let Lobby { address, invite, .. } = &self.lobby;
        let address = if address.is_empty() { "127.0.0.1" } else { address }.to_owned();
        match (!invite.is_empty()).then(|| invite.parse()).transpose() {
            Ok(invite) => self.commands.push(MenuCommand::Join { address, invite }),
            Err(mistyped) => self.status = mistyped,
        }
    }
}
