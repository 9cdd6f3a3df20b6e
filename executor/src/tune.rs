//! `executor tune`: from outcomes to a tuning.

use std::{cell::LazyCell, path::PathBuf};

use clap::Args;
use footwork::{Project, SceneReader};
use footwork_controller::movement::{Loadout, Tuning};
use footwork_forms::Form;
use footwork_player::level::Level;
use footwork_tools::{
    check::{Limits, Subject},
    metrics::Metric,
    tune::{Brief, Conflict, Goal, changes},
};
use serde_json::json;

use crate::{
    Outcome, Ran, level_options::ImportOptions, network::within, progress::with_progress, say,
};

#[derive(Args)]
pub struct Arguments {
    /// The preset or tuning file to start from [default: gym]
    #[arg(long, value_name = "NAME|FILE")]
    tuning: Option<String>,
    /// The height that a jump should have
    #[arg(long, value_name = "METRES", value_parser = within(0.01..=1000.0))]
    jump_height: Option<f64>,
    /// The time that it should spend in the air
    #[arg(long, value_name = "SECONDS", value_parser = within(0.05..=50.0))]
    air_time: Option<f64>,
    /// Any figure of `metrics`, like max_gap_sprint_m=4 or 'stop_sprint_m<=0.5'. It can be repeated
    #[arg(long, value_name = "GOAL")]
    want: Vec<Goal>,
    /// Pass the checklist, or only these groups of it, like gaps,stopping
    #[arg(long, value_name = "GROUPS", num_args = 0..=1, default_missing_value = "all", value_delimiter = ',')]
    checklist: Vec<String>,
    /// Leave these as they are: fields, or speeds, handling, jump, grace, ground, landings, capsule or jump_options
    #[arg(long, value_name = "VALUES", value_delimiter = ',')]
    keep: Vec<String>,
    /// The Fyrox scene whose stations are the checklist [default: the gym]
    #[arg(long, value_name = "FILE", requires = "checklist")]
    level: Option<PathBuf>,
    #[command(flatten)]
    import: ImportOptions,
    /// Write the tuning to this new .tuning file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON in place of the summary
    #[arg(long)]
    json: bool,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let project = &project.importing(arguments.import.into());
    let (mut brief, file) =
        (arguments.brief()?, project.chosen_tuning(arguments.tuning.as_deref())?);
    let output = arguments.output.as_deref().map(|path| project.output(path)).transpose()?;
    let is_tuning =
        |path: &&PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tuning"));
    if let Some(path) = output.as_ref().filter(|path| !is_tuning(path)) {
        return Err(format!("{}: the name of a tuning must end in .tuning", path.display()).into());
    }
    let (loadout, cameras, rig) = (project.loadout(&file)?, project.cameras()?, project.rig(None)?);
    let reader = LazyCell::new(SceneReader::headless);
    let level = match arguments.checklist.is_empty() {
        true => Level::default(),
        false => {
            let path = project.level_file(arguments.level.as_deref());
            let level = project.level(&path, || &reader)?.live.level;
            brief.set_limits(Limits::beside(Some(&file), Some(&path), &level)?);
            level
        }
    };

    let subject = Subject { level: &level, loadout: &loadout, cameras: &cameras, rig: &rig };
    let solved = with_progress(|progress| brief.solve(subject, progress));
    let tuning = match solved {
        Ok(tuning) => tuning,
        Err(conflicts) => {
            let told: Vec<_> = conflicts.iter().map(Conflict::to_string).collect();
            say(if arguments.json {
                format!("{:#}", json!({"met": false, "conflicts": conflicts}))
            } else {
                told.join("\n")
            });
            return Ok(Outcome::Failed);
        }
    };
    output.iter().try_for_each(|path| Form::load(&file)?.with_tuning(&tuning).save(path))?;
    say(match arguments.json {
        true => format!(
            "{:#}",
            json!({"met": true, "changes": changes(&loadout.tuning, &tuning), "tuning": tuning})
        ),
        false => summary(&brief, &loadout, tuning, output),
    });
    Ok(Outcome::Passed)
}

impl Arguments {
    fn brief(&self) -> Result<Brief, String> {
        let mut brief = Brief::default();
        let exact = [(Metric::JumpHeight, self.jump_height), (Metric::AirTime, self.air_time)];
        let exact =
            exact.into_iter().filter_map(|(metric, value)| Some(Goal::exactly(metric, value?)));
        exact.chain(self.want.iter().cloned()).for_each(|goal| brief.want(goal));
        self.checklist.iter().try_for_each(|group| brief.pass(group.trim()))?;
        self.keep.iter().try_for_each(|name| brief.keep(name.trim()))?;
        if brief.is_empty() {
            return Err(
                "say what is wanted, with --jump-height, --air-time, --want or --checklist".into(),
            );
        }
        Ok(brief)
    }
}

fn summary(brief: &Brief, start: &Loadout, tuning: Tuning, output: Option<PathBuf>) -> String {
    let changed = changes(&start.tuning, &tuning);
    let mut lines =
        vec![if changed.is_empty() { "It is met as it is." } else { "It is met by:" }.to_owned()];
    lines.extend(changed.iter().map(|it| format!("  {it}")));
    let tuned = start.with_tuning(tuning);
    lines.extend(
        brief.metrics().map(|it| format!("{}: {}", it.label(), it.shown(it.measure(&tuned)))),
    );
    lines.extend(match output {
        Some(path) => Some(format!("Written to {}.", path.display())),
        None => (!changed.is_empty()).then(|| "--output FILE writes it.".to_owned()),
    });
    lines.join("\n")
}
