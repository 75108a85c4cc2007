//! Applies the rules and the properties to one tile or object.

use std::sync::Arc;

use math101_collide::glam::{DAffine2, DVec2};
use math101_collide::{Collider, Geometry, Tile, Vec2};

use super::figure::{Figure, Flaw, Outline};
use super::part::{Part, crowding};
use super::{Builder, Layer};
use crate::error::Result;
use crate::names::quoted;
use crate::rules::{Kind, Label, Meaning, Scope};
use crate::{EditorTile, Properties, Value, WarningKind};

const UP: DVec2 = DVec2::NEG_Y;

/// A tile or an object as its editor draws it: in pixels from its cell's corner, or from its
/// position.
#[derive(Clone, Default)]
pub(crate) struct Thing {
    pub(crate) label: Label,
    pub(crate) shapes: Arc<[(Label, Figure)]>,
    /// Moves, scales, turns and flips the shapes.
    pub(crate) transform: DAffine2,
    /// From the unit square to the border of the tile that the shapes were drawn on.
    pub(crate) border: Option<DAffine2>,
    /// From the unit square to its cell or its box, which a rule's tile is stretched over.
    pub(crate) frame: DAffine2,
    /// A whole block, where that is not the whole frame.
    pub(crate) block: Option<Outline>,
    /// What [`Meaning::auto_flip`] does to it.
    pub(crate) auto_flip: DAffine2,
    /// Whether it has no collider until a rule or a property says so.
    pub(crate) needs_rule: bool,
    /// Its tileset, id and flips.
    pub(crate) tile: Option<EditorTile>,
}

/// What all parts of one collider have in common.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Role {
    pub(super) is_sensor: bool,
    pub(super) layers: Option<(u32, u32)>,
    /// In the level's coordinates.
    pub(super) one_way: Option<Vec2>,
    pub(super) is_separate: bool,
}

/// The shapes of a thing that have one role.
pub(super) struct Body {
    pub(super) role: Role,
    /// Never empty.
    pub(super) members: Vec<Member>,
    /// How many shapes the overlaps among its parts count as.
    pub(super) crowding: u64,
}

pub(super) struct Member {
    /// The shape's own name and class, with all properties that reach it.
    pub(super) label: Label,
    /// The rule's tile that stands in for the shape.
    pub(super) tile: Option<Tile>,
    pub(super) parts: Vec<Part>,
}

impl Role {
    /// The role of the grid that holds such a tile. Each tile has its own one-way direction.
    pub(super) const fn of_grid(self) -> Self {
        Self { one_way: None, ..self }
    }

    pub(super) fn collider(self, geometry: impl Into<Geometry>, position: Vec2) -> Collider {
        let mut collider = Collider::new(geometry).at(position);
        if let Some((member_bits, mask_bits)) = self.layers {
            collider = collider.layers(member_bits, mask_bits);
        }
        if let Some(direction) = self.one_way {
            collider = collider.one_way(direction);
        }
        if self.is_sensor { collider.sensor() } else { collider }
    }
}

impl Body {
    pub(super) fn parts(&self) -> impl Iterator<Item = &Part> + Clone {
        self.members.iter().flat_map(|member| &member.parts)
    }
}

