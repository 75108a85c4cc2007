//! Finds the rules for each thing, and remembers which were never of use.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Kind, Meaning, Rule, Selector};
use crate::names::{MAX_LISTED, are_same, listed, quoted};
use crate::properties::{Properties, Value};

/// What rules can know a layer, an object, a tile or a shape by.
#[derive(Clone, Default)]
pub(crate) struct Label {
    pub(crate) name: Arc<str>,
    pub(crate) class: Arc<str>,
    pub(crate) tags: Arc<[Arc<str>]>,
    pub(crate) properties: Properties,
    /// For a cell of an IntGrid.
    pub(crate) value: Option<u32>,
}

impl Label {
    pub(crate) fn tag_list(&self) -> Vec<String> {
        self.tags.iter().map(ToString::to_string).collect()
    }

    /// What its texts take up once they are copied, in bytes.
    pub(crate) fn size(&self) -> usize {
        let texts = [&self.name, &self.class].into_iter().chain(&*self.tags);
        texts.map(|text| size_of::<String>() + text.len()).sum()
    }

    /// This label, with what it lacks taken from `base`.
    pub(crate) fn over(&self, base: &Self) -> Self {
        let either = |own: &Arc<str>, base| Arc::clone(if own.is_empty() { base } else { own });
        Self {
            name: either(&self.name, &base.name),
            class: either(&self.class, &base.class),
            properties: self.properties.over(&base.properties),
            ..base.clone()
        }
    }
}

/// The rules and properties that reach something, from it and from all that it is in.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    /// Indices of rules, sorted, each with whether it matched a layer and not a thing.
    matches: Vec<(usize, bool)>,
    layer: Arc<str>,
    pub(crate) properties: Properties,
}

pub(crate) struct Matcher<'r> {
    rules: &'r [Rule],
    has_matched: Vec<bool>,
    /// Whether a rule has been part of a collider's meaning.
    has_made: Vec<bool>,
    /// Some of the names that each kind of rule could have matched.
    seen: BTreeMap<Selector, BTreeSet<String>>,
}

impl<'r> Matcher<'r> {
    pub(crate) fn new(rules: &'r [Rule]) -> Self {
        let selectors = rules.iter().flat_map(|rule| [rule.selector, Selector::Layer]);
        let seen = selectors.map(|selector| (selector, BTreeSet::new())).collect();
        let none = vec![false; rules.len()];
        Self { rules, has_matched: none.clone(), has_made: none, seen }
    }

    pub(crate) fn layer(&mut self, group: &Scope, label: &Label) -> Scope {
        let scope = Scope { layer: label.name.clone(), ..group.clone() };
        self.narrow(scope, label, true)
    }

    /// For an object, a tile or a shape.
    pub(crate) fn thing(&mut self, outer: &Scope, label: &Label) -> Scope {
        self.narrow(outer.clone(), label, false)
    }

    fn narrow(&mut self, mut scope: Scope, label: &Label, is_layer: bool) -> Scope {
        let number = label.value.map(|value| value.to_string());
        for (&selector, seen) in &mut self.seen {
            let names = names(selector, label, number.as_deref(), is_layer);
            for name in names.filter(|name| !name.is_empty()) {
                if seen.len() > MAX_LISTED {
                    break;
                }
                seen.insert(quoted(name));
            }
        }
        scope.properties = label.properties.over(&scope.properties);
        // A nearer `false` overrides a layer's `true`, so these rules are matched afresh.
        scope.matches.retain(|&(index, _)| self.rules[index].selector != Selector::Property);
        for (index, rule) in self.rules.iter().enumerate() {
            let is_match = match rule.selector {
                Selector::All => is_layer,
                Selector::Property => scope.properties.get(&rule.name).is_some_and(Value::is_true),
                selector => names(selector, label, number.as_deref(), is_layer)
                    .any(|name| are_same(name, &rule.name)),
            };
            if is_match
                && rule.only_in_layer.as_ref().is_none_or(|name| are_same(name, &scope.layer))
            {
                self.has_matched[index] = true;
                scope.matches.push((index, is_layer));
            }
        }
        scope.matches.sort_unstable();
        scope.matches.dedup();
        scope
    }

