//! Players who touch each other, and crates.

use std::sync::Arc;

use footwork_tools::bots::{Contact, Meeting, Meetings};
use glam::DVec2;

use super::{
    protocol::{Input, Inputs, Prop, Teleport, ToServer, encode},
    *,
};

const WIDTH: f64 = 0.84;

fn station(x: f64, z: f64) -> Station {
    let placement = Placement { feet: DVec3::new(x, 0.0, z), yaw: 0.0 };
    Station::new(String::new(), placement, Vec::new(), Claim::Checkpoint)
}

/// A corridor along Z with no room to pass, and a wall across it at 12 m. Its stations are at 0 and 10 m.
fn corridor() -> Level {
    let solids = [
        floor(),
        block([0.5, 0.0, -5.0], [0.6, 3.0, 12.0]),
        block([-0.6, 0.0, -5.0], [-0.5, 3.0, 12.0]),
        block([-0.6, 0.0, 12.0], [0.6, 3.0, 12.02]),
    ];
    Level::new(World::new(solids), vec![station(0.0, 0.0), station(0.0, 10.0)])
}

/// A crate of one metre, 3 m ahead of the station, and a wall 15 m ahead.
fn crate_lane() -> Level {
    let solids = [
        floor(),
        block([-0.5, 0.0, 3.0], [0.5, 1.0, 4.0]).dynamic(),
        block([-5.0, 0.0, 15.0], [5.0, 3.0, 16.0]),
    ];
    Level::new(World::new(solids), vec![station(0.0, 0.0)])
}

fn bad_link(latency: f64) -> Conditions {
    Conditions::new(latency, 20.0, 5.0)
}

#[test]
fn two_who_sprint_at_each_other_stop_face_to_face_and_stay_still() {
    for (seed, latency) in [(1, 0.0), (2, 100.0), (3, 200.0)] {
        let mut net = SimulatedNetwork::new(&corridor(), rules(), 2, seed);
        for (station, way) in [(0, DVec2::Y), (1, DVec2::NEG_Y)] {
            let run = move |tick| {
                if tick < 60 { idle() } else { idle().toward(way).with(Button::Sprint) }
            };
            net.join(bad_link(latency), from(station, run).0);
        }
        let met = [net.run(6.0).server_body(0).feet.z, net.server_body(1).feet.z];
        // They leave a margin of 15 cm, and a third of a second of leaning at 0.5 m/s.
        assert!((WIDTH - 0.02..WIDTH + 0.32).contains(&(met[1] - met[0])), "{latency}: {met:?}");
        let wander =
            most((0..120).map(|_| (net.run(1.0 / RATE).server_body(0).feet.z - met[0]).abs()));
        assert!(wander < 0.02, "{latency}: {wander}");
        assert!(
            net.clients().all(|it| it.stats().corrections == 0 && it.stats().ticks_touching > 200)
        );
    }
}

#[test]
fn two_who_arrive_on_one_spot_part_within_half_a_second_whether_they_stand_or_walk_on() {
    let scripts: [fn(u64) -> Command; 2] = [|_| idle(), |_| forward()];
    for (seed, script) in (1..=10).flat_map(|seed| scripts.map(|it| (seed, it))) {
        let mut net = net(seed);
        (0..2).for_each(|_| _ = net.join(bad_link(200.0), from(OPEN, script).0));
        net.run(3.0);
        let (feet, second) = (net.server_body(0).feet, net.client(1).id().unwrap());
        net.server.body_mut(second).unwrap().feet = feet;
        net.overlaps = Default::default();
        let overlaps = &net.run(3.0).overlaps;
        assert!(overlaps.deepest > 0.7 && overlaps.longest <= 0.5, "{seed}: {overlaps:?}");
    }
}

