//! Finding the height at which a body rests, by lowering a ball onto the ground.

use std::cmp::Ordering;

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{
    SKIN, Support,
    ground_probe::{EDGE_OFFSET, Ground, GroundProbe, support},
    step_size::StepOrigin,
};
use crate::{
    collision::{Capsule, Contact, Hit, SLOP},
    math::flat,
};

/// Classifying an edge takes ray casts. So edges wait until this many have been found, and then
/// only the highest are classified.
const EDGE_BATCH: usize = 8;

/// Where a body would rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rest {
    pub feet_height: f64,
    pub support: Support,
    /// How the resting height changes with each metre along X and Z, on walkable ground.
    pub gradient: DVec3,
}

/// How much height a walking body may gain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum StepUp {
    /// A step's height.
    Climb,
    /// A step's height, and whatever a walkable slope on the way adds to it.
    ClimbWithSlope,
    /// Edges hold the body where it is, but do not raise it.
    Refuse,
}

/// Where the ball first touches one convex shape or triangle.
#[derive(Clone, Copy)]
struct Touch {
    /// The height of the feet there.
    height: f64,
    contact: Contact,
}

impl Touch {
    fn highest_first(&self, other: &Self) -> Ordering {
        let order = |touch: &Self| (touch.contact.solid, touch.contact.triangle);
        other.height.total_cmp(&self.height).then(order(self).cmp(&order(other)))
    }
}

struct Search<'p, 'w> {
    probe: &'p GroundProbe<'w>,
    feet: DVec3,
    origin: &'p StepOrigin,
    steps: StepUp,
    /// The top of the highest ground that counts.
    highest: f64,
    /// The highest walkable face so far, and the best of the other supports.
    face: Option<Touch>,
    edge: Option<(Rest, Touch)>,
    waiting: ArrayVec<Touch, EDGE_BATCH>,
}

impl GroundProbe<'_> {
    /// Where a body over `feet` rests on ground within a step of `from_height`.
    pub fn rest(&self, feet: DVec3, from_height: f64) -> Option<Rest> {
        let origin = StepOrigin { feet, height: from_height, normal: DVec3::Y };
        self.rest_with(feet, &origin, StepUp::Climb)
    }

    /// Where a body that walks from `origin` rests over `feet`. An edge that may not be climbed holds
    /// it no higher than `feet`.
    pub fn rest_with(&self, feet: DVec3, origin: &StepOrigin, steps: StepUp) -> Option<Rest> {
        let radius = self.tuning.capsule_radius;
        let range =
            self.step() + if steps == StepUp::ClimbWithSlope { self.slope_range() } else { 0.0 };
        let (lowest, highest) = (origin.height - range, origin.height + range);
        let start = highest + 2.0 * SKIN;
        let drop = start - (lowest - radius);
        let ball = Capsule::ball(feet.with_y(start + radius), radius + SKIN);

        // The ball is lowered onto each convex shape or triangle separately: one that cannot support
        // the body is a wall, and must not hide the ground beneath.
        let (face, edge, waiting) = Default::default();
        let mut search = Search { probe: self, feet, origin, steps, highest, face, edge, waiting };
        let within = ball.bounds().between_heights(lowest, highest);
        self.near.sweeps(&ball, DVec3::NEG_Y * drop, &within, |Hit { fraction, contact }| {
            if (lowest..=highest).contains(&contact.point.y) {
                search.add(Touch { height: start - drop * fraction, contact });
            }
            ((start - search.best_height() + 3.0 * SLOP) / drop).min(1.0)
        });
        search.finish()
    }
}

impl Search<'_, '_> {
    #[inline]
    fn add(&mut self, touch: Touch) {
        let Touch { height, contact } = touch;
        if contact.on_face && self.probe.is_walkable(contact.normal) {
            if self
                .face
                .is_none_or(|best| height > best.height + self.margin(&contact, &best.contact))
                && self.probe.is_within_a_step(self.origin, contact.point, contact.point.y)
            {
                self.face = Some(touch);
            }
        } else if height > self.above_face() {
            self.waiting.push(touch);
            if self.waiting.is_full() {
                self.classify_waiting();
            }
        }
    }

    /// How much higher than `best` a face must be to replace it. Of two flush floors, one that moves
    /// is stood on before one that does not.
    fn margin(&self, face: &Contact, best: &Contact) -> f64 {
        let moves = |contact: &Contact| self.probe.world.shift(contact.solid).is_some();
        let is_preferred = face.wins_tie(best) || moves(face) && !moves(best);
        (if is_preferred { -SLOP } else { SLOP }) / 2.0
    }

    /// An edge must be higher than this to be stood on in place of a face.
    fn above_face(&self) -> f64 {
        self.face.map_or(f64::MIN, |face| face.height + SLOP / 2.0)
    }

    fn best_height(&self) -> f64 {
        self.edge.map_or(f64::MIN, |(rest, _)| rest.feet_height).max(self.above_face())
    }

    fn classify_waiting(&mut self) {
        self.waiting.sort_unstable_by(|a, b| b.highest_first(a));
        while let Some(touch) = self.waiting.pop().filter(|it| self.is_better(it, it.height)) {
            if let Some(rest) = self.rest_on_edge(&touch)
                && self.is_better(&touch, rest.feet_height)
                && self.probe.is_within_a_step(
                    self.origin,
                    touch.contact.point,
                    rest.support.height,
                )
            {
                self.edge = Some((rest, touch));
            }
        }
        self.waiting.clear();
    }

    fn is_better(&self, touch: &Touch, feet_height: f64) -> bool {
        let beats = |(best, other): &(Rest, Touch)| {
            best.feet_height.total_cmp(&feet_height).then(touch.highest_first(other)).is_lt()
        };
        feet_height > self.above_face() && self.edge.as_ref().is_none_or(beats)
    }

    fn rest_on_edge(&self, touch: &Touch) -> Option<Rest> {
        match self.probe.classify(&touch.contact, self.highest)? {
            Ground::Firm(support) if self.steps != StepUp::Refuse => {
                Some(self.rest(touch, support))
            }
            Ground::Firm(support) | Ground::Shallow(support) => {
                let feet_height = touch.height.min(self.feet.y);
                (support.height <= self.origin.height + EDGE_OFFSET).then_some(Rest {
                    feet_height,
                    support,
                    gradient: DVec3::ZERO,
                })
            }
        }
    }

    fn rest(&self, touch: &Touch, support: Support) -> Rest {
        let normal = touch.contact.normal;
        let gradient =
            if self.probe.is_walkable(normal) { -flat(normal) / normal.y } else { DVec3::ZERO };
        Rest { feet_height: touch.height, support, gradient }
    }

    #[inline]
    fn finish(&mut self) -> Option<Rest> {
        if !self.waiting.is_empty() {
            self.classify_waiting();
        }
        match self.edge {
            Some((rest, _)) if rest.feet_height > self.above_face() => Some(rest),
            _ => {
                self.face.map(|face| self.rest(&face, support(&face.contact, face.contact.normal)))
            }
        }
    }
}
