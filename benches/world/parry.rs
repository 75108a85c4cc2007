//! parry2d's `Bvh`, kept up as its documentation says, with its quickest manifolds.

use std::hint::black_box;

use math101_collide as ours;
use parry2d::bounding_volume::Aabb;
use parry2d::math::{Pose, Vector};
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::{ContactManifold, Ray, RayCast, details};
use parry2d::shape::{Ball, ConvexPolygon, Cuboid};

use crate::peers::parry::{Convert, pose, vector};
use crate::scene::{Kind, RAY_LENGTH, Scene};
use crate::work::{Distances, Work, faster};

type Manifold = ContactManifold<(), ()>;

/// A scene of one kind of shape keeps that type alone, as a game would.
pub(crate) trait Body: Sized + 'static {
    fn new(shape: &ours::Shape) -> Self;

    fn bounds(&self, pose: &Pose) -> Aabb;

    fn touch(a: &(Self, Pose), b: &(Self, Pose), out: &mut Manifold) -> bool;

    fn all(scene: &Scene) -> Vec<(Self, Pose)> {
        scene.shapes.iter().map(Self::new).zip(scene.start.iter().copied().map(pose)).collect()
    }
}

impl Body for Ball {
    fn new(shape: &ours::Shape) -> Self {
        Self::new(shape.bounds().max().x)
    }

    fn bounds(&self, pose: &Pose) -> Aabb {
        self.aabb(pose)
    }

    fn touch((a, p): &(Self, Pose), (b, q): &(Self, Pose), _: &mut Manifold) -> bool {
        let offset = Pose::from_translation(q.translation - p.translation);
        black_box(details::contact_ball_ball(&offset, a, b, 0.0)).is_some()
    }
}

/// It is never turned.
impl Body for Cuboid {
    fn new(shape: &ours::Shape) -> Self {
        Self::new(vector(shape.bounds().max()))
    }

    fn bounds(&self, pose: &Pose) -> Aabb {
        Aabb::from_half_extents(pose.translation, self.half_extents)
    }

    fn touch((a, p): &(Self, Pose), (b, q): &(Self, Pose), out: &mut Manifold) -> bool {
        let offset = Pose::from_translation(q.translation - p.translation);
        out.clear();
        details::contact_manifold_cuboid_cuboid(&offset, a, b, 0.0, out);
        has_contact(out)
    }
}

pub(crate) enum Mixed {
    Ball(Ball),
    Polygon(ConvexPolygon),
}

impl Body for Mixed {
    fn new(shape: &ours::Shape) -> Self {
        match shape {
            ours::Shape::Circle(circle) => Self::Ball(circle.peer()),
            ours::Shape::Polygon(polygon) => Self::Polygon(polygon.peer()),
            _ => unreachable!("a mixed scene holds circles and polygons"),
        }
    }

    fn bounds(&self, pose: &Pose) -> Aabb {
        match self {
            Self::Ball(ball) => ball.aabb(pose),
            Self::Polygon(polygon) => polygon.aabb(pose),
        }
    }

    fn touch((a, p): &(Self, Pose), (b, q): &(Self, Pose), out: &mut Manifold) -> bool {
        use details::{contact_manifold_convex_ball, contact_manifold_pfm_pfm};
        out.clear();
        out.local_n1 = Vector::ZERO;
        match (a, b) {
            (Self::Ball(a), Self::Ball(b)) => return Ball::touch(&(*a, *p), &(*b, *q), out),
            (Self::Polygon(a), Self::Ball(b)) => {
                contact_manifold_convex_ball(&p.inv_mul(q), a, b, None, None, 0.0, out, false);
            }
            (Self::Ball(a), Self::Polygon(b)) => {
                contact_manifold_convex_ball(&q.inv_mul(p), b, a, None, None, 0.0, out, true);
            }
            (Self::Polygon(a), Self::Polygon(b)) => {
                contact_manifold_pfm_pfm(&p.inv_mul(q), a, 0.0, None, b, 0.0, None, 0.0, out);
            }
        }
        has_contact(out)
    }
}

fn has_contact(manifold: &Manifold) -> bool {
    black_box(manifold).points.iter().any(|point| point.dist <= 0.0)
}

