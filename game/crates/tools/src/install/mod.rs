//! Game data for an installed build: next to the executable in a package, or embedded in it.

mod bundle;
mod manifest;

pub use bundle::Bundle;
pub use manifest::Manifest;
