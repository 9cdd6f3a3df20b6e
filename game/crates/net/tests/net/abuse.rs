//! Messages that no honest end would send.

use std::env;

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{
    protocol::{
        Input, Inputs, MAX_CLIENT_MESSAGE, MAX_SERVER_MESSAGE, ScriptState, ToClient, ToServer,
        encode,
    },
    *,
};

/// A server and one client, with the wire between them in the test's hands.
struct Wire {
    server: Server,
    world: World,
    client: Client,
    driver: ClientScript,
    /// All that has gone each way.
    up: Vec<Vec<u8>>,
    down: Vec<Vec<u8>>,
}

impl Wire {
    fn new(driver: ClientScript) -> Self {
        let (level, up, down) = (yard(), Vec::new(), Vec::new());
        let (mut server, client) = (Server::new(&level, "yard", rules(), 4), Client::new(&level));
        server.allow_teleports(true);
        Self { server, world: level.world, client, driver, up, down }
    }

    /// One tick, in which the client also hears `forged`.
    fn tick(&mut self, forged: &[Vec<u8>]) {
        let own = self.server.outbox.drain(..).filter(|(peer, _)| *peer == 0);
        let own: Vec<_> = own.map(|(_, bytes)| bytes).collect();
        for _ in 0..self.client.advance(1.0 / RATE, own.iter().chain(forged)) {
            (self.driver)(&mut self.client);
        }
        self.client.draw(1.0 / RATE);
        self.down.extend(own);
        for bytes in self.client.outbox.drain(..) {
            self.server.receive(0, &bytes, &self.world);
            self.up.push(bytes);
        }
        self.server.run(&mut self.world);
    }

    fn run(mut self, ticks: u32) -> Self {
        (0..ticks).for_each(|_| self.tick(&[]));
        self
    }

    fn body(&self) -> Body {
        *self.server.players().next().unwrap().1
    }

    /// A rough measure of the memory that a client or server holds.
    fn debug_size(end: &impl std::fmt::Debug) -> usize {
        format!("{end:?}").len()
    }
}

fn inputs(first: u64, count: usize, command: Command) -> Vec<u8> {
    let inputs = vec![Input { command, ..Input::default() }; count];
    encode(&ToServer::Inputs(Inputs { stamp: 0, edition: 0, first, inputs }))
}

/// A real message with bytes changed, cut out, spliced in, or made into awkward numbers.
fn mangled(real: &[Vec<u8>], random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = real.choose(random).unwrap().clone();
    for _ in 0..random.gen_range(1..4) {
        let at = random.gen_range(0..=bytes.len());
        let end = (at + random.gen_range(1..9)).min(bytes.len());
        let number = *[f64::NAN, f64::INFINITY, 1e300, -1e9, 5e-324].choose(random).unwrap();
        match random.gen_range(0..9) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 => drop(bytes.splice(at..end, number.to_le_bytes())),
            3 => drop(bytes.splice(at..at, vec![0xFF; random.gen_range(1..10)])),
            4 => bytes.extend_from_slice(real.choose(random).unwrap()),
            5 => bytes[at..end].fill_with(|| random.r#gen()),
            6 => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte = random.r#gen()),
            _ => {
                bytes.iter_mut().skip(at).take(1).for_each(|it| *it ^= 1 << random.gen_range(0..8))
            }
        }
    }
    bytes
}

#[test]
fn a_client_that_sends_too_fast_gains_no_speed_and_fills_no_memory() {
    let mut wire = Wire::new(from(OPEN, |_| forward()).0).run(60);
    let (start, mut next) = (wire.body().feet.z, wire.client.tick() + 1);
    let mut sizes = Vec::new();
    for _ in 0..300 {
        for _ in 0..10 {
            wire.server.receive(0, &inputs(next, REDUNDANT_COMMANDS, forward()), &wire.world);
            next += REDUNDANT_COMMANDS as u64;
        }
        wire.server.run(&mut wire.world);
        wire.server.outbox.clear();
        sizes.push(Wire::debug_size(&wire.server));
    }
    assert!(wire.body().feet.z - start <= 5.0 * Tuning::default().walk_speed + 1e-9);
    assert!(wire.body().feet.z - start > 3.0 * Tuning::default().walk_speed);
    assert!(sizes[10..].iter().all(|&debug_size| debug_size <= sizes[9] * 11 / 10));
}

