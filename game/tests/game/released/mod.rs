//! What the first release promised: its public items compile, and its files load whole.

#[macro_use]
#[path = "../../../core/tests/released_api/pin.rs"]
mod pin;

/// Every public item of `footwork` in the first release, with its signature. Only add to it.
#[allow(dead_code, reason = "the compiler is the test")]
#[rustfmt::skip]
mod api;
mod files;
