//! Questions about the colliders, from a system.

mod filter;
mod hits;

use std::fmt;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Dir2, Rect, Vec2};
pub use filter::SpatialQueryFilter;
pub use hits::{Contact, Hit, TileHit};
use math101_collide::{
    self as collide, Circle, Collidable, ColliderId, Geometry, Manifold, Mover, Pose, Ray,
    WorldRayHit, WorldSweepHit, contact,
};

use crate::collider::{Cells, Collider, stretch_tile};
use crate::colliders::{Colliders, Link};
use crate::convert::{Rotation2d, all_to_bevy, to_aabb, to_bevy, to_math};

/// A sweep needs a finite motion. This is beyond any level that `f32` can hold with useful precision.
const MAX_SWEEP: f32 = 1e15;

/// Casts rays and shapes, and finds what is at a place, nearest to it, or in view of it.
///
/// It sees a collider as soon as that is spawned, and never one that is despawned. It sees a change
/// of `Transform` after the next step, or after [`sync_colliders`](crate::sync_colliders). It
/// borrows none of your components, so it goes with any `Query`.
///
/// ```
/// # use bevy::prelude::*;
/// # use math101_bevy::prelude::*;
/// fn drop_shadow(spatial: SpatialQuery, hero: Single<(Entity, &Transform), With<Character>>) {
///     let (entity, transform) = *hero;
///     let filter = SpatialQueryFilter::SOLID.with_excluded_entities([entity]);
///     if let Some(hit) = spatial.cast_ray(transform.translation.xy(), Dir2::NEG_Y, 200.0, &filter) {
///         println!("the shadow is at {}, on {}", hit.point, hit.entity);
///     }
/// }
/// ```
///
/// All is in world space. A rotation is radians, a `Rot2` or a `Quat`, and a distance may be infinite. A NaN
/// or a bad shape finds nothing.
#[derive(SystemParam)]
pub struct SpatialQuery<'w, 's> {
    #[system_param(validation_message = "`SpatialQuery` needs the `CollisionPlugin`")]
    colliders: Res<'w, Colliders>,
    links: Query<'w, 's, &'static Link>,
}

/// Casts. To the first hit, colliders that touch are one solid, with no seams.
impl SpatialQuery<'_, '_> {
    /// The first collider that a ray hits. One that holds its origin is hit at once.
    #[doc(alias = "raycast")]
    #[must_use]
    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter<'_>,
    ) -> Option<Hit> {
        let ray = Ray::new(to_math(origin), to_math(*direction), max_distance);
        self.ray_hit(filter.apply(|filter| self.colliders.world.raycast(&ray, filter))?)
    }

    /// Each collider that a ray hits, the nearest first.
    #[must_use]
    pub fn ray_hits(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter<'_>,
    ) -> Vec<Hit> {
        let ray = Ray::new(to_math(origin), to_math(*direction), max_distance);
        let hits = filter.apply(|filter| self.colliders.world.raycast_all(&ray, filter));
        hits.into_iter().filter_map(|hit| self.ray_hit(hit)).collect()
    }

    /// The first collider that a shape meets as it moves. Nothing tunnels, however far that is.
    #[doc(alias = "sweep")]
    #[must_use]
    pub fn cast_shape(
        &self,
        shape: &Collider,
        origin: Vec2,
        rotation: impl Rotation2d,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter<'_>,
    ) -> Option<Hit> {
        let (shape, length) = (shape.to_collide(origin, rotation)?, sweep_length(max_distance));
        let motion = to_math(direction * length);
        let hit = filter.apply(|filter| self.colliders.world.sweep(&shape, motion, filter))?;
        self.sweep_hit(hit, length)
    }

    /// Each collider that a shape meets as it moves, the nearest first.
    #[must_use]
    pub fn shape_hits(
        &self,
        shape: &Collider,
        origin: Vec2,
        rotation: impl Rotation2d,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter<'_>,
    ) -> Vec<Hit> {
        let Some(shape) = shape.to_collide(origin, rotation) else { return Vec::new() };
        let length = sweep_length(max_distance);
        let motion = to_math(direction * length);
        let hits = filter.apply(|filter| self.colliders.world.sweep_all(&shape, motion, filter));
        hits.into_iter().filter_map(|hit| self.sweep_hit(hit, length)).collect()
    }

    fn ray_hit(&self, hit: WorldRayHit) -> Option<Hit> {
        self.hit(
            (hit.collider, hit.part),
            hit.distance,
            [hit.point, hit.normal],
            hit.started_inside,
        )
    }

    fn sweep_hit(&self, hit: WorldSweepHit, length: f32) -> Option<Hit> {
        let distance = hit.fraction * length;
        self.hit((hit.collider, hit.part), distance, [hit.point, hit.normal], hit.started_inside)
    }

    fn hit(
        &self,
        (id, part): (ColliderId, u32),
        distance: f32,
        surface: [collide::Vec2; 2],
        is_inside: bool,
    ) -> Option<Hit> {
        let ((entity, part), [point, normal]) =
            (self.colliders.name(id, part)?, surface.map(to_bevy));
        Some(Hit { entity, part, distance, point, normal, is_inside })
    }
}

