//! Loads a level again when any of its files is saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use math101_levels::{ErrorKind, Level, LevelError, Rules};

/// When a file was changed, and its length. `None` while it is not there.
type Version = Option<(SystemTime, u64)>;

pub(super) struct Watcher {
    path: PathBuf,
    rules: Rules,
    versions: BTreeMap<PathBuf, Version>,
    /// The error does not say which file to wait for, so each look tries again.
    lacks_file: bool,
}

fn version(path: &Path) -> Version {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watcher {
    pub(super) fn new(path: &Path, rules: &Rules) -> Self {
        let versions = BTreeMap::from([(path.to_owned(), None)]);
        Self { path: path.to_owned(), rules: rules.clone(), versions, lacks_file: false }
    }

    pub(super) fn load(&mut self) -> Result<Level, LevelError> {
        // Before reading, so that a save during the load is seen at the next look.
        self.versions.iter_mut().for_each(|(path, known)| *known = version(path));
        let outcome = Level::load(&self.path, &self.rules);
        let files = match &outcome {
            Ok(level) => level.files().to_vec(),
            Err(error) => vec![error.file().to_owned()],
        };
        for file in files {
            self.versions.entry(file).or_insert_with_key(|file| version(file));
        }
        self.lacks_file = outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        outcome
    }

    /// `None` if nothing has changed.
    pub(super) fn reload(&mut self) -> Option<Result<Level, LevelError>> {
        let has_changed = self.versions.iter().any(|(path, known)| version(path) != *known);
        (has_changed || self.lacks_file).then(|| self.load())
    }
}
