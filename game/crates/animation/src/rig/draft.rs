//! Writing a rig map for any humanoid model.

use std::{fmt::Write, path::Path};

use footwork_controller::{files::FileError, schema::written};
use footwork_model::{Meshes, ModelFile, Part};
use glam::DVec3;

use super::{
    Rig,
    clip_guess::{ClipChoice, ClipGuess},
};
use crate::{
    Bone,
    humanoid::{Evidence, Humanoid, Measurements, Survey},
    skeleton::SIDES,
};

/// Legs shorter than this fraction of the height are worth a word. The mannequin's are 0.5.
const SHORT_LEGS: f64 = 0.3;

/// A rig map that was worked out from a model.
#[derive(Debug)]
#[doc(hidden)]
pub struct RigDraft {
    /// The `.rig` file.
    pub text: String,
    /// What was chosen, as pairs of a subject and the choice.
    pub choices: Vec<[String; 2]>,
    /// What a person should look at.
    pub doubts: Vec<String>,
}

/// What to make a rig map of.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct DraftRequest<'a> {
    pub model: &'a Path,
    pub clip_files: &'a [std::path::PathBuf],
    /// Whether clips that are named like locomotion replace the mannequin's.
    pub use_own_clips: bool,
    /// Where the map will be. Its paths are relative to that.
    pub output: &'a Path,
}

impl RigDraft {
    pub fn new(request: DraftRequest) -> Result<Self, FileError> {
        let file = ModelFile::load(request.model)?;
        let meshes = file.meshes()?;
        let humanoid =
            Humanoid::find(&file, &Survey::new(&file.nodes, &meshes.parts)).map_err(|cause| {
                FileError::new(&file.path, format_args!("is not a humanoid: {cause}"))
            })?;
        let held = held_props(&file, &meshes, &humanoid);
        let body =
            meshes.parts.iter().filter(|part| held.iter().all(|it| !it.contains(&part.node)));
        let size = Measurements::of(&humanoid, &Survey::new(&file.nodes, body));
        // Several things in one hand are alternatives, and cannot all be held at once.
        let has_alternatives = held.iter().any(|it| it.len() > 1);
        let hidden = held.concat().into_iter().filter(|_| has_alternatives);
        let hidden: Vec<_> = hidden.map(|it| file.nodes[it].name.as_str()).collect();

        let others = request
            .clip_files
            .iter()
            .map(|it| ModelFile::load(it))
            .collect::<Result<Vec<_>, _>>()?;
        let clips = ClipGuess::among([&file].into_iter().chain(&others));
        let choice = if request.use_own_clips { ClipChoice::Own } else { ClipChoice::Borrowed };
        let subject = Subject { file: &file, humanoid: &humanoid, size, hidden: &hidden };
        let mut draft = Self {
            text: subject.text(&request, &clips.text(choice)),
            choices: subject.choices(),
            doubts: subject.doubts(&meshes),
        };
        draft.choices.push(["motion".to_owned(), clips.summary(choice)]);
        Ok(draft)
    }

    /// The rig that it describes, if it were the file at `path`.
    pub fn rig(&self, path: &Path) -> Result<Rig, FileError> {
        Rig::from_text(&self.text, path)
    }
}

/// For each hand, the nodes of the rigid meshes that hang from it or from a slot on it, and reach
/// further than a glove would.
fn held_props(file: &ModelFile, meshes: &Meshes, humanoid: &Humanoid) -> [Vec<usize>; 2] {
    let is_skinned = |part: &Part| part.influences.is_some();
    SIDES.map(|side| {
        let Some(hand) =
            humanoid.bones[Bone::arm(side)[3]].filter(|_| meshes.parts.iter().any(is_skinned))
        else {
            return Vec::new();
        };
        let [_, _, elbow, wrist] =
            Bone::arm(side).map(|it| humanoid.bones[it].map(|it| file.nodes[it].rest.translation));
        let (elbow, wrist) = elbow.zip(wrist).unwrap_or_default();
        let is_large = |part: &Part| {
            part.positions.iter().any(|it| it.distance(wrist) > elbow.distance(wrist))
        };
        let rigid =
            meshes.parts.iter().filter(|it| !is_skinned(it) && is_large(it)).map(|it| it.node);
        let mut nodes: Vec<_> = rigid.filter(|&it| file.nodes.is_under(it, hand)).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    })
}

