//! The game's own two levels.

use crate::{engine::*, scene::*};
use footwork::prelude::*;
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    graph::SceneGraph,
    script::ScriptContext,
};
use warden::scripts::Fighter;

pub fn the_first_level_is_played_to_the_second_where_the_guard_is_hit_and_the_pickup_heals(
    engine: &Engine,
) {
    let walk_until = |z: f64| {
        engine.hold(Key::KeyW, true);
        engine.until(10.0, move |it| body(it, "Player").feet.z > z);
        engine.hold(Key::KeyW, false);
        engine.wait(0.5);
    };
    let gate = || engine.script(|it| position(&it.scene.graph, "Gate").y);
    engine.wait(0.5);
    let closed = gate();

    // The player's weight opens the gate, but only a crate keeps it open.
    engine.teleport("Player", [4.0, 0.2, 8.0]);
    engine.wait(1.5);
    assert!(gate() > closed + 2.0);
    engine.teleport("Player", [4.0, 0.0, 2.0]);
    engine.wait(2.5);
    assert_near(gate(), closed.into(), 0.05);
    walk_until(2.3);
    engine.tap(&[Key::KeyF]);
    walk_until(6.3);
    engine.tap(&[Key::KeyG]);
    engine.wait(0.5);
    engine.teleport("Player", [0.0, 0.0, 9.0]);
    engine.wait(1.5);
    assert!(gate() > closed + 2.0);

    walk_until(18.4);
    engine.tap(&[Key::KeyE]);
    engine.until(8.0, |it| body(it, "Player").feet.y > 3.95);
    engine.hold(Key::KeyW, true);
    engine.until(600.0, |it| it.scene.graph.find_by_name_from_root("Guard").is_some());
    engine.hold(Key::KeyW, false);

    let patrol = engine.during(6.0, |it| position(&it.scene.graph, "Guard"));
    assert!(patrol[0].metric_distance(patrol.last().unwrap()) > 4.0);

    // Face to face, each lands a blow.
    engine.script(|it| {
        let guard = node_mut(&mut it.scene.graph, "Guard");
        guard.set_position_xyz(0.0, 0.0, 8.0);
        guard.set_rotation(UnitQuaternion::from_axis_angle(
            &Vector3::y_axis(),
            std::f32::consts::PI,
        ));
    });
    engine.teleport("Player", [0.0, 0.0, 4.0]);
    engine.until(5.0, |it| script::<Fighter>(it, "Player").health < 100.0);
    engine.until(5.0, |it| body(it, "Player").feet.distance(body(it, "Guard").feet) < 1.5);
    // The player's is the last that the guard can take. It falls, lies, and gets up.
    engine.script(|it| script::<Fighter>(it, "Guard").health = 10.0);
    engine.hold(Key::KeyW, true);
    engine.tap(&[Key::KeyQ]);
    engine.until(1.0, |it| script::<Fighter>(it, "Guard").health < 0.0);
    engine.hold(Key::KeyW, false);
    let head = |it: &mut ScriptContext| {
        let guard = find(&it.scene.graph, "Guard");
        it.scene.graph.find_by_name(guard, "Head").unwrap().1.global_position().y
    };
    engine.until(2.5, move |it| head(it) < 0.5);
    engine.until(5.0, |it| script::<Fighter>(it, "Guard").health == 100.0);
    engine.until(2.5, |it| !body(it, "Guard").is_downed());

    let pickup = engine.script(|it| position(&it.scene.graph, "Pickup"));
    engine.teleport("Player", [pickup.x, 0.0, pickup.z]);
    engine.until(1.0, |it| {
        script::<Fighter>(it, "Player").health == 100.0
            && it.scene.graph.find_by_name_from_root("Pickup").is_none()
    });
}
