//! Pausing, the cursor, actions and settings.

use crate::{engine::*, scene::*};
use footwork::{
    input::{InputEvent, MouseButton, PadId},
    prelude::*,
};
use fyrox::{
    core::pool::Handle,
    scene::{camera::Projection, Scene},
};
use std::{env, fs, path::Path};
use warden::{Game, USE};

fn distance_walked(engine: &Engine, scene: Handle<Scene>) -> f32 {
    let z = || engine.plugin(move |it| position(&it.scenes[scene].graph, "Player").z);
    engine.wait(0.4);
    let before = z();
    engine.wait(0.5);
    z() - before
}

pub fn a_disabled_scene_pauses_and_a_second_one_plays(engine: &Engine) {
    let first = engine.play(|it| _ = it.player([0.0; 3]));
    engine.hold(Key::KeyW, true);
    assert!(distance_walked(engine, first) > 1.5);
    engine.plugin(move |it| *it.scenes[first].enabled = false);
    assert_eq!(distance_walked(engine, first), 0.0);

    let second = engine.plugin(|context| {
        let mut builder = Builder::new(context);
        builder.player([0.0; 3]);
        context.scenes.add(builder.scene)
    });
    assert!(distance_walked(engine, second) > 1.5 && distance_walked(engine, first) == 0.0);
    engine
        .plugin(move |it| (*it.scenes[first].enabled, *it.scenes[second].enabled) = (true, false));
    assert!(distance_walked(engine, first) > 1.5 && distance_walked(engine, second) == 0.0);
}

pub fn the_game_can_pause_free_the_cursor_and_switch_input_off(engine: &Engine) {
    let scene = engine.play(|it| _ = it.player([0.0; 3]));
    let does_the_mouse_turn = || {
        let view = || engine.script(|it| node_mut(&mut it.scene.graph, "Camera").look_vector());
        let before = view();
        engine.input([InputEvent::MouseMotion(DVec2::new(30.0, 0.0))]);
        engine.wait(0.25);
        view().angle(&before) > 2_f32.to_radians()
    };
    engine.hold(Key::KeyW, true);
    type Call = fn(&mut Footwork, bool);
    let calls: [(Call, bool); 3] = [
        (Footwork::set_paused, false),
        (Footwork::set_cursor_free, true),
        (|it, is_off| it.set_input_enabled(!is_off), false),
    ];
    for (call, walks) in calls {
        engine.game(move |game| call(&mut game.footwork, true));
        assert_eq!((distance_walked(engine, scene) > 0.01, does_the_mouse_turn()), (walks, false));
        engine.tap(&[Key::Space]);
        engine.wait(0.9);
        EVENTS.lock().unwrap().clear();
        engine.game(move |game| call(&mut game.footwork, false));
        assert!(distance_walked(engine, scene) > 1.5 && does_the_mouse_turn());
        assert_eq!(*EVENTS.lock().unwrap(), [], "no press waits for control to return");
    }
}

pub fn presses_are_seen_once_and_the_games_action_has_taken_its_key(engine: &Engine) {
    engine.play(|it| _ = it.player([0.0; 3]));
    let click = [true, false].map(|it| InputEvent::MouseButton(MouseButton::Left, it));
    let key = [true, false].map(|it| InputEvent::Key(Key::KeyE, it));
    let pad = [1.0, 0.0].map(|it| InputEvent::PadButton(PadId(9), PadButton::RightBumper, it));
    for (events, action, prompt) in
        [(pad, USE, "RB"), (click, Action::Attack, "Left click"), (key, USE, "E")]
    {
        engine.input(events);
        let seen =
            engine.during(0.4, move |it| it.plugins.get::<Game>().footwork.was_pressed(action));
        assert_eq!(seen.into_iter().filter(|&it| it).count(), 1);
        assert_eq!(engine.game(move |it| it.footwork.prompt(action)).unwrap(), prompt);
    }
    engine.input([true, false].map(|it| InputEvent::Key(Key::KeyU, it)));
    let seen = engine.during(0.4, |it| it.plugins.get::<Game>().footwork.pressed_control());
    assert_eq!(Vec::from_iter(seen.into_iter().flatten()), [Control::Key(Key::KeyU)]);
    assert_eq!(*EVENTS.lock().unwrap(), [], "E and RB no longer charge");
    assert_eq!(engine.game(|it| it.footwork.prompt(Action::Ability2)), None);
}

pub fn settings_are_saved_under_the_games_name_by_its_calls_and_by_the_menu(engine: &Engine) {
    use Key::{ArrowDown as Down, ArrowUp as Up, Enter, Escape};
    let scene = engine.play(|it| _ = it.player([0.0; 3]));
    let file = Path::new(&env::var_os("XDG_DATA_HOME").unwrap()).join("warden/player_settings.ron");
    engine.game(|game| {
        let mut comfort = game.footwork.comfort();
        comfort.first_person_fov = Some(110.0);
        game.footwork.set_comfort(comfort);
        game.footwork.rebind(Action::Jump, Control::Key(Key::KeyJ)).unwrap();
    });
    engine.tap(&[Key::KeyJ]);
    engine.until(0.5, |it| !body(it, "Player").is_grounded());
    engine.wait(1.0);
    let fov = engine.script(|it| {
        let camera = node_mut(&mut it.scene.graph, "Camera").as_camera();
        let Projection::Perspective(projection) = camera.projection() else { return 0.0 };
        projection.fov
    });
    // 110 degrees across a 16:9 window.
    assert_near(fov.to_degrees(), 77.55, 0.1);

    // Past Save and Load to Settings, Bindings, and the last action before Menu, which is Use.
    engine.hold(Key::KeyW, true);
    engine.tap(&[
        Escape,
        Down,
        Down,
        Down,
        Enter,
        Down,
        Down,
        Down,
        Enter,
        Up,
        Up,
        Up,
        Enter,
        Key::KeyU,
    ]);
    assert_eq!(distance_walked(engine, scene), 0.0);
    engine.tap(&[Escape; 3]);
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains("use: (first: \"KeyU\"") && !text.contains("next_section"), "{text}");

    // As at the next start.
    let (prompts, fov) = engine.game(|game| {
        let mut again = Footwork::default();
        again.load_settings("Warden", Bindings::for_a_game().with(USE, [Control::Key(Key::KeyE)]));
        game.footwork.reset_bindings();
        (
            [again.prompt(USE), again.prompt(Action::Jump), game.footwork.prompt(USE)],
            again.comfort().first_person_fov,
        )
    });
    assert_eq!(
        (prompts.map(Option::unwrap), fov),
        (["U", "J", "E"].map(String::from), Some(110.0))
    );
}
