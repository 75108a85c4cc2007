use math101_collide::glam::DVec2;
use math101_collide::{
    Aabb, BoxTree, Capsule, Circle, Compound, Geometry, Segment, Shape, Tile, Vec2, convex_hull,
};

use super::projection::box_round;

/// Of one shape, with itself and with its neighbours.
const USUAL_OVERLAPS: usize = 16;

/// A convex shape in pixels.
#[derive(Clone, PartialEq)]
pub(super) enum Part {
    Polygon(Vec<DVec2>),
    /// Its ends and its radius. It is a circle where the ends meet, and a segment with no radius.
    Capsule([DVec2; 2], f64),
}

/// `None` if there are no shapes: a rule's tile was empty, or rounding has flattened every part.
pub(super) fn geometry(shapes: Vec<Shape>) -> Option<Geometry> {
    match <[Shape; 1]>::try_from(shapes) {
        Ok([shape]) => Some(shape.into()),
        Err(shapes) => Compound::new(shapes).ok().map(Geometry::from),
    }
}

/// How many more overlaps there are among the boxes of `shapes` than a drawing usually has, up to
/// just over `most`. A compound takes time for each, so a scribble must not count as few shapes.
pub(super) fn crowding<'p>(shapes: impl Iterator<Item = &'p [Part]>, most: u64) -> u64 {
    // The parts of one polygon do not overlap, but the segments of a polyline may.
    let groups = shapes.flat_map(|parts| {
        parts.chunk_by(|a, b| matches!((a, b), (Part::Polygon(_), Part::Polygon(_))))
    });
    let round = |parts: &[Part]| {
        let [low, high] = box_round(parts.iter().flat_map(Part::bounds));
        Aabb::from_corners(low.as_vec2(), high.as_vec2())
    };
    let boxes: Vec<Aabb> = groups.map(round).collect();
    if boxes.len() <= USUAL_OVERLAPS {
        return 0;
    }
    BoxTree::from_boxes(&boxes).map_or(u64::MAX, |tree| {
        let overlaps = boxes.iter().flat_map(|own| tree.overlapping(own).skip(USUAL_OVERLAPS));
        overlaps.take(most as usize + 1).count() as u64
    })
}

impl Part {
    /// Moved by `offset`, scaled, and only then rounded. `None` if that leaves no area.
    pub(super) fn shape(&self, offset: DVec2, scale: DVec2) -> Option<Shape> {
        let place = |point: &DVec2| ((*point + offset) * scale).as_vec2() + 0.0;
        Some(match self {
            Self::Polygon(points) => {
                let points: Vec<Vec2> = points.iter().map(place).collect();
                if let [a, b, c, d] = points[..]
                    && (a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y
                        || a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x)
                {
                    return Some(Aabb::from_corners(a, c).into());
                }
                convex_hull(&points).ok()?.into()
            }
            Self::Capsule(ends, radius) => match (ends.each_ref().map(place), radius * scale.x) {
                ([a, b], 0.0) => Segment::new(a, b).into(),
                ([a, b], radius) if a == b => Circle::new(a, radius as f32).into(),
                ([a, b], radius) => Capsule::new(a, b, radius as f32).into(),
            },
        })
    }

    /// The tile with this shape in a cell of `size`, with y down, if a grid can hold it.
    pub(super) fn tile(&self, size: DVec2, is_y_up: bool) -> Option<Tile> {
        let Self::Polygon(points) = self else { return None };
        let upright = |unit: DVec2| if is_y_up { unit.with_y(1.0 - unit.y) } else { unit };
        let corners = points.iter().map(|&point| upright(point / size).as_vec2());
        Tile::convex(&corners.collect::<Vec<_>>()).ok()
    }

    /// How many shapes it counts as in each cell that it stands in. Building a compound takes time
    /// for each pair of parts that overlap, so one that covers many cells counts as several.
    pub(super) fn weight(&self, cell: DVec2) -> u64 {
        let [low, high] = self.bounds();
        let covered = ((high - low) / cell).ceil().max(DVec2::ONE).element_product();
        let corners = if let Self::Polygon(points) = self { points.len() } else { 2 };
        (corners.div_ceil(8) as u64).saturating_add((covered / 16.0) as u64)
    }

    fn bounds(&self) -> [DVec2; 2] {
        match self {
            Self::Polygon(points) => box_round(points.iter().copied()),
            &Self::Capsule([a, b], radius) => [a.min(b) - radius, a.max(b) + radius],
        }
    }
}
