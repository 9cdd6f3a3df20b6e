//! One foot: held still while it is down, and steered to its next foothold while it swings.

use glam::{DAffine3, DQuat, DVec3};

use super::{
    Ground,
    ground::Foothold,
    stride::{Asked, Footwork},
};
use crate::{
    animation::{Print, Sole, clip::Footing},
    math::{eased, flat, smoothstep, wrap_degrees},
};

/// A standing foot that is this far from where its clip has it takes a step: metres and degrees.
const UNTIDY: (f64, f64) = (0.09, 25.0);

/// A foot this far from it takes one whatever else is going on.
const STRAINED: (f64, f64) = (0.5, 75.0);

/// Such a step lasts this long, in seconds.
const OWN_STEP: f64 = 0.26;

/// A foot is this far off the ground whenever it travels, in metres, and leaves and meets the ground
/// at this slope. Without it, a foot scuffs at both ends of its swing.
const CLEARANCE: f64 = 0.045;
const TAKE_OFF_SLOPE: f64 = 3.6;

/// A foot that its clip has down is planted, and drops the rest of the way at this many m/s and
/// this many times its height a second.
const DROP_SPEED: f64 = 2.5;
const DROP_RATE: f64 = 25.0;

/// A foot that is hardly moving forwards rises for a step at this many m/s.
const RISE_SPEED: f64 = 1.6;

/// A foothold is chosen with this much to spare at heel and tip, in metres.
const SPARE: f64 = 0.025;

/// From this many seconds before it lands, a foot keeps a foothold that is this near, in metres.
const COMMITTED: (f64, f64) = (0.25, 0.42);

/// How fast a foot returns to its clip in the air, per second.
const RELEASE_RATE: f64 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Planted,
    Swinging,
    /// A step that the clip does not have, with this many seconds to go.
    Stepping(f64),
}

/// The same for both feet in a frame.
pub(super) struct Setting<'a, 'w> {
    pub ground: &'a Ground<'w>,
    pub footwork: Footwork,
    pub locks: bool,
    /// It has just left a wall, so a foot that is high must come down before it is planted.
    pub is_handing_off: bool,
    /// The height of the clip's floor, and how far that rose in this frame.
    pub base: f64,
    pub rise: f64,
    pub dt: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Foot {
    phase: Phase,
    /// The print's place and yaw. Its height is that of the ground that it is passing over.
    place: DVec3,
    yaw: f64,
    /// Its height above that.
    lift: f64,
    pub tilt: DQuat,
    /// Where it left the ground.
    from: DVec3,
    /// What its clip asked for in the last frame.
    asked: Print,
    /// How far all of it must be from the ground.
    pub clearance: f64,
    /// While it swings, where it will come down and in how many seconds.
    pub landing: Option<(DVec3, f64)>,
    /// From 0 to 1 as it comes to bear weight.
    pub load: f64,
    /// The leg cannot hold it any longer.
    pub is_out_of_reach: bool,
}

impl Foot {
    pub fn new(sole: &Sole, asked: &Asked, setting: &Setting) -> Self {
        let place = asked.print.place.with_y(setting.base);
        let mut foot = Self {
            phase: Phase::Swinging,
            place,
            yaw: asked.print.yaw,
            lift: asked.print.place.y,
            tilt: DQuat::IDENTITY,
            from: place,
            asked: asked.print,
            clearance: 0.0,
            landing: None,
            load: 0.0,
            is_out_of_reach: false,
        };
        if asked.footing == Footing::Down && setting.is_on_ground() {
            foot.plant(setting.ground.foothold(sole, place, foot.yaw, SPARE));
        }
        foot
    }

    pub fn is_planted(&self) -> bool {
        self.phase == Phase::Planted
    }

    /// The height of the ground that it is on, or making for.
    pub fn level(&self) -> f64 {
        self.landing.map_or(self.place.y, |(place, _)| place.y)
    }

    /// The part of its height that is only the clip's flourish.
    pub fn spare_lift(&self) -> f64 {
        (self.lift - CLEARANCE).max(0.0)
    }

    pub fn print(&self) -> Print {
        Print { place: self.place + DVec3::Y * self.lift, yaw: self.yaw, rock: self.asked.rock }
    }

