//! Reading scene files without a window, and without losing any part of them in silence.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use footwork_controller::{files, files::FileError};
use fyrox::{
    asset::{manager::ResourceManager, state::ResourceState, untyped::UntypedResource},
    core::{
        dyntype::DynTypeConstructorContainer, futures::executor::block_on, log::Log,
        visitor::Visitor,
    },
    engine::{Engine, SerializationContext, executor::Executor},
    plugin::PluginContext,
    resource::model::{Model, ModelResource},
    scene::{Scene, SceneLoader},
    walkdir::WalkDir,
};

use super::text_io;
use crate::panics::without_panic;

/// The largest scene file that is read, in bytes.
const MAX_SCENE_BYTES: u64 = 2 << 30;

/// Reads scenes. The working directory must be the project's, as Fyrox finds resources from there.
#[derive(Clone)]
pub struct SceneReader {
    resources: ResourceManager,
    serialization: Arc<SerializationContext>,
    dyn_types: Arc<DynTypeConstructorContainer>,
}

impl SceneReader {
    /// A reader with no window or sound, and an engine log that keeps off standard output.
    pub fn headless() -> Self {
        Log::enable_writing_to_stdout(false);
        let engine = Executor::new(None);
        crate::register_with(&engine.serialization_context, &engine.resource_manager);
        Self::of(&engine)
    }

    /// A reader for one of our own engines, which has the scripts registered.
    pub(crate) fn of(engine: &Engine) -> Self {
        text_io::install(&engine.resource_manager);
        engine.resource_manager.update_or_load_registry();
        Self {
            resources: engine.resource_manager.clone(),
            serialization: engine.serialization_context.clone(),
            dyn_types: engine.dyn_type_constructors.clone(),
        }
    }

    /// The same, from inside a plugin.
    pub(crate) fn in_plugin(context: &PluginContext) -> Self {
        Self {
            resources: context.resource_manager.clone(),
            serialization: context.serialization_context.clone(),
            dyn_types: context.dyn_type_constructors.clone(),
        }
    }

    /// The manager that the scenes' resources are loaded by.
    pub fn resources(&self) -> &ResourceManager {
        &self.resources
    }

    /// Reads the scene at `path`, which may be anywhere, with all that it refers to.
    pub fn scene(&self, path: &Path) -> Result<Scene, FileError> {
        let bytes = text_io::plain(files::read(path, MAX_SCENE_BYTES)?);
        let bytes = bytes.map_err(|cause| FileError::new(path, cause))?;
        let damaged = |cause: &dyn std::fmt::Display| {
            FileError::new(path, format_args!("is not a Fyrox scene, or is damaged ({cause})"))
        };
        let loader = without_panic(|| {
            let mut visitor = Visitor::load_from_memory(&bytes)?;
            let (serialization, dyn_types) = (self.serialization.clone(), self.dyn_types.clone());
            SceneLoader::load(
                "Scene",
                serialization,
                dyn_types,
                self.resources.clone(),
                &mut visitor,
                None,
            )
        });
        let loader = loader.map_err(|cause| damaged(&cause))?.map_err(|cause| damaged(&cause))?;
        // Fyrox would go on without a prefab that it cannot load, and delete its instances.
        self.wait_for_resources(path)?;
        let mut scene =
            without_panic(|| block_on(loader.finish())).map_err(|cause| damaged(&cause))?;
        crate::inherit_scripts(&mut scene.graph);
        Ok(scene)
    }

    /// Loads a prefab from the project's data folder.
    pub fn prefab(&self, path: &Path) -> Result<ModelResource, FileError> {
        let prefab = self.resources.request::<Model>(path);
        self.wait_for_resources(path).map(|()| prefab)
    }

    /// Loads every resource in the data folder. It says how many there are, or why each that failed did.
    pub fn load_everything(&self) -> Result<usize, Vec<FileError>> {
        let (mut held, mut blamed, mut faults) = (Vec::new(), HashSet::new(), Vec::new());
        let files = WalkDir::new("data").follow_links(true).sort_by_file_name().into_iter();
        let mut files: Vec<_> = files.flatten().map(|entry| entry.into_path()).collect();
        files.retain(|path| self.resources.is_supported_resource(path));
        for path in &files {
            held.push(self.resources.request_untyped(path));
            while self.resources.state().resources().iter().any(UntypedResource::is_loading) {
                std::thread::sleep(Duration::from_millis(1));
            }
            // Whatever has failed since the last is this file, or something that it uses.
            let all = self.resources.state().resources();
            let failed = all.into_iter().filter_map(|it| Some((self.failure(&it, path)?, it)));
            let fresh = failed.filter(|(_, it)| blamed.insert(it.key()));
            faults.extend(fresh.map(|(fault, _)| fault));
        }
        if faults.is_empty() { Ok(files.len()) } else { Err(faults) }
    }

    /// Waits until nothing is loading, and reports the first resource that failed.
    pub(crate) fn wait_for_resources(&self, user: &Path) -> Result<(), FileError> {
        loop {
            let all = self.resources.state().resources();
            if let Some(error) = all.iter().find_map(|resource| self.failure(resource, user)) {
                return Err(error);
            }
            if !all.iter().any(UntypedResource::is_loading) {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn failure(&self, resource: &UntypedResource, user: &Path) -> Option<FileError> {
        let (path, cause) = match &resource.lock().state {
            ResourceState::LoadError { path, error } => (path.clone(), error.to_string()),
            _ => return None,
        };
        let named = path.display().to_string();
        Some(if named.is_empty() {
            let id = resource.resource_uuid().to_string();
            let cause = match owner_of_id(Path::new("data"), &id) {
                Some(file) => format!("uses {}, which is missing", file.display()),
                None => format!(
                    "uses a file that is missing from the data folder, or has lost its .meta file (id {id})"
                ),
            };
            FileError::new(user, cause)
        } else if path == user {
            FileError::new(user, format_args!("cannot be loaded: {cause}"))
        } else if cause.contains(&named) {
            FileError::new(user, format_args!("uses {cause}"))
        } else {
            FileError::new(user, format_args!("uses {named}, which cannot be loaded: {cause}"))
        })
    }
}

/// The file that a `.meta` file under `folder` gives this id to. Scenes refer to files only by id.
fn owner_of_id(folder: &Path, id: &str) -> Option<PathBuf> {
    let files = WalkDir::new(folder).into_iter().flatten().map(|entry| entry.into_path());
    let mut metas =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "meta"));
    let meta = metas.find(|path| fs::read_to_string(path).is_ok_and(|text| text.contains(id)))?;
    Some(meta.with_extension(""))
}
