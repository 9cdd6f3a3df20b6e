//! Fills each of a rig's slots with its own clip, or else with the mannequin's.

use std::sync::Arc;

use footwork_controller::files::FileError;

use super::{
    Actions, ClipId, LocomotionSet, ScriptClip, WallClips,
    clip_reader::{ClipReader, FittedClip, Owner, Role},
    cycle_ladder,
    map::{ClipNames, GaitNames, ScriptClipNames, WallNames},
};

/// The speeds of the mannequin's fastest cycles, standing and crouched, in m/s.
const TOP_SPEEDS: [f64; 2] = [6.5, 2.3];

pub(super) struct ClipSets {
    pub standing: LocomotionSet,
    pub crouched: Option<LocomotionSet>,
    pub actions: Actions,
    pub script_clips: Vec<ScriptClip>,
}

/// The names that the rig gives for something, and the mannequin's if it borrows.
struct Names<'a, T> {
    own: Option<&'a T>,
    borrowed: Option<&'a T>,
}

impl<'a, T> Names<'a, T> {
    fn get<U>(&self, field: impl Fn(&'a T) -> &'a Option<U>) -> Names<'a, U> {
        let [own, borrowed] = [self.own, self.borrowed].map(|it| field(it?).as_ref());
        Names { own, borrowed }
    }

    fn chosen(&self) -> Option<(Owner, &'a T)> {
        self.own.map(|it| (Owner::Rig, it)).or(self.borrowed.map(|it| (Owner::Mannequin, it)))
    }
}

pub(super) fn read(
    reader: &mut ClipReader,
    own: &ClipNames,
    borrowed: Option<&ClipNames>,
) -> Result<ClipSets, FileError> {
    let names = Names { own: Some(own), borrowed };
    let crouched = names.get(|it| &it.crouched);
    let mut script_clips = Vec::new();
    for (owner, names) in
        borrowed.map(|it| (Owner::Mannequin, it)).into_iter().chain([(Owner::Rig, own)])
    {
        names
            .scripts
            .iter()
            .try_for_each(|it| add_script_clips(reader, owner, it, &mut script_clips))?;
    }
    Ok(ClipSets {
        standing: gaits(reader, &names.get(|it| &it.standing), TOP_SPEEDS[0])?,
        crouched: crouched.chosen().map(|_| gaits(reader, &crouched, TOP_SPEEDS[1])).transpose()?,
        actions: actions(reader, &names)?,
        script_clips,
    })
}

fn one(
    reader: &mut ClipReader,
    names: Names<String>,
    role: Role,
) -> Result<Option<ClipId>, FileError> {
    let clip =
        names.chosen().map(|(owner, name)| reader.read_one(owner, name, role)).transpose()?;
    Ok(clip.map(|it| reader.add(&it)))
}

