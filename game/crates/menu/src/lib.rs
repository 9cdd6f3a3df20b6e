//! The pause menu and the HUD: their content, input handling and layout. The output is a list of
//! [`DrawCommand`]s, which is all that an engine has to draw.
//!
//! ```
//! use footwork_input::{InputEvent, InputMapper, Key};
//! use footwork_menu::{DrawCommand, Font, Menu, MenuContext, Ruler, Screen};
//!
//! struct Monospace;
//!
//! impl Ruler for Monospace {
//!     fn width(&self, text: &str, font: Font) -> f32 {
//!         text.chars().count() as f32 * font.size / 2.0
//!     }
//! }
//!
//! let ruler = std::sync::Arc::new(Monospace);
//! let screen = Screen { size: glam::vec2(1280.0, 720.0), display_scale: 1.0, ruler };
//! let mut input = InputMapper::default();
//! let mut menu = Menu::new(MenuContext::default(), screen, &mut input);
//! menu.handle(InputEvent::Key(Key::Escape, true), &mut input);
//!
//! let is_resume = |it: &DrawCommand| matches!(it, DrawCommand::Text { text, .. } if text == "Resume");
//! assert!(menu.draw(&input).iter().any(is_resume));
//! ```
//!
//! By itself it has the settings pages. The feature `net` adds the multiplayer pages, and `gym` adds
//! the gym's: sections, tunings, the manual checklist and the workbench.

mod character_build;
#[cfg(feature = "gym")]
mod graph;
mod hud;
#[cfg(feature = "gym")]
mod manual_checklist;
mod menu;
mod paint;
#[doc(hidden)]
pub mod split_screen;
mod theme;

pub use character_build::Build;
pub use hud::{Hud, Readout};
pub use menu::{Menu, MenuCommand, MenuContext};
#[cfg(feature = "net")]
pub use menu::{NetworkStatus, Reach};
pub use paint::{Area, Colour, DrawCommand, Font, Ruler, Screen};
