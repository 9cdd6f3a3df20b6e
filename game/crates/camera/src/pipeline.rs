//! One frame of the camera, as a list of stages.

use footwork_controller::{
    character::Pose,
    collision::{Capsule, World},
    look::Look,
    math::{SmoothDamp, lerp, rotation, smoothing_fraction, smoothstep, wrap_degrees},
};
use glam::{DVec2, DVec3};

use super::{
    Camera, CameraRig, CameraSetup, Collision, Exposure, ExposureRange, Frame, FrameState, Shot,
    avoidance::{SpringArm, sphere_cast, sphere_cast_or_smaller},
    blend::RigBlend,
    clearance::{Clearance, ClearanceQuery},
    composition::{ArmAdjustment, Composer},
    headroom::Headroom,
    probes::ArmProber,
    shake_mixer::ShakeOffset,
    shot::near_plane_radius,
    shoulder::ShoulderOffset,
};

/// A body that moves this much further than its speed explains has teleported, in metres.
const TELEPORT_DISTANCE: f64 = 10.0;

/// How fast the arm's measured yaw rate and the wall-run roll are smoothed, per second.
const YAW_SMOOTHING: f64 = 20.0;
const ROLL_RATE: f64 = 12.0;

/// A sequence's camera is pushed out of solids in up to this many moves.
const MAX_PUSHES: usize = 6;

/// What the stages of a frame share.
struct FrameContext<'a> {
    pose: &'a Pose,
    /// The look's yaw and pitch.
    view: DVec2,
    frame: Frame,
    motion_scale: f64,
    prober: ArmProber<'a>,
}

impl Camera {
    #[doc(hidden)]
    pub fn shoot(
        &mut self,
        pose: &Pose,
        look: &Look,
        setup: &CameraSetup,
        world: &World,
        frame: Frame,
    ) -> Shot {
        let dt = frame.dt;
        let play_dt = if self.is_paused { 0.0 } else { dt };
        self.playback.advance(play_dt, &mut self.mixer);
        if self
            .last
            .as_ref()
            .is_some_and(|last| last.pose.feet.distance(pose.feet) > TELEPORT_DISTANCE + 100.0 * dt)
        {
            self.cut();
        }
        self.move_with_platform(pose);
        let mut ctx = FrameContext {
            pose,
            view: DVec2::new(wrap_degrees(look.view_yaw() - pose.turn_lag), look.pitch),
            frame,
            motion_scale: setup.settings.motion_scale
                * self.overrides.comfort.motion_scale
                * self.playback.effects_scale(),
            prober: ArmProber {
                world,
                load: pose.load,
                tick_left: pose.tick_left,
                log: Default::default(),
            },
        };

        let previous = self.last.as_ref().map(|last| last.shot);
        let mut last = self.blend_and_filter(setup, &ctx);
        let shakes = self.mixer.advance(&last.blend, &setup.settings, play_dt);
        let pivot = place_pivot(&last, &shakes, &ctx);
        let adjust = self.measure_clearance(&mut last, pivot, previous.as_ref(), &mut ctx);
        let gameplay =
            self.place_camera(&last, pivot, (&adjust, &shakes), previous.as_ref(), &mut ctx);
        let gameplay = Shot {
            exposure: exposure(&last.blend).filter(|_| setup.settings.allow_exposure),
            ..gameplay
        };
        let shown = self
            .playback
            .override_shot(&gameplay)
            .map_or(gameplay, |shot| depenetrate(shot, &gameplay, &shakes, &ctx));
        let mut shaken = shake(shown, &shakes, &ctx);
        let radius = near_plane_radius(shaken.fov, frame.aspect);
        shaken.position = last.water_line.avoid(shaken.position, radius, &ctx.prober);

        self.last = Some(FrameState { shot: gameplay, pose: *pose, log: ctx.prober.log, ..last });
        shaken
    }

    /// Carries the positions that are kept from the last frame along with the body's moving platform.
    fn move_with_platform(&mut self, pose: &Pose) {
        // A character that has been placed anew starts again with no platform.
        let has_moved = |last: &&mut FrameState| {
            last.pose.platform != pose.platform && last.pose.age <= pose.age
        };
        if let Some(last) = self.last.as_mut().filter(has_moved) {
            let (shift, before) =
                (pose.platform * last.pose.platform.inverse(), last.shot.position);
            last.shot.position = shift.transform_point3(before);
            self.headroom.raise(last.shot.position.y - before.y);
        }
    }

