//! The script that animates a character's model.

use footwork_animation::{ClipEvent, ClipRequest, Layer, SkeletonPose};
use footwork_controller::glam::DVec3;
use fyrox::{
    asset::Resource,
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::{GameError, GameResult},
    scene::{
        collider::InteractionGroups,
        mesh::{Mesh, surface::Surface},
        node::Node,
    },
    script::{ScriptContext, ScriptMessagePayload, ScriptTrait},
};

use crate::{RigAsset, resources::value_of};

/// Poses a skinned model as the character on the same node moves and looks.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a4c81e52-3f97-4d60-b2e8-7c05d9f1634b")]
#[visit(optional)]
#[non_exhaustive]
pub struct Animation {
    /// The map of the model's bones and clips. Without one nothing is animated.
    pub rig: InheritableVariable<Option<Resource<RigAsset>>>,
    /// A child that is an instance of the rig's model. It is scaled to fit the capsule.
    pub model: InheritableVariable<Handle<Node>>,
    /// Without it, ground movement is a plain blend of cycles.
    pub motion_matching: InheritableVariable<bool>,
    /// Without it, feet still meet the ground's height, but slide as the clips do.
    pub foot_locking: InheritableVariable<bool>,
    /// What the feet are placed on.
    pub collision_groups: InheritableVariable<InteractionGroups>,
    /// The left wrist goes to this node, if there is one.
    pub left_hand_target: InheritableVariable<Handle<Node>>,
    /// The right wrist goes to this one.
    pub right_hand_target: InheritableVariable<Handle<Node>>,
    /// Whether a hand bone takes its target's rotation too.
    pub hands_take_rotation: InheritableVariable<bool>,
    #[reflect(hidden)]
    pub(crate) is_released: bool,
    /// Whether `start_ragdoll` has downed the body, and must let it up.
    #[reflect(hidden)]
    pub(crate) has_downed: bool,
    /// The one that `start_ragdoll` made.
    #[reflect(hidden)]
    pub(crate) ragdoll: Handle<Node>,
    /// The model's own surfaces, where the scene overrides them and so saves those that are drawn.
    #[reflect(hidden)]
    pub(crate) own_surfaces: Vec<OwnSurfaces>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) pose: Option<SkeletonPose>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) commands: Vec<AnimationCommand>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) clips: ClipReport,
}

/// What scripts have asked for since the last update.
#[derive(Clone, Debug)]
pub(crate) enum AnimationCommand {
    Play(ClipRequest),
    Stop(Layer),
    Release,
    Ragdoll { push: DVec3 },
    Reclaim { seconds: f64 },
    GetUp,
}

/// The state of scripts' clips after the last update.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClipReport {
    pub playing: Vec<ClipRequest>,
    pub unreported: Vec<ClipEvent>,
    events: Vec<ClipEvent>,
    /// The same events, until they have been sent.
    outbox: Vec<ClipEvent>,
}

impl ClipReport {
    /// Replaces the last update's events with those since.
    pub fn publish(&mut self) {
        self.events = std::mem::take(&mut self.unreported);
        self.outbox.extend_from_slice(&self.events);
    }

    /// For a character that is no longer updated. Only the messages are sent.
    pub fn close(&mut self) {
        self.publish();
        self.events.clear();
    }
}

/// Something happened in a clip that a script played. It is sent to every script that subscribes to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipMessage {
    /// The character's node.
    pub character: Handle<Node>,
    /// What happened.
    pub event: ClipEvent,
}

impl ScriptMessagePayload for ClipMessage {}

#[derive(Clone, Debug, Default, Visit)]
pub(crate) struct OwnSurfaces {
    pub mesh: Handle<Mesh>,
    pub surfaces: Vec<Surface>,
}

impl Default for Animation {
    fn default() -> Self {
        Self {
            rig: Default::default(),
            model: Default::default(),
            motion_matching: true.into(),
            foot_locking: true.into(),
            collision_groups: Default::default(),
            left_hand_target: Default::default(),
            right_hand_target: Default::default(),
            hands_take_rotation: Default::default(),
            is_released: false,
            has_downed: false,
            ragdoll: Handle::NONE,
            own_surfaces: Vec::new(),
            pose: None,
            commands: Vec::new(),
            clips: ClipReport::default(),
        }
    }
}

