//! Many bots on one server, each with a socket of its own.

use std::{net::SocketAddr, sync::Arc};

use footwork_net::{Client, Conditions, Connection, Invite, Stats};
use footwork_player::level::Level;
use serde::Serialize;

use super::{Bot, Meetings};

/// Headless clients that get in each other's way.
pub struct BotSwarm {
    members: Vec<(Connection, Bot)>,
}

/// A bot swarm's statistics.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotReport {
    /// How many joined, and are still playing.
    pub connected: usize,
    /// Total ticks predicted.
    pub ticks: u64,
    /// The fraction of those that ended with the bot against another player.
    pub touching: f64,
    /// Total corrections of any size.
    pub corrections: u64,
    /// Total corrections of over a centimetre.
    pub corrections_over_1cm: u64,
    /// The largest correction, in metres.
    pub max_correction_m: f64,
    /// Mean download rate per bot, headers included.
    pub bytes_per_second_down: f64,
    /// Mean recent round-trip time.
    pub round_trip_ms: f64,
    /// The distinct reasons why bots were disconnected or refused.
    pub problems: Vec<String>,
}

impl BotSwarm {
    /// Starts connecting `count` bots to a server. `level` must be in its initial state.
    pub fn open(
        level: Level,
        server: SocketAddr,
        invite: Option<Invite>,
        count: usize,
        conditions: Conditions,
    ) -> Result<Self, String> {
        let (client, meetings) = (Client::new(&level), Arc::new(Meetings::of(&level)));
        let member = |_| {
            let mut connection = Connection::open(client.clone(), server, invite)?;
            connection.conditions = conditions;
            Ok((connection, Bot::new(meetings.clone())))
        };
        let members = (0..count).map(member).collect::<Result<_, String>>()?;
        Ok(Self { members })
    }

    /// Plays a frame of `dt` seconds.
    pub fn frame(&mut self, dt: f64) {
        for (connection, bot) in &mut self.members {
            (0..connection.begin_frame(dt)).for_each(|_| bot.play(&mut connection.client));
            connection.client.draw(dt);
            connection.end_frame();
        }
    }

    /// How many bots the level has separate spawn points for.
    pub fn room(&self) -> usize {
        self.clients().next().map_or(0, Client::room)
    }

    /// Whether any bot is still waiting for the server's answer.
    pub fn is_joining(&self) -> bool {
        self.clients().any(|client| client.id().is_none() && client.ending().is_none())
    }

    /// Whether every bot's connection has ended.
    pub fn is_over(&self) -> bool {
        self.clients().all(|client| client.ending().is_some())
    }

    /// The statistics so far.
    pub fn report(&self) -> BotReport {
        let played = self.clients().map(Client::stats).filter(|stats| stats.ticks > 0);
        let total = |stat: fn(&Stats) -> u64| played.clone().map(stat).sum();
        let mean = |stat: fn(&Stats) -> f64| {
            played.clone().map(stat).fold(0.0, |sum, it| sum + it)
                / played.clone().count().max(1) as f64
        };
        let mut problems: Vec<_> =
            self.clients().filter_map(|client| Some(client.ending()?.to_string())).collect();
        problems.sort();
        problems.dedup();
        BotReport {
            connected: self
                .clients()
                .filter(|it| it.id().is_some() && it.ending().is_none())
                .count(),
            ticks: total(|stats| stats.ticks),
            touching: total(|stats| stats.ticks_touching) as f64
                / total(|stats| stats.ticks).max(1) as f64,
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
}
