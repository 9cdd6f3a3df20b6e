//! The 22 bones that animation knows, and poses of them.
//!
//! Whatever axes a model's bones have, every rotation here is from the rest pose, in the model's own
//! axes: Y up, Z forwards and X to the left.

use std::ops::{Index, IndexMut};

use footwork_controller::movement::Side;
use glam::{DMat3, DQuat, DVec3};
use strum::VariantArray;

/// Both sides, in the order that pairs are kept in.
pub(super) const SIDES: [Side; 2] = [Side::Left, Side::Right];

/// A limb extends to no more than this fraction of its length, so that its middle joint cannot snap.
pub(super) const MAX_EXTENSION: f64 = 0.997;

/// A bone, named for the joint at its upper end. Parents come before their children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::VariantArray)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Bone {
    Hips,
    Spine,
    Chest,
    UpperChest,
    Neck,
    Head,
    LeftShoulder,
    LeftUpperArm,
    LeftForearm,
    LeftHand,
    RightShoulder,
    RightUpperArm,
    RightForearm,
    RightHand,
    LeftThigh,
    LeftShin,
    LeftFoot,
    LeftToe,
    RightThigh,
    RightShin,
    RightFoot,
    RightToe,
}

impl Bone {
    /// Every bone, in order.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    /// The bone that it hangs from; `None` for the hips.
    pub fn parent(self) -> Option<Self> {
        match self {
            Self::Hips => None,
            Self::LeftThigh | Self::RightThigh => Some(Self::Hips),
            Self::LeftShoulder | Self::RightShoulder => Some(Self::UpperChest),
            _ => Some(Self::ALL[self as usize - 1]),
        }
    }

    /// Shoulder, upper arm, forearm and hand.
    pub fn arm(side: Side) -> [Self; 4] {
        Self::LeftShoulder.limb(side)
    }

    /// Thigh, shin, foot and toe.
    pub fn leg(side: Side) -> [Self; 4] {
        Self::LeftThigh.limb(side)
    }

    fn limb(self, side: Side) -> [Self; 4] {
        std::array::from_fn(|i| Self::ALL[self as usize + 4 * side as usize + i])
    }

    /// This bone, and then those that it hangs from.
    pub(crate) fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |bone| bone.parent())
    }

    /// Whether it is in the middle of the body, from the hips to the head.
    pub(crate) fn is_spine(self) -> bool {
        self.opposite() == self
    }

    pub(crate) fn opposite(self) -> Self {
        match (self as usize).checked_sub(Self::LeftShoulder as usize) {
            Some(index) => Self::ALL[Self::LeftShoulder as usize + (index ^ 4)],
            None => self,
        }
    }
}

/// One value for each [`Bone`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PerBone<T>([T; Bone::ALL.len()]);

impl<T> PerBone<T> {
    /// Asks `value` for each bone, parents first.
    pub fn from_fn(value: impl FnMut(Bone) -> T) -> Self {
        Self(Bone::ALL.map(value))
    }
}

impl<T> Index<Bone> for PerBone<T> {
    type Output = T;

    fn index(&self, bone: Bone) -> &T {
        &self.0[bone as usize]
    }
}

impl<T> IndexMut<Bone> for PerBone<T> {
    fn index_mut(&mut self, bone: Bone) -> &mut T {
        &mut self.0[bone as usize]
    }
}

/// A local-space pose, for blending: each bone's rotation relative to its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Posture {
    pub hips: DVec3,
    pub turns: PerBone<DQuat>,
}

impl Posture {
    /// The pose in which each bone has these rotations, its parents' included.
    pub fn from_global(hips: DVec3, global: &PerBone<DQuat>) -> Self {
        let local = |bone: Bone| {
            bone.parent().map_or(global[bone], |it| global[it].inverse() * global[bone])
        };
        Self { hips, turns: PerBone::from_fn(local) }
    }

