//! Climbing: getting on a ladder from below, above or the air, moving along it, and leaving it.

mod path;
mod pose;

use footwork_controller::{
    collision::{SolidId, Zone, ZoneKind},
    described,
    files::{InvalidValue, RonFile},
    math::{cos, flat, level, yaw_of},
    movement::{Button, ModePose, MovementMode, Mover, Stance, Stat, Tuning},
    schema::Described,
};
use glam::{DVec3, Vec3Swizzles};
use path::Path;
pub use pose::RUNG_SPACING;
use serde::{Deserialize, Serialize};

use crate::water;

/// How fast a body is drawn onto the ladder's path, in m/s.
const PULL_SPEED: f64 = 2.0;

/// A lighter push than this, as a fraction of full tilt, neither takes hold nor climbs.
const MIN_PUSH: f64 = 0.25;

/// A push that is this much towards the ladder, or away from it, climbs at full speed.
const FULL_PUSH: f64 = 0.7;

/// A body in the air needs no push if it flies at the ladder faster than this, and is not caught if it
/// flies away faster than this, in m/s.
const FLYING_SPEED: f64 = 0.5;

/// The body's axis may be this far beyond a ladder's side when it takes hold, in metres.
const SIDE_REACH: f64 = 0.1;

/// A climber lets go on the way down once water covers this fraction of their height.
const AFLOAT: f64 = 0.8;

described! {
    /// How a body climbs ladders. In traces the mode is `ladder`.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields, default)]
    #[non_exhaustive]
    pub struct Climb {
        @ "Climbing"
        /// m/s, up and down. Higher makes the limbs scramble.
        pub speed: f64 ["m/s", 0.1..=20.0] = Self::default().speed,
        /// m/s, while sprinting.
        pub sprint_speed: f64 ["m/s", 0.1..=20.0] = Self::default().sprint_speed,
        @ "Taking hold"
        /// Metres beyond the capsule within which a ladder is taken. Less needs exact steering; more
        /// snatches at ladders that were not meant.
        pub reach: f64 ["m", 0.05..=1.0] = Self::default().reach,
        /// Degrees from straight at the ladder within which a push takes hold. More catches someone who
        /// is walking past.
        pub entry_angle: f64 ["°", 5.0..=80.0] = Self::default().entry_angle,
        @ "Jumping off"
        /// m/s away from the ladder. Lower and air control brings the body straight back.
        pub jump_out: f64 ["m/s", 1.0..=20.0] = Self::default().jump_out,
        /// m/s upwards. Higher makes jumping faster than climbing.
        pub jump_up: f64 ["m/s", 0.0..=20.0] = Self::default().jump_up,
    }
}

impl Default for Climb {
    fn default() -> Self {
        Self {
            speed: 1.6,
            sprint_speed: 2.4,
            reach: 0.2,
            entry_angle: 35.0,
            jump_out: 3.5,
            jump_up: 3.5,
        }
    }
}

impl RonFile for Climb {
    const EXTENSION: &'static str = "climb";

    fn validate(&self) -> Result<(), InvalidValue> {
        self.is_in_range()
    }
}

/// Which ladder a body is on, and which side of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClimbState {
    /// The ladder that was taken hold of. From then on it is the body's platform.
    zone: SolidId,
    /// The body is on the side that the zone's Z axis points away from.
    is_behind: bool,
}

impl ClimbState {
    fn path<'a>(&self, mover: &Mover<'_, 'a>) -> Option<Path<'a>> {
        let zone =
            mover.zones(ZoneKind::LADDER, 1.0).find(|it| Some(it.solid) == mover.platform())?;
        Some(Path::new(zone, self.is_behind, mover))
    }
}

/// Where the feet will be half way through this tick. A change of mode that is decided there is as often
/// early as late, so a climb takes as long at any tick rate.
fn mid_tick(mover: &Mover) -> DVec3 {
    mover.feet() + mover.velocity() * mover.dt() / 2.0
}

