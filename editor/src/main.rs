//! The Fyrox editor, with Footwork's scripts and resources, opened on the gym.

use std::{env, error::Error, path::PathBuf, process::ExitCode};

use footwork::Project;
use fyroxed_base::{Editor, StartupData};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    if env::args_os().any(|argument| argument == "--help" || argument == "-h") {
        println!(
            "The Fyrox editor with Footwork's scripts.\n\nUsage: editor [SCENE]...\n\nWith no scene it opens the gym."
        );
        return Ok(());
    }
    let project = Project::enter()?;
    let mut scenes: Vec<_> =
        env::args_os().skip(1).map(|path| project.resolve(&PathBuf::from(path))).collect();
    if let Some(missing) = scenes.iter().find(|scene| !scene.is_file()) {
        return Err(
            format!("{} is not a scene file. Usage: editor [SCENE]...", missing.display()).into()
        );
    }
    if scenes.is_empty() {
        scenes.push(project.gym());
    }
    let working_directory = env::current_dir()?;
    let first_launch = !working_directory.join("settings.ron").exists();
    let mut editor = Editor::new(Some(StartupData {
        working_directory,
        scenes: scenes.clone(),
        named_objects: false,
    }));
    if first_launch {
        // A box round every node hides the level, and colliders are outlined without their scale.
        editor.settings.debugging.show_bounds = false;
        editor.settings.debugging.show_physics = false;
        editor.settings.force_save();
    }
    footwork_editor::install_for_the_gym(&mut editor, project);
    for scene in &scenes {
        footwork_editor::refuse_unknown_scripts(scene, &editor.engine.serialization_context)?;
    }
    editor.run(footwork::open_display()?);
    Ok(())
}
