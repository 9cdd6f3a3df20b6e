//! Every page and the HUD, in the real font, at every size of window and of text.

use std::{fs, thread, time::Duration};

use footwork_camera::View;
use footwork_controller::{
    glam::Vec2,
    movement::{Body, Placement},
};
use footwork_input::{InputEvent, InputMapper, Key, PadAxis, PadButton, PadId};
use footwork_menu::{Area, Build, Hud, Menu, MenuContext, NetworkStatus, Readout, Screen};
use footwork_net::Invite;
use footwork_player::{level::Level, settings};

use super::*;
use crate::{Project, SceneReader};

/// The rows to go down by and choose, from the pause page to each of the others.
const PAGES: [&[usize]; 26] = [
    &[],
    &[1],
    &[2],
    &[3],
    &[3, 0],
    &[3, 1],
    &[3, 2],
    &[3, 2, 6],
    &[3, 3],
    &[3, 3, 6],
    &[3, 3, 36],
    &[3, 4],
    &[3, 5],
    &[4],
    &[4, 0, 2],
    &[4, 5, 2],
    &[4, 10, 2],
    &[5],
    &[5, 0],
    &[6],
    &[6, 0],
    &[6, 0, 0],
    &[6, 0, 1],
    &[6, 3],
    &[6, 3, 3],
    &[7],
];

struct Sitting {
    menu: Menu,
    input: InputMapper,
    screen: Screen,
    case: String,
    /// The least size that any text has had.
    smallest: f32,
}

impl Sitting {
    fn press(&mut self, key: Key, times: usize) {
        for is_down in [true, false].repeat(times) {
            self.menu.handle(InputEvent::Key(key, is_down), &mut self.input);
        }
    }

    /// No text is shortened, and none leaves its panel or lies on another.
    fn check(&mut self, commands: &[DrawCommand]) -> String {
        let window = Area { min: Vec2::ZERO, max: self.screen.size };
        let mut texts: Vec<(Area, &str)> = Vec::new();
        for command in commands {
            let DrawCommand::Text { area, font, text, .. } = command else { continue };
            let case = format!("{}: {text:?} at {area:?}", self.case);
            let holds = |panel: Area| panel.contains(area.min) && panel.contains(area.max);
            let is_under = |command: &DrawCommand| matches!(command, DrawCommand::Fill { area, colour, .. } if colour.0[3] > 200 && holds(*area));
            assert!(
                holds(window) && commands.iter().any(is_under) && !text.contains('…'),
                "{case}"
            );
            let inked = Area { min: area.min + Vec2::Y, max: area.max - Vec2::Y };
            assert_eq!(texts.iter().find(|(other, _)| other.overlaps(inked)), None, "{case}");
            assert!(
                text.chars().all(|it| face(*font).data_ref().glyph(it, font.size).is_some()),
                "{case}"
            );
            texts.push((inked, text));
            self.smallest = self.smallest.min(font.size);
        }
        texts.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(" ")
    }

    fn check_page(&mut self) -> String {
        let commands = self.menu.draw(&self.input);
        self.check(&commands)
    }

    fn open(&mut self, path: &[usize]) {
        while self.menu.is_open() {
            self.press(Key::Escape, 1);
        }
        self.press(Key::Escape, 1);
        let (path, to_topic) = match path {
            [4, topic, columns] => (&[4, *topic][..], *columns),
            _ => (path, 0),
        };
        for (depth, &rows) in path.iter().enumerate() {
            self.press(Key::ArrowDown, rows);
            self.press(Key::ArrowRight, to_topic * depth);
            self.press(Key::Enter, 1);
            self.menu.frame(0.0, &mut self.input);
        }
        while self.check_page().contains("Measuring") {
            thread::sleep(Duration::from_millis(20));
            self.menu.frame(0.0, &mut self.input);
        }
    }

    fn check_hud(&mut self, body: &Body) {
        let mut readout = Readout::default();
        (readout.body, readout.tuning, readout.view) =
            (Some(body), "athletic", Some(View::ThirdPerson));
        let commands = Hud::new(true).draw(&readout, &self.input, &self.menu);
        let text = self.check(&commands);
        assert!(
            text.contains("Standing") && text.contains("Controls card"),
            "{}: {text}",
            self.case
        );
    }
}

