//! The network messages. Any message may be lost, duplicated or late: whatever matters is repeated
//! until the other side shows that it has it.

use std::fmt;

use footwork_animation::PackedClip;
use footwork_controller::{
    character::Character,
    collision::{SolidId, World},
    math::{heading, level, wrap_degrees},
    movement::{Body, Command, Loadout, RemoteState},
};
use glam::{DAffine3, DQuat, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::REDUNDANT_COMMANDS;

/// Raise it with any change to these messages, or to what the step gives.
#[doc(hidden)]
pub const PROTOCOL: u32 = 8;

/// The longest messages, in bytes. Each fits one packet.
#[doc(hidden)]
pub const MAX_CLIENT_MESSAGE: usize = 1180;
#[doc(hidden)]
pub const MAX_SERVER_MESSAGE: usize = 1180;

/// The longest name of a level or a tuning, in characters.
const MAX_NAME_CHARS: usize = 40;

/// No tick is numbered higher. It is five centuries of play.
const MAX_TICK: u64 = 1 << 40;

/// A missing command repeats the last real one for this many ticks, and then has no input.
const COAST_TICKS: u32 = 30;

/// An input names the poses of at most this many dynamic bodies.
pub(crate) const MAX_INPUT_PROPS: usize = 4;

/// Others expect a player who pushes the stick to move at this many m/s more than they do. Two who lean
/// on each other then leave a small gap, where both would step into it and part again for ever.
pub(crate) const LEAN_SPEED: f64 = 0.5;

/// One player, for as long as they stay. Each takes the lowest number that is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u16);

/// People count from 1.
impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "player {}", u32::from(self.0) + 1)
    }
}

/// How every body on a server moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// The tuning's name.
    pub name: String,
    /// Its numbers.
    pub loadout: Loadout,
}

impl Rules {
    /// Rules from their parts.
    pub fn new(name: &str, loadout: Loadout) -> Self {
        Self { name: sanitize_name(name), loadout }
    }

    fn is_valid(&self) -> bool {
        self.name == sanitize_name(&self.name) && self.loadout.validate().is_ok()
    }
}

/// A name with no control characters, cut to the length limit.
pub(super) fn sanitize_name(name: &str) -> String {
    name.chars().filter(|letter| !letter.is_control()).take(MAX_NAME_CHARS).collect()
}

/// A destination that a player may ask to be teleported to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub enum Teleport {
    /// Where they joined.
    Home,
    Station(u16),
}

/// A command, and what the client stepped it against.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Input {
    pub command: Command,
    /// A teleport, applied before the command.
    pub teleport: Option<Teleport>,
    /// The actions that were pressed, a bit for each of the game's. Only its scripts read them.
    pub actions: u64,
    /// How many ticks older than this one the snapshot is that placed the other players.
    pub snapshot_age: u8,
    /// Where the client had the dynamic bodies that are near the player.
    pub props: Vec<Prop>,
}

impl Input {
    /// The substitute for the next input, when that is number `count` in a row to be missing.
    pub fn invented(&self, count: u32) -> Self {
        let command = self.command.without_presses();
        Self {
            command: if count > COAST_TICKS { command.without_input() } else { command },
            teleport: None,
            actions: 0,
            snapshot_age: self.snapshot_age.saturating_add(1),
            props: self.props.clone(),
        }
    }
}