fn tree_of(bodies: &[(impl Body, Pose)]) -> Bvh {
    let boxes: Vec<Aabb> = bodies.iter().map(|(body, pose)| body.bounds(pose)).collect();
    Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes)
}

pub(crate) fn poses(scene: &Scene) -> Vec<Vec<Pose>> {
    scene.frames.iter().map(|all| all.iter().copied().map(pose).collect()).collect()
}

pub(crate) fn pairs<'a>(frames: &[Vec<ours::Aabb>]) -> Work<'a> {
    let aabb = |from: &ours::Aabb| Aabb::new(vector(from.min()), vector(from.max()));
    let frames: Vec<Vec<Aabb>> =
        frames.iter().map(|boxes| boxes.iter().map(aabb).collect()).collect();
    let mut tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &frames[0]);
    let (mut workspace, mut pairs) = (BvhWorkspace::default(), Vec::new());
    Box::new(move || {
        let find = |boxes: &Vec<Aabb>| {
            (0..)
                .zip(boxes)
                .for_each(|(index, &aabb)| _ = tree.insert_or_update_partially(aabb, index, 0.0));
            tree.refit(&mut workspace);
            pairs.clear();
            tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| pairs.push((a, b)));
            black_box(&pairs).len()
        };
        frames.iter().map(find).sum()
    })
}

/// Counts the touches of the last frame. It stores none, so it makes no events.
pub(crate) fn frames<'a>(scene: &Scene) -> Work<'a> {
    let play = match scene.kind {
        Kind::Circles => frames_of::<Ball>,
        Kind::UprightBoxes => frames_of::<Cuboid>,
        Kind::Mixed => frames_of::<Mixed>,
    };
    // A refit alone is quicker, until the shapes stray far from their neighbours.
    faster([false, true].map(|optimizes| play(scene, optimizes)))
}

fn frames_of<'a, B: Body>(scene: &Scene, optimizes: bool) -> Work<'a> {
    let (frames, mut bodies) = (poses(scene), B::all(scene));
    let (mut tree, mut workspace, mut manifold) =
        (tree_of(&bodies), BvhWorkspace::default(), ContactManifold::new());
    Box::new(move || {
        let play = |poses: &Vec<Pose>| {
            let is_bulk = poses.len() == bodies.len();
            for ((index, (body, at)), &pose) in (0..).zip(&mut bodies).zip(poses) {
                *at = pose;
                if is_bulk {
                    tree.insert_or_update_partially(body.bounds(at), index, 0.0);
                } else {
                    tree.insert(body.bounds(at), index);
                }
            }
            let mut touches = 0;
            let mut test = |a: u32, b: u32| {
                touches +=
                    usize::from(B::touch(&bodies[a as usize], &bodies[b as usize], &mut manifold));
            };
            if is_bulk {
                if optimizes {
                    tree.optimize_incremental(&mut workspace);
                }
                tree.refit(&mut workspace);
                tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut test);
            } else {
                for (a, (body, at)) in (0..).zip(&bodies[..poses.len()]) {
                    tree.intersect_aabb(&body.bounds(at))
                        .filter(|&b| a < b)
                        .for_each(|b| test(a, b));
                }
            }
            touches
        };
        frames.iter().map(play).fold(0, |_, last| last)
    })
}

pub(crate) fn rays<'a>(scene: &Scene, rays: &[(ours::Vec2, ours::Vec2)]) -> Work<'a, Distances> {
    let bodies = Mixed::all(scene);
    let tree = tree_of(&bodies);
    let rays: Vec<Ray> =
        rays.iter().map(|&(from, way)| Ray::new(vector(from), vector(way))).collect();
    Box::new(move || {
        let cast = |ray: &Ray| {
            tree.cast_ray(ray, RAY_LENGTH, |index, limit| {
                let hit = match &bodies[index as usize] {
                    // A ball's rotation makes no difference.
                    (Mixed::Ball(ball), at) => ball.cast_local_ray_and_get_normal(
                        &ray.translate_by(-at.translation),
                        limit,
                        true,
                    ),
                    (Mixed::Polygon(polygon), at) => {
                        polygon.cast_ray_and_get_normal(at, ray, limit, true)
                    }
                };
                Some(black_box(hit)?.time_of_impact)
            })
        };
        rays.iter().map(|ray| Some(cast(ray)?.1)).collect()
    })
}
