//! The `.rig` file: which of a model's bones and clips are which.

use footwork_controller::{
    files::{InvalidValue, RonFile},
    schema::{Described, described},
};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{
    Bone, PerBone,
    humanoid::{Axes, Measurements},
    skeleton::SIDES,
};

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
        /// Whether the mannequin's clips play wherever `clips` names none.
        #[serde(default)]
        borrow: bool = false,
        /// The model's up direction, in its own axes.
        #[serde(default = "up")]
        up: DVec3 ["", -1.0..=1.0] = up(),
        /// The direction that it faces.
        #[serde(default = "forward")]
        forward: DVec3 ["", -1.0..=1.0] = forward(),
        /// The point of the floor between its feet.
        #[serde(default)]
        origin: DVec3 ["", -10000000.0..=10000000.0] = DVec3::ZERO,
        /// The length that is fitted to the standing capsule.
        pub(super) height: f64 ["", 0.001..=100000.0],
        /// The point between the eyes: to the left of the origin, above it, and ahead of it.
        pub(super) eyes: DVec3 ["", -100000.0..=100000.0],
        /// From under the ankle to the back of the heel.
        pub(super) heel: f64 ["", 0.0..=100000.0],
        /// From the toe joint to the end of the foot.
        pub(super) toes: f64 ["", 0.0..=100000.0],
        /// How much further out the arms hang in clips from another skeleton, to clear the body.
        #[serde(default)]
        pub(super) arm_spread: f64 ["deg", -10.0..=70.0] = 0.0,
        /// Nodes that are not drawn.
        #[serde(default)]
        pub(super) hide: Vec<String> = [0; 0].as_slice(),
        /// The model's name for each bone.
        pub(super) bones: BoneNames,
        /// The files' name for each clip.
        #[serde(default)]
        pub(super) clips: ClipNames,
    }
}

fn version() -> u32 {
    VERSION
}

fn up() -> DVec3 {
    DVec3::Y
}

fn forward() -> DVec3 {
    DVec3::Z
}

impl RigMap {
    /// A map that names no standing clips could do nothing else.
    pub(super) fn borrows(&self) -> bool {
        self.borrow || self.clips.standing.is_none()
    }

    pub(super) fn axes(&self) -> Axes {
        Axes { up: self.up, forward: self.forward }
    }

    pub(super) fn measurements(&self) -> Measurements {
        let Self { origin, height, eyes, heel, toes, arm_spread, .. } = *self;
        Measurements { origin, height, eyes, heel, toes, arm_spread }
    }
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
        hand: Option<String>,
        /// From the hip joint.
        thigh: String,
        /// From the knee.
        shin: String,
        /// From the ankle.
        foot: Option<String>,
        /// From the ball of the foot.
        toe: Option<String>,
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
            let arm = [shoulder.as_ref(), Some(upper_arm), Some(forearm), hand.as_ref()];
            let given =
                arm.into_iter().chain([Some(thigh), Some(shin), foot.as_ref(), toe.as_ref()]);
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
        pub idle: Option<String>,
        /// Loops at a steady speed, with root motion or in place.
        pub cycles: Option<Vec<String>>,
        /// Starts, stops and turns.
        pub moves: Option<Vec<String>>,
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
    pub(super) struct EventName {
        /// What scripts are told.
        pub name: String,
        /// From the start of the clip.
        pub at: f64 ["s", 0.0..=3600.0],
    }
}

described! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct ScriptClipNames {
        /// The clip. Unless it is given a `name`, `*` stands for any text.
        pub clip: String,
        /// What scripts call it, if not by its own name.
        pub name: Option<String>,
        /// The moments that scripts are told of.
        #[serde(default)]
        pub events: Vec<EventName> = [0; 0].as_slice(),
    }
}

described! {
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(super) struct ClipNames {
        /// Upright. In a list, `*` stands for any text.
        pub standing: Option<GaitNames>,
        /// Crouched.
        pub crouched: Option<GaitNames>,
        /// A loop in the air.
        pub fall: Option<String>,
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
        /// The clips that scripts can play.
        #[serde(default)]
        pub scripts: Vec<ScriptClipNames> = [0; 0].as_slice(),
    }
}

impl RonFile for RigMap {
    const EXTENSION: &'static str = super::Rig::EXTENSION;

    fn validate(&self) -> Result<(), InvalidValue> {
        let (within, height) = (InvalidValue::within, self.height);
        let must = format!("{VERSION}; a newer Footwork wrote this file");
        InvalidValue::unless(self.version == VERSION, "version", self.version.into(), must)?;
        within("height", height, 0.001, 100_000.0)?;
        within("eyes", self.eyes.y, height / 4.0, height)?;
        within("eyes", self.eyes.with_y(0.0).length(), 0.0, height / 4.0)?;
        within("heel", self.heel, 0.0, height / 8.0)?;
        within("toes", self.toes, 0.0, height / 8.0)?;
        InvalidValue::unless(self.up != DVec3::ZERO, "up", 0.0, "a direction")?;
        let across = self.up.normalize_or_zero().cross(self.forward.normalize_or_zero()).length();
        InvalidValue::unless(
            across > 0.7,
            "forward",
            across.asin().to_degrees(),
            "at 90 degrees to `up`",
        )?;
        self.is_in_range()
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
