//! Bones by their names: those of VRM's table, and of Mixamo, Unreal, Rigify, Biped and their kin.

use footwork_controller::movement::Side;

use super::{BoneNodes, Survey};
use crate::{Bone, skeleton::SIDES};

/// Words that say which program made a bone, and not which bone it is.
const FILLER: [&str; 22] = [
    "mixamorig",
    "def",
    "deform",
    "bip",
    "j",
    "c",
    "cc",
    "base",
    "b",
    "bn",
    "bone",
    "jnt",
    "joint",
    "valve",
    "biped",
    "character",
    "rig",
    "armature",
    "bind",
    "bend",
    "stretch",
    "x",
];

/// The names of the shoulder, upper arm, forearm and hand. Of a bone's names, the first that a model
/// has is taken.
const ARM: [&[&str]; 4] = [
    &["clavicle", "collar", "collarbone", "shoulder"],
    &["upperarm", "armupper", "uparm", "arm", "shoulder", "shldr"],
    &["forearm", "lowerarm", "armlower", "lowarm", "elbow"],
    &["wrist", "hand"],
];

/// The same for the thigh, shin, foot and toe. Mixamo's `Leg` is a shin, and Unity's is a thigh.
const LEG: [&[&str]; 4] = [
    &["thigh", "upperleg", "upleg", "legupper", "leg", "hip"],
    &["shin", "calf", "lowerleg", "leglower", "lowleg", "knee", "leg"],
    &["ankle", "foot"],
    &["ball", "toes", "toe"],
];

/// The lower-case words of a name, in any style of joining them.
pub(crate) fn words(name: &str) -> Vec<String> {
    let (letters, mut spaced): (Vec<_>, _) = (name.chars().collect(), String::new());
    for (index, &letter) in letters.iter().enumerate() {
        let is_lower = |at: usize| letters.get(at).is_some_and(|it| it.is_lowercase());
        if letter.is_uppercase() && (is_lower(index.wrapping_sub(1)) || is_lower(index + 1)) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// A name without its numbers, prefixes, punctuation and capitals.
#[derive(Debug, PartialEq)]
pub(super) struct PlainName {
    pub side: Option<Side>,
    pub text: String,
}

impl PlainName {
    pub fn of(name: &str) -> Self {
        let name = name.rsplit([':', '|']).next().unwrap_or(name);
        let mut plain = Self { side: None, text: String::new() };
        for word in words(name).iter().map(String::as_str).filter(|it| !FILLER.contains(it)) {
            match word {
                "l" | "left" => plain.side = Some(Side::Left),
                "r" | "right" => plain.side = Some(Side::Right),
                _ => plain.text += word,
            }
        }
        plain
    }
}

/// A control or a twist bone has a word of its own in its name, and so matches nothing.
pub(super) fn from_node_names(survey: &Survey) -> BoneNodes {
    let names: Vec<_> = survey.nodes.iter().map(|it| PlainName::of(&it.name)).collect();
    let best = |side, text: &str, bones: &BoneNodes| {
        let is_free = |node| Bone::ALL.iter().all(|&it| bones[it] != Some(node));
        let matches = |&it: &usize| {
            survey.is_bone(it) && names[it].side == side && names[it].text == text && is_free(it)
        };
        let depth = |it| survey.nodes.ancestry(it).count();
        (0..names.len()).filter(matches).min_by_key(|&it| (!survey.deforms(it), depth(it)))
    };
    let mut bones = BoneNodes::default();
    let mut take = |bone, side, texts: &[&str]| {
        let found = texts.iter().filter_map(|text| best(side, text, &bones));
        // One that moves the mesh comes before a control with a likelier name.
        bones[bone] = found.min_by_key(|&it| !survey.deforms(it));
    };
    for side in SIDES {
        // The shoulder is last, since its name may be the upper arm's.
        [1, 2, 3, 0].into_iter().for_each(|it| take(Bone::arm(side)[it], Some(side), ARM[it]));
        (0..4).for_each(|it| take(Bone::leg(side)[it], Some(side), LEG[it]));
    }
    take(Bone::Hips, None, &["hips", "hip", "pelvis"]);
    take(Bone::Neck, None, &["neck"]);
    take(Bone::Head, None, &["head"]);
    bones
}

pub(super) fn from_vrm_table(table: &[(String, usize)]) -> BoneNodes {
    BoneNodes::from_fn(|bone| {
        let ours =
            [("Forearm", "LowerArm"), ("Thigh", "UpperLeg"), ("Shin", "LowerLeg"), ("Toe", "Toes")];
        let name = ours.iter().fold(format!("{bone:?}"), |name, (from, to)| name.replace(from, to));
        table.iter().find(|it| it.0.eq_ignore_ascii_case(&name)).map(|it| it.1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_convention_gives_the_same_plain_name() {
        for name in [
            "mixamorig:LeftUpperArm",
            "mixamorig1_LeftUpperArm",
            "upperarm_l",
            "DEF-upper_arm.L",
            "Bip01 L UpperArm",
            "J_Bip_L_UpperArm",
            "CC_Base_L_Upperarm",
            "ValveBiped.Bip01_L_UpperArm",
            "LUpperArm",
        ] {
            let wanted = PlainName { side: Some(Side::Left), text: "upperarm".to_owned() };
            assert_eq!(PlainName::of(name), wanted, "{name}");
        }
    }
}
