//! Movement modes. The search knows nothing of any one of them: it heads for their zones, presses their
//! buttons, and once in one steers every way.

use footwork_controller::{
    collision::{Bounds, Zone},
    movement::{Button, Stance},
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    graph::{MODE_BOX, Place},
    maneuver::{Action, Gait, Leap, MAX_RUN},
    probe::{DIRECTIONS, Directions, Probe},
    runner::{Runner, Simulator, ticks},
};

/// A zone is headed for from this far away, in metres.
const ZONE_RANGE: f64 = 1.5;

/// A body in a mode that moves less than this in a tick, for this long, is blocked: metres and seconds.
const STILL: f64 = 0.002;
const BLOCKED_SECONDS: f64 = 0.3;

/// A mode's button is pressed at an obstacle, after a run-up of each of these lengths, in metres.
const RUN_UPS: [f64; 2] = [0.0, 2.5];

impl Simulator {
    /// The zones that a mode might take a body at `feet` into.
    pub fn zones_near(&self, feet: DVec3) -> impl Iterator<Item = &Zone> {
        let capsule = Stance::Standing.capsule(feet, self.tuning());
        let around: Bounds = capsule.bounds().grown(DVec3::splat(ZONE_RANGE));
        let zones = self.world.zones().filter(|_| !self.loadout.modes.is_empty());
        zones.filter(move |zone| zone.bounds().intersects(&around))
    }
}

impl Probe<'_> {
    /// From a floor: walks and jumps at the zones nearby, and runs at obstacles with each mode's button.
    pub fn enter_modes(&mut self, closed: Directions) {
        for (direction, distance) in self.ways_to_zones() {
            self.attempt(Action::Push {
                direction,
                distance: distance + ZONE_RANGE,
                gait: Gait::Walk,
            });
            self.attempt(Action::Leap(self.run_at(direction, Gait::Walk, 0.1, Button::Jump)));
        }
        for button in self.sim.loadout.modes.buttons().collect::<Vec<_>>() {
            for (direction, run_up) in closed.iter().flat_map(|it| RUN_UPS.map(|run| (it, run))) {
                let (speed, acceleration) =
                    (self.tuning().sprint_speed, self.tuning().acceleration);
                // Speeding up takes this long more, so the press comes just short of where it set out from.
                let seconds = run_up / speed + 0.4 * speed / acceleration;
                let leap = Leap { run_up, ..self.run_at(direction, Gait::Sprint, seconds, button) };
                let (mut runner, maneuver) = (self.start, Action::Leap(leap).into());
                runner.perform(self.sim, maneuver);
                if runner.body.mode.custom().is_some() {
                    self.keep(maneuver, &runner);
                }
            }
        }
    }

    /// From a mode: steers every way, with each button that might matter.
    pub fn move_in_mode(&mut self) {
        let mut buttons = vec![None, Some(Button::Jump), Some(Button::Crouch)];
        buttons.extend(self.sim.loadout.modes.buttons().map(Some));
        buttons.dedup();
        let to_zones = self.ways_to_zones().into_iter().map(|(direction, _)| direction);
        for direction in DIRECTIONS.into_iter().chain([DVec2::ZERO]).chain(to_zones) {
            buttons
                .iter()
                .for_each(|&button| _ = self.attempt(Action::Steer { direction, button }));
        }
    }

    /// The direction and the distance to the nearest point of each zone, unless the body is over or in it.
    fn ways_to_zones(&self) -> Vec<(DVec2, f64)> {
        let feet = self.feet();
        let way = |zone: &Zone| {
            let within =
                |axis: DVec3, half: f64| axis * (feet - zone.center).dot(axis).clamp(-half, half);
            let inset = (zone.half - self.tuning().capsule_radius).max(DVec3::ZERO);
            let nearest =
                zone.center + within(zone.left(), inset.x) + within(zone.forward, inset.z);
            Some((nearest - feet).xz().normalize_and_length()).filter(|it| it.1 > STILL)
        };
        self.sim.zones_near(feet).filter_map(way).collect()
    }

    fn run_at(&self, direction: DVec2, gait: Gait, seconds: f64, button: Button) -> Leap {
        let target = self.feet() + DVec3::new(direction.x, 0.0, direction.y) * ZONE_RANGE;
        let (run, button) = (ticks(seconds), Some(button));
        Leap { target, gait, run_up: 0.0, run, button, is_aimed: false }
    }
}

impl Runner {
    /// Holds a direction and a button until the body is in another place, is blocked, or has left the
    /// mode and come down.
    pub fn steer_in_mode(&mut self, sim: &mut Simulator, direction: DVec2, button: Option<Button>) {
        let plain = Gait::Walk.steer(direction);
        let (mut command, mut still) = (button.map_or(plain, |it| plain.with(it)), 0);
        let (feet, mut first) = (self.body.feet, None);
        for _ in 0..ticks(MAX_RUN) {
            still = if self.step(sim, command) < STILL { still + 1 } else { 0 };
            command = command.without_presses();
            let has_left = *first.get_or_insert(self.place) != self.place
                && self.body.feet.distance(feet) > MODE_BOX / 2.0;
            let is_in_mode = matches!(self.place, Place::Mode(..));
            if has_left || !is_in_mode || self.is_interrupted() || still > ticks(BLOCKED_SECONDS) {
                break;
            }
        }
        self.fly(sim, |_| plain);
        self.come_to_rest(sim, Gait::Walk);
    }
}
