//! Split screen: which gamepad belongs to which local player, and where each player's view is.
//!
//! The first player has the keyboard, the mouse, any gamepad that is nobody else's, and the game's menu.
//! Each other player has one gamepad, and their own settings, menu and HUD.

use footwork_input::{InputEvent, InputMapper, PadButton, PadId};
use footwork_player::settings::Store;
use glam::{Vec2, vec2};

use crate::{Area, DrawCommand, Hud, Menu, MenuCommand, Screen, theme::PANEL};

/// The most players at one computer.
pub const MAX_LOCAL_PLAYERS: usize = 4;

/// The width of the line between two views, in pixels.
const DIVIDER: f32 = 2.0;

/// A local player other than the first.
pub struct Guest {
    /// From 1, since the first player has 0.
    pub index: usize,
    pub input: InputMapper,
    pub menu: Menu,
    pub hud: Hud,
    /// `None` while it is unplugged.
    pad: Option<PadId>,
}

#[derive(Default)]
pub struct SplitScreen {
    /// In order of index.
    pub guests: Vec<Guest>,
    /// The gamepad that the first player opened the page with, which cannot join.
    first_players_pad: Option<PadId>,
}

impl SplitScreen {
    /// Gives an event to the player whose device it is, in place of [`Menu::handle`]. `menu` and `input`
    /// are the first player's.
    pub fn handle(&mut self, event: InputEvent, menu: &mut Menu, input: &mut InputMapper) {
        let pad = match event {
            InputEvent::PadButton(pad, ..)
            | InputEvent::PadAxis(pad, ..)
            | InputEvent::PadFound(pad)
            | InputEvent::PadLost(pad) => Some(pad),
            _ => None,
        };
        let owner = match event {
            InputEvent::PadFound(_) => {
                self.guests.iter_mut().find(|it| it.pad.is_none() || it.pad == pad)
            }
            _ => self.guests.iter_mut().find(|it| pad.is_some() && it.pad == pad),
        };
        if let Some(guest) = owner {
            guest.pad = pad.filter(|_| !matches!(event, InputEvent::PadLost(_)));
            guest.menu.opens_by_itself = !menu.is_open();
            guest.menu.handle(event, &mut guest.input);
            if guest.pad.is_none() {
                let player = guest.index + 1;
                menu.interrupt(&format!(
                    "Player {player}'s gamepad was unplugged. Plug it in again."
                ));
            }
            return;
        }
        match event {
            InputEvent::PadButton(pad, PadButton::A | PadButton::Start, depth)
                if depth > 0.5
                    && menu.is_taking_players()
                    && self.first_players_pad != Some(pad) =>
            {
                return self.join(pad, menu, input);
            }
            InputEvent::Focus(_) => self.guests.iter_mut().for_each(|it| it.input.handle(event)),
            _ => {}
        }
        let was_taking_players = menu.is_taking_players();
        menu.handle(event, input);
        if !was_taking_players {
            self.first_players_pad = input.pad_in_use();
        }
    }

    fn join(&mut self, pad: PadId, menu: &mut Menu, first_input: &mut InputMapper) {
        let is_free = |index: &usize| self.guests.iter().all(|it| it.index != *index);
        let Some(index) = (1..MAX_LOCAL_PLAYERS).find(is_free) else { return };
        first_input.handle(InputEvent::PadLost(pad));
        let file = &menu.store().file;
        let folder = file.folder().map(|it| it.join(format!("player_{}", index + 1)));
        let store = Store::with_actions(folder.as_deref(), file.defaults.controls.bindings.clone());
        let mut input = InputMapper::default();
        let own_menu = Menu::for_guest(store, index, menu.screen().clone(), &mut input);
        // A press makes it the device whose prompts are shown.
        input.suspend(true);
        [1.0, 0.0]
            .into_iter()
            .for_each(|it| input.handle(InputEvent::PadButton(pad, PadButton::A, it)));
        input.suspend(false);
        let guest = Guest { index, input, menu: own_menu, hud: Hud::new(false), pad: Some(pad) };
        self.guests.insert(index - 1, guest);
        menu.local_players.guests = self.guests.iter().map(|it| it.index).collect();
    }

    /// Advances the guests' menus by `dt` seconds, lets go of those who have left, and returns the other
    /// commands of their menus, each with its player's index.
    pub fn frame(&mut self, dt: f64, menu: &mut Menu) -> Vec<(usize, MenuCommand)> {
        let mut commands = Vec::new();
        for guest in &mut self.guests {
            for command in guest.menu.frame(dt, &mut guest.input) {
                match command {
                    MenuCommand::Quit => menu.local_players.guests.retain(|&it| it != guest.index),
                    MenuCommand::Announce(text) => guest.hud.announce(&text),
                    _ => commands.push((guest.index, command)),
                }
            }
        }
        self.guests.retain(|it| menu.local_players.guests.contains(&it.index));
        commands
    }

    /// The part of a window of `size` pixels that shows the player with this index; `None` if there is no
    /// such player. Two players share the window's longer side, and more have a quarter each.
    pub fn view(&self, index: usize, size: Vec2) -> Option<Area> {
        let guest = self.guests.iter().position(|it| it.index == index);
        Some(self.cell(if index == 0 { 0 } else { guest? + 1 }, size))
    }

    fn cell(&self, position: usize, size: Vec2) -> Area {
        let grid = match self.guests.len() {
            0 => vec2(1.0, 1.0),
            1 if size.x >= size.y => vec2(2.0, 1.0),
            1 => vec2(1.0, 2.0),
            _ => vec2(2.0, 2.0),
        };
        let cell = vec2(position as f32 % grid.x, (position as f32 / grid.x).floor());
        Area { min: (size * cell / grid).round(), max: (size * (cell + 1.0) / grid).round() }
    }

    /// Draws each player's HUD in their view, with the guests' menus. `hud` is given a player's index,
    /// and for a guest the guest. It draws as if that player's menu had the view for its window.
    pub fn draw(
        &mut self,
        menu: &mut Menu,
        mut hud: impl FnMut(&Menu, Option<&Guest>) -> Vec<DrawCommand>,
    ) -> Vec<DrawCommand> {
        let window = menu.screen().clone();
        let within = |area: Area| Screen { size: area.size(), ..window.clone() };
        let mut commands = self.dividers(window.size);
        menu.set_screen(within(self.cell(0, window.size)));
        commands.extend(hud(menu, None));
        menu.set_screen(window.clone());
        for position in 1..=self.guests.len() {
            let area = self.cell(position, window.size);
            let guest = &mut self.guests[position - 1];
            guest.menu.set_screen(within(area));
            if !menu.is_open() {
                let own =
                    hud(&guest.menu, Some(guest)).into_iter().chain(guest.menu.draw(&guest.input));
                commands.extend(own.map(|it| it.moved(area.min)));
            }
        }
        commands
    }

    fn dividers(&self, size: Vec2) -> Vec<DrawCommand> {
        let line =
            |area| DrawCommand::Outline { area, radius: 0.0, width: DIVIDER / 2.0, colour: PANEL };
        let count = self.guests.len() + 1;
        let mut commands: Vec<_> =
            (0..count).filter(|_| count > 1).map(|it| line(self.cell(it, size))).collect();
        commands.extend((count == 3).then(|| DrawCommand::Fill {
            area: self.cell(3, size),
            radius: 0.0,
            colour: PANEL,
        }));
        commands
    }
}
