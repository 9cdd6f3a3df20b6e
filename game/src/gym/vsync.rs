//! Switching vertical sync while the game runs. Fyrox can only turn it on, and only at start-up, so
//! this asks whichever OpenGL library has the current context.

#![expect(unsafe_code, reason = "the engine does not expose its surface")]

use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};

use libloading::Library;

type Pointer = *mut c_void;
type Current = unsafe extern "system" fn() -> Pointer;
type Lookup = unsafe extern "system" fn(*const c_char) -> Pointer;

/// CGL's name for the swap interval.
const CGL_SWAP_INTERVAL: c_int = 222;

/// Asks one library for a swap interval.
type Way = unsafe fn(&Library, c_int) -> Option<()>;

/// Says whether a library took the request. Call it on the thread that draws.
pub(super) fn set(is_on: bool) -> bool {
    let ways: [(&str, Way); 4] = [
        ("libGL.so.1", glx),
        ("libEGL.so.1", egl),
        ("opengl32.dll", wgl),
        ("/System/Library/Frameworks/OpenGL.framework/OpenGL", cgl),
    ];
    // SAFETY: these are the system's OpenGL libraries, each function has the signature that its
    // specification gives, and none acts unless its library has a current context.
    ways.into_iter().any(|(name, way)| unsafe {
        Library::new(name).is_ok_and(|library| way(&library, is_on.into()).is_some())
    })
}

unsafe fn current(library: &Library, name: &CStr) -> Option<Pointer> {
    let found = unsafe { library.get::<Current>(name.to_bytes_with_nul()).ok()?() };
    Some(found).filter(|found| !found.is_null())
}

/// A function of an extension. `T` is its signature.
unsafe fn extension<T>(library: &Library, lookup: &CStr, name: &CStr) -> Option<T> {
    unsafe {
        let found = library.get::<Lookup>(lookup.to_bytes_with_nul()).ok()?(name.as_ptr());
        (!found.is_null()).then(|| std::mem::transmute_copy(&found))
    }
}

unsafe fn glx(library: &Library, interval: c_int) -> Option<()> {
    type Query = unsafe extern "C" fn(Pointer, c_int) -> *const c_char;
    type Set = unsafe extern "C" fn(Pointer, c_ulong, c_int);
    unsafe {
        let display = current(library, c"glXGetCurrentDisplay")?;
        let drawable = current(library, c"glXGetCurrentDrawable")?;
        // GLX gives an address for any name at all, so the extension must be looked for first.
        let offered = library.get::<Query>(b"glXQueryExtensionsString\0").ok()?(display, 0);
        let offered = CStr::from_ptr(offered.as_ref()?).to_str().ok()?;
        offered.split(' ').find(|&name| name == "GLX_EXT_swap_control")?;
        let set: Set = extension(library, c"glXGetProcAddress", c"glXSwapIntervalEXT")?;
        set(display, drawable as c_ulong, interval);
    }
    Some(())
}

unsafe fn egl(library: &Library, interval: c_int) -> Option<()> {
    type Set = unsafe extern "system" fn(Pointer, c_int) -> u32;
    unsafe {
        let display = current(library, c"eglGetCurrentDisplay")?;
        (library.get::<Set>(b"eglSwapInterval\0").ok()?(display, interval) != 0).then_some(())
    }
}

unsafe fn wgl(library: &Library, interval: c_int) -> Option<()> {
    type Set = unsafe extern "system" fn(c_int) -> c_int;
    unsafe {
        current(library, c"wglGetCurrentContext")?;
        let set: Set = extension(library, c"wglGetProcAddress", c"wglSwapIntervalEXT")?;
        (set(interval) != 0).then_some(())
    }
}

unsafe fn cgl(library: &Library, interval: c_int) -> Option<()> {
    type Set = unsafe extern "C" fn(Pointer, c_int, *const c_int) -> c_int;
    unsafe {
        let context = current(library, c"CGLGetCurrentContext")?;
        let set = library.get::<Set>(b"CGLSetParameter\0").ok()?;
        (set(context, CGL_SWAP_INTERVAL, &interval) == 0).then_some(())
    }
}
