//! Box2D's tree with its manifolds, and its world for movers and snapshots.

use std::ffi::c_void;
use std::hint::black_box;
use std::ptr;

use boxdd_sys::ffi::*;
use math101_collide::prelude::*;

use crate::peers::box2d::{Convert, relative, vector};
use crate::scene::{FRAMES, RAY_LENGTH, Scene, WALKER, Work, stride};

enum Body {
    Circle(b2Circle),
    Polygon(b2Polygon),
}

fn bodies(scene: &Scene) -> Vec<(Body, Pose)> {
    let body = |shape: &Shape| match shape {
        Shape::Circle(circle) => Body::Circle(circle.peer()),
        Shape::Polygon(polygon) => Body::Polygon(polygon.peer()),
        _ => unreachable!("scenes hold circles and polygons"),
    };
    scene.shapes.iter().map(body).zip(scene.start.iter().copied()).collect()
}

fn transform(pose: Pose) -> b2Transform {
    let Vec2 { x: c, y: s } = pose.rotation.direction();
    b2Transform { p: vector(pose.position), q: b2Rot { c, s } }
}

fn bounds((body, pose): &(Body, Pose)) -> b2AABB {
    // SAFETY: both only read the shape.
    unsafe {
        match body {
            Body::Circle(circle) => b2ComputeCircleAABB(circle, transform(*pose)),
            Body::Polygon(polygon) => b2ComputePolygonAABB(polygon, transform(*pose)),
        }
    }
}

fn touch((a, p): &(Body, Pose), (b, q): &(Body, Pose)) -> bool {
    // SAFETY: they only read the shapes.
    let found = black_box(unsafe {
        match (a, b) {
            (Body::Circle(a), Body::Circle(b)) => b2CollideCircles(a, b, relative(*p, *q)),
            (Body::Polygon(a), Body::Circle(b)) => {
                b2CollidePolygonAndCircle(a, b, relative(*p, *q))
            }
            (Body::Circle(a), Body::Polygon(b)) => {
                b2CollidePolygonAndCircle(b, a, relative(*q, *p))
            }
            (Body::Polygon(a), Body::Polygon(b)) => b2CollidePolygons(a, b, relative(*p, *q)),
        }
    });
    found.points[..found.pointCount as usize].iter().any(|point| point.separation <= 0.0)
}

/// As in Box2D's own broad phase: boxes with a margin, which are touched only when a shape leaves
/// its own, and a partial rebuild after that.
struct Tree {
    tree: b2DynamicTree,
    /// Each with its proxy, and its box with the margin.
    leaves: Vec<(b2AABB, i32, b2AABB)>,
}

fn fat(tight: b2AABB, margin: f32) -> b2AABB {
    let (low, high) = (tight.lowerBound, tight.upperBound);
    let corner = |corner: b2Vec2, by: f32| b2Vec2 { x: corner.x + by, y: corner.y + by };
    b2AABB { lowerBound: corner(low, -margin), upperBound: corner(high, margin) }
}

fn is_below(a: b2Vec2, b: b2Vec2) -> bool {
    a.x <= b.x && a.y <= b.y
}

impl Tree {
    const MARGIN: f32 = 0.05;

    fn new(boxes: impl Iterator<Item = b2AABB>) -> Self {
        // SAFETY: the tree is used only through Box2D's calls, and the boxes are valid.
        unsafe {
            let mut tree = b2DynamicTree_Create(16);
            let leaf = |(index, tight)| {
                (tight, b2DynamicTree_CreateProxy(&mut tree, tight, 1, index), tight)
            };
            let leaves = (0..).zip(boxes).map(leaf).collect();
            b2DynamicTree_Rebuild(&mut tree, true);
            Self { tree, leaves }
        }
    }

    /// Moves the first leaves, and visits their pairs.
    fn step(&mut self, boxes: impl Iterator<Item = b2AABB>, mut visit: impl FnMut(usize, usize)) {
        let mut moved = 0;
        for (tight, leaf) in boxes.zip(&mut self.leaves) {
            leaf.0 = tight;
            if !(is_below(leaf.2.lowerBound, tight.lowerBound)
                && is_below(tight.upperBound, leaf.2.upperBound))
            {
                leaf.2 = fat(tight, Self::MARGIN);
                // SAFETY: the proxy is this tree's, and its old box does not hold the new one.
                unsafe { b2DynamicTree_EnlargeProxy(&mut self.tree, leaf.1, leaf.2) };
            }
            moved += 1;
        }
        // SAFETY: the tree is valid.
        unsafe { b2DynamicTree_Rebuild(&mut self.tree, false) };
        for (a, &(own, ..)) in self.leaves[..moved].iter().enumerate() {
            self.query(own, |b| {
                let other = self.leaves[b].0;
                if a < b
                    && is_below(own.lowerBound, other.upperBound)
                    && is_below(other.lowerBound, own.upperBound)
                {
                    visit(a, b);
                }
            });
        }
    }