impl Animation {
    /// The pose in the last drawn frame, with the footsteps since the last update.
    pub fn pose(&self) -> Option<&SkeletonPose> {
        self.pose.as_ref()
    }

    /// Plays one of the rig's `scripts` clips, in place of any other on its layer.
    /// The error for an unknown name lists the known ones.
    pub fn play(&mut self, request: ClipRequest) -> GameResult {
        let rig = value_of(&self.rig)
            .flatten()
            .ok_or_else(|| GameError::str("the Animation script has no rig"))?;
        rig.script_clip(request.clip()).map_err(GameError::user)?;
        self.commands.push(AnimationCommand::Play(request));
        Ok(())
    }

    /// Blends out the clip on `layer`.
    pub fn stop(&mut self, layer: Layer) {
        self.commands.push(AnimationCommand::Stop(layer));
    }

    /// The name of the clip on `layer`, unless it has ended or been stopped.
    pub fn clip_on(&self, layer: Layer) -> Option<&str> {
        let asked = self.commands.iter().rev().find_map(|command| match command {
            AnimationCommand::Play(it) if it.layer() == layer => Some(Some(it)),
            AnimationCommand::Stop(it) if *it == layer => Some(None),
            _ => None,
        });
        let playing = || self.clips.playing.iter().find(|it| it.layer() == layer);
        asked.unwrap_or_else(playing).map(ClipRequest::clip)
    }

    /// What has happened in those clips since the last update. Each event is here for exactly one
    /// update, and is also sent as a [`ClipMessage`].
    pub fn clip_events(&self) -> &[ClipEvent] {
        &self.clips.events
    }

    /// Stops posing the bones, so that a Fyrox ragdoll or animation player can. The camera goes to its
    /// `ragdoll` rig. If the body is downed, the capsule follows the hips.
    pub fn release_skeleton(&mut self) {
        self.commands.push(AnimationCommand::Release);
    }

    /// Downs the body, stops any clip but the overlay, and releases the skeleton to a Fyrox ragdoll that
    /// is built for it. `push` is a velocity that is added in full at the head, and not at all at the feet.
    pub fn start_ragdoll(&mut self, push: DVec3) {
        let push = if push.is_finite() { push } else { DVec3::ZERO };
        [Layer::WholeBody, Layer::UpperBody].into_iter().for_each(|it| self.stop(it));
        self.commands.push(AnimationCommand::Ragdoll { push });
    }

    /// Poses the bones again, blending for `seconds` from how they lie. It undoes
    /// [`start_ragdoll`](Self::start_ragdoll) too.
    pub fn reclaim_skeleton(&mut self, seconds: f64) {
        self.commands.push(AnimationCommand::Reclaim { seconds });
    }

    /// Reclaims the skeleton, lets the body up, and plays `GetUpFromFront` or `GetUpFromBack`.
    pub fn get_up(&mut self) {
        self.commands.push(AnimationCommand::GetUp);
    }

    /// Whether the skeleton has been released, and not reclaimed.
    pub fn is_released(&self) -> bool {
        let asked = self.commands.iter().rev().find_map(|command| match command {
            AnimationCommand::Release | AnimationCommand::Ragdoll { .. } => Some(true),
            AnimationCommand::Reclaim { .. } | AnimationCommand::GetUp => Some(false),
            AnimationCommand::Play(_) | AnimationCommand::Stop(_) => None,
        });
        asked.unwrap_or(self.is_released)
    }

    /// The first release's name for [`Self::pose`].
    #[doc(hidden)]
    pub fn figure(&self) -> Option<&SkeletonPose> {
        self.pose()
    }
}

impl ScriptTrait for Animation {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        // Fyrox logs a warning for every message that has no subscriber.
        context.message_dispatcher.subscribe_to::<ClipMessage>(context.handle);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        for event in self.clips.outbox.drain(..) {
            context.message_sender.send_global(ClipMessage { character: context.handle, event });
        }
        Ok(())
    }
}
