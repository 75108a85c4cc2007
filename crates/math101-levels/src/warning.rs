use std::fmt;

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A polygon crosses itself or has no area, so it has no collider.
    BadShape,
    /// The property `sensor` or `one_way` has a value that means nothing.
    BadProperty,
    /// A rule matches nothing, or only tiles that have no shapes.
    UnusedRule,
    /// Nothing in the level is solid. The text suggests a rule.
    NothingSolid,
    /// Some objects are solid but no tile is, and no rule names a layer. The text suggests one.
    NoSolidTiles,
    /// A layer with colliders scrolls at its own speed, so they drift from its picture.
    Parallax,
    /// A world names a map that is not there.
    MissingMap,
    /// Several worlds or depths were loaded, or several maps at the origin, so they may lie on each other.
    StackedMaps,
}

/// Something in a level that is probably not as meant, but did not stop it from loading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What it is about.
    pub kind: WarningKind,
    /// Where it is, and what to do. Printing the warning prints this.
    pub text: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
