//! Contact sheets of the pose that the game would draw, run by the real controller.
//!
//! `cargo run -p footwork-animation --example contact_sheets -- FOLDER [CHARACTER]` draws a sheet of
//! each movement into the folder. The character is a model or a rig file, and by default the mannequin.

mod canvas;

use std::{
    env,
    error::Error,
    fs,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use canvas::{Canvas, Skin};
use footwork_animation::{Animator, ClipRequest, Rig};
use footwork_camera::{CameraSetup, View};
use footwork_controller::{
    character::Character,
    collision::{Shape, Solid, Surface, Traits, World, ZoneKind},
    movement::{Abilities, Body, Button, Buttons, Loadout, Placement, Tuning, WallTuning},
};
use footwork_modes::{Climb, RUNG_SPACING, Swim};
use footwork_player::{PlayerController, Steer, TickInput};
use glam::{DAffine3, DVec2, DVec3, dvec3};
use image::{RgbImage, imageops};

/// The top row is from the side, and the bottom row from the front.
const COLUMNS: u32 = 12;

const FLOOR: [DVec3; 2] = [dvec3(-50.0, -1.0, -50.0), dvec3(50.0, 0.0, 50.0)];

struct Preview {
    name: &'static str,
    blocks: Vec<[DVec3; 2]>,
    zones: Vec<(ZoneKind, [DVec3; 2])>,
    start: DVec3,
    view: View,
    /// A script's clip, which starts with the first picture.
    clip: Option<ClipRequest>,
    /// From each of these ticks on, a stick and buttons.
    input: Vec<(u32, DVec2, Buttons)>,
    /// The ticks that the pictures are spread over.
    shown: Range<u32>,
}

impl Preview {
    fn new(name: &'static str, shown: Range<u32>, input: &[(u32, [f64; 2], &[Button])]) -> Self {
        let buttons = |down: &[Button]| {
            down.iter().fold(Buttons::default(), |buttons, &button| buttons.with(button))
        };
        let input =
            input.iter().map(|&(tick, stick, down)| (tick, stick.into(), buttons(down))).collect();
        Self {
            name,
            blocks: vec![FLOOR],
            zones: Vec::new(),
            start: DVec3::ZERO,
            view: View::ThirdPerson,
            clip: None,
            input,
            shown,
        }
    }
}

fn sheets() -> Vec<Preview> {
    use Button::{Crouch, Dodge, Jump, Sprint};
    const AHEAD: [f64; 2] = [0.0, 1.0];
    const STROLL: [f64; 2] = [0.0, 0.32];
    const STILL: [f64; 2] = [0.0; 2];
    let stairs = |direction: f64| {
        let tread = |i: f64| {
            [
                dvec3(-2.0, 0.0, 2.0 + 0.5 * i),
                dvec3(
                    2.0,
                    0.2 * (12.0 - direction * (11.0 - i) - (1.0 - direction) * i),
                    2.5 + 0.5 * i,
                ),
            ]
        };
        (0..12).map(f64::from).map(tread).chain([FLOOR]).collect::<Vec<_>>()
    };
    let wall = vec![FLOOR, [dvec3(0.6, 0.0, 5.0), dvec3(1.0, 5.0, 40.0)]];
    let wall_run =
        [(0, AHEAD, &[Sprint][..]), (60, AHEAD, &[Sprint, Jump]), (61, AHEAD, &[Sprint])];
    let strafe = Preview::new("strafe", 90..138, &[(0, [1.0, 0.0], &[])]);
    let playing = |name, ticks: u32, stick, clip| Preview {
        clip: Some(clip),
        ..Preview::new(name, 60..60 + ticks, &[(0, stick, &[])])
    };
    let whole = |name| ClipRequest::whole_body(name).with_root_motion().blend(0.0, 0.2);
    let ladder = |name, shown| Preview {
        blocks: vec![FLOOR, [dvec3(-2.0, 0.0, 1.0), dvec3(2.0, 4.0, 5.0)]],
        zones: vec![(ZoneKind::LADDER, [dvec3(-0.3, 0.0, 0.8), dvec3(0.3, 4.0, 1.0)])],
        ..Preview::new(name, shown, &[(0, AHEAD, &[])])
    };
    let pool = |name, shown, stick, buttons: &[Button]| Preview {
        blocks: vec![FLOOR, [dvec3(-2.0, 0.0, 8.0), dvec3(2.0, 9.3, 12.0)]],
        zones: vec![(ZoneKind::WATER, [dvec3(-9.0, 0.0, -9.0), dvec3(9.0, 9.0, 9.0)])],
        start: DVec3::Y * 7.5,
        ..Preview::new(name, shown, &[(0, stick, buttons)])
    };
    vec![
        ladder("ladder", 50..74),
        ladder("ladder_top", 110..194),
        pool("tread_water", 60..168, STILL, &[]),
        pool("swim", 60..144, AHEAD, &[]),
        pool("dive", 60..144, AHEAD, &[Crouch]),
        pool("climb_out", 216..300, AHEAD, &[]),
        playing("slide", 12, STILL, whole("Slide").looped()),
        playing("attack", 48, AHEAD, ClipRequest::upper_body("Attack")),
        playing("overlay", 48, AHEAD, ClipRequest::overlay("Ready")),
        playing("lunge", 60, STILL, whole("Lunge")),
        playing("get_up_from_front", 108, STILL, whole("GetUpFromFront")),
        playing("get_up_from_back", 108, STILL, whole("GetUpFromBack")),
        Preview::new("walk", 120..184, &[(0, STROLL, &[])]),
        Preview::new("run", 120..168, &[(0, AHEAD, &[])]),
        Preview::new("sprint", 120..144, &[(0, AHEAD, &[Sprint])]),
        Preview::new("start", 8..56, &[(10, AHEAD, &[Sprint])]),
        Preview::new("stop", 88..152, &[(0, AHEAD, &[Sprint]), (90, STILL, &[])]),
        Preview::new("reversal", 88..152, &[(0, AHEAD, &[]), (90, [0.0, -1.0], &[])]),
        Preview { view: View::FirstPerson, ..strafe },
        Preview {
            view: View::FirstPerson,
            ..Preview::new("backing", 90..138, &[(0, [0.0, -1.0], &[])])
        },
        Preview::new("crouch", 8..88, &[(10, STILL, &[Crouch]), (36, AHEAD, &[Crouch])]),
        Preview { blocks: stairs(1.0), ..Preview::new("stairs", 150..214, &[(0, STROLL, &[])]) },
        Preview { blocks: stairs(1.0), ..Preview::new("stairs_run", 50..98, &[(0, AHEAD, &[])]) },
        Preview {
            blocks: stairs(0.0),
            start: dvec3(0.0, 2.4, 2.2),
            ..Preview::new("stairs_down", 90..154, &[(0, STROLL, &[])])
        },
        Preview::new("jump", 8..72, &[(10, STILL, &[Jump]), (11, STILL, &[])]),
        Preview::new("leap", 58..122, &[(0, AHEAD, &[]), (60, AHEAD, &[Jump]), (61, AHEAD, &[])]),
        Preview { start: DVec3::Y * 3.6, ..Preview::new("landing", 26..90, &[]) },
        Preview::new("dodge", 8..56, &[(10, AHEAD, &[Dodge]), (11, STILL, &[])]),
        Preview { blocks: wall, ..Preview::new("wall_run", 66..102, &wall_run) },
    ]
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let folder =
        arguments.next().ok_or("give a folder for the sheets, and then any model or rig")?;
    let mannequin =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data/mannequin/mannequin.rig");
    let rig = Rig::load(&arguments.next().unwrap_or(mannequin)).map_err(|it| it.to_string())?;
    let (skin, rig) = (Skin::of(&rig)?, Arc::new(rig));
    fs::create_dir_all(&folder)?;
    let can_play = |clip: &ClipRequest| rig.script_clip_names().any(|it| it == clip.clip());
    for sheet in sheets().into_iter().filter(|it| it.clip.as_ref().is_none_or(can_play)) {
        let columns = cells(&sheet, &rig, &skin)?;
        let (width, height) = columns[0][0].dimensions();
        let mut picture = RgbImage::new((width + 2) * COLUMNS, (height + 2) * 2);
        for (column, x) in columns.iter().zip(0..) {
            for (cell, y) in column.iter().zip(0..) {
                imageops::replace(
                    &mut picture,
                    cell,
                    (x * (width + 2)).into(),
                    (y * (height + 2)).into(),
                );
            }
        }
        picture.save(folder.join(sheet.name).with_extension("png"))?;
    }
    Ok(())
}

fn cells(
    sheet: &Preview,
    rig: &Arc<Rig>,
    skin: &Skin,
) -> Result<Vec<[RgbImage; 2]>, Box<dyn Error>> {
    let mut runnable = Traits::default();
    runnable.runnable = true;
    let solid = |&[low, high]: &[DVec3; 2]| {
        Solid::new(
            &Shape::Box { size: high - low },
            DAffine3::from_translation(low.midpoint(high)),
            Surface::Default,
        )
        .map(|solid| solid.with_traits(runnable))
    };
    let zone = |&(kind, [low, high]): &(ZoneKind, [DVec3; 2])| {
        let placed = DAffine3::from_translation(low.midpoint(high));
        Solid::zone(kind, placed * DAffine3::from_scale(high - low))
    };
    let solids = sheet.blocks.iter().map(solid).chain(sheet.zones.iter().map(zone));
    let world = World::new(solids.collect::<Result<Vec<_>, _>>()?);
    let loadout =
        Loadout::new(Tuning::default(), Some(WallTuning::default()), Some(Abilities::default()))
            .with_mode(Climb::default())
            .with_mode(Swim::default());
    let context = loadout.context(&world);
    let cameras = CameraSetup::default();
    let mut character =
        Character::new(Body::at(Placement { feet: sheet.start, yaw: 0.0 }, &context), &context);
    let (mut player, mut animator) =
        (PlayerController::new(sheet.view, 0.0, 0.0), Animator::new(rig.clone()));

    let (mut cells, every) = (Vec::new(), sheet.shown.len() as u32 / COLUMNS);
    for tick in 0..sheet.shown.end {
        let mut input = TickInput::default();
        if let Some(&(_, stick, buttons)) = sheet.input.iter().rfind(|(from, ..)| *from <= tick) {
            (input.steer, input.buttons) = (Steer::Stick(stick), buttons);
        }
        if let Some(clip) = sheet.clip.as_ref().filter(|_| tick == sheet.shown.start) {
            animator.play(clip)?;
        }
        let motion = animator.take_root_motion(character.body(), &loadout.tuning);
        motion.into_iter().for_each(|it| character.body_mut().start_root_motion(it));
        player.play(&input, &mut character, &cameras, &context);
        let skeleton = animator.animate(&character, 1.0, player.gaze(&cameras), &context);
        if tick.checked_sub(sheet.shown.start).is_some_and(|since| since.is_multiple_of(every)) {
            let pose = character.pose(1.0);
            cells.push([DVec3::Z, DVec3::X].map(|right| {
                let mut canvas = Canvas::new(pose.feet + DVec3::Y * (0.85 + pose.step_lag), right);
                sheet.blocks.iter().for_each(|&block| canvas.block(block));
                sheet.zones.iter().flat_map(outline).for_each(|block| canvas.block(block));
                canvas.character(skin, rig, &skeleton);
                canvas.finish()
            }));
        }
    }
    Ok(cells)
}

/// Thin blocks that show a zone: a ladder's rungs, or the surface of water.
fn outline(&(kind, [low, high]): &(ZoneKind, [DVec3; 2])) -> Vec<[DVec3; 2]> {
    let (middle, half) = (low.midpoint(high).with_y(high.y), (high - low).with_y(0.03) / 2.0);
    let (count, half) = match kind {
        ZoneKind::LADDER => (((high.y - low.y) / RUNG_SPACING) as u32, half.with_z(0.015)),
        _ => (1, half),
    };
    let centers = (0..count).map(|index| middle - DVec3::Y * RUNG_SPACING * f64::from(index));
    centers.map(|center| [center - half, center + half]).collect()
}
