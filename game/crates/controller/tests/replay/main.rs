//! The step gives the same bits from any saved state, in any build, and allocates nothing.
//!
//! `scripts/test` runs this twice: optimised, and with the controller unoptimised.
//! `scripts/portability` holds WebAssembly to the same digest.

mod allocations;
mod run;

use allocations::ALLOCATIONS;
use run::{Game, Pair, digest, saved};

#[test]
fn the_run_has_the_same_bits_in_every_build() {
    let run = Game::new().record();
    assert!(
        run.iter().any(|(bodies, _)| bodies.iter().any(|body| body.wall_query().active)),
        "the run covers wall running"
    );
    assert_eq!(format!("{:016x}", digest(&run)), include_str!("digest.txt").trim());
}

#[test]
fn restoring_any_tick_and_replaying_gives_the_same_bits() {
    let run = Game::new().record();
    let mut game = Game::new();
    // Backwards, so that the world has always just been somewhere else.
    for from in (0..run.len() - 5).rev() {
        let mut bodies: Pair = ron::from_str(&saved(&run[from].0)).unwrap();
        for (index, (_, commands)) in run.iter().enumerate().skip(from).take(5) {
            bodies = game.tick(index as u64 + 1, &bodies, commands);
        }
        assert_eq!(saved(&bodies), saved(&run[from + 5].0), "from tick {from}");
    }
}

#[test]
fn a_tick_allocates_nothing() {
    let mut game = Game::new();
    let run = game.record();
    let before = ALLOCATIONS.get();
    assert!(before > 0, "the counter works");
    for ((bodies, commands), tick) in run.iter().zip(1..) {
        game.tick(tick, bodies, commands);
    }
    assert_eq!(ALLOCATIONS.get(), before);
}
