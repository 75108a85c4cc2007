//! What a mover touches or overlaps where it stands.

use math101_core::{Aabb, Vec2};

use super::neighborhood::Neighborhood;
use crate::composite;
use crate::composite::meeting::Meeting;
use crate::composite::part_set::PartSet;
use crate::composite::solid::Solid;
use crate::composite::surface::body::{Body, Rounding};
use crate::composite::surface::chosen::insert_ranked;
use crate::composite::surface::edge::{Edge, are_parallel};
use crate::composite::surface::planes::{Pairs, each_contact};
use crate::composite::surface::plumb::Plumb;
use crate::composite::surface::touch::{Contact, Pair};
use crate::math::aabb::Bounds;
use crate::math::scalar::max;
use crate::query::collidable::sealed::Sealed;
use crate::query::contact::contact;
use crate::world::{Ignoring, Surface, Union};

/// How many different normals a query of contacts reports. It keeps the deepest.
const MAX_CONTACTS: usize = 8;

impl Neighborhood<'_> {
    /// Visits each solid surface within `margin` of the mover, and how deep the mover is in it. The
    /// deepest comes first, and of equally deep ones that which bears most. Edges with the normal
    /// `known` are left out.
    #[inline(always)]
    pub(super) fn contacts(
        &self,
        position: Vec2,
        margin: f32,
        known: Vec2,
        mut visit: impl FnMut(Surface, f32),
    ) {
        let area = self.start.moved(position - self.origin).grown(margin);
        if self.edges.within(area).is_none_or(|mut edges| edges.any(|edge| counts(edge, known))) {
            self.each_contact(position, margin, known, &mut visit);
        }
    }

    #[inline(never)]
    fn each_contact(
        &self,
        position: Vec2,
        margin: f32,
        known: Vec2,
        visit: &mut dyn FnMut(Surface, f32),
    ) {
        let shift = position - self.origin;
        let (body, area) = (self.body.moved(shift), self.start.moved(shift).grown(margin));
        let (mut ranked, mut origin) = (Ranked::default(), self.origin);
        // With several colliders, even a touch may be of an edge inside the solid.
        let least = if self.colliders.is_lone() { -1.0 } else { 1.0 };
        let mut is_settled = |(contact, distance): (Contact, f32)| {
            rank(&mut ranked, &contact);
            distance >= least * contact.tolerance
        };
        let is_complete = self.edges.within(area).is_some_and(|edges| {
            let mut counted = edges.filter(|edge| counts(edge, known));
            counted.all(|edge| Pair::new(&body, edge).contact(margin).is_none_or(&mut is_settled))
        });
        let mut found = ranked.iter().map_while(Option::as_ref).filter(|own| own.normal != known);
        let is_complete = is_complete && !found.any(|contact| self.is_in_doubt(contact, position));
        if !is_complete {
            (ranked, origin) = (self.contacts_afresh(position, margin), position);
        }
        for contact in ranked.iter().map_while(Option::as_ref).filter(|own| own.normal != known) {
            visit(self.surface(contact, origin), contact.depth);
        }
    }

    #[inline(never)]
    fn contacts_afresh(&self, origin: Vec2, margin: f32) -> Ranked {
        let union = Union { nearby: &self.colliders, ignoring: Ignoring::OneWay, origin };
        let (body, mut ranked) =
            (Body::new(&self.shape, None, Rounding::World).placed(origin), Ranked::default());
        each_contact(&Placed { body, union }, margin, |contact| rank(&mut ranked, contact));
        ranked
    }

    /// [`Self::contacts`] without a margin, for a mover that may be wholly below the surface.
    #[inline(always)]
    pub(super) fn overlaps(&self, position: Vec2, mut visit: impl FnMut(Surface, f32)) {
        let mut is_sunk = false;
        self.contacts(position, 0.0, Vec2::ZERO, |surface, depth| {
            // A shape with no area has its inner point on whatever it lies against.
            let slop = self.slop(position);
            is_sunk |= depth > slop || self.body.half_width() <= slop;
            visit(surface, depth);
        });
        // From inside one collider, it may just touch another.
        if !is_sunk && self.is_buried(position) {
            self.ways_out(position, &mut visit);
        }
    }

    #[inline(never)]
    fn ways_out(&self, position: Vec2, visit: &mut dyn FnMut(Surface, f32)) {
        let shape = PartSet::of_view(self.shape_at(position));
        let union = Union { nearby: &self.colliders, ignoring: Ignoring::OneWay, origin: position };
        let mut is_sunk = false;
        if let Some(meeting) = Meeting::new(&shape, &union, Rounding::World) {
            meeting.buried(0.0, &mut |contact| {
                is_sunk |= contact.depth > self.slop(position);
                visit(self.surface(contact, position), contact.depth);
            });
        }
        // A slit between two colliders, such as an actor's skin, looks like a way out and is none.
        if !is_sunk {
            self.overlaps_with_each(position, visit);
        }
    }

    /// Visits the mover's overlap with each solid collider, as if that were the only one.
    fn overlaps_with_each(&self, position: Vec2, visit: &mut dyn FnMut(Surface, f32)) {
        let shape = PartSet::of_view(self.shape_at(position));
        self.around(position, |near| {
            if let Some(own) = contact(&shape, &near.parts(Ignoring::OneWay)) {
                let (collider, point) = (near.id, own.points()[0].position);
                visit(Surface { collider, part: own.part, point, normal: -own.normal }, own.depth);
            }
        });
    }

    pub(super) fn is_in_any(&self, position: Vec2) -> bool {
        let mut is_in = false;
        self.overlaps_with_each(position, &mut |_, depth| is_in |= depth > self.slop(position));
        is_in
    }

    /// Whether the mover is in a solid, given that it is sunk in no edge.
    pub(super) fn is_buried(&self, position: Vec2) -> bool {
        let inner = position - self.origin + self.body.inner_point();
        if self.colliders.is_lone() && self.edges.area.contains(&Aabb::from_ordered(inner, inner)) {
            let (mut plumb, heights) = (Plumb::new(inner), self.edges.area.moved(-inner));
            for edge in self.edges.all() {
                plumb.offer(edge, heights.min().y..heights.max().y);
            }
            if plumb.is_outside() {
                return false;
            }
        }
        let (point, mut is_solid) = (position + self.body.inner_point(), false);
        self.colliders.within(&Aabb::from_ordered(point, point), |near| {
            is_solid =
                composite::contact::holds(&near.collider.part_set().without_one_way(), point);
            !is_solid
        });
        is_solid
    }
}

