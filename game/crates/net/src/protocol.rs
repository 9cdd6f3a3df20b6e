//! The network messages. Any message may be lost, duplicated or late: whatever matters is repeated
//! until the other side shows that it has it.

use std::fmt;

use footwork_controller::{
    collision::SolidId,
    movement::{Body, Command, Loadout, RemoteState},
};
use glam::{DAffine3, DQuat, DVec3};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::REDUNDANT_COMMANDS;

/// Raise it with any change to these messages, or to what the step gives.
#[doc(hidden)]
pub const PROTOCOL: u32 = 3;

/// The longest messages, in bytes. Each fits one packet.
#[doc(hidden)]
pub const MAX_CLIENT_MESSAGE: usize = 256;
#[doc(hidden)]
pub const MAX_SERVER_MESSAGE: usize = 1180;

/// The longest name of a level or a tuning, in characters.
const MAX_NAME_CHARS: usize = 40;

/// No tick is numbered higher. It is five centuries of play.
const MAX_TICK: u64 = 1 << 40;

/// A missing command repeats the last real one for this many ticks, and then has no input.
const COAST_TICKS: u32 = 30;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Input {
    pub command: Command,
    /// A teleport, applied before the command.
    pub trip: Option<Teleport>,
}

impl Input {
    /// The substitute for the next input, when that is number `count` in a row to be missing.
    pub fn invented(self, count: u32) -> Self {
        let command = self.command.without_presses();
        Self {
            command: if count > COAST_TICKS { command.without_input() } else { command },
            trip: None,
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
    pub id: PlayerId,
    pub edition: u8,
    pub rules: Rules,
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
    pub remote_state: RemoteState,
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
        let rotation = DQuat::from_mat3(&pose.matrix3).normalize();
        let axis = if rotation.w < 0.0 { -rotation } else { rotation }.to_scaled_axis();
        Self {
            solid,
            moved: ((pose.transform_point3(centre) - centre) * 1e3).round().as_ivec3().to_array(),
            turned: (axis * 1e3).round().as_i16vec3().to_array(),
        }
    }

    pub fn moved(&self) -> DVec3 {
        DVec3::from(self.moved.map(f64::from)) / 1e3
    }

    pub fn turned(&self) -> DQuat {
        DQuat::from_scaled_axis(DVec3::from(self.turned.map(f64::from)) / 1e3)
    }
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
                it.first < MAX_TICK && (1..=REDUNDANT_COMMANDS).contains(&it.inputs.len())
            }
        })
    }
}

impl ToClient {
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
