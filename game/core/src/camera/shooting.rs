//! One frame of the camera, as a list of stages.

use glam::{DVec2, DVec3};

use super::{
    Camera, CameraRig, CameraSetup, Collision, Exposure, ExposureRange, Frame, Last, Shot,
    avoidance::{Arm, cautious_share, free_share},
    blend::Blend,
    composition::{Asks, Composer},
    headroom::Headroom,
    mixer::Jolt,
    probes::Prober,
    room::{Room, Survey},
    shot::lens_radius,
    sideways::Lateral,
};
use crate::{
    character::Pose,
    collision::{Capsule, World},
    look::Look,
    math::{Follower, eased, lerp, rotation, smoothstep, wrap_degrees},
};

/// A body that is this much further on than its speed explains was put there, in metres.
const TELEPORT: f64 = 10.0;

/// How fast the measured swing of the arm, and the side of a wall's roll, follow them, per second.
const SWING_RATE: f64 = 20.0;
const ROLL_RATE: f64 = 12.0;

/// A sequence's camera is pushed out of solids in up to this many moves.
const MOST_PUSHES: usize = 6;

/// What the stages of a frame share.
struct Take<'a> {
    pose: &'a Pose,
    /// The look's yaw and pitch.
    view: DVec2,
    frame: Frame,
    motion_scale: f64,
    prober: Prober<'a>,
}

impl Camera {
    pub(crate) fn shoot(
        &mut self,
        pose: &Pose,
        look: &Look,
        setup: &CameraSetup,
        world: &World,
        frame: Frame,
    ) -> Shot {
        let dt = frame.dt;
        let played = if self.is_paused { 0.0 } else { dt };
        self.playback.advance(played, &mut self.mixer);
        if self
            .last
            .as_ref()
            .is_some_and(|last| last.feet.distance(pose.feet) > TELEPORT + 100.0 * dt)
        {
            self.cut();
        }
        let mut take = Take {
            pose,
            view: DVec2::new(wrap_degrees(look.view_yaw() - pose.turn_lag), look.pitch),
            frame,
            motion_scale: setup.settings.motion_scale
                * self.fitter.comfort.motion_scale
                * self.playback.effects_scale(),
            prober: Prober { world, load: pose.load, votes: Default::default() },
        };

        let previous = self.last.as_ref().map(|last| last.shot);
        let mut last = self.blend_and_filter(setup, &take);
        let jolt = self.mixer.advance(&last.blend, &setup.settings, played);
        let pivot = place_pivot(&last, &jolt, &take);
        let asks = self.measure_room(&mut last, pivot, previous.as_ref(), &mut take);
        let play = self.place_camera(&last, pivot, (&asks, &jolt), previous.as_ref(), &mut take);
        let play = Shot {
            exposure: exposure(&last.blend).filter(|_| setup.settings.allow_exposure),
            ..play
        };
        let shown =
            self.playback.over(&play).map_or(play, |shot| pushed_clear(shot, &play, &jolt, &take));
        let shaken = shake(shown, &jolt, &take);

        self.last = Some(Last { shot: play, feet: pose.feet, votes: take.prober.votes, ..last });
        shaken
    }

    fn blend_and_filter(&mut self, setup: &CameraSetup, take: &Take) -> Last {
        let (winner, dt) = (self.claims(setup).winner().1.clone(), take.frame.dt);
        let winner = self.fitter.fit(&winner, setup);
        let mut last = self.last.take().unwrap_or_else(|| Last {
            blend: Blend::at(&winner),
            composer: Composer::at(take.pose),
            shot: Shot::along(take.view),
            feet: take.pose.feet,
            swing: 0.0,
            wall: Follower::at(self.body.wall),
            room: Room::default(),
            votes: Default::default(),
        });
        last.blend.advance(&winner, dt);
        if dt > 0.0 {
            let turning = std::mem::take(&mut self.turned) / dt;
            let axes = rotation(take.view.x, -take.view.y, 0.0);
            last.composer.advance(&last.blend, take.pose, turning, [-axes.x_axis, axes.y_axis], dt);
            last.swing = lerp(
                last.swing,
                wrap_degrees(take.view.x - last.shot.yaw + last.overshoot(take).x) / dt,
                eased(SWING_RATE, dt),
            );
            last.wall.follow(self.body.wall, ROLL_RATE, dt);
        }
        last
    }

    /// What the solids beside and above the arm ask of it.
    fn measure_room(
        &mut self,
        last: &mut Last,
        pivot: DVec3,
        previous: Option<&Shot>,
        take: &mut Take,
    ) -> Asks {
        let dt = previous.map(|_| take.frame.dt);
        // On the way to the eyes, the last arm still needs its room.
        let arms = last.blend.shares().map(|(rig, _)| rig).filter(|rig| rig.length() > 0.0);
        let Some(rig) = arms.last() else {
            (last.room, self.headroom) = Default::default();
            self.lateral.advance(last.blend.target(), &last.room, None);
            return Asks::default();
        };
        // It is measured from the body. The lead may have carried the pivot to one side.
        let from = take.pose.clear_point.with_y(pivot.y);
        let survey = Survey {
            pivot: from,
            yaw: take.view.x,
            velocity: take.pose.velocity,
            behind: last.blend.of(CameraRig::length)
                + from.distance(pivot)
                + rig.collision.probe_radius,
            beside: Lateral::reach(rig),
            above: Headroom::reach(rig),
        };
        last.room = survey.measure(&mut take.prober);
        let ceiling =
            previous.and_then(|shot| Headroom::ceiling(rig, shot.position, &mut take.prober));
        self.lateral.advance(rig, &last.room, dt);
        self.headroom.advance(
            rig,
            [pivot.y, take.view.y],
            [last.room.above.map(|room| pivot.y + room), ceiling],
            dt,
        );
        Asks {
            side: self.lateral.side.value(),
            tucked: self.lateral.tucked.value(),
            shift: self.lateral.centring.slide,
            drop: self.headroom.drop.value().max(0.0),
        }
    }

