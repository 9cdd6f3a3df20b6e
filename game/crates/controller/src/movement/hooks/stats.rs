//! The stat block. Effects on it are the only way that anything slows or speeds a body.

use serde::{Deserialize, Serialize};

use crate::movement::{Body, TIME_TOLERANCE, tick::TickState};

/// How many effects other systems may have on one body at a time.
const MAX_EFFECTS: usize = 8;

/// No stat goes over this.
const MAX_STAT: f64 = 10.0;

const DOWNED: [(Stat, Change); 2] =
    [(Stat::MoveSpeed, Change::Override(0.0)), (Stat::JumpPower, Change::Override(0.0))];

/// A number that the tuning is multiplied by. Each is 1 until an effect changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stat {
    /// Every gait's speed.
    MoveSpeed,
    /// The speed of a jump. At 0 there is no jump.
    JumpPower,
    /// Acceleration and braking on the ground.
    Grip,
}

/// What an effect does. A stat is (1 + every `Add`) × every `Multiply`, from 0 to 10, unless there
/// is an `Override`, of which the latest wins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Change {
    Add(f64),
    Multiply(f64),
    Override(f64),
}

/// How long something lasts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lasting {
    /// For this many more seconds.
    For(f64),
    /// Until it is taken away.
    Held,
}

impl Lasting {
    /// What is left after `dt`, if anything.
    pub(in crate::movement) fn after(self, dt: f64) -> Option<Self> {
        match self {
            Self::For(seconds) => {
                (seconds - dt > TIME_TOLERANCE).then_some(Self::For(seconds - dt))
            }
            Self::Held => Some(self),
        }
    }
}

/// Names the cause of an effect. One cause has at most one effect on each stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EffectId(pub u32);

/// A change to one stat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// Its cause. A second effect of one cause on one stat replaces the first.
    pub id: EffectId,
    /// The stat that it changes.
    pub stat: Stat,
    /// How.
    pub change: Change,
    /// For how long.
    pub lasting: Lasting,
}

/// A body already has as many effects as it can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a body holds at most {MAX_EFFECTS} effects")]
pub struct EffectsFull;

/// Effects in the order that they were applied, with the free slots last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::movement) struct Effects([Option<Effect>; MAX_EFFECTS]);

impl Effects {
    fn keep(&mut self, change: impl Fn(Effect) -> Option<Effect>) {
        if self.0[0].is_some() {
            let mut kept = self.0.into_iter().flatten().filter_map(change);
            self.0 = std::array::from_fn(|_| kept.next());
        }
    }
}

impl Body {
    /// A stat's present value.
    pub fn stat(&self, stat: Stat) -> f64 {
        let surface = self.surface_effects.unwrap_or_else(|| self.surface.effects());
        let of_surface = match stat {
            Stat::MoveSpeed => surface.move_speed,
            Stat::JumpPower => surface.jump_power,
            Stat::Grip => surface.grip,
        };
        let load = self.load.map(|load| (Stat::MoveSpeed, Change::Multiply(load.speed)));
        let applied = self
            .effects
            .0
            .iter()
            .map_while(|effect| effect.map(|effect| (effect.stat, effect.change)));
        let downed: &[_] = if self.downed.is_some() { &DOWNED } else { &[] };
        let (mut sum, mut product, mut overridden) = (1.0, of_surface, None);
        for (_, change) in load
            .into_iter()
            .chain(applied)
            .chain(downed.iter().copied())
            .filter(|(on, _)| *on == stat)
        {
            match change {
                Change::Add(amount) => sum += amount,
                Change::Multiply(factor) => product *= factor,
                Change::Override(value) => overridden = Some(value),
            }
        }
        let value: f64 = overridden.unwrap_or(sum * product);
        if value.is_nan() { 1.0 } else { value.clamp(0.0, MAX_STAT) }
    }

    /// Applies an effect, in place of any with the same cause on the same stat.
    pub fn apply_effect(&mut self, effect: Effect) -> Result<(), EffectsFull> {
        self.effects.keep(|old| (old.id != effect.id || old.stat != effect.stat).then_some(old));
        *self.effects.0.iter_mut().find(|slot| slot.is_none()).ok_or(EffectsFull)? = Some(effect);
        Ok(())
    }

    /// Takes away every effect with this cause.
    pub fn remove_effects(&mut self, id: EffectId) {
        self.effects.keep(|effect| (effect.id != id).then_some(effect));
    }
}

/// Advances effect durations, the downed timer and the ability cooldown by one tick.
pub(in crate::movement) fn update_timers(tick: &mut TickState) {
    let (body, dt) = (&mut tick.body, tick.dt);
    body.effects.keep(|effect| Some(Effect { lasting: effect.lasting.after(dt)?, ..effect }));
    body.downed = body.downed.and_then(|downed| downed.after(dt));
    body.cooldown = (body.cooldown - dt).max(0.0);
}
