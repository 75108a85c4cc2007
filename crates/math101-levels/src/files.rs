//! Reads a level's files, from the disk or through the caller's closure.

use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::document::{Document, Node};
use crate::error::{ErrorKind, LevelError, Result};
use crate::limits::{Budget, deeper};

pub(crate) type Reader<'r> = &'r mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

pub(crate) struct Files<'r> {
    /// `None` for the disk.
    reader: Option<Reader<'r>>,
    /// The files that are being read, each used by the one before.
    open: Vec<PathBuf>,
    /// Every file that was asked for.
    pub(crate) used: Vec<PathBuf>,
    bytes: Budget,
}

impl<'r> Files<'r> {
    pub(crate) const fn new(reader: Option<Reader<'r>>) -> Self {
        Self { reader, open: Vec::new(), used: Vec::new(), bytes: Budget::BYTES }
    }

    /// The file that is being read.
    pub(crate) fn current(&self) -> &Path {
        self.open.last().map_or(Path::new(""), PathBuf::as_path)
    }

    /// The path that the current file means by `reference`. As in Tiled, `..` goes by the names
    /// alone, which also suits asset systems that have no real folders.
    pub(crate) fn resolve(&self, reference: &str) -> PathBuf {
        let joined = self.folder().join(reference.replace('\\', "/"));
        let mut path = PathBuf::new();
        for component in joined.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
                other => path.push(other),
            }
        }
        path
    }

    fn folder(&self) -> &Path {
        self.current().parent().unwrap_or(Path::new(""))
    }

    /// The names of the files beside the current one, sorted. `None` where there is no disk.
    pub(crate) fn siblings(&self) -> Option<io::Result<Vec<String>>> {
        self.reader.is_none().then(|| {
            let entries = fs::read_dir(self.folder().join("."))?;
            let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
            let mut names = entries.map(|entry| entry.map(name)).collect::<io::Result<Vec<_>>>()?;
            names.sort();
            Ok(names)
        })
    }

    /// An error calls the file `name`.
    pub(crate) fn read(&mut self, path: &Path, name: &str) -> Result<Vec<u8>> {
        self.used.push(path.to_owned());
        let failure = |error: io::Error| {
            let is_missing = error.kind() == io::ErrorKind::NotFound;
            let kind = if is_missing { ErrorKind::NotFound } else { ErrorKind::Unreadable };
            LevelError::new(kind, format!("cannot read {name}: {error}"))
        };
        if let Some(reader) = &mut self.reader {
            return reader(path).map_err(failure);
        }
        let metadata = fs::metadata(path).map_err(failure)?;
        // Opening a pipe could wait for ever.
        if !metadata.is_file() {
            return Err(failure(io::Error::other("it is not a file")));
        }
        if metadata.len() > self.bytes.left() {
            self.bytes.spend(metadata.len()).map_err(|error| error.in_file(path))?;
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let read = |file: fs::File| file.take(self.bytes.left() + 1).read_to_end(&mut bytes);
        fs::File::open(path).and_then(read).map_err(failure)?;
        Ok(bytes)
    }

    /// Reads the file at `path`, and goes on as [`parse`](Self::parse) does.
    pub(crate) fn open<T>(
        &mut self,
        path: &Path,
        what: &str,
        visit: impl FnOnce(&mut Self, &Node<'_>) -> Result<T>,
    ) -> Result<T> {
        let name = format!("the {what} {}", path.display());
        if self.open.iter().any(|open| open == path) {
            return Err(LevelError::malformed(format!("{name} includes itself")));
        }
        deeper(self.open.len(), "files")?;
        let bytes = self.read(path, &name)?;
        self.parse(path, &bytes, visit)
    }

    /// Gives the root of the file to `visit`, and puts the file's name on any error.
    pub(crate) fn parse<T>(
        &mut self,
        path: &Path,
        bytes: &[u8],
        visit: impl FnOnce(&mut Self, &Node<'_>) -> Result<T>,
    ) -> Result<T> {
        self.open.push(path.to_owned());
        let outcome = self.bytes.spend(bytes.len() as u64).and_then(|()| {
            let (text, encoding, is_broken) = encoding_rs::UTF_8.decode(bytes);
            if is_broken {
                let line = text.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
                let cause = format!("this is not {} text: save it as UTF-8", encoding.name());
                return Err(LevelError::malformed(cause).on_line(line));
            }
            visit(self, &Document::parse(&text)?.root()?)
        });
        self.open.pop();
        outcome.map_err(|error| error.in_file(path))
    }
}
