//! Lettering in the world. It is a node and not a script, so that the editor draws it too.

mod atlas;

use std::ops::{Deref, DerefMut};

use atlas::ATLAS;
use fyrox::{
    core::{
        algebra::{Matrix4, Point3, Vector3},
        color::Color,
        math::{TriangleDefinition, aabb::AxisAlignedBoundingBox},
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::constructor::ConstructorProvider,
    renderer::{bundle::RenderContext, is_shadow_pass},
    scene::{
        base::{Base, BaseBuilder},
        graph::Graph,
        mesh::{
            RenderPath,
            buffer::{VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage},
        },
        node::{Node, NodeTrait, RdcControlFlow, constructor::NodeConstructor},
    },
};

const fn attribute(
    usage: VertexAttributeUsage,
    size: u8,
    shader_location: u8,
) -> VertexAttributeDescriptor {
    let data_type = VertexAttributeDataType::F32;
    VertexAttributeDescriptor {
        usage,
        data_type,
        size,
        divisor: 0,
        shader_location,
        normalized: false,
    }
}

const LAYOUT: [VertexAttributeDescriptor; 3] = [
    attribute(VertexAttributeUsage::Position, 3, 0),
    attribute(VertexAttributeUsage::TexCoord0, 2, 1),
    attribute(VertexAttributeUsage::Color, 4, 2),
];

/// One sort index for all of a scene's signs puts them in one draw call. Fyrox keeps one buffer for
/// each index for a whole frame, so two scenes with the same index would show each other's signs.
fn sort_index(graph: &Graph) -> u64 {
    // Scenes are evenly spaced in their pool, so a prime gives each its own remainder.
    u64::MAX / 2 + (std::ptr::from_ref(graph).addr() % 251) as u64
}

/// Text centred on its node, which reads the right way to someone looking along the node's +Z.
#[derive(Clone, Debug, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "b85e1d73-4f20-4a9c-9c61-07d3a2f8e4c5")]
#[reflect(derived_type = "Node")]
#[visit(optional)]
pub struct Sign {
    base: Base,
    /// What it says, in Latin-1. {gap}, {riser}, {slope}, {drop}, {door_width}, {door_height} and {beam}
    /// are measured at the nearest station in its group, and {width}, {height} and {length} are its parent's.
    pub text: InheritableVariable<String>,
    /// The height of a line, in metres.
    #[reflect(display_name = "Size, m", min_value = 0.0, step = 0.05)]
    pub size: InheritableVariable<f32>,
    /// The colour of the letters.
    pub color: InheritableVariable<Color>,
    #[visit(skip)]
    #[reflect(hidden)]
    filled: Option<String>,
}

impl Sign {
    /// A sign that says `text` in lines `size` metres high.
    pub fn new(base: BaseBuilder, text: &str, size: f32, color: Color) -> Self {
        Self {
            base: base.build_base(),
            text: text.to_owned().into(),
            size: size.into(),
            color: color.into(),
            filled: None,
        }
    }

    /// Its text, with any blanks filled in.
    pub fn says(&self) -> &str {
        self.filled.as_deref().unwrap_or(&self.text)
    }

    /// Has it show `filled` in place of its text, which is still what is saved. `None` undoes that.
    pub fn show_instead(&mut self, filled: Option<String>) {
        self.filled = filled;
    }

    /// Its position and rotation in the world, and its own scale. Its parents' would stretch the letters.
    fn lettering_transform(&self) -> Matrix4<f32> {
        let mut transform = self.global_transform();
        for (axis, scale) in self.local_transform().scale().iter().enumerate() {
            let mut column = transform.column_mut(axis);
            column *= scale.abs() / column.norm().max(f32::MIN_POSITIVE);
        }
        transform
    }
}

impl Default for Sign {
    fn default() -> Self {
        Self::new(BaseBuilder::new().with_name("Sign"), "Sign", 0.5, Color::WHITE)
    }
}

impl Deref for Sign {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for Sign {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl ConstructorProvider<Node, Graph> for Sign {
    fn constructor() -> NodeConstructor {
        NodeConstructor::new::<Self>().with_variant("Sign", |_| Node::new(Self::default()).into())
    }
}

impl NodeTrait for Sign {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        // No letter is wider than a line is high; the box only has to hold the text.
        let longest = self.text.lines().map(|line| line.chars().count()).max().unwrap_or(1);
        let half =
            Vector3::new(longest as f32, self.text.lines().count() as f32, 0.1) * *self.size / 2.0;
        AxisAlignedBoundingBox::from_min_max(-half, half)
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.local_bounding_box().transform(&self.lettering_transform())
    }

    fn id(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn collect_render_data(&self, ctx: &mut RenderContext) -> RdcControlFlow {
        if is_shadow_pass(ctx.render_pass_name)
            || !self.should_be_rendered(ctx.frustum, ctx.render_mask)
        {
            return RdcControlFlow::Continue;
        }
        let (transform, color) = (self.lettering_transform(), self.color.srgb_to_linear_f32());
        ctx.storage.push_triangles(
            ctx.dynamic_surface_cache,
            &LAYOUT,
            &ATLAS.material,
            RenderPath::Forward,
            sort_index(ctx.graph),
            self.handle(),
            &mut |mut vertices, mut triangles| {
                for letter in ATLAS.lay_out(self.says()) {
                    let first = vertices.vertex_count();
                    let pushed = letter.iter().all(|corner| {
                        let local = Point3::new(-corner.at.x, corner.at.y, 0.0) * *self.size;
                        let at = transform.transform_point(&local);
                        let floats = [
                            at.x,
                            at.y,
                            at.z,
                            corner.uv.x,
                            corner.uv.y,
                            color.x,
                            color.y,
                            color.z,
                            color.w,
                        ];
                        vertices
                            .push_vertex_raw(floats.map(f32::to_ne_bytes).as_flattened())
                            .is_ok()
                    });
                    if pushed {
                        let quad = [[0, 1, 2], [0, 2, 3]].map(TriangleDefinition);
                        triangles.push_triangles_with_offset(first, &quad);
                    }
                }
            },
        );
        RdcControlFlow::Continue
    }
}
