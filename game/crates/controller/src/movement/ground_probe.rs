//! What counts as ground: slopes, steps and perches.
//!
//! A capsule meets a stair at the step's edge, where the contact normal says nothing about the
//! tread. So a contact that is not on a flat face is classified by short ray casts around it.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Body, Context, HEIGHT_TOLERANCE, SKIN, Stance, Support, Tuning};
use crate::{
    collision::{Capsule, Collider, Contact, Hit, Nearby, SLOP, World},
    math::{cos, flat, tan},
};

/// Slopes this close to the limit are walkable, in degrees.
const ANGLE_TOLERANCE: f64 = 0.05;

/// How far to either side of an edge its surfaces are sampled, in metres.
const EDGE_OFFSET: f64 = 0.02;

/// The depth that a tread needs, in metres. Treads of 25 cm must pass, measured across a curve.
const TREAD_DEPTH: f64 = 0.215;

/// Bumps up to this high do not count against a tread's depth, in metres.
const TREAD_ROUGHNESS: f64 = 0.05;

/// How far behind a contact on a bevelled or rounded step its top is looked for, in metres.
const BEVEL_DEPTHS: [f64; 4] = [0.04, 0.1, 0.2, 0.3];

/// A contact opposes an edge when their horizontal normals are within 45 degrees of head-on.
const OPPOSED: f64 = -std::f64::consts::FRAC_1_SQRT_2;

/// Where a body would rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rest {
    pub feet_height: f64,
    pub support: Support,
    /// How the resting height changes with each metre along X and Z, on walkable ground.
    pub gradient: DVec3,
}

/// Whether a walking body may gain height on a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum StepUp {
    Climb,
    /// Edges hold the body where it is, but do not raise it.
    Refuse,
}

/// A contact that can support a body.
#[derive(Clone, Copy, Debug)]
enum Ground {
    Firm(Support),
    /// An edge with too little tread behind it to be climbed or landed on.
    Shallow(Support),
}

/// Where a ball that is lowered first touches an edge or a steep face.
#[derive(Clone, Copy)]
struct Touch {
    /// The height of the feet there.
    height: f64,
    contact: Contact,
}

impl Touch {
    fn highest_first(&self, other: &Self) -> std::cmp::Ordering {
        let order = |touch: &Self| (touch.contact.solid, touch.contact.triangle);
        other.height.total_cmp(&self.height).then(order(self).cmp(&order(other)))
    }
}

const EDGE_BATCH: usize = 8;

/// Finds the ground among the colliders near a body, according to its tuning.
pub(super) struct GroundProbe<'a> {
    pub near: Nearby<'a>,
    world: &'a World,
    tuning: &'a Tuning,
    /// The minimum Y of a walkable normal.
    min_normal_y: f64,
    /// The most that a walkable surface rises in a metre.
    max_slope: f64,
}

impl<'a> GroundProbe<'a> {
    /// Gathers all that matters to `body` while it moves by up to `travel`.
    pub fn around(body: &Body, travel: f64, context: &Context<'a>) -> Self {
        let tuning = context.tuning;
        let limit = (tuning.walkable_angle + ANGLE_TOLERANCE).min(90.0 - ANGLE_TOLERANCE);
        // Rays reach a tread's depth past the capsule, and sliding off an edge takes a radius.
        let beside =
            travel + tuning.capsule_radius.max(BEVEL_DEPTHS[3] + TREAD_ROUGHNESS) + 4.0 * SKIN;
        let below = 4.0 * travel + 2.0 * tuning.step_height + tuning.capsule_radius;
        let bounds = Stance::Standing.capsule(body.feet, tuning).bounds();
        let mut near = context.world.near(bounds.grown(DVec3::new(beside, below, beside)));
        if let Some(load) = body.carrying() {
            near.retain(|collider| collider.solid != load);
        }
        let capsule = body.stance.capsule(body.feet, tuning);
        let in_reach = capsule.bounds().grown(DVec3::splat(travel));
        let characters = context.others.into_iter().flat_map(|others| others.within(in_reach));
        near.yield_to(&capsule, characters.map(|(_, other)| Collider::cylinder(other)));
        Self { near, world: context.world, tuning, min_normal_y: cos(limit), max_slope: tan(limit) }
    }

    pub fn is_walkable(&self, normal: DVec3) -> bool {
        normal.y >= self.min_normal_y
    }

    fn step(&self) -> f64 {
        self.tuning.step_height + HEIGHT_TOLERANCE
    }

