//! The sections of a rig. Any field of one may be left out. Units are metres, seconds and degrees.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::schema::described;

/// Declares a section: each field with its default, and the unit and range of those that are numbers.
macro_rules! section {
    ($(#[$doc:meta])* $name:ident { $($(#[doc = $about:literal])* $field:ident: $type:ty $([$($note:tt)*])? = $default:expr,)* }) => {
        described! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
            #[serde(default, deny_unknown_fields)]
            #[non_exhaustive]
            pub struct $name {
                $($(#[doc = $about])* pub $field: $type $([$($note)*])? = $default,)*
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}

section! {
    /// Where on the screen an arm puts the body. While it is on, the mount's offset is not used.
    Composition {
        /// Switches off a composition that a base rig has.
        enabled: bool = true,
        /// Right and up from the middle, where the edges of a 16:9 window are at 1.
        screen_target: DVec2 ["", -10.0..=10.0] = DVec2::ZERO,
        /// How far the camera may slide from the arm's line, for the target and all else.
        max_slide: f64 ["m", 0.0..=100.0] = 1.6,
        /// How far lag may carry the body from the target before it is trimmed back.
        dead_zone: f64 ["", 0.0..=2.0] = 0.14,
        /// How much further the trim takes to reach its full strength.
        soft_zone: f64 ["", 0.01..=2.0] = 0.15,
        /// How fast it trims, per second. It leaks at a quarter of this.
        trim_rate: f64 ["/s", 0.0..=30.0] = 4.0,
    }
}

section! {
    /// How an arm's pivot trails and leads the body, on the level.
    Lag {
        /// It trails by this much of the body's travel.
        seconds: f64 ["s", 0.0..=2.0] = 0.0,
        /// It leads by this much, and takes longer to change its mind.
        look_ahead: f64 ["s", 0.0..=2.0] = 0.0,
        /// The two together move it no further than this.
        max_offset: f64 ["m", 0.01..=10.0] = 0.6,
        /// The view runs ahead of a turn by this many seconds of it, and swings back.
        overshoot: f64 ["s", 0.0..=0.2] = 0.0,
    }
}

section! {
    /// How an arm keeps out of solids.
    Collision {
        /// The space that it keeps round the camera. The near plane is kept clear even at 0.
        probe_radius: f64 ["m", 0.0..=1.0] = 0.15,
        /// How much it shortens ahead of what its swing and the body's travel will bring it to.
        feelers: f64 ["", 0.0..=1.0] = 0.9,
        /// How long a pillar may hide the body before the camera comes in front of it.
        occlusion_wait: f64 ["s", 0.0..=5.0] = 0.4,
        /// How fast it grows back, per second. Shortening never waits.
        recovery_rate: f64 ["/s", 0.1..=100.0] = 5.0,
        /// The body begins to fade when the camera is this near the pivot, and is gone at half of it.
        fade_within: f64 ["m", 0.0..=10.0] = 1.0,
    }
}

described! {
    /// What an arm does about a solid on its shoulder's side.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Shoulder {
        /// Nothing.
        Fixed,
        /// It slides in behind the body, and out again.
        Slide,
        /// It changes shoulder if the other is clear, and stays there.
        Swap,
    }
}

section! {
    /// How an arm moves sideways for walls and doorways.
    Sideways {
        /// Its answer to a solid on one side.
        shoulder: Shoulder = Shoulder::Slide,
        /// It lines up with the middle of a gap that has a solid this near on both sides. 0 is off.
        gap_reach: f64 ["m", 0.0..=5.0] = 1.2,
        /// It moves no further than this to do so.
        max_shift: f64 ["m", 0.0..=5.0] = 0.6,
        /// How hard a gap turns the view down it, per second, as one of the follows. 0 is off.
        yaw_assist: f64 ["/s", 0.0..=30.0] = 0.0,
    }
}

section! {
    /// Looking up and down.
    Pitch {
        /// Where a recentre and the follows bring the view to.
        resting: f64 ["°", -89.0..=89.0] = 0.0,
        /// The view slows over this many degrees before a limit.
        softness: f64 ["°", 0.0..=45.0] = 0.0,
        /// Stops a look down that would swing the camera into a ceiling.
        room_limit: bool = true,
        /// Before that, the body may rise this far up the screen. It needs composition. 0 is off.
        frame_shift: f64 ["", 0.0..=2.0] = 0.7,
    }
}

section! {
    /// The voices that turn the view while the player does not. Each is an urgency, per second.
    Follows {
        /// Without it they speak only to a player on a gamepad.
        with_mouse: bool = false,
        /// Towards the way that the body is going.
        travel: f64 ["/s", 0.0..=30.0] = 0.0,
        /// Up and down with the ground.
        slope: f64 ["/s", 0.0..=30.0] = 0.0,
        /// Towards a subject, or just enough to keep it in the frame with the body.
        look_at: f64 ["/s", 0.0..=30.0] = 3.0,
        /// They wait this long after the player last steered.
        delay: f64 ["s", 0.0..=60.0] = 0.8,
        /// Then they take this long to reach their full strength.
        ramp: f64 ["s", 0.01..=60.0] = 1.0,
    }
}

section! {
    /// How bright the picture is, in stops. It is used only if the project's settings allow it.
    ExposureRange {
        /// Added to both ends of the range.
        bias: f64 ["stops", -16.0..=16.0] = 0.0,
        /// How far the eye may close for a bright scene.
        darkest: f64 ["stops", -16.0..=16.0] = 0.0,
        /// How far it may open for a dark one. With the two the same, it does not adapt.
        brightest: f64 ["stops", -16.0..=16.0] = 0.0,
        /// How fast it adapts, per second.
        speed: f64 ["/s", 0.0..=100.0] = 0.5,
    }
}
