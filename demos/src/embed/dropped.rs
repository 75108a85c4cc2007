//! Files that were dropped on the page. They may have lost their folders on the way.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use math101_levels::{ErrorKind, Level, LevelError, Meaning, Rules};

#[derive(Debug, Default)]
pub(super) struct Dropped {
    files: BTreeMap<String, Vec<u8>>,
    /// The paths of those that are levels, the likeliest first.
    pub(super) levels: Vec<String>,
    pub(super) chosen: String,
    pub(super) block_layer: String,
    /// Whether the chosen level waits for a file that it uses.
    pub(super) lacks_file: bool,
}

impl Dropped {
    /// New files replace the old ones, unless they can be what the chosen level waits for.
    pub(super) fn take_in(&mut self, files: Vec<(String, Vec<u8>)>) {
        let files = BTreeMap::from_iter(files);
        let mut ranked: Vec<_> =
            files.iter().filter_map(|(path, bytes)| Some((rank(path, bytes)?, path))).collect();
        ranked.sort();
        if self.lacks_file && ranked.iter().all(|&(rank, _)| rank == Rank::PartOfProject) {
            return self.files.extend(files);
        }
        let levels: Vec<String> = ranked.into_iter().map(|(_, path)| path.clone()).collect();
        // The same levels, dropped again after an edit, keep their settings.
        if levels.is_empty() || levels != self.levels {
            // With no level among them, the loader's error tells what the first one is instead.
            let first = levels.first().or(files.keys().next()).cloned().unwrap_or_default();
            self.choose(&first, "");
        }
        (self.files, self.levels) = (files, levels);
    }

    pub(super) fn choose(&mut self, path: &str, block_layer: &str) {
        (self.chosen, self.block_layer) = (path.to_owned(), block_layer.to_owned());
    }

    pub(super) fn load(&mut self) -> Result<Level, LevelError> {
        let rules = match &*self.block_layer {
            "" => Rules::default(),
            layer => Rules::default().layer(layer, Meaning::BLOCK),
        };
        let bytes = self.files.get(&self.chosen).map_or(&[][..], Vec::as_slice);
        let outcome = Level::from_bytes(&self.chosen, bytes, &rules, |path| self.read(path));
        self.lacks_file = outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        outcome
    }

    /// The file at that path, or else the one whose path ends most like it. Letter case counts only
    /// in the first, since a map from Windows may get it wrong.
    fn read(&self, wanted: &Path) -> io::Result<Vec<u8>> {
        let wanted = wanted.to_string_lossy().replace('\\', "/");
        if let Some(bytes) = self.files.get(&wanted) {
            return Ok(bytes.clone());
        }
        let shared_names = |path: &str| {
            let pairs = path.rsplit('/').zip(wanted.rsplit('/'));
            pairs.take_while(|(a, b)| a.to_lowercase() == b.to_lowercase()).count()
        };
        let most = self.files.keys().map(|path| shared_names(path)).max().unwrap_or(0).max(1);
        let mut best = self.files.iter().filter(|(path, _)| shared_names(path) == most);
        match (best.next(), best.next()) {
            (Some((_, bytes)), None) => Ok(bytes.clone()),
            (Some((one, _)), Some((other, _))) => {
                Err(io::Error::other(format!("it could be {one} or {other}")))
            }
            _ => Err(io::Error::new(io::ErrorKind::NotFound, "it is not among the files")),
        }
    }
}

/// A file comes before those that it may include.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    World,
    Map,
    PartOfProject,
}

