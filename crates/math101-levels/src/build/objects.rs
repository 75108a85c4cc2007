//! Adds an object or an entity, and its colliders.

use math101_collide::Aabb;
use math101_collide::glam::{DAffine2, DVec2};

use super::body::Thing;
use super::figure::{Figure, Outline};
use super::part::geometry;
use super::{Builder, Layer};
use crate::Object;
use crate::error::Result;
use crate::names::quoted;
use crate::piece::Cells;
use crate::rules::Label;

/// A thing at its place in a layer.
pub(crate) struct Placed {
    pub(crate) id: String,
    pub(crate) thing: Thing,
    pub(crate) position: DVec2,
    /// Clockwise in the editor. The thing is already turned by it.
    pub(crate) degrees: f64,
    /// Whether the points of its one shape are a path.
    pub(crate) is_path: bool,
}

impl Builder<'_> {
    pub(crate) fn object(&mut self, layer: &Layer, placed: Placed) -> Result<()> {
        let Placed { id, thing, degrees, .. } = &placed;
        let (label, position) = (&thing.label, layer.offset + placed.position);
        let scope = self.scope(layer, thing);
        let name = Some(&label.name).filter(|name| !name.is_empty()).map(|name| quoted(name));
        let (layer_name, name) = (quoted(&layer.label.name), name.unwrap_or_default());
        let place = format!("layer {layer_name}, object {} {name}", id.escape_debug());
        let first_piece = self.level.pieces.len();
        for body in self.bodies(thing, &scope, (place.trim_end(), Some(position)))? {
            let shapes = body.parts().filter_map(|part| part.shape(DVec2::ZERO, self.scale()));
            let Some(geometry) = geometry(shapes.collect()) else { continue };
            let shape = &body.members[0].label;
            let label = Label { properties: shape.properties.clone(), ..label.over(shape) };
            let collider = body.role.collider(geometry, self.point(position));
            self.add_piece(collider, layer, &label, Some(self.level.objects.len()), Cells::None)?;
        }
        self.offer_layer(layer, usize::from(thing.tile.is_some()));

        let whole = Figure { outline: Outline::rectangle(DVec2::ONE), transform: thing.frame };
        let (figure, outer) = match &thing.shapes[..] {
            [(_, figure)] if thing.tile.is_none() => (figure, thing.transform),
            _ => (&whole, DAffine2::IDENTITY),
        };
        let points = match &figure.outline {
            Outline::Polygon(points) | Outline::Polyline(points) if placed.is_path => &points[..],
            _ => &[],
        };
        self.shapes.spend(points.len() as u64 / 32)?;
        self.spend_on_text(thing.size() + layer.label.size())?;
        let transform = outer * figure.transform;
        let [low, high] = figure.bounds(outer).map(|corner| self.point(position + corner));
        self.level.objects.push(Object {
            id: id.clone(),
            name: label.name.to_string(),
            class: label.class.to_string(),
            tags: label.tag_list(),
            layer: layer.label.name.to_string(),
            properties: scope.properties,
            map: self.level.maps.len(),
            pieces: first_piece..self.level.pieces.len(),
            position: self.point(position),
            angle: (degrees.to_radians() * self.scale().y.signum()) as f32 + 0.0,
            bounds: Aabb::from_corners(low, high),
            points: points
                .iter()
                .map(|&at| self.point(position + transform.transform_point2(at)))
                .collect(),
            tile: thing.tile.clone(),
        });
        Ok(())
    }
}