#[test]
fn two_who_overlap_in_a_corridor_part_within_half_a_second_and_do_not_get_past_each_other() {
    for seed in 1..=10 {
        let mut net = SimulatedNetwork::new(&corridor(), rules(), 2, seed);
        for (station, way) in [(0, DVec2::Y), (1, DVec2::NEG_Y)] {
            net.join(bad_link(200.0), from(station, move |_| idle().toward(way)).0);
        }
        let middle = net.run(5.0).server_body(0).feet.midpoint(net.server_body(1).feet);
        for (index, offset) in [-0.2, 0.2].into_iter().enumerate() {
            let id = net.client(index).id().unwrap();
            net.server.body_mut(id).unwrap().feet = middle + DVec3::Z * offset;
        }
        net.overlaps = Default::default();
        let overlaps = net.run(4.0).overlaps.clone();
        assert!(overlaps.deepest > 0.3 && overlaps.longest <= 0.5, "{seed}: {overlaps:?}");
        assert!(net.server_body(1).feet.z > net.server_body(0).feet.z + WIDTH - 0.02, "{seed}");
    }
}

#[test]
fn two_who_go_through_each_other_before_they_learn_of_it_are_not_sent_back() {
    for seed in 1..=20 {
        // One walks on, and the other is put just ahead, where they set off the same way.
        let mut net = net(seed);
        (0..2).for_each(|_| _ = net.join(bad_link(200.0), from(OPEN, |_| forward()).0));
        let (feet, second) = (net.run(3.0).server_body(0).feet, net.client(1).id().unwrap());
        let body = net.server.body_mut(second).unwrap();
        (body.feet, body.velocity) = (feet + DVec3::Z * 0.02 * seed as f64, DVec3::ZERO);
        net.overlaps = Default::default();
        let overlaps = &net.run(2.0).overlaps;
        assert!(overlaps.deepest > 0.7 && overlaps.longest <= 0.5, "{seed}: {overlaps:?}");
    }
}

#[test]
fn sprinting_into_a_player_who_stands_in_the_open_never_moves_them() {
    for seed in 1..=6 {
        let stations = vec![station(0.0, 0.0), station(0.0, 6.0 + 0.04 * seed as f64)];
        let level = Level::new(World::new([floor()]), stations);
        let mut net = SimulatedNetwork::new(&level, rules(), 2, seed);
        let run = |tick| if tick < 120 { idle() } else { forward().with(Button::Sprint) };
        net.join(bad_link(200.0), from(0, run).0);
        net.join(bad_link(200.0), from(1, |_| idle()).0);
        let before = net.run(2.0).server_body(1).feet;
        assert_eq!(net.run(3.0).server_body(1).feet, before, "{seed}");
        assert!(net.client(0).stats().ticks_touching > 0);
    }
}

#[test]
fn a_teleport_goes_beside_someone_who_stands_at_the_station() {
    let mut net = net(1);
    net.join(link(100.0, 0.0), from(STAIRS, |_| idle()).0);
    net.run(1.0).join(link(100.0, 0.0), from(OPEN, |_| idle()).0);
    net.run(1.0).peer(1).client.go_to_station(STAIRS);
    let apart = net.run(1.0).server_body(0).feet.distance(net.server_body(1).feet);
    assert!((WIDTH..2.0).contains(&apart), "{apart}");
    assert_eq!((net.overlaps.deepest, net.client(1).stats().corrections), (0.0, 0));
}

#[test]
fn a_crowd_is_never_corrected_and_soon_parts_in_any_kind_of_contact() {
    let level = yard();
    let meetings = Meeting::all_in(&level, &Tuning::default());
    let kinds: Vec<_> = meetings.iter().map(|it| it.contact).collect();
    assert!(
        [Contact::Chase, Contact::Crate, Contact::Turntable].iter().all(|it| kinds.contains(it)),
        "{kinds:?}"
    );
    for (seed, meeting) in (1..).zip(meetings) {
        let mut net = SimulatedNetwork::new(&level, rules(), 8, seed).with_props(&level);
        let (contact, only) = (meeting.contact, Arc::new(Meetings::only(meeting)));
        let bots: Vec<_> = (0..6).map(|_| net.add_bot(bad_link(200.0), &only)).collect();
        net.run(20.0);
        assert!(
            bots.iter().map(|it| it.borrow().ticks_in_contact).sum::<u64>() > 200,
            "{contact:?}"
        );
        assert!(net.overlaps.longest <= 0.5, "{contact:?}: {:?}", net.overlaps);
        for stats in net.clients().map(Client::stats) {
            assert_eq!(stats.corrections_over_1cm, 0, "{contact:?}: {stats:?}");
        }
    }
}

