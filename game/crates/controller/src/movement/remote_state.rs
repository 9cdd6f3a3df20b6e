//! The state that is sent to other players, in about twenty bytes, and checks on received bodies.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    ActiveMode, Body, Dash, Flight, Lasting, Mode, Placement, RootMotion, Side, Stance, Support,
    WallRun, body::Load,
};
use crate::{
    collision::{MAX_EXTENT, SolidId, Surface, World},
    math::{heading, level, wrap_degrees, yaw_of},
};

/// Metres a second in one unit of the wished velocity.
const WISH_UNIT: f64 = 0.125;

/// Metres a second in one unit of the vertical speed.
const VERTICAL_UNIT: f64 = 0.2;

/// Nothing in a body that is read from outside is faster than this, in m/s.
const MAX_SPEED: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Wall {
    /// Its normal's yaw, in 256ths of a turn.
    yaw: u8,
    side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Footing {
    Ground,
    Surface(Surface),
    Platform(SolidId),
    Falling,
    Jumping,
    Peeling(Wall),
    WallRun(Wall),
    WallDash(Wall),
    Custom(ActiveMode),
}

#[derive(Clone, Copy)]
enum Flag {
    Crouched,
    Sprinting,
    Recovering,
    Downed,
    Evading,
}

/// What animation needs of a remote body. Its exact velocity is derived from two of these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct RemoteState {
    /// `feet` and `step_lag` are in millimetres, and `height` in centimetres.
    feet: [i32; 3],
    step_lag: i16,
    height: u16,
    /// In 65,536ths of a turn.
    facing: [u8; 2],
    wished: [i8; 2],
    rise: i8,
    ground_probe: Footing,
    flags: u8,
    /// The carried solid, and its distance from the capsule in centimetres.
    load: Option<(SolidId, u8)>,
}

/// How a body is drawn, beyond what its state says.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct RemoteAppearance {
    pub step_lag: f64,
    pub height: f64,
    pub wished: DVec3,
}

impl RemoteState {
    pub fn of(body: &Body, appearance: RemoteAppearance, world: &World) -> Self {
        let query = body.wall_query();
        let yaw = (yaw_of(query.wall_normal.xz()) * 256.0 / 360.0).round() as i64 as u8;
        let wall = Wall { yaw, side: query.side };
        let flags = [
            (Flag::Crouched, body.stance == Stance::Crouched),
            (Flag::Sprinting, body.sprinting),
            (Flag::Recovering, body.recovery > 0.0),
            (Flag::Downed, body.is_downed()),
            (Flag::Evading, body.root_motion().is_some_and(RootMotion::is_evasive)),
        ];
        Self {
            feet: (body.feet * 1e3).round().as_ivec3().to_array(),
            step_lag: (appearance.step_lag * 1e3).round() as i16,
            height: (appearance.height * 1e2).round() as u16,
            facing: ((body.facing * 65536.0 / 360.0).round() as i64 as u16).to_le_bytes(),
            wished: (appearance.wished.xz() / WISH_UNIT).round().as_i8vec2().to_array(),
            rise: (body.velocity.y / VERTICAL_UNIT).round() as i8,
            ground_probe: match body.mode {
                Mode::Ground(on) if world.motion(on.solid).is_some() => Footing::Platform(on.solid),
                Mode::Ground(on) if on.surface != Surface::Default => Footing::Surface(on.surface),
                Mode::Ground(_) => Footing::Ground,
                Mode::Air(_) if query.peeling => Footing::Peeling(wall),
                Mode::Air(flight) if flight.leapt => Footing::Jumping,
                Mode::Air(_) => Footing::Falling,
                Mode::WallRun(_) => Footing::WallRun(wall),
                Mode::WallDash(_) => Footing::WallDash(wall),
                Mode::Custom(active) => Footing::Custom(active),
            },
            flags: flags.into_iter().map(|(flag, is_set)| u8::from(is_set) << flag as u8).sum(),
            load: body.load.map(|load| (load.solid, (load.reach * 1e2).round() as u8)),
        }
    }

    pub fn feet(&self) -> DVec3 {
        DVec3::from(self.feet.map(f64::from)) / 1e3
    }

    pub fn step_lag(&self) -> f64 {
        f64::from(self.step_lag) / 1e3
    }

    pub fn height(&self) -> f64 {
        f64::from(self.height) / 1e2
    }

    pub fn facing(&self) -> f64 {
        wrap_degrees(f64::from(u16::from_le_bytes(self.facing)) * 360.0 / 65536.0)
    }

