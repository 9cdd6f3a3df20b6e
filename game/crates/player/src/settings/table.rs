//! Every setting but the bindings, in the order of the menu's pages and of the file.

use super::value::{
    LATCHES, QUALITIES, Setting, SettingField, SettingKind, SettingKind::*, Unit, Unit::*, VIEWS,
    WINDOW_MODES,
};

/// Settings under one heading.
#[derive(Debug, PartialEq)]
#[doc(hidden)]
pub struct Group {
    pub title: &'static str,
    pub settings: &'static [Setting],
}

pub(super) fn groups() -> impl Iterator<Item = &'static Group> {
    [COMFORT, CONTROLS, STICKS, DISPLAY].into_iter().flatten()
}

pub(super) fn settings() -> impl Iterator<Item = &'static Setting> {
    groups().flat_map(|group| group.settings)
}

/// Each setting is its name in the file, its field, its kind, its label and its help.
macro_rules! page {
    ($($title:literal { $($id:ident = $($field:ident).+: $kind:expr, $label:literal, $help:expr;)* })*) => {
        &[$(Group {
            title: $title,
            settings: &[$(Setting {
                id: stringify!($id),
                label: $label,
                help: $help,
                kind: $kind,
                get: |settings| settings.$($field).+.to_value(),
                set: |settings, value| {
                    if let Some(value) = SettingField::from_value(value) {
                        settings.$($field).+ = value;
                    }
                },
            }),*],
        }),*]
    };
}

const fn slider(low: f64, high: f64, step: f64, unit: Unit) -> SettingKind {
    Slider { range: low..=high, step, unit }
}

const FOV: SettingKind = slider(60.0, 120.0, 1.0, Degrees);
const FRACTION: SettingKind = slider(0.0, 1.0, 0.05, Percent);
const SENSITIVITY: SettingKind = slider(0.1, 5.0, 0.05, Times);
const INNER: SettingKind = slider(0.0, 0.5, 0.01, Percent);
const OUTER: SettingKind = slider(0.6, 1.0, 0.01, Percent);
const CURVE: SettingKind = slider(0.5, 4.0, 0.1, Plain);

/// Only sprint offers `UntilStill`.
const HOLD_OR_TOGGLE: SettingKind = Choice(LATCHES.split_at(2).0);

const FOV_HELP: &str = "Degrees across a 16:9 window. A wider view often eases motion sickness.";
const SPRINT_HELP: &str = "Until still: one press sprints until you stop moving.";
const CROUCH_HELP: &str = "Whether you stay down after letting go.";
const AIM_HELP: &str = "Whether you keep aiming after letting go.";
const INNER_HELP: &str = "Tilt within the inner ring is ignored. Raise it if the stick drifts.";
const OUTER_HELP: &str = "Tilt past the outer ring is full. Lower it if a stick cannot reach it.";
const CURVE_HELP: &str = "1 is linear. Higher leaves more room for fine work near the centre.";

#[doc(hidden)]
pub const COMFORT: &[Group] = page! {
    "View" {
        default_mode = comfort.default_view: Choice(VIEWS), "Default camera",
            "The mode that play starts in. Changing it switches now, so that you can see it.";
        first_person_fov = comfort.first_person_fov: FOV, "Field of view, first person", FOV_HELP;
        third_person_fov = comfort.third_person_fov: FOV, "Field of view, third person", FOV_HELP;
        camera_distance = comfort.distance: slider(0.5, 2.0, 0.05, Percent), "Camera distance",
            "How far behind the body the third-person camera is.";
        face_view = comfort.face_view: Switch, "Always face the view",
            "In third person the body strafes, as it does while you aim.";
        centre_dot = centre_dot: Switch, "Centre dot", "A still point for the eye to rest on.";
    }
    "Motion" {
        motion_scale = comfort.motion_scale: FRACTION, "Motion scale",
            "The size of every shake, kick, roll and bob. At 0 there are none.";
        stabilisation = comfort.stabilisation: slider(0.0, 1.0, 0.02, Percent), "Stabilisation",
            "How much of the head's sway is kept out of the first-person view.";
        head_bob = comfort.head_bob: Switch, "Head bob",
            "The first-person view rises and falls with each step.";
        head_bob_size = comfort.bob_size: slider(0.005, 0.06, 0.005, Centimetres), "Head bob size",
            "How far it rises, while head bob is on.";
        automatic_camera = comfort.automatic_motion: Switch, "Automatic camera motion",
            "The camera follows your travel and the slope, and draws back for a sprint.";
        instant_mode_switch = comfort.instant_switch: Switch, "Instant mode switch",
            "Cuts between first and third person, in place of a blend.";
    }
};

