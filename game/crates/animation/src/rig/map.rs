//! The `.rig` file: which of a model's bones and clips are which.

use footwork_controller::{
    files::{InvalidValue, RonFile},
    schema::described,
};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Bone, PerBone, skeleton::SIDES};

/// The version of the format that is written and read.
const VERSION: u32 = 1;

described! {
    /// A character's files and names. Lengths are in the model's own units, at rest.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[doc(hidden)]
    pub struct RigMap {
        /// The version of the file format.
        #[serde(default = "version")]
        version: u32 ["", 1.0..=1.0] = VERSION,
        /// The skinned mesh, with any clips.
        pub(super) model: String [".glb"],
        /// Further files of clips.
        #[serde(default)]
        pub(super) clip_files: Vec<String> [".glb"] = [0; 0].as_slice(),
        /// The length that is fitted to the standing capsule.
        pub(super) height: f64 ["", 0.001..=100000.0],
        /// The point between the eyes.
        pub(super) eyes: DVec3 ["", -100000.0..=100000.0],
        /// From under the ankle to the back of the heel.
        pub(super) heel: f64 ["", 0.0..=100000.0],
        /// From the toe joint to the end of the foot.
        pub(super) toes: f64 ["", 0.0..=100000.0],
        /// The model's name for each bone.
        pub(super) bones: BoneNames,
        /// The files' name for each clip.
        pub(super) clips: ClipNames,
    }
}

fn version() -> u32 {
    VERSION
}

described! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct BoneNames {
        /// The bone that carries a clip's root motion.
        pub root: Option<String>,
        /// The pelvis.
        hips: String,
        /// The lowest of the back.
        spine: String,
        /// The middle of the back.
        chest: Option<String>,
        /// Between the shoulders.
        upper_chest: Option<String>,
        /// Hidden in first person, with all above it.
        neck: Option<String>,
        /// It turns with the look.
        head: String,
        /// The left arm and leg.
        left: LimbNames,
        /// The right arm and leg.
        right: LimbNames,
    }
}

described! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct LimbNames {
        /// The collarbone.
        shoulder: Option<String>,
        /// From the shoulder joint.
        upper_arm: String,
        /// From the elbow.
        forearm: String,
        /// From the wrist.
        hand: String,
        /// From the hip joint.
        thigh: String,
        /// From the knee.
        shin: String,
        /// From the ankle.
        foot: String,
        /// From the ball of the foot.
        toe: String,
    }
}

impl BoneNames {
    pub(crate) fn per_bone(&self) -> PerBone<Option<&str>> {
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

described! {
    /// The clips that motion matching searches in one stance. In a list, `*` stands for any text.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct GaitNames {
        /// At rest.
        pub idle: String,
        /// Loops at a steady speed.
        pub cycles: Vec<String>,
        /// Starts, stops and turns.
        #[serde(default)]
        pub moves: Vec<String> = [0; 0].as_slice(),
    }
}

described! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct WallNames {
        /// Meeting the wall.
        pub enter: Option<String>,
        /// Running on it.
        pub cycle: String,
        /// Coming off it.
        pub peel: Option<String>,
    }
}

described! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct ClipNames {
        /// Upright. In a list, `*` stands for any text.
        pub standing: GaitNames,
        /// Crouched.
        pub crouched: Option<GaitNames>,
        /// A loop in the air.
        pub fall: String,
        /// From standing.
        pub jump: Option<String>,
        /// From a run.
        pub leap: Option<String>,
        /// After a short fall.
        pub soft_landing: Option<String>,
        /// After a long one.
        pub hard_landing: Option<String>,
        /// A dodge ahead.
        pub dodge_forward: Option<String>,
        /// A dodge backwards.
        pub dodge_back: Option<String>,
        /// A dodge to the left, which is mirrored for the right.
        pub dodge_left: Option<String>,
        /// The arms under a load.
        pub carry: Option<String>,
        /// While downed.
        pub downed: Option<String>,
        /// With a wall on the left.
        pub wall_left: Option<WallNames>,
        /// With a wall on the right.
        pub wall_right: Option<WallNames>,
        /// From one wall to the other.
        pub dash: Option<String>,
    }
}

impl RonFile for RigMap {
    const EXTENSION: &'static str = super::Rig::EXTENSION;

    fn validate(&self) -> Result<(), InvalidValue> {
        let (within, height) = (InvalidValue::within, self.height);
        let must = format!("{VERSION}; a newer Footwork wrote this file");
        InvalidValue::unless(self.version == VERSION, "version", self.version.into(), must)?;
        within("height", height, 0.001, 100_000.0)?;
        within("eyes", self.eyes.y, height / 2.0, height)?;
        within("eyes", self.eyes.with_y(0.0).length(), 0.0, height / 4.0)?;
        within("heel", self.heel, 0.0, height / 8.0)?;
        within("toes", self.toes, 0.0, height / 8.0)
    }
}

/// Whether `name` matches `pattern`, in which each `*` stands for any text.
pub(super) fn glob_match(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    let after = |inner| {
        middle.split('*').try_fold(inner, |left: &str, part| Some(left.split_once(part)?.1))
    };
    inner.and_then(after).is_some()
}
