//! `executor diff`: two resources of a kind, side by side.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use clap::Args;
use footwork::Project;
use footwork_forms::{Difference, Form};

use crate::{Outcome, Ran, say};

#[derive(Args)]
pub struct Arguments {
    /// A tuning preset, or a tuning, wall-run, abilities, camera, preset, shake, sequence or rig file
    a: String,
    /// Another of the same kind
    b: String,
    /// Copy these fields, groups or sections from A into B, or `all`
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    copy: Vec<String>,
    /// Write the result to this new file, and leave B as it is
    #[arg(long, value_name = "FILE", requires = "copy")]
    output: Option<PathBuf>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

pub fn run(project: &Project, arguments: &Arguments) -> Ran {
    let open = |name: &str| -> Result<Form, Box<dyn Error>> {
        let is_file =
            Path::new(name).extension().is_some() && project.chosen_tuning(Some(name)).is_err();
        let path = if is_file {
            project.resolve(name.as_ref())
        } else {
            project.chosen_tuning(Some(name))?
        };
        Ok(Form::load(&path)?)
    };
    let (a, mut b) = (open(&arguments.a)?, open(&arguments.b)?);
    let before = a.differences(&b)?;
    a.validate()?;
    if arguments.copy.is_empty() {
        b.validate()?;
    } else {
        let output = arguments.output.as_deref().map(|path| project.output(path)).transpose()?;
        let output = output.unwrap_or_else(|| b.path().to_owned());
        b = b
            .copying(&a, &arguments.copy)
            .map_err(|error| format!("nothing was copied: {error}"))?;
        b.save(&output)?;
        eprintln!(
            "Copied {} into {}.",
            before.len().saturating_sub(a.differences(&b)?.len()),
            output.display()
        );
    }
    let differences = a.differences(&b)?;
    if arguments.json {
        say(serde_json::to_string_pretty(&serde_json::json!({ "differences": differences }))?);
    } else {
        say(table(&differences, [&arguments.a, &arguments.b]));
    }
    Ok(Outcome::Passed)
}

fn table(differences: &[Difference], [a, b]: [&str; 2]) -> String {
    if differences.is_empty() {
        return "They do not differ.".to_owned();
    }
    let widest =
        |part: fn(&Difference) -> &str| differences.iter().map(|it| part(it).chars().count()).max();
    let [names, values] =
        [widest(|it| &it.field), widest(|it| &it.a)].map(Option::unwrap_or_default);
    let mut lines = vec![format!("A: {a}\nB: {b}")];
    for group in differences.chunk_by(|one, other| one.group == other.group) {
        lines.push(format!("\n{}", group[0].group));
        lines.extend(
            group.iter().map(|it| format!("  {:names$}  A {:values$}  B {}", it.field, it.a, it.b)),
        );
    }
    lines.join("\n")
}
