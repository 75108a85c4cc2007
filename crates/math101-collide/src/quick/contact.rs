//! The manifold, read off the edge with the widest gap: the *own* core's. The nearest point of the
//! *other* core lies either beside that edge or past one of its ends.

use core::hint::select_unpredictable;

use math101_core::Vec2;
use math101_core::raw::sqrt_f32;

use super::gaps::{Gaps, Widest, only_bit};
use super::meeting::Meeting;
use super::side::Side;
use crate::kernel::nearest::Nearest;
use crate::kernel::ring::{Corner, Edge};
use crate::kernel::{max, min, sign};
use crate::manifold::ids::{Face, corner_id, face_ids};
use crate::{ContactPoint, Manifold};

/// Where the other core's nearest point stands over the own edge.
struct Foot {
    point: usize,
    /// From the start of the edge, and to its end.
    behind: f32,
    ahead: f32,
}

impl<A: Side, B: Side> Meeting<A, B> {
    #[inline(always)]
    pub(crate) fn contact(&self, gaps: &Gaps, margin: f32) -> Option<Option<Manifold>> {
        if gaps.any_over(self.radius() + margin + self.doubt) {
            return Some(None);
        }
        let (a, b, widest) = (&self.a, &self.b, &self.widest(gaps)?);
        let corner = if widest.on_b {
            let foot = self.foot(b, a, widest)?;
            let Some(end) = foot.end_passed(b, widest) else {
                return self.beside(b, a, true, widest, &foot, margin);
            };
            Corner { a: foot.point, b: end }
        } else {
            let foot = self.foot(a, b, widest)?;
            let Some(end) = foot.end_passed(a, widest) else {
                return self.beside(a, b, false, widest, &foot, margin);
            };
            Corner { a: end, b: foot.point }
        };

        let offset = self.pair().offset(corner);
        let distance = sqrt_f32(offset.length_squared());
        let gap = distance - self.radius();
        if !self.is_within(gap, margin)? {
            return Some(None);
        }
        let nearest = Nearest { gap, edge: Edge::at_corner(corner, offset / distance) };
        Some(Some(self.pair().manifold(&nearest, margin).posed(self.pose)))
    }

    /// `None` where the surfaces just touch.
    #[inline(always)]
    fn is_within(&self, gap: f32, margin: f32) -> Option<bool> {
        (gap.abs() > self.doubt).then_some(gap <= margin)
    }

    /// `None` if two points are about as near.
    #[inline(always)]
    fn foot(&self, own: &impl Side, other: &impl Side, widest: &Widest) -> Option<Foot> {
        let (start, normal) = (own.point(widest.edge), own.normal(widest.edge));
        let height = start.dot(normal) + (widest.gap + self.doubt);
        let point = only_bit(other.points_under(normal, height))?;
        let (end, over) = (own.point(own.next(widest.edge)), other.point(point));
        Some(Foot {
            point,
            behind: normal.perp_dot(over - start),
            ahead: normal.perp_dot(end - over),
        })
    }

    /// The kernel's manifold, with the arithmetic left out that an edge's own normal makes idle.
    #[inline(always)]
    fn beside(
        &self,
        own: &impl Side,
        other: &impl Side,
        on_b: bool,
        widest: &Widest,
        foot: &Foot,
        margin: f32,
    ) -> Option<Option<Manifold>> {
        let (edge, frame) = (widest.edge, self.pair().frame);
        let gap = widest.gap - frame.radius;
        if !self.is_within(gap, margin)? {
            return Some(None);
        }
        let (outwards, over) = (own.normal(edge), other.point(foot.point));
        let radius = if on_b { frame.radius_a } else { frame.radius_b };
        let point = |over: Vec2, gap: f32, id: u32| ContactPoint {
            position: self.pose.transform_point(over - outwards * (radius + gap / 2.0)),
            depth: 0.0 - min(gap, margin),
            id,
        };
        let normal = self.pose.rotation * if on_b { -outwards } else { outwards };
        let corner = |own: usize| {
            if on_b { Corner { a: foot.point, b: own } } else { Corner { a: own, b: foot.point } }
        };
        let next = own.next(edge);
        let mut deepest = point(over, gap, corner_id(corner(edge), corner(next)));
        if !other.has_edges() {
            return Some(Some(Manifold::new(normal, deepest, None)));
        }

        // Follow the other core's flatter face, until that or the edge ends.
        let previous = other.previous(foot.point);
        let opening = |face: usize| (outwards + other.normal(face)).length_squared();
        let (onward, backward) = (opening(previous), opening(foot.point));
        let (before, after) =
            (Face::before(foot.point, previous), Face::after(foot.point, other.next(foot.point)));
        let is_onward = select_unpredictable(
            onward == backward,
            outwards.perp_dot(other.point(previous) - over) > 0.0,
            onward < backward,
        );
        let face = select_unpredictable(is_onward, before, after);
        let run = other.point(face.far) - over;
        let reach_other = outwards.perp_dot(run) * sign(is_onward);
        let [reach_own, passed] =
            [[foot.behind, foot.ahead], [foot.ahead, foot.behind]][usize::from(is_onward)];
        let (reach, rise, noise) =
            (min(reach_own, reach_other), max(run.dot(outwards), 0.0), frame.noise());
        if min(reach - noise, (margin + noise - gap) * reach_other - rise * reach) <= 0.0 {
            return Some(Some(Manifold::new(normal, deepest, None)));
        }

        let own_face =
            select_unpredictable(is_onward, Face::after(edge, next), Face::before(next, edge));
        let (near_id, far_id) = if on_b {
            face_ids((face, reach_other), (own_face, reach_own), passed)
        } else {
            face_ids((own_face, reach_own), (face, reach_other), 0.0)
        };
        deepest.id = near_id;
        let share = reach / reach_other;
        let far = point(over + run * share, gap + rise * share, far_id);
        Some(Some(Manifold::new(normal, deepest, Some(far))))
    }
}

impl Foot {
    #[inline(always)]
    fn end_passed(&self, own: &impl Side, widest: &Widest) -> Option<usize> {
        let end = select_unpredictable(self.ahead < 0.0, own.next(widest.edge), widest.edge);
        (min(self.behind, self.ahead) < 0.0).then_some(end)
    }
}
