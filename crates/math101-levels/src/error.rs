use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, LevelError>;

/// What kind of thing stopped a level from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is not there: the level, or one that it uses.
    NotFound,
    /// A file is there, but cannot be read.
    Unreadable,
    /// A file is not as its editor writes it.
    Malformed,
    /// The level is past one of the limits that [`Level::load`](crate::Level::load) states.
    TooLarge,
    /// The [`Rules`](crate::Rules) have a bad scale or tile, or name a level that is not there.
    BadRules,
}

/// Why a level did not load. It prints the file, the layer, object or line, and the cause.
#[derive(Clone, PartialEq, Eq)]
pub struct LevelError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<PathBuf>,
    line: Option<usize>,
    /// Such as a layer and an object in it. The innermost is first.
    places: Vec<String>,
    cause: String,
}

impl LevelError {
    /// What kind of error it is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file to mend: the one that holds the mistake, or that names a missing file.
    #[must_use]
    pub fn file(&self) -> &Path {
        self.0.file.as_deref().unwrap_or(Path::new(""))
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self(Box::new(Details { kind, file: None, line: None, places: Vec::new(), cause }))
    }

    pub(crate) fn malformed(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        if self.0.file.is_none() {
            self.0.line.get_or_insert(line);
        }
        self
    }

    /// An error that already has its file comes from another one, and keeps its own places.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        if self.0.file.is_none() {
            self.0.places.push(place.to_string());
        }
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.file.get_or_insert_with(|| path.to_owned());
        self
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.file().display())?;
        if let Some(line) = self.0.line {
            write!(formatter, ", line {line}")?;
        }
        self.0.places.iter().rev().try_for_each(|place| write!(formatter, ", {place}"))?;
        write!(formatter, ": {}", self.0.cause)
    }
}

/// The same as `Display`, since `unwrap` and a `main` that returns an error print this form.
impl fmt::Debug for LevelError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for LevelError {}