impl Climb {
    /// Takes hold of `zone` if the body is heading into it.
    fn take_hold(&self, zone: &Zone, mover: &Mover) -> Option<ClimbState> {
        let (offset, is_grounded) = (mover.feet() - zone.center, mover.body().is_grounded());
        let velocity = flat(mover.velocity() - mover.velocity_of(zone.solid));
        let is_flying = !is_grounded && mover.body().mode.custom().is_none();
        let push = Some(level(mover.command().wish())).filter(|it| it.length() > MIN_PUSH);
        let heading =
            push.or((is_flying && velocity.length() > FLYING_SPEED).then_some(velocity))?;
        let across = heading.normalize().dot(zone.forward);
        let in_reach = zone.half.z + mover.tuning().capsule_radius + self.reach;
        if across.abs() < cos(self.entry_angle)
            || offset.dot(zone.left()).abs() > zone.half.x + SIDE_REACH
            || (mid_tick(mover) - zone.center).dot(zone.forward).abs() > in_reach
        {
            return None;
        }
        let on = |is_behind| Some(ClimbState { zone: zone.solid, is_behind });
        // From the top, the body is heading for the side that it will climb down.
        if is_grounded && Path::new(zone, across < 0.0, mover).can_descend(mover) {
            return on(across < 0.0);
        }
        let path = Path::new(zone, across > 0.0, mover);
        let is_leaving = is_flying && velocity.dot(path.outward) > FLYING_SPEED;
        on(across > 0.0).filter(|_| !is_leaving && path.is_beside(mover.feet()))
    }

    /// The speed along the ladder that the command asks for. Up is positive.
    fn wished_speed(&self, path: &Path, mover: &Mover) -> f64 {
        let command = mover.command();
        let push = -level(command.wish()).dot(path.outward);
        let top = if command.buttons.has(Button::Sprint) { self.sprint_speed } else { self.speed };
        let top = top * mover.body().stat(Stat::MoveSpeed).min(1.0);
        if push.abs() > MIN_PUSH * FULL_PUSH {
            top * (push / FULL_PUSH).clamp(-1.0, 1.0)
        } else {
            0.0
        }
    }
}

impl MovementMode for Climb {
    const NAME: &'static str = "ladder";
    const PRIORITY: i32 = 20;
    type State = ClimbState;

    fn start(&self, mover: &Mover) -> Option<ClimbState> {
        let mut near = mover.zones(ZoneKind::LADDER, self.reach + mover.tuning().step_height);
        let state = near.find_map(|zone| self.take_hold(zone, mover))?;
        let body = mover.body();
        let is_able = body.carrying().is_none() && !body.is_downed();
        (is_able && !mover.overlaps(mover.feet(), Stance::Standing)).then_some(state)
    }

    fn step(&self, state: ClimbState, mover: &mut Mover) -> Option<ClimbState> {
        mover.ride(mover.platform().or(Some(state.zone)));
        let path = state.path(mover).filter(|_| !mover.body().is_downed())?;
        // A press in the tick that takes hold was meant as a jump at the ladder, not off it.
        let is_on = mover.body().mode.name() == Self::NAME;
        if is_on && mover.command().buttons.has(Button::Jump) {
            mover.jump(path.outward * self.jump_out + DVec3::Y * self.jump_up);
            return None;
        }
        let (feet, speed) = (mover.feet(), self.wished_speed(&path, mover));
        let along = path.distance_of(feet);
        let is_afloat = || water::depth(mover) > AFLOAT * mover.tuning().capsule_height;
        let is_at_an_end = match speed {
            _ if path.is_over_the_top(mid_tick(mover), speed) => mover.floor().is_some(),
            ..0.0 if along < 0.0 => feet.y < path.lowest || mover.floor().is_some() || is_afloat(),
            _ => false,
        };
        if is_on && is_at_an_end {
            return None;
        }
        let here = path.point_at(along, feet);
        let next = path.point_at((along + speed * mover.dt()).min(path.end().max(along)), feet);
        mover.set_stance(Stance::Standing);
        let moved =
            mover.slide(next - here + (here - feet).clamp_length_max(PULL_SPEED * mover.dt()));
        mover.set_velocity(moved / mover.dt());
        mover.face(yaw_of(-path.outward.xz()));
        Some(state)
    }

    fn top_speed(&self, _: &Tuning) -> f64 {
        let jump = DVec3::new(self.jump_out, self.jump_up, 0.0).length();
        jump.max(self.speed.max(self.sprint_speed) + PULL_SPEED)
    }

    fn pose(&self, state: ClimbState, mover: &Mover) -> Option<ModePose> {
        Some(pose::on_ladder(&state.path(mover)?, mover))
    }

    fn check(&self) -> Result<(), InvalidValue> {
        self.validate()
    }
}