    fn query<F: FnMut(usize)>(&self, area: b2AABB, mut visit: F) {
        unsafe extern "C" fn found<F: FnMut(usize)>(
            _: i32,
            index: u64,
            visit: *mut c_void,
        ) -> bool {
            // SAFETY: the context is the closure below.
            (unsafe { &mut *visit.cast::<F>() })(index as usize);
            true
        }
        // SAFETY: the closure outlives the call.
        unsafe {
            b2DynamicTree_QueryAll(
                &self.tree,
                area,
                Some(found::<F>),
                ptr::from_mut(&mut visit).cast(),
            )
        };
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { b2DynamicTree_Destroy(&mut self.tree) }
    }
}

pub(crate) fn pairs<'a>(frames: &[Vec<Aabb>]) -> Work<'a> {
    let aabb =
        |from: &Aabb| b2AABB { lowerBound: vector(from.min()), upperBound: vector(from.max()) };
    let frames: Vec<Vec<b2AABB>> =
        frames.iter().map(|boxes| boxes.iter().map(aabb).collect()).collect();
    let (mut tree, mut pairs) = (Tree::new(frames[0].iter().copied()), Vec::new());
    Box::new(move || {
        let find = |boxes: &Vec<b2AABB>| {
            pairs.clear();
            tree.step(boxes.iter().copied(), |a, b| pairs.push((a as u32, b as u32)));
            black_box(&pairs).len()
        };
        frames.iter().map(find).sum()
    })
}

/// It keeps no touches, so it finds no events.
pub(crate) fn frames(scene: &Scene) -> Work<'_> {
    let mut bodies = bodies(scene);
    let mut tree = Tree::new(bodies.iter().map(bounds));
    Box::new(move || {
        let play = |poses: &Vec<Pose>| {
            bodies.iter_mut().zip(poses).for_each(|(body, &pose)| body.1 = pose);
            let (boxes, mut touches) = (bodies[..poses.len()].iter().map(bounds), 0);
            tree.step(boxes, |a, b| touches += usize::from(touch(&bodies[a], &bodies[b])));
            touches
        };
        scene.frames.iter().map(play).fold(0, |_, last| last)
    })
}

pub(crate) fn rays<'a>(scene: &Scene, rays: &'a [(Vec2, Vec2)]) -> Work<'a> {
    type Context<'a> = (&'a [(Body, Pose)], Option<b2CastOutput>);

    unsafe extern "C" fn test(
        ray: *const b2RayCastInput,
        _: i32,
        index: u64,
        context: *mut c_void,
    ) -> f32 {
        // SAFETY: the ray is Box2D's own, the context is the one below, and the casts only read.
        unsafe {
            let (ray, (bodies, first)) = (*ray, &mut *context.cast::<Context<'_>>());
            let (body, pose) = &bodies[index as usize];
            let local = b2RayCastInput {
                origin: vector(pose.inverse_transform_point(vec2(ray.origin.x, ray.origin.y))),
                translation: vector(
                    pose.rotation.inverse() * vec2(ray.translation.x, ray.translation.y),
                ),
                ..ray
            };
            let found = match body {
                Body::Circle(circle) => b2RayCastCircle(circle, &local),
                Body::Polygon(polygon) => b2RayCastPolygon(polygon, &local),
            };
            if found.hit { first.insert(found).fraction } else { ray.maxFraction }
        }
    }

    let bodies = bodies(scene);
    let tree = Tree::new(bodies.iter().map(bounds));
    Box::new(move || {
        let tree = &tree;
        let cast = |&(from, way): &(Vec2, Vec2)| {
            let ray = b2RayCastInput {
                origin: vector(from),
                translation: vector(way * RAY_LENGTH),
                maxFraction: 1.0,
            };
            let mut context: Context<'_> = (&bodies, None);
            // SAFETY: the context outlives the call.
            unsafe {
                b2DynamicTree_RayCast(
                    &tree.tree,
                    &ray,
                    1,
                    Some(test),
                    ptr::from_mut(&mut context).cast(),
                )
            };
            black_box(context.1)
        };
        rays.iter().filter_map(cast).count()
    })
}

/// A world of static bodies, which is the least that it can hold.
struct Bodies(b2WorldId);

