//! What the gym does for the other players of split screen.

use footwork_input::Action;
use footwork_menu::{Area, Menu, Readout, split_screen::SplitScreen};
use fyrox::{core::algebra::Vector2, resource::texture::TextureResource, scene::graph::Graph};

use crate::{Movement, Runtime};

/// Gives the guests' characters their input, and returns every player's view.
pub(super) fn begin_frame(
    split: &mut SplitScreen,
    menu: &Menu,
    runtime: &mut Runtime,
    graph: &mut Graph,
    dt: f64,
    window: Vector2<f32>,
) -> Vec<(Area, TextureResource)> {
    let first = runtime.player().and_then(|it| graph[it].try_get_script::<Movement>());
    let course_start = (!split.guests.is_empty()).then(|| runtime.course_start()).flatten();
    let (tuning, simulation) = (first.map(|it| it.tuning.clone()), &mut runtime.simulation);
    simulation.seat_guests(split, graph);
    for guest in &mut split.guests {
        // Everyone plays with the first player's tuning.
        let node = simulation.local_player_mut(guest.index).map(|it| it.node());
        let script = node.and_then(|it| graph[it].try_get_script_mut::<Movement>());
        script.zip(tuning.clone()).into_iter().for_each(|(script, tuning)| script.tuning = tuning);
        for press in simulation.read_guest(guest, dt, !menu.is_open()) {
            match press.action {
                Action::Help => guest.hud.toggle_controls(),
                Action::RETRY => {
                    let Some(start) = &course_start else { continue };
                    simulation.teleport_local_player(guest.index, start.placement);
                }
                Action::NextSection => {
                    let level = &simulation.live.level;
                    let body = simulation.local_player(guest.index).map(|it| it.character.body());
                    let next = body.and_then(|it| level.section_after(it));
                    let Some(station) = next.map(|it| level.stations[it].clone()) else { continue };
                    simulation.teleport_local_player(guest.index, station.placement);
                    guest.hud.announce(&station.title());
                }
                _ => {}
            }
        }
    }
    simulation.split_views(split, window, menu.display().render_scale)
}

pub(super) fn readout<'a>(runtime: &'a Runtime, index: usize, tuning: &'a str) -> Readout<'a> {
    let character = runtime.simulation.local_player(index);
    let controller = character.and_then(|it| it.player.as_ref()).map(|it| &it.controller);
    let mut readout = Readout::default();
    (readout.body, readout.tuning) = (character.map(|it| it.character.body()), tuning);
    readout.hint = readout.body.map_or("", |it| runtime.simulation.live.level.hint_at(it.feet));
    readout.view = controller.map(|it| it.view());
    readout.cinematic = controller.and_then(|it| it.cinematic());
    readout
}

#[cfg(test)]
mod tests {
    use footwork_camera::{Report, Request};
    use footwork_input::{InputEvent, Key, PadButton, PadId};
    use footwork_menu::MenuContext;
    use fyrox::{graph::SceneGraph, scene::Scene};

    use super::*;
    use crate::{LiveLevel, LocalPlayer, Project, SceneReader, canvas};

    const WINDOW: Vector2<f32> = Vector2::new(1280.0, 720.0);
    const PAD: PadId = PadId(1);

    /// The gym with two players, both in third person. The second has joined from the menu.
    struct TwoPlayers {
        scene: Scene,
        runtime: Runtime,
        menu: Menu,
        split: SplitScreen,
    }

    impl TwoPlayers {
        fn new() -> Self {
            let gym = Project::enter().unwrap().gym();
            let scene = SceneReader::headless().scene(&gym).unwrap();
            let mut runtime = Runtime::new(LiveLevel::read(&scene.graph, &gym, vec![]).unwrap());
            let (screen, devices) = (canvas::screen(WINDOW, 1.0), &mut runtime.input.devices);
            let mut menu = Menu::new(MenuContext::default(), screen, devices);
            menu.offer_split_screen();
            let mut game = Self { scene, runtime, menu, split: SplitScreen::default() };
            let (up, enter) = (Key::ArrowUp, Key::Enter);
            [Key::Escape, up, up, enter, up, up, enter].into_iter().for_each(|it| game.tap(it));
            game.press_a();
            game.tap(enter);
            (0..2).for_each(|index| game.player(index).controller.ask(Request::ToggleView));
            game.run(60);
            game
        }

        fn send(&mut self, event: InputEvent) {
            self.split.handle(event, &mut self.menu, &mut self.runtime.input.devices);
            self.run(2);
        }

        fn tap(&mut self, key: Key) {
            [true, false].into_iter().for_each(|it| self.send(InputEvent::Key(key, it)));
        }

        fn press_a(&mut self) {
            let event = |depth| InputEvent::PadButton(PAD, PadButton::A, depth);
            [1.0, 0.0].into_iter().for_each(|it| self.send(event(it)));
        }

        fn run(&mut self, frames: u32) {
            let (Self { scene, runtime, menu, split }, dt) = (self, 1.0 / 60.0);
            for _ in 0..frames {
                begin_frame(split, menu, runtime, &mut scene.graph, dt, WINDOW);
                runtime.frame(&mut scene.graph, dt, WINDOW);
                menu.frame(dt, &mut runtime.input.devices);
                scene.update(WINDOW, dt as f32, Default::default());
            }
        }

        fn player(&mut self, index: usize) -> &mut LocalPlayer {
            self.runtime.simulation.local_player_mut(index).unwrap().player.as_mut().unwrap()
        }

        /// Puts a player in the camera wing's volume of this name.
        fn enter(&mut self, index: usize, name: &str) {
            let graph = &mut self.scene.graph;
            let wing = graph.find_by_name_from_root("Camera wing").unwrap().0;
            let group = graph.find_by_name(wing, name).unwrap().0;
            let place = graph.find_by_name(group, "Camera volume").unwrap().1.global_position();
            let node = self.runtime.simulation.local_player(index).unwrap().node();
            graph[node].set_position_xyz(place.x, 0.0, place.z);
            self.run(6);
        }

        fn cameras_where(&mut self, holds: impl Fn(Report) -> bool) -> Vec<usize> {
            let report = |player: &LocalPlayer| player.controller.report(&player.cameras).unwrap();
            (0..2).filter(|&index| holds(report(self.player(index)))).collect()
        }

        fn watching_the_tour(&self) -> Vec<usize> {
            (0..2).filter(|&it| readout(&self.runtime, it, "").cinematic.is_some()).collect()
        }
    }

    #[test]
    fn a_volume_a_shake_and_a_sequence_act_only_on_the_player_who_set_them_off() {
        for index in 0..2 {
            let mut game = TwoPlayers::new();
            game.enter(index, "Lane passage");
            let is_claimed = |it: Report| it.blend.iter().any(|it| &*it.0 == "corridor");
            assert_eq!(game.cameras_where(is_claimed), [index]);
            game.enter(index, "Blast");
            assert_eq!(game.cameras_where(|it| it.shakes > 0), [index]);
            game.enter(index, "Tour");
            assert_eq!(game.watching_the_tour(), [index]);

            // Jump skips it, and only that player's jump does.
            let jumps: [fn(&mut TwoPlayers); 2] = [|it| it.tap(Key::Space), TwoPlayers::press_a];
            jumps[1 - index](&mut game);
            assert_eq!(game.watching_the_tour(), [index]);
            jumps[index](&mut game);
            assert!(game.watching_the_tour().is_empty());
        }
    }
}