    fn blend_and_filter(&mut self, setup: &CameraSetup, ctx: &FrameContext) -> FrameState {
        let (winner, dt) = (self.selector(setup).winner().1.clone(), ctx.frame.dt);
        let winner = self.overrides.apply(&winner, setup);
        let mut last = self.last.take().unwrap_or_else(|| FrameState {
            blend: RigBlend::at(&winner),
            composer: Composer::at(ctx.pose),
            shot: Shot::along(ctx.view),
            pose: *ctx.pose,
            yaw_rate: 0.0,
            wall: SmoothDamp::at(self.body.wall),
            clearance: Clearance::default(),
            water_line: Default::default(),
            log: Default::default(),
        });
        last.blend.advance(&winner, dt);
        if dt > 0.0 {
            let turning = std::mem::take(&mut self.look_input) / dt;
            let axes = rotation(ctx.view.x, -ctx.view.y, 0.0);
            last.composer.advance(&last.blend, ctx.pose, turning, [-axes.x_axis, axes.y_axis], dt);
            last.yaw_rate = lerp(
                last.yaw_rate,
                wrap_degrees(ctx.view.x - last.shot.yaw + last.overshoot(ctx).x) / dt,
                smoothing_fraction(YAW_SMOOTHING, dt),
            );
            last.wall.follow(self.body.wall, ROLL_RATE, dt);
        }
        last
    }

    /// Adjusts the arm for the solids beside and above it.
    fn measure_clearance(
        &mut self,
        last: &mut FrameState,
        pivot: DVec3,
        previous: Option<&Shot>,
        ctx: &mut FrameContext,
    ) -> ArmAdjustment {
        let dt = previous.map(|_| ctx.frame.dt);
        // During a blend to first person, the outgoing arm still needs its clearance.
        let arms = last.blend.weights().map(|(rig, _)| rig).filter(|rig| rig.length() > 0.0);
        let Some(rig) = arms.last() else {
            (last.clearance, self.headroom) = Default::default();
            self.shoulder.advance(last.blend.target(), &last.clearance, None);
            return ArmAdjustment::default();
        };
        // It is measured from the body, because lag may have moved the pivot to one side.
        let from = ctx.pose.clear_point.with_y(pivot.y);
        let query = ClearanceQuery {
            pivot: from,
            yaw: ctx.view.x,
            velocity: ctx.pose.velocity,
            behind: last.blend.of(CameraRig::length)
                + from.distance(pivot)
                + rig.collision.probe_radius,
            beside: ShoulderOffset::reach(rig),
            above: Headroom::reach(rig),
        };
        last.clearance = query.measure(&mut ctx.prober);
        let ceiling =
            previous.and_then(|shot| Headroom::ceiling(rig, shot.position, &mut ctx.prober));
        self.shoulder.advance(rig, &last.clearance, dt);
        self.headroom.advance(
            rig,
            [pivot.y, ctx.view.y],
            [last.clearance.above.map(|clearance| pivot.y + clearance), ceiling],
            dt,
        );
        ArmAdjustment {
            side: self.shoulder.side.value(),
            retracted: self.shoulder.retracted.value(),
            shift: self.shoulder.centring.slide,
            drop: self.headroom.drop.value().max(0.0),
        }
    }

    fn place_camera(
        &mut self,
        last: &FrameState,
        pivot: DVec3,
        (adjust, shakes): (&ArmAdjustment, &ShakeOffset),
        previous: Option<&Shot>,
        ctx: &mut FrameContext,
    ) -> Shot {
        let (blend, scale) = (&last.blend, ctx.motion_scale);
        let slide = blend.of(|rig| last.composer.slide(rig, adjust, scale));
        let view = ctx.view + last.overshoot(ctx);
        let offset = rotation(view.x, -view.y, 0.0)
            * DVec3::new(-slide.x, slide.y, -blend.of(CameraRig::length));
        let settings = Collision {
            probe_radius: blend.of(|rig| rig.collision.probe_radius),
            ..blend.target().collision
        };
        let arm = SpringArm {
            pivot,
            offset,
            yaw_rate: last.yaw_rate,
            velocity: self.body.velocity.with_y(self.body.climb),
            is_grounded: self.body.is_grounded,
            near_radius: ctx.near_radius(last.fov(ctx), shakes),
        };
        let position = self.avoidance.solve(
            &arm,
            &settings,
            previous.map(|shot| shot.position),
            ctx.frame.dt,
            &mut ctx.prober,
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
            fov: last.fov(ctx),
            body_opacity: blend.of(opacity),
            exposure: None,
        }
    }
}

