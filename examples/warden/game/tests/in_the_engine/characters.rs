//! Reading and commanding characters from a script.

use crate::{engine::*, scene::*};
use footwork::{
    controller::{math::wrap_degrees, movement::Window},
    prelude::*,
    Respawn, SurfaceAsset, SurfacePatch,
};
use fyrox::{
    core::{algebra::Vector3, math::TriangleDefinition},
    graph::SceneGraph,
    scene::{
        rigidbody::RigidBodyType::*,
        sound::{Sound, SoundBuffer},
    },
    script::ScriptContext,
    utils::navmesh::Navmesh,
};

/// The `gym` tuning's, in metres a second.
pub const WALK_SPEED: f64 = 4.0;

fn count(context: &mut ScriptContext, name: &str, event: &str) -> usize {
    script::<Movement>(context, name).events().iter().filter(|it| it.name() == event).count()
}

pub fn each_landing_and_footstep_is_seen_once_and_sent_once(engine: &Engine) {
    engine.play(|it| _ = it.player([0.0, 0.0, -50.0]));
    let mut landings = 0;
    for _ in 0..10 {
        engine.tap(&[Key::Space]);
        landings += engine.during(0.8, |it| count(it, "Player", "land")).iter().sum::<usize>();
    }
    let sent = EVENTS.lock().unwrap().iter().filter(|it| it.event.name() == "land").count();
    assert_eq!((landings, sent), (10, 10));

    engine.wait(0.5);
    FOOTSTEPS.lock().unwrap().clear();
    let footsteps = |it: &mut ScriptContext| {
        script::<Animation>(it, "Player").pose().unwrap().footsteps.to_vec()
    };
    engine.hold(Key::KeyW, true);
    let seen = engine.during(5.0, footsteps).concat();
    engine.wait(0.01);
    let sent: Vec<_> = FOOTSTEPS.lock().unwrap().iter().map(|it| it.footstep).collect();
    // A running step is 1.1 to 1.7 m long, and the feet take turns.
    assert!((12..=19).contains(&seen.len()) && sent[..seen.len()] == seen, "{seen:?}");
    assert!(seen[2..].windows(2).all(|pair| pair[0].side != pair[1].side), "{seen:?}");
}

pub fn each_press_in_a_command_that_is_set_on_every_update_is_obeyed(engine: &Engine) {
    engine.play(|it| _ = it.npc([0.0; 3]));
    let mut jumps = 0;
    for _ in 0..10 {
        engine.script(|it| {
            script::<Character>(it, "Npc").command = Some(Command::default().with(Button::Jump))
        });
        let stand = |it: &mut ScriptContext| {
            script::<Character>(it, "Npc").command = Some(Command::default());
            count(it, "Npc", "jump")
        };
        jumps += engine.during(0.8, stand).iter().sum::<usize>();
    }
    assert_eq!(jumps, 10);
}

pub fn a_character_turns_towards_its_travel_at_the_players_rate(engine: &Engine) {
    engine.play(|it| _ = it.npc([0.0; 3]));
    let turn = |command: Command| {
        let steps = engine.during(0.8, move |it| {
            script::<Character>(it, "Npc").command = Some(command);
            (f64::from(it.dt), body(it, "Npc").facing)
        });
        // At 540 degrees a second, and a long update may have one tick more than its share.
        let is_smooth =
            |it: &[(f64, f64)]| wrap_degrees(it[1].1 - it[0].1).abs() < 540.0 * it[1].0 + 9.1;
        assert!(steps.windows(2).all(is_smooth), "{steps:?}");
        steps.last().unwrap().1
    };
    let run = Command::default().toward(DVec2::new(1.0, -1.0));
    assert_near(turn(run), 135.0, 0.1);
    assert_near(turn(Command::default()), 135.0, 0.1);
    assert_near(turn(run.with_facing(0.0)), 0.0, 0.1);
}

pub fn a_path_follower_goes_round_a_wall(engine: &Engine) {
    engine.play(|it| {
        it.npc([1.0, 0.0, 1.0]);
        it.cuboid("Wall", Static, [3.5, 1.0, 2.0], [2.0, 2.0, 7.0]);
    });
    // Three sides of a square, round the wall.
    let corners = [[0, 0], [2, 0], [0, 8], [2, 6], [7, 8], [5, 6], [7, 0], [5, 0]];
    let triangles = [[0, 2, 1], [1, 2, 3], [2, 4, 3], [3, 4, 5], [4, 6, 5], [5, 6, 7]];
    let corners = corners.map(|[x, z]: [u8; 2]| Vector3::new(x.into(), 0.0, z.into()));
    let navmesh = Navmesh::new(triangles.map(TriangleDefinition).into(), corners.into());
    let (mut follower, mut seconds) = (PathFollower::default(), 0.0);
    while seconds < 8.0 {
        let (dt, feet) = engine.script(|it| (it.dt, position(&it.scene.graph, "Npc")));
        let command = follower.steer(&navmesh, feet, Vector3::new(6.0, 0.0, 1.0));
        seconds += dt
            + engine.script(move |it| (script::<Character>(it, "Npc").command = command, it.dt).1);
        if command.is_none() {
            return assert_near(feet.metric_distance(&Vector3::new(6.0, 0.0, 1.0)), 0.0, 0.21);
        }
    }
    panic!("it is at {}", engine.body_of("Npc").feet);
}

