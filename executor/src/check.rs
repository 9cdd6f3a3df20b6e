//! `executor check`: the feel checklist, without a window.

use std::{
    cell::LazyCell,
    fs,
    path::{Path, PathBuf},
};

use clap::Args;
use footwork::{Project, SceneReader};
use footwork_controller::files::{FileError, stem};
use footwork_tools::check::{Limits, Names, Report, Subject};

use crate::{Outcome, Ran, level_options::ImportOptions, progress::with_progress, say, write};

#[derive(Args)]
pub struct Arguments {
    /// The preset or tuning file to check [default: gym]
    #[arg(long, value_name = "NAME|FILE")]
    tuning: Option<String>,
    /// The Fyrox scene whose stations and markers are checked [default: the gym]
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    import: ImportOptions,
    /// A .rig file or a humanoid model to animate in place of the mannequin
    #[arg(long, value_name = "FILE")]
    rig: Option<PathBuf>,
    /// A .limits file that changes or waives checks [default: those beside the tuning and the level]
    #[arg(long, value_name = "FILE")]
    limits: Option<PathBuf>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Also write a page with plots and margins, and beside it a scenario for each failed line
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let project = &project.importing(arguments.import.into());
    let tuning = project.chosen_tuning(arguments.tuning.as_deref())?;
    let (loadout, cameras) = (project.loadout(&tuning)?, project.cameras()?);
    let rig = project.rig(arguments.rig.as_deref())?;
    let path = project.level_file(arguments.level.as_deref());
    let reader = LazyCell::new(SceneReader::headless);
    let level = project.level(&path, || &reader)?.live.level;
    if level.stations.is_empty() && level.reach_claims.is_empty() {
        let cause = "has no stations, so there is nothing to check. Give a node the Station script, or a Marker script with a claim";
        return Err(FileError::new(&path, cause).into());
    }

    let limits = match &arguments.limits {
        Some(file) => Limits::load(&project.resolve(file), &level)?,
        None => Limits::beside(Some(&tuning), Some(&path), &level)?,
    };
    let page = arguments.report.as_deref().map(|file| project.page_output(file)).transpose()?;
    let subject = Subject { level: &level, loadout: &loadout, cameras: &cameras, rig: &rig };
    let report = with_progress(|progress| subject.check_against(&limits, progress));
    if arguments.json {
        say(serde_json::to_string_pretty(&report)?);
    } else {
        say(&report);
    }
    if let Some(page) = page {
        write_page(&report, subject, &page, &stem(&tuning), &project.portable(&path))?;
    }
    Ok(if report.failures().next().is_some() { Outcome::Failed } else { Outcome::Passed })
}

fn write_page(
    report: &Report,
    subject: Subject,
    file: &Path,
    tuning: &str,
    level: &str,
) -> Result<(), FileError> {
    let folder = file.with_extension("scenarios");
    let page = report.page(subject, Names { tuning, level, folder: &folder.to_string_lossy() });
    // Those of the last report to this name are each a number, a dash and a line's id.
    for old in fs::read_dir(&folder).into_iter().flatten().flatten() {
        let name = old.file_name().to_string_lossy().into_owned();
        if name
            .split_once('-')
            .is_some_and(|(number, id)| number.parse::<u32>().is_ok() && id.ends_with(".ron"))
        {
            fs::remove_file(old.path()).ok();
        }
    }
    write(file, &page.html)?;
    page.scenarios.iter().try_for_each(|[name, text]| write(&folder.join(name), text))
}
