//! Limbs by the skeleton's shape, for bones whose names say nothing.
//!
//! A pair of limbs is two chains that part at one bone and end at mirrored places. The legs are the
//! pair that has feet and ends lowest, and the arms are the longest pair that starts well above the hips.

use glam::DVec3;

use super::{BoneNodes, Survey};
use crate::{Bone, skeleton::SIDES};

// These lengths are fractions of the skeleton's height.
/// A joint is to one side if it is this far from the middle.
const OFF_CENTRE: f64 = 0.012;
/// A joint is this near the mirror image of its partner.
const MIRROR_ERROR: f64 = 0.06;
/// A collarbone starts nearer to the middle than this, and an upper arm further out.
const COLLAR: f64 = 0.053;
/// A leg ends no higher than this, even if it has no foot.
const MAX_KNEE: f64 = 0.4;
/// A chain that is longer than this is no more likely to be an arm.
const ARM: f64 = 0.5;
/// Arms start at least this far above the hip joints.
const MIN_TORSO: f64 = 0.12;

/// A thigh is within this many degrees of straight down, and a foot is not within as many.
const STEEP: f64 = 32.0;

/// A bone with this many children is a hand.
const FINGERS: usize = 3;

/// A skeleton, seen with one guess at its axes.
struct View<'a> {
    survey: &'a Survey<'a>,
    up: DVec3,
    left: DVec3,
    middle: f64,
    floor: f64,
    height: f64,
}

/// Which side is which is left to the caller.
pub(super) fn find_limbs(survey: &Survey, up: DVec3, left: DVec3) -> Option<BoneNodes> {
    let mut across: Vec<_> = survey.bones().map(|it| survey.position(it).dot(left)).collect();
    across.sort_by(f64::total_cmp);
    let points = |it| survey.vertices(it).iter().copied().chain([survey.position(it)]);
    let heights = || survey.bones().flat_map(points).map(|it| it.dot(up));
    let (floor, top) = (heights().reduce(f64::min)?, heights().reduce(f64::max)?);
    let view =
        View { survey, up, left, middle: across[across.len() / 2], floor, height: top - floor };

    let legs = view.left_bones().filter(|&it| view.level(it) < MAX_KNEE).filter_map(|tip| {
        let [left, right] = view.pair_of_chains(tip)?.map(|chain| view.leg(&chain));
        let bones = left?.into_iter().flatten().count();
        Some(([left?, right?], bones as f64 - view.level(tip)))
    });
    let ([left_leg, right_leg], _) = legs.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let hip = view.level(left_leg[0]?);
    let is_high = |chain: &[usize]| view.level(chain[0]) > hip + MIN_TORSO;
    let pairs = view.left_bones().filter_map(|tip| view.pair_of_chains(tip));
    let pairs = pairs.filter(|pair| pair.iter().all(|chain| chain.len() > 1 && is_high(chain)));
    let arms = pairs.max_by(|a, b| view.arm_score(&a[0]).total_cmp(&view.arm_score(&b[0])))?;

    let mut bones = BoneNodes::default();
    for ((side, leg), arm) in SIDES.into_iter().zip([left_leg, right_leg]).zip(arms) {
        let limbs = Bone::leg(side).into_iter().chain(Bone::arm(side));
        limbs
            .zip(leg.into_iter().chain(view.arm(&arm)))
            .for_each(|(bone, node)| bones[bone] = node);
    }
    Some(bones)
}

