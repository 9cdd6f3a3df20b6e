//! Keeps the open scene's obstacles, signs and jump arcs in step with its edits, and with the tuning's.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
    time::{Duration, Instant},
};

use footwork::{
    Blueprint, Captions, Cast, DoorwayShape, GapShape, LadderShape, Project, RampShape, StairsShape,
};
use footwork_controller::{
    collision::World,
    files::FileError,
    movement::{Loadout, Placement},
};
use footwork_tools::metrics::{Arc, arcs};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    gui::UserInterface,
    scene::{Scene, graph::Graph, node::Node},
};

use crate::{
    gizmos::{Pen, placement},
    typed_field::TypedField,
};

/// The scene and the tuning's files are looked at this often.
const LOOK_EVERY: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Preview {
    blueprint: Blueprint,
    loadout: Loadout,
    captions: Captions,
    /// Of the scene as it was read; `None` if it must be read again.
    fingerprint: Option<u64>,
    last_look: Option<Instant>,
    typed: Option<TypedField>,
    problem: Option<FileError>,
    jumps: Vec<(Placement, Vec<Arc>)>,
}

impl Preview {
    /// Has the scene read again, after any edit.
    pub fn forget(&mut self) {
        (self.fingerprint, self.last_look) = (None, None);
    }

    /// Has the selected obstacle shown with the number that is being typed for it, if one is. Returns
    /// whether that has changed.
    pub fn follow_typing(&mut self, ui: &UserInterface) -> bool {
        let typed = TypedField::with_focus(ui);
        let has_changed = typed != self.typed;
        if has_changed {
            self.typed = typed;
            self.forget();
        }
        has_changed
    }

    /// The scene's solids, as they were last read.
    pub fn world(&self) -> &World {
        &self.blueprint.level.world
    }

    pub fn is_measuring(&self) -> bool {
        self.captions.is_measuring()
    }

    /// Call it after each of the editor's updates, which clear the scene's lines.
    pub fn show(
        &mut self,
        scene: &mut Scene,
        path: &Path,
        selected: &[Handle<Node>],
        project: &Project,
    ) {
        if self.last_look.is_none_or(|then| then.elapsed() > LOOK_EVERY) {
            let typed = self
                .typed
                .clone()
                .zip(selected.first().filter(|&&it| is_obstacle(&scene.graph, it)));
            let mut look = |graph: &mut Graph| self.look(graph, path, selected, project).err();
            let problem = match typed {
                Some((typed, &node)) => typed.while_applied(&mut scene.graph, node, look),
                None => look(&mut scene.graph),
            };
            problem
                .iter()
                .filter(|&it| self.problem.as_ref() != Some(it))
                .for_each(|it| Log::err(it.to_string()));
            (self.problem, self.last_look) = (problem, Some(Instant::now()));
        }
        let mut pen = Pen(&mut scene.drawing_context);
        pen.landmarks(&scene.graph, &self.loadout.tuning);
        self.jumps.iter().for_each(|(at, arcs)| pen.jumps(*at, arcs, &self.loadout.tuning));
    }

    fn look(
        &mut self,
        graph: &mut Graph,
        path: &Path,
        selected: &[Handle<Node>],
        project: &Project,
    ) -> Result<(), FileError> {
        footwork::rebuild_obstacles(graph);
        let now = Some(fingerprint(graph));
        if std::mem::replace(&mut self.fingerprint, now) != now {
            self.blueprint = Blueprint::read(graph, path)?;
            self.captions.forget_level();
        }
        let loadout = Cast::loadout_of(graph, project).map(|loadout| self.loadout = loadout);
        self.captions.follow(graph, &self.blueprint.level, &self.loadout);
        let jumps = |at| (at, arcs(&self.blueprint.level.world, &self.loadout, at));
        self.jumps = selected
            .iter()
            .filter_map(|&node| marked_near(graph, node))
            .take(8)
            .map(jumps)
            .collect();
        loadout
    }
}

fn is_obstacle(graph: &Graph, node: Handle<Node>) -> bool {
    graph.try_get_node(node).is_ok_and(|it| {
        it.has_script::<StairsShape>()
            || it.has_script::<RampShape>()
            || it.has_script::<GapShape>()
            || it.has_script::<DoorwayShape>()
            || it.has_script::<LadderShape>()
    })
}

/// The node's own place if it is marked, or else that of the one station in its group. So the arcs
/// stay in view while a gap's platform is being dragged.
fn marked_near(graph: &Graph, node: Handle<Node>) -> Option<Placement> {
    let lineage = std::iter::successors(graph.try_get_node(node).ok(), |it| {
        graph.try_get_node(it.parent()).ok()
    });
    let marks = |group: &Node| match placement(group) {
        Some(own) => vec![own],
        None => graph
            .traverse_iter(group.handle())
            .filter_map(|(_, it)| placement(it))
            .take(2)
            .collect(),
    };
    let nearest = lineage.map(marks).find(|marks| !marks.is_empty())?;
    (nearest.len() == 1).then(|| nearest[0])
}

/// A drag moves nodes long before it becomes a command.
fn fingerprint(graph: &Graph) -> u64 {
    let mut hasher = DefaultHasher::new();
    for node in graph.linear_iter().filter(|it| it.is_collider() || it.scripts().next().is_some()) {
        node.global_transform().iter().for_each(|number| number.to_bits().hash(&mut hasher));
    }
    hasher.finish()
}
