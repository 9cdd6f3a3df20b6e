//! Split screen in a scene: a character for each local player, and a picture for each to draw to.

use footwork_controller::{feedback::Rumble, glam::vec2, movement::Placement};
use footwork_input::{FrameInput, InputMapper};
use footwork_menu::{
    Area, Build, Menu, MenuCommand,
    split_screen::{Guest, MAX_LOCAL_PLAYERS, SplitScreen},
};
use footwork_player::floor::walk_from;
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    resource::texture::TextureResource,
    scene::{graph::Graph, node::Node},
};

use crate::{Character, Movement, Simulation, canvas::render_target, plugin::Press};

/// A player joins on the nearest floor that is this many capsule radii from every character.
const JOIN_RADII: f64 = 3.5;
const MAX_JOIN_CELLS: usize = 2000;

impl Simulation {
    /// Advances the guests' menus and HUDs by `dt` seconds, and passes on each rumble for a guest's pad.
    pub(crate) fn update_guests(
        &self,
        split: &mut SplitScreen,
        menu: &mut Menu,
        graph: &Graph,
        dt: f64,
        mut rumble: impl FnMut(&InputMapper, Rumble),
    ) {
        let commands = split.frame(dt, menu);
        for guest in &mut split.guests {
            // A script may have removed the character.
            let node =
                self.local_player(guest.index).and_then(|it| graph.try_get_node(it.node()).ok());
            let events = node.and_then(|it| it.try_get_script()).map_or(&[][..], Movement::events);
            guest.hud.follow(events, dt);
            let tried = commands.iter().find_map(|command| match *command {
                (index, MenuCommand::Rumble(rumble)) if index == guest.index => Some(rumble),
                _ => None,
            });
            guest.menu.rumble(events).or(tried).into_iter().for_each(|it| rumble(&guest.input, it));
        }
    }

    /// Adds a character for each guest who has joined, and removes those of the guests who have left.
    pub(crate) fn seat_guests(&mut self, split: &SplitScreen, graph: &mut Graph) {
        // A script may have removed a character since the last update.
        self.drop_lost_characters(graph);
        for index in 1..MAX_LOCAL_PLAYERS {
            let is_wanted = split.guests.iter().any(|it| it.index == index);
            let is_theirs = |node: &&Node| {
                node.try_get_script::<Character>().is_some_and(|it| it.local_player == Some(index))
            };
            // Or it may have disabled one.
            let disabled = || {
                graph.linear_iter().take_while(|_| is_wanted).find(is_theirs).map(|it| it.handle())
            };
            let node = self.local_player(index).map(|it| it.node()).or_else(disabled);
            match (node, is_wanted) {
                (Some(node), false) => {
                    graph.remove_node(node);
                    self.follow_scene(graph);
                }
                (None, true) => {
                    let name = format!("Player {}", index + 1);
                    self.beside_player()
                        .and_then(|at| self.copy_player(graph, &name, at, Some(index)));
                }
                _ => {}
            }
        }
    }

    fn beside_player(&mut self) -> Option<Placement> {
        let taken: Vec<_> = self.characters_mut().map(|it| it.character.body().feet).collect();
        let player = self.player()?;
        let (body, tuning) = (player.character.body(), &player.loadout.tuning);
        let start = if body.is_grounded() { body.feet } else { body.checkpoint.feet };
        let is_free =
            |feet| taken.iter().all(|it| it.distance(feet) > JOIN_RADII * tuning.capsule_radius);
        let floor = walk_from(start, tuning.capsule_radius, &self.live.level.world, tuning);
        let free = floor.take(MAX_JOIN_CELLS).map(|it| it.feet).find(|&it| is_free(it));
        Some(Placement { feet: free.unwrap_or(start), yaw: body.facing })
    }

    /// Gives a guest's character their input of a frame of `dt` seconds, and returns their presses.
    pub(crate) fn read_guest(
        &mut self,
        guest: &mut Guest,
        dt: f64,
        is_in_control: bool,
    ) -> Vec<Press> {
        let Some(it) = self.local_player_mut(guest.index) else { return Vec::new() };
        guest.input.follow_body(it.character.body());
        let (character, input) = (it.node(), guest.input.frame(dt));
        let buttons = guest.input.take_tick_buttons();
        let Some(player) = &mut it.player else { return Vec::new() };
        if guest.menu.is_open() {
            let build = Build { cameras: player.cameras.clone(), ..Build::default() };
            guest.menu.follow(build, player.controller.first_view());
        }
        player.controller.set_paused(!is_in_control);
        player.controller.set_comfort(guest.menu.comfort());
        player.controller.use_device(guest.input.last_device());
        let input = if is_in_control { input } else { FrameInput::default() };
        player.buttons = if is_in_control {
            buttons.with_presses_of(player.buttons)
        } else {
            Default::default()
        };
        player.look(&input, dt);
        input.pressed.into_iter().map(|action| Press { character, action }).collect()
    }

    /// Gives each player's camera a picture of `scale` times its view's size, and returns the views.
    /// With one player there are none, and the camera draws to the window.
    pub(crate) fn split_views(
        &mut self,
        split: &SplitScreen,
        window: Vector2<f32>,
        scale: f64,
    ) -> Vec<(Area, TextureResource)> {
        let mut views = Vec::new();
        for player in self.characters_mut().filter_map(|it| it.player.as_mut()) {
            let area = split.view(player.index, vec2(window.x, window.y));
            let area = area.filter(|_| !split.guests.is_empty());
            let size = area.map(|it| (it.size().as_dvec2() * scale).round().as_uvec2().to_array());
            player.picture = size.map(|size| render_target(player.picture.take(), size));
            views.extend(area.zip(player.picture.clone()));
        }
        views
    }
}
