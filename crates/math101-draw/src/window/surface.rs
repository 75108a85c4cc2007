//! Puts a canvas on the screen.

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::{Arc, OnceLock};

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::dpi::PhysicalSize;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use crate::Canvas;

pub(super) enum Surface {
    Gpu {
        pixels: Box<Pixels<'static>>,
        /// The first error that wgpu reported.
        failure: Arc<OnceLock<String>>,
    },
    /// For machines without a graphics driver, such as most virtual ones.
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Surface {
    pub(super) fn new(
        window: &Arc<Window>,
        size: PhysicalSize<u32>,
    ) -> Result<Self, Box<dyn Error>> {
        let (width, height) = (size.width.max(1), size.height.max(1));
        let texture = SurfaceTexture::new(width, height, window.clone());
        let builder = PixelsBuilder::new(width, height, texture).wgpu_backend(backends(window));
        if let Ok(pixels) = builder.build() {
            let failure = Arc::new(OnceLock::new());
            let first = Arc::clone(&failure);
            // Without a handler, wgpu panics in the middle of a frame.
            pixels.device().on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
                first.get_or_init(|| error.to_string());
            }));
            return Ok(Self::Gpu { pixels: Box::new(pixels), failure });
        }
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Self::Software(softbuffer::Surface::new(&context, window.clone())?))
    }

    /// `canvas` has the window's present size.
    ///
    /// On Wayland, winit sends no `RedrawRequested` after `pre_present_notify` until a frame has been
    /// presented. So that call comes last, after all that can drop the frame.
    pub(super) fn show(&mut self, window: &Window, canvas: &Canvas) -> Result<(), Box<dyn Error>> {
        let (width, height) = (canvas.width(), canvas.height());
        match self {
            Self::Gpu { pixels, failure } => {
                if (pixels.texture().width(), pixels.texture().height()) != (width, height) {
                    pixels.resize_surface(width, height)?;
                    pixels.resize_buffer(width, height)?;
                }
                pixels.frame_mut().copy_from_slice(canvas.rgba());
                let rendered = pixels.render_with(|encoder, target, context| {
                    context.scaling_renderer.render(encoder, target);
                    window.pre_present_notify();
                    Ok(())
                });
                if let Some(failure) = failure.get() {
                    return Err(failure.as_str().into());
                }
                match rendered {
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
                window.pre_present_notify();
                buffer.present()?;
            }
        }
        Ok(())
    }
}

fn backends(window: &Window) -> wgpu::Backends {
    let usual = match window.window_handle().map(|handle| handle.as_raw()) {
        // Not OpenGL: Mesa's EGL crashes the process if the window is destroyed as it sets up.
        Ok(RawWindowHandle::Xlib(_)) => wgpu::Backends::VULKAN,
        _ => wgpu::Backends::all(),
    };
    wgpu::Backends::from_env().unwrap_or(usual)
}