    pub fn wished(&self) -> DVec3 {
        level(DVec2::from(self.wished.map(f64::from)) * WISH_UNIT)
    }

    /// Its vertical speed, roughly.
    pub fn rise(&self) -> f64 {
        f64::from(self.rise) * VERTICAL_UNIT
    }

    pub fn platform(&self) -> Option<SolidId> {
        match self.ground_probe {
            Footing::Platform(solid) => Some(solid),
            Footing::Custom(active) => active.platform,
            _ => None,
        }
    }

    pub fn stance(&self) -> Stance {
        if self.has(Flag::Crouched) { Stance::Crouched } else { Stance::Standing }
    }

    /// Whether it is in free fall.
    pub fn is_flying(&self) -> bool {
        matches!(self.ground_probe, Footing::Falling | Footing::Jumping | Footing::Peeling(_))
            && !self.has(Flag::Evading)
    }

    fn has(&self, flag: Flag) -> bool {
        self.flags >> flag as u8 & 1 == 1
    }

    /// A body that looks the same, at rest. It is for drawing, and is never stepped.
    pub fn body(&self) -> Body {
        let feet = self.feet();
        let mut body = Body::airborne(Placement { feet, yaw: self.facing() });
        let run = |Wall { yaw, side }| {
            let normal = level(heading(f64::from(yaw) * 360.0 / 256.0));
            WallRun { normal, side, elapsed: 0.0, entry_height: feet.y, solid: None }
        };
        if let Footing::Surface(surface) = self.ground_probe {
            body.surface = surface;
        }
        body.mode = match self.ground_probe {
            Footing::Ground | Footing::Surface(_) | Footing::Platform(_) => Mode::Ground(Support {
                height: feet.y,
                normal: DVec3::Y,
                surface: body.surface,
                solid: self.platform().unwrap_or(SolidId::NONE),
                velocity: DVec3::ZERO,
                crease: None,
            }),
            Footing::Falling => body.mode,
            Footing::Jumping => Mode::Air(Flight { leapt: true, ..Flight::falling_from(feet.y) }),
            Footing::Peeling(wall) => {
                (body.wall.last, body.wall.peel_left) = (Some(run(wall)), 1.0);
                body.mode
            }
            Footing::WallRun(wall) => Mode::WallRun(run(wall)),
            Footing::WallDash(wall) => Mode::WallDash(Dash { from: run(wall), range_left: 0.0 }),
            Footing::Custom(active) => Mode::Custom(active),
        };
        body.stance = self.stance();
        (body.sprinting, body.recovery) =
            (self.has(Flag::Sprinting), self.has(Flag::Recovering).into());
        body.downed = self.has(Flag::Downed).then_some(Lasting::Held);
        body.root_motion = self.has(Flag::Evading).then(|| RootMotion::move_to(feet.xz(), 0.0));
        body.load = self.load.map(|(solid, reach)| Load {
            solid,
            speed: 1.0,
            reach: f64::from(reach) / 1e2,
        });
        body
    }
}

impl Body {
    /// Whether a body from a file or the network is safe to step. It checks every number by
    /// serializing the body, so that no new field is missed, and so it is slow.
    #[doc(hidden)]
    pub fn is_valid(&self) -> bool {
        // JSON has no infinity and no NaN, so a body with one does not survive a round trip.
        let Ok(json) = serde_json::to_value(self) else { return false };
        let is_finite = Self::deserialize(&json).is_ok_and(|same| same == *self);
        let (mut speeds, mut walls) =
            (vec![self.velocity, self.drift], Vec::from_iter(self.wall.last));
        speeds.extend(self.launch);
        match self.mode {
            Mode::Ground(support) if !support.is_valid(self.feet) => return false,
            Mode::Ground(support) => speeds.push(support.velocity),
            Mode::WallRun(run) | Mode::WallDash(Dash { from: run, .. }) => walls.push(run),
            Mode::Air(_) | Mode::Custom(_) => {}
        }
        is_finite
            && is_bounded(&json)
            && speeds.iter().all(|speed| speed.length() <= MAX_SPEED)
            && walls.iter().all(|wall| wall.normal.is_normalized() && wall.normal.y.abs() < 0.1)
            && self.pin.is_none_or(|pin| pin.is_valid())
    }
}

fn is_bounded(json: &Value) -> bool {
    match json {
        Value::Array(items) => items.iter().all(is_bounded),
        Value::Object(fields) => fields.values().all(is_bounded),
        _ => !json.is_f64() || json.as_f64().is_some_and(|number| number.abs() <= 2.0 * MAX_EXTENT),
    }
}
