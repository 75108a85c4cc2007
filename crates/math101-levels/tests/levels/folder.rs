//! Loads every level in a folder: the one that `MATH101_LEVELS` names, or else our own.

use std::path::{Path, PathBuf};

use math101_levels::{Level, Meaning, Rules};

use crate::common::corners;

fn levels_in(folder: &Path) -> Vec<PathBuf> {
    let inside = |path: PathBuf| match path.extension().and_then(|end| end.to_str()) {
        _ if path.is_dir() => levels_in(&path),
        Some("tmx" | "tmj" | "world" | "ldtk") => vec![path],
        _ => Vec::new(),
    };
    folder.read_dir().unwrap().flat_map(|entry| inside(entry.unwrap().path())).collect()
}

#[test]
fn every_level_in_a_folder_loads_and_its_json_twin_has_the_same_colliders() {
    let folder =
        std::env::var_os("MATH101_LEVELS").map_or("tests/levels/files".into(), PathBuf::from);
    let (levels, mut twins) = (levels_in(&folder), 0);
    for path in &levels {
        let twin = Some(path.with_extension("tmj")).filter(|twin| twin != path && twin.exists());
        for rules in [Rules::default(), Rules::default().all(Meaning::BLOCK).scale(0.1).y_up()] {
            let own = corners(&Level::load(path, &rules).unwrap());
            let Some(twin) = &twin else { continue };
            let twins = corners(&Level::load(twin, &rules).unwrap());
            // Tiled writes six digits in TMX, and fifteen in JSON.
            let error = 1e-5 * own.iter().map(|at| at.abs().max_element()).fold(0.0, f32::max);
            let is_same = own.iter().zip(&twins).all(|(a, b)| a.abs_diff_eq(*b, error));
            assert!(is_same && own.len() == twins.len(), "{}", path.display());
        }
        twins += usize::from(twin.is_some());
    }
    println!("{} levels load, {twins} of them with a twin", levels.len());
    assert!(!levels.is_empty());
}