impl View<'_> {
    fn level(&self, node: usize) -> f64 {
        (self.survey.position(node).dot(self.up) - self.floor) / self.height
    }

    fn sideways(&self, node: usize) -> f64 {
        (self.survey.position(node).dot(self.left) - self.middle) / self.height
    }

    fn distance(&self, a: usize, b: usize) -> f64 {
        self.survey.position(a).distance(self.survey.position(b)) / self.height
    }

    fn is_steep(&self, from: usize, to: usize) -> bool {
        let along = self.survey.position(to) - self.survey.position(from);
        along.angle_between(-self.up).to_degrees() < STEEP
    }

    fn left_bones(&self) -> impl Iterator<Item = usize> {
        self.survey.bones().filter(|&it| self.sideways(it) > OFF_CENTRE)
    }

    /// The chains that end at `tip` and at its mirror image, each from where they part.
    fn pair_of_chains(&self, tip: usize) -> Option<[Vec<usize>; 2]> {
        let (survey, nodes) = (self.survey, self.survey.nodes);
        let mirrored = survey.position(tip) - self.left * (2.0 * self.sideways(tip) * self.height);
        let error = |&it: &usize| survey.position(it).distance(mirrored) / self.height;
        let right = survey.bones().filter(|&it| self.sideways(it) < -OFF_CENTRE);
        let partner = right
            .filter(|it| error(it) < MIRROR_ERROR)
            .min_by(|a, b| error(a).total_cmp(&error(b)))?;
        let fork = nodes.common_ancestor(tip, partner);
        let chains = [tip, partner].map(|end| {
            let below = nodes.ancestry(end).take_while(|&it| Some(it) != fork);
            let mut chain: Vec<_> = below.filter(|&it| survey.is_bone(it)).collect();
            chain.reverse();
            chain
        });
        chains.iter().all(|it| !it.is_empty()).then_some(chains)
    }

    /// The thigh, shin, foot and toe. Twist bones and a pelvis bone in the chain are passed over.
    fn leg(&self, chain: &[usize]) -> Option<[Option<usize>; 4]> {
        let chain = &chain[chain.windows(2).position(|it| self.is_steep(it[0], it[1]))?..];
        let (thigh, survey) = (chain[0], self.survey);
        let low = (2..chain.len()).filter(|&it| self.level(chain[it]) < 0.4 * self.level(thigh));
        let toe_of = |foot: usize| {
            let flat = survey.children(foot).filter(|&it| !self.is_steep(foot, it));
            flat.max_by(|&a, &b| self.distance(foot, a).total_cmp(&self.distance(foot, b)))
        };
        let ankle = low.clone().find(|&it| toe_of(chain[it]).is_some()).or(low.clone().next_back());
        let foot = ankle.map(|it| chain[it]);
        let knee_level = (self.level(thigh) + foot.map_or(0.0, |it| self.level(it))) / 2.0;
        let off = |&it: &usize| (self.level(it) - knee_level).abs();
        let between = chain[1..ankle.unwrap_or(chain.len())].iter().copied();
        let shin = between.min_by(|a, b| off(a).total_cmp(&off(b)))?;
        Some([Some(thigh), Some(shin), foot, foot.and_then(toe_of)])
    }

    fn hand_in(&self, chain: &[usize]) -> Option<usize> {
        (2..chain.len()).find(|&it| self.survey.children(chain[it]).count() >= FINGERS)
    }

    /// Long hair hangs from higher up than arms do, and a wing goes back or up. Neither has fingers.
    fn arm_score(&self, chain: &[usize]) -> f64 {
        let length: f64 = chain.windows(2).map(|it| self.distance(it[0], it[1])).sum();
        let above =
            |it| self.level(it) > self.level(chain[0]) && self.sideways(it).abs() < OFF_CENTRE;
        let fork = self.survey.nodes[chain[0]].parent;
        let has_neck = self.survey.bones().any(|it| {
            above(it)
                && Some(it) != fork
                && fork.is_none_or(|fork| self.survey.nodes.is_under(it, fork))
        });
        let span = (self.survey.position(chain[chain.len() - 1]) - self.survey.position(chain[0]))
            / self.height;
        let astray = span.dot(self.up.cross(self.left)).abs() + span.dot(self.up).max(0.0);
        length.min(ARM) - 0.9 * astray
            + f64::from(self.hand_in(chain).is_some())
            + f64::from(has_neck)
    }

    /// The shoulder, upper arm, forearm and hand, of a chain of at least two bones.
    fn arm(&self, chain: &[usize]) -> [Option<usize>; 4] {
        let chain = &chain[..self.hand_in(chain).map_or(chain.len(), |it| it + 1)];
        let is_inner = |&&it: &&usize| self.sideways(it).abs() < COLLAR;
        let collars = chain[..chain.len() - 2].iter().take_while(is_inner).count();
        let (shoulder, chain) = (chain[..collars].first().copied(), &chain[collars..]);
        // The elbow and the wrist make the two longest halves that are about equal.
        let score = |&(elbow, wrist): &(usize, usize)| {
            let (upper, lower) = (self.distance(chain[0], elbow), self.distance(elbow, wrist));
            upper.min(lower) - (upper - lower).abs()
        };
        let pairs =
            (2..chain.len()).flat_map(|wrist| (1..wrist).map(move |it| (chain[it], chain[wrist])));
        let best = pairs.max_by(|a, b| score(a).total_cmp(&score(b)));
        [shoulder, Some(chain[0]), Some(best.map_or(chain[1], |it| it.0)), best.map(|it| it.1)]
    }
}
