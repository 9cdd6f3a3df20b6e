//! A server and its clients in one process, over seeded links, in simulated time.

use std::{cell::RefCell, collections::VecDeque, rc::Rc, sync::Arc};

use footwork_controller::{
    collision::World,
    math::flat,
    movement::{Button, Crowd},
};
use footwork_net::{
    Client, Conditions, PlayerId, RATE, Rules, Server, link::Link, net_level::NetLevel,
    prop_model::PropModel,
};
use footwork_player::level::Level;
use glam::{DQuat, DVec3};

use super::{Bot, Meetings, overlap::Overlaps};
use crate::soak::RandomPlayer;

/// A remote player is only measured while it moves at `MIN_SPEED` m/s or more, and keeps this
/// fraction of its mean speed for `WINDOW` ticks on each side of the drawn tick. Within two lost
/// snapshots of a stop or a turn, standing still is not a stall.
const MIN_SPEED: f64 = 0.8;
const STEADY: f64 = 0.45;
const WINDOW: usize = 9;

/// Nor is one who is this close to another player, in metres, and so may be stopped or turned at any time.
const JOSTLING: f64 = 1.2;

/// Height is only measured if it changes one way over the window, less this many ticks at each end.
const HEIGHT_TRIM: usize = 3;

/// A frame that shows less than this fraction of the true movement is a stall.
const STALL_FRACTION: f64 = 0.2;

/// Plays a client's tick.
#[doc(hidden)]
pub type ClientScript = Box<dyn FnMut(&mut Client)>;

