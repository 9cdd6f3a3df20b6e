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
fn on_a_floor_too_small_to_keep_out_of_the_way_they_still_start_apart() {
    let level = Level::new(World::new([block([-3.5, -1.0, -1.0], [3.5, 0.0, 1.0])]), Vec::new());
    let net_level = net_level::NetLevel::of(&level);
    assert_eq!(
        (net_level.room, [0, 1, 2].map(|id| net_level.home(PlayerId(id)).feet.x)),
        (1, [0.0, -3.0, 3.0])
    );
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
