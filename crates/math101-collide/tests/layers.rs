//! Holds the source to the layers of `docs/ARCHITECTURE.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the lowest up. Modules that share a layer do not use each other.
const LAYERS: [&[&str]; 7] = [
    &["math"],
    &["broad", "convex"],
    &["polygon"],
    &["composite"],
    &["query"],
    &["world"],
    &["mover"],
];

/// The code of each module by its path, without comments. `lib.rs` and unit tests are left out.
fn modules() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut modules, mut pending) = (BTreeMap::new(), vec![root.clone()]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if !(path.ends_with("lib.rs") || path.ends_with("tests.rs")) {
            let relative = path.strip_prefix(&root).unwrap().with_extension("");
            let names = relative.iter().map(|name| name.to_str().unwrap());
            let name = names.filter(|&name| name != "mod").collect::<Vec<_>>().join("::");
            let source = fs::read_to_string(path).unwrap();
            let code = source.lines().map(|line| line.split("//").next().unwrap());
            modules.insert(name, code.collect::<Vec<_>>().join("\n"));
        }
    }
    modules
}

/// The paths in `code` that start with `crate` or `super`, from the crate's root.
fn paths(module: &str, code: &str) -> Vec<String> {
    let code = code.replace("pub(crate)", "").replace("pub(super)", "");
    // A list in braces stands for one path for each name in it.
    let expand = |statement: &str| match statement.split_once("::{") {
        Some((start, list)) => {
            list.split(',').map(|name| format!("{start}::{} ", name.trim())).collect()
        }
        None => statement.to_owned(),
    };
    let code = code.split(';').map(expand).collect::<Vec<String>>().join(" ");
    let words = code.split(|letter: char| !(letter.is_alphanumeric() || "_:".contains(letter)));
    let resolve = |word: &str| {
        let mut path: Vec<&str> = module.split("::").collect();
        for name in word.split("::") {
            match name {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                _ => path.push(name),
            }
        }
        path.join("::")
    };
    words
        .filter(|word| word.starts_with("crate::") || word.starts_with("super::"))
        .map(resolve)
        .collect()
}

fn is_within(path: &str, module: &str) -> bool {
    path == module || path.starts_with(&format!("{module}::"))
}

/// `None` for a name that `lib.rs` re-exports.
fn layer(path: &str) -> Option<usize> {
    LAYERS.iter().position(|modules| modules.iter().any(|module| is_within(path, module)))
}

#[test]
fn imports_go_downwards_and_name_their_module() {
    let mut downwards = 0;
    for (module, code) in &modules() {
        let own = layer(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        let top = module.split("::").next().unwrap();
        for path in paths(module, code).iter().filter(|path| !is_within(path, top)) {
            assert!(layer(path).is_some_and(|used| used < own), "{module} uses crate::{path}");
            downwards += 1;
        }
    }
    assert!(downwards > 100, "only {downwards} imports were found");
}

/// So a reader who follows a query never comes back to a file.
#[test]
fn the_files_of_the_narrow_phase_form_no_cycle() {
    let modules = modules();
    let home = |path: String| modules.keys().rfind(|module| is_within(&path, module));
    let mut imports: BTreeMap<&String, BTreeSet<&String>> = BTreeMap::new();
    for (module, code) in modules.iter().filter(|(module, _)| is_within(module, "convex")) {
        let used = paths(module, code).into_iter().filter_map(home);
        let children = modules.keys().filter(|other| is_within(other, module));
        imports.insert(module, used.chain(children).filter(|&other| other != module).collect());
    }
    for (module, used) in imports.iter().filter(|(module, _)| is_within(module, "convex::general"))
    {
        assert!(!used.iter().any(|used| is_within(used, "convex::fast")), "{module} uses {used:?}");
    }
    // Remove the files that import none of the others, until none is left.
    while let Some(&leaf) = imports
        .keys()
        .find(|&module| imports[module].iter().all(|used| !imports.contains_key(used)))
    {
        imports.remove(leaf);
    }
    assert!(imports.is_empty(), "there is a cycle among {:#?}", imports.keys());
}

#[test]
fn tolerances_stand_in_two_files() {
    let modules = modules();
    let has_tolerance = |code: &str| {
        let is_small_literal =
            |(index, _): (usize, &str)| code.as_bytes()[index - 1].is_ascii_digit();
        code.contains("EPSILON") || code.match_indices("e-").any(is_small_literal)
    };
    let found = modules.iter().filter(|(_, code)| has_tolerance(code)).map(|(module, _)| module);
    assert_eq!(found.collect::<Vec<_>>(), ["math::tolerance", "mover::tuning"]);
}
