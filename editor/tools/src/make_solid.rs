//! The command behind Footwork, Make Solid.

use footwork::SolidModel;
use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    scene::{base::Base, node::Node},
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};

/// Gives the Solid Model script to nodes that do not have it.
#[derive(Debug)]
pub struct MakeSolid(pub Vec<Handle<Node>>);

impl CommandTrait for MakeSolid {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Make Solid".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        self.0.iter().for_each(|&node| graph[node].add_script(SolidModel::default()));
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        self.0.iter().for_each(|&node| remove_last_script(&mut graph[node]));
    }
}

/// `Base::remove_script` waits for the engine to update scripts, which the editor never does.
fn remove_last_script(node: &mut Base) {
    node.field_mut("scripts", &mut |field| {
        if let Some(scripts) = field {
            scripts.as_list_mut(&mut |list| _ = list.and_then(|it| it.reflect_pop()));
        }
    });
}

#[cfg(test)]
mod tests {
    use footwork::Marker;
    use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};

    use super::*;

    #[test]
    fn undo_takes_away_the_script_at_once_and_leaves_the_others() {
        let base =
            BaseBuilder::new().with_script(Marker::default()).with_script(SolidModel::default());
        let mut node = PivotBuilder::new(base).build_node();
        remove_last_script(&mut node);
        assert!(node.has_script::<Marker>() && node.script_count() == 1);
    }
}
