//! The queries, in parry2d. Each calls the routine for its kind of level, past the dispatch.

use math101_collide as ours;
use parry2d::math::{IVector, Pose, Vector};
use parry2d::query::{
    ContactManifold, DefaultQueryDispatcher, Ray, RayCast, ShapeCastHit, ShapeCastOptions, details,
};
use parry2d::shape::{Compound, Cuboid, Polyline, Shape, SupportMap, TypedCompositeShape, Voxels};

use crate::convert::{Convert, vector};
use crate::entry::{Entry, Hit, entry};
use crate::scene::inputs::Cast;
use crate::scene::{BODY_SIZE, TILE, hills, tiles};

pub(crate) fn voxels(grid: &ours::TileGrid) -> Voxels {
    let cells = tiles::filled_cells(grid).map(|(x, y)| IVector::new(x as i32, y as i32));
    Voxels::new(Vector::splat(TILE), &cells.collect::<Vec<_>>())
}

pub(crate) fn polyline() -> Polyline {
    Polyline::new(hills::surface(hills::POINTS).into_iter().map(vector).collect(), None)
}

/// Of the same convex parts.
pub(crate) fn compound(solid: &ours::Compound) -> Compound {
    Compound::new(solid.parts().map(|part| (Pose::IDENTITY, part.peer())).collect())
}

pub(crate) fn cuboid() -> Cuboid {
    Cuboid::new(vector(BODY_SIZE / 2.0))
}

fn back(from: Vector) -> ours::Vec2 {
    ours::vec2(from.x, from.y)
}

pub(crate) fn rays<'a>(level: &'a impl RayCast, casts: &'a [Cast]) -> Entry<'a> {
    let query = |cast: &Cast| {
        let ray = Ray::new(vector(cast.from), vector(cast.motion));
        level.cast_local_ray_and_get_normal(&ray, 1.0, true)
    };
    entry(casts, query, |cast, hit| Hit::along(cast, hit.time_of_impact, back(hit.normal)))
}

/// Its walk over the voxels skips some that the body meets, so its answers cannot judge ours.
pub(crate) fn voxel_sweeps<'a>(
    level: &'a Voxels,
    body: impl Shape + SupportMap + Copy,
    casts: &'a [Cast],
) -> Entry<'a> {
    let careful = sweeps(casts, move |pose, motion, options| {
        sweep_each_voxel(level, &body, pose, motion, options)
    });
    let timed = sweeps(casts, move |pose, motion, options| {
        let dispatcher = &DefaultQueryDispatcher;
        details::cast_shapes_voxels_shape(dispatcher, pose, motion, level, &body, options)
    });
    Entry { careful_answers: Some(careful.answers), ..timed }
}

fn sweep_each_voxel(
    level: &Voxels,
    body: &(impl Shape + SupportMap),
    pose: &Pose,
    motion: Vector,
    options: ShapeCastOptions,
) -> Option<ShapeCastHit> {
    let block = Cuboid::new(level.voxel_size() / 2.0);
    let area = body.compute_swept_aabb(pose, &Pose::from_translation(pose.translation + motion));
    let near = level.voxels_intersecting_local_aabb(&area).filter(|voxel| !voxel.state.is_empty());
    let hits = near.filter_map(|voxel| {
        let pose = Pose::from_translation(pose.translation - voxel.center);
        details::cast_shapes_support_map_support_map(&pose, motion, &block, body, options)
    });
    hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))
}

pub(crate) fn composite_sweeps<'a>(
    level: &'a impl TypedCompositeShape,
    casts: &'a [Cast],
) -> Entry<'a> {
    let (dispatcher, body) = (DefaultQueryDispatcher, cuboid());
    sweeps(casts, move |pose, motion, options| {
        details::cast_shapes_composite_shape_shape(&dispatcher, pose, motion, level, &body, options)
    })
}

fn sweeps<'a>(
    casts: &'a [Cast],
    sweep: impl Fn(&Pose, Vector, ShapeCastOptions) -> Option<ShapeCastHit> + 'a,
) -> Entry<'a> {
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    entry(
        casts,
        move |cast| sweep(&Pose::from_translation(vector(cast.from)), vector(cast.motion), options),
        |cast, hit| Hit::along(cast, hit.time_of_impact, back(hit.normal1)),
    )
}

/// `query::contact` does not take voxels, so this is the deepest point of their manifolds.
pub(crate) fn contacts<'a>(level: &'a Voxels, places: &'a [ours::Vec2]) -> Entry<'a> {
    // Kept between calls, to spare parry2d what allocations it can.
    let (mut manifolds, mut workspace) = (Vec::<ContactManifold<(), ()>>::new(), None);
    let body = cuboid();
    let query = move |&at: &ours::Vec2| {
        details::contact_manifolds_voxels_shape(
            &DefaultQueryDispatcher,
            &Pose::from_translation(vector(at)),
            level,
            &body,
            0.0,
            &mut manifolds,
            &mut workspace,
            false,
        );
        let deepest = manifolds
            .iter()
            .filter_map(|manifold| Some((*manifold.find_deepest_contact()?, manifold.local_n1)));
        deepest.min_by(|a, b| a.0.dist.total_cmp(&b.0.dist))
    };
    entry(places, query, |_, (point, normal)| Hit {
        offset: back(normal * -point.dist),
        normal: back(normal),
    })
}
