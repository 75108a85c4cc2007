//! Runs the examples of the pages that need an engine.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/other-engines.md")]
mod other_engines {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod bevy_page {}

#[cfg(doctest)]
#[doc = include_str!("../../../crates/math101-bevy/README.md")]
mod bevy_readme {}
