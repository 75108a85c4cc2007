//! The exposed edges round a mover, gathered once for all the casts and contacts of a slide.

use math101_core::raw::{Core, View, bounds, direction_and_length};
use math101_core::{Aabb, Pose, Vec2};

use super::step::Surface;
use super::tuning::{MAX_ASPECT_RATIO, MAX_GATHERED, MIN_SKIN, SIDE_PER_SKIN};
use crate::composite;
use crate::composite::contact::Meeting;
use crate::composite::part_set::PartSet;
use crate::composite::solid::Solid;
use crate::composite::surface::body::Body;
use crate::composite::surface::cast::{Cast, Path};
use crate::composite::surface::edge::Edge;
use crate::composite::surface::planes::{Pairs, each_contact, insert_ranked};
use crate::composite::surface::touch::Contact;
use crate::math::aabb::Bounds;
use crate::math::scalar::max;
use crate::world::{Ignoring, Near, Nearby, Source, Union};

/// With more edges near, each query gathers its own.
const MAX_EDGES: usize = 24;

/// How many different normals a query of contacts reports. It keeps the deepest.
const MAX_CONTACTS: usize = 8;

pub(super) struct Neighborhood<'a> {
    pub(super) colliders: Nearby<'a>,
    /// The mover's shape, and its bounds, at the position (0, 0).
    shape: View<'a>,
    body: Body<'a>,
    pub(super) local_bounds: Aabb,
    /// The skin width where rounding does not ask for more.
    least_skin: f32,
    /// What `edges` and `covered` are given from.
    origin: Vec2,
    /// The area that `edges` is complete for.
    covered: Option<Aabb>,
    edges: [Edge; MAX_EDGES],
    count: usize,
}

impl<'a> Neighborhood<'a> {
    #[inline]
    pub(super) fn new(source: &'a dyn Source, shape: View<'a>) -> Self {
        let local_bounds = bounds(&shape);
        let size = local_bounds.size();
        let side = max(size.min_element(), size.max_element() / MAX_ASPECT_RATIO);
        Self {
            colliders: Nearby::new(source),
            shape,
            body: Body::new(&shape, None),
            local_bounds,
            least_skin: max(side / SIDE_PER_SKIN, f32::MIN_POSITIVE),
            origin: Vec2::ZERO,
            covered: None,
            edges: [Edge::BLANK; MAX_EDGES],
            count: 0,
        }
    }

    /// Gathers the edges for a move by `motion`, that may stray by `margin` on each axis.
    pub(super) fn prepare(&mut self, position: Vec2, motion: Vec2, margin: Vec2) {
        let start = self.body.placed(position, position).bounds();
        let (low, high) = (motion.min(Vec2::ZERO) - margin, motion.max(Vec2::ZERO) + margin);
        let area = Aabb::from_ordered(start.min() + low, start.max() + high);
        self.colliders.prepare(&area.moved(position).padded());
        let union =
            Union { nearby: &self.colliders, ignoring: Ignoring::Nothing, origin: position };
        // A long move would gather far more than it meets.
        if area.half_perimeter() <= MAX_GATHERED * start.half_perimeter() {
            let (edges, mut count) = (&mut self.edges, 0);
            union.edges_in(&area, |edge| {
                edges[count % MAX_EDGES] = *edge;
                count += 1;
            });
            (self.origin, self.count) = (position, count);
            self.covered = (count <= MAX_EDGES).then_some(area);
        }
    }

