//! Shapes from the pixels of a picture.

mod bitmap;
mod hitbox;
mod outlines;

use core::fmt;

pub use hitbox::trace_hitbox;
pub use outlines::trace_outlines;

/// Far below 2²⁴, so that an `f32` has room for the places between pixels.
const MAX_SIDE: u32 = 1 << 17;

const MAX_PIXELS: u32 = 1 << 28;

/// Half of what a compound takes, since outlines with holes can have more parts than points.
const MAX_POINTS: usize = 1 << 21;

/// Why a picture could not be traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TraceError {
    /// The picture has over 131,072 pixels on a side, or over 268,435,456 in all.
    TooLarge {
        /// How many columns were asked for.
        columns: u32,
        /// How many rows were asked for.
        rows: u32,
    },
    /// The outlines have over 2,097,152 corners before they are simplified.
    TooManyPoints,
    /// The tolerance is negative or NaN.
    BadTolerance,
    /// A hitbox was allowed fewer than three vertices.
    TooFewVertices,
    /// No pixel is solid, so there is no hitbox.
    Blank,
}

impl fmt::Display for TraceError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { columns, rows } => write!(
                formatter,
                "a picture of {columns} by {rows} pixels is too large: it may have {MAX_SIDE} on a \
                 side and {MAX_PIXELS} in all"
            ),
            Self::TooManyPoints => write!(
                formatter,
                "the outlines have more than {MAX_POINTS} corners: remove the picture's noise, or \
                 trace it in pieces"
            ),
            Self::BadTolerance => formatter.write_str("the tolerance is negative or NaN"),
            Self::TooFewVertices => formatter.write_str("a hitbox needs at least three vertices"),
            Self::Blank => formatter.write_str("no pixel is solid, so there is no hitbox"),
        }
    }
}

impl core::error::Error for TraceError {}

const fn check_size(columns: u32, rows: u32) -> Result<(), TraceError> {
    if columns > MAX_SIDE || rows > MAX_SIDE || columns.saturating_mul(rows) > MAX_PIXELS {
        return Err(TraceError::TooLarge { columns, rows });
    }
    Ok(())
}
