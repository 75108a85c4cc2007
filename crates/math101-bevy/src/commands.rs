//! Changes that are more than a new value of a component.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Isometry2d, Vec2};
use bevy_transform::components::Transform;
use math101_collide as collide;

use crate::character::Character;
use crate::collider::Collider;
use crate::convert::to_pose;
use crate::fault::{Fault, Warnings};
use crate::layers::CollisionLayers;
use crate::sync::{Hierarchy, Reason, report, sync_entity, sync_shape};
use crate::terrain::{self, Edit};
use crate::tile::Tile;

/// Teleports an entity, or changes its tiles or its terrain in place. These are methods of
/// `commands.entity(..)` and of `world.entity_mut(..)`.
///
/// Positions are in world space: a `Vec2`, or an `Isometry2d` to turn the shape too. Queries see
/// the change as soon as the command has run, and `Changed<Collider>` finds what to redraw. A
/// command that cannot be done logs a warning and changes nothing. On an entity that has been
/// despawned, it does nothing.
///
/// ```
/// # use bevy::prelude::*;
/// # use math101_bevy::prelude::*;
/// const DIRT: u32 = 1 << 1;
///
/// fn dig(spatial: SpatialQuery, mut commands: Commands) {
///     let filter = SpatialQueryFilter::from_mask(DIRT);
///     let Some(hit) = spatial.cast_ray(Vec2::ZERO, Dir2::X, 99.0, &filter) else { return };
///     match spatial.tile(hit.entity, hit.part) {
///         Some(cell) => commands.entity(hit.entity).set_tile(cell.column, cell.row, Tile::EMPTY),
///         None => commands.entity(hit.entity).carve(&Collider::circle(12.0), hit.point),
///     };
/// }
/// ```
pub trait CollisionCommands: sealed::Queue {
    /// Puts the entity elsewhere, with its descendants, as for a respawn or a platform that wraps
    /// round. This is no motion, so it carries and shoves no one. Its z and its velocity stay.
    #[doc(alias("warp", "respawn"))]
    fn teleport(&mut self, position: Vec2) -> &mut Self {
        self.enqueue(move |world, entity| {
            let moved = world.run_system_cached_with(relocate, (entity, position));
            if check(report(moved), world, entity, "was not teleported").is_some() {
                sync_entity(world, entity, Reason::Teleported);
            }
        })
    }

    /// Changes one tile of a grid, in a time that does not depend on the size of the grid.
    ///
    /// A grid that is shared, with a clone or with a level, is copied the first time.
    fn set_tile(&mut self, column: u32, row: u32, tile: Tile) -> &mut Self {
        self.enqueue(move |world, entity| {
            sync_shape(world, entity);
            let change = (entity, column, row, tile.into());
            let result = report(world.run_system_cached_with(terrain::set_tile, change));
            check(result, world, entity, "had no tile set");
            // A sheared grid is built anew.
            sync_shape(world, entity);
        })
    }

    /// Takes `shape` away from the collider, at the cost of the crater and not of the terrain.
    ///
    /// A convex collider becomes a compound. A grid or a character cannot be carved.
    #[doc(alias("crater", "destructible"))]
    fn carve(&mut self, shape: &Collider, at: impl Into<Isometry2d>) -> &mut Self {
        let change = posed(shape, at.into()).map(Edit::Carve);
        self.enqueue(move |world, entity| _ = edit(world, entity, change, "was not carved"))
    }

    /// Adds `shape` to the collider, as [`carve`](Self::carve) takes it away.
    fn fill(&mut self, shape: &Collider, at: impl Into<Isometry2d>) -> &mut Self {
        let change = posed(shape, at.into()).map(Edit::Fill);
        self.enqueue(move |world, entity| _ = edit(world, entity, change, "was not filled"))
    }

