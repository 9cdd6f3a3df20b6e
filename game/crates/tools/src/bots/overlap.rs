//! Measures how long players' bodies stay inside each other on a server.

use std::collections::BTreeMap;

use footwork_controller::{collision::World, math::flat};
use footwork_net::{PlayerId, RATE, Server};

/// Two bodies overlap if they are this far into each other, in metres.
const DEPTH: f64 = 0.02;

#[derive(Clone, Debug, Default)]
pub struct Overlaps {
    /// The tick at which each present overlap began.
    since: BTreeMap<[PlayerId; 2], u64>,
    /// In seconds.
    pub longest: f64,
    /// In metres.
    pub deepest: f64,
    /// The ticks that each has lasted, of those that are over.
    pub lengths: Vec<u64>,
}

impl Overlaps {
    /// Call it after each of the server's ticks.
    pub fn measure(&mut self, server: &Server, world: &World) {
        let (tuning, earlier) = (&server.rules().loadout.tuning, std::mem::take(&mut self.since));
        let bodies: Vec<_> = server.placed_bodies(world).collect();
        for (index, &(a, first, first_feet)) in bodies.iter().enumerate() {
            for &(b, second, second_feet) in &bodies[index + 1..] {
                let offset = second_feet - first_feet;
                let depth = 2.0 * tuning.capsule_radius - flat(offset).length();
                let lower = if offset.y > 0.0 { first } else { second };
                if depth > DEPTH && offset.y.abs() < lower.stance.height(tuning) {
                    let since = earlier.get(&[a, b]).copied().unwrap_or(server.tick());
                    self.since.insert([a, b], since);
                    self.longest = self.longest.max((server.tick() + 1 - since) as f64 / RATE);
                    self.deepest = self.deepest.max(depth);
                }
            }
        }
        for (_, since) in earlier.iter().filter(|(pair, _)| !self.since.contains_key(*pair)) {
            self.lengths.push(server.tick() - since);
        }
    }
}