    /// The support that a body falling to `feet` finds in `contact`, if any.
    pub fn landing(&self, feet: DVec3, contact: &Contact) -> Option<Support> {
        let Ground::Firm(support) = self.classify(contact, None)? else { return None };
        // Hopping from edge to edge must not climb stairs that are too steep to walk.
        let outward = flat(contact.normal).normalize_or_zero();
        let is_step_edge =
            || self.floor_under(contact.point + outward * EDGE_OFFSET, TREAD_ROUGHNESS).is_none();
        if !contact.on_face
            && outward != DVec3::ZERO
            && is_step_edge()
            && !self.has_room(contact.point, -outward, TREAD_DEPTH)
        {
            return None;
        }
        // At the perch limit, standing might disagree, and the body would land and fall for ever.
        (contact.on_face || self.rest(feet, support.height).is_some()).then_some(support)
    }

    /// Where a body over `feet` rests on ground within a step of `from_height`.
    pub fn rest(&self, feet: DVec3, from_height: f64) -> Option<Rest> {
        self.rest_with(feet, from_height, StepUp::Climb)
    }

    /// As [`Self::rest`]. An edge that may not be climbed holds the body no higher than `feet`.
    pub fn rest_with(&self, feet: DVec3, from_height: f64, steps: StepUp) -> Option<Rest> {
        let radius = self.tuning.capsule_radius;
        let (lowest, highest) = (from_height - self.step(), from_height + self.step());
        let start = highest + 2.0 * SKIN;
        let drop = start - (lowest - radius);
        let ball = Capsule::ball(feet.with_y(start + radius), radius + SKIN);
        let down = DVec3::NEG_Y * drop;

        // Sweep down onto each convex part separately: one that cannot support the body is a wall,
        // and must not hide the ground beneath. Flat faces need no rays. Edges do, so they wait to
        // be classified until a few have been found, and most of them never are.
        let mut face: Option<(Rest, Contact)> = None;
        let mut edge: Option<(Rest, Touch)> = None;
        let mut waiting = ArrayVec::<Touch, EDGE_BATCH>::new();
        let classify = |waiting: &mut ArrayVec<Touch, EDGE_BATCH>,
                        edge: &mut Option<(Rest, Touch)>,
                        to_beat: f64| {
            waiting.sort_unstable_by(Touch::highest_first);
            for touch in waiting.drain(..) {
                let is_better = |feet_height: f64| {
                    feet_height > to_beat
                        && edge.is_none_or(|(best, other)| {
                            feet_height > best.feet_height
                                || feet_height == best.feet_height
                                    && touch.highest_first(&other).is_lt()
                        })
                };
                if !is_better(touch.height) {
                    break;
                }
                let rest = match self.classify(&touch.contact, Some(highest)) {
                    Some(Ground::Firm(support)) if steps == StepUp::Climb => {
                        self.rest_on(&touch.contact, touch.height, support)
                    }
                    Some(Ground::Firm(support) | Ground::Shallow(support))
                        if support.height <= from_height + EDGE_OFFSET =>
                    {
                        Rest {
                            feet_height: touch.height.min(feet.y),
                            support,
                            gradient: DVec3::ZERO,
                        }
                    }
                    _ => continue,
                };
                if is_better(rest.feet_height) {
                    *edge = Some((rest, touch));
                }
            }
        };
        let to_beat = |face: &Option<(Rest, Contact)>| {
            face.map_or(f64::MIN, |(face, _)| face.feet_height + SLOP / 2.0)
        };
        let within = ball.bounds().between_heights(lowest, highest);
        self.near.sweeps(&ball, down, &within, |Hit { fraction, contact }| {
            let height = start - drop * fraction;
            if !(lowest..=highest).contains(&contact.point.y) {
            } else if contact.on_face && self.is_walkable(contact.normal) {
                if face.is_none_or(|(best, other)| {
                    height > best.feet_height + self.margin(&contact, &other)
                }) {
                    let support = support(&contact, contact.normal);
                    face = Some((self.rest_on(&contact, height, support), contact));
                }
            } else if height > to_beat(&face) {
                waiting.push(Touch { height, contact });
                if waiting.is_full() {
                    classify(&mut waiting, &mut edge, to_beat(&face));
                }
            }
            let best = to_beat(&face).max(edge.map_or(f64::MIN, |(edge, _)| edge.feet_height));
            ((start - best + 3.0 * SLOP) / drop).min(1.0)
        });
        classify(&mut waiting, &mut edge, to_beat(&face));
        let edge = edge.map(|(edge, _)| edge).filter(|edge| edge.feet_height > to_beat(&face));
        edge.or(face.map(|(face, _)| face))
    }

