//! Levels of one room with slanted walls.

use std::f32::consts::TAU;

use math101_collide::prelude::*;
use math101_referee::cases::Rng;

use crate::level::{Level, Site};
use crate::terrain::Terrain;

/// A room with corners at tenths of a tile, and extra collinear points on some walls.
pub(crate) fn random(site: Site, rng: &mut Rng) -> Level {
    let (Site { unit, area, .. }, count) = (site, rng.whole(5, 14));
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
    let segments = ring.windows(2).map(|ends| site.collider(Segment::new(ends[0], ends[1])));
    let forms = vec![
        ("outline", vec![site.collider(Compound::from_outline(&rock, &[ring.clone()]).unwrap())]),
        ("polyline", vec![site.collider(Compound::from_polyline(&ring).unwrap())]),
        ("loose segments", segments.collect()),
    ];
    let terrain = Terrain::new(ring.windows(2).map(|ends| site.exact(ends)), true, unit);
    Level { site, forms, terrain, platforms: Vec::new(), up: None }
}