/// Adds a player who sends `input` for every tick, whatever the server says.
fn lie(
    net: &mut SimulatedNetwork,
    level: &Level,
    ticks: u64,
    input: impl Fn(u64) -> Input,
) -> Vec<DVec3> {
    const LIAR: u64 = 99;
    let mut client = Client::new(level);
    client.advance(0.0, [[0_u8; 0]; 0]);
    net.server.receive(LIAR, &client.outbox[0], &net.world);
    let step = |tick| {
        let inputs = Inputs {
            stamp: 0,
            edition: 0,
            first: net.server.tick() + 1,
            inputs: vec![input(tick)],
        };
        net.server.receive(LIAR, &encode(&ToServer::Inputs(inputs)), &net.world);
        net.run(1.0 / RATE).server.players().last().unwrap().1.feet
    };
    (0..ticks).map(step).collect()
}

#[test]
fn lying_about_time_neither_passes_a_player_who_stands_still_nor_pushes_them_through_a_wall() {
    let ages: [fn(u64) -> u8; 4] = [|_| 0, |_| 255, |tick| tick as u8, |tick| (tick * 97) as u8];
    for (index, age) in ages.into_iter().enumerate() {
        let mut net = SimulatedNetwork::new(&corridor(), rules(), 2, 1);
        net.join(link(100.0, 0.0), from(1, |tick| if tick < 60 { forward() } else { idle() }).0);
        let against_wall = net.run(2.0).server_body(0).feet;
        let command = forward().with(Button::Sprint);
        let input = |tick| Input { command, snapshot_age: age(tick), ..Input::default() };
        let furthest = most(lie(&mut net, &corridor(), 600, input).iter().map(|it| it.z));
        assert_near(against_wall.z - furthest, WIDTH, 0.01);
        assert_eq!(net.server_body(0).feet, against_wall, "{index}");
    }
}

#[test]
fn lying_about_the_raft_that_one_has_left_does_not_move_a_player_who_stands_beside_it() {
    let mut level = corridor();
    let raft = level.world.insert(block([-0.4, 0.0, -0.4], [0.4, 0.2, 0.4]).dynamic());
    level.stations = vec![station(0.0, 0.0), station(0.0, 1.5)];
    level.stations[0].placement.feet.y = 0.2;
    let mut net = SimulatedNetwork::new(&level, rules(), 2, 1);
    net.join(link(100.0, 0.0), from(1, |_| idle()).0);
    let moved = DVec3::Z * 0.01;
    net.run(2.0).world.place(raft, DAffine3::from_translation(moved));
    // It stands on the raft, and then denies that it is there while it names a snapshot from before.
    let input = |tick: u64| Input {
        command: if tick < 10 { idle() } else { forward().with(Button::Sprint) },
        teleport: (tick == 0).then_some(Teleport::Station(0)),
        snapshot_age: tick.saturating_sub(4) as u8,
        props: Vec::from_iter((tick < 10).then(|| Prop::new(raft, moved, glam::DQuat::IDENTITY))),
        ..Input::default()
    };
    let path = lie(&mut net, &level, 60, input);
    assert_near(path[9].y, 0.2, 0.01);
    assert_near(path[59].z, 1.5 - WIDTH, 0.02);
}

