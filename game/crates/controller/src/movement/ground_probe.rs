//! What counts as ground: slopes, steps and perches.
//!
//! A capsule meets a stair at the step's edge, where the contact normal says nothing about the
//! tread. So a contact that is not on a flat face is classified by short ray casts around it.

use glam::DVec3;

use super::{
    Body, Context, HEIGHT_TOLERANCE, SKIN, Stance, Support, Tuning,
    resting::Rest,
    steep_faces::{BEVEL_DEPTHS, longest_run},
};
use crate::{
    collision::{Capsule, Collider, Contact, Nearby, SLOP, World},
    math::{cos, flat, tan},
};

/// Slopes this close to the limit are walkable, in degrees.
const ANGLE_TOLERANCE: f64 = 0.05;

/// How far to either side of an edge its surfaces are sampled, in metres.
pub(super) const EDGE_OFFSET: f64 = 0.02;

/// The depth that a tread needs, in metres. Treads of 25 cm must pass, measured across a curve.
pub(super) const TREAD_DEPTH: f64 = 0.215;

/// Bumps up to this high do not count against a tread's depth, in metres.
pub(super) const TREAD_ROUGHNESS: f64 = 0.05;

/// The line that is swept over a tread has this radius, and starts this far before it, in metres.
const LINE_RADIUS: f64 = 1e-4;
const ROOM_RUN_UP: f64 = 0.04;

/// A contact opposes an edge when their horizontal normals are within 45 degrees of head-on.
const OPPOSED: f64 = -std::f64::consts::FRAC_1_SQRT_2;

/// A contact that can support a body.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ground {
    Firm(Support),
    /// An edge with too little tread behind it to be climbed or landed on.
    Shallow(Support),
}

/// Finds the ground among the colliders near a body, according to its tuning.
pub(super) struct GroundProbe<'a> {
    pub near: Nearby<'a>,
    pub world: &'a World,
    pub tuning: &'a Tuning,
    /// The minimum Y of a walkable normal.
    min_normal_y: f64,
    /// The most that a walkable surface rises in a metre.
    pub max_slope: f64,
}

impl<'a> GroundProbe<'a> {
    /// Gathers all that matters to `body` while it moves by up to `travel`.
    pub fn around(body: &Body, travel: f64, context: &Context<'a>) -> Self {
        let tuning = context.tuning;
        let limit = (tuning.walkable_angle + ANGLE_TOLERANCE).min(90.0 - ANGLE_TOLERANCE);
        let (min_normal_y, max_slope) = (cos(limit), tan(limit));
        // Rays reach a tread's depth past the capsule, or to the top of a low bank. Sliding off an
        // edge takes a radius.
        let rays =
            longest_run(tuning.step_height, max_slope).max(BEVEL_DEPTHS[3] + TREAD_ROUGHNESS);
        let beside = travel + tuning.capsule_radius.max(rays) + 4.0 * SKIN;
        let below = 4.0 * travel + 2.0 * tuning.step_height + tuning.capsule_radius;
        let bounds = Stance::Standing.capsule(body.feet, tuning).bounds();
        let mut near = context.world.near(bounds.grown(DVec3::new(beside, below, beside)));
        if let Some(load) = body.carrying() {
            near.retain(|collider| collider.solid != load);
        }
        let capsule = body.stance.capsule(body.feet, tuning);
        let in_reach = capsule.bounds().grown(DVec3::splat(travel));
        let characters = context
            .others
            .into_iter()
            .flat_map(|others| others.within(in_reach, context.rate.dt()));
        near.yield_to(&capsule, characters.map(|(_, other)| Collider::cylinder(other)));
        Self { near, world: context.world, tuning, min_normal_y, max_slope }
    }

    pub fn is_walkable(&self, normal: DVec3) -> bool {
        normal.y >= self.min_normal_y
    }

    pub fn step(&self) -> f64 {
        self.tuning.step_height + HEIGHT_TOLERANCE
    }

    /// The support that a body falling to `feet` finds in `contact`, if any.
    pub fn landing(&self, feet: DVec3, contact: &Contact) -> Option<Support> {
        let Ground::Firm(support) = self.classify(contact, contact.point.y + TREAD_ROUGHNESS)?
        else {
            return None;
        };
        if contact.on_face && self.is_walkable(contact.normal) {
            return Some(support);
        }
        // Hopping from edge to edge must not climb stairs that are too steep to walk.
        let outward = flat(contact.normal).normalize_or_zero();
        if self.is_step_edge(contact) && !self.has_room(contact.point, -outward, TREAD_DEPTH) {
            return None;
        }
        // At the perch limit, standing might disagree, and the body would land and fall for ever.
        self.rest(feet, support.height).map(|_| support)
    }

    /// Whether a contact that can be landed on is a stair's nosing or a kerb, and not a slope or the
    /// edge of a drop.
    pub fn is_nosing(&self, contact: &Contact) -> bool {
        (!self.is_walkable(contact.normal) || self.is_step_edge(contact))
            && self.is_caught(contact.point, flat(contact.normal).normalize())
    }

    /// The top of the step whose upright riser a body at `feet` has met, if `contact` is on one.
    pub fn top_of_riser(&self, feet: DVec3, contact: &Contact) -> Option<Support> {
        let outward = flat(contact.normal).try_normalize().filter(|_| !contact.is_character())?;
        let Rest { feet_height, support, .. } = self.rest(feet - outward * SKIN, feet.y - SKIN)?;
        let edge = contact.point.with_y(support.height);
        (feet_height > feet.y && support.height > contact.point.y && self.is_caught(edge, outward))
            .then_some(support)
    }

