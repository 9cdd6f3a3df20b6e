//! Hosting, joining and split screen. The other end of a connection runs on the test's thread, on loopback.

use crate::{engine::*, scene::*};
use footwork::{
    animation::{Animator, Rig},
    controller::{character::Character as CharacterState, glam::DAffine3, movement::Context},
    input::{InputEvent, PadAxis, PadId},
    net::{protocol::*, Client, Connection, Host, HostOptions, Rules},
    player::level::{Claim, Level, Station},
    prelude::*,
    LiveLevel,
};
use fyrox::{
    graph::SceneGraph,
    scene::{camera::Camera, rigidbody::RigidBodyType},
};
use warden::{
    scripts::{Fighter, Player},
    Game,
};

/// A player who can fight, an NPC, and a kinematic slab. Returns the level as the plugin reads it.
fn arena(engine: &Engine) -> Level {
    let (sender, level) = std::sync::mpsc::channel();
    engine.play(move |it| {
        let player = it.player([0.0; 3]);
        player.add_script(Player::default());
        player.add_script(Fighter::default());
        it.npc([0.0, 0.0, 8.0]);
        it.cuboid("Lift", RigidBodyType::KinematicVelocityBased, [-8.0, 0.1, 0.0], [3.0, 0.2, 3.0]);
        let mut level = LiveLevel::adopt(&mut it.scene.graph).level;
        level.stations.push(Station::new(
            String::new(),
            Default::default(),
            Vec::new(),
            Claim::Checkpoint,
        ));
        sender.send(level).unwrap();
    });
    level.recv().unwrap()
}

fn any_port() -> HostOptions {
    let mut options = HostOptions::default();
    options.bind.set_port(0);
    options
}

fn has_node(engine: &Engine, name: &'static str) -> bool {
    engine.script(move |it| it.scene.graph.find_by_name_from_root(name).is_some())
}

pub fn a_player_who_joins_the_host_runs_its_scripts_and_sees_its_clips(engine: &Engine) {
    let level = arena(engine);
    let (address, attack) = engine.game(|Game { footwork, .. }| {
        footwork.host(&any_port()).unwrap();
        let attack = footwork.bindings().all_actions().position(|it| it == Action::Attack);
        (footwork.hosting().unwrap().address(), 1 << attack.unwrap())
    });
    let mut guest = Connection::open(Client::new(&level), address, None).unwrap();
    // Walks up to the host, facing it. Returns whether the host was seen to play a clip.
    let play = |guest: &mut Connection, seconds: f32| {
        let (mut left, mut has_seen_a_clip) = (seconds, false);
        while left > 0.0 {
            let dt = engine.plugin(|it| it.dt);
            left -= dt;
            for _ in 0..guest.begin_frame(dt.into()) {
                guest.client.play(|it, context| {
                    let to_host = -DVec2::new(it.body().feet.x, it.body().feet.z).normalize();
                    let facing = to_host.x.atan2(to_host.y).to_degrees();
                    it.tick(&Command::default().toward(to_host).with_facing(facing), context)
                });
            }
            guest.client.draw(dt.into());
            guest.end_frame();
            has_seen_a_clip |=
                guest.client.remotes().any(|it| it.id.0 == 0 && it.scripts.clips[2].is_some());
        }
        has_seen_a_clip
    };
    assert!(!play(&mut guest, 4.0));
    assert_eq!((guest.client.remotes().count(), guest.client.may_teleport()), (2, false));
    assert_near(engine.body_of("player 2").feet.length(), 0.85, 0.02);
    assert_eq!(guest.client.stats().corrections, 0);

    // The host's menu pauses nothing, and the guest's blow lands on the server.
    engine.tap(&[Key::Escape]);
    guest.client.press(attack);
    play(&mut guest, 1.5);
    assert!(!engine.game(|it| it.footwork.is_paused()));
    assert_eq!(engine.script(|it| script::<Fighter>(it, "Player").health), 65.0);
    assert_eq!(guest.client.remotes().next().unwrap().scripts.value, 65);
    engine.tap(&[Key::Escape, Key::KeyQ]);
    assert!(play(&mut guest, 1.0));

    engine.game(|it| it.footwork.leave());
    engine.wait(0.2);
    assert!(!has_node(engine, "player 2"));
}

