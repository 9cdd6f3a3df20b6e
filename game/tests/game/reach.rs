//! The reachability search in the gym.

use footwork::Project;
use footwork_tools::reach::{Move, Options, Reach};

use crate::play::reader;

#[test]
fn every_station_of_the_gym_is_reached_and_there_is_no_trap() {
    let (reader, project) = (reader(), Project::enter().unwrap());
    let level = project.level(&project.gym(), || &reader).unwrap().live.level;
    let loadout = project.loadout(&project.chosen_tuning(None).unwrap()).unwrap();
    let options = Options { from: level.spawn(&loadout.tuning), ..Options::default() };
    let reach = Reach::explore(&level.world, &loadout, &options, &mut |_| {}).unwrap();

    let missed =
        level.stations.iter().filter(|it| reach.easiest_move_to(it.placement.feet).is_none());
    let missed: Vec<_> = missed.map(|it| (&it.name, it.placement.feet)).collect();
    assert!(level.stations.len() > 40 && missed.is_empty(), "{missed:?}");
    // The deck at the top of the lift, and the one that the shuttle goes on to.
    for deck in [[69.75, 2.8, 9.25], [79.75, 2.8, 9.25]] {
        assert_eq!(reach.easiest_move_to(deck.into()), Some(Move::Platform), "{deck:?}");
    }
    assert!(reach.report.traps.is_empty(), "{}", reach.report);
}