    pub fn ride(&mut self, shift: &DAffine3, turned: f64) {
        let height = self.asked.place.y;
        let landing = self.landing.as_mut().map(|(place, _)| place);
        for place in
            [&mut self.place, &mut self.from, &mut self.asked.place].into_iter().chain(landing)
        {
            *place = shift.transform_point3(*place);
        }
        self.asked.place.y = height;
        self.yaw += turned;
        self.asked.yaw += turned;
    }

    /// Moves on by a frame, and says whether that was a footstep. It takes no step of its own for
    /// tidiness unless it `may_step`.
    pub fn advance(
        &mut self,
        sole: &Sole,
        asked: &Asked,
        setting: &Setting,
        may_step: bool,
    ) -> bool {
        let (was_planted, is_down) = (self.is_planted(), asked.footing == Footing::Down);
        let holds = setting.is_on_ground() && is_down;
        self.phase = match self.phase {
            Phase::Planted
                if holds && setting.locks && self.must_step(sole, asked, setting, may_step) =>
            {
                Phase::Stepping(OWN_STEP)
            }
            Phase::Stepping(left) if holds && left > setting.dt => {
                Phase::Stepping(left - setting.dt)
            }
            Phase::Planted if holds => Phase::Planted,
            _ => Phase::Swinging,
        };
        self.clearance = 0.0;
        let aimed = self.landing.take().map(|(place, _)| place);
        if self.is_planted() {
            self.from = self.place;
            self.settle(setting.dt);
            if !setting.locks {
                self.slide(sole, asked, setting);
            }
        } else if setting.is_on_ground() {
            self.swing(sole, asked, setting, aimed);
        } else {
            self.follow(asked, DVec3::ZERO, eased(RELEASE_RATE, setting.dt));
            self.place.y += setting.rise;
            self.place.y += (setting.base - self.place.y) * eased(RELEASE_RATE, setting.dt);
            self.tilt = self.tilt.lerp(DQuat::IDENTITY, eased(RELEASE_RATE, setting.dt));
            (self.lift, self.load) = (asked.print.place.y, 0.0);
        }
        self.asked = asked.print;
        !was_planted && self.is_planted() && self.from.distance(self.place) > CLEARANCE
    }

    /// Stays where it came down, `short` of a foothold that the leg could not reach, if it fits there.
    pub fn give_way(&mut self, sole: &Sole, short: DVec3, ground: &Ground) {
        if let Some(hold) = ground.sound_hold(sole, self.place + short, self.yaw) {
            (self.place, self.tilt) = (hold.place, hold.tilt);
        }
    }

    fn must_step(&self, sole: &Sole, asked: &Asked, setting: &Setting, may_step: bool) -> bool {
        let (ground, print) = (setting.ground, &asked.print);
        let twist = wrap_degrees(print.yaw - self.yaw).abs();
        let is_past = |place: DVec3, limit: (f64, f64)| {
            flat(place - self.place).length() > limit.0 || twist > limit.1
        };
        let is_untidy = || {
            // Its floor may have moved, too.
            let better =
                ground.foothold(sole, ground.expected(print.place), print.yaw, SPARE).place;
            let here =
                ground.fit(sole, self.place, self.yaw, 0.0).map_or(better, |(hold, _)| hold.place);
            is_past(print.place, UNTIDY) && is_past(better, UNTIDY)
                || (here.y - self.place.y).abs() > CLEARANCE
        };
        self.is_out_of_reach
            || is_past(print.place, STRAINED)
            || may_step && setting.footwork == Footwork::Standing && is_untidy()
    }

    /// Goes with the clip, and closes `share` of the way to being `offset` from it.
    fn follow(&mut self, asked: &Asked, offset: DVec3, share: f64) {
        let now = flat(self.place - self.asked.place).lerp(offset, share);
        self.place = (asked.print.place + now).with_y(self.place.y);
        self.yaw = asked.print.yaw + wrap_degrees(self.yaw - self.asked.yaw) * (1.0 - share);
    }

    fn slide(&mut self, sole: &Sole, asked: &Asked, setting: &Setting) {
        self.follow(asked, DVec3::ZERO, 1.0);
        if let Some((hold, _)) = setting.ground.fit(sole, self.place, self.yaw, 0.0) {
            (self.place, self.tilt) = (hold.place, hold.tilt);
        }
        self.lift = asked.print.place.y.max(0.0);
    }

