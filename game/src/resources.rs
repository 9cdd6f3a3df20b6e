//! The files that designers write, as Fyrox resources.

use std::{
    error::Error,
    fs,
    marker::PhantomData,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use footwork_core::{
    animation::Rig,
    camera::{Linked, Preset, Sequence, Settings, Shake, Sources},
    files::{FileError, RonFile},
    form::Form,
    movement::{Abilities, Tuning, WallTuning},
};
use fyrox::{
    asset::{
        Resource, ResourceData, TypedResourceData,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
        untyped::UntypedResource,
    },
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
};

/// What a resource's file holds.
pub(crate) trait Content: Clone {
    const EXTENSIONS: &'static [&'static str];

    /// It adds to `named` any other files that it was read from.
    fn read(path: &Path, named: &mut Vec<PathBuf>) -> Result<Self, FileError>;

    /// Stores it in a scene, or reads it from one: as its path, unless it names no other file.
    fn embed(stored: &mut Stored<Self>, name: &str, visitor: &mut Visitor) -> VisitResult {
        stored.path.visit(name, visitor)?;
        stored.refresh();
        Ok(())
    }
}

macro_rules! standalone {
    ($($value:ty),*) => {$(
        impl Content for $value {
            const EXTENSIONS: &'static [&'static str] = &[Self::EXTENSION];

            fn read(path: &Path, _: &mut Vec<PathBuf>) -> Result<Self, FileError> {
                Self::load(path)
            }

            fn embed(stored: &mut Stored<Self>, name: &str, visitor: &mut Visitor) -> VisitResult {
                visit_as_text(&mut stored.value, name, visitor)
            }
        }
    )*};
}

macro_rules! linked {
    ($($value:ty),*) => {$(
        impl Content for Option<Arc<$value>> {
            const EXTENSIONS: &'static [&'static str] = <$value>::EXTENSIONS;

            fn read(path: &Path, named: &mut Vec<PathBuf>) -> Result<Self, FileError> {
                let mut sources = Sources::default();
                let value = <$value>::read(path, &mut sources);
                named.extend_from_slice(sources.paths());
                Ok(Some(value?.into()))
            }
        }
    )*};
}

standalone!(Tuning, WallTuning, Abilities);
linked!(Preset, Settings, Shake, Sequence);

impl Content for Option<Arc<Rig>> {
    const EXTENSIONS: &'static [&'static str] = &[Rig::EXTENSION];

    fn read(path: &Path, _: &mut Vec<PathBuf>) -> Result<Self, FileError> {
        Rig::load(path).map(|rig| Some(rig.into()))
    }
}

/// A file's time and length.
type Stamp = Option<(SystemTime, u64)>;

/// A value, and the file that it came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stored<T> {
    value: T,
    path: Option<PathBuf>,
    /// That file and those that it names, as they were when it was last read.
    stamps: Vec<(PathBuf, Stamp)>,
    /// Why that reading was refused, if it was.
    problem: Option<FileError>,
    /// Whether the value has been changed since.
    is_edited: bool,
}

impl<T: Content> Stored<T> {
    fn load(path: &Path) -> Result<Self, FileError> {
        let (value, stamps) = Self::read(path);
        Ok(Self {
            value: value?,
            path: Some(path.to_owned()),
            stamps,
            problem: None,
            is_edited: false,
        })
    }

    fn read(path: &Path) -> (Result<T, FileError>, Vec<(PathBuf, Stamp)>) {
        let (own, mut named) = ((path.to_owned(), stamp(path)), Vec::new());
        let value = T::read(path, &mut named);
        (value, named.into_iter().map(|path| (path.clone(), stamp(&path))).chain([own]).collect())
    }

    /// Reads the files again if one has changed. A bad one leaves the value as it was.
    fn refresh(&mut self) {
        let Some(path) = &self.path else { return };
        if self.stamps.is_empty() || self.stamps.iter().any(|(path, then)| stamp(path) != *then) {
            let (value, stamps) = Self::read(path);
            self.is_edited &= value.is_err();
            (self.problem, self.stamps) = (value.map(|value| self.value = value).err(), stamps);
        }
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// What the kinds of resource have in common.
pub(crate) trait Asset: TypedResourceData {
    type Value: Content;

    fn wrap(stored: Stored<Self::Value>) -> Self;
    fn is_unsaved(&self) -> bool;
    fn stored(&mut self) -> &mut Stored<Self::Value>;
}

/// A resource's present value; `None` when it is unset or not loaded.
pub(crate) fn value_of<A: Asset>(resource: &Option<Resource<A>>) -> Option<A::Value> {
    Some(resource.as_ref()?.state().data()?.stored().value.clone())
}

/// The file that a resource was read from.
pub(crate) fn path_of<A: Asset>(resource: &Option<Resource<A>>) -> Option<PathBuf> {
    resource.as_ref()?.state().data()?.stored().path.clone()
}

/// Whether a resource's value is no longer its file's.
pub(crate) fn is_edited<A: Asset>(resource: &Option<Resource<A>>) -> bool {
    resource.as_ref().is_some_and(|it| it.state().data().is_some_and(|it| it.stored().is_edited))
}

/// Follows a resource's file, and says why its latest version is not in use, if it is not.
///
/// Fyrox's own watcher does nothing outside the editor, keeps load errors to itself, and cannot
/// see a file outside the project.
pub(crate) fn refresh<A: Asset>(resource: &Option<Resource<A>>) -> Option<FileError> {
    let mut state = resource.as_ref()?.state();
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
                Self { file: FormField(saved.clone()), saved, stored }
            }

            fn is_unsaved(&self) -> bool {
                self.file.0 != self.saved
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
    /// A `.rig` file: a model's bones and clips.
    RigAsset(Option<Arc<Rig>>), "71f6c2d4-8b0a-4e95-a3c7-e92d5b1840f6"
}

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
        $function::<RigAsset>($argument);
        $function::<CameraSettingsAsset>($argument);
        $function::<ShakeAsset>($argument);
        $function::<SequenceAsset>($argument);
    };
}

/// Writes each resource whose form has changed and is valid. The editor's own undo writes a file before
/// it puts the value back, and its paste does not write at all.
pub fn save_forms(resources: &ResourceManager) {
    fn save<A: Asset>(resources: &[UntypedResource]) {
        for resource in resources.iter().filter_map(UntypedResource::try_cast::<A>) {
            if let Some(asset) = resource.state().data().filter(|asset| asset.is_unsaved()) {
                asset.stored().path.clone().map(|path| asset.save(&path));
            }
        }
    }
    let all = resources.state().resources();
    for_each_asset!(save(&all));
}

/// A resource embedded in a scene is stored there as the text of its file.
fn visit_as_text<T: RonFile>(value: &mut T, name: &str, visitor: &mut Visitor) -> VisitResult {
    let refuse = |error: &dyn Error| VisitError::User(error.to_string());
    let mut text = value.to_ron().map_err(|error| refuse(&error))?;
    text.visit(name, visitor)?;
    *value = T::from_bytes(text.as_bytes(), Path::new(name)).map_err(|error| refuse(&error))?;
    Ok(())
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
