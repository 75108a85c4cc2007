//! The uniform grid that a game would write for itself. It knows only circles, the size of the
//! largest and the level's bounds. It makes no events, and answers no queries.

use std::hint::black_box;

use math101_collide::prelude::*;

use crate::scene::Scene;
use crate::work::Work;

/// Two indices, the normal, the point and the depth.
type Contact = (u32, u32, Vec2, Vec2, f32);

struct Grid {
    per_unit: f32,
    columns: usize,
    /// Where each cell's circles start in `sorted`.
    starts: Vec<u32>,
    cells: Vec<u32>,
    sorted: Vec<(Vec2, f32, u32)>,
    contacts: Vec<Contact>,
}

/// Empty cells round the level, so that no neighbour is out of bounds.
const BORDER: f32 = 3.0;

impl Grid {
    fn collide(&mut self, poses: &[Pose], radii: &[f32]) {
        let Self { per_unit, columns, starts, cells, sorted, contacts } = self;
        let cell = |at: Vec2| (at * *per_unit + BORDER).as_ivec2();
        cells.clear();
        let places = poses.iter().map(|pose| cell(pose.position));
        cells.extend(places.map(|cell| (cell.y * *columns as i32 + cell.x) as u32));
        starts.fill(0);
        cells.iter().for_each(|&cell| starts[cell as usize] += 1);
        starts.iter_mut().fold(0, |sum, count| {
            *count += sum;
            *count
        });
        for (index, ((&cell, pose), &radius)) in (0..).zip(cells.iter().zip(poses).zip(radii)) {
            starts[cell as usize] -= 1;
            sorted[starts[cell as usize] as usize] = (pose.position, radius, index);
        }

        contacts.clear();
        for (place, &(center, radius, a)) in sorted.iter().enumerate() {
            let (cell, start) = (cells[a as usize] as usize, |cell: usize| starts[cell] as usize);
            let above = cell + *columns;
            for range in [place + 1..start(cell + 2), start(above - 1)..start(above + 2)] {
                for &(other, other_radius, b) in &sorted[range] {
                    let (offset, reach) = (other - center, radius + other_radius);
                    if offset.length_squared() <= reach * reach {
                        let distance = offset.length();
                        let (normal, depth) = (offset / distance, reach - distance);
                        let point = center + normal * (radius - depth / 2.0);
                        contacts.push((a, b, normal, point, depth));
                    }
                }
            }
        }
    }
}

/// Counts the touches of the last frame.
pub(crate) fn frames(scene: &Scene) -> Work<'_> {
    let radii: Vec<f32> = scene.shapes.iter().map(|shape| shape.bounds().max().x).collect();
    let per_unit = 0.5 / radii.iter().copied().fold(0.0, f32::max);
    let columns = (scene.side * per_unit + 2.0 * BORDER) as usize + 1;
    let mut grid = Grid {
        per_unit,
        columns,
        starts: vec![0; columns * (columns + 1)],
        cells: Vec::new(),
        sorted: vec![(Vec2::ZERO, 0.0, 0); radii.len()],
        contacts: Vec::new(),
    };
    Box::new(move || {
        let play = |poses: &Vec<Pose>| {
            grid.collide(poses, &radii);
            black_box(&grid.contacts).len()
        };
        scene.frames.iter().map(play).fold(0, |_, last| last)
    })
}
