//! Upper-body layers: additive landings, the aim offset, leaning into a turn, and carrying.

use footwork_controller::{
    math::{SmoothDamp, flat, lerp, wrap_degrees, yaw_turn},
    movement::Stance,
};
use glam::{DQuat, DVec3};

use super::{
    Bone, Joints, Layer, PerBone, Rig,
    input::AnimInput,
    matching::Playhead,
    script_clips::ScriptClips,
    skeleton::{Posture, SIDES},
};

/// The head turns no further than this from the legs, in degrees.
const MAX_HEAD_TURN: f64 = 115.0;

/// The chest takes this fraction of the twist from the legs to the facing, and of the look beyond it.
const CHEST_TWIST: f64 = 0.8;
const CHEST_LOOK: f64 = 0.25;

/// A landing at this speed downwards, in m/s, plays the soft landing in full.
const FULL_LANDING: f64 = 7.0;

/// The hips go back, by at most this many metres, to keep the eyes this far inside the capsule.
const MAX_SHIFT: f64 = 0.2;
const EYE_MARGIN: f64 = 0.1;

/// A body that is moving has no wall just ahead, so its eyes may lead it by this many seconds of
/// travel, up to this many metres. In first person they may not, since the view would surge.
const LEAD_SECONDS: f64 = 0.1;
const MAX_LEAD: f64 = 0.3;

/// They come down to no less than this above the ankles, in metres.
const MIN_HIP_HEIGHT: f64 = 0.3;

/// The lean into a turn: degrees for each m/s² sideways, and at most.
const BANK: f64 = 1.1;
const MAX_BANK: f64 = 10.0;

/// The lean into a 45-degree climb, in degrees.
const CLIMB_LEAN: f64 = 30.0;

/// How fast layers fade in and out, per second.
const LAYER_RATE: f64 = 18.0;

/// A pose with the layers applied, relative to the legs' root.
pub(super) struct Layered {
    pub joints: Joints,
    /// How far looking up or down has moved the eyes.
    pub nod: DVec3,
}

#[derive(Clone, Debug, Default)]
pub(super) struct UpperBody {
    /// A landing that is playing, and its weight.
    landing: Option<(Playhead, f64)>,
    /// While in the air, the speed downwards.
    falling: Option<f64>,
    velocity: DVec3,
    bank: SmoothDamp,
    climb: SmoothDamp,
    /// How far beyond their usual limit the eyes may be.
    lead: SmoothDamp,
    /// From the legs to the facing, which a wall can turn in a single tick.
    twist: SmoothDamp,
    crouch: SmoothDamp,
    down: SmoothDamp,
    carry: SmoothDamp,
    /// The centre of the last carried object, relative to the feet, in the body's axes.
    grip: DVec3,
    /// The weights of scripts' clips on the whole body, and on the overlay.
    scripted: f64,
    overlay: f64,
}

impl UpperBody {
    pub fn new(input: &AnimInput) -> Self {
        let [crouch, down, carry] = Self::states(input).map(SmoothDamp::at);
        Self { velocity: input.velocity, crouch, down, carry, ..Self::default() }
    }

    fn states(input: &AnimInput) -> [f64; 3] {
        let body = input.body;
        [body.stance == Stance::Crouched, body.is_downed(), body.carrying().is_some()]
            .map(f64::from)
    }

    /// From 0 when upright to 1 when crouched or down.
    pub fn stoop(&self) -> f64 {
        self.crouch.value().max(self.down.value())
    }

    pub fn follow_scripts(&mut self, clips: &ScriptClips) {
        self.scripted = clips.weight(Layer::WholeBody);
        self.overlay = clips.weight(Layer::Overlay) * (1.0 - self.scripted);
    }

    /// From 1 while the pose is fitted to the look and the capsule, to 0 while it is left as it is.
    fn upright(&self) -> f64 {
        (1.0 - self.down.value()) * (1.0 - self.scripted)
    }

