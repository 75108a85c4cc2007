//! Reads Tiled's maps, tilesets, templates and worlds, in XML and in JSON.
//!
//! Where the format's reference is silent, this does what Tiled's `libtiled` does.

mod data;
mod map;
mod object;
mod properties;
mod tileset;
mod world;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use math101_collide::glam::DVec2;
use object::TiledObject;
use tileset::Tileset;
pub(crate) use world::read_world;

use crate::build::Builder;
use crate::document::Node;
use crate::error::Result;
use crate::files::Files;

/// Reads each tileset and template once, however many maps and objects use it.
struct Library<'l, 'r> {
    files: &'l mut Files<'r>,
    cache: &'l mut Cache,
}

#[derive(Default)]
struct Cache {
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<TiledObject>>,
}

impl<'r> Library<'_, 'r> {
    /// Gives the root of another file to `visit`.
    fn open<T>(
        &mut self,
        path: &Path,
        what: &str,
        visit: impl FnOnce(&mut Library<'_, 'r>, &Node<'_>) -> Result<T>,
    ) -> Result<T> {
        self.files
            .open(path, what, |files, root| visit(&mut Library { files, cache: self.cache }, root))
    }
}

pub(crate) fn is_map(root: &Node<'_>) -> bool {
    root.kind() == "map" || root.has("layers") && root.has("tilewidth")
}

pub(crate) fn read_lone_map(
    files: &mut Files<'_>,
    root: &Node<'_>,
    builder: &mut Builder<'_>,
) -> Result<()> {
    builder.choose(&[[&map_name(files.current())]])?;
    map::read(&mut Library { files, cache: &mut Cache::default() }, root, builder, DVec2::ZERO)
}

fn map_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
