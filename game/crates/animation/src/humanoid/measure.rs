//! A humanoid's size, eyes and feet, from its mesh. With no mesh, from usual human proportions.

use footwork_controller::math::{cos, flat, sin};
use glam::DVec3;

use super::{Humanoid, Survey, names::PlainName};
use crate::{Bone, PerBone};

/// The head joint's height as a fraction of the whole, and the eyes' of the way from there to the top.
const HEAD_HEIGHT: f64 = 0.875;
const EYE_HEIGHT: f64 = 0.3;

/// The ankle's height as a fraction of the hip joint's above it. A model that has no mesh stands on
/// its origin if its ankles are no higher than the second of these.
const ANKLE_HEIGHT: f64 = 0.09;
const MAX_ANKLE_HEIGHT: f64 = 0.45;

/// The model's own origin is kept if it is this near the feet, as fractions of the height: sideways,
/// and up or down.
const NEAR_ORIGIN: [f64; 2] = [0.06, 0.004];

/// The mannequin's arms hang this many degrees from its sides. No arm is held out by over the second.
const MANNEQUIN_ARMS: u32 = 8;
const MAX_ARMS: u32 = 55;

/// The numbers of a rig map. Lengths are in the model's units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measurements {
    /// The point of the floor between the feet, in the model's own axes.
    pub origin: DVec3,
    pub height: f64,
    /// From the origin, upright.
    pub eyes: DVec3,
    pub heel: f64,
    pub toes: f64,
    pub arm_spread: f64,
}

/// A humanoid's joints, and the vertices that follow each, turned upright.
struct Figure {
    joints: PerBone<DVec3>,
    vertices: [Vec<DVec3>; Bone::ALL.len()],
}

impl Measurements {
    pub fn of(humanoid: &Humanoid, survey: &Survey) -> Self {
        let (figure, turn) = (Figure::of(humanoid, survey), humanoid.axes.to_upright());
        let floor = figure.floor(humanoid.bones[Bone::LeftFoot].is_some());
        let head = figure.joints[Bone::Head];
        let top =
            most(figure.skin(&[Bone::Neck, Bone::Head]).map(|it| it.y)).filter(|&it| it > head.y);
        let top = top.unwrap_or(floor + (head.y - floor) / HEAD_HEIGHT);
        let between = flat(figure.joints[Bone::LeftFoot].midpoint(figure.joints[Bone::RightFoot]));
        let is_far =
            |distance: f64, axis: usize| f64::from(distance > NEAR_ORIGIN[axis] * (top - floor));
        let origin =
            between * is_far(between.length(), 0) + DVec3::Y * floor * is_far(floor.abs(), 1);
        let height = top - origin.y;

        let is_eye = |&it: &usize| {
            let name = PlainName::of(&survey.nodes[it].name);
            name.side.is_some() && ["eye", "faceeye", "adjfaceeye"].contains(&name.text.as_str())
        };
        let eye = (0..survey.nodes.len()).filter(is_eye).map(|it| (turn * survey.position(it)).y);
        let eye = most(eye).filter(|it| (head.y..top).contains(it));
        let eye = eye.unwrap_or(head.y + EYE_HEIGHT * (top - head.y));
        let face =
            figure.skin(&[Bone::Head]).filter(|it| (it.y - eye).abs() < 0.35 * (top - head.y));
        let front = most(face.map(|it| 0.85 * (it.z - head.z))).unwrap_or(0.055 * height) + head.z;

        let [heel, toes] =
            figure.foot(humanoid).map(|it| it.unwrap_or(0.035 * height).clamp(0.0, 0.12 * height));
        Self {
            origin: turn.inverse() * origin,
            height,
            eyes: DVec3::new(0.0, eye - origin.y, (front - origin.z).clamp(0.0, 0.24 * height)),
            heel,
            toes,
            arm_spread: figure.arm_spread(),
        }
    }
}

fn most(values: impl Iterator<Item = f64>) -> Option<f64> {
    values.reduce(f64::max)
}

