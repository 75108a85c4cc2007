use std::path::Path;
use std::{fmt, fs, io};

use math101_core::{Camera, Vec2};

use crate::font::Glyphs;
use crate::pixmap::Pixmap;
use crate::projection::Projection;
use crate::raster::Scanline;
use crate::{Color, Painter};

/// An opaque picture in memory. Draw on it through [`world`](Self::world) or
/// [`screen`](Self::screen).
#[doc(alias("framebuffer", "Pixmap"))]
#[derive(Clone)]
pub struct Canvas {
    pub(crate) pixmap: Pixmap,
    pub(crate) scanline: Scanline,
    pub(crate) glyphs: Glyphs,
    /// Pixels per screen unit.
    pub(crate) density: f32,
    camera: Camera,
}

/// A [`Canvas`] was asked for with a side of 0, or of more than [`Canvas::LONGEST_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeError {
    width: u32,
    height: u32,
}

impl fmt::Display for SizeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { width, height }, max_side) = (self, Canvas::LONGEST_SIDE);
        write!(
            formatter,
            "a canvas cannot be {width} × {height}: each side takes 1 to {max_side} pixels"
        )
    }
}

impl std::error::Error for SizeError {}

impl Canvas {
    /// The most pixels that a canvas can be wide or high.
    pub const LONGEST_SIDE: u32 = 16_384;

    /// A black canvas. Its camera looks at the origin, at one pixel per world unit.
    ///
    /// # Errors
    ///
    /// If a side is 0 or more than [`Self::LONGEST_SIDE`].
    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        if width.min(height) == 0 || width.max(height) > Self::LONGEST_SIDE {
            return Err(SizeError { width, height });
        }
        Ok(Self {
            pixmap: Pixmap::black(width as usize, height as usize),
            scanline: Scanline::new(width as usize),
            glyphs: Glyphs::default(),
            density: 1.0,
            camera: Camera::new(Vec2::new(width as f32, height as f32)),
        })
    }

    /// Makes one screen unit `density` pixels, for a sharper picture of the same layout. It is 1
    /// by default, and stays as it is if `density` is not a positive, finite number.
    #[doc(alias("scale_factor", "dpi"))]
    #[must_use]
    pub fn with_density(mut self, density: f32) -> Self {
        if density > 0.0 && density.is_normal() {
            self.density = density;
            self.camera.screen_size = self.size();
        }
        self
    }

    /// The width in pixels.
    #[must_use]
    pub fn width(&self) -> u32 {
        self.pixmap.width as u32
    }

    /// The height in pixels.
    #[must_use]
    pub fn height(&self) -> u32 {
        self.pixmap.height as u32
    }

    /// The width and height in screen units.
    #[must_use]
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width() as f32, self.height() as f32) / self.density
    }

    /// The camera that [`world`](Self::world) draws through.
    #[must_use]
    pub const fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The camera, to move or replace it.
    pub const fn camera_mut(&mut self) -> &mut Camera {
        &mut self.camera
    }

    /// Paints all of the canvas in `color`, whose opacity is ignored.
    pub fn clear(&mut self, color: Color) {
        self.pixmap.all_mut().fill([color.r, color.g, color.b, 255]);
    }

    /// Draws in world coordinates, through the camera.
    pub fn world(&mut self) -> Painter<'_> {
        let projection = Projection::of_camera(&self.camera, self.density);
        Painter::new(self, projection)
    }

    /// Draws in screen coordinates: from the top left corner, with y down.
    pub fn screen(&mut self) -> Painter<'_> {
        let projection = Projection::of_screen(self.density);
        Painter::new(self, projection)
    }

    /// The colour of one pixel, if it is on the canvas.
    #[doc(alias = "get_pixel")]
    #[must_use]
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        (x < self.width() && y < self.height()).then(|| {
            let [r, g, b, _] = self.pixmap.all()[(y * self.width() + x) as usize];
            Color::rgb(r, g, b)
        })
    }

    /// All pixels, row by row from the top, as red, green, blue and an alpha of 255.
    #[must_use]
    pub fn rgba(&self) -> &[u8] {
        self.pixmap.all().as_flattened()
    }

    /// Writes the picture to a PNG file, replacing any that is there.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. The message names it.
    pub fn save_png(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.width(), self.height());
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.rgba())?;
        writer.finish()?;
        fs::write(path, png).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Canvas")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("camera", &self.camera)
            .finish_non_exhaustive()
    }
}