/// `None` for a file that is not a level.
fn rank(path: &str, bytes: &[u8]) -> Option<Rank> {
    match &*path.rsplit('.').next()?.to_lowercase() {
        "world" | "ldtk" => Some(Rank::World),
        "tmx" | "tmj" => Some(Rank::Map),
        "ldtkl" => Some(Rank::PartOfProject),
        // Maps and tilesets share these extensions, so only the content can tell.
        "json" | "xml" => {
            let nothing = |_: &Path| Err(io::ErrorKind::NotFound.into());
            let error = Level::from_bytes(path, bytes, &Rules::default(), nothing).err();
            error.is_none_or(|error| error.kind() != ErrorKind::Malformed).then_some(Rank::Map)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLID: &str = r#"<tileset tilewidth="8" tileheight="8"><tile id="0"><objectgroup>
        <object width="8" height="8"/></objectgroup></tile></tileset>"#;
    const HOLLOW: &str = r#"<tileset tilewidth="8" tileheight="8"/>"#;
    const MAP: &str = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="../sets/rock.tsx"/>
        <layer name="floor"><data encoding="csv">1</data></layer></map>"#;

    /// The number of pieces, or the error.
    fn drop_on(dropped: &mut Dropped, files: &[(&str, &str)]) -> Result<usize, String> {
        dropped.take_in(files.iter().map(|&(path, text)| (path.into(), text.into())).collect());
        dropped.load().map(|level| level.pieces().len()).map_err(|error| error.to_string())
    }

    fn load(files: &[(&str, &str)]) -> Result<usize, String> {
        drop_on(&mut Dropped::default(), files)
    }

    #[test]
    fn a_tileset_is_found_by_the_end_of_its_path() {
        assert_eq!(load(&[("cave.tmx", MAP), ("Rock.TSX", SOLID)]), Ok(1));
        let old = ("old/rock.tsx", HOLLOW);
        assert_eq!(load(&[("cave.tmx", MAP), old, ("art/sets/rock.tsx", SOLID)]), Ok(1));
        let copy = ("copy/sets/rock.tsx", HOLLOW);
        assert_eq!(load(&[("maps/cave.tmx", MAP), copy, ("sets/rock.tsx", SOLID)]), Ok(1));
        let error = load(&[("cave.tmx", MAP), old, ("new/rock.tsx", SOLID)]).unwrap_err();
        assert!(error.ends_with("it could be new/rock.tsx or old/rock.tsx"), "{error}");
    }

    #[test]
    fn a_missing_tileset_is_named_and_can_follow() {
        let mut dropped = Dropped::default();
        let error = drop_on(&mut dropped, &[("cave.tmx", MAP)]).unwrap_err();
        assert!(error.contains("../sets/rock.tsx"), "{error}");
        assert_eq!(drop_on(&mut dropped, &[("rock.tsx", SOLID)]), Ok(1));
        assert!(drop_on(&mut dropped, &[("other.tmx", MAP)]).is_err(), "it starts afresh");
    }

    #[test]
    fn a_world_comes_before_its_maps_and_other_json_is_no_level() {
        let world = r#"{"maps": [{"fileName": "maps/a.xml", "x": 0, "y": 0}]}"#;
        let files = [("a.json", "{}"), ("a.xml", MAP), ("rock.tsx", SOLID), ("z.world", world)];
        let mut dropped = Dropped::default();
        assert_eq!(drop_on(&mut dropped, &files[..3]), Ok(1));
        assert_eq!(drop_on(&mut dropped, &files), Ok(1));
        assert_eq!(dropped.levels, ["z.world", "a.xml"]);
        assert_eq!(dropped.chosen, "z.world");
        assert!(load(&[("rock.tsx", SOLID)]).unwrap_err().contains("this is a tileset"));
    }

    #[test]
    fn a_layer_can_be_made_solid_and_stays_so_for_that_level() {
        let mut dropped = Dropped::default();
        assert_eq!(drop_on(&mut dropped, &[("cave.tmx", MAP), ("rock.tsx", HOLLOW)]), Ok(0));
        dropped.choose("cave.tmx", "floor");
        assert_eq!(dropped.load().unwrap().pieces().len(), 1);
        assert_eq!(drop_on(&mut dropped, &[("cave.tmx", MAP), ("rock.tsx", HOLLOW)]), Ok(1));
        assert_eq!(drop_on(&mut dropped, &[("hall.tmx", MAP), ("rock.tsx", HOLLOW)]), Ok(0));
    }
}