fn gym() -> (Level, Build) {
    let project = Project::enter().unwrap();
    let reader = SceneReader::headless();
    let build = Build {
        tuning: "athletic".to_owned(),
        loadout: project.loadout("data/tuning/athletic.tuning".as_ref()).unwrap(),
        cameras: project.cameras().unwrap(),
        rig: project.rig(None).ok(),
    };
    (project.level(&project.gym(), || &reader).unwrap().live.level, build)
}

#[test]
fn nothing_is_cut_off_from_720p_to_4k_and_text_follows_the_display_and_the_setting() {
    let (level, build) = gym();
    let body = Body::at(Placement::default(), &build.loadout.context(&level.world));
    for (text_size, windows) in [
        (
            1.0,
            &[
                (1280.0, 720.0, 1.0, 16.0),
                (1920.0, 1080.0, 1.0, 20.0),
                (1920.0, 1080.0, 1.5, 24.0),
                (3840.0, 2160.0, 2.0, 40.0),
            ][..],
        ),
        (1.5, &[(1280.0, 720.0, 1.0, 24.0), (1280.0, 1024.0, 1.0, 28.0)]),
        (
            2.0,
            &[
                (1280.0, 720.0, 1.0, 32.0),
                (1280.0, 720.0, 2.0, 32.0),
                (1366.0, 768.0, 1.0, 32.0),
                (1920.0, 1080.0, 1.0, 40.0),
                (3440.0, 1440.0, 1.0, 53.0),
                (3840.0, 2160.0, 1.0, 80.0),
            ],
        ),
    ] {
        let (home, mut venue, mut input) =
            (tempfile::tempdir().unwrap(), MenuContext::default(), InputMapper::default());
        let file = format!("(text_size: {text_size}, volume: 11)");
        fs::write(home.path().join(settings::FILE_NAME), file).unwrap();
        (venue.home, venue.level) = (Some(home.path().to_owned()), level.clone());
        venue.tunings = vec![build.tuning.clone()];
        let screen = screen(Vector2::repeat(1.0), 1.0);
        let mut menu = Menu::new(venue, screen.clone(), &mut input);
        menu.follow(build.clone(), View::FirstPerson);
        menu.frame(0.0, &mut input);
        let mut sitting = Sitting { menu, input, screen, case: String::new(), smallest: 0.0 };
        for &(width, height, display_scale, smallest) in windows {
            sitting.screen = super::screen(Vector2::new(width, height), display_scale);
            sitting.menu.set_screen(sitting.screen.clone());
            sitting.smallest = f32::MAX;
            for path in PAGES {
                sitting.case =
                    format!("{width}×{height} at {display_scale}, text {text_size}, page {path:?}");
                sitting.open(path);
                // The capture takes the first of these, which brings up a conflict.
                for _ in 0..32 {
                    sitting.press(Key::ArrowDown, 1);
                    sitting.check_page();
                }
                sitting.menu.handle(
                    InputEvent::PadAxis(PadId(0), PadAxis::LeftX, -0.5),
                    &mut sitting.input,
                );
                for depth in [1.0, 0.0] {
                    sitting.menu.handle(
                        InputEvent::PadButton(PadId(0), PadButton::Y, depth),
                        &mut sitting.input,
                    );
                }
                sitting.check_page();
            }
            let invite = Some(Invite::issue());
            for standing in [NetworkStatus::Host { port: 57717, invite }, NetworkStatus::Solo] {
                sitting.open(&[6]);
                sitting.menu.set_standing(standing);
                sitting.check_page();
            }
            sitting.open(&[0]);
            sitting.check_hud(&body);
            sitting
                .menu
                .handle(InputEvent::PadAxis(PadId(0), PadAxis::LeftX, 1.0), &mut sitting.input);
            sitting.check_hud(&body);
            assert_eq!(sitting.smallest, smallest, "{}", sitting.case);
        }
    }
}
