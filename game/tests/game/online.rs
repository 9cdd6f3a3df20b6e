//! Whole games on a served gym, over loopback, in counted time.

use footwork::{Animation, Project, Served, TuningAsset};
use footwork_controller::{
    glam::{DAffine3, DVec3},
    movement::{Body, Placement},
};
use footwork_input::{InputEvent, Key};
use footwork_net::{Client, Conditions, Connection, HostOptions, PlayerId, Rules};
use footwork_tools::bots::{BotSwarm, overlap::Overlaps};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector3, futures::executor::block_on},
    graph::SceneGraph,
    scene::node::Node,
};

use crate::play::{Play, assert_near, reader};

struct Party {
    served: Served,
    games: [Play; 2],
}

impl Party {
    /// Two players at 100 ms with 5% loss, on a server with the tuning that is not their own.
    fn new() -> Self {
        Self::with(Conditions::new(100.0, 0.0, 5.0))
    }

    fn with(conditions: Conditions) -> Self {
        let mut games = [Play::gym(), Play::gym()];
        let project = Project::enter().unwrap();
        let stage = project.level(&project.gym(), || &games[0].reader).unwrap();
        let (client, mut options) = (Client::new(&stage.live.level), HostOptions::default());
        options.bind.set_port(0);
        options.allow_teleports = true;
        options.conditions = conditions;
        let loadout = project.loadout("data/tuning/athletic.tuning".as_ref()).unwrap();
        let served = Served::open(stage, "gym", Rules::new("athletic", loadout), &options).unwrap();
        for game in &mut games {
            let connection = Connection::open(client.clone(), served.host.address(), None).unwrap();
            let prefab = game.reader.prefab("data/prefabs/player.rgs".as_ref()).unwrap();
            game.run(0.1);
            game.runtime.join(&mut game.scene.graph, connection, prefab);
        }
        let mut party = Self { served, games };
        party.run(1.5);
        party
    }

    fn run(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 60.0).round() as u32 {
            self.games.iter_mut().for_each(|game| game.frame(1.0 / 60.0));
            self.served.tick();
        }
        self
    }

    fn client(&self, game: usize) -> &Client {
        &self.games[game].runtime.connection().unwrap().client
    }

    fn id(&self, game: usize) -> PlayerId {
        self.client(game).id().unwrap()
    }

    fn key(&mut self, key: Key, is_down: bool) -> &mut Self {
        self.games[0].runtime.input.devices.handle(InputEvent::Key(key, is_down));
        self
    }

    /// The first player, in the second's scene.
    fn remote(&self, name: &str) -> Option<&Node> {
        Some(self.games[1].scene.graph.find_by_name_from_root(name)?.1)
    }

    fn crates(&self) -> [Vector3<f32>; 2] {
        self.games.each_ref().map(|game| {
            let group = game.scene.graph.find_by_name_from_root("Crate to carry").unwrap().0;
            game.scene.graph.find_by_name(group, "Body").unwrap().1.global_position()
        })
    }
}

fn place(node: &Node) -> DVec3 {
    DVec3::from_array(node.global_position().cast().into())
}

#[test]
fn another_player_is_an_animated_mannequin_with_no_camera_that_goes_when_they_do() {
    let mut party = Party::new();
    let name = party.id(0).to_string();
    let cameras = |game: &Play| game.scene.graph.linear_iter().filter(|it| it.is_camera()).count();
    assert_eq!(cameras(&party.games[1]), 1);

    let footsteps = |party: &Party| {
        let script = party.remote(&name).unwrap().try_get_script::<Animation>().unwrap();
        script.pose().unwrap().footsteps.len()
    };
    party.key(Key::KeyS, true);
    let steps: usize = (0..120).map(|_| footsteps(party.run(1.0 / 60.0))).sum();
    assert!((4..9).contains(&steps), "{steps}");
    let walk_speed = party.served.host.server.rules().loadout.tuning.walk_speed;
    assert!(walk_speed > 4.1, "it is the gym's own");

    party.key(Key::KeyS, false).run(0.5).key(Key::KeyW, true).run(1.0);
    assert_near(party.games[0].body().speed(), walk_speed, 1e-3);
    party.key(Key::KeyW, false).run(1.0);
    assert_near(
        place(party.remote(&name).unwrap()).distance(party.games[0].body().feet),
        0.0,
        0.002,
    );
    assert_eq!([0, 1].map(|game| party.client(game).stats().corrections), [0, 0]);

    let game = &mut party.games[0];
    let left_at = game.body().feet;
    game.runtime.leave(&mut game.scene.graph);
    assert!(party.run(1.5).remote(&name).is_none());
    assert_eq!(party.games[0].body().feet, left_at);
    assert_near(party.key(Key::KeyW, true).run(0.5).games[0].body().speed(), 4.0, 1e-3);
}

