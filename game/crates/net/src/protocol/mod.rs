//! The network messages. Any message may be lost, duplicated or late: whatever matters is repeated
//! until the other side shows that it has it.

mod remote;

use std::fmt;

use footwork_controller::{
    collision::SolidId,
    movement::{Body, Command, Loadout},
};
use glam::{DAffine3, DQuat, DVec3};
pub use remote::{
    Foothold, NextMove, PackedVelocity, PackedYaw, RemoteSnapshot, Ride, ScriptState,
};
pub(crate) use remote::{LEAN_SPEED, LOOK_AHEAD_TICKS};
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
    /// How that body is about to move, as the other players are told.
    pub next_move: Option<NextMove>,
    /// Set while that body stands on a dynamic or kinematic body that is moving.
    pub ride: Option<Ride>,
    pub scripts: Option<ScriptState>,
    pub others: Vec<RemoteSnapshot>,
    pub props: Vec<Prop>,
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