    /// Takes out the islands that touch `near` and not `anchor`, and spawns an entity for each.
    ///
    /// Pass what was just carved as `near`, and the bedrock as `anchor`, whose shape is in world
    /// space. An island has this entity's `Transform`, parent and layers, and a clone of `bundle`.
    #[doc(alias("take_loose", "debris"))]
    fn spawn_loose(
        &mut self,
        near: &Collider,
        at: impl Into<Isometry2d>,
        anchor: &Collider,
        bundle: impl Bundle + Clone,
    ) -> &mut Self {
        let (near, anchor) = (posed(near, at.into()), posed(anchor, Isometry2d::IDENTITY));
        let change = near.and_then(|near| Ok(Edit::TakeLoose { near, anchor: Box::new(anchor?) }));
        self.enqueue(move |world, entity| {
            let transform = world.get::<Transform>(entity).copied().unwrap_or_default();
            let layers = world.get::<CollisionLayers>(entity).copied().unwrap_or_default();
            let parent = world.get::<ChildOf>(entity).cloned();
            for collider in edit(world, entity, change, "keeps its islands") {
                let island = world.spawn_empty().id();
                parent.iter().for_each(|parent| insert(world, island, parent.clone()));
                #[cfg(feature = "levels")]
                crate::level::share_fate(world, entity, island);
                insert(world, island, (collider, transform, layers));
                insert(world, island, bundle.clone());
            }
        })
    }
}

impl CollisionCommands for EntityCommands<'_> {}
impl CollisionCommands for EntityWorldMut<'_> {}

mod sealed {
    use bevy_ecs::prelude::*;

    pub trait Queue {
        fn enqueue(&mut self, work: impl FnOnce(&mut World, Entity) + Send + 'static) -> &mut Self;
    }

    impl Queue for EntityCommands<'_> {
        fn enqueue(&mut self, work: impl FnOnce(&mut World, Entity) + Send + 'static) -> &mut Self {
            self.queue_silenced(|mut entity: EntityWorldMut<'_>| _ = entity.enqueue(work))
        }
    }

    impl Queue for EntityWorldMut<'_> {
        fn enqueue(&mut self, work: impl FnOnce(&mut World, Entity) + Send + 'static) -> &mut Self {
            let entity = self.id();
            self.world_scope(|world| work(world, entity));
            self
        }
    }
}

/// Any insertion may run an observer that despawns the entity, so the next one must allow for that.
pub(crate) fn insert(world: &mut World, entity: Entity, bundle: impl Bundle) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert(bundle);
    }
}

fn posed(shape: &Collider, at: Isometry2d) -> Result<collide::Collider, Fault> {
    shape.posed(to_pose(at.translation, at.rotation))
}

/// Returns the islands that it took out.
fn edit(
    world: &mut World,
    entity: Entity,
    change: Result<Edit, Fault>,
    outcome: &'static str,
) -> Vec<Collider> {
    sync_shape(world, entity);
    let result = match change {
        _ if world.get::<Character>(entity).is_some() => Some(Err(Fault::IsACharacter)),
        Ok(change) => report(world.run_system_cached_with(terrain::edit, (entity, change))),
        Err(fault) => Some(Err(fault)),
    };
    check(result, world, entity, outcome).unwrap_or_default()
}

/// Warns of a fault.
fn check<T>(
    result: Option<Result<T, Fault>>,
    world: &mut World,
    entity: Entity,
    outcome: &'static str,
) -> Option<T> {
    let warn = |In(warning): In<(Entity, &'static str, Fault)>, warnings: Warnings<'_, '_>| {
        warnings.warn(warning.0, warning.1, warning.2);
    };
    result?.map_err(|fault| world.run_system_cached_with(warn, (entity, outcome, fault))).ok()
}

type Movable<'w, 's> =
    Query<'w, 's, (&'static mut Transform, Option<&'static mut Character>), Allow<Disabled>>;

fn relocate(
    In((entity, position)): In<(Entity, Vec2)>,
    mut access: ParamSet<'_, '_, (Hierarchy<'_, '_>, Movable<'_, '_>)>,
) -> Result<(), Fault> {
    if !position.is_finite() {
        return Err(Fault::PositionNotFinite);
    }
    let above = access.p0().above(entity)?;
    let mut movable = access.p1();
    let (mut transform, character) = movable.get_mut(entity).map_err(|_| Fault::NoTransform)?;
    *transform = above.moved(&transform, position)?;
    character.into_iter().for_each(|mut character| character.restart());
    Ok(())
}
