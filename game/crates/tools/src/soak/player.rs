//! The random player: short bursts of input, from random spawn points near the level's solids.

use footwork_controller::{
    collision::{Bounds, World, Zone},
    math::{heading, wrap_degrees},
    movement::{Body, Button, Buttons, Command, Context, Placement, Stance},
};
use glam::{DVec2, DVec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The player respawns after this many bursts on average: about 15 seconds.
const BURSTS_PER_SPAWN: u32 = 30;

/// How many positions are tried before concluding that the world has nowhere to stand.
const SPAWN_ATTEMPTS: usize = 20_000;

/// What may be held, and what may be pressed, with their names in a scenario and their chances.
const HOLDS: [(Button, &str, f64); 3] = [
    (Button::Sprint, "Sprint", 0.6),
    (Button::Crouch, "Crouch", 0.1),
    (Button::Throw, "Drop", 0.03),
];
const PRESSES: [(Button, &str, f64); 6] = [
    (Button::Jump, "Jump", 0.3),
    (Button::Dodge, "Dodge", 0.08),
    (Button::Ability1, "Ability1", 0.05),
    (Button::Ability2, "Ability2", 0.05),
    (Button::Interact, "Interact", 0.1),
    (Button::Drop, "Drop", 0.05),
];

/// These are used only by a character with a movement mode that they start, and then at this chance.
const MODE_HOLDS: [(Button, &str, f64); 2] =
    [(Button::Walk, "Walk", 0.0), (Button::Aim, "Aim", 0.0)];
const MODE_PRESSES: [(Button, &str, f64); 3] = [
    (Button::Attack, "Attack", 0.0),
    (Button::Ability3, "Ability3", 0.0),
    (Button::Ability4, "Ability4", 0.0),
];
const MODE_CHANCE: f64 = 0.2;

/// The same input for some ticks, with any press on the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InputBurst {
    pub toward: DVec2,
    /// The view's yaw, in whole degrees.
    pub aim: f64,
    pub buttons: Buttons,
    pub ticks: u32,
}

impl InputBurst {
    pub fn command(&self, tick: u32) -> Command {
        let mut command = Command::default().toward(self.toward).with_aim(DVec2::X * self.aim);
        command.buttons = self.buttons;
        if tick == 0 { command } else { command.without_presses() }
    }

    /// The burst as scenario steps, starting from a view at `yaw`. The view turns on the first tick.
    pub fn to_steps(self, yaw: f64, dt: f64) -> String {
        let names = |all: [&[(Button, &'static str, f64)]; 2]| {
            let down = all.into_iter().flatten().filter(|(button, ..)| self.buttons.has(*button));
            down.map(|(_, name, _)| *name).collect::<Vec<_>>()
        };
        let (mut holds, presses) = (names([&HOLDS, &MODE_HOLDS]), names([&PRESSES, &MODE_PRESSES]));
        holds.extend((!self.buttons.has(Button::CutJump)).then_some("Jump"));
        let (DVec2 { x, y }, turn) = (self.toward, (wrap_degrees(self.aim - yaw) / dt).round());
        let held = format!("toward: ({x}, {y}), hold: [{}]", holds.join(", "));
        let first =
            format!("(seconds: 0, {held}, press: [{}], turn: ({turn}, 0))", presses.join(", "));
        match self.ticks {
            0 | 1 => first,
            ticks => format!("{first}, (seconds: {:.4}, {held})", f64::from(ticks - 1) * dt),
        }
    }
}

pub(crate) struct RandomPlayer {
    rng: ChaCha8Rng,
    /// The bounding box of each convex shape and triangle. Spawning near one keeps the test close to geometry.
    spawn_areas: Vec<Bounds>,
    yaw: f64,
    /// The buttons that start the character's movement modes.
    pub mode_buttons: Vec<Button>,
}

impl RandomPlayer {
    pub fn new(world: &World, seed: u64) -> Self {
        let mut spawn_areas: Vec<_> =
            world.colliders().flat_map(|(it, _)| it.part_bounds()).collect();
        // One spawn in five is by a zone, however few there are.
        let zones: Vec<_> = world.zones().map(Zone::bounds).collect();
        spawn_areas.extend(zones.iter().cycle().take(spawn_areas.len() / 4));
        Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            spawn_areas,
            yaw: 0.0,
            mode_buttons: Vec::new(),
        }
    }

    pub fn next_seed(&mut self) -> u64 {
        self.rng.r#gen()
    }

    pub fn burst(&mut self) -> InputBurst {
        let rng = &mut self.rng;
        // Levels are mostly axis-aligned, so aligned and nearly aligned approaches find the most bugs.
        self.yaw = match rng.gen_range(0..4) {
            0 => rng.gen_range(-180.0..180.0),
            1 => f64::from(rng.gen_range(0..8)) * 45.0,
            2 => self.yaw + rng.gen_range(-20.0..20.0),
            _ => self.yaw,
        };
        let deflection = match rng.gen_range(0..10) {
            0 => 0.0,
            1 => rng.gen_range(0.02..1.0),
            _ => 1.0,
        };
        let toward = (heading(self.yaw) * deflection * 1000.0).round() / 1000.0 + 0.0;
        let down = HOLDS.iter().chain(&PRESSES).filter(|(.., chance)| rng.gen_bool(*chance));
        // A dodge with no direction goes by the body's facing, which a scenario would have to match.
        let mut buttons: Buttons = down
            .map(|(button, ..)| *button)
            .filter(|&button| button != Button::Dodge || toward != DVec2::ZERO)
            .collect();
        let ticks = if rng.gen_bool(0.3) { rng.gen_range(1..8) } else { rng.gen_range(8..75) };
        for &button in self.mode_buttons.iter().filter(|_| rng.gen_bool(MODE_CHANCE)) {
            buttons = buttons.with(button);
        }
        // Half of the jumps are held, and half are taps.
        if !buttons.has(Button::Jump) || ticks % 2 == 0 {
            buttons = buttons.with(Button::CutJump);
        }
        InputBurst { toward, aim: wrap_degrees(self.yaw.round()), buttons, ticks }
    }

    /// Whether to respawn elsewhere. A body that is falling out of the world always does.
    pub fn should_respawn(&mut self, body: &Body) -> bool {
        self.rng.gen_ratio(1, BURSTS_PER_SPAWN) || body.velocity.y < -30.0
    }

    /// A body at a random free position, at most a few metres above a floor.
    pub fn spawn(&mut self, context: &Context) -> Option<Body> {
        let tries = if self.spawn_areas.is_empty() { 0 } else { SPAWN_ATTEMPTS };
        (0..tries).find_map(|_| {
            let area = self.spawn_areas[self.rng.gen_range(0..self.spawn_areas.len())]
                .grown(DVec3::new(1.5, 0.0, 1.5));
            let fraction = DVec3::from([(); 3].map(|()| self.rng.r#gen()));
            let feet = area.min
                + (area.max - area.min) * fraction
                + DVec3::Y * self.rng.gen_range(0.0..2.0);
            context.world.floor_below(feet, 6.0)?;
            let capsule = Stance::Standing.capsule(feet, context.tuning);
            (context.world.clearance(&capsule, 0.1) >= 0.1)
                .then(|| Body::at(Placement { feet, yaw: 0.0 }, context))
        })
    }
}
