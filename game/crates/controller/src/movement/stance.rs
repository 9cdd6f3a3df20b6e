//! Crouching, and standing up only where there is room. The feet stay where they are.

use super::{Button, Stance, tick::TickState};

pub(super) fn crouch_or_stand(tick: &mut TickState) {
    if tick.body.mode.custom().is_some() {
        // A movement mode chooses its own stance.
    } else if tick.command.buttons.has(Button::Crouch) {
        tick.body.stance = Stance::Crouched;
    } else if tick.body.stance == Stance::Crouched && fits(tick, Stance::Standing) {
        tick.body.stance = Stance::Standing;
    }
}

pub(super) fn fits(tick: &TickState, stance: Stance) -> bool {
    tick.probe.near.deepest(&stance.capsule(tick.body.feet, tick.tuning)).is_none()
}
