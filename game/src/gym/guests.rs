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
