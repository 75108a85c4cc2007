//! The world: colliders in a generational arena, with a BVH of their fat boxes for queries.

mod actors;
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
mod nearby;
mod queries;
#[cfg(feature = "serde")]
mod saved;
mod seams;
mod source;
mod threads;
mod tiles;
mod touches;
mod union;
mod update;

use alloc::boxed::Box;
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
pub(crate) use source::{Filtered, Near, Only, Source};
pub(crate) use union::{Ignoring, Union};

use crate::broad::bvh::{BoxTree, Bvh};
use crate::composite::compound::has_negative_radius;
use crate::composite::grid::Tile;
use crate::math::aabb::Bounds;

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

#[derive(Clone)]
struct Entry<T> {
    collider: Collider,
    track: history::Track,
    actor: Option<Box<actors::Actor>>,
    /// The head of the list of the actors that ride on it.
    first_rider: Option<ColliderId>,
    data: T,
}

/// Both hold NaN for a collider that is removed or switched off.
#[derive(Clone, Copy)]
struct Boxes {
    tight: Aabb,
    /// Enlarged in the direction of motion, so that most moves need not update the BVH.
    fat: Aabb,
}

const NO_BOUNDS: Aabb = Aabb::from_corners(Vec2::NAN, Vec2::NAN);

#[derive(Clone)]
struct Slot<T> {
    generation: u32,
    entry: Option<Entry<T>>,
}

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
    slots: Vec<Slot<T>>,
    vacant: Vec<u32>,
    len: usize,
    /// By index.
    boxes: Vec<Boxes>,
    /// The fat boxes of the colliders that are switched on.
    tree: BoxTree,
    touches: touches::Touches,
    /// The indices that the next update must look at.
    changed: Vec<u32>,
    is_changed: Vec<bool>,
    history: history::History,
    pub(crate) actors: actors::Actors,
    scratch: update::Scratch,
}

impl<T> World<T> {
    /// A world with no colliders.
    #[must_use]
    pub fn new() -> Self {
        Self {
            slots: Vec::new(),
            vacant: Vec::new(),
            len: 0,
            boxes: Vec::new(),
            tree: BoxTree::new(),
            touches: touches::Touches::default(),
            changed: Vec::new(),
            is_changed: Vec::new(),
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
        let bounds = check(&collider)?;
        if self.vacant.is_empty() {
            if self.slots.len() == BoxTree::MAX_BOXES as usize {
                return Err(WorldError::Full);
            }
            self.slots.push(Slot { generation: 0, entry: None });
            self.boxes.push(Boxes { tight: NO_BOUNDS, fat: NO_BOUNDS });
            self.is_changed.push(false);
            self.touches.resize(self.slots.len());
            self.actors.resize(self.slots.len());
        }
        let index = self.vacant.pop().unwrap_or(self.slots.len() as u32 - 1);
        self.note_change(index, collider.is_enabled.then_some(bounds));
        self.len += 1;
        let slot = &mut self.slots[index as usize];
        let track = self.history.start(collider.pose);
        slot.entry = Some(Entry { collider, track, actor: None, first_rider: None, data });
        Ok(ColliderId { index, generation: slot.generation })
    }

    /// Takes a collider out, and returns its data. Its touches end at the next update.
    pub fn remove(&mut self, id: ColliderId) -> Option<T> {
        self.entry(id)?;
        self.remove_actor(id);
        self.note_change(id.index, None);
        self.len -= 1;
        let slot = &mut self.slots[id.index as usize];
        // A slot that has run out of generations is never used again.
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            self.vacant.push(id.index);
        }
        slot.entry.take().map(|entry| entry.data)
    }

    /// The game's data for a collider.
    #[must_use]
    pub fn get(&self, id: ColliderId) -> Option<&T> {
        self.entry(id).map(|entry| &entry.data)
    }

