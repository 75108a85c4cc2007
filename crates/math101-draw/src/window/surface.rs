//! Puts a canvas on the screen.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::Arc;

use pixels::{Pixels, SurfaceTexture};
use winit::window::Window;

use crate::Canvas;

pub(super) enum Surface {
    Gpu(Box<Pixels<'static>>),
    /// For machines without a graphics driver, such as most virtual ones.
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Surface {
    pub(super) fn new(window: &Arc<Window>) -> Result<Self, Box<dyn Error>> {
        let size = window.inner_size();
        let (width, height) = (size.width.max(1), size.height.max(1));
        if let Ok(pixels) =
            Pixels::new(width, height, SurfaceTexture::new(width, height, window.clone()))
        {
            return Ok(Self::Gpu(Box::new(pixels)));
        }
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Self::Software(softbuffer::Surface::new(&context, window.clone())?))
    }

    /// `canvas` has the window's present size.
    pub(super) fn show(&mut self, canvas: &Canvas) -> Result<(), Box<dyn Error>> {
        let (width, height) = (canvas.width(), canvas.height());
        match self {
            Self::Gpu(pixels) => {
                if (pixels.texture().width(), pixels.texture().height()) != (width, height) {
                    pixels.resize_surface(width, height)?;
                    pixels.resize_buffer(width, height)?;
                }
                pixels.frame_mut().copy_from_slice(canvas.rgba());
                match pixels.render() {
                    // The window was resized or hidden meanwhile. The next frame will fit.
                    Err(pixels::Error::Surface(_)) => {}
                    result => result?,
                }
            }
            Self::Software(surface) => {
                surface.resize(NonZeroU32::try_from(width)?, NonZeroU32::try_from(height)?)?;
                let mut buffer = surface.buffer_mut()?;
                for (target, rgba) in buffer.iter_mut().zip(canvas.rgba().chunks_exact(4)) {
                    *target = u32::from_be_bytes([0, rgba[0], rgba[1], rgba[2]]);
                }
                buffer.present()?;
            }
        }
        Ok(())
    }
}
