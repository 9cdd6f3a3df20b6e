//! Footwork, Put a Model on the Player: imports a humanoid, and swaps it for a character's model.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use footwork::{
    Animation, Character, CharacterPrefab, Controller, RigAsset,
    animation::{DraftRequest, Rig, RigDraft},
};
use footwork_controller::files::{FileError, stem};
use footwork_model::ModelFile;
use fyrox::{
    asset::{Resource, manager::ResourceManager},
    core::{
        futures::executor::block_on, log::Log, pool::Handle, variable::InheritableVariable,
        visitor::Visitor,
    },
    graph::SceneGraph,
    gui::{
        BuildContext,
        file_browser::{FileSelector, FileSelectorBuilder, FileType, PathFilter},
        widget::WidgetBuilder,
        window::{WindowBuilder, WindowTitle},
    },
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, graph::Graph, node::Node},
};
use fyroxed_base::{
    command::{Command, CommandContext, CommandGroup, CommandTrait},
    scene::commands::{
        GameSceneContext,
        graph::{AddModelCommand, DeleteSubGraphCommand},
    },
};

/// Where a model from outside the project is copied to.
const CHARACTERS: &str = "data/characters";

pub fn file_selector(ctx: &mut BuildContext) -> Handle<FileSelector> {
    let extensions = footwork_model::EXTENSIONS.into_iter().chain([Rig::EXTENSION]);
    let filter = extensions
        .fold(PathFilter::new(), |filter, it| filter.with_file_type(FileType::new_extension(it)));
    let window = WindowBuilder::new(WidgetBuilder::new().with_width(460.0).with_height(480.0));
    let window =
        window.with_title(WindowTitle::text("Choose a Humanoid Model or a Rig")).open(false);
    FileSelectorBuilder::new(window).with_filter(filter).build(ctx)
}

/// The selected character, or else the player.
pub fn character_in(graph: &Graph, selected: &[Handle<Node>]) -> Option<Handle<Node>> {
    let is_player = |it: &&Node| {
        it.try_get_script::<Character>().is_some_and(|it| *it.controller == Controller::Player)
    };
    let players = graph.linear_iter().filter(is_player).map(|it| it.handle());
    let chosen = selected.iter().filter_map(|&it| Character::owning(graph, it));
    chosen.chain(players).find(|&it| graph[it].has_script::<Animation>())
}

/// A character's files in the project.
pub struct Imported {
    pub rig: PathBuf,
    pub prefab: PathBuf,
}

/// Writes a rig file, unless there is one, and a prefab of the model. `root` is the project's folder.
pub fn import(file: &Path, root: &Path) -> Result<Imported, Box<dyn Error>> {
    let (file, root) = (dunce::canonicalize(file)?, dunce::canonicalize(root)?);
    let is_inside = file.starts_with(root.join("data"));
    if !is_inside && !ModelFile::is_named(&file) {
        return Err(FileError::new(
            &file,
            "is outside the project. Copy it and its model into the data folder",
        )
        .into());
    }
    if !is_inside {
        // Nothing is copied for a model that is no humanoid.
        Rig::load(&file)?;
    }
    let file =
        if is_inside { file } else { copy_in(&file, &root.join(CHARACTERS).join(stem(&file)))? };
    let rig = file.with_extension(Rig::EXTENSION);
    if !rig.exists() {
        let draft = RigDraft::new(DraftRequest {
            model: &file,
            clip_files: &[],
            use_own_clips: false,
            output: &rig,
        })?;
        draft.doubts.iter().for_each(|it| Log::warn(format!("{}: {it}", file.display())));
        fs::write(&rig, draft.text)?;
    }
    let (mut scene, notices) = CharacterPrefab::scene_of(&Rig::load(&rig)?)?;
    notices.iter().for_each(|it| Log::warn(it.to_string()));
    let (prefab, mut visitor) =
        (file.with_file_name(format!("{}_model.rgs", stem(&file))), Visitor::new());
    scene.save("Scene", &mut visitor)?;
    visitor.save_binary_to_file(&prefab)?;
    Ok(Imported {
        rig: rig.strip_prefix(&root)?.into(),
        prefab: prefab.strip_prefix(&root)?.into(),
    })
}

