//! Compares users' names in any letter case, and quotes them in messages.

use std::cmp::Ordering;

const MAX_QUOTED_CHARS: usize = 60;

/// A message lists no more names than this.
pub(crate) const MAX_LISTED: usize = 64;

pub(crate) fn compare(a: &str, b: &str) -> Ordering {
    // Through upper case, so that "ß" meets "SS" and both Greek sigmas meet.
    a.chars().flat_map(char::to_uppercase).cmp(b.chars().flat_map(char::to_uppercase))
}

pub(crate) fn are_same(a: &str, b: &str) -> bool {
    compare(a, b).is_eq()
}

/// In quotes, on one line, and cut short if it is long.
pub(crate) fn quoted(name: &str) -> String {
    match name.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}…", &name[..end]),
        None => format!("{name:?}"),
    }
}

/// Joins names that are already [`quoted`].
pub(crate) fn listed(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut names: Vec<String> = names.into_iter().take(MAX_LISTED + 1).map(Into::into).collect();
    if names.len() > MAX_LISTED {
        names[MAX_LISTED] = "and more".to_owned();
    }
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}
