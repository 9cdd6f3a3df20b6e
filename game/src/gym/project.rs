//! The data folder, and the files in it that commands refer to by name.

use std::{
    env,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use footwork_animation::Rig;
use footwork_camera::CameraSetup;
use footwork_controller::{
    files::{FileError, RonFile, find_with_extension_in_any_case, has_extension},
    movement::{Abilities, Loadout, Tuning, WallTuning},
};
use footwork_modes::{Climb, Swim};
use footwork_player::home;
use footwork_tools::{
    import::{Import, LevelReference},
    install::{Bundle, Manifest},
    scenario::Scenario,
};

use super::level_files;
use crate::{CharacterPrefab, SceneReader, Stage, level::GYM};

const MANNEQUIN: &str = "data/mannequin/mannequin.rig";
const PRESETS: &str = "data/tuning";
const DEFAULT_PRESET: &str = "gym";

/// The folder that holds `data/`. It is the working directory for as long as the program runs.
#[derive(Clone, Debug)]
pub struct Project {
    /// Where the program was started, which is what the user's paths are relative to.
    started_in: PathBuf,
    root: PathBuf,
    /// For the level that the user gave.
    import: Import,
}

impl Project {
    /// Finds the data folder and enters it: the one beside the program, or else the nearest at or
    /// above the working directory or the program.
    pub fn enter() -> Result<Self, FileError> {
        Self::enter_or_unpack(None)
    }

    /// The same, for a program that has a copy of the data inside it to fall back on.
    pub fn enter_or_unpack(bundle: Option<Bundle>) -> Result<Self, FileError> {
        footwork_modes::register();
        let started_in = env::current_dir().unwrap_or_default();
        let root = match (find_root(&started_in), bundle.zip(home::folder())) {
            (Some(root), _) => root,
            (None, Some((bundle, home))) => bundle.unpack(&home)?,
            (None, None) => {
                let cause = "the data folder is missing. Start Footwork from the folder that holds `data`, or put `data` beside the program";
                return Err(FileError::new(&started_in.join("data"), cause));
            }
        };
        env::set_current_dir(&root).map_err(|error| FileError::new(&root, error))?;
        Ok(Self { started_in, root, import: Import::default() })
    }

    /// The same project, which scales and turns the level that the user gave.
    #[must_use]
    #[doc(hidden)]
    pub fn importing(&self, import: Import) -> Self {
        Self { import, ..self.clone() }
    }

    /// How a scenario anywhere can name the level that the user gave.
    #[doc(hidden)]
    pub fn level_reference(&self, file: &Path) -> LevelReference {
        LevelReference { path: self.portable(file), import: self.import }
    }

    /// The folder that holds `data/`.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What its data was shipped as, if it is a package.
    pub fn manifest(&self) -> Manifest {
        Manifest::of(&self.root)
    }

    /// A path that the user gave, as it must be written now that the directory has changed.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        if self.started_in == self.root { path.to_owned() } else { self.started_in.join(path) }
    }

    /// The same for a file to write, where `-` is standard output. It refuses to replace anything
    /// but a trace or a report.
    pub fn output(&self, path: &Path) -> Result<PathBuf, FileError> {
        if path == Path::new("-") {
            return Ok(path.to_owned());
        }
        let resolved = self.resolve(path);
        if holds_something_else(&resolved) {
            return Err(FileError::new(
                path,
                "exists, and is not replaced. Choose another name for the output",
            ));
        }
        Ok(resolved)
    }

    /// The same for a report, which must be named as a page.
    #[doc(hidden)]
    pub fn page_output(&self, path: &Path) -> Result<PathBuf, FileError> {
        let page = self.output(path)?;
        match has_extension(&page, "html") {
            true => Ok(page),
            false => {
                Err(FileError::new(&page, "the report is a page, so its name must end in .html"))
            }
        }
    }

    /// The gym's scene.
    pub fn gym(&self) -> PathBuf {
        GYM.into()
    }

    /// The level that the user gave, or else the gym.
    pub fn level_file(&self, choice: Option<&Path>) -> PathBuf {
        choice.map_or_else(|| self.gym(), |path| self.resolve(path))
    }

    /// The presets' files, in order of name.
    pub(crate) fn presets(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(PRESETS).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut presets: Vec<_> =
            files.filter(|path| has_extension(path, Tuning::EXTENSION)).collect();
        presets.sort();
        presets
    }

    /// The file of the preset that is used when none is chosen.
    pub(crate) fn default_tuning(&self) -> PathBuf {
        preset_file::<Tuning>(DEFAULT_PRESET)
    }

    /// A file's path as a scenario anywhere can give it: from `data/` on, if it is in there.
    pub fn portable(&self, file: &Path) -> String {
        let whole = dunce::canonicalize(file).unwrap_or_else(|_| self.root.join(file));
        let root = dunce::canonicalize(&self.root).unwrap_or_default();
        let inside = whole.strip_prefix(root).ok().filter(|it| it.starts_with("data"));
        inside.map_or_else(
            || whole.display().to_string(),
            |it| it.to_string_lossy().replace('\\', "/"),
        )
    }

    /// The file of the preset or the tuning that the user gave, or else the default's.
    pub fn chosen_tuning(&self, choice: Option<&str>) -> Result<PathBuf, String> {
        self.tuning_file(choice, &self.resolve(Path::new("")))
    }

    /// The file of a tuning, given as a preset's name or as a path from `folder`.
    pub fn tuning_file(&self, choice: Option<&str>, folder: &Path) -> Result<PathBuf, String> {
        let choice = choice.unwrap_or(DEFAULT_PRESET).replace('\\', "/");
        let preset = preset_file::<Tuning>(&choice);
        let (file, is_name) = (folder.join(&choice), !choice.contains('/'));
        if is_name && (preset.exists() || choice == DEFAULT_PRESET) {
            return Ok(preset);
        }
        if file.is_file() {
            return Ok(file);
        }
        let presets = self.presets();
        let names: Vec<_> = presets.iter().filter_map(|path| path.file_stem()?.to_str()).collect();
        Err(format!(
            "the tuning `{choice}` is neither a preset ({}) nor a file at {}",
            names.join(", "),
            file.display()
        ))
    }

    /// The file of the tuning that a scenario asks for.
    pub(crate) fn scenario_tuning(&self, scenario: &Scenario) -> Result<PathBuf, FileError> {
        self.tuning_file(scenario.tuning(), scenario.folder())
            .map_err(|cause| scenario.error_at("tuning", cause))
    }

    /// What a scenario's character moves by.
    pub fn scenario_loadout(&self, scenario: &Scenario) -> Result<Loadout, FileError> {
        scenario
            .loadout()
            .cloned()
            .map_or_else(|| self.loadout(&self.scenario_tuning(scenario)?), Ok)
    }

    /// The tuning in a file, with the wall running, the abilities and the modes that the player has.
    pub fn loadout(&self, tuning: &Path) -> Result<Loadout, FileError> {
        let wall_run = WallTuning::load(&preset_file::<WallTuning>("default"))?;
        let abilities = Abilities::load(&preset_file::<Abilities>("default"))?;
        let loadout = Loadout::new(Tuning::load(tuning)?, Some(wall_run), Some(abilities));
        Ok(loadout.with_mode(or_default::<Climb>()?).with_mode(or_default::<Swim>()?))
    }

    /// The presets of the two camera modes, and the project's camera settings.
    pub fn cameras(&self) -> Result<CameraSetup, FileError> {
        CameraSetup::load("data/cameras".as_ref())
    }

    /// The rig or the model that the user gave, or else the mannequin. A rig whose model cannot be drawn
    /// is refused, and its notices go to standard error.
    pub fn rig(&self, choice: Option<&Path>) -> Result<Arc<Rig>, FileError> {
        let Some(path) = choice else { return Rig::load(MANNEQUIN.as_ref()).map(Arc::new) };
        let rig = Rig::load(&self.resolve(path))?;
        CharacterPrefab::scene_of(&rig)?.1.iter().for_each(|notice| eprintln!("notice: {notice}"));
        Ok(rig.into())
    }

    /// Loads a Fyrox scene, or a glTF, FBX or OBJ file. `reader` is called only for a scene or FBX.
    pub fn level<'r>(
        &self,
        path: &Path,
        reader: impl FnOnce() -> &'r SceneReader,
    ) -> Result<Stage, FileError> {
        level_files::load(path, self.import, Vec::new(), reader)
    }

    /// Loads a scenario's level and adds its solids.
    pub fn scenario_level<'r>(
        &self,
        scenario: &Scenario,
        reader: impl FnOnce() -> &'r SceneReader,
    ) -> Result<Stage, FileError> {
        let solids = scenario.solids().iter().map(|solid| solid.solid.clone()).collect();
        let Some(path) = scenario.level() else { return Ok(Stage::without_scene(solids)) };
        level_files::load(&path, scenario.level_import(), solids, reader)
            .map_err(|cause| scenario.error_at("level", cause))
    }
}

