//! The dodge, the blink and the charge: three root motions on three buttons.

use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

use super::{RootMotion, Window};
use crate::{
    files::{InvalidValue, RonFile},
    math::heading,
    movement::{Button, Event, TIME_TOLERANCE, tick::TickState},
    schema::{Described, described},
};

described! {
    /// One ability's move.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Burst {
        /// Metres, with nothing in the way.
        pub distance: f64 ["m", 0.0..=2000.0],
        /// How long it takes.
        pub seconds: f64 ["s", 0.01..=10.0],
    }
}

described! {
    /// The numbers of a character's abilities.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Abilities {
        @ "Moves"
        /// Along the wished direction, or backwards without one.
        pub dodge: Burst,
        /// When a dodge cannot be hurt. Longer forgives more.
        pub dodge_invulnerable: Window,
        /// Along the flattened aim, stopping at any wall.
        pub blink: Burst,
        /// Along the flattened aim.
        pub charge: Burst,
        /// When a charge hits what it meets.
        pub charge_hit: Window,
        /// Seconds after one ability before the next. At 0, chained dodges outrun a sprint.
        pub cooldown: f64 ["s", 0.0..=600.0],
        @ "Carrying"
        /// Metres beyond the capsule within which a load is picked up.
        pub carry_reach: f64 ["m", 0.0..=2.0],
        /// The fraction of its speed that a body keeps under a load.
        pub carry_speed: f64 ["×", 0.0..=1.0],
        /// m/s that a throw gives a load, along the aim.
        pub throw_speed: f64 ["m/s", 0.0..=50.0],
    }
}

impl Default for Abilities {
    fn default() -> Self {
        Self {
            dodge: Burst { distance: 2.5, seconds: 0.25 },
            dodge_invulnerable: Window { from: 0.0, to: 0.2 },
            blink: Burst { distance: 5.0, seconds: 0.1 },
            charge: Burst { distance: 4.5, seconds: 0.5 },
            charge_hit: Window { from: 0.05, to: 0.45 },
            cooldown: 0.5,
            carry_reach: 1.0,
            carry_speed: 0.7,
            throw_speed: 8.0,
        }
    }
}

impl RonFile for Abilities {
    const EXTENSION: &'static str = "abilities";

    fn validate(&self) -> Result<(), InvalidValue> {
        let within = InvalidValue::within;
        for (name, burst) in [("dodge", self.dodge), ("blink", self.blink), ("charge", self.charge)]
        {
            InvalidValue::unless(
                (0.01..=10.0).contains(&burst.seconds),
                name,
                burst.seconds,
                "from 0.01 to 10 seconds long",
            )?;
            let speed = burst.distance / burst.seconds;
            InvalidValue::unless(
                (0.0..=200.0).contains(&speed),
                name,
                speed,
                "from 0 to 200 m/s, as its distance over its seconds",
            )?;
        }
        for (name, window, burst) in [
            ("dodge_invulnerable", self.dodge_invulnerable, self.dodge),
            ("charge_hit", self.charge_hit, self.charge),
        ] {
            within(name, window.from, 0.0, burst.seconds)?;
            within(name, window.to, window.from, burst.seconds)?;
        }
        self.is_in_range()
    }
}

/// Starts an ability, for a body that is on the ground, on its feet and has its hands free.
pub(in crate::movement) fn use_abilities(tick: &mut TickState) {
    let (body, command) = (&mut tick.body, tick.command);
    let is_ready = body.is_grounded()
        && body.root_motion.is_none()
        && body.load.is_none()
        && body.cooldown <= TIME_TOLERANCE;
    let Some(abilities) = tick.context.abilities.filter(|_| is_ready) else { return };
    let aim = || heading(command.aim().x);
    let force = |burst: Burst, direction| {
        RootMotion::force(direction * (burst.distance / burst.seconds), burst.seconds)
    };
    let (motion, burst, event) = if command.buttons.has(Button::Dodge) {
        let direction =
            command.wish().try_normalize().unwrap_or_else(|| -heading(command.facing()));
        (
            force(abilities.dodge, direction).invulnerable(abilities.dodge_invulnerable),
            abilities.dodge,
            Event::Dodge,
        )
    } else if command.buttons.has(Button::Ability1) {
        let target = body.feet.xz() + aim() * abilities.blink.distance;
        (RootMotion::move_to(target, abilities.blink.seconds), abilities.blink, Event::Blink)
    } else if command.buttons.has(Button::Ability2) {
        (
            force(abilities.charge, aim()).hitting(abilities.charge_hit),
            abilities.charge,
            Event::Charge,
        )
    } else {
        return;
    };
    (body.root_motion, body.cooldown) = (Some(motion), burst.seconds + abilities.cooldown);
    tick.events.push(event);
}
