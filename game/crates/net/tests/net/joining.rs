use super::{
    protocol::{PROTOCOL, ToServer, encode},
    *,
};

fn idle_script() -> ClientScript {
    Box::new(|client| _ = client.play(|character, context| character.tick(&idle(), context)))
}

#[test]
fn joining_late_and_rejoining_cost_no_correction_and_take_the_lowest_free_number() {
    let mut net = net(1);
    net.join(link(100.0, 5.0), from(STAIRS, circling).0);
    net.run(30.0).join(link(100.0, 5.0), from(TURNTABLE, circling).0);
    assert_eq!(net.run(3.0).client(0).remotes().count(), 1);

    net.peers[0] = None;
    net.server.leave(0);
    assert_eq!(net.run(1.5).client(1).remotes().count(), 0);
    net.join(link(100.0, 5.0), from(LIFT, circling).0);
    net.run(3.0);
    assert_eq!([1, 2].map(|it| net.client(it).id().unwrap().0), [1, 0]);
    assert!(net.clients().all(|it| it.remotes().count() == 1 && it.stats().corrections == 0));
}

#[test]
fn a_late_joiner_learns_where_a_crate_has_come_to_rest() {
    let mut net = net(1);
    let solid = net.world.dynamic_poses().next().unwrap().0;
    net.world.place(solid, DAffine3::from_translation(DVec3::X * 7.0));
    net.run(5.0).join(link(100.0, 20.0), idle_script());
    let client = net.run(2.0).client(0);
    let (_, drawn) = client.props().next().unwrap();
    assert!([drawn, client.world().pose(solid)].iter().all(|it| it.translation == DVec3::X * 7.0));
}

#[test]
fn players_start_apart_and_on_the_floor() {
    let mut net = net(1);
    (0..8).for_each(|_| _ = net.join(link(0.0, 0.0), idle_script()));
    let bodies: Vec<_> = net.run(1.0).server.players().map(|(_, body, _)| *body).collect();
    let neighbours = |a: &Body| bodies.iter().filter(|b| a.feet.distance(b.feet) < 2.0).count();
    assert!(bodies.len() == 8 && bodies.iter().all(|it| it.is_grounded() && neighbours(it) == 1));
}

#[test]
fn in_a_small_room_they_join_apart_and_inside_the_walls_wherever_the_others_stand() {
    let wall = |side: f64| {
        [
            block([side * 2.0 - 0.1, 0.0, -2.0], [side * 2.0 + 0.1, 3.0, 2.0]),
            block([-2.0, 0.0, side * 2.0 - 0.1], [2.0, 3.0, side * 2.0 + 0.1]),
        ]
    };
    let start = Station::new(String::new(), Placement::default(), Vec::new(), Claim::Checkpoint);
    let level = Level::new(
        World::new([[floor()].into(), [-1.0, 1.0].map(wall).concat()].concat()),
        vec![start],
    );
    let mut net = SimulatedNetwork::new(&level, rules(), 8, 1);
    let second_home = net_level::NetLevel::of(&level).home(PlayerId(1)).feet;
    net.join(link(0.0, 0.0), idle_script());
    net.run(0.5).server.body_mut(PlayerId(0)).unwrap().feet += second_home.with_y(0.0);
    (1..8).for_each(|_| _ = net.join(link(0.0, 0.0), idle_script()));
    let feet: Vec<_> = net.run(1.0).server.players().map(|(_, body, _)| body.feet).collect();
    assert!(feet.len() == 8 && feet.iter().all(|it| it.abs().max_element() < 1.5), "{feet:?}");
    assert_eq!(net.overlaps.deepest, 0.0);
}

#[test]
fn a_server_allows_no_teleport_until_it_is_told_to() {
    let mut net = net(1);
    net.server = Server::new(&yard(), "yard", rules(), 8);
    net.join(link(100.0, 0.0), from(STAIRS, |_| idle()).0);
    assert!(!net.run(1.0).client(0).may_teleport());
    // A client that asks all the same is not obeyed.
    let teleport = Some(protocol::Teleport::Station(STAIRS as u16));
    let inputs = vec![protocol::Input { teleport, ..Default::default() }];
    let inputs = protocol::Inputs { stamp: 0, edition: 0, first: net.client(0).tick() + 1, inputs };
    net.server.receive(0, &encode(&ToServer::Inputs(inputs)), &net.world);
    assert_eq!(net.run(1.0).server_body(0).feet.x, 0.0);

    net.server.allow_teleports(true);
    net.run(0.5).peer(0).client.go_to_station(STAIRS);
    assert_eq!((net.run(1.0).server_body(0).feet.x, net.client(0).stats().corrections), (-60.0, 0));
}

#[test]
fn each_refusal_and_each_silence_has_its_own_ending() {
    let mut net = SimulatedNetwork::new(&yard(), rules(), 1, 1);
    let mut edited = yard();
    edited.world.insert(block([0.0; 3], [0.1; 3]));
    net.join(link(100.0, 20.0), idle_script());
    net.run(2.0).join(link(100.0, 20.0), idle_script());
    net.join(link(100.0, 20.0), idle_script()).client = Client::new(&edited);
    net.join(link(0.0, 100.0), idle_script());
    net.run(2.0).peer(0).conditions.loss = 100.0;
    assert_eq!(net.run(2.5).client(0).ending(), None);
    let endings: Vec<_> = net.run(3.0).clients().map(|it| it.ending().cloned().unwrap()).collect();
    let unanswered = Ending::Unanswered { had_invite: false };
    assert_eq!(endings, [Ending::Lost, Ending::Full, Ending::Level("lab".into()), unanswered]);
}

#[test]
fn another_protocol_is_told_so_in_bytes_that_no_version_may_change() {
    let (mut net, mut client) = (net(1), Client::new(&yard()));
    let hello = encode(&ToServer::Hello { protocol: 99, level: 5, stamp: 7 });
    assert_eq!(hello, [0, 99, 5, 7]);
    net.server.receive(1, &hello, &net.world);
    assert_eq!(net.server.outbox, [(1, vec![0, 0, PROTOCOL as u8])]);
    client.advance(0.1, [[0, 0, 99]]);
    assert!(client.ending().unwrap().to_string().contains("a newer Footwork"));
}

#[test]
fn an_invite_is_read_as_people_type_it_and_any_typo_is_caught() {
    let invite = Invite::issue();
    let text = invite.to_string();
    let sloppy = text.to_lowercase().replace('-', " ").replace('0', "o").replace('1', "l");
    assert!(format!(" {sloppy}\r\n").parse() == Ok(invite) && invite != Invite::issue());
    for at in (0..text.len()).filter(|at| at % 6 != 5) {
        let other = if &text[at..=at] == "7" { "8" } else { "7" };
        assert!([&text[..at], other, &text[at + 1..]].concat().parse::<Invite>().is_err());
    }
    assert!(["", "é", &text[1..]].iter().all(|text| text.parse::<Invite>().is_err()));
}
