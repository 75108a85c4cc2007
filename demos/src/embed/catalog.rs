//! All that a web page can show.

use serde_json::{Value, json};

use crate::{Program, entries, lessons};

/// The name of each demo and lesson with what there is to say about it, as JSON.
#[must_use]
pub fn catalog() -> String {
    let describe = |(program, _, name): (&Program, usize, &str)| {
        let notes = lessons::notes(name);
        let lesson = notes.map(|(title, formula)| json!({ "title": title, "formula": formula }));
        json!({ "name": name, "program": program.name, "about": program.about, "lesson": lesson })
    };
    entries().map(describe).collect::<Value>().to_string()
}