#[test]
fn holding_commands_back_and_sending_them_at_once_gains_nothing_either() {
    let mut wire = Wire::new(from(OPEN, |_| idle()).0).run(60);
    let (start, first) = (wire.body().feet.z, wire.client.tick() + 1);
    (0..120).for_each(|_| wire.server.run(&mut wire.world));
    for batch in 0..15 {
        wire.server.receive(
            0,
            &inputs(first + 8 * batch, REDUNDANT_COMMANDS, forward()),
            &wire.world,
        );
    }
    wire.server.run(&mut wire.world);
    let owed = (COMMAND_TIMEOUT_TICKS + 1) as f64 / RATE * Tuning::default().walk_speed;
    assert!((0.1..owed).contains(&(wire.body().feet.z - start)));
}

#[test]
fn replayed_messages_change_nothing_at_either_end() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let [mut replayed, honest] =
        [60, 900].map(|ticks| Wire::new(random_tour(&yard(), 1.0, 1)).run(ticks));
    for _ in 60..900 {
        for bytes in replayed.up.choose_multiple(&mut random, 4) {
            replayed.server.receive(0, bytes, &replayed.world);
        }
        let old: Vec<_> = replayed.down.choose_multiple(&mut random, 4).cloned().collect();
        replayed.tick(&old);
    }
    assert_eq!((replayed.body(), replayed.client.stats().corrections), (honest.body(), 0));
    assert_eq!(replayed.client.stats().buffered, honest.client.stats().buffered);
}

#[test]
fn oversized_messages_and_numbers_that_are_not_finite_are_dropped() {
    assert!(ToServer::decode(&inputs(1, REDUNDANT_COMMANDS, forward())).is_some());
    for bytes in [
        inputs(1, REDUNDANT_COMMANDS + 1, idle()),
        inputs(1, 0, idle()),
        inputs(u64::MAX, 1, idle()),
    ] {
        assert_eq!(ToServer::decode(&bytes), None);
    }
    // A list that claims to have a billion billion entries, and messages that are too long.
    assert_eq!(ToServer::decode(&[&[1, 0, 0, 1][..], &[0xFF; 8], &[0x0F]].concat()), None);
    assert!(
        ToServer::decode(&[0; MAX_CLIENT_MESSAGE + 1]).is_none()
            && ToClient::decode(&[0; MAX_SERVER_MESSAGE + 1]).is_none()
    );

    let spoilers: [fn(&mut Body); 5] = [
        |body| body.feet.x = f64::NAN,
        |body| body.velocity.y = f64::INFINITY,
        |body| body.velocity.x = 1e5,
        |body| body.feet.z = 1e300,
        |body| body.recovery = f64::NAN,
    ];
    for spoil in spoilers {
        let mut wire = Wire::new(from(OPEN, circling).0).run(90);
        let Some(ToClient::Welcome(mut welcome)) = ToClient::decode(&wire.down[0]) else {
            panic!()
        };
        spoil(&mut welcome.body);
        assert_eq!(ToClient::decode(&encode(&ToClient::Welcome(welcome))), None);
        let (_, bytes) = wire.server.outbox.pop().unwrap();
        let Some(ToClient::Snapshot(mut snapshot)) = ToClient::decode(&bytes) else { panic!() };
        spoil(&mut snapshot.body);
        wire.tick(&[encode(&ToClient::Snapshot(snapshot))]);
        assert!(wire.client.servers_body().unwrap().is_valid());
        assert_eq!(wire.run(60).client.stats().corrections, 0);
    }
}