const fn sweep_length(max_distance: f32) -> f32 {
    max_distance.clamp(0.0, MAX_SWEEP)
}

/// What is at a place, or near it.
impl SpatialQuery<'_, '_> {
    /// The colliders that hold a point.
    #[must_use]
    pub fn point_intersections(&self, point: Vec2, filter: &SpatialQueryFilter<'_>) -> Vec<Entity> {
        filter
            .apply(|filter| self.entities(self.colliders.world.containing(to_math(point), filter)))
    }

    /// The colliders that a shape overlaps or touches.
    #[doc(alias = "overlapping")]
    #[must_use]
    pub fn shape_intersections(
        &self,
        shape: &Collider,
        position: Vec2,
        rotation: impl Rotation2d,
        filter: &SpatialQueryFilter<'_>,
    ) -> Vec<Entity> {
        let Some(shape) = shape.to_collide(position, rotation) else { return Vec::new() };
        filter.apply(|filter| self.entities(self.colliders.world.overlapping(&shape, filter)))
    }

    /// Whether a character of this shape would have room here, as for standing up. Touching counts
    /// as room, and so do sensors and what is one-way. False for a shape that is not convex.
    #[must_use]
    pub fn fits(
        &self,
        shape: &Collider,
        position: Vec2,
        rotation: impl Rotation2d,
        filter: &SpatialQueryFilter<'_>,
    ) -> bool {
        let Some(collider) = shape.to_collide(position, rotation) else { return false };
        let Geometry::Shape(shape) = collider.geometry() else { return false };
        let turned = shape.at(Pose::new(collide::Vec2::ZERO, collider.pose().rotation));
        let (world, position) = (&self.colliders.world, to_math(position));
        filter.apply_as(true, |filter| Mover::top_down().fits(world, &turned, position, filter))
    }

    /// Where a shape touches the colliders, as one solid, and which way is out. The deepest is first.
    #[must_use]
    pub fn shape_contacts(
        &self,
        shape: &Collider,
        position: Vec2,
        rotation: impl Rotation2d,
        filter: &SpatialQueryFilter<'_>,
    ) -> Vec<Contact> {
        let Some(shape) = shape.to_collide(position, rotation) else { return Vec::new() };
        let contacts = filter.apply(|filter| self.colliders.world.contacts(&shape, filter));
        contacts.iter().filter_map(|own| self.contact(own.collider, &own.manifold)).collect()
    }

    /// How an entity touched each of its [`CollidingEntities`](crate::CollidingEntities), at the
    /// last step. An observer of [`CollisionStart`](crate::CollisionStart) finds the new one here.
    #[doc(alias = "Collisions")]
    pub fn contacts_of(&self, entity: Entity) -> impl Iterator<Item = Contact> {
        let world = &self.colliders.world;
        let touches = self.id(entity).into_iter().flat_map(|id| world.touches_of(id));
        touches.filter_map(|touch| {
            self.colliders.pair(touch.a, touch.b)?;
            let (a, b) = (world.collider(touch.a)?, world.collider(touch.b)?);
            let mut manifold = touch.manifold;
            // The part of a touch may be this collider's own.
            if !matches!(a.geometry(), Geometry::Shape(_)) {
                let has_parts = !matches!(b.geometry(), Geometry::Shape(_));
                manifold.part =
                    has_parts.then(|| contact(a, b)).flatten().map_or(0, |own| own.part);
            }
            self.contact(touch.b, &manifold)
        })
    }

    /// The collider that is nearest to a point, and the nearest point of its surface.
    #[must_use]
    pub fn project_point(&self, point: Vec2, filter: &SpatialQueryFilter<'_>) -> Option<Hit> {
        self.nearest_to(&Circle::new(to_math(point), 0.0), f32::INFINITY, filter)
    }

    /// The collider that is nearest to a shape, if any is within `max_distance`. Of those that it
    /// overlaps, this is the deepest.
    #[must_use]
    pub fn nearest(
        &self,
        shape: &Collider,
        position: Vec2,
        rotation: impl Rotation2d,
        max_distance: f32,
        filter: &SpatialQueryFilter<'_>,
    ) -> Option<Hit> {
        self.nearest_to(&shape.to_collide(position, rotation)?, max_distance, filter)
    }

