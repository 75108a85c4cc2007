//! The exposed edges round a mover, gathered once for all the casts and contacts of a slide.
//!
//! Each collider has hidden its own inner edges. What colliders hide of each other matters only to
//! an answer that lies at the end of an edge, on an arc or in an overlap, where a second collider
//! is. Only then is the query made again, on their [`Union`].

use core::cell::Cell;

use math101_core::raw::{Core, View, direction_and_length};
use math101_core::{Aabb, Pose, Vec2};

use super::tuning::{
    AT_REST, CONTACT_RANGE, MAX_ASPECT_RATIO, MAX_GATHERED, MIN_SKIN, SIDE_PER_SKIN,
};
use crate::composite::cast::cast_body;
use crate::composite::surface::body::{Body, Rounding};
use crate::composite::surface::cast::Cast;
use crate::composite::surface::edge::Edge;
use crate::composite::surface::gathered::{Gathered, Gatherer, Slot};
use crate::composite::surface::hit::Hit;
use crate::composite::surface::path::Path;
use crate::composite::surface::touch::Contact;
use crate::math::aabb::Bounds;
use crate::math::scalar::max;
use crate::query::collidable::sealed::Sealed;
use crate::world::{GroundSettings, Ignoring, Near, Nearby, Source, Surface, Union};

/// With more edges near, each query gathers its own.
pub(super) const MAX_EDGES: usize = 24;

pub(super) struct Neighborhood<'a> {
    pub(super) colliders: Nearby<'a>,
    /// The mover's shape, and its bounds, at the position (0, 0).
    pub(super) shape: View<'a>,
    pub(super) local_bounds: Aabb,
    middle: Vec2,
    /// The skin width where rounding does not ask for more.
    least_skin: f32,
    /// What `edges` are given from.
    pub(super) origin: Vec2,
    /// The shape at `origin`, and its bounds.
    pub(super) body: Body<'a>,
    pub(super) start: Aabb,
    pub(super) edges: Gathered<'a>,
    /// Whether the area of `edges` could lie inside a solid.
    may_be_solid: bool,
    /// These two decide which one-way platforms the mover passes.
    pub(super) settings: Option<GroundSettings>,
    pub(super) dropping: Cell<Option<Surface>>,
}

impl<'a> Neighborhood<'a> {
    #[inline(always)]
    pub(super) fn new(
        source: &'a dyn Source,
        shape: View<'a>,
        position: Vec2,
        settings: Option<GroundSettings>,
    ) -> Self {
        let body = Body::new(&shape, None, Rounding::World).placed(position);
        let ([left, right], [bottom, top]) = (body.span(Vec2::X), body.span(Vec2::Y));
        let around = Aabb::from_ordered(Vec2::new(left, bottom), Vec2::new(right, top));
        let local_bounds = around.moved(body.point(Vec2::ZERO));
        let size = local_bounds.size();
        let side = max(size.min_element(), size.max_element() / MAX_ASPECT_RATIO);
        Self {
            colliders: Nearby::new(source),
            shape,
            body,
            local_bounds,
            middle: local_bounds.center(),
            least_skin: max(side / SIDE_PER_SKIN, f32::MIN_POSITIVE),
            origin: position,
            start: body.bounds(),
            edges: Gathered::NONE,
            may_be_solid: true,
            settings,
            dropping: Cell::new(None),
        }
    }

