//! Playing, watching a scenario, and saving a picture.

use std::{net::SocketAddr, path::PathBuf};

use clap::Args;
use footwork::{GhostOptions, Joining, Launch, Picture, Project, Quality};
use footwork_controller::movement::Placement;
use footwork_input::PadScript;
use footwork_net as net;
use footwork_net::Invite;
use footwork_tools::scenario::Scenario;

use crate::{
    Outcome, Ran,
    level_options::{ImportOptions, numbers},
    network::Emulation,
    picture::{QualityName, size},
};

#[derive(Args)]
pub struct Arguments {
    /// Play this Fyrox scene, or .glb, .gltf, .fbx or .obj file, in place of the gym
    // The editor's Play button passes its scene as `--override-scene`.
    #[arg(long, alias = "override-scene", short_alias = 'o', value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    import: ImportOptions,
    /// Play as this humanoid: a .glb, .gltf, .vrm or .fbx model, or a .rig file
    #[arg(long, value_name = "FILE")]
    character: Option<PathBuf>,
    /// Start with this preset or tuning file
    #[arg(long, value_name = "NAME|FILE")]
    tuning: Option<String>,
    /// Watch this scenario, and take over when it ends
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "tuning"])]
    scenario: Option<PathBuf>,
    /// Run this recording or scenario beside you, as a ghost
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "connect"])]
    ghost: Option<PathBuf>,
    /// Have the ghost move by this preset or tuning file, in place of its own
    #[arg(long, value_name = "NAME|FILE", requires = "ghost")]
    ghost_tuning: Option<String>,
    /// Start with the feet here, facing this many degrees left of +Z
    #[arg(long, value_name = "X,Y,Z,YAW", value_parser = placement, allow_hyphen_values = true, conflicts_with_all = ["scenario", "connect"])]
    at: Option<Placement>,
    /// Save a PNG picture of the scenario and leave
    #[arg(long, value_name = "FILE", requires = "scenario")]
    picture: Option<PathBuf>,
    /// Take the picture after this tick [default: the last]
    #[arg(long, value_name = "N", requires = "picture")]
    tick: Option<u64>,
    /// Write a line of JSON for every tick played
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// The window's size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// How much work goes into a frame [default: as in the settings]
    #[arg(long)]
    quality: Option<QualityName>,
    /// Work a gamepad from this script, as well as any real one
    #[arg(long, value_name = "FILE")]
    pad_script: Option<PathBuf>,
    /// Keep no record of this play. FOOTWORK_TELEMETRY=off does the same for every one
    #[arg(long)]
    no_telemetry: bool,
    /// Join the server at this address, in place of playing alone
    #[arg(long, value_name = "ADDR", value_parser = net::resolve, conflicts_with_all = ["scenario", "tuning"])]
    connect: Option<SocketAddr>,
    /// That server's invite, if it needs one
    #[arg(long, value_name = "CODE", requires = "connect")]
    invite: Option<Invite>,
    #[command(flatten)]
    emulation: Emulation,
}

fn placement(text: &str) -> Result<Placement, String> {
    match numbers(text)?[..] {
        [x, y, z] => Ok(Placement { feet: [x, y, z].into(), yaw: 0.0 }),
        [x, y, z, yaw] => Ok(Placement { feet: [x, y, z].into(), yaw }),
        _ => Err("give three or four numbers, as in 4,1.5,-40,180".to_owned()),
    }
}

pub fn run(project: &Project, arguments: Arguments, home: Option<PathBuf>) -> Ran {
    let resolve = |path: Option<PathBuf>| path.map(|path| project.resolve(&path));
    let (mut launch, mut import) = (Launch::default(), arguments.import.into());
    launch.level = resolve(arguments.level);
    launch.character = resolve(arguments.character);
    launch.trace = arguments.trace.map(|path| project.output(&path)).transpose()?;
    let is_off =
        |value: String| ["off", "0", "no", "false"].contains(&value.to_lowercase().as_str());
    launch.telemetry =
        !arguments.no_telemetry && !std::env::var("FOOTWORK_TELEMETRY").is_ok_and(is_off);
    launch.home = home;
    launch.joining = arguments.connect.map(|address| Joining { address, invite: arguments.invite });
    launch.conditions = arguments.emulation.conditions();
    launch.size = arguments.size;
    launch.quality = arguments.quality.map(Quality::from);
    if let Some(choice) = &arguments.tuning {
        launch.tuning = Some(project.chosen_tuning(Some(choice))?);
    }
    launch.start = arguments.at;
    if let Some(scenario) = resolve(arguments.ghost).as_deref().map(Scenario::load).transpose()? {
        if !scenario.solids().is_empty() {
            return Err(scenario
                .error_at("solids", "a ghost runs in a level's file, and cannot add solids to it")
                .into());
        }
        let loadout = match &arguments.ghost_tuning {
            Some(choice) => project.loadout(&project.chosen_tuning(Some(choice))?)?,
            None => project.scenario_loadout(&scenario)?,
        };
        if launch.level.is_none() {
            (launch.level, import) = (scenario.level(), scenario.level_import());
        }
        launch.haunt = Some(GhostOptions { scenario, loadout });
    }
    launch.pad_script =
        resolve(arguments.pad_script).as_deref().map(PadScript::load).transpose()?;
    launch.scenario = resolve(arguments.scenario).as_deref().map(Scenario::load).transpose()?;
    if let (Some(path), Some(scenario)) = (resolve(arguments.picture), &launch.scenario) {
        let (tick, last) = (arguments.tick.unwrap_or(scenario.ticks()), scenario.ticks());
        if tick > last {
            return Err(format!("there is no tick {tick}: the scenario ends at tick {last}").into());
        }
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(format!(
                "{}: pictures are PNG files, so the name must end in .png",
                path.display()
            )
            .into());
        }
        launch.picture = Some(Picture { path, tick });
    }
    footwork::play(&project.importing(import), launch).map(|()| Outcome::Passed)
}
