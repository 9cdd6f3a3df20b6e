//! A skeleton's rest pose: upright, at the standard height, and with every missing joint filled in.

use footwork_controller::math::{flat, yaw_of, yaw_turn};
use footwork_model::Nodes;
use glam::{DAffine3, DQuat, DVec3, Vec3Swizzles};

use super::STANDARD_HEIGHT;
use crate::{
    Bone, Joints, PerBone, Sole,
    humanoid::{Axes, BoneNodes, Measurements},
    skeleton::{SIDES, axes},
};

/// The ankle of a leg with no foot is this high, in metres.
const PEG_ANKLE: f64 = 0.04;

/// A toe that is no further than this from under its ankle points nowhere, in metres.
const HOOF: f64 = 0.02;

/// An elbow that is bent by over this many degrees shows which way it bends.
const BENT: f64 = 20.0;

/// In a rest pose, each limb is within this many metres of the other's mirror image, and each knee
/// within this many degrees of straight.
const SYMMETRY: f64 = 0.05;
const STRAIGHT: f64 = 35.0;

#[derive(Clone, Debug)]
pub(super) struct RestPose {
    /// From the file's space to this one.
    pub to_upright: DAffine3,
    pub positions: PerBone<DVec3>,
    /// Of each bone's own axes.
    pub rotations: PerBone<DQuat>,
    pub eyes: DVec3,
    /// From the ankle to the back of the heel, and from the ball to the tip.
    heel: f64,
    toes: f64,
}

impl RestPose {
    pub fn new(nodes: &Nodes, bones: &BoneNodes, axes: Axes, size: &Measurements) -> Self {
        let scale = STANDARD_HEIGHT / size.height;
        let to_upright = DAffine3::from_scale_rotation_translation(
            DVec3::splat(scale),
            axes.to_upright(),
            DVec3::ZERO,
        ) * DAffine3::from_translation(-size.origin);
        let transforms = PerBone::from_fn(|bone| {
            bone.lineage()
                .find_map(|it| bones[it])
                .map_or(to_upright, |it| to_upright * nodes[it].rest)
        });
        let mut rest = Self {
            to_upright,
            positions: PerBone::from_fn(|bone| transforms[bone].translation),
            rotations: PerBone::from_fn(|bone| rotation_of(&transforms[bone])),
            eyes: size.eyes * scale,
            heel: size.heel * scale,
            toes: size.toes * scale,
        };
        rest.fill_in(bones);
        rest
    }

    /// A missing bone of the spine has no length, so that rotating it moves nothing.
    fn fill_in(&mut self, bones: &BoneNodes) {
        let (at, is_missing) = (&mut self.positions, |bone: &Bone| bones[*bone].is_none());
        for bone in [Bone::Chest, Bone::Neck, Bone::LeftShoulder, Bone::RightShoulder] {
            let child = Bone::ALL[bone as usize + 1];
            at[bone] = if is_missing(&bone) { at[child] } else { at[bone] };
        }
        let toes = self.toes;
        for side in SIDES {
            let ([_, upper, fore, hand], [_, shin, foot, toe]) = (Bone::arm(side), Bone::leg(side));
            if is_missing(&hand) {
                at[hand] = 2.0 * at[fore] - at[upper];
            }
            if is_missing(&foot) {
                at[foot] = at[shin].with_y(PEG_ANKLE);
            }
            // A foot that cannot bend rolls over its very tip.
            if is_missing(&toe) {
                at[toe] = flat(at[foot]) + DVec3::Z * toes.max(0.02);
                self.toes = 0.0;
            }
        }
    }

    /// The mean length from hip to ankle.
    pub fn leg_length(&self) -> f64 {
        let length = |[hip, knee, ankle, _]: [DVec3; 4]| hip.distance(knee) + knee.distance(ankle);
        SIDES.into_iter().map(|side| length(self.limb(Bone::leg(side)))).sum::<f64>() / 2.0
    }

    /// The point between the hip joints.
    pub fn hip_centre(&self) -> DVec3 {
        self.positions[Bone::LeftThigh].midpoint(self.positions[Bone::RightThigh])
    }

    fn limb(&self, bones: [Bone; 4]) -> [DVec3; 4] {
        bones.map(|bone| self.positions[bone])
    }

    pub fn soles(&self) -> [Sole; 2] {
        SIDES.map(|side| {
            let [.., ankle, toe] = self.limb(Bone::leg(side));
            let ball = toe - flat(ankle);
            let ahead = if flat(ball).length() > HOOF { flat(ball).normalize() } else { DVec3::Z };
            Sole {
                ankle: ankle - flat(ankle),
                heel: -ahead * self.heel,
                ball,
                tip: flat(ball) + ahead * self.toes,
            }
        })
    }

