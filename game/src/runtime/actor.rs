//! One character: its state in the core, and the nodes that show it.

use footwork_core::{
    animation::{Figure, Gaze},
    camera::Shot,
    character::{self, Pose},
    collision::World,
    glam::{DAffine3, Vec3Swizzles},
    math::{rotation, yaw_of},
    movement::{Body, Command, Context, Event, Events, Loadout, Placement, Tuning},
    noise::Noise,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};

use super::{
    lens::Lens,
    player::{Player, Sight},
    puppet::Puppet,
    voices::Voices,
};
use crate::{
    Animation, CameraMode, Character, Movement,
    convert::{parent_transform, set_world_pose, to_core},
    scripts,
};

pub(super) struct Actor {
    pub node: Handle<Node>,
    pub character: character::Character,
    pub loadout: Loadout,
    /// Whether it has a movement script with a tuning.
    pub moves: bool,
    /// This frame's events so far.
    pub events: Vec<Event>,
    pub puppet: Option<Puppet>,
    /// To anyone else's camera.
    pub opacity: f64,
    voices: Voices,
    lens: Lens,
    /// The node's position as it was left, by which a move made by someone else is noticed.
    left_at: Vector3<f32>,
}

impl Actor {
    pub fn new(graph: &Graph, node: &Node, world: &World) -> Self {
        let tuning = scripts::loadout(node).unwrap_or_default().tuning;
        Self {
            node: node.handle(),
            character: standing_at(placement(graph, node), &tuning, world),
            loadout: Loadout::new(tuning, None, None),
            moves: false,
            events: Vec::new(),
            puppet: None,
            opacity: 1.0,
            voices: Voices::default(),
            lens: Lens::default(),
            left_at: **node.local_transform().position(),
        }
    }

    pub fn place(&mut self, at: Placement, world: &World) {
        let context = self.loadout.context(world);
        let body = self.character.body().sent_to(at, &context);
        self.replace(character::Character::new(body, &context));
    }

    pub fn replace(&mut self, character: character::Character) {
        self.character = character;
        self.puppet.iter_mut().for_each(Puppet::restart);
    }

    /// The pose `blend` of the way through the last tick, looking as `player` does.
    pub fn animate(
        &mut self,
        player: Option<&Player>,
        blend: f64,
        context: &Context,
    ) -> Option<&Figure> {
        let gaze =
            player.map_or_else(|| Gaze::along(self.character.pose(blend).facing), Player::gaze);
        Some(self.puppet.as_mut()?.animate(&self.character, blend, gaze, context))
    }

    /// Reads the scripts' settings. If the node was moved, goes there and returns the place.
    pub fn follow_node(&mut self, graph: &mut Graph, world: &World) -> Option<Placement> {
        if let Some(script) = graph[self.node].try_get_script_mut::<Movement>()
            && let Some(changed) = script.body.filter(|_| std::mem::take(&mut script.is_changed))
        {
            *self.character.body_mut() = changed;
        }
        Puppet::follow(&mut self.puppet, graph, self.node);
        let node = &graph[self.node];
        let loadout = scripts::loadout(node);
        self.moves = loadout.is_some();
        loadout.into_iter().for_each(|loadout| self.loadout = loadout);
        let moved_to = (**node.local_transform().position() != self.left_at)
            .then(|| placement(graph, node))?;
        self.place(moved_to, world);
        Some(moved_to)
    }

    /// Nobody plays it, so what scripts ask of its player must not pile up.
    pub fn drop_requests(&self, graph: &mut Graph) {
        graph[self.node]
            .try_get_script_mut::<Character>()
            .into_iter()
            .for_each(|script| script.feedback.clear());
        graph[self.node]
            .try_get_script_mut::<CameraMode>()
            .into_iter()
            .for_each(|script| script.requests.clear());
    }

    /// One tick on the command that the character script holds.
    pub fn obey_script(&mut self, node: &mut Node, context: &Context) -> Events {
        let order =
            node.try_get_script_mut::<Character>().and_then(|script| script.command.as_mut());
        let command = match order {
            Some(order) => std::mem::replace(order, order.without_presses()),
            None => Command::default().with_facing(self.character.body().facing),
        };
        self.character.tick(&command, context)
    }

    /// Moves the nodes, so that they are in place for the frame about to be drawn.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        pose: &Pose,
        figure: Option<Figure>,
        sight: Option<&Sight>,
        window: Vector2<f32>,
    ) {
        let facing = sight.map_or(pose.facing, |sight| sight.body_yaw);
        set_world_pose(
            graph,
            self.node,
            DAffine3::from_mat3_translation(rotation(facing, 0.0, 0.0), pose.feet),
        );
        self.left_at = **graph[self.node].local_transform().position();
        graph.update_hierarchical_data_for_descendants(self.node);
        let shot = sight.map(|sight| &sight.shot);
        self.show_figure(graph, figure, shot);
        self.lens.show(graph, self.node, shot, window);
        if let Some(script) = graph[self.node].try_get_script_mut::<Movement>() {
            script.body = Some(*self.character.body());
            std::mem::swap(&mut script.events, &mut self.events);
        }
        self.events.clear();
    }

    /// Poses the model, plays the frame's noises, and tells the scripts what happened.
    fn show_figure(&mut self, graph: &mut Graph, figure: Option<Figure>, shot: Option<&Shot>) {
        if let Some((puppet, figure)) = self.puppet.as_mut().zip(figure.as_ref()) {
            puppet.show(graph, figure, shot, self.opacity);
        }
        let steps = figure.iter().flat_map(|figure| &figure.footsteps).map(Noise::of_step);
        for noise in steps.chain(self.events.iter().filter_map(Noise::of_event)) {
            self.voices.play(graph, self.node, noise);
        }
        if let Some(script) = graph[self.node].try_get_script_mut::<Animation>() {
            script.figure = figure;
        }
    }
}

fn standing_at(at: Placement, tuning: &Tuning, world: &World) -> character::Character {
    let context = Context::new(tuning, world);
    character::Character::new(Body::at(at, &context), &context)
}

/// Where a node is now. Its global transform may still be that of the last update.
fn placement(graph: &Graph, node: &Node) -> Placement {
    let (parent, local) = (parent_transform(graph, node), node.local_transform());
    let forward = parent.transform_vector3(to_core(**local.rotation() * Vector3::z()));
    Placement {
        feet: parent.transform_point3(to_core(**local.position())),
        yaw: yaw_of(forward.xz()),
    }
}
