//! Compiles every Rust block of the manual. A block in another language must name it, or say `text`.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
