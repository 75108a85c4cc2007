//! The world: colliders in a generational arena, with the game's data.

mod actors;
mod arena;
mod collider;
mod contacts;
mod debug_view;
mod error;
mod event;
mod filter;
mod group;
mod history;
mod hits;
mod memory;
mod motion;
mod narrow_phase;
mod nearby;
mod queries;
#[cfg(feature = "serde")]
mod saved;
mod seams;
mod sight;
mod source;
#[cfg(feature = "booleans")]
mod terrain;
mod threads;
mod tiles;
mod touches;
mod union;
mod update;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::{fmt, mem};

pub(crate) use actors::{Actor, Pending};
pub use collider::{Collider, Geometry};
pub use contacts::WorldContact;
pub use debug_view::{DebugLine, LineKind};
pub use error::WorldError;
pub use event::{Event, EventKind, Touch};
pub use filter::Filter;
pub(crate) use group::{Group, Push};
pub(crate) use history::Move;
pub use hits::{WorldRayHit, WorldSeparation, WorldSweepHit};
use math101_core::{Aabb, Vec2};
pub use memory::Surface;
pub(crate) use memory::{GroundSettings, LastSlide};
pub(crate) use nearby::Nearby;
pub use sight::triangle_fan;
pub(crate) use source::{Filtered, Near, Only, Source};
pub(crate) use union::{Ignoring, Union};

use crate::broad::bvh::Bvh;
use crate::composite::compound::has_negative_radius;
use crate::composite::grid::Tile;
use crate::math::aabb::Bounds;
use crate::math::buffer::Buffer;

/// Names a collider in its [`World`], and in clones of that. Once the collider is removed, it never
/// names another.
#[doc(alias("ColliderHandle", "b2ShapeId", "RID"))]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId {
    index: u32,
    generation: u32,
}

impl ColliderId {
    pub(crate) const NONE: Self = Self { index: u32::MAX, generation: 0 };

    /// What edges give as their `owner`.
    pub(crate) const fn index(self) -> u32 {
        self.index
    }
}

impl fmt::Debug for ColliderId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "ColliderId({}v{})", self.index, self.generation)
    }
}

const NO_BOUNDS: Aabb = Aabb::from_corners(Vec2::NAN, Vec2::NAN);

/// Colliders, each with the game's own data `T`: ask it what touches, and what is where.
///
/// It moves nothing by itself. Queries always see the latest changes; only the touches wait for
/// [`update`](Self::update). A clone replays to the same bits, so it serves for rollback.
///
/// ```
/// # use math101_collide::prelude::*;
/// let mut world = World::new();
/// let ball = Circle::new(Vec2::ZERO, 1.0);
/// let hero = world.insert(Collider::new(ball), "hero")?;
/// let coin = world.insert(Collider::new(ball).at(vec2(5.0, 0.0)).sensor(), "coin")?;
///
/// world.set_pose(hero, vec2(4.0, 0.0))?;
/// for event in world.update() {
///     assert_eq!((event.kind, event.a, event.b), (EventKind::Began, hero, coin));
///     world.remove(coin);
/// }
/// assert_eq!(world.get(coin), None);
/// # Ok::<(), math101_collide::WorldError>(())
/// ```
#[doc(alias("CollisionWorld", "ColliderSet", "b2World", "World2D", "Physics2D"))]
#[derive(Clone)]
pub struct World<T> {
    arena: arena::Arena,
    /// By index.
    data: Vec<Option<T>>,
    len: usize,
    touches: touches::Touches,
    history: history::History,
    pub(crate) actors: actors::Actors,
    scratch: update::Scratch,
}

impl<T> World<T> {
    /// A world with no colliders.
    #[must_use]
    pub fn new() -> Self {
        Self {
            arena: arena::Arena::default(),
            data: Vec::new(),
            len: 0,
            touches: touches::Touches::new(),
            history: history::History::new(),
            actors: actors::Actors::default(),
            scratch: update::Scratch::default(),
        }
    }

    /// Adds a collider.
    ///
    /// # Errors
    ///
    /// If it holds a NaN, an infinity, a negative radius or a one-way direction of zero, or if the
    /// world is full.
    pub fn insert(&mut self, collider: Collider, data: T) -> Result<ColliderId, WorldError> {
        let (bounds, pose) = (check(&collider)?, collider.pose);
        let id = self.arena.insert(collider, bounds)?;
        if id.index as usize == self.data.len() {
            self.data.push_sparingly(None);
            self.touches.resize(self.data.len());
            self.actors.resize(self.data.len());
        }
        self.data[id.index as usize] = Some(data);
        self.history.start(id.index, pose);
        self.len += 1;
        Ok(id)
    }

    /// Takes a collider out, and returns its data. Its touches end at the next update.
    pub fn remove(&mut self, id: ColliderId) -> Option<T> {
        let index = self.arena.find(id).ok()?;
        self.remove_actor(id);
        self.actors.disown(id.index);
        self.arena.remove(id.index);
        self.len -= 1;
        self.data[index].take()
    }

    /// The game's data for a collider.
    #[must_use]
    pub fn get(&self, id: ColliderId) -> Option<&T> {
        self.data[self.arena.find(id).ok()?].as_ref()
    }

    /// The game's data for a collider, to change.
    pub fn get_mut(&mut self, id: ColliderId) -> Option<&mut T> {
        self.data[self.arena.find(id).ok()?].as_mut()
    }