    pub(crate) fn meaning(&self, scope: &Scope) -> Meaning {
        let meanings = scope.matches.iter().map(|&(index, _)| self.rules[index].meaning);
        meanings.fold(Meaning::UNCHANGED, Meaning::then)
    }

    /// Whether a rule for the thing itself, and not just for its layer, asks for a collider.
    pub(crate) fn is_singled_out(&self, scope: &Scope) -> bool {
        scope.matches.iter().any(|&(index, is_layer)| !is_layer && self.asks_for_collider(index))
    }

    /// Whether a rule names this layer, or a group that it is in.
    pub(crate) fn is_named(&self, scope: &Scope) -> bool {
        scope.matches.iter().any(|&(index, _)| self.rules[index].selector != Selector::All)
    }

    fn asks_for_collider(&self, index: usize) -> bool {
        let Meaning { kind, tile, .. } = self.rules[index].meaning;
        kind.map_or(tile.is_some(), |kind| kind != Kind::Ignored)
    }

    /// Notes that something in `scope` had a shape, whether a later rule ignored it or not.
    pub(crate) fn credit(&mut self, scope: &Scope) {
        scope.matches.iter().for_each(|&(index, _)| self.has_made[index] = true);
    }

    /// Takes a thing that the project defines as in use, in a layer of this name.
    pub(crate) fn declare(&mut self, layer: &Arc<str>, label: &Label) {
        let scope = self.thing(&Scope { layer: layer.clone(), ..Scope::default() }, label);
        self.credit(&scope);
    }

    /// Whether any rule is for a layer.
    pub(crate) fn has_layer_rule(&self) -> bool {
        self.rules.iter().any(|rule| rule.selector == Selector::Layer)
    }

    /// A sentence for each rule that was of no use.
    pub(crate) fn complaints(&self) -> impl Iterator<Item = String> {
        self.rules.iter().enumerate().filter_map(|(index, rule)| {
            let (one, many) = match rule.selector {
                Selector::All => return None,
                Selector::Layer => ("layer", "layers"),
                Selector::Class => ("class", "classes"),
                Selector::Name => ("name", "names"),
                Selector::Value => ("IntGrid value", "values"),
                Selector::Tag => ("tag", "tags"),
                Selector::Property => ("property", "properties"),
            };
            let layer =
                rule.only_in_layer.as_ref().map(|name| format!(" in layer {}", quoted(name)));
            let which =
                format!("the rule for {one} {}{}", quoted(&rule.name), layer.unwrap_or_default());
            if !self.has_matched[index] {
                let lacks = |layer: &String| {
                    !self.seen[&Selector::Layer].iter().any(|seen| are_same(seen, &quoted(layer)))
                };
                let (selector, many) = match &rule.only_in_layer {
                    Some(layer) if lacks(layer) => (Selector::Layer, "layers"),
                    _ => (rule.selector, many),
                };
                let how = if selector == Selector::Property {
                    "finds it true nowhere"
                } else {
                    "matches nothing"
                };
                return Some(format!(
                    "{which} {how}; the {many} in use are: {}",
                    listed(&self.seen[&selector])
                ));
            }
            (self.asks_for_collider(index) && !self.has_made[index]).then(|| {
                format!(
                    "{which} makes no collider, since nothing that it matches has a shape; \
                     `Meaning::BLOCK` gives each tile its whole cell"
                )
            })
        })
    }
}

/// The names that a rule with `selector` knows `label` by. `number` is its IntGrid value.
fn names<'l>(
    selector: Selector,
    label: &'l Label,
    number: Option<&'l str>,
    is_layer: bool,
) -> Box<dyn Iterator<Item = &'l str> + 'l> {
    let (name, class) = (&*label.name, &*label.class);
    match (selector, number) {
        (Selector::Layer, _) if is_layer => Box::new([name].into_iter()),
        (Selector::Name, _) if !is_layer => Box::new([name].into_iter()),
        (Selector::Class, _) => Box::new([class].into_iter()),
        (Selector::Value, Some(number)) => Box::new([number, name, class].into_iter()),
        (Selector::Tag, _) => Box::new(label.tags.iter().map(|tag| &**tag)),
        (Selector::Property, _) => Box::new(label.properties.entries().map(|entry| entry.0)),
        _ => Box::new([].into_iter()),
    }
}
