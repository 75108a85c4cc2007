//! Holds an outline to rays: those of the world, and those cast by brute force in `f64`.

use math101_collide::glam::DVec2;
use math101_collide::prelude::*;
use math101_collide::triangle_fan;

use super::{area, edges};
use crate::common::Rng;

/// A convex core plus a radius, in world space.
pub(super) struct Piece {
    pub(super) core: Vec<DVec2>,
    pub(super) radius: f64,
}

impl Piece {
    pub(super) fn new(core: impl IntoIterator<Item = Vec2>, radius: f32, pose: Pose) -> Self {
        let turn = pose.rotation.direction().as_dvec2();
        let place = |point: Vec2| turn.rotate(point.as_dvec2()) + pose.position.as_dvec2();
        Self { core: core.into_iter().map(place).collect(), radius: radius.into() }
    }

    pub(super) fn of_shape(shape: &Shape, pose: Pose) -> Self {
        match shape {
            Shape::Circle(own) => Self::new([own.center], own.radius, pose),
            Shape::Aabb(own) => Self::new(own.corners(), 0.0, pose),
            Shape::Segment(own) => Self::new([own.a, own.b], 0.0, pose),
            Shape::Capsule(own) => Self::new([own.a, own.b], own.radius, pose),
            Shape::Polygon(own) => Self::new(own.vertices(), own.radius(), pose),
            _ => unreachable!(),
        }
    }

    fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.core.iter().copied().zip(self.core.iter().copied().cycle().skip(1))
    }

    /// Negative inside.
    fn distance(&self, point: DVec2) -> f64 {
        let nearest = self.sides().map(|(a, b)| distance(point, a, b)).fold(f64::MAX, f64::min);
        let is_inside = self.sides().all(|(a, b)| (b - a).perp_dot(point - a) > 0.0);
        (if is_inside { -nearest } else { nearest }) - self.radius
    }

    /// How far a ray from outside gets.
    fn cast(&self, from: DVec2, way: DVec2) -> f64 {
        let hits = self.sides().flat_map(|(a, b)| {
            let out = (a - b).perp().normalize_or_zero() * self.radius;
            let (along, aside) = (way.dot(a - from), way.perp_dot(a - from));
            let on_circle = along - (self.radius * self.radius - aside * aside).sqrt();
            [crossing(from, way, a + out, b + out).unwrap_or(f64::NAN), on_circle]
        });
        hits.filter(|&distance| distance >= 0.0).fold(f64::INFINITY, f64::min)
    }
}

fn distance(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    let share = (point - a).dot(b - a) / (b - a).length_squared().max(f64::MIN_POSITIVE);
    point.distance(a + (b - a) * share.clamp(0.0, 1.0))
}

/// How far along a ray's line a segment crosses it.
fn crossing(from: DVec2, way: DVec2, a: DVec2, b: DVec2) -> Option<f64> {
    let (left, right) = (way.perp_dot(a - from), way.perp_dot(b - from));
    (left * right <= 0.0 && left != right)
        .then(|| way.dot(a + (b - a) * (left / (left - right)) - from))
}

pub(super) struct View<'a> {
    pub(super) world: &'a World<()>,
    /// The world again. Brute force knows nothing of one-way pieces, so they leave all to the world.
    pub(super) pieces: &'a [Piece],
    pub(super) has_one_way: bool,
    /// The size of the scene.
    pub(super) extent: f32,
    pub(super) eye: Vec2,
    pub(super) direction: Vec2,
    pub(super) angle: f32,
    pub(super) reach: f32,
}

