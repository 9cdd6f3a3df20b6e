//! The files that designers write, as Fyrox resources.

mod stored;

use std::{
    error::Error,
    marker::PhantomData,
    path::{Path, PathBuf},
    sync::Arc,
};

use footwork_animation::Rig;
use footwork_camera::{Preset, Sequence, Settings, Shake};
use footwork_controller::{
    collision::SurfaceEffects,
    files::FileError,
    movement::{Abilities, Tuning, WallTuning},
};
use footwork_forms::Form;
use footwork_modes::{Climb, Swim};
use fyrox::{
    asset::{
        Resource, ResourceData, TypedResourceData,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
        untyped::UntypedResource,
    },
    core::{log::Log, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
};
use stored::{Content, Stamp, Stored, stamp};

/// What the kinds of resource have in common.
pub(crate) trait Asset: TypedResourceData {
    type Value: Content;

    fn wrap(stored: Stored<Self::Value>) -> Self;
    /// Writes its form if that has changed, or reads it if the file has. `true` if it was read.
    fn sync_form(&mut self) -> bool;
    fn stored(&mut self) -> &mut Stored<Self::Value>;
}

/// A resource's present value; `None` when it is unset or not loaded.
pub(crate) fn value_of<A: Asset>(resource: &Option<Resource<A>>) -> Option<A::Value> {
    Some(resource.as_ref()?.state().data()?.stored().value.clone())
}

/// The file that a resource was read from.
#[cfg(feature = "gym")]
pub(crate) fn path_of<A: Asset>(resource: &Option<Resource<A>>) -> Option<PathBuf> {
    resource.as_ref()?.state().data()?.stored().path.clone()
}

/// Whether a resource's value is no longer its file's.
#[cfg(feature = "gym")]
pub(crate) fn is_edited<A: Asset>(resource: &Option<Resource<A>>) -> bool {
    resource.as_ref().is_some_and(|it| it.state().data().is_some_and(|it| it.stored().is_edited))
}

/// Follows a resource's file, and says why its latest version is not in use, if it is not.
///
/// Fyrox's own watcher does nothing outside the editor, keeps load errors to itself, and cannot
/// see a file outside the project.
pub(crate) fn refresh<A: Asset>(resource: &Resource<A>) -> Option<FileError> {
    let mut state = resource.state();
    let stored = state.data()?.stored();
    stored.refresh();
    stored.problem.clone()
}

/// A resource's file, as the one property that the Inspector shows of it.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct FormField(#[reflect(hidden)] pub Form);

macro_rules! asset {
    ($(#[$doc:meta])* $name:ident($value:ty), $uuid:tt) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Reflect, TypeUuidProvider)]
        #[type_uuid(id = $uuid)]
        pub struct $name {
            /// Its fields.
            file: FormField,
            /// Those as they were when it was last read or written.
            #[reflect(hidden)]
            saved: Form,
            /// The file, when it was last looked at.
            #[reflect(hidden)]
            seen: Stamp,
            #[reflect(hidden)]
            stored: Stored<$value>,
        }

        impl $name {
            /// A resource that follows the file at `path`, which may be anywhere.
            pub fn load(path: &Path) -> Result<Resource<Self>, FileError> {
                Stored::load(path).map(|stored| Resource::new_embedded(Self::wrap(stored)))
            }
        }

        impl Asset for $name {
            type Value = $value;

            fn wrap(stored: Stored<$value>) -> Self {
                let saved = stored.path.as_deref().and_then(|it| Form::load(it).ok()).unwrap_or_default();
                Self { file: FormField(saved.clone()), saved, seen: None, stored }
            }

            fn sync_form(&mut self) -> bool {
                let Some(path) = self.stored.path.clone() else { return false };
                if self.file.0 != self.saved {
                    Log::verify(self.save(&path));
                }
                let now = stamp(&path);
                let fresh = (std::mem::replace(&mut self.seen, now) != now).then(|| Form::load(&path).ok());
                let fresh = fresh.flatten().filter(|form| *form != self.saved);
                fresh.map(|form| (self.file.0, self.saved) = (form.clone(), form)).is_some()
            }

            fn stored(&mut self) -> &mut Stored<$value> {
                &mut self.stored
            }
        }

        impl Visit for $name {
            fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
                Content::embed(&mut self.stored, name, visitor)
            }
        }

        impl ResourceData for $name {
            fn type_uuid(&self) -> Uuid {
                <Self as TypeUuidProvider>::type_uuid()
            }

            fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
                if self.file.0.text().is_empty() {
                    self.file.0 = Form::blank(path)?;
                }
                // One that is not valid is not tried again until it changes.
                self.saved = self.file.0.clone();
                Ok(self.saved.save(path)?)
            }

            fn can_be_saved(&self) -> bool {
                true
            }

            fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
                Some(Box::new(self.clone()))
            }
        }
    };
}

