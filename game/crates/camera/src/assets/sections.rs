//! The sections of a rig. Any field of one may be left out. Units are metres, seconds and degrees.

use footwork_controller::schema::described;
use glam::DVec2;
use serde::{Deserialize, Serialize};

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
        /// False switches off a composition inherited from the base rig.
        enabled: bool = true,
        /// Right and up from the middle, where the edges of a 16:9 window are at 1.
        screen_target: DVec2 ["", -10.0..=10.0] = DVec2::ZERO,
        /// The limit on the camera's total offset from the arm's axis.
        max_slide: f64 ["m", 0.0..=100.0] = 1.6,
        /// How far lag may move the body from the screen target before it is corrected.
        dead_zone: f64 ["", 0.0..=2.0] = 0.14,
        /// The distance past the dead zone over which the correction reaches full strength.
        soft_zone: f64 ["", 0.01..=2.0] = 0.15,
        /// How fast it is corrected, per second. The correction decays at a quarter of this.
        trim_rate: f64 ["/s", 0.0..=30.0] = 4.0,
    }
}

section! {
    /// Horizontal damping and look-ahead of an arm's pivot.
    Lag {
        /// The pivot trails the body by this many seconds of its travel.
        seconds: f64 ["s", 0.0..=2.0] = 0.0,
        /// The pivot leads by this many seconds of travel, and reacts more slowly than the lag.
        look_ahead: f64 ["s", 0.0..=2.0] = 0.0,
        /// The furthest that lag and look-ahead together move the pivot.
        max_offset: f64 ["m", 0.01..=10.0] = 0.6,
        /// The view runs ahead of a turn by this many seconds of it, and swings back.
        overshoot: f64 ["s", 0.0..=0.2] = 0.0,
    }
}

section! {
    /// How an arm keeps out of solids.
    Collision {
        /// The radius of the sphere cast. The near plane is kept clear even at 0.
        probe_radius: f64 ["m", 0.0..=1.0] = 0.15,
        /// How strongly it shortens early for obstacles that it is about to meet.
        feelers: f64 ["", 0.0..=1.0] = 0.9,
        /// How long a pillar may hide the body before the camera comes in front of it.
        occlusion_wait: f64 ["s", 0.0..=5.0] = 0.4,
        /// How fast the arm grows back, per second. It always shortens at once.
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
        /// What to do about a solid on the shoulder's side.
        shoulder: Shoulder = Shoulder::Slide,
        /// The arm centres itself in a gap that has a solid this near on both sides. 0 is off.
        gap_reach: f64 ["m", 0.0..=5.0] = 1.2,
        /// The furthest that it moves to centre itself.
        max_shift: f64 ["m", 0.0..=5.0] = 0.6,
        /// How fast the view turns to look along a gap, per second, as a follow. 0 is off.
        yaw_assist: f64 ["/s", 0.0..=30.0] = 0.0,
    }
}

section! {
    /// Looking up and down.
    Pitch {
        /// The pitch that recentring and automatic follow return to.
        resting: f64 ["°", -89.0..=89.0] = 0.0,
        /// The view slows over this many degrees before a limit.
        softness: f64 ["°", 0.0..=45.0] = 0.0,
        /// Stops a look down that would swing the camera into a ceiling.
        room_limit: bool = true,
        /// Before that limit, the body may rise this far up the screen. Needs composition. 0 is off.
        frame_shift: f64 ["", 0.0..=2.0] = 0.7,
    }
}

section! {
    /// Automatic follow: turns the view while the player does not. Strengths are per second.
    Follows {
        /// Automatic follow is for gamepads only, unless this is true.
        with_mouse: bool = false,
        /// Turns the view towards the direction of travel.
        travel: f64 ["/s", 0.0..=30.0] = 0.0,
        /// Pitches the view up and down with the ground.
        slope: f64 ["/s", 0.0..=30.0] = 0.0,
        /// Turns towards a look-at target, or just enough to frame it with the body.
        look_at: f64 ["/s", 0.0..=30.0] = 3.0,
        /// Automatic follow starts this long after the last look input.
        delay: f64 ["s", 0.0..=60.0] = 0.8,
        /// It then takes this long to reach full strength.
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
