//! How a connection is doing, and why it ended.

use std::fmt;

use footwork_controller::math::{lerp, smoothing_fraction};

use crate::{
    SNAPSHOT_INTERVAL,
    protocol::{PROTOCOL, Refusal, Timing},
};

/// The bytes that a message costs besides its own: 28 for UDP and IPv4, 19 for netcode and 8 for renet.
const OVERHEAD: usize = 55;

/// The smoothing rate of the recent averages, per second.
const RECENT_RATE: f64 = 0.5;

/// A client's network statistics.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// How long it has played for.
    pub seconds: f64,
    /// The ticks that it has predicted.
    pub ticks: u64,
    /// Those that ended with the player against another.
    pub ticks_touching: u64,
    /// How often the server's body was not the predicted one, by however little.
    pub corrections: u64,
    /// Those that moved the body by over a centimetre.
    pub corrections_over_1cm: u64,
    /// The largest correction, in metres.
    pub largest_correction: f64,
    /// The bytes received while playing, headers included.
    pub bytes_down: u64,
    /// The recent average of bytes received per second.
    pub bytes_a_second: f64,
    /// The recent round-trip time, in seconds.
    pub round_trip: f64,
    /// The fraction of recent snapshots that were lost.
    pub loss: f64,
    /// The commands that the server had buffered at its last snapshot.
    pub buffered: u8,
}

impl Stats {
    /// The bytes received per second, over the whole game.
    #[doc(hidden)]
    pub fn mean_bytes_a_second(&self) -> f64 {
        self.bytes_down as f64 / self.seconds.max(f64::MIN_POSITIVE)
    }

    pub(super) fn advance(&mut self, dt: f64) {
        self.seconds += dt;
        self.bytes_a_second *= 1.0 - smoothing_fraction(RECENT_RATE, dt);
    }

    pub(super) fn count_bytes(&mut self, bytes: usize) {
        self.bytes_down += (bytes + OVERHEAD) as u64;
        self.bytes_a_second += (bytes + OVERHEAD) as f64 * RECENT_RATE;
    }

    pub(super) fn count_correction(&mut self, metres: f64) {
        self.corrections += 1;
        self.corrections_over_1cm += u64::from(metres > 0.01);
        self.largest_correction = self.largest_correction.max(metres);
    }

    /// Counts a snapshot that is `since` ticks newer than any before, or older if that is `None`.
    pub(super) fn count_snapshot(&mut self, since: Option<u64>, timing: Timing, stamp: u32) {
        const WEIGHT: f64 = 0.01;
        let Some(since) = since else {
            // It was counted as lost when a later one overtook it.
            self.loss = (self.loss - WEIGHT).max(0.0);
            return;
        };
        let missed = (since / SNAPSHOT_INTERVAL).saturating_sub(1).min(1000);
        self.loss = (0..missed).fold(self.loss, |loss, _| lerp(loss, 1.0, WEIGHT)) * (1.0 - WEIGHT);
        let trip =
            f64::from(stamp.saturating_sub(timing.echo).saturating_sub(timing.held.into())) / 1e3;
        self.round_trip =
            lerp(self.round_trip, trip, if self.round_trip == 0.0 { 1.0 } else { 0.1 });
    }
}

/// Why a connection is over. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ending {
    /// Nothing is listening at that address.
    Absent,
    /// A server may be listening, but it did not answer.
    Unanswered {
        /// Whether an invite was offered.
        had_invite: bool,
    },
    /// The server speaks this other version of the protocol.
    Protocol(u32),
    /// It plays another level, of this name.
    Level(String),
    /// It has no free player slot.
    Full,
    /// It has been silent for too long.
    Lost,
    /// This game was silent for so long that the server gave up on it.
    TimedOut,
    /// It stopped, or sent this player away.
    Closed,
    /// Its players have these movement modes, and this program lacks one or cannot read its tuning.
    Modes(Vec<String>),
}

impl From<Refusal> for Ending {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Protocol(theirs) => Self::Protocol(theirs),
            Refusal::Level(name) => Self::Level(name),
            Refusal::Full => Self::Full,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => write!(f, "No server is running at that address."),
            Self::Unanswered { had_invite: true } => {
                write!(
                    f,
                    "The server cannot be reached, or did not take that invite. An open one takes none."
                )
            }
            Self::Unanswered { had_invite: false } => {
                write!(f, "The server did not answer. It needs an invite, or cannot be reached.")
            }
            Self::Protocol(theirs) => {
                let age = if *theirs > PROTOCOL { "a newer" } else { "an older" };
                write!(
                    f,
                    "The server runs {age} Footwork: its protocol is {theirs}, and yours {PROTOCOL}."
                )
            }
            Self::Level(name) => {
                write!(
                    f,
                    "The server's level, {name}, is not the same as yours. Start with its copy."
                )
            }
            Self::Modes(names) => write!(
                f,
                "The server's movement modes ({}) are not the ones that this game has.",
                names.join(", ")
            ),
            Self::Full => write!(f, "The server is full."),
            Self::Lost => write!(f, "The connection to the server was lost."),
            Self::TimedOut => write!(f, "This game stood still for too long, and timed out."),
            Self::Closed => write!(f, "The server closed the connection."),
        }
    }
}
