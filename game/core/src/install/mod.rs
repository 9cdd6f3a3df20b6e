//! The data of a build that has left its sources: beside the program in a package, or inside it.

mod bundle;
mod manifest;

pub use bundle::Bundle;
pub use manifest::Manifest;
