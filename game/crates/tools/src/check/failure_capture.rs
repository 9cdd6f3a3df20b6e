//! Records the play that led up to a network failure, so that it can be replayed.

use std::{cell::RefCell, rc::Rc};

use footwork_camera::View;
use footwork_net::{PlayerId, Stats};

use crate::{
    bots::simulated_network::{SimulatedClient, SimulatedNetwork},
    scenario::Recording,
    workbench::History,
};

/// Clients are polled this often, so a recording ends at most this long after its failure.
pub(super) const POLL_SECONDS: f64 = 0.5;

/// Each recording is one player's predicted play, with the server's corrections stored as cuts.
#[derive(Default)]
pub(super) struct FailureCapture {
    /// Up to the largest correction.
    pub correction: Option<Recording>,
    /// The first player who was drawn stalled, and the first who was drawn moving backwards.
    pub stall: Option<Recording>,
    pub backwards: Option<Recording>,
    /// The first player's, up to the end.
    pub any: Option<Recording>,
}

/// Runs `net` for `seconds`, and captures its failures. `on_poll` is called at each poll.
pub(super) fn run_and_capture(
    net: &mut SimulatedNetwork,
    seconds: f64,
    mut on_poll: impl FnMut(&SimulatedNetwork),
) -> FailureCapture {
    let histories: Vec<_> = net.peers.iter_mut().flatten().map(record_history).collect();
    // It is replayed without the other players, so it may not end where it did.
    let recording =
        |index: usize| Some(Recording { end: None, ..histories.get(index)?.borrow().recording()? });
    let (mut capture, mut largest) = (FailureCapture::default(), None);
    for _ in 0..(seconds / POLL_SECONDS).round() as u32 {
        net.run(POLL_SECONDS);
        on_poll(net);
        for (index, client) in net.clients().enumerate() {
            let &Stats { corrections, largest_correction, .. } = client.stats();
            if corrections > 0 && Some(largest_correction) > largest {
                (largest, capture.correction) = (Some(largest_correction), recording(index));
            }
        }
        let of =
            |player: PlayerId| recording(net.clients().position(|it| it.id() == Some(player))?);
        capture.stall = capture.stall.or_else(|| net.smoothness.last_stalled.and_then(of));
        capture.backwards =
            capture.backwards.or_else(|| net.smoothness.last_backwards.and_then(of));
    }
    FailureCapture { any: recording(0), ..capture }
}

fn record_history(peer: &mut SimulatedClient) -> Rc<RefCell<History>> {
    let history = Rc::<RefCell<History>>::default();
    let (shared, mut script) =
        (history.clone(), std::mem::replace(&mut peer.driver, Box::new(|_| {})));
    peer.driver = Box::new(move |client| {
        script(client);
        if let (Some(before), Some(character), Some(rules)) =
            (client.body_before_tick(), client.character(), client.rules())
        {
            let (tick, context) = (client.tick(), rules.loadout.context(client.world()));
            shared.borrow_mut().note(tick, before, character, &[], View::ThirdPerson, &context);
        }
    });
    history
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use footwork_controller::{
        collision::World,
        movement::{Placement, Tuning},
    };
    use footwork_net::{Conditions, Rules};
    use footwork_player::level::{Claim, Level, Station};
    use footwork_testing::*;
    use glam::{DVec2, DVec3};

    use super::*;
    use crate::scenario::{Run, Scenario};

    fn field() -> Level {
        let station = |x: f64| {
            let place = Placement { feet: DVec3::X * x, yaw: 0.0 };
            Station::new(String::new(), place, vec![], Claim::Checkpoint)
        };
        let floor = block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]);
        Level::new(World::new([floor]), vec![station(0.0), station(20.0)])
    }

    /// Two players walk along +Z, the second from the far station.
    fn walkers(level: &Level) -> SimulatedNetwork {
        let mut net =
            SimulatedNetwork::new(level, Rules::new("", with_everything(Tuning::default())), 2, 1);
        for station in 0..2 {
            let walk = move |client: &mut footwork_net::Client| {
                if client.stats().ticks == 90 {
                    client.go_to_station(station);
                }
                client.play(|character, context| character.tick(&idle().toward(DVec2::Y), context));
            };
            net.join(Conditions::new(100.0, 0.0, 0.0), Box::new(walk));
        }
        net
    }

    fn replayed(recording: Option<Recording>) -> Vec<DVec3> {
        let text = recording.unwrap().to_scenario("", &"field.rgs".into());
        let (scenario, mut level) = (Scenario::parse(text, Path::new("")).unwrap(), field());
        let cameras = cameras();
        let mut run =
            Run::new(&scenario, &mut level, scenario.loadout().unwrap(), &cameras, mannequin());
        std::iter::from_fn(|| run.tick(&mut level.world).map(|_| run.body().feet)).collect()
    }

    #[test]
    fn a_replay_includes_teleports_and_the_servers_correction() {
        let mut net = walkers(&field());
        assert!(run_and_capture(&mut net, 1.0, |_| {}).correction.is_none());
        let second = net.clients().nth(1).unwrap().id().unwrap();
        let trip = replayed(run_and_capture(&mut net, 2.0, |_| {}).any);
        assert_eq!(
            trip.last(),
            Some(&net.clients().next().unwrap().character().unwrap().body().feet)
        );
        assert!(trip.windows(2).any(|pair| pair[1].z < pair[0].z - 3.0));

        net.server.body_mut(second).unwrap().feet.x += 0.5;
        let path = replayed(run_and_capture(&mut net, 2.0, |_| {}).correction);
        assert_near(path[0].x, 20.0, 1e-6);
        assert_near(path[path.len() - 1].x, 20.5, 1e-6);
    }

    #[test]
    fn the_player_who_was_drawn_standing_still_is_the_one_that_is_replayed() {
        let mut net = walkers(&field());
        assert!(run_and_capture(&mut net, 4.0, |_| {}).stall.is_none());
        // The first client receives no more packets, so it sees the second stop.
        net.peers[0].as_mut().unwrap().conditions = Conditions::new(100.0, 0.0, 100.0);
        assert_near(replayed(run_and_capture(&mut net, 2.0, |_| {}).stall)[0].x, 20.0, 1e-6);
    }
}