/// `FOOTWORK_FUZZ_ROUNDS` makes it a longer run.
#[test]
fn mangled_messages_never_panic_an_end_or_make_it_grow() {
    let rounds = env::var("FOOTWORK_FUZZ_ROUNDS").map_or(40, |it| it.parse().unwrap());
    let (mut understood, mut sent, mut rides) = (0_u64, 0_u64, 0);
    for seed in 0..rounds {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        // At the crate, inputs have its pose in them.
        let at_crate =
            from(CRATE, |tick| if tick < 60 { forward() } else { idle().with(Button::Interact) }).0;
        let (is_riding, tour) = (seed % 16 >= 12, random_tour(&yard(), 0.5, seed));
        let driver = if seed % 4 < 2 { tour } else { at_crate };
        let mut wire =
            Wire::new(if is_riding { from(CRATE, |_| idle()).0 } else { driver }).run(20);
        let mut animator = footwork_animation::Animator::new(mannequin());
        animator.play(&footwork_animation::ClipRequest::upper_body("Attack")).unwrap();
        let scripts = ScriptState { clips: animator.packed_clips(), is_ragdoll: false, value: 100 };
        wire.server.set_script_state(PlayerId(0), scripts);
        // A second player, so that snapshots have someone else in them.
        wire.server.receive(1, &wire.up[0], &wire.world);
        wire.server.receive(1, &inputs(25, 1, forward()), &wire.world);
        if is_riding {
            // The first is on the crate, which will move. The second is on it too, or beside it.
            for id in 0..2 {
                let feet = DVec3::new(20.0, 0.61, -58.7);
                let body =
                    Body::at(Placement { feet, yaw: 0.0 }, &rules().loadout.context(&wire.world));
                let offset = DVec3::X * f64::from(id) * f64::from(seed % 4 < 2) * 1.2;
                *wire.server.body_mut(PlayerId(id)).unwrap() =
                    changed(body, |it| it.feet += offset);
            }
        }
        let (mut wire, mut newcomer) = (wire.run(20), Client::new(&yard()));
        let sizes = [Wire::debug_size(&wire.server), Wire::debug_size(&wire.client)];
        for _ in 0..200 {
            for peer in [0, 1, 1, 2] {
                let recent = if peer == 2 { &wire.up[..] } else { &wire.up[wire.up.len() - 5..] };
                let bytes = mangled(recent, &mut random);
                understood += u64::from(ToServer::decode(&bytes).is_some());
                wire.server.receive(peer, &bytes, &wire.world);
            }
            // Half of the rounds spare the client, which goes on giving the server real work.
            let newest = wire.server.outbox.iter().map(|(_, bytes)| bytes.clone());
            let real: Vec<_> = newest.chain([wire.down[0].clone()]).collect();
            rides += real.iter().filter(|it| matches!(ToClient::decode(it), Some(ToClient::Snapshot(it)) if it.ride.is_some())).count();
            let forged: Vec<_> = (0..4 * (seed % 2)).map(|_| mangled(&real, &mut random)).collect();
            understood += forged.iter().filter(|it| ToClient::decode(it).is_some()).count() as u64;
            sent += 4 + forged.len() as u64;
            for _ in 0..newcomer.advance(1.0 / RATE, &forged) {
                newcomer.play(|character, context| character.tick(&forward(), context));
            }
            newcomer.draw(1.0 / RATE);
            newcomer.outbox.clear();
            if !forged.is_empty() && random.gen_bool(0.5) {
                wire.server.outbox.clear();
            }
            if seed % 8 >= 4 {
                let solid = wire.world.dynamic_poses().next().unwrap().0;
                wire.world.place(
                    solid,
                    DAffine3::from_translation(DVec3::X * random.gen_range(0.0..0.1)),
                );
            }
            wire.tick(&forged);
        }
        assert!(wire.server.players().all(|(_, body, _)| body.is_valid()), "seed {seed}");
        for client in [&wire.client, &newcomer] {
            let bodies = client.remotes().map(|it| &it.character).chain(client.character());
            assert!(bodies.into_iter().all(|it| it.pose(1.0).feet.is_finite()), "seed {seed}");
        }
        let grown = [Wire::debug_size(&wire.server), Wire::debug_size(&wire.client)];
        assert!(grown[0] < sizes[0] + 200_000 && grown[1] < sizes[1] + 2_000_000, "seed {seed}");
    }
    println!("{understood} of {sent} mangled messages were understood");
    assert!(understood > sent / 20 && understood < sent / 2);
    assert!(rides > 100, "{rides}");
}
