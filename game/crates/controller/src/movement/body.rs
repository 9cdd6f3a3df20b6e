//! A body's whole state. Every timer is here, so restoring it and replaying gives the same result.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{
    ActiveMode, Context, Dash, Lasting, RootMotion, SKIN, Tuning, WallRun,
    ground_probe::GroundProbe, hooks::Effects, platforms::Pin, wall::WallMemory,
};
use crate::{
    collision::{Capsule, SolidId, Surface, SurfaceEffects},
    math::flat,
};

/// A body placed this close to a floor starts on it, in metres.
const SNAP_DISTANCE: f64 = 0.02;

/// A position and a facing direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// The lowest point of the capsule.
    pub feet: DVec3,
    /// Degrees.
    pub yaw: f64,
}

/// Standing or crouched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stance {
    /// At full height.
    Standing,
    /// At the crouched height.
    Crouched,
}

impl Stance {
    /// The capsule's full height.
    pub fn height(self, tuning: &Tuning) -> f64 {
        match self {
            Self::Standing => tuning.capsule_height,
            Self::Crouched => tuning.crouched_height,
        }
    }

    /// The capsule with its lowest point at `feet`, grown by the skin.
    #[doc(hidden)]
    pub fn capsule(self, feet: DVec3, tuning: &Tuning) -> Capsule {
        Capsule {
            base: feet + DVec3::Y * tuning.capsule_radius,
            length: self.height(tuning) - 2.0 * tuning.capsule_radius,
            radius: tuning.capsule_radius + SKIN,
        }
    }
}

/// What a grounded body stands on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Support {
    /// The height of the supporting contact, from which steps and falls are measured.
    pub height: f64,
    /// The surface's normal. On the edge of a stair it is the tread's normal.
    pub normal: DVec3,
    /// What the surface is made of.
    pub surface: Surface,
    /// The solid that it belongs to.
    pub solid: SolidId,
    /// How fast it moves under the body, in m/s.
    pub velocity: DVec3,
    /// When held between faces too steep to stand on: the direction of the crease between them.
    pub(super) crease: Option<DVec3>,
}

impl Support {
    /// Whether this support, read from a file or the network, is plausible under `feet`.
    #[doc(hidden)]
    pub fn is_valid(&self, feet: DVec3) -> bool {
        let unit = |v: DVec3| v.is_normalized();
        (self.height - feet.y).abs() < 100.0
            && unit(self.normal)
            && self.normal.y > 0.0
            && self.crease.is_none_or(unit)
    }

    /// Metres that the surface rises over a horizontal `run`.
    pub(super) fn rise(&self, run: DVec3) -> f64 {
        -flat(self.normal).dot(run) / self.normal.y
    }
}

/// The progress of a jump or a fall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    /// The height that a landing's fall is measured from.
    pub peak: f64,
    /// Seconds left in which a jump still counts.
    pub coyote: f64,
    /// It began with a jump.
    pub leapt: bool,
    /// The same peak as seen from the platform that it left, if that rises or sinks.
    #[serde(default)]
    pub(super) platform_peak: Option<f64>,
    /// The air jumps that it has used.
    #[serde(default)]
    pub air_jumps: u8,
    /// It is rising in a jump that [`Button::CutJump`](super::Button::CutJump) would shorten.
    #[serde(default)]
    pub(super) can_cut: bool,
}

impl Flight {
    pub(super) fn falling_from(peak: f64) -> Self {
        Self { peak, coyote: 0.0, leapt: false, platform_peak: None, air_jumps: 0, can_cut: false }
    }

    /// Raises the peak to `height`, if that is higher.
    pub(super) fn reach(&mut self, height: f64) {
        self.peak = self.peak.max(height);
        self.platform_peak = self.platform_peak.map(|peak| peak.max(height));
    }
}

/// How a body is moving.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// Standing on something.
    Ground(Support),
    /// Jumping, falling, or sliding off a steep face.
    Air(Flight),
    /// Running on a wall.
    WallRun(WallRun),
    /// Dashing from one wall to another.
    WallDash(Dash),
    /// In a [`MovementMode`](super::MovementMode), such as climbing a ladder or swimming.
    Custom(ActiveMode),
}

impl Mode {
    /// The names of the modes that every body has.
    #[doc(hidden)]
    pub const NAMES: [&str; 4] = ["ground", "air", "wall_run", "wall_dash"];

    /// The name that traces use.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ground(_) => "ground",
            Self::Air(_) => "air",
            Self::WallRun(_) => "wall_run",
            Self::WallDash(_) => "wall_dash",
            Self::Custom(active) => active.name(),
        }
    }
}

/// Something held in both hands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Load {
    pub solid: SolidId,
    /// The fraction of its speed that the body keeps.
    pub speed: f64,
    /// From the capsule to the load's middle, in metres.
    pub reach: f64,
}

