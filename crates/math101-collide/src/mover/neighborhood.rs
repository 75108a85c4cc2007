//! The colliders round a mover, looked up once for all the casts of a slide.

use math101_core::raw::{Core, View, bounds};
use math101_core::{Aabb, Pose, Vec2};

use super::step::Surface;
use super::tuning::{MAX_ASPECT_RATIO, MIN_SKIN, SIDE_PER_SKIN};
use crate::composite::part_set::PartSet;
use crate::math::aabb::Bounds;
use crate::query::collidable::sealed::Sealed;
use crate::query::contact::each_contact;
use crate::query::sweep::sweep;
use crate::world::{Collider, ColliderId, Filter, World, WorldSweepHit, sweep_order};

const MAX_CACHED: usize = 16;

/// A filtered world without its type of data, so that the mover is compiled once.
pub(super) trait Source {
    /// Visits the colliders that `start` could meet as it moves by `motion`. `visit` returns the
    /// fraction of that to look at from there on.
    fn along<'w>(&'w self, start: &Aabb, motion: Vec2, visit: &mut dyn FnMut(Near<'w>) -> f32);

    /// Fills `list` with the colliders that could touch `area`. `None` if they do not all fit.
    fn gather<'w>(&'w self, area: &Aabb, list: &mut [Option<Near<'w>>]) -> Option<usize>;

    fn collider(&self, id: ColliderId) -> Option<&Collider>;

    fn pose_before(&self, id: ColliderId, since: u64) -> Option<Pose>;
}

#[derive(Clone, Copy)]
pub(super) struct Near<'w> {
    pub(super) id: ColliderId,
    pub(super) collider: &'w Collider,
    bounds: Aabb,
}

pub(super) struct Filtered<'a, T>(pub(super) &'a World<T>, pub(super) Filter<'a, T>);

impl<T> Filtered<'_, T> {
    fn near(&self, index: u32) -> Option<Near<'_>> {
        let (id, collider) = self.0.filtered(index, self.1)?;
        Some(Near { id, collider, bounds: self.0.bounds_at(index) })
    }
}

impl<T> Source for Filtered<'_, T> {
    fn along<'w>(&'w self, start: &Aabb, motion: Vec2, visit: &mut dyn FnMut(Near<'w>) -> f32) {
        let mut limit = 1.0;
        self.0.bvh().along(start, motion, limit, &mut |index| {
            limit = self.near(index).map_or(limit, &mut *visit);
            limit
        });
    }

    fn gather<'w>(&'w self, area: &Aabb, list: &mut [Option<Near<'w>>]) -> Option<usize> {
        let mut found = self.0.bvh().overlapping(*area).filter_map(|index| self.near(index));
        found.try_fold(0, |count, near| {
            *list.get_mut(count)? = Some(near);
            Some(count + 1)
        })
    }

    fn collider(&self, id: ColliderId) -> Option<&Collider> {
        self.0.filtered_by_id(id, self.1)
    }

    fn pose_before(&self, id: ColliderId, since: u64) -> Option<Pose> {
        self.0.pose_before(id, since)
    }
}

/// What a cast leaves out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ignoring {
    Nothing,
    OneWay,
    Collider(ColliderId),
}

pub(super) struct Neighborhood<'a> {
    pub(super) source: &'a dyn Source,
    /// The mover's shape, and its bounds, at the position (0, 0).
    shape: View<'a>,
    pub(super) local_bounds: Aabb,
    /// The area that `cached` is complete for.
    covered: Option<Aabb>,
    cached: [Option<Near<'a>>; MAX_CACHED],
}

impl<'a> Neighborhood<'a> {
    pub(super) fn new(source: &'a dyn Source, shape: View<'a>) -> Self {
        Self {
            source,
            shape,
            local_bounds: bounds(&shape),
            covered: None,
            cached: [None; MAX_CACHED],
        }
    }

    /// Prepares for a move by `motion`, that may stray by `margin`.
    pub(super) fn prepare(&mut self, position: Vec2, motion: Vec2, margin: f32) {
        let area = self.bounds_at(position).union(&self.bounds_at(position + motion)).grown(margin);
        self.covered = self.source.gather(&area, &mut self.cached).map(|_| area);
    }

    pub(super) fn is_finite_at(&self, position: Vec2) -> bool {
        self.bounds_at(position).is_in_range()
    }

    /// The larger of the shape's width and height.
    pub(super) fn size(&self) -> f32 {
        self.local_bounds.size().max_element()
    }

    /// How far the shape reaches from its position along the unit vector `direction`.
    pub(super) fn reach(&self, direction: Vec2) -> f32 {
        let pose = self.shape.pose.unwrap_or_default();
        let points = self.shape.core.vertices().map(|vertex| pose.transform_point(vertex.point));
        points.map(|point| point.dot(direction)).fold(f32::MIN, f32::max) + self.shape.radius
    }