fn all(
    reader: &mut ClipReader,
    owner: Owner,
    patterns: Option<&Vec<String>>,
    role: Role,
) -> Result<Vec<FittedClip>, FileError> {
    let each = patterns.into_iter().flatten().map(|it| reader.read_all(owner, it, role));
    Ok(each.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

fn needs(reader: &ClipReader, field: &str) -> FileError {
    let cause =
        format!("`{field}` needs at least one clip. To use the mannequin's, add `borrow: true`");
    FileError::at_field(reader.file.path, reader.file.text, field, cause)
}

fn gaits(
    reader: &mut ClipReader,
    names: &Names<GaitNames>,
    top_speed: f64,
) -> Result<LocomotionSet, FileError> {
    let idle =
        one(reader, names.get(|it| &it.idle), Role::Idle)?.ok_or_else(|| needs(reader, "idle"))?;
    let patterns = names.get(|it| &it.cycles);
    let mut cycles = all(reader, Owner::Rig, patterns.own, Role::Cycle)?;
    if patterns.borrowed.is_some() {
        let borrowed = all(reader, Owner::Mannequin, patterns.borrowed, Role::Cycle)?;
        cycles = cycle_ladder::complete(cycles, borrowed, top_speed);
    }
    if cycles.is_empty() {
        return Err(needs(reader, "cycles"));
    }
    let cycles: Vec<_> = cycles.iter().map(|it| reader.add(it)).collect();
    let mut moves = Vec::new();
    if let Some((owner, patterns)) = names.get(|it| &it.moves).chosen() {
        moves.extend(
            all(reader, owner, Some(patterns), Role::Move)?.iter().map(|it| reader.add(it)),
        );
    }
    Ok(LocomotionSet::new(&reader.clips, idle, &cycles, &moves, &reader.rest().positions))
}

fn wall(
    reader: &mut ClipReader,
    chosen: Option<(Owner, &WallNames)>,
) -> Result<Option<WallClips>, FileError> {
    let Some((owner, WallNames { enter, cycle, peel })) = chosen else { return Ok(None) };
    let mut read =
        |name: &String, role| reader.read_one(owner, name, role).map(|it| reader.add(&it));
    Ok(Some(WallClips {
        cycle: read(cycle, Role::WallCycle)?,
        enter: enter.as_ref().map(|it| read(it, Role::WallTransition)).transpose()?,
        peel: peel.as_ref().map(|it| read(it, Role::WallTransition)).transpose()?,
    }))
}

fn actions(reader: &mut ClipReader, names: &Names<ClipNames>) -> Result<Actions, FileError> {
    let walls = [names.get(|it| &it.wall_left), names.get(|it| &it.wall_right)];
    // One wall of the rig's own serves for both.
    let has_own = walls.iter().any(|it| it.own.is_some());
    let [left, right] =
        walls.map(|it| wall(reader, it.chosen().filter(|it| !has_own || it.0 == Owner::Rig)));
    let (left, right) = (left?, right?);
    let fall =
        one(reader, names.get(|it| &it.fall), Role::Fall)?.ok_or_else(|| needs(reader, "fall"))?;
    let jump = one(reader, names.get(|it| &it.jump), Role::Jump)?;
    let leap = one(reader, names.get(|it| &it.leap), Role::Jump)?.or(jump);
    let mut action =
        |field: fn(&ClipNames) -> &Option<String>| one(reader, names.get(field), Role::Action);
    Ok(Actions {
        fall,
        jump,
        leap,
        soft_landing: action(|it| &it.soft_landing)?,
        hard_landing: action(|it| &it.hard_landing)?,
        dodge_forward: action(|it| &it.dodge_forward)?,
        dodge_back: action(|it| &it.dodge_back)?,
        dodge_left: action(|it| &it.dodge_left)?,
        carry: action(|it| &it.carry)?,
        downed: action(|it| &it.downed)?,
        dash: action(|it| &it.dash)?,
        walls: [left.or(right.map(WallClips::mirrored)), right.or(left.map(WallClips::mirrored))],
    })
}

/// A clip replaces any earlier one that has its name.
fn add_script_clips(
    reader: &mut ClipReader,
    owner: Owner,
    names: &ScriptClipNames,
    clips: &mut Vec<ScriptClip>,
) -> Result<(), FileError> {
    let found = match &names.name {
        Some(_) => vec![reader.read_one(owner, &names.clip, Role::Script)?],
        None => reader.read_all(owner, &names.clip, Role::Script)?,
    };
    for clip in found {
        let (name, id) =
            (Arc::from(names.name.as_deref().unwrap_or(&clip.name)), reader.add(&clip));
        let seconds = id.of(&reader.clips).seconds();
        if let Some(late) = names.events.iter().find(|it| it.at > seconds + 0.02) {
            let cause = format!(
                "the event `{}` is at {} s, but `{name}` lasts only {seconds:.2} s",
                late.name, late.at
            );
            return Err(reader.file.error(&late.name, cause));
        }
        let mut events: Vec<_> = names
            .events
            .iter()
            .map(|it| (it.at.min(seconds), Arc::from(it.name.as_str())))
            .collect();
        events.sort_by(|a, b| a.0.total_cmp(&b.0));
        clips.retain(|it| it.name != name);
        clips.push(ScriptClip { name, clip: id, events });
    }
    Ok(())
}
