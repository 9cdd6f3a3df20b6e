//! The HUD: speed and state, the controls card, announcements, and files that were refused.

use footwork_core::{
    camera::View,
    course::Attempt,
    files::FileError,
    input::{Action, Device, InputMapper},
    movement::{Body, Event, Mode, Stance},
    pilot::Cinematic,
};
use fyrox::core::{algebra::Vector2, color::Color, pool::Handle};
use fyrox_ui::{
    HorizontalAlignment, Orientation, Thickness, UiContainer, UiNode, UiUpdateSwitches,
    UserInterface, VerticalAlignment,
    border::BorderBuilder,
    brush::Brush,
    grid::{GridBuilder, GridDimension},
    screen::ScreenBuilder,
    text::{Text, TextBuilder, TextMessage},
    widget::{WidgetBuilder, WidgetMessage},
};

use crate::Movement;

const PANEL: Color = Color::from_rgba(20, 26, 34, 215);
const ALARM: Color = Color::from_rgba(150, 40, 10, 240);
const BRIGHT: Color = Color::opaque(250, 250, 248);
const SOFT: Color = Color::opaque(185, 198, 212);

/// Sizes are for a window this high, and grow with it.
const DESIGN_HEIGHT: f32 = 720.0;

/// An announcement stays for this long, plus a little for each letter, in seconds.
const ANNOUNCE_SECONDS: f64 = 2.0;
const SECONDS_A_LETTER: f64 = 0.05;

/// The most letters of one problem that are shown.
const LONGEST_PROBLEM: usize = 700;

/// A generous width for a letter, as a share of the font's size.
const LETTER_WIDTH: f32 = 0.5;

const CARD: [(Action, &str); 19] = [
    (Action::Jump, "Jump"),
    (Action::Sprint, "Sprint"),
    (Action::Crouch, "Crouch"),
    (Action::Dodge, "Dodge, wall dash"),
    (Action::Ability1, "Blink"),
    (Action::Ability2, "Charge"),
    (Action::Interact, "Pick up"),
    (Action::Drop, "Drop"),
    (Action::Throw, "Throw"),
    (Action::CameraToggle, "Switch camera"),
    (Action::SwapShoulder, "Swap shoulder"),
    (Action::Recentre, "Recentre"),
    (Action::Tour, "Tour"),
    (Action::NextSection, "Next section"),
    (Action::NextTuning, "Next tuning"),
    (Action::Overlay, "Next overlay"),
    (Action::MotionMatching, "Motion matching"),
    (Action::Menu, "Free the cursor"),
    (Action::Help, "Hide this card"),
];

/// What the HUD shows in one frame.
pub(super) struct Readout<'a> {
    pub movement: Option<&'a Movement>,
    pub tuning: &'a str,
    pub attempt: Option<&'a Attempt>,
    pub best_time: Option<f64>,
    pub overlay: Option<[String; 2]>,
    pub view: Option<View>,
    pub problems: &'a [FileError],
    pub devices: &'a InputMapper,
    pub cursor_free: bool,
    pub cinematic: Option<Cinematic<'a>>,
}

/// A rounded plate of texts, hidden while they are all empty.
struct Plate {
    frame: Handle<UiNode>,
    texts: Vec<Handle<Text>>,
    shown: Vec<String>,
    /// About how many letters fit across the window.
    columns: usize,
}

struct Plates {
    ui: Handle<UserInterface>,
    window: Vector2<f32>,
    status: Plate,
    card: Plate,
    announcement: Plate,
    problems: Plate,
    timer: Plate,
    overlay: Plate,
    caption: Plate,
}

pub(super) struct Hud {
    plates: Option<Plates>,
    card_open: bool,
    announcement: String,
    seconds_left: f64,
}

impl Hud {
    pub fn new(card_open: bool) -> Self {
        Self { plates: None, card_open, announcement: String::new(), seconds_left: 0.0 }
    }

    pub fn announce(&mut self, text: &str) {
        text.clone_into(&mut self.announcement);
        self.seconds_left = ANNOUNCE_SECONDS + SECONDS_A_LETTER * text.len() as f64;
    }

    pub fn toggle_controls(&mut self) {
        self.card_open = !self.card_open;
    }

