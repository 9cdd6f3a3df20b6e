//! Whole games in simulated time, in a test level with one of every feature.

mod abuse;
mod contact;
mod joining;
mod prediction;
mod remotes;
mod snapshots;
mod sockets;

use std::{cell::RefCell, rc::Rc};

use footwork_controller::{
    collision::{Motion, Pad, Shape, Solid, Surface, Traits, World},
    movement::{Body, Button, Command, Event, Placement, Tuning},
};
use footwork_net::*;
use footwork_player::level::{Claim, Level, Station};
use footwork_testing::*;
use footwork_tools::bots::simulated_network::{
    ClientScript, SimulatedClient, SimulatedNetwork, random_tour,
};
use glam::{DAffine3, DVec3};

/// The indices of the yard's stations in its list. Each faces +Z.
const OPEN: usize = 0;
const STAIRS: usize = 1;
const SLOPE: usize = 2;
const LIFT: usize = 3;
const TURNTABLE: usize = 4;
const CRATE: usize = 9;
const LEDGE: usize = 10;

fn yard() -> Level {
    let patch = |x: f64, surface| {
        let shape = Shape::Box { size: DVec3::new(8.0, 0.04, 8.0) };
        Solid::new(&shape, DAffine3::from_translation([x, 0.0, -40.0].into()), surface).unwrap()
    };
    let moving = |x: f64, motion| {
        block([x - 3.0, 0.0, -23.0], [x + 3.0, 0.2, -17.0]).with_motion(motion).unwrap()
    };
    let step = |i: f64| block([-63.0, 0.0, 2.0 + 0.5 * i], [-57.0, 0.3 * (i + 1.0), 12.0]);
    let pad =
        changed(Traits::default(), |it| it.pad = Some(Pad::Launch(DVec3::new(0.0, 9.0, 2.0))));
    let lift = Motion::Shuttle { by: DVec3::new(4.0, 3.0, 0.0), seconds: 2.0, pause: 0.5 };
    let spin = Motion::Spin { center: DVec3::new(60.0, 0.0, -20.0), degrees_per_second: 50.0 };
    let carryable = changed(Traits::default(), |it| it.carryable = true);
    let others = [
        floor(),
        block([-81.0, 0.0, -81.0], [-79.0, 1.0, -79.0]),
        moving(40.0, lift),
        moving(60.0, spin),
        patch(-40.0, Surface::Mud),
        patch(-60.0, Surface::Ice),
        block([-22.0, 0.0, -62.0], [-18.0, 0.05, -58.0]).with_traits(pad),
        runnable(block([61.0, 0.0, 20.0], [61.5, 9.0, 80.0])),
        runnable(block([58.0, 0.0, 20.0], [58.5, 9.0, 80.0])),
        block([19.7, 0.0, -59.0], [20.3, 0.6, -58.4]).dynamic().with_traits(carryable),
    ];
    let solids = (0..12).map(f64::from).map(step).chain(ramp(60.0, 30.0, 4.0)).chain(others);
    let stations = [
        [0.0, 0.0, -10.0],
        [-60.0, 0.0, 0.0],
        [0.0, 0.0, 57.0],
        [40.0, 3.3, -20.0],
        [61.5, 0.2, -20.0],
        [-40.0, 0.02, -40.0],
        [-60.0, 0.02, -40.0],
        [-20.0, 0.5, -60.0],
        [60.0, 0.0, 50.0],
        [20.0, 0.0, -60.0],
        [-80.0, 1.0, -80.0],
    ];
    let station = |feet: [f64; 3]| {
        let placement = Placement { feet: feet.into(), yaw: 0.0 };
        Station::new(String::new(), placement, Vec::new(), Claim::Checkpoint)
    };
    Level::new(World::new(solids), stations.map(station).into())
}

fn rules() -> Rules {
    Rules::new("test", with_everything(Tuning::default()))
}

fn net(seed: u64) -> SimulatedNetwork {
    SimulatedNetwork::new(&yard(), rules(), 8, seed)
}

fn link(latency_ms: f64, loss: f64) -> Conditions {
    Conditions::new(latency_ms, 0.0, loss)
}

/// Every event that a client has predicted.
type EventLog = Rc<RefCell<Vec<Event>>>;

/// Goes to a station, and gives the command for each tick after that.
fn from(station: usize, script: impl Fn(u64) -> Command + 'static) -> (ClientScript, EventLog) {
    let client_events = EventLog::default();
    let log = client_events.clone();
    let driver = move |client: &mut Client| {
        let played = client.stats().ticks;
        if played == 0 {
            client.go_to_station(station);
        }
        let events = client.play(|character, context| character.tick(&script(played), context));
        log.borrow_mut().extend(events.iter());
    };
    (Box::new(driver), client_events)
}

/// Walks in a circle.
fn circling(tick: u64) -> Command {
    idle().toward(footwork_controller::math::heading(tick as f64 * 1.5))
}

trait Inspect {
    fn peer(&mut self, index: usize) -> &mut SimulatedClient;
    fn client(&self, index: usize) -> &Client;
    fn server_body(&self, index: usize) -> Body;
    fn predicted(&self, index: usize) -> Body;
    /// Runs, and gives what the server says has happened to anyone.
    fn watch(&mut self, seconds: f64) -> Vec<Event>;
}

impl Inspect for SimulatedNetwork {
    fn peer(&mut self, index: usize) -> &mut SimulatedClient {
        self.peers[index].as_mut().unwrap()
    }

    fn client(&self, index: usize) -> &Client {
        &self.peers[index].as_ref().unwrap().client
    }

    fn server_body(&self, index: usize) -> Body {
        let id = self.client(index).id();
        *self.server.players().find(|player| Some(player.0) == id).unwrap().1
    }

    fn predicted(&self, index: usize) -> Body {
        *self.client(index).character().unwrap().body()
    }

    fn watch(&mut self, seconds: f64) -> Vec<Event> {
        let tick = |_| {
            let players = self.run(1.0 / RATE).server.players();
            players.flat_map(|(.., events)| events.to_vec()).collect::<Vec<_>>()
        };
        (0..(seconds * RATE) as u32).flat_map(tick).collect()
    }
}
