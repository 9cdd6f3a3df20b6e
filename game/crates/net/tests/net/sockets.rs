//! Real sockets on loopback, which delivers at once, so time can still be simulated.

use std::{
    net::{SocketAddr, UdpSocket},
    thread,
    time::{Duration, Instant},
};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

struct SocketRig {
    host: Option<Host>,
    world: World,
    connections: Vec<Connection>,
}

impl SocketRig {
    fn new(access: Access, max_clients: usize) -> Self {
        let options = changed(HostOptions::default(), |it| {
            it.allow_teleports = true;
            it.bind = ([127, 0, 0, 1], 0).into();
            it.access = access;
            it.max_clients = max_clients;
        });
        let host = Host::open(&options, &yard(), "yard", rules()).unwrap();
        Self { host: Some(host), world: yard().world, connections: Vec::new() }
    }

    fn host(&self) -> &Host {
        self.host.as_ref().unwrap()
    }

    fn join(&mut self, address: SocketAddr, invite: Option<Invite>) -> &mut Self {
        self.connections.push(Connection::open(Client::new(&yard()), address, invite).unwrap());
        self
    }

    fn run(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * RATE).round() as u32 {
            for connection in &mut self.connections {
                for _ in 0..connection.begin_frame(1.0 / RATE) {
                    let command = circling(connection.client.tick() * 3);
                    connection.client.play(|character, context| character.tick(&command, context));
                }
                connection.client.draw(1.0 / RATE);
                connection.end_frame();
            }
            self.host.iter_mut().for_each(|host| host.run(&mut self.world));
        }
        self
    }

    /// Runs no frames for `seconds` of the server's time, which passes four times as fast as real
    /// time, and then one long frame.
    fn stall(&mut self, seconds: f64) -> &mut Self {
        let (mut stalled, began) = (std::mem::take(&mut self.connections), Instant::now());
        for _ in 0..(seconds * 10.0) as u32 {
            self.run(0.1);
            thread::sleep(Duration::from_millis(25));
        }
        let dt = seconds.max(began.elapsed().as_secs_f64());
        stalled.iter_mut().for_each(|connection| _ = connection.begin_frame(dt));
        self.connections = stalled;
        self
    }

    fn endings(&self) -> Vec<Option<Ending>> {
        self.connections.iter().map(|it| it.client.ending().cloned()).collect()
    }
}

#[test]
fn only_loopback_is_open_unless_a_server_is_told_otherwise() {
    let needs = |access: Access, address: &str| access.needs_invite(resolve(address).unwrap());
    assert!(HostOptions::default().bind.ip().is_loopback());
    for address in ["127.0.0.1", "[::1]:5", "::ffff:127.0.0.1"] {
        assert!(!needs(Access::default(), address) && needs(Access::Invited, address));
    }
    for address in ["0.0.0.0:7717", "::", "192.0.2.7"] {
        assert!(needs(Access::default(), address) && !needs(Access::Open, address));
    }
    assert!(resolve("127.0.0.1:port").unwrap_err().contains("is not an address"));
}

#[test]
fn an_invited_server_admits_only_its_own_invite_and_each_failure_is_named() {
    let mut rig = SocketRig::new(Access::Invited, 1);
    let (address, invite) = (rig.host().address(), rig.host().invite());
    rig.join(address, Some(Invite::issue())).join(address, None).run(0.5);
    rig.join(address, invite).run(0.5).join(address, invite).run(5.0);
    let unanswered = |had_invite| Some(Ending::Unanswered { had_invite });
    assert_eq!(rig.endings(), [unanswered(true), unanswered(false), None, Some(Ending::Full)]);

    rig.host = None;
    assert_eq!(rig.run(0.1).endings()[2], Some(Ending::Closed));
    assert_eq!(rig.join(address, None).run(5.5).endings()[4], Some(Ending::Absent));
}

#[test]
fn a_player_who_leaves_frees_their_slot_at_once_and_one_who_vanishes_in_ten_seconds() {
    let mut rig = SocketRig::new(Access::ByAddress, 1);
    let address = rig.host().address();
    rig.join(address, None).run(1.0).connections.clear();
    assert_eq!(rig.join(address, None).run(1.0).endings(), [None]);
    let mut silent = rig.connections.pop().unwrap();
    assert_eq!(rig.run(9.0).host().server.players().count(), 1);
    assert_eq!(rig.run(1.5).host().server.players().count(), 0);
    silent.begin_frame(10.5);
    assert_eq!(silent.client.ending(), Some(&Ending::TimedOut));
}

#[test]
fn players_whose_games_run_no_frames_keep_their_slots_and_play_on_afterwards() {
    let mut rig = SocketRig::new(Access::ByAddress, 2);
    let address = rig.host().address();
    // The second has not had a single frame.
    rig.join(address, None).run(1.0).join(address, None).stall(12.0).run(3.0);
    assert_eq!(rig.endings(), [None, None]);
    assert_eq!(rig.host().server.players().count(), 2);

    let invented = rig.host().server.invented();
    assert_eq!(rig.run(1.0).host().server.invented(), invented, "commands come in time again");
    assert!(rig.connections[0].client.stats().loss < 0.01, "a stall is not packet loss");
}

#[test]
fn a_port_that_is_taken_is_named() {
    let rig = SocketRig::new(Access::ByAddress, 1);
    let options = changed(HostOptions::default(), |it| it.bind = rig.host().address());
    let refusal = Host::open(&options, &yard(), "yard", rules()).err().unwrap();
    assert!(refusal.contains("another program is using that port"), "{refusal}");
}

/// One player's packets go by way of a relay, as they would by way of a router.
#[test]
fn traffic_is_encrypted_survives_duplicates_and_junk_and_matches_the_stats() {
    let mut rig = SocketRig::new(Access::Invited, 8);
    let (server, invite) = (rig.host().address(), rig.host().invite());
    let relay = UdpSocket::bind("127.0.0.1:0").unwrap();
    relay.set_nonblocking(true).unwrap();
    rig.join(relay.local_addr().unwrap(), invite);
    (1..8).for_each(|_| _ = rig.join(server, invite));

    let (mut player, mut down, mut buffer) = (server, 0, [0; 1500]);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..1200 {
        rig.run(1.0 / RATE);
        while let Ok((length, sender)) = relay.recv_from(&mut buffer) {
            let packet = &buffer[..length];
            assert!(!packet.windows(4).any(|word| word == rules().name.as_bytes()));
            if sender == server {
                // With the headers of UDP and IPv4.
                down += length + 28;
            } else {
                player = sender;
            }
            let onward = if sender == server { player } else { server };
            // Netcode reads the length of a packet's number from its first byte, and trusts it.
            let junk =
                [&[random.r#gen()], &packet[1..random.gen_range(1..=length.min(30))]].concat();
            for bytes in [packet, packet, &packet[length / 2..], &junk, &[]] {
                relay.send_to(bytes, onward).unwrap();
            }
        }
    }
    let client = &rig.connections[0].client;
    assert_eq!(
        (client.remotes().count(), client.stats().corrections, client.ending()),
        (7, 0, None)
    );
    assert_near(client.stats().bytes_down as f64 / down as f64, 1.0, 0.05);
    assert!(down < 20 * 10_000, "{down}");
}
