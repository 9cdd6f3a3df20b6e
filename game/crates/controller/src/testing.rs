//! What the tests share: small worlds, and a body to run in them.

use std::path::{Path, PathBuf};

use glam::{DAffine3, DVec2, DVec3};

use crate::{
    clock::TickRate,
    collision::{Pad, Shape, Solid, Surface, Traits, World, ZoneKind},
    files::RonFile,
    math::{rotation, tan},
    movement::{
        Abilities, Body, Button, Command, Context, Event, Loadout, Modes, Placement, SKIN, Step,
        Tuning, WallTuning, step,
    },
};

pub fn data(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data").join(file)
}

pub fn shipped<T: RonFile>(file: &str) -> T {
    T::load(&data(file)).unwrap()
}

pub fn solid(shape: &Shape, transform: DAffine3) -> Solid {
    Solid::new(shape, transform, Surface::Default).unwrap()
}

/// A box between two corners.
pub fn block(from: impl Into<DVec3>, to: impl Into<DVec3>) -> Solid {
    let (from, to) = (from.into(), to.into());
    solid(&Shape::Box { size: (to - from).abs() }, DAffine3::from_translation(from.midpoint(to)))
}

/// A zone between two corners.
pub fn zone(kind: ZoneKind, from: impl Into<DVec3>, to: impl Into<DVec3>) -> Solid {
    let (from, to) = (from.into(), to.into());
    let placed = DAffine3::from_translation(from.midpoint(to)) * DAffine3::from_scale(to - from);
    Solid::zone(kind, placed).unwrap()
}

/// A tower 4 m high from z = 2, with a ladder up the middle of its near side.
pub fn tower() -> Vec<Solid> {
    let ladder = zone(ZoneKind::LADDER, [-0.3, 0.0, 1.85], [0.3, 4.0, 2.0]);
    vec![floor(), block([-4.0, 0.0, 2.0], [4.0, 4.0, 12.0]), ladder]
}

/// Water 4 m deep and 10 m square, over a floor at height 0. It has a bank 0.3 m above the surface at
/// -X, one 1.5 m above it at +X with a ladder at z = 0, a wall at -Z, and a 20 degree beach at +Z.
pub fn pool() -> Vec<Solid> {
    let solids = [
        floor(),
        zone(ZoneKind::WATER, [-5.0, 0.0, -5.0], [5.0, 4.0, 20.0]),
        block([-15.0, 0.0, -6.0], [-5.0, 4.3, 20.0]),
        block([5.0, 0.0, -6.0], [15.0, 5.5, 20.0]),
        block([-15.0, 0.0, -7.0], [15.0, 12.0, -5.0]),
    ];
    let ladder =
        DAffine3::from_mat3_translation(rotation(90.0, 0.0, 0.0), DVec3::new(4.92, 3.5, 0.0))
            * DAffine3::from_scale(DVec3::new(0.6, 4.0, 0.15));
    let ladder = Solid::zone(ZoneKind::LADDER, ladder).unwrap();
    solids.into_iter().chain([ladder]).chain(ramp(5.0, 20.0, 4.5)).collect()
}

/// The same box as twelve triangles.
pub fn mesh_block(from: impl Into<DVec3>, to: impl Into<DVec3>) -> Solid {
    let ends = [from.into(), to.into()];
    let vertices =
        (0..8).map(|i| DVec3::new(ends[i & 1].x, ends[i >> 1 & 1].y, ends[i >> 2].z)).collect();
    let faces =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    solid(&Shape::Mesh { vertices, triangles }, DAffine3::IDENTITY)
}

