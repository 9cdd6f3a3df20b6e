//! What a snapshot tells a player about those who are near.

use footwork_controller::math::flat;

use super::{
    protocol::{Input, Inputs, Snapshot, ToClient, ToServer, encode},
    *,
};

/// Each command reaches the server this many ticks before it is due.
const EARLY: u64 = 5;

/// Players on open floor, who start at `places` along X and all play `script`. Returns the first
/// player's snapshots, and the last player's feet after each tick.
fn play(places: &[f64], script: fn(u64) -> Command) -> (Vec<Snapshot>, Vec<DVec3>) {
    let level = Level::new(World::new([floor()]), Vec::new());
    let (mut world, mut client) = (level.world.clone(), Client::new(&level));
    let mut server = Server::new(&level, "floor", rules(), places.len());
    client.advance(0.0, [[0_u8; 0]; 0]);
    for (peer, &x) in (0..).zip(places) {
        server.receive(peer, &client.outbox[0], &world);
        server.body_mut(PlayerId(peer as u16)).unwrap().feet = DVec3::new(x, 0.005, 0.0);
    }
    let (mut snapshots, mut path) = (Vec::new(), vec![DVec3::ZERO]);
    for first in 1..=120 {
        let input = |tick| Input { command: script(tick), snapshot_age: 10, ..Input::default() };
        let inputs = (first..=first + EARLY).map(input).collect();
        let message = encode(&ToServer::Inputs(Inputs { stamp: 0, edition: 0, first, inputs }));
        (0..places.len() as u64).for_each(|peer| server.receive(peer, &message, &world));
        server.run(&mut world);
        path.push(server.players().last().unwrap().1.feet);
        for (peer, bytes) in server.outbox.drain(..) {
            if let (0, Some(ToClient::Snapshot(snapshot))) = (peer, ToClient::decode(&bytes)) {
                snapshots.push(*snapshot);
            }
        }
    }
    (snapshots, path)
}

#[test]
fn it_has_a_nearby_players_next_move_from_the_commands_that_are_waiting() {
    // No extrapolation would follow a player who starts and stops three times a second.
    let stutter = |tick: u64| if tick % 20 < 10 { forward() } else { idle() };
    let (snapshots, path) = play(&[0.0, 2.0], stutter);
    assert_eq!(snapshots.len(), 40);
    for snapshot in &snapshots[..38] {
        let (other, tick) = (snapshot.others[0], snapshot.tick as usize);
        let told = other.remote_state.feet() + other.next_move.unwrap().get();
        assert!(flat(told - path[tick + 4]).length() < 0.01, "{tick}: {told}");
    }
    assert!(path[120].z > 1.0);
    assert!(play(&[0.0, 20.0], stutter).0.iter().all(|it| it.others[0].next_move.is_none()));
}

#[test]
fn a_player_who_is_between_two_others_is_not_told_to_go_both_ways() {
    let (snapshots, _) = play(&[0.0, -0.8, 0.8], |_| idle());
    let [left, right] = [0, 1].map(|it| snapshots[0].others[it].parting.unwrap().direction());
    // Opposite directions would cancel. These leave at least half of one.
    assert!((left + right).length() > 0.5, "{left}, {right}");
}
