//! The HUD: speed and state, the controls card, announcements, and files that were refused.

use glam::{Vec2, vec2};

use super::{
    Area, Colour, Font, Mark, Menu, graph,
    paint::{Align, Painter},
    theme::*,
};
use crate::{
    camera::View,
    course::Attempt,
    files::FileError,
    input::{Action, InputMapper, Pointing, Prompts, Way},
    movement::{Body, Event, Mode, Stance},
    pilot::Cinematic,
    workbench::History,
};

/// An announcement stays for this long, plus a little for each letter, in seconds.
const ANNOUNCE_SECONDS: f64 = 2.0;
const SECONDS_A_LETTER: f64 = 0.05;

/// From a plate to the window's edge and to the next plate, and from its own edge to its text.
const GAP: f32 = 12.0;
const PADDING: Vec2 = vec2(14.0, 8.0);

/// The most lines of one text on a plate. An error that lists every clip would fill the window.
const MOST_LINES: usize = 8;

const CARD: [Action; 19] = [
    Action::Jump,
    Action::Sprint,
    Action::Crouch,
    Action::Dodge,
    Action::Ability1,
    Action::Ability2,
    Action::Interact,
    Action::Drop,
    Action::Throw,
    Action::CameraToggle,
    Action::SwapShoulder,
    Action::Recentre,
    Action::Tour,
    Action::NextSection,
    Action::NextTuning,
    Action::Overlay,
    Action::MotionMatching,
    Action::Menu,
    Action::Help,
];

/// What the HUD shows in one frame.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Readout<'a> {
    /// The player's body.
    pub body: Option<&'a Body>,
    /// The name of its tuning.
    pub tuning: &'a str,
    /// The camera's mode.
    pub view: Option<View>,
    /// What is unusual about play, such as that it is online or slowed.
    pub remark: Option<String>,
    /// Play to draw a graph of.
    pub graph: Option<&'a History>,
    /// A run of a timed course.
    pub attempt: Option<&'a Attempt>,
    /// The best time on that course.
    pub best_time: Option<f64>,
    /// An overlay's headline and its details.
    pub overlay: Option<[String; 2]>,
    /// The files that were refused.
    pub problems: &'a [FileError],
    /// A sequence that has taken the input away.
    pub cinematic: Option<Cinematic<'a>>,
}

/// What is drawn over play.
#[derive(Clone, Debug)]
pub struct Hud {
    card_open: bool,
    announcement: String,
    seconds_left: f64,
}

impl Hud {
    /// A HUD with its controls card open or shut.
    pub fn new(card_open: bool) -> Self {
        Self { card_open, announcement: String::new(), seconds_left: 0.0 }
    }

    /// Shows a line for a few seconds.
    pub fn announce(&mut self, text: &str) {
        text.clone_into(&mut self.announcement);
        self.seconds_left = ANNOUNCE_SECONDS + SECONDS_A_LETTER * text.len().min(200) as f64;
    }

    /// Shows or hides the controls card.
    pub fn toggle_controls(&mut self) {
        self.card_open = !self.card_open;
    }

    /// Takes in `dt` seconds of play, and the events in them.
    pub fn follow(&mut self, events: &[Event], dt: f64) {
        self.seconds_left -= dt;
        for event in events {
            match event {
                Event::FallDamage { fall_height } => {
                    self.announce(&format!("Fall damage: {fall_height:.1} m"))
                }
                Event::Respawn => self.announce("Back at the last station"),
                _ => {}
            }
        }
    }

