//! Knows whether the window can be seen, how large it is, and whether it still exists.

use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::x11::Watch;

/// Wayland needs none of this: it hides a window by holding back `RedrawRequested`.
#[derive(Default)]
pub(super) struct Presence {
    watch: Option<Watch>,
    pub(super) is_occluded: bool,
}

impl Presence {
    pub(super) fn of(window: &Window) -> Self {
        Self { watch: Watch::new(window), is_occluded: false }
    }

    pub(super) fn is_hidden(&mut self, window: &Window) -> bool {
        let is_away = match &mut self.watch {
            Some(watch) => watch.is_hidden(window),
            None => window.is_minimized() == Some(true),
        };
        is_away || self.is_occluded
    }

    /// Asks the system, because resize events lag behind the window. A destroyed one has no area.
    pub(super) fn size(&self, window: &Window) -> PhysicalSize<u32> {
        match &self.watch {
            Some(watch) => watch.size().unwrap_or_default(),
            None => window.inner_size(),
        }
    }

    /// Whether `failure` came of another program destroying the window.
    pub(super) fn explains(&self, failure: &str) -> bool {
        match &self.watch {
            Some(watch) => watch.is_destroyed(),
            // winit failed while creating it. These are Xlib's and x11rb's words for a bad id.
            None => ["BadWindow", "BadDrawable", "error_kind: Window", "error_kind: Drawable"]
                .iter()
                .any(|words| failure.contains(words)),
        }
    }
}
