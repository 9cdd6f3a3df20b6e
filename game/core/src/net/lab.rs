//! A server and its clients in one process, over seeded links, in time that is only counted.

use std::{collections::VecDeque, sync::Arc};

use glam::DVec3;

use super::{Bot, Client, Conditions, PlayerId, RATE, Routes, Rules, Server, link::Link};
use crate::{collision::World, level::Level, math::flat, movement::Button, soak::RandomPlayer};

/// A body's progress is judged only while it truly goes this fast, in m/s, and keeps this share of its
/// pace, for this many ticks on each side of the one that is drawn. Nearer to a stop or a turn than two
/// lost snapshots span, standing still is no stall.
const MOVING: f64 = 0.8;
const STEADY: f64 = 0.45;
const AROUND: usize = 9;

/// Its height is judged while it only rises or only falls for all but this many of those, at each end.
const BRIEFER: usize = 3;

/// A frame in which it is drawn making under this share of its true progress is a stall.
const STALLED: f64 = 0.2;

/// Plays a client's tick.
pub(crate) type Driver = Box<dyn FnMut(&mut Client)>;

/// Plays at random from each station in turn, for `seconds`. It picks nothing up, as no physics here
/// would move it.
pub(crate) fn tourist(level: &Level, seconds: f64, seed: u64) -> Driver {
    let (mut player, stations) = (RandomPlayer::new(&level.world, seed), level.stations.len());
    let mut commands = std::iter::repeat_with(move || player.burst())
        .filter(|burst| !burst.buttons.has(Button::Interact))
        .flat_map(|burst| (0..burst.ticks).map(move |tick| burst.command(tick)));
    Box::new(move |client| {
        let (played, visit) = (client.stats().ticks as usize, (seconds * RATE) as usize);
        if played % visit == 0 {
            client.go_to_station(played / visit % stations.max(1));
        }
        let command = commands.next().unwrap_or_default();
        client.play(|character, context| character.tick(&command, context));
    })
}

pub(crate) struct Peer {
    pub client: Client,
    pub conditions: Conditions,
    pub driver: Driver,
    /// Seconds between its frames, and when the last was and the next is due.
    pub frame: f64,
    last_frame: f64,
    pub next_frame: f64,
    up: Link<Vec<u8>>,
    down: Link<Vec<u8>>,
    /// Where it last drew each other player.
    drawn: Vec<(PlayerId, DVec3)>,
}

/// How the other players looked, in frames of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Smoothness {
    pub judged: u64,
    pub stalled: u64,
    pub backwards: u64,
    /// Who was last drawn so.
    pub last_stalled: Option<PlayerId>,
    pub last_backwards: Option<PlayerId>,
}

pub(crate) struct Lab {
    pub server: Server,
    pub world: World,
    pub peers: Vec<Option<Peer>>,
    pub smoothness: Smoothness,
    pub now: f64,
    /// Cloned for each player, since it takes a moment to make.
    newcomer: Client,
    seed: u64,
    /// Where each body truly was after each of the last ticks, the newest first.
    truth: VecDeque<Vec<(PlayerId, DVec3)>>,
}

impl Lab {
    pub fn new(level: &Level, rules: Rules, most_players: usize, seed: u64) -> Self {
        Self {
            server: Server::new(level, "lab", rules, most_players),
            world: level.world.clone(),
            peers: Vec::new(),
            smoothness: Smoothness::default(),
            now: 0.0,
            newcomer: Client::new(level),
            seed,
            truth: VecDeque::new(),
        }
    }

    pub fn join(&mut self, conditions: Conditions, driver: Driver) -> &mut Peer {
        let count = self.peers.len();
        let seed = self.seed << 20 | (count as u64) << 1;
        // No two clocks tick together, and none at quite the server's rate.
        let (frame, start) =
            ((1.0 + 0.013 * (count % 5) as f64 - 0.02) / RATE, self.now + 0.0037 * count as f64);
        self.peers.push(None);
        self.peers[count].insert(Peer {
            client: self.newcomer.clone(),
            conditions,
            driver,
            frame,
            last_frame: start,
            next_frame: start,
            up: Link::new(seed),
            down: Link::new(seed | 1),
            drawn: Vec::new(),
        })
    }

