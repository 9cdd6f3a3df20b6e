//! Generated characters, in the conventions of the programs that people make theirs with.

mod fbx;
mod glb;
mod walk;

use std::{fs, path::Path};

use footwork_animation::Bone;
use footwork_controller::movement::Side;
use glam::{DAffine3, DQuat, DVec3, EulerRot, dvec3};
pub use walk::TestClip;

/// In metres.
pub const TEST_HEIGHT: f64 = 1.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    Mixamo,
    Unreal,
    Rigify,
    /// `Bone.007`, and so on.
    Numbers,
    /// Numbers, with the table of VRM 0 or VRM 1.
    Vrm(u8),
}

/// A body of boxes. Its bones each have axes of their own.
#[derive(Clone, Debug)]
pub struct TestCharacter {
    pub naming: Naming,
    /// The hip joints' height, as a fraction of the whole.
    pub legs: f64,
    /// Half the width of the chest, in metres.
    pub girth: f64,
    /// Degrees below a T pose, and that the elbows are bent by.
    pub arms_down: f64,
    pub elbows: f64,
    /// From metres, Y up and Z forwards, to the file's space.
    pub placement: DAffine3,
    /// Bones that it lacks. A left bone stands for the pair.
    pub without: Vec<Bone>,
    /// Whether it has twist bones, controls, fingers and long hair.
    pub has_extras: bool,
    pub has_mesh: bool,
    pub clips: Vec<TestClip>,
    /// Its nodes are saved in the first frame of this, and not in the pose that the mesh is bound in.
    pub saved_in: Option<TestClip>,
}

#[derive(Clone, Debug)]
struct Joint {
    name: String,
    parent: Option<usize>,
    bone: Option<Bone>,
    position: DVec3,
    /// The far end and the half width of its box, if it has one.
    flesh: Option<(DVec3, f64)>,
}

impl Default for TestCharacter {
    fn default() -> Self {
        Self {
            naming: Naming::Mixamo,
            legs: 0.5,
            girth: 0.13,
            arms_down: 0.0,
            elbows: 0.0,
            placement: DAffine3::IDENTITY,
            without: Vec::new(),
            has_extras: true,
            has_mesh: true,
            clips: Vec::new(),
            saved_in: None,
        }
    }
}

impl TestCharacter {
    /// Writes an FBX file if that is the extension, and otherwise a GLB.
    pub fn write(&self, path: &Path) {
        let is_fbx = path.extension().is_some_and(|it| it == "fbx");
        fs::write(path, if is_fbx { fbx::text(self).into_bytes() } else { glb::bytes(self) })
            .unwrap();
    }

    /// What it calls a bone, if it has that one.
    pub fn name_of(&self, bone: Bone) -> Option<String> {
        self.joints().into_iter().find(|it| it.bone == Some(bone)).map(|it| it.name)
    }

    fn rest(&self, bone: Bone) -> DVec3 {
        let hip = self.legs * TEST_HEIGHT;
        let (torso, ankle) = ((TEST_HEIGHT - hip).min(1.0), 0.08);
        let back = |fraction: f64| DVec3::Y * (hip + fraction * torso);
        let (down, bend) =
            (DQuat::from_rotation_z(-self.arms_down.to_radians()), -self.elbows.to_radians());
        let shoulder = back(0.58).with_x(self.girth.min(0.16) + 0.04);
        let elbow = shoulder + down * DVec3::X * 0.28;
        let left = match left_of(bone) {
            Bone::Hips => back(0.04),
            Bone::Spine => back(0.16),
            Bone::Chest => back(0.3),
            Bone::UpperChest => back(0.44),
            Bone::Neck => back(0.64),
            Bone::Head => back(0.73),
            Bone::LeftShoulder => back(0.57).with_x(0.04),
            Bone::LeftUpperArm => shoulder,
            Bone::LeftForearm => elbow,
            Bone::LeftHand => elbow + down * DQuat::from_rotation_y(bend) * DVec3::X * 0.26,
            Bone::LeftThigh => dvec3(0.1, hip, 0.0),
            Bone::LeftShin => dvec3(0.1, (hip + ankle) / 2.0, 0.005),
            Bone::LeftFoot => dvec3(0.1, ankle, 0.0),
            _ => dvec3(0.1, 0.02, 0.13),
        };
        if left_of(bone) == bone { left } else { left.with_x(-left.x) }
    }

