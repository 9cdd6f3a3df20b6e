//! Eight characters that run and jump round the spawn for as long as the benchmark lasts.

use footwork_controller::{
    files::FileError,
    glam::DVec3,
    math::heading,
    movement::{Button, Command},
};
use footwork_input::{InputEvent, Key};
use fyrox::{
    core::pool::Handle,
    resource::model::ModelResourceExtension,
    scene::{Scene, graph::Graph, node::Node},
};

use crate::{Character, Controller, convert::to_engine, gym::game::Game};

/// Besides the player.
const OTHERS: u32 = 7;

/// Each turns by this many degrees a tick, and jumps once in so many ticks.
const TURN: f64 = 3.0;
const JUMP_EVERY: u64 = 150;

#[derive(Default)]
pub(super) struct Cast {
    others: Vec<Handle<Node>>,
    ticks: u64,
}

impl Cast {
    /// Adds the others in two rows, in sight of the spawn.
    pub fn new(game: &Game, scene: &mut Scene) -> Result<Self, FileError> {
        let prefab = game.launched.mannequin()?;
        let add = |index: u32| {
            let position =
                DVec3::new(f64::from(index) * 1.8 - 6.5, 0.0, f64::from(index % 2) * 3.0 + 5.0);
            let node = prefab.instantiate(scene);
            scene.graph[node].set_position(to_engine(position));
            let script = scene.graph[node].try_get_script_mut::<Character>();
            script.into_iter().for_each(|script| *script.controller = Controller::Script);
            node
        };
        Ok(Self { others: (0..OTHERS).map(add).collect(), ticks: 0 })
    }

    /// Gives each its input for the next tick.
    pub fn direct(&mut self, game: &mut Game, graph: &mut Graph) {
        self.ticks += 1;
        let jumps = |index: usize| (self.ticks + 19 * index as u64).is_multiple_of(JUMP_EVERY);
        let keys =
            [(Key::KeyW, true), (Key::ArrowLeft, true), (Key::Space, jumps(self.others.len()))];
        for (key, is_down) in keys {
            game.runtime.input.devices.handle(InputEvent::Key(key, is_down));
        }
        for (index, &node) in self.others.iter().enumerate() {
            let yaw = TURN * self.ticks as f64;
            let run = Command::default().toward(heading(yaw)).with_facing(yaw);
            let command = if jumps(index) { run.with(Button::Jump) } else { run };
            let script = graph[node].try_get_script_mut::<Character>();
            script.into_iter().for_each(|script| script.command = Some(command));
        }
    }
}
