//! Saving and loading through the game's menu.

use crate::{engine::*, physics::ray, scene::*};
use footwork::{
    controller::movement::{Change, EffectId, Lasting},
    input::InputEvent,
    prelude::*,
    Platform,
};
use fyrox::{core::algebra::Vector3, graph::SceneGraph, script::ScriptContext};

#[derive(Debug, PartialEq)]
struct Inventory {
    nodes: Vec<String>,
    feet: DVec3,
    velocity: DVec3,
    move_speed: f64,
    load: Option<String>,
    /// In millimetres and thousandths.
    lift: Vector3<i32>,
    view: Vector3<i32>,
    wall: Vector3<i32>,
}

fn inventory(context: &mut ScriptContext) -> Inventory {
    let (body, load) = (body(context, "Player"), script::<Movement>(context, "Player").load());
    let graph = &context.scene.graph;
    let round = |it: Vector3<f32>| it.map(|axis| (axis * 1000.0).round() as i32);
    Inventory {
        nodes: graph.linear_iter().map(|node| node.name_owned()).collect(),
        feet: body.feet,
        velocity: body.velocity,
        move_speed: body.stat(Stat::MoveSpeed),
        load: load.map(|it| graph[graph[graph[it].parent()].parent()].name_owned()),
        lift: round(position(graph, "Lift")),
        view: round(graph[find(graph, "Camera")].look_vector()),
        wall: round(position(graph, "Wall")),
    }
}

/// Chooses a button of the pause menu, and keeps the game paused.
pub fn choose(engine: &Engine, rows_down: usize) {
    engine.tap(&[&[Key::Escape][..], &vec![Key::ArrowDown; rows_down], &[Key::Enter]].concat());
    engine.wait(0.3);
}

pub fn a_saved_game_has_the_same_state_and_the_same_nodes(engine: &Engine) {
    engine.play(|it| {
        it.prefab("block", "Gone", [9.0, 1.0, 0.0]);
        it.player([0.0; 3]);
        let npc = it.npc([5.0, 0.0, -9.0]).try_get_script_mut::<Character>().unwrap();
        npc.command = Some(Command::default().toward(DVec2::X / 4.0));
        it.prefab("block", "Wall", [-20.0, 1.0, 0.0]).set_scale_xyz(4.0, 2.0, 4.0);
        it.prefab("block", "Lift", [20.0, 1.0, 0.0]).add_script(Platform::default());
        let load = it.prefab("crate", "Crate", [0.0, 0.3, 1.1]);
        load.set_scale(Vector3::repeat(0.6));
        load.add_script(footwork::Carryable::default());
    });
    // With a collider gone, the solids are numbered differently after loading.
    engine.script(|it| {
        let gone = find(&it.scene.graph, "Gone");
        it.scene.graph.remove_node(gone);
        let haste = Effect {
            id: EffectId(1),
            stat: Stat::MoveSpeed,
            change: Change::Multiply(1.5),
            lasting: Lasting::For(60.0),
        };
        script::<Movement>(it, "Player").body_mut().unwrap().apply_effect(haste).unwrap();
    });
    engine.tap(&[Key::KeyF]);
    engine.hold(Key::KeyW, true);
    engine.input([InputEvent::MouseMotion(DVec2::new(100.0, 150.0))]);
    engine.wait(1.2);
    engine.game(|it| it.footwork.set_paused(true));
    engine.wait(0.3);
    let saved = engine.script(inventory);
    assert!(
        saved.velocity.length() > 3.0 && saved.load.is_some() && saved.lift.y > 1100,
        "{saved:?}"
    );

    for _ in 0..2 {
        choose(engine, 1);
        let old = engine.script(|it| it.scene_handle);
        choose(engine, 2);
        engine.until(600.0, move |it| it.scene_handle != old);
        engine.wait(0.3);
        assert_eq!(engine.script(inventory), saved);
    }

    // It was saved in first person, where the model is drawn without its head or not at all.
    engine.game(|it| it.footwork.set_paused(false));
    FOOTSTEPS.lock().unwrap().clear();
    engine.tap(&[Key::KeyV]);
    engine.wait(1.0);
    let (is_drawn, load, wall) = engine.script(|it| {
        let load = script::<Movement>(it, "Player").load();
        let graph = &it.scene.graph;
        (is_model_whole(graph), load, ray(graph, [-10.0, 1.0, 0.0], [-1.0, 0.0, 0.0]))
    });
    assert!(is_drawn && load.is_some() && !FOOTSTEPS.lock().unwrap().is_empty());
    let npc = engine.body_of("Npc");
    assert!(npc.velocity.x > 0.9 && (npc.facing - 90.0).abs() < 0.1, "{npc:?}");
    assert_near(wall[0].1, 8.0, 0.005);
}