#[test]
fn lying_about_a_crate_that_does_not_move_does_not_get_past_it() {
    let solid = crate_lane().world.dynamic_poses().next().unwrap().0;
    for offset in [None, Some(DVec3::X * 1.2), Some(DVec3::Y * 50.0), Some(DVec3::Z * 0.39)] {
        let mut net = SimulatedNetwork::new(&crate_lane(), rules(), 2, 1);
        let props = Vec::from_iter(offset.map(|it| Prop::new(solid, it, glam::DQuat::IDENTITY)));
        let input = |_| Input { command: forward(), props: props.clone(), ..Input::default() };
        let furthest = most(lie(&mut net, &crate_lane(), 300, input).iter().map(|it| it.z));
        assert!((2.5..3.0).contains(&furthest), "{offset:?}: {furthest}");
    }
}

#[test]
fn a_pushed_crate_moves_as_soon_and_as_far_at_200_ms_as_with_no_latency() {
    let path = |conditions| {
        let mut net = SimulatedNetwork::new(&crate_lane(), rules(), 1, 1).with_props(&crate_lane());
        let (mut script, _) = from(0, |tick| if tick < 60 { idle() } else { forward() });
        let path = Rc::new(RefCell::new(Vec::new()));
        let log = path.clone();
        net.join(
            conditions,
            Box::new(move |client| {
                script(client);
                log.borrow_mut().push(client.character().unwrap().body().feet.z);
            }),
        );
        assert_eq!(net.run(9.0).client(0).stats().corrections, 0);
        path.take()
    };
    let (near, far) = (path(link(0.0, 0.0)), path(bad_link(200.0)));
    // It ends with the crate against the wall.
    assert_near(far[far.len() - 1], 15.0 - 1.0 - WIDTH / 2.0, 0.05);
    let apart = most(near.iter().zip(&far).map(|(a, b)| (a - b).abs()));
    // The two differ by no more than a walk goes between two snapshots.
    assert!(apart < Tuning::default().walk_speed / 20.0, "{apart}");
}

#[test]
fn a_crate_that_the_server_moves_carries_its_rider_with_no_correction() {
    let mut level = crate_lane();
    level.stations[0].placement.feet = DVec3::new(0.0, 1.0, 3.5);
    let solid = level.world.dynamic_poses().next().unwrap().0;
    let mut net = SimulatedNetwork::new(&level, rules(), 1, 1);
    net.join(bad_link(200.0), from(0, |_| idle()).0);
    net.run(2.0);
    for tick in 1..=180 {
        net.world.place(solid, DAffine3::from_translation(DVec3::X * 2.0 * f64::from(tick) / RATE));
        net.run(1.0 / RATE);
    }
    assert!(
        net.run(2.0).server_body(0).feet.abs_diff_eq(DVec3::new(6.0, 1.0, 3.5), 0.02),
        "{:?}",
        net.server_body(0)
    );
    assert_eq!(net.client(0).stats().corrections, 0);
}

#[test]
fn sprinting_at_a_light_crate_that_something_holds_back_causes_no_correction() {
    let mut level = crate_lane();
    let solid = level.world.dynamic_poses().next().unwrap().0;
    level.prop_physics.entry(solid).or_default().mass = 5.0;
    let mut net = SimulatedNetwork::new(&level, rules(), 1, 1);
    let sprint = |tick| if tick < 60 { idle() } else { forward().with(Button::Sprint) };
    net.join(bad_link(200.0), from(0, sprint).0);
    net.run(0.5);
    let mut furthest = 0.0_f64;
    for tick in 1..=300 {
        // It only creeps, as when another player pushes from the far side.
        net.world.place(solid, DAffine3::from_translation(DVec3::Z * 0.1 * f64::from(tick) / RATE));
        furthest = furthest.max(net.run(1.0 / RATE).server_body(0).feet.z);
    }
    assert!(furthest > 3.0 - WIDTH / 2.0 + 1.5, "{furthest}");
    assert_eq!(net.client(0).stats().corrections_over_1cm, 0);
}

