//! Warnings about a level as a whole, each with the rule that would help.

use super::{Builder, Layer};
use crate::WarningKind;
use crate::names::quoted;

/// Layers that have such a word in their name are likely meant to be solid.
const SOLID_WORDS: [&str; 7] = ["colli", "solid", "wall", "ground", "terrain", "platform", "block"];

#[derive(Default)]
pub(super) struct Advice {
    has_solid: bool,
    has_solid_tile: bool,
    /// The layer that a rule is most likely missing for, and how likely.
    likeliest_layer: Option<((bool, usize), String)>,
}

impl Advice {
    pub(super) const fn note_solid(&mut self, is_tile: bool) {
        self.has_solid = true;
        self.has_solid_tile |= is_tile;
    }
}

impl Builder<'_> {
    /// Notes that `layer` has `count` tiles which could be made blocks.
    pub(crate) fn offer_layer(&mut self, layer: &Layer, count: usize) {
        if self.advice.has_solid_tile || count == 0 {
            return;
        }
        let name = layer.label.name.to_lowercase().replace("background", "");
        let rank = (SOLID_WORDS.iter().any(|word| name.contains(word)), count);
        if self.advice.likeliest_layer.as_ref().is_none_or(|best| rank > best.0) {
            self.advice.likeliest_layer = Some((rank, quoted(&layer.label.name)));
        }
    }

    /// For a layer that has a collider.
    pub(super) fn check_parallax(&mut self, layer: &Layer) {
        if layer.has_parallax && !self.matcher.is_named(&layer.scope) {
            let name = quoted(&layer.label.name);
            let text = format!(
                "layer {name}: it has parallax, so its colliders do not stay under its picture; \
                 `.layer({name}, Meaning::IGNORED)` leaves them out"
            );
            self.warn_in_map(WarningKind::Parallax, text);
        }
    }

    pub(super) fn advise(&mut self) {
        let unused = self.matcher.complaints().map(|text| (WarningKind::UnusedRule, text));
        let stacked = self.stacked().map(|text| (WarningKind::StackedMaps, text));
        let all: Vec<_> = unused.chain(stacked).chain(self.lack_of_solids()).collect();
        all.into_iter().for_each(|(kind, text)| self.warn(kind, text));
    }

    fn stacked(&self) -> Option<String> {
        self.level.maps.windows(2).find_map(|pair| {
            let (what, one) = match (&pair[0], &pair[1]) {
                (a, _) if self.rules.is_at_origin => ("at the origin", &a.name),
                (a, b) if a.world != b.world => ("from several worlds", &a.world),
                (a, b) if a.depth != b.depth => ("at several depths", &a.name),
                _ => return None,
            };
            Some(format!(
                "levels are loaded {what}, and may lie on each other; choose with `.level({})`, \
                 or by each piece's `map`",
                quoted(one)
            ))
        })
    }

    fn lack_of_solids(&self) -> Option<(WarningKind, String)> {
        let blocks = self.advice.likeliest_layer.as_ref().map(|(_, layer)| {
            format!(
                "`Rules::default().layer({layer}, Meaning::BLOCK)` makes a block of each tile in \
                 that layer"
            )
        });
        if self.advice.has_solid {
            let is_meant = self.advice.has_solid_tile || self.matcher.has_layer_rule();
            let text = format!(
                "only objects are solid, and no tile is: {}",
                blocks.filter(|_| !is_meant)?
            );
            return Some((WarningKind::NoSolidTiles, text));
        }
        let solids = self.level.objects.first().map(|object| {
            format!(
                "`Rules::default().layer({}, Meaning::SOLID)` makes a solid of each thing with a \
                 size in that layer",
                quoted(&object.layer)
            )
        });
        let advice =
            blocks.or(solids).unwrap_or("the level has no tiles and no objects".to_owned());
        Some((WarningKind::NothingSolid, format!("nothing is solid: {advice}")))
    }
}
