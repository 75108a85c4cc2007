//! math101's values as Box2D's types.

use std::array;

use boxdd_sys::ffi::*;
use math101_collide::prelude::*;

/// `B2_LINEAR_SLOP`: the distance that Box2D treats as insignificant.
pub(crate) const SLOP: f32 = 0.005;

pub(crate) trait Convert {
    type Peer: 'static;

    fn peer(&self) -> Self::Peer;
}

impl Convert for Circle {
    type Peer = b2Circle;

    fn peer(&self) -> b2Circle {
        b2Circle { center: vector(self.center), radius: self.radius }
    }
}

impl Convert for Capsule {
    type Peer = b2Capsule;

    fn peer(&self) -> b2Capsule {
        b2Capsule { center1: vector(self.a), center2: vector(self.b), radius: self.radius }
    }
}

impl Convert for Polygon {
    type Peer = b2Polygon;

    fn peer(&self) -> b2Polygon {
        let b2ShapeProxy { points, count, .. } = proxy(&self.clone().into());
        // SAFETY: the hull holds 3 to 8 points, convex and counter-clockwise.
        unsafe { b2MakePolygon(&b2Hull { points, count }, 0.0) }
    }
}

pub(crate) fn vector(from: Vec2) -> b2Vec2 {
    b2Vec2 { x: from.x, y: from.y }
}

pub(crate) fn proxy(shape: &Shape) -> b2ShapeProxy {
    let (points, radius) = match shape {
        Shape::Circle(circle) => (vec![circle.center], circle.radius),
        Shape::Capsule(capsule) => (vec![capsule.a, capsule.b], capsule.radius),
        Shape::Polygon(polygon) => (polygon.vertices().collect(), 0.0),
        _ => unreachable!("the inputs are circles, capsules and polygons"),
    };
    assert!(points.len() <= 8, "Box2D takes at most 8 vertices");
    let count = points.len() as i32;
    let points = array::from_fn(|index| vector(points.get(index).copied().unwrap_or_default()));
    b2ShapeProxy { points, count, radius }
}

pub(crate) fn transform(pose: Pose) -> b2Transform {
    let Vec2 { x: c, y: s } = pose.rotation.direction();
    b2Transform { p: vector(pose.position), q: b2Rot { c, s } }
}

/// `b2InvMulTransforms`, which is inline in Box2D's header and so is not in the library.
pub(crate) fn relative(a: Pose, b: Pose) -> b2Transform {
    let Vec2 { x: c, y: s } = a.rotation.inverse() * b.rotation.direction();
    b2Transform { p: vector(a.inverse_transform_point(b.position)), q: b2Rot { c, s } }
}

/// A ray in the local space of a shape at `pose`.
pub(crate) fn local_ray(from: Vec2, motion: Vec2, pose: Pose) -> b2RayCastInput {
    b2RayCastInput {
        origin: vector(pose.inverse_transform_point(from)),
        translation: vector(pose.rotation.inverse() * motion),
        maxFraction: 1.0,
    }
}

/// The penetration depth, if any. Box2D also gives points that are about to touch.
pub(crate) fn depth(manifold: &b2LocalManifold) -> Option<f32> {
    let points = manifold.points[..manifold.pointCount as usize].iter();
    points.map(|point| -point.separation).filter(|&depth| depth >= 0.0).reduce(f32::max)
}

/// Box2D dispatches on shape types only inside its world, so this does it with a `match`.
pub(crate) enum AnyShape {
    Circle(b2Circle),
    Capsule(b2Capsule),
    Polygon(b2Polygon),
}

impl Convert for Shape {
    type Peer = AnyShape;

    fn peer(&self) -> AnyShape {
        match self {
            Self::Circle(circle) => AnyShape::Circle(circle.peer()),
            Self::Capsule(capsule) => AnyShape::Capsule(capsule.peer()),
            Self::Polygon(polygon) => AnyShape::Polygon(polygon.peer()),
            Self::Aabb(own) => {
                AnyShape::Polygon(Polygon::new(&own.corners()).expect("a box is convex").peer())
            }
            _ => unreachable!("the inputs hold no segments"),
        }
    }
}

impl AnyShape {
    #[inline]
    pub(crate) fn bounds(&self, pose: Pose) -> b2AABB {
        // SAFETY: they only read the shape.
        unsafe {
            match self {
                Self::Circle(circle) => b2ComputeCircleAABB(circle, transform(pose)),
                Self::Capsule(capsule) => b2ComputeCapsuleAABB(capsule, transform(pose)),
                Self::Polygon(polygon) => b2ComputePolygonAABB(polygon, transform(pose)),
            }
        }
    }

    /// The manifold, in the local space of whichever shape Box2D takes first.
    #[inline]
    pub(crate) fn collide(&self, p: Pose, other: &Self, q: Pose) -> b2LocalManifold {
        use AnyShape::{Capsule, Circle, Polygon};
        // SAFETY: the `b2Collide` functions only read the two shapes.
        unsafe {
            match (self, other) {
                (Circle(a), Circle(b)) => b2CollideCircles(a, b, relative(p, q)),
                (Circle(a), Capsule(b)) => b2CollideCapsuleAndCircle(b, a, relative(q, p)),
                (Circle(a), Polygon(b)) => b2CollidePolygonAndCircle(b, a, relative(q, p)),
                (Capsule(a), Circle(b)) => b2CollideCapsuleAndCircle(a, b, relative(p, q)),
                (Capsule(a), Capsule(b)) => b2CollideCapsules(a, b, relative(p, q)),
                (Capsule(a), Polygon(b)) => b2CollidePolygonAndCapsule(b, a, relative(q, p)),
                (Polygon(a), Circle(b)) => b2CollidePolygonAndCircle(a, b, relative(p, q)),
                (Polygon(a), Capsule(b)) => b2CollidePolygonAndCapsule(a, b, relative(p, q)),
                (Polygon(a), Polygon(b)) => b2CollidePolygons(a, b, relative(p, q)),
            }
        }
    }

    #[inline]
    pub(crate) fn raycast(&self, ray: &b2RayCastInput) -> b2CastOutput {
        // SAFETY: the `b2RayCast` functions only read their arguments.
        unsafe {
            match self {
                Self::Circle(circle) => b2RayCastCircle(circle, ray),
                Self::Capsule(capsule) => b2RayCastCapsule(capsule, ray),
                Self::Polygon(polygon) => b2RayCastPolygon(polygon, ray),
            }
        }
    }
}
