//! Contact sheets of the pose that the game would draw, run by the real controller.

use std::{error::Error, fs, ops::Range, path::Path, sync::Arc};

use footwork_animation::{Animator, Rig};
use footwork_camera::{CameraSetup, View};
use footwork_controller::{
    character::Character,
    collision::{Shape, Solid, Surface, Traits, World},
    movement::{Abilities, Body, Button, Buttons, Loadout, Placement, Tuning, WallTuning},
};
use footwork_player::{PlayerController, Steer, TickInput};
use glam::{DAffine3, DVec2, DVec3, dvec3};
use image::{RgbImage, imageops};

use crate::{canvas::Canvas, mesh};

const COLUMNS: u32 = 8;

const FLOOR: [DVec3; 2] = [dvec3(-50.0, -1.0, -50.0), dvec3(50.0, 0.0, 50.0)];

struct Preview {
    name: &'static str,
    blocks: Vec<[DVec3; 2]>,
    start: DVec3,
    view: View,
    /// From each of these ticks on, a stick and buttons.
    input: Vec<(u32, DVec2, Buttons)>,
    /// The ticks that sixteen pictures are spread over.
    shown: Range<u32>,
    /// The world direction that runs across the picture.
    right: DVec3,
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
            start: DVec3::ZERO,
            view: View::ThirdPerson,
            input,
            shown,
            right: DVec3::Z,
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
    let wall_run = |name, right| Preview {
        blocks: wall.clone(),
        right,
        ..Preview::new(
            name,
            58..122,
            &[(0, AHEAD, &[Sprint]), (60, AHEAD, &[Sprint, Jump]), (61, AHEAD, &[Sprint])],
        )
    };
    let strafe = Preview::new("strafe", 90..138, &[(0, [1.0, 0.0], &[])]);
    vec![
        Preview::new("walk", 120..184, &[(0, STROLL, &[])]),
        Preview::new("run", 120..168, &[(0, AHEAD, &[])]),
        Preview::new("sprint", 120..152, &[(0, AHEAD, &[Sprint])]),
        Preview::new("start", 8..56, &[(10, AHEAD, &[Sprint])]),
        Preview::new("stop", 88..152, &[(0, AHEAD, &[Sprint]), (90, STILL, &[])]),
        Preview::new("reversal", 88..152, &[(0, AHEAD, &[]), (90, [0.0, -1.0], &[])]),
        Preview { view: View::FirstPerson, right: DVec3::X, ..strafe },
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
        wall_run("wall_run", DVec3::Z),
        wall_run("wall_run_behind", DVec3::NEG_X),
    ]
}

pub fn draw(data: &Path, folder: &Path) -> Result<(), Box<dyn Error>> {
    let rig = Arc::new(Rig::load(&data.join("mannequin/mannequin.rig"))?);
    fs::create_dir_all(folder)?;
    for sheet in sheets() {
        let cells = cells(&sheet, &rig)?;
        let (width, height) = cells[0].dimensions();
        let mut picture = RgbImage::new((width + 2) * COLUMNS, (height + 2) * 2);
        for (cell, i) in cells.iter().zip(0..) {
            imageops::replace(
                &mut picture,
                cell,
                (i % COLUMNS * (width + 2)).into(),
                (i / COLUMNS * (height + 2)).into(),
            );
        }
        picture.save(folder.join(sheet.name).with_extension("png"))?;
    }
    Ok(())
}

fn cells(sheet: &Preview, rig: &Arc<Rig>) -> Result<Vec<RgbImage>, Box<dyn Error>> {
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
    let world = World::new(sheet.blocks.iter().map(solid).collect::<Result<Vec<_>, _>>()?);
    let loadout =
        Loadout::new(Tuning::default(), Some(WallTuning::default()), Some(Abilities::default()));
    let (context, skin) = (loadout.context(&world), mesh::skin());
    let cameras = CameraSetup::default();
    let mut character =
        Character::new(Body::at(Placement { feet: sheet.start, yaw: 0.0 }, &context), &context);
    let (mut player, mut animator) =
        (PlayerController::new(sheet.view, 0.0, 0.0), Animator::new(rig.clone()));

    let (mut cells, every) = (Vec::new(), sheet.shown.len() as u32 / (2 * COLUMNS));
    for tick in 0..sheet.shown.end {
        let mut input = TickInput::default();
        if let Some(&(_, stick, buttons)) = sheet.input.iter().rfind(|(from, ..)| *from <= tick) {
            (input.steer, input.buttons) = (Steer::Stick(stick), buttons);
        }
        player.play(&input, &mut character, &cameras, &context);
        let skeleton = animator.animate(&character, 1.0, player.gaze(&cameras), &context);
        if tick.checked_sub(sheet.shown.start).is_some_and(|since| since.is_multiple_of(every)) {
            let pose = character.pose(1.0);
            let mut canvas =
                Canvas::new(pose.feet + DVec3::Y * (0.85 + pose.step_lag), sheet.right);
            sheet.blocks.iter().for_each(|&block| canvas.block(block));
            canvas.character(&skin, &skeleton.joints);
            cells.push(canvas.finish());
        }
    }
    Ok(cells)
}
