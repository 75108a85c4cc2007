//! Random levels, each built in every form that a game might choose, with exact geometry beside them.

#![allow(clippy::disallowed_methods, reason = "no check depends on the last bits of an angle")]

use std::f32::consts::TAU;

use math101_collide::prelude::*;
use math101_referee::cases::Rng;
use math101_referee::exact::{Solid, V, cross, sub, wide};

const COLUMNS: u32 = 16;
const ROWS: u32 = 12;
const CHUNK: u32 = 4;

pub(crate) struct Level {
    /// The size of a tile.
    pub(crate) unit: f32,
    pub(crate) area: Aabb,
    pub(crate) forms: Vec<(&'static str, Vec<Collider>)>,
    /// Convex tiles, or the segments of a cave's wall.
    parts: Vec<(Aabb, Solid)>,
    is_cave: bool,
}

fn part(points: &[Vec2]) -> (Aabb, Solid) {
    let (min, max) = points.iter().fold((Vec2::MAX, Vec2::MIN), |(a, b), &p| (a.min(p), b.max(p)));
    let points = points.iter().map(|p| wide(p.to_array())).collect();
    (Aabb::from_corners(min, max), Solid { points, radius: 0.0 })
}

impl Level {
    pub(crate) fn random(rng: &mut Rng) -> Self {
        let unit = rng.pick(&[1.0, 16.0]);
        let origin = Vec2::new(rng.pick(&[0.0, 0.0, -500.0]), rng.pick(&[0.0, 0.0, 200.0])) * unit;
        let area = Aabb::from_min_size(origin, Vec2::new(COLUMNS as f32, ROWS as f32) * unit);
        if rng.below(2) == 0 { Self::tiles(rng, unit, area) } else { Self::cave(rng, unit, area) }
    }

    fn tiles(rng: &mut Rng, unit: f32, area: Aabb) -> Self {
        let slopes = [[0.0, 1.0], [1.0, 0.0], [0.0, 0.5], [0.5, 1.0], [1.0, 0.5], [0.5, 0.5]];
        let (mut tiles, mut outlines) = (Vec::new(), Vec::new());
        for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
        {
            let is_border = row % (ROWS - 1) == 0 || column % (COLUMNS - 1) == 0;
            let [left, right] = match rng.below(16) {
                kind if is_border || kind < 2 => [1.0, 1.0],
                2 | 3 => rng.pick(&slopes),
                _ => {
                    tiles.push(Tile::EMPTY);
                    continue;
                }
            };
            let (tile, is_flipped) = (Tile::slope(left, right), rng.below(2) == 0);
            tiles.push(if is_flipped { tile.flip_y() } else { tile });
            let corner = |[x, y]: [f32; 2]| {
                let y = if is_flipped { 1.0 - y } else { y };
                area.min() + Vec2::new(column as f32 + x, row as f32 + y) * unit
            };
            outlines.push([[0.0, 0.0], [1.0, 0.0], [1.0, right], [0.0, left]].map(corner));
        }
        let grid = |x: u32, y: u32, columns: u32, rows: u32| {
            let tile = |column, row| tiles[((y + row) * COLUMNS + x + column) as usize];
            let grid = TileGrid::from_fn(columns, rows, Vec2::splat(unit), tile).unwrap();
            Collider::new(grid).at(area.min() + Vec2::new(x as f32, y as f32) * unit)
        };
        let chunks = (0..ROWS / CHUNK).flat_map(|y| (0..COLUMNS / CHUNK).map(move |x| (x, y)));
        let polygons = || outlines.iter().map(|outline| Polygon::new(outline).unwrap());
        let forms = vec![
            ("one grid", vec![grid(0, 0, COLUMNS, ROWS)]),
            ("chunks", chunks.map(|(x, y)| grid(x * CHUNK, y * CHUNK, CHUNK, CHUNK)).collect()),
            ("compound", vec![Collider::new(Compound::new(polygons()).unwrap())]),
            ("loose tiles", polygons().map(Collider::new).collect()),
        ];
        let parts = outlines.iter().map(|outline| part(outline)).collect();
        Self { unit, area, forms, parts, is_cave: false }
    }