    /// A collider's shape, pose and layers.
    #[must_use]
    #[inline]
    pub fn collider(&self, id: ColliderId) -> Option<&Collider> {
        self.arena.colliders.get(self.arena.find(id).ok()?)
    }

    /// How many colliders there are, those that are switched off included.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// All colliders with their data, in order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (ColliderId, &Collider, &T)> + Clone {
        let all = (0..).zip(self.arena.colliders.iter().zip(&self.data));
        all.filter_map(|(index, (own, data))| Some((self.arena.id(index), own, data.as_ref()?)))
    }

    /// The same as [`iter`](Self::iter), with data that can be changed.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (ColliderId, &Collider, &mut T)> {
        let all = (0..).zip(self.arena.colliders.iter().zip(&mut self.data));
        all.filter_map(|(index, (own, data))| Some((self.arena.id(index), own, data.as_mut()?)))
    }

    /// Gives a collider another shape, as for crouching.
    ///
    /// # Errors
    ///
    /// If the id is stale, or the shape holds a NaN, an infinity or a negative radius.
    pub fn set_shape(
        &mut self,
        id: ColliderId,
        shape: impl Into<Geometry>,
    ) -> Result<(), WorldError> {
        self.change(id, |mut collider| {
            collider.geometry = shape.into();
            collider
        })
    }

    /// Changes what a collider is and meets, as [`Collider::layers`] does.
    ///
    /// # Errors
    ///
    /// If the id is stale.
    pub fn set_layers(
        &mut self,
        id: ColliderId,
        member_bits: u32,
        mask_bits: u32,
    ) -> Result<(), WorldError> {
        self.change(id, |collider| collider.layers(member_bits, mask_bits))
    }

    /// Switches a collider off or on. One that is off keeps its id and data, but nothing meets it.
    ///
    /// # Errors
    ///
    /// If the id is stale.
    pub fn set_enabled(&mut self, id: ColliderId, is_enabled: bool) -> Result<(), WorldError> {
        self.change(id, |mut collider| {
            collider.is_enabled = is_enabled;
            collider
        })
    }

    /// Replaces all of a collider but its id and its data. Touches that still hold go on, and a
    /// change of pose is a motion, as with [`set_pose`](Self::set_pose).
    ///
    /// # Errors
    ///
    /// If the id is stale, or [`insert`](Self::insert) would refuse the collider.
    pub fn set_collider(&mut self, id: ColliderId, collider: Collider) -> Result<(), WorldError> {
        self.change(id, |_| collider)
    }

    /// Changes one tile of a grid. A grid that a clone of the world shares is copied first.
    ///
    /// # Errors
    ///
    /// If the id is stale, the collider is no grid, or [`TileGrid::set`](crate::TileGrid::set)
    /// refuses.
    pub fn set_tile(
        &mut self,
        id: ColliderId,
        column: u32,
        row: u32,
        tile: Tile,
    ) -> Result<(), WorldError> {
        let index = self.arena.find(id)?;
        let Geometry::Grid(grid) = &mut self.arena.colliders[index].geometry else {
            return Err(WorldError::NotAGrid(id));
        };
        Arc::make_mut(grid).set(column, row, tile).map_err(WorldError::Grid)?;
        self.arena.mark_changed(id.index);
        Ok(())
    }

    /// Over the colliders that are switched on. Its items are their indices.
    #[inline]
    pub(crate) const fn bvh(&self) -> &Bvh {
        self.arena.tree.bvh()
    }

    fn change(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(Collider) -> Collider,
    ) -> Result<(), WorldError> {
        let index = self.arena.find(id)?;
        let collider = edit(self.arena.colliders[index].clone());
        let (bounds, pose, is_convex) =
            (check(&collider)?, collider.pose, collider.body().is_some());
        let before = mem::replace(&mut self.arena.colliders[index], collider).pose;
        if before != pose {
            self.history.record(id.index, &before);
            self.actors.note_moved(id.index);
        }
        if !is_convex && self.actor(id).is_some() {
            self.remove_actor(id);
        }
        self.arena.note_change(id.index, bounds);
        Ok(())
    }

    /// The box round a collider that is switched on.
    #[inline]
    pub(crate) fn bounds_at(&self, index: u32) -> &Aabb {
        &self.arena.bounds[index as usize]
    }
}

/// Validates `collider`, and returns its padded box.
fn check(collider: &Collider) -> Result<Aabb, WorldError> {
    let (pose, bounds) = (collider.pose, collider.bounds().padded());
    if !(pose.position.is_finite() && pose.rotation.direction().is_finite()) {
        Err(WorldError::PoseNotFinite)
    } else if !bounds.is_in_range() {
        Err(WorldError::ShapeNotFinite)
    } else if matches!(&collider.geometry, Geometry::Shape(shape) if has_negative_radius(shape)) {
        Err(WorldError::NegativeRadius)
    } else if collider.one_way_direction().is_some_and(|direction| !direction.is_finite()) {
        Err(WorldError::BadDirection)
    } else {
        Ok(bounds)
    }
}

impl<T> Default for World<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug> fmt::Debug for World<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_map()
            .entries(self.iter().map(|(id, collider, data)| (id, (collider, data))))
            .finish()
    }
}