    pub fn add_bot(&mut self, conditions: Conditions, routes: &Arc<Routes>) -> &mut Peer {
        let mut bot = Bot::new(routes.clone());
        self.join(conditions, Box::new(move |client| bot.play(client)))
    }

    pub fn clients(&self) -> impl Iterator<Item = &Client> + Clone {
        self.peers.iter().flatten().map(|peer| &peer.client)
    }

    pub fn run(&mut self, seconds: f64) -> &mut Self {
        (0..(seconds * RATE).round() as u32).for_each(|_| self.tick());
        self
    }

    fn tick(&mut self) {
        self.now += 1.0 / RATE;
        for (index, peer) in self.peers.iter_mut().enumerate() {
            let Some(peer) = peer else { continue };
            while peer.next_frame <= self.now {
                peer.run_frame();
                peer.judge(&self.truth, self.server.tick(), &mut self.smoothness);
            }
            for bytes in peer.up.take_due(self.now) {
                self.server.receive(index as u64, &bytes, &self.world);
            }
        }
        self.server.run(&mut self.world);
        for (index, bytes) in self.server.outbox.drain(..) {
            if let Some(Some(peer)) = self.peers.get_mut(index as usize) {
                peer.down.send(bytes, self.now, &peer.conditions);
            }
        }
        self.truth.truncate(2 * RATE as usize);
        self.truth.push_front(self.server.drawn_places().collect());
    }
}

impl Peer {
    fn run_frame(&mut self) {
        let now = self.next_frame;
        let dt = now - std::mem::replace(&mut self.last_frame, now);
        self.next_frame += self.frame;
        for _ in 0..self.client.advance(dt, self.down.take_due(now)) {
            (self.driver)(&mut self.client);
        }
        self.client.draw(dt);
        for bytes in self.client.outbox.drain(..) {
            self.up.send(bytes, now, &self.conditions);
        }
    }

    /// Compares each other player's move in the last frame with the move that they truly made.
    fn judge(
        &mut self,
        truth: &VecDeque<Vec<(PlayerId, DVec3)>>,
        tick: u64,
        score: &mut Smoothness,
    ) {
        let places = self
            .client
            .remotes()
            .map(|remote| (remote.id, remote.character.pose(1.0).eased_feet()));
        let before = std::mem::replace(&mut self.drawn, places.collect());
        let find =
            |list: &[(PlayerId, DVec3)], id| list.iter().find(|it| it.0 == id).map(|it| it.1);
        let Some(newest) =
            ((tick as f64 - self.client.drawn_tick()).round() as usize).checked_sub(AROUND)
        else {
            return;
        };
        for &(id, place) in &self.drawn {
            let path = (newest..=newest + 2 * AROUND).rev().map(|ago| find(truth.get(ago)?, id));
            let Some((path, was)) = path.collect::<Option<Vec<_>>>().zip(find(&before, id)) else {
                continue;
            };
            let (whole, moves) =
                (path[2 * AROUND] - path[0], path.windows(2).map(|pair| pair[1] - pair[0]));
            let (way, pace) = (
                flat(whole).normalize_or_zero(),
                flat(whole).length() * RATE / (2 * AROUND) as f64,
            );
            let is_steady = |step: DVec3| (STEADY..2.0).contains(&(step.dot(way) * RATE / pace));
            if pace < MOVING || !moves.clone().all(is_steady) {
                continue;
            }
            let near = &path[BRIEFER..=2 * AROUND - BRIEFER];
            let (moved, climb) = (place - was, near[near.len() - 1].y - near[0].y);
            let rise = climb.signum();
            let keeps_rising =
                near.windows(2).all(|it| (it[1].y - it[0].y) * rise >= 0.0) && climb.abs() > 0.05;
            score.judged += 1;
            if moved.dot(way) < STALLED * pace * self.frame {
                (score.stalled, score.last_stalled) = (score.stalled + 1, Some(id));
            }
            if moved.dot(way) < 0.0 || keeps_rising && moved.y * rise < -0.01 {
                (score.backwards, score.last_backwards) = (score.backwards + 1, Some(id));
            }
        }
    }
}
