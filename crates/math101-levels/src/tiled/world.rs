//! A `.world` file, which places several maps.

use std::path::PathBuf;

use math101_collide::glam::DVec2;
use regex_lite::Regex;

use super::{Cache, Library, is_map, map, map_name};
use crate::WarningKind;
use crate::build::Builder;
use crate::document::Node;
use crate::error::{ErrorKind, LevelError, Result};
use crate::files::Files;
use crate::limits::MAX_NUMBER;
use crate::names::quoted;

pub(crate) fn read_world(
    files: &mut Files<'_>,
    root: &Node<'_>,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let mut maps = Vec::new();
    for entry in root.objects("maps")? {
        let entry = entry?;
        maps.push((files.resolve(&entry.text("fileName")), entry.pair("x", "y")?));
    }
    for pattern in root.objects("patterns")? {
        maps.extend(matches(files, &pattern?)?);
    }

    let file_name =
        |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let names: Vec<[String; 3]> =
        maps.iter().map(|(path, _)| [map_name(path), String::new(), file_name(path)]).collect();
    let names: Vec<[&str; 3]> =
        names.iter().map(|names| names.each_ref().map(String::as_str)).collect();
    let chosen = maps.iter().zip(builder.choose(&names)?).filter(|(_, is_chosen)| *is_chosen);

    let world = files.current().to_owned();
    let mut library = Library { files, cache: &mut Cache::default() };
    let (mut missing, mut has_map) = (Vec::new(), false);
    for ((path, origin), _) in chosen {
        let outcome = library.open(path, "map", |library, root| {
            if !is_map(root) {
                return Err(LevelError::malformed("a world names this file, but it is not a map"));
            }
            map::read(library, root, builder, *origin)
        });
        match outcome.map_err(|error| error.in_file(&world)) {
            Ok(()) => has_map = true,
            // Tiled also opens a world whose maps are not all there.
            Err(error) if error.kind() == ErrorKind::NotFound && error.file() == world => {
                missing.push(error)
            }
            Err(error) => return Err(error),
        }
    }
    if !has_map || !builder.rules.levels.is_empty() && !missing.is_empty() {
        return Err(missing
            .into_iter()
            .next()
            .unwrap_or(LevelError::malformed("the world has no maps")));
    }
    missing.iter().for_each(|error| builder.warn(WarningKind::MissingMap, error.to_string()));
    Ok(())
}

/// The files beside the world whose names match `pattern`, each at the place that its name gives.
fn matches(files: &Files<'_>, pattern: &Node<'_>) -> Result<Vec<(PathBuf, DVec2)>> {
    let text = pattern.text("regexp");
    let bad = |cause: &dyn std::fmt::Display| {
        pattern.error(format!("the pattern {} {cause}", quoted(&text)))
    };
    let regex =
        Regex::new(&text).map_err(|error| bad(&format_args!("is not understood: {error}")))?;
    if regex.captures_len() != 3 {
        return Err(bad(&"needs two groups in brackets, for x and y"));
    }
    let names = files.siblings().ok_or_else(|| {
        bad(&"needs a folder to search: use `Level::load`, or list the maps in the world")
    })?;
    let names = names.map_err(|error| {
        LevelError::new(ErrorKind::Unreadable, format!("cannot list the world's folder: {error}"))
    })?;
    let factor = |name: &str| pattern.number(name).map(|factor| factor.unwrap_or(1.0));
    let step = DVec2::new(factor("multiplierX")?, factor("multiplierY")?);
    let offset = pattern.pair("offsetX", "offsetY")?;
    let place = |name: &String| {
        let groups = regex.captures(name)?;
        let number =
            |group: usize| groups.get(group).and_then(|text| text.as_str().parse::<i32>().ok());
        let at =
            DVec2::from([1, 2].map(|group| number(group).map_or(0.0, f64::from))) * step + offset;
        Some(if at.abs().max_element() <= MAX_NUMBER {
            Ok((files.resolve(name), at))
        } else {
            Err(bad(&format_args!("puts {} over {MAX_NUMBER} pixels away", quoted(name))))
        })
    };
    names.iter().filter_map(place).collect()
}