    /// Whether a contact is at the edge of a top that can be stood on, over a drop.
    pub fn is_ledge(&self, contact: &Contact) -> bool {
        let outward = flat(contact.normal).normalize_or_zero();
        self.is_step_edge(contact)
            && matches!(
                self.ground_behind(contact, contact.point.y + TREAD_ROUGHNESS),
                Some(Ground::Firm(_))
            )
            && !self.is_caught(contact.point, outward)
    }

    /// Whether the floor does not go on in front of `contact`.
    fn is_step_edge(&self, contact: &Contact) -> bool {
        let outward = flat(contact.normal).normalize_or_zero();
        !(contact.on_face && self.is_walkable(contact.normal))
            && outward != DVec3::ZERO
            && self.floor_under(contact.point + outward * EDGE_OFFSET, TREAD_ROUGHNESS).is_none()
    }

    /// Whether `contact` can support a body. A steep face does if it ends no higher than `reach`.
    pub fn classify(&self, contact: &Contact, reach: f64) -> Option<Ground> {
        let overhang = flat(contact.normal).length() * (self.tuning.capsule_radius + SKIN);
        if self.is_walkable(contact.normal) && (contact.on_face || overhang < SLOP) {
            return Some(Ground::Firm(support(contact, contact.normal)));
        }
        let ground = self.ground_behind(contact, reach)?;
        (overhang <= self.tuning.perch_radius
            || self.is_caught(contact.point, flat(contact.normal).normalize()))
        .then_some(ground)
    }

    /// The top that an edge or a steep face leads to.
    fn ground_behind(&self, contact: &Contact, reach: f64) -> Option<Ground> {
        let outward = flat(contact.normal).try_normalize().filter(|_| contact.normal.y > 0.0)?;
        Some(if self.is_walkable(contact.normal) {
            Ground::Firm(self.tread_behind(contact, outward))
        } else if self.is_top_edge(contact, outward) {
            let tread = self.tread_behind(contact, outward);
            let deep = self.has_room(contact.point, -outward, TREAD_DEPTH);
            if deep { Ground::Firm(tread) } else { Ground::Shallow(tread) }
        } else {
            Ground::Firm(self.top_of_face(contact, outward, reach)?)
        })
    }

    /// The height and normal of a walkable surface at most `depth` straight below `from`.
    pub fn floor_under(&self, from: DVec3, depth: f64) -> Option<(f64, DVec3)> {
        let hit = self.near.ray(from, DVec3::NEG_Y * depth)?;
        self.is_walkable(hit.normal).then_some((from.y - depth * hit.fraction, hit.normal))
    }

    fn tread_behind(&self, contact: &Contact, outward: DVec3) -> Support {
        let above = EDGE_OFFSET * self.max_slope + SLOP;
        let from = contact.point - outward * EDGE_OFFSET + DVec3::Y * above;
        support(contact, self.floor_under(from, 2.0 * above).map_or(DVec3::Y, |(_, normal)| normal))
    }

    /// Whether a steep contact is at the top edge of the steep face.
    fn is_top_edge(&self, contact: &Contact, outward: DVec3) -> bool {
        let from = contact.point + contact.normal * SLOP;
        let along = (DVec3::Y * self.max_slope - outward) * EDGE_OFFSET;
        !contact.on_face && self.near.ray(from, along).is_none()
    }

    /// Whether nothing steeper than a walkable slope rises within `depth` of `from`. It sweeps an
    /// upright line as tall as a step, since a ray would pass between the rungs of a ladder.
    pub fn has_room(&self, from: DVec3, inward: DVec3, depth: f64) -> bool {
        let along = inward + DVec3::Y * self.max_slope.min(1.0);
        let line = Capsule {
            base: from + DVec3::Y * TREAD_ROUGHNESS - along * ROOM_RUN_UP,
            length: self.tuning.step_height,
            radius: LINE_RADIUS,
        };
        let hit = self.near.sweep(&line, along * (ROOM_RUN_UP + depth - LINE_RADIUS));
        hit.is_none_or(|hit| self.is_walkable(hit.contact.normal))
    }

    /// Whether `edge` is not over a drop: there is more ground within a step below it, or too
    /// little room beyond it to fall through.
    fn is_caught(&self, edge: DVec3, outward: DVec3) -> bool {
        let depth = self.step() + EDGE_OFFSET * self.max_slope;
        if let Some((height, normal)) = self.floor_under(edge + outward * EDGE_OFFSET, depth) {
            let by_slope = (EDGE_OFFSET * normal.dot(outward) / normal.y).max(0.0);
            if edge.y - height <= self.step() + by_slope {
                return true;
            }
        }
        let radius = self.tuning.capsule_radius + SKIN;
        let clear = Capsule::ball(edge + outward * (radius + SKIN) + DVec3::Y * radius, radius);
        let catches = |contact: &Contact| {
            let opposed = flat(contact.normal).normalize_or_zero().dot(outward) < OPPOSED;
            contact.point.y >= edge.y - self.step() && (opposed || self.is_walkable(contact.normal))
        };
        self.near.nearest(&clear, 0.0, catches).is_some()
            || self.near.sweep_if(&clear, DVec3::NEG_Y * (radius + self.step()), catches).is_some()
            || self.is_over_a_bank(edge, outward)
    }
}

pub(super) fn support(contact: &Contact, normal: DVec3) -> Support {
    let Contact { point, surface, solid, .. } = *contact;
    Support { height: point.y, normal, surface, solid, velocity: DVec3::ZERO, crease: None }
}