/// A square mesh about the origin, `cells` along each side, at a height given for each (x, z).
pub fn height_field(cells: u32, cell: f64, height: impl Fn(f64, f64) -> f64) -> Solid {
    let at = |i: u32| (f64::from(i) - f64::from(cells / 2)) * cell;
    let grid = |count: u32| (0..count).flat_map(move |z| (0..count).map(move |x| (x, z)));
    let vertices =
        grid(cells + 1).map(|(x, z)| DVec3::new(at(x), height(at(x), at(z)), at(z))).collect();
    let corner = |x, z| z * (cells + 1) + x;
    let cell = |(x, z)| {
        [
            [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1)],
            [corner(x, z), corner(x + 1, z + 1), corner(x + 1, z)],
        ]
    };
    solid(
        &Shape::Mesh { vertices, triangles: grid(cells).flat_map(cell).collect() },
        DAffine3::IDENTITY,
    )
}

/// Level ground at height 0.
pub fn floor() -> Solid {
    block([-100.0, -1.0, -100.0], [100.0, 0.0, 100.0])
}

/// A slope that rises `height` towards +Z from the floor at `z`, and the plateau that it leads to.
pub fn ramp(z: f64, degrees: f64, height: f64) -> [Solid; 2] {
    let crest = DVec3::new(0.0, height, z + height / tan(degrees));
    let axes = rotation(0.0, -degrees, 0.0);
    let size = DVec3::new(40.0, 0.5, 40.0);
    let center = crest - axes * size.with_x(0.0) / 2.0;
    [
        solid(&Shape::Box { size }, DAffine3::from_mat3_translation(axes, center)),
        block(crest.with_x(-20.0), [20.0, -1.0, crest.z + 30.0]),
    ]
}

/// Twelve risers from z = 2, a landing, and the floor.
pub fn stairs(riser: f64, tread: f64) -> Vec<Solid> {
    let step = |i: f64| block([-3.0, 0.0, 2.0 + tread * i], [3.0, riser * (i + 1.0), 30.0]);
    (0..12).map(f64::from).map(step).chain([floor()]).collect()
}

pub fn traits(change: impl FnOnce(&mut Traits)) -> Traits {
    changed(Traits::default(), change)
}

/// Stands in for `Type { field, ..value }`, which other crates may not write for most of our types.
pub fn changed<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

pub fn runnable(solid: Solid) -> Solid {
    solid.with_traits(traits(|it| it.runnable = true))
}

/// A runnable wall whose face is at x = 1, on the left of +Z.
pub fn wall(from: f64, to: f64) -> Solid {
    runnable(block([1.0, -30.0, from], [1.5, 30.0, to]))
}

/// Boxes 1 m long from the origin's side, each turned `degrees` further left than the last.
pub fn curve(degrees: f64, count: u32) -> Vec<Solid> {
    let mut corner = DVec3::new(1.0, 0.0, 2.0);
    let pieces = (1..=count).map(|i| {
        let axes = rotation(degrees * f64::from(i), 0.0, 0.0);
        let center = corner + axes * DVec3::new(0.25, 0.0, 0.5);
        corner += axes.z_axis;
        runnable(solid(
            &Shape::Box { size: DVec3::new(0.5, 20.0, 1.0) },
            DAffine3::from_mat3_translation(axes, center),
        ))
    });
    pieces.chain([wall(-5.0, 2.0)]).collect()
}

/// Something for every kind of move, within 8 m of the origin.
pub fn playground() -> Vec<Solid> {
    let steps =
        (1..8).map(f64::from).map(|i| block([-1.0, 0.0, 1.0 + 0.3 * i], [1.0, 0.2 * i, 5.0]));
    let pad = traits(|it| it.pad = Some(Pad::Launch(DVec3::new(1.0, 11.0, 0.5))));
    steps
        .chain([
            floor(),
            runnable(block([2.5, 0.0, -20.0], [3.0, 9.0, 20.0])),
            runnable(mesh_block([-3.0, 0.0, -20.0], [-2.5, 9.0, 20.0])),
            block([0.3, 0.0, -3.0], [1.37, 0.8, -2.0]),
            mesh_block([-1.5, 1.5, -4.0], [0.0, 1.7, -3.0]),
            block([-1.5, 0.0, -1.5], [-1.0, 0.03, -1.0]).with_traits(pad),
        ])
        .chain(ramp(8.0, 52.0, 3.0))
        .collect()
}

