//! A server with a scene: Fyrox's physics moves its crates, and nothing is drawn.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use footwork_controller::clock::{Clock, TickRate};
use footwork_net::{Host, HostOptions, Rules};
use fyrox::scene::graph::Graph;

use crate::{LiveLevel, Stage};

/// A stall is caught up in full for this many seconds, which is longer than any player waits.
const LONGEST_STALL: f64 = 8.0;

/// A level that is open to players. Dropping it tells them that it has stopped.
pub struct Served {
    /// Its socket and its players.
    pub host: Host,
    live: LiveLevel,
    graph: Graph,
    clock: Clock,
    last_woke: Instant,
}

impl Served {
    /// Opens the socket for a level that has just been loaded.
    pub fn open(
        stage: Stage,
        level_name: &str,
        rules: Rules,
        options: &HostOptions,
    ) -> Result<Self, String> {
        let host = Host::open(options, &stage.live.level, level_name, rules)?;
        let (mut live, mut graph) =
            (stage.live, stage.scene.map_or_else(Graph::new, |it| it.graph));
        live.follow(&mut graph);
        Ok(Self { host, live, graph, clock: Clock::default(), last_woke: Instant::now() })
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        let (server, rate) = (&self.host.server, TickRate::default());
        let tuning = &server.rules().loadout.tuning;
        let bodies = server.players().map(|(_, body, _)| (body, tuning));
        self.live.run_physics(&mut self.graph, (server.tick() + 1, rate), bodies);
        self.host.run(&mut self.live.level.world);
        let tuning = &self.host.server.rules().loadout.tuning;
        for (_, body, events) in self.host.server.players() {
            self.live.act(&mut self.graph, (body, tuning), events, rate);
        }
    }

    /// The level's solids, as they are after the last tick.
    #[doc(hidden)]
    pub fn world(&self) -> &footwork_controller::collision::World {
        &self.live.level.world
    }

    /// Sleeps until a tick is due, runs all that are, and gives how long it worked for.
    pub fn keep_time(&mut self) -> Duration {
        let until_due = (1.0 - self.clock.blend()) * self.clock.rate().dt();
        sleep(Duration::from_secs_f64(until_due).saturating_sub(self.last_woke.elapsed()));
        let before = std::mem::replace(&mut self.last_woke, Instant::now());
        let slept = (self.last_woke - before).as_secs_f64().min(LONGEST_STALL);
        // A clock takes only a few seconds at a time.
        let due: u32 = (0..4).map(|_| self.clock.advance(slept / 4.0)).sum();
        (0..due).for_each(|_| self.tick());
        self.last_woke.elapsed()
    }
}
