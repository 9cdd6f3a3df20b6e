//! Warden: open the gate, ride the lift, and get past the guard. It is a small game on Footwork.

mod hud;
mod levels;
pub mod scripts;

use footwork::{input::MouseButton, prelude::*};
pub use fyrox;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    event::Event,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use hud::Hud;
use std::path::PathBuf;

/// The game's own action. It works the lift.
pub const USE: Action = Action::custom("use", "Use");

const NAME: &str = "Warden";
const FIRST_LEVEL: &str = "data/warden/courtyard.rgs";

/// The game's plugin. Footwork's is a field of it, so that it can pause, and read the menu.
#[derive(Default, Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
pub struct Game {
    pub footwork: Footwork,
    #[visit(skip)]
    #[reflect(hidden)]
    pub hud: Hud,
    /// A level that a script has asked for.
    pub next_level: Option<PathBuf>,
}

/// Footwork's actions, less those that this game does not have, and with its own.
fn actions() -> Bindings {
    let unused =
        [Action::Ability1, Action::Ability2, Action::Ability3, Action::Ability4, Action::Tour];
    let attack = [
        Control::Mouse(MouseButton::Left),
        Control::Key(Key::KeyQ),
        Control::Pad(PadButton::RightTrigger),
    ];
    (unused.into_iter().fold(Bindings::for_a_game(), Bindings::without))
        .with(Action::Attack, attack)
        .with(USE, [Control::Key(Key::KeyE), Control::Pad(PadButton::RightBumper)])
}

impl Game {
    fn obey_menu(&mut self, context: &mut PluginContext) {
        let Some(file) = footwork::player::home::folder_of(NAME).map(|it| it.join("save.rgs"))
        else {
            return;
        };
        if self.footwork.was_chosen("Save") {
            self.footwork.close_menu();
            self.hud.announce(match levels::save(&file, context) {
                Ok(()) => "Saved".to_owned(),
                Err(error) => format!("{} cannot be written: {error}", file.display()),
            });
        }
        if self.footwork.was_chosen("Load") {
            self.footwork.close_menu();
            match file.exists() {
                true => self.next_level = Some(file),
                false => self.hud.announce("Nothing has been saved yet"),
            }
        }
    }
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        footwork::register(&context);
        scripts::register(&context.serialization_context.script_constructors);
        Ok(())
    }

    fn init(&mut self, scene_path: Option<&str>, mut context: PluginContext) -> GameResult {
        self.footwork.load_settings(NAME, actions());
        self.footwork.enable_menu(&["Save", "Load"]);
        self.footwork.enable_split_screen();
        self.footwork.enable_multiplayer();
        self.hud = Hud::new(context.user_interfaces);
        levels::load(scene_path.unwrap_or(FIRST_LEVEL).into(), &mut context);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.footwork.update(context)?;
        self.obey_menu(context);
        if let Some(level) = self.next_level.take() {
            levels::load(level, context);
        }
        // Footwork pauses its characters. Physics and the game's scripts are the game's to pause.
        for scene in context.scenes.iter_mut() {
            *scene.graph.physics.enabled = !self.footwork.is_paused();
        }
        self.footwork.network_news().into_iter().for_each(|news| self.hud.announce(news));
        self.hud.update(context, &self.footwork);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        self.footwork.on_os_event(event, context)
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        self.footwork.before_rendering(context)
    }
}
