//! Footsteps, planned with the whole path in view, and each foot's swing from one to the next.

use footwork_controller::math::yaw_turn;
use glam::{DVec3, dvec3};

use crate::{
    body::SIDES,
    control_rig::{KeyPose, Leg},
    curves::{arch, ease, lerp},
    path::{Path, PathRoot},
    style::GaitStyle,
};

/// The body passes over a foot this fraction of the way through its contact.
const PASSES: f64 = 0.35;

/// A foot that is left this far behind must lift, and one this far to the side, in metres.
const FURTHEST_BEHIND: f64 = 0.62;
const FURTHEST_ASIDE: f64 = 0.48;

/// A hurried swing takes this fraction of the usual time.
const HURRIED: f64 = 0.6;

/// A foot leaves the ground at frame `lifts`, and comes down on the footprint `at` at frame `lands`.
#[derive(Clone, Copy, Debug)]
pub struct PlannedStep {
    pub lifts: isize,
    pub lands: isize,
    pub at: PathRoot,
}

pub struct StepPlan<'a> {
    path: &'a Path,
    styles: &'a [GaitStyle],
    /// The left foot's and the right's. Each begins with where it stands at first.
    pub feet: [Vec<PlannedStep>; 2],
}

impl<'a> StepPlan<'a> {
    pub fn plan(path: &'a Path, styles: &'a [GaitStyle]) -> Self {
        let mut steps = Self { path, styles, feet: Default::default() };
        steps.feet = [0, 1]
            .map(|foot| vec![PlannedStep { lifts: -100, lands: -99, at: steps.under(foot, 0) }]);
        for frame in Path::frames() {
            // The foot that has been down longer goes first, and from rest the left. Once the body
            // has stopped, it is the one that is further out of place.
            let off =
                |foot| steps.last(foot).at.position.distance(steps.under(foot, frame).position);
            let has_stopped = path.velocity(frame + 2) == DVec3::ZERO && off(0).max(off(1)) > 0.2;
            let foot = usize::from(if has_stopped {
                off(1) > off(0)
            } else {
                steps.last(1).lifts < steps.last(0).lifts
            });
            if let Some(step) = steps.next(foot, frame) {
                steps.feet[foot].push(step);
            }
        }
        steps
    }

    fn style(&self, frame: isize) -> &GaitStyle {
        &self.styles[frame.clamp(0, Path::FRAMES - 1) as usize]
    }

    fn last(&self, foot: usize) -> PlannedStep {
        self.feet[foot][self.feet[foot].len() - 1]
    }

    /// The footprint that has the body over it at `frame`.
    fn under(&self, foot: usize, frame: isize) -> PathRoot {
        let (root, style, out) = (self.path.at(frame), self.style(frame), SIDES[foot].1);
        let standing = KeyPose::standing().legs[foot];
        let yaw = root.yaw + 0.85 * style.line;
        let behind = yaw_turn(root.yaw) * DVec3::Z * lerp(standing.position.z, -0.13, style.crouch);
        let position = root.position + behind + yaw_turn(yaw) * DVec3::X * (style.track * out);
        PathRoot {
            position,
            yaw: yaw + standing.yaw * (style.track / standing.position.x.abs()).powi(2),
        }
    }

    fn is_strained(&self, foot: usize, frame: isize) -> bool {
        let (at, under) = (self.last(foot).at, self.under(foot, frame));
        let off = at.to_local(under.position);
        let is_leaving = self.path.velocity(frame).dot(under.position - at.position) > 0.0;
        let reach = dvec3(
            FURTHEST_ASIDE,
            1.0,
            if off.z > 0.0 { FURTHEST_BEHIND } else { FURTHEST_ASIDE + 0.04 },
        );
        is_leaving && (off / reach).length() > 1.0 || (under.yaw - at.yaw).abs() > 95.0
    }

