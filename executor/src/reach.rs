//! `executor reach`: where the character can go in a level, without a window.

use std::{
    cell::LazyCell,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use clap::Args;
use footwork::{Project, SceneReader};
use footwork_controller::{
    files::{FileError, stem},
    glam::DVec3,
    movement::Placement,
};
use footwork_tools::{
    import::LevelReference,
    reach::{Comparison, Options, Progress, Reach, Route, Section, coordinates},
};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::{
    Outcome, Ran,
    level_options::{ImportOptions, numbers},
    network::within,
    say, write,
};

/// Starts every scenario that this command writes. It replaces no other file.
const SIGNATURE: &str = "Found by `reach`";

/// Scenarios are written for this many findings of each kind.
const MAX_SCENARIOS: usize = 200;

#[derive(Args)]
pub struct Arguments {
    /// The scene or model file to map [default: the gym]
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    import: ImportOptions,
    /// The preset or tuning file to move by [default: gym]
    #[arg(long, value_name = "NAME|FILE")]
    tuning: Option<String>,
    /// Start with the feet here [default: the level's spawn]
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    from: Option<DVec3>,
    /// Use the dodge, the blink and the charge too
    #[arg(long)]
    abilities: bool,
    /// Go no further than this from the start
    #[arg(long, value_name = "METRES", value_parser = within(1.0..=1e6))]
    within: Option<f64>,
    /// Say only whether this point can be reached. The exit status is 1 if no way is found
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, conflicts_with_all = ["before_level", "before_tuning"])]
    to: Option<DVec3>,
    /// Write the way to that point as a scenario
    #[arg(long, value_name = "OUT.ron", requires = "to")]
    route: Option<PathBuf>,
    /// List what was lost and opened since this version of the level
    #[arg(long, value_name = "FILE")]
    before_level: Option<PathBuf>,
    /// List what was lost and opened since this preset or tuning file
    #[arg(long, value_name = "NAME|FILE")]
    before_tuning: Option<String>,
    /// Print JSON in place of the summary
    #[arg(long)]
    json: bool,
    /// Also write a page with a map of each storey, and beside it a scenario for each finding
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Write a scenario for each finding to this folder
    #[arg(long, value_name = "FOLDER")]
    scenarios: Option<PathBuf>,
}

fn point(text: &str) -> Result<DVec3, String> {
    let three = <[f64; 3]>::try_from(numbers(text)?);
    three.map(DVec3::from).map_err(|_| "give three numbers, as in 4,1.5,-40".to_owned())
}

/// A map, with what its scenarios and its page call it.
struct Mapped {
    reach: Reach,
    start: Placement,
    level: LevelReference,
    title: String,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let project = &project.importing(arguments.import.into());
    let page = arguments.report.as_deref().map(|file| project.page_output(file)).transpose()?;
    let route_file =
        arguments.route.as_deref().map(|file| scenario_output(project, file)).transpose()?;
    let reader: LazyCell<SceneReader> = LazyCell::new(SceneReader::headless);
    let explore = |level: Option<&PathBuf>, tuning: Option<&String>, start| {
        explore(project, arguments, (level, tuning), start, &reader)
    };
    let (level, tuning) = (arguments.level.as_ref(), arguments.tuning.as_ref());
    let after = explore(level, tuning, arguments.from.map(|feet| Placement { feet, yaw: 0.0 }))?;
    let (old_level, old_tuning) =
        (arguments.before_level.as_ref(), arguments.before_tuning.as_ref());
    let before = (old_level.is_some() || old_tuning.is_some())
        .then(|| explore(old_level.or(level), old_tuning.or(tuning), Some(after.start)))
        .transpose()?;
    let comparison = before.as_ref().map(|it| Comparison::between(&it.reach, &after.reach));

    let folder = arguments.scenarios.as_deref().map(|it| project.resolve(it));
    let folder = folder.or_else(|| Some(page.as_ref()?.with_extension("scenarios")));
    if let Some(folder) = &folder {
        write_scenarios(folder, &after, before.as_ref().zip(comparison.as_ref()))?;
    }
    if let Some(page) = &page {
        let name = |section: &Section, index| {
            Some(scenario_file(folder.as_ref()?, section, index)?.display().to_string())
        };
        write(page, &after.reach.page(&after.title, comparison.as_ref(), name))?;
    }

