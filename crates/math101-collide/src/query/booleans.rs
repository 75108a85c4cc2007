//! The boolean operations that take any shape.

use alloc::vec::Vec;

use super::collidable::Collidable;
use crate::composite::compound::{Compound, CompoundError, combine};
use crate::polygon::boolean::Operation;

/// These need the `booleans` feature.
///
/// They take every kind of shape, as it is or `.at(pose)`. Round ones are followed from outside,
/// within 1% of their radius. Of the second shape, only what has an area counts. The three
/// that return a new compound also take [empty](Self::is_empty) ones, so that they can be chained.
///
/// # Errors
///
/// If the shape to add or take away has no area, a shape is not finite, one reaches over 2³² times
/// as far from the origin as the other, or there would be too many points or crossings. Nothing
/// changes then.
impl Compound {
    /// What is in `a` or in `b`. No parts of the result overlap.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let square = Aabb::from_min_size(Vec2::ZERO, vec2(4.0, 4.0));
    /// let moved = square.at(vec2(2.0, 2.0));
    /// assert_eq!(Compound::union(&square, &moved)?.area(), 28.0);
    /// assert_eq!(Compound::intersection(&square, &moved)?.area(), 4.0);
    /// assert_eq!(Compound::difference(&square, &moved)?.area(), 12.0);
    /// # Ok::<(), math101_collide::CompoundError>(())
    /// ```
    #[doc(alias("merge_polygons", "boolean", "csg"))]
    pub fn union(a: &impl Collidable, b: &impl Collidable) -> Result<Self, CompoundError> {
        combine(&a.part_set(), Operation::Union, &b.part_set())
    }

    /// What is in both `a` and `b`. It may be [empty](Self::is_empty).
    #[doc(alias("intersect_polygons"))]
    pub fn intersection(a: &impl Collidable, b: &impl Collidable) -> Result<Self, CompoundError> {
        combine(&a.part_set(), Operation::Intersection, &b.part_set())
    }

    /// What is in `a` but not in `b`. It may be [empty](Self::is_empty).
    #[doc(alias("clip_polygons", "subtract"))]
    pub fn difference(a: &impl Collidable, b: &impl Collidable) -> Result<Self, CompoundError> {
        combine(&a.part_set(), Operation::Difference, &b.part_set())
    }

    /// Takes `shape` away, at the cost of the parts that it meets. It may leave the compound
    /// [empty](Self::is_empty).
    ///
    /// The other parts keep their shapes to the bit, but some may get new numbers.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let mut ground = Compound::new([Aabb::from_corners(vec2(-50.0, -20.0), vec2(50.0, 0.0))])?;
    /// ground.carve(&Circle::new(Vec2::ZERO, 4.0))?;
    /// let drop = raycast(&Ray::new(Vec2::ZERO, Vec2::NEG_Y, 99.0), &ground).unwrap();
    /// assert_eq!(drop.distance, 4.0);
    /// # Ok::<(), math101_collide::CompoundError>(())
    /// ```
    #[doc(alias("destructible", "crater", "dig", "explode"))]
    pub fn carve(&mut self, shape: &impl Collidable) -> Result<(), CompoundError> {
        self.plan(None, Operation::Difference, &shape.part_set()).map(|edit| self.apply(edit))
    }

    /// Adds `shape`, as [`carve`](Self::carve) takes it away. It need not touch the compound.
    pub fn fill(&mut self, shape: &impl Collidable) -> Result<(), CompoundError> {
        self.plan(None, Operation::Union, &shape.part_set()).map(|edit| self.apply(edit))
    }

    /// Takes out and returns the [islands](Self::islands) that touch `near` and do not touch
    /// `anchor`. Neither needs an area.
    ///
    /// Pass the shape that was just carved as `near`, and the bedrock as `anchor`. It costs what the
    /// loose islands do, plus the way from `near` to `anchor`. To check all, pass the compound's
    /// bounds as `near`.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let mut tower = Compound::new([Aabb::from_corners(Vec2::ZERO, vec2(2.0, 10.0))])?;
    /// let bedrock = Segment::new(vec2(-99.0, 0.0), vec2(99.0, 0.0));
    /// let blast = Aabb::from_corners(vec2(-1.0, 3.0), vec2(3.0, 6.0));
    /// tower.carve(&blast)?;
    /// let falling = tower.take_loose(&blast, &bedrock)?;
    /// assert_eq!((falling[0].area(), tower.area()), (8.0, 6.0));
    /// # Ok::<(), math101_collide::CompoundError>(())
    /// ```
    #[doc(alias("detach", "floating", "debris"))]
    pub fn take_loose(
        &mut self,
        near: &impl Collidable,
        anchor: &impl Collidable,
    ) -> Result<Vec<Self>, CompoundError> {
        let (edit, islands) = self.plan_loose(None, &near.part_set(), &anchor.part_set())?;
        self.apply(edit);
        Ok(islands)
    }
}