impl Bodies {
    fn new(scene: &Scene) -> Self {
        // SAFETY: the definitions are Box2D's defaults, and the ids are fresh.
        unsafe {
            let world = Self(b2CreateWorld(&b2DefaultWorldDef()));
            for (body, pose) in bodies(scene) {
                let id = world.add(pose, b2BodyType_b2_staticBody);
                match body {
                    Body::Circle(circle) => b2CreateCircleShape(id, &b2DefaultShapeDef(), &circle),
                    Body::Polygon(polygon) => {
                        b2CreatePolygonShape(id, &b2DefaultShapeDef(), &polygon)
                    }
                };
            }
            b2World_RebuildStaticTree(world.0);
            b2World_Step(world.0, 1.0 / 60.0, 1);
            world
        }
    }

    fn add(&self, pose: Pose, kind: b2BodyType) -> b2BodyId {
        let b2Transform { p: position, q: rotation } = transform(pose);
        // SAFETY: the world is alive.
        unsafe {
            b2CreateBody(
                self.0,
                &b2BodyDef { position, rotation, type_: kind, ..b2DefaultBodyDef() },
            )
        }
    }
}

impl Drop for Bodies {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { b2DestroyWorld(self.0) }
    }
}

/// The loop that Box2D's manual gives: collide, solve the planes, cast.
fn slide(world: &Bodies, own: b2ShapeId, mut position: Vec2, motion: Vec2) -> Vec2 {
    type Context = (b2ShapeId, [b2CollisionPlane; 8], usize);

    unsafe extern "C" fn keep(
        shape: b2ShapeId,
        found: *const b2PlaneResult,
        context: *mut c_void,
    ) -> bool {
        // SAFETY: the result is Box2D's own, and the context is the one below.
        let (plane, (own, planes, count)) =
            unsafe { ((*found).plane, &mut *context.cast::<Context>()) };
        if shape.index1 != own.index1 && *count < planes.len() {
            planes[*count] =
                b2CollisionPlane { plane, pushLimit: f32::MAX, push: 0.0, clipVelocity: true };
            *count += 1;
        }
        true
    }

    let (target, capsule) = (position + motion, WALKER.peer());
    let filter = b2QueryFilter { categoryBits: 1, maskBits: u64::MAX };
    for _ in 0..5 {
        // SAFETY: all zeros are valid planes, the world is alive, and the context outlives the call.
        let moved = unsafe {
            let mut context: Context = (own, std::mem::zeroed(), 0);
            b2World_CollideMover(
                world.0,
                vector(position),
                &capsule,
                filter,
                Some(keep),
                ptr::from_mut(&mut context).cast(),
            );
            let way =
                b2SolvePlanes(vector(target - position), context.1.as_mut_ptr(), context.2 as i32)
                    .translation;
            vec2(way.x, way.y) * b2World_CastMover(world.0, vector(position), &capsule, way, filter)
        };
        position += moved;
        if moved.length() < 0.01 || position == target {
            break;
        }
    }
    position
}

pub(crate) fn movers<'a>(scene: &Scene, places: &'a [(Vec2, Vec2)]) -> Work<'a> {
    let world = Bodies::new(scene);
    let walker = |&(place, _): &(Vec2, Vec2)| {
        let body = world.add(place.into(), b2BodyType_b2_kinematicBody);
        // SAFETY: the body is alive.
        (place, body, unsafe { b2CreateCapsuleShape(body, &b2DefaultShapeDef(), &WALKER.peer()) })
    };
    let mut walkers: Vec<_> = places.iter().map(walker).collect();
    Box::new(move || {
        for frame in 0..FRAMES {
            for ((position, body, shape), &(_, way)) in walkers.iter_mut().zip(places) {
                *position = slide(&world, *shape, *position, stride(way, frame));
                // SAFETY: the body is alive.
                unsafe { b2Body_SetTransform(*body, vector(*position), b2Rot { c: 1.0, s: 0.0 }) };
            }
        }
        walkers.len()
    })
}

pub(crate) fn snapshot<'a>(scene: &Scene) -> Work<'a> {
    let (world, count) = (Bodies::new(scene), scene.shapes.len());
    // SAFETY: with no buffer, it only measures.
    let size = unsafe { b2World_Snapshot(world.0, ptr::null_mut(), 0) };
    let mut image = vec![0; size as usize];
    Box::new(move || {
        let world = &world;
        // SAFETY: the buffer has the size that was asked for.
        let written = unsafe { b2World_Snapshot(world.0, image.as_mut_ptr(), size) };
        if written == size { count } else { 0 }
    })
}