    let mut json = serde_json::to_value(&after.reach.report)?;
    let (text, outcome) = match (arguments.to, comparison) {
        (Some(to), _) => {
            let route = after.reach.route_to(to);
            if let Some((route, file)) = route.as_ref().zip(route_file) {
                write_route(&file, route, &format!("the way to {}", coordinates(to)), &after)?;
            }
            let (hardest, seconds) =
                (route.as_ref().map(|it| it.hardest), route.as_ref().map(Route::seconds));
            json["to"] =
                json!({"at": to, "reachable": route.is_some(), "by": hardest, "seconds": seconds});
            answer(&after.reach, to, route)
        }
        (None, Some(comparison)) => {
            json["comparison"] = serde_json::to_value(&comparison)?;
            (format!("{}\n\n{comparison}", after.reach.report), Outcome::Passed)
        }
        (None, None) => (after.reach.report.to_string(), Outcome::Passed),
    };
    say(if arguments.json { serde_json::to_string_pretty(&json)? } else { text });
    Ok(outcome)
}

fn explore(
    project: &Project,
    arguments: &Arguments,
    (level, tuning): (Option<&PathBuf>, Option<&String>),
    start: Option<Placement>,
    reader: &LazyCell<SceneReader>,
) -> Result<Mapped, Box<dyn Error>> {
    let tuning = project.chosen_tuning(tuning.map(String::as_str))?;
    let (loadout, path) =
        (project.loadout(&tuning)?, project.level_file(level.map(PathBuf::as_path)));
    let level = project.level(&path, || reader)?.live.level;
    let start = start.unwrap_or_else(|| level.spawn(&loadout.tuning));
    let options =
        Options { from: start, with_abilities: arguments.abilities, within: arguments.within };

    let style = ProgressStyle::with_template("{wide_bar} {pos} places, {elapsed}: {msg:30}")?;
    let bar = ProgressBar::no_length().with_style(style);
    let explored =
        Reach::explore(&level.world, &loadout, &options, &mut |progress| match progress {
            Progress::Surveying => bar.set_message("surveying the floor"),
            Progress::Exploring { trying, places, cells } => {
                bar.set_length(cells.max(places) as u64);
                bar.set_position(places as u64);
                let doing = trying.map(|it| format!("trying {}", it.label()));
                bar.set_message(doing.unwrap_or("checking the findings".to_owned()));
            }
        });
    bar.finish_and_clear();
    let reach = explored.map_err(|cause| FileError::new(&path, cause))?;
    let title = format!("Reach in {}, on the {} tuning", stem(&path), stem(&tuning));
    Ok(Mapped { reach, start, level: project.level_reference(&path), title })
}

fn answer(reach: &Reach, to: DVec3, route: Option<Route>) -> (String, Outcome) {
    let place = coordinates(to);
    match route {
        Some(route) => {
            let (hardest, seconds) = (route.hardest.label(), route.seconds());
            (
                format!("{place} is reached by {hardest}. The route takes {seconds:.1} s."),
                Outcome::Passed,
            )
        }
        None => {
            let (nearest, caveat) = (coordinates(reach.nearest_to(to)), reach.report.caveat());
            (
                format!(
                    "No way to {place} was found. The nearest place reached is {nearest}.\n{caveat}"
                ),
                Outcome::Failed,
            )
        }
    }
}

fn is_ours(file: &Path) -> bool {
    fs::read_to_string(file).is_ok_and(|text| text.starts_with(&format!("// {SIGNATURE}")))
}

fn scenario_output(project: &Project, file: &Path) -> Result<PathBuf, FileError> {
    let resolved = project.resolve(file);
    if is_ours(&resolved) { Ok(resolved) } else { project.output(file) }
}

fn scenario_file(folder: &Path, section: &Section, index: usize) -> Option<PathBuf> {
    (index < MAX_SCENARIOS).then(|| folder.join(format!("{}-{}.ron", section.file_stem, index + 1)))
}

/// Replaces the scenarios of the last run to this folder.
fn write_scenarios(
    folder: &Path,
    after: &Mapped,
    before: Option<(&Mapped, &Comparison)>,
) -> Result<(), FileError> {
    let old = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    old.filter(|it| is_ours(it)).for_each(|it| _ = fs::remove_file(it));
    let mut sections: Vec<_> = after.reach.report.sections().map(|it| (it, after)).into();
    if let Some((before, comparison)) = before {
        let [lost, others @ ..] = comparison.sections();
        sections.extend([(lost, before)].into_iter().chain(others.map(|it| (it, after))));
    }
    for (section, mapped) in sections {
        for (index, finding) in section.findings.iter().enumerate() {
            let Some(file) = scenario_file(folder, &section, index) else { break };
            if file.exists() {
                return Err(FileError::new(
                    &file,
                    "exists, and is not replaced. Choose another folder",
                ));
            }
            write_route(
                &file,
                &mapped.reach.route_to_finding(finding),
                &finding.to_string(),
                mapped,
            )?;
        }
    }
    Ok(())
}

fn write_route(file: &Path, route: &Route, what: &str, mapped: &Mapped) -> Result<(), FileError> {
    write(file, &route.to_scenario(&format!("{SIGNATURE}: {what}."), &mapped.level))
}