/// Pushes the crate for two seconds, with a second player standing `ahead` of its middle if that is given.
/// Returns how far it went.
fn push_with_rider(conditions: Conditions, push: Command, ahead: Option<f64>) -> f64 {
    let mut level = crate_lane();
    level.stations.push(station(0.0, 3.5 + ahead.unwrap_or(-7.0)));
    level.stations[1].placement.feet.y = ahead.map_or(0.0, |_| 1.0);
    let mut net = SimulatedNetwork::new(&level, rules(), 2, 1).with_props(&level);
    net.join(
        conditions,
        from(0, move |tick| if (120..240).contains(&tick) { push } else { idle() }).0,
    );
    net.join(conditions, from(1, |_| idle()).0);
    let (solid, rider) =
        (level.world.dynamic_poses().next().unwrap().0, net.run(8.0).server_body(1));
    let middle = net.world.bounds_of(solid).unwrap().center();
    let off = ahead.map_or(0.0, |it| rider.feet.distance(middle + DVec3::new(0.0, 0.5, it)));
    assert!(off < 0.1, "{conditions:?}, {ahead:?}: {middle}, {}", rider.feet);
    assert!(net.clients().all(|it| it.stats().corrections_over_1cm == 0));
    middle.z - 3.5
}

#[test]
fn a_crate_with_a_rider_is_pushed_as_far_as_one_without_and_the_rider_stays_put() {
    for push in [forward(), forward().with(Button::Sprint)] {
        for (latency, ahead) in [(0.0, 0.0), (100.0, 0.0), (200.0, 0.0), (200.0, 0.25)] {
            let [alone, ridden] =
                [None, Some(ahead)].map(|it| push_with_rider(bad_link(latency), push, it));
            assert!(alone > 2.0, "{alone}");
            assert!((ridden - alone).abs() < 0.05 * alone, "{latency}, {ahead}: {ridden}, {alone}");
        }
    }
}

#[test]
fn on_a_raft_that_the_server_moves_one_player_walks_up_to_another_and_neither_is_shoved() {
    let raft = block([-2.0, 0.0, -2.0], [2.0, 0.3, 6.0]).dynamic();
    let mut stations = vec![station(0.0, 0.0), station(0.0, 4.0)];
    stations.iter_mut().for_each(|it| it.placement.feet.y = 0.3);
    let level = Level::new(World::new([floor(), raft]), stations);
    let solid = level.world.dynamic_poses().next().unwrap().0;
    let velocities = [DVec3::Z * 3.0, DVec3::Z * -3.0, DVec3::X * 3.0];
    for (velocity, jumps) in velocities.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut net = SimulatedNetwork::new(&level, rules(), 2, 1);
        net.join(bad_link(200.0), from(0, |tick| if tick < 150 { idle() } else { forward() }).0);
        // Once the two have met, the second may jump on the spot.
        let jump = move |tick| {
            if jumps && (250..260).contains(&tick) { idle().with(Button::Jump) } else { idle() }
        };
        net.join(bad_link(200.0), from(1, jump).0);
        net.run(2.0);
        for tick in 1..=240 {
            net.world.place(solid, DAffine3::from_translation(velocity * f64::from(tick) / RATE));
            net.run(1.0 / RATE);
        }
        net.run(2.0);
        let [walker, stander] = [0, 1].map(|it| net.server_body(it).feet - velocity * 4.0);
        // A jump may lose one tick of the raft's travel.
        let slack = if jumps { velocity.length() / RATE } else { 0.0 };
        assert!(
            stander.abs_diff_eq(DVec3::new(0.0, 0.3, 4.0), 0.02 + slack),
            "{velocity}: {stander}"
        );
        // The walker may slip round one who has jumped.
        assert!(
            jumps || walker.abs_diff_eq(stander - DVec3::Z * WIDTH, 0.03),
            "{velocity}: {walker}"
        );
        assert!(net.clients().all(|it| it.stats().corrections_over_1cm == 0));
    }
}
