//! Stands in for `x11.rs` on systems without X11.

use winit::dpi::PhysicalSize;
use winit::window::Window;

pub(super) enum Watch {}

impl Watch {
    pub(super) fn new(_: &Window) -> Option<Self> {
        None
    }

    pub(super) fn is_hidden(&mut self, _: &Window) -> bool {
        match *self {}
    }

    pub(super) fn is_destroyed(&self) -> bool {
        match *self {}
    }

    pub(super) fn size(&self) -> Option<PhysicalSize<u32>> {
        match *self {}
    }
}
