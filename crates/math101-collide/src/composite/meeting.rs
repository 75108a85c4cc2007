use core::ops::ControlFlow::{Break, Continue};

use math101_core::raw::{Dynamic, bounds};
use math101_core::{Aabb, Pose, Vec2};

use super::part_set::PartSet;
use super::solid::Solid;
use super::surface::body::{Body, Rounding};
use super::surface::edge::Edge;
use super::surface::exits::way_to_surface;
use super::surface::gathered::{Gathered, Gatherer, Slot};
use super::surface::planes::{Pairs, each_contact};
use super::surface::touch::Contact;
use crate::broad::obb_tree::Obb;
use crate::convex;
use crate::convex::manifold::Manifold;
use crate::math::aabb::Bounds;
use crate::math::scalar::{max, min};
use crate::math::tolerance::{MAX_MARGIN, POINT_ERROR, SNUG_FIT};

/// Between two solids with parts, a shorter way out is sought among at most so many pairs of a part
/// and an edge. Beyond that, a deep overlap is reported shallower than it is.
const MAX_SEARCHED_PAIRS: u64 = 4096;

/// A shape against a solid, in the solid's frame.
pub(crate) struct Meeting<'a> {
    shape: &'a PartSet<'a>,
    solid: &'a dyn Solid,
    frame: Option<Pose>,
    rounding: Rounding,
    /// The shape, if it is convex.
    body: Option<Body<'a>>,
    bounds: Aabb,
    gathered: Gathered<'a>,
}

impl<'a> Meeting<'a> {
    /// `None` if either is not finite.
    #[inline(always)]
    pub(crate) fn new(
        shape: &'a PartSet<'a>,
        solid: &'a dyn Solid,
        rounding: Rounding,
    ) -> Option<Self> {
        let frame = solid.frame();
        let body = shape.as_convex().map(|view| Body::new(&view, frame, rounding));
        let bounds =
            body.map_or_else(|| shape.bounds().padded().to_local(frame), |own| own.bounds());
        bounds.is_in_range().then_some(Self {
            shape,
            solid,
            frame,
            rounding,
            body,
            bounds,
            gathered: Gathered::NONE,
        })
    }

    /// Looks up the edges within `margin` once, if they fit in `slots`.
    #[inline(always)]
    pub(super) fn gather(&mut self, margin: f32, slots: &'a mut [Slot]) {
        let area = self.bounds.grown(min(margin, MAX_MARGIN));
        let mut gatherer = Gatherer::new(area, slots);
        self.solid.each_edge(&area, &mut |edge| gatherer.add(edge));
        self.gathered = gatherer.finish();
    }

    #[inline]
    pub(super) fn deepest(&self, margin: f32) -> Option<Contact> {
        let mut deepest: Option<Contact> = None;
        self.each_plane(margin, &mut |plane| {
            let depth = deepest.map_or(plane.depth, |deepest| max(deepest.depth, plane.depth));
            let best = deepest.filter(|deepest| !plane.outranks(deepest)).unwrap_or(*plane);
            let tolerance =
                deepest.map_or(plane.tolerance, |own| max(own.tolerance, plane.tolerance));
            deepest = Some(Contact { depth, tolerance, ..best });
        });
        deepest
    }

    /// Visits at least one plane, if any parts are within `margin`.
    #[inline]
    pub(super) fn each_plane(&self, margin: f32, visit: &mut impl FnMut(&Contact)) {
        let (mut is_near, mut is_touching) = (None, false);
        each_contact(self, margin, |contact| {
            let is_clear = contact.depth - 2.0 * contact.tolerance > -margin;
            if is_clear || *is_near.get_or_insert_with(|| self.is_within(margin)) {
                is_near = Some(true);
                is_touching |= contact.depth >= -contact.tolerance;
                visit(&Contact { depth: max(contact.depth, 0.0 - margin), ..*contact });
            }
        });
        if !is_touching && is_near != Some(false) {
            let margin = if is_near.is_some() { 0.0 } else { margin };
            self.buried(margin, visit);
        }
    }

    fn is_within(&self, margin: f32) -> bool {
        let mut is_within = false;
        self.solid.each_pair(self.shape, margin, &mut |a, b, _| {
            is_within |= convex::contact::<Dynamic, Dynamic>(&a.view, &b.view, margin).is_some();
            if is_within { Break(()) } else { Continue(()) }
        });
        is_within
    }

