//! Writes the first version of any file of the gym that is missing from `data/`.
//!
//! The files are the level, and a designer's edits to them win: nothing that exists is touched.
//! To draft one afresh, delete it (keep its `.meta`) and run `cargo run -p footwork --example draft`.

mod camera;
mod circuit;
mod climbing;
mod flat;
mod hints;
mod jumping;
mod kit;
mod meshes;
mod obstacles;
mod paint;
mod plaza;
mod pool;
mod prefabs;
mod shapes;
mod sounds;
mod trouble;
mod walls;

use std::{error::Error, path::Path};

use footwork::{CameraMode, Project, SceneReader};
use fyrox::{core::visitor::Visitor, scene::Scene};
use kit::Kit;

type Drafted<T = ()> = Result<T, Box<dyn Error>>;

/// A section: its file, its name, its entrance as (x, z), the way it faces, and its builder.
type Section = (&'static str, &'static str, [f32; 2], f32, fn(&mut Kit));

/// Add new ones at the end: a recording names the solids that it touches by their order in the scene.
const SECTIONS: [Section; 16] = [
    ("hub", "Hub", [0.0, 0.0], 0.0, flat::hub),
    ("stairs", "Stairs", [0.0, 8.0], 0.0, climbing::stairs),
    ("spirals", "Spirals", [34.0, 8.0], 0.0, climbing::spirals),
    ("slopes", "Slopes", [-26.0, 8.0], 0.0, climbing::slopes),
    ("gaps", "Gaps", [0.0, -8.0], 180.0, jumping::gaps),
    ("ledges", "Ledges", [-56.0, 8.0], 0.0, jumping::ledges),
    ("doorways", "Doorways", [22.0, -8.0], 180.0, flat::doorways),
    ("beams", "Beams", [44.0, -8.0], 180.0, jumping::beams),
    ("corridor", "Corridor", [-18.0, -8.0], 180.0, flat::corridor),
    ("arena", "Arena", [-46.0, -8.0], 180.0, flat::arena),
    ("trouble", "Trouble", [54.0, 0.0], 90.0, trouble::wing),
    ("wall_run", "Wall run", [-72.0, 0.0], -90.0, walls::wing),
    ("camera", "Camera wing", [76.0, -36.0], 180.0, camera::wing),
    ("pool", "Ladders and pool", [32.0, -58.0], 180.0, pool::wing),
    ("circuit", "Circuit", [0.0, 0.0], 0.0, circuit::build),
    ("plaza", "Plaza", [0.0, 0.0], 0.0, plaza::build),
];

fn main() -> Drafted {
    Project::enter()?;
    let reader = SceneReader::headless();
    paint::draft(&reader)?;
    sounds::draft(&reader)?;
    prefabs::draft(&reader)?;
    obstacles::draft(&reader)?;
    shapes::draft(&reader)?;
    for (file, _, _, _, build) in SECTIONS {
        draft_scene(&reader, &format!("data/sections/{file}.rgs"), || {
            let mut kit = Kit::new(&reader);
            build(&mut kit);
            Ok(kit.scene)
        })?;
    }
    draft_scene(&reader, "executor/examples/starter/level.rgs", || {
        let mut kit = Kit::new(&reader);
        prefabs::set_sky(&mut kit.scene, &reader)?;
        kit.place("prefabs/daylight", "Daylight", [0.0; 3], 0.0);
        kit.place("prefabs/player", "Player", [0.0; 3], 0.0);
        kit.block("Floor", [-20.0, -1.0, -20.0], [20.0, 0.0, 20.0], "floor");
        kit.place("prefabs/slope", "Slope", [0.0, 0.0, 6.0], 0.0);
        Ok(kit.scene)
    })?;
    draft_scene(&reader, "data/gym.rgs", || {
        let mut kit = Kit::new(&reader);
        prefabs::set_sky(&mut kit.scene, &reader)?;
        kit.place("prefabs/daylight", "Daylight", [0.0; 3], 0.0);
        let (player, tour) = (
            kit.place("prefabs/player", "Player", [0.0; 3], 0.0),
            kit.request("sequences/tour.sequence"),
        );
        *kit.scene.graph[player]
            .try_get_script_mut::<CameraMode>()
            .ok_or("the player has no camera")?
            .tour = Some(tour);
        for (file, name, [x, z], yaw, _) in SECTIONS {
            kit.place(&format!("sections/{file}"), name, [x, 0.0, z], yaw);
        }
        Ok(kit.scene)
    })
}

/// Calls `write` if there is no file at `path`, and then gives the new file its id.
fn draft_file(reader: &SceneReader, path: &str, write: impl FnOnce(&Path) -> Drafted) -> Drafted {
    if !Path::new(path).exists() {
        write(Path::new(path))?;
        reader.resources().update_or_load_registry();
        println!("Drafted {path}");
    }
    Ok(())
}

fn draft_scene(
    reader: &SceneReader,
    path: &str,
    build: impl FnOnce() -> Drafted<Scene>,
) -> Drafted {
    draft_file(reader, path, |path| {
        let mut visitor = Visitor::new();
        let mut scene = build()?;
        // An instance takes its root's name.
        let (root, name) = (scene.graph.get_root(), footwork_controller::files::stem(path));
        scene.graph[root].set_name(name[..1].to_uppercase() + &name[1..].replace('_', " "));
        scene.save("Scene", &mut visitor)?;
        Ok(visitor.save_ascii_to_file(path)?)
    })
}
