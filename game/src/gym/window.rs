//! Opening the window, and saying plainly why when that cannot be done.

use std::{
    panic,
    path::Path,
    sync::{Arc, atomic::Ordering},
};

use footwork_player::home::log;
#[cfg(target_os = "linux")]
use fyrox::platform::wayland::WindowAttributesExtWayland;
use fyrox::{
    dpi::{LogicalSize, PhysicalSize, Size},
    engine::GraphicsContextParams,
    event_loop::EventLoop,
    window::{Icon, WindowAttributes},
};

use super::{Launch, game::Progress};
use crate::panics::without_panic;

pub(super) fn window(launch: &Launch) -> GraphicsContextParams {
    let size: Size = match launch.size {
        Some(size) => PhysicalSize::<u32>::from(size).into(),
        None if launch.picture.is_some() => PhysicalSize::new(1280, 720).into(),
        None => LogicalSize::new(1280, 720).into(),
    };
    let window = WindowAttributes::default().with_title("Footwork").with_inner_size(size);
    // Without this id, a Wayland desktop cannot name the window or match a rule to it.
    #[cfg(target_os = "linux")]
    let window = WindowAttributesExtWayland::with_name(window, "footwork", "footwork");
    GraphicsContextParams {
        window_attributes: window.with_window_icon(icon()),
        ..GraphicsContextParams::default()
    }
}

fn icon() -> Option<Icon> {
    let image = image::load_from_memory(include_bytes!("icon.png")).ok()?.into_rgba8();
    let (width, height) = image.dimensions();
    Icon::from_rgba(image.into_raw(), width, height).ok()
}

/// Connects to the display, or says plainly why that cannot be done.
pub fn open_display() -> Result<EventLoop<()>, String> {
    // It panics when one of its libraries is missing, and its errors start with a place in its source.
    let opened =
        without_panic(EventLoop::new).and_then(|opened| opened.map_err(|error| error.to_string()));
    opened.map_err(|text| {
        let after_place = text.rsplit_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
        let cause = after_place.map_or(text.as_str(), |(_, cause)| cause);
        format!("cannot open a window: {}", cause.trim_end_matches('.'))
    })
}

/// Fyrox panics, in any of several places, when it cannot get an OpenGL context.
pub(super) fn explain_panics_until_drawing(progress: Arc<Progress>) {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let ours = info.location().is_some_and(|place| Path::new(place.file()).is_relative());
        if progress.is_drawing.load(Ordering::Relaxed) || ours {
            return usual(info);
        }
        log::note(format_args!("cannot start OpenGL 3.3: {info}"));
        eprintln!(
            "error: cannot start OpenGL 3.3. Install or update the graphics driver; without a GPU, \
             Mesa's software renderer works."
        );
        std::process::exit(2);
    }));
}

/// ALSA prints a screenful of errors on a machine with no sound card, which is no fault here.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the engine does not expose ALSA's error handler")]
pub(super) fn hush_sound_library() {
    extern "C" fn ignore() {}
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: extern "C" fn()) -> std::ffi::c_int;
    }
    // SAFETY: ALSA only stores the pointer. The caller cleans up the arguments of a C call, so a
    // handler may leave them unread.
    unsafe { snd_lib_error_set_handler(ignore) };
}

#[cfg(not(target_os = "linux"))]
pub(super) fn hush_sound_library() {}
