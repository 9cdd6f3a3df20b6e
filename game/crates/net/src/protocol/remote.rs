//! What a snapshot says about another player.

use footwork_animation::PackedClip;
use footwork_controller::{
    character::Character,
    collision::{SolidId, World},
    math::{heading, level, wrap_degrees},
    movement::{Body, Command, Mode, RemoteState},
};
use glam::{DAffine3, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::PlayerId;

/// The server has this many of a player's commands before they are due, unless some were lost.
pub(crate) const LOOK_AHEAD_TICKS: u64 = 4;

/// Others expect a player who pushes the stick to move at this many m/s more than they do. Two who lean
/// on each other then leave a small gap, where both would step into it and part again for ever.
pub(crate) const LEAN_SPEED: f64 = 0.5;

/// Another player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct RemoteSnapshot {
    pub id: PlayerId,
    pub behind: u8,
    /// Counts teleports, so that clients do not interpolate across one.
    pub cuts: u8,
    /// From the body's facing, and from level, in 256ths of a turn and of a half turn.
    pub head_yaw: i8,
    pub pitch: i8,
    /// The horizontal velocity that others should expect of it, relative to what carries it.
    pub velocity: PackedVelocity,
    /// How it is about to move, if it is near another player. `velocity` is then as it will be after that.
    pub next_move: Option<NextMove>,
    /// Its place on the dynamic or kinematic body that it stands on, or has just jumped from.
    pub foothold: Option<Foothold>,
    /// If it overlaps the player that the snapshot is for, or is about to, the direction in which that player steps out.
    pub parting: Option<PackedYaw>,
    pub remote_state: RemoteState,
    pub scripts: Option<ScriptState>,
}

impl RemoteSnapshot {
    /// A character that is up to date, and has never been teleported.
    pub fn of(id: PlayerId, character: &Character, scripts: ScriptState, world: &World) -> Self {
        let (body, command) = (character.body(), character.command());
        Self {
            id,
            behind: 0,
            cuts: 0,
            head_yaw: (wrap_degrees(command.aim().x - body.facing) * 256.0 / 360.0).round() as i8,
            pitch: (command.aim().y * 256.0 / 180.0).round() as i8,
            velocity: PackedVelocity::expected(body, &command),
            next_move: None,
            foothold: Foothold::of(body, world),
            parting: None,
            remote_state: character.remote_state(world),
            scripts: scripts.if_any(),
        }
    }
}

/// How far a player's own commands move them in the few ticks after a snapshot, in centimetres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct NextMove([i8; 2]);

impl NextMove {
    /// `None` if it is too far to send.
    pub(crate) fn of(by: DVec3) -> Option<Self> {
        let by = (by.xz() * 1e2).round();
        (by.abs().max_element() <= i8::MAX.into()).then(|| Self(by.as_i8vec2().to_array()))
    }

    pub fn get(self) -> DVec3 {
        DVec3::new(self.0[0].into(), 0.0, self.0[1].into()) / 1e2
    }
}

/// A place on a solid. It moves with the solid, wherever each client has that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Foothold {
    pub solid: SolidId,
    /// Where the place was at the start of the level, in millimetres.
    feet: [i32; 3],
}

impl Foothold {
    /// Where `body` stands, if it is on the ground.
    pub(crate) fn of(body: &Body, world: &World) -> Option<Self> {
        Some(Self::at(body.feet, body.last_ground().filter(|_| body.is_grounded())?, world))
    }

    pub(crate) fn at(feet: DVec3, solid: SolidId, world: &World) -> Self {
        Self {
            solid,
            feet: millimetres(Self::frame(solid, world).inverse().transform_point3(feet)),
        }
    }

    /// Where it is in `world`.
    pub(crate) fn feet(&self, world: &World) -> DVec3 {
        Self::frame(self.solid, world).transform_point3(metres(self.feet))
    }

    /// How far it moved in this tick.
    pub(crate) fn shift(&self, world: &World) -> DVec3 {
        let middle =
            world.first_middle(self.solid).map(|it| world.pose(self.solid).transform_point3(it));
        world.shift_at(self.solid, middle.unwrap_or_else(|| self.feet(world)))
    }

    /// A dynamic body's rotation is left out. A rolling ball would take the place round to its underside.
    fn frame(solid: SolidId, world: &World) -> DAffine3 {
        let pose = world.pose(solid);
        world
            .first_middle(solid)
            .map_or(pose, |it| DAffine3::from_translation(pose.transform_point3(it) - it))
    }
}

/// A player's own foothold, and where that really is at the snapshot's tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Ride {
    pub foothold: Foothold,
    real_feet: [i32; 3],
}

impl Ride {
    pub(crate) fn of(foothold: Foothold, world: &World) -> Self {
        Self { foothold, real_feet: millimetres(foothold.feet(world)) }
    }

    /// From where the foothold really was, to where `world` has it.
    pub(crate) fn offset(&self, world: &World) -> DVec3 {
        self.foothold.feet(world) - self.real_feet()
    }

    pub(crate) fn real_feet(&self) -> DVec3 {
        metres(self.real_feet)
    }
}

fn millimetres(point: DVec3) -> [i32; 3] {
    (point * 1e3).round().as_ivec3().to_array()
}

fn metres(millimetres: [i32; 3]) -> DVec3 {
    DVec3::from(millimetres.map(f64::from)) / 1e3
}

/// What the server's scripts have done to a character, besides moving it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct ScriptState {
    /// The clip on each layer, from the bottom up.
    pub clips: [Option<PackedClip>; 3],
    pub is_ragdoll: bool,
    /// The game's own number, such as health.
    pub value: u32,
}

impl ScriptState {
    pub(crate) fn if_any(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }
}

/// A horizontal direction, in 256ths of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct PackedYaw(u8);

impl PackedYaw {
    pub fn of(yaw: f64) -> Self {
        Self((yaw * 256.0 / 360.0).round().rem_euclid(256.0) as u8)
    }

    pub fn direction(self) -> DVec3 {
        level(heading(f64::from(self.0) * 360.0 / 256.0))
    }
}

/// A horizontal velocity, in eighths of a metre a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct PackedVelocity([i8; 2]);

impl PackedVelocity {
    /// What others should expect of a body that has just run `command`.
    pub(crate) fn expected(body: &Body, command: &Command) -> Self {
        let is_carried = match body.mode {
            Mode::Custom(active) => active.platform().is_some(),
            _ => body.is_grounded(),
        };
        let velocity = if is_carried { body.relative_velocity() } else { body.velocity };
        Self::of(velocity + level(command.wish()) * LEAN_SPEED)
    }

    pub fn of(velocity: DVec3) -> Self {
        Self((velocity.xz() * 8.0).round().as_i8vec2().to_array())
    }

    pub fn get(self) -> DVec3 {
        DVec3::new(self.0[0].into(), 0.0, self.0[1].into()) / 8.0
    }
}