    pub fn show(
        &mut self,
        interfaces: &mut UiContainer,
        readout: &Readout,
        dt: f64,
        window: Vector2<f32>,
    ) {
        for event in readout.movement.map_or(&[][..], Movement::events) {
            match event {
                Event::FallDamage { fall_height } => {
                    self.announce(&format!("Fall damage: {fall_height:.1} m"))
                }
                Event::Respawn => self.announce("Back at the last station"),
                _ => {}
            }
        }
        let announcement = match (self.seconds_left > 0.0, readout.cursor_free) {
            (true, _) => self.announcement.clone(),
            (false, true) => format!(
                "Click, or press {}, to look around",
                readout.devices.prompt(Action::Menu).unwrap_or_default()
            ),
            (false, false) => String::new(),
        };
        self.seconds_left -= dt;

        if let Some(old) = self.plates.take_if(|plates| plates.window != window) {
            interfaces.remove(old.ui);
        }
        let plates = self.plates.get_or_insert_with(|| Plates::build(interfaces, window));
        let ui = &mut interfaces[plates.ui];
        let is_playing = readout.cinematic.is_none();
        plates.status.set(ui, if is_playing { status(readout) } else { Default::default() });
        plates.card.set(
            ui,
            if self.card_open && is_playing { card(readout.devices) } else { Default::default() },
        );
        plates.caption.set(ui, caption(readout));
        plates.announcement.set(ui, [announcement]);
        plates.timer.set(ui, timer(readout));
        plates.overlay.set(ui, readout.overlay.clone().unwrap_or_default());
        plates.problems.set(ui, problems(readout.problems));
        // The engine would not lay these changes out until after the frame is drawn.
        while ui.poll_message().is_some() {}
        ui.update(window, 0.0, &UiUpdateSwitches::default());
    }
}

fn status(readout: &Readout) -> [String; 3] {
    let Some(body) = readout.movement.and_then(Movement::body) else { return Default::default() };
    let tuning = readout.tuning;
    let view = readout.view.map_or("", View::label);
    [
        format!("{:.1} m/s", body.speed()),
        state(body).to_owned(),
        format!("{tuning} tuning · {view}"),
    ]
}

fn caption(readout: &Readout) -> [String; 2] {
    let Some(Cinematic { caption, is_skippable, .. }) = readout.cinematic else {
        return Default::default();
    };
    let skip = readout.devices.prompt(Action::Jump).filter(|_| is_skippable);
    [caption.to_owned(), skip.map(|control| format!("{control} skips")).unwrap_or_default()]
}

fn timer(readout: &Readout) -> [String; 2] {
    let best =
        readout.best_time.map_or("No best time yet".to_owned(), |best| format!("Best {best:.2} s"));
    readout.attempt.map(|attempt| [format!("{:.2} s", attempt.seconds), best]).unwrap_or_default()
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

fn card(devices: &InputMapper) -> [String; 2] {
    let keys = [Action::MoveForward, Action::MoveLeft, Action::MoveBack, Action::MoveRight];
    let (to_move, to_look) = match devices.last_device() {
        Device::Keyboard => {
            (keys.map(|key| devices.prompt(key).unwrap_or_default()).join(" "), "Mouse")
        }
        Device::Pad => ("Left stick".to_owned(), "Right stick"),
    };
    let rows = [(to_move, "Move"), (to_look.to_owned(), "Look")]
        .into_iter()
        .chain(CARD.into_iter().filter_map(|(action, name)| Some((devices.prompt(action)?, name))));
    let (controls, names): (Vec<_>, Vec<_>) = rows.unzip();
    [names.join("\n"), controls.join("\n")]
}

fn problems(problems: &[FileError]) -> [String; 2] {
    let lines: Vec<_> = problems.iter().map(|problem| shortened(problem.to_string())).collect();
    let advice = if lines.is_empty() {
        ""
    } else {
        "The last good values stay in use until the file is fixed."
    };
    [lines.join("\n"), advice.to_owned()]
}

/// An error that lists every clip of a file would fill the window.
fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_PROBLEM) {
        text.replace_range(end.., "... (`executor check` prints it whole)");
    }
    text
}

/// Where a plate sits, and how it looks.
struct Style<'a> {
    place: (HorizontalAlignment, VerticalAlignment),
    /// Its distance from the window's edges.
    inset: f32,
    fill: Color,
    flow: Orientation,
    /// The size and colour of each text.
    texts: &'a [(f32, Color)],
}

