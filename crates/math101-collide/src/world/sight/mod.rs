//! What a point sees: its visibility polygon.
//!
//! Each exposed edge that faces the eye is a *wall*, and covers a range of bearings. The outline is
//! the nearest wall at every bearing. All is in `f64`, and measured from the eye.
//!
//! | file | job |
//! |---|---|
//! | [`touch`] | the directions that are blocked where the eye is on or in a solid |
//! | [`search`] | the colliders in ever wider rings, where the view is still open |
//! | [`placed`] | a collider's edges, as seen from the eye |
//! | [`walls`] | the walls of an edge, with chords for an arc |
//! | [`span`] | a wall as a linear function of the bearing |
//! | [`horizon`], [`envelope`] | the nearest walls so far; the angular sweep that finds them |
//! | [`depth_buffer`] | what those hide |
//! | [`outline`], [`fan`] | the corners, without cracks; their triangles |

mod depth_buffer;
mod envelope;
mod fan;
mod horizon;
mod outline;
mod placed;
mod search;
mod span;
mod touch;
mod walls;

use alloc::vec::Vec;
use core::f32::consts::TAU;

pub use fan::triangle_fan;
use horizon::Horizon;
use math101_core::{Aabb, Vec2};

use super::World;
use super::filter::Filter;
use super::source::Filtered;
use crate::math::aabb::Bounds;
use crate::math::tolerance::MAX_REACH;

impl<T> World<T> {
    /// The outline of all that `eye` sees within `reach`: where a [`raycast`](Self::raycast) from
    /// there with the same filter would get to.
    ///
    /// It runs counter-clockwise round the eye, and does not repeat its first point. Corners are
    /// exact to rounding. The rim at `reach` is 64 chords, and a round shape's chords are within
    /// 0.5% of its radius. [`triangle_fan`] makes triangles of it, and
    /// [`outline_contains`](crate::outline_contains) tells whether a point is seen.
    ///
    /// | where | the outline |
    /// |---|---|
    /// | the eye is on a wall or a corner, within rounding | has the open side |
    /// | it is on a wall of no thickness | has both sides |
    /// | it is where two solids meet at a corner | has both openings, and passes the eye twice |
    /// | it is inside a solid, or on a seam within one | is empty |
    /// | `reach` is over 10¹⁵, or infinite | is that for 10¹⁵ |
    /// | `reach` is NaN, zero or negative, or `eye` is not finite | is empty |
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let mut world = World::new();
    /// world.insert(Collider::new(Aabb::from_min_size(vec2(2.0, -1.0), vec2(1.0, 2.0))), ())?;
    /// let lit = world.visible_area(Vec2::ZERO, 10.0, Filter::SOLID);
    /// assert!(lit.contains(&vec2(2.0, 1.0)));
    /// assert!(outline_contains(&lit, vec2(6.0, 4.0)) && !outline_contains(&lit, vec2(6.0, 2.0)));
    /// # Ok::<(), math101_collide::WorldError>(())
    /// ```
    #[doc(alias("visibility_polygon", "isovist", "line_of_sight", "shadows", "fog_of_war"))]
    #[must_use]
    pub fn visible_area(&self, eye: Vec2, reach: f32, filter: Filter<'_, T>) -> Vec<Vec2> {
        self.visible_cone(eye, Vec2::X, TAU, reach, filter)
    }

    /// The part of [`visible_area`](Self::visible_area) that lies in a cone about `direction`.
    ///
    /// `angle` is the cone's full width in radians, and may be more than half a turn. A full turn or
    /// more gives the whole area. The outline is empty if `angle` is NaN, zero or negative, or if a
    /// narrower cone's `direction` is zero or not finite.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let world = World::<()>::new();
    /// let view = world.visible_cone(Vec2::ZERO, Vec2::X, 90_f32.to_radians(), 9.0, Filter::SOLID);
    /// assert!(outline_contains(&view, vec2(5.0, 4.0)) && !outline_contains(&view, vec2(4.0, 5.0)));
    /// ```
    #[doc(alias("field_of_view", "fov", "vision_cone", "spotlight"))]
    #[must_use]
    pub fn visible_cone(
        &self,
        eye: Vec2,
        direction: Vec2,
        angle: f32,
        reach: f32,
        filter: Filter<'_, T>,
    ) -> Vec<Vec2> {
        let is_aimed =
            angle >= TAU || angle > 0.0 && direction.is_finite() && direction != Vec2::ZERO;
        if !(is_aimed && reach > 0.0 && Aabb::from_ordered(eye, eye).is_in_range()) {
            return Vec::new();
        }
        let (source, reach) = (Filtered::new(self, filter), reach.min(MAX_REACH));
        let mut horizon = Horizon::new(reach.into());
        if angle < TAU {
            horizon.block_outside(direction, angle);
        }
        let Some(touched) = touch::block_at_eye(&source, eye, &mut horizon) else {
            return Vec::new();
        };
        let first_depth = search::first_depth(self, eye, reach, filter);
        search::add_walls(&source, eye, first_depth, &touched, &mut horizon);
        outline::outline(&horizon.finish(), eye, reach.into())
    }
}