/// The file of a kind that has this name among the presets, or the path that it would have.
fn preset_file<T: RonFile>(name: &str) -> PathBuf {
    let path = Path::new(PRESETS).join(format!("{name}.{}", T::EXTENSION));
    find_with_extension_in_any_case(&path).unwrap_or(path)
}

/// The project's `default` file of a kind. A data folder from the first release has none of the newer kinds.
fn or_default<T: RonFile + Default>() -> Result<T, FileError> {
    let path = preset_file::<T>("default");
    if path.exists() { T::load(&path) } else { Ok(T::default()) }
}

fn find_root(started_in: &Path) -> Option<PathBuf> {
    let program = env::current_exe().and_then(dunce::canonicalize).unwrap_or_default();
    // A package plays its own data, wherever it is started from and whatever that has lost.
    let beside = program.parent().filter(|folder| folder.join("data").is_dir());
    // Cargo's target folder may be anywhere, so a program still in it uses its own sources.
    let in_target = program.ancestors().take(3).any(|folder| folder.join(".cargo-lock").exists());
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).parent().filter(|_| in_target);
    let is_project = |folder: &&Path| folder.join(GYM).exists() || folder.join(PRESETS).is_dir();
    let mut folders = started_in.ancestors().chain(program.ancestors().skip(1)).chain(sources);
    beside.or_else(|| folders.find(is_project)).map(Path::to_owned)
}

/// Whether a file is there, with something in it that no command wrote.
fn holds_something_else(path: &Path) -> bool {
    const TRACE: &[u8; 8] = b"{\"tick\":";
    let mut start = [0; TRACE.len()];
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
        && !["jsonl", "html"].iter().any(|kind| has_extension(path, kind))
        && !(File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok()
            && start == *TRACE)
}
