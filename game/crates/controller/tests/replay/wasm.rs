//! The replay's digest as a WebAssembly module. `scripts/portability` builds it, and `wasm.mjs` runs it.

mod run;

/// Makes the run, and returns its digest.
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn replay_digest() -> u64 {
    run::digest(&run::Game::new().record())
}