impl Figure {
    fn of(humanoid: &Humanoid, survey: &Survey) -> Self {
        let (bones, turn) = (&humanoid.bones, humanoid.axes.to_upright());
        let mut vertices: [Vec<_>; Bone::ALL.len()] = Default::default();
        for node in survey.bones() {
            let bone_at = |node| Bone::ALL.into_iter().find(|&it| bones[it] == Some(node));
            if let Some(bone) = survey.nodes.ancestry(node).find_map(bone_at) {
                vertices[bone as usize].extend(survey.vertices(node).iter().map(|&it| turn * it));
            }
        }
        Self { joints: PerBone::from_fn(|bone| turn * survey.joint(bones, bone)), vertices }
    }

    fn skin(&self, bones: &[Bone]) -> impl Iterator<Item = DVec3> {
        bones.iter().flat_map(|&bone| &self.vertices[bone as usize]).copied()
    }

    fn floor(&self, has_feet: bool) -> f64 {
        let [hip, knee, ankle, _] =
            Bone::leg(footwork_controller::movement::Side::Left).map(|it| self.joints[it].y);
        let ankle = if has_feet { ankle } else { knee - 0.9 * (hip - knee) };
        let soles = self.skin(&[Bone::LeftShin, Bone::LeftFoot, Bone::LeftToe]);
        let lowest = soles.map(|it| it.y).reduce(f64::min).filter(|&it| it < ankle || !has_feet);
        let is_on_origin = (0.0..MAX_ANKLE_HEIGHT).contains(&(ankle / (hip - ankle)));
        lowest.unwrap_or(if is_on_origin { 0.0 } else { ankle - ANKLE_HEIGHT * (hip - ankle) })
    }

    /// How far the sole reaches behind the ankle, and ahead of the toe joint.
    fn foot(&self, humanoid: &Humanoid) -> [Option<f64>; 2] {
        let (ankle, toe) = (self.joints[Bone::LeftFoot], self.joints[Bone::LeftToe]);
        let ahead = flat(toe - ankle).normalize_or(DVec3::Z);
        let has_foot = humanoid.bones[Bone::LeftFoot].is_some();
        let sole = || {
            self.skin(&[Bone::LeftShin, Bone::LeftFoot, Bone::LeftToe]).filter(|it| it.y < ankle.y)
        };
        let reach = |from: DVec3, along: DVec3| most(sole().map(|it| (it - from).dot(along)));
        // The end of a leg with no foot is taken to be round.
        [reach(ankle, -ahead), reach(toe, ahead)]
            .map(|it| it.map(|it| if has_foot { it } else { it / 2.0 }))
    }

    /// How many degrees further out than the mannequin's a hanging arm must be, to clear the body.
    fn arm_spread(&self) -> f64 {
        let [shoulder, elbow, wrist] =
            [Bone::LeftUpperArm, Bone::LeftForearm, Bone::LeftHand].map(|it| self.joints[it]);
        let upper = shoulder.distance(elbow);
        let along = (wrist - elbow).try_normalize().unwrap_or((elbow - shoulder) / upper);
        let radii =
            self.skin(&[Bone::LeftForearm]).map(|it| (it - elbow).reject_from(along).length());
        let radius =
            radii.sum::<f64>() / self.vertices[Bone::LeftForearm as usize].len().max(1) as f64;
        let body = [Bone::Hips, Bone::Spine, Bone::Chest, Bone::UpperChest, Bone::LeftThigh];
        let is_clear = |degrees: f64, length: f64| {
            let point = shoulder + DVec3::new(sin(degrees), -cos(degrees), 0.0) * length;
            let is_beside = |it: &DVec3| (it.y - point.y).abs() < 0.35 * upper;
            self.skin(&body).filter(is_beside).all(|it| it.x < point.x - radius)
        };
        let is_enough =
            |&it: &u32| [1.0, 1.5, 2.0].into_iter().all(|part| is_clear(it.into(), part * upper));
        ((MANNEQUIN_ARMS..MAX_ARMS).find(is_enough).unwrap_or(MAX_ARMS) - MANNEQUIN_ARMS).into()
    }
}
