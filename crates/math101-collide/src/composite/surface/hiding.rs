//! Works out what other parts leave of an edge: which stretches are exposed, and which normals its
//! corners keep.
//!
//! Each rule errs towards keeping an edge. Two edges on one line do no harm, but a hole in the
//! surface lets things through.

use core::ops::ControlFlow::{self, Break, Continue};

use math101_core::Vec2;
use math101_core::glam::DVec2;
use math101_core::raw::{Core, Vertex, offset_f64, orientation, sqrt, unit_or_zero};

use super::edge::{Edge, End, ONE_WAY_MIN_COS};
use super::hider::Hider;
use crate::math::scalar::max;
use crate::math::tolerance::{NEARLY_PARALLEL_COS, PARALLEL_NORMALS};

/// Visits the parts that may touch an edge, without its own.
pub(crate) type Hiders<'a> = dyn Fn(&Edge, &mut dyn FnMut(&Hider<'_>) -> ControlFlow<()>) + 'a;

/// What is left before and after a hidden stretch.
pub(crate) type Remains = [Option<Edge>; 2];

/// Visits what is left of `edge` once `cut` finds nothing more to take from it.
pub(crate) fn each_remainder(
    mut edge: Edge,
    cut: &mut dyn FnMut(&mut Edge) -> Option<Remains>,
    visit: &mut dyn FnMut(&Edge),
) {
    let size = |edge: &Edge| {
        (edge.to - edge.from).abs().element_sum() + edge.radius * edge.before.distance(edge.normal)
    };
    while let Some(remains) = cut(&mut edge) {
        edge = match remains {
            [Some(a), Some(b)] => {
                // Recursing into the shorter one keeps the stack shallow.
                let (short, long) = if size(&a) <= size(&b) { (a, b) } else { (b, a) };
                each_remainder(short, cut, visit);
                long
            }
            [Some(rest), None] | [None, Some(rest)] => rest,
            [None, None] => return,
        };
    }
    visit(&edge);
}

/// Visits the exposed pieces of `edge`, whose points may be off by `rounding` on each axis.
pub(crate) fn expose(
    edge: &Edge,
    rounding: Vec2,
    hiders: &Hiders<'_>,
    visit: &mut dyn FnMut(&Edge),
) {
    let mut cut = |edge: &mut Edge| {
        let mut remains = None;
        hiders(&{ *edge }, &mut |part| {
            let rounding = (rounding + part.rounding).max(Vec2::splat(f32::MIN_POSITIVE));
            let up = part.one_way;
            // One can stand in a platform, on what lies below. So it hides only the ends of its own
            // row.
            if up != Vec2::ZERO && up.distance_squared(edge.one_way) > PARALLEL_NORMALS {
                return Continue(());
            }
            let can_cut = edge.normal.dot(up) < ONE_WAY_MIN_COS;
            let (whole, has_corners) = (*edge, edge.radius == 0.0);
            let mut stretch = Stretch::new(&whole, part, rounding);
            let line = (whole.from + whole.normal * whole.radius, whole.normal);
            let reach = part.view.radius + 4.0 * rounding.max_element();
            let top = part.each_side_at(line, reach, |start, end| {
                stretch.add(start, end);
                if has_corners && part.view.radius == 0.0 {
                    narrow_by_side(edge, start, end, up, rounding);
                }
            });
            if has_corners && part.view.radius > 0.0 {
                narrow_by_round(edge, part, rounding);
            }
            remains = match whole.from == whole.to {
                false if can_cut => stretch.cut(top, up == Vec2::ZERO),
                true if up == Vec2::ZERO => cut_arc(&whole, part, rounding.max_element()),
                _ => None,
            };
            if remains.is_some() { Break(()) } else { Continue(()) }
        });
        remains
    };
    each_remainder(*edge, &mut cut, visit);
}

/// Coordinates in which x runs along an edge from its start, and y up from its surface.
pub(crate) struct EdgeFrame<'a> {
    edge: &'a Edge,
    tangent: DVec2,
    pub(crate) length: f64,
    /// How far a point may be off in x and in y.
    pub(crate) tolerance: DVec2,
}

impl<'a> EdgeFrame<'a> {
    #[inline]
    pub(crate) fn new(edge: &'a Edge, rounding: Vec2) -> Self {
        let (tangent, normal) = (edge.normal.perp(), edge.normal);
        let tolerance = Vec2::new(rounding.dot(tangent.abs()), rounding.dot(normal.abs()));
        let (tangent, tolerance) = (tangent.as_dvec2(), tolerance.as_dvec2());
        Self { edge, tangent, length: offset_f64(edge.from, edge.to).dot(tangent), tolerance }
    }

    #[inline]
    pub(crate) fn place(&self, point: Vec2) -> DVec2 {
        self.turn(offset_f64(self.edge.from, point)) - DVec2::Y * f64::from(self.edge.radius)
    }

