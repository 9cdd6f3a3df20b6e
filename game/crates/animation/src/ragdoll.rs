//! The rigid bodies and joints of a ragdoll, for any rig in any pose.

use std::ops::Range;

use glam::{DAffine3, DQuat, DVec3};

use crate::{Bone, Rig, SkeletonPose, skeleton::SIDES};

/// How far knees and elbows bend, in degrees.
const MAX_BEND: f64 = 135.0;

/// One rigid body, in the world.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct RagdollLimb {
    pub bone: Bone,
    /// That of the model's own bone.
    pub transform: DAffine3,
    /// The ends of its capsule, in the bone's own axes.
    pub ends: [DVec3; 2],
    pub radius: f64,
    /// In kilograms.
    pub mass: f64,
    /// What holds it to an earlier limb. The hips have none.
    pub joint: Option<RagdollJoint>,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct RagdollJoint {
    /// An index among the limbs.
    pub parent: usize,
    /// The joint's axes in the world. A hinge turns about X.
    pub rotation: DQuat,
    pub limits: JointLimits,
}

/// In radians, from the pose that the ragdoll was made in.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum JointLimits {
    Hinge(Range<f64>),
    /// About X, Y and Z.
    Ball([Range<f64>; 3]),
}

/// A limb's size on the mannequin, and its joint's range from the rest pose.
struct Segment {
    bone: Bone,
    end: Bone,
    radius: f64,
    mass: f64,
    /// The least and the most pitch, and the most twist and roll, in degrees. `None` for a hinge.
    range: Option<[f64; 4]>,
}

fn segments() -> Vec<Segment> {
    let segment = |bone, end, radius, mass, range| Segment { bone, end, radius, mass, range };
    let mut all = vec![
        segment(Bone::Hips, Bone::Spine, 0.115, 14.0, None),
        segment(Bone::Spine, Bone::Neck, 0.115, 24.0, Some([-15.0, 45.0, 25.0, 20.0])),
        segment(Bone::Head, Bone::Head, 0.1, 5.0, Some([-35.0, 40.0, 45.0, 25.0])),
    ];
    for side in SIDES {
        let ([_, upper, fore, hand], [thigh, shin, foot, _]) = (Bone::arm(side), Bone::leg(side));
        all.extend([
            segment(upper, fore, 0.045, 2.5, Some([-110.0, 45.0, 40.0, 65.0])),
            segment(fore, hand, 0.04, 2.0, None),
            segment(thigh, shin, 0.07, 8.0, Some([-85.0, 15.0, 20.0, 28.0])),
            segment(shin, foot, 0.06, 4.5, None),
        ]);
    }
    all
}

impl Rig {
    /// A ragdoll of eleven limbs that starts in `pose`. Parents come first.
    #[doc(hidden)]
    pub fn ragdoll(&self, pose: &SkeletonPose) -> Vec<RagdollLimb> {
        let (segments, places, turns) = (segments(), &pose.joints.places, &pose.joints.turns);
        let limb = |it: &Segment| {
            let (transform, radius) = (self.bone_pose(pose, it.bone), it.radius * pose.scale);
            let crown = turns[Bone::Head]
                * DVec3::Y
                * (crate::rig::STANDARD_HEIGHT - self.rest[Bone::Head].y);
            let along = if it.bone == it.end {
                crown * pose.scale
            } else {
                places[it.end] - places[it.bone]
            };
            let inset = along.clamp_length_max(radius.min(along.length() / 2.0));
            // A hand or a foot has no body of its own, so the limb above reaches into it.
            let end = if it.range.is_none() { along + inset } else { along - inset };
            let parent = it
                .bone
                .lineage()
                .skip(1)
                .find_map(|bone| segments.iter().position(|it| it.bone == bone));
            RagdollLimb {
                bone: it.bone,
                transform,
                ends: [inset, end].map(|end| transform.inverse().transform_vector3(end)),
                radius,
                mass: it.mass * pose.scale.powi(3),
                joint: parent
                    .map(|parent| self.ragdoll_joint(pose, it, segments[parent].bone, parent)),
            }
        };
        segments.iter().map(limb).collect()
    }

    fn ragdoll_joint(
        &self,
        pose: &SkeletonPose,
        segment: &Segment,
        above: Bone,
        parent: usize,
    ) -> RagdollJoint {
        let (places, turns, bone) = (&pose.joints.places, &pose.joints.turns, segment.bone);
        // The limits always take in the present pose, or the joint would snap.
        let range = |low: f64, high: f64, now: f64| {
            (low.to_radians() - now).min(0.0)..(high.to_radians() - now).max(0.0)
        };
        let Some([low, high, twist, roll]) = segment.range else {
            let bends_to =
                if (bone as usize) < Bone::LeftThigh as usize { DVec3::Z } else { DVec3::NEG_Z };
            let hinge = turns[above]
                * (self.rest[bone] - self.rest[above]).cross(bends_to).normalize_or(DVec3::X);
            let bend =
                (places[bone] - places[above]).angle_between(places[segment.end] - places[bone]);
            let limits = JointLimits::Hinge(range(0.0, MAX_BEND, bend));
            return RagdollJoint {
                parent,
                rotation: DQuat::from_rotation_arc(DVec3::X, hinge),
                limits,
            };
        };
        let now = turns[above].inverse() * turns[bone];
        let now = if now.w < 0.0 { -now } else { now }.to_scaled_axis();
        let limits =
            [range(low, high, now.x), range(-twist, twist, now.y), range(-roll, roll, now.z)];
        RagdollJoint { parent, rotation: turns[above], limits: JointLimits::Ball(limits) }
    }
}