#[test]
fn a_pause_stops_nothing_and_the_next_section_is_reached_with_no_correction() {
    let mut party = Party::new();
    party.games[0].runtime.go_to_next_section().unwrap();
    party.run(0.5);
    let (tick, before) = (party.client(0).tick(), party.games[0].body().feet);
    party.games[0].runtime.is_paused = true;
    party.games[0].runtime.go_to_next_section().unwrap();
    assert_near((party.run(1.0).client(0).tick() - tick) as f64, 60.0, 2.0);
    let (id, feet) = (party.id(0), party.games[0].body().feet);
    assert_eq!(party.served.host.server.body_mut(id).unwrap().feet, feet);
    assert!(feet.distance(before) > 5.0, "{feet} {before}");
    assert_eq!(party.client(0).stats().corrections, 0);
}

#[test]
fn the_crate_is_the_servers_and_both_see_it_carried_and_thrown() {
    let mut party = Party::new();
    let node = party.games[0].scene.graph.find_by_name_from_root("Crate to carry").unwrap().1;
    let start = place(node);
    let (id, feet) = (party.id(0), start + DVec3::new(0.0, -0.3, -1.2));
    let (loadout, world) =
        (party.client(0).rules().unwrap().loadout.clone(), party.client(0).world());
    let body = Body::at(Placement { feet, yaw: 0.0 }, &loadout.context(world));
    *party.served.host.server.body_mut(id).unwrap() = body;
    party.run(1.0).key(Key::KeyF, true).key(Key::KeyF, false).run(1.0);
    let solid = party.games[0].body().carrying().unwrap();

    party.key(Key::KeyW, true).run(1.0);
    let carrier = party.remote(&id.to_string()).unwrap().global_position();
    let [own, seen] = party.crates();
    assert_near((seen - carrier).xz().norm(), 0.87, 0.1);
    assert_near(
        (own - party.games[0].scene.graph[party.games[0].player].global_position()).y,
        1.05,
        0.1,
    );

    party.key(Key::KeyW, false).key(Key::KeyG, true).run(5.0);
    let [own, seen] = party.crates();
    assert!((own - seen).norm() < 0.002 && (own - carrier).xz().norm() > 4.0, "{own} {seen}");
    let (_, pose): (_, DAffine3) = party.client(1).props().find(|it| it.0 == solid).unwrap();
    assert_near(pose.transform_point3(start).x, own.x.into(), 0.01);

    // Alone again, physics takes it up where it lies.
    let game = &mut party.games[1];
    game.runtime.leave(&mut game.scene.graph);
    assert_near((party.run(1.0).crates()[1] - seen).norm(), 0.0, 0.01);
}