    #[inline]
    fn turn(&self, vector: DVec2) -> DVec2 {
        DVec2::new(vector.dot(self.tangent), vector.perp_dot(self.tangent))
    }

    /// The stretch of the edge that the line from `a` to `b` lies on, where `a` has the lesser x.
    #[inline]
    pub(crate) fn flush(&self, a: DVec2, b: DVec2) -> Option<[f64; 2]> {
        let stretch = self.clamped([a.x, b.x])?;
        let height = |x: f64| a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
        stretch.iter().all(|&x| height(x).abs() <= self.tolerance.y).then_some(stretch)
    }

    /// The part of a stretch that is on the edge, if that is more than rounding.
    #[inline]
    fn clamped(&self, [low, high]: [f64; 2]) -> Option<[f64; 2]> {
        let (low, high) = (low.max(0.0), high.min(self.length));
        (high - low > self.tolerance.x.min(self.length / 2.0).max(0.0)).then_some([low, high])
    }

    /// The edge without a stretch. What is left of it gets no corner there, and must be longer than
    /// rounding.
    #[inline]
    pub(crate) fn without(&self, [low, high]: [f64; 2]) -> Remains {
        let edge @ Edge { from, to, normal, .. } = *self.edge;
        let at = |x: f64| (from.as_dvec2() + offset_f64(from, to) * (x / self.length)).as_vec2();
        let remains = [
            (low > self.tolerance.x).then(|| Edge { to: at(low), after: normal, ..edge }),
            (high < self.length - self.tolerance.x).then(|| Edge {
                from: at(high),
                before: normal,
                ..edge
            }),
        ];
        let is_shorter = |rest: &Edge| rest.from != rest.to && (rest.from, rest.to) != (from, to);
        remains.map(|rest| rest.filter(is_shorter))
    }
}

/// The stretch of a straight edge that lies against a part, or inside it.
struct Stretch<'a> {
    frame: EdgeFrame<'a>,
    /// The part's.
    radius: f64,
    is_sharp_polygon: bool,
    /// With the ends of the side that it lies against.
    against: Option<([f64; 2], [Vec2; 2])>,
    /// Where the part crosses the edge's line, and the line a tolerance above that.
    chords: [[f64; 2]; 2],
}

impl<'a> Stretch<'a> {
    #[inline]
    fn new(edge: &'a Edge, part: &Hider<'_>, rounding: Vec2) -> Self {
        let (frame, chords) = (EdgeFrame::new(edge, rounding), [[f64::MAX, f64::MIN]; 2]);
        let is_sharp_polygon =
            matches!(part.view.core, Core::Polygon(_)) && part.view.radius == 0.0;
        Self { frame, radius: part.view.radius.into(), is_sharp_polygon, against: None, chords }
    }

    /// Takes one side of the part.
    #[inline(always)]
    fn add(&mut self, start: Vertex, end: Vec2) {
        let (frame, radius) = (&self.frame, self.radius);
        let (corner, outwards) = (frame.place(start.point), frame.turn(start.normal.as_dvec2()));
        let (a, b) = (corner + outwards * radius, frame.place(end) + outwards * radius);
        if outwards.y < -f64::from(NEARLY_PARALLEL_COS) {
            self.against = self.against.or_else(|| Some((frame.flush(b, a)?, [start.point, end])));
        }
        for ([low, high], level) in self.chords.iter_mut().zip([0.0, frame.tolerance.y]) {
            let mut include = |x: f64| (*low, *high) = (low.min(x), high.max(x));
            if (a.y > level) != (b.y > level) {
                include(a.x + (b.x - a.x) * ((level - a.y) / (b.y - a.y)));
            }
            if (corner.y - level).abs() < radius {
                let half = sqrt(radius * radius - (corner.y - level) * (corner.y - level));
                include(corner.x - half);
                include(corner.x + half);
            }
        }
    }

    /// The edge without it. The part's core reaches `top` above the edge. A platform hides only what
    /// lies against it.
    #[inline]
    fn cut(&self, top: f32, is_solid: bool) -> Option<Remains> {
        let (frame, [on, above]) = (&self.frame, self.chords);
        // A part that is no thicker than rounding hides nothing, since the edge may be what hides its
        // far side. That cannot be where the two meet exactly.
        let Edge { from, to, radius, .. } = *frame.edge;
        let is_exact = |ends: [Vec2; 2]| {
            radius == 0.0 && ends.iter().all(|&end| orientation(from, to, end) == 0.0)
        };
        let is_thick = f64::from(top) + self.radius > 2.0 * frame.tolerance.y;
        let against = self
            .against
            .filter(|own| is_thick || self.is_sharp_polygon && is_exact(own.1))
            .map(|own| own.0);
        let inside = || frame.clamped(above).filter(|_| is_solid).and_then(|_| frame.clamped(on));
        Some(frame.without(against.or_else(inside)?))
    }
}