    /// A room with corners at tenths of a tile, and extra collinear points on some walls.
    fn cave(rng: &mut Rng, unit: f32, area: Aabb) -> Self {
        let count = rng.whole(5, 14);
        let mut corner = |index: u8| {
            let way = Vec2::from_angle((f32::from(index) + rng.range(0.0, 0.6)) * TAU / count);
            (way * rng.range(25.0, 58.0)).round() * (unit / 10.0) + area.center()
        };
        let corners: Vec<Vec2> = (0..count as u8).map(&mut corner).collect();
        let mut ring = Vec::new();
        for (index, &from) in corners.iter().enumerate() {
            ring.push(from);
            if rng.below(2) == 0 {
                ring.push(from.lerp(corners[(index + 1) % corners.len()], 1.0 / 3.0));
            }
        }
        ring.push(ring[0]);
        let rock = Aabb::from_center_size(area.center(), area.size() * 2.0).corners();
        let segments = ring.windows(2).map(|ends| Collider::new(Segment::new(ends[0], ends[1])));
        let forms = vec![
            (
                "outline",
                vec![Collider::new(Compound::from_outline(&rock, &[ring.clone()]).unwrap())],
            ),
            ("polyline", vec![Collider::new(Compound::from_polyline(&ring).unwrap())]),
            ("loose segments", segments.collect()),
        ];
        Self { unit, area, forms, parts: ring.windows(2).map(part).collect(), is_cave: true }
    }

    /// The gap between `solid` and the nearest part, up to half a tile.
    pub(crate) fn gap(&self, solid: &Solid) -> f64 {
        let points: Vec<Vec2> =
            solid.points.iter().map(|p| Vec2::new(p[0] as f32, p[1] as f32)).collect();
        let (bounds, reach) = (part(&points).0, solid.radius as f32 + self.unit / 2.0);
        let is_near = |other: &Aabb| {
            (bounds.min() - other.max()).max(other.min() - bounds.max()).max_element() < reach
        };
        let near = self.parts.iter().filter(|part| is_near(&part.0));
        near.map(|part| solid.gap(&part.1)).fold(f64::from(self.unit / 2.0), f64::min)
    }

    pub(crate) fn is_solid(&self, point: V) -> bool {
        let crosses = |a: V, b: V| {
            (a[1] > point[1]) != (b[1] > point[1])
                && (cross(sub(b, a), sub(point, a)) > 0.0) == (b[1] > a[1])
        };
        let crossings = |ring: &[V], edges: usize| {
            (0..edges).filter(|&i| crosses(ring[i], ring[(i + 1) % ring.len()])).count()
        };
        let mut rings = self.parts.iter().map(|part| &part.1.points);
        if self.is_cave {
            rings.map(|ends| crossings(ends, 1)).sum::<usize>() % 2 == 0
        } else {
            rings.any(|ring| crossings(ring, ring.len()) % 2 == 1)
        }
    }

    /// The surface's normal at `point`, if it is straight for `radius` to both sides.
    pub(crate) fn flat_normal(&self, point: Vec2, radius: f32) -> Option<Vec2> {
        const SAMPLES: usize = 64;
        let way = |index: usize| Vec2::from_angle((index as f32 + 0.5) * TAU / SAMPLES as f32);
        let is_open = |way: &Vec2| {
            let [x, y] = wide(point.to_array());
            !self.is_solid([x + f64::from(way.x * radius), y + f64::from(way.y * radius)])
        };
        let open: Vec<Vec2> = (0..SAMPLES).map(way).filter(is_open).collect();
        let sum: Vec2 = open.iter().sum();
        // Half a turn of neighbouring samples adds up to SAMPLES / π.
        (open.len().abs_diff(SAMPLES / 2) <= 1 && sum.length() > 20.0).then(|| sum.normalize())
    }
}
