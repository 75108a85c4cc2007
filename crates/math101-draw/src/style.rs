use math101_core::Vec2;

use crate::{Color, font};

/// How a line looks. A [`Color`] converts into one, with a width of 1.5.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// The line's colour.
    pub color: Color,
    /// In screen units, whatever the zoom.
    pub width: f32,
}

impl Stroke {
    /// A line `width` screen units wide, with round ends and corners.
    #[must_use]
    pub const fn new(color: Color, width: f32) -> Self {
        Self { color, width }
    }

    pub(crate) fn is_visible(&self) -> bool {
        self.width > 0.0 && self.width.is_finite()
    }
}

impl From<Color> for Stroke {
    fn from(color: Color) -> Self {
        Self::new(color, 1.5)
    }
}

/// How text looks. A [`Color`] converts into one, with a size of 14.
///
/// The font is DejaVu Sans Mono, which is monospaced, so changing numbers do not shift.
///
/// ```
/// # use math101_draw::prelude::*;
/// let centered = TextStyle::new(Color::WHITE, 20.0).anchor(vec2(0.5, 0.5));
/// assert_eq!(centered.measure("abcd").x, 2.0 * centered.measure("ab").x);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub(crate) color: Color,
    pub(crate) size: f32,
    pub(crate) anchor: Vec2,
}

impl TextStyle {
    /// Text with a font size in screen units, whatever the zoom.
    #[must_use]
    pub const fn new(color: Color, size: f32) -> Self {
        Self { color, size, anchor: Vec2::ZERO }
    }

    /// Which point of the text goes at its position: from (0, 0), the top left corner and the
    /// default, to (1, 1), the bottom right.
    #[must_use]
    pub const fn anchor(self, anchor: Vec2) -> Self {
        Self { anchor, ..self }
    }

    /// The width and height of `text`, in screen units.
    #[must_use]
    pub fn measure(&self, text: &str) -> Vec2 {
        let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        font::cell(self.size) * Vec2::new(columns as f32, text.lines().count() as f32)
    }
}

impl From<Color> for TextStyle {
    fn from(color: Color) -> Self {
        Self::new(color, 14.0)
    }
}