    /// Parents come first.
    fn joints(&self) -> Vec<Joint> {
        let root = Joint {
            name: "root".to_owned(),
            parent: None,
            bone: None,
            position: DVec3::ZERO,
            flesh: None,
        };
        let mut joints = vec![root];
        let has = |bone: &Bone| !self.without.contains(&left_of(*bone));
        for bone in Bone::ALL.into_iter().filter(has) {
            let above = std::iter::successors(bone.parent(), |it| it.parent()).find(has);
            let mut parent =
                joints.iter().position(|it| it.bone == above && above.is_some()).unwrap_or(0);
            let (position, name) = (self.rest(bone), self.name(bone));
            if self.has_extras
                && matches!(left_of(bone), Bone::LeftForearm | Bone::LeftShin | Bone::LeftHand)
            {
                let middle = joints[parent].position.midpoint(position);
                let suffix = if self.naming == Naming::Rigify { ".001" } else { "_twist_01" };
                let name = format!("{}{suffix}", joints[parent].name);
                joints.push(Joint {
                    name,
                    parent: Some(parent),
                    bone: None,
                    position: middle,
                    flesh: Some((position, 0.03)),
                });
                // Unreal's twist bones are leaves, and the others' are in the chain.
                parent = if self.naming == Naming::Unreal { parent } else { joints.len() - 1 };
            }
            joints.push(Joint {
                name,
                parent: Some(parent),
                bone: Some(bone),
                position,
                flesh: Some(self.flesh(bone)),
            });
        }
        if self.has_extras {
            self.add_extras(&mut joints);
        }
        if matches!(self.naming, Naming::Numbers | Naming::Vrm(_)) {
            (0..)
                .zip(&mut joints)
                .for_each(|(index, it)| it.name = format!("Bone.{:03}", index * 37 % 211));
        }
        joints
    }

    fn flesh(&self, bone: Bone) -> (DVec3, f64) {
        let (at, next) = (self.rest(bone), || self.rest(Bone::ALL[bone as usize + 1]));
        match left_of(bone) {
            Bone::Head => (DVec3::Y * TEST_HEIGHT, 0.4 * (TEST_HEIGHT - at.y)),
            Bone::LeftHand => (at + (at - self.rest(bone.parent().unwrap())) * 0.3, 0.03),
            Bone::LeftFoot => (at.with_y(0.0), 0.05),
            Bone::LeftToe => (at + DVec3::Z * 0.07, 0.02),
            Bone::Hips | Bone::Spine | Bone::Chest | Bone::UpperChest => (next(), self.girth),
            _ => (next(), 0.04),
        }
    }

    fn add_extras(&self, joints: &mut Vec<Joint>) {
        let mut chain =
            |from: Option<Bone>, name: String, start: DVec3, step: DVec3, has_flesh: bool| {
                let Some(mut parent) = joints.iter().position(|it| it.bone == from) else { return };
                for link in 0..3 {
                    let position = start + step * f64::from(link);
                    let flesh = has_flesh.then_some((position + step, 0.008));
                    joints.push(Joint {
                        name: format!("{name}{link}"),
                        parent: Some(parent),
                        bone: None,
                        position,
                        flesh,
                    });
                    parent = joints.len() - 1;
                }
            };
        for (side, out) in [(Side::Left, 1.0), (Side::Right, -1.0)] {
            let ([.., elbow, hand], foot) = (Bone::arm(side), Bone::leg(side)[2]);
            let (wrist, along) =
                (self.rest(hand), (self.rest(hand) - self.rest(elbow)).normalize());
            for (finger, length, z) in
                [("Thumb", 0.03, 0.04), ("Index", 0.09, 0.025), ("Ring", 0.09, -0.025)]
            {
                let start = wrist + along * length + DVec3::Z * z;
                chain(Some(hand), format!("{side:?}Hand{finger}"), start, along * 0.03, true);
            }
            let by_the_ear = self.rest(Bone::Head) + dvec3(0.1 * out, 0.1, -0.05);
            chain(
                Some(Bone::Head),
                format!("{side:?}Hair"),
                by_the_ear,
                dvec3(0.03 * out, -0.35, -0.1),
                true,
            );
            chain(None, format!("ik_foot_{side:?}"), self.rest(foot), DVec3::NEG_Y * 0.05, false);
            chain(None, format!("{side:?}HandIK"), wrist, along * 0.3, false);
        }
    }