impl View<'_> {
    /// Returns how many rays could be judged.
    pub(super) fn judge(&self, rng: &mut Rng) -> Result<usize, String> {
        let Self { world, eye, direction, angle, reach, .. } = *self;
        let outline = world.visible_cone(eye, direction, angle, reach, Filter::SOLID);
        let judged = self.check_form(&outline).and_then(|()| self.check_rays(&outline, rng));
        judged.map_err(|fault| {
            format!("{fault}\neye {eye}, reach {reach}, {angle} about {direction}\n{outline:?}")
        })
    }

    /// As the manual states it.
    fn reach(&self) -> f64 {
        self.reach.min(1e15).into()
    }

    fn rounding(&self) -> f64 {
        f64::from(f32::EPSILON * (32.0 * self.extent + 8.0 * self.eye.abs().max_element()))
    }

    fn check_form(&self, outline: &[Vec2]) -> Result<(), String> {
        let (eye, rounding) = (self.eye.as_dvec2(), self.rounding());
        for (a, b) in edges(outline) {
            let (to_a, to_b) = (a.as_dvec2() - eye, b.as_dvec2() - eye);
            if a == b || !a.is_finite() || to_a.length() > 1.000_001 * self.reach() + rounding {
                return Err(format!("{a} is repeated or out of reach"));
            }
            let (near, far) = (to_a.length(), to_b.length());
            if to_a.perp_dot(to_b) < -rounding * (near + far) - 1e-6 * near * far {
                return Err(format!("the edge from {a} to {b} runs clockwise"));
            }
        }
        for ((a, b), (_, c)) in edges(outline).zip(edges(outline).chain(edges(outline)).skip(1)) {
            // A corner between two endless edges holds them in place, and so may a cone's apex.
            let shorter = f64::from(a.distance(b).min(b.distance(c)));
            if b != self.eye
                && area(&[b, c, a]) == 0.0
                && (8.0 * rounding..2.0 * f64::from(self.extent)).contains(&shorter)
            {
                return Err(format!("{b} is the tip of a spike, or on a straight line"));
            }
        }
        let fan: f64 = triangle_fan(self.eye, outline).map(|triangle| area(&triangle)).sum();
        let length: f32 = edges(outline).map(|(a, b)| a.distance(b)).sum();
        if self.reach.is_finite() && (fan - area(outline)).abs() > rounding * f64::from(length) {
            return Err(format!("the fan covers {fan} of {}", area(outline)));
        }
        Ok(())
    }

    /// Rays go every way, and to both sides of each corner and the middle of each edge, so that no
    /// false sliver of light or shadow is missed.
    fn check_rays(&self, outline: &[Vec2], rng: &mut Rng) -> Result<usize, String> {
        let (eye, rounding) = (self.eye.as_dvec2(), self.rounding());
        let mut ways: Vec<DVec2> = (0..48).map(|_| rng.rotation().direction().as_dvec2()).collect();
        for (a, b) in edges(outline).map(|(a, b)| (a.as_dvec2() - eye, b.as_dvec2() - eye)) {
            let aside = a.normalize_or_zero().perp() * 4.0 * rounding;
            ways.extend([a + aside, a - aside, a + b].into_iter().filter_map(DVec2::try_normalize));
        }
        let gaps = || self.pieces.iter().map(|piece| piece.distance(eye));
        let gap = gaps().fold(f64::MAX, f64::min);
        if gap < -rounding && !self.has_one_way {
            return if outline.is_empty() { Ok(1) } else { Err("it sees from inside".into()) };
        }
        // At the limit of a tolerance, the eye may count as on a wall or a corner, or as off it.
        let corners = self.pieces.iter().flat_map(|piece| &piece.core).map(|at| at.distance(eye));
        if gaps().chain(corners).any(|gap| (rounding / 12.0..4.0 * rounding).contains(&gap.abs())) {
            return Ok(0);
        }

        let by_world = |way: DVec2| {
            // From a seam inside a solid, the world's rays meet no exposed edge.
            let is_buried =
                |piece: &Piece| piece.distance(eye + way * 2.0 * rounding) < rounding / 8.0;
            let ray = Ray::new(self.eye, way.as_vec2(), self.reach);
            match self.world.raycast(&ray, Filter::SOLID) {
                _ if outline.is_empty() && self.pieces.iter().any(is_buried) => 0.0,
                hit => hit.map_or(f64::INFINITY, |hit| hit.distance.into()),
            }
        };
        for &way in &ways {
            self.check_ray(outline, way, &by_world).map_err(|fault| format!("world: {fault}"))?;
        }
        if self.has_one_way || gap < rounding {
            return Ok(ways.len());
        }
        let by_force =
            |way| self.pieces.iter().map(|piece| piece.cast(eye, way)).fold(f64::MAX, f64::min);
        for &way in &ways {
            self.check_ray(outline, way, &by_force).map_err(|fault| format!("f64: {fault}"))?;
        }
        Ok(2 * ways.len())
    }

    /// The ray must end on the outline, unless rounding decides how far it gets.
    fn check_ray(
        &self,
        outline: &[Vec2],
        way: DVec2,
        cast: &dyn Fn(DVec2) -> f64,
    ) -> Result<(), String> {
        let (eye, reach, rounding) = (self.eye.as_dvec2(), self.reach(), self.rounding());
        let cast = |way: DVec2| {
            let ahead = self.direction.as_dvec2();
            let turn = libm::atan2(way.perp_dot(ahead), way.dot(ahead));
            if turn.abs() <= f64::from(self.angle) / 2.0 { cast(way).min(reach) } else { 0.0 }
        };
        // The nearer end comes first, since the other may be too far away to measure from.
        let sides = || {
            let ends = edges(outline).map(|(a, b)| (a.as_dvec2(), b.as_dvec2()));
            ends.map(|(a, b)| if a.distance(eye) < b.distance(eye) { (a, b) } else { (b, a) })
        };
        let seen = sides().filter_map(|(a, b)| crossing(eye, way, a, b)).fold(0.0, f64::max);
        let radius = self.pieces.iter().map(|piece| piece.radius).fold(0.0, f64::max);
        let allowed = |length: f64| {
            let rim = 0.0013 * reach;
            rounding + 0.005 * radius + if length > reach - 2.0 * rim { rim } else { 0.0 }
        };
        let is_on_outline = |way: DVec2, length: f64| {
            sides().any(|(a, b)| distance(eye + way * length, a, b) <= allowed(length))
        };
        let length = cast(way);
        if (length - seen).abs() <= rounding || is_on_outline(way, length) {
            return Ok(());
        }

        // It may graze a corner, or pass a crack or a thin wall's end. Then the rays beside it differ.
        // On a round wall, the horizon moves by the root of the eye's height.
        let most = 16.0 * (rounding / f64::from(self.extent)).sqrt();
        let swing = (rounding / seen.min(length).max(0.0)).min(most);
        let beside =
            [-1.0, -0.1, 0.1, 1.0].map(|share| (way + way.perp() * swing * share).normalize());
        if beside
            .iter()
            .any(|&way| cast(way) == 0.0 && seen <= rounding || is_on_outline(way, cast(way)))
        {
            return Ok(());
        }
        Err(format!("it sees {seen} along {way}, but rays get to {length}, {:?}", beside.map(cast)))
    }
}