    /// `aimed` is the foothold that it was making for in the last frame.
    fn swing(&mut self, sole: &Sole, asked: &Asked, setting: &Setting, aimed: Option<DVec3>) {
        let (ground, dt, print) = (setting.ground, setting.dt, &asked.print);
        let (seconds, at, yaw) = match (asked.footing, self.phase) {
            (Footing::Landing { seconds, at }, _) => (seconds, at.place, at.yaw),
            (_, Phase::Stepping(left)) => (left, flat(print.place), print.yaw),
            _ => (0.0, flat(print.place), print.yaw),
        };
        let hold = ground.foothold(sole, ground.expected(at), yaw, SPARE);
        // Late in a swing it keeps to the tread that it chose, though another now fits better.
        let is_committed = |aimed: &DVec3| {
            seconds < COMMITTED.0
                && flat(*aimed - at).length() < COMMITTED.1
                && (aimed.y - hold.place.y).abs() > CLEARANCE
        };
        let hold = aimed
            .filter(is_committed)
            .map_or(hold, |aimed| ground.foothold(sole, aimed, yaw, SPARE));

        // What is left to correct goes at the pace of the swing, so that it adds nothing to the foot's
        // speed at either end. Time takes over where the clip's foot does not travel.
        let (moved, to_go) =
            (flat(print.place - self.asked.place).length(), flat(at - print.place).length());
        let share = match self.phase {
            Phase::Stepping(left) => {
                let [before, now] = [left + dt, left].map(|left| smoothstep(left / OWN_STEP));
                1.0 - now / before.max(1e-9)
            }
            _ if asked.footing == Footing::Down => eased(2.0 * RELEASE_RATE, dt),
            _ => (moved / (moved + to_go + 1e-3)).max(eased(0.04 / (seconds * seconds + 1e-3), dt)),
        };
        match setting.locks {
            true => self.follow(asked, flat(hold.place - at), share),
            false => self.follow(asked, DVec3::ZERO, 1.0),
        }
        self.place.y += (hold.place.y - self.place.y) * share;
        self.tilt = self.tilt.lerp(hold.tilt, share);
        self.landing = Some((hold.place, seconds));
        self.load = smoothstep(1.0 - seconds / 0.14);

        let clear =
            flat(self.place - self.from).length().min(flat(self.place - hold.place).length());
        let hurdle =
            1.3 * ground.hurdle(self.from, hold.place, self.place) * smoothstep(clear / 0.15);
        let least = CLEARANCE * libm::tanh(TAKE_OFF_SLOPE * clear / CLEARANCE);
        let (least, before) = (if setting.locks { least } else { 0.0 }, self.lift);
        (self.lift, self.clearance) = (
            print.place.y.max((least + hurdle).min(before + RISE_SPEED * dt + 0.4 * moved)),
            0.7 * least.max(print.place.y.min(CLEARANCE)),
        );

        if asked.footing == Footing::Down && self.phase == Phase::Swinging {
            if setting.is_handing_off {
                self.lift = self.lift.min(before) - DROP_SPEED * dt;
            }
            if !setting.is_handing_off || self.lift < CLEARANCE {
                self.plant(self.touch_down(sole, hold, ground));
                self.settle(dt);
            }
        }
    }

    /// Where it comes down: where it is, if that is its foothold or as good, and else the best nearby.
    fn touch_down(&self, sole: &Sole, aimed: Foothold, ground: &Ground) -> Foothold {
        let (here, normal) = (self.place.with_y(aimed.place.y), aimed.tilt * DVec3::Y);
        if here.distance(aimed.place) < 0.8 * SPARE {
            return Foothold {
                place: here - DVec3::Y * (normal.dot(here - aimed.place) / normal.y),
                ..aimed
            };
        }
        ground
            .sound_hold(sole, here, self.yaw)
            .unwrap_or_else(|| ground.foothold(sole, here, self.yaw, 0.4 * SPARE))
    }

    fn settle(&mut self, dt: f64) {
        self.lift = (self.lift * (1.0 - eased(DROP_RATE, dt)) - DROP_SPEED * dt).max(0.0);
    }

    fn plant(&mut self, hold: Foothold) {
        self.lift = (self.place.y + self.lift - hold.place.y).max(0.0);
        (self.phase, self.place, self.tilt) = (Phase::Planted, hold.place, hold.tilt);
        (self.load, self.clearance, self.is_out_of_reach) = (1.0, 0.0, false);
    }
}

impl Setting<'_, '_> {
    pub fn is_on_ground(&self) -> bool {
        matches!(self.footwork, Footwork::Walking | Footwork::Standing)
    }
}