    pub(super) fn is_finite_at(&self, position: Vec2) -> bool {
        self.bounds_at(position).is_in_range()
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
        let rounding = MIN_SKIN * (position + self.body.point(Vec2::ZERO)).abs().max_element();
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

    /// The gathered edges, if they are all that meet `area`.
    #[inline]
    fn gathered(&self, area: &Aabb) -> Option<&[Edge]> {
        self.covered.filter(|covered| covered.contains(area)).and(self.edges.get(..self.count))
    }

    #[inline]
    fn surface(&self, contact: &Contact, origin: Vec2) -> Surface {
        let Contact { owner, part, point, normal, .. } = *contact;
        let collider = self.colliders.source.id(owner);
        Surface { collider, part, point: point + origin, normal: normal + 0.0 }
    }

    /// The first hit of the mover within `length` along the unit vector `heading`, and how far away
    /// it is. What the mover starts in stops it only from going deeper.
    #[inline]
    pub(super) fn cast(
        &self,
        position: Vec2,
        heading: Vec2,
        length: f32,
        ignoring: Ignoring,
    ) -> Option<(f32, Surface)> {
        self.cast_body(&self.body, position, &Path::along(heading, length), ignoring)
    }

    /// The first hit of a point from outside.
    pub(super) fn cast_point(
        &self,
        from: Vec2,
        motion: Vec2,
        ignoring: Ignoring,
    ) -> Option<Surface> {
        let point = Body::new(&View::new(Core::Point(&Vec2::ZERO), 0.0), None);
        let (heading, length) = direction_and_length(motion, Vec2::ZERO);
        Some(self.cast_body(&point, from, &Path::along(heading, length), ignoring)?.1)
    }

    fn cast_body(
        &self,
        body: &Body<'_>,
        position: Vec2,
        path: &Path,
        ignoring: Ignoring,
    ) -> Option<(f32, Surface)> {
        let placed = body.placed(position, self.origin);
        let start = placed.bounds();
        let swept = start.union(&start.moved(path.motion * path.limit));
        // A collider that is left out may have hidden some of the gathered edges.
        let edges = self.gathered(&swept).filter(|_| !matches!(ignoring, Ignoring::Collider(_)));
        let Some(edges) = edges else { return self.cast_afresh(body, position, path, ignoring) };
        let mut cast = Cast::new(&placed, path);
        for edge in edges {
            if edge.bounds().intersects(&swept)
                && (ignoring != Ignoring::OneWay || !edge.is_one_way())
            {
                cast.offer(edge);
            }
        }
        cast.first.as_ref().map(|hit| (hit.toi, self.surface(&hit.contact, self.origin)))
    }

    #[inline(never)]
    fn cast_afresh(
        &self,
        body: &Body<'_>,
        origin: Vec2,
        path: &Path,
        ignoring: Ignoring,
    ) -> Option<(f32, Surface)> {
        let body = body.placed(origin, origin);
        let mut cast = Cast::new(&body, path);
        let union = Union { nearby: &self.colliders, ignoring, origin };
        union.each_edge_along(&body.bounds(), path.motion, path.limit, &mut |edge| {
            cast.offer(edge);
            cast.limit()
        });
        cast.first.as_ref().map(|hit| (hit.toi, self.surface(&hit.contact, origin)))
    }

    /// Visits each solid surface within `margin` of the mover, and how deep the mover is in it. The
    /// deepest comes first, and of equally deep ones that which bears most.
    pub(super) fn contacts(
        &self,
        position: Vec2,
        margin: f32,
        mut visit: impl FnMut(Surface, f32),
    ) {
        let origin = if self.covered.is_some() { self.origin } else { position };
        let placed = Placed { nearby: self, body: self.body.placed(position, origin), origin };
        let mut ranked: [Option<Contact>; MAX_CONTACTS] = [None; MAX_CONTACTS];
        each_contact(&placed, margin, |contact| {
            insert_ranked(&mut ranked, *contact, Contact::outranks, |own| own.is_parallel(contact));
        });
        for contact in ranked.iter().map_while(Option::as_ref) {
            visit(self.surface(contact, origin), contact.depth);
        }
    }

    /// [`Self::contacts`] without a margin, for a mover that may be wholly below the surface.
    pub(super) fn overlaps(&self, position: Vec2, mut visit: impl FnMut(Surface, f32)) {
        let mut is_touching = false;
        self.contacts(position, 0.0, |surface, depth| {
            is_touching = true;
            visit(surface, depth);
        });
        if is_touching || !self.is_solid_at(position + self.body.inner_point()) {
            return;
        }
        let shape = PartSet::of_view(self.shape_at(position));
        let union = Union { nearby: &self.colliders, ignoring: Ignoring::OneWay, origin: position };
        if let Some(meeting) = Meeting::new(&shape, &union) {
            meeting
                .buried(0.0, &mut |contact| visit(self.surface(contact, position), contact.depth));
        }
    }

    pub(super) fn is_solid_at(&self, point: Vec2) -> bool {
        let mut is_solid = false;
        self.colliders.within(&Aabb::from_ordered(point, point), |near| {
            let holds = |parts: PartSet<'_>| composite::contact::holds(&parts, point);
            is_solid = near.parts(Ignoring::OneWay).is_some_and(holds);
            !is_solid
        });
        is_solid
    }
}

/// The mover at one position, and the solid edges round it.
struct Placed<'a> {
    nearby: &'a Neighborhood<'a>,
    body: Body<'a>,
    origin: Vec2,
}

impl Pairs for Placed<'_> {
    #[inline(always)]
    fn each(&self, push: Vec2, margin: f32, visit: &mut dyn FnMut(&Body<'_>, &Edge)) {
        let Self { nearby, origin, .. } = *self;
        let body = &self.body.moved(push);
        let area = body.bounds().grown(margin);
        let Some(edges) = nearby.gathered(&area) else {
            let union = Union { nearby: &nearby.colliders, ignoring: Ignoring::OneWay, origin };
            return union.each_edge(&area, &mut |edge| visit(body, edge));
        };
        for edge in edges {
            if edge.bounds().intersects(&area) && !edge.is_one_way() {
                visit(body, edge);
            }
        }
    }

    fn size(&self) -> f32 {
        self.nearby.local_bounds.half_perimeter()
    }
}
