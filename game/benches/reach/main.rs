//! Times the reachability search on the gym, and on generated levels of up to a square kilometre.

mod village;

use std::{error::Error, time::Instant};

use footwork::{Project, SceneReader};
use footwork_controller::{
    collision::World,
    glam::DVec3,
    movement::{Loadout, Placement},
};
use footwork_tools::reach::{Options, Reach};

fn main() -> Result<(), Box<dyn Error>> {
    let (project, reader) = (Project::enter()?, SceneReader::headless());
    let loadout = project.loadout(&project.chosen_tuning(None)?)?;
    let gym = project.level(&project.gym(), || &reader)?.live.level;
    println!(
        "{:<16} {:>12} {:>9} {:>10} {:>9}",
        "level", "reached, m²", "seconds", "µs per m²", "peak, MB"
    );
    time("the gym", &gym.world, &loadout, gym.spawn(&loadout.tuning))?;
    for side in [240, 480, 1000] {
        let from =
            Placement { feet: DVec3::new(2.0, village::height(2.0, 2.0) + 0.5, 2.0), yaw: 0.0 };
        time(&format!("{side} x {side} m"), &village::village(side), &loadout, from)?;
    }
    Ok(())
}

fn time(
    name: &str,
    world: &World,
    loadout: &Loadout,
    from: Placement,
) -> Result<(), Box<dyn Error>> {
    let (started, options) = (Instant::now(), Options { from, ..Options::default() });
    let resident = || memory_stats::memory_stats().map_or(0, |it| it.physical_mem);
    let mut peak = 0;
    let reach = Reach::explore(world, loadout, &options, &mut |_| peak = resident().max(peak))?;
    let (seconds, area) = (started.elapsed().as_secs_f64(), reach.report.reachable_area_m2);
    let megabytes = resident().max(peak) / 1_000_000;
    println!(
        "{name:<16} {area:>12.0} {seconds:>9.1} {:>10.0} {megabytes:>9}",
        1e6 * seconds / area
    );
    Ok(())
}
