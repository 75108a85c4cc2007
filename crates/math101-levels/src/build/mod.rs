//! Turns what either reader finds into colliders.
//!
//! A reader describes each tile or object as a [`Thing`], in the editor's pixels with y down and in
//! `f64`. The rules make [bodies](body::Body) of convex parts from it. Only the last step scales
//! and rounds, so that shapes which meet in the editor still meet.

mod advice;
mod area;
mod body;
mod figure;
mod kinds;
mod objects;
mod part;
mod projection;
mod tiles;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;

use advice::Advice;
pub(crate) use area::{Area, clusters};
pub(crate) use body::Thing;
pub(crate) use figure::{Figure, Outline, turn};
use math101_collide::glam::DVec2;
use math101_collide::{Aabb, Collider, Vec2};
pub(crate) use objects::Placed;
pub(crate) use projection::{Flips, Projection, Stagger, about};
pub(crate) use tiles::{Stamp, Tiles};

use crate::error::{ErrorKind, LevelError, Result};
use crate::limits::{Budget, PIECE_WEIGHT};
use crate::names::{are_same, listed, quoted};
use crate::piece::Cells;
use crate::rules::{Label, Matcher, Scope};
use crate::{Level, Map, Piece, Properties, Rules, Warning, WarningKind};

pub(crate) struct Builder<'r> {
    pub(crate) rules: &'r Rules,
    pub(crate) matcher: Matcher<'r>,
    level: Level,
    pub(crate) cells: Budget,
    shapes: Budget,
    /// The current map, for warnings.
    place: String,
    /// Where its origin is, in the world's pixels.
    origin: DVec2,
    warned: BTreeSet<String>,
    advice: Advice,
}

/// A layer or a group, with all that it inherits.
#[derive(Clone, Default)]
pub(crate) struct Layer {
    label: Label,
    scope: Scope,
    /// From its map's origin.
    pub(crate) offset: DVec2,
    has_parallax: bool,
}

impl<'r> Builder<'r> {
    pub(crate) fn new(rules: &'r Rules) -> Result<Self> {
        if !(1e-6..=1e6).contains(&rules.scale) {
            let cause = format!(
                "the scale is {}, but must be from 0.000001 to 1000000; for y up, call `Rules::y_up`",
                rules.scale
            );
            return Err(LevelError::new(ErrorKind::BadRules, cause));
        }
        for tile in rules.list.iter().filter_map(|rule| rule.meaning.tile) {
            Outline::of_tile(tile)?;
        }
        Ok(Self {
            rules,
            matcher: Matcher::new(&rules.list),
            level: Level::default(),
            cells: Budget::CELLS,
            shapes: Budget::SHAPES,
            place: String::new(),
            origin: DVec2::ZERO,
            warned: BTreeSet::new(),
            advice: Advice::default(),
        })
    }

    /// Whether the rules want each of `maps`, which is known by any of its names. An error lists
    /// only the first two of those.
    pub(crate) fn choose<const N: usize>(&self, maps: &[[&str; N]]) -> Result<Vec<bool>> {
        let is_called = |map: &[&str; N], name: &str| map.iter().any(|own| are_same(own, name));
        let wanted = &self.rules.levels;
        if let Some(name) = wanted.iter().find(|name| !maps.iter().any(|map| is_called(map, name)))
        {
            let names =
                maps.iter().flat_map(|map| map.iter().take(2)).filter(|own| !own.is_empty());
            let names = listed(names.map(|own| quoted(own)).collect::<BTreeSet<_>>());
            let cause = format!("there is no level {}; the names are: {names}", quoted(name));
            return Err(LevelError::new(ErrorKind::BadRules, cause));
        }
        let is_wanted = |map| wanted.is_empty() || wanted.iter().any(|name| is_called(map, name));
        Ok(maps.iter().map(is_wanted).collect())
    }

    /// Starts a map at `origin` in the world. [`end_map`](Self::end_map) must follow.
    pub(crate) fn begin_map(&mut self, file: &Path, level: Option<&str>, origin: DVec2) {
        let level = level.map(|name| format!(", level {}", quoted(name)));
        self.place = format!("{}{}", file.display(), level.unwrap_or_default());
        self.origin = if self.rules.is_at_origin { DVec2::ZERO } else { origin };
    }

    /// `corners` are those of the box round its cells, in its own pixels.
    pub(crate) fn end_map(
        &mut self,
        [name, world]: [&str; 2],
        depth: i32,
        corners: [DVec2; 2],
        cell_size: DVec2,
        properties: Properties,
    ) -> Result<()> {
        self.shapes.spend(1)?;
        self.spend_on_text(name.len() + world.len())?;
        self.level.maps.push(Map {
            name: name.to_owned(),
            world: world.to_owned(),
            depth,
            bounds: Aabb::from_corners(self.point(corners[0]), self.point(corners[1])),
            cell_size: (cell_size * self.scale().x).as_vec2(),
            properties,
        });
        Ok(())
    }

    /// A layer or a group in `group`.
    pub(crate) fn layer(
        &mut self,
        group: &Layer,
        label: Label,
        offset: DVec2,
        has_parallax: bool,
    ) -> Result<Layer> {
        self.shapes.spend(1)?;
        Ok(Layer {
            scope: self.matcher.layer(&group.scope, &label),
            label,
            offset: group.offset + offset,
            has_parallax: group.has_parallax || has_parallax,
        })
    }

    /// A point of the current map, in the level's units.
    pub(crate) fn point(&self, pixel: DVec2) -> Vec2 {
        // Adding zero turns -0 into 0.
        ((self.origin + pixel) * self.scale()).as_vec2() + 0.0
    }

    /// From pixels to the level's units. Its y is negative for y up.
    fn scale(&self) -> DVec2 {
        DVec2::new(1.0, if self.rules.is_y_up { -1.0 } else { 1.0 }) * f64::from(self.rules.scale)
    }

    pub(crate) fn warn(&mut self, kind: WarningKind, text: String) {
        if self.warned.insert(text.clone()) {
            self.level.warnings.push(Warning { kind, text });
        }
    }

    fn warn_in_map(&mut self, kind: WarningKind, text: impl Display) {
        self.warn(kind, format!("{}, {text}", self.place));
    }

    /// For text that is copied, since a template can give one long name to many objects.
    fn spend_on_text(&mut self, bytes: usize) -> Result<()> {
        self.shapes.spend(bytes as u64 / 256)
    }

    fn add_piece(
        &mut self,
        collider: Collider,
        layer: &Layer,
        label: &Label,
        object: Option<usize>,
        cells: Cells,
    ) -> Result<()> {
        self.shapes.spend(PIECE_WEIGHT)?;
        self.spend_on_text(label.size() + layer.label.size())?;
        self.check_parallax(layer);
        self.level.pieces.push(Piece {
            collider,
            name: label.name.to_string(),
            class: label.class.to_string(),
            layer: layer.label.name.to_string(),
            properties: label.properties.clone(),
            map: self.level.maps.len(),
            object,
            cells,
        });
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Level {
        self.advise();
        self.level
    }
}
