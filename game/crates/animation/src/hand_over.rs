//! A skeleton that something else has posed, such as a ragdoll: reading it, and blending back from it.

use footwork_controller::math::{flat, smoothstep, wrap_degrees, yaw_of};
use glam::{DAffine3, DVec3, Vec3Swizzles};

use crate::{Bone, ClipRequest, Joints, PerBone, Rig, SkeletonPose, skeleton::Posture};

/// The script clips that get a character up, from lying face down and face up.
const GET_UP: [&str; 2] = ["GetUpFromFront", "GetUpFromBack"];

impl SkeletonPose {
    /// Takes the joints from the world transforms of the model's own bones. It is the reverse of
    /// [`Rig::bone_pose`].
    #[doc(hidden)]
    pub fn read_bones(&mut self, rig: &Rig, transform_of: impl Fn(Bone) -> Option<DAffine3>) {
        let before = self.joints;
        for bone in Bone::ALL {
            let (joints, parent) = (&mut self.joints, bone.parent().unwrap_or(bone));
            (joints.turns[bone], joints.places[bone]) =
                match transform_of(bone).filter(DAffine3::is_finite) {
                    Some(it) => (
                        rig.turn_of(bone, it.to_scale_rotation_translation().1.normalize()),
                        it.translation,
                    ),
                    None => {
                        let offset = joints.turns[parent] * (rig.rest[bone] - rig.rest[parent]);
                        (joints.turns[parent], joints.places[parent] + offset * self.scale)
                    }
                };
        }
        self.follow_joints(rig, &before);
    }

    /// Moves it back towards `earlier`. At a `fraction` of 1 it stays as it is. Bones keep their lengths.
    #[doc(hidden)]
    pub fn blend_from(&mut self, rig: &Rig, earlier: &Joints, fraction: f64) {
        let before = self.joints;
        let [from, to] =
            [earlier, &before].map(|it| Posture::from_global(it.places[Bone::Hips], &it.turns));
        let rest = PerBone::from_fn(|bone| rig.rest[bone] * self.scale);
        self.joints = from.blend(&to, smoothstep(fraction)).joints(&rest);
        self.follow_joints(rig, &before);
    }

    /// Moves the soles and the head socket, after the joints have changed from `before`.
    fn follow_joints(&mut self, rig: &Rig, before: &Joints) {
        self.socket.animated += self.joints.places[Bone::Head] - before.places[Bone::Head];
        let places = PerBone::from_fn(|bone| self.joints.places[bone] / self.scale);
        self.soles = rig.sole_points(&Joints { places, ..self.joints }, self.scale);
    }
}

impl ClipRequest {
    /// The clip that gets a character up from how it lies in `joints`, to face along `facing`. Input
    /// is ignored while it plays.
    #[doc(hidden)]
    pub fn getting_up(joints: &Joints, facing: f64) -> Self {
        let is_face_up = (joints.turns[Bone::Hips] * DVec3::Z).y > 0.0;
        let to_head = flat(joints.places[Bone::Neck] - joints.places[Bone::Hips]);
        let yaw = yaw_of(if is_face_up { -to_head } else { to_head }.xz());
        let request = Self::whole_body(GET_UP[usize::from(is_face_up)]).blend(0.0, 0.3);
        request.with_root_motion().turning_from(wrap_degrees(yaw - facing))
    }
}