    fn place_camera(
        &mut self,
        last: &Last,
        pivot: DVec3,
        (asks, jolt): (&Asks, &Jolt),
        previous: Option<&Shot>,
        take: &mut Take,
    ) -> Shot {
        let (blend, scale) = (&last.blend, take.motion_scale);
        let slide = blend.of(|rig| last.composer.slide(rig, asks, scale));
        let view = take.view + last.overshoot(take);
        let offset = rotation(view.x, -view.y, 0.0)
            * DVec3::new(-slide.x, slide.y, -blend.of(CameraRig::length));
        let rules = Collision {
            probe_radius: blend.of(|rig| rig.collision.probe_radius),
            ..blend.target().collision
        };
        let arm = Arm {
            pivot,
            offset,
            swing: last.swing,
            velocity: self.body.velocity.with_y(self.body.climb),
            is_grounded: self.body.is_grounded,
            lens: take.lens(last.fov(take), jolt),
        };
        let position = self.avoidance.solve(
            &arm,
            &rules,
            previous.map(|shot| shot.position),
            take.frame.dt,
            &mut take.prober,
        );

        let opacity = |rig: &CameraRig| match rig.collision.fade_within {
            within if within > 0.0 && rig.length() > 0.0 => {
                smoothstep(2.0 * position.distance(pivot) / within - 1.0)
            }
            _ => 1.0,
        };
        Shot {
            position,
            pivot,
            yaw: wrap_degrees(view.x),
            pitch: view.y.clamp(-89.9, 89.9),
            roll: blend.of(|rig| rig.wall_roll) * last.wall.value() * scale,
            fov: last.fov(take),
            body_opacity: blend.of(opacity),
            exposure: None,
        }
    }
}

impl Last {
    fn fov(&self, take: &Take) -> f64 {
        self.blend.of(|rig| rig.fov(take.motion_scale))
    }

    fn overshoot(&self, take: &Take) -> DVec2 {
        self.blend.of(|rig| self.composer.overshoot(rig)) * take.motion_scale
    }
}

impl Take<'_> {
    /// The radius of a ball that holds the near plane, however it is turned.
    fn lens(&self, fov: f64, jolt: &Jolt) -> f64 {
        lens_radius(self.shaken_fov(fov, jolt), self.frame.aspect)
    }

    fn shaken_fov(&self, fov: f64, jolt: &Jolt) -> f64 {
        (fov + jolt.fov * self.motion_scale).clamp(1.0, 165.0)
    }
}

/// The blend's pivot, as near as it can be reached from the point of the capsule that is always clear.
fn place_pivot(last: &Last, jolt: &Jolt, take: &Take) -> DVec3 {
    let (pose, blend) = (take.pose, &last.blend);
    let top = pose.feet + DVec3::Y * (pose.step_lag + pose.height);
    let way = top + blend.of(|rig| last.composer.pivot(rig, pose, take.view.x, take.motion_scale))
        - pose.clear_point;
    let lens = take.lens(last.fov(take), jolt);
    let radius = blend.of(|rig| rig.collision.probe_radius).max(lens);
    let near = take.prober.near(Capsule::ball(pose.clear_point, radius).bounds().swept(way));
    pose.clear_point + way * cautious_share(&near, pose.clear_point, way, [lens, radius]).0
}

/// A sequence's shot goes where it was told to, but for the frames in which that is in a solid.
fn pushed_clear(mut shot: Shot, play: &Shot, jolt: &Jolt, take: &Take) -> Shot {
    let radius = take.lens(shot.fov, jolt);
    for _ in 0..MOST_PUSHES {
        let ball = Capsule::ball(shot.position, radius);
        let Some(contact) = take.prober.near(ball.bounds()).deepest(&ball) else { return shot };
        shot.position -= contact.normal * (contact.gap - 0.01);
    }
    Shot { position: play.position, ..shot }
}

fn shake(shot: Shot, jolt: &Jolt, take: &Take) -> Shot {
    let (way, turn) = (jolt.position * take.motion_scale, jolt.rotation * take.motion_scale);
    let mut way = shot.axes() * way.with_x(-way.x);
    if way != DVec3::ZERO {
        let lens = take.lens(shot.fov, jolt);
        way *= free_share(
            &take.prober.near(Capsule::ball(shot.position, lens).bounds().swept(way)),
            shot.position,
            way,
            0.95 * lens,
        );
    }
    Shot {
        position: shot.position + way,
        yaw: wrap_degrees(shot.yaw + turn.y),
        pitch: (shot.pitch + turn.x).clamp(-89.9, 89.9),
        roll: shot.roll + turn.z + 0.0,
        fov: take.shaken_fov(shot.fov, jolt),
        ..shot
    }
}

/// `None` if no rig in the blend sets one. An inverted range is put in order.
fn exposure(blend: &Blend) -> Option<Exposure> {
    blend.shares().find_map(|(rig, _)| rig.exposure)?;
    let blended = blend.of(|rig| {
        let ExposureRange { bias, darkest, brightest, speed } = rig.exposure.unwrap_or_default();
        DVec3::new(bias + darkest.min(brightest), bias + darkest.max(brightest), speed)
    });
    Some(Exposure { least: libm::exp2(blended.x), most: libm::exp2(blended.y), speed: blended.z })
}
