//! The game's own movement mode, and one of Footwork's.

use crate::{engine::*, saving::choose, scene::*};
use footwork::prelude::*;
use fyrox::graph::SceneGraph;
use warden::scripts::Slide;

pub fn the_games_own_script_is_a_movement_mode_with_its_event(engine: &Engine) {
    engine.play(|it| it.player([0.0, 0.0, -20.0]).add_script(Slide::default()));
    engine.hold(Key::KeyW, true);
    engine.hold(Key::ShiftLeft, true);
    engine.wait(0.6);
    engine.tap(&[Key::ControlLeft]);
    engine.wait(1.6);
    let events = EVENTS.lock().unwrap().iter().map(|it| it.event).collect::<Vec<_>>();
    let expected = [Event::Custom("scrape"), Event::ModeStart("slide"), Event::ModeEnd("slide")];
    assert!(events.ends_with(&expected), "{events:?}");
    engine.tap(&[Key::ControlLeft]);
    engine.hold(Key::ShiftLeft, false);
}

pub fn a_ladder_is_climbed_at_its_speed_and_is_still_held_in_a_saved_game(engine: &Engine) {
    engine.play(|it| {
        it.prefab("block", "Gone", [9.0, 1.0, 0.0]);
        it.player([0.0; 3]);
        it.prefab("ladder", "Mast", [0.0, 0.0, 1.0]).set_scale_xyz(1.0, 3.0, 1.0);
    });
    // With a collider gone, the solids are numbered differently after loading.
    engine.script(|it| {
        let gone = find(&it.scene.graph, "Gone");
        it.scene.graph.remove_node(gone);
    });
    engine.hold(Key::KeyW, true);
    engine.wait(1.0);
    let speeds = engine.during(1.0, |it| body(it, "Player").velocity.y);
    speeds.into_iter().for_each(|speed| assert_near(speed, 1.6, 1e-6));
    engine.hold(Key::KeyW, false);
    engine.wait(0.3);
    let before = engine.body_of("Player");
    choose(engine, 1);
    let old = engine.script(|it| it.scene_handle);
    choose(engine, 2);
    engine.until(600.0, move |it| it.scene_handle != old);
    engine.wait(1.0);
    let after = engine.body_of("Player");
    assert_eq!(after.mode.name(), "ladder");
    assert_near(after.feet.distance(before.feet), 0.0, 1e-4);
}
