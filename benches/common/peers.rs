//! math101's values as the peers' types.

pub(crate) mod parry {
    use math101_collide as ours;
    use parry2d::math::{Pose, Rotation, Vector};
    use parry2d::shape::{Ball, Capsule, ConvexPolygon};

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

    pub(crate) fn vector(from: ours::Vec2) -> Vector {
        Vector::new(from.x, from.y)
    }

    pub(crate) fn pose(from: ours::Pose) -> Pose {
        let ours::Vec2 { x: cos, y: sin } = from.rotation.direction();
        Pose::from_parts(vector(from.position), Rotation::from_cos_sin_unchecked(cos, sin))
    }
}

pub(crate) mod box2d {
    use std::array;

    use boxdd_sys::ffi::*;
    use math101_collide::prelude::*;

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
            let b2ShapeProxy { points, count, .. } = proxy(self);
            // SAFETY: the hull holds 3 to 8 points, convex and counter-clockwise.
            unsafe { b2MakePolygon(&b2Hull { points, count }, 0.0) }
        }
    }

    pub(crate) fn vector(from: Vec2) -> b2Vec2 {
        b2Vec2 { x: from.x, y: from.y }
    }

    pub(crate) fn proxy(polygon: &Polygon) -> b2ShapeProxy {
        let mut vertices = polygon.vertices();
        let count = vertices.len() as i32;
        assert!(count <= 8, "Box2D takes at most 8 vertices");
        let points = array::from_fn(|_| vector(vertices.next().unwrap_or_default()));
        b2ShapeProxy { points, count, radius: 0.0 }
    }

    /// `b2InvMulTransforms`, which is inline in Box2D's header and so is not in the library.
    pub(crate) fn relative(a: Pose, b: Pose) -> b2Transform {
        let Vec2 { x: c, y: s } = a.rotation.inverse() * b.rotation.direction();
        b2Transform { p: vector(a.inverse_transform_point(b.position)), q: b2Rot { c, s } }
    }
}
