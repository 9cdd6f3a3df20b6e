//! Which of a model's clips are its idles and cycles, by their names.

use footwork_controller::{files::stem, schema::written};
use footwork_model::ModelFile;

use super::clip_names::ClipInFile;

/// Words that do not make a clip another kind of movement. A clip with any other word in its name,
/// such as `Pistol_Idle` or `Run_Jump`, is left for scripts.
const PLAIN: [&str; 24] = [
    "loop",
    "cycle",
    "fwd",
    "forward",
    "forwards",
    "back",
    "backward",
    "backwards",
    "left",
    "right",
    "strafe",
    "strafing",
    "a",
    "in",
    "place",
    "standard",
    "fast",
    "slow",
    "anim",
    "mm",
    "rm",
    "breathing",
    "rig",
    "armature",
];
const CYCLES: [&str; 8] =
    ["walk", "walking", "jog", "jogging", "run", "running", "sprint", "sprinting"];
const CROUCHES: [&str; 3] = ["crouch", "crouched", "crouching"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClipChoice {
    Borrowed,
    Own,
}

#[derive(Debug, Default)]
struct StanceClips {
    idle: Option<String>,
    cycles: Vec<String>,
}

/// Each clip is named as a rig map can name it.
#[derive(Debug, Default)]
pub(super) struct ClipGuess {
    count: usize,
    standing: StanceClips,
    crouched: StanceClips,
}

impl ClipGuess {
    pub fn among<'a>(files: impl Iterator<Item = &'a ModelFile>) -> Self {
        let (mut guess, clips) =
            (Self::default(), Vec::from_iter(files.flat_map(ClipInFile::all_of)));
        for &clip in &clips {
            let is_shared =
                clips.iter().filter(|it| it.short_name() == clip.short_name()).count() > 1;
            let is_in_model =
                std::ptr::eq(clip.file, clips[0].file) && clip.file.clip_names.len() > 1;
            let reference = if is_in_model && !is_shared {
                clip.short_name().to_owned()
            } else {
                clip.full_name()
            };
            let file = (clip.file.clip_names.len() == 1).then(|| stem(&clip.file.path));
            let mut titles = file.into_iter().chain([clip.short_name().to_owned()]);
            titles.any(|title| guess.add(&title, reference.clone()));
        }
        Self { count: clips.len(), ..guess }
    }

    /// Returns whether the title is that of an idle or a cycle.
    fn add(&mut self, title: &str, reference: String) -> bool {
        let mut words = crate::humanoid::words(title);
        words.retain(|it| !PLAIN.contains(&it.as_str()));
        let is_crouched = words.extract_if(.., |it| CROUCHES.contains(&it.as_str())).count() > 0;
        let stance = if is_crouched { &mut self.crouched } else { &mut self.standing };
        match &words[..] {
            [word] if word == "idle" => _ = stance.idle.get_or_insert(reference),
            [word] if CYCLES.contains(&word.as_str()) => stance.cycles.push(reference),
            [] if is_crouched && title.to_lowercase().contains("fwd") => {
                stance.cycles.push(reference)
            }
            _ => return false,
        }
        true
    }

    fn stances(&self) -> [(&'static str, &StanceClips); 2] {
        [("standing", &self.standing), ("crouched", &self.crouched)]
    }

    /// The lines of a map's `clips`. Those that are not chosen are comments.
    pub fn text(&self, choice: ClipChoice) -> String {
        let mark = if choice == ClipChoice::Own { "" } else { "// " };
        let mut lines = Vec::new();
        for (name, StanceClips { idle, cycles }) in self.stances() {
            let idle = idle.as_ref().map(|it| format!("idle: {}", written(it)));
            let cycles = (!cycles.is_empty()).then(|| format!("cycles: {}", written(cycles)));
            let fields = Vec::from_iter(idle.into_iter().chain(cycles)).join(", ");
            lines.extend((!fields.is_empty()).then(|| format!("{mark}{name}: ({fields}),")));
        }
        lines.extend((self.count > 0).then(|| "scripts: [(clip: \"*\")],".to_owned()));
        lines.iter().map(|it| format!("        {it}\n")).collect()
    }

    pub fn summary(&self, choice: ClipChoice) -> String {
        let all =
            self.stances().map(|(_, it)| Vec::from_iter(it.idle.iter().chain(&it.cycles).cloned()));
        let (own, count) = (all.concat().join(", "), self.count);
        let scripts =
            if count > 0 { format!(". Clips listed for scripts: {count}") } else { String::new() };
        match choice {
            _ if own.is_empty() => format!("the mannequin's{scripts}"),
            ClipChoice::Own => format!("{own}, and the mannequin's for the rest{scripts}"),
            ClipChoice::Borrowed => format!("the mannequin's. With --own-clips: {own}{scripts}"),
        }
    }
}