/// Whether `edge` is solid, and has any other normal than the `known` one.
#[inline(always)]
fn counts(edge: &Edge, known: Vec2) -> bool {
    !(edge.is_one_way() || edge.normal == known && edge.before == known && edge.after == known)
}

/// Contacts with different normals, the deepest first.
type Ranked = [Option<Contact>; MAX_CONTACTS];

#[inline]
fn rank(ranked: &mut Ranked, contact: &Contact) {
    let (mut contact, normal) = (*contact, contact.normal);
    let is_same = |own: &Contact| are_parallel(own.normal, normal);
    // Whichever of two is named, the mover is as deep as it is in the deeper.
    if let Some(own) = ranked.iter_mut().map_while(Option::as_mut).find(|own| is_same(own))
        && !own.differs_in_depth(&contact)
    {
        own.depth = max(own.depth, contact.depth);
        contact.depth = own.depth;
    }
    insert_ranked(ranked, contact, Contact::outranks, is_same);
}

/// The mover at one position, and the solid round it.
struct Placed<'a> {
    body: Body<'a>,
    union: Union<'a>,
}

impl Pairs for Placed<'_> {
    fn each(&self, push: Vec2, margin: f32, visit: &mut dyn FnMut(&Body<'_>, &Edge)) {
        let body = &self.body.moved(push);
        self.union.each_edge(&body.bounds().grown(margin), &mut |edge| visit(body, edge));
    }

    fn size(&self) -> f32 {
        self.body.bounds().half_perimeter()
    }
}
