use std::io;
use std::path::{Path, PathBuf};

use math101_collide::{Aabb, Vec2};

use crate::build::Builder;
use crate::document::Node;
use crate::error::{LevelError, Result};
use crate::files::Files;
use crate::names::are_same;
use crate::{Object, Piece, Properties, Rules, Value, Warning, ldtk, tiled};

/// The colliders and objects of a Tiled map or world, or of an LDtk project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) objects: Vec<Object>,
    pub(crate) maps: Vec<Map>,
    pub(crate) warnings: Vec<Warning>,
    files: Vec<PathBuf>,
}

/// One Tiled map or LDtk level, of those that were loaded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// The Tiled file's name without its extension, or LDtk's identifier.
    pub name: String,
    /// The LDtk world that it is in, if the project has several.
    pub world: String,
    /// LDtk's depth: which floor it is on, where levels are stacked.
    pub depth: i32,
    /// The box round its cells.
    pub bounds: Aabb,
    /// The width and height of a cell. In LDtk, of the project's default grid.
    pub cell_size: Vec2,
    /// Its own properties or fields.
    pub properties: Properties,
}

impl Level {
    /// Reads a Tiled map (TMX or JSON), a Tiled world or an LDtk project, with the files that it
    /// uses. The content tells which it is, and the extension does not matter.
    ///
    /// # Errors
    ///
    /// If a file is missing or broken, the rules are bad, or the level is past a limit:
    ///
    /// | of | at most |
    /// |---|---|
    /// | bytes in all files | 256 MiB |
    /// | cells in all layers | 67,108,864, and 131,072 on a side |
    /// | unpacked data | four bytes for each cell of its layer |
    /// | objects, and shapes outside tile grids | 4,194,304; a piece counts as four, and a large or crowded shape as more |
    /// | XML tags and attributes, or JSON objects, in one file | 8,388,608 |
    /// | nesting of groups, of properties and of files | 32 |
    /// | a length or a coordinate | 10⁹ pixels |
    pub fn load(path: impl AsRef<Path>, rules: &Rules) -> std::result::Result<Self, LevelError> {
        let (path, mut files) = (path.as_ref(), Files::new(None));
        let bytes = files.read(path, "it").map_err(|error| error.in_file(path))?;
        Self::parse(files, path, &bytes, rules)
    }

    /// The same as [`load`](Self::load), for a game that has no disk or has its own asset system.
    ///
    /// `bytes` are the file that `path` names. `read` is asked for each other file, by a path that
    /// starts from the same folder as `path` does, with `..` resolved.
    ///
    /// ```
    /// # use math101_levels::{Level, Rules};
    /// let map = br#"<map tilewidth="8" tileheight="8"><tileset firstgid="1" source="../rock.tsx"/></map>"#;
    /// let level = Level::from_bytes("maps/cave.tmx", map, &Rules::default(), |path| match path.to_str() {
    ///     Some("rock.tsx") => Ok(br#"<tileset tilewidth="8" tileheight="8"/>"#.to_vec()),
    ///     _ => Err(std::io::ErrorKind::NotFound.into()),
    /// })?;
    /// assert_eq!(level.files().len(), 2);
    /// # Ok::<(), math101_levels::LevelError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `load`. Also if a Tiled world finds its maps by a pattern, which needs a folder.
    pub fn from_bytes(
        path: impl AsRef<Path>,
        bytes: &[u8],
        rules: &Rules,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> std::result::Result<Self, LevelError> {
        let mut files = Files::new(Some(&mut read));
        files.used.push(path.as_ref().to_owned());
        Self::parse(files, path.as_ref(), bytes, rules)
    }

    fn parse(mut files: Files<'_>, path: &Path, bytes: &[u8], rules: &Rules) -> Result<Self> {
        let level = files.parse(path, bytes, |files, root| {
            let mut builder = Builder::new(rules)?;
            read_any(files, root, &mut builder)?;
            Ok(builder.finish())
        })?;
        Ok(Self { files: files.used, ..level })
    }

    /// The colliders, in the order of the file.
    #[must_use]
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// All objects and entities, in the order of the file: also those that have no collider, or
    /// that a rule ignores.
    #[must_use]
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The first object that has this name, or else the first of this class or tag, in any letter
    /// case.
    #[must_use]
    pub fn object(&self, name: &str) -> Option<&Object> {
        let mut all = self.objects.iter().filter(|object| object.is(name));
        all.clone().find(|object| are_same(&object.name, name)).or_else(|| all.next())
    }

    /// The object that a property of `from` refers to. `None` if `value` is no reference, or that
    /// object was deleted or is in a level that was not loaded.
    ///
    /// ```
    /// # use math101_levels::{Level, Object};
    /// fn door_of<'l>(level: &'l Level, switch: &Object) -> Option<&'l Object> {
    ///     level.referenced(switch, switch.properties.get("opens")?)
    /// }
    /// ```
    #[doc(alias = "EntityRef")]
    #[must_use]
    pub fn referenced(&self, from: &Object, value: &Value) -> Option<&Object> {
        let Value::Reference(id) = value else { return None };
        // Tiled's ids are numbers, which start again in each map.
        let is_global = id.parse::<u32>().is_err();
        self.objects.iter().find(|object| object.id == *id && (is_global || object.map == from.map))
    }

    /// The Tiled maps or LDtk levels that were loaded.
    #[must_use]
    pub fn maps(&self) -> &[Map] {
        &self.maps
    }

    /// The box round all maps. An object or a large tile may stick out of it.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        let union =
            |a: Aabb, b: Aabb| Aabb::from_corners(a.min().min(b.min()), a.max().max(b.max()));
        let bounds = self.maps.iter().map(|map| map.bounds).reduce(union);
        bounds.unwrap_or(Aabb::from_corners(Vec2::ZERO, Vec2::ZERO))
    }

    /// What was left out, or is probably not as meant. Print them while you work on a level.
    #[must_use]
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The level's file and the others that it uses. To reload on a save, watch these.
    #[doc(alias("hot_reload", "dependencies"))]
    #[must_use]
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

/// Old Tiled files have no `type`, so this goes by the fields.
fn read_any(files: &mut Files<'_>, root: &Node<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let has = |name: &str| root.has(name);
    if tiled::is_map(root) {
        tiled::read_lone_map(files, root, builder)
    } else if root.kind() == "world" || has("maps") || has("patterns") {
        tiled::read_world(files, root, builder)
    } else if has("levels") || has("worlds") || has("layerInstances") {
        ldtk::read(files, root, builder)
    } else if matches!(&*root.kind(), "tileset" | "template") {
        Err(LevelError::malformed(format!("this is a {}: load a map that uses it", root.kind())))
    } else {
        Err(LevelError::malformed("this is not a Tiled map, a Tiled world or an LDtk project"))
    }
}