impl FrameState {
    fn fov(&self, ctx: &FrameContext) -> f64 {
        self.blend.of(|rig| rig.fov(ctx.motion_scale))
    }

    fn overshoot(&self, ctx: &FrameContext) -> DVec2 {
        self.blend.of(|rig| self.composer.overshoot(rig)) * ctx.motion_scale
    }
}

impl FrameContext<'_> {
    /// The radius of a sphere that contains the near plane at any rotation.
    fn near_radius(&self, fov: f64, shakes: &ShakeOffset) -> f64 {
        near_plane_radius(self.shaken_fov(fov, shakes), self.frame.aspect)
    }

    fn shaken_fov(&self, fov: f64, shakes: &ShakeOffset) -> f64 {
        (fov + shakes.fov * self.motion_scale).clamp(1.0, 165.0)
    }
}

/// The blended pivot, sphere cast from the point of the capsule that is always clear.
fn place_pivot(last: &FrameState, shakes: &ShakeOffset, ctx: &FrameContext) -> DVec3 {
    let (pose, blend) = (ctx.pose, &last.blend);
    let top = pose.feet + DVec3::Y * (pose.step_lag + pose.height);
    let motion = top + blend.of(|rig| last.composer.pivot(rig, pose, ctx.view.x, ctx.motion_scale))
        - pose.clear_point;
    let near_radius = ctx.near_radius(last.fov(ctx), shakes);
    let radius = blend.of(|rig| rig.collision.probe_radius).max(near_radius);
    let near = ctx.prober.near(Capsule::ball(pose.clear_point, radius).bounds().swept(motion));
    pose.clear_point
        + motion * sphere_cast_or_smaller(&near, pose.clear_point, motion, [near_radius, radius]).0
}

/// Pushes a sequence's shot out of solids. If that fails, it takes the gameplay camera's position.
fn depenetrate(mut shot: Shot, gameplay: &Shot, shakes: &ShakeOffset, ctx: &FrameContext) -> Shot {
    let radius = ctx.near_radius(shot.fov, shakes);
    for _ in 0..MAX_PUSHES {
        let ball = Capsule::ball(shot.position, radius);
        let Some(contact) = ctx.prober.near(ball.bounds()).deepest(&ball) else { return shot };
        shot.position -= contact.normal * (contact.gap - 0.01);
    }
    Shot { position: gameplay.position, ..shot }
}

fn shake(shot: Shot, shakes: &ShakeOffset, ctx: &FrameContext) -> Shot {
    let (motion, angles) = (shakes.position * ctx.motion_scale, shakes.rotation * ctx.motion_scale);
    let mut motion = shot.axes() * motion.with_x(-motion.x);
    if motion != DVec3::ZERO {
        let near_radius = ctx.near_radius(shot.fov, shakes);
        motion *= sphere_cast(
            &ctx.prober.near(Capsule::ball(shot.position, near_radius).bounds().swept(motion)),
            shot.position,
            motion,
            0.95 * near_radius,
        );
    }
    Shot {
        position: shot.position + motion,
        yaw: wrap_degrees(shot.yaw + angles.y),
        pitch: (shot.pitch + angles.x).clamp(-89.9, 89.9),
        roll: shot.roll + angles.z + 0.0,
        fov: ctx.shaken_fov(shot.fov, shakes),
        ..shot
    }
}

/// `None` if no rig in the blend sets one. An inverted range is put in order.
fn exposure(blend: &RigBlend) -> Option<Exposure> {
    blend.weights().find_map(|(rig, _)| rig.exposure)?;
    let blended = blend.of(|rig| {
        let ExposureRange { bias, darkest, brightest, speed } = rig.exposure.unwrap_or_default();
        DVec3::new(bias + darkest.min(brightest), bias + darkest.max(brightest), speed)
    });
    Some(Exposure { least: libm::exp2(blended.x), most: libm::exp2(blended.y), speed: blended.z })
}