impl Plates {
    fn build(interfaces: &mut UiContainer, window: Vector2<f32>) -> Self {
        use {HorizontalAlignment as H, VerticalAlignment as V};
        let mut ui = UserInterface::new(window);
        let scale = (window.y / DESIGN_HEIGHT).max(0.75);
        let mut plate = |style: Style| Plate::build(&mut ui, &style, scale, window.x);
        let base = |place, texts| Style {
            place,
            inset: 16.0,
            fill: PANEL,
            flow: Orientation::Vertical,
            texts,
        };
        let status =
            plate(base((H::Left, V::Bottom), &[(30.0, BRIGHT), (18.0, BRIGHT), (15.0, SOFT)]));
        let card = plate(Style {
            flow: Orientation::Horizontal,
            ..base((H::Right, V::Bottom), &[(16.0, SOFT), (16.0, BRIGHT)])
        });
        let announcement =
            plate(Style { inset: 110.0, ..base((H::Center, V::Top), &[(22.0, BRIGHT)]) });
        let problems = plate(Style {
            fill: ALARM,
            ..base((H::Center, V::Top), &[(18.0, BRIGHT), (15.0, BRIGHT)])
        });
        let timer = plate(base((H::Right, V::Top), &[(30.0, BRIGHT), (15.0, SOFT)]));
        let overlay = plate(base((H::Left, V::Top), &[(18.0, BRIGHT), (15.0, SOFT)]));
        let caption = plate(Style {
            inset: 48.0,
            ..base((H::Center, V::Bottom), &[(26.0, BRIGHT), (15.0, SOFT)])
        });
        let frames = [&status, &card, &timer, &overlay, &caption, &announcement, &problems]
            .map(|plate| plate.frame);
        ScreenBuilder::new(WidgetBuilder::new().with_children(frames)).build(&mut ui.build_ctx());
        Self {
            ui: interfaces.add(ui),
            window,
            status,
            card,
            announcement,
            problems,
            timer,
            overlay,
            caption,
        }
    }
}

impl Plate {
    fn build(ui: &mut UserInterface, style: &Style, scale: f32, window_width: f32) -> Self {
        let ctx = &mut ui.build_ctx();
        let (rows, columns) = match style.flow {
            Orientation::Vertical => (style.texts.len(), 1),
            Orientation::Horizontal => (1, style.texts.len()),
        };
        let room = window_width - 2.0 * (style.inset + 24.0) * scale;
        let texts: Vec<_> = (style.texts.iter().enumerate())
            .map(|(i, &(size, color))| {
                let widget = WidgetBuilder::new()
                    .on_row(i % rows)
                    .on_column(i % columns)
                    .with_foreground(Brush::Solid(color).into())
                    .with_margin(Thickness {
                        left: 8.0 * scale,
                        right: 8.0 * scale,
                        top: 0.0,
                        bottom: 0.0,
                    });
                TextBuilder::new(widget).with_font_size((size * scale).round().into()).build(ctx)
            })
            .collect();
        let stack = WidgetBuilder::new()
            .with_margin(Thickness::uniform(8.0 * scale))
            .with_children(texts.iter().map(|text| text.to_base()));
        let stack = GridBuilder::new(stack)
            .add_rows(vec![GridDimension::auto(); rows])
            .add_columns(vec![GridDimension::auto(); columns])
            .build(ctx);
        let frame = WidgetBuilder::new()
            .with_visibility(false)
            .with_horizontal_alignment(style.place.0)
            .with_vertical_alignment(style.place.1)
            .with_margin(Thickness::uniform(style.inset * scale))
            .with_background(Brush::Solid(style.fill).into())
            .with_child(stack);
        let frame = BorderBuilder::new(frame)
            .with_stroke_thickness(Thickness::zero().into())
            .with_corner_radius((6.0 * scale).into())
            .with_pad_by_corner_radius(false)
            .build(ctx);
        Self {
            frame: frame.to_base(),
            shown: vec![String::new(); texts.len()],
            texts,
            columns: (room / (style.texts[0].0 * scale * LETTER_WIDTH)) as usize,
        }
    }

    fn set<const N: usize>(&mut self, ui: &UserInterface, texts: [String; N]) {
        if self.shown == texts {
            return;
        }
        ui.send(self.frame, WidgetMessage::Visibility(texts.iter().any(|text| !text.is_empty())));
        for (&widget, text) in self.texts.iter().zip(&texts) {
            ui.send(widget, TextMessage::Text(wrapped(text, self.columns)));
        }
        self.shown = texts.into();
    }
}

/// Breaks long lines between words. The engine's own wrapping does not grow the plate to fit.
fn wrapped(text: &str, columns: usize) -> String {
    let mut used = 0;
    let words = text.split_inclusive([' ', '\n']).map(|word| {
        let length = word.chars().count();
        let breaks = used > 0 && used + length > columns;
        used = if word.ends_with('\n') { 0 } else { length + if breaks { 0 } else { used } };
        if breaks { format!("\n{word}") } else { word.to_owned() }
    });
    words.collect()
}