    /// The way out for a shape that touches no exposed edge: through the nearest one within a
    /// part's size, or else out of its part alone.
    pub(crate) fn buried(&self, margin: f32, visit: &mut dyn FnMut(&Contact)) {
        let mut deepest: Option<(Contact, f32)> = None;
        self.solid.each_pair(self.shape, margin, &mut |a, b, owner| {
            if let Some(own) = convex::contact::<Dynamic, Dynamic>(&a.view, &b.view, margin)
                && deepest.is_none_or(|deepest| own.depth > deepest.0.depth)
            {
                let Pose { position, rotation } = self.frame.unwrap_or_default();
                let normal = rotation.inverse() * -own.normal;
                let middle = rotation.inverse() * (own.points()[0].position - position);
                let contact = Contact {
                    normal,
                    face: normal,
                    point: middle + normal * (own.depth / 2.0),
                    depth: own.depth,
                    bearing: 0.0,
                    // Whatever its depth, it is not on the surface.
                    tolerance: -f32::MIN_POSITIVE,
                    owner,
                    part: b.index,
                    body_part: a.index,
                };
                deepest = Some((contact, bounds(&b.view).size().max_element()));
            }
            Continue(())
        });
        let Some((own, size)) = deepest else { return };
        match (own.depth >= 0.0).then(|| way_to_surface(self, size)).flatten() {
            // It names the part that the shape is in, not the one that it would leave by.
            Some(way) => way.contacts().for_each(|exit| {
                visit(&Contact {
                    depth: max(exit.depth, 0.0),
                    tolerance: own.tolerance,
                    owner: own.owner,
                    part: own.part,
                    ..exit
                })
            }),
            None => visit(&own),
        }
    }

    pub(super) fn to_world(&self, manifold: Manifold) -> Manifold {
        self.frame.map_or(manifold, |pose| manifold.posed(pose))
    }
}

impl Pairs for Meeting<'_> {
    #[inline]
    fn each(&self, push: Vec2, margin: f32, visit: &mut dyn FnMut(&Body<'_>, &Edge)) {
        let margin = min(margin, MAX_MARGIN);
        let area =
            Aabb::from_ordered(self.bounds.min() + push, self.bounds.max() + push).grown(margin);
        if let Some(body) = &self.body {
            let body = if push == Vec2::ZERO { body } else { &body.moved(push) };
            return match self.gathered.within(area) {
                Some(edges) => edges.for_each(|edge| visit(body, edge)),
                None => self.solid.each_edge(&area, &mut |edge| visit(body, edge)),
            };
        }
        let (shape, frame) = (self.shape, self.frame.unwrap_or_default());
        self.solid.each_edge(&area, &mut |edge| {
            let probe = Obb::of_segment(edge.from - push, edge.to - push, edge.normal.perp());
            let probe = probe.to_world(self.frame).to_local(shape.pose).grown(edge.radius + margin);
            let _ = shape.parts_in(&probe, &mut |part| {
                let exposed = |normal: Vec2| {
                    let wanted = shape.turned_back(frame.rotation * normal);
                    match shape.nearest_normal(part.index, wanted) {
                        nearest if nearest == wanted => normal,
                        nearest => frame.rotation.inverse() * shape.turned(nearest),
                    }
                };
                let body =
                    Body::new(&part.view, self.frame, self.rounding).of_solid(part.index, &exposed);
                visit(&body.moved(push), edge);
                Continue(())
            });
        });
    }

    fn size(&self) -> f32 {
        self.bounds.half_perimeter()
    }

    fn reach_out_of_slot(&self, depth: f32) -> Option<f32> {
        // The nearest way out for a round body lies on no one plane, so it is not sought. Any
        // farther than this, and the body might leave through a thin side of the slot.
        let reach = self.body.filter(|body| body.radius == 0.0)?.half_width();
        let rounding = POINT_ERROR * self.shape.bounds().magnitude();
        (depth > max(SNUG_FIT * reach, rounding)).then_some(reach)
    }

    fn has_parts(&self) -> bool {
        self.body.is_none()
    }

    fn is_too_wide(&self, reach: f32) -> bool {
        let (area, mut edges, mut pairs) = (self.bounds.grown(min(reach, MAX_MARGIN)), 0, 0);
        if self.has_parts() {
            self.solid.each_edge(&area, &mut |_| edges += 1);
            let all = Obb::of_aabb(&self.shape.posed(None).bounds());
            let _ = self.shape.parts_in(&all, &mut |_| {
                pairs += edges;
                if pairs > MAX_SEARCHED_PAIRS { Break(()) } else { Continue(()) }
            });
        }
        pairs > MAX_SEARCHED_PAIRS
    }
}