struct Subject<'a> {
    file: &'a ModelFile,
    humanoid: &'a Humanoid,
    size: Measurements,
    hidden: &'a [&'a str],
}

impl Subject<'_> {
    fn name(&self, bone: Bone) -> Option<&str> {
        self.humanoid.bones[bone].map(|it| self.file.nodes[it].name.as_str())
    }

    /// A length, to a ten-thousandth of the height.
    fn length(&self, value: f64) -> String {
        let digits = (4.0 - self.size.height.log10()).max(0.0) as usize;
        let rounded: f64 = format!("{value:.digits$}").parse().unwrap_or(value);
        (rounded + 0.0).to_string()
    }

    fn point(&self, point: DVec3) -> String {
        format!("({})", point.to_array().map(|it| self.length(it)).join(", "))
    }

    fn text(&self, request: &DraftRequest, clips: &str) -> String {
        let (size, axes) = (&self.size, self.humanoid.axes);
        let path = |file: &Path| written(&relative(file, request.output));
        let direction = |it: DVec3| {
            format!(
                "({})",
                it.to_array().map(|it| ((it * 1e4).round() / 1e4 + 0.0).to_string()).join(", ")
            )
        };
        let mut fields = vec![("version", "1".to_owned()), ("model", path(request.model))];
        if !request.clip_files.is_empty() {
            let paths: Vec<_> = request.clip_files.iter().map(|it| path(it)).collect();
            fields.push(("clip_files", format!("[{}]", paths.join(", "))));
        }
        fields.extend([
            ("borrow", "true".to_owned()),
            ("up", direction(axes.up)),
            ("forward", direction(axes.forward)),
            ("origin", self.point(size.origin)),
            ("height", self.length(size.height)),
            ("eyes", self.point(size.eyes)),
            ("heel", self.length(size.heel)),
            ("toes", self.length(size.toes)),
            ("arm_spread", size.arm_spread.to_string()),
            ("hide", written(&self.hidden)),
            ("bones", self.bones_text()),
            ("clips", format!("(\n{clips}    )")),
        ]);
        let start = "// Which of a model's bones and clips are which. docs/characters.md describes each field.\n(\n";
        fields
            .iter()
            .fold(start.to_owned(), |text, (name, value)| format!("{text}    {name}: {value},\n"))
            + ")\n"
    }

    fn bones_text(&self) -> String {
        let field =
            |bone: Bone| Some(format!("{}: {},", field_name(bone), written(&self.name(bone)?)));
        let root =
            self.humanoid.root.map(|it| format!("root: {},", written(&self.file.nodes[it].name)));
        let spine = root
            .into_iter()
            .chain(Bone::ALL.into_iter().filter(|it| it.is_spine()).filter_map(field));
        let mut text = spine.fold("(\n".to_owned(), |text, line| format!("{text}        {line}\n"));
        for (side, name) in SIDES.into_iter().zip(["left", "right"]) {
            let [arm, leg] = [Bone::arm(side), Bone::leg(side)]
                .map(|it| Vec::from_iter(it.into_iter().filter_map(field)).join(" "));
            writeln!(text, "        {name}: (\n            {arm}\n            {leg}\n        ),")
                .ok();
        }
        text + "    )"
    }

    fn choices(&self) -> Vec<[String; 2]> {
        let (size, axes) = (&self.size, self.humanoid.axes);
        let evidence = match self.humanoid.evidence {
            Evidence::VrmTable => "the file's VRM table",
            Evidence::Names => "their names",
            Evidence::Shape => "the skeleton's shape",
        };
        let used = Bone::ALL.into_iter().filter(|&it| self.name(it).is_some()).count();
        let joints = self.file.nodes.iter().filter(|it| it.is_joint).count().max(used);
        let mut choices = vec![("bones", format!("{used} of {joints}, found by {evidence}"))];
        let names = |bones: &[Bone]| {
            Vec::from_iter(bones.iter().filter_map(|&it| self.name(it))).join(", ")
        };
        choices.push(("spine", names(&Bone::ALL[..=Bone::Head as usize])));
        let limbs = SIDES.map(Bone::arm).into_iter().chain(SIDES.map(Bone::leg));
        choices.extend(
            ["left arm", "right arm", "left leg", "right leg"]
                .into_iter()
                .zip(limbs.map(|it| names(&it))),
        );
        let units = match size.height {
            0.3..5.0 => "metres",
            30.0..500.0 => "centimetres",
            _ => "units",
        };
        choices.extend([
            ("facing", format!("{}, with {} up", axis_name(axes.forward), axis_name(axes.up))),
            (
                "height",
                format!("{} {units}. It is scaled to fit the capsule", self.length(size.height)),
            ),
            (
                "eyes",
                format!("{} up and {} ahead", self.length(size.eyes.y), self.length(size.eyes.z)),
            ),
            (
                "feet",
                format!(
                    "{} behind the ankle, and {} ahead of the last joint",
                    self.length(size.heel),
                    self.length(size.toes)
                ),
            ),
            (
                "arms",
                format!(
                    "{} degrees further out than the mannequin's, to clear the body",
                    size.arm_spread
                ),
            ),
        ]);
        choices.into_iter().map(|(subject, choice)| [subject.to_owned(), choice]).collect()
    }

    fn doubts(&self, meshes: &Meshes) -> Vec<String> {
        let mut doubts = self.humanoid.doubts.clone();
        for (bone, lack) in [
            (Bone::Neck, "neck bone, so the head turns at its own joint"),
            (Bone::LeftHand, "hand bones, so each forearm is taken to be as long as its upper arm"),
            (Bone::LeftFoot, "foot bones, so it walks on the ends of its shins"),
            (Bone::LeftToe, "toe bones, so its feet do not bend"),
        ] {
            doubts.extend(self.name(bone).is_none().then(|| format!("it has no {lack}")));
        }
        let hip = self.humanoid.bones[Bone::LeftThigh]
            .map_or(DVec3::ZERO, |it| self.file.nodes[it].rest.translation);
        let legs = (hip - self.size.origin).dot(self.humanoid.axes.up) / self.size.height;
        if legs < SHORT_LEGS {
            doubts.push(format!(
                "its legs are only {:.0}% of its height, so it takes quick steps, and its head stays above a crouched capsule",
                100.0 * legs
            ));
        }
        if !self.hidden.is_empty() {
            doubts.push(format!(
                "a hand holds several things at once, so these are hidden: {}. Take one out of `hide` to show it",
                self.hidden.join(", ")
            ));
        }
        if meshes.parts.iter().all(|it| it.triangles.is_empty()) {
            doubts.push("it has no mesh, so nothing is drawn, and its size is a guess".to_owned());
        }
        doubts
    }
}

/// A bone's field in the map: `LeftUpperArm` is `upper_arm`.
fn field_name(bone: Bone) -> String {
    format!("{bone:?}")
        .replace("Left", "")
        .replace("Right", "")
        .replace("Upper", "upper_")
        .to_lowercase()
}

fn axis_name(direction: DVec3) -> String {
    let named =
        DVec3::AXES.into_iter().zip(["X", "Y", "Z"]).find(|it| it.0.dot(direction).abs() == 1.0);
    named.map_or(format!("{direction:.2}"), |(axis, name)| {
        format!("{}{name}", if axis == direction { "+" } else { "-" })
    })
}

/// How the file at `from` names `file`.
fn relative(file: &Path, from: &Path) -> String {
    let whole = |path: &Path| {
        let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
        dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned())
    };
    let folder = pathdiff::diff_paths(whole(file), whole(from)).unwrap_or_else(|| whole(file));
    folder.join(file.file_name().unwrap_or_default()).to_string_lossy().replace('\\', "/")
}
