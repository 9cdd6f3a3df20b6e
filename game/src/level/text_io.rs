//! Lets Fyrox read its own text files as editors save them, and refuses one that would overflow its stack.
//! It also lets Fyrox load files from outside the project, and read a project without writing to it.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::Arc,
};

use footwork_controller::files;
use fyrox::{
    asset::{
        io::{FileReader, ResourceIo, ResourceIoFuture},
        manager::ResourceManager,
    },
    core::io::FileError,
};

const TEXT: [&str; 5] = ["rgs", "material", "shader", "meta", "options"];

/// How a scene or a material that is saved as text begins.
const TEXT_SCENE: &[u8] = b"FTAX";

/// The gym nests 16 deep, however deep its tree of nodes is.
const MAX_NESTING: i64 = 200;

/// A text file's bytes as plain UTF-8. Any other file's are left as they are.
pub(super) fn plain(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    let bytes = files::unmarked(&bytes).map_or(bytes, String::into_bytes);
    let mut depth = 0;
    let is_too_deep = |&byte: &u8| {
        depth += i64::from(byte == b'{') - i64::from(byte == b'}');
        depth > MAX_NESTING
    };
    match bytes.starts_with(TEXT_SCENE) && bytes.iter().any(is_too_deep) {
        true => Err(format!("is nested over {MAX_NESTING} deep")),
        false => Ok(bytes),
    }
}

/// Has `resources` read every text file through [`plain`]. Only our own programs do this.
pub fn install(resources: &ResourceManager) {
    let io = resources.resource_io();
    resources.state().set_resource_io(Arc::new(TextIo { io, can_write: true }));
}

/// The same way of reading, which writes nothing.
pub(super) fn read_only(resources: &ResourceManager) -> Arc<dyn ResourceIo> {
    Arc::new(TextIo { io: resources.resource_io(), can_write: false })
}

struct TextIo {
    io: Arc<dyn ResourceIo>,
    can_write: bool,
}

type PathIter = Box<dyn Iterator<Item = PathBuf> + Send>;
type Done<T = ()> = Result<T, FileError>;
type Later<'a, T = ()> = ResourceIoFuture<'a, Done<T>>;

macro_rules! pass_on {
    ($($name:ident $(<$life:lifetime>)? ($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name $(<$life>)? (&$($life)? self, $($argument: $type),*) -> $result {
            self.io.$name($($argument),*)
        }
    )*};
}

impl ResourceIo for TextIo {
    fn load_file<'a>(&'a self, path: &'a Path) -> Later<'a, Vec<u8>> {
        Box::pin(async move {
            let bytes = self.io.load_file(path).await?;
            let is_text = TEXT.iter().any(|kind| files::has_extension(path, kind));
            if is_text { plain(bytes).map_err(FileError::Custom) } else { Ok(bytes) }
        })
    }

    fn can_write(&self) -> bool {
        self.can_write && self.io.can_write()
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Later<'a> {
        if self.can_write { self.io.write_file(path, data) } else { Box::pin(async { Ok(()) }) }
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Done<PathBuf> {
        let outside = |error| if path.is_absolute() { Ok(path.to_owned()) } else { Err(error) };
        self.io.canonicalize_path(path).or_else(outside)
    }

    pass_on! {
        can_read_directories() -> bool;
        write_file_sync(path: &Path, data: &[u8]) -> Done;
        create_dir_all_sync(path: &Path) -> Done;
        move_file<'a>(from: &'a Path, to: &'a Path) -> Later<'a>;
        delete_file<'a>(path: &'a Path) -> Later<'a>;
        delete_file_sync(path: &Path) -> Done;
        copy_file<'a>(from: &'a Path, to: &'a Path) -> Later<'a>;
        read_directory<'a>(path: &'a Path) -> Later<'a, PathIter>;
        walk_directory<'a>(path: &'a Path, depth: usize) -> Later<'a, PathIter>;
        file_reader<'a>(path: &'a Path) -> Later<'a, Box<dyn FileReader>>;
        is_valid_file_name(name: &OsStr) -> bool;
        exists<'a>(path: &'a Path) -> ResourceIoFuture<'a, bool>;
        exists_sync(path: &Path) -> bool;
        is_file<'a>(path: &'a Path) -> ResourceIoFuture<'a, bool>;
        is_dir<'a>(path: &'a Path) -> ResourceIoFuture<'a, bool>;
    }
}