pub fn a_client_plays_the_servers_clips_and_rides_its_lift(engine: &Engine) {
    let mut level = arena(engine);
    let rig = Rig::load("data/mannequin/mannequin.rig".as_ref()).unwrap().into();
    let loadout = footwork::controller::movement::Loadout::default();
    let mut host =
        Host::open(&any_port(), &level, "arena", Rules::new("", loadout.clone())).unwrap();
    let address = host.address();
    engine.game(move |it| it.footwork.join(address, None).unwrap());

    // The server's own player stands 3 m ahead, and swings. It sends no NPC.
    let context = Context::new(&loadout.tuning, &level.world);
    let at = footwork::Placement { feet: DVec3::Z * 3.0, yaw: 0.0 };
    let standing = CharacterState::new(Body::at(at, &context), &context);
    let mut animator = Animator::new(rig);
    animator.play(&ClipRequest::upper_body("Attack").held()).unwrap();
    let scripts = ScriptState { clips: animator.packed_clips(), is_ragdoll: false, value: 40 };
    host.server.scene_characters =
        vec![RemoteSnapshot::of(PlayerId(0), &standing, scripts, &level.world)];
    let (lift, mut height, mut due) = (level.kinematic_solids[0], 0.0, 0.0);
    let mut serve = |host: &mut Host, seconds: f32, rise: f64| {
        let mut left = seconds;
        while left > 0.0 {
            let dt = engine.plugin(|it| it.dt);
            (left, due) = (left - dt, due + dt * 60.0);
            while due > 0.5 {
                (due, height) = (due - 1.0, height + rise / 60.0);
                level.world.place(lift, DAffine3::from_translation(DVec3::Y * height));
                host.run(&mut level.world);
            }
        }
    };
    serve(&mut host, 3.0, 0.0);
    assert!(!engine.game(|it| it.footwork.has_authority()));
    let clip = |it: &mut fyrox::script::ScriptContext| {
        script::<Animation>(it, "player 1").clip_on(Layer::UpperBody).map(str::to_owned)
    };
    assert_eq!(engine.script(clip).as_deref(), Some("Attack"));
    assert_eq!(engine.script(|it| script::<Fighter>(it, "player 1").health), 40.0);
    assert!(!engine.script(|it| node_mut(&mut it.scene.graph, "Npc").is_enabled()));

    host.server.body_mut(PlayerId(1)).unwrap().feet = DVec3::new(-8.0, 0.3, 0.0);
    serve(&mut host, 2.0, 0.0);
    let corrections =
        || engine.game(|it| it.footwork.connection().unwrap().client.stats().corrections);
    let before = corrections();
    serve(&mut host, 2.0, 1.0);
    serve(&mut host, 1.5, 0.0);
    assert_near(engine.body_of("Player").feet.y, 2.2, 0.05);
    assert_near(engine.script(|it| position(&it.scene.graph, "Lift").y), 2.1, 0.05);
    assert_eq!(corrections(), before);

    drop(host);
    engine.until(7.0, |it| it.plugins.get::<Game>().footwork.has_authority());
    engine.wait(0.2);
    assert!(!has_node(engine, "player 1"));
    assert!(engine.script(|it| node_mut(&mut it.scene.graph, "Npc").is_enabled()));
}

pub fn a_second_gamepad_has_its_own_character_camera_and_attack(engine: &Engine) {
    const PAD: PadId = PadId(7);
    let tap =
        |button| engine.input([1.0, 0.0].map(|depth| InputEvent::PadButton(PAD, button, depth)));
    arena(engine);
    let (up, enter) = (Key::ArrowUp, Key::Enter);
    engine.tap(&[Key::Escape, up, up, enter, up, up, enter]);
    engine.script(|it| script::<Fighter>(it, "Player").health = 30.0);
    engine.script(|it| {
        script::<Animation>(it, "Player").play(ClipRequest::overlay("Ready")).unwrap()
    });
    tap(PadButton::A);
    engine.tap(&[enter]);
    engine.wait(0.5);

    assert!(engine.script(|it| script::<Animation>(it, "Player").clip_on(Layer::Overlay).is_some()));
    assert_eq!(engine.script(|it| script::<Fighter>(it, "Player 2").health), 100.0);

    // A character that a script removes is replaced.
    engine.script(|it| {
        let node = find(&it.scene.graph, "Player 2");
        it.scene.graph.remove_node(node);
    });
    engine.wait(0.5);
    let start = engine.body_of("Player 2").feet;
    engine.input([InputEvent::PadAxis(PAD, PadAxis::LeftY, 1.0)]);
    engine.wait(1.0);
    engine.input([InputEvent::PadAxis(PAD, PadAxis::LeftY, 0.0)]);
    assert!(
        engine.body_of("Player 2").feet.z > start.z + 3.0 && engine.body_of("Player").feet.z == 0.0
    );
    tap(PadButton::RightTrigger);
    engine.wait(0.25);
    let swings = |name| {
        engine.script(move |it| script::<Animation>(it, name).clip_on(Layer::UpperBody).is_some())
    };
    assert_eq!([swings("Player"), swings("Player 2")], [false, true]);

    // In a window, each camera has half of it, and only the first player's lacks the first player's head.
    let views = engine.script(|it| {
        let graph = &it.scene.graph;
        let skin = graph.find_by_name(find(graph, "Player"), "Skin").unwrap().1;
        let split = graph.linear_iter().filter_map(|it| it.cast::<Camera>());
        let view = |camera: &Camera| {
            let size = camera.render_target()?.data_ref().kind().rectangle_size()?;
            Some((
                (size.x, size.y),
                camera.render_mask.0 & skin.render_mask.0 != 0 && is_model_whole(graph),
            ))
        };
        split.filter_map(view).collect::<Vec<_>>()
    });
    let is_headless = std::env::var(crate::RATE).unwrap() == "0";
    assert!(is_headless || views == [((32, 48), false), ((32, 48), true)], "{views:?}");

    [PadButton::Start, PadButton::Up, PadButton::A].into_iter().for_each(tap);
    engine.wait(0.2);
    assert!(!has_node(engine, "Player 2"));
}