    pub fn advance(&mut self, rig: &Rig, input: &AnimInput, yaw: f64, grade: f64) {
        let (body, dt) = (input.body, input.dt);
        self.twist.follow(clamp_twist(input.facing - yaw), 2.5 * LAYER_RATE, dt);
        self.climb.follow(
            CLIMB_LEAN * rig.leg_scale.min(1.0) * grade.max(0.0),
            LAYER_RATE / 3.0,
            dt,
        );
        let ahead =
            input.velocity.dot(yaw_turn(yaw) * DVec3::Z).max(0.0) * (1.0 - self.crouch.value());
        let most = if input.gaze.is_first_person { 0.0 } else { MAX_LEAD };
        self.lead.follow((ahead * LEAD_SECONDS).min(most), LAYER_RATE, dt);
        for (layer, state) in
            [&mut self.crouch, &mut self.down, &mut self.carry].into_iter().zip(Self::states(input))
        {
            layer.follow(state, LAYER_RATE, dt);
        }
        if let Some(grip) = body.grip(input.tuning) {
            self.grip = yaw_turn(-body.facing) * (grip - body.feet) / input.scale;
        }
        if dt > 0.0 {
            let before = std::mem::replace(&mut self.velocity, input.velocity);
            let sideways = before.cross(input.velocity).y / dt / input.speed().max(1.0);
            let bank = if body.is_grounded() { sideways * BANK } else { 0.0 };
            self.bank.follow(bank.clamp(-MAX_BANK, MAX_BANK), LAYER_RATE / 2.0, dt);
        }

        let fell = std::mem::replace(
            &mut self.falling,
            (!body.is_grounded()).then_some(-body.relative_velocity().y),
        );
        if let Some((playhead, _)) = &mut self.landing {
            playhead.time += dt;
        }
        self.landing =
            self.landing.filter(|(playhead, _)| playhead.time < rig.clip(playhead.clip).seconds());
        if let Some(speed) = fell.filter(|_| body.is_grounded()) {
            let hard =
                rig.actions.hard_landing.filter(|_| body.recovery > 0.0).map(|clip| (clip, 1.0));
            let soft =
                rig.actions.soft_landing.map(|clip| (clip, (speed / FULL_LANDING).clamp(0.0, 1.2)));
            let begun = hard.or(soft).map(|(clip, weight)| (Playhead { clip, time: 0.0 }, weight));
            // A bounce does not cut a deeper landing short.
            self.landing = self.landing.filter(|(playhead, _)| playhead.time < 0.25).or(begun);
        }
    }

    /// `yaw` is the legs' facing.
    pub fn apply(&self, rig: &Rig, input: &AnimInput, mut posture: Posture, yaw: f64) -> Layered {
        self.add_landing(rig, &mut posture);
        let carry = self.carry.value();
        if let Some(clip) = rig.actions.carry.filter(|_| carry > 1e-3) {
            let held = rig.clip(clip).posture(0.0);
            for bone in SIDES.into_iter().flat_map(Bone::arm) {
                posture.turns[bone] = posture.turns[bone].lerp(held.turns[bone], carry);
            }
        }
        let base = posture.joints(&rig.rest);
        let level = self.aim_offset(rig, input, &base, yaw, 0.0);
        let pitch = input.gaze.pitch;
        let mut joints =
            if pitch == 0.0 { level } else { self.aim_offset(rig, input, &base, yaw, pitch) };
        let nod = rig.eyes_in(&joints) - rig.eyes_in(&level);

        // While the capsule is shorter than the clip, as a crouch begins, the hips give way. Under a
        // crouch that is taller than the clip's, they rise.
        let headroom =
            input.height - (super::rig::STANDARD_HEIGHT - rig.eyes.y) - rig.eyes_in(&level).y;
        let raised = (headroom - 0.12).clamp(0.0, 0.35 * rig.leg_scale) * self.crouch.value();
        // Legs can only fold so far.
        let folded = (rig.soles[0].ankle.y + MIN_HIP_HEIGHT * rig.leg_scale.sqrt()
            - base.places[Bone::LeftThigh].y)
            .min(0.0);
        let lowered = DVec3::Y * (((headroom + 0.04).clamp(folded, 0.0) + raised) * self.upright());
        Bone::ALL.into_iter().for_each(|bone| joints.places[bone] += lowered);
        if carry > 1e-3 {
            self.grip_load(input, &mut joints, yaw);
        }
        Layered { joints, nod }
    }

    /// Applies a landing additively, relative to its own first frame.
    fn add_landing(&self, rig: &Rig, posture: &mut Posture) {
        let Some((playhead, weight)) = self.landing else { return };
        let weight = weight * (1.0 - 0.75 * self.crouch.value()) * (1.0 - self.down.value());
        let [first, now] = [0.0, playhead.time].map(|time| rig.clip(playhead.clip).posture(time));
        posture.hips += (now.hips - first.hips) * weight;
        for bone in Bone::ALL.into_iter().take_while(|&bone| bone != Bone::LeftThigh) {
            let added = DQuat::IDENTITY.lerp(now.turns[bone] * first.turns[bone].inverse(), weight);
            posture.turns[bone] = added * posture.turns[bone];
        }
    }

