//! Objects, in a layer or on a tile, and their templates.

use std::rc::Rc;
use std::sync::Arc;

use math101_collide::glam::{DAffine2, DVec2};

use super::tileset::{TileRef, Tilesets};
use super::{Library, properties};
use crate::build::{Figure, Outline, Placed, Projection, Thing, turn};
use crate::document::{Node, point_from_text};
use crate::error::Result;
use crate::limits::MAX_NUMBER;
use crate::names::quoted;
use crate::rules::Label;

#[derive(Clone, Default)]
pub(super) struct TiledObject {
    label: Label,
    position: DVec2,
    size: DVec2,
    degrees: f64,
    form: Form,
    tile: Option<TileRef>,
}

#[derive(Clone, Default)]
enum Form {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Points(Outline),
}

impl Library<'_, '_> {
    /// The object in `node`, over its template.
    pub(super) fn object(&mut self, node: &Node<'_>, tilesets: &Tilesets) -> Result<TiledObject> {
        let mut read = || {
            let base = match &*node.text("template") {
                "" => TiledObject::default(),
                reference => TiledObject::clone(&*self.template(reference)?),
            };
            let side = |name: &str, base: f64| {
                Ok(node.number(name)?.filter(|&side| side != 0.0).unwrap_or(base))
            };
            Ok(TiledObject {
                label: properties::label(node)?.over(&base.label),
                position: node.pair("x", "y")?,
                size: DVec2::new(side("width", base.size.x)?, side("height", base.size.y)?),
                degrees: node.number("rotation")?.unwrap_or(base.degrees),
                form: form(node)?.unwrap_or(base.form),
                tile: tilesets.find(node.bits("gid")?.unwrap_or(0))?.or(base.tile),
            })
        };
        read().map_err(|error| {
            let id: String = node.text("id").escape_debug().take(20).collect();
            node.locate(error).within(format!("object {id}").trim_end())
        })
    }

    fn template(&mut self, reference: &str) -> Result<Rc<TiledObject>> {
        let path = self.files.resolve(reference);
        if let Some(template) = self.cache.templates.get(&path) {
            return Ok(template.clone());
        }
        let template = self.open(&path, "template", |library, root| {
            let tilesets =
                Tilesets::read(library, Box::new(root.child("tileset")?.map(Ok).into_iter()))?;
            let object = root.child("object")?;
            let object = object
                .ok_or_else(|| root.error("this is used as a template, but has no object"))?;
            library.object(&object, &tilesets).map(Rc::new)
        })?;
        self.cache.templates.insert(path, template.clone());
        Ok(template)
    }
}

fn form(node: &Node<'_>) -> Result<Option<Form>> {
    let flags = [("ellipse", Form::Ellipse), ("capsule", Form::Capsule), ("point", Form::Point)];
    let is_text = node.has("text") || node.element("text").is_some();
    Ok(match (points(node, "polygon")?, points(node, "polyline")?) {
        (Some(points), _) => Some(Form::Points(Outline::Polygon(points))),
        (_, Some(points)) => Some(Form::Points(Outline::Polyline(points))),
        _ if is_text => Some(Form::Text),
        _ => flags.into_iter().find(|flag| node.flag(flag.0)).map(|flag| flag.1),
    })
}

fn points(node: &Node<'_>, name: &str) -> Result<Option<Arc<[DVec2]>>> {
    if node.has(name) {
        return node
            .objects(name)?
            .map(|point| point?.pair("x", "y"))
            .collect::<Result<_>>()
            .map(Some);
    }
    let Some(element) = node.element(name) else { return Ok(None) };
    let point = |text: &str| {
        point_from_text(text).ok_or_else(|| {
            element.error(format!(
                "the point {} is not two numbers of up to {MAX_NUMBER}",
                quoted(text)
            ))
        })
    };
    element.text("points").split_whitespace().map(point).collect::<Result<_>>().map(Some)
}

impl TiledObject {
    /// `None` for a point, text or a tile.
    fn outline(&self) -> Option<Outline> {
        match &self.form {
            _ if self.tile.is_some() => None,
            Form::Rectangle => Outline::sized(self.size, Outline::rectangle),
            Form::Ellipse => Outline::sized(self.size, Outline::Ellipse),
            Form::Capsule => Outline::sized(self.size, Outline::Capsule),
            Form::Points(outline) => Some(outline.clone()),
            Form::Point | Form::Text => None,
        }
    }

    /// As one of a tile's shapes, in the pixels of its picture. It is turned after the projection.
    pub(super) fn on_tile(self, projection: DAffine2) -> Option<(Label, Figure)> {
        let linear = turn(self.degrees) * projection.matrix2;
        let transform =
            DAffine2::from_mat2_translation(linear, projection.transform_point2(self.position));
        Some((self.label.clone(), Figure { outline: self.outline()?, transform }))
    }

    /// As an object in a layer. Tiles and text are not projected, but stand upright.
    pub(super) fn placed(self, id: String, projection: &Projection) -> Placed {
        let turn = DAffine2::from_mat2(turn(self.degrees));
        let thing = if let Some(tile) = &self.tile {
            let size = DVec2::select(self.size.cmpeq(DVec2::ZERO), tile.size(), self.size);
            let thing = tile.drawn(-tile.alignment(projection) * size, size, projection);
            let label = self.label.over(&thing.label);
            Thing { label, transform: turn * thing.transform, frame: turn * thing.frame, ..thing }
        } else if let Some(outline) = self.outline() {
            let [low, high] = Figure::new(outline.clone()).bounds(DAffine2::IDENTITY);
            let own_box = DAffine2::from_translation(low) * DAffine2::from_scale(high - low);
            let transform = DAffine2::from_mat2(projection.objects.matrix2);
            Thing {
                label: self.label,
                shapes: [(Label::default(), Figure { outline, transform })].into(),
                transform: turn,
                frame: turn * transform * own_box,
                ..Thing::default()
            }
        } else {
            let size = if matches!(self.form, Form::Text) { self.size } else { DVec2::ZERO };
            let frame = turn * DAffine2::from_scale(size);
            Thing { label: self.label, transform: turn, frame, ..Thing::default() }
        };
        Placed {
            id,
            is_path: matches!(self.form, Form::Points(_)) && self.tile.is_none(),
            thing,
            position: projection.objects.transform_point2(self.position),
            degrees: self.degrees,
        }
    }
}