    pub fn blend(&self, other: &Self, weight: f64) -> Self {
        Self {
            hips: self.hips.lerp(other.hips, weight),
            turns: PerBone::from_fn(|bone| self.turns[bone].lerp(other.turns[bone], weight)),
        }
    }

    pub fn mirrored(&self) -> Self {
        let turns = PerBone::from_fn(|bone| {
            let [x, y, z, w] = self.turns[bone.opposite()].to_array();
            DQuat::from_xyzw(x, -y, -z, w)
        });
        Self { hips: self.hips.with_x(-self.hips.x), turns }
    }

    /// Each bone's rotation, its parents' included.
    pub fn global_turns(&self) -> PerBone<DQuat> {
        let mut turns = self.turns;
        for bone in Bone::ALL {
            if let Some(parent) = bone.parent() {
                turns[bone] = turns[parent] * turns[bone];
            }
        }
        turns
    }

    pub fn joints(&self, rest: &PerBone<DVec3>) -> Joints {
        Joints::new(rest, self.hips, self.global_turns())
    }
}

/// A pose in model or world space: each joint's position, and its bone's rotation from rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joints {
    /// The joints' positions.
    pub places: PerBone<DVec3>,
    /// The bones' rotations, their parents' included.
    pub turns: PerBone<DQuat>,
}

impl Joints {
    /// Forward kinematics: the pose with these rotations, for a skeleton whose rest pose is `rest`.
    pub fn new(rest: &PerBone<DVec3>, hips: DVec3, turns: PerBone<DQuat>) -> Self {
        let mut places = PerBone::from_fn(|_| hips);
        for bone in Bone::ALL {
            if let Some(parent) = bone.parent() {
                places[bone] = places[parent] + turns[parent] * (rest[bone] - rest[parent]);
            }
        }
        Self { places, turns }
    }

    /// Two-bone IK: bends `limb` so that its last joint is at `target`, or as near as it gets.
    ///
    /// `hinge` is the axis that the middle joint bends about now, and `swivel` rotates it. The last
    /// bone keeps its rotation, and its children are left for the caller to position.
    pub fn reach(&mut self, limb: [Bone; 3], hinge: DVec3, swivel: DQuat, target: DVec3) {
        let [root, middle, end] = limb.map(|bone| self.places[bone]);
        let (upper, lower) = (root.distance(middle), middle.distance(end));
        let Some(along) = (target - root).try_normalize() else { return };
        let shortest = (upper - lower).abs() + 0.1 * (upper + lower);
        let span = root.distance(target).max(shortest).min((upper + lower) * MAX_EXTENSION);
        let to_middle = (span * span + upper * upper - lower * lower) / (2.0 * span);
        let Some(outwards) = along.cross(swivel * hinge).try_normalize() else { return };
        let bulge = (upper * upper - to_middle * to_middle).max(0.0).sqrt();
        let places = [root, root + along * to_middle + outwards * bulge, root + along * span];

        let new_hinge = outwards.cross(along);
        for (i, old) in [middle - root, end - middle].into_iter().enumerate() {
            let delta = axes(places[i + 1] - places[i], new_hinge) * axes(old, hinge).transpose();
            self.turns[limb[i]] = (DQuat::from_mat3(&delta) * self.turns[limb[i]]).normalize();
            self.places[limb[i + 1]] = places[i + 1];
        }
    }

    /// How far a knee is bent from straight, in degrees.
    #[doc(hidden)]
    pub fn knee_bend(&self, side: Side) -> f64 {
        let [hip, knee, ankle, _] = Bone::leg(side).map(|bone| self.places[bone]);
        (knee - hip).angle_between(ankle - knee).to_degrees()
    }
}

pub(crate) fn axes(along: DVec3, hinge: DVec3) -> DMat3 {
    let y = along.normalize_or(DVec3::Y);
    let z = hinge.cross(y).try_normalize().unwrap_or_else(|| y.any_orthonormal_vector());
    DMat3::from_cols(y.cross(z), y, z)
}
