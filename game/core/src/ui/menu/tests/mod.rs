//! The menu is worked as a player would: by reading what is drawn, with one device at a time.

mod checklist;
mod multiplayer;
mod pages;
mod pausing;
mod rebinding;
mod workbench;

use std::{path::Path, sync::Arc};

use glam::{DVec2, Vec2, vec2};

use super::*;
use crate::{
    collision::World,
    input::{FrameInput, Key, MouseButton, PadAxis, PadButton, PadId},
    level::{Claim, Station},
    movement::{Buttons, Placement},
    testing::*,
    ui::{Area, Font, Mark, Ruler, theme},
};

const PAD: PadId = PadId(3);

/// A hint under the page may read the same as a row.
const HINTS_TOP: f32 = 665.0;

struct Typewriter;

impl Ruler for Typewriter {
    fn width(&self, text: &str, font: Font) -> f32 {
        0.45 * font.size * text.chars().count() as f32
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hand {
    Mouse,
    Keyboard,
    Pad,
}

const HANDS: [Hand; 3] = [Hand::Mouse, Hand::Keyboard, Hand::Pad];

struct Desk {
    menu: Menu,
    input: InputMapper,
    hand: Hand,
    orders: Vec<Order>,
}

impl Desk {
    fn new(hand: Hand, home: Option<&Path>) -> Self {
        let station =
            |name: &str, claim| Station::new(name.to_owned(), Placement::default(), vec![], claim);
        let stations = vec![
            station("Start", Claim::Section),
            station("a|b", Claim::Runway),
            station("Far", Claim::Section),
        ];
        let venue = Venue {
            home: home.map(Path::to_owned),
            level: Level::new(World::new([floor()]), stations),
            level_name: "flat".to_owned(),
            tunings: vec!["athletic".to_owned(), "gym".to_owned()],
        };
        let screen =
            Screen { size: vec2(1280.0, 720.0), display_scale: 1.0, ruler: Arc::new(Typewriter) };
        let mut input = InputMapper::default();
        let mut menu = Menu::new(venue, screen, &mut input);
        menu.follow(build("gym"), View::FirstPerson);
        Self { menu, input, hand, orders: Vec::new() }
    }

    /// With the pause page open.
    fn paused(hand: Hand, home: Option<&Path>) -> Self {
        let mut desk = Self::new(hand, home);
        match hand {
            Hand::Mouse => desk.mouse(MouseButton::Middle),
            _ => desk.either(Key::Escape, PadButton::Start),
        };
        desk
    }

    fn send(&mut self, events: &[InputEvent]) -> &mut Self {
        events.iter().for_each(|&event| self.menu.handle(event, &mut self.input));
        self.wait(0.01)
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / 0.01).round() as u32 {
            self.orders.extend(self.menu.frame(0.01, &mut self.input));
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

    fn either(&mut self, key: Key, button: PadButton) -> &mut Self {
        if self.hand == Hand::Pad { self.pad(button) } else { self.key(key) }
    }

    fn texts(&mut self) -> Vec<(String, Area)> {
        let text =
            |mark| if let Mark::Text { text, area, .. } = mark { Some((text, area)) } else { None };
        self.menu.draw(&self.input).into_iter().filter_map(text).collect()
    }

    fn reads(&mut self, words: &str) -> bool {
        self.texts().into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ").contains(words)
    }

    /// The one outline that shows the focus.
    fn focus(&mut self) -> Area {
        let outlines = self.menu.draw(&self.input).into_iter().filter_map(|mark| match mark {
            Mark::Outline { area, colour: theme::ACCENT, .. } => Some(area),
            _ => None,
        });
        let [focus] = outlines.collect::<Vec<_>>()[..] else {
            panic!("the focus is not shown once")
        };
        focus
    }

    /// Brings the focus to a column of the row with this label.
    #[track_caller]
    fn reach(&mut self, label: &str, column: usize) -> &mut Self {
        if self.hand == Hand::Mouse {
            self.send(&[InputEvent::Wheel(8.0); 9]);
        }
        for _ in 0..99 {
            let found = self
                .texts()
                .into_iter()
                .skip(1)
                .find(|(text, area)| text == label && area.max.y < HINTS_TOP);
            let (height, focus) = (found.map(|(_, area)| area.centre().y), self.focus());
            match (self.hand, height) {
                (Hand::Mouse, None) => self.send(&[InputEvent::Wheel(-1.0)]),
                (Hand::Mouse, Some(height)) => {
                    let mut rows = self.menu.pointer.targets.iter().filter(|target| {
                        matches!(target.hit, pointer::Hit::Row { column: own, .. } if own == column)
                            && (target.area.min.y..target.area.max.y).contains(&height)
                    });
                    let left = rows.next().unwrap().area.min.x;
                    return self.point(vec2(left + 20.0, height));
                }
                (_, Some(height)) if (focus.min.y..focus.max.y).contains(&height) => {
                    while self.menu.visits.last().unwrap().column > column {
                        self.either(Key::ArrowLeft, PadButton::Left);
                    }
                    while self.menu.visits.last().unwrap().column < column {
                        self.either(Key::ArrowRight, PadButton::Right);
                    }
                    return self;
                }
                _ => self.either(Key::ArrowDown, PadButton::Down),
            };
        }
        panic!("{:?} cannot reach {label}", self.hand)
    }

    fn select(&mut self) -> &mut Self {
        match self.hand {
            Hand::Mouse => self.mouse(MouseButton::Left),
            _ => self.either(Key::Enter, PadButton::A),
        }
    }

    fn clear(&mut self) -> &mut Self {
        match self.hand {
            Hand::Mouse => self.mouse(MouseButton::Right),
            _ => self.either(Key::Delete, PadButton::X),
        }
    }

    #[track_caller]
    fn choose(&mut self, labels: &[&str]) -> &mut Self {
        labels.iter().fold(self, |desk, label| desk.reach(label, 0).select())
    }

    fn back(&mut self) -> &mut Self {
        match self.hand {
            Hand::Mouse => {
                let title = self.texts()[0].1;
                self.point(vec2(title.min.x - 26.0, title.centre().y)).select()
            }
            _ => self.either(Key::Escape, PadButton::B),
        }
    }

    fn changes(&mut self) -> Vec<String> {
        let change = |order| match order {
            Order::Changed(Change { id, value }) => Some(format!("{id}={value}")),
            _ => None,
        };
        self.orders.drain(..).filter_map(change).collect()
    }
}

fn build(tuning: &str) -> Build {
    let loadout = with_everything(shipped(&format!("tuning/{tuning}.tuning")));
    Build { tuning: tuning.to_owned(), loadout, cameras: cameras(), rig: Some(mannequin()) }
}