    /// The game's data for a collider, to change.
    pub fn get_mut(&mut self, id: ColliderId) -> Option<&mut T> {
        self.entry_mut(id).ok().map(|entry| &mut entry.data)
    }

    /// A collider's shape, pose and layers.
    #[must_use]
    #[inline]
    pub fn collider(&self, id: ColliderId) -> Option<&Collider> {
        self.entry(id).map(|entry| &entry.collider)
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
        let entries = (0..self.slots.len() as u32).filter_map(|index| self.at(index));
        entries.map(|(id, entry)| (id, &entry.collider, &entry.data))
    }

    /// The same as [`iter`](Self::iter), with data that can be changed.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (ColliderId, &Collider, &mut T)> {
        (0..).zip(&mut self.slots).filter_map(|(index, Slot { generation, entry })| {
            let Entry { collider, data, .. } = entry.as_mut()?;
            Some((ColliderId { index, generation: *generation }, &*collider, data))
        })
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
        let Geometry::Grid(grid) = &mut self.entry_mut(id)?.collider.geometry else {
            return Err(WorldError::NotAGrid(id));
        };
        Arc::make_mut(grid).set(column, row, tile).map_err(WorldError::Grid)?;
        self.mark_changed(id.index);
        Ok(())
    }

    /// Over the colliders that are switched on. Its items are their indices.
    #[inline]
    pub(crate) const fn bvh(&self) -> &Bvh {
        self.tree.bvh()
    }

    fn change(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(Collider) -> Collider,
    ) -> Result<(), WorldError> {
        let entry = Self::entry_in(&mut self.slots, id)?;
        let collider = edit(entry.collider.clone());
        let bounds = collider.is_enabled.then_some(check(&collider)?);
        let before = mem::replace(&mut entry.collider, collider);
        if before.pose != entry.collider.pose {
            self.history.record(id.index, &mut entry.track, before.pose);
            self.actors.note_moved(id.index);
        }
        if entry.actor.is_some() && entry.collider.body().is_none() {
            self.remove_actor(id);
        }
        self.note_change(id.index, bounds);
        Ok(())
    }

    /// `bounds` has been checked, and is `None` for a collider that is removed or switched off.
    fn note_change(&mut self, index: u32, bounds: Option<Aabb>) {
        match bounds {
            Some(bounds) => self.tree.set_checked(index, bounds),
            None => _ = self.tree.remove(index),
        }
        let tight = bounds.unwrap_or(NO_BOUNDS);
        self.boxes[index as usize] = Boxes { tight, fat: tight };
        self.mark_changed(index);
    }

    /// The box round a collider that is switched on.
    #[inline]
    pub(crate) fn bounds_at(&self, index: u32) -> &Aabb {
        &self.boxes[index as usize].tight
    }

    #[inline]
    fn mark_changed(&mut self, index: u32) {
        if !mem::replace(&mut self.is_changed[index as usize], true) {
            self.changed.push(index);
        }
    }

    #[inline]
    fn at(&self, index: u32) -> Option<(ColliderId, &Entry<T>)> {
        let Slot { generation, entry } = self.slots.get(index as usize)?;
        Some((ColliderId { index, generation: *generation }, entry.as_ref()?))
    }

    #[inline]
    fn entry(&self, id: ColliderId) -> Option<&Entry<T>> {
        self.at(id.index).filter(|found| found.0 == id).map(|found| found.1)
    }

    #[inline]
    fn entry_mut(&mut self, id: ColliderId) -> Result<&mut Entry<T>, WorldError> {
        Self::entry_in(&mut self.slots, id)
    }

    /// Borrows only the slots.
    #[inline]
    fn entry_in(slots: &mut [Slot<T>], id: ColliderId) -> Result<&mut Entry<T>, WorldError> {
        let slot = slots.get_mut(id.index as usize).filter(|slot| slot.generation == id.generation);
        slot.and_then(|slot| slot.entry.as_mut()).ok_or(WorldError::StaleId(id))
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