/// Copies a model, and the files that it names, and returns the copy.
fn copy_in(model: &Path, folder: &Path) -> Result<PathBuf, Box<dyn Error>> {
    let name = PathBuf::from(model.file_name().unwrap_or_default());
    for file in [&name].into_iter().chain(&ModelFile::load(model)?.other_files) {
        let (from, to) = (model.with_file_name(file), folder.join(file));
        if !file
            .components()
            .all(|it| matches!(it, std::path::Component::Normal(_) | std::path::Component::CurDir))
        {
            let cause = format!(
                "uses {}, which is outside its folder. Copy both into the data folder yourself",
                file.display()
            );
            return Err(FileError::new(model, cause).into());
        }
        // A missing texture is reported when the model is read.
        let Ok(bytes) = fs::read(from) else { continue };
        if fs::read(&to).is_ok_and(|it| it != bytes) {
            return Err(FileError::new(
                &to,
                "exists and is different. Replace it yourself, and choose it there",
            )
            .into());
        }
        fs::create_dir_all(to.parent().unwrap_or(folder))?;
        fs::write(to, bytes)?;
    }
    Ok(folder.join(name))
}

/// The one undoable step that gives `character` the imported model.
pub fn command(
    files: &Imported,
    scene: &mut Scene,
    character: Handle<Node>,
    resources: &ResourceManager,
) -> Result<CommandGroup, Box<dyn Error>> {
    let (rig, prefab) =
        (resources.request::<RigAsset>(&files.rig), resources.request::<Model>(&files.prefab));
    for (id, path) in [(rig.resource_uuid(), &files.rig), (prefab.resource_uuid(), &files.prefab)] {
        // A request makes up an id for a new file, but does not keep it. A saved scene refers to that id.
        resources.state().resource_registry.lock().modify().write_metadata(id, path.clone())?;
    }
    if prefab.is_ok() {
        resources.state().reload_resource(prefab.clone().into_untyped());
    }
    let (rig, prefab) = (block_on(rig)?, block_on(prefab)?);
    let old = scene.graph[character]
        .try_get_script::<Animation>()
        .map(|it| *it.model)
        .unwrap_or_default();
    // A part of a prefab's instance would come back if it were deleted, so it is disabled.
    let old_node = scene.graph.try_get_node(old).ok();
    let is_own =
        old_node.is_some_and(|it| it.is_resource_instance_root() || it.resource().is_none());
    let model = prefab.instantiate(scene);
    let swap = SwapModel {
        character,
        rig: InheritableVariable::new_modified(Some(rig)),
        model: InheritableVariable::new_modified(model),
    };
    let mut commands = vec![
        Command::new(AddModelCommand::new(scene.graph.take_reserve_sub_graph(model))),
        Command::new(swap),
    ];
    commands.extend(is_own.then(|| Command::new(DeleteSubGraphCommand::new(old))));
    Ok(CommandGroup::from(commands).with_custom_name("Put a Model on the Player"))
}

/// Exchanges these with the fields of a character's Animation script.
#[derive(Debug)]
struct SwapModel {
    character: Handle<Node>,
    rig: InheritableVariable<Option<Resource<RigAsset>>>,
    model: InheritableVariable<Handle<Node>>,
}

impl CommandTrait for SwapModel {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Swap Model".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        graph.link_nodes(*self.model, self.character);
        self.swap(graph);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.swap(&mut context.get_mut::<GameSceneContext>().scene.graph);
    }
}

impl SwapModel {
    fn swap(&mut self, graph: &mut Graph) {
        let Some(script) = graph[self.character].try_get_script_mut::<Animation>() else { return };
        std::mem::swap(&mut script.rig, &mut self.rig);
        std::mem::swap(&mut script.model, &mut self.model);
        let shown = *script.model;
        for (model, is_enabled) in [(shown, true), (*self.model, false)] {
            graph.try_get_node_mut(model).into_iter().for_each(|it| _ = it.set_enabled(is_enabled));
        }
    }
}

#[cfg(test)]
mod tests {
    use footwork_testing::characters::TestCharacter;

    use super::*;

    #[test]
    fn a_model_from_outside_is_copied_in_and_an_edited_rig_is_kept() {
        let (outside, project) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (model, root) = (outside.path().join("hero.fbx"), project.path());
        TestCharacter::default().write(&model);
        let Imported { rig, prefab } = import(&model, root).unwrap();
        assert_eq!(
            [&rig, &prefab],
            ["data/characters/hero/hero.rig", "data/characters/hero/hero_model.rgs"].map(Path::new)
        );
        assert!(
            root.join(&prefab).is_file()
                && Rig::load(&root.join(&rig)).unwrap().model().starts_with(root)
        );

        let edited =
            fs::read_to_string(root.join(&rig)).unwrap().replace("arm_spread: 0", "arm_spread: 9");
        fs::write(root.join(&rig), &edited).unwrap();
        import(&model, root).unwrap();
        assert_eq!(fs::read_to_string(root.join(&rig)).unwrap(), edited);
        TestCharacter { legs: 0.4, ..TestCharacter::default() }.write(&model);
        assert!(
            import(&model, root).err().unwrap().to_string().contains("exists and is different")
        );
    }
}
