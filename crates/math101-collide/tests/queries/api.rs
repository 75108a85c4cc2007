//! Compile-time checks of the public API: trait impls, `const` constructors and trait objects.

use std::error::Error;
use std::fmt::Debug;

use math101_collide::prelude::*;
use math101_collide::*;

const fn is_plain<T: Clone + Debug + Send + Sync>() {}
const fn is_value<T: Clone + Debug + PartialEq + Send + Sync>() {}
const fn is_error<T: Clone + Error + PartialEq + Send + Sync + 'static>() {}

macro_rules! each {
    ($check:ident: $($type:ty),*) => { const _: () = { $($check::<$type>();)* }; };
}

each!(is_plain: World<u8>, Filter<'_, u8>, BoxTree, PairFinder);
each!(is_value: Shape, Posed<'_, Circle>, PosedParts<'_, Compound>, Pose, Ray, Halfspace, Compound);
each!(is_value: TileGrid, Tile, Collider, ColliderId, Geometry, Mover, Step, Event, Touch, DebugLine);
each!(is_value: Manifold, Separation, RayHit, SweepHit, Crossing, Split, WorldRayHit, WorldSweepHit);
each!(is_error: PolygonError, TransformError, CompoundError, GridError, TreeError, WorldError);

#[test]
fn shapes_can_be_constants_and_trait_objects() {
    const FLOOR: Aabb = Aabb::from_min_size(vec2(-4.0, -1.0), vec2(8.0, 1.0));
    const BLOCK: Aabb = Aabb::from_center_size(Vec2::Y, Vec2::ONE);
    let shapes: [&dyn Convex; 2] = [&BLOCK, &Circle::new(Vec2::ZERO, 1.0)];
    assert_eq!(shapes.map(|shape| overlaps(&shape, &FLOOR)), [false, true]);
}
