//! The `.rig` file: which of a model's bones and clips are which.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{
    animation::{Bone, PerBone, skeleton::SIDES},
    files::{InvalidValue, RonFile},
};

/// The version of the format that is written and read.
const VERSION: u32 = 1;

/// A character's files and names. Lengths are in the model's own units, at rest.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RigMap {
    #[serde(default = "version")]
    version: u32,
    pub model: String,
    #[serde(default)]
    pub clip_files: Vec<String>,
    /// The length that is fitted to the standing capsule.
    pub height: f64,
    pub eyes: DVec3,
    /// From under the ankle to the back of the heel.
    pub heel: f64,
    /// From the toe joint to the end of the foot.
    pub toes: f64,
    pub bones: BoneNames,
    pub clips: ClipNames,
}

fn version() -> u32 {
    VERSION
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BoneNames {
    pub root: Option<String>,
    hips: String,
    spine: String,
    chest: Option<String>,
    upper_chest: Option<String>,
    neck: Option<String>,
    head: String,
    left: LimbNames,
    right: LimbNames,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LimbNames {
    shoulder: Option<String>,
    upper_arm: String,
    forearm: String,
    hand: String,
    thigh: String,
    shin: String,
    foot: String,
    toe: String,
}

impl BoneNames {
    pub fn per_bone(&self) -> PerBone<Option<&str>> {
        let mut names = PerBone::from_fn(|bone| match bone {
            Bone::Hips => Some(self.hips.as_str()),
            Bone::Spine => Some(self.spine.as_str()),
            Bone::Chest => self.chest.as_deref(),
            Bone::UpperChest => self.upper_chest.as_deref(),
            Bone::Neck => self.neck.as_deref(),
            Bone::Head => Some(self.head.as_str()),
            _ => None,
        });
        for (side, limbs) in SIDES.into_iter().zip([&self.left, &self.right]) {
            let LimbNames { shoulder, upper_arm, forearm, hand, thigh, shin, foot, toe } = limbs;
            let needed = [upper_arm, forearm, hand, thigh, shin, foot, toe];
            let given = std::iter::once(shoulder.as_ref()).chain(needed.map(Some));
            for (bone, name) in Bone::arm(side).into_iter().chain(Bone::leg(side)).zip(given) {
                names[bone] = name.map(String::as_str);
            }
        }
        names
    }
}

/// The clips that motion matching searches in one stance. In a list, `*` stands for any text.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GaitNames {
    pub idle: String,
    pub cycles: Vec<String>,
    #[serde(default)]
    pub moves: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WallNames {
    pub enter: Option<String>,
    pub cycle: String,
    pub peel: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClipNames {
    pub standing: GaitNames,
    pub crouched: Option<GaitNames>,
    pub fall: String,
    pub jump: Option<String>,
    pub leap: Option<String>,
    pub soft_landing: Option<String>,
    pub hard_landing: Option<String>,
    pub dodge_forward: Option<String>,
    pub dodge_back: Option<String>,
    pub dodge_left: Option<String>,
    pub carry: Option<String>,
    pub downed: Option<String>,
    pub wall_left: Option<WallNames>,
    pub wall_right: Option<WallNames>,
    pub dash: Option<String>,
}

impl RonFile for RigMap {
    const EXTENSION: &'static str = super::Rig::EXTENSION;

    fn validate(&self) -> Result<(), InvalidValue> {
        let (within, height) = (InvalidValue::within, self.height);
        let must = format_args!("{VERSION}; a newer Footwork wrote this file");
        InvalidValue::unless(self.version == VERSION, "version", self.version.into(), must)?;
        within("height", height, 0.001, 100_000.0)?;
        within("eyes", self.eyes.y, height / 2.0, height)?;
        within("eyes", self.eyes.with_y(0.0).length(), 0.0, height / 4.0)?;
        within("heel", self.heel, 0.0, height / 8.0)?;
        within("toes", self.toes, 0.0, height / 8.0)
    }
}

/// Whether `name` fits `pattern`, in which each `*` stands for any text.
pub(super) fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    let after = |inner| {
        middle.split('*').try_fold(inner, |left: &str, part| Some(left.split_once(part)?.1))
    };
    inner.and_then(after).is_some()
}
