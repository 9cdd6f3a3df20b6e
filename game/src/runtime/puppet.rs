//! One character's animator, and the model that it poses.

use std::sync::Arc;

use footwork_core::{
    animation::{Animator, Figure, Footstep, Gaze, Rig, Visible},
    camera::Shot,
    character::Character,
    files::FileError,
    movement::Context,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use super::model::Model;
use crate::{Animation, resources::value_of};

pub(super) struct Puppet {
    animator: Animator,
    /// The node that the script names, and what was made of it.
    node: Handle<Node>,
    model: Result<Option<Model>, FileError>,
    /// The last two poses.
    figures: [Figure; 2],
    /// Those that no drawn frame has had yet.
    footsteps: Vec<Footstep>,
}

impl Puppet {
    /// Makes `puppet` what the character's script asks for now.
    pub fn follow(puppet: &mut Option<Self>, graph: &mut Graph, character: Handle<Node>) {
        let script = graph[character].try_get_script::<Animation>();
        let switches = script.map(|script| (*script.motion_matching, *script.foot_locking));
        let wanted = script.and_then(|script| Some((value_of(&script.rig)??, *script.model)));
        let is_stale = |puppet: &mut Self| {
            wanted.as_ref().is_none_or(|(rig, node)| {
                !Arc::ptr_eq(rig, puppet.animator.rig()) || *node != puppet.node
            })
        };
        if let Some(Self { model: Ok(Some(model)), .. }) = puppet.take_if(is_stale) {
            model.release(graph);
        }
        if let Some(((rig, node), switches)) = wanted.zip(switches) {
            let options =
                &mut puppet.get_or_insert_with(|| Self::new(graph, rig, node)).animator.options;
            (options.motion_matching, options.foot_locking) = switches;
        }
    }

    fn new(graph: &mut Graph, rig: Arc<Rig>, node: Handle<Node>) -> Self {
        let model = graph.is_valid_handle(node).then(|| Model::bind(graph, node, &rig)).transpose();
        Self {
            animator: Animator::new(rig),
            node,
            model,
            figures: Default::default(),
            footsteps: Vec::new(),
        }
    }

    pub fn rig(&self) -> &Arc<Rig> {
        self.animator.rig()
    }

    /// Why its model is not posed, if it has one that is not.
    pub fn problem(&self) -> Option<&FileError> {
        self.model.as_ref().err()
    }

    /// Whether it has had a pose since it was made or restarted.
    pub fn is_posed(&self) -> bool {
        self.figures[1].scale > 0.0
    }

    /// Forgets what the character was doing, as when it has been replaced.
    pub fn restart(&mut self) {
        let options = self.animator.options;
        self.animator = Animator::new(self.animator.rig().clone());
        self.animator.options = options;
        self.figures = Default::default();
    }

    pub fn animate(
        &mut self,
        character: &Character,
        blend: f64,
        gaze: Gaze,
        context: &Context,
    ) -> &Figure {
        let figure = self.animator.animate(character, blend, gaze, context);
        self.footsteps.extend(&figure.footsteps);
        let [earlier, latest] = &mut self.figures;
        *earlier = std::mem::replace(latest, figure);
        latest
    }

    /// The pose to draw, `share` of the way between the last two, with the footsteps since the last.
    pub fn take_figure(&mut self, share: f64) -> Figure {
        let mut figure = self.figures[1].since(&self.figures[0], share);
        figure.footsteps = self.footsteps.drain(..).rev().take(2).rev().collect();
        figure
    }

    /// Poses the model, for its own player's camera at `shot` if it has one.
    pub fn show(&mut self, graph: &mut Graph, figure: &Figure, shot: Option<&Shot>, opacity: f64) {
        if let Ok(Some(model)) = &mut self.model {
            model.pose(graph, self.animator.rig(), figure);
            model.show(
                graph,
                shot.map_or(Visible::Whole, |shot| figure.visible_in(shot)),
                shot.map_or(opacity, |shot| shot.body_opacity),
            );
        }
    }
}