    /// How much higher than `best` a face must be to replace it. Of two flush floors, one that moves
    /// is stood on before one that does not.
    fn margin(&self, face: &Contact, best: &Contact) -> f64 {
        let moves = |contact: &Contact| self.world.shift(contact.solid).is_some();
        let is_preferred = face.wins_tie(best) || moves(face) && !moves(best);
        (if is_preferred { -SLOP } else { SLOP }) / 2.0
    }

    fn rest_on(&self, contact: &Contact, feet_height: f64, support: Support) -> Rest {
        let walkable = self.is_walkable(contact.normal);
        let gradient =
            if walkable { -flat(contact.normal) / contact.normal.y } else { DVec3::ZERO };
        Rest { feet_height, support, gradient }
    }

    /// Whether `contact` can support a body. A walking body also climbs a steep face that ends in a
    /// tread no higher than `reach`.
    fn classify(&self, contact: &Contact, reach: Option<f64>) -> Option<Ground> {
        let walkable = self.is_walkable(contact.normal);
        let overhang = flat(contact.normal).length() * (self.tuning.capsule_radius + SKIN);
        if walkable && (contact.on_face || overhang < SLOP) {
            return Some(Ground::Firm(support(contact, contact.normal)));
        }
        if contact.normal.y <= 0.0 {
            return None;
        }
        let outward = flat(contact.normal).normalize();
        let ground = if walkable {
            Ground::Firm(self.tread_behind(contact, outward))
        } else if self.is_top_edge(contact, outward) {
            let tread = self.tread_behind(contact, outward);
            let deep = self.has_room(contact.point, -outward, TREAD_DEPTH);
            if deep { Ground::Firm(tread) } else { Ground::Shallow(tread) }
        } else {
            Ground::Firm(self.top_of_bevel(contact, outward, reach?)?)
        };
        (overhang <= self.tuning.perch_radius || self.is_caught(contact.point, outward))
            .then_some(ground)
    }

    /// The height and normal of a walkable surface at most `depth` straight below `from`.
    fn floor_under(&self, from: DVec3, depth: f64) -> Option<(f64, DVec3)> {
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

    /// Whether nothing steeper than a walkable slope rises within `depth` of `from`.
    fn has_room(&self, from: DVec3, inward: DVec3, depth: f64) -> bool {
        let along = (inward + DVec3::Y * self.max_slope.min(1.0)) * depth;
        self.near
            .ray(from + DVec3::Y * TREAD_ROUGHNESS, along)
            .is_none_or(|hit| self.is_walkable(hit.normal))
    }

    fn top_of_bevel(&self, contact: &Contact, outward: DVec3, reach: f64) -> Option<Support> {
        BEVEL_DEPTHS.into_iter().find_map(|depth| {
            let from = (contact.point - outward * depth).with_y(reach);
            let (height, normal) = self.floor_under(from, reach - contact.point.y)?;
            let top = from.with_y(height);
            let in_view = self.near.ray(top + DVec3::Y * TREAD_ROUGHNESS, outward * (depth + SKIN));
            let rest_of_tread = (TREAD_DEPTH - depth).max(TREAD_ROUGHNESS);
            (in_view.is_none() && self.has_room(top, -outward, rest_of_tread))
                .then(|| Support { height, ..support(contact, normal) })
        })
    }

    /// Whether `edge` is not over a drop: there is more ground within a step below it, or too
    /// little room beyond it to fall through.
    fn is_caught(&self, edge: DVec3, outward: DVec3) -> bool {
        if self.floor_under(edge + outward * EDGE_OFFSET, self.step()).is_some() {
            return true;
        }
        let radius = self.tuning.capsule_radius + SKIN;
        let clear = Capsule::ball(edge + outward * (radius + SKIN) + DVec3::Y * radius, radius);
        let down = DVec3::NEG_Y * (radius + self.step());
        let catches = |contact: &Contact| {
            let opposed = flat(contact.normal).normalize_or_zero().dot(outward) < OPPOSED;
            contact.point.y >= edge.y - self.step() && (opposed || self.is_walkable(contact.normal))
        };
        self.near.nearest(&clear, 0.0, catches).is_some()
            || self.near.sweep_if(&clear, down, catches).is_some()
    }
}

pub(super) fn support(contact: &Contact, normal: DVec3) -> Support {
    let Contact { point, surface, solid, .. } = *contact;
    Support { height: point.y, normal, surface, solid, velocity: DVec3::ZERO, crease: None }
}