/// A crate that a body at the origin can pick up.
pub fn load() -> Solid {
    block([-0.3, 0.0, 1.0], [0.3, 0.6, 1.6]).dynamic().with_traits(traits(|it| it.carryable = true))
}

pub fn with_everything(tuning: Tuning) -> Loadout {
    Loadout::new(tuning, Some(WallTuning::default()), Some(Abilities::default()))
}

pub fn forward() -> Command {
    Command::default().toward(DVec2::Y)
}

pub fn idle() -> Command {
    Command::default()
}

pub fn jump() -> Command {
    Command::default().with(Button::Jump)
}

/// A body in a world, on the `athletic` numbers unless a test changes them.
#[derive(Clone)]
pub struct Rig {
    pub world: World,
    pub tuning: Tuning,
    pub wall_run: Option<WallTuning>,
    pub abilities: Option<Abilities>,
    pub modes: Modes,
    pub rate: TickRate,
    pub body: Body,
    /// Every tick so far.
    pub steps: Vec<Step>,
}

impl Rig {
    pub fn new(solids: impl IntoIterator<Item = Solid>, feet: impl Into<DVec3>) -> Self {
        let (world, tuning) = (World::new(solids), Tuning::default());
        let body =
            Body::at(Placement { feet: feet.into(), yaw: 0.0 }, &Context::new(&tuning, &world));
        Self {
            world,
            tuning,
            wall_run: Some(WallTuning::default()),
            abilities: Some(Abilities::default()),
            modes: Modes::NONE,
            rate: TickRate::default(),
            body,
            steps: Vec::new(),
        }
    }

    pub fn at_rate(self, hertz: f64) -> Self {
        Self { rate: hertz.try_into().unwrap(), ..self }
    }

    pub fn context(&self) -> Context<'_> {
        let mut context = Context::new(&self.tuning, &self.world);
        (context.rate, context.modes) = (self.rate, &self.modes);
        (context.wall_run, context.abilities) = (self.wall_run.as_ref(), self.abilities.as_ref());
        context
    }

    /// One tick. No test may ever leave the body inside a solid.
    pub fn tick(&mut self, command: Command) -> &Step {
        self.world.advance_to(self.steps.len() as u64 + 1, self.rate);
        let step = step(&self.body, &command, &self.context());
        self.body = step.body;
        let gap =
            self.world.clearance(&self.body.stance.capsule(self.body.feet, &self.tuning), 0.0);
        assert!(
            gap > -SKIN / 5.0 || self.body.squeezed || self.body.carrying().is_some(),
            "{gap} inside a solid at {}",
            self.body.feet
        );
        self.steps.push(step);
        &self.steps[self.steps.len() - 1]
    }

    pub fn run(&mut self, seconds: f64, command: Command) -> &mut Self {
        for _ in 0..self.rate.ticks_in(seconds) {
            self.tick(command);
        }
        self
    }

    /// Runs until `done`, and says how many ticks that took.
    pub fn until(&mut self, command: Command, done: impl Fn(&Body) -> bool) -> u32 {
        let ticks = (1..20_000).find(|_| done(&self.tick(command).body));
        ticks.unwrap_or_else(|| panic!("still waiting at {:?}", self.body))
    }

    /// The height of the soles over the origin, without the skin.
    pub fn height(&self) -> f64 {
        self.body.feet.y - SKIN
    }

    pub fn highest(&self) -> f64 {
        self.steps.iter().map(|step| step.body.feet.y - SKIN).fold(f64::MIN, f64::max)
    }

    pub fn stayed_grounded(&self) -> bool {
        self.steps.iter().all(|step| step.body.is_grounded())
    }

    pub fn events(&self) -> Vec<&'static str> {
        self.steps.iter().flat_map(|step| step.events.iter().map(Event::name)).collect()
    }
}

pub fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::MIN, f64::max)
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}