    /// The same mover among other colliders, with no edges gathered.
    pub(super) fn seeing<'s>(&self, source: &'s dyn Source) -> Neighborhood<'s>
    where
        'a: 's,
    {
        Neighborhood {
            colliders: Nearby::new(source),
            edges: Gathered::NONE,
            may_be_solid: true,
            dropping: self.dropping.clone(),
            ..*self
        }
    }

    /// The same, with the colliders looked up for a search round `position`.
    pub(super) fn widened(&self, position: Vec2) -> Self {
        let mut wider = self.seeing(self.colliders.source);
        wider.colliders.prepare(&self.local_bounds.moved(position).grown(2.0 * self.size()));
        wider
    }

    /// Gathers the edges for a move by `motion`, that may stray by `margin` on each axis.
    #[inline(always)]
    pub(super) fn prepare(&mut self, motion: Vec2, margin: Vec2, slots: &'a mut [Slot; MAX_EDGES]) {
        let (position, start) = (self.origin, self.start);
        let area = Aabb::from_ordered(start.min() - margin, start.max() + margin).swept(motion);
        self.colliders.prepare(&area.moved(position));
        // A long move would gather far more than it meets.
        if area.half_perimeter() <= MAX_GATHERED * start.half_perimeter()
            && let Some(colliders) = self.colliders.all()
        {
            let (mut gatherer, mut has_area) = (Gatherer::new(area, slots), false);
            for near in colliders {
                let parts = near.collider.part_set();
                has_area |= near.edges_in(&parts, &area, position, |_, edge| gatherer.add(edge));
            }
            self.edges = gatherer.finish();
            self.may_be_solid = has_area;
        }
    }

    /// Whether nothing is near the move that it was prepared for.
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.edges.within(self.edges.area).is_some_and(|mut edges| edges.next().is_none())
            && !(self.may_be_solid && self.is_buried(self.origin))
    }

    #[inline]
    pub(super) fn is_finite_at(&self, position: Vec2) -> bool {
        self.local_bounds.moved(position).is_in_range()
    }

    /// The larger of the shape's width and height.
    #[inline]
    pub(super) fn size(&self) -> f32 {
        self.local_bounds.size().max_element()
    }

    /// How far the shape reaches from its position along the unit vector `direction`.
    #[inline]
    pub(super) fn reach(&self, direction: Vec2) -> f32 {
        self.body.point(Vec2::ZERO).dot(direction) + self.body.reach(direction) + self.body.radius
    }

    /// How far from a surface the mover rests. It is well over the error of a move, so that the
    /// mover never ends inside.
    #[inline]
    pub(super) fn skin_width(&self, position: Vec2) -> f32 {
        let rounding = MIN_SKIN * (position + self.middle).abs().max_element();
        max(rounding, self.least_skin)
    }

    pub(super) fn shape_at(&self, position: Vec2) -> View<'a> {
        let Pose { position: offset, rotation } = self.shape.pose.unwrap_or_default();
        View { pose: Some(Pose::new(position + offset, rotation)), ..self.shape }
    }

    fn bounds_at(&self, position: Vec2) -> Aabb {
        self.local_bounds.moved(position).padded()
    }

    /// Visits the colliders that could touch the mover.
    pub(super) fn around(&self, position: Vec2, mut visit: impl FnMut(Near<'a>)) {
        self.colliders.within(&self.bounds_at(position), |near| {
            visit(near);
            true
        });
    }

    /// Whether `surface` is still there, with a flat side or the tip of the mover at rest on it.
    #[inline(always)]
    pub(super) fn rests_on(&self, position: Vec2, surface: &Surface) -> bool {
        let (skin, support) = (self.skin_width(position), self.body.support(-surface.normal));
        let above = position + self.body.point(support.middle) - surface.point;
        let at = surface.point - self.origin;
        let is_there = |edge: &Edge| {
            edge.normal == surface.normal
                && edge.part == surface.part
                && (at - edge.from).dot(edge.normal).abs() <= skin
                && self.colliders.id(edge.owner) == surface.collider
        };
        (0.0..=AT_REST * skin).contains(&(above.dot(surface.normal) - self.body.radius))
            && above.perp_dot(surface.normal).abs() <= support.half_length + skin
            && self.edges.all().any(is_there)
    }

    /// Whether another collider may hide what was found on the gathered edges.
    #[inline(always)]
    pub(super) fn is_in_doubt(&self, contact: &Contact, position: Vec2) -> bool {
        #[inline(never)]
        fn is_at_seam(nearby: &Neighborhood<'_>, contact: &Contact, position: Vec2) -> bool {
            let reach = CONTACT_RANGE * nearby.skin_width(position);
            let around = Aabb::from_ordered(contact.point, contact.point).grown(reach);
            let is_end = |point: Vec2| around.contains(&Aabb::from_ordered(point, point));
            let is_at_end = |edge: &Edge| edge.radius > 0.0 || is_end(edge.from) || is_end(edge.to);
            nearby.edges.within(around).is_none_or(|mut edges| edges.any(is_at_end))
                && nearby.colliders.is_shared(&around.moved(nearby.origin))
        }
        !self.colliders.is_lone() && is_at_seam(self, contact, position)
    }

    #[inline]
    pub(super) fn surface(&self, contact: &Contact, origin: Vec2) -> Surface {
        let Contact { owner, part, point, normal, .. } = *contact;
        let collider = self.colliders.id(owner);
        Surface { collider, part, point: point + origin, normal: normal + 0.0 }
    }

    /// The first hit of the mover within `length` along the unit vector `heading`, and how far away
    /// it is. What the mover starts in stops it only from going deeper.
    #[inline(always)]
    pub(super) fn cast(
        &self,
        position: Vec2,
        heading: Vec2,
        length: f32,
        ignoring: Ignoring,
    ) -> Option<(f32, Surface)> {
        let path = &Path::along(heading, length);
        let hit = self.first_hit(position, path, ignoring)?;
        if self.may_pass(hit.1.normal) && ignoring == Ignoring::Nothing {
            return self.cast_past_platforms(position, path, hit);
        }
        Some(hit)
    }

    /// The area that a move covers, as the gathered edges are given.
    #[inline(always)]
    pub(super) fn swept(&self, position: Vec2, motion: Vec2) -> Aabb {
        self.start.moved(position - self.origin).swept(motion)
    }

    #[inline(always)]
    fn first_hit(&self, position: Vec2, path: &Path, ignoring: Ignoring) -> Option<(f32, Surface)> {
        let shift = position - self.origin;
        let edges = self.edges.within(self.swept(position, path.direction * path.limit));
        let Some(mut edges) = edges.filter(|_| ignoring == Ignoring::Nothing) else {
            return self.cast_afresh(&self.shape, position, path, ignoring);
        };
        let mut edge = edges.next()?;
        let body = if shift == Vec2::ZERO { &self.body } else { &self.body.moved(shift) };
        let mut cast = Cast::new::<false>(body, path);
        loop {
            cast.offer::<false>(edge);
            let Some(next) = edges.next() else { break };
            edge = next;
        }
        let Hit { toi, contact, .. } = cast.first.as_ref()?;
        if self.is_in_doubt(contact, position) {
            return self.cast_afresh(&self.shape, position, path, ignoring);
        }
        Some((*toi, self.surface(contact, self.origin)))
    }

    /// The first hit of a point from outside.
    pub(super) fn cast_point(
        &self,
        from: Vec2,
        motion: Vec2,
        ignoring: Ignoring,
    ) -> Option<Surface> {
        let point = View::new(Core::Point(&Vec2::ZERO), 0.0);
        let (heading, length) = direction_and_length(motion, Vec2::ZERO);
        Some(self.cast_afresh(&point, from, &Path::along(heading, length), ignoring)?.1)
    }

    #[inline(never)]
    fn cast_afresh(
        &self,
        shape: &View<'_>,
        origin: Vec2,
        path: &Path,
        ignoring: Ignoring,
    ) -> Option<(f32, Surface)> {
        let body = Body::new(shape, None, Rounding::World).placed(origin);
        let union = Union { nearby: &self.colliders, ignoring, origin };
        cast_body(&body, path, &union).map(|hit| (hit.toi, self.surface(&hit.contact, origin)))
    }
}
