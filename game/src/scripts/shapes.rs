//! The scripts that give an obstacle its sizes. `obstacles.rs` rebuilds its nodes from them.

use footwork_player::obstacle::Obstacle;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::node::Node,
    script::ScriptTrait,
};

use crate::obstacles::Built;

/// Builds the `obstacles/stairs` prefab as a straight flight of stairs.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6b9c21-84d7-4e0a-b5c3-7a19e2d86f40")]
#[visit(optional)]
#[non_exhaustive]
pub struct StairsShape {
    /// The height of each step, from 0.01 to 1.
    #[reflect(display_name = "Riser (m)", min_value = 0.01, max_value = 1.0, step = 0.01)]
    pub riser: InheritableVariable<f32>,
    /// The depth of each step, from 0.05 to 5.
    #[reflect(display_name = "Tread (m)", min_value = 0.05, max_value = 5.0, step = 0.05)]
    pub tread: InheritableVariable<f32>,
    /// The number of steps, from 1 to 200.
    #[reflect(min_value = 1.0, max_value = 200.0, step = 1.0)]
    pub count: InheritableVariable<u32>,
    /// From side to side.
    #[reflect(display_name = "Width (m)", min_value = 0.05, max_value = 100.0, step = 0.1)]
    pub width: InheritableVariable<f32>,
    /// The length of the floor after the last step. It may be 0.
    #[reflect(display_name = "Landing (m)", min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub landing: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    built: Option<Built>,
}

/// Builds the `obstacles/ramp` prefab as a ramp.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a8d2470e-5c1b-4f63-9e84-d06c3b75f192")]
#[visit(optional)]
#[non_exhaustive]
pub struct RampShape {
    /// From the horizontal, from 1 to 85. The length follows from this and the height.
    #[reflect(display_name = "Angle (°)", min_value = 1.0, max_value = 85.0, step = 1.0)]
    pub angle: InheritableVariable<f32>,
    /// From its foot to its crest.
    #[reflect(display_name = "Height (m)", min_value = 0.05, max_value = 100.0, step = 0.1)]
    pub height: InheritableVariable<f32>,
    /// From side to side.
    #[reflect(display_name = "Width (m)", min_value = 0.05, max_value = 100.0, step = 0.1)]
    pub width: InheritableVariable<f32>,
    /// The length of the floor after the crest. It may be 0.
    #[reflect(display_name = "Landing (m)", min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub landing: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    built: Option<Built>,
}

/// Builds the `obstacles/gap` prefab as two platforms with a gap between them.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6c15e8b3-f924-47ad-8301-5be7a4c9d268")]
#[visit(optional)]
#[non_exhaustive]
pub struct GapShape {
    /// From the near edge to the far edge.
    #[reflect(display_name = "Distance (m)", min_value = 0.05, max_value = 100.0, step = 0.1)]
    pub distance: InheritableVariable<f32>,
    /// How much higher the far platform is. It stays at least 0.5 high.
    #[reflect(display_name = "Rise (m)", min_value = -100.0, max_value = 100.0, step = 0.1)]
    pub rise: InheritableVariable<f32>,
    /// The height of the near platform, from 0.5. A ramp leads up to it.
    #[reflect(display_name = "Height (m)", min_value = 0.5, max_value = 100.0, step = 0.1)]
    pub height: InheritableVariable<f32>,
    /// From side to side.
    #[reflect(display_name = "Width (m)", min_value = 0.05, max_value = 100.0, step = 0.1)]
    pub width: InheritableVariable<f32>,
    /// The length of each platform, from 2.
    #[reflect(display_name = "Platforms (m)", min_value = 2.0, max_value = 100.0, step = 0.5)]
    pub platform_length: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    built: Option<Built>,
}

/// Builds the `obstacles/doorway` prefab as a wall with a doorway in it.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d97a03f5-2e68-4b1c-a7f9-84c5160be3d7")]
#[visit(optional)]
#[non_exhaustive]
pub struct DoorwayShape {
    /// The width of the opening.
    #[reflect(display_name = "Width (m)", min_value = 0.05, max_value = 100.0, step = 0.05)]
    pub width: InheritableVariable<f32>,
    /// The height of the opening.
    #[reflect(display_name = "Height (m)", min_value = 0.05, max_value = 100.0, step = 0.05)]
    pub height: InheritableVariable<f32>,
    /// From end to end. The wall is always wider than the opening.
    #[reflect(display_name = "Wall Width (m)", min_value = 0.05, max_value = 100.0, step = 0.1)]
    pub wall_width: InheritableVariable<f32>,
    /// The wall is always higher than the opening.
    #[reflect(display_name = "Wall Height (m)", min_value = 0.05, max_value = 100.0, step = 0.1)]
    pub wall_height: InheritableVariable<f32>,
    /// From the front of the wall to its back.
    #[reflect(
        display_name = "Wall Thickness (m)",
        min_value = 0.05,
        max_value = 100.0,
        step = 0.05
    )]
    pub wall_thickness: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    built: Option<Built>,
}

/// Builds the `obstacles/ladder` prefab as a ladder up a tower.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1e4c76a9-b0d3-4825-96fe-c32f8a5d07b4")]
#[visit(optional)]
#[non_exhaustive]
pub struct LadderShape {
    /// From its foot to the floor at its top.
    #[reflect(display_name = "Height (m)", min_value = 0.05, max_value = 100.0, step = 0.1)]
    pub height: InheritableVariable<f32>,
    /// The length of a rung.
    #[reflect(display_name = "Width (m)", min_value = 0.05, max_value = 100.0, step = 0.05)]
    pub width: InheritableVariable<f32>,
    /// The length of the tower's top. At 0 there is no tower, for a ladder on your own wall.
    #[reflect(display_name = "Landing (m)", min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub landing: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    built: Option<Built>,
}

/// For each script: its kind of obstacle, and the defaults of the fields that the two share.
macro_rules! shapes {
    ($($script:ident: $kind:ident { $($field:ident: $default:literal),* })*) => {
        $(
            impl Default for $script {
                fn default() -> Self {
                    Self { $($field: InheritableVariable::new_modified($default),)* built: None }
                }
            }

            impl ScriptTrait for $script {}
        )*

        /// The obstacle that a node's script asks for.
        pub(crate) fn obstacle_of(node: &Node) -> Option<Obstacle> {
            $(if let Some(script) = node.try_get_script::<$script>() {
                return Some(Obstacle::$kind { $($field: (*script.$field).into()),* });
            })*
            None
        }

        /// Where that script keeps what was last built.
        pub(crate) fn built_mut(node: &mut Node) -> Option<&mut Option<Built>> {
            $(if node.has_script::<$script>() {
                return node.try_get_script_mut::<$script>().map(|script| &mut script.built);
            })*
            None
        }
    };
}

shapes! {
    StairsShape: Stairs { riser: 0.2, tread: 0.5, count: 8, width: 3.0, landing: 3.0 }
    RampShape: Ramp { angle: 20.0, height: 1.5, width: 3.0, landing: 4.0 }
    GapShape: Gap { distance: 2.0, rise: 0.0, height: 1.0, width: 4.0, platform_length: 6.0 }
    DoorwayShape: Doorway {
        width: 1.1, height: 2.2, wall_width: 4.0, wall_height: 3.2, wall_thickness: 0.4
    }
    LadderShape: Ladder { height: 4.0, width: 0.5, landing: 4.0 }
}