    /// Refuses a pose that the rest of animation could make no sense of.
    pub fn check(&self) -> Result<(), String> {
        let head = self.positions[Bone::Head].y / STANDARD_HEIGHT;
        if !(0.25..=1.0).contains(&head) {
            return Err(format!(
                "the head joint is at {:.0}% of `height`. Check `up` and `origin`, and that `height` is in the model's units",
                100.0 * head
            ));
        }
        let [left, right] = SIDES.map(|side| self.limb(Bone::leg(side)));
        let stands = |leg: &[DVec3; 4]| {
            leg[0].y > leg[1].y && leg[1].y > leg[2].y && leg[3].z > leg[2].z - HOOF
        };
        let has_arms_apart =
            self.positions[Bone::LeftUpperArm].x > self.positions[Bone::RightUpperArm].x;
        if !(stands(&left) && stands(&right) && left[0].x > right[0].x && has_arms_apart) {
            return Err(
                "the model does not stand facing `forward`, with its `left` limbs on its left"
                    .to_owned(),
            );
        }
        Ok(())
    }

    /// Whether it looks like a T or an A pose, and not like a frame of a clip.
    pub fn is_neutral(&self) -> bool {
        let middle = self.hip_centre().x;
        let is_mirrored = |bone: Bone| {
            let other = self.positions[bone.opposite()];
            self.positions[bone].distance(other.with_x(2.0 * middle - other.x)) < SYMMETRY
        };
        let joints = Joints { places: self.positions, turns: self.rotations };
        Bone::ALL.into_iter().all(is_mirrored)
            && SIDES.iter().all(|&it| joints.knee_bend(it) < STRAIGHT)
    }

    /// The same skeleton, `factor` times as large.
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            to_upright: DAffine3::from_scale(DVec3::splat(factor)) * self.to_upright,
            positions: PerBone::from_fn(|bone| self.positions[bone] * factor),
            eyes: self.eyes * factor,
            heel: self.heel * factor,
            toes: self.toes * factor,
            ..self
        }
    }

    /// The same skeleton with its limbs posed like those of `other`. A rotation from rest then means
    /// the same on both, whether each was made in a T pose or an A pose.
    pub fn posed_like(self, other: &Self) -> Self {
        let mut turns = PerBone::from_fn(|_| DQuat::IDENTITY);
        for side in SIDES {
            let ([_, arm @ ..], [leg @ .., toe]) = (Bone::arm(side), Bone::leg(side));
            for (limb, bends_to) in [(arm, DVec3::Z), (leg, DVec3::NEG_Z)] {
                let [from, to] = [&self, other].map(|it| it.limb_axes(limb, bends_to));
                let [upper, lower] = [0, 1].map(|it| to[it] * from[it].inverse());
                (turns[limb[0]], turns[limb[1]], turns[limb[2]]) = (upper, lower, lower);
            }
            let [from, to] = [&self, other].map(|it| {
                let ahead = (it.positions[toe] - it.positions[leg[2]]).xz();
                if ahead.length() > HOOF { yaw_of(ahead) } else { 0.0 }
            });
            (turns[leg[2]], turns[toe]) = (yaw_turn(to - from), yaw_turn(to - from));
        }
        let posed = Joints::new(&self.positions, self.positions[Bone::Hips], turns).places;
        // Legs that were apart or bent are longer now.
        let ankles = |at: &PerBone<DVec3>| (at[Bone::LeftFoot].y + at[Bone::RightFoot].y) / 2.0;
        let lift = DVec3::Y * (ankles(&self.positions) - ankles(&posed));
        Self {
            positions: PerBone::from_fn(|bone| posed[bone] + lift),
            rotations: PerBone::from_fn(|bone| turns[bone] * self.rotations[bone]),
            eyes: self.eyes + lift,
            ..self
        }
    }

    /// A frame for each half of a limb, from its direction and the hinge between them.
    fn limb_axes(&self, limb: [Bone; 3], bends_to: DVec3) -> [DQuat; 2] {
        let [root, middle, end] = limb.map(|bone| self.positions[bone]);
        let (upper, lower) = (middle - root, end - middle);
        let (usual, own) = (upper.cross(bends_to), upper.cross(lower));
        let is_bent = upper.angle_between(lower).to_degrees() > BENT && own.dot(usual) > 0.0;
        [upper, lower]
            .map(|along| DQuat::from_mat3(&axes(along, if is_bent { own } else { usual })))
    }
}

pub(super) fn rotation_of(transform: &DAffine3) -> DQuat {
    transform.to_scale_rotation_translation().1.normalize()
}