/// `Hello` and `Refusal` must keep their variant indices and their fields, so that any two versions
/// can tell each other that they differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub enum ToServer {
    Hello { protocol: u32, level: u64, stamp: u32 },
    Inputs(Inputs),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Inputs {
    /// Milliseconds on the client's own clock.
    pub stamp: u32,
    /// The revision of the rules that it has.
    pub edition: u8,
    /// The tick of the first of them.
    pub first: u64,
    pub inputs: Vec<Input>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub enum ToClient {
    Refusal(Refusal),
    /// It answers a hello, and comes again whenever the rules change.
    Welcome(Box<Welcome>),
    Snapshot(Box<Snapshot>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub enum Refusal {
    Protocol(u32),
    Level(String),
    Full,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Welcome {
    /// The names of the rules' movement modes. They come first, for a client that cannot read the rest.
    pub modes: Vec<String>,
    pub id: PlayerId,
    pub edition: u8,
    pub rules: Rules,
    pub allows_teleports: bool,
    pub tick: u64,
    pub timing: Timing,
    #[serde(with = "packed")]
    pub body: Body,
}

/// The measurements that a client synchronizes its clocks with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Timing {
    /// The newest stamp that has come, and how many milliseconds ago it came.
    pub echo: u32,
    pub held: u16,
    /// The server's clock on arrival minus the packet's stamp, in milliseconds: the maximum since
    /// the last report.
    pub transit: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Snapshot {
    pub tick: u64,
    pub timing: Timing,
    /// How many of the player's commands are waiting to be run.
    pub buffered: u8,
    /// How many ticks `body` is behind, because commands are missing.
    pub behind: u8,
    /// The player's own body, bit for bit.
    #[serde(with = "packed")]
    pub body: Body,
    pub scripts: Option<ScriptState>,
    pub others: Vec<RemoteSnapshot>,
    pub props: Vec<Prop>,
}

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
    /// Its place relative to the dynamic or kinematic body that it stands on, or else to the one that
    /// carries the player that the snapshot is for.
    pub foothold: Option<Foothold>,
    /// If it overlaps the player that the snapshot is for, the direction in which that player steps out.
    pub parting: Option<PackedYaw>,
    pub remote_state: RemoteState,
    pub scripts: Option<ScriptState>,
}

impl RemoteSnapshot {
    /// A character that is up to date, and has never been teleported.
    pub fn of(id: PlayerId, character: &Character, scripts: ScriptState, world: &World) -> Self {
        let (body, command) = (character.body(), character.command());
        let remote_state = character.remote_state(world);
        let is_carried = body.is_grounded() || remote_state.platform().is_some();
        let velocity = if is_carried { body.relative_velocity() } else { body.velocity };
        Self {
            id,
            behind: 0,
            cuts: 0,
            head_yaw: (wrap_degrees(command.aim().x - body.facing) * 256.0 / 360.0).round() as i8,
            pitch: (command.aim().y * 256.0 / 180.0).round() as i8,
            velocity: PackedVelocity::of(velocity + level(command.wish()) * LEAN_SPEED),
            foothold: Foothold::of(body, world),
            parting: None,
            remote_state,
            scripts: scripts.if_any(),
        }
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
        let solid = body.last_ground().filter(|_| body.is_grounded())?;
        Some(Self::at(body.feet, solid, world))
    }

    pub(crate) fn at(feet: DVec3, solid: SolidId, world: &World) -> Self {
        let feet = world.pose(solid).inverse().transform_point3(feet);
        Self { solid, feet: (feet * 1e3).round().as_ivec3().to_array() }
    }

    /// Where it is in `world`.
    pub(crate) fn feet(&self, world: &World) -> DVec3 {
        world.pose(self.solid).transform_point3(DVec3::from(self.feet.map(f64::from)) / 1e3)
    }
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
    pub fn of(velocity: DVec3) -> Self {
        Self((velocity.xz() * 8.0).round().as_i8vec2().to_array())
    }

    pub fn get(self) -> DVec3 {
        DVec3::new(self.0[0].into(), 0.0, self.0[1].into()) / 8.0
    }
}

/// A dynamic body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Prop {
    pub solid: SolidId,
    /// From where its middle was at the start, in millimetres.
    moved: [i32; 3],
    /// Its rotation since then, as an axis scaled by the angle in milliradians.
    turned: [i16; 3],
}

impl Prop {
    /// `pose` is its transform from the start, when its middle was at `centre`.
    pub fn of(solid: SolidId, centre: DVec3, pose: DAffine3) -> Self {
        Self::new(solid, pose.transform_point3(centre) - centre, DQuat::from_mat3(&pose.matrix3))
    }

    pub fn new(solid: SolidId, moved: DVec3, turned: DQuat) -> Self {
        let rotation = turned.normalize();
        let axis = if rotation.w < 0.0 { -rotation } else { rotation }.to_scaled_axis();
        Self {
            solid,
            moved: (moved * 1e3).round().as_ivec3().to_array(),
            turned: (axis * 1e3).round().as_i16vec3().to_array(),
        }
    }

    pub fn moved(&self) -> DVec3 {
        DVec3::from(self.moved.map(f64::from)) / 1e3
    }

    /// Both ends step against this, so it must give the same bits on every system.
    pub fn turned(&self) -> DQuat {
        let (axis, angle) = (DVec3::from(self.turned.map(f64::from)) / 1e3).normalize_and_length();
        let (sin, cos) = libm::sincos(angle / 2.0);
        DQuat::from_vec4((axis * sin).extend(cos))
    }

    /// Its transform from the start, when its middle was at `centre`.
    pub fn pose(&self, centre: DVec3) -> DAffine3 {
        prop_pose(centre, self.moved(), self.turned())
    }
}

/// The transform that turns a body about its `centre`, and moves it.
pub(crate) fn prop_pose(centre: DVec3, moved: DVec3, turned: DQuat) -> DAffine3 {
    DAffine3::from_rotation_translation(turned, centre + moved - turned * centre)
}

#[doc(hidden)]
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("every message has a known length")
}

fn decode<T: DeserializeOwned>(bytes: &[u8], limit: usize) -> Option<T> {
    let (message, rest) =
        postcard::take_from_bytes(bytes.get(..limit).map_or(bytes, |_| &[])).ok()?;
    rest.is_empty().then_some(message)
}

impl ToServer {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        decode(bytes, MAX_CLIENT_MESSAGE).filter(|message| match message {
            Self::Hello { .. } => true,
            Self::Inputs(it) => {
                it.first < MAX_TICK
                    && (1..=REDUNDANT_COMMANDS).contains(&it.inputs.len())
                    && it.inputs.iter().all(|input| input.props.len() <= MAX_INPUT_PROPS)
            }
        })
    }
}

