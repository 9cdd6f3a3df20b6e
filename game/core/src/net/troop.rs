//! Many bots on one server, each with a socket of its own.

use std::{
    net::SocketAddr,
    sync::Arc,
    thread::{self, JoinHandle},
};

use serde::Serialize;

use super::{Bot, Client, Conditions, Connection, Invite, Routes, Stats};
use crate::{level::Level, movement::Loadout};

/// Headless clients that run a level's stations.
pub struct Troop {
    members: Vec<(Connection, Bot)>,
    level: Arc<Level>,
    /// The server's loadout, and the rehearsal of its routes while that lasts.
    loadout: Option<Loadout>,
    rehearsal: Option<JoinHandle<Routes>>,
}

/// What a troop's play came to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TroopReport {
    /// How many joined, and are still playing.
    pub connected: usize,
    /// The ticks that they have predicted, together.
    pub ticks: u64,
    /// Their corrections of any size, together.
    pub corrections: u64,
    /// Those of over a centimetre.
    pub corrections_over_1cm: u64,
    /// The largest, in metres.
    pub max_correction_m: f64,
    /// The mean of what each was sent, headers included.
    pub bytes_per_second_down: f64,
    /// The mean of their round trips of late.
    pub round_trip_ms: f64,
    /// Each reason why some are not playing.
    pub problems: Vec<String>,
}

impl Troop {
    /// Starts to join `count` bots to a server. Nothing in `level` may have moved yet.
    pub fn open(
        level: Level,
        server: SocketAddr,
        invite: Option<Invite>,
        count: usize,
        conditions: Conditions,
    ) -> Result<Self, String> {
        let client = Client::new(&level);
        let member = |_| {
            let mut connection = Connection::open(client.clone(), server, invite)?;
            connection.conditions = conditions;
            Ok((connection, Bot::new(Arc::default())))
        };
        let members = (0..count).map(member).collect::<Result<_, String>>()?;
        Ok(Self { members, level: Arc::new(level), loadout: None, rehearsal: None })
    }

    /// Plays a frame of `dt` seconds.
    pub fn frame(&mut self, dt: f64) {
        for (connection, bot) in &mut self.members {
            (0..connection.begin_frame(dt)).for_each(|_| bot.play(&mut connection.client));
            connection.client.draw(dt);
            connection.end_frame();
        }
        self.rehearse();
    }

    /// How many bots the level has room to keep apart. Any more will collide, and be corrected.
    pub fn room(&self) -> usize {
        self.clients().next().map_or(0, Client::room)
    }

    /// Whether any is still waiting for the server's answer.
    pub fn is_joining(&self) -> bool {
        self.clients().any(|client| client.id().is_none() && client.ending().is_none())
    }

    /// Whether none is playing, or ever will.
    pub fn is_over(&self) -> bool {
        self.clients().all(|client| client.ending().is_some())
    }

    /// Their figures so far.
    pub fn report(&self) -> TroopReport {
        let played = self.clients().map(Client::stats).filter(|stats| stats.ticks > 0);
        let total = |figure: fn(&Stats) -> u64| played.clone().map(figure).sum();
        let mean = |figure: fn(&Stats) -> f64| {
            played.clone().map(figure).fold(0.0, |sum, it| sum + it)
                / played.clone().count().max(1) as f64
        };
        let mut problems: Vec<_> =
            self.clients().filter_map(|client| Some(client.ending()?.to_string())).collect();
        problems.sort();
        problems.dedup();
        TroopReport {
            connected: self
                .clients()
                .filter(|it| it.id().is_some() && it.ending().is_none())
                .count(),
            ticks: total(|stats| stats.ticks),
            corrections: total(|stats| stats.corrections),
            corrections_over_1cm: total(|stats| stats.corrections_over_1cm),
            max_correction_m: played.clone().map(|it| it.largest_correction).fold(0.0, f64::max),
            bytes_per_second_down: mean(Stats::mean_bytes_a_second),
            round_trip_ms: mean(|stats| 1e3 * stats.round_trip),
            problems,
        }
    }

    fn clients(&self) -> impl Iterator<Item = &Client> + Clone {
        self.members.iter().map(|(connection, _)| &connection.client)
    }

    /// It takes longer than a server waits for a command, so the bots go on meanwhile.
    fn rehearse(&mut self) {
        if let Some(Ok(routes)) =
            self.rehearsal.take_if(|it| it.is_finished()).map(JoinHandle::join)
        {
            let routes = Arc::new(routes);
            self.members.iter_mut().for_each(|(_, bot)| bot.routes = routes.clone());
        }
        let rules = self.clients().filter(|it| it.ending().is_none()).find_map(Client::rules);
        let fresh = rules.map(|it| &it.loadout).filter(|&it| self.loadout.as_ref() != Some(it));
        if let Some(loadout) = fresh.cloned() {
            let level = self.level.clone();
            self.loadout = Some(loadout.clone());
            self.rehearsal = Some(thread::spawn(move || Routes::new(&level, &loadout)));
        }
    }
}