impl Builder<'_> {
    /// `scope` is the thing's own. A warning calls it `place`, and has its `position` if it has one.
    pub(super) fn bodies(
        &mut self,
        thing: &Thing,
        scope: &Scope,
        (place, position): (&str, Option<DVec2>),
    ) -> Result<Vec<Body>> {
        self.shapes.spend(thing.shapes.len().max(1) as u64)?;
        let shapes = thing.shapes.iter().map(|(label, figure)| (label.clone(), Some(figure)));
        let mut bodies: Vec<Body> = Vec::new();
        for (label, figure) in shapes.chain(thing.shapes.is_empty().then(Default::default)) {
            let scope = self.matcher.thing(scope, &label);
            let mut meaning = self.matcher.meaning(&scope);
            if figure.is_none() {
                let is_wanted =
                    self.matcher.is_singled_out(&scope) || has_role(&thing.label.properties);
                meaning.tile = meaning.tile.or(is_wanted.then_some(Tile::SOLID));
                if meaning.tile.is_none() || thing.frame.matrix2.determinant() == 0.0 {
                    continue;
                }
            }
            self.matcher.credit(&scope);
            let is_off = thing.needs_rule
                && (meaning.kind, meaning.tile) == (None, None)
                && !has_role(&scope.properties);
            if is_off || meaning.kind == Some(Kind::Ignored) {
                continue;
            }
            self.check_flags(&scope.properties, place);
            let flip = if meaning.has_auto_flip { thing.auto_flip } else { DAffine2::IDENTITY };
            let role = self.role(meaning, &scope.properties, flip * thing.transform);
            let body = bodies.iter().position(|body| body.role == role);
            let is_twice = |member: &Member| member.tile == meaning.tile;
            if meaning.tile.is_some()
                && body.is_some_and(|at| bodies[at].members.iter().any(is_twice))
            {
                continue;
            }

            let parts = match (meaning.tile, figure) {
                (Some(tile), _) => self.stretched(tile, thing, flip)?,
                (None, Some(figure)) => {
                    figure.parts(thing.transform, thing.border, &mut self.shapes)?
                }
                (None, None) => continue,
            };
            let parts = match parts {
                Ok(parts) => parts,
                Err(flaw) => {
                    self.warn_of(&flaw, place, position);
                    continue;
                }
            };
            self.shapes.spend(parts.len().saturating_sub(1) as u64)?;
            if !role.is_sensor && !parts.is_empty() {
                self.advice.note_solid(thing.tile.is_some());
            }
            let label = Label { properties: scope.properties, ..label };
            let member = Member { label, tile: meaning.tile, parts };
            match body {
                Some(at) => bodies[at].members.push(member),
                None => bodies.push(Body { role, members: vec![member], crowding: 0 }),
            }
        }
        for body in &mut bodies {
            body.crowding =
                crowding(body.members.iter().map(|member| &member.parts[..]), self.shapes.left());
            self.shapes.spend(body.crowding)?;
        }
        Ok(bodies)
    }

    pub(super) fn scope(&mut self, layer: &Layer, thing: &Thing) -> Scope {
        self.matcher.thing(&layer.scope, &thing.label)
    }

    fn stretched(
        &mut self,
        tile: Tile,
        thing: &Thing,
        flip: DAffine2,
    ) -> Result<std::result::Result<Vec<Part>, Flaw>> {
        let Some(outline) = Outline::of_tile(tile)? else { return Ok(Ok(Vec::new())) };
        let is_whole = tile.one_way(Vec2::Y).with_tag(0) == Tile::SOLID.one_way(Vec2::Y);
        let figure = match &thing.block {
            Some(block) if is_whole => Figure::new(block.clone()),
            _ => Figure { outline, transform: thing.frame },
        };
        figure.parts(flip, None, &mut self.shapes)
    }

    /// `transform` turns and flips the one-way direction.
    fn role(&self, meaning: Meaning, properties: &Properties, transform: DAffine2) -> Role {
        let of_tile = meaning.tile.and_then(|tile| tile.one_way_direction());
        let of_rule = of_tile.map(|direction| direction.as_dvec2() * DVec2::new(1.0, -1.0));
        let of_rule = of_rule.or((meaning.kind == Some(Kind::OneWay)).then_some(UP));
        let place = |direction: DVec2| {
            let turned = transform.transform_vector2(direction).normalize_or(direction);
            (turned * self.scale().signum()).as_vec2() + 0.0
        };
        Role {
            is_sensor: properties
                .get("sensor")
                .map_or(meaning.kind == Some(Kind::Sensor), Value::is_true),
            layers: meaning.layers,
            is_separate: meaning.is_separate,
            one_way: one_way(properties).unwrap_or(of_rule).map(place),
        }
    }

    /// A misspelt direction would otherwise make a platform solid, with no word of it.
    fn check_flags(&mut self, properties: &Properties, place: &str) {
        let is_unknown = |value: &&Value| value.as_flag().is_none();
        let sensor = properties.get("sensor").filter(is_unknown).map(|value| ("sensor", value, ""));
        let way = one_way_value(properties)
            .filter(|value| is_unknown(value) && direction(value).is_none());
        for (name, value, others) in
            sensor.into_iter().chain(way.map(|way| ("one_way", way, "up, down, left, right, ")))
        {
            let value = value.as_str().map_or("of another type".to_owned(), quoted);
            let text = format!(
                "{place}: `{name}` is {value}, so it counts as false; it must be {others}true or false"
            );
            self.warn_in_map(WarningKind::BadProperty, text);
        }
    }

    fn warn_of(&mut self, flaw: &Flaw, place: &str, position: Option<DVec2>) {
        let what = match flaw {
            Flaw::Crossing(point) => {
                let pixel = position.map(|position| (position + *point).round() + 0.0);
                let at = pixel.map(|DVec2 { x, y }| format!(" at pixel ({x}, {y})"));
                format!("a polygon crosses itself{}", at.unwrap_or_default())
            }
            Flaw::NoArea => "a polygon has no area".to_owned(),
            Flaw::NoLength => "a polyline has no length".to_owned(),
        };
        self.warn_in_map(WarningKind::BadShape, format!("{place}: {what}, so it has no collider"));
    }
}

/// Whether they make something a sensor or a platform.
fn has_role(properties: &Properties) -> bool {
    properties.get("sensor").is_some_and(Value::is_true) || one_way(properties).flatten().is_some()
}

/// The direction that the property `one_way` gives, if there is such a property.
fn one_way(properties: &Properties) -> Option<Option<DVec2>> {
    one_way_value(properties).map(direction)
}

fn one_way_value(properties: &Properties) -> Option<&Value> {
    ["one_way", "oneway", "one-way"].iter().find_map(|name| properties.get(name))
}

fn direction(value: &Value) -> Option<DVec2> {
    let named = [("up", UP), ("down", -UP), ("left", DVec2::NEG_X), ("right", DVec2::X)];
    let is_named = |name: &str| value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(name));
    let named = named.into_iter().find(|way| is_named(way.0)).map(|way| way.1);
    named.or(value.is_true().then_some(UP))
}

impl Thing {
    /// What its texts take up once they are copied, in bytes.
    pub(super) fn size(&self) -> usize {
        self.label.size()
            + self.tile.as_ref().map_or(0, |tile| tile.tileset.len() + tile.class.len())
    }

    /// What the editor knows of it and of one of its shapes, which has `label`.
    pub(super) fn editor_tile(&self, label: &Label) -> EditorTile {
        EditorTile {
            name: self.label.name.to_string(),
            class: self.label.class.to_string(),
            shape_name: label.name.to_string(),
            shape_class: label.class.to_string(),
            tags: self.label.tag_list(),
            properties: label.properties.clone(),
            ..self.tile.clone().unwrap_or_default()
        }
    }
}