#[doc(hidden)]
pub const CONTROLS: &[Group] = page! {
    "Keyboard and mouse" {
        mouse_sensitivity_x = controls.mouse.sensitivity.x: SENSITIVITY, "Horizontal sensitivity",
            "At 1, a count of mouse motion turns the view by a tenth of a degree.";
        mouse_sensitivity_y = controls.mouse.sensitivity.y: SENSITIVITY, "Vertical sensitivity",
            "At 1, a count of mouse motion tilts the view by a tenth of a degree.";
        mouse_invert_x = controls.mouse.invert_x: Switch, "Invert horizontal",
            "Moving the mouse right looks left.";
        mouse_invert_y = controls.mouse.invert_y: Switch, "Invert vertical",
            "Pushing the mouse away looks down.";
        keyboard_sprint = controls.key_sprint: Choice(LATCHES), "Sprint", SPRINT_HELP;
        keyboard_crouch = controls.key_crouch: HOLD_OR_TOGGLE, "Crouch", CROUCH_HELP;
        keyboard_walk = controls.key_walk: HOLD_OR_TOGGLE, "Walk slowly",
            "Whether you keep to a stroll after letting go.";
        mouse_aim = controls.key_aim: HOLD_OR_TOGGLE, "Aim", AIM_HELP;
    }
    "Gamepad" {
        stick_sensitivity_x = controls.stick.sensitivity.x: SENSITIVITY, "Horizontal sensitivity",
            "At 1, full tilt turns 220° a second. Keys that look go by this too.";
        stick_sensitivity_y = controls.stick.sensitivity.y: SENSITIVITY, "Vertical sensitivity",
            "At 1, full tilt looks up or down at 140° a second. Keys that look go by this too.";
        stick_invert_x = controls.stick.invert_x: Switch, "Invert horizontal",
            "Pushing right looks left.";
        stick_invert_y = controls.stick.invert_y: Switch, "Invert vertical",
            "Pushing up looks down.";
        pad_sprint = controls.pad_sprint: Choice(LATCHES), "Sprint", SPRINT_HELP;
        pad_crouch = controls.pad_crouch: HOLD_OR_TOGGLE, "Crouch", CROUCH_HELP;
        pad_aim = controls.pad_aim: HOLD_OR_TOGGLE, "Aim", AIM_HELP;
        swap_sticks = controls.swap_sticks: Switch, "Swap sticks",
            "Each stick, and its click, does what the other did.";
        rumble = controls.rumble: FRACTION, "Rumble", "How hard a landing shakes the pad.";
    }
};

#[doc(hidden)]
pub const STICKS: &[Group] = page! {
    "Dead zones" {
        left_dead_zone = controls.left.inner: INNER, "Left stick, inner", INNER_HELP;
        left_full_tilt = controls.left.outer: OUTER, "Left stick, outer", OUTER_HELP;
        right_dead_zone = controls.right.inner: INNER, "Right stick, inner", INNER_HELP;
        right_full_tilt = controls.right.outer: OUTER, "Right stick, outer", OUTER_HELP;
    }
    "Response curves" {
        move_curve = controls.move_curve: CURVE, "Moving", CURVE_HELP;
        look_curve = controls.look_curve: CURVE, "Looking", CURVE_HELP;
    }
};

const FRAME_CAPS: &[f64] = &[0.0, 30.0, 60.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0, 360.0];
const RENDER_SCALES: &[f64] = &[0.25, 0.35, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.25, 1.5, 2.0];
const TEXT_SIZES: &[f64] = &[1.0, 1.25, 1.5, 1.75, 2.0];

#[doc(hidden)]
pub const DISPLAY: &[Group] = page! {
    "Display" {
        text_size = display.text_size: Stepper { stops: TEXT_SIZES, unit: Percent }, "Text size",
            "Of the menus and the panels, on top of your display's own scale.";
        window_mode = display.window_mode: Choice(WINDOW_MODES), "Window",
            "Fullscreen keeps the desktop's resolution.";
        vsync = display.vsync: Switch, "Vertical sync",
            "Each frame waits for the monitor, so that the picture does not tear.";
        frame_cap = display.frame_cap: Stepper { stops: FRAME_CAPS, unit: FramesASecond },
            "Frame cap", "The most frames that are drawn in a second.";
        quality = display.quality: Choice(QUALITIES), "Quality",
            "Shadows, edges and ambient occlusion. Automatic is low on a software renderer.";
        render_scale = display.render_scale: Stepper { stops: RENDER_SCALES, unit: Percent },
            "Render scale", "The scene's resolution. Lower is faster, and text stays sharp.";
    }
    "Sound" {
        volume = display.volume: FRACTION, "Volume", "Of every sound.";
    }
};