    fn name(&self, bone: Bone) -> String {
        let names = match self.naming {
            Naming::Unreal => {
                "pelvis spine_01 spine_02 spine_03 neck_01 head clavicle upperarm lowerarm hand thigh calf foot ball"
            }
            Naming::Rigify => {
                "spine spine.001 spine.002 spine.003 spine.004 spine.006 shoulder upper_arm forearm hand thigh shin foot toe"
            }
            _ => {
                "Hips Spine Spine1 Spine2 Neck Head Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase"
            }
        };
        let index = left_of(bone) as usize;
        let name = names.split(' ').nth(if index < 10 { index } else { index - 4 }).unwrap();
        let side = if index < 6 { 0 } else { 1 + usize::from(left_of(bone) != bone) };
        match self.naming {
            Naming::Unreal => format!("{name}{}", ["", "_l", "_r"][side]),
            Naming::Rigify => format!("DEF-{name}{}", ["", ".L", ".R"][side]),
            _ => format!("mixamorig:{}{name}", ["", "Left", "Right"][side]),
        }
    }

    /// A joint's transform in the file's space, with this position and this rotation from rest.
    fn global(&self, index: usize, position: DVec3, turn: DQuat) -> DAffine3 {
        let seed = index as f64 + self.arms_down;
        let axes = DQuat::from_euler(EulerRot::XYZ, seed * 1.7, (seed * 0.9).sin(), seed * 2.3);
        self.placement * DAffine3::from_rotation_translation(turn * axes, position)
    }

    fn rest_globals(&self) -> Vec<DAffine3> {
        let joints = self.joints().into_iter().enumerate();
        joints.map(|(index, it)| self.global(index, it.position, DQuat::IDENTITY)).collect()
    }

    fn saved_locals(&self) -> Vec<(DVec3, DQuat, DVec3)> {
        self.locals(
            &self.saved_in.as_ref().map_or_else(|| self.rest_globals(), |it| it.globals(self, 0)),
        )
    }

    /// Each joint's scale, rotation and translation, relative to its parent.
    fn locals(&self, globals: &[DAffine3]) -> Vec<(DVec3, DQuat, DVec3)> {
        let local = |(joint, global): (Joint, &DAffine3)| {
            joint
                .parent
                .map_or(*global, |it| globals[it].inverse() * *global)
                .to_scale_rotation_translation()
        };
        self.joints().into_iter().zip(globals).map(local).collect()
    }

    /// The corners of every triangle, in the file's space, each with its joint.
    fn corners(&self) -> Vec<(DVec3, usize)> {
        let mut corners = Vec::new();
        for (index, joint) in self.joints().into_iter().enumerate().filter(|_| self.has_mesh) {
            let Some((end, radius)) = joint.flesh else { continue };
            let along = end - joint.position;
            let x = along
                .cross(if along.z.abs() < 0.9 * along.length() { DVec3::Z } else { DVec3::X })
                .normalize();
            let z = x.cross(along).normalize();
            let corner = |bits: u8| {
                let [a, b, c] = [1, 2, 4].map(|bit| f64::from(bits & bit != 0));
                joint.position + (x * (2.0 * a - 1.0) + z * (2.0 * c - 1.0)) * radius + along * b
            };
            for [a, b, c, d] in
                [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
            {
                corners.extend(
                    [a, b, c, a, c, d]
                        .map(|it| (self.placement.transform_point3(corner(it)), index)),
                );
            }
        }
        corners
    }
}

fn left_of(bone: Bone) -> Bone {
    let is_right = [Bone::arm(Side::Right), Bone::leg(Side::Right)].concat().contains(&bone);
    if is_right { Bone::ALL[bone as usize - 4] } else { bone }
}
