//! Where the player stands with a server, and typing its address and invite.

use std::net::SocketAddr;

use super::{Menu, Order, Page};
use crate::{
    input::{Control, Key},
    net::{Conditions, Invite},
};

/// The most letters of an address or an invite.
const LONGEST: usize = 80;

/// What Backspace and Ctrl+V type.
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

/// Whom the player is playing with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Standing {
    /// Nobody.
    #[default]
    Solo,
    /// Nobody yet: a server is being started, found or asked.
    Joining,
    /// Those on the server at this address.
    Guest(SocketAddr),
    /// Those on their own server.
    Host {
        /// Where it listens.
        port: u16,
        /// What others need to join it from another computer.
        invite: Option<Invite>,
    },
}

impl Standing {
    /// Whether play goes on under an open menu.
    pub fn is_online(self) -> bool {
        !matches!(self, Self::Solo | Self::Joining)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Entry {
    Address,
    Invite,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lobby {
    pub standing: Standing,
    pub address: String,
    pub invite: String,
}

/// While text is typed, only these keys work the page.
pub(super) fn is_for_typing(control: Control) -> bool {
    use Key::*;
    let steers = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Tab, Enter, NumpadEnter, Escape];
    matches!(control, Control::Key(key) if !steers.contains(&key))
}

impl Menu {
    /// The network that the player has asked to have emulated.
    pub fn conditions(&self) -> Conditions {
        self.settings().emulation
    }

    /// Asks for one on their behalf.
    pub fn set_conditions(&mut self, conditions: Conditions) {
        self.store.settings.emulation = conditions;
    }

    /// Takes in whom the player is playing with. Joining a server closes the page that did it.
    pub fn set_standing(&mut self, standing: Standing) {
        let was = std::mem::replace(&mut self.lobby.standing, standing);
        let is_awaited = was == Standing::Joining && self.page() == Some(&Page::Join);
        if is_awaited && standing.is_online() {
            self.close_to(0);
        }
    }

    /// Answers [`Order::Paste`].
    pub fn paste(&mut self, text: &str) {
        let letters = text.chars().filter(|letter| !letter.is_control());
        letters.take(LONGEST).for_each(|letter| self.type_in(letter));
    }

    pub(super) fn type_in(&mut self, letter: char) {
        let (text, letter) = match self.page() {
            Some(Page::Entry(Entry::Address)) => (&mut self.lobby.address, letter),
            Some(Page::Entry(Entry::Invite)) => {
                (&mut self.lobby.invite, letter.to_ascii_uppercase())
            }
            _ => return,
        };
        match letter {
            ERASE => _ = text.pop(),
            PASTE => self.orders.push(Order::Paste),
            _ if letter.is_ascii_graphic() && text.len() < LONGEST => text.push(letter),
            _ => {}
        }
    }

    pub(super) fn join(&mut self) {
        let Lobby { address, invite, .. } = &self.lobby;
        let address = if address.is_empty() { "127.0.0.1" } else { address }.to_owned();
        match (!invite.is_empty()).then(|| invite.parse()).transpose() {
            Ok(invite) => self.orders.push(Order::Join { address, invite }),
            Err(mistyped) => self.status = mistyped,
        }
    }
}
