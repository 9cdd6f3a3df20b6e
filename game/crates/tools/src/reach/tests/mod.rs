//! Small levels whose answers follow from the character's metrics.

mod findings;
mod limits;
mod modes;
mod moves;

use std::path::Path;

use footwork_controller::{
    collision::{Solid, World},
    movement::{Loadout, Placement, Tuning},
};
use footwork_player::level::Level;
use footwork_testing::{block, cameras, mannequin, shipped, with_everything};
use glam::DVec3;

use super::{Move, Options, Reach, Route};
use crate::scenario::{Run, Scenario};

fn loadouts() -> [Loadout; 2] {
    [shipped("tuning/gym.tuning"), Tuning::default()].map(with_everything)
}

fn gym_loadout() -> Loadout {
    with_everything(shipped("tuning/gym.tuning"))
}

/// Walls that are too high to jump, round the rectangle from `-x` to `x` and from `near` to `far`.
fn walls(x: f64, near: f64, far: f64) -> Vec<Solid> {
    vec![
        block([-x - 1.0, -9.0, near], [-x, 9.0, far]),
        block([x, -9.0, near], [x + 1.0, 9.0, far]),
        block([-x - 1.0, -9.0, near - 1.0], [x + 1.0, 9.0, near]),
        block([-x - 1.0, -9.0, far], [x + 1.0, 9.0, far + 1.0]),
    ]
}

/// A closed room of 6 x 12 m with the spawn at the origin, and `solids` in it.
fn room(solids: impl IntoIterator<Item = Solid>) -> Vec<Solid> {
    let floor = block([-3.0, -1.0, -4.0], [3.0, 0.0, 8.0]);
    walls(3.0, -4.0, 8.0).into_iter().chain([floor]).chain(solids).collect()
}

struct Mapped {
    reach: Reach,
    world: World,
}

fn map(solids: Vec<Solid>, loadout: &Loadout) -> Mapped {
    map_with(solids, loadout, Options { from: Placement::default(), ..Options::default() })
}

fn map_with(solids: Vec<Solid>, loadout: &Loadout, options: Options) -> Mapped {
    let world = World::new(solids);
    Mapped { reach: Reach::explore(&world, loadout, &options, &mut |_| {}).unwrap(), world }
}

impl Mapped {
    /// The easiest move to a point. The route there is replayed as `sim` would replay it.
    fn move_to(&self, point: [f64; 3]) -> Option<Move> {
        let end = self.replay(&self.reach.route_to(point.into())?);
        assert!(end.distance(point.into()) < 0.5, "the route to {point:?} ends at {end}");
        self.reach.easiest_move_to(point.into())
    }

    /// Writes a route as a scenario, runs that, and returns where it ends.
    fn replay(&self, route: &Route) -> DVec3 {
        let text = route.to_scenario("A route", &"level.obj".into());
        let scenario = Scenario::parse(text, Path::new("route.ron")).unwrap();
        let (mut level, cameras) = (Level::new(self.world.clone(), Vec::new()), cameras());
        let mut run =
            Run::new(&scenario, &mut level, scenario.loadout().unwrap(), &cameras, mannequin());
        while run.tick(&mut level.world).is_some() {}
        assert_eq!((run.expectations(), run.failures()), (1, Vec::new()));
        run.body().feet
    }
}