asset! {
    /// A `.tuning` file: how a body moves.
    TuningAsset(Tuning), "3b0e7f0c-52a4-4d0b-9f43-6a1f1c7d9e21"
}

asset! {
    /// A `.preset` file, or a `.camera` file as a preset of one rig.
    CameraModeAsset(Option<Arc<Preset>>), "8c5d2a61-0e7b-4c39-b1d8-47f2e9a3c650"
}

asset! {
    /// A `.cameras` file: what holds for every camera rig of a project.
    CameraSettingsAsset(Option<Arc<Settings>>), "f08a6d35-47c1-4b9e-8e23-5d7c91b0a2e4"
}

asset! {
    /// A `.shake` file.
    ShakeAsset(Option<Arc<Shake>>), "4a92c7e0-b3d6-4158-97af-0e6b28d5c1f3"
}

asset! {
    /// A `.sequence` file.
    SequenceAsset(Option<Arc<Sequence>>), "96e1f4b8-0c2d-4a7f-b563-d84a7e09c215"
}

asset! {
    /// A `.wallrun` file: how a body runs on walls.
    WallTuningAsset(WallTuning), "e1740b5c-9d26-4a83-bf10-58c3a7e2d694"
}

asset! {
    /// An `.abilities` file: a body's dodge, blink, charge and carry.
    AbilitiesAsset(Abilities), "25c9f0a7-6b34-4d1e-8c72-f4a0e91b5d38"
}

asset! {
    /// A `.climb` file: how a body climbs ladders.
    ClimbAsset(Climb), "0d5b7c31-94e8-4a62-b1f7-3c8e6a20d459"
}

asset! {
    /// A `.swim` file: how a body moves in water.
    SwimAsset(Swim), "a7e31f68-25cd-4b90-8d43-f1602b9c7e85"
}

asset! {
    /// A `.ground` file: what standing on a surface does.
    SurfaceAsset(SurfaceEffects), "c63f1a85-7e29-4d04-b8a1-95d2e0f47b36"
}

asset! {
    /// A `.rig` file: a model's bones and clips.
    RigAsset(Option<Arc<Rig>>), "71f6c2d4-8b0a-4e95-a3c7-e92d5b1840f6"
}

#[cfg(feature = "gym")]
impl TuningAsset {
    /// A resource with other numbers than `original`, until the file of that changes.
    pub(crate) fn edited(original: &Option<Resource<Self>>, tuning: Tuning) -> Resource<Self> {
        let mut asset =
            original.as_ref().and_then(|it| it.state().data().cloned()).unwrap_or_default();
        (asset.stored.value, asset.stored.is_edited) = (tuning, true);
        Resource::new_embedded(asset)
    }
}

/// Calls a function that is generic over [`Asset`] with each kind.
macro_rules! for_each_asset {
    ($function:ident($argument:expr)) => {
        $function::<TuningAsset>($argument);
        $function::<CameraModeAsset>($argument);
        $function::<WallTuningAsset>($argument);
        $function::<AbilitiesAsset>($argument);
        $function::<ClimbAsset>($argument);
        $function::<SwimAsset>($argument);
        $function::<RigAsset>($argument);
        $function::<CameraSettingsAsset>($argument);
        $function::<ShakeAsset>($argument);
        $function::<SequenceAsset>($argument);
        $function::<SurfaceAsset>($argument);
    };
}

/// Keeps each resource's form and its file the same, and says whether any form was changed for that.
///
/// The editor's own undo writes a file before it puts the value back, its paste does not write at all,
/// and it sees a file change only when its window takes the focus.
pub fn sync_forms(resources: &ResourceManager) -> bool {
    fn sync<A: Asset>((resources, is_changed): (&[UntypedResource], &mut bool)) {
        for resource in resources.iter().filter_map(UntypedResource::try_cast::<A>) {
            *is_changed |= resource.state().data().is_some_and(A::sync_form);
        }
    }
    let (all, mut is_changed) = (resources.state().resources(), false);
    for_each_asset!(sync((&all, &mut is_changed)));
    is_changed
}

struct Loader<A>(PhantomData<fn() -> A>);

impl<A: Asset> ResourceLoader for Loader<A> {
    fn extensions(&self) -> &[&str] {
        A::Value::EXTENSIONS
    }

    fn data_type_uuid(&self) -> Uuid {
        <A as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let stored = Stored::load(&path).map_err(LoadError::new)?;
            Ok(LoaderPayload::new(A::wrap(stored)))
        })
    }
}

pub(crate) fn register(resources: &ResourceManager) {
    fn add<A: Asset>(resources: &ResourceManager) {
        resources.add_loader(Loader::<A>(PhantomData));
        resources.state().constructors_container.add::<A>();
    }
    for_each_asset!(add(resources));
}
