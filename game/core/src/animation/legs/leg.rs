//! One leg's foot as it is drawn: up on its toes where the leg is short, and out of the ground.

use glam::{DQuat, DVec3};

use super::{
    Ground,
    foot::{Foot, Setting},
    stride::{Asked, Footwork},
};
use crate::{
    animation::{Footstep, Sole, Underfoot, clip::Footing, drive::Drive},
    math::{eased, smoothstep, yaw_turn},
    movement::{Mode, Side},
};

/// Ground this far below a sole is past an edge, in metres.
const EDGE: f64 = 0.06;

/// A heel rises this far for a leg that is too short, in degrees.
const HIGHEST_HEEL: f64 = 62.0;

/// How fast a raised heel, or a foot that was raised over an edge, comes back, per second.
const RELAX_RATE: f64 = 20.0;

/// A foot that is off a wall for less than this, in seconds, has only rolled on it.
const SHORTEST_SWING: f64 = 0.1;

/// A foot is raised over an edge at this many m/s, and meanwhile is held back by up to so many steps.
const FASTEST_RISE: f64 = 2.2;
const MOST_WAITS: u32 = 12;
const WAIT_STEP: f64 = 0.025;

#[derive(Clone, Debug)]
pub(super) struct Leg {
    pub foot: Foot,
    /// Degrees that the heel is raised by, and metres that the foot is, beyond the clip's.
    heel: f64,
    pub raised: f64,
    /// The ankle from the capsule's feet in the last frame.
    pub ankle: Option<DVec3>,
    is_on_wall: bool,
}

/// A foot's ankle, turn and toes' turn.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub ankle: DVec3,
    pub foot: DQuat,
    pub toes: DQuat,
}

impl Leg {
    pub fn new(foot: Foot) -> Self {
        Self { foot, heel: 0.0, raised: 0.0, ankle: None, is_on_wall: false }
    }

    pub fn step(
        &mut self,
        side: Side,
        sole: &Sole,
        asked: &Asked,
        setting: &Setting,
        may_step: bool,
        drive: &Drive,
    ) -> Option<Footstep> {
        let met_wall = setting.footwork == Footwork::Wall { is_on: true }
            && asked.footing == Footing::Down
            && !self.is_on_wall;
        let has_left =
            matches!(asked.footing, Footing::Landing { seconds, .. } if seconds > SHORTEST_SWING);
        self.is_on_wall = met_wall || self.is_on_wall && !has_left;
        let on = match (self.foot.advance(sole, asked, setting, may_step), drive.body.mode) {
            (true, Mode::Ground(support)) => Underfoot::Floor(support.surface),
            _ if met_wall => Underfoot::Wall,
            _ => return None,
        };
        Some(Footstep {
            side,
            place: self.foot.print().place * drive.scale,
            on,
            speed: drive.speed() * drive.scale,
        })
    }

    /// The foot's pose. One that is left behind goes up on its toes before the pelvis has to drop.
    pub fn place(
        &mut self,
        sole: &Sole,
        asked: &Asked,
        hip: DVec3,
        length: f64,
        setting: &Setting,
    ) -> Placed {
        let (mut print, tilt) = (self.foot.print(), self.foot.tilt);
        let flat = tilt * yaw_turn(print.yaw);
        let pitch = |rock: DQuat| -libm::asin((rock * DVec3::Z).y.clamp(-1.0, 1.0)).to_degrees();
        self.heel *= 1.0 - eased(RELAX_RATE, setting.dt);
        if self.foot.is_planted() {
            let leg = hip - sole.ankle(&print, tilt).0;
            let behind = smoothstep(leg.dot(yaw_turn(print.yaw) * DVec3::Z) / 0.25);
            let wanted = ((leg.length() - length) / sole.ball.length()).to_degrees() * behind;
            // A heel that is over an edge cannot strike first.
            let has_no_floor =
                || setting.ground.depth(print.place + flat * sole.heel - DVec3::Y * EDGE) == 0.0;
            let wanted =
                if pitch(print.rock) < 0.0 && has_no_floor() { -pitch(print.rock) } else { wanted };
            self.heel = self.heel.max(wanted).min(HIGHEST_HEEL - pitch(print.rock)).max(0.0);
        }
        print.rock = DQuat::from_rotation_x(self.heel.to_radians()) * print.rock;
        let (ankle, foot) = sole.ankle(&print, tilt);
        let toes = match self.foot.is_planted() {
            true if pitch(print.rock) > 0.0 => flat,
            true => foot,
            false => flat * asked.toes,
        };
        Placed { ankle, foot, toes }
    }

    /// The move that takes every part of a foot out of the ground. A swinging foot that meets a riser
    /// waits behind it while it rises, so that it does not hop.
    pub fn keep_out(
        &mut self,
        sole: &Sole,
        placed: &Placed,
        ground: &Ground,
        drive: &Drive,
    ) -> DVec3 {
        let [heel, ball, tip] = sole.points(placed.ankle, placed.foot, placed.toes);
        let points = [heel, ball, tip, placed.ankle - sole.ankle * 0.8];
        let depth = |back: DVec3| {
            let depths = points
                .into_iter()
                .map(|point| ground.depth(point + back - DVec3::Y * self.foot.clearance));
            depths.fold(0.0, f64::max)
        };
        let (here, highest) =
            (depth(DVec3::ZERO), self.raised + FASTEST_RISE.max(1.5 * drive.speed()) * drive.dt);
        let way = if self.foot.is_planted() || here <= highest {
            DVec3::ZERO
        } else {
            -drive.velocity.normalize_or_zero()
        };
        let mut tries = (1..=MOST_WAITS)
            .map(|i| way * WAIT_STEP * f64::from(i))
            .filter(|&back| back != DVec3::ZERO);
        let (back, needed) = tries
            .find(|&back| depth(back) <= highest)
            .map_or((DVec3::ZERO, here), |back| (back, highest));
        let rate = if self.foot.is_planted() { 4.0 * RELAX_RATE } else { RELAX_RATE };
        self.raised = needed.max(self.raised * (1.0 - eased(rate, drive.dt)));
        back + DVec3::Y * self.raised
    }
}