    /// The step that `foot` begins at `frame`, if it is time for one.
    fn next(&self, foot: usize, frame: isize) -> Option<PlannedStep> {
        let (own, other, style) = (self.last(foot), self.last(1 - foot), self.style(frame));
        let soon = self.under(foot, frame + 2);
        let is_under_way = self.path.velocity(frame + 2).length() > 0.1;
        let is_wanted = is_under_way
            || soon.position.distance(own.at.position) > 0.06
            || (soon.yaw - own.at.yaw).abs() > 12.0;
        let speed = |frame| self.path.velocity(frame).length();
        let is_due = frame >= other.lifts.max(own.lifts + 10) + style.step
            && (speed(frame) > 1.9 || frame > other.lands);
        if frame < own.lands + 5 || !(is_wanted && is_due || self.is_strained(foot, frame + 1)) {
            return None;
        }
        // A foot is wanted sooner when the other cannot wait, or the body comes to rest.
        let (swing, flight) = (2 * style.step - style.contact, style.step - style.contact);
        let needed = (other.lands.max(frame)..frame + style.step)
            .find(|&later| self.is_strained(1 - foot, later + 1));
        let needed = needed.map(|later| later + flight.min(speed(later) as isize));
        let rests =
            (frame + 6..frame + swing).find(|&later| speed(later) < 1.5 && speed(later + 8) < 0.05);
        let soonest =
            (frame + (swing as f64 * HURRIED) as isize).max(other.lands + 7).max(frame + 14);
        let lands = needed.into_iter().chain(rests).fold(frame + swing, isize::min).max(soonest);

        let over = lands as f64
            + lerp(PASSES, 0.5, style.backing.max(0.5 * (1.0 - style.running)))
                * self.style(lands).contact as f64;
        let [before, after] = [0, 1].map(|later| self.under(foot, over as isize + later));
        let at = PathRoot {
            position: before.position.lerp(after.position, over.fract()),
            yaw: before.yaw,
        };
        // After a hard stop the second foot comes down short, and closes up with a step of its own.
        let is_second = speed(lands + 8) < 0.05 && other.at.position.distance(at.position) < 0.3;
        let short =
            (own.at.position.distance(at.position) - 0.55).clamp(0.0, 0.34) * f64::from(is_second);
        Some(PlannedStep {
            lifts: frame,
            lands,
            at: PathRoot { position: at.position.move_towards(own.at.position, short), ..at },
        })
    }

    /// How a foot on the ground is rocked: up on its toes behind the body, and on its heel ahead.
    fn rock(&self, foot: usize, at: PathRoot, frame: isize) -> f64 {
        let (behind, style) = (at.to_local(self.under(foot, frame).position).z, self.style(frame));
        let heel_strike = lerp(12.0, 0.0, style.running.max(style.backing));
        let toe_off = 60.0 * ((behind - 0.1) / 0.44).clamp(0.0, 1.1).powf(1.4);
        toe_off.max(18.0 * style.crouch * ease(-0.3, 0.0, behind))
            - heel_strike * ease(0.16, 0.4, -behind)
    }

    /// A foot at `frame`, in root space.
    pub fn leg(&self, foot: usize, frame: isize) -> Leg {
        let steps = &self.feet[foot];
        let index = steps.partition_point(|step| step.lifts <= frame) - 1;
        let (to, root) = (steps[index], self.path.at(frame));
        let leg = |at: PathRoot, pitch| Leg {
            position: root.to_local(at.position),
            yaw: at.yaw - root.yaw,
            pitch,
            ..Leg::default()
        };
        if frame >= to.lands {
            return leg(to.at, self.rock(foot, to.at, frame));
        }
        let (from, style) = (steps[index - 1].at, self.style(frame));
        let fraction = (frame - to.lifts) as f64 / (to.lands - to.lifts) as f64;
        let (along, length) = (ease(0.0, 1.0, fraction), from.position.distance(to.at.position));
        let height = self.style((to.lifts + to.lands) / 2).lift.min(0.04 + 0.11 * length);
        // It leaves and meets the ground steeply, or it would scuff.
        let least = 0.04 * (60.0 * length.max(0.2) * along.min(1.0 - along)).tanh();
        let lift = (height * arch(fraction, 1.15, 1.6)).max(least);
        let at = PathRoot {
            position: from.position.lerp(to.at.position, along).with_y(lift),
            yaw: lerp(from.yaw, to.at.yaw, along),
        };
        let ends = [self.rock(foot, from, to.lifts), self.rock(foot, to.at, to.lands)];
        let kick = 150.0 * height * arch(fraction, 1.2, 2.6) * (1.0 - 0.6 * style.backing);
        let pitch = lerp(ends[0], ends[1], ease(0.12, 0.88, fraction)) + kick;
        Leg { toes: ease(0.0, 0.14, lift), ..leg(at, pitch) }
    }

    /// From 0 to 1 and back over a step's time, as `foot` takes the weight and gives it up.
    pub fn weight(&self, foot: usize, frame: isize) -> f64 {
        let weight = |step: &PlannedStep| {
            let style = self.style(step.lands);
            let off =
                ((frame - step.lands) as f64 - 0.45 * style.contact as f64) / style.step as f64;
            1.0 - ease(0.0, 0.5, off.abs())
        };
        self.feet[foot].iter().map(weight).sum()
    }
}