    /// Its marks, at the menu's size of text. Under an open menu there is only the centre dot.
    pub fn draw(&self, readout: &Readout, input: &InputMapper, menu: &Menu) -> Vec<Mark> {
        let mut plates = Plates { painter: menu.painter(), taken: Vec::new() };
        if menu.settings().centre_dot && readout.cinematic.is_none() {
            let centre = plates.painter.canvas.centre()
                + Vec2::X * menu.scene_shift() / plates.painter.scale;
            plates.painter.disc(centre, 3.5, PANEL);
            plates.painter.disc(centre, 2.25, BRIGHT);
        }
        if menu.is_open() {
            return plates.painter.marks;
        }

        let problems: Vec<_> = readout.problems.iter().map(FileError::to_string).collect();
        if !problems.is_empty() {
            let advice =
                "The last good values stay in use. `executor check` prints the error whole.";
            plates.add(
                TOP,
                ALARM,
                &[(&problems.join("\n"), BODY, BRIGHT), (advice, SMALL, BRIGHT)],
            );
        }
        if let Some(Cinematic { caption, is_skippable }) = readout.cinematic {
            let skip = input.prompt(Action::Jump).filter(|_| is_skippable);
            let skip = skip.map(|control| format!("{control} skips")).unwrap_or_default();
            plates.add(BOTTOM, PLATE, &[(caption, LARGE, BRIGHT), (&skip, SMALL, SOFT)]);
        } else if let Some(body) = readout.body {
            let speed = format!("{:.1} m/s", body.speed());
            let view = readout.view.map_or("", View::label);
            let remark = readout.remark.as_ref().map(|it| format!(" · {it}")).unwrap_or_default();
            let mode = format!("{} tuning · {view}{remark}", readout.tuning);
            let texts =
                [(&*speed, TITLE, BRIGHT), (state(body), BODY, BRIGHT), (&mode, SMALL, SOFT)];
            plates.add(BOTTOM_LEFT, PLATE, &texts);
        }
        if let Some(attempt) = readout.attempt {
            let best = readout.best_time.map(|best| format!("Best {best:.2} s"));
            let (time, best) = (
                format!("{:.2} s", attempt.seconds),
                best.as_deref().unwrap_or("No best time yet"),
            );
            plates.add(TOP_RIGHT, PLATE, &[(&time, TITLE, BRIGHT), (best, SMALL, SOFT)]);
        }
        if self.seconds_left > 0.0 {
            plates.add(TOP, PLATE, &[(&self.announcement, LARGE, BRIGHT)]);
        }
        if let Some([headline, details]) = &readout.overlay {
            plates.add(TOP_LEFT, PANEL, &[(headline, BODY, BRIGHT), (details, SMALL, SOFT)]);
        }
        if let Some((history, area)) =
            readout.graph.and_then(|it| Some((it, plates.plate(TOP_LEFT, graph::SIZE, PANEL)?)))
        {
            graph::draw(&mut plates.painter, area, history);
        }
        if self.card_open && readout.cinematic.is_none() {
            plates.add_card(&card(input.prompts()));
        }
        plates.painter.marks
    }
}

fn state(body: &Body) -> &'static str {
    match body.mode {
        _ if body.is_downed() => "Downed",
        _ if body.is_invulnerable() => "Invulnerable",
        _ if body.is_hitting() => "Charging",
        Mode::WallRun(_) => "Wall running",
        Mode::WallDash(_) => "Dashing",
        Mode::Air(_) if body.velocity.y > 0.0 => "Jumping",
        Mode::Air(_) => "Falling",
        _ if body.squeezed => "Squeezed",
        _ if body.recovery > 0.0 => "Hard landing",
        _ if body.carrying().is_some() => "Carrying",
        _ if body.stance == Stance::Crouched => "Crouching",
        _ if body.speed() < 0.05 => "Standing",
        _ if body.sprinting => "Sprinting",
        _ => "Walking",
    }
}

/// What each action that is bound is called, and what to press for it.
fn card(prompts: Prompts) -> Vec<[String; 2]> {
    let row = |action: Action| Some([action.label().to_owned(), prompts.action(action)?]);
    let pointings =
        [(Pointing::Move, "Move"), (Pointing::Look, "Look")].map(|(pointing, name)| match prompts
            .pointing(pointing)
        {
            Some(control) => vec![[name.to_owned(), control]],
            None => Way::ALL.into_iter().filter_map(|way| row(pointing.action(way))).collect(),
        });
    pointings.into_iter().flatten().chain(CARD.into_iter().filter_map(row)).collect()
}

