//! The paths and names of Footwork's first release. Everything here is a re-export.
//!
//! This crate compiles all of Footwork's engine-free code. A Fyrox game needs only `footwork`, and a
//! program with no engine can depend on just the crates that it uses, starting with
//! [`footwork_controller`].
//!
//! ```
//! let old: footwork_core::pilot::Cue = footwork_player::TickInput::default();
//! assert!(old.command.is_none());
//! ```

pub use footwork_controller::glam;

/// See [`footwork_animation`].
pub mod animation {
    pub use footwork_animation::{
        Animator, Bone, Choice, Database, Features, Footstep, Gaze, Index, Joints, Nearest,
        Options, PerBone, Playing, Print, Rig, SkeletonPose as Figure, Sole, Underfoot, Visible,
        Waypoint,
    };
}

/// See [`footwork_tools::bench`].
pub mod bench {
    pub use footwork_tools::bench::{Comparison, FlightResult as Flown, Split};
}

/// See [`footwork_camera`].
pub mod camera {
    pub use footwork_camera::{
        Ambient, CameraRig, CameraSetup, Centring, Collision, Comfort, Composition, Exposure,
        ExposureRange, Follows, Frame, Ladder, Lag, Linked, Mount, NEAR_PLANE, Offer, Pitch,
        Preset, Probe, Purpose, Report, Request, Rung, Sequence, Settings, Shake, Shot, Shoulder,
        Sideways, Sources, State, Subject, Tenure, View, Volume,
    };
}

/// See [`footwork_controller::character`].
pub mod character {
    pub use footwork_controller::character::{Character, Pose};
}

/// See [`footwork_tools::check`].
pub mod check {
    pub use footwork_tools::check::{Check as Line, Limit, Names, Page, Report, Subject, Verdict};
}

/// See [`footwork_controller::clock`].
pub mod clock {
    pub use footwork_controller::clock::{Clock, Pacer, TickRate};
}

/// See [`footwork_controller::collision`].
pub mod collision {
    pub use footwork_controller::collision::{
        MAX_EXTENT, Motion, Pad, Shape, Solid, SolidError, SolidId, Surface, Traits, World,
    };
}

/// See [`footwork_tools::course`].
pub mod course {
    pub use footwork_tools::course::{Attempt, BestTimes, Course, Stopwatch};
}

/// See [`footwork_controller::feedback`].
pub mod feedback {
    pub use footwork_controller::feedback::{Feedback, Rumble};
}

/// See [`footwork_controller::files`].
pub mod files {
    pub use footwork_controller::files::{FileError, InvalidValue, RonFile, read, stem, unmarked};
}

/// See [`footwork_forms`].
pub mod form {
    pub use footwork_forms::{Difference, Edit, Entry, Form, Input};
}

/// See [`footwork_player::home`].
pub mod home {
    pub use footwork_player::home::{folder, log};
}

/// See [`footwork_input`].
pub mod input {
    pub use footwork_input::{
        Action, Device, FrameInput, InputEvent, InputMapper, Key, MouseButton, PadAxis, PadButton,
        PadId, PadScript, WarmUp,
    };
}

/// See [`footwork_tools::install`].
pub mod install {
    pub use footwork_tools::install::{Bundle, Manifest};
}

/// See [`footwork_player::level`].
pub mod level {
    pub use footwork_player::level::{
        Claim, Crossing, Fit, Grade, Landing, Level, Station, WallClaim,
    };
}

/// See [`footwork_controller::look`].
pub mod look {
    pub use footwork_controller::look::{Look, LookInput, LookParams, Recentring};
}

/// See [`footwork_controller::math`].
pub mod math {
    pub use footwork_controller::math::{heading, level, rotation, wrap_degrees, yaw_of, yaw_turn};
}

/// See [`footwork_tools::metrics`].
pub mod metrics {
    pub use footwork_tools::metrics::{
        Arc, Blank, Leap, Metric, MetricIter, Metrics, Size, arcs, caption,
    };
}

/// See [`footwork_controller::movement`].
pub mod movement {
    pub use footwork_controller::movement::{
        Abilities, Body, Burst, Button, Buttons, Change, Command, Context, Crowd, Dash, Effect,
        EffectId, EffectsFull, Event, Events, Flight, Lasting, Loadout, Mode, Others, Placement,
        Probe, Probes, Reason, RootMotion, SKIN, Side, Stance, Stat, Step, Support, Tuning,
        WallQuery, WallReport, WallRun, WallTuning, Window, step,
    };
}

/// See [`footwork_net`].
pub mod net {
    pub use footwork_net::{
        Access, Client, Conditions, Connection, DEFAULT_PORT, Ending, Host, HostOptions, Invite,
        MOST_CLIENTS, PlayerId, Remote, Rules, Server, Stats, resolve,
    };
    pub use footwork_tools::bots::{BotReport as TroopReport, BotSwarm as Troop};
}

/// See [`footwork_animation::sound_cues`].
pub mod noise {
    pub use footwork_animation::sound_cues::{SoundCause as Cause, SoundCue as Noise};
}

/// See [`footwork_tools::obj`].
pub mod obj {
    pub use footwork_tools::obj::load;
}

/// See [`footwork_player`].
pub mod pilot {
    pub use footwork_player::{Cinematic, PlayerController as Pilot, Steer, TickInput as Cue};
}

/// See [`footwork_tools::scenario`].
pub mod scenario {
    pub use footwork_tools::scenario::{
        Recording, Run, Scenario, ScenarioSolid, TraceLine, TraceWriter,
    };
}

/// See [`footwork_player::settings`].
pub mod settings {
    pub use footwork_player::settings::{Change, Display, FILE_NAME, Quality, WindowMode};
}

/// See [`footwork_tools::soak`].
pub mod soak {
    pub use footwork_tools::soak::{CameraSoak, Clipped, Failure, Fault, Soak};
}

/// See [`footwork_tools::telemetry`].
pub mod telemetry {
    pub use footwork_tools::telemetry::{FILE_NAME, Recorder, Row, Sink, Summary, older_file};
}

/// See [`footwork_tools::tune`].
pub mod tune {
    pub use footwork_tools::tune::{Brief, Changed, Conflict, Goal, changes};
}

/// See [`footwork_menu`].
pub mod ui {
    pub use footwork_menu::{
        Area, Build, Colour, DrawCommand as Mark, Font, Hud, Menu, MenuCommand as Order,
        MenuContext as Venue, NetworkStatus as Standing, Reach, Readout, Ruler, Screen,
    };
}

/// See [`footwork_tools::workbench`].
pub mod workbench {
    pub use footwork_tools::workbench::{Ghost, History, Moment, Tempo, TrailMarker as Waymark};
}
