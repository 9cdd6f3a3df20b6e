//! The HUD: speed and state, the hint, the controls card, announcements, and file errors.

mod cache;
#[cfg(feature = "gym")]
mod course;
mod layout;

use cache::HudCache;
use footwork_camera::View;
use footwork_controller::{
    files::FileError,
    movement::{Body, Event, Mode, Stance},
};
use footwork_input::{Action, Direction, InputMapper, Pointing, Prompts};
use footwork_player::Cinematic;
#[cfg(feature = "gym")]
use footwork_tools::{course::Attempt, workbench::History};
use glam::Vec2;
use layout::*;

#[cfg(feature = "gym")]
use super::graph;
use super::{DrawCommand, Menu, theme::*};

/// An announcement stays for this long, plus a little for each letter, in seconds.
const ANNOUNCE_SECONDS: f64 = 2.0;
const SECONDS_PER_LETTER: f64 = 0.05;

const CARD_ACTIONS: [Action; 22] = [
    Action::Jump,
    Action::Sprint,
    Action::Crouch,
    Action::Walk,
    Action::Aim,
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
    Action::RETRY,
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
    /// A note on the state of play, such as that it is online or slowed.
    pub remark: Option<String>,
    /// The history to draw a graph of.
    #[cfg(feature = "gym")]
    pub graph: Option<&'a History>,
    /// A run of a timed course.
    #[cfg(feature = "gym")]
    pub attempt: Option<&'a Attempt>,
    /// The best time on that course.
    #[cfg(feature = "gym")]
    pub best_time: Option<f64>,
    /// The best run's time at each checkpoint of that course, and at its finish.
    #[cfg(feature = "gym")]
    #[doc(hidden)]
    pub best_splits: &'a [f64],
    /// What to try here, with actions in braces.
    #[doc(hidden)]
    pub hint: &'a str,
    /// An overlay's headline and its details.
    pub overlay: Option<[String; 2]>,
    /// Errors from files that failed to load.
    pub problems: &'a [FileError],
    /// The cinematic that has taken over the input, if any.
    pub cinematic: Option<Cinematic<'a>>,
}

/// The overlay that is drawn during play.
#[derive(Clone, Debug)]
pub struct Hud {
    card_open: bool,
    announcement: String,
    seconds_left: f64,
    cache: HudCache,
}

impl Hud {
    /// A HUD with its controls card open or shut.
    pub fn new(card_open: bool) -> Self {
        Self {
            card_open,
            announcement: String::new(),
            seconds_left: 0.0,
            cache: HudCache::default(),
        }
    }

    /// Shows a line for a few seconds.
    pub fn announce(&mut self, text: &str) {
        text.clone_into(&mut self.announcement);
        self.seconds_left = ANNOUNCE_SECONDS + SECONDS_PER_LETTER * text.len().min(200) as f64;
    }

    /// Shows or hides the controls card.
    pub fn toggle_controls(&mut self) {
        self.card_open = !self.card_open;
    }

    /// Advances by `dt` seconds, and announces fall damage and respawns in `events`.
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

    /// The HUD's draw commands, at the menu's text size. With a menu open, only the centre dot is
    /// drawn.
    pub fn draw(&self, readout: &Readout, input: &InputMapper, menu: &Menu) -> Vec<DrawCommand> {
        let mut commands = match readout.cinematic {
            None => menu.centre_dot(input),
            Some(_) => Vec::new(),
        };
        let panels = || self.draw_panels(readout, input, menu);
        match (menu.is_open(), self.card_open || self.seconds_left > 0.0) {
            (true, _) => {}
            (false, true) => commands.extend(panels()),
            (false, false) => {
                commands.extend(self.cache.get_or_draw(readout, input.prompts(), menu, panels))
            }
        }
        commands
    }