/// Takes from an arc its first stretch that lies inside `part`.
fn cut_arc(edge: &Edge, part: &Hider<'_>, tolerance: f32) -> Option<Remains> {
    let (radius, first) = (f64::from(edge.radius), unit_or_zero(edge.before.as_dvec2()));
    if part.distance_to(edge.from).0 > edge.radius - tolerance {
        return None;
    }
    // It grows with the angle from the start of the arc, which spans at most half a turn.
    let order = |way: DVec2| (way - first).length_squared();
    let (mut start, last) = (first, unit_or_zero(edge.normal.as_dvec2()));
    let mut inside: Option<[DVec2; 2]> = None;
    loop {
        // The next direction in which the arc's circle crosses a line or a circle of the part.
        let mut end = last;
        let mut crossing = |axis: DVec2, cosine: f64| {
            if (cosine.abs() - 1.0) * radius <= f64::from(tolerance) {
                let cosine = cosine.clamp(-1.0, 1.0);
                let aside = axis.perp() * sqrt(1.0 - cosine * cosine);
                for way in [axis * cosine - aside, axis * cosine + aside] {
                    if first.perp_dot(way) > 0.0 && order(way) > order(start) {
                        end = if order(way) < order(end) { way } else { end };
                    }
                }
            }
        };
        part.each_side(|vertex, _| {
            let (offset, other) =
                (offset_f64(edge.from, vertex.point), f64::from(part.view.radius));
            let normal = vertex.normal.as_dvec2();
            crossing(normal, (offset.dot(normal) + other) / radius);
            let distance = offset.length();
            let along = (radius * radius + distance * distance - other * other) / (2.0 * distance);
            crossing(offset / distance, along / radius);
        });
        let middle = unit_or_zero(start + end + (start - end).perp()).as_vec2();
        if part.distance_to(edge.from + middle * edge.radius).0 < -tolerance {
            inside = Some([inside.map_or(start, |[entry, _]| entry), end]);
        } else if inside.is_some() {
            break;
        }
        if end == last {
            break;
        }
        start = end;
    }
    let [entry, exit] = inside?;
    let is_long = |a: DVec2, b: DVec2| a.distance(b) * radius > f64::from(tolerance);
    let (normal, before) = (entry.as_vec2(), exit.as_vec2());
    let remains = [
        is_long(first, entry).then_some(Edge { normal, after: normal, ..*edge }),
        is_long(exit, last).then_some(Edge { before, ..*edge }),
    ];
    // A cut that is shorter than rounding might leave the arc as it was.
    (is_long(entry, exit) || remains.iter().all(Option::is_none)).then_some(remains)
}

/// Narrows the normal cones of the corners that a side of a part passes through.
#[inline(always)]
fn narrow_by_side(edge: &mut Edge, start: Vertex, last: Vec2, up: Vec2, rounding: Vec2) {
    let normal = start.normal;
    for end in [End::From, End::To] {
        let [from_start, to_last] = [edge.point(end) - start.point, last - edge.point(end)];
        let (behind, ahead) = (normal.perp_dot(from_start), normal.perp_dot(to_last));
        let height = if behind <= ahead { from_start } else { to_last }.dot(normal);
        if edge.is_convex(end) && height.abs() <= rounding.dot(normal.abs()) {
            narrow(edge, end, normal, [behind, ahead], up, rounding);
        }
    }
}

/// The same for a round part, by its tangent.
fn narrow_by_round(edge: &mut Edge, part: &Hider<'_>, rounding: Vec2) {
    for end in [End::From, End::To] {
        let nearest = edge.is_convex(end).then(|| part.distance_to(edge.point(end)));
        if let Some((_, normal)) = nearest.filter(|own| own.0.abs() <= rounding.max_element()) {
            narrow(edge, end, normal, [f32::MAX / 4.0; 2], part.one_way, rounding);
        }
    }
}

/// Narrows the normal cone at `end` by a boundary with this `normal`, which runs on so far behind
/// the corner and ahead of it. `up` is the way that its part faces, or zero.
fn narrow(
    edge: &mut Edge,
    end: End,
    normal: Vec2,
    [behind, ahead]: [f32; 2],
    up: Vec2,
    rounding: Vec2,
) {
    // Only the top of a platform is a surface that carries on.
    if up != Vec2::ZERO && normal.dot(up) <= PARALLEL_NORMALS {
        return;
    }
    let own_length = (edge.to - edge.from).dot(edge.normal.perp());
    let (tangent, tolerance) = (normal.perp(), rounding.dot(normal.perp().abs()));
    // A side that is as short as rounding leads away from whichever end is nearer.
    let least = tolerance.min((behind + ahead) / 2.0);
    for (away, length) in [(tangent, ahead), (-tangent, behind)] {
        if length > least && behind.min(ahead) >= -tolerance {
            let slack = rounding.dot(normal.abs()) / length.min(own_length);
            edge.narrow(end, away, max(slack, PARALLEL_NORMALS));
        }
    }
}