/// The state of one character.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// The lowest point of the capsule.
    pub feet: DVec3,
    /// In the world, m/s.
    pub velocity: DVec3,
    /// The yaw that the body faces, in degrees.
    pub facing: f64,
    /// On the ground or in the air.
    pub mode: Mode,
    /// Standing or crouched.
    pub stance: Stance,
    /// Whether it last ran at sprint speed.
    pub sprinting: bool,
    /// Seconds left without input after a hard landing.
    pub recovery: f64,
    /// Whether a moving solid holds it against something, so that it cannot move.
    pub squeezed: bool,
    /// Where it returns after falling out of the world.
    pub checkpoint: Placement,
    /// Seconds since a jump press that has not been used yet.
    pub(super) jump_waiting: Option<f64>,
    /// What it last stood on, and what that is made of.
    pub(super) last_ground: Option<SolidId>,
    pub(super) surface: Surface,
    #[serde(default)]
    pub(super) surface_effects: Option<SurfaceEffects>,
    pub(super) effects: Effects,
    pub(super) root_motion: Option<RootMotion>,
    /// Seconds before another ability can be used.
    pub(super) cooldown: f64,
    /// The velocity that it is to be thrown at in the next tick.
    pub(super) launch: Option<DVec3>,
    pub(super) downed: Option<Lasting>,
    pub(super) load: Option<Load>,
    pub(super) wall: WallMemory,
    pub(super) pin: Option<Pin>,
    /// Off the ground: the velocity of the wall that it runs on, or of the platform that it last left.
    pub(super) drift: DVec3,
}

impl Body {
    /// A body at rest. Within 2 cm of a floor it starts on the ground.
    pub fn at(placement: Placement, context: &Context) -> Self {
        let mut body = Self::airborne(placement);
        // On a slope the round base rests higher than the floor beneath its lowest point.
        let probe = GroundProbe::around(&body, 0.0, context);
        let floor =
            context.world.floor_below(body.feet + DVec3::Y * SNAP_DISTANCE, 2.0 * SNAP_DISTANCE);
        if let Some(rest) = probe.rest(body.feet, body.feet.y)
            && ((rest.feet_height - body.feet.y).abs() <= SNAP_DISTANCE + SKIN
                || floor.is_some() && rest.support.normal.y < 1.0)
        {
            body.feet.y = rest.feet_height;
            (body.mode, body.surface) = (Mode::Ground(rest.support), rest.support.surface);
            body.surface_effects = context.world.traits(rest.support.solid).surface_effects;
        }
        body
    }

    /// A body at rest in the air.
    pub(super) fn airborne(placement: Placement) -> Self {
        Self {
            feet: placement.feet,
            velocity: DVec3::ZERO,
            facing: placement.yaw,
            mode: Mode::Air(Flight::falling_from(placement.feet.y)),
            stance: Stance::Standing,
            sprinting: false,
            recovery: 0.0,
            squeezed: false,
            checkpoint: placement,
            jump_waiting: None,
            last_ground: None,
            surface: Surface::Default,
            surface_effects: None,
            effects: Effects::default(),
            root_motion: None,
            cooldown: 0.0,
            launch: None,
            downed: None,
            load: None,
            wall: WallMemory::default(),
            pin: None,
            drift: DVec3::ZERO,
        }
    }

    /// The same body moving at `velocity`. Rising faster than its floor takes it into the air.
    #[must_use]
    pub fn with_velocity(mut self, velocity: DVec3) -> Self {
        self.velocity = velocity;
        if let Mode::Ground(support) = self.mode
            && velocity.y > support.rise(velocity).max(0.0) + 1e-6
        {
            self.mode = Mode::Air(Flight::falling_from(support.height));
            self.drift = support.velocity;
        }
        self
    }

    /// The same body at rest somewhere else. Its effects, and being downed, go with it.
    #[must_use]
    #[doc(hidden)]
    pub fn moved_to(&self, placement: Placement, context: &Context) -> Self {
        Self { effects: self.effects, downed: self.downed, ..Self::at(placement, context) }
    }

    /// The same, for a teleport. The checkpoint moves too, unless the destination has no floor.
    #[must_use]
    pub fn sent_to(&self, placement: Placement, context: &Context) -> Self {
        let body = self.moved_to(placement, context);
        if body.is_grounded() { body } else { Self { checkpoint: self.checkpoint, ..body } }
    }

    /// Every solid that it refers to, so that a saved body can be given the ids of a new world.
    #[doc(hidden)]
    pub fn solids_mut(&mut self) -> impl Iterator<Item = &mut SolidId> {
        let support = match &mut self.mode {
            Mode::Ground(support) => Some(&mut support.solid),
            Mode::WallRun(run) | Mode::WallDash(Dash { from: run, .. }) => run.solid.as_mut(),
            Mode::Custom(active) => active.platform.as_mut(),
            Mode::Air(_) => None,
        };
        let (load, pin) = (self.load.as_mut(), self.pin.as_mut());
        [
            support,
            self.last_ground.as_mut(),
            load.map(|it| &mut it.solid),
            pin.map(|it| &mut it.solid),
        ]
        .into_iter()
        .flatten()
    }

    /// The solid that it stands on, or last stood on.
    #[doc(hidden)]
    pub fn last_ground(&self) -> Option<SolidId> {
        self.last_ground
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        matches!(self.mode, Mode::Ground(_))
    }

    /// Its horizontal speed, in m/s.
    pub fn speed(&self) -> f64 {
        flat(self.velocity).length()
    }
}
