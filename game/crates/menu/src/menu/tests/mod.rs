//! These tests use the menu as a player would: by reading what is drawn, with one device at a time.

mod checklist;
mod hud;
mod multiplayer;
mod pages;
mod pausing;
mod rebinding;
mod split_screen;
mod workbench;

use std::{path::Path, sync::Arc};

use footwork_controller::{
    collision::World,
    movement::{Buttons, Placement},
};
use footwork_input::{FrameInput, Key, MouseButton, PadAxis, PadButton, PadId};
use footwork_player::{
    level::{Claim, Station},
    settings::Change,
};
use footwork_testing::*;
use glam::{DVec2, Vec2, vec2};

use super::*;
use crate::{Area, DrawCommand, Font, Ruler, theme};

const PAD: PadId = PadId(3);

/// Text below this is ignored when finding a row, since a button prompt may have the same label.
const HINTS_TOP: f32 = 665.0;

struct Monospace;

impl Ruler for Monospace {
    fn width(&self, text: &str, font: Font) -> f32 {
        0.45 * font.size * text.chars().count() as f32
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum TestDevice {
    Mouse,
    Keyboard,
    Pad,
}

const DEVICES: [TestDevice; 3] = [TestDevice::Mouse, TestDevice::Keyboard, TestDevice::Pad];

struct TestMenu {
    menu: Menu,
    input: InputMapper,
    device: TestDevice,
    commands: Vec<MenuCommand>,
}

impl TestMenu {
    fn new(device: TestDevice, home: Option<&Path>) -> Self {
        let station =
            |name: &str, claim| Station::new(name.to_owned(), Placement::default(), vec![], claim);
        let stations = vec![
            station("Start", Claim::Section),
            station("a|b", Claim::Runway),
            station("Far", Claim::Section),
        ];
        let context = MenuContext {
            home: home.map(Path::to_owned),
            level: Level::new(World::new([floor()]), stations),
            level_name: "flat".to_owned(),
            tunings: vec!["athletic".to_owned(), "gym".to_owned()],
        };
        let screen =
            Screen { size: vec2(1280.0, 720.0), display_scale: 1.0, ruler: Arc::new(Monospace) };
        let mut input = InputMapper::default();
        let mut menu = Menu::new(context, screen, &mut input);
        menu.follow(build("gym"), View::FirstPerson);
        Self { menu, input, device, commands: Vec::new() }
    }

    /// With the pause page open.
    fn paused(device: TestDevice, home: Option<&Path>) -> Self {
        let mut ui = Self::new(device, home);
        match device {
            TestDevice::Mouse => ui.mouse(MouseButton::Middle),
            _ => ui.key_or_pad(Key::Escape, PadButton::Start),
        };
        ui
    }

    fn send(&mut self, events: &[InputEvent]) -> &mut Self {
        events.iter().for_each(|&event| self.menu.handle(event, &mut self.input));
        self.wait(0.01)
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / 0.01).round() as u32 {
            self.commands.extend(self.menu.frame(0.01, &mut self.input));
        }
        self
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.send(&[true, false].map(|is_down| InputEvent::Key(key, is_down)))
    }

    fn pad(&mut self, button: PadButton) -> &mut Self {
        self.send(&[1.0, 0.0].map(|depth| InputEvent::PadButton(PAD, button, depth)))
    }

    fn mouse(&mut self, button: MouseButton) -> &mut Self {
        self.send(&[true, false].map(|is_down| InputEvent::MouseButton(button, is_down)))
    }

    fn point(&mut self, at: Vec2) -> &mut Self {
        self.send(&[at + 1.0, at].map(|at| InputEvent::Pointer(at.as_dvec2())))
    }

    fn key_or_pad(&mut self, key: Key, button: PadButton) -> &mut Self {
        if self.device == TestDevice::Pad { self.pad(button) } else { self.key(key) }
    }

    fn texts(&mut self) -> Vec<(String, Area)> {
        let text = |it| {
            if let DrawCommand::Text { text, area, .. } = it { Some((text, area)) } else { None }
        };
        self.menu.draw(&self.input).into_iter().filter_map(text).collect()
    }

    fn shows(&mut self, words: &str) -> bool {
        self.texts().into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ").contains(words)
    }

    /// The one outline that shows the focus.
    fn focus(&mut self) -> Area {
        let outlines =
            self.menu.draw(&self.input).into_iter().filter_map(|command| match command {
                DrawCommand::Outline { area, colour: theme::ACCENT, .. } => Some(area),
                _ => None,
            });
        let [focus] = outlines.collect::<Vec<_>>()[..] else {
            panic!("the focus is not shown once")
        };
        focus
    }

    /// Brings the focus to a column of the row with this label.
    #[track_caller]
    fn focus_on(&mut self, label: &str, column: usize) -> &mut Self {
        if self.device == TestDevice::Mouse {
            self.send(&[InputEvent::Wheel(8.0); 9]);
        }
        for _ in 0..99 {
            let found = self
                .texts()
                .into_iter()
                .skip(1)
                .find(|(text, area)| text == label && area.max.y < HINTS_TOP);
            let (height, focus) = (found.map(|(_, area)| area.centre().y), self.focus());
            match (self.device, height) {
                (TestDevice::Mouse, None) => self.send(&[InputEvent::Wheel(-1.0)]),
                (TestDevice::Mouse, Some(height)) => {
                    let mut rows = self.menu.pointer.targets.iter().filter(|target| {
                        matches!(target.widget, pointer::Widget::Row { column: own, .. } if own == column)
                            && (target.area.min.y..target.area.max.y).contains(&height)
                    });
                    let left = rows.next().unwrap().area.min.x;
                    return self.point(vec2(left + 20.0, height));
                }
                (_, Some(height)) if (focus.min.y..focus.max.y).contains(&height) => {
                    while self.menu.stack.last().unwrap().column > column {
                        self.key_or_pad(Key::ArrowLeft, PadButton::Left);
                    }
                    while self.menu.stack.last().unwrap().column < column {
                        self.key_or_pad(Key::ArrowRight, PadButton::Right);
                    }
                    return self;
                }
                _ => self.key_or_pad(Key::ArrowDown, PadButton::Down),
            };
        }
        panic!("{:?} cannot reach {label}", self.device)
    }

    fn select(&mut self) -> &mut Self {
        match self.device {
            TestDevice::Mouse => self.mouse(MouseButton::Left),
            _ => self.key_or_pad(Key::Enter, PadButton::A),
        }
    }

    fn clear(&mut self) -> &mut Self {
        match self.device {
            TestDevice::Mouse => self.mouse(MouseButton::Right),
            _ => self.key_or_pad(Key::Delete, PadButton::X),
        }
    }

    #[track_caller]
    fn choose(&mut self, labels: &[&str]) -> &mut Self {
        labels.iter().fold(self, |ui, label| ui.focus_on(label, 0).select())
    }

    fn back(&mut self) -> &mut Self {
        match self.device {
            TestDevice::Mouse => {
                let title = self.texts()[0].1;
                self.point(vec2(title.min.x - 26.0, title.centre().y)).select()
            }
            _ => self.key_or_pad(Key::Escape, PadButton::B),
        }
    }

    fn changes(&mut self) -> Vec<String> {
        let change = |command| match command {
            MenuCommand::Changed(Change { id, value, .. }) => Some(format!("{id}={value}")),
            _ => None,
        };
        self.commands.drain(..).filter_map(change).collect()
    }
}

fn build(tuning: &str) -> Build {
    let loadout = with_everything(shipped(&format!("tuning/{tuning}.tuning")));
    Build { tuning: tuning.to_owned(), loadout, cameras: cameras(), rig: Some(mannequin()) }
}