    /// The pose with its spine and head turned to the look.
    fn aim_offset(
        &self,
        rig: &Rig,
        input: &AnimInput,
        base: &Joints,
        yaw: f64,
        pitch: f64,
    ) -> Joints {
        let (gaze, upright) = (&input.gaze, self.upright());
        let (twist, head_yaw) = (self.twist.value(), clamp_twist(gaze.yaw - yaw));
        let squared = self.carry.value().max(self.overlay);
        let chest_yaw = lerp(twist * CHEST_TWIST + (head_yaw - twist) * CHEST_LOOK, twist, squared);
        // A back that is bent already has little bend left.
        let chest_pitch = pitch * gaze.spine_share * (1.0 - 0.75 * self.crouch.value());
        let travel = yaw_turn(-yaw) * input.velocity.normalize_or_zero();
        let bank = DQuat::from_scaled_axis(travel * -self.bank.value().to_radians());
        let climb = DVec3::Y.cross(travel)
            * (self.climb.value() * (1.0 - self.crouch.value())).to_radians();
        let across = yaw_turn(head_yaw) * DVec3::X;
        let rotate = |yaw: f64, pitch: f64| {
            DQuat::from_axis_angle(across, -(pitch * upright).to_radians())
                * yaw_turn(yaw * upright)
        };

        let arms = bank
            * yaw_turn(chest_yaw * upright)
            * DQuat::from_rotation_x(-(pitch * self.overlay * upright).to_radians());
        let spine = |weight: f64| {
            DQuat::from_scaled_axis(climb * weight.sqrt())
                * bank
                * rotate(chest_yaw * weight, chest_pitch * weight)
        };
        let chest = spine(1.0);
        let turns = PerBone::from_fn(|bone| {
            let added = match bone {
                Bone::Hips => bank,
                Bone::Spine => spine(1.0 / 3.0),
                Bone::Chest => spine(2.0 / 3.0),
                Bone::UpperChest | Bone::LeftShoulder | Bone::RightShoulder => chest,
                Bone::Neck => rotate(lerp(chest_yaw, head_yaw, 0.5), lerp(chest_pitch, pitch, 0.4)),
                Bone::Head => rotate(head_yaw, pitch),
                // Arms hang as they did, unless they hold something up.
                _ if (bone as usize) < Bone::LeftThigh as usize => arms,
                _ => DQuat::IDENTITY,
            };
            added * base.turns[bone]
        });
        let hips = base.places[Bone::Hips];
        let mut joints = Joints::new(&rig.rest, hips + flat(bank * hips - hips) * 0.3, turns);
        let eyes = flat(rig.eyes_in(&joints));
        let room = input.tuning.capsule_radius / input.scale - EYE_MARGIN + self.lead.value();
        let back = (eyes.clamp_length_max(room.max(0.0)) - eyes)
            .clamp_length_max(MAX_SHIFT * rig.leg_scale.powi(2))
            * upright;
        Bone::ALL.into_iter().for_each(|bone| joints.places[bone] += back);
        joints
    }

    /// Puts the hands on the near corners of the load.
    fn grip_load(&self, input: &AnimInput, joints: &mut Joints, yaw: f64) {
        let half = (self.grip.z - input.tuning.capsule_radius / input.scale) / 1.5;
        for (side, out) in SIDES.into_iter().zip([1.0, -1.0]) {
            let [_, shoulder, elbow, hand] = Bone::arm(side);
            let corner = self.grip + DVec3::new(out * (half + 0.03), 0.55 * half, -half - 0.04);
            let [from, middle, to] = [shoulder, elbow, hand].map(|bone| joints.places[bone]);
            let hinge = (middle - from).cross(to - middle).normalize_or(DVec3::NEG_X);
            let target = to.lerp(yaw_turn(input.facing - yaw) * corner, self.carry.value());
            let wrist = joints.turns[elbow].inverse() * joints.turns[hand];
            joints.reach([shoulder, elbow, hand], hinge, DQuat::IDENTITY, target);
            joints.turns[hand] = joints.turns[elbow] * wrist;
        }
    }
}

/// Clamps a twist from the legs. It falls back to 0 straight behind, so that it never flips.
fn clamp_twist(degrees: f64) -> f64 {
    let turn = wrap_degrees(degrees);
    turn.abs().min(MAX_HEAD_TURN).min(2.0 * (180.0 - turn.abs())).copysign(turn)
}
