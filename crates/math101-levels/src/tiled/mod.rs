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
struct Library<'f, 'r> {
    files: &'f mut Files<'r>,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<TiledObject>>,
}

impl<'f, 'r> Library<'f, 'r> {
    fn new(files: &'f mut Files<'r>) -> Self {
        Self { files, tilesets: HashMap::new(), templates: HashMap::new() }
    }

    /// Gives the root of another file to `visit`.
    fn open<T>(
        &mut self,
        path: &Path,
        what: &str,
        visit: impl FnOnce(&mut Library<'_, 'r>, &Node<'_>) -> Result<T>,
    ) -> Result<T> {
        let Self { files, tilesets, templates } = self;
        files.open(path, what, |files, root| {
            let (own_tilesets, own_templates) =
                (std::mem::take(tilesets), std::mem::take(templates));
            let mut inner = Library { files, tilesets: own_tilesets, templates: own_templates };
            let outcome = visit(&mut inner, root);
            (*tilesets, *templates) = (inner.tilesets, inner.templates);
            outcome
        })
    }
}

pub(crate) fn is_map(root: &Node<'_>) -> bool {
    root.kind() == "map" || root.field("layers").is_some() && root.field("tilewidth").is_some()
}

pub(crate) fn read_lone_map(
    files: &mut Files<'_>,
    root: &Node<'_>,
    builder: &mut Builder<'_>,
) -> Result<()> {
    builder.choose(&[[&map_name(files.current())]])?;
    map::read(&mut Library::new(files), root, builder, DVec2::ZERO)
}

fn map_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
