//! Finding a humanoid in any skeleton: which node is which bone, which way it stands, and its size.

mod measure;
mod names;
mod shape;
mod survey;
mod torso;

use footwork_controller::movement::Side;
use footwork_model::ModelFile;
use glam::{DMat3, DQuat, DVec3};
pub(crate) use measure::Measurements;
pub(crate) use names::words;
pub(crate) use survey::Survey;

use crate::{Bone, PerBone, skeleton::SIDES};

/// A model's node for each bone that it has.
pub(crate) type BoneNodes = PerBone<Option<usize>>;

/// Each way up, with the likeliest first.
const AXES: [DVec3; 6] = [DVec3::Y, DVec3::Z, DVec3::NEG_Z, DVec3::X, DVec3::NEG_X, DVec3::NEG_Y];

/// A humanoid's back and legs are within this many degrees of one line.
const MAX_STOOP: f64 = 45.0;

/// Left and right limbs differ in length by no more than this ratio.
const MAX_ASYMMETRY: f64 = 1.25;

/// A facing that is within this many degrees of an axis is along it.
const SQUARE: f64 = 10.0;

/// Where the limbs' bones were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    VrmTable,
    Names,
    Shape,
}

/// Which way a model stands, in its own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axes {
    pub up: DVec3,
    pub forward: DVec3,
}

