//! broccoli, which builds a new tree for each frame. It has no shapes of its own.

use std::hint::black_box;

use broccoli::aabb::ManySwappable;
use broccoli::axgeom::Rect;
use math101_collide::Aabb;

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
