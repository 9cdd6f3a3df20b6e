//! The menu and the HUD: what they say, how they answer input, and where everything goes. They come
//! out as a list of [`Mark`]s, which is all that an engine has to draw.

mod graph;
mod hud;
mod menu;
mod paint;
mod theme;

pub use crate::feel::Build;
pub use hud::{Hud, Readout};
pub use menu::{Menu, Order, Reach, Standing, Venue};
pub use paint::{Area, Colour, Font, Mark, Ruler, Screen};