/// Where a plate goes, from (0, 0) at the top left to (1, 1).
const TOP_LEFT: Vec2 = vec2(0.0, 0.0);
const TOP: Vec2 = vec2(0.5, 0.0);
const TOP_RIGHT: Vec2 = vec2(1.0, 0.0);
const BOTTOM_LEFT: Vec2 = vec2(0.0, 1.0);
const BOTTOM: Vec2 = vec2(0.5, 1.0);
const BOTTOM_RIGHT: Vec2 = vec2(1.0, 1.0);

/// Plates in order of importance. One that finds no room is left out until there is some.
struct Plates<'a> {
    painter: Painter<'a>,
    taken: Vec<Area>,
}

impl Plates<'_> {
    fn add(&mut self, place: Vec2, fill: Colour, texts: &[(&str, Font, Colour)]) {
        let width = (self.painter.canvas.size().x - 2.0 * (GAP + PADDING.x)).min(900.0);
        let block = |&(text, font, _): &(&str, Font, Colour)| {
            self.painter.brief(text, font, width, MOST_LINES)
        };
        let blocks: Vec<_> = texts.iter().map(block).collect();
        let size = blocks
            .iter()
            .fold(Vec2::ZERO, |size, block| vec2(size.x.max(block.size.x), size.y + block.size.y));
        let Some(mut area) = self.plate(place, size, fill) else { return };
        let align = if place == BOTTOM { Align::Centre } else { Align::Left };
        for (block, &(.., colour)) in blocks.iter().zip(texts) {
            self.painter.put(block, area.cut_top(block.size.y), align, colour);
        }
    }

    /// In as few columns as there is room for.
    fn add_card(&mut self, rows: &[[String; 2]]) {
        for count in 1..=3 {
            let columns = rows.chunks(rows.len().div_ceil(count).max(1)).flat_map(|rows| {
                [0, 1].map(|side| rows.iter().map(|row| &*row[side]).collect::<Vec<_>>().join("\n"))
            });
            let columns: Vec<_> =
                columns.map(|text| self.painter.block(&text, SMALL, f32::MAX)).collect();
            let width: f32 = columns.iter().map(|column| column.size.x + PADDING.x).sum();
            let size = vec2(width - PADDING.x, columns.first().map_or(0.0, |column| column.size.y));
            let Some(mut area) = self.plate(BOTTOM_RIGHT, size, PLATE) else { continue };
            for (column, colour) in columns.iter().zip([SOFT, BRIGHT].into_iter().cycle()) {
                let strip = area.cut_left(column.size.x + PADDING.x).cut_top(column.size.y);
                self.painter.put(column, strip, Align::Left, colour);
            }
            return;
        }
    }

    /// Draws a plate as near its place as others let it be, and gives the area for its contents.
    fn plate(&mut self, place: Vec2, contents: Vec2, fill: Colour) -> Option<Area> {
        let (room, size) = (self.painter.canvas.inset(GAP, GAP), contents + 2.0 * PADDING);
        let mut area = Area::new(room.min + (room.size() - size) * place, size);
        while let Some(other) = self.taken.iter().find(|other| other.overlaps(area)) {
            let top = if place.y == 0.0 {
                other.max.y + GAP / 2.0
            } else {
                other.min.y - GAP / 2.0 - size.y
            };
            area = Area::new(area.min.with_y(top), size);
        }
        let canvas = self.painter.canvas;
        if contents.y == 0.0 || !canvas.contains(area.min) || !canvas.contains(area.max) {
            return None;
        }
        self.taken.push(area);
        self.painter.fill(area, CORNER, fill);
        Some(area.inset(PADDING.x, PADDING.y))
    }
}
