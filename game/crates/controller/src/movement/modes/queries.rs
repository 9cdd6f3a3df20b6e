//! What a mode can ask about the body and the level.

use glam::DVec3;

use super::Mover;
use crate::{
    collision::{CastHit, SolidId, Surface, World, Zone, ZoneKind},
    movement::{Body, Command, SKIN, Stance, Tuning, ground_probe::GroundProbe, resting::Rest},
};

/// A body this close above a floor stands on it, in metres.
const TOUCHING: f64 = 0.02;

/// Something that a body can stand on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// Where the lowest point of the capsule is when it stands there.
    pub feet: DVec3,
    /// The surface's normal.
    pub normal: DVec3,
    /// What it is made of.
    pub surface: Surface,
    /// The solid that it belongs to.
    pub solid: SolidId,
}

impl Floor {
    fn of(feet: DVec3, Rest { feet_height, support, .. }: Rest) -> Self {
        let (normal, surface, solid) = (support.normal, support.surface, support.solid);
        Self { feet: feet.with_y(feet_height), normal, surface, solid }
    }
}

impl<'a> Mover<'_, 'a> {
    /// The body. For its position and velocity, use [`Self::feet`] and [`Self::velocity`].
    pub fn body(&self) -> &Body {
        &self.tick.body
    }

    /// The lowest point of the capsule.
    pub fn feet(&self) -> DVec3 {
        self.tick.body.feet + self.tick.uncarried() * self.tick.dt
    }

    /// The body's velocity, relative to its moving platform.
    pub fn velocity(&self) -> DVec3 {
        self.tick.body.velocity
    }

    /// The velocity of a solid or a zone where the body is, relative to the body's moving platform.
    pub fn velocity_of(&self, solid: SolidId) -> DVec3 {
        self.world().shift_at(solid, self.feet()) / self.tick.dt - self.tick.base_velocity
    }

    /// The solid or zone that carries the body; `None` until this mode has called [`Self::ride`] or
    /// [`Self::walk`]. Use it in place of an id in the state, since loading a saved game renumbers solids.
    pub fn platform(&self) -> Option<SolidId> {
        self.platform
    }

    /// This tick's input.
    pub fn command(&self) -> Command {
        self.tick.command
    }

    /// The character's tuning.
    pub fn tuning(&self) -> &'a Tuning {
        self.tick.tuning
    }

    /// The length of the tick, in seconds.
    pub fn dt(&self) -> f64 {
        self.tick.dt
    }

    /// The level, as it is at the end of this tick.
    pub fn world(&self) -> &'a World {
        self.tick.context.world
    }

    /// The zones of a kind that may be within `distance` of the standing capsule.
    pub fn zones(&self, kind: ZoneKind, distance: f64) -> impl Iterator<Item = &'a Zone> + use<'a> {
        let around = Stance::Standing.capsule(self.feet(), self.tuning()).bounds();
        let around = around.grown(DVec3::splat(distance));
        self.world().zones().filter(move |it| it.kind == kind && it.bounds().intersects(&around))
    }

    /// The first solid on the way from `origin` to `origin + along`.
    pub fn cast_ray(&self, origin: DVec3, along: DVec3) -> Option<CastHit> {
        self.world().cast_ray(origin, along)
    }

    /// The first solid or character that the capsule would meet if it moved from `feet` by `motion`.
    pub fn sweep(&self, feet: DVec3, motion: DVec3) -> Option<CastHit> {
        let capsule = self.body().stance.capsule(feet, self.tuning());
        let hit = self.probe_at(feet, motion.length())?.near.sweep(&capsule, motion)?;
        let (point, normal) = (hit.contact.point, hit.contact.normal);
        let solid = (!hit.contact.is_character()).then_some(hit.contact.solid);
        Some(CastHit { fraction: hit.fraction, point, normal, solid })
    }

    /// Whether the capsule would overlap a solid at `feet`, in this stance.
    pub fn overlaps(&self, feet: DVec3, stance: Stance) -> bool {
        let capsule = stance.capsule(feet, self.tuning());
        self.probe_at(feet, 0.0).is_none_or(|probe| probe.near.deepest(&capsule).is_some())
    }

    /// The floor that the body touches now, if any.
    pub fn floor(&self) -> Option<Floor> {
        self.resting().map(|rest| Floor::of(self.feet(), rest))
    }

    /// The floor within a step's height of `feet`, if the body has room on it in its present stance.
    pub fn floor_near(&self, feet: DVec3) -> Option<Floor> {
        self.rest_near(feet).map(|rest| Floor::of(feet, rest))
    }

    pub(super) fn resting(&self) -> Option<Rest> {
        let feet = self.feet();
        self.rest_near(feet).filter(|it| (-SKIN..=TOUCHING).contains(&(feet.y - it.feet_height)))
    }

    fn rest_near(&self, feet: DVec3) -> Option<Rest> {
        let probe = self.probe_at(feet, 0.0)?;
        let rest = probe.rest(feet, feet.y - SKIN)?;
        let capsule = self.body().stance.capsule(feet.with_y(rest.feet_height), self.tuning());
        probe.near.deepest(&capsule).is_none().then_some(rest)
    }

    fn probe_at(&self, feet: DVec3, travel: f64) -> Option<GroundProbe<'a>> {
        (feet + travel).is_finite().then(|| {
            GroundProbe::around(&Body { feet, ..self.tick.body }, travel, self.tick.context)
        })
    }
}