    fn draw_panels(&self, readout: &Readout, input: &InputMapper, menu: &Menu) -> Vec<DrawCommand> {
        let mut layout = HudLayout::new(menu.painter());
        let problems: Vec<_> = readout.problems.iter().map(FileError::to_string).collect();
        if !problems.is_empty() {
            let advice =
                "The last good values stay in use. `executor check` prints the error whole.";
            layout.add(
                TOP,
                ALARM,
                &[(&problems.join("\n"), BODY, BRIGHT), (advice, SMALL, BRIGHT)],
            );
        }
        if let Some(Cinematic { caption, is_skippable, .. }) = readout.cinematic {
            let skip = input.prompt(Action::Jump).filter(|_| is_skippable);
            let skip = skip.map(|control| format!("{control} skips")).unwrap_or_default();
            layout.add(BOTTOM, HUD_PANEL, &[(caption, LARGE, BRIGHT), (&skip, SMALL, SOFT)]);
        } else if let Some(body) = readout.body {
            let tenths = tenths_of_speed(body);
            let speed = format!("{}.{} m/s", tenths / 10, tenths % 10);
            let view = readout.view.map_or("", View::label);
            let remark = readout.remark.as_ref().map(|it| format!(" · {it}")).unwrap_or_default();
            let mode = format!("{} tuning · {view}{remark}", readout.tuning);
            let help = input
                .prompt(Action::Help)
                .filter(|_| !self.card_open)
                .map(|it| format!("\n[{it}] Controls"));
            let mode = mode + &help.unwrap_or_default();
            let texts =
                [(&*speed, TITLE, BRIGHT), (state(body), BODY, BRIGHT), (&mode, SMALL, SOFT)];
            layout.add(BOTTOM_LEFT, HUD_PANEL, &texts);
        }
        #[cfg(feature = "gym")]
        if let Some(attempt) = readout.attempt {
            course::draw(&mut layout, attempt, readout, input.prompts());
        }
        if self.seconds_left > 0.0 {
            layout.add(TOP, HUD_PANEL, &[(&self.announcement, LARGE, BRIGHT)]);
        }
        if let Some([headline, details]) = &readout.overlay {
            layout.add(TOP_LEFT, PANEL, &[(headline, BODY, BRIGHT), (details, SMALL, SOFT)]);
        }
        #[cfg(feature = "gym")]
        if let Some((history, area)) =
            readout.graph.and_then(|it| Some((it, layout.panel(TOP_LEFT, graph::SIZE, PANEL)?)))
        {
            graph::draw(&mut layout.painter, area, history);
        }
        if self.card_open && readout.cinematic.is_none() {
            layout.add_card(&card(input.prompts()));
        } else if !readout.hint.is_empty() && readout.cinematic.is_none() {
            layout.add_hint(&input.prompts().fill(readout.hint));
        }
        layout.painter.commands
    }
}

fn tenths_of_speed(body: &Body) -> u64 {
    (10.0 * body.speed()).round() as u64
}

fn state(body: &Body) -> &'static str {
    match body.mode {
        _ if body.is_downed() => "Downed",
        _ if body.is_invulnerable() => "Invulnerable",
        _ if body.is_hitting() => "Charging",
        Mode::Custom(active) => match active.name() {
            "ladder" => "Climbing",
            "swim" => "Swimming",
            name => name,
        },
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

/// The controls card's rows: each bound action's name, and what to press for it.
fn card(prompts: Prompts) -> Vec<[String; 2]> {
    let row =
        |action: Action| Some([prompts.bindings.label(action).to_owned(), prompts.action(action)?]);
    let pointings =
        [(Pointing::Move, "Move"), (Pointing::Look, "Look")].map(|(pointing, name)| match prompts
            .pointing(pointing)
        {
            Some(control) => vec![[name.to_owned(), control]],
            None => Direction::ALL
                .into_iter()
                .filter_map(|direction| row(pointing.action(direction)))
                .collect(),
        });
    pointings.into_iter().flatten().chain(CARD_ACTIONS.into_iter().filter_map(row)).collect()
}

impl Menu {
    /// The dot at the centre of the view, while the player aims or if they have asked for one.
    pub fn centre_dot(&self, input: &InputMapper) -> Vec<DrawCommand> {
        let mut painter = self.painter();
        if self.settings().centre_dot || input.is_on(Action::Aim) {
            let centre = painter.canvas.centre() + Vec2::X * self.scene_shift() / painter.scale;
            painter.disc(centre, 3.5, PANEL);
            painter.disc(centre, 2.25, BRIGHT);
        }
        painter.commands
    }
}