    fn nearest_to(
        &self,
        shape: &impl Collidable,
        reach: f32,
        filter: &SpatialQueryFilter<'_>,
    ) -> Option<Hit> {
        let gap = filter.apply(|filter| self.colliders.world.nearest(shape, reach, filter))?;
        let surface = [gap.point_b, collide::Vec2::ZERO - gap.normal];
        self.hit((gap.collider, gap.part), gap.distance, surface, gap.distance < 0.0)
    }

    fn contact(&self, id: ColliderId, manifold: &Manifold) -> Option<Contact> {
        let (entity, part) = self.colliders.name(id, manifold.part)?;
        Some(Contact {
            entity,
            part,
            point: to_bevy(manifold.points().first()?.position),
            normal: Vec2::ZERO - to_bevy(manifold.normal),
            depth: manifold.depth,
        })
    }

    fn entities(&self, ids: impl Iterator<Item = ColliderId>) -> Vec<Entity> {
        ids.filter_map(|id| Some(self.colliders.world.get(id)?.entity())).collect()
    }

    fn id(&self, entity: Entity) -> Option<ColliderId> {
        self.links.get(entity).ok()?.id
    }
}

/// Sight. Whatever stops a ray with the same filter blocks the view. To ask about one target, that
/// ray is cheaper.
impl SpatialQuery<'_, '_> {
    /// The outline of all that `eye` sees within `reach`, counter-clockwise. A fan of triangles from
    /// the eye fills it. It is empty if the eye is inside a collider, so exclude the looker's own.
    #[doc(alias("visibility_polygon", "field_of_view"))]
    #[must_use]
    pub fn visible_area(
        &self,
        eye: Vec2,
        reach: f32,
        filter: &SpatialQueryFilter<'_>,
    ) -> Vec<Vec2> {
        let world = &self.colliders.world;
        all_to_bevy(&filter.apply(|filter| world.visible_area(to_math(eye), reach, filter)))
    }

    /// The same within a cone round `direction`, which is `angle` radians wide in all.
    #[must_use]
    pub fn visible_cone(
        &self,
        eye: Vec2,
        direction: Dir2,
        angle: f32,
        reach: f32,
        filter: &SpatialQueryFilter<'_>,
    ) -> Vec<Vec2> {
        let (world, eye, ahead) = (&self.colliders.world, to_math(eye), to_math(*direction));
        all_to_bevy(&filter.apply(|filter| world.visible_cone(eye, ahead, angle, reach, filter)))
    }
}

/// Tiles.
impl SpatialQuery<'_, '_> {
    /// The cell that the `entity` and `part` of a hit or a ground name. `None` if that is no grid.
    #[must_use]
    pub fn tile(&self, entity: Entity, part: u32) -> Option<TileHit> {
        let id = self.id(entity)?;
        let cells = &self.colliders.world.get(id)?.source.cells;
        if let Cells::Sheared(source) = cells {
            let (column, row) = source.0.cell(part)?;
            return Some(TileHit { entity, column, row, tile: source.0.get(column, row)?.into() });
        }
        let grid = self.colliders.world.collider(id)?.grid()?;
        let (column, row) = grid.cell(part).map(|(column, row)| cells.mirror(column, row))?;
        self.tile_hit((id, column, row, grid.get(column, row)?))
    }

    /// The cells that `area` overlaps or touches, in all grids that are not sheared. Empty tiles
    /// count, so that one with a tag can be water or a ladder.
    #[must_use]
    pub fn tiles_in(&self, area: Rect, filter: &SpatialQueryFilter<'_>) -> Vec<TileHit> {
        filter.apply(|filter| {
            let tiles = self.colliders.world.tiles_in(&to_aabb(area), filter);
            tiles.filter_map(|tile| self.tile_hit(tile)).collect()
        })
    }

    /// Undoes the grid's scale and mirroring.
    fn tile_hit(&self, found: (ColliderId, u32, u32, collide::Tile)) -> Option<TileHit> {
        let (id, column, row, tile) = found;
        let entry = self.colliders.world.get(id)?;
        let tile = match entry.source.cells {
            Cells::Same => tile,
            Cells::Mirrored { .. } => stretch_tile(tile, entry.source.stretch.diagonal().recip()),
            Cells::Sheared(_) => return None,
        };
        let (column, row) = entry.source.cells.mirror(column, row);
        Some(TileHit { entity: entry.entity(), column, row, tile: tile.into() })
    }

    /// The world behind all this, for math101's other calls, such as
    /// [`Projectile::fly`](collide::Projectile::fly). Each collider's data has its entity.
    #[must_use]
    pub fn world(&self) -> &collide::World<impl ContainsEntity + Sync + use<>> {
        &self.colliders.world
    }
}

impl fmt::Debug for SpatialQuery<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colliders = self.colliders.world.len();
        formatter.debug_struct("SpatialQuery").field("colliders", &colliders).finish()
    }
}
