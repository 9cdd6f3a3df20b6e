//! Finding the files that a scene of another Fyrox project uses. Nothing is written there.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use fyrox::{
    asset::{
        manager::ResourceManager,
        registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
    },
    core::{Uuid, futures::executor::block_on},
    walkdir::WalkDir,
};

use super::{GYM, text_io};

/// The folder of the project that a scene is in, unless that is the gym's, and the working directory.
pub(super) fn root_of(scene: &Path) -> Option<PathBuf> {
    let (scene, own) =
        (fs::canonicalize(scene).ok()?, env::current_dir().and_then(fs::canonicalize).ok()?);
    let is_root = |folder: &&Path| {
        scene.starts_with(folder.join("data")) && folder.parent().is_some()
            || folder.join(ResourceRegistry::DEFAULT_PATH).is_file()
    };
    scene
        .ancestors()
        .skip(1)
        .find(is_root)
        .filter(|&root| root != own || !root.join(GYM).exists())
        .map(Path::to_owned)
}

/// Tells `resources` where each file of the project at `root` is. Scenes refer to files only by id.
pub(super) fn register(root: &Path, resources: &ResourceManager) {
    let (io, loaders) = (text_io::read_only(resources), resources.state().loaders.clone());
    let registry = root.join(ResourceRegistry::DEFAULT_PATH);
    let found = block_on(ResourceRegistry::scan(io, loaders, registry, Default::default()));
    let registry = resources.state().resource_registry.clone();
    let mut registry = registry.lock();
    for (id, path) in found {
        if registry.uuid_to_path(id).is_none() {
            registry.modify().register(id, path);
        }
    }
}

/// The name of a missing file: from the `.meta` file that it left, or else from the project's registry.
pub(super) fn name_of(id: Uuid, root: &Path, resources: &ResourceManager) -> Option<PathBuf> {
    let files =
        WalkDir::new(root.join("data")).into_iter().flatten().map(|entry| entry.into_path());
    let mut metas =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "meta"));
    let meta = metas
        .find(|path| fs::read_to_string(path).is_ok_and(|text| text.contains(&id.to_string())));
    meta.map(|it| it.with_extension("")).or_else(|| {
        let (path, io) = (root.join(ResourceRegistry::DEFAULT_PATH), resources.resource_io());
        Some(root.join(block_on(RegistryContainer::load_from_file(&path, &*io)).ok()?.get(&id)?))
    })
}