/// Those of them that Footwork applies in someone else's game, which owns its renderer.
#[doc(hidden)]
pub const GAME_DISPLAY: &[Group] = &[
    Group { title: DISPLAY[0].title, settings: DISPLAY[0].settings.split_at(2).0 },
    Group { title: DISPLAY[1].title, settings: DISPLAY[1].settings },
];

const LATENCIES: &[f64] = &[0.0, 25.0, 50.0, 100.0, 150.0, 200.0, 300.0, 500.0, 1000.0];
const JITTERS: &[f64] = &[0.0, 5.0, 10.0, 20.0, 50.0, 100.0];
const LOSSES: &[f64] = &[0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0];

/// These are not saved, or a forgotten test would spoil the next game.
#[doc(hidden)]
pub const EMULATION: &[Group] = page! {
    "For you, or for everyone while you host" {
        latency_ms = emulation.latency_ms: Stepper { stops: LATENCIES, unit: Milliseconds },
            "Latency", "Added to the round trip, half each way.";
        jitter_ms = emulation.jitter_ms: Stepper { stops: JITTERS, unit: Milliseconds }, "Jitter",
            "Each packet is early or late by up to half of this.";
        loss = emulation.loss: Stepper { stops: LOSSES, unit: Percentage }, "Loss",
            "The share of packets that are lost in each direction.";
    }
};

/// The sliders cover the useful part of each field's range. The help comes from the fields.
#[doc(hidden)]
pub const TUNING: &[Group] = &super::jump_options::with_jump_options::<7>(page! {
    "Speeds, in m/s" {
        walk_speed = tuning.walk_speed:
            slider(1.0, 10.0, 0.05, Named("")), "Walk", "";
        sprint_speed = tuning.sprint_speed:
            slider(1.0, 15.0, 0.05, Named("")), "Sprint", "";
        crouch_speed = tuning.crouch_speed:
            slider(0.5, 6.0, 0.05, Named("")), "Crouch", "";
    }
    "Handling" {
        acceleration = tuning.acceleration:
            slider(2.0, 100.0, 1.0, Named("")), "Acceleration, m/s²", "";
        braking = tuning.braking:
            slider(2.0, 100.0, 1.0, Named("")), "Braking, m/s²", "";
        air_control = tuning.air_control:
            slider(0.0, 1.0, 0.01, Named("")), "Air control", "";
    }
    "Jump" {
        jump_speed = tuning.jump_speed:
            slider(0.0, 15.0, 0.05, Named("")), "Jump speed, m/s", "";
        gravity_scale = tuning.gravity_scale:
            slider(0.25, 5.0, 0.05, Named("×")), "Gravity", "";
        coyote_time = tuning.coyote_time:
            slider(0.0, 0.29, 0.01, Named(" s")), "Coyote time", "";
        jump_buffer = tuning.jump_buffer:
            slider(0.0, 0.29, 0.01, Named(" s")), "Jump buffer", "";
    }
    "Ground" {
        step_height = tuning.step_height:
            slider(0.0, 0.8, 0.01, Named(" m")), "Step height", "";
        walkable_angle = tuning.walkable_angle:
            slider(10.0, 80.0, 1.0, Named("°")), "Walkable angle", "";
        perch_radius = tuning.perch_radius:
            slider(0.0, 0.5, 0.01, Named(" m")), "Perch radius", "";
    }
    "Landings" {
        hard_landing_height = tuning.hard_landing_height:
            slider(0.0, 9.9, 0.1, Named(" m")), "Hard from", "";
        hard_landing_recovery = tuning.hard_landing_recovery:
            slider(0.0, 1.0, 0.01, Named(" s")), "Recovery", "";
        fall_damage_height = tuning.fall_damage_height:
            slider(0.0, 9.9, 0.1, Named(" m")), "Damage from", "";
    }
    "Capsule" {
        capsule_radius = tuning.capsule_radius:
            slider(0.1, 0.8, 0.01, Named(" m")), "Radius", "";
        capsule_height = tuning.capsule_height:
            slider(1.0, 3.0, 0.01, Named(" m")), "Height", "";
        crouched_height = tuning.crouched_height:
            slider(0.5, 2.0, 0.01, Named(" m")), "Crouched height", "";
    }
});