/// Where the player is on each of 2 s of ticks of walking into a gym crate, or ball, from 2 m short of it.
/// With `has_rider`, the other player stands on it.
fn push(name: &str, aside: f64, conditions: Option<Conditions>, has_rider: bool) -> Vec<DVec3> {
    let mut party = Party::with(conditions.unwrap_or_default());
    // The crates settle first.
    party.run(if has_rider { 3.0 } else { 0.0 });
    let graph = &party.games[0].scene.graph;
    let lane = graph.find_by_name_from_root("Crates").unwrap();
    let (centre, ahead) =
        (place(graph.find_by_name(lane.0, name).unwrap().1), lane.1.look_vector());
    let ahead = DVec3::from_array(ahead.normalize().cast().into());
    let feet = centre.with_y(0.01) - ahead * 2.0 + DVec3::Y.cross(ahead) * aside;
    let placement = Placement { feet, yaw: ahead.x.atan2(ahead.z).to_degrees() };
    let (id, loadout) = (party.id(0), party.client(0).rules().unwrap().loadout.clone());
    let body = Body::at(placement, &loadout.context(party.client(0).world()));
    *party.served.host.server.body_mut(id).unwrap() = body;
    if has_rider {
        let (id, feet) = (party.id(1), centre.with_y(2.0 * centre.y + 0.01));
        let rider =
            Body::at(Placement { feet, yaw: 0.0 }, &loadout.context(party.client(1).world()));
        *party.served.host.server.body_mut(id).unwrap() = rider;
    }
    let turn = (placement.yaw - party.games[0].body().facing) / -0.1;
    let devices = &mut party.games[0].runtime.input.devices;
    devices.handle(InputEvent::MouseMotion([turn, 0.0].into()));
    let corrections = party.run(2.0).client(0).stats().corrections;
    if conditions.is_none() {
        let game = &mut party.games[0];
        game.runtime.leave(&mut game.scene.graph);
        *game.movement().tuning = Some(athletic(game));
    }
    party.key(Key::KeyW, true);
    let path = (0..120).map(|_| party.run(1.0 / 60.0).games[0].body().feet - feet).collect();
    if conditions.is_some() {
        assert_eq!(party.client(0).stats().corrections, corrections, "{name}");
    }
    if has_rider {
        let rider = party.games[1].body().feet;
        assert!(rider.y > centre.y && (rider - centre).dot(ahead) > 0.3, "{rider}, {centre}");
    }
    path
}

fn athletic(game: &Play) -> Resource<TuningAsset> {
    block_on(game.reader.resources().request("data/tuning/athletic.tuning")).unwrap()
}

#[test]
fn pushing_a_crate_or_a_ball_at_200_ms_goes_as_it_does_alone() {
    for (name, aside, has_rider) in [
        ("Crate", 0.3, false),
        ("Big crate", 0.0, false),
        ("Big crate", 0.0, true),
        ("Ball", 0.0, false),
    ] {
        let alone = push(name, aside, None, false);
        let online = push(name, aside, Some(Conditions::new(200.0, 20.0, 5.0)), has_rider);
        // Waiting for the server would cost a round trip. The pusher is never that far ahead or behind.
        for (tick, feet) in online.iter().enumerate().take(100).skip(12) {
            let (earlier, later) = (alone[tick - 12].length(), alone[tick + 12].length());
            assert!((earlier..later).contains(&feet.length()), "{name}, tick {tick}: {feet}");
        }
    }
}

#[test]
fn bots_that_meet_all_over_the_gym_on_a_real_server_are_hardly_corrected() {
    let (project, reader) = (Project::enter().unwrap(), reader());
    let stage = project.level(&project.gym(), || &reader).unwrap();
    let (level, mut options) = (stage.live.level.clone(), HostOptions::default());
    options.bind.set_port(0);
    options.allow_teleports = true;
    let rules = Rules::new("gym", project.loadout(&project.chosen_tuning(None).unwrap()).unwrap());
    let mut served = Served::open(stage, "gym", rules, &options).unwrap();
    let conditions = Conditions::new(200.0, 20.0, 5.0);
    let mut bots = BotSwarm::open(level, served.host.address(), None, 6, conditions).unwrap();
    // Each of the eight meetings lasts 20 s.
    let (seconds, mut pushes, mut overlaps) = (160, 0, Overlaps::default());
    for _ in 0..seconds * 60 {
        bots.frame(1.0 / 60.0);
        served.tick();
        overlaps.measure(&served.host.server, served.world());
        pushes += served
            .host
            .server
            .players()
            .flat_map(|it| it.2)
            .filter(|it| it.name() == "push")
            .count();
    }
    assert!(overlaps.lengths.len() > 10 && overlaps.longest <= 0.5, "{overlaps:?}");
    let report = bots.report();
    assert!(report.connected == 6 && report.touching > 0.2 && pushes > 200, "{pushes} {report:?}");
    assert!(
        report.corrections_over_1cm <= 6 * seconds / 60 && report.max_correction_m <= 0.1,
        "{report:?}"
    );
}