pub fn what_is_stood_on_and_hit_is_named_by_its_node(engine: &Engine) {
    engine.play(|it| {
        it.player([0.0; 3]);
        it.npc([0.0, 0.0, 1.5]);
        it.cuboid("Box", Dynamic, [0.0, 0.5, -1.5], [1.0; 3]);
    });
    let ground = engine.script(|it| {
        script::<Movement>(it, "Player").ground().map(|node| it.scene.graph[node].name_owned())
    });
    assert_eq!(ground.as_deref(), Some("Floor collider"));
    for (speed, expected) in [(6.0, "Npc"), (-6.0, "Box collider")] {
        let lunge = RootMotion::force(DVec2::Y * speed, 0.4).hitting(Window { from: 0.0, to: 0.4 });
        engine.script(move |it| {
            script::<Movement>(it, "Player").body_mut().unwrap().start_root_motion(lunge)
        });
        let hits = engine.during(0.7, |it| {
            let movement = script::<Movement>(it, "Player");
            let hit = movement.events().iter().find(|event| event.name() == "hit")?;
            movement.node_of(hit).map(|node| it.scene.graph[node].name_owned())
        });
        assert_eq!(Vec::from_iter(hits.into_iter().flatten()), [expected]);
    }
}

pub fn a_lost_crate_does_not_lower_the_kill_plane_and_a_game_can_move_or_remove_it(
    engine: &Engine,
) {
    engine.play(|it| {
        it.player([0.0; 3]);
        // As fast as it would be after 40 s of falling.
        it.cuboid("Box", Dynamic, [150.0, 0.0, 0.0], [1.0; 3]);
        it.body("Box").set_lin_vel(Vector3::y() * -390.0);
    });
    let lowest_in_a_fall = |respawn, seconds| {
        engine.script(move |it| {
            let movement = script::<Movement>(it, "Player");
            (*movement.respawn, *movement.respawn_height) = (respawn, -5.0);
        });
        engine.teleport("Player", [120.0, 0.0, 0.0]);
        engine.during(seconds, |it| body(it, "Player").feet.y).into_iter().fold(0.0, f64::min)
    };
    // The floor is 1 m thick. In a long update the body falls up to 4 m.
    assert_near(lowest_in_a_fall(Respawn::BelowTheLevel, 2.5), -29.0, 2.0);
    assert!(engine.body_of("Player").is_grounded());
    assert_near(lowest_in_a_fall(Respawn::BelowHeight, 1.5), -4.0, 1.0);
    assert!(lowest_in_a_fall(Respawn::Never, 2.5) < -50.0);
}

pub fn a_games_own_surface_has_its_effects_and_its_footstep(engine: &Engine) {
    const SOUND: &str = "data/sounds/wall_step.wav";
    engine.play(|it| {
        it.player([0.0; 3]);
        let mut patch = SurfacePatch::default();
        let moss = it.resources.request::<SurfaceAsset>("data/warden/moss.ground");
        (*patch.effects, *patch.footstep) = (Some(moss), Some(it.resources.request(SOUND)));
        it.body("Floor").add_script(patch);
    });
    engine.hold(Key::KeyW, true);
    engine.wait(2.0);
    assert_near(engine.body_of("Player").speed(), 0.7 * WALK_SPEED, 0.01);
    assert!(engine.script(|it| {
        let own = Some(it.resource_manager.request::<SoundBuffer>(SOUND));
        it.scene
            .graph
            .linear_iter()
            .filter_map(|node| node.cast::<Sound>())
            .any(|it| it.buffer() == own)
    }));
}

pub fn characters_can_be_disabled_and_removed_at_any_time(engine: &Engine) {
    engine.play(|it| {
        it.player([0.0; 3]);
        it.npc([3.0, 0.0, 0.0]);
    });
    // In first person, and in the very update that it lands in.
    engine.tap(&[Key::Space]);
    engine.until(2.0, |it| {
        let has_landed = count(it, "Player", "land") > 0;
        node_mut(&mut it.scene.graph, "Player").set_enabled(!has_landed);
        has_landed
    });
    assert_eq!(engine.during(0.3, |it| count(it, "Player", "land")).iter().sum::<usize>(), 0);
    engine.script(|it| node_mut(&mut it.scene.graph, "Player").set_enabled(true));
    engine.wait(0.3);
    engine.tap(&[Key::KeyV]);
    engine.wait(0.6);
    assert!(engine.script(|it| is_model_whole(&it.scene.graph)));

    for name in ["Npc", "Player"] {
        engine.script(move |it| {
            let node = find(&it.scene.graph, name);
            it.scene.graph.remove_node(node);
        });
        engine.wait(0.3);
    }
    assert_eq!(
        engine.script(|it| crate::physics::ray(&it.scene.graph, [-5.0, 1.0, 0.0], [1.0, 0.0, 0.0])),
        []
    );
}

pub fn a_clips_events_are_seen_once_while_the_player_runs_on(engine: &Engine) {
    engine.play(|it| _ = it.player([0.0, 0.0, -50.0]));
    engine.hold(Key::KeyW, true);
    engine.wait(1.0);
    engine.script(|it| {
        script::<Animation>(it, "Player").play(ClipRequest::upper_body("Attack")).unwrap()
    });
    let updates = engine.during(1.2, |it| {
        assert_near(body(it, "Player").speed(), WALK_SPEED, 0.01);
        script::<Animation>(it, "Player").clip_events().to_vec()
    });
    let kinds: Vec<_> = updates.concat().into_iter().map(|it| it.kind).collect();
    assert_eq!(kinds, [ClipEventKind::Named("hit".into()), ClipEventKind::Finished]);
}
