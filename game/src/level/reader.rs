//! Reading scene files without a window, and without losing any part of them in silence.

use std::{collections::HashSet, path::Path, sync::Arc, time::Duration};

use footwork_controller::{files, files::FileError};
use fyrox::{
    asset::{
        manager::ResourceManager, registry::ResourceRegistry, state::ResourceState,
        untyped::UntypedResource,
    },
    core::{
        dyntype::DynTypeConstructorContainer, futures::executor::block_on, log::Log,
        parking_lot::Mutex, visitor::Visitor,
    },
    engine::{Engine, SerializationContext, executor::Executor},
    plugin::PluginContext,
    resource::model::{Model, ModelResource},
    scene::{Scene, SceneLoader},
    walkdir::WalkDir,
};

use super::{other_project, text_io};
use crate::panics::without_panic;

/// The largest scene file that is read, in bytes.
const MAX_SCENE_BYTES: u64 = 2 << 30;

/// Reads scenes. The working directory must be the project's, as Fyrox finds resources from there.
#[derive(Clone)]
pub struct SceneReader {
    resources: ResourceManager,
    serialization: Arc<SerializationContext>,
    dyn_types: Arc<DynTypeConstructorContainer>,
    /// The keys of the resources that failed, and that a level has gone on without.
    left_out: Arc<Mutex<HashSet<u64>>>,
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
        // The registry is rebuilt from the `.meta` files, so its own file is left as it is.
        let registry = ResourceRegistry::new(text_io::read_only(&engine.resource_manager));
        *engine.resource_manager.state().resource_registry.lock() = registry;
        engine.resource_manager.update_or_load_registry();
        Self {
            resources: engine.resource_manager.clone(),
            serialization: engine.serialization_context.clone(),
            dyn_types: engine.dyn_type_constructors.clone(),
            left_out: Arc::default(),
        }
    }

    /// The same, from inside a plugin.
    pub(crate) fn in_plugin(context: &PluginContext) -> Self {
        Self {
            resources: context.resource_manager.clone(),
            serialization: context.serialization_context.clone(),
            dyn_types: context.dyn_type_constructors.clone(),
            left_out: Arc::default(),
        }
    }

    /// The manager that the scenes' resources are loaded by.
    pub fn resources(&self) -> &ResourceManager {
        &self.resources
    }

    /// Reads the scene at `path`, which may be anywhere, with all that it refers to.
    pub fn scene(&self, path: &Path) -> Result<Scene, FileError> {
        // Fyrox would go on without a prefab that it cannot load, and delete its instances.
        self.read_scene(path, || self.wait_for_resources(path))
    }

    /// The same, but a scene of another project is read with that project's files. It goes on without
    /// any that cannot be loaded, since it is never saved, and says which those are.
    #[cfg_attr(not(feature = "gym"), allow(dead_code))]
    pub(crate) fn scene_of_any_project(
        &self,
        path: &Path,
    ) -> Result<(Scene, Vec<FileError>), FileError> {
        let Some(root) = other_project::root_of(path) else {
            return Ok((self.scene(path)?, Vec::new()));
        };
        other_project::register(&root, &self.resources);
        let mut left_out = Vec::new();
        let scene = self.read_scene(path, || {
            left_out = self.leave_out_failures(path, &root);
            Ok(())
        })?;
        Ok((scene, left_out))
    }

    /// Reads an FBX file from anywhere, and says which of its textures cannot be loaded.
    #[cfg(feature = "gym")]
    pub(crate) fn fbx(&self, path: &Path) -> Result<(Scene, Vec<FileError>), FileError> {
        let refuse = |cause: &dyn std::fmt::Display| {
            FileError::new(path, format_args!("is not a usable FBX file: {cause}"))
        };
        let whole = dunce::canonicalize(path).map_err(|error| refuse(&error))?;
        let (mut scene, io, options) =
            (Scene::new(), self.resources.resource_io(), Default::default());
        let loading = fyrox::resource::fbx::load_to_scene(
            &mut scene,
            self.resources.clone(),
            &*io,
            whole,
            &options,
        );
        without_panic(|| block_on(loading)).map_err(|it| refuse(&it))?.map_err(|it| refuse(&it))?;
        Ok((scene, self.leave_out_failures(path, Path::new(""))))
    }

    fn leave_out_failures(&self, user: &Path, root: &Path) -> Vec<FileError> {
        self.wait_while_loading();
        let all = self.resources.state().resources();
        let failed = all.iter().filter_map(|it| Some((self.failure(it, user, root)?, it.key())));
        let (faults, keys): (Vec<_>, Vec<_>) = failed.unzip();
        self.left_out.lock().extend(keys);
        faults
            .into_iter()
            .map(|it| FileError::new(user, format_args!("{}. It is left out", it.cause())))
            .collect()
    }

    fn wait_while_loading(&self) {
        while self.resources.state().resources().iter().any(UntypedResource::is_loading) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// `wait` is called once the scene has asked for its resources.
    fn read_scene(
        &self,
        path: &Path,
        wait: impl FnOnce() -> Result<(), FileError>,
    ) -> Result<Scene, FileError> {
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
        wait()?;
        let mut scene =
            without_panic(|| block_on(loader.finish())).map_err(|cause| damaged(&cause))?;
        crate::inherit_scripts(&mut scene.graph);
        crate::rebuild_obstacles(&mut scene.graph);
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
            self.wait_while_loading();
            // Whatever has failed since the last is this file, or something that it uses.
            let all = self.resources.state().resources();
            let failed = all
                .into_iter()
                .filter_map(|it| Some((self.failure(&it, path, Path::new(""))?, it)));
            let fresh = failed.filter(|(_, it)| blamed.insert(it.key()));
            faults.extend(fresh.map(|(fault, _)| fault));
        }
        if faults.is_empty() { Ok(files.len()) } else { Err(faults) }
    }

    /// Waits until nothing is loading, and reports the first resource that failed.
    pub(crate) fn wait_for_resources(&self, user: &Path) -> Result<(), FileError> {
        loop {
            let all = self.resources.state().resources();
            if let Some(error) =
                all.iter().find_map(|resource| self.failure(resource, user, Path::new("")))
            {
                return Err(error);
            }
            if !all.iter().any(UntypedResource::is_loading) {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// `root` is the folder of the project that `user` belongs to.
    fn failure(&self, resource: &UntypedResource, user: &Path, root: &Path) -> Option<FileError> {
        if self.left_out.lock().contains(&resource.key()) {
            return None;
        }
        let (path, cause) = match &resource.lock().state {
            ResourceState::LoadError { path, error } => (path.clone(), error.to_string()),
            _ => return None,
        };
        let named = path.display().to_string();
        Some(if named.is_empty() {
            let id = resource.resource_uuid();
            let cause = match other_project::name_of(id, root, &self.resources) {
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
