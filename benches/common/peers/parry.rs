//! math101's values as parry2d's types.

use math101_collide as ours;
use parry2d::math::{Pose, Rotation, Vector};
use parry2d::shape::{Ball, Capsule, ConvexPolygon, SharedShape};

pub(crate) trait Convert {
    type Peer: 'static;

    fn peer(&self) -> Self::Peer;
}

impl Convert for ours::Circle {
    type Peer = Ball;

    fn peer(&self) -> Ball {
        Ball::new(self.radius)
    }
}

impl Convert for ours::Capsule {
    type Peer = Capsule;

    fn peer(&self) -> Capsule {
        Capsule::new(vector(self.a), vector(self.b), self.radius)
    }
}

impl Convert for ours::Polygon {
    type Peer = ConvexPolygon;

    fn peer(&self) -> ConvexPolygon {
        ConvexPolygon::from_convex_polyline_unmodified(self.vertices().map(vector).collect())
            .expect("a convex outline")
    }
}

impl Convert for ours::Shape {
    type Peer = SharedShape;

    fn peer(&self) -> SharedShape {
        match self {
            Self::Circle(circle) => SharedShape::new(circle.peer()),
            Self::Capsule(capsule) => SharedShape::new(capsule.peer()),
            Self::Polygon(polygon) => SharedShape::new(polygon.peer()),
            _ => unreachable!("the inputs are circles, capsules and polygons"),
        }
    }
}

pub(crate) fn vector(from: ours::Vec2) -> Vector {
    Vector::new(from.x, from.y)
}

pub(crate) fn pose(from: ours::Pose) -> Pose {
    let ours::Vec2 { x: cos, y: sin } = from.rotation.direction();
    Pose::from_parts(vector(from.position), Rotation::from_cos_sin_unchecked(cos, sin))
}