impl ToClient {
    /// The movement modes of a welcome, whether or not it can be decoded.
    pub(crate) fn modes_of_welcome(bytes: &[u8]) -> Option<Vec<String>> {
        const WELCOME: u32 = 1;
        let ((variant, names), _) = postcard::take_from_bytes::<(u32, Vec<String>)>(bytes).ok()?;
        (variant == WELCOME).then(|| names.iter().map(|it| sanitize_name(it)).collect())
    }

    /// A snapshot's body is not validated here. Nearly all equal one that the client has already.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let is_timely = |tick: u64, timing: Timing| {
            tick < MAX_TICK && timing.transit.is_none_or(|it| it.unsigned_abs() < 17 * MAX_TICK)
        };
        decode(bytes, MAX_SERVER_MESSAGE).filter(|message| match message {
            Self::Refusal(Refusal::Level(name)) => *name == sanitize_name(name),
            Self::Refusal(_) => true,
            Self::Welcome(it) => {
                is_timely(it.tick, it.timing) && it.rules.is_valid() && it.body.is_valid()
            }
            Self::Snapshot(it) => is_timely(it.tick, it.timing),
        })
    }
}

/// A body is mostly numbers that are zero, or round. Each eight of its bytes are sent as a mask of
/// those that are not zero, and then those.
mod packed {
    use footwork_controller::movement::Body;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    pub fn serialize<S: Serializer>(body: &Body, serializer: S) -> Result<S::Ok, S::Error> {
        let mut packed = Vec::new();
        for eight in super::encode(body).chunks(8) {
            packed.push(eight.iter().rev().fold(0, |mask, &byte| mask << 1 | u8::from(byte != 0)));
            packed.extend(eight.iter().filter(|&&byte| byte != 0));
        }
        packed.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Body, D::Error> {
        let (mut packed, mut bytes) =
            (Vec::<u8>::deserialize(deserializer)?.into_iter(), Vec::new());
        while let Some(mask) = packed.next() {
            let byte =
                |bit: u8| (mask >> bit & 1 == 1).then(|| packed.next()).flatten().unwrap_or(0);
            bytes.extend((0..8).map(byte));
        }
        postcard::from_bytes(&bytes).map_err(Error::custom)
    }
}