    /// How far from a surface the mover rests. It is well over the error of a move, so that the
    /// mover never ends inside.
    pub(super) fn skin_width(&self, position: Vec2) -> f32 {
        let size = self.local_bounds.size();
        let size = size.min_element().max(size.max_element() / MAX_ASPECT_RATIO);
        let rounding = MIN_SKIN * (position + self.local_bounds.center()).abs().max_element();
        (size / SIDE_PER_SKIN).max(rounding).max(f32::MIN_POSITIVE)
    }

    pub(super) fn shape_at(&self, position: Vec2) -> View<'a> {
        let Pose { position: offset, rotation } = self.shape.pose.unwrap_or_default();
        View { pose: Some(Pose::new(position + offset, rotation)), ..self.shape }
    }

    fn bounds_at(&self, position: Vec2) -> Aabb {
        Aabb::from_corners(self.local_bounds.min() + position, self.local_bounds.max() + position)
            .padded()
    }

    /// Visits the colliders that `start` could meet as it moves by `motion`.
    #[inline]
    fn along(&self, start: &Aabb, motion: Vec2, mut visit: impl FnMut(Near<'a>) -> f32) {
        let area = start.union(&Aabb::from_corners(start.min() + motion, start.max() + motion));
        if self.covered.is_some_and(|covered| covered.contains(&area)) {
            let cached = self.cached.iter().map_while(|near| *near);
            cached.filter(|near| near.bounds.intersects(&area)).for_each(|near| _ = visit(near));
        } else {
            self.source.along(start, motion, &mut visit);
        }
    }

    /// Visits the colliders that could be within `margin` of the mover.
    pub(super) fn around(&self, position: Vec2, margin: f32, mut visit: impl FnMut(Near<'a>)) {
        self.along(&self.bounds_at(position).grown(margin), Vec2::ZERO, |near| {
            visit(near);
            1.0
        });
    }

    /// The first hit of the mover. What it starts inside stops it only from going deeper.
    pub(super) fn cast(
        &self,
        position: Vec2,
        motion: Vec2,
        ignoring: Ignoring,
    ) -> Option<WorldSweepHit> {
        let blocks = |hit: &WorldSweepHit| {
            // A solid with parts hides the rest of itself behind the part that is overlapped.
            !hit.started_inside
                || hit.normal.dot(motion) < 0.0
                || self.source.collider(hit.collider).is_some_and(|own| own.convex().is_none())
        };
        self.first_hit(
            &self.shape_at(position),
            &self.bounds_at(position),
            motion,
            ignoring,
            blocks,
        )
    }

    /// The first hit of a point from outside.
    pub(super) fn cast_point(
        &self,
        from: Vec2,
        motion: Vec2,
        ignoring: Ignoring,
    ) -> Option<WorldSweepHit> {
        let point = View::new(Core::Point(&from), 0.0);
        let start = Aabb::from_corners(from, from).padded();
        self.first_hit(&point, &start, motion, ignoring, |hit| !hit.started_inside)
    }

    fn first_hit(
        &self,
        shape: &View<'_>,
        start: &Aabb,
        motion: Vec2,
        ignoring: Ignoring,
        counts: impl Fn(&WorldSweepHit) -> bool,
    ) -> Option<WorldSweepHit> {
        let mut first: Option<WorldSweepHit> = None;
        self.along(start, motion, |near| {
            if let Some(hit) = near.sweep(shape, motion, ignoring).filter(&counts)
                && first.is_none_or(|first| sweep_order(&hit) < sweep_order(&first))
            {
                first = Some(hit);
            }
            first.map_or(1.0, |first| first.fraction)
        });
        first
    }

    /// Visits each solid surface within `margin` of the mover, and how deep the mover is in it.
    pub(super) fn contacts(
        &self,
        position: Vec2,
        margin: f32,
        mut visit: impl FnMut(Surface, f32),
    ) {
        let shape = PartSet::of_view(self.shape_at(position));
        self.around(position, margin, |near| {
            let solid = near.collider.part_set().without_one_way();
            each_contact(&shape, &solid, margin, |manifold| {
                let (normal, depth, part) =
                    (Vec2::ZERO - manifold.normal, manifold.depth, manifold.part);
                let point = manifold.points()[0].position + normal * (depth / 2.0);
                visit(Surface { collider: near.id, part, point, normal }, depth);
            });
        });
    }
}

impl Near<'_> {
    pub(super) fn sweep(
        &self,
        shape: &View<'_>,
        motion: Vec2,
        ignoring: Ignoring,
    ) -> Option<WorldSweepHit> {
        let obstacle = match ignoring {
            Ignoring::Collider(id) if id == self.id => return None,
            Ignoring::OneWay => self.collider.part_set().without_one_way(),
            _ => self.collider.part_set(),
        };
        Some(WorldSweepHit::new(self.id, sweep(&PartSet::of_view(*shape), motion, &obstacle)?))
    }
}
