//! Keeping the play that led up to a fault of the network, so that it can be watched.

use std::{cell::RefCell, rc::Rc};

use crate::{
    camera::View,
    net::{
        PlayerId, Stats,
        lab::{Lab, Peer},
    },
    scenario::Recording,
    workbench::History,
};

/// The players are looked at this often, in seconds, so a recording ends this soon after its fault.
const GLANCE: f64 = 0.5;

/// Each is one player's play as they predicted it, with their corrections as cuts.
#[derive(Default)]
pub(super) struct Evidence {
    /// Up to the largest correction.
    pub correction: Option<Recording>,
    /// Of the first who was drawn standing still, or going the wrong way.
    pub stall: Option<Recording>,
    pub backwards: Option<Recording>,
    /// The first player's, up to the end.
    pub any: Option<Recording>,
}

/// Runs `lab` for `seconds`.
pub(super) fn watch(lab: &mut Lab, seconds: f64) -> Evidence {
    let histories: Vec<_> = lab.peers.iter_mut().flatten().map(follow).collect();
    // It is replayed without the other players, so it may not end where it did.
    let recording =
        |index: usize| Some(Recording { end: None, ..histories.get(index)?.borrow().recording()? });
    let (mut evidence, mut largest) = (Evidence::default(), None);
    for _ in 0..(seconds / GLANCE).round() as u32 {
        lab.run(GLANCE);
        for (index, client) in lab.clients().enumerate() {
            let &Stats { corrections, largest_correction, .. } = client.stats();
            if corrections > 0 && Some(largest_correction) > largest {
                (largest, evidence.correction) = (Some(largest_correction), recording(index));
            }
        }
        let of =
            |player: PlayerId| recording(lab.clients().position(|it| it.id() == Some(player))?);
        evidence.stall = evidence.stall.or_else(|| lab.smoothness.last_stalled.and_then(of));
        evidence.backwards =
            evidence.backwards.or_else(|| lab.smoothness.last_backwards.and_then(of));
    }
    Evidence { any: recording(0), ..evidence }
}

fn follow(peer: &mut Peer) -> Rc<RefCell<History>> {
    let history = Rc::<RefCell<History>>::default();
    let (noted, mut drive) =
        (history.clone(), std::mem::replace(&mut peer.driver, Box::new(|_| {})));
    peer.driver = Box::new(move |client| {
        drive(client);
        if let (Some(before), Some(character), Some(rules)) =
            (client.body_before_tick(), client.character(), client.rules())
        {
            let (tick, context) = (client.tick(), rules.loadout.context(client.world()));
            noted.borrow_mut().note(tick, before, character, &[], View::ThirdPerson, &context);
        }
    });
    history
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use glam::{DVec2, DVec3};

    use super::*;
    use crate::{
        collision::World,
        level::{Claim, Level, Station},
        movement::{Placement, Tuning},
        net::{Conditions, Rules},
        scenario::{Run, Scenario},
        testing::*,
    };

    fn field() -> Level {
        let station = |x: f64| {
            let place = Placement { feet: DVec3::X * x, yaw: 0.0 };
            Station::new(String::new(), place, vec![], Claim::Checkpoint)
        };
        let floor = block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]);
        Level::new(World::new([floor]), vec![station(0.0), station(20.0)])
    }

    /// Two walk along +Z, the second from the far station.
    fn walkers(level: &Level) -> Lab {
        let mut lab = Lab::new(level, Rules::new("", with_everything(Tuning::default())), 2, 1);
        for station in 0..2 {
            let walk = move |client: &mut crate::net::Client| {
                if client.stats().ticks == 90 {
                    client.go_to_station(station);
                }
                client.play(|character, context| character.tick(&idle().toward(DVec2::Y), context));
            };
            lab.join(Conditions::new(100.0, 0.0, 0.0), Box::new(walk));
        }
        lab
    }

    fn replayed(recording: Option<Recording>) -> Vec<DVec3> {
        let text = recording.unwrap().to_scenario("", "field.rgs");
        let (scenario, mut level) = (Scenario::parse(text, Path::new("")).unwrap(), field());
        let cameras = cameras();
        let mut run =
            Run::new(&scenario, &mut level, scenario.loadout().unwrap(), &cameras, mannequin());
        std::iter::from_fn(|| run.tick(&mut level.world).map(|_| run.body().feet)).collect()
    }

    #[test]
    fn the_player_who_was_corrected_is_replayed_through_a_trip_and_with_the_snap() {
        let mut lab = walkers(&field());
        assert!(watch(&mut lab, 1.0).correction.is_none());
        let second = lab.clients().nth(1).unwrap().id().unwrap();
        let trip = replayed(watch(&mut lab, 2.0).any);
        assert_eq!(
            trip.last(),
            Some(&lab.clients().next().unwrap().character().unwrap().body().feet)
        );
        assert!(trip.windows(2).any(|pair| pair[1].z < pair[0].z - 3.0));

        lab.server.body_mut(second).unwrap().feet.x += 0.5;
        let path = replayed(watch(&mut lab, 2.0).correction);
        assert_near(path[0].x, 20.0, 1e-6);
        assert_near(path[path.len() - 1].x, 20.5, 1e-6);
    }

    #[test]
    fn the_player_who_was_drawn_standing_still_is_the_one_that_is_replayed() {
        let mut lab = walkers(&field());
        assert!(watch(&mut lab, 4.0).stall.is_none());
        // The first hears nothing more, so the second stops in its view.
        lab.peers[0].as_mut().unwrap().conditions = Conditions::new(100.0, 0.0, 100.0);
        assert_near(replayed(watch(&mut lab, 2.0).stall)[0].x, 20.0, 1e-6);
    }
}