impl Axes {
    /// The rotation to Y up, Z forwards and X to the left.
    pub fn to_upright(self) -> DQuat {
        let (up, left) = (self.up.normalize(), self.up.cross(self.forward).normalize());
        DQuat::from_mat3(&DMat3::from_cols(left, up, left.cross(up)).transpose())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Humanoid {
    pub bones: BoneNodes,
    /// A joint on the floor that the hips hang from.
    pub root: Option<usize>,
    pub axes: Axes,
    pub evidence: Evidence,
    /// What a person should look at.
    pub doubts: Vec<String>,
}

impl Humanoid {
    /// The error says why the model is no humanoid.
    pub fn find(file: &ModelFile, survey: &Survey) -> Result<Self, String> {
        survey.check_size()?;
        let named = [
            (Evidence::VrmTable, names::from_vrm_table(&file.vrm_bones)),
            (Evidence::Names, names::from_node_names(survey)),
        ];
        match named.into_iter().find(|(_, bones)| has_limbs(bones)) {
            Some((evidence, bones)) => Self::around_limbs(survey, bones, evidence),
            None => Self::by_shape(survey),
        }
    }

    /// Tries each way up. Of those that fail, the one that got furthest gives the reason.
    fn by_shape(survey: &Survey) -> Result<Self, String> {
        let sideways = |up: DVec3| DVec3::AXES.into_iter().filter(move |it| it.dot(up) == 0.0);
        let tries = AXES.into_iter().flat_map(|up| sideways(up).map(move |left| (up, left)));
        let mut reason = None;
        for bones in tries.filter_map(|(up, left)| shape::find_limbs(survey, up, left)) {
            match Self::around_limbs(survey, bones, Evidence::Shape) {
                Ok(humanoid) => return Ok(humanoid),
                Err(cause) => reason = reason.or(Some(cause)),
            }
        }
        Err(reason.unwrap_or_else(|| {
            "neither the names nor the shape of its skeleton show two legs and two arms, each with a middle joint".to_owned()
        }))
    }

    fn around_limbs(
        survey: &Survey,
        mut bones: BoneNodes,
        evidence: Evidence,
    ) -> Result<Self, String> {
        let up = up_of(survey, &bones)?;
        if evidence != Evidence::VrmTable
            || bones[Bone::Head].is_none()
            || bones[Bone::Spine].is_none()
        {
            torso::find(survey, &mut bones, up)?;
        }
        torso::spread_spine(&mut bones);
        let mut humanoid = Self::of_bones(survey, bones, evidence)?;
        if evidence == Evidence::Shape {
            let doubt = "the bones' names follow no convention that is known, so they were chosen by shape. Check the limbs above, since wings or a long skirt can mislead";
            humanoid.doubts.insert(0, doubt.to_owned());
        }
        Ok(humanoid)
    }

    /// The same for bones that are all known.
    pub fn of_bones(
        survey: &Survey,
        mut bones: BoneNodes,
        evidence: Evidence,
    ) -> Result<Self, String> {
        let (up, mut doubts) = (up_of(survey, &bones)?, Vec::new());
        match check_proportions(survey, &bones) {
            Err(cause) if evidence == Evidence::Shape => return Err(cause),
            checked => doubts.extend(checked.err()),
        }
        let [left, right] = SIDES.map(|side| survey.joint(&bones, Bone::leg(side)[0]));
        let across = (left - right).reject_from(up).try_normalize();
        let mut forward = squared(across.ok_or("its hip joints are in one place")?.cross(up));
        let toes = toe_direction(survey, &bones, forward);
        // With no feet to go by, glTF's and FBX's own front is +Z, or -Y where Z is up.
        let usual = forward.dot(DVec3::Z - DVec3::Y);
        if toes.unwrap_or(if evidence == Evidence::Shape { usual } else { 1.0 }) < 0.0 {
            (bones, forward) = (PerBone::from_fn(|bone| bones[bone.opposite()]), -forward);
            if evidence != Evidence::Shape {
                doubts.push(
                    "the feet point the other way from the names, so left and right were exchanged"
                        .to_owned(),
                );
            }
        }
        if toes.is_none() && evidence == Evidence::Shape {
            doubts.push("nothing shows which way it faces. If it walks backwards, reverse `forward`, and exchange `left` and `right`".to_owned());
        }
        let hips = bones[Bone::Hips].ok_or("it has no hips")?;
        let lowest = survey.joint(&bones, Bone::LeftShin).dot(up);
        let is_root =
            |&node: &usize| survey.is_bone(node) && survey.position(node).dot(up) < lowest;
        let root = survey.nodes.ancestry(hips).skip(1).find(is_root);
        Ok(Self { bones, root, axes: Axes { up, forward: forward + 0.0 }, evidence, doubts })
    }
}

fn has_limbs(bones: &BoneNodes) -> bool {
    let needed = |side| [&Bone::arm(side)[1..3], &Bone::leg(side)[..2]].concat();
    SIDES.into_iter().flat_map(needed).all(|bone| bones[bone].is_some())
}

/// The axis that runs from the knees to the shoulders.
fn up_of(survey: &Survey, bones: &BoneNodes) -> Result<DVec3, String> {
    let middle =
        |bone: Bone| survey.joint(bones, bone).midpoint(survey.joint(bones, bone.opposite()));
    let ankle = if bones[Bone::LeftFoot].is_some() { Bone::LeftFoot } else { Bone::LeftShin };
    let [low, hip, shoulder] = [ankle, Bone::LeftThigh, Bone::LeftUpperArm].map(middle);
    let stoop = (hip - low).angle_between(shoulder - hip).to_degrees();
    if stoop < MAX_STOOP {
        Ok(nearest_axis(shoulder - low))
    } else {
        Err(format!(
            "it does not stand upright on two legs: its back is at {stoop:.0} degrees to them"
        ))
    }
}

fn nearest_axis(direction: DVec3) -> DVec3 {
    AXES.into_iter()
        .max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
        .unwrap_or(DVec3::Y)
}

fn squared(direction: DVec3) -> DVec3 {
    let axis = nearest_axis(direction);
    if axis.angle_between(direction).to_degrees() < SQUARE { axis } else { direction }
}

fn check_proportions(survey: &Survey, bones: &BoneNodes) -> Result<(), String> {
    for (limbs, upper) in [("legs", Bone::LeftThigh), ("arms", Bone::LeftUpperArm)] {
        let [left, right] = [upper, upper.opposite()].map(|bone| {
            survey.joint(bones, bone).distance(survey.joint(bones, Bone::ALL[bone as usize + 1]))
        });
        if !(left < right * MAX_ASYMMETRY && right < left * MAX_ASYMMETRY) {
            return Err(format!("its {limbs} are not of one length"));
        }
    }
    Ok(())
}

/// Positive if the feet point along `forward`; `None` if they show nothing.
fn toe_direction(survey: &Survey, bones: &BoneNodes, forward: DVec3) -> Option<f64> {
    let of_side = |side: Side| {
        let [thigh, _, foot, _] = Bone::leg(side).map(|bone| bones[bone]);
        let (foot, hip) = (foot?, survey.position(thigh?));
        let below = (0..survey.nodes.len()).filter(|&it| survey.nodes.is_under(it, foot));
        let ankle = survey.position(foot);
        let points =
            below.flat_map(|it| survey.vertices(it).iter().copied().chain([survey.position(it)]));
        let along = points.map(|it| (it - ankle).dot(forward));
        let [back, front] = along.fold([0.0_f64; 2], |[low, high], it| [low.min(it), high.max(it)]);
        Some((back + front) / hip.distance(ankle))
    };
    SIDES.into_iter().map(of_side).sum::<Option<f64>>().filter(|it| it.abs() > 0.05)
}
