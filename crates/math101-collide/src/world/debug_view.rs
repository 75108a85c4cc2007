use alloc::vec::Vec;

use math101_core::{Aabb, Vec2};

use super::filter::Filter;
use super::{ColliderId, World};
use crate::composite::outline::each_line;
use crate::math::aabb::Bounds;
use crate::query::collidable::sealed::Sealed;

/// What a [`DebugLine`] shows, so that a renderer can pick its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineKind {
    /// The surface of something solid.
    Solid,
    /// The surface of a sensor.
    Sensor,
    /// The surface of a one-way collider or tile.
    OneWay,
    /// A stroke of the cross on a contact point.
    Contact,
    /// A contact's normal.
    Normal,
}

/// One line of [`World::debug_lines`], in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
    /// What it shows.
    pub kind: LineKind,
    /// Whose it is: for a touch, its `a`.
    pub collider: ColliderId,
}

impl<T> World<T> {
    /// The lines of a debug view of `area`, for any renderer: surfaces as they are now, then
    /// contact points and normals as of the last [`update`](Self::update). The marks are sized to
    /// `area`.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let mut world = World::new();
    /// world.insert(Collider::new(Aabb::from_min_size(Vec2::ZERO, Vec2::ONE)), ())?;
    /// let screen = Aabb::from_center_size(Vec2::ZERO, vec2(16.0, 9.0));
    /// assert_eq!(world.debug_lines(&screen).len(), 4);
    /// # Ok::<(), math101_collide::WorldError>(())
    /// ```
    #[doc(alias("debug_draw", "gizmos", "b2World_Draw"))]
    #[must_use]
    pub fn debug_lines(&self, area: &Aabb) -> Vec<DebugLine> {
        let mut lines = Vec::new();
        for (id, collider) in self.near(area, Filter::ALL) {
            each_line(&collider.part_set(), area, &mut |from, to, is_one_way| {
                let kind = match (collider.is_sensor(), is_one_way) {
                    (true, _) => LineKind::Sensor,
                    (_, true) => LineKind::OneWay,
                    _ => LineKind::Solid,
                };
                lines.push(DebugLine { from, to, kind, collider: id });
            });
        }
        let mark = area.size().min_element() / 128.0;
        for touch in self.touching() {
            let points = touch.manifold.points().iter().map(|point| point.position);
            for at in points.filter(|&at| area.intersects(&Aabb::from_corners(at, at))) {
                let (rising, falling) = (Vec2::splat(mark), Vec2::new(mark, -mark));
                let strokes = [
                    (at - rising, at + rising, LineKind::Contact),
                    (at - falling, at + falling, LineKind::Contact),
                    (at, at + touch.manifold.normal * 5.0 * mark, LineKind::Normal),
                ];
                lines.extend(strokes.map(|(from, to, kind)| DebugLine {
                    from,
                    to,
                    kind,
                    collider: touch.a,
                }));
            }
        }
        lines
    }
}
