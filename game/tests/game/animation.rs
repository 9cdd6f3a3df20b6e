//! The mannequin in the scene: its bones, its shadow, and its sounds.

use footwork::convert::to_core;
use footwork_animation::{Bone, Choice};
use footwork_input::Key;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    renderer::is_shadow_pass,
    scene::{
        mesh::{Mesh, surface::Surface},
        node::Node,
        sound::Sound,
    },
};

use crate::play::{Play, assert_near, reader};

fn node(play: &Play, name: &str) -> Handle<Node> {
    play.scene.graph.find_by_name(play.player, name).unwrap().0
}

/// How many of the surfaces that follow the head are seen, and how many only cast shadows.
fn heads(play: &Play) -> [usize; 2] {
    let is_seen = |surface: &&Surface| {
        let shader = surface.material().data_ref().shader().clone();
        shader.data_ref().definition.passes.iter().any(|pass| !is_shadow_pass(&pass.name))
    };
    let surfaces = play.scene.graph[node(play, "Skin")].cast::<Mesh>().unwrap().surfaces();
    let with_head =
        || surfaces.iter().filter(|surface| surface.bones().contains(&node(play, "Head")));
    let seen = with_head().filter(is_seen).count();
    [seen, with_head().count() - seen]
}

fn assert_bones_are_posed(play: &mut Play) {
    let places = play.pose().joints.places;
    for bone in Bone::ALL {
        let at = play.scene.graph[node(play, &format!("{bone:?}"))].global_position();
        assert_near(places[bone].distance(to_core(at)), 0.0, 1e-3);
    }
}

#[test]
fn a_character_that_is_its_scenes_root_is_posed_where_it_is() {
    let reader = reader();
    let scene = reader.scene("data/prefabs/player.rgs".as_ref()).unwrap();
    let mut play = Play::new(reader, scene);
    assert_eq!(play.player, play.scene.graph.get_root());
    assert!(play.run(0.5).body().feet.y < -1.0, "it has no floor");
    assert_bones_are_posed(&mut play);
}

#[test]
fn the_models_bones_are_where_the_core_put_them_on_every_frame() {
    let mut play = Play::gym();
    play.hold(Key::KeyW).hold(Key::KeyA).run(0.5);
    let mut hands = Vec::new();
    for _ in 0..40 {
        play.frame(1.0 / 240.0);
        assert_bones_are_posed(&mut play);
        let places = play.pose().joints.places;
        hands.push(places[Bone::LeftHand] - places[Bone::Hips]);
    }
    assert!(hands.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn in_first_person_the_head_is_only_a_shadow() {
    let mut play = Play::gym();
    assert_eq!(heads(play.run(0.1)), [0, 3]);
    assert_eq!(heads(play.hold(Key::KeyV).run(0.5)), [3, 0]);
}

#[test]
fn the_scripts_switch_and_a_wrong_model_take_effect_during_play() {
    let mut play = Play::gym();
    assert!(matches!(play.run(0.1).pose().playing.choice, Choice::Matched { .. }));
    *play.animation().motion_matching = false;
    assert_eq!(play.run(0.1).pose().playing.choice, Choice::Blended);

    *play.animation().model = node(&play, "Camera");
    let problem = play.run(0.3).runtime.problems()[0].to_string();
    assert!(problem.contains("no bone `Hips` among Camera, Listener"), "{problem}");
    assert_eq!(heads(&play), [3, 0]);
}

#[test]
fn steps_a_jump_and_a_landing_each_play_their_sound_on_a_few_voices() {
    let mut play = Play::gym();
    let sounds = |play: &Play| -> Vec<_> {
        let voices =
            play.scene.graph.linear_iter().filter_map(|node| node.cast::<Sound>()?.buffer());
        let file = |buffer: fyrox::scene::sound::SoundBufferResource| {
            play.reader.resources().resource_path(&buffer).unwrap()
        };
        voices
            .map(|voice| file(voice).file_stem().unwrap().to_string_lossy().into_owned())
            .collect()
    };
    assert!(sounds(play.run(1.0)).is_empty());
    assert_eq!(sounds(play.hold(Key::Space).run(1.0)), ["jump", "step", "step", "landing"]);
    assert_eq!(sounds(play.hold(Key::KeyS).run(2.0)), ["step"; 4]);
}
