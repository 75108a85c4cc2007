//! The demos' colours.

use math101_draw::Color;

/// Behind everything.
pub const BACKGROUND: Color = Color::hex(0x12161f);
/// Behind text.
pub const PANEL: Color = Color::hex(0x1a202c);
/// Grid lines.
pub const GRID: Color = Color::hex(0x1d2431);
/// Text that matters.
pub const TEXT: Color = Color::hex(0xe6ebf2);
/// Text that explains.
pub const FAINT: Color = Color::hex(0x8d99ad);
/// Ordinary shapes.
pub const BLUE: Color = Color::hex(0x5b9cf5);
/// Contacts.
pub const RED: Color = Color::hex(0xff6b7a);
/// Distances.
pub const GREEN: Color = Color::hex(0x52d6a0);
/// Rays.
pub const YELLOW: Color = Color::hex(0xffd166);
/// Sweeps.
pub const VIOLET: Color = Color::hex(0xc59bff);
