//! A collider as lines and triangles, for a game that draws terrain from its shape.

use bevy_math::Vec2;
use bevy_shape::prelude::Triangle2d;
use math101_collide::{self as collide, Compound, Geometry, Shape};

use super::Collider;
use super::stretch::convex_parts;
use crate::convert::to_bevy;

/// Both are in the entity's own coordinates, and are empty for a bad shape.
impl Collider {
    /// The surface as lines, without the edges between parts or tiles. A closed line ends with its
    /// first point, and has the solid on its left.
    #[must_use]
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        let lines = match &self.geometry {
            Ok(Geometry::Shape(shape)) => outlines_of(shape.clone()),
            Ok(Geometry::Compound(compound)) => compound.outlines(),
            Ok(Geometry::Grid(grid)) => grid.outlines(),
            _ => Vec::new(),
        };
        lines.into_iter().map(|line| self.to_local(line)).collect()
    }

    /// Counter-clockwise triangles that cover it, for a mesh.
    #[doc(alias("mesh", "triangulate"))]
    #[must_use]
    pub fn triangles(&self) -> Vec<Triangle2d> {
        let mut triangles = Vec::new();
        for (_, part) in self.geometry.iter().flat_map(convex_parts) {
            let corners = self.to_local(corners_of(part));
            let fan = corners.windows(2).skip(1);
            triangles.extend(fan.map(|side| Triangle2d::new(corners[0], side[0], side[1])));
        }
        triangles
    }

    /// Keeps the way that `line` runs round.
    fn to_local(&self, mut line: Vec<collide::Vec2>) -> Vec<Vec2> {
        let baked = self.baked.as_dmat2();
        if baked.determinant() < 0.0 {
            line.reverse();
        }
        let undo = baked.inverse().as_mat2();
        line.into_iter().map(|point| to_bevy(undo * point + self.offset)).collect()
    }
}

fn outlines_of(shape: Shape) -> Vec<Vec<collide::Vec2>> {
    Compound::new([shape]).map(|whole| whole.outlines()).unwrap_or_default()
}

fn corners_of(part: Shape) -> Vec<collide::Vec2> {
    match part {
        Shape::Aabb(bounds) => bounds.corners().to_vec(),
        Shape::Polygon(polygon) if polygon.radius() == 0.0 => polygon.vertices().collect(),
        round => outlines_of(round).into_iter().flatten().skip(1).collect(),
    }
}