/// Plays at random from each station in turn, for `seconds` each. It picks nothing up, since there
/// is no physics engine here to move it.
#[doc(hidden)]
pub fn random_tour(level: &Level, seconds: f64, seed: u64) -> ClientScript {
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

#[doc(hidden)]
pub struct SimulatedClient {
    pub client: Client,
    pub conditions: Conditions,
    pub driver: ClientScript,
    /// Its frame time in seconds, and the times of its last and next frames.
    pub frame: f64,
    last_frame: f64,
    pub next_frame: f64,
    up: Link<Vec<u8>>,
    down: Link<Vec<u8>>,
    /// Where it last drew each other player.
    drawn: Vec<(PlayerId, DVec3)>,
}

/// How smoothly remote players were drawn, counted in frames.
#[derive(Clone, Copy, Debug, Default)]
#[doc(hidden)]
pub struct Smoothness {
    pub judged: u64,
    pub stalled: u64,
    pub backwards: u64,
    /// The last player to be drawn stalled, and the last to be drawn moving backwards.
    pub last_stalled: Option<PlayerId>,
    pub last_backwards: Option<PlayerId>,
}

#[doc(hidden)]
pub struct SimulatedNetwork {
    pub server: Server,
    pub world: World,
    pub peers: Vec<Option<SimulatedClient>>,
    pub smoothness: Smoothness,
    pub overlaps: Overlaps,
    pub now: f64,
    /// The dynamic bodies, if they move. There is no physics engine here.
    props: Vec<PropModel>,
    /// Cloned for each player, since a client is slow to build.
    client_template: Client,
    seed: u64,
    /// Each body's position on the server after each recent tick, newest first.
    history: VecDeque<Vec<(PlayerId, DVec3)>>,
}

impl SimulatedNetwork {
    pub fn new(level: &Level, rules: Rules, max_players: usize, seed: u64) -> Self {
        let mut server = Server::new(level, "lab", rules, max_players);
        server.allow_teleports(true);
        Self {
            server,
            overlaps: Overlaps::default(),
            props: Vec::new(),
            world: level.world.clone(),
            peers: Vec::new(),
            smoothness: Smoothness::default(),
            now: 0.0,
            client_template: Client::new(level),
            seed,
            history: VecDeque::new(),
        }
    }

    pub fn join(&mut self, conditions: Conditions, driver: ClientScript) -> &mut SimulatedClient {
        let count = self.peers.len();
        let seed = self.seed << 20 | (count as u64) << 1;
        // Each client gets its own phase and a frame rate slightly off the server's.
        let (frame, start) =
            ((1.0 + 0.013 * (count % 5) as f64 - 0.02) / RATE, self.now + 0.0037 * count as f64);
        self.peers.push(None);
        self.peers[count].insert(SimulatedClient {
            client: self.client_template.clone(),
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

    /// Moves the level's dynamic bodies by the model that clients predict them with.
    pub fn with_props(mut self, level: &Level) -> Self {
        let at_rest = |body| PropModel::new(body, DVec3::ZERO, DQuat::IDENTITY);
        self.props = NetLevel::of(level).dynamic_bodies.into_iter().map(at_rest).collect();
        self
    }

    pub fn add_bot(
        &mut self,
        conditions: Conditions,
        meetings: &Arc<Meetings>,
    ) -> Rc<RefCell<Bot>> {
        let bot = Rc::new(RefCell::new(Bot::new(meetings.clone())));
        let shared = bot.clone();
        self.join(conditions, Box::new(move |client| shared.borrow_mut().play(client)));
        bot
    }

    /// How many players have separate spawn points.
    pub fn room(&self) -> usize {
        self.client_template.room()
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
                peer.measure(&self.history, self.server.tick(), &mut self.smoothness);
            }
            for bytes in peer.up.take_due(self.now) {
                self.server.receive(index as u64, &bytes, &self.world);
            }
        }
        self.move_props();
        self.server.run(&mut self.world);
        self.overlaps.measure(&self.server, &self.world);
        for (index, bytes) in self.server.outbox.drain(..) {
            if let Some(Some(peer)) = self.peers.get_mut(index as usize) {
                peer.down.send(bytes, self.now, &peer.conditions);
            }
        }
        self.history.truncate(2 * RATE as usize);
        self.history.push_front(self.server.drawn_positions().collect());
    }

    fn move_props(&mut self) {
        let tuning = &self.server.rules().loadout.tuning;
        let mut crowd = Crowd::default();
        crowd.fill(self.server.players().map(|(_, body, _)| (body, tuning)));
        for prop in &mut self.props {
            self.server
                .players()
                .for_each(|(_, body, events)| _ = prop.act((body, tuning), events));
            if !prop.is_at_rest() {
                prop.step(&self.world, Some(crowd.seen_by(usize::MAX)));
                self.world.place(prop.body.solid, prop.pose());
            }
        }
    }
}

impl SimulatedClient {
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

    /// Compares each remote player's drawn movement in the last frame with its movement on the server.
    fn measure(
        &mut self,
        history: &VecDeque<Vec<(PlayerId, DVec3)>>,
        tick: u64,
        score: &mut Smoothness,
    ) {
        let positions = self
            .client
            .remotes()
            .map(|remote| (remote.id, remote.character.pose(1.0).eased_feet()));
        let before = std::mem::replace(&mut self.drawn, positions.collect());
        let find =
            |list: &[(PlayerId, DVec3)], id| list.iter().find(|it| it.0 == id).map(|it| it.1);
        let Some(newest) =
            ((tick as f64 - self.client.drawn_tick()).round() as usize).checked_sub(WINDOW)
        else {
            return;
        };
        for &(id, position) in &self.drawn {
            let path = (newest..=newest + 2 * WINDOW).rev().map(|ago| find(history.get(ago)?, id));
            let Some((path, previous)) = path.collect::<Option<Vec<_>>>().zip(find(&before, id))
            else {
                continue;
            };
            let (whole, moves) =
                (path[2 * WINDOW] - path[0], path.windows(2).map(|pair| pair[1] - pair[0]));
            let (dir, speed) = (
                flat(whole).normalize_or_zero(),
                flat(whole).length() * RATE / (2 * WINDOW) as f64,
            );
            let is_steady = |step: DVec3| (STEADY..2.0).contains(&(step.dot(dir) * RATE / speed));
            if speed < MIN_SPEED || !moves.clone().all(is_steady) {
                continue;
            }
            let is_jostled = |ago: usize| {
                let own = path[2 * WINDOW - ago];
                history[newest + ago].iter().any(|it| it.0 != id && it.1.distance(own) < JOSTLING)
            };
            if (0..=2 * WINDOW).any(is_jostled) {
                continue;
            }
            let near = &path[HEIGHT_TRIM..=2 * WINDOW - HEIGHT_TRIM];
            let (moved, climb) = (position - previous, near[near.len() - 1].y - near[0].y);
            let rise = climb.signum();
            let keeps_rising =
                near.windows(2).all(|it| (it[1].y - it[0].y) * rise >= 0.0) && climb.abs() > 0.05;
            score.judged += 1;
            if moved.dot(dir) < STALL_FRACTION * speed * self.frame {
                (score.stalled, score.last_stalled) = (score.stalled + 1, Some(id));
            }
            if moved.dot(dir) < 0.0 || keeps_rising && moved.y * rise < -0.01 {
                (score.backwards, score.last_backwards) = (score.backwards + 1, Some(id));
            }
        }
    }
}
