//! broccoli, which builds a new tree for each frame. It has no shapes, so it borrows parry2d's.

use std::hint::black_box;

use broccoli::aabb::ManySwappable;
use broccoli::axgeom::Rect;
use math101_collide::Aabb;
use parry2d::query::ContactManifold;
use parry2d::shape::{Ball, Cuboid};

use crate::parry::{Body, Mixed, poses};
use crate::scene::{Kind, Scene};
use crate::work::Work;

pub(crate) fn pairs<'a>(frames: &[Vec<Aabb>]) -> Work<'a> {
    let rect = |from: &Aabb| broccoli::rect(from.min().x, from.max().x, from.min().y, from.max().y);
    let frames: Vec<Vec<Rect<f32>>> =
        frames.iter().map(|boxes| boxes.iter().map(rect).collect()).collect();
    let mut items: Vec<_> = frames[0].iter().copied().zip(0_u32..).map(ManySwappable).collect();
    let mut pairs = Vec::new();
    Box::new(move || {
        let find = |rects: &Vec<Rect<f32>>| {
            // In the order that the last tree left them, which makes the next one quicker to build.
            items
                .iter_mut()
                .for_each(|ManySwappable((rect, index))| *rect = rects[*index as usize]);
            pairs.clear();
            broccoli::Tree::new(&mut items).find_colliding_pairs(|a, b| pairs.push((a.0.1, b.0.1)));
            black_box(&pairs).len()
        };
        frames.iter().map(find).sum()
    })
}

/// Counts the touches of the last frame, in a scene where all shapes move.
pub(crate) fn frames<'a>(scene: &Scene) -> Work<'a> {
    match scene.kind {
        Kind::Circles => frames_of::<Ball>(scene),
        Kind::UprightBoxes => frames_of::<Cuboid>(scene),
        Kind::Mixed => frames_of::<Mixed>(scene),
    }
}

fn frames_of<'a, B: Body>(scene: &Scene) -> Work<'a> {
    let (frames, mut bodies, mut manifold) = (poses(scene), B::all(scene), ContactManifold::new());
    let empty = broccoli::rect(0.0, 0.0, 0.0, 0.0);
    let mut items: Vec<_> = (0..bodies.len() as u32).map(|i| ManySwappable((empty, i))).collect();
    Box::new(move || {
        let mut touches = 0;
        for poses in &frames {
            bodies.iter_mut().zip(poses).for_each(|(body, &pose)| body.1 = pose);
            for ManySwappable((rect, index)) in &mut items {
                let (body, pose) = &bodies[*index as usize];
                let own = body.bounds(pose);
                *rect = broccoli::rect(own.mins.x, own.maxs.x, own.mins.y, own.maxs.y);
            }
            touches = 0;
            broccoli::Tree::new(&mut items).find_colliding_pairs(|a, b| {
                let (a, b) = (&bodies[a.0.1 as usize], &bodies[b.0.1 as usize]);
                touches += usize::from(B::touch(a, b, &mut manifold));
            });
        }
        touches
    })
}
