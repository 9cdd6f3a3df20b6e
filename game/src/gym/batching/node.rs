//! The node that draws the joined meshes.

use std::ops::{Deref, DerefMut};

use fyrox::{
    asset::Resource,
    core::{
        algebra::Matrix4, math::aabb::AxisAlignedBoundingBox, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    material::MaterialResource,
    renderer::{
        bundle::{RenderContext, SurfaceInstanceData},
        is_shadow_pass,
    },
    scene::{
        base::{Base, BaseBuilder},
        mesh::{
            RenderPath,
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::{SurfaceData, SurfaceResource},
        },
        node::{Node, NodeTrait, RdcControlFlow},
    },
};

/// Fyrox draws from far to near, with indices about half of this. The level comes after all that.
const FIRST_SORT_INDEX: u64 = u64::MAX / 4 * 3;

/// One draw call.
#[derive(Clone, Debug)]
struct Batch {
    material: MaterialResource,
    data: SurfaceResource,
    bounds: AxisAlignedBoundingBox,
    area: f32,
}

impl Batch {
    fn new((material, data): (MaterialResource, SurfaceData)) -> Self {
        let vertices = data.vertex_buffer.iter();
        let positions: Vec<_> = vertices
            .map(|it| it.read_3_f32(VertexAttributeUsage::Position).unwrap_or_default())
            .collect();
        let faces = data.geometry_buffer.iter().filter_map(|face| {
            let [a, b, c] = face.0.map(|index| positions.get(index as usize));
            Some((b? - a?).cross(&(c? - a?)).norm() / 2.0)
        });
        let (bounds, area) = (AxisAlignedBoundingBox::from_points(&positions), faces.sum());
        Self { material, data: Resource::new_embedded(data), bounds, area }
    }
}

#[derive(Clone, Debug, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "3d1c8f60-5b7e-4a92-8e04-c6a9f2b71d35")]
#[reflect(derived_type = "Node")]
pub(super) struct Batches {
    base: Base,
    #[visit(skip)]
    #[reflect(hidden)]
    seen: Vec<Batch>,
    #[visit(skip)]
    #[reflect(hidden)]
    shadows: Vec<Batch>,
}

impl Batches {
    /// Of meshes that are in the world's axes.
    pub fn new(
        seen: Vec<(MaterialResource, SurfaceData)>,
        shadows: Vec<(MaterialResource, SurfaceData)>,
    ) -> Self {
        let [mut seen, shadows] =
            [seen, shadows].map(|all| all.into_iter().map(Batch::new).collect::<Vec<_>>());
        // Small things stand on large ones, so in this order few pixels are shaded twice.
        seen.sort_by(|a, b| a.area.total_cmp(&b.area));
        Self { base: BaseBuilder::new().with_name("Still meshes").build_base(), seen, shadows }
    }
}

impl Deref for Batches {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for Batches {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl NodeTrait for Batches {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        let mut bounds = AxisAlignedBoundingBox::default();
        self.seen.iter().for_each(|batch| bounds.add_box(batch.bounds));
        bounds
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.local_bounding_box()
    }

    fn id(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn collect_render_data(&self, ctx: &mut RenderContext) -> RdcControlFlow {
        let batches = if is_shadow_pass(ctx.render_pass_name) { &self.shadows } else { &self.seen };
        for (batch, order) in batches.iter().zip(FIRST_SORT_INDEX..) {
            if ctx.frustum.is_none_or(|frustum| frustum.is_intersects_aabb(&batch.bounds)) {
                let (world_transform, node_handle) = (Matrix4::identity(), self.handle());
                let instance =
                    SurfaceInstanceData { world_transform, node_handle, ..Default::default() };
                ctx.storage.push(
                    &batch.data,
                    &batch.material,
                    RenderPath::Deferred,
                    order,
                    instance,
                );
            }
        }
        RdcControlFlow::Continue
    }
}
