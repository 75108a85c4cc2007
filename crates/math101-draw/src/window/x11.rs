//! Asks an X server what winit does not tell: whether a window is mapped, and whether it exists.

use winit::dpi::PhysicalSize;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask, MapState};
use x11rb::xcb_ffi::XCBConnection;

/// Watches a window over a connection of its own, since winit takes all the events of the first.
pub(super) struct Watch {
    connection: XCBConnection,
    id: u32,
    /// `None` when the server must be asked again.
    is_hidden: Option<bool>,
}

impl Watch {
    /// `None` unless `window` is an X11 window.
    pub(super) fn new(window: &Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        let id = handle.window as _;
        let (connection, _) = XCBConnection::connect(None).ok()?;
        // Some window managers minimize a window by setting a property, and leave it mapped.
        let events = EventMask::STRUCTURE_NOTIFY
            | EventMask::PROPERTY_CHANGE
            | EventMask::VISIBILITY_CHANGE
            | EventMask::EXPOSURE;
        let attributes = ChangeWindowAttributesAux::new().event_mask(events);
        connection.change_window_attributes(id, &attributes).ok()?.ignore_error();
        Some(Self { connection, id, is_hidden: None })
    }

    /// Whether it is unmapped or minimized. Waits for the server only after an event.
    pub(super) fn is_hidden(&mut self, window: &Window) -> bool {
        while let Ok(Some(_)) = self.connection.poll_for_event() {
            self.is_hidden = None;
        }
        let is_hidden = self.is_hidden.unwrap_or_else(|| {
            !matches!(self.map_state(), Ok(MapState::VIEWABLE))
                || window.is_minimized() == Some(true)
        });
        *self.is_hidden.insert(is_hidden)
    }

    pub(super) fn is_destroyed(&self) -> bool {
        matches!(self.map_state(), Err(ReplyError::X11Error(_)))
    }

    /// `None` for a destroyed window, on which winit's `inner_size` panics.
    pub(super) fn size(&self) -> Option<PhysicalSize<u32>> {
        let geometry = self.connection.get_geometry(self.id).ok()?.reply().ok()?;
        Some(PhysicalSize::new(geometry.width.into(), geometry.height.into()))
    }

    fn map_state(&self) -> Result<MapState, ReplyError> {
        Ok(self.connection.get_window_attributes(self.id)?.reply()?.map_state)
    }
}
